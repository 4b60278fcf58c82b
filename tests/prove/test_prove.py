"""`irdef prove`, on patterns that are right, wrong, and beyond it."""

import json
import subprocess
import sys

import pytest

SPEC = """
dialect t { hooks ".t_hooks"; }
import arith;
import complex;
import index;
import math;

enum Mode { up, down }
hook fn is_lucky(n: int) -> bool;
template Unary { traits SameOperandsAndResultType; operand a: AnyInteger; result r: AnyInteger; }
op inc: Unary { attr by: I8Attr; meaning r = a + by; }
op shl: Unary { attr by: I32Attr where self >= 0; meaning r = a << by; }
op step: Unary { attr mode: Mode; meaning r = a + 1 if mode == up else a - 1; }
op named: Unary { attr label: Optional<StrAttr>; meaning r = a; }
op silent: Unary {}
op minus: Unary { traits Commutative; operand b: AnyInteger; meaning r = a - b; }
op wide { operand a: AnyType; operand b: AnyType; operand c: AnyType; operand d: AnyType;
  operand e: AnyType; result r: AnyType; meaning r = a; }
op odd { operand a: i24; result r: i24; meaning r = ~a; }
template Lanes { traits SameOperandsAndResultType; operand a: Like<i32>; result r: Like<i32>; }
op flat: Lanes { meaning r = -a if a.type is AnyTensor and rank(a.type) == 2 else a; }
op sized: Lanes { meaning r = -a if a.type is AnyTensor and not is_static(a.type) else a; }
op listed: Lanes { attr items: DenseI64ArrayAttr; meaning r = a if items else -a; }
op counted: Lanes { attr items: DenseI64ArrayAttr; meaning r = a + len(items); }
op logged: Lanes { effects write; meaning r = a; }
op either { traits SameOperandsAndResultType; operand a: i8 | si12; result r: AnyInteger;
  meaning r = int(a, i8); }
op scale { operand a: f32; attr by: F32Attr; result r: f32; meaning r = a * by; }
"""
SMALL = "--types=i8,i1,i4,index,f16"


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory, run_irdef):
    """By pattern, `proved` or a finding's code and message. One run spares resolving for each."""
    folder, patterns = tmp_path_factory.mktemp("prove"), [*RIGHT, *WRONG, *UNPROVED]
    (folder / "t_hooks.py").write_text("def is_lucky(n):\n    return n == 7\n")
    lines = (f"pattern P{at} = {each};\n" for at, each in enumerate(patterns))
    (folder / "t.irdef").write_text(SPEC + "".join(lines))
    done = run_irdef("prove", "t.irdef", SMALL, "--format=json", cwd=folder)
    assert done.returncode == 1, done.stderr
    assert done.stderr.endswith(f" of {len(patterns)} patterns\n"), done.stdout
    findings = json.loads(done.stdout)
    return {
        pattern: ["proved"] * (f"proved t.P{at} for " in done.stderr)
        + [(x["code"], x["message"]) for x in findings if f"`P{at}`" in x["message"]]
        for at, pattern in enumerate(patterns)
    }


@pytest.fixture
def prove(tmp_path, run_irdef):
    def run(pattern, *flags):
        (tmp_path / "t.irdef").write_text(f"dialect t; import arith; pattern P = {pattern};")
        return run_irdef("prove", "t.irdef", SMALL, *flags, cwd=tmp_path)

    return run


def finding(done):
    [only] = json.loads(done.stdout)
    return only["code"], only["message"]


RIGHT = [
    "arith.muli(x, int(n)) -> arith.shli(x, n.bit_length() - 1)"
    " if n > 0 and n & n - 1 == 0 and element(x.type) != index",
    "arith.shli(x, uint(n)) -> arith.muli(x, 1 << n) if n < 8",
    "arith.addi(x, x, overflowFlags = f) -> arith.shli(x, 1, overflowFlags = f)"
    " if element(x.type) != i1",
    "arith.cmpi(sgt, arith.addi(x, 1, overflowFlags = f), x) -> true"
    " if nsw in f and element(x.type) != i1",
    "arith.divsi(x, x) -> 1",
    "arith.andi(x, y) -> arith.select(x, y, false) if x.type == i1",
    "arith.subi(x, y) -> 0 if x == y or y == x",
    "arith.subf(0.0, x, fastmath = f) -> arith.negf(x) if nsz in f",
    "arith.mulf(x, 2.0) -> arith.addf(x, x)",
    "arith.addf(x, float(c)) -> arith.subf(x, -c)",
    "math.absf(arith.negf(x)) -> math.absf(x)",
    "complex.re(complex.add(a, b)) -> arith.addf(complex.re(a), complex.re(b))",
    "inc(inc(x, a), b) -> inc(x, a + b) if -128 <= a + b < 128",
    "shl(shl(x, a), b) -> shl(x, a + b) if a + b < 100",
    "step(step(x, up), down) -> x",
    "named(named(x), label = l) -> named(x, label = l)",
    "odd(odd(x)) -> x",
    "scale(x, 1.0) -> x",
]


@pytest.mark.parametrize("pattern", RIGHT)
def test_right(outcomes, pattern):
    assert outcomes[pattern] == ["proved"]


WRONG = {
    "arith.divui(arith.muli(x, y), y) -> x": "arith.divui(%0, y) = ",
    "arith.subf(arith.addf(x, y), y) -> x": "arith.subf(%0, y) = ",
    "arith.addf(x, 0.0) -> x": "gives 0.0 : f16, but the replacement gives -0.0 : f16",
    "arith.subf(x, x) -> 0.0": "the source gives nan : f16",
    "arith.addi(x, y) -> arith.addi(x, y, overflowFlags = nsw)": "replacement gives poison",
    "arith.addi(x, x) -> arith.shli(x, 1)": "replacement gives poison : i1",
    "arith.select(c, x, false) -> arith.andi(c, x) if c.type == x.type": "x = poison : i1",
    "arith.muli(x, 0) -> arith.divui(int(0, x.type), x)": "is undefined: division by zero",
    "arith.negf(x) -> arith.negf(x, fastmath = nsz)": "0.0 : f16, but",
    "arith.cmpi(p, x, x) -> p in [eq, sle, sge, ule]": "{predicate = uge}",
    "arith.muli(x, int(n)) -> x if n in [1, 77]": " = 77 : i8",
    "arith.divsi(x, y, isExact = e) -> arith.divsi(x, y, isExact = not e)": "{isExact}",
    "index.shru(index.shl(x, 1), 32) -> 0": "inputs:",
    "index.maxs(x, int(n)) -> x if n == -1 << 63": "where `index` has 32 bits",
    "arith.addi(x, y) -> x if x.type is AnyVector": "vector<2xi8>",
    "arith.addi(y @ arith.subi(x, _), _) -> x if y.has_one_use and x.constant is None": "x = ",
    "flat(x) -> x": "tensor<2x2xi32>",
    "sized(x) -> x": "tensor<?xi32>",
    "either(x) -> x": " : si12",
    "arith.addi(x, y) -> x if x.type == i24": " : i24",
    "arith.addi(x, y) -> x if y.constant": "y = ",
    "complex.neg(z) -> complex.conj(z)": "complex<f16>",
    "arith.mului_extended(x, 1) -> [x, 1]": " and 0 : i8, but",
    "minus(x, 0) -> x": "t.minus(%0, x)",
    "step(step(x, _), down) -> x": "{mode = down}",
    "inc(x, n) -> x if n < 1": "{by = -",
    "scale(scale(x, 2.0), 0.5) -> x": "the source gives ",
    "inc(inc(x, a), b) -> inc(x, a + b)": "making the replacement fails",
    "r @ arith.extsi(x) -> arith.trunci(x, out_type = r.type)": "must be narrower",
    "arith.addi(x, 0) -> x if width(x.type) > 1": "making the replacement fails",
}


@pytest.mark.parametrize("pattern", WRONG)
def test_wrong(outcomes, pattern):
    [(code, message)] = outcomes[pattern]
    assert code == "counterexample", message
    assert "counterexample" in message
    assert WRONG[pattern] in message


UNPROVED = {
    "listed(x) -> x": "it looks into the attribute `items`",
    "counted(x) -> x": "it looks into the attribute `items`",
    "logged(x) -> x": "`t.logged` has memory effects",
    "silent(silent(x)) -> x": "`t.silent` has no meaning",
    "named(x) -> silent(x)": "`t.silent` has no meaning",
    "math.log(math.exp(x)) -> x": "`math.exp` means `exp`, which is approximate",
    "arith.addi(x, int(n)) -> x if is_lucky(n)": "the hook `is_lucky`",
    'named(x, label = l) -> x if l == "a"': "the attribute `label`",
    "arith.addi(x, y) -> x if len(y.users) == 1": "`.users`",
    "arith.addi(x, int(n)) -> x if n > 3 and n < 2": "none of the types",
    "wide(x, _, _, _, _) -> x": "more than 20,000 cases",
    "arith.extsi(x) -> x": "none of the types",
    "arith.extf(x) -> x": "none of the types",
}


@pytest.mark.parametrize("pattern", UNPROVED)
def test_unproved(outcomes, pattern):
    [(code, message)] = outcomes[pattern]
    assert code == "unproved", message
    assert UNPROVED[pattern] in message
    assert "counterexample" not in message


def test_a_limit_that_is_reached_proves_nothing(prove):
    pattern = "arith.subi(arith.ori(x, y), arith.andi(x, y)) -> arith.xori(x, y)"
    code, message = finding(prove(pattern, "--format=json", "--limit=50"))
    assert code == "unproved"
    assert "reached its `--limit`" in message
    assert prove(pattern).returncode == 0


def test_only_a_narrow_proof_excuses_wide_products(prove):
    pattern = "arith.subi(x, arith.muli(arith.divui(x, y), y)) -> arith.remui(x, y)"
    done = prove(pattern, "--format=json", "--limit=200000", "--types=i4,i64")
    assert (done.returncode, finding(done)[0]) == (0, "narrow-proof")
    assert "covers i4 and leaves out i64" in finding(done)[1]
    assert "proved t.P for i4\n" in done.stderr
    done = prove(pattern, "--format=json", "--limit=200000", "--types=i64")
    assert (done.returncode, finding(done)[0]) == (1, "unproved")


def test_a_product_that_is_wrong_only_when_wide(prove):
    done = prove("arith.muli(arith.muli(x, 16), 16) -> 0", "--types=i8,i16", "--format=json")
    assert finding(done)[0] == "counterexample"
    assert ": i16" in finding(done)[1]


def test_formats(prove):
    pattern = "arith.addi(x, 1) -> x"
    [result] = json.loads(prove(pattern, "--format=sarif").stdout)["runs"][0]["results"]
    assert result["ruleId"] == "counterexample"
    [line] = prove(pattern, "--format=github").stdout.splitlines()
    assert line.startswith("::error file=t.irdef,")


@pytest.mark.parametrize("flag", ["--types=f80", "--types=i0", "--types=i8,", "--pattern=Q"])
def test_wrong_usage(prove, flag):
    done = prove("arith.addi(x, 0) -> x", flag)
    assert (done.returncode, done.stdout) == (2, "")
    assert "bug" not in done.stderr


def test_a_spec_with_errors_is_not_proved(prove):
    done = prove("arith.negf(nothing(x)) -> x", "--format=json")
    assert (done.returncode, finding(done)[0]) == (1, "unknown-name")


def test_without_z3_the_error_names_the_extra():
    program = (
        "import sys, irdef.cli as c; sys.modules['z3'] = None; sys.exit(c.main(['prove', 't']))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.returncode == 2
    assert "irdef[prove]" in done.stderr
