"""`irdef import --mlir`, and the completions."""

import hashlib
import shutil
from pathlib import Path

import pytest

from irdef.interop import importing
from irdef.interop.importing import Gap, mlir

PROGRAM = """\
module {
  ml_program.global private mutable @count(0 : i8) : i8
}"""


@pytest.fixture(scope="module")
def dumps(tblgen):
    return list(importing.Installation([], tblgen).dumps(["ml_program"]))


@pytest.fixture
def completions(tmp_path, monkeypatch):
    """In place of irdef's own."""
    folder = tmp_path / "completions"
    folder.mkdir()
    shutil.copy(mlir.COMPLETIONS / "roots.tsv", folder)
    monkeypatch.setattr(mlir, "COMPLETIONS", folder)
    return folder


@pytest.fixture
def imported(tblgen, run_irdef, tmp_path):
    def run():
        done = run_irdef("import", "--mlir", "ml_program", "--tblgen", tblgen, "-o", tmp_path)
        assert done.returncode == 0, done.stderr
        return done.stderr

    return run


@pytest.fixture
def opt(run_irdef, tmp_path):
    def run(text):
        (tmp_path / "in.mlir").write_text(text)
        done = run_irdef("opt", "-I", tmp_path, tmp_path / "in.mlir")
        return (done.stdout + done.stderr).strip()

    return run


def test_a_dialect_comes_with_its_completion(imported, opt, tmp_path):
    assert "irdef import --mlir ml_program -o DIR" in opt(PROGRAM)
    assert "translated ml_program" in imported()
    assert opt(PROGRAM) == PROGRAM
    report = (tmp_path / "ml_program.report.md").read_text()
    assert ("stay unchecked" in report, "TypedInitialValue" in report) == (True, False)


def test_the_users_extension_applies_on_top(completions, imported, opt, tmp_path):
    theirs = 'extend op global { format "`theirs` attr-dict"; }'
    (completions / "ml_program.extend.irdef").write_text(theirs)
    mine = 'extend op glob*l { format "`mine` attr-dict"; }'
    (tmp_path / "ml_program.extend.irdef").write_text(mine)
    assert "no longer fits" not in imported()
    assert "global mine {" in opt('ml_program.global mine {sym_name = "g", type = i8}')
    assert (tmp_path / "ml_program.extend.irdef").read_text() == mine


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("extend op gone { traits Pure; }", 1),
        ("extend op global { require gone > 0; }", 1),
        ("extend op * { operand gone: Variadic<AnyType>; param x: int; }", 1),
        ('fragment TokenOrdering(a, b) { format "$gone"; }', 1),
        ("type token;", 1),
        ("fn f(x: int) = gone; extend op global { require f(1); }", 2),
    ],
)
def test_a_part_that_does_not_fit_is_left_out_alone(completions, dumps, tmp_path, text, count):
    good = 'fragment TypedInitialValue(type, value) { format "(`(` $value^ `)`)? `:` $type"; }'
    (completions / "ml_program.extend.irdef").write_text(f"{text}\n{good}")
    [result] = importing.import_dumps(dumps, tmp_path, is_mlir=True)
    assert [note.gap for _, note in result.notes].count(Gap.COMPLETION) == count
    assert {note.cause for _, note in result.notes if note.cause} == {"TokenOrdering"}
    assert "do not fit this version" in result.files["ml_program.report.md"]


def test_a_completion_may_have_hooks(completions, imported, opt):
    (completions / "ml_program.extend.irdef").write_text("extend op global { hook verify; }")
    (completions / "ml_program_completion.py").write_text(
        "from irdef.runtime import VerifyError\n\n"
        "def global_op_verify(op):\n    raise VerifyError('no globals')\n"
    )
    imported()
    assert "no globals" in opt('"ml_program.global"() <{sym_name = "g", type = i8}> : () -> ()')


def test_an_old_import_that_hides_a_bundled_dialect_is_named(tblgen, run_irdef, tmp_path):
    text = "dialect llvm;\n"
    checksum = hashlib.sha256(text.encode()).hexdigest()[:16]
    stamp = f"// Imported in part by irdef, which keeps your edits. {checksum}"
    (tmp_path / "llvm.irdef").write_text(f"{stamp}\n\n{text}")
    done = run_irdef("import", "--mlir", "xevm", "--tblgen", tblgen, "-o", tmp_path)
    assert (done.returncode, "llvm.irdef, which has no ops and hides" in done.stderr) == (0, True)


def test_an_older_mlir_may_lack_a_dialect(tblgen, run_irdef, tmp_path):
    (tmp_path / "mlir/IR").mkdir(parents=True)
    (tmp_path / "mlir/IR/OpBase.td").touch()
    done = run_irdef("import", "--mlir", "xevm", "-I", tmp_path, "-o", tmp_path / "out")
    assert (done.returncode, "has no files for xevm" in done.stderr) == (2, True)


@pytest.mark.parametrize(("flags", "words"), [([], "--mlir"), (["--mlir", "toy"], "spirv")])
def test_wrong_usage_says_what_there_is(run_irdef, tmp_path, flags, words):
    done = run_irdef("import", *flags, "-o", tmp_path / "out")
    assert (done.returncode, words in done.stderr) == (2, True)


def test_every_completion_fits_mlir_22(tblgen, tmp_path):
    """Those that have an input are imported, and checked for this, by test_completions.py."""
    tested = {path.stem for path in Path(__file__).with_name("completed").glob("*.mlir")}
    names = [path.name.partition(".")[0] for path in mlir.COMPLETIONS.glob("*.irdef")]
    dumps = list(importing.Installation([], tblgen).dumps(sorted({*names} - tested)))
    results = importing.import_dumps(dumps, tmp_path, is_mlir=True)
    assert [note for each in results for _, note in each.notes if note.gap is Gap.COMPLETION] == []
