"""What a lit suite for `mlir-opt` asks of `irdef opt`."""

import re

import pytest

BAD = "func.func @{}(%x: i32) -> i64 {{ return %x : i32 }}\n"
SEVERAL = {
    "functions": (
        BAD.format("a")
        + "module {\n"
        + BAD.format("b")
        + BAD.format("c")
        + "}\n"
        + BAD.format("d"),
        ["1:32", "3:32", "4:32", "6:32"],
    ),
    "no symbols after a fault": (
        BAD.format("a") + "func.func @b() { call @none() : () -> ()\nreturn }",
        ["1:32"],
    ),
    "values": ("func.func @a() { %0 = arith.addi %1, %2 : i32\nreturn }", ["1:34", "1:38"]),
    "blocks": ("func.func @a() { cf.br ^a\n^b: cf.br ^c }", ["1:24", "2:11"]),
}
CHAIN = """func.func @f(%x: i32) -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.addi %one, %one : i32
  %four = arith.addi %two, %two : i32
  %flag = arith.trunci %x : i32 to i1
  cf.cond_br %flag, ^next(%four : i32), ^next(%x : i32)
^next(%unused: i32):
  cf.cond_br %flag, ^next(%x : i32), ^end
^end:
  return %four : i32
}
"""


def places(stderr):
    return re.findall(r"^<stdin>:(\d+:\d+): error", stderr, re.MULTILINE)


@pytest.mark.parametrize(("text", "expected"), SEVERAL.values(), ids=SEVERAL)
def test_every_error_is_reported(run_irdef, text, expected):
    assert places(run_irdef("opt", stdin=text).stderr) == expected


@pytest.mark.parametrize(
    ("comment", "status"),
    [
        ("", 0),
        ("// expected-note {{first defined here}}", 0),
        ("// expected-note {{something else}}", 1),
        ("// expected-error {{first defined here}}", 1),
    ],
)
def test_a_note_may_be_expected(run_irdef, comment, status):
    text = f"func.func private @a() {comment}\n"
    text += "func.func private @a() // expected-error {{already}}"
    assert run_irdef("opt", "--verify-diagnostics", stdin=text).returncode == status


@pytest.mark.parametrize(
    ("regex", "status"),
    [("[[:alpha:]][[:digit:]]+", 0), ("[^[:space:]]+", 0), ("[[:digit:]]+", 1), ("[[:no:]]", 1)],
)
def test_posix_classes(run_irdef, regex, status):
    text = f"// expected-error-re @below {{{{is [{{{{{regex}}}}}];}}}}\n" + BAD.format("a")
    assert run_irdef("opt", "--verify-diagnostics", stdin=text).returncode == status


def test_a_switch_takes_a_value_and_not_the_file(run_irdef, tmp_path):
    (path := tmp_path / "in.mlir").write_text(CHAIN)
    assert '"func.func"' in run_irdef("opt", "-mlir-print-op-generic", path).stdout
    assert '"func.func"' in run_irdef("opt", "--mlir-print-op-generic=1", path).stdout
    assert "func.func @f" in run_irdef("opt", "--mlir-print-op-generic=false", path).stdout
    assert run_irdef("opt", "--mlir-print-op-generic=maybe", path).returncode == 2


def test_another_marker_splits_the_input(run_irdef):
    result = run_irdef("opt", "--split-input-file=// cut", stdin=f"{CHAIN}// cut\n{CHAIN}")
    assert result.stdout.count("module {") == 2


@pytest.mark.parametrize(
    ("options", "additions", "arguments"),
    [
        ("", 0, 0),
        ("top-down=false region-simplify=aggressive test-convergence", 0, 0),
        ("region-simplify=disabled", 0, 1),
        ("max-iterations=1 max-num-rewrites=1", 1, 0),
        ("max-num-rewrites=0", 2, 0),
    ],
)
def test_options_of_canonicalize(run_irdef, options, additions, arguments):
    printed = run_irdef("opt", f"--canonicalize={options}", stdin=CHAIN).stdout
    assert ("func.func" in printed, printed.count("addi"), printed.count(": i32):")) == (
        True,
        additions,
        arguments,
    )


def test_convergence_can_be_demanded(run_irdef):
    result = run_irdef("opt", "--canonicalize=max-iterations=1 test-convergence", stdin=CHAIN)
    assert "no fixed point" in result.stderr


@pytest.mark.parametrize(
    ("options", "stays"),
    [("", False), ("disable-patterns=x,twice", True), ("enable-patterns=x", True)],
)
def test_patterns_can_be_chosen(run_irdef, tmp_path, options, stays):
    (spec := tmp_path / "flip.irdef").write_text(
        "dialect flip; op over { traits Pure; operand x: i1; result y: i1; }\n"
        "pattern twice in canonicalize = over(over(x)) -> x;"
    )
    text = """func.func @f(%0: i1) -> i1 {
      %1 = "flip.over"(%0) : (i1) -> i1
      %2 = "flip.over"(%1) : (i1) -> i1
      return %2 : i1 }"""
    result = run_irdef("opt", "--spec", spec, f"--canonicalize={options}", stdin=text)
    assert (result.stderr, "flip.over" in result.stdout) == ("", stays)


def test_dumps_have_the_headers_of_mlir(run_irdef):
    flags = "--mlir-print-ir-before-all", "--mlir-print-ir-after-all", "--verify-each=0"
    result = run_irdef("opt", "--cse", *flags, stdin=CHAIN)
    assert re.findall("^// --.*", result.stderr, re.MULTILINE) == [
        "// -----// IR Dump Before CSE (cse) //----- //",
        "// -----// IR Dump After CSE (cse) //----- //",
    ]


def test_a_round_trip_finds_syntax_that_loses_something(run_irdef, tmp_path):
    (spec := tmp_path / "lossy.irdef").write_text(
        'dialect lossy { hooks ".lossy_hooks"; } op o { hook syntax; }'
    )
    (tmp_path / "lossy_hooks.py").write_text(
        "from . import lossy\n"
        "def o_op_parse(parser): return parser.create(lossy.OOp, (), (), {})\n"
        "def o_op_print(printer, op): pass\n"
    )
    arguments = "opt", "--spec", spec, "--verify-roundtrip"
    implied = "func.func @g(%c: i1) { scf.if %c {\n}\nreturn }"
    assert run_irdef(*arguments, stdin=CHAIN + implied).returncode == 0
    result = run_irdef(*arguments, stdin='"lossy.o"() {lost} : () -> ()')
    assert "its custom form reads back as other IR" in result.stderr
