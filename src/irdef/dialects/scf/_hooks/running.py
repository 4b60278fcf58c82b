"""Structured control flow. A parallel loop runs its steps in order."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from irdef.dialects import builtin, scf
from irdef.interpreter import Body, Machine, Step
from irdef.runtime import Value

from ..._running.shapes import points, steps

Values = Sequence[Any]


def execute_region_op_run(op: scf.ExecuteRegionOp, machine: Machine) -> Step:
    return lambda body: body()


def if_op_run(op: scf.IfOp, machine: Machine) -> Step:
    return lambda condition, then, otherwise: then() if condition else otherwise()


def index_switch_op_run(op: scf.IndexSwitchOp, machine: Machine) -> Step:
    numbers = {case: number for number, case in enumerate(op.cases)}

    def run(selector: int, default: Body, cases: Sequence[Body]) -> Values:
        number = numbers.get(operator.index(selector))
        return default() if number is None else cases[number]()

    return run


def for_op_run(op: scf.ForOp, machine: Machine) -> Step:
    type_ = op.step.type
    width = type_.width if isinstance(type_, builtin.IntegerType) else 64
    whole, half = 1 << width, (1 << width) >> 1

    def unsigned_steps(*bounds: int) -> Iterator[int]:
        counts = steps(*(each % whole for each in bounds))
        return iter(counts) if width == 1 else ((i + half) % whole - half for i in counts)

    def one_bit_steps(*bounds: int) -> range:
        return steps(*(-each for each in bounds))

    counts = unsigned_steps if op.unsigned_cmp else one_bit_steps if width == 1 else steps

    def run(lower: int, upper: int, step: int, carried: Values, body: Body) -> Values:
        for i in counts(lower, upper, step):
            carried = body(i, *carried)
        return carried

    return run


def while_op_run(op: scf.WhileOp, machine: Machine) -> Step:
    def run(carried: Values, before: Body, after: Body) -> Values:
        while True:
            goes_on, values = before(*carried)
            if not goes_on:
                results: Values = values
                return results
            carried = after(*values)

    return run


def condition_op_run(op: scf.ConditionOp, machine: Machine) -> Step:
    return lambda condition, values: (bool(condition), values)


def parallel_op_run(op: scf.ParallelOp, machine: Machine) -> Step:
    def run(lowers: Values, uppers: Values, strides: Values, totals: Values, body: Body) -> Values:
        for point in points(list(map(steps, lowers, uppers, strides))):
            terms, reductions = body(*point)
            totals = [f(a, b)[0] for f, a, b in zip(reductions, totals, terms, strict=True)]
        return totals

    return run


def reduce_op_run(op: scf.ReduceOp, machine: Machine) -> Step:
    return lambda terms, reductions: (terms, reductions)


def reduce_return_op_run(op: scf.ReduceReturnOp, machine: Machine) -> Step:
    return lambda value: (value,)


def forall_op_run(op: scf.ForallOp, machine: Machine) -> Step:
    """Each step sees the outputs as they were at the start, and changes private copies."""
    numbers: dict[Value, int] = {each: number for number, each in enumerate(op.shared_outs)}

    def run(lowers: Values, uppers: Values, strides: Values, outputs: Values, body: Body) -> Values:
        results = [each.copy() for each in outputs]
        for point in points(list(map(steps, lowers, uppers, strides))):
            for destination, change in body(*point, *outputs):
                results[numbers[destination]] = change(results[numbers[destination]])
        return results

    return run


def forall_in_parallel_op_run(op: scf.ForallInParallelOp, machine: Machine) -> Step:
    """The ops inside add to its state: each a destination, and what changes that tensor."""
    changes: list[tuple[Value, Callable[[Any], Any]]] = machine.state(op, list)

    def run(body: Body) -> Values:
        changes.clear()
        body()
        return tuple(changes)

    return run
