"""An op's `__init__`, which gives the runtime's `build` a typed signature."""

from __future__ import annotations

from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.kinds import widened

from .annotations import sequence
from .constraints import given
from .frame import Frame
from .helpers import Helpers
from .views import FunctionView


def constructor(helpers: Helpers, op: Op) -> FunctionView:
    frame, names = Frame(helpers), helpers.names
    fields = [
        field
        for field in op.fields
        if field in op.given_results
        or not (field.role in (Role.RESULT, Role.ARGUMENT) or field in op.derived)
    ]
    frame.line(frame.call("build", "self", "loc", "context", *(f.argument_name for f in fields)))
    parameters = [
        "self",
        *(_parameter(frame, op, field) for field in fields if field.is_positional),
        "*",
        *(_parameter(frame, op, field) for field in fields if not field.is_positional),
        f"loc: {names.runtime('Location')} | None = None",
        f"context: {names.runtime('Context')} | None = None",
    ]
    return frame.finish("__init__", parameters)


def _parameter(frame: Frame, op: Op, field: Field) -> str:
    name = field.argument_name
    if field.role in (Role.RESULT, Role.REGION):
        item = frame.names.runtime("Type" if field.role is Role.RESULT else "Region")
        if field.arity is Arity.VARIADIC:
            absent = "| None = None" if field in op.default_lists else "= ()"
            return f"{name}: {sequence(item, frame.names)} {absent}"
        return f"{name}: {item}" if op.needs_type_of(field) else f"{name}: {item} | None = None"
    if field.arity is Arity.FLAG:
        return f"{name}: {frame.annotation(field.kind)} = False"
    if field.role is Role.ATTRIBUTE:
        kind = given(frame.names, field.constraint)
        return f"{name}: {kind}" if field.is_positional else f"{name}: {kind} | None = None"
    absent = "" if field.is_positional else " = ()" if field.is_empty_by_default else " = None"
    return f"{name}: {frame.annotation(widened(field.kind))}{absent}"
