"""The importer on a committed dump. Only the check that the dump is current needs LLVM."""

import hashlib
import json
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

import irdef
from irdef.runtime import Context, IRError

GARDEN = Path(__file__).with_name("garden")
DUMP = GARDEN / "Garden.json"
VALUES = """
%byte, %real, %wide = builtin.unrealized_conversion_cast to i8, f32, i64
%row, %grid, %weeds = builtin.unrealized_conversion_cast
    to vector<4xf16>, vector<2x2xf16>, vector<4xi64>
%bed, %can = builtin.unrealized_conversion_cast to !garden.bed<i8, 3>, !shed.can
"""


@pytest.fixture(scope="module")
def imported(run_irdef, tmp_path_factory):
    folder = tmp_path_factory.mktemp("garden") / "plot"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", str(folder))
        done = run_irdef("import", DUMP, "-o", folder)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture(scope="module")
def garden(imported):
    return irdef.load(imported / "garden.irdef")


@pytest.fixture
def folder(imported, tmp_path):
    return shutil.copytree(imported, tmp_path / "plot")


def contents(folder):
    return {path.name: path.read_text("utf-8") for path in folder.iterdir() if path.is_file()}


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def parse(dialect, line):
    return Context(dialect).parse(VALUES + line)


def test_the_dump_is_current(tblgen, update_goldens):
    made = subprocess.check_output([tblgen, "--dump-json", "Garden.td"], cwd=GARDEN)
    if update_goldens:
        DUMP.write_bytes(made)
    assert json.loads(made) == json.loads(DUMP.read_bytes())


def test_the_specs_reports_and_stubs_are_as_expected(imported, update_goldens):
    # The suffix keeps formatters away from files whose checksums must hold.
    made = {f"{name}.golden": text for name, text in contents(imported).items()}
    if update_goldens:
        for name, text in made.items():
            (GARDEN / "expected" / name).write_text(text, "utf-8")
    assert made == contents(GARDEN / "expected")


def test_the_specs_are_clean_and_laid_out(imported, run_irdef):
    assert run_irdef("lint", imported).returncode == 0
    assert run_irdef("fmt", "--check", imported).returncode == 0


@pytest.mark.parametrize(
    "line",
    [
        "%0 = garden.sow(%byte, %real : i8, f32) : <i8, 3>",
        '%0 = garden.sow(%byte : i8) in "under-glass" {depth = 40 : i32} : <f32, 1>',
        '%0 = garden.sow(%byte : i8) in shade {season = "fall"} : <f32, 1>',
        "garden.water %bed : <i8, 3>",
        'garden.water %bed with %can as <"leeks"> : <i8, 3>',
        "%0 = garden.pick %row : vector<4xf16>",
        "garden.taste %real {soil = #garden.soil<pH 6.5,  [loam]>} : f32",
        '"garden.graft"(%byte, %real) : (i8, f32) -> ()',
        '"garden.weigh"() <{amount = "2g"}> : () -> ()',
    ],
)
def test_an_op_prints_as_it_was_written(garden, line):
    printed = str(parse(garden, line)).strip().splitlines()[-2].strip()
    assert re.sub(r"%[\w#]+", "%", printed) == re.sub(r"%\w+", "%", line)


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ("%0 = garden.sow(%byte, %wide : i8, i64) : <i8, 3>", "Seed"),
        ("%0 = garden.sow(%byte : i8) in dark : <i8, 3>", "shade"),
        ("%0 = garden.sow(%byte : i8) {depth = 41 : i32} : <i8, 3>", "Depth"),
        ("%0 = garden.sow(%byte : i8) {depth = 4 : i64} : <i8, 3>", "Depth"),
        ("%0 = garden.pick %grid : vector<2x2xf16>", "Row"),
        ("%0 = garden.pick %weeds : vector<4xi64>", "Row"),
        ('%0 = "garden.pick"(%row) : (vector<4xf16>) -> f32', "a row yields what it holds"),
        ('"garden.water"(%bed, %byte) : (!garden.bed<i8, 3>, i8) -> ()', "shed.can"),
        ("garden.taste %byte : i8", "Ripe"),  # the half of the predicate that was translated
    ],
)
def test_what_was_translated_is_checked(garden, line, error):
    with pytest.raises(IRError, match=error):
        parse(garden, line)


def test_defaults_and_parameters_reach_python(garden):
    [op] = parse(garden, "%0 = garden.sow(%byte : i8) : <f32, 7>").walk(garden.SowOp)
    assert (op.light, op.season, op.depth) == (garden.Light(1), "spring", None)
    assert (str(op.bed.type.crop), op.bed.type.row_count) == ("f32", 7)


def test_a_result_type_is_inferred(garden):
    [op] = parse(garden, "%0 = garden.pick %row : vector<4xf16>").walk(garden.PickOp)
    assert str(op.plant.type) == "f16"


def extend(folder, text):
    (folder / "garden.extend.irdef").write_text(text, "utf-8")


def test_a_stub_takes_effect_once_it_is_filled_in(folder):
    extend(
        folder,
        """hook fn is_ripe(value: AnyType) -> bool;
        directive Grams(amount: AnyAttr);
        extend op graft { hook syntax; }""",
    )
    edit(folder / "garden_hooks.py", "return True", 'return str(value) == "f64"')
    garden = irdef.load(folder / "garden.irdef")
    parse(garden, "%0 = builtin.unrealized_conversion_cast to f64\ngarden.taste %0 : f64")
    with pytest.raises(IRError, match="Ripe"):
        parse(garden, "garden.taste %real : f32")
    for unwritten in ("garden.graft", "garden.weigh"):
        with pytest.raises(NotImplementedError):
            parse(garden, unwritten)


def test_the_reports_starts_make_an_extension_that_fits(folder, run_irdef):
    report = contents(folder)["garden.report.md"]
    extend(folder, "\n".join(re.findall(r"```irdef\n(.*?)```", report, re.DOTALL)))
    done = run_irdef("import", DUMP, "-o", folder)
    assert "no longer fits" not in done.stderr
    assert 'garden.weigh "2g"' in str(
        parse(irdef.load(folder / "garden.irdef"), 'garden.weigh "2g"')
    )
    tasks, _, finished = contents(folder)["garden.report.md"].partition("## Finished")
    for subject in ("`Grams`", "`garden.weigh`", "`is_ripe`", "`#garden.soil`", "verifier"):
        assert (subject in tasks, subject in finished) == (False, True)


@pytest.mark.parametrize("name", ["garden.irdef", "garden_hooks.py"])
def test_an_edited_file_is_kept_and_named(folder, run_irdef, name):
    edit(folder / name, "is_ripe", "is_ready")
    before = contents(folder)
    (folder / "shed.irdef").unlink()
    done = run_irdef("import", DUMP, "-o", folder)
    assert (done.returncode, contents(folder)) == (0, before)
    assert re.findall(r"kept (.*), which has your edits", done.stderr) == [str(folder / name)]


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_spec_of_the_first_release_is_replaced_unless_it_is_edited(
    folder, run_irdef, tmp_path, is_edited
):
    text = "dialect garden;\n"
    checksum = hashlib.sha256(text.encode()).hexdigest()[:16]
    stamp = f"// Imported whole by irdef, which keeps your edits. {checksum}\n\n"
    (folder / "garden.irdef").write_text(stamp + text + "op mine;" * is_edited, "utf-8")
    before, newer = contents(folder), Path(shutil.copy(DUMP, tmp_path))
    edit(newer, "isRipe", "isReady")
    done = run_irdef("import", newer, "-o", folder)
    for name in ("garden.irdef", "garden.report.md"):  # the two always agree
        assert (contents(folder)[name] == before[name]) == is_edited
    assert ("garden.extend.irdef" in done.stderr) == is_edited


def test_an_edited_report_moves_aside(folder, run_irdef):
    fresh = contents(folder)["garden.report.md"]
    edit(folder / "garden.report.md", "is_ripe", "is_ready")
    edited = contents(folder)["garden.report.md"]
    assert run_irdef("import", DUMP, "-o", folder).returncode == 0
    assert contents(folder)["garden.report.md"] == fresh
    assert edited in contents(folder).values()


def test_an_untouched_file_follows_its_source(folder, run_irdef, tmp_path):
    newer = Path(shutil.copy(DUMP, tmp_path))
    edit(newer, "<= 40", "<= 50")
    done = run_irdef("import", newer, "-o", folder)
    assert (done.returncode, "kept" in done.stderr) == (0, False)
    assert "self <= 50" in contents(folder)["garden.irdef"]


def test_a_dialect_that_is_only_used_comes_without_its_ops(run_irdef, tmp_path):
    """A dump does not name its root, so this takes a `.td` file and a stand-in for the tool."""
    tool = tmp_path / "replay"
    tool.write_text(f"""#!/bin/sh
        for flag; do case $flag in
          -o=*) command -p cp {shlex.quote(str(DUMP))} "${{flag#-o=}}";;
          -d=*) : > "${{flag#-d=}}";;
        esac; done
    """)
    tool.chmod(0o755)
    done = run_irdef("import", GARDEN / "Garden.td", "--tblgen", tool, "-o", tmp_path / "out")
    assert done.returncode == 0, done.stderr
    shed = contents(tmp_path / "out")["shed.irdef"]
    assert ("type can;" in shed, "op lock" in shed) == (True, False)


@pytest.mark.parametrize(
    ("flags", "missing"), [([], "llvm-tblgen on PATH"), (["--tblgen", "lost"], "lost")]
)
def test_a_missing_tool_says_what_to_do(run_irdef, tmp_path, monkeypatch, flags, missing):
    monkeypatch.setenv("PATH", str(tmp_path))
    done = run_irdef("import", GARDEN / "Garden.td", *flags, "-o", tmp_path / "out")
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    for words in (f"cannot find {missing};", "apt install", "--tblgen", "--dump-json"):
        assert words in done.stderr


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("extend op * { operand more: i1; }", "drops the operand"),
        ("extend op no;", "`no` matches no op"),
        ('fragment Ounces(a) { format "$a"; }', "`Ounces` is never used"),
    ],
)
def test_an_extension_that_does_not_fit_is_named_and_changes_no_spec(
    folder, run_irdef, text, words
):
    extend(folder, text)
    before = contents(folder)
    done = run_irdef("import", DUMP, "-o", folder)
    assert (done.returncode, "no longer fits" in done.stderr, words in done.stderr) == (
        0,
        True,
        True,
    )
    after = contents(folder)
    assert "garden.extend.irdef:1" in after["garden.report.md"]
    assert after == before | {"garden.report.md": after["garden.report.md"]}
