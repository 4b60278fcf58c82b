"""The ops that have no body, and work on their operands as wholes."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import linalg
from irdef.dialects._running import shapes
from irdef.interpreter import Machine, MemRef, Step, UndefinedBehavior
from irdef.interpreter.arrays import Array, filled, masked, np, updated

Numbers = Sequence[int]


def softmax_op_run(op: linalg.SoftmaxOp, machine: Machine) -> Step:
    axis = op.dimension

    def run(source: Any, output: Any) -> Sequence[Array]:
        shapes.require_same_shape(source.shape, output.shape)
        source = source.read() if isinstance(source, MemRef) else source
        x = np.asarray(source)
        powers = np.exp(x - x.max(axis, keepdims=True, initial=-np.inf))
        result = (powers / powers.sum(axis, keepdims=True)).astype(x.dtype)
        result = masked(result, np.ma.getmaskarray(source).any(axis, keepdims=True))
        if not isinstance(output, MemRef):
            return [result]
        output.write(result)
        return []

    return run


def _tiling(
    op: linalg.PackOp | linalg.UnPackOp, packed: Numbers, plain: Numbers, tiles: Numbers
) -> tuple[list[int], list[int]]:
    """The shape that whole tiles cover, and the packed axes in the order of that shape's."""
    rank = len(plain)
    shapes.require_same_shape(packed[rank:], tiles)
    outer, inner = list(op.outer_dims_perm or range(rank)), list(op.inner_dims_pos)
    covered, order = [], list[int]()
    for axis in range(rank):
        own = [outer.index(axis), *([rank + inner.index(axis)] if axis in inner else [])]
        covered.append(int(np.prod([packed[each] for each in own])))
        order += own
    if any(a < b for a, b in zip(covered, plain, strict=True)):
        raise UndefinedBehavior(f"the tiles {list(packed)} do not cover the shape {list(plain)}")
    return covered, order


def pack_op_run(op: linalg.PackOp, machine: Machine) -> Step:
    def run(source: Array, packed: Array, padding: Any, tiles: Numbers) -> Array:
        covered, order = _tiling(op, packed.shape, source.shape, tiles)
        if padding is None:
            shapes.require_same_shape(covered, source.shape)
        else:
            corner = tuple(map(slice, source.shape))
            source = updated(filled(covered, padding, op.result.type), corner, source)
        return source.reshape([packed.shape[axis] for axis in order]).transpose(np.argsort(order))

    return run


def un_pack_op_run(op: linalg.UnPackOp, machine: Machine) -> Step:
    def run(packed: Array, plain: Array, tiles: Numbers) -> Array:
        covered, order = _tiling(op, packed.shape, plain.shape, tiles)
        return packed.transpose(order).reshape(covered)[(*map(slice, plain.shape), ...)]

    return run
