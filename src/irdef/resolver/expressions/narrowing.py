"""What a condition tells about kinds: after `t is !ptr`, `t.pointee` may be read."""

from __future__ import annotations

from collections.abc import Mapping

from irdef.model import expr as e
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, OptionalKind, Scalar, is_op_interface, meet

from ..scope import Scope

Facts = Mapping[Expr, e.Narrow]


def assuming(scope: Scope, condition: Expr, holds: bool = True) -> Scope:
    found = facts(condition, holds)
    return scope.but(facts={**scope.facts, **found}) if found else scope


def facts(condition: Expr, holds: bool) -> Facts:
    match condition:
        case e.Unary(_, "not", operand):
            return facts(operand, not holds)
        case e.Logic(_, word, operands) if (word == "and") == holds:
            return {k: v for operand in operands for k, v in facts(operand, holds).items()}
        case e.Satisfies(_, subject, constraint) if holds:
            kind = meet(subject.kind, constraint.kind)
            # An op may have an interface from elsewhere, which `isinstance` does not see.
            is_class = isinstance(constraint.test, e.IsA) and not is_op_interface(constraint.kind)
            return _fact(subject, kind, is_plain=is_class)
        case e.Compare(_, "==" | "!=" as word, subject, e.Const(_, None)) if (
            word == "!="
        ) == holds:
            return _fact(subject, _present(subject.kind), is_plain=True)
    return {}


def _present(kind: Kind) -> Kind:
    if isinstance(kind, OptionalKind):
        return kind.item
    return Scalar.INT if kind is Scalar.SIZE else kind


def _fact(subject: Expr, kind: Kind | None, is_plain: bool) -> Facts:
    if kind is None or kind == subject.kind:
        return {}
    value = e.bare(subject)
    return {value: e.Narrow(kind, value, is_plain and _is_path(subject))}


def _is_path(expr: Expr) -> bool:
    match expr:
        case e.Narrow(_, value, is_proven):
            return is_proven and _is_path(value)
        case e.Member(_, base, _, None) | e.Intrinsic(_, Primitive.TYPE_OF, (base,)):
            return _is_path(base)
    return isinstance(expr, e.Variable | e.FieldRef | e.Subject)


def narrowed(scope: Scope, expr: Expr) -> Expr:
    return scope.facts.get(expr, expr) if scope.facts else expr


def remembered(known: Facts, condition: Expr) -> Facts:
    """The facts for the rules that follow one. They are checked again where they are used."""
    learnt = {e.unproven(k): e.unproven(v) for k, v in facts(condition, holds=True).items()}
    return {**known, **{k: v for k, v in learnt.items() if isinstance(v, e.Narrow)}}
