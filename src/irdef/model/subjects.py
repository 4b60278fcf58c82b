"""The expressions that stand for one field's values, or for their types."""

from __future__ import annotations

from collections.abc import Iterator

from . import expr as e
from . import fold
from . import kinds as k
from .constraint import Arity
from .definitions import Field, Role
from .expr import Expr, Primitive


def values_field(values: Expr) -> Field | None:
    """The field whose values, as a flat list, an expression is."""
    match values:
        case e.FieldRef(k.ListKind(k.ValueKind()), field):
            return field
        case e.Intrinsic(_, Primitive.LISTED | Primitive.FLATTEN, (e.FieldRef(_, field),)):
            return field if field.is_value else None
    return None


def typed_field(types: Expr) -> Field | None:
    """The field whose type, or list of types, an expression is."""
    match e.bare(types):
        case e.Intrinsic(_, Primitive.TYPE_OF, (value,)):
            inner = e.bare(value)
            return inner.field if isinstance(inner, e.FieldRef) else None
        case e.Intrinsic(_, Primitive.TYPES_OF, (values,)):
            return values_field(values)
    return None


def counted_field(expr: Expr) -> Field | None:
    """The field of which an expression asks only how many values it has, or whether any."""
    match expr:
        case e.Intrinsic(
            _,
            Primitive.LEN | Primitive.TRUTH,
            (e.FieldRef(_, field) | e.Intrinsic(_, Primitive.LISTED, (e.FieldRef(_, field),)),),
        ):
            is_list = isinstance(expr.arguments[0].kind, k.ListKind)
            return field if field.is_value and is_list else None
    return None


def named_field(value: Expr) -> Field | None:
    """The field that a value is, if it is a single one."""
    inner = e.bare(value)
    return inner.field if isinstance(inner, e.FieldRef) and inner.field.arity is Arity.ONE else None


def field_ref(field: Field) -> Expr:
    return e.FieldRef(field.kind, field)


def types_of_field(field: Field) -> Expr:
    """A single value's type, or the list of a field's types."""
    values = field_ref(field)
    return fold.type_of(values) if field.arity is Arity.ONE else fold.types_of(fold.listed(values))


def shown_fields(condition: Expr) -> Iterator[tuple[str, Expr]]:
    for field in e.fields_in(condition):
        if field.arity is Arity.MIXED:
            sizes = e.Intrinsic(k.ListKind(k.Scalar.SIZE), Primitive.SIZES, (field_ref(field),))
            yield field.name, sizes
        elif field.is_value:
            is_one = field.arity is Arity.ONE
            yield f"{field.name}.type" if is_one else f"types({field.name})", types_of_field(field)
        elif field.role in (Role.ATTRIBUTE, Role.PARAMETER):
            yield field.name, field_ref(field)
