"""Random types, attributes, floats and affine maps print as MLIR prints them, and read back."""

import math
import random
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from irdef.dialects import builtin
from irdef.runtime import Context

WIDTHS = {
    "f16": 16, "bf16": 16, "tf32": 19, "f32": 32, "f64": 64, "f80": 80, "f128": 128,
    "f8E5M2": 8, "f8E4M3": 8, "f8E4M3FN": 8, "f8E5M2FNUZ": 8, "f8E4M3FNUZ": 8,
    "f8E4M3B11FNUZ": 8, "f8E3M4": 8, "f8E8M0FNU": 8, "f6E2M3FN": 6, "f6E3M2FN": 6, "f4E2M1FN": 4,
}  # fmt: skip
# Each example is a batch, since starting the oracle costs more than the cases do.
batched = settings(max_examples=8, phases=[Phase.generate])
seeds = st.integers(0, 2**32).map(random.Random)


def some(make, rng, most=3):
    return ", ".join(make() for _ in range(rng.randint(0, most)))


def decimal(rng, name):
    spread = rng.choice([1, 3, 6, 40, 300])
    number = rng.uniform(1, 10) * 10.0 ** rng.randint(-spread, spread)
    sign = "" if name == "f8E8M0FNU" else rng.choice(["", "-"])
    return f"{sign}{number:#.{rng.randint(0, 17)}e}"


def scalar_type(rng):
    if rng.random() < 0.4:
        return rng.choice(list(WIDTHS))
    return rng.choice(["i", "si", "ui"]) + str(rng.choice([1, 2, 7, 8, 16, 32, 33, 64, 130]))


def scalar(rng, name):
    if name in WIDTHS:
        is_hex = WIDTHS[name] <= 64 and rng.random() < 0.3
        return hex(rng.getrandbits(WIDTHS[name])) if is_hex else decimal(rng, name)
    width = int(name.lstrip("siu"))
    lowest = 0 if name[0] == "u" else -(2 ** (width - 1))
    highest = 2 ** (width - (name[0] == "s")) - 1
    return str(rng.choice([lowest, highest, 0, rng.randint(lowest, highest)]))


def dimensions(shape):
    return "".join(f"{size}x" for size in shape)


def affine(rng, names, depth):
    if depth == 0 or rng.random() < 0.15:
        return rng.choice([*names, *names, str(rng.randint(-4, 8))])
    left, operator = affine(rng, names, depth - 1), rng.choice(["+", "+", "-", "*", "/"])
    if operator in "+-":
        return f"({left} {operator} {affine(rng, names, depth - 1)})"
    right = rng.choice(["-1", "1", "2", "2", "4", "-4", "8", affine(rng, ["m", "n"], 1)])
    if operator == "*":
        return rng.choice([f"{left} * {right}", f"({right} * {left})", f"-({left})"])
    if rng.random() < 0.2:
        return f"({left} - (({left}) floordiv ({right})) * ({right}))"
    return f"({left} {rng.choice(['floordiv', 'ceildiv', 'mod'])} ({right}))"


def affine_attribute(rng):
    def expr():
        return affine(rng, ["i", "j", "m", "n"], rng.randint(1, 4))

    if rng.random() < 0.8:
        return f"affine_map<(i, j)[m, n] -> ({some(expr, rng)})>"
    rows = some(lambda: f"{expr()} {rng.choice(['>=', '<=', '=='])} {expr()}", rng)
    return f"affine_set<(i, j)[m, n] : ({rows})>"


def dense(rng):
    name, shape = scalar_type(rng), rng.choices([0, 1, 1, 2, 2, 3, 11], k=rng.randint(0, 2))
    is_complex = rng.random() < 0.2 and not name.endswith("i1")

    def nested(sizes):
        if sizes:
            return f"[{', '.join(nested(sizes[1:]) for _ in range(sizes[0]))}]"
        return f"({scalar(rng, name)},{scalar(rng, name)})" if is_complex else scalar(rng, name)

    literal = nested(shape if rng.random() < 0.8 else []) if math.prod(shape) else ""
    element = f"complex<{name}>" if is_complex else name
    return f"dense<{literal}> : tensor<{dimensions(shape)}{element}>"


def any_type(rng, depth):
    def inner():
        return any_type(rng, depth - 1)

    if depth == 0:
        return rng.choice([scalar_type(rng), "index", "none", "!x.thing<[1]>"])
    shape = rng.choices(["?", 0, 1, 4, 2**40], k=rng.randint(0, 3))
    vector = f"vector<{dimensions(rng.choices([1, 4, '[2]'], k=len(shape)))}{scalar_type(rng)}>"
    element = rng.choice([scalar_type(rng), "index", vector, f"complex<{scalar_type(rng)}>"])
    strides = ", ".join(rng.choices(["?", "1", "-8"], k=len(shape)))
    layout = rng.choice(["", f", strided<[{strides}], offset: {rng.choice('?05')}>"])
    space = rng.choice(["", ", 0", ", 3", ", 3 : i8", ', "on chip"'])
    return rng.choice(
        [
            lambda: element,
            lambda: f"tensor<{dimensions(shape)}{element}>",
            lambda: f"tensor<{dimensions(shape)}{element}, [{attribute(rng, depth - 1)}]>",
            lambda: f"tensor<*x{element}>",
            lambda: f"memref<{dimensions(shape)}{element}{layout}{space}>",
            lambda: f"memref<*x{element}{space}>",
            lambda: f"tuple<{some(inner, rng, rng.choice([3, 3, 20]))}>",
            lambda: f"({some(inner, rng)}) -> ({some(inner, rng)})",
        ]
    )()


def attribute(rng, depth):
    def inner():
        return attribute(rng, depth - 1)

    def string():
        data = rng.choices(b'ab.$ 0"\\\n\xc3\xa9\xff', k=rng.randint(1, 3))
        return '"' + "".join(f"\\{byte:02x}" for byte in data) + '"'

    name, whole = scalar_type(rng), rng.choice(["i8", "ui16", "si64", "f16", "f32", "f64", "f80"])
    leaves = [
        lambda: f"{scalar(rng, name)} : {name}",
        lambda: rng.choice([scalar(rng, "i64"), decimal(rng, "f64"), "unit", "true", "#x.y<1>"]),
        lambda: rng.choice([string(), f"{string()} : {name}", f"@{string()}::@{string()}"]),
        lambda: f"array<{whole}: {scalar(rng, whole)}, {scalar(rng, whole)}>",
        lambda: dense(rng),
        lambda: affine_attribute(rng),
    ]
    branches = [
        lambda: any_type(rng, depth),
        lambda: f"[{some(inner, rng)}]",
        lambda: "{" + ", ".join(f"{key} = {inner()}" for key in sorted({string(), string()})) + "}",
    ]
    return rng.choice(leaves + branches * 2 if depth else leaves)()


def module(texts):
    return "".join(f'"x.op"() {{a = {text}}} : () -> ()\n' for text in texts)


def assert_prints_as_mlir(run_mlir, texts):
    source = module(texts)
    expected = run_mlir(source)
    assert expected.returncode == 0, expected.stderr
    printed = str(Context(allow_unregistered=True).parse(source))
    assert printed.rstrip().splitlines() == expected.stdout.rstrip().splitlines()


@batched
@given(rng=seeds)
def test_types_match_mlir(run_mlir, rng):
    assert_prints_as_mlir(run_mlir, [any_type(rng, 2) for _ in range(60)])


@batched
@given(rng=seeds)
def test_attributes_match_mlir(run_mlir, rng):
    assert_prints_as_mlir(run_mlir, [attribute(rng, 2) for _ in range(100)])


@batched
@given(rng=seeds)
def test_affine_maps_and_sets_match_mlir(run_mlir, rng):
    assert_prints_as_mlir(run_mlir, [affine_attribute(rng) for _ in range(100)])


@batched
@given(rng=seeds)
def test_floats_match_mlir(run_mlir, rng):
    texts = [f"{scalar(rng, name)} : {name}" for name in WIDTHS for _ in range(40)]
    assert_prints_as_mlir(run_mlir, texts)


def test_every_small_float_matches_mlir(run_mlir):
    small = {name: width for name, width in WIDTHS.items() if width <= 8}
    texts = [f"{bits:#x} : {name}" for name, width in small.items() for bits in range(2**width)]
    assert_prints_as_mlir(run_mlir, texts)


@batched
@given(rng=seeds)
def test_attributes_read_back_as_themselves(rng):
    ctx = Context(allow_unregistered=True)
    for _ in range(50):
        parsed = ctx.parse_attribute(attribute(rng, 2))
        if "affine_" not in str(parsed):  # as in MLIR, a sum may read back in another order
            assert ctx.parse_attribute(str(parsed)) is parsed


@batched
@given(rng=seeds)
def test_simplifying_and_printing_keep_an_affine_value(rng):
    ctx, compared = Context(), 0
    for _ in range(50):
        text, point = affine(rng, "ijmn", 3), {name: rng.randint(1, 40) for name in "ijmn"}
        of_numbers = re.sub(r"\b[ijmn]\b", lambda name, point=point: str(point[name[0]]), text)
        (folded,) = ctx.parse_attribute(f"affine_map<() -> ({of_numbers})>").results
        printed = str(ctx.parse_attribute(f"affine_map<(i, j)[m, n] -> ({text})>"))
        (expr,) = ctx.parse_attribute(printed).results
        i, j, m, n = point.values()
        if folded.kind == "constant" and (value := expr.evaluate([i, j], [m, n])) is not None:
            assert value == folded.value, text
            compared += 1
    assert compared > 25  # the rest have a zero divisor or a negative modulus


@pytest.mark.parametrize("name", WIDTHS)
@settings(max_examples=25)
@given(data=st.data())
def test_any_bits_survive_printing(name, data):
    ctx = Context()
    bits = data.draw(st.integers(0, 2 ** WIDTHS[name] - 1))
    attr = builtin.FloatAttr.from_bits(bits, ctx.parse_type(name))
    assert attr.bits == bits
    assert ctx.parse_attribute(str(attr)) is attr
