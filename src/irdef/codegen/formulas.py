"""Lambdas over the fields of an op, a type or an attribute."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.model import expr as e
from irdef.model.definitions import Field
from irdef.model.expr import Expr
from irdef.model.partiality import needs_context

from .frame import Frame
from .helpers import Helpers


class Formula(Frame):
    """Lambdas whose parameters name what some expressions read: `self`, fields and `context`."""

    def __init__(self, helpers: Helpers, exprs: Iterable[Expr]) -> None:
        exprs = list(exprs)
        self.fields = list(dict.fromkeys(field for each in exprs for field in e.fields_in(each)))
        self.needs_context = any(map(needs_context, exprs))
        has_self = any(isinstance(node, e.This) for each in exprs for node in e.walk(each))
        names = [field.python_name for field in self.fields]
        self.parameters = ["self"] * has_self + names + ["context"] * self.needs_context
        super().__init__(helpers, self.parameters)

    def value(self, field: Field) -> str:
        return field.python_name

    def function(self, code: str) -> str:
        return f"lambda {', '.join(self.parameters)}".rstrip() + f": {code}"


def formula(helpers: Helpers, value: Expr) -> str:
    frame = Formula(helpers, [value])
    return frame.function(frame.code(value))
