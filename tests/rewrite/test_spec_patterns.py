"""`pattern` in a spec."""

import json
import subprocess
import sys

import pytest

from irdef import dialects
from irdef.rewrite import RewriteError, apply_patterns, canonicalize, patterns_of
from irdef.runtime import Context

OPS = """
dialect p;
import arith;
enum Mode { fast = 0, exact = 1 }
op neg { traits Pure; operand input: i32; attr mode: Mode = fast; result result: i32; }
op sum { traits Pure; operand terms: Variadic<i32>; result result: i32; }
op shift { traits Pure; operand input: i32; operand by: Optional<i32>; attr extra: I64Attr;
  attr label: Optional<StrAttr>; attr wraps: UnitAttr; result result: i32; }
op swap { traits Pure; operand a: i32; operand b: i32; result c: i32; result d: i32; }
op widen { traits Pure; operand input: AnyInteger; result result: AnyInteger; }
op show { operand input: AnyType; }
op box { region body: AnyRegion; result result: i32; }
op real { result result: f32; }
"""
PATTERNS = """
pattern Twice in canonicalize = neg(neg(x, mode = exact), mode = exact) -> x;
pattern Same in canonicalize, small = arith.subi(x, x, result_type = i32)
  -> arith.constant(#builtin.integer(0, i32));
pattern Zero = sum([x, arith.constant(c)]) -> x if c is #builtin.integer and c.value == 0;
pattern Cancel benefit 3 = sum([x, neg(x), y]) -> sum([y, neg(y, mode = exact)]);
pattern Flat = sum([sum(xs), y]) -> sum([*xs, y]);
pattern Join = shift(shift(x, a, by = None), b, by = None, label = l, wraps = w)
  -> shift(x, a + b, label = l, wraps = w);
pattern By = shift(x, _, by = n @ neg(_)) -> n;
pattern Swap = swap(a, b) -> [b, a];
pattern Widen = widen(widen(x), result_type = t) -> widen(x, result_type = t);
pattern Quiet = show(neg(_)) -> [];
"""
NEG = '"p.neg"(%s) <{mode = %d : i32}> : (i32) -> i32'


@pytest.fixture(scope="module")
def p(load_spec):
    return load_spec(OPS + PATTERNS)


def rewritten(p, body, run=None):
    """What the function returns, as a term."""
    text = f"func.func @f(%x: i32, %y: i32) -> i32 {{\n{body}\nreturn %0 : i32 }}"
    module = Context(p, loader=dialects.find).parse(text)
    run(module) if run else apply_patterns(module, patterns_of(p), fold=False)
    module.verify()
    ops = list(module.walk())
    return term(ops[-1].operands[0]) + "".join(" shown" for op in ops if op.name == "p.show")


def term(value):
    op = value.owner
    if not hasattr(op, "operands"):
        return "xy"[value.index]
    attributes = [f"{key}={str(a).partition(' :')[0]}" for key, a in sorted(op.attributes.items())]
    return f"{op.name.partition('.')[2]}({', '.join([*map(term, op.operands), *attributes])})"


def sum_of(*names):
    return f'"p.sum"({", ".join(names)}) : ({", ".join(["i32"] * len(names))}) -> i32'


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"%a = {NEG % ('%x', 1)} %0 = {NEG % ('%a', 1)}", "x"),
        (f"%a = {NEG % ('%x', 0)} %0 = {NEG % ('%a', 1)}", "neg(neg(x, mode=0), mode=1)"),
        ("%0 = arith.subi %x, %x : i32", "constant(value=0)"),
        (f"%c = arith.constant 0 : i32 %0 = {sum_of('%y', '%c')}", "y"),
        (f"%c = arith.constant 1 : i32 %0 = {sum_of('%y', '%c')}", "sum(y, constant(value=1))"),
        (f"%a = {NEG % ('%x', 0)} %0 = {sum_of('%x', '%a', '%y')}", "sum(y, neg(y, mode=1))"),
        (f"%a = {NEG % ('%y', 0)} %0 = {sum_of('%x', '%a', '%y')}", "sum(x, neg(y, mode=0), y)"),
        (f"%a = {sum_of('%x', '%y')} %0 = {sum_of('%a', '%x')}", "sum(x, y, x)"),
        (
            '%a = "p.shift"(%x) <{extra = 2}> : (i32) -> i32 '
            '%0 = "p.shift"(%a) <{extra = 3, label = "l", wraps}> : (i32) -> i32',
            'shift(x, extra=5, label="l", wraps=unit)',
        ),
        (
            f'%a = {NEG % ("%y", 0)} %0 = "p.shift"(%x, %a) <{{extra = 3}}> : (i32, i32) -> i32',
            "neg(y, mode=0)",
        ),
        ('%0, %1 = "p.swap"(%x, %y) : (i32, i32) -> (i32, i32)', "y"),
        ('%a = "p.widen"(%x) : (i32) -> i64 %0 = "p.widen"(%a) : (i64) -> i32', "widen(x)"),
        (f'%0 = {NEG % ("%x", 0)} "p.show"(%0) : (i32) -> ()', "neg(x, mode=0)"),
    ],
)
def test_rewrites(p, body, expected):
    assert rewritten(p, body) == expected


def test_groups(p):
    assert [each.name for each in patterns_of(p, "small")] == ["Same"]
    assert [each.benefit for each in patterns_of(p) if each.name == "Cancel"] == [3]
    assert rewritten(p, f"%a = {NEG % ('%x', 1)} %0 = {NEG % ('%a', 1)}", canonicalize) == "x"
    nested = f"%a = {sum_of('%x', '%y')} %0 = {sum_of('%a', '%x')}"
    assert rewritten(p, nested, canonicalize) == "sum(sum(x, y), x)"
    with pytest.raises(RewriteError, match="in the group 'smal'"):
        patterns_of(p, "smal")


@pytest.mark.parametrize(
    ("text", "code", "place"),
    [
        ("x -> x", "wrong-kind", "x -> x"),
        ("nge(x) -> x", "unknown-name", "nge"),
        ("neg(nge(x)) -> x", "unknown-name", "nge"),
        ("neg(x) -> nge(x)", "unknown-name", "nge"),
        ("neg(x) -> z", "unknown-name", "z"),
        ("neg(x, y) -> y", "wrong-arguments", "neg(x, y)"),
        ("neg(x, mod = m) -> x", "unknown-name", "mod"),
        ("neg(x, input = y) -> x", "wrong-arguments", "input"),
        ("neg(x, mode = x) -> x", "type-mismatch", ""),
        ("neg(real()) -> box()", "type-mismatch", "real()"),
        ("neg(swap(x, y)) -> x", "type-mismatch", "swap"),
        ("neg(x) -> [x, x]", "wrong-arguments", "[x, x]"),
        ("swap(x, y) -> neg(x)", "wrong-arguments", "neg(x)"),
        ("neg(x) -> shift(x)", "wrong-arguments", "shift"),
        ("neg(x) -> neg(widen(x))", "wrong-arguments", "widen"),
        ("neg(x) -> neg(x, result_type = i32)", "wrong-arguments", "i32"),
        ('neg(x) -> shift(x, "a")', "type-mismatch", '"a"'),
        ("neg(x) -> neg(real())", "type-mismatch", "real()"),
        ("neg(x) -> real()", "type-mismatch", "real()"),
        ("neg(x) -> i32", "type-mismatch", "i32"),
        ("neg(x) -> box()", "misplaced", "box()"),
        ("neg(x) -> x if x.type", "type-mismatch", "x.type"),
        ("neg(x) -> y @ neg(x)", "", ""),
    ],
)
def test_faults_are_located(run_irdef, tmp_path, text, code, place):
    line = f"pattern P = {text};"
    (tmp_path / "p.irdef").write_text(f"{OPS}{line}\n")
    found = json.loads(run_irdef("lint", tmp_path / "p.irdef", "--format=json").stdout)
    first = next(each for each in found if each["severity"] == "error")
    assert code in first["code"] and first["line"] == OPS.count("\n") + 1
    assert line[first["column"] - 1 :].startswith(place)


def test_a_fault_in_an_op_is_reported_once(run_irdef, tmp_path):
    spec = "dialect p; op a { operand x: i32; result r: i32; require z; } pattern P = a(x) -> x;"
    (tmp_path / "p.irdef").write_text(spec)
    found = json.loads(run_irdef("lint", tmp_path / "p.irdef", "--format=json").stdout)
    assert [each["code"] for each in found if each["severity"] == "error"] == ["unknown-name"]


def test_generated_code_is_typed_and_needs_no_rewriting_package(run_irdef, tmp_path):
    (tmp_path / "p.irdef").write_text(OPS + PATTERNS)
    assert run_irdef("gen", "p.irdef", "-o", "pkg", cwd=tmp_path).returncode == 0
    (tmp_path / "use.py").write_text(
        "import sys\n"
        "from collections.abc import Sequence\n"
        "from typing import assert_type\n\n"
        "from irdef.runtime import Context, Value\n"
        "from pkg import p\n\n\n"
        "def use(shift: p.ShiftOp.Adaptor, total: p.SumOp.Adaptor) -> None:\n"
        "    assert_type(shift.input, Value)\n"
        "    assert_type(shift.by, Value | None)\n"
        "    assert_type(total.terms, Sequence[Value])\n\n\n"
        "Context(p)\n"
        'assert "irdef.rewrite" not in sys.modules\n'
    )
    for command in (
        ["use.py"],
        ["-m", "ruff", "check", "pkg"],
        ["-m", "mypy", "--strict", "use.py"],
    ):
        done = subprocess.run(
            [sys.executable, *command], cwd=tmp_path, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr


def test_an_op_named_not_is_written_with_its_dialect(run_irdef, tmp_path):
    spec = OPS + "op not { operand input: i32; result result: i32; }\npattern P = %s -> x;\n"
    (tmp_path / "p.irdef").write_text(spec % "not(not(x))")
    assert "with its dialect" in run_irdef("lint", tmp_path / "p.irdef").stdout
    (tmp_path / "p.irdef").write_text(spec % "p.not(p.not(x))")
    assert run_irdef("lint", tmp_path / "p.irdef").returncode == 0
