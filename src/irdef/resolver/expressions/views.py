"""The plain Python value that stands for an attribute: `unwrap`, `wrap` and `spelled`."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from irdef.diagnostics import Code
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, View
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.parser import tree

from .. import bodies
from ..scope import Scope
from . import checking, terms


def with_settings(base: Constraint, body: Sequence[tree.BodyItem], scope: Scope) -> Constraint:
    if not body:
        return base
    settings = bodies.Body.of("constraint", [(item, scope) for item in body])
    unwrap, wrap, spelled = (settings.setting(key) for key in ("unwrap", "wrap", "spelled"))
    if base.kind is Scalar.UNKNOWN:
        return base
    if not k.fits(base.kind, k.ANY_ATTRIBUTE) or not (unwrap or base.view):
        message = "only a constraint on attributes has a body, and that starts with `unwrap`"
        scope.error(Code.MISPLACED, message, body[0].span)
        return base
    view = base.view
    if unwrap or view is None:
        inside = scope.but(variables={"self": e.Subject(base.kind)})
        value = checking.check(unwrap[0].value, inside) if unwrap else e.UNKNOWN
        view = View(value.kind, value, None)
    if wrap:
        view = attrs.evolve(view, wrap=_wrap(wrap[0].value, view, scope))
    if (unwrap or wrap) and scope.module is not scope.world.prelude:
        view = attrs.evolve(view, is_standard=_is_sole_parameter(view, base))
    if spelled:
        view = _spelled(spelled[0].value, view, scope)
    return attrs.evolve(base, view=view)


def _is_sole_parameter(view: View, base: Constraint) -> bool:
    """Whether the value is all that the attribute holds, so that `wrap` plainly undoes `unwrap`."""
    match view.unwrap, view.wrap:
        case e.Member(_, e.Subject(), name), e.Construct(_, ref, _, (e.Subject(),), _, (only,)):
            return ref == k.sole_class(base.kind) and only.python_name == name
    return False


def _wrap(node: tree.Expr, view: View, scope: Scope) -> Expr | None:
    inside = scope.but(variables={"self": e.Subject(view.kind)})
    return checking.expect(node, inside, k.ANY_ATTRIBUTE)


def _spelled(node: tree.Expr, view: View, scope: Scope) -> View:
    like = terms.constraint(node, scope)
    if Scalar.UNKNOWN in (like.kind, view.kind):
        return view
    if like.spelling is None or like.kind != view.kind or view.wrap is None:
        scope.error(
            Code.TYPE_MISMATCH,
            f"this attribute cannot be spelled as `{like.text}`",
            node.span,
            help=f"`spelled` needs a `wrap`, and a parameter kind for a `{view.kind}`",
        )
        return view
    return attrs.evolve(view, spelling=like.spelling)


def value_type(constraint: Constraint) -> Expr | None:
    """The type that an op's custom syntax leaves out: `8`, where the attribute is `8 : i64`."""
    wrap = constraint.view and constraint.view.wrap
    if not isinstance(wrap, e.Construct) or not wrap.ref.is_builtin:
        return None
    type_ = dict(zip(wrap.names, wrap.arguments, strict=True)).get("type")
    is_constant = type_ and not any(isinstance(node, e.Subject) for node in e.walk(type_))
    return type_ if is_constant else None
