"""Making and changing ops, types and attributes from Python values."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from .._current import current_context
from .._errors import VerifyError, mixed_contexts, not_a_context
from .._operation import Operation
from .._plain import items_of, plain
from .._uniqued import Attribute, Uniqued
from .._values import Value
from .errors import shown

if TYPE_CHECKING:
    from .._context import Context

T = TypeVar("T")
PerContext: TypeAlias = Callable[["Context"], T]


def per_context(make: PerContext[T]) -> PerContext[T]:
    """Make a constant once in each context."""

    def constant(context: Context) -> T:
        try:
            found: T = context._constants[make]
        except KeyError:
            found = context._constants[make] = make(context)
        return found

    return constant


def context_of(context: Context | None, *parts: object) -> Context:
    """The context that was given, else that of the first part to have one, else the current."""
    if context:
        return context
    pending = list(reversed(parts))
    while pending:
        part = pending.pop()
        if isinstance(part, Value):
            part = part._type
        if isinstance(part, Uniqued):
            return part.context
        if isinstance(part, (list, tuple)):
            pending += reversed(part)
    return current_context()


def context_for(
    cls: type[Operation], context: Context | None, operands: Sequence[object], *parts: object
) -> Context:
    """The context for a new op, once it is known to have the op, and the operands to be values."""
    for position, operand in enumerate(operands):
        if not isinstance(operand, Value):
            hint = "; pass one of its results" if isinstance(operand, Operation) else ""
            raise VerifyError(f"operand #{position} must be a Value, but is {operand!r}{hint}")
        context = context or operand._type.context
    context = context or context_of(None, parts)
    if not hasattr(context, "_ops"):
        raise not_a_context(context)
    # Before any rule, which would find two types different that read the same.
    for part in (*operands, *parts):
        for each in part if type(part) is tuple else (part,):
            item = each._type if isinstance(each, Value) else each
            if isinstance(item, Uniqued) and item.context is not context:
                raise mixed_contexts(f"{each!r}, given to '{cls.NAME}',")
    context._require_op(cls)
    return context


def sequence(items: Iterable[T]) -> tuple[T, ...]:
    if type(items) is tuple:
        return items
    if (listed := items_of(items)) is None:
        raise VerifyError(f"a sequence is needed, but {shown(items)} is given")
    return tuple(listed)


def reals(value: Any) -> Any:
    """Floats in place of integers, as Python allows wherever a float is expected."""
    if type(value) is float:
        return value
    value = plain(value)
    if isinstance(value, int) and type(value) is not bool:
        try:
            return float(value)
        except OverflowError:
            raise VerifyError("this integer is too large for a float") from None
    return tuple(map(reals, value)) if type(value) is tuple else value


def coerce(value: Any, kind: type, depth: int) -> Any:
    """A caller's value as a plain `kind`, inside `depth` levels of tuples."""
    if depth:
        items = sequence(value)
        if depth == 1 and (kind is object or {kind}.issuperset(map(type, items))):
            return items
        return tuple([coerce(item, kind, depth - 1) for item in items])
    if type(value) is kind:
        return value
    number = reals(value) if kind is float else plain(value)
    if kind is bool and isinstance(number, int) and number in (0, 1):
        return bool(number)
    if not isinstance(number, kind):
        raise VerifyError(f"{shown(value)} is no {kind.__name__}")
    return kind(number)


def to_attribute(value: Any, context: Context) -> Attribute | None:
    if value is None or isinstance(value, Attribute):
        return value
    return context._core.to_attribute(value, context)


def to_flag(value: object, context: Context) -> Attribute | None:
    if isinstance(value, Attribute):
        return value
    if value is not None and type(value := plain(value)) is not bool:
        raise VerifyError(f"a unit attribute is True or False, not {shown(value)}")
    return context._core.unit(context) if value else None


def with_defaults(op: T) -> T:
    """Store the default attributes of an op that a syntax hook has read."""
    if isinstance(op, Operation):
        op._set_attributes(op._with_defaults(op._attributes, op._context))
    return op
