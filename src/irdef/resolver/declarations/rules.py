"""`require` and `validate`."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from irdef.diagnostics import Code
from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model.definitions import Phase, Rule
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.model.phases import phase_of
from irdef.model.subjects import shown_fields
from irdef.parser import tree

from .. import bodies
from ..expressions import checking, narrowing
from ..scope import Scope
from ..symbols import Sort

_LONGEST_NAME = 48


def resolve_rules(body: bodies.Body, inside: Callable[[Scope], Scope]) -> list[Rule]:
    rules = []
    known: narrowing.Facts = {}
    for node, outer in body.each(tree.Rule):
        scope = inside(outer).but(facts=known, is_validating=node.keyword == "validate")
        condition = checking.condition(node.condition, scope)
        message = checking.expect(node.message, scope, Scalar.STRING) if node.message else None
        trait = next(
            (use for symbol, use in scope.expanding if symbol.sort is not Sort.TEMPLATE), None
        )
        if condition == e.FALSE and trait and not scope.is_partial:
            reason = f": {message.value}" if isinstance(message, e.Const) else ""
            scope.error(
                Code.INVALID_VALUE, f"`{one_line(trait)}` can never hold here{reason}", node.span
            )
        if condition == e.TRUE:
            continue
        if not scope.is_validating:
            known = narrowing.remembered(known, condition)
        phase = Phase.VALIDATE if scope.is_validating else phase_of(condition, message)
        shown = dict(shown_fields(condition))
        if not trait:
            shown.update(_shown_sides(node.condition, condition))
        rules.append(
            Rule(
                condition,
                one_line(node.condition.span),
                message,
                phase,
                tuple(shown.items()),
                scope.site(trait or node.span),
                one_line(trait) if trait else None,
            )
        )
    return rules


def _shown_sides(node: tree.Expr, condition: Expr) -> Iterator[tuple[str, Expr]]:
    """What a comparison compares. If the comparison has a value, so do these."""
    sides: list[tuple[tree.Expr, Expr]] = []
    if isinstance(condition, e.Unary):
        condition = condition.operand
    match node, condition:
        case tree.Compare(_, (tree.TupleOf(_, cells), _), ("in" | "not in",)), e.Call(_, _, values):
            sides += zip(cells, values, strict=False)
        case tree.Compare(_, (left, right), _), e.Compare(_, _, one, other) if other != e.NONE:
            sides += (left, one), (right, other)
    for position, (side, value) in enumerate(sides):
        is_variable = any(isinstance(part, e.FieldRef | e.This) for part in e.walk(value))
        if is_variable and not isinstance(e.bare(value), e.FieldRef):
            name = one_line(side.span)
            if len(name) > _LONGEST_NAME and len(sides) == 2:
                name = ("the left side", "the right side")[position]
            yield name, e.unproven(value)
