"""Making constants, for `arith` and for the dialects that have none of their own."""

from __future__ import annotations

from irdef.dialects import arith, builtin
from irdef.runtime import Attribute, Operation, Type, Value


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if not isinstance(value, (builtin.IntegerAttr, builtin.FloatAttr, builtin.ElementsAttr)):
        return None
    if isinstance(type_, builtin.IntegerType) and type_.signedness != builtin.Signedness.SIGNLESS:
        return None
    if value.type is not type_:
        return None
    if isinstance(value, builtin.ElementsAttr):
        return _constant_op(value)
    # Each rule of a scalar has been tested here, and the constructor would take ten times as long.
    require_arith(type_)
    return Operation.create(arith.ConstantOp, (), [type_], {"value": value})


def make_constant(value: Attribute) -> Value:
    return _constant_op(value).results[0]


def _constant_op(value: Attribute) -> Operation:
    assert isinstance(value, builtin.TypedAttr)
    require_arith(value.type)
    return arith.ConstantOp(value)


def require_arith(type_: Type) -> None:
    """`scf` and `tensor` do without `arith` until a rewrite needs one of its ops."""
    if "arith" not in type_.context.dialects:
        type_.context.load(arith)
