"""Building ops of `vector` and `bufferization`, and what passes learn of them."""

import pytest

from irdef import dialects
from irdef.dialects import bufferization, builtin, vector
from irdef.rewrite import cse
from irdef.runtime import Context, InsertionPoint


@pytest.fixture
def ctx():
    with Context(vector, bufferization, loader=dialects.find) as context:
        yield context


@pytest.fixture
def values(ctx):
    """Makes values of some types, and has new ops go after them."""
    body = ctx.parse("").body.entry

    def make(*types):
        return builtin.UnrealizedConversionCastOp(
            [], outputs_types=[*map(ctx.parse_type, types)]
        ).outputs

    with InsertionPoint(body):
        yield make


def test_a_transfer_works_out_its_map_its_flags_and_its_result(ctx, values):
    base, i, zero = values("tensor<?x?xf32>", "index", "f32")
    read = vector.TransferReadOp(base, [i, i], zero, vector_type=ctx.parse_type("vector<[4]xf32>"))
    write = vector.TransferWriteOp(read.vector, base, [i, i])
    for op in (read, write):
        assert isinstance(op, vector.VectorTransferOpInterface)
        assert op.permutation_map == ctx.parse_attribute("affine_map<(i, j) -> (j)>")
        assert (op.in_bounds, str(op.expected_mask_type)) == ((False,), "vector<[4]xi1>")
    assert write.result.type == base.type
    assert (list(write.dps_inits), list(write.dps_inputs)) == ([base], [read.vector, i, i])


def test_constructors_infer_result_types(values):
    v, row, i, m, t = values(
        "vector<2x[4]xf32>", "vector<2xf32>", "index", "memref<2x4xf32>", "tensor<?xf32>"
    )
    built = {
        "vector<[4]xf32>": vector.ExtractOp(v, [i]),
        "f32": vector.ReductionOp(vector.CombiningKind.ADD, row),
        "vector<[4]x2xf32>": vector.TransposeOp(v, [1, 0]),
        "vector<2x2xf32>": vector.OuterProductOp(row, row),
        "vector<3xf32>": vector.ShuffleOp(row, row, [0, 3, 1]),
        "vector<1x[4]xf32>": vector.ExtractStridedSliceOp(v, [1], [1], [1]),
        "memref<vector<2x4xf32>>": vector.TypeCastOp(m),
        "tensor<2x4xf32>": bufferization.ToTensorOp(m),
        "memref<?xf32>": bufferization.ToBufferOp(t),
        "tensor<?xf32>": bufferization.AllocTensorOp([], copy=t),
    }
    assert [str(op.results[0].type) for op in built.values()] == list(built)


def test_a_contraction_is_built_inside_a_mask(ctx, values):
    v, acc, lanes = values("vector<4xf32>", "f32", "vector<4xi1>")
    maps = [ctx.parse_attribute(f"affine_map<(k) -> ({k})>") for k in ("k", "k", "")]
    mask = vector.MaskOp(lanes, results_types=[acc.type])
    with InsertionPoint(mask.mask_region.entry):
        dot = vector.ContractionOp(v, v, acc, maps, [vector.IteratorType.REDUCTION])
        vector.YieldOp(dot.results)
    mask.verify()
    assert mask.maskable_op is dot


@pytest.mark.parametrize(("container", "reads"), [("tensor", 1), ("memref", 2)])
def test_only_transfers_on_buffers_have_effects(ctx, container, reads):
    t, v = f"{container}<4xf32>", "vector<4xf32>"
    module = ctx.parse(f"""
      func.func @f(%b: {t}, %i: index, %x: f32) -> ({v}, {v}) {{
        %0 = vector.transfer_read %b[%i], %x : {t}, {v}
        vector.transfer_write %0, %b[%i] : {v}, {t}
        %1 = vector.transfer_read %b[%i], %x : {t}, {v}
        return %0, %1 : {v}, {v}
      }}""")
    cse(module)
    assert str(module).count("transfer_read") == reads
    assert str(module).count("transfer_write") == reads - 1


def test_cse_keeps_a_masked_op_apart_from_its_unmasked_twin(ctx):
    total = "vector.reduction <add>, %v : vector<4xf32> into f32"
    module = ctx.parse(f"""
      func.func @f(%v: vector<4xf32>, %m: vector<4xi1>) -> (f32, f32, f32) {{
        %0 = {total}
        %1 = vector.mask %m {{ {total} }} : vector<4xi1> -> f32
        %2 = vector.mask %m {{ {total} }} : vector<4xi1> -> f32
        return %0, %1, %2 : f32, f32, f32
      }}""")
    cse(module)
    assert "{ vector.reduction" in str(module)
    assert "return %0, %1, %1 " in str(module)


def test_an_outer_product_keeps_the_kind_that_mlir_drops(values):
    [v] = values("vector<2xf32>")
    op = vector.OuterProductOp(v, v, kind=vector.CombiningKind.MUL)
    assert "{kind = #vector.kind<mul>}" in op.to_text()
