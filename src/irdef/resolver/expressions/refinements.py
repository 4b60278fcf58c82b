"""Constraints that an expression gives: one exact value, or a `where` condition."""

from __future__ import annotations

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model.constraint import Constraint
from irdef.model.expr import Expr
from irdef.model.kinds import Category, Scalar
from irdef.parser import tree

from ..declarations import fields
from ..report import one_line
from ..scope import Scope
from ..symbols import World
from . import checking, narrowing
from .combinators import holds, of_kind, spelling_of


def exactly(value: Expr, text: str, world: World) -> Constraint:
    kind, subject = value.kind, e.Subject(value.kind)
    if kind is Scalar.UNKNOWN:
        return Constraint(kind, e.TRUE, text)
    base = of_kind(kind, text)
    equal = _parameters_equal(subject, value, world) or fold.compare("==", subject, value)
    return attrs.evolve(base, test=fold.logic("and", [base.test, equal]), fixed=value)


def _parameters_equal(subject: Expr, value: Expr, world: World) -> Expr | None:
    """Test for `i32` by its parameters, which is quicker than to look the type up."""
    scalars = ("builtin.integer", "builtin.float", "builtin.index", "builtin.none")
    if not isinstance(value, e.Construct) or value.ref.category is not Category.TYPE:
        return None
    if value.ref.name not in scalars:
        return None
    given = dict(zip(value.names, value.arguments, strict=True))
    return fold.logic(
        "and",
        (
            fold.compare("==", e.Member(field.kind, subject, field.python_name), wanted)
            for field in fields.fields_of(world.classes[value.ref]).values()
            if (wanted := given.get(field.python_name, field.default))
        ),
    )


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
        test = e.with_subject(narrowing.unproven(condition), view.unwrap)
        view = attrs.evolve(view, conditions=(*view.conditions, condition))
        return attrs.evolve(confined, test=fold.logic("and", [holds(base), test]), view=view)
    fact = narrowing.facts(condition, holds=True).get(subject)
    kind = fact.kind if fact else base.kind
    return attrs.evolve(
        confined,
        kind=kind,
        test=fold.logic("and", [holds(base), condition]),
        fixed=base.fixed or _fixed_by(condition),
        spelling=spelling_of(kind) if fact else base.spelling,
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
