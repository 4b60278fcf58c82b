"""Stored IR opens in a later version of its dialect."""

import json

import pytest

from irdef.fmt import format_spec
from irdef.runtime import Context, IRError, ParseError, VerifyError

OLD = """dialect d;

enum Mode { up, down "go-down" }
flags Checks { none = 0, low, high }
type word {
  param width: int;
  param mode: Optional<Mode>;
  format "`<` struct(params) `>`";
}
type raw {
  traits KeptAsWritten;
}
attr check: Checks {
  format "`<` $value `>`";
}
op shl {
  operand a: !word;
  attr amount: I64Attr;
  attr mode: Optional<Mode>;
  attr count: Prop<I64Attr>;
  result r: !word;
  require r.type.width == a.type.width;
  format "$a ($mode^)? prop-dict attr-dict `:` type($a) `->` type($r)";
}
op tag {
  attr amount: I64Attr;
  attr check: Optional<#check>;
  format "attr-dict";
}
"""
EDITS = [
    ("{ up, down", "{ rise formerly up, fall"),
    ('"go-down"', 'formerly "go-down"'),
    ("low,", "lower formerly low,"),
    ("type word", "type cell formerly word"),
    ("!word", "!cell"),
    ("param width", "param size formerly width"),
    (".width", ".size"),
    ("type raw", "type verbatim formerly raw"),
    ("attr check: Checks", "attr checks formerly check: Checks"),
    ("#check>", "#checks>"),
    ("op shl", "op shift formerly shl formerly sll"),
    ("operand a", "operand a formerly x"),
    ("attr amount: I64Attr", "attr zbits formerly amount: I64Attr = 0"),
    ("attr count", "attr times formerly count"),
]
NEW = OLD
for edit in EDITS:
    NEW = NEW.replace(*edit)
IR = """
%0:2 = "x.v"() : () -> (!d.word<width = 8, mode = "go-down">, !d.raw<a b>)
%1 = d.shl %0#0 up <{amount = 2, count = 5}> : <width = 8, mode = "go-down"> -> <width = 8>
d.tag {amount = 3, check = #d.check<low|high>}
"""
LATER_IR = """
%0:2 = "x.v"() : () -> (!d.cell<size = 8, mode = fall>, !d.verbatim<a b>)
%1 = d.shift %0#0 rise <{zbits = 2, times = 5}> : <size = 8, mode = fall> -> <size = 8>
d.tag {zbits = 3, check = #d.checks<lower|high>}
"""


@pytest.fixture(scope="module")
def context(load_spec):
    return lambda spec: Context(load_spec(spec), allow_unregistered=True)


@pytest.fixture
def breaks_ir(run_irdef, tmp_path):
    def run(old, new):
        for name, text in (("old", old), ("new", new)):
            (tmp_path / f"{name}.irdef").write_text(text)
        done = run_irdef("breaking", "old.irdef", "new.irdef", "--format=json", cwd=tmp_path)
        found = json.loads(done.stdout)
        assert {each["code"] for each in found} <= {"breaks-ir", "breaks-python"}
        return [json.dumps(each) for each in found if each["code"] == "breaks-ir"]

    return run


def test_old_names_are_read_in_every_form_and_new_ones_written(context):
    old, new = context(OLD).parse(IR), context(NEW)
    for stored in (IR, str(old), old.to_text(generic=True), old.to_bytecode()):
        assert str(new.parse(stored)) == str(new.parse(LATER_IR))
    assert "d.tag {check = #d.checks<lower|high>, zbits = 3 : i64}" in str(new.parse(IR))


def test_an_attribute_cannot_be_there_under_two_names(context):
    new = context(NEW)
    for text in (
        "d.tag {amount = 1, zbits = 2}",
        '"d.tag"() <{zbits = 2}> {amount = 1} : () -> ()',
    ):
        with pytest.raises(IRError, match="keep one"):
            new.parse(text)
    module = new.parse("d.tag")
    module.regions[0].entry.operations[0].attributes["amount"] = 1
    with pytest.raises(VerifyError, match="now called `zbits`"):
        module.verify()


@pytest.mark.parametrize(
    "text",
    [
        "op a formerly b; op b;",
        "type a formerly c; type b formerly c;",
        "op o { attr a formerly b: I64Attr; attr b: I64Attr; }",
        "enum E { a formerly b, b }",
    ],
)
def test_a_former_name_must_be_free(run_irdef, tmp_path, text):
    (tmp_path / "d.irdef").write_text(f"dialect d; {text}")
    done = run_irdef("lint", tmp_path / "d.irdef")
    assert done.returncode == 1
    assert "cannot be a former name" in done.stdout + done.stderr


def test_the_formatter_keeps_former_names():
    text = "dialect d;\n\nop a formerly b formerly c {\n  region r formerly s(x: i1);\n}\n"
    assert format_spec(text.replace(" formerly", "   formerly")) == text
    assert format_spec(NEW).count("formerly") == NEW.count("formerly")


def test_breaking_accepts_what_formerly_covers(breaks_ir):
    assert breaks_ir(OLD, NEW) == []


@pytest.mark.parametrize(
    "clause",
    [
        "shift formerly shl",
        "verbatim formerly raw",
        "zbits formerly amount",
        "size formerly width",
        "rise formerly up",
    ],
)
def test_breaking_offers_a_formerly_and_reports_one_that_is_dropped(breaks_ir, clause):
    without = NEW.replace(clause, clause.split()[0])
    assert any(f"write `{clause}`" in each for each in breaks_ir(OLD, without))
    assert any("no longer read as" in each for each in breaks_ir(NEW, without))


def test_breaking_reports_a_changed_encoding_and_a_lower_version(breaks_ir):
    spec = """dialect d { version 2; }
      type t { traits Bytecode<0>; %s format "`<` struct(params) `>`"; }"""
    a, b = "param a: int;", "param b: int;"
    old = spec % (a + b)
    assert breaks_ir(old, old.replace("version 2", "version 3")) == []
    assert "goes back from version 2" in breaks_ir(old, old.replace("version 2;", ""))[0]
    assert "another order" in breaks_ir(old, spec % (b + a))[0]
    assert "no longer reads" in breaks_ir(old, spec % (a + b + "param c: int = 0;"))[0]


def test_an_older_dialect_refuses_a_newer_file(context):
    none, two, three = (
        context(f"dialect d {{ {v} }} type t;") for v in ("", "version 2;", "version 3;")
    )
    data = two.parse('"x.v"() : () -> !d.t').to_bytecode()
    assert str(three.parse(data)) == str(two.parse(data))
    for older, file in ((none, data), (two, three.parse(data).to_bytecode())):
        with pytest.raises(ParseError, match=r"from version \d of the dialect 'd'"):
            older.parse(file)


STEPS = """dialect d;
template Step { traits Pure; operand x: i32; result r: i32; format "$x attr-dict"; }
op first: Step;
op second: Step;
op third: Step;
pattern First in upgrade = first(x) -> second(second(x));
pattern Second in upgrade = second(x) -> third(x);
"""
STEP_IR = '%0 = "x.v"() : () -> i32\n%1 = d.first %0 loc("here")'


def test_retired_ops_are_replaced_in_turn_and_dead_code_stays(context, run_irdef, tmp_path):
    ops = context(STEPS).parse(STEP_IR).regions[0].entry.operations
    assert [op.name for op in ops] == ["x.v", "d.third", "d.third"]
    assert {str(op.location) for op in list(ops)[1:]} == {'loc("here")'}
    assert "d.first" in str(context(STEPS).parse(STEP_IR, verify=False))
    (tmp_path / "d.irdef").write_text(STEPS)
    done = run_irdef(
        "opt", "--allow-unregistered-dialect", "--spec", tmp_path / "d.irdef", stdin=STEP_IR
    )
    assert done.stdout.count("d.third") == 2


def test_upgrades_that_never_end_are_an_error(context):
    with pytest.raises(IRError, match="does not end"):
        context(STEPS + "pattern Back in upgrade = third(x) -> first(x);").parse(STEP_IR)
