"""Tensors. An op that changes one makes a new array."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any

from irdef.dialects import tensor
from irdef.dialects._running import shapes
from irdef.dialects._running.bits import bit_cast
from irdef.interpreter import Body, Machine, MemRef, Step, UndefinedBehavior, broadcasting, dtype_of
from irdef.interpreter.arrays import (
    Array,
    array_of,
    defined,
    filled,
    moved,
    np,
    require_room,
    scalar_at,
    updated,
)
from irdef.runtime import Region, Type

Numbers = Sequence[int]


def empty_op_run(op: tensor.EmptyOp, machine: Machine) -> Step:
    type_ = op.result.type
    return lambda sizes: filled(shapes.shape_of(type_, sizes), 0, type_)


def splat_op_run(op: tensor.SplatOp, machine: Machine) -> Step:
    type_ = op.aggregate.type
    return lambda value, sizes: filled(shapes.shape_of(type_, sizes), value, type_)


def from_elements_op_run(op: tensor.FromElementsOp, machine: Machine) -> Step:
    shape, dtype = op.result.type.shape, dtype_of(op.result.type)

    def run(elements: Sequence[Any]) -> Array:
        items = (array_of(each, dtype) for each in elements)
        return moved(lambda *xs: np.stack(xs) if xs else np.empty(0, dtype), *items).reshape(shape)

    return run


def _generator(region: Region, type_: Type, machine: Machine) -> Callable[[Body, Array], Array]:
    """What computes an element for each column of indices."""
    dtype, is_vectorized = dtype_of(type_), machine.vectorize(region)

    def generate(body: Body, indices: Array) -> Array:
        count = indices.shape[1]
        if is_vectorized and count:
            return moved(lambda x: np.broadcast_to(x, count), array_of(body(*indices)[0], dtype))
        memory = MemRef.allocate(shapes.element_type(type_), [count])
        for number, point in enumerate(indices.T.tolist()):
            memory.store(body(*point)[0], [number])
        return memory.read()

    return generate


def generate_op_run(op: tensor.GenerateOp, machine: Machine) -> Step:
    type_ = op.result.type
    generate = _generator(op.body, type_, machine)

    def run(sizes: Numbers, body: Body) -> Array:
        shape = shapes.shape_of(type_, sizes)
        require_room([len(shape), *shape], np.dtype(np.int64))
        return generate(body, np.indices(shape).reshape(len(shape), math.prod(shape))).reshape(
            shape
        )

    return run


def pad_op_run(op: tensor.PadOp, machine: Machine) -> Step:
    type_ = op.result.type
    generate = _generator(op.region, type_, machine)

    def run(source: Array, low: Numbers, high: Numbers, body: Body) -> Array:
        shape = [a + n + b for a, n, b in zip(low, source.shape, high, strict=True)]
        shapes.require_shape(shape, type_)
        inside = shapes.slices(shape, low, source.shape, [1] * len(shape))
        result = updated(filled(shape, 0, type_), inside, source)
        is_border = np.ones(shape, bool)
        is_border[inside] = False
        return updated(result, is_border, generate(body, np.argwhere(is_border).T))

    return run


def concat_op_run(op: tensor.ConcatOp, machine: Machine) -> Step:
    return lambda inputs: moved(lambda *parts: np.concatenate(parts, op.dim), *inputs)


def rank_op_run(op: tensor.RankOp, machine: Machine) -> Step:
    return lambda source: source.ndim


def dim_op_run(op: tensor.DimOp, machine: Machine) -> Step:
    return lambda source, axis: shapes.dimension(source.shape, axis)


def _reshaped(source: Array, shape: Numbers, type_: Type) -> Array:
    shapes.require_same_count(source.shape, shape)
    shapes.require_shape(shape, type_)
    return source.reshape(shape)


def cast_op_run(op: tensor.CastOp, machine: Machine) -> Step:
    type_ = op.dest.type
    return lambda source: _reshaped(source, source.shape, type_)


def bitcast_op_run(op: tensor.BitcastOp, machine: Machine) -> Step:
    old, new = op.source.type.element_type, op.dest.type.element_type
    return lambda x: _reshaped(bit_cast(x, old, new, x.shape), x.shape, op.dest.type)


def reshape_op_run(op: tensor.ReshapeOp, machine: Machine) -> Step:
    return lambda source, shape: _reshaped(source, defined(shape).tolist(), op.result.type)


def expand_shape_op_run(op: tensor.ExpandShapeOp, machine: Machine) -> Step:
    return lambda source, shape: _reshaped(source, shape, op.result.type)


def collapse_shape_op_run(op: tensor.CollapseShapeOp, machine: Machine) -> Step:
    groups = op.reassociation
    return lambda x: x.reshape([math.prod(x.shape[axis] for axis in group) for group in groups])


def _checked(indices: Sequence[Array], shape: Numbers) -> tuple[Array, ...]:
    """Arrays of indices, as a NumPy index that is in bounds."""
    places = tuple(map(defined, indices))
    for each, size in zip(places, shape, strict=True):
        if (wrong := each[(each < 0) | (each >= size)]).size:
            raise UndefinedBehavior(f"the index {wrong[0]} is out of bounds for the size {size}")
    return places


def extract_op_run(op: tensor.ExtractOp, machine: Machine) -> Step:
    def run(source: Array, indices: tuple[Any, ...]) -> Any:
        if indices and hasattr(indices[0], "shape"):
            places = _checked(indices, source.shape)
            return moved(lambda x: x[places], source)
        shapes.require_inside(indices, source.shape)
        return scalar_at(source, indices)

    return broadcasting(run) if op.indices else run


def insert_op_run(op: tensor.InsertOp, machine: Machine) -> Step:
    def run(value: Any, whole: Array, indices: tuple[int, ...]) -> Array:
        shapes.require_inside(indices, whole.shape)
        return updated(whole, indices, array_of(value, whole.dtype))

    return run


def extract_slice_op_run(op: tensor.ExtractSliceOp, machine: Machine) -> Step:
    kept = shapes.kept_axes(op.sizes, op.result.type)

    def run(source: Array, offsets: Numbers, sizes: Numbers, strides: Numbers) -> Array:
        index, shape = (
            shapes.slices(source.shape, offsets, sizes, strides),
            [sizes[i] for i in kept],
        )
        return moved(lambda x: np.broadcast_to(x[index], sizes).reshape(shape), source)

    return run


def _placer(op: tensor.InsertSliceOp | tensor.ParallelInsertSliceOp) -> Step:
    """What gives the NumPy index of the slice, and the source in that shape."""
    kept = shapes.kept_axes(op.sizes, op.source.type)

    def place(
        source: Array, whole: Array, offsets: Numbers, sizes: Numbers, strides: Numbers
    ) -> Any:
        shapes.require_same_shape(source.shape, [sizes[axis] for axis in kept])
        return shapes.slices(whole.shape, offsets, sizes, strides), source.reshape(sizes)

    return place


def insert_slice_op_run(op: tensor.InsertSliceOp, machine: Machine) -> Step:
    place = _placer(op)
    return lambda source, whole, *where: updated(whole, *place(source, whole, *where))


def parallel_insert_slice_op_run(op: tensor.ParallelInsertSliceOp, machine: Machine) -> Step:
    """It tells the op around it how to change a copy of the destination."""
    assert op.parent is not None
    changes: list[Any] = machine.state(op.parent, list)
    place = _placer(op)

    def run(*operands: Any) -> None:
        index, part = place(*operands)

        def change(whole: Array) -> Array:
            if np.ma.isMaskedArray(whole) or np.ma.isMaskedArray(part):
                return updated(whole, index, part)
            whole[index] = part
            return whole

        changes.append((op.dest, change))

    return run


def _coordinates(indices: Array, dims: Numbers, shape: Numbers) -> tuple[Array, ...]:
    return _checked([indices[..., i] for i in range(len(dims))], [shape[axis] for axis in dims])


def gather_op_run(op: tensor.GatherOp, machine: Machine) -> Step:
    dims = op.gather_dims

    def run(source: Array, indices: Array) -> Array:
        places = _coordinates(indices, dims, source.shape)
        found = moved(lambda x: np.moveaxis(x, dims, range(len(dims)))[places], source)
        if found.ndim == len(op.result.type.shape):
            return found
        sizes = (1 if axis in dims else size for axis, size in enumerate(source.shape))
        return found.reshape(*indices.shape[:-1], *sizes)

    return run


def scatter_op_run(op: tensor.ScatterOp, machine: Machine) -> Step:
    dims = op.scatter_dims

    def run(source: Array, whole: Array, indices: Array) -> Array:
        places = _coordinates(indices, dims, whole.shape)
        order = [*dims, *(axis for axis in range(whole.ndim) if axis not in dims)]
        turned = whole.transpose(order)
        part = source.reshape((*indices.shape[:-1], *turned.shape[len(dims) :]))
        return updated(turned, places, part).transpose(np.argsort(order))

    return run
