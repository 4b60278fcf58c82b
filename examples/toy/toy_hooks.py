"""The hooks that toy.irdef declares."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import Attribute, Operation, Type

from . import toy


def reshape_op_fold(op: toy.ReshapeOp, constants: Sequence[Attribute | None]) -> Attribute | None:
    (source,) = constants
    if not isinstance(source, builtin.DenseElementsAttr):
        return None
    return builtin.DenseElementsAttr.of_floats(source.floats(), op.result.type)


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    return toy.ConstantOp(value) if isinstance(value, builtin.DenseElementsAttr) else None
