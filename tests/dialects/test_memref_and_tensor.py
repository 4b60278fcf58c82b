"""Building memref and tensor ops from Python. Their text and rules are tested by cases/."""

import pytest

from irdef.dialects import memref, tensor
from irdef.runtime import Block, Context, EffectKind, InsertionPoint, VerifyError


@pytest.fixture
def context():
    with Context(memref, tensor) as context:
        yield context


@pytest.fixture
def value(context):
    block = Block()
    return lambda type_: block.add_argument(context.parse_type(type_))


def test_views_work_out_their_layouts(context, value):
    matrix, n = value("memref<8x16xf32, 1>"), value("index")
    window = memref.SubViewOp(matrix, [1, 2], [4, n], [2, 1]).result
    swap = context.parse_attribute("affine_map<(i, j) -> (j, i)>")
    views = [
        window,
        memref.TransposeOp(window, swap).result,
        memref.ExpandShapeOp(window, [[0, 1], [2]], [2, 2, n]).result,
        memref.CollapseShapeOp(matrix, [[0, 1]]).result,
    ]
    assert [str(view.type) for view in views] == [
        "memref<4x?xf32, strided<[32, 1], offset: 18>, 1>",
        "memref<?x4xf32, strided<[1, 32], offset: 18>, 1>",
        "memref<2x2x?xf32, strided<[64, 32, 1], offset: 18>, 1>",
        "memref<128xf32, 1>",
    ]


def test_metadata_has_a_size_and_a_stride_for_each_dimension(value):
    op = memref.ExtractStridedMetadataOp(value("memref<2x3x?xi8, 4>"))
    assert (str(op.base_buffer.type), len(op.sizes), len(op.strides)) == ("memref<i8, 4>", 3, 3)


def test_tensor_ops_work_out_their_shapes(value):
    matrix, n = value("tensor<8x16xf32>"), value("index")
    ops = [
        tensor.ExtractSliceOp(matrix, [0, n], [2, n], [1, 1]),
        tensor.CollapseShapeOp(matrix, [[0, 1]]),
        tensor.ExpandShapeOp(matrix, [[0], [1, 2]], [8, 4, 4]),
        tensor.GatherOp(matrix, value("tensor<5x1xindex>"), [0]),
        tensor.PadOp(matrix, [1, 0], [2, n]),
    ]
    shapes = [(2, None), (128,), (8, 4, 4), (5, 1, 16), (11, None)]
    assert [op.result.type.shape for op in ops] == shapes


def test_a_pad_comes_with_a_block_that_takes_the_indices(value):
    pad = tensor.PadOp(value("tensor<2x2xindex>"), [1, 1], [1, 1])
    row, _ = pad.indices
    with InsertionPoint(pad.region.entry):
        tensor.YieldOp(row)
    pad.verify()


def test_a_slice_out_of_bounds_is_refused_as_it_is_built(value):
    with pytest.raises(VerifyError, match="reaches outside tensor<4xf32>"):
        tensor.ExtractSliceOp(value("tensor<4xf32>"), [1], [4], [1])


def test_effects_name_their_buffers(value):
    source, target, tag = value("memref<4xf32>"), value("memref<f32>"), value("memref<i32>")
    n = value("index")
    read, write = EffectKind.READ, EffectKind.WRITE
    dma = memref.DmaStartOp([source, n, target, n, tag])
    assert dma.memory_effects() == ((read, source), (write, target), (read, tag))
    assert memref.LoadOp(source, [n]).memory_effects() == ((read, source),)
    assert memref.DeallocOp(tag).memory_effects() == ((EffectKind.FREE, tag),)
    alloc = memref.AllocOp([], [], memref_type=tag.type)
    assert alloc.memory_effects() == ((EffectKind.ALLOCATE, alloc.memref),)
