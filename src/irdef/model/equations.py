"""The rules of an op, read as ways to work out one value's type from others."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

import attrs

from . import expr as e
from . import fold
from . import kinds as k
from .constraint import Arity
from .definitions import Field, Phase, Role, Rule
from .expr import Expr, Primitive
from .phases import phase_of
from .subjects import typed_field, values_field


@attrs.frozen(eq=False)
class Equation:
    field: Field
    values: tuple[Expr, ...]  # any one will do
    rule: Rule | None  # None if the field's own constraint admits one type
    is_each: bool = False  # a value is one type, for each of the field's values

    @property
    def is_usable(self) -> bool:
        """One type for each value says nothing of how many results there are."""
        return not self.is_each or self.field.role is Role.OPERAND


def equations_of(fields: Iterable[Field], rules: Iterable[Rule]) -> list[Equation]:
    found = [
        Equation(field, (field.constraint.fixed,), None, field.arity is not Arity.ONE)
        for field in fields
        if field.role in (Role.OPERAND, Role.RESULT) and field.constraint.fixed
    ]
    for rule in rules:
        if rule.phase is not Phase.VALIDATE and phase_of(rule.condition) is Phase.LOCAL:
            found += _read(e.unproven(rule.condition), rule)
    return found


def _read(condition: Expr, rule: Rule) -> Iterator[Equation]:
    match condition:
        case e.Logic(_, "and", operands):
            for operand in operands:
                yield from _read(operand, rule)
        case e.Logic(_, "or", (e.Compare(_, "==", e.FieldRef(_, field), e.NONE), rest)):
            yield from (each for each in _read(rest, rule) if each.field is field)
        case e.Compare(_, "==", left, right):
            yield from _solve(left, right, rule)
            yield from _solve(right, left, rule)
        case e.Satisfies(_, subject, constraint) if constraint.fixed:
            yield from _solve(subject, constraint.fixed, rule)
        case e.Intrinsic(_, Primitive.SAME, (e.Items(_, members),)):
            yield from _ties(members, rule)
        case e.Intrinsic(_, Primitive.ALL, (e.Comprehension(condition=None) as loop,)):
            yield from _each(loop, rule)


def _solve(side: Expr, value: Expr, rule: Rule) -> Iterator[Equation]:
    if isinstance(side, e.Items):
        # `[a.type, *types(xs)] == list`: what comes before a run has a known place in the list.
        for position, member in enumerate(side.items):
            start = fold.integer(position)
            if isinstance(member, e.Spread):
                if position == len(side.items) - 1:
                    rest = e.Slice(value.kind, value, start, None) if position else value
                    yield from _solve(member.items, rest, rule)
                return
            is_known = fold.is_written_out(value) and position < len(fold.fixed_items(value))
            item = fold.fixed_items(value)[position] if is_known else None
            yield from _solve(member, item or e.Index(k.ANY_TYPE, value, start), rule)
    elif (field := typed_field(side)) and not isinstance(value.kind, k.OptionalKind):
        is_each = field.arity is not Arity.ONE and not isinstance(side.kind, k.ListKind)
        yield Equation(field, (value,), rule, is_each)


def _ties(members: tuple[Expr, ...], rule: Rule) -> Iterator[Equation]:
    singles = [member for member in members if not isinstance(member, e.Spread)]
    runs = [member.items for member in members if isinstance(member, e.Spread)]
    # Any one run may be empty, so look in all the operands' at once where they are all known.
    given = [run for run in runs if all(each.role is Role.OPERAND for each in e.fields_in(run))]
    joined = [fold.items(map(fold.spread, given))] if len(given) > 1 else []
    firsts = (e.Index(k.ANY_TYPE, run, fold.integer(0)) for run in joined + runs)
    values = (*singles, *firsts)
    for member in (*singles, *runs):
        if field := typed_field(member):
            yield Equation(field, values, rule, field.arity is not Arity.ONE)


def _each(loop: e.Comprehension, rule: Rule) -> Iterator[Equation]:
    """`all(v.type == t for v in values)`, also with `values` as one half of a `zip`."""
    sources: tuple[Expr, ...] = (loop.source,)
    if isinstance(loop.source, e.Intrinsic) and loop.source.primitive is Primitive.ZIP:
        sources = loop.source.arguments
    if len(sources) != len(loop.targets) or len(sources) > 2:
        return
    for position, (target, source) in enumerate(zip(loop.targets, sources, strict=True)):
        over_values = values_field(source)
        field = over_values or typed_field(source)
        value = _other_side(loop.item, fold.type_of(target) if over_values else target)
        if field is None or value is None or target in e.walk(value):
            continue
        if len(sources) == 1:
            yield Equation(field, (value,), rule, is_each=True)
        else:
            other = 1 - position
            kind = k.ListKind(value.kind)
            yield Equation(
                field, (e.Comprehension(kind, value, (loop.targets[other],), sources[other]),), rule
            )


def _other_side(condition: Expr, side: Expr) -> Expr | None:
    match condition:
        case e.Compare(_, "==", left, right) if side in (left, right):
            return right if left == side else left
        case e.Satisfies(_, subject, constraint) if subject == side:
            return constraint.fixed
    return None
