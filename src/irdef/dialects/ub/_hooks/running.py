"""Poison, and the place that no run may reach."""

from __future__ import annotations

from typing import Any, NoReturn

from irdef.dialects import builtin, ub
from irdef.interpreter import POISON, Machine, Step, UndefinedBehavior


def poison_op_run(op: ub.PoisonOp, machine: Machine) -> Step:
    type_ = op.result.type
    value: Any = POISON
    is_array = isinstance(type_, builtin.RankedTensorType | builtin.VectorType)
    if is_array and all(isinstance(size, int) for size in getattr(type_, "shape", ())):
        from irdef.interpreter.arrays import filled

        value = filled(getattr(type_, "shape", ()), POISON, type_)
    return lambda: value


def unreachable_op_run(op: ub.UnreachableOp, machine: Machine) -> Step:
    def run() -> NoReturn:
        raise UndefinedBehavior("it was reached")

    return run
