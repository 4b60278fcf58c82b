"""The rule `redundant-type`: a format spells a type that the parser could infer."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.model import expr as e
from irdef.model import format as f
from irdef.model.definitions import Field, Op, Role
from irdef.model.equations import Equation, equations_of
from irdef.model.inference import Planner

from .rule import Target


def redundant_types(target: Target) -> Iterator[Diagnostic]:
    for op in target.dialect.ops:
        # A template's format has to suit all its ops.
        if op.format and op.has_own_format:
            yield from _check(op, op.format.elements)


def _check(op: Op, elements: Sequence[f.Element]) -> Iterator[Diagnostic]:
    if sum(isinstance(each, f.Infer) for each in elements) > 1:
        return  # a type may be there for a region that needs it early
    equations = equations_of(op.fields, op.rules)
    types = {each.target for each in f.flatten(elements) if isinstance(each, f.Types)}
    spelled = {field for field in op.fields if field in types or field.role in types}
    for element in reversed(list(_removable(elements))):
        field = element.target
        if isinstance(field, Field) and (
            reason := _source(field, op, equations, spelled - {field})
        ):
            spelled.remove(field)
            yield Diagnostic(
                Code.REDUNDANT_TYPE,
                f"the type of `{field.name}` is spelled, though it follows from `{reason}`",
                Label(element.span),
                help="remove it, unless IR in this syntax is already stored",
            )


def _removable(elements: Sequence[f.Element]) -> Iterator[f.Types]:
    """Not an anchor, nor an argument of a directive."""
    for element in elements:
        if isinstance(element, f.Types):
            yield element
        elif isinstance(element, f.Group):
            inside = _removable(element.then + element.otherwise)
            yield from (each for each in inside if each != element.anchor)


def _source(
    field: Field, op: Op, equations: Sequence[Equation], spelled: Collection[Field]
) -> str | None:
    """The rule or the constraint that gives a type, if the spelled ones always suffice."""
    if not any(equation.field is field for equation in equations):
        return None
    planner = Planner(equations, op.rules, is_parser=False)
    planner.known.update(spelled, op.having(Role.ATTRIBUTE))
    planner.settle({each for each in op.fields if each.is_value})
    steps = [step for step in planner.take_steps() if isinstance(step, f.SetType)]
    if any(isinstance(step.value, e.Index) for step in steps):
        return None  # a list that may be empty
    return next((step.reason for step in steps if step.field is field), None)
