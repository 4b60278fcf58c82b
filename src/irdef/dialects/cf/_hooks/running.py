"""Branches. The step of each gives the number of the successor to take."""

from __future__ import annotations

import operator

from irdef.dialects import cf
from irdef.interpreter import AssertionFailure, Machine, Step


def assert_op_run(op: cf.AssertOp, machine: Machine) -> Step:
    def run(holds: int) -> None:
        if not holds:
            raise AssertionFailure(op.msg)

    return run


def branch_op_run(op: cf.BranchOp, machine: Machine) -> Step:
    return lambda passed: 0


def cond_branch_op_run(op: cf.CondBranchOp, machine: Machine) -> Step:
    return lambda condition, if_true, if_false: 0 if condition else 1


def switch_op_run(op: cf.SwitchOp, machine: Machine) -> Step:
    values = op.case_values.integers() if op.case_values else ()
    cases = {value: number for number, value in reversed(list(enumerate(values, 1)))}
    return lambda flag, default, passed: cases.get(operator.index(flag), 0)
