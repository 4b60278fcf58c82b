"""Each bundled meaning: on scalars, on arrays, when folded, and under MLIR's runner.

Every op meets all the values of a small width, and the edges of the usual ones. A value is
written as its bits here.
"""

import functools
import math
import random
import struct
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest

from irdef import dialects
from irdef.dialects import arith, builtin, func
from irdef.interpreter._meanings import array_function, scalar_function
from irdef.interpreter._values import POISON, UndefinedBehavior, dtype_of
from irdef.rewrite import apply_patterns, constant_of
from irdef.runtime import Context

CONTEXT = Context(loader=dialects.find)
INTEGERS, FLOATS, COMPLEX = ["i1", "i3", "i8", "i32", "i64", "index"], ["f16", "f32", "f64"], "c"
SMALL_FLOATS = ["bf16", "f8E5M2", "f8E4M3FN"]  # for which the runner has no arithmetic
EDGES = [0.0, 0.1, 0.5, 1.0, 1.5, 2.5, 3.0, 127.5, 255.0, 2.0**31, 2.0**63, 1e-40, 3e38, math.inf]
ORDERS = "eq ne slt sle sgt sge ult ule ugt uge"
APPROXIMATE = (
    "exp exp2 expm1 log log2 log10 log1p cbrt erf erfc sin cos tan asin acos atan sinh cosh tanh "
    "asinh acosh atanh"
)


class Case(NamedTuple):
    op: str  # with `{}` for the operands
    takes: tuple[str, ...]
    gives: tuple[str, ...]
    is_exact: bool = True

    @property
    def name(self):
        return self.op.split()[0]

    def text(self, operands):
        return self.op.format(", ".join(operands), *operands).replace(" c ", " complex<f32> ")


def alike(names, types, count, dialect, is_exact=True, flags=""):
    for name, type_ in product(names.split(), types):
        op = f"{dialect}.{name} {{0}} {flags}" + ("" if dialect == "index" else f" : {type_} ")
        yield Case(op, (type_,) * count, (type_,), is_exact)


def casts(names, pairs, flags=""):
    for name, (source, target) in product(names.split(), pairs):
        yield Case(f"{name} {{0}} {flags} : {source} to {target} ", (source,), (target,))


def integer_cases():
    yield from alike(
        "addi subi muli divsi divui ceildivsi ceildivui floordivsi remsi remui maxsi maxui minsi "
        "minui andi ori xori shli shrsi shrui", INTEGERS, 2, "arith",
    )  # fmt: skip
    for flags in ("overflow<nsw>", "overflow<nuw>"):
        yield from alike("addi subi muli shli", ["i3", "i64"], 2, "arith", flags=flags)
        yield from casts("arith.trunci", [("i8", "i3")], flags)
    yield from alike("divsi divui shrsi shrui", ["i3", "i64"], 2, "arith", flags="exact")
    yield from alike(
        "add sub mul divs divu ceildivs ceildivu floordivs rems remu maxs maxu mins minu and or "
        "xor shl shrs shru", ["index"], 2, "index",
    )  # fmt: skip
    yield from alike("absi ctlz cttz ctpop", INTEGERS[:-1], 1, "math")
    yield from alike("ipowi", ["i3", "i8", "i64"], 2, "math")
    for t in INTEGERS[:-1]:
        yield Case(f"arith.addui_extended {{0}} : {t}, i1", (t, t), (t, "i1"))
        yield from (Case(f"arith.mul{x}i_extended {{0}} : {t}", (t, t), (t, t)) for x in "su")
        yield Case(f"arith.select {{0}} : {t}", ("i1", t, t), (t,))
        both_ways = [(t, "index"), ("index", t)]
        yield from casts("arith.index_cast arith.index_castui index.casts index.castu", both_ways)
    for order, t in product(ORDERS.split(), INTEGERS):
        yield Case(f"arith.cmpi {order}, {{0}} : {t}", (t, t), ("i1",))
    yield from (Case(f"index.cmp {x}({{0}})", ("index",) * 2, ("i1",)) for x in ORDERS.split())
    yield Case("index.sizeof", (), ("index",))
    wider = [("i1", "i3"), ("i3", "i8"), ("i8", "i64"), ("i32", "i64")]
    yield from casts("arith.extsi arith.extui", wider)
    yield from casts("arith.trunci", [pair[::-1] for pair in wider])


def float_cases():
    every = FLOATS + SMALL_FLOATS
    yield from alike(
        "addf subf mulf divf remf maximumf minimumf maxnumf minnumf", every, 2, "arith"
    )
    yield from alike("addf", ["f32"], 2, "arith", flags="fastmath<nnan,ninf>")
    yield from alike("negf", every, 1, "arith")
    yield from alike("absf ceil floor trunc round roundeven sqrt rsqrt", every, 1, "math")
    yield from alike("copysign", every, 2, "math")
    yield from alike("fma", ["f32", "f64", "bf16"], 3, "math")
    yield from alike(APPROXIMATE, ["f32", "f64"], 1, "math", is_exact=False)
    yield from alike("powf atan2", ["f32", "f64"], 2, "math", is_exact=False)
    yield Case("math.clampf {1} to [{2}, {3}] : f32", ("f32",) * 3, ("f32",))
    yield Case("math.fpowi {0} : f64, i3", ("f64", "i3"), ("f64",), is_exact=False)
    yield Case("math.sincos {0} : f64", ("f64",), ("f64", "f64"), is_exact=False)
    for test, t in product(["isfinite", "isinf", "isnan", "isnormal"], every):
        yield Case(f"math.{test} {{0}} : {t}", (t,), ("i1",))
    for order in arith.CmpFPredicate:
        spelling = order.name.lower().removeprefix("always_")
        yield Case(f"arith.cmpf {spelling}, {{0}} : f32", ("f32", "f32"), ("i1",))
    mixed = list(product(["i1", "i8", "i32", "i64"], [*FLOATS, "bf16"]))
    yield from casts("arith.sitofp arith.uitofp", mixed)
    yield from casts("arith.fptosi arith.fptoui", [pair[::-1] for pair in mixed])
    wider = [("f16", "f32"), ("f32", "f64"), ("bf16", "f32"), ("f8E5M2", "f64")]
    yield from casts("arith.extf", wider)
    for mode in ["", *(each.name.lower() for each in arith.RoundingMode)]:
        yield from casts("arith.truncf", [pair[::-1] for pair in wider], mode)
    yield from casts("arith.bitcast", [("f32", "i32"), ("i64", "f64"), ("bf16", "f16")])


def complex_cases():
    yield from alike("add sub mul", [COMPLEX], 2, "complex")
    yield from alike("neg conj", [COMPLEX], 1, "complex")
    yield from alike("div pow atan2", [COMPLEX], 2, "complex", is_exact=False)
    unary = "sign sqrt rsqrt exp expm1 log log1p sin cos tan tanh"
    yield from alike(unary, [COMPLEX], 1, "complex", is_exact=False)
    for name in ("re", "im", "abs", "angle"):
        yield Case(f"complex.{name} {{0}} : c ", (COMPLEX,), ("f32",), len(name) == 2)
    yield from (Case(f"complex.{x} {{0}} : c ", (COMPLEX,) * 2, ("i1",)) for x in ("eq", "neq"))
    yield Case("complex.create {0} : c ", ("f32", "f32"), (COMPLEX,))
    yield Case("complex.powi {0} : c , i3", (COMPLEX, "i3"), (COMPLEX,), is_exact=False)
    yield from casts("complex.bitcast", [(COMPLEX, "i64"), ("i64", COMPLEX)])


FAMILIES = {
    "integers": list(integer_cases()),
    "floats": list(float_cases()),
    "complex": list(complex_cases()),
}
CASES = [case for family in FAMILIES.values() for case in family]
NAMES = list(dict.fromkeys(case.name for case in CASES))


def spelled(type_):
    return "complex<f32>" if type_ == COMPLEX else type_


@functools.cache
def dtype(type_):
    return dtype_of(CONTEXT.parse_type(spelled(type_)))


def width(type_):
    return int(type_[1:]) if type_[1:].isdigit() else 8 * dtype(type_).itemsize


def values_of(bits, type_):
    if type_[0] != "i":
        return np.array(bits, f"u{width(type_) // 8}").view(dtype(type_))
    top = 0 if type_ == "i1" else 1 << width(type_) - 1
    return np.array([(each ^ top) - top for each in bits], dtype(type_))


def scalars_of(bits, type_):
    values = values_of(bits, type_)
    with np.errstate(all="ignore"):
        return values.astype({"i": np.int64, "c": complex}.get(type_[0], float)).tolist()


@functools.cache
def samples(type_):
    size, noise = width(type_), random.Random(type_)
    if type_ == COMPLEX:
        parts = [(1.0, 0.0), (0.5, -1.25), (-2.0, 0.75), (-0.25, -3.0), (0.1, 0.3), (0.0, 2.0)]
        return [int.from_bytes(struct.pack("<ff", *each), "little") for each in parts]
    if type_[0] != "i":
        with np.errstate(all="ignore"):
            edges = np.array([*EDGES, *(-x for x in EDGES), math.nan]).astype(dtype(type_))
        return list(dict.fromkeys([*edges.view(f"u{size // 8}").tolist(), 1, (1 << size - 2) - 3]))
    half = 1 << size - 1
    edges = [0, 1, 2, 3, 7, size - 1, size, half - 1, half, half + 1, -3, -2, -1]
    edges += [noise.getrandbits(size), (1 << 60) + (1 << 36) + 1]
    return range(2 * half) if size < 4 else list(dict.fromkeys(x % (2 * half) for x in edges))


def function_text(case, lines, operands, signature=""):
    results = ", ".join(f"%r{at}" for at in range(len(case.gives)))
    types = ", ".join(map(spelled, case.gives))
    body = "\n".join([*lines, f"{results} = {case.text(operands)}", f"return {results} : {types}"])
    return f"({signature}) -> ({types}) {{\n{body}\n}}"


def plain_function(case):
    operands = [f"%x{at}" for at in range(len(case.takes))]
    signature = ", ".join(map("{}: {}".format, operands, map(spelled, case.takes)))
    return function_text(case, [], operands, signature)


@functools.cache
def op_of(case):
    [end] = CONTEXT.parse(f"func.func @f{plain_function(case)}").walk(func.ReturnOp)
    return end.previous_op


@functools.cache
def outcomes(case):
    """The results for each row of operands that is not undefined."""
    rows = list(product(*map(samples, case.takes)))
    rows = rows if len(rows) < 1200 else random.Random(0).sample(rows, 1200)
    columns = map(scalars_of, zip(*rows, strict=True), case.takes)
    run, found = scalar_function(op_of(case)), {}
    for row, *operands in zip(rows, *columns, strict=True):
        try:
            results = run(*operands)
        except UndefinedBehavior:
            continue
        found[row] = results if isinstance(results, tuple) else (results,)
    return found


def agree(case, got, expected):
    if isinstance(expected, complex) and case.is_exact:
        return agree(case, got.real, expected.real) and agree(case, got.imag, expected.imag)
    if case.is_exact or not np.isfinite(expected):
        return repr(got) == repr(expected)
    return got == pytest.approx(expected, rel=1e-12 if "f64" in case.takes else 2e-5, abs=1e-37)


def assert_agree(case, rows, columns):
    for row, *results in zip(rows, *columns, strict=True):
        for got, expected in zip(results, outcomes(case)[row], strict=True):
            assert agree(case, got, expected), (case.op, [*map(hex, row)], got, expected)


def test_every_op_of_numbers_has_a_meaning_that_is_tested():
    ops = [op for x in ("arith", "index", "math", "complex") for op in dialects.find(x).ops]
    untested = {op.NAME for op in ops if "ConstantLike" not in op.TRAITS} - set(NAMES)
    assert untested == {"arith.scaling_extf", "arith.scaling_truncf"}


@pytest.mark.parametrize("name", NAMES)
def test_arrays_give_what_scalars_do(name):
    for case in (each for each in CASES if each.name == name):
        rows = list(outcomes(case))
        given = array_function(op_of(case))(*map(values_of, zip(*rows, strict=True), case.takes))
        columns = []
        for array, t in zip(given if len(case.gives) > 1 else [given], case.gives, strict=True):
            assert array.dtype == dtype(t)
            assert np.ma.is_masked(array) == np.ma.isMaskedArray(array)
            with np.errstate(all="ignore"):
                plain = array.astype({"i": np.int64, "c": complex}.get(t[0], float))
            columns.append([POISON if x is None else x for x in plain.reshape(-1).tolist()])
        assert_agree(case, rows, columns)


def constant_text(bits, type_):
    if type_ == COMPLEX:
        return f"complex.constant [{bits % 2**32:#x} : f32, {bits >> 32:#x} : f32] : complex<f32>"
    literal = scalars_of([bits], type_)[0] if type_[0] == "i" else hex(bits)
    return f"arith.constant {literal} : {type_}"


def number_of(constant):
    if isinstance(constant, builtin.ArrayAttr):
        return complex(*(each.value for each in constant.elements))
    return constant and constant.value


@pytest.mark.parametrize("name", NAMES)
def test_folding_gives_what_running_does(name):
    folded = 0
    cases = [each for each in CASES if each.name == name]
    for case in cases:
        rows = list(outcomes(case))
        rows = random.Random(1).sample(rows, min(len(rows), max(60 // len(cases), 6)))
        functions = []
        for at, row in enumerate(rows):
            names = [f"%x{place}" for place in range(len(row))]
            lines = map("{} = {}".format, names, map(constant_text, row, case.takes))
            functions.append(f"func.func @f{at}{function_text(case, lines, names)}")
        module = CONTEXT.parse("\n".join(functions))
        apply_patterns(module, [])
        for row, end in zip(rows, module.walk(func.ReturnOp), strict=True):
            results = [number_of(constant_of(each)) for each in end.operands]
            if None not in results and POISON not in outcomes(case)[row]:
                assert_agree(case, [row], [[each] for each in results])
                folded += 1
    is_foldable = cases[0].is_exact and name != "index.sizeof"
    assert bool(folded) == is_foldable


# ---- Against the runner

LOWERING = (
    "--convert-complex-to-standard --convert-math-to-funcs --convert-scf-to-cf "
    "--convert-math-to-llvm --convert-math-to-libm --convert-to-llvm --reconcile-unrealized-casts"
)


def conversion(value, source, target):
    """Lines that take `value` from bits in an i64 to a type, or back. The last gives `value_`."""
    type_ = target if source == "bits" else source
    steps = ["i64", *([f"i{width(type_)}"] * (width(type_) < 64)), spelled(type_)]
    steps = list(dict.fromkeys(steps))[:: 1 if source == "bits" else -1]
    lines, name = [], value
    for before, after in zip(steps, steps[1:], strict=False):
        op = "arith.trunci" if source == "bits" else "arith.extui"
        if "index" in (before, after):
            op = "arith.index_cast"
        elif not before[0] == after[0] == "i":
            op = "complex.bitcast" if type_ == COMPLEX else "arith.bitcast"
        lines.append(f"{name}_ = {op} {name} : {before} to {after}")
        name += "_"
    if type_ == COMPLEX:  # which no pass lowers
        lines = [f"{name} = func.call @{'make' if source == 'bits' else 'bits'}({value}) : "]
        lines[0] += f"({steps[0]}) -> {steps[1]}"
    return lines, name


PRELUDE = """
func.func private @printU64(i64)
func.func private @printNewline()
func.func @make(%bits: i64) -> complex<f32> {
  %n = arith.constant 32 : i64
  %top = arith.shrui %bits, %n : i64
  %low = arith.trunci %bits : i64 to i32
  %high = arith.trunci %top : i64 to i32
  %re = arith.bitcast %low : i32 to f32
  %im = arith.bitcast %high : i32 to f32
  %z = complex.create %re, %im : complex<f32>
  return %z : complex<f32>
}
func.func @bits(%z: complex<f32>) -> i64 {
  %n = arith.constant 32 : i64
  %re = complex.re %z : complex<f32>
  %im = complex.im %z : complex<f32>
  %low = arith.bitcast %re : f32 to i32
  %high = arith.bitcast %im : f32 to i32
  %a = arith.extui %low : i32 to i64
  %b = arith.extui %high : i32 to i64
  %top = arith.shli %b, %n : i64
  %bits = arith.ori %a, %top : i64
  return %bits : i64
}
"""


def loop_text(at, case, rows):
    """A function that prints the bits of the results for each row."""
    table = f"memref<{len(rows)}x{max(len(case.takes), 1)}xi64>"
    lines, operands = [], []
    for place, type_ in enumerate(case.takes):
        lines.append(f"%p{place} = arith.constant {place} : index")
        lines.append(f"%x{place} = memref.load %table[%i, %p{place}] : {table}")
        more, name = conversion(f"%x{place}", "bits", type_)
        lines += more
        operands.append(name)
    results = [f"%r{place}" for place in range(len(case.gives))]
    lines.append(f"{', '.join(results)} = {case.text(operands)}")
    for result, type_ in zip(results, case.gives, strict=True):
        more, name = conversion(result, type_, "bits")
        lines += [*more, f"func.call @printU64({name}) : (i64) -> ()"]
        lines.append("func.call @printNewline() : () -> ()")
    body = "\n".join(lines)
    return f"""
    memref.global constant @rows{at} : {table} = dense<{[list(row or [0]) for row in rows]}>
    func.func @loop{at}() {{
      %table = memref.get_global @rows{at} : {table}
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %count = arith.constant {len(rows)} : index
      scf.for %i = %zero to %count step %one {{ {body} }}
      return
    }}"""


def runs_in_mlir(case):
    has_mode = case.name == "arith.truncf" and case.op.split()[2] != ":"  # the runner ignores it
    is_small = not set(SMALL_FLOATS).isdisjoint(case.takes + case.gives)
    has_no_lowering = case.name in ("complex.bitcast", "math.isinf", "math.isnormal", "math.clampf")
    return not (has_mode or is_small or has_no_lowering)


def is_open(case, row):
    """Targets differ in which zero `maxnumf` chooses."""
    if case.name in ("index.ceildivs", "index.floordivs"):
        return row[0] == 2**63 or row[1] == 2**64 - 1  # where MLIR's lowering overflows
    return case.name.endswith("numf") and not any(values_of(row, case.takes[0]))


@pytest.mark.parametrize("family", FAMILIES)
def test_the_runner_gives_the_same(family, mlir_opt, mlir_runner):
    tables = {
        case: [r for r, out in outcomes(case).items() if POISON not in out and not is_open(case, r)]
        for case in filter(runs_in_mlir, FAMILIES[family])
    }
    loops = (loop_text(at, *each) for at, each in enumerate(tables.items()))
    calls = "".join(f"call @loop{at}() : () -> ()\n" for at in range(len(tables)))
    text = f"{PRELUDE}{''.join(loops)}\nfunc.func @main() {{\n{calls}return\n}}"
    lowered = mlir_opt(text, *LOWERING.split())
    assert lowered.returncode == 0, lowered.stderr[:2000]
    done = mlir_runner(lowered.stdout)
    assert done.returncode == 0, done.stderr[:2000]
    printed, wrong = map(int, done.stdout.split()), []
    for case, rows in tables.items():
        bits = [[next(printed) for _ in case.gives] for _ in rows]
        try:
            assert_agree(case, rows, map(scalars_of, zip(*bits, strict=True), case.gives))
        except AssertionError as error:
            wrong.append(str(error).splitlines()[0])
    assert not wrong, "\n".join(wrong)
