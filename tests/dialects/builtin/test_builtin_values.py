"""Building builtin types and attributes from Python, and reading them."""

import math

import pytest

from irdef.dialects import builtin
from irdef.runtime import Operation, VerifyError

d0, d1 = builtin.AffineExpr.dimension(0), builtin.AffineExpr.dimension(1)
s0 = builtin.AffineExpr.symbol(0)


@pytest.mark.parametrize(
    ("value", "type_", "stored"),
    [(255, "i8", -1), (255, "ui8", 255), (-1, "i1", 1), (True, "i1", 1), (-1, "si1", -1)],
)
def test_integers_have_one_stored_form(ctx, value, type_, stored):
    attr = builtin.IntegerAttr.get(value, ctx.parse_type(type_))
    assert attr is builtin.IntegerAttr.get(stored, attr.type)
    assert repr(attr.value) == repr(stored)


def test_floats_are_rounded_to_their_type(ctx):
    f32 = ctx.parse_type("f32")
    tenth = builtin.FloatAttr.get(0.1, f32)
    assert (tenth.value, tenth.bits, tenth.exact_bits) == (0.10000000149011612, 0x3DCCCCCD, None)
    assert builtin.FloatAttr.get(1, f32) is ctx.parse_attribute("1.0 : f32")
    assert builtin.FloatAttr.get(0.0, f32) is not builtin.FloatAttr.get(-0.0, f32)
    assert builtin.FloatAttr.get(math.nan, f32) is builtin.FloatAttr.from_bits(0x7FC00000, f32)
    assert builtin.FloatAttr.from_bits(0x7FC00001, f32).bits == 0x7FC00001
    assert [ctx.parse_type(name).width for name in ("tf32", "f80", "f8E8M0FNU")] == [19, 80, 8]


def test_defaults_have_one_stored_form(ctx):
    f32, zero = ctx.parse_type("f32"), ctx.parse_attribute("0")
    identity = builtin.AffineMapAttr.get(1, 0, [d0])
    assert builtin.MemRefType.get([4], f32, identity, zero) is builtin.MemRefType.get([4], f32)
    assert builtin.VectorType.get([2, 3], f32).scalable == (False, False)


def test_a_dictionary_sorts_and_finds_its_entries(ctx):
    unit = builtin.UnitAttr.get()
    attr = builtin.DictionaryAttr.get([("b", unit), ("a", unit)])
    assert attr is ctx.parse_attribute("{a, b}")
    assert (attr.lookup("b"), attr.lookup("c")) == (unit, None)


def test_plain_values_stand_for_attributes(ctx):
    op = Operation.create("x.op")
    op.attributes["a"] = {"k": [1, True, 2.5, "s", ctx.parse_type("i8")]}
    assert str(op.attributes["a"]) == '{k = [1, true, 2.500000e+00, "s", i8]}'
    with pytest.raises(VerifyError, match="cannot stand for an attribute"):
        op.attributes["a"] = {1: 2}


def test_dense_numbers_go_in_and_come_out(ctx):
    ints = builtin.DenseElementsAttr.of_integers([1, -2, 7], ctx.parse_type("tensor<3xi3>"))
    assert (ints.integers(), ints.is_splat, ints.data) == ((1, -2, -1), False, b"\1\6\7")
    halves = builtin.DenseElementsAttr.of_floats([0.5] * 4, ctx.parse_type("tensor<2x2xbf16>"))
    assert (halves.floats(), halves.is_splat) == ((0.5,) * 4, True)
    assert ctx.parse_attribute("dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>").floats() == (1, 2) * 2


def test_each_distinct_attribute_is_its_own(ctx):
    unit = builtin.UnitAttr.get()
    pair = [builtin.DistinctAttr.fresh(unit), builtin.DistinctAttr.fresh(unit)]
    text = str(builtin.ArrayAttr.get([*pair, pair[0]]))
    assert text == "[distinct[0]<>, distinct[1]<>, distinct[0]<>]"


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda t: builtin.IntegerType.get(-1), "bits wide"),
        (lambda t: builtin.IntegerAttr.get(256, t("i8")), "holds -128 to 255"),
        (lambda t: builtin.FloatAttr.get(math.nan, t("f4E2M1FN")), "has no NaN"),
        (lambda t: builtin.FloatAttr.from_bits(-1, t("f16")), "not the bits"),
        (lambda t: builtin.RankedTensorType.get([-1], t("i8")), "must be `Shape`"),
        (lambda t: builtin.VectorType.get([2], t("i8"), [True, True]), "one flag for each"),
        (lambda t: builtin.OpaqueType.get("a b", "c"), "cannot name a dialect"),
        (lambda t: builtin.DictionaryAttr.get([("a", builtin.UnitAttr.get())] * 2), "two entries"),
        (lambda t: builtin.DenseArrayAttr.get([300], t("i8")), "does not fit"),
        (lambda t: builtin.DenseFloatArrayAttr.get([1.0], t("f32"), []), "one entry for each"),
        (lambda t: builtin.DenseElementsAttr.get(b"\2", t("tensor<1xi1>")), "must be 0"),
        (lambda t: builtin.DenseElementsAttr.of_integers([1, 2], t("tensor<3xi8>")), "data has 2"),
        (lambda t: builtin.DenseElementsAttr.of_integers([1], t("tensor<?xi8>")), "all known"),
        (lambda t: builtin.DenseElementsAttr.of_floats([1.0], t("tensor<i8>")), "holds integers"),
        (lambda t: builtin.DenseStringsAttr.get(["a"], t("tensor<i8>")), "are numbers"),
        (lambda t: builtin.AffineMapAttr.get(1, 0, [d1]), "d1 is used"),
        (lambda t: builtin.AffineMapAttr.get(2, 0, [d0 * d1]), "not affine"),
        (lambda t: builtin.IntegerSetAttr.get(1, 0, [d0], []), "one flag for each"),
        (lambda t: builtin.StridedLayoutAttr.get([2**63]), "64-bit"),
    ],
)
def test_bad_parameters_are_refused(ctx, build, message):
    with pytest.raises(VerifyError, match=message):
        build(ctx.parse_type)


def test_affine_expressions_simplify_substitute_and_evaluate():
    expr = (d0 * 4 + d1) // 4 + s0.ceildiv(2) - 1
    assert str(expr) == "d0 + d1 floordiv 4 + s0 ceildiv 2 - 1"
    assert expr.evaluate([10, -1], [5]) == 11
    assert expr.evaluate([10, -1]) is None
    assert expr.substitute([2, d0 * 8], [0]) == 2 * d0 + 1
    assert (d0 % s0).evaluate([1], [0]) is None
    assert {d0 + d1: 1}[d1 + d0] == 1


@pytest.mark.parametrize(
    ("results", "is_identity", "is_permutation"),
    [
        ([d0, d1], True, True),
        ([d1, d0], False, True),
        ([d0, d0], False, False),
        ([d0], False, False),
    ],
)
def test_kinds_of_map(ctx, results, is_identity, is_permutation):
    attr = builtin.AffineMapAttr.get(2, 0, results)
    assert (attr.is_identity, attr.is_permutation) == (is_identity, is_permutation)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("memref<f32>", ((), 0)),
        ("memref<2x?x3x4xf32>", ((None, 12, 4, 1), 0)),
        ("memref<2x0x3xf32>", ((None, 3, 1), 0)),
        ("memref<2xf32, strided<[?], offset: 5>>", ((None,), 5)),
        ("memref<2x2xf32, affine_map<(i, j)[n] -> (i * n + (j + 1) * 2)>>", ((None, 2), 2)),
        ("memref<2x2xf32, affine_map<(i, j)[n] -> (i + n)>>", ((1, 0), None)),
        ("memref<2x2xf32, affine_map<(i, j) -> (j, i)>>", None),
        ("memref<2xf32, affine_map<(i) -> (i floordiv 2)>>", None),
    ],
)
def test_strides_and_offset(ctx, text, expected):
    assert ctx.parse_type(text).strides_and_offset() == expected
