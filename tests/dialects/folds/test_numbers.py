"""Folds of constants, on the edges of every type, against MLIR's own arithmetic."""

import math
import random
from itertools import product

import pytest

from irdef import dialects
from irdef.dialects import builtin, func
from irdef.rewrite import canonicalize, constant_of
from irdef.runtime import Context

FLOATS = ["f16", "bf16", "tf32", "f32", "f64", "f80", "f128", "f8E5M2", "f8E4M3", "f8E3M4"]
WITHOUT_INFINITY = [
    "f8E4M3FN",
    "f8E5M2FNUZ",
    "f8E4M3FNUZ",
    "f8E4M3B11FNUZ",
    "f6E2M3FN",
    "f6E3M2FN",
    "f4E2M1FN",
]
AS_BITS = {"f80": "i80", "f128": "i128"}  # MLIR's decimals for these are read back as doubles
INTEGER_OPS = [
    "addi",
    "subi",
    "muli",
    "divsi",
    "divui",
    "ceildivsi",
    "ceildivui",
    "floordivsi",
    "remsi",
    "remui",
    "maxsi",
    "maxui",
    "minsi",
    "minui",
    "andi",
    "ori",
    "xori",
    "shli",
    "shrsi",
    "shrui",
]


def results(module):
    [end] = module.walk(func.ReturnOp)
    return [constant_of(value) for value in end.operands]


def is_nan(attribute, name):
    if name in AS_BITS:
        type_ = attribute.context.parse_type(name)
        attribute = builtin.FloatAttr.from_bits(attribute.value % (1 << type_.width), type_)
    return isinstance(attribute, builtin.FloatAttr) and math.isnan(attribute.value)


@pytest.fixture
def share_folded(mlir_opt):
    """Takes (op with `{}` for operands, literals, result type). Both must fold to the same."""

    def compare(cases):
        lines = []
        for n, (op, literals, type_) in enumerate(cases):
            lines += (f"%c{n}_{i} = arith.constant {each}" for i, each in enumerate(literals))
            lines.append(f"%v{n} = arith.{op.format(f'%c{n}_0', f'%c{n}_1')}")
            lines.append(f"%r{n} = arith.bitcast %v{n} : {type_} to {AS_BITS.get(type_, type_)}")
        types = ", ".join(AS_BITS.get(case[2], case[2]) for case in cases)
        lines.append(f"return {', '.join(f'%r{n}' for n in range(len(cases)))} : {types}")
        text = f"func.func @f() -> ({types}) {{\n" + "\n".join(lines) + "\n}"
        context, done = Context(loader=dialects.find), mlir_opt(text, "--canonicalize")
        assert done.returncode == 0, done.stderr
        module = context.parse(text)
        canonicalize(module)
        pairs = zip(cases, results(module), results(context.parse(done.stdout)), strict=True)
        both = [(case, a, b) for case, a, b in pairs if a is not None and b is not None]
        for case, ours, theirs in both:
            assert ours is theirs or (is_nan(ours, case[2]) and is_nan(theirs, case[2])), case
        return len(both) / len(cases)

    return compare


def floats(name, count):
    """Edges and random encodings, half of them near 1 so that sums need rounding."""
    type_ = Context().parse_type(name)
    source, one = random.Random(name), builtin.FloatAttr.get(1.0, type_).bits
    top = 1 << type_.width - 1
    for _ in range(count):
        edges = [0, 1, top, top - 1, one, builtin.FloatAttr.get(math.inf, type_).bits - 1]
        near = one ^ source.getrandbits(type_.width * 3 // 4) ^ source.choice([0, top])
        bits = source.choice([source.choice(edges), source.getrandbits(type_.width), near, near])
        if name == "f80":  # its leading bit follows from its exponent
            bits = bits & ~(1 << 63) | bool(bits >> 64 & 0x7FFF) << 63
        yield f"{bits:#x} : {name}"


def test_float_arithmetic(share_folded):
    cases = []
    for name in FLOATS + WITHOUT_INFINITY:
        numbers = floats(name, 200)
        for op in ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"] * 12:
            cases.append((f"{op} {{}}, {{}} : {name}", [next(numbers), next(numbers)], name))
    assert share_folded(cases) > 0.9


def test_float_conversions(share_folded):
    cases = []
    for name in FLOATS + WITHOUT_INFINITY:
        for number in floats(name, 12):
            cases.append((f"fptosi {{}} : {name} to i8", [number], "i8"))
            cases.append((f"fptoui {{}} : {name} to i64", [number], "i64"))
            if name != "f128":
                cases.append((f"extf {{}} : {name} to f128", [number], "f128"))
        for op, number in product(["sitofp", "uitofp"], [0, 5, -7, 2**60 + 2**36 + 1, 2**24 + 1]):
            cases.append((f"{op} {{}} : i64 to {name}", [f"{number} : i64"], name))
    assert share_folded(cases) > 0.7


def test_integer_arithmetic(share_folded):
    cases = []
    for width in (1, 5, 64, 100):
        half, name = 1 << width - 1, f"i{width}"
        numbers = [0, 1] if width == 1 else [0, 3, -1, -7, -half, half - 1]
        for op, *pair in product(INTEGER_OPS, numbers, numbers):
            cases.append((f"{op} {{}}, {{}} : {name}", [f"{n} : {name}" for n in pair], name))
    assert share_folded(cases) > 0.75
