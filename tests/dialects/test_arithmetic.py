"""arith, math and index from Python, and where they part from MLIR on purpose."""

import pytest

from irdef.dialects import arith, builtin, index, math
from irdef.runtime import Block, Context, InsertionPoint, VerifyError


@pytest.fixture
def value():
    """`value("i32")` gives a new argument of the block that ops are inserted in."""
    with Context(math, index) as context, InsertionPoint(block := Block()):
        yield lambda spelling: block.add_argument(context.parse_type(spelling))


def result_types(op):
    op.verify()
    return [str(result.type) for result in op.results]


def test_constructors_infer_result_types(value):
    ints, floats, size = value("vector<[4]xi8>"), value('tensor<?xf32, "csr">'), value("index")
    assert result_types(arith.AddIOp(ints, ints)) == ["vector<[4]xi8>"]
    assert result_types(arith.AddUIExtendedOp(ints, ints)) == ["vector<[4]xi8>", "vector<[4]xi1>"]
    assert result_types(arith.CmpIOp(arith.CmpIPredicate.ULT, size, size)) == ["i1"]
    assert result_types(arith.SelectOp(value("i1"), size, size)) == ["index"]
    assert result_types(arith.ConstantOp(builtin.IntegerAttr.get(1, size.type))) == ["index"]
    assert result_types(math.IsNaNOp(floats)) == ['tensor<?xi1, "csr">']
    assert result_types(math.SincosOp(value("f16"))) == ["f16", "f16"]
    assert result_types(index.CmpOp(index.CmpPredicate.EQ, size, size)) == ["i1"]


def test_flags_are_python_flags(value):
    x = value("f32")
    op = math.ExpOp(x)
    assert op.fastmath is arith.FastMathFlags.NONE
    op.fastmath = arith.FastMathFlags.NNAN | arith.FastMathFlags.NINF
    assert str(op.fastmath_attr) == "#arith.fastmath<nnan,ninf>"


def test_only_divisions_may_not_be_hoisted():
    ops = [op for each in (arith, math, index) for op in each.dialect.ops]
    assert all("NoMemoryEffect" in op.TRAITS for op in ops)
    assert {op.NAME for op in ops if "Pure" not in op.TRAITS} == {
        *(f"arith.{name}" for name in ("divsi", "divui", "ceildivsi", "ceildivui")),
        *(f"index.{name}{sign}" for name in ("div", "ceildiv", "rem") for sign in "su"),
        "index.floordivs",
    }


def test_operands_must_be_of_equal_types_not_just_compatible_ones(value):
    with pytest.raises(VerifyError, match="one type"):
        arith.AddIOp(value("tensor<2xi8>"), value("tensor<?xi8>"))


def test_a_vector_cannot_select_between_scalars(value):
    x = value("f32")
    with pytest.raises(VerifyError, match="shape"):
        arith.SelectOp(value("vector<2xi1>"), x, x)


def test_an_elementwise_op_on_a_vector_needs_a_result(load_spec):
    sink = load_spec("dialect sink; op drop { traits Elementwise; operand input: AnyType; }")
    context = Context(sink)
    sink.DropOp(Block().add_argument(context.parse_type("i8"))).verify()
    with pytest.raises(VerifyError, match="give results"):
        sink.DropOp(Block().add_argument(context.parse_type("vector<2xi8>")))
