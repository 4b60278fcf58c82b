"""Calls. A function, as a value, is the op that defines it."""

from __future__ import annotations

from irdef.dialects import func
from irdef.interpreter import Machine, Step


def call_op_run(op: func.CallOp, machine: Machine) -> Step:
    return machine.function(machine.symbol(op, op.callee))


def call_indirect_op_run(op: func.CallIndirectOp, machine: Machine) -> Step:
    return lambda callee, operands: machine.function(callee)(operands)


def constant_op_run(op: func.ConstantOp, machine: Machine) -> Step:
    function = machine.symbol(op, op.value)
    return lambda: function
