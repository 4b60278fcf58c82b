"""Making vectors, and moving their elements about. A scalable vector has its least length."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import builtin, vector
from irdef.dialects._running import shapes
from irdef.dialects._running.bits import bit_cast
from irdef.interpreter import POISON, Machine, Step, dtype_of
from irdef.interpreter.arrays import Array, array_of, filled, masked, moved, np, scalar_at, updated
from irdef.runtime import Type

Numbers = Sequence[int]


def _mask(type_: Type, sizes: Numbers) -> Array:
    mask = np.zeros(shapes.declared_shape(type_) or 1, bool)
    mask[tuple([slice(max(size, 0)) for size in sizes])] = True
    return mask.reshape(shapes.declared_shape(type_))


def constant_mask_op_run(op: vector.ConstantMaskOp, machine: Machine) -> Step:
    mask = _mask(op.result.type, op.mask_dim_sizes)
    return lambda: mask


def create_mask_op_run(op: vector.CreateMaskOp, machine: Machine) -> Step:
    return lambda sizes: _mask(op.result.type, sizes)


def vector_scale_op_run(op: vector.VectorScaleOp, machine: Machine) -> Step:
    return lambda: 1


def step_op_run(op: vector.StepOp, machine: Machine) -> Step:
    steps = np.arange(op.result.type.shape[0], dtype=np.int64)
    return lambda: steps


def broadcast_op_run(op: vector.BroadcastOp, machine: Machine) -> Step:
    shape, dtype = op.vector.type.shape, dtype_of(op.vector.type)
    return lambda source: moved(lambda x: np.broadcast_to(x, shape), array_of(source, dtype))


def from_elements_op_run(op: vector.FromElementsOp, machine: Machine) -> Step:
    shape, dtype = op.dest.type.shape, dtype_of(op.dest.type)

    def run(elements: Sequence[Any]) -> Array:
        items = (array_of(each, dtype) for each in elements)
        return moved(lambda *xs: np.stack(xs).reshape(shape), *items)

    return run


def to_elements_op_run(op: vector.ToElementsOp, machine: Machine) -> Step:
    return lambda source: [scalar_at(source, index) for index in np.ndindex(source.shape)]


def _is_inside(position: Sequence[Any], shape: Numbers) -> bool:
    """Elsewhere there is poison, which is no undefined behaviour yet."""
    return all(i is not POISON and 0 <= i < n for i, n in zip(position, shape, strict=False))


def extract_op_run(op: vector.ExtractOp, machine: Machine) -> Step:
    type_ = op.result.type
    shape = type_.shape if isinstance(type_, builtin.VectorType) else None

    def run(source: Array, position: tuple[Any, ...]) -> Any:
        if not _is_inside(position, source.shape):
            return POISON if shape is None else filled(shape, POISON, type_)
        if shape is None:
            return scalar_at(source, position)
        return moved(lambda x: x[(*position, ...)].reshape(shape), source)

    return run


def insert_op_run(op: vector.InsertOp, machine: Machine) -> Step:
    def run(value: Any, whole: Array, position: tuple[Any, ...]) -> Array:
        if not _is_inside(position, whole.shape):
            return filled(whole.shape, POISON, op.result.type)
        return updated(whole, position, array_of(value, whole.dtype))

    return run


def scalable_extract_op_run(op: vector.ScalableExtractOp, machine: Machine) -> Step:
    size = shapes.declared_shape(op.result.type)
    return lambda source: source[shapes.slices(source.shape, [op.pos], size, [1])]


def scalable_insert_op_run(op: vector.ScalableInsertOp, machine: Machine) -> Step:
    return lambda x, whole: updated(whole, shapes.slices(whole.shape, [op.pos], x.shape, [1]), x)


def extract_strided_slice_op_run(op: vector.ExtractStridedSliceOp, machine: Machine) -> Step:
    index = tuple([slice(at, at + size) for at, size in zip(op.offsets, op.sizes, strict=True)])
    return lambda source: moved(lambda x: x[index], source)


def insert_strided_slice_op_run(op: vector.InsertStridedSliceOp, machine: Machine) -> Step:
    sizes = shapes.declared_shape(op.value_to_store.type)
    outer = len(op.offsets) - len(sizes)
    inner = (slice(at, at + size) for at, size in zip(op.offsets[outer:], sizes, strict=True))
    index = (*op.offsets[:outer], *inner)
    return lambda part, whole: updated(whole, index, part)


def shuffle_op_run(op: vector.ShuffleOp, machine: Machine) -> Step:
    picks = np.array(op.mask)

    def run(first: Array, second: Array) -> Array:
        result = moved(lambda *xs: np.concatenate(np.atleast_1d(*xs))[picks], first, second)
        return masked(result, (np.ma.getmaskarray(result).T | (picks < 0)).T)

    return run


def interleave_op_run(op: vector.InterleaveOp, machine: Machine) -> Step:
    shape = op.result.type.shape
    return lambda lhs, rhs: moved(lambda *xs: np.stack(xs, -1).reshape(shape), lhs, rhs)


def deinterleave_op_run(op: vector.DeinterleaveOp, machine: Machine) -> Step:
    return lambda source: (
        moved(lambda x: x[..., ::2], source),
        moved(lambda x: x[..., 1::2], source),
    )


def transpose_op_run(op: vector.TransposeOp, machine: Machine) -> Step:
    order = op.permutation
    return lambda source: source.transpose(order)


def shape_cast_op_run(op: vector.ShapeCastOp, machine: Machine) -> Step:
    shape = op.result.type.shape
    return lambda source: source.reshape(shape)


def bit_cast_op_run(op: vector.BitCastOp, machine: Machine) -> Step:
    old, new = op.source.type.element_type, op.result.type.element_type
    return lambda source: bit_cast(source, old, new, shapes.declared_shape(op.result.type))
