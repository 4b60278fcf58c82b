"""`(body)*` and `(body):(separator)*`, in which each list stands for its current item."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Constraint, ItemSpelling, ListSpelling, Plain, Spelling
from irdef.model.definitions import Field, Role
from irdef.model.kinds import Kind, Scalar
from irdef.model.subjects import field_ref
from irdef.parser import tree

from ..expressions import combinators

if TYPE_CHECKING:
    from .reader import FormatReader

_ITEM_ARITIES = {Arity.VARIADIC: Arity.ONE, Arity.GROUPS: Arity.VARIADIC, Arity.MIXED: Arity.MIXED}
_PLAIN: dict[Kind, Plain] = {
    Scalar.INT: Plain.INT,
    Scalar.SIZE: Plain.SIZE,
    Scalar.FLOAT: Plain.FLOAT,
    Scalar.BOOL: Plain.BOOL,
    Scalar.STRING: Plain.STRING,
}


def read_repeat(reader: FormatReader, node: tree.Repeat) -> f.Element | None:
    scope, before = reader.scope, set(reader.spelled)
    named = {name: field_ref(field) for name, field in scope.fields.items()} | dict(scope.variables)
    items = {v.field: _item(v.field) for v in named.values() if isinstance(v, e.FieldRef)}
    current = {
        name: field_ref(item)
        for name, value in named.items()
        if isinstance(value, e.FieldRef) and (item := items[value.field])
    }
    reader.depths.update({item: reader.depth for item in items.values() if item})
    with reader.inside(scope.but(variables={**scope.variables, **current})):
        body = reader.elements(node.body)
    separator = reader.elements(node.separator)
    if not reader.is_sound:
        return None
    own = {item for item in items.values() if item}
    marks = {key: span for key, span in reader.spelled.items() if key not in before}
    parts = [
        f.Types(s, key[1]) if isinstance(key, tuple) else f.Slot(s, key)
        for key, s in marks.items()
        if isinstance(key, tuple | Field)
    ]
    repeated = [each for each in parts if _target(each) in own]
    if not repeated and parts:
        return f.Fragment(node.span, body)  # a single value is its only item
    _check(reader, node, body, separator, [each for each in parts if each not in repeated])
    if not repeated or len(parts) < len(marks):
        reader.invalid(
            "a repetition holds lists, and no `attr-dict`", node.span, "put `$list` in it"
        )
        return None
    repeated.sort(key=lambda each: _field(each).role is Role.ARGUMENT)  # the first tells the length
    reader.check_locals(marks)
    reader.spelled = {key: span for key, span in reader.spelled.items() if key in before}
    lists = [reader.claim_whole(_whole(each)) for each in repeated]
    return f.Repeat(node.span, tuple(lists), tuple(repeated), body, separator)


def _check(
    reader: FormatReader,
    node: tree.Repeat,
    body: tuple[f.Element, ...],
    separator: tuple[f.Element, ...],
    others: list[f.Slot | f.Types],
) -> None:
    for each in others:
        if not isinstance(target := _target(each), Field) or target.is_stored:
            reader.invalid("this is no list, so it cannot be repeated", each.span, "move it out")
    tokens = [each for each in separator if not isinstance(each, f.Whitespace)]
    if tokens[1:] or not all(isinstance(each, f.Literal) for each in tokens):
        reader.invalid("a separator is one literal, with any spaces", node.separator[0].span)
    for element in f.flatten(body):
        if isinstance(element, f.Custom | f.Every | f.Signature | f.CallType | f.SymbolName):
            reader.invalid("this cannot be repeated", element.span, "move it out")


def _target(part: f.Slot | f.Types) -> Field | Role:
    return part.field if isinstance(part, f.Slot) else part.target


def _field(part: f.Slot | f.Types) -> Field:
    target = _target(part)
    assert isinstance(target, Field)
    return target


def _whole(part: f.Slot | f.Types) -> f.Slot | f.Types:
    field = _field(part).item_of
    assert field
    return f.Slot(part.span, field) if isinstance(part, f.Slot) else f.Types(part.span, field)


def _item(field: Field) -> Field | None:
    """The field that stands for one item of a list."""
    name = field.python_name.rstrip("_")
    name = name[:-1] if name[1:].endswith("s") else f"each_{name}"
    if field.arity in _ITEM_ARITIES and field.kind is not Scalar.MIXED:
        arity, constraint = _ITEM_ARITIES[field.arity], field.constraint
        return Field(field.role, field.name, name, arity, constraint, field.span, item_of=field)
    kind = field.kind.item if isinstance(field.kind, k.OptionalKind) else field.kind
    view = field.constraint.view if field.role is Role.ATTRIBUTE else None
    if not isinstance(kind, k.ListKind) or (view and not view.wrap):
        return None
    whole = view.spelling if view else field.constraint.spelling
    spelling = whole.item if isinstance(whole, ListSpelling) else _spelling(kind.item)
    of_item: Constraint = attrs.evolve(
        combinators.of_kind(kind.item, str(kind.item)), spelling=spelling
    )
    return Field(Role.PARAMETER, field.name, name, Arity.ONE, of_item, field.span, item_of=field)


def _spelling(kind: Kind) -> Spelling | None:
    if isinstance(kind, k.ListKind):
        item = _spelling(kind.item)
        return item and ListSpelling(item, is_bracketed=True)
    category = k.category_of(kind)
    is_item = category in (k.Category.TYPE, k.Category.ATTRIBUTE)
    return ItemSpelling(category) if category and is_item else _PLAIN.get(kind)
