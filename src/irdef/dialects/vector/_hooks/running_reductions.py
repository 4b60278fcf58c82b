"""Reductions, scans and products of vectors."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects import builtin, vector
from irdef.dialects._running import kinds
from irdef.dialects._running.reducing import reduced
from irdef.dialects._running.shapes import element_type
from irdef.interpreter import Machine, Step, dtype_of
from irdef.interpreter.arrays import Array, array_of, moved, np, scalar_at, wrapped
from irdef.runtime import Operation, Type

from .running_masks import chosen, mask_around


class _Combiner:
    """An op's kind, at the type of its result, and under the mask around it."""

    def __init__(self, op: Operation, kind: vector.CombiningKind, machine: Machine) -> None:
        self.type: Type = op.results[0].type
        self.element, self.dtype = element_type(self.type), dtype_of(self.type)
        self.name = kinds.arith_name(kind.name, self.element)
        self.combine = kinds.meaning(self.name, *[self.element] * 3)
        self.mask = mask_around(op, machine)
        self.identity = wrapped(np.array(kinds.identity(self.name, self.element)), self.element)

    def multiplier(self) -> Step:
        return kinds.meaning(kinds.arith_name("mul", self.element), *[self.element] * 3)

    def reduce(self, start: Any, terms: Array, axes: Sequence[int]) -> Array:
        if self.mask[0] is not None:
            terms = chosen(self.mask[0], terms, self.identity)
        return reduced(self.name, self.combine, array_of(start, self.dtype), terms, axes)

    def result(self, array: Array) -> Any:
        return array if isinstance(self.type, builtin.VectorType) else scalar_at(array)


def reduction_op_run(op: vector.ReductionOp, machine: Machine) -> Step:
    by = _Combiner(op, op.kind, machine)
    return lambda x, acc: by.result(
        by.reduce(by.identity if acc is None else acc, x, range(x.ndim))
    )


def multi_dim_reduction_op_run(op: vector.MultiDimReductionOp, machine: Machine) -> Step:
    by, axes = _Combiner(op, op.kind, machine), sorted(op.reduction_dims)
    return lambda source, acc: by.result(by.reduce(acc, source, axes))


def scan_op_run(op: vector.ScanOp, machine: Machine) -> Step:
    combine, axis = _Combiner(op, op.kind, machine).combine, op.reduction_dim

    def run(source: Array, initial: Array) -> Sequence[Array]:
        rows = [source[(*[slice(None)] * axis, i, ...)] for i in range(source.shape[axis])]
        first, *rest = rows if op.inclusive else [initial, *rows[:-1]]
        totals = [first]
        for row in rest:
            totals.append(combine(totals[-1], row))
        return moved(lambda *xs: np.stack(xs, axis), *totals), totals[-1]

    return run


def outer_product_op_run(op: vector.OuterProductOp, machine: Machine) -> Step:
    by = _Combiner(op, op.kind, machine)
    multiply = by.multiplier()
    fused = kinds.meaning("vector.fma", *[by.element] * 4) if by.name == "arith.addf" else None

    def run(lhs: Array, rhs: Any, acc: Array | None) -> Array:
        rhs = array_of(rhs, by.dtype)
        lhs = lhs[:, None] if rhs.ndim else lhs
        if acc is None:
            return multiply(lhs, rhs)
        result = fused(lhs, rhs, acc) if fused else by.combine(multiply(lhs, rhs), acc)
        return result if by.mask[0] is None else chosen(by.mask[0], result, acc)

    return run


def contraction_op_run(op: vector.ContractionOp, machine: Machine) -> Step:
    by, count = _Combiner(op, op.kind, machine), len(op.iterator_types)
    multiply = by.multiplier()
    left, right, kept = ([each.value for each in map_.results] for map_ in op.indexing_maps)
    cut = [axis for axis in range(count) if axis not in kept]
    order = np.argsort(kept)

    def spread(array: Array, axes: list[int]) -> Array:
        """With an axis for each loop, and elements as wide as the result's."""
        array = wrapped(array, by.element).transpose(np.argsort(axes))
        return array[(*(slice(None) if axis in axes else None for axis in range(count)), ...)]

    def run(lhs: Array, rhs: Array, acc: Any) -> Any:
        terms = multiply(spread(lhs, left), spread(rhs, right))
        total = by.reduce(array_of(acc, by.dtype).transpose(order), terms, cut)
        return by.result(total.transpose(np.argsort(order)))

    return run
