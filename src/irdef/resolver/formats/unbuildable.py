"""The finding for types that a format leaves out and that nothing else gives."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irdef.diagnostics import Code, Edit, Fix, Label, Span
from irdef.diagnostics.phrases import listing
from irdef.model import expr as e
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role, Rule
from irdef.model.format import Element, FunctionalType, Types
from irdef.model.inference import Planner

from ..scope import Scope


def report_unbuildable(
    unknown: Sequence[Field],
    planner: Planner,
    elements: Sequence[Element],
    text: Span,
    scope: Scope,
) -> None:
    """One finding for each set of fields that rules tie together."""
    follows_type = bool(elements) and isinstance(elements[-1], Types | FunctionalType)
    end = text.start + len(text.text.rstrip())
    for group, ties in _tied_groups(unknown, planner):
        enough = [field for field in group if not _left_unknown(planner, group, [field])]
        needed = (
            [max(enough, key=lambda f: f.role is Role.RESULT)] if enough else _cover(planner, group)
        )
        types = " `,` ".join(f"type(${field.name})" for field in needed)
        addition = f"`{',' if follows_type else ':'}` {types}"
        follows_type = True
        # A template's format is shared, so an edit there may not suit its other ops.
        make_fix = Fix.unsafe if scope.is_shared else Fix.safe
        names = listing(field.name for field in group)
        noun = f"the type of {group[0].role.value}" if len(group) == 1 else "the types of"
        scope.error(
            Code.NOT_BUILDABLE,
            f"the parser cannot work out {noun} {names}",
            text,
            "its type is not in the format"
            if len(group) == 1
            else "none of their types is in the format",
            see=[*_tie_labels(ties), *(_field_label(field) for field in group if not ties)],
            help=_advice(group, enough, needed),
            fix=make_fix(
                f"add {types} to the format", Edit(Span(text.source, end, end), f" {addition}")
            ),
        )


def _tied_groups(
    unknown: Sequence[Field], planner: Planner
) -> Iterator[tuple[list[Field], dict[Rule, list[Field]]]]:
    ties: dict[Rule, list[Field]] = {}
    for equation in planner.equations:
        if equation.rule and equation.field in unknown and equation.rule not in ties:
            read = e.fields_in(equation.rule.condition)
            ties[equation.rule] = [field for field in unknown if field in read]
    left = list(unknown)
    while left:
        group, size = {left[0]}, 0
        while size != len(group):
            size = len(group)
            group.update(f for tied in ties.values() if group.intersection(tied) for f in tied)
        own = {rule: tied for rule, tied in ties.items() if len(tied) > 1 and tied[0] in group}
        yield [field for field in left if field in group], own
        left = [field for field in left if field not in group]


def _left_unknown(planner: Planner, group: Sequence[Field], given: Sequence[Field]) -> list[Field]:
    trial = Planner(planner.equations, (), is_parser=False)
    trial.rules = planner.rules
    trial.known = planner.known | set(given)
    trial.settle(group)
    return [field for field in group if field not in trial.known]


def _cover(planner: Planner, group: Sequence[Field]) -> list[Field]:
    chosen: list[Field] = []
    while left := _left_unknown(planner, group, chosen):
        chosen.append(min(left, key=lambda f: len(_left_unknown(planner, group, [*chosen, f]))))
    return chosen


def _tie_labels(ties: dict[Rule, list[Field]]) -> Iterator[Label]:
    for rule, tied in ties.items():
        subject = f"`{rule.trait}`" if rule.trait else "this rule"
        yield Label(rule.span, f"{subject} ties {listing(field.name for field in tied)}")


def _field_label(field: Field) -> Label:
    if field.constraint.fixed and field.arity is not Arity.ONE:
        return Label(field.span, "its type is fixed, but nothing tells how many values it has")
    return Label(field.span, f"`{field.constraint.text}` admits more than one type")


def _advice(group: Sequence[Field], enough: Sequence[Field], needed: Sequence[Field]) -> str:
    def spelled(fields: Sequence[Field], conjunction: str) -> str:
        return listing((f"type(${field.name})" for field in fields), conjunction)

    if len(enough) > 1:
        return f"any one is enough: add {spelled(enough, 'or')}, and the parser infers the rest"
    if len(group) > 1:
        return f"add {spelled(needed, 'and')}, and the parser infers the rest"
    name = group[0].name
    side = f"{name}.type" if group[0].arity is Arity.ONE else f"types({name})"
    if group[0].constraint.fixed and group[0].arity is Arity.VARIADIC:
        rule = f"require {side} == [{group[0].constraint.text}] * COUNT;"
        return f"add `type(${name})`, or say how many there are with `{rule}`"
    return f"add `type(${name})`, or say where it comes from with `require {side} == ...;`"
