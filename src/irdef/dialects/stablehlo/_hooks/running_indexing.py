"""Gather and scatter, which are the same walk over windows in opposite directions."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import stablehlo
from irdef.interpreter import Body, Machine, Step, UndefinedBehavior
from irdef.interpreter.arrays import Array, defined, moved, np, require_room

from .running_regions import combine_at, lifter, promoted

Numbers = Sequence[int]


def _starts(
    indices: Array, vector_axis: int, index_map: Numbers, batching: dict[int, int], rank: int
) -> tuple[Numbers, list[Array]]:
    """The shape of the batch, and where in each dimension of the operand its windows start."""
    indices = defined(indices)
    if indices.dtype == np.uint64:
        indices = np.minimum(indices, 2**62)
    vectors = indices[None] if vector_axis == indices.ndim else np.moveaxis(indices, vector_axis, 0)
    batch = vectors.shape[1:]
    grids = np.indices(batch, sparse=True)
    starts = [np.zeros([1] * len(batch), np.int64)] * rank
    for number, axis in enumerate(index_map):
        starts[axis] = vectors[number, ...].astype(np.int64)
    for axis, paired in batching.items():
        starts[axis] = grids[paired - (paired > vector_axis)]
    return batch, starts


def _places(starts: Sequence[Array], axes: Numbers, window: Numbers) -> list[Array]:
    """An index for each dimension, over the batch and then the window, which spans `axes`."""
    offsets = dict(zip(axes, np.indices(window, sparse=True), strict=True))
    widen = (..., *[None] * len(window))
    return [np.asarray(start)[widen] + offsets.get(axis, 0) for axis, start in enumerate(starts)]


def _gather(
    x: Array, indices: Array, dims: stablehlo.GatherDimensionNumbersAttr, sizes: Numbers
) -> Array:
    batching = dict(zip(dims.operand_batching_dims, dims.start_indices_batching_dims, strict=True))
    batch, starts = _starts(indices, dims.index_vector_dim, dims.start_index_map, batching, x.ndim)
    axes = [i for i in range(x.ndim) if i not in dims.collapsed_slice_dims and i not in batching]
    shape = (*batch, *(sizes[axis] for axis in axes))
    require_room(shape, x.dtype)
    if not all(0 <= size <= limit for size, limit in zip(sizes, x.shape, strict=True)):
        raise UndefinedBehavior(f"slices of {list(sizes)} do not fit the shape {list(x.shape)}")
    for axis in dims.start_index_map:
        starts[axis] = np.clip(starts[axis], 0, x.shape[axis] - max(sizes[axis], axis not in axes))
    places = tuple(_places(starts, axes, shape[len(batch) :]))
    found = moved(
        lambda y: np.broadcast_to(y[places], shape) if y.size else np.zeros(shape, y.dtype), x
    )
    return np.moveaxis(found, range(len(batch), len(shape)), dims.offset_dims)


def gather_op_run(op: stablehlo.GatherOp, machine: Machine) -> Step:
    return lambda x, indices: _gather(x, indices, op.dimension_numbers, op.slice_sizes)


def dynamic_gather_op_run(op: stablehlo.DynamicGatherOp, machine: Machine) -> Step:
    return lambda x, at, sizes: _gather(x, at, op.dimension_numbers, defined(sizes).tolist())


def scatter_op_run(op: stablehlo.ScatterOp, machine: Machine) -> Step:
    """As in XLA, a window that sticks out is left out whole."""
    lift, dims = lifter(op.update_computation, machine), op.scatter_dimension_numbers
    batching = dict(zip(dims.input_batching_dims, dims.scatter_indices_batching_dims, strict=True))
    index_map = dims.scatter_dims_to_operand_dims

    def run(
        inputs: Sequence[Array], indices: Array, updates: Sequence[Array], body: Body
    ) -> Sequence[Array]:
        shape = inputs[0].shape
        batch, starts = _starts(indices, dims.index_vector_dim, index_map, batching, len(shape))
        axes = [
            i for i in range(len(shape)) if i not in dims.inserted_window_dims and i not in batching
        ]
        ends = range(len(batch), updates[0].ndim)
        updates = [
            np.moveaxis(x, dims.update_window_dims, ends) for x in promoted(updates, op.results)
        ]
        window = updates[0].shape[len(batch) :]
        sizes = dict(zip(axes, window, strict=True))
        fits, flat = np.ones(batch, bool), np.zeros(updates[0].shape, np.int64)
        for axis, place in enumerate(_places(starts, axes, window)):
            fits = fits & (starts[axis] >= 0) & (starts[axis] <= shape[axis] - sizes.get(axis, 1))
            flat = flat * shape[axis] + place
        places, *kept = (np.asarray(x)[fits].reshape(-1) for x in (flat, *updates))
        return combine_at(lift(body), promoted(inputs, op.results), places, kept)

    return run
