"""Loops, conditions and accesses whose indices are affine."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from irdef.dialects import affine, builtin
from irdef.dialects._running import kinds, shapes
from irdef.dialects._running.maps import affine_function, map_function
from irdef.dialects._running.transfers import transfer, window
from irdef.interpreter import POISON, Body, Machine, MemRef, Step, UndefinedBehavior, broadcasting
from irdef.runtime import Operation

Numbers = Sequence[int]
Values = Sequence[Any]


def _wrapped(index: Any) -> Any:
    """An array has wrapped already."""
    return (index + 2**63) % 2**64 - 2**63 if type(index) is int else index


def _of_results(map_: builtin.AffineMapAttr, pick: Callable[[Iterable[int]], int]) -> Step:
    evaluate = map_function(map_)
    return lambda operands: (
        POISON if POISON in operands else pick(map(_wrapped, evaluate(operands)))
    )


def affine_apply_op_run(op: affine.AffineApplyOp, machine: Machine) -> Step:
    evaluate = map_function(op.map)

    def run(operands: Values) -> Any:
        for each in operands:
            if each is POISON:
                return POISON
        return _wrapped(evaluate(operands)[0])

    is_of_dimensions = op.map.symbols == 0 and not op.map.results[0].is_symbolic
    return broadcasting(run) if is_of_dimensions else run


def affine_min_op_run(op: affine.AffineMinOp, machine: Machine) -> Step:
    return _of_results(op.map, min)


def affine_max_op_run(op: affine.AffineMaxOp, machine: Machine) -> Step:
    return _of_results(op.map, max)


def affine_delinearize_index_op_run(op: affine.AffineDelinearizeIndexOp, machine: Machine) -> Step:
    count = len(op.results)

    def run(index: Any, basis: Numbers) -> Values:
        if min(basis, default=1) <= 0:
            raise UndefinedBehavior(f"the basis {list(basis)} is not positive")
        if index is POISON:
            return [POISON] * count
        digits = []
        for size in basis[::-1][: count - 1]:
            index, digit = divmod(index, size)
            digits.append(digit)
        return [index, *reversed(digits)]

    return run


def affine_linearize_index_op_run(op: affine.AffineLinearizeIndexOp, machine: Machine) -> Step:
    def run(indices: Values, basis: Values) -> Any:
        if POISON in indices or POISON in basis:
            return POISON
        inner = basis[len(basis) - len(indices) + 1 :]
        return _wrapped(sum([i * math.prod(inner[axis:]) for axis, i in enumerate(indices)]))

    return run


def affine_for_op_run(op: affine.AffineForOp, machine: Machine) -> Step:
    lower, upper = map_function(op.lower_bound_map), map_function(op.upper_bound_map)
    step = op.step

    def run(lowers: Numbers, uppers: Numbers, carried: Values, body: Body) -> Values:
        for i in shapes.steps(max(lower(lowers)), min(upper(uppers)), step):
            carried = body(i, *carried)
        return carried

    return run


def affine_if_op_run(op: affine.AffineIfOp, machine: Machine) -> Step:
    evaluate = affine_function(op.condition.constraints, op.condition.dimensions)
    equalities = op.condition.equalities

    def run(operands: Numbers, then: Body, otherwise: Body) -> Values:
        pairs = zip(evaluate(operands), equalities, strict=True)
        holds = all(n == 0 if is_equality else n >= 0 for n, is_equality in pairs)
        return then() if holds else otherwise()

    return run


def _groups(values: Numbers, sizes: Numbers) -> list[Numbers]:
    return [
        values[end - n : end] for n, end in zip(sizes, itertools.accumulate(sizes), strict=True)
    ]


def affine_parallel_op_run(op: affine.AffineParallelOp, machine: Machine) -> Step:
    lower, upper = map_function(op.lower_bounds_map), map_function(op.upper_bounds_map)
    split = op.lower_bounds_map.dimensions + op.lower_bounds_map.symbols
    starts, combiners = [], list[Step]()
    for kind, result in zip(op.reductions, op.results, strict=True):
        name = kinds.arith_name(kind.name, result.type)
        if name == "arith.assign":
            starts.append(POISON)
            combiners.append(lambda old, new: new)
        else:
            combiners.append(kinds.meaning(name, *[result.type] * 3, of_arrays=False))
            starts.append(kinds.identity(name, result.type))

    def run(operands: Numbers, body: Body) -> Values:
        lowers = map(max, _groups(lower(operands[:split]), op.lower_bounds_groups))
        uppers = map(min, _groups(upper(operands[split:]), op.upper_bounds_groups))
        totals = starts
        for point in shapes.points(list(map(shapes.steps, lowers, uppers, op.steps))):
            totals = [f(a, b) for f, a, b in zip(combiners, totals, body(*point), strict=True)]
        return totals

    return run


def affine_load_op_run(op: affine.AffineLoadOp, machine: Machine) -> Step:
    place = map_function(op.map)
    return MemRef.load if op.map.is_identity else lambda memory, at: memory.load(place(at))


def affine_store_op_run(op: affine.AffineStoreOp, machine: Machine) -> Step:
    place = map_function(op.map)
    return lambda value, memory, at: memory.store(value, place(at))


def affine_vector_load_op_run(op: affine.AffineVectorLoadOp, machine: Machine) -> Step:
    place, shape = map_function(op.map), shapes.declared_shape(op.result.type)
    return lambda memory, at: window(memory, place(at), shape).read()


def affine_vector_store_op_run(op: affine.AffineVectorStoreOp, machine: Machine) -> Step:
    place = map_function(op.map)
    return lambda value, memory, at: window(memory, place(at), value.shape).write(value)


def affine_dma_start_op_run(op: affine.AffineDmaStartOp, machine: Machine) -> Step:
    maps = op.src_map, op.dst_map, op.tag_map
    target, tag, count = itertools.accumulate(1 + m.dimensions + m.symbols for m in maps)
    source_at, target_at = map_function(op.src_map), map_function(op.dst_map)

    def run(given: Values) -> None:
        places = (
            given[0],
            source_at(given[1:target]),
            given[target],
            target_at(given[target + 1 : tag]),
        )
        transfer(*places, given[count], given[count + 1 :])

    return run


def nothing_run(op: Operation, machine: Machine) -> Step:
    return lambda *operands: None
