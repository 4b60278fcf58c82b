"""Vectors to and from memrefs and tensors. A lane that is masked off touches nothing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from irdef.dialects import builtin, vector
from irdef.dialects._running import shapes
from irdef.dialects._running.transfers import reach, window
from irdef.interpreter import Machine, MemRef, Step, UndefinedBehavior
from irdef.interpreter.arrays import Array, array_of, defined, moved, np, updated

from .running_masks import mask_around

Numbers = Sequence[int]


def _read(base: Any, index: Any) -> Array:
    return base.read(index) if isinstance(base, MemRef) else moved(lambda x: x[index], base)


def _write(base: Any, index: Any, part: Array) -> list[Array]:
    """The results of the op: a new tensor, or nothing."""
    if not isinstance(base, MemRef):
        return [updated(base, index, part)]
    base.write(part, index)
    return []


def type_cast_op_run(op: vector.TypeCastOp, machine: Machine) -> Step:
    element, shape = op.result.type.element_type, shapes.declared_shape(op.result.type)
    return lambda memory: memory.reinterpreted(element, shape)


def _block(memory: MemRef, indices: Numbers, shape: Numbers) -> MemRef:
    is_whole = isinstance(memory.element_type, builtin.VectorType)
    return window(memory, indices, () if is_whole else shape)


def load_op_run(op: vector.LoadOp, machine: Machine) -> Step:
    shape = shapes.declared_shape(op.result.type)
    return lambda memory, indices: _block(memory, indices, shape).read()


def store_op_run(op: vector.StoreOp, machine: Machine) -> Step:
    return lambda value, memory, indices: _block(memory, indices, value.shape).write(value)


def _flat(base: Any, indices: Numbers, lanes: Array) -> tuple[Any, Array]:
    """`base` in one dimension, and where in that the lanes are, counted along its last axis."""
    if isinstance(base, MemRef):
        strides: Numbers = base.strides
        flat = base.view([reach(base.shape, strides)], [1], base.offset)
    else:
        strides = [math.prod(base.shape[axis + 1 :]) for axis in range(base.ndim)]
        flat = base.reshape(-1)
    start = sum([index * stride for index, stride in zip(indices, strides, strict=True)])
    places = max(min(start, 2**62), -(2**62)) + defined(lanes).astype(np.int64) * (
        strides[-1] if strides else 1
    )
    if ((places < 0) | (places >= flat.shape[0])).any():
        what = f"a lane from {list(indices)} on"
        raise UndefinedBehavior(f"{what} is out of bounds for the shape {list(base.shape)}")
    return flat, places


def _gathered(base: Any, indices: Numbers, lanes: Array, mask: Array, otherwise: Array) -> Array:
    return updated(otherwise, mask, _read(*_flat(base, indices, lanes)))


def _scattered(base: Any, indices: Numbers, lanes: Array, mask: Array, value: Array) -> list[Array]:
    results = _write(*_flat(base, indices, lanes), moved(lambda x: x[mask], value))
    return [each.reshape(base.shape) for each in results]


def masked_load_op_run(op: vector.MaskedLoadOp, machine: Machine) -> Step:
    return lambda base, at, mask, rest: _gathered(
        base, at, np.flatnonzero(defined(mask)), mask, rest
    )


def masked_store_op_run(op: vector.MaskedStoreOp, machine: Machine) -> Step:
    return lambda base, at, mask, x: _scattered(base, at, np.flatnonzero(defined(mask)), mask, x)


def expand_load_op_run(op: vector.ExpandLoadOp, machine: Machine) -> Step:
    return lambda base, at, mask, rest: _gathered(
        base, at, np.arange(defined(mask).sum()), mask, rest
    )


def compress_store_op_run(op: vector.CompressStoreOp, machine: Machine) -> Step:
    return lambda base, at, mask, x: _scattered(base, at, np.arange(defined(mask).sum()), mask, x)


def gather_op_run(op: vector.GatherOp, machine: Machine) -> Step:
    around = mask_around(op, machine)

    def run(base: Any, at: Numbers, lanes: Array, mask: Array, otherwise: Array) -> Array:
        mask = defined(mask) if around[0] is None else defined(mask) & around[0]
        return _gathered(base, at, lanes[mask], mask, otherwise)

    return run


def scatter_op_run(op: vector.ScatterOp, machine: Machine) -> Step:
    return lambda base, at, lanes, mask, x: _scattered(base, at, lanes[defined(mask)], mask, x)


class _Transfer:
    """The block that a transfer touches, with its axes in the base's order, as in its mask."""

    def __init__(
        self, op: vector.TransferReadOp | vector.TransferWriteOp, shape: Numbers, machine: Machine
    ) -> None:
        results = op.permutation_map.results
        self.sources = [each.value if each.kind == "dimension" else None for each in results]
        pairs = sorted((axis, i) for i, axis in enumerate(self.sources) if axis is not None)
        self.axes, self.order = [axis for axis, _ in pairs], [i for _, i in pairs]
        self.shape = [shape[i] for i in self.order]
        self.lanes = list(shape[len(results) :])  # of a base whose elements are vectors
        self.may_leave = {axis for axis, i in pairs if not op.in_bounds[i]}
        self.around = mask_around(op, machine)

    def locate(self, base: Any, at: Numbers, mask: Array | None) -> tuple[Any, Array | None]:
        """The NumPy index of the lanes that count, and which those are unless they all do."""
        mask = self.around[0] if mask is None else defined(mask)
        sizes = dict(zip(self.axes, self.shape, strict=True))
        ends = [index + sizes.get(axis, 1) for axis, index in enumerate(at)]
        if mask is None and all(
            0 <= a < b <= n for a, b, n in zip(at, ends, base.shape, strict=True)
        ):
            return (*(slice(a, ends[i]) if i in sizes else a for i, a in enumerate(at)), ...), None
        grids = dict(zip(self.axes, np.indices(self.shape), strict=True))
        places = [np.broadcast_to(a + grids.get(axis, 0), self.shape) for axis, a in enumerate(at)]
        active = np.ones(self.shape, bool) if mask is None else mask.reshape(self.shape)
        outside = [(each < 0) | (each >= n) for each, n in zip(places, base.shape, strict=True)]
        for axis in self.may_leave:
            active = active & ~outside[axis]
        if any((each & active).any() for each in outside):
            what = f"a transfer of the shape {self.shape} at {list(at)}"
            raise UndefinedBehavior(f"{what} is out of bounds for the shape {list(base.shape)}")
        return tuple([each[active] for each in places]), active


def transfer_read_op_run(op: vector.TransferReadOp, machine: Machine) -> Step:
    shape = shapes.declared_shape(op.vector.type)
    transfer = _Transfer(op, shape, machine)
    order = [
        *np.argsort(transfer.order),
        *range(len(transfer.shape), len(transfer.shape + transfer.lanes)),
    ]
    spread = (*(None if axis is None else slice(None) for axis in transfer.sources), ...)

    def run(base: Any, at: Numbers, padding: Any, mask: Array | None) -> Array:
        index, active = transfer.locate(base, at, mask)
        block = _read(base, index)
        if active is not None:
            whole = transfer.shape + transfer.lanes
            blank = moved(lambda x: np.broadcast_to(x, whole), array_of(padding, block.dtype))
            block = updated(blank, active, block)
        return moved(lambda x: np.broadcast_to(x.transpose(order)[spread], shape), block)

    return run


def transfer_write_op_run(op: vector.TransferWriteOp, machine: Machine) -> Step:
    shape = shapes.declared_shape(op.value_to_store.type)
    transfer = _Transfer(op, shape, machine)
    order = [*transfer.order, *range(len(transfer.order), len(shape))]

    def run(value: Array, base: Any, at: Numbers, mask: Array | None) -> list[Array]:
        index, active = transfer.locate(base, at, mask)
        block = value.transpose(order)
        return _write(base, index, block if active is None else moved(lambda x: x[active], block))

    return run
