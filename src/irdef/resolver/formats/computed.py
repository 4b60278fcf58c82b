"""The directives that hold an expression: `when`, `let`, `assume` and `literal`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from irdef.diagnostics import Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, ItemSpelling
from irdef.model.definitions import Field, Role
from irdef.model.expr import Expr, Primitive
from irdef.model.subjects import counted_field, named_field, typed_field
from irdef.parser import tree

from ..expressions import checking
from ..expressions.coercion import coerce

if TYPE_CHECKING:
    from .reader import FormatReader

_TYPES = k.ListKind(k.ANY_TYPE)
_VALUES = {
    Arity.ONE: k.ANY_VALUE,
    Arity.OPTIONAL: k.optional(k.ANY_VALUE),
    Arity.VARIADIC: k.ListKind(k.ANY_VALUE),
}


def read_computed(reader: FormatReader, node: tree.Computed) -> f.Element | None:
    if node.target is None:
        return f.When(node.span, checking.condition(node.value, reader.scope))
    if node.keyword == "literal":
        return _literal(reader, node, node.target)
    before = dict(reader.spelled)
    target = reader.derived_target(node.target)
    if target is None:
        return None
    if isinstance(target, f.Types):
        found = list(_types(reader, node, target))
    else:
        found = list(_value(reader, node, target))
    reader.spelled, after = before, reader.spelled
    for each in found[:1]:
        _check_is_known(reader, each.value, node.value.span)
    reader.spelled = after
    if node.keyword == "assume":
        found = [attrs.evolve(each, is_checked=False) for each in found]
    return f.Fragment(node.span, tuple(found))


def _literal(reader: FormatReader, node: tree.Computed, target: tree.Element) -> f.Element | None:
    type_ = checking.expect(node.value, reader.scope, k.ANY_TYPE)
    _check_is_known(reader, type_, node.value.span)
    if (field := reader.field(target)) is None:
        return None
    if not k.fits(field.constraint.kind, k.ANY_ATTRIBUTE):
        reader.invalid("`literal` takes an attribute, and then its type", target.span)
        return None
    reader.variable(field, node.span, is_qualified=False)
    return f.Slot(
        node.span, field, ItemSpelling(k.Category.ATTRIBUTE, value_type=type_, is_literal=True)
    )


def _types(reader: FormatReader, node: tree.Computed, target: f.Types) -> Iterator[f.Derived]:
    scope, whole = reader.scope, target.target
    value = checking.check(node.value, scope)
    is_single = isinstance(whole, Field) and whole.arity is Arity.ONE
    if isinstance(value.kind, k.ListKind) and not is_single:
        yield f.Derived(node.span, target, coerce(value, _TYPES, node.value.span, scope))
        return
    value = coerce(value, k.ANY_TYPE, node.value.span, scope)
    for field in [whole] if isinstance(whole, Field) else reader.having(whole):
        is_each = field.arity is not Arity.ONE
        if is_each and field not in reader.spelled:
            hint = "give a list of types, or put this after the values"
            reader.invalid(f"nothing tells how many values `{field.name}` has", node.span, hint)
        yield f.Derived(node.span, f.Types(target.span, field), value, is_each=is_each)


def _value(reader: FormatReader, node: tree.Computed, target: f.Slot) -> Iterator[f.Derived]:
    scope, field = reader.scope, target.field
    if field.role not in (Role.OPERAND, Role.ATTRIBUTE, Role.PARAMETER):
        reader.invalid(f"a {field.role.value} cannot be derived", target.span, "spell it")
        return
    is_plain = field.role is Role.OPERAND and field.arity in _VALUES
    wanted = _VALUES[field.arity] if is_plain else field.kind
    value = checking.check(node.value, scope, wanted)
    if field.role is Role.ATTRIBUTE:
        view = field.constraint.view
        is_one_way = view is not None and view.wrap is None and field.arity is not Arity.FLAG
        is_itself = k.fits(value.kind, k.optional(k.ANY_ATTRIBUTE)) and value != e.NONE
        wanted = field.constraint.kind if is_one_way or is_itself else wanted
        wanted = wanted if field.is_required else k.optional(wanted)
    value = coerce(value, wanted, node.value.span, scope)
    yield f.Derived(node.span, target, value)
    if is_plain and not field.constraint.fixed and (f.Types, field) not in reader.spelled:
        types = (
            fold.type_of(value) if field.arity is Arity.ONE else fold.types_of(fold.listed(value))
        )
        typed = reader.claim_whole(f.Types(target.span, field))
        yield f.Derived(node.span, typed, types, is_checked=False)


def _check_is_known(reader: FormatReader, value: Expr, span: Span) -> None:
    """The parser computes a value where it stands, from what it has read by then."""
    reader.read_by_parser.update(e.fields_in(value))
    for missing in dict.fromkeys(_unknown(reader, value)):
        hint = "move this further on in the format" if missing != "self" else "name the fields"
        reader.invalid(f"the parser needs `{missing}` here, before it has that", span, hint)


def _unknown(reader: FormatReader, value: Expr) -> Iterator[str]:
    def has_types(field: Field) -> bool:
        is_counted = field.arity is Arity.ONE or field in reader.spelled
        return (f.Types, field) in reader.spelled or bool(field.constraint.fixed and is_counted)

    if isinstance(value, e.This):
        yield "self"
    elif isinstance(value, e.Intrinsic) and value.primitive is Primitive.SSA_NAME:
        named = named_field(value.arguments[0])
        if (
            named
            and named not in reader.spelled
            and (named.role is not Role.RESULT or named.item_of)
        ):
            yield f"${named.name}"
    elif (field := counted_field(value)) and field.role is not Role.RESULT:
        yield from [f"${field.name}"] * (field not in reader.spelled)
    elif field := typed_field(value) or counted_field(value):
        yield from [f"type(${field.name})"] * (not has_types(field))
    elif isinstance(value, e.FieldRef):
        field = value.field
        in_dictionary = field.role is Role.ATTRIBUTE and f.AttrDict in reader.spelled
        if field not in reader.spelled and not in_dictionary:
            yield f"${field.name}"
        elif field.role is Role.ARGUMENT or (field.is_value and not has_types(field)):
            yield f"type(${field.name})"
    else:
        for child in e.children(value):
            yield from _unknown(reader, child)
