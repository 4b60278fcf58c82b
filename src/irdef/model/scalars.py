"""The names of constant cases and scalar types."""

from __future__ import annotations

from . import expr as e
from .expr import Expr

_SIGNS = {"signless": "", "signed": "s", "unsigned": "u"}


def case_name(case: e.EnumCase) -> str:
    """The case's name in the spec."""
    return next(each.name for each in case.enum.cases if each.python_name == case.python_name)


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
            return f"{_SIGNS[case_name(sign)]}i{width}"
        case "builtin.float", (e.EnumCase() as float_format,):
            return case_name(float_format)
    return None
