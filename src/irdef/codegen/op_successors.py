"""The methods that read and change what an op passes to its successors."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import fold
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.subjects import field_ref

from .annotations import sequence
from .frame import Frame
from .helpers import Helpers
from .views import FunctionView


def successor_methods(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    yield from _successor_operands(helpers, op)
    yield from _pass_to(helpers, op)


def _successor_operands(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    successors = op.having(Role.SUCCESSOR)
    if not any(field.companion for field in successors):
        return
    frame, names = Frame(helpers, ["index"]), helpers.names
    items = ", ".join(_forwarded(frame, field) for field in successors)
    returns = f"{names.python('tuple')}[{names.runtime('Value')}, ...] | None"
    passed = frame.locals.fresh("passed")
    frame.line(f"{passed}: {sequence(returns, names)} = [{items}]")
    frame.line(f"return {passed}[index]")
    yield frame.finish("successor_operands", ["self", f"index: {names.python('int')}"], returns)


def _forwarded(frame: Frame, successor: Field) -> str:
    operand = successor.companion
    if successor.arity is Arity.ONE:
        return frame.code(fold.listed(field_ref(operand))) if operand else "None"
    nothing = f"[None] * {frame.names.python('len')}({frame.value(successor)})"
    return f"*{frame.value(operand) if operand else nothing}"


def _pass_to(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    successors = op.having(Role.SUCCESSOR)
    operands = [field.companion for field in successors if field.companion]
    if not operands or len(operands) < len(successors):
        return
    if any(each.arity in (Arity.ONE, Arity.OPTIONAL) for each in operands):
        return
    if any(field.arity is not Arity.ONE for field in successors[:-1]):
        return
    frame, names = Frame(helpers, ["index", "values"]), helpers.names
    values = sequence(names.runtime("Value"), names)
    passed = frame.locals.fresh("passed")
    items = ", ".join(_forwarded(frame, field) for field in successors)
    frame.line(f"{passed}: {names.python('list')}[{values}] = [{items}]")
    frame.line(f"{passed}[index] = values")
    for position, (field, operand) in enumerate(zip(successors, operands, strict=True)):
        share = position if field.arity is Arity.ONE else f"{position}:"
        frame.line(f"self.{operand.python_name} = {passed}[{share}]")
    yield frame.finish("_pass_to", ["self", f"index: {names.python('int')}", f"values: {values}"])
