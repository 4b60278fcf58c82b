"""The hooks that toy.irdef declares."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irdef.dialects import builtin
from irdef.interpreter import Machine, Step
from irdef.runtime import Attribute, Operation, Type

from . import toy


def reshape_op_fold(op: toy.ReshapeOp, constants: Sequence[Attribute | None]) -> Attribute | None:
    (source,) = constants
    if not isinstance(source, builtin.DenseElementsAttr):
        return None
    return builtin.DenseElementsAttr.of_floats(source.floats(), op.result.type)


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    return toy.ConstantOp(value) if isinstance(value, builtin.DenseElementsAttr) else None


def matmul_op_run(op: toy.MatmulOp, machine: Machine) -> Step:
    return lambda lhs, rhs: lhs @ rhs


def transpose_op_run(op: toy.TransposeOp, machine: Machine) -> Step:
    return lambda matrix: matrix.T


def reshape_op_run(op: toy.ReshapeOp, machine: Machine) -> Step:
    shape = op.result.type.shape
    return lambda matrix: matrix.reshape(shape)


def print_op_run(op: toy.PrintOp, machine: Machine) -> Step:
    def run(matrix: Iterable[Iterable[float]]) -> None:
        for row in matrix:
            machine.write(", ".join(f"{number:g}" for number in row) + "\n")

    return run
