"""A constraint with a `where` condition."""

from __future__ import annotations

import attrs

from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model.constraint import Constraint, ItemSpelling
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.parser import tree

from ..scope import Scope
from . import checking, narrowing
from .combinators import holds, spelling_of


def where(base: Constraint, node: tree.Expr, scope: Scope) -> Constraint:
    view = base.view
    subject = e.Subject(view.kind if view else base.kind)
    condition = checking.condition(node, scope.but(variables={"self": subject}))
    if base.kind is Scalar.UNKNOWN:
        return base
    size = base.size + sum(
        part.constraint.size if isinstance(part, e.Satisfies) else 1 for part in e.walk(condition)
    )
    text = f"{base.text} where {one_line(node.span)}"
    confined = attrs.evolve(base, text=text, size=size)
    if view:
        test = e.with_subject(e.unproven(condition), view.unwrap)
        view = attrs.evolve(view, conditions=(*view.conditions, condition))
        return attrs.evolve(confined, test=fold.logic("and", [holds(base), test]), view=view)
    fact = narrowing.facts(condition, holds=True).get(subject)
    is_unprefixed = isinstance(base.spelling, ItemSpelling) and base.spelling.unprefixed
    kind = fact.kind if fact else base.kind
    return attrs.evolve(
        confined,
        kind=kind,
        test=fold.logic("and", [holds(base), condition]),
        fixed=base.fixed or _fixed_by(condition),
        spelling=spelling_of(kind) if fact and not is_unprefixed else base.spelling,
    )


def _fixed_by(condition: Expr) -> Expr | None:
    match condition:
        case e.Logic(_, "and", operands):
            return next(filter(None, map(_fixed_by, operands)), None)
        case e.Satisfies(_, subject, constraint) if isinstance(e.bare(subject), e.Subject):
            return constraint.fixed
        case e.Compare(_, "==", subject, value) if isinstance(e.bare(subject), e.Subject):
            return None if any(isinstance(n, e.Subject) for n in e.walk(value)) else value
    return None
