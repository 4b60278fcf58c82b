"""Numbers in the patterns of a spec, and the orders of a `Commutative` op's operands."""

import itertools
import subprocess
import sys

import pytest

from irdef import dialects
from irdef.resolver import Resolver
from irdef.rewrite import apply_patterns, constant_of, patterns_of
from irdef.runtime import Context

OPS = """
dialect n;
import arith;
template Binary {
  traits Pure, SameOperandsAndResultType;
  operand lhs: AnyType; operand rhs: AnyType; result result: AnyType;
  format "$lhs `,` $rhs attr-dict `:` type($result)";
}
op add: Binary { traits Commutative; }
op mul: Binary { traits Commutative; }
op sub: Binary;
op neg { traits Pure, SameOperandsAndResultType; operand input: AnyType; result result: AnyType;
  format "$input attr-dict `:` type($result)"; }
op sum { traits Pure, Commutative, SameOperandsAndResultType; operand terms: Variadic<AnyType>;
  result result: AnyType; format "$terms attr-dict `:` type($result)"; }
op shift { traits Pure; operand input: AnyType; operand by: Optional<i8>; result result: AnyType;
  require result.type == input.type; format "$input (`by` $by^)? attr-dict `:` type($input)"; }
op pair { traits Pure; operand a: AnyType; operand b: AnyType; result c: AnyType; result d: i1;
  require c.type == a.type; }
"""
PATTERNS = """
pattern Zero in zero = add(x, 0) -> x;
pattern Ones in ones = add(x, -1) -> x;
pattern Byte in byte = add(x, 255) -> x;
pattern Truth in truth = add(x, True) -> x;
pattern MinusZero in minus_zero = add(x, -0.0) -> x;
pattern Three in three = add(x, 3.0) -> x;
pattern Top in top = add(x, width(x.type) - 1) -> x;
pattern Join in join = add(add(x, int(a)), int(b)) -> add(x, a + b);
pattern Scale in scale = mul(mul(x, float(a)), float(b)) -> mul(a * b, x);
pattern Signed in signed = neg(int(a, t)) -> shift(int(a, i64), by = 1) if t == i64;
pattern Sign in sign = neg(int(a)) -> a < 0;
pattern Half in half = neg(uint(a)) -> a >> 1;
pattern Nothing in nothing = sub(x, x) -> 0;
pattern Ordered in ordered = sub(x, 0) -> x;
pattern By in by = shift(x, by = 0) -> x;
pattern Pair in pair = pair(x, x) -> [7, True];
pattern Terms in terms = sum([x, neg(x), y]) -> sum([y, 1]);
pattern Factor in factor = add(mul(x, y), mul(x, z)) -> mul(x, add(y, z));
pattern Minus in minus = sub(x, x) -> neg(0);
pattern Sink in sink = add(m @ neg(_), y) -> add(y, m);
"""


@pytest.fixture(scope="module")
def n(load_spec):
    return load_spec(OPS + PATTERNS)


def term(value):
    if (constant := constant_of(value)) is not None:
        return str(constant).partition(" :")[0]
    if not hasattr(op := value.owner, "operands"):
        return "xyz"[value.index]
    return f"{op.name[2:]}({', '.join(map(term, op.operands))})"


@pytest.fixture
def rewritten(n):
    """What becomes of `%r`, as a term. `T` stands for the type."""

    def run(group, type_, body):
        text = f"func.func @f(%x: T, %y: T, %z: T) -> T {{ {body} return %r : T }}"
        module = Context(n, loader=dialects.find).parse(text.replace("T", type_))
        apply_patterns(module, patterns_of(n, group), fold=False)
        module.verify()
        return term(list(module.walk())[-1].operands[0])

    return run


def constant(name, text):
    return f"%{name} = arith.constant {text}" + ("" if text in ("true", "false") else " : T")


@pytest.mark.parametrize(
    ("group", "type_", "text", "matches"),
    [
        ("zero", "i32", "0", True),
        ("zero", "i32", "1", False),
        ("zero", "index", "0", True),
        ("zero", "i1", "false", True),
        ("zero", "f32", "0.0", True),
        ("zero", "f32", "-0.0", False),
        ("zero", "vector<4xi8>", "dense<0>", True),
        ("zero", "vector<[4]xf16>", "dense<0.0>", True),
        ("zero", "tensor<2xi8>", "dense<[0, 1]>", False),
        ("zero", "tensor<0xi8>", "dense<>", False),
        ("zero", "tensor<2xcomplex<f32>>", "dense<(0.0, 1.0)>", False),
        ("ones", "i1", "true", True),
        ("ones", "i128", "-1", True),
        ("ones", "tensor<2xui8>", "dense<255>", False),
        ("byte", "i8", "-1", True),
        ("byte", "i4", "-1", False),
        ("byte", "i32", "-1", False),
        ("byte", "tensor<2xsi8>", "dense<-1>", False),
        ("truth", "vector<9xi1>", "dense<true>", True),
        ("truth", "i8", "1", False),
        ("minus_zero", "f64", "-0.0", True),
        ("minus_zero", "f64", "0.0", False),
        ("three", "f128", "3.0", True),
        ("three", "f128", "0x40008000000000000000000000000001", False),
        ("three", "f8E8M0FNU", "3.0", False),
        ("three", "i32", "3", False),
        ("top", "i16", "15", True),
        ("top", "i32", "15", False),
    ],
)
def test_a_number_matches_a_constant_on_either_side(rewritten, group, type_, text, matches):
    for operands in ("%x, %c", "%c, %x"):
        body = f"{constant('c', text)} %r = n.add {operands} : T"
        assert (rewritten(group, type_, body) == "x") is matches


@pytest.mark.parametrize(
    ("group", "op", "type_", "a", "b", "expected"),
    [
        ("join", "add", "i32", "2", "-5", "add(x, -3)"),
        ("join", "add", "i8", "100", "100", "add(x, -56)"),
        ("join", "add", "i1", "true", "true", "add(x, false)"),
        ("join", "add", "index", "9223372036854775807", "1", "add(x, -9223372036854775808)"),
        ("join", "add", "vector<3xi4>", "dense<7>", "dense<1>", "add(x, dense<-8>)"),
        ("join", "add", "f32", "1.0", "2.0", "add(2.000000e+00, add(1.000000e+00, x))"),
        ("scale", "mul", "f32", "1.5", "-2.0", "mul(-3.000000e+00, x)"),
        ("scale", "mul", "f16", "256.0", "256.0", "mul(0x7C00, x)"),
        (
            "scale",
            "mul",
            "tensor<2xbf16>",
            "dense<0.5>",
            "dense<4.>",
            "mul(dense<2.000000e+00>, x)",
        ),
        ("scale", "mul", "f80", "1.0", "2.0", "mul(2.000000e+00, mul(1.000000e+00, x))"),
    ],
)
def test_constants_are_read_and_made(rewritten, group, op, type_, a, b, expected):
    body = f"{constant('a', a)} {constant('b', b)} %s = n.{op} %a, %x : T %r = n.{op} %b, %s : T"
    assert rewritten(group, type_, body) == expected


@pytest.mark.parametrize(
    ("group", "type_", "body", "expected"),
    [
        ("signed", "i64", f"{constant('c', '-2')} %r = n.neg %c : T", "shift(-2, 1)"),
        ("signed", "i32", f"{constant('c', '-2')} %r = n.neg %c : T", "neg(-2)"),
        ("sign", "i1", f"{constant('c', 'true')} %r = n.neg %c : T", "true"),
        ("half", "i8", f"{constant('c', '-2')} %r = n.neg %c : T", "127"),
        ("nothing", "f32", "%r = n.sub %x, %x : T", "0.000000e+00"),
        ("nothing", "tensor<2x2xi8>", "%r = n.sub %x, %x : T", "dense<0>"),
        ("nothing", "tensor<?xi8>", "%r = n.sub %x, %x : T", "sub(x, x)"),
        ("nothing", "memref<2xi8>", "%r = n.sub %x, %x : T", "sub(x, x)"),
        ("nothing", "si8", "%r = n.sub %x, %x : T", "sub(x, x)"),
        ("nothing", "f8E8M0FNU", "%r = n.sub %x, %x : T", "sub(x, x)"),
        ("minus", "i8", "%r = n.sub %x, %x : T", "neg(0)"),
        ("ordered", "i8", f"{constant('c', '0')} %r = n.sub %c, %x : T", "sub(0, x)"),
        ("by", "i8", f"{constant('c', '0')} %r = n.shift %x by %c : T", "x"),
        ("by", "i8", "%r = n.shift %x : T", "shift(x)"),
        ("pair", "i8", '%r, %s = "n.pair"(%x, %x) : (T, T) -> (T, i1)', "7"),
        ("sink", "i8", "%m = n.neg %x : T %r = n.add %m, %y : T", "add(y, neg(x))"),
    ],
)
def test_rewrites(rewritten, group, type_, body, expected):
    assert rewritten(group, type_, body) == expected


def test_orders_are_tried_together(rewritten):
    for one, other in itertools.product(["%x, %y", "%y, %x"], ["%x, %z", "%z, %x"]):
        body = f"%a = n.mul {one} : T %b = n.mul {other} : T %r = n.add %a, %b : T"
        assert rewritten("factor", "i8", body) == "mul(x, add(y, z))"


def test_a_list_of_operands_matches_in_any_order(rewritten):
    for terms in itertools.permutations(["%x", "%m", "%y"]):
        body = f"%m = n.neg %x : T %r = n.sum {', '.join(terms)} : T"
        assert rewritten("terms", "i8", body) == "sum(y, 1)"


@pytest.mark.parametrize(
    ("spec", "message", "fix"),
    [
        (OPS + "pattern P = neg(x) -> neg(neg(1));", "does not follow", "`int(1, x.type)`"),
        (OPS + "pattern P = pair(x, _) -> pair(x, 0.5);", "not follow", "float(0.5,"),
        (OPS + "pattern P = neg(int(a, b, c)) -> 0;", "takes a number", "`int(n, type)`"),
        (OPS + "pattern P = neg(x) -> int(x);", "a number belongs here", "x.type"),
        (
            OPS.replace("import arith;", "") + "pattern P = neg(x) -> 0;",
            "can make a constant",
            "hook materialize_constant",
        ),
    ],
)
def test_mistakes_say_the_fix(tmp_path, spec, message, fix):
    (path := tmp_path / "n.irdef").write_text(spec)
    found = Resolver().resolve(path).diagnostics
    assert any(message in each.message and fix in (each.help or "") for each in found), found


def test_the_generated_code_is_typed(tmp_path, run_irdef):
    (tmp_path / "n.irdef").write_text(OPS + PATTERNS)
    assert run_irdef("gen", "n.irdef", "-o", "made", cwd=tmp_path).returncode == 0
    command = [sys.executable, "-m", "mypy", "--strict", "made"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout


def test_the_reference_shows_each_pattern(tmp_path, run_irdef):
    (path := tmp_path / "n.irdef").write_text(OPS + PATTERNS)
    page = run_irdef("doc", path).stdout
    assert all(line in page for line in PATTERNS.splitlines())
