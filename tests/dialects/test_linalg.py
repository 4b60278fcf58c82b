"""The constructors, interfaces and effects of `linalg`."""

import pytest

from irdef.dialects import builtin, func, linalg
from irdef.rewrite import PassManager
from irdef.runtime import Block, Context, EffectKind, VerifyError

PARALLEL, REDUCTION = linalg.IteratorType


@pytest.fixture
def context():
    with Context(func, linalg) as entered:
        yield entered


def values(context, *types):
    return Block(*map(context.parse_type, types)).arguments


def test_a_convolution_has_its_maps_body_and_result(context):
    x, w, y = values(context, "tensor<1x9x2xi8>", "tensor<3x2x5xi8>", "tensor<1x4x5xi32>")
    op = linalg.Conv1DNwcWcfOp([x, w], [y], strides=[2])
    assert isinstance(op, linalg.ConvolutionOpInterface)
    assert isinstance(op, builtin.DestinationStyleOpInterface)
    assert (op.dps_inputs, op.dps_inits, op.results[0].type) == ((x, w), (y,), y.type)
    assert op.iterator_types == (PARALLEL,) * 3 + (REDUCTION,) * 2
    assert op.loop_ranges == (1, 4, 5, 3, 2)
    assert "(d0, d1 * 2 + d3, d4)" in str(op.indexing_maps[0])
    names = [each.name.partition(".")[2] for each in op.body.operations]
    assert names == ["extsi", "extsi", "muli", "addi", "yield"]


def test_maps_that_were_read_follow_a_change_of_stride(context):
    text = """func.func @f(%x: memref<?x?x?xf32>, %w: memref<?xf32>) {
      linalg.pooling_nwc_sum ins(%x, %w : memref<?x?x?xf32>, memref<?xf32>)
        outs(%x : memref<?x?x?xf32>) {note}
      return
    }"""
    module = context.parse(context.parse(text).to_text(generic=True))
    (op,) = module.walk(linalg.LinalgOp)
    op.strides = [3]
    assert "d1 * 3 + d3" in module.to_text(generic=True)
    assert "{note, strides = dense<3> : tensor<1xi64>} ins(" in str(module)


def test_elementwise_needs_only_its_kind(context):
    (x,) = values(context, "memref<2x?xf32>")
    op = linalg.ElementwiseOp([x, x], [x], linalg.ElementwiseKind.MUL)
    assert [each.is_identity for each in op.indexing_maps] == [True] * 3
    assert (op.body.first.name, op.results) == ("arith.mulf", ())


def test_a_body_that_cannot_be_made_is_refused(context):
    (x,) = values(context, "memref<2xi32>")
    with pytest.raises(VerifyError, match="it works on floats, not on i32"):
        linalg.ExpOp([x], [x])


def test_only_memrefs_are_read_and_written(context):
    x, y, z, t = values(context, *["memref<2x2xf32>"] * 3, "tensor<2x2xf32>")
    read, write = EffectKind.READ, EffectKind.WRITE
    assert linalg.CopyOp([x], [y]).memory_effects() == ((read, x), (write, y))
    assert linalg.MatmulOp([x, y], [z]).memory_effects()[2:] == ((read, z), (write, z))
    assert linalg.MatmulOp([t, t], [t]).memory_effects() == ()


def test_passes_leave_named_ops_in_their_custom_form(context):
    module = context.parse("""func.func @f(%a: memref<4x4xf32>, %d: f64, %s: i32) {
      linalg.fill_rng_2d ins(%d, %d, %s : f64, f64, i32) outs(%a : memref<4x4xf32>)
      linalg.reciprocal ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>)
      return
    }""")
    PassManager.parse("cse").run(module)
    assert '"linalg.' not in str(module)
    PassManager.parse("canonicalize").run(module)
    assert "linalg.reciprocal ins(" in str(module)
    assert str(context.parse(str(module))) == str(module)
