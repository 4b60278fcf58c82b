"""Which attributes an op's `attr-dict` and `prop-dict` leave out."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irdef.model import format as f
from irdef.model.definitions import Field, Op, Role, Segments

from .op_frames import sizes_name
from .printing import PrintWriter, any_of, negated

_Conditions = tuple[str, ...]  # which must all hold


def elided_attributes(
    writer: PrintWriter, op: Op, elements: Sequence[f.Element]
) -> tuple[list[str], dict[str, str]]:
    """The attributes that are always left out, and the condition for each that sometimes is."""
    always, sometimes = list(_implied(op, elements)), {}
    spelled = dict(_spelled(writer, elements))
    for field in op.having(Role.ATTRIBUTE):
        if spelled.get(field) == ():
            always.append(field.name)
            continue
        # ODS would drop an attribute whose group is left out. Here the dictionary keeps it.
        reasons = [_all_of(spelled[field])] if field in spelled else []
        if field.default:
            reasons.append(negated(writer.is_set(field)))
        if reasons:
            sometimes[field.name] = any_of(reasons)
    return always, sometimes


def _implied(op: Op, elements: Sequence[f.Element]) -> Iterator[str]:
    """The attributes that the parser works out from how the values are grouped."""
    every = list(f.flatten(elements))
    lists_operands = any(isinstance(each, f.Every) and each.role is Role.OPERAND for each in every)
    lists_results = any(isinstance(each, f.Types) and each.target is Role.RESULT for each in every)
    for role, is_listed in ((Role.OPERAND, lists_operands), (Role.RESULT, lists_results)):
        if op.segments[role] is Segments.SIZED and not is_listed:
            yield sizes_name(role)
    if not lists_operands:
        yield from (field.name for field in op.fields if field in op.derived)


def _spelled(
    writer: PrintWriter, elements: Sequence[f.Element]
) -> Iterator[tuple[Field, _Conditions]]:
    """Each attribute that the elements spell, with the conditions under which they do."""
    for element in elements:
        if isinstance(element, f.Group):
            yield from _spelled_in_group(writer, element)
        elif isinstance(element, f.Oilist):
            for clause in element.clauses:
                yield from _spelled_in_clause(writer, clause)
        else:
            fields = f.fields_spelled([element])
            yield from ((field, ()) for field in fields if field.role is Role.ATTRIBUTE)


def _spelled_in_group(writer: PrintWriter, group: f.Group) -> Iterator[tuple[Field, _Conditions]]:
    anchor = f.fields_spelled([group.anchor])
    parts = ((group.then, not group.is_inverted), (group.otherwise, group.is_inverted))
    for part, holds_anchor in parts:
        for field, conditions in _spelled(writer, part):
            if field in anchor and not field.is_required:
                yield field, conditions
            else:
                is_there = writer.presence(group.anchor)
                yield field, (*conditions, is_there if holds_anchor else negated(is_there))


def _spelled_in_clause(
    writer: PrintWriter, clause: Sequence[f.Element]
) -> Iterator[tuple[Field, _Conditions]]:
    for field, conditions in _spelled(writer, clause):
        if field.is_required:
            is_shown = any_of(each for element in clause for each in writer.presences(element))
            yield field, (*conditions, is_shown)
        else:
            yield field, conditions


def _all_of(conditions: _Conditions) -> str:
    return " and ".join(f"({each})" if " or " in each else each for each in conditions)
