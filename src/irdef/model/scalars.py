"""The names of constant scalar types."""

from __future__ import annotations

from . import expr as e
from .expr import Expr

_SIGNS = {"signless": "", "signed": "s", "unsigned": "u"}


def scalar_name(type_: Expr | None) -> str | None:
    """`i32`, `f16`, `index` or `none`, if the expression is such a constant."""
    type_ = type_ and e.bare(type_)
    if not isinstance(type_, e.Construct):
        return None
    match type_.ref.name, type_.arguments:
        case "builtin.index" | "builtin.none", ():
            return type_.ref.name.removeprefix("builtin.")
        case "builtin.integer", (e.Const(_, int(width)),):
            return f"i{width}"
        case "builtin.integer", (e.Const(_, int(width)), e.EnumCase() as sign):
            return f"{_SIGNS[sign.case.name]}i{width}"
        case "builtin.float", (e.EnumCase() as float_format,):
            return float_format.case.name
    return None
