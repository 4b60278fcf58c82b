"""What passes ask of the dialect."""

from __future__ import annotations

from irdef.dialects import builtin, stablehlo
from irdef.runtime import Attribute, Effect, EffectKind, Operation, Type


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if not isinstance(value, builtin.ElementsAttr):
        return None
    return stablehlo.ConstantOp(value, output_type=type_)


def custom_call_op_effects(op: stablehlo.CustomCallOp) -> tuple[Effect, ...]:
    """It has none only if it says so."""
    is_pure = op.has_side_effect_attr is not None and not op.has_side_effect
    return () if is_pure else tuple(map(Effect, EffectKind))
