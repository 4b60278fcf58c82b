"""The properties that read and change an op's fields."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role, Segments
from irdef.model.naming import attribute_name

from .frame import Frame
from .helpers import Helpers, write_result
from .literals import string, tuple_of
from .op_constructor import accepted
from .op_frames import attribute_value, place_among, stored_items
from .views import FunctionView


def accessors(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    for field in op.fields:
        is_inherited = field.python_name == f"{field.role.value}s"
        if field.role is Role.ATTRIBUTE:
            yield from _attribute_value(helpers, op, field)
            yield from _attribute_itself(helpers, op, field)
        elif not is_inherited or (field.is_value and field.constraint.kind != k.ANY_TYPE):
            yield _getter(helpers, op, field, is_inherited)
            if field.role in (Role.OPERAND, Role.SUCCESSOR):
                yield _setter(helpers, op, field)


def _property(frame: Frame, name: str, returns: str, doc: str = "") -> FunctionView:
    return frame.finish(name, ["self"], returns, [frame.names.python("property")], doc)


def _setting(frame: Frame, name: str, annotation: str) -> FunctionView:
    return frame.finish(name, ["self", f"value: {annotation}"], decorators=[f"{name}.setter"])


def _frame(helpers: Helpers) -> Frame:
    return Frame(helpers, ["value"], context="self._context")


def _getter(helpers: Helpers, op: Op, field: Field, is_inherited: bool) -> FunctionView:
    frame = _frame(helpers)
    if field.role is Role.ARGUMENT and field.companion:
        siblings = [each for each in op.having(Role.ARGUMENT) if each.companion is field.companion]
        arguments = frame.locals.fresh("arguments")
        any_value = f"{frame.names.runtime('Value')}[{frame.names.typing('Any')}]"
        source = f"{frame.value(field.companion)}.arguments"
        frame.line(f"{arguments}: {frame.names.python('tuple')}[{any_value}, ...] = {source}")
        code = arguments + place_among(siblings, field)
    else:
        code = stored_items(op, field)
    if field.arity is Arity.OPTIONAL:
        code = frame.call("sole", code)
    elif field.role is Role.OPERAND and field.companion:
        code = frame.call(
            "mixed" if field.arity is Arity.MIXED else "grouped", code, frame.value(field.companion)
        )
    frame.line(f"return {code}")
    if is_inherited and field.role is Role.RESULT:  # it must narrow `Operation.results`
        result = f"{frame.names.runtime('OpResult')}[{frame.annotation(field.constraint.kind)}]"
        returns = f"{frame.names.python('tuple')}[{result}, ...]"
    else:
        returns = frame.annotation(field.kind, is_stored=True)
    return _property(frame, field.python_name, returns, field.doc)


def _setter(helpers: Helpers, op: Op, field: Field) -> FunctionView:
    frame, siblings = _frame(helpers), op.having(field.role)
    position, annotation = siblings.index(field), accepted(frame, field)
    if field.arity not in (Arity.ONE, Arity.OPTIONAL):
        annotation += " | None"
        frame.guard("value is None", "value = ()")
    if field.role is Role.SUCCESSOR:
        own = "value" if field.arity is Arity.ONE else f"*{frame.call('sequence', 'value')}"
        others = (
            ("" if each.arity is Arity.ONE else "*") + stored_items(op, each) for each in siblings
        )
        blocks = (
            own if each is field else code for each, code in zip(siblings, others, strict=True)
        )
        frame.line(f"self.successors = {tuple_of(blocks)}")
    elif op.segments[Role.OPERAND] is Segments.FIXED:
        frame.line(f"self.set_operand({position}, value)")
    elif field.companion:
        split = frame.call("unmix" if field.arity is Arity.MIXED else "ungroup", "value")
        frame.line(f"values, integers = {split}")
        frame.line(f"self._OPERANDS.assign(self, {position}, values)")
        stored = helpers.stored(field.companion, "integers", frame)
        frame.line(frame.call("set_attribute", "self", string(field.companion.name), stored))
    else:
        values = "(value,)" if field.arity is Arity.ONE else "value"
        if field.arity is Arity.OPTIONAL:
            values = frame.call("listed", "value")
        frame.line(f"self._OPERANDS.assign(self, {position}, {values})")
    return _setting(frame, field.python_name, annotation)


def _stored(field: Field) -> str:
    key = string(field.name)
    return f"self._attributes[{key}]" if field.is_required else f"self._attributes.get({key})"


def _stored_kind(frame: Frame, field: Field) -> str:
    kind = field.constraint.kind
    return frame.annotation(kind if field.is_required else k.optional(kind))


def _fetch_stored(frame: Frame, field: Field) -> str:
    attribute = frame.locals.fresh("attribute")
    frame.line(f"{attribute}: {_stored_kind(frame, field)} = {_stored(field)}")
    return attribute


def _return_stored(frame: Frame, field: Field) -> None:
    attribute = _fetch_stored(frame, field) if field.is_required else _stored(field)
    frame.line(f"return {attribute}")


def _attribute_value(helpers: Helpers, op: Op, field: Field) -> Iterator[FunctionView]:
    frame, key = _frame(helpers), string(field.name)
    if field.arity is Arity.FLAG:
        frame.line(f"return {key} in self._attributes")
    elif field.default is None and field.constraint.view is None:
        _return_stored(frame, field)
    else:
        write_result(frame, attribute_value(frame, field, _fetch_stored(frame, field)))
    yield _property(frame, field.python_name, frame.annotation(field.kind), field.doc)
    if field not in op.derived:
        frame = _frame(helpers)
        frame.line(frame.call("set_attribute", "self", key, helpers.stored(field, "value", frame)))
        yield _setting(frame, field.python_name, accepted(frame, field))


def _attribute_itself(helpers: Helpers, op: Op, field: Field) -> Iterator[FunctionView]:
    frame, name = _frame(helpers), attribute_name(field.name)
    kind = _stored_kind(frame, field)
    _return_stored(frame, field)
    yield _property(frame, name, kind)
    if field not in op.derived:
        frame = _frame(helpers)
        frame.line(frame.call("set_attribute", "self", string(field.name), "value"))
        yield _setting(frame, name, kind)
