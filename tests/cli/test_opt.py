import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ALLOW = "--allow-unregistered-dialect"
GOOD = '"x.a"() : () -> ()\n'
PRINTED = f"module {{\n  {GOOD}}}\n\n"
BAD = '"x.a"(%gone) : (i1) -> ()\n'
SPEC = """
dialect d;
profile small;
profile big;
table Widths(from, to) {
  (i8, i8) when small;
  (AnyInteger, AnyInteger) when big;
}
op make {
  result out: AnyInteger;
  validate (out.type, out.type) in Widths;
  format "attr-dict `:` type($out)";
}
"""


def outcome(result):
    return result.returncode, result.stdout, result.stderr


@pytest.mark.parametrize("arguments", [(), ("-",), ("in.mlir",), ("-o", "-", "in.mlir")])
def test_reads_stdin_or_a_file(run_irdef, tmp_path, arguments):
    (tmp_path / "in.mlir").write_text(GOOD)
    stdin = "" if "in.mlir" in arguments else GOOD
    assert outcome(run_irdef("opt", ALLOW, *arguments, stdin=stdin, cwd=tmp_path)) == (
        0,
        PRINTED,
        "",
    )


def test_flags_take_one_dash_and_never_the_file(run_irdef, tmp_path):
    (tmp_path / "in.mlir").write_text("")
    flags = "-mlir-print-op-generic -mlir-print-debuginfo -mlir-print-local-scope -split-input-file"
    result = run_irdef("opt", *flags.split(), "-verify-diagnostics", "in.mlir", cwd=tmp_path)
    assert result.stdout == '"builtin.module"() ({\n^bb0:\n}) : () -> () loc("in.mlir":0:0)\n'


def test_unregistered_dialects_need_the_flag(run_irdef):
    result = run_irdef("opt", stdin=GOOD)
    assert result.returncode == 1
    assert ALLOW in result.stderr


def test_bundled_dialects_load_on_first_use_without_the_compiler():
    program = (
        "import sys; from irdef.cli import main; main(['opt']);"
        "print([m for m in ('lark', 'jinja2', 'attr', 'attrs') if m in sys.modules])"
    )
    result = subprocess.run(
        [sys.executable, "-c", program], input=b"func.func private @f()", capture_output=True
    )
    assert result.stdout == b"module {\n  func.func private @f()\n}\n\n[]\n"


def test_bytes_that_are_not_utf8_pass_through(run_irdef):
    text = '"x.a"() {a = #x.raw<\udcff>} : () -> ()'
    assert text in run_irdef("opt", ALLOW, stdin=f"\ufeff{text}").stdout


def test_writes_the_output_file_only_on_success(run_irdef, tmp_path):
    file = tmp_path / "out.mlir"
    file.write_text(GOOD)
    assert outcome(run_irdef("opt", ALLOW, file, "-o", file)) == (0, "", "")
    assert run_irdef("opt", ALLOW, "-o", file, stdin=BAD).returncode == 1
    assert file.read_text() == PRINTED
    assert list(tmp_path.iterdir()) == [file]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("gone.mlir",), "cannot read gone.mlir"),
        ((".",), "cannot read ."),
        (("-o", "gone/out.mlir"), "cannot write gone/out.mlir"),
        (("-o", "."), "cannot write ."),
        (("--spec", "gone.irdef"), "gone.irdef"),
        (("--no-such-flag",), "--no-such-flag"),
    ],
)
def test_wrong_usage(run_irdef, tmp_path, arguments, words):
    result = run_irdef("opt", *arguments, cwd=tmp_path)
    assert (result.returncode, result.stdout) == (2, "")
    assert words in result.stderr


@pytest.mark.parametrize(
    ("text", "head", "excerpt"),
    [
        (f"\n{BAD}", "<stdin>:2:7", [BAD.strip(), "      ^"]),
        ('\t"é"(]\r\n', "<stdin>:1:7", ['        "é"(]', "            ^"]),
        ("$ \x1b[2J", "<stdin>:1:1", ["$ ?[2J", "^"]),
        (
            f"{' ' * 500}${' ' * 500}",
            "<stdin>:1:501",
            [f"...{' ' * 100}${' ' * 99}...", f"{' ' * 103}^"],
        ),
        ('"builtin.module"() : () -> () loc("a.c":7:8)', "a.c:7:8", []),
        ('"builtin.module"() : () -> () loc(unknown)', "<stdin>", []),
    ],
    ids=["plain", "tab and accent", "control", "long line", "other file", "no place"],
)
def test_errors_show_their_place(run_irdef, text, head, excerpt):
    result = run_irdef("opt", ALLOW, stdin=text)
    assert (result.returncode, result.stdout) == (1, "")
    first, *rest = result.stderr.splitlines()
    assert first.startswith(f"{head}: error: ")
    assert rest == excerpt


def test_splitting_goes_on_after_a_bad_chunk(run_irdef):
    text = f"{GOOD}// -----\n{BAD}// ----- $\n// -----\n{GOOD}"
    result = run_irdef("opt", ALLOW, "--split-input-file", stdin=text)
    assert (result.returncode, result.stdout) == (1, PRINTED + "// -----\n" * 3 + PRINTED)
    assert re.findall(r"<stdin>:\d+:\d+", result.stderr) == ["<stdin>:3:7", "<stdin>:4:10"]


def check(run_irdef, text, flag="--verify-diagnostics"):
    return run_irdef("opt", ALLOW, "--split-input-file", flag, stdin=f"{GOOD}// -----\n{text}")


@pytest.mark.parametrize(
    "text",
    [
        BAD.strip() + " // expected-error {{'%gone' is not}}",
        "// expected-error@+2 {{not defined}}\r\n\r\n" + BAD,
        BAD + "// expected-error @-1 {{not defined}}",
        "// expected-error @below {{}}\n" + BAD,
        BAD + "// expected-error @above {{not defined}}",
        "// expected-error-re @+1 {{'{{%[a-z]+}}' is {{not|never}} defined}}\n" + BAD,
        '// expected-error @unknown {{region}}\n"builtin.module"() : () -> () loc(unknown)',
    ],
)
def test_expected_errors_pass(run_irdef, text):
    assert outcome(check(run_irdef, text)) == (0, f"{PRINTED}// -----\n", "")


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (BAD, "3:7: error: no comment expects this error"),
        (
            "// expected-error @+1 {{oops}}\n" + GOOD,
            '3:4: error: no error on that line says "oops"',
        ),
        ("// expected-error @+1 {{not.defined}}\n" + BAD, "no error on that line"),
        ("// expected-error @+2 {{not defined}}\n" + BAD, "no comment expects"),
        ("// expected-error @below {{not}}\n" * 2 + BAD, "4:4: error: no error on that line"),
        ("// expected-note {{here}}", "no note on that line"),
        ("// expected-error-re {{a {{(}} b}}", "not a regular expression"),
    ],
)
def test_unmet_expectations_fail(run_irdef, text, complaint):
    result = check(run_irdef, text)
    assert result.returncode == 1
    assert complaint in result.stderr


def test_only_expected_lets_other_errors_pass(run_irdef):
    flag = "--verify-diagnostics=only-expected"
    assert check(run_irdef, BAD, flag).returncode == 0
    assert check(run_irdef, "// expected-error {{oops}}", flag).returncode == 1


@pytest.fixture
def with_spec(run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text(SPEC)
    text = "%a = d.make : i16\n%b = d.make : i8\n%c = d.make : i32\n"
    return lambda *flags: run_irdef("opt", "--spec", "d.irdef", *flags, stdin=text, cwd=tmp_path)


@pytest.mark.parametrize("flags", [(), ("--validate=big",), ("--validate", "small,big")])
def test_a_spec_is_loaded(with_spec, flags):
    result = with_spec(*flags)
    assert (result.returncode, result.stderr) == (0, "")
    assert "%2 = d.make : i32" in result.stdout


def test_validation_reports_every_violation(with_spec):
    result = with_spec("--validate=small")
    assert (result.returncode, result.stdout) == (1, "")
    assert re.findall(r"<stdin>:(\d):6: error: 'd.make' op", result.stderr) == ["1", "3"]


def test_an_unknown_profile_is_an_error(with_spec):
    result = with_spec("--validate=huge")
    assert result.returncode == 1
    assert "huge" in result.stderr


def test_a_spec_with_errors_is_reported(run_irdef, tmp_path):
    (tmp_path / "d.irdef").write_text("dialect d;\nop make { result out: Nonsense; }")
    result = run_irdef("opt", "--spec", tmp_path / "d.irdef")
    assert (result.returncode, result.stdout) == (1, "")
    assert "Nonsense" in result.stderr


def test_the_sessions_in_the_docs(run_irdef, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "opt.md").read_text(encoding="utf-8")
    blocks = "".join(re.findall(r"```console\n(.*?)```", page, re.DOTALL))
    steps = [step.partition("\n") for step in re.split(r"(?m)^\$ ", blocks)[1:]]
    assert steps
    for command, _, shown in steps:
        program, *arguments = shlex.split(command)
        if program == "cat":
            (tmp_path / arguments[0]).write_text(shown)
        else:
            result = run_irdef(*arguments, cwd=tmp_path)
            assert (result.stderr + result.stdout).strip() == shown.strip()
