"""A short cut for constructors of ops that have only single operands, attributes and results."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._current import entered
from .._making import fill
from .._operation import NO_ATTRIBUTES
from .._uniqued import Type, Uniqued
from .._values import Value, new_result
from .errors import UNDEFINED
from .schema import check_values

if TYPE_CHECKING:
    from .._context import Context
    from .op import Op


def fill_plain(op: Op, context: Context | None, arguments: Sequence[Any]) -> bool:
    """Fill and check the op. If it gives up, the general way does that, or says what is wrong."""
    schema = op._SCHEMA
    if not schema.is_plain:
        return False
    operands, given, types = [], [], {}
    for position, field in enumerate(schema.given):
        item = value = arguments[position]
        if field.role == "operand":
            if not isinstance(value, Value):
                return False
            operands.append(value)
            item = value._type
        elif field.role == "result":
            types[field] = value
        elif value is not None:
            given.append((field, value))
        if isinstance(item, Uniqued):
            if item.context is not (context := context or item.context):
                return False
        elif item is not None and not isinstance(item, (int, float, str)):
            return False  # it may hold types or attributes, which would name the context
    try:
        context = context or entered.contexts.get()[-1]
        if context._ops.get(op.NAME) is not type(op):
            return False
        attributes: dict[str, Any] = {}
        for field, value in given:
            if (attribute := schema.attributes[field.name].convert(value, context)) is not None:
                attributes[field.name] = attribute
        attributes = schema.with_defaults(attributes, context) or NO_ATTRIBUTES
        fill(op, context, tuple(operands), (), attributes, (), ())
        for field in schema.results.fields:
            type_ = types.get(field)
            if type_ is None and field.formula:
                if field.reason and not _may_infer(op, field.reason):
                    return False
                type_ = field.formula.of(op)
            if not isinstance(type_, Type):
                return False
            op._results += (new_result(type_, op, len(op._results)),)
        op._check()
    except UNDEFINED:
        return False
    return True


def _may_infer(op: Op, reason: str) -> bool:
    """A formula may rely on the constraints, and on the rules that are written before its own."""
    schema = op._SCHEMA
    schema.check_attributes(op._attributes)
    check_values(schema.operands, op._operands, range(len(op._operands)), op._attributes)
    return all(rule.title == reason for rule in op._LOCAL_RULES[:1]) and all(
        rule.title != reason for rule in op._LOCAL_RULES[1:]
    )
