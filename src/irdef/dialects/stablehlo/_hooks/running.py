"""Control flow, and the ops that only move elements."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import stablehlo
from irdef.dialects._running import shapes
from irdef.interpreter import Body, Machine, RunError, Step, UndefinedBehavior, dtype_of
from irdef.interpreter.arrays import (
    Array,
    defined,
    moved,
    np,
    require_room,
    updated,
    wrapped,
)
from irdef.runtime import Operation, Type

Numbers = Sequence[int]
Values = Sequence[Any]


def unchanged_run(op: Operation, machine: Machine) -> Step:
    return lambda values: values


def token_run(op: Operation, machine: Machine) -> Step:
    return lambda *tokens: None


def get_tuple_element_op_run(op: stablehlo.GetTupleElementOp, machine: Machine) -> Step:
    return lambda values: values[op.index]


def if_op_run(op: stablehlo.IfOp, machine: Machine) -> Step:
    return lambda holds, then, otherwise: then() if defined(holds) else otherwise()


def case_op_run(op: stablehlo.CaseOp, machine: Machine) -> Step:
    def run(index: Array, branches: Sequence[Body]) -> Values:
        number = int(defined(index))
        return branches[number if 0 <= number < len(branches) else -1]()

    return run


def while_op_run(op: stablehlo.WhileOp, machine: Machine) -> Step:
    def run(carried: Values, condition: Body, body: Body) -> Values:
        while defined(condition(*carried)[0]):
            carried = body(*carried)
        return carried

    return run


def composite_op_run(op: stablehlo.CompositeOp, machine: Machine) -> Step:
    call = machine.function(machine.symbol(op, op.decomposition))
    return lambda inputs, regions: call(inputs)


def custom_call_op_run(op: stablehlo.CustomCallOp, machine: Machine) -> Step:
    """A sharding only says where a value lives."""
    if op.call_target_name != "Sharding":
        raise RunError(f"its target, @{op.call_target_name}, is outside the IR")
    return lambda inputs: inputs


def _iota(shape: Numbers, axis: int, type_: Type) -> Array:
    require_room(shape, dtype_of(type_))
    counts = wrapped(np.arange(shape[axis]), type_)
    return np.broadcast_to(counts.reshape(-1, *[1] * (len(shape) - axis - 1)), shape)


def iota_op_run(op: stablehlo.IotaOp, machine: Machine) -> Step:
    counts = _iota(shapes.declared_shape(op.output.type), op.iota_dimension, op.output.type)
    return lambda: counts


def dynamic_iota_op_run(op: stablehlo.DynamicIotaOp, machine: Machine) -> Step:
    return lambda shape: _iota(defined(shape).tolist(), op.iota_dimension, op.result.type)


def broadcast_in_dim(x: Array, axes: Numbers, shape: Numbers) -> Array:
    order = sorted(range(len(axes)), key=axes.__getitem__)
    spread = (*(slice(None) if axis in axes else None for axis in range(len(shape))), ...)
    return moved(lambda each: np.broadcast_to(each.transpose(order)[spread], shape), x)


def broadcast_op_run(op: stablehlo.BroadcastOp, machine: Machine) -> Step:
    return lambda x: moved(lambda each: np.broadcast_to(each, (*op.broadcast_sizes, *x.shape)), x)


def broadcast_in_dim_op_run(op: stablehlo.BroadcastInDimOp, machine: Machine) -> Step:
    axes, shape = op.broadcast_dimensions, shapes.static_shape(op.result.type)
    return lambda x: broadcast_in_dim(x, axes, shape)


def dynamic_broadcast_in_dim_op_run(
    op: stablehlo.DynamicBroadcastInDimOp, machine: Machine
) -> Step:
    def run(x: Array, sizes: Array) -> Array:
        shape, axes = defined(sizes).tolist(), op.broadcast_dimensions
        require_room(shape, x.dtype)
        shapes.require_shape(shape, op.result.type)
        if any(size not in (1, shape[axis]) for size, axis in zip(x.shape, axes, strict=True)):
            raise UndefinedBehavior(f"the shape {list(x.shape)} cannot become {shape}")
        return broadcast_in_dim(x, axes, shape)

    return run


def reshape_op_run(op: stablehlo.ReshapeOp, machine: Machine) -> Step:
    shape = shapes.static_shape(op.result.type)
    return lambda x: x.reshape(shape)


def dynamic_reshape_op_run(op: stablehlo.DynamicReshapeOp, machine: Machine) -> Step:
    def run(x: Array, shape: Array) -> Array:
        shapes.require_same_count(x.shape, defined(shape).tolist())
        shapes.require_shape(shape.tolist(), op.result.type)
        return x.reshape(shape)

    return run


def transpose_op_run(op: stablehlo.TransposeOp, machine: Machine) -> Step:
    order = op.permutation
    return lambda x: x.transpose(order)


def reverse_op_run(op: stablehlo.ReverseOp, machine: Machine) -> Step:
    return lambda x: moved(lambda each: np.flip(each, tuple(op.dimensions)), x)


def concatenate_op_run(op: stablehlo.ConcatenateOp, machine: Machine) -> Step:
    axis = op.dimension
    return lambda inputs: moved(lambda *parts: np.concatenate(parts, axis), *inputs)


def get_dimension_size_op_run(op: stablehlo.GetDimensionSizeOp, machine: Machine) -> Step:
    return lambda x: np.array(x.shape[op.dimension], dtype_of(op.result.type))


def padded(x: Array, value: Array, edges: Sequence[Numbers], steps: Numbers) -> Array:
    """With its elements `steps` apart, and a low and a high edge. A negative edge cuts."""
    if all(step == 1 for step in steps) and not any(low or high for low, high in edges):
        return x
    shape, taken, places = [], [], []
    for size, (low, high), step in zip(x.shape, edges, steps, strict=True):
        shape.append(max(low + max((size - 1) * step + 1, 0) + high, 0))
        first = max(-(low // step), 0)
        count = max(min(size, -((low - shape[-1]) // step)) - first, 0)
        taken.append(slice(first, first + count))
        places.append(slice(low + first * step, low + (first + count) * step, step))
    require_room(shape, x.dtype)
    blank = moved(lambda each: np.broadcast_to(each, shape), value)
    return updated(blank, tuple(places), x[tuple(taken)])


def pad_op_run(op: stablehlo.PadOp, machine: Machine) -> Step:
    edges = list(zip(op.edge_padding_low, op.edge_padding_high, strict=True))
    steps = [gap + 1 for gap in op.interior_padding]
    return lambda x, value: padded(x, value, edges, steps)


def dynamic_pad_op_run(op: stablehlo.DynamicPadOp, machine: Machine) -> Step:
    def run(x: Array, value: Array, *amounts: Array) -> Array:
        low, high, gaps = (defined(each).tolist() for each in amounts)
        return padded(x, value, list(zip(low, high, strict=True)), [max(n, 0) + 1 for n in gaps])

    return run


def slice_op_run(op: stablehlo.SliceOp, machine: Machine) -> Step:
    index = (*map(slice, op.start_indices, op.limit_indices, op.strides), ...)
    return lambda x: x[index]


def real_dynamic_slice_op_run(op: stablehlo.RealDynamicSliceOp, machine: Machine) -> Step:
    def run(x: Array, *bounds: Array) -> Array:
        starts, limits, strides = (defined(each).tolist() for each in bounds)
        sizes = [len(each) for each in map(shapes.steps, starts, limits, strides)]
        return x[shapes.slices(x.shape, starts, sizes, strides)]

    return run


def _clamped(shape: Numbers, starts: Sequence[Array], sizes: Numbers) -> tuple[Any, ...]:
    """A slice that would stick out is moved back in."""
    triples = zip(starts, shape, sizes, strict=True)
    lows = [max(min(int(defined(start)), limit - size), 0) for start, limit, size in triples]
    return shapes.slices(shape, lows, sizes, [1] * len(sizes))


def dynamic_slice_op_run(op: stablehlo.DynamicSliceOp, machine: Machine) -> Step:
    sizes = op.slice_sizes
    return lambda x, starts: x[_clamped(x.shape, starts, sizes)]


def dynamic_update_slice_op_run(op: stablehlo.DynamicUpdateSliceOp, machine: Machine) -> Step:
    return lambda x, part, starts: updated(x, _clamped(x.shape, starts, part.shape), part)
