"""An out-of-tree project, with its own base classes and include layout."""

import json
import re
import shutil
import subprocess
import sys

import pytest

import irdef
from irdef.dialects import func
from irdef.runtime import Context, IRError

PROGRAM = """\
module {
  func.func @f(%arg0: f32, %arg1: !shop.crate<i8, 4>, %arg2: !bank.coin, %arg3: index) {
    %0 = shop.weigh %arg0, %arg0 fast<nnan> : f32
    %1 = shop.open %arg1 as "top-shelf" with <cold, dry> : <i8, 4>
    shop.2x.pay %1 for[%arg2] <{cash, days = 9 : i64}> : i8
    shop.pick [3, %arg3]
    shop.ship move<slow, level>
    %2 = "shop.queue"() : () -> !shop.queue.ticket
    "shop.tag"(%0) <{price = 5 : i32}> : (f32) -> ()
    "shop.aisle"() ({
      shop.leave
    }) : () -> ()
    return
  }
}"""


def parse(folder, text):
    return Context(irdef.load(folder / "shop.irdef"), func).parse(text)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_the_dialect_reads_and_prints_its_syntax(shop):
    assert str(parse(shop, PROGRAM)).strip() == PROGRAM


@pytest.mark.parametrize(
    ("old", "new", "error"),
    [("f32", "f16", "Shop_Weight"), ("i8", "f64", "Shop_Fresh"), ("top-shelf", "low", "Grade")],
)
def test_constraints_hold(shop, old, new, error):
    with pytest.raises(IRError, match=error):
        parse(shop, PROGRAM.replace(old, new))


def test_the_specs_are_clean_and_laid_out(shop, run_irdef):
    assert run_irdef("lint", shop).returncode == 0
    assert run_irdef("fmt", "--check", shop).returncode == 0


def test_a_dialect_that_is_used_comes_without_its_ops_unless_it_is_bundled(shop):
    assert sorted(path.name for path in shop.glob("*.irdef")) == ["bank.irdef", "shop.irdef"]
    assert not hasattr(irdef.load(shop / "bank.irdef"), "MintOp")


def test_order_names_and_docs_carry_over(shop):
    text = (shop / "shop.irdef").read_text(encoding="utf-8")
    assert re.findall(r"^op ([\w.]+)", text, re.MULTILINE)[:4] == [
        "weigh",
        "open",
        "2x.pay",
        "pick",
    ]
    assert "constraint Shop_Weight = f32 | i32;" in text
    assert "effects read(crate);" in text
    module = irdef.load(shop / "shop.irdef")
    assert module.WeighOp.__doc__.startswith('Add two weights, "café" style.')
    assert module.PayOp.NAME == "shop.2x.pay"


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        ("is_fresh", "::acme::isFresh"),
        ("shop.open", "a verifier in C++"),
        ("shop.open", "folder"),
        ("shop.tag", "Price"),
        ("shop.aisle", "its syntax is written in C++"),
        ("#shop.label", "its syntax is written in C++"),
        ("shop.guess", "cannot work out the type"),
        ("!shop.ticket", "does not say how IR names it"),
        ("Grade", "Usual"),
        ("Polite", "a trait in C++"),
    ],
)
def test_what_is_left_behind_is_marked_and_listed(shop, subject, words):
    report = (shop / "shop.report.md").read_text(encoding="utf-8").splitlines()
    assert any(f"`{subject}`" in line and words in line for line in report)
    assert words in (shop / "shop.irdef").read_text(encoding="utf-8")


def test_an_ambiguous_format_is_kept_and_listed(shop):
    assert "// irdef: allow(ambiguous-format)" in (shop / "shop.irdef").read_text(encoding="utf-8")
    report = (shop / "shop.report.md").read_text(encoding="utf-8")
    assert "`shop.list`" in report.partition("may not read back")[2].partition("##")[0]


def test_samples_avoid_an_attribute_whose_syntax_is_in_cpp(tmp_path, run_irdef):
    (tmp_path / "d.irdef").write_text("""
        dialect d;
        attr odd { traits Provisional; param n: int; }
        op may { attr a: Optional<#odd>; }
        op must { attr a: #odd; }
    """)
    lines = run_irdef("sample", tmp_path / "d.irdef", "--count", "5").stdout.splitlines()
    assert ["#d.odd" in line for line in lines if '"d.m' in line] == [False] * 5 + [True] * 5


def test_the_stubs_fit_the_hooks(shop, tmp_path, run_irdef):
    folder = shutil.copytree(shop, tmp_path / "store")
    report = (folder / "shop.report.md").read_text(encoding="utf-8")
    text = "\n".join(re.findall(r"```irdef\n(.*?)```", report, re.DOTALL))
    text = re.sub(r"(?s)fragment .*?// Or, with hooks: ", "", text)
    text = re.sub(r"(?m)^(fn .*) = .*;", r"hook \1;", text)
    text = re.sub(r'(?s)format ("""|").*?\1;', "hook syntax;", text)
    (folder / "shop.extend.irdef").write_text(text, encoding="utf-8")
    assert run_irdef("gen", folder / "shop.irdef", "-o", folder).returncode == 0
    command = [sys.executable, "-m", "mypy", "--strict", "--follow-imports=silent", "store"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert checked.returncode == 0, checked.stdout
    with pytest.raises(NotImplementedError):
        parse(folder, "shop.tag")


def test_an_untouched_file_is_replaced_but_never_by_less(shop, import_shop, shop_sources, tmp_path):
    folder = shutil.copytree(shop, tmp_path / "store")
    assert import_shop(folder, shop_sources / "include/Shop/Bank.td").returncode == 0
    assert import_shop(folder).returncode == 0
    assert "op mint" in (folder / "bank.irdef").read_text()


def test_several_roots_add_to_one_dialect(import_shop, shop_sources, tmp_path):
    (tmp_path / "More.td").write_text('include "Shop/ShopBase.td"\ndef MoreOp : Shop_Op<"more">;')
    assert import_shop(tmp_path, shop_sources / "ShopOps.td", tmp_path / "More.td").returncode == 0
    module = irdef.load(tmp_path / "shop.irdef")
    assert (module.MoreOp.NAME, module.WeighOp.NAME) == ("shop.more", "shop.weigh")


def test_a_dump_needs_no_tool(shop_json, run_irdef, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert run_irdef("import", shop_json, "-o", tmp_path).returncode == 0
    assert irdef.load(tmp_path / "shop.irdef").WeighOp.NAME == "shop.weigh"


@pytest.mark.parametrize(
    ("name", "text", "status", "words"),
    [
        ("a.td", None, 2, "No such file"),
        ("a.td", "def X : Nothing;", 1, "a.td:1"),
        ("a.td", 'include "Lost.td"', 1, "with -I"),
        ("a.td", "", 1, "no dialect to import"),
        ("a.json", "{", 1, "is not JSON"),
        ("a.json", "[]", 1, "--dump-json"),
        ("a.json", json.dumps({"!instanceof": {"Dialect": ["D"]}, "D": {}}), 1, "too old"),
        ("a.json", json.dumps({"!instanceof": {"Op": ["lost"]}}), 1, "--dump-json"),
    ],
)
def test_bad_input_writes_nothing(import_shop, tmp_path, name, text, status, words):
    if text is not None:
        (tmp_path / name).write_text(text)
    done = import_shop(tmp_path / "out", tmp_path / name)
    assert (done.returncode, words in done.stderr) == (status, True), done.stderr
    assert not (tmp_path / "out").exists()


def test_elementwise_suits_an_op_whose_types_cannot_be_equal(load_spec):
    module = load_spec("""
        dialect d;
        op norm { traits Elementwise; operand z: AnyComplex; result r: AnyFloat; }
    """)
    assert module.NormOp.NAME == "d.norm"
