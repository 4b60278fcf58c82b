from pathlib import Path

import pytest

import irdef
from irdef.dialects import func
from irdef.runtime import Block, Context, VerifyError

EXAMPLES = Path(__file__).parents[2] / "examples"
TOUR = EXAMPLES / "tour"
tour = irdef.load(TOUR / "tour.irdef", include=[EXAMPLES / "acc_tensor"])


@pytest.fixture
def values():
    with Context(tour, func) as ctx:
        yield lambda *types: Block(*map(ctx.parse_type, types)).arguments


@pytest.mark.parametrize("source", ["tour.mlir", "tour.generic.mlir"])
@pytest.mark.parametrize(
    ("target", "flags"), [("tour.mlir", []), ("tour.generic.mlir", ["--mlir-print-op-generic"])]
)
def test_each_form_turns_into_the_other(run_irdef, source, target, flags):
    spec = ["--spec", TOUR / "tour.irdef", "-I", EXAMPLES / "acc_tensor"]
    assert run_irdef("opt", *spec, TOUR / source, *flags).stdout == (TOUR / target).read_text()


def test_constructors_infer_results(values):
    a, b, v = values("tensor<2x?xf32>", "tensor<3x4xf32>", "vector<[4]xi8>")
    assert str(tour.MatmulOp(a, b).result.type) == "tensor<2x4xf32>"
    assert str(tour.CmpOp(tour.Compare.LE, v, v).result.type) == "vector<[4]xi1>"
    assert [each.type for each in tour.RepeatOp(*values("index"), [a, v]).results] == [
        a.type,
        v.type,
    ]


@pytest.mark.parametrize(
    ("types", "words"),
    [
        (("tensor<2x3xf32>", "tensor<4x4xf32>"), ["inner dimensions", "2x3xf32", "4x4xf32"]),
        (("tensor<2xf32>", "tensor<2xf32>"), ["matrices", "rank(lhs.type) is 1"]),
        (("tensor<2x2xf32>", "tensor<2xf32>"), ["SameRank<lhs, rhs>", "ranks must agree"]),
        (("tensor<*xf32>", "tensor<2xf32>"), ["operand `lhs`", "RankedTensorOf<Number>"]),
        (("tensor<2x2xi8>", "tensor<2x2xf32>"), ["SameOperandsAndResultElementType"]),
    ],
)
def test_operands_that_allow_no_result_are_named(values, types, words):
    operands = values(*types)
    with pytest.raises(VerifyError) as caught:
        tour.MatmulOp(*operands)
    assert all(word in str(caught.value) for word in ["tour.matmul", *words])
    assert not any(operand.has_uses for operand in operands)


def test_attributes_are_plain_values(values):
    load = tour.LoadOp(*values("!tour.ptr<f32>"), align=8)
    assert (load.align, load.volatile, load.access, load.layout) == (
        8,
        False,
        tour.Access.READ,
        None,
    )
    assert str(load.align_attr) == "8 : i64"
    load.align, load.volatile = None, True
    load.access |= tour.Access.WRITE
    load.layout = tour.LayoutAttr.get([1, 0], label="a")
    assert {name: str(value) for name, value in load.attributes.items()} == {
        "access": "3 : i32",
        "volatile": "unit",
        "layout": '#tour.layout<order = [1, 0], label = "a">',
    }
    assert load.layout.order == (1, 0)


@pytest.mark.parametrize(
    "arguments",
    [
        {"align": "8"},
        {"align": 2**64},
        {"access": 8},
        {"access": tour.Compare.EQ},
        {"volatile": 3},
        {"layout": 1},
    ],
)
def test_a_bad_attribute_is_refused_at_once(values, arguments):
    with pytest.raises(VerifyError, match="tour.load"):
        tour.LoadOp(*values("!tour.ptr<f32>"), **arguments)


def test_segment_sizes_follow_the_operands(values):
    window, index, mask = values("!acc_tensor.tensor<i8, i8, i8>", "index", "i1")
    scatter = tour.ScatterOp([window], [index], mask=mask)
    scatter.windows = [*scatter.windows, window]
    scatter.offsets, scatter.mask = [], None
    assert str(scatter.attributes["operandSegmentSizes"]) == "array<i32: 2, 0, 0>"
    assert (list(scatter.operands), index.has_uses, mask.has_uses) == ([window] * 2, False, False)
    with pytest.raises(VerifyError, match="each window needs one offset"):
        scatter.verify()


@pytest.mark.parametrize(
    "sizes", [None, "i32: 0, -1, 3", "i32: 0, 2", "i32: 0, 0, 1", "i32: 0, 0, 2", "i64: 0, 1, 1"]
)
def test_wrong_segment_sizes_do_not_verify(sizes):
    properties = f"<{{operandSegmentSizes = array<{sizes}>}}>" if sizes else ""
    text = f'func.func @f(%m: i1) {{ "tour.scatter"(%m, %m) {properties} : (i1, i1) -> () return }}'
    with pytest.raises(VerifyError, match="operandSegmentSizes"):
        Context(tour, func).parse(text)


def test_a_parameter_rule_holds_in_python_and_in_text(values):
    with pytest.raises(VerifyError, match="alignment must be positive"):
        tour.LayoutAttr.get([0], 0)
    with pytest.raises(irdef.runtime.ParseError, match="alignment must be positive"):
        Context.current().parse_attribute("#tour.layout<align = -1, order = []>")
