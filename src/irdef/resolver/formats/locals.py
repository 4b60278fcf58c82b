"""Locals: text of a format that is no field, but that the printer computes from the fields."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.diagnostics import Code
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role
from irdef.model.kinds import Scalar
from irdef.model.naming import member_name
from irdef.model.subjects import field_ref
from irdef.parser import tree

from ..expressions import checking, terms
from ..expressions.coercion import coerce
from ..scope import Scope
from ..symbols import duplicate


def with_locals(scope: Scope, declared: Iterable[tuple[tree.Local, Scope]]) -> Scope:
    """A scope that also has these locals. Each may read the ones before it."""
    for node, written in declared:
        name = node.name
        own = written.within(scope).but(variables=scope.variables, binders=scope.binders)
        rival = scope.variables.get(name.text) or (
            not scope.in_fragment and scope.fields.get(name.text)
        )
        if rival and not isinstance(rival, e.Const):
            first = rival.field if isinstance(rival, e.FieldRef) else rival
            scope.world.report.add(duplicate("local", name, getattr(first, "span", node.span)))
        local = field_ref(_local(node, own))
        scope = scope.naming([name]).but(variables={**scope.variables, name.text: local})
    return scope


def _local(node: tree.Local, scope: Scope) -> Field:
    term, name = terms.term(node.term, scope), node.name.text
    is_type = k.fits(term.constraint.kind, k.ANY_TYPE)
    source = checking.check(node.value, scope, None if is_type else term.constraint.kind)
    role = Role.OPERAND if is_type and _holds_values(source.kind) else Role.PARAMETER
    arity, span = term.arity, scope.site(node.name.span)
    if arity not in (
        Arity.ONE,
        Arity.OPTIONAL,
        Arity.VARIADIC if role is Role.OPERAND else Arity.ONE,
    ):
        hint = "write `Variadic<...>` for a list of values, and `List<...>` for any other"
        scope.error(
            Code.MISPLACED, f"this local cannot be {arity.value}", node.term.span, help=hint
        )
        return Field(
            role, name, member_name(name), Arity.ONE, terms.UNKNOWN, span, source=e.UNKNOWN
        )
    plain = Field(role, name, member_name(name), arity, term.constraint, span)
    wanted = plain.kind
    if role is Role.OPERAND:  # the op's rules, and not the local, say what its types are
        many = {Arity.OPTIONAL: k.optional(k.ANY_VALUE), Arity.VARIADIC: k.ListKind(k.ANY_VALUE)}
        wanted = many.get(arity, k.ANY_VALUE)
    source = coerce(source, wanted, node.value.span, scope)
    return Field(role, name, plain.python_name, arity, term.constraint, span, source=source)


def _holds_values(kind: k.Kind) -> bool:
    if isinstance(kind, k.ListKind | k.OptionalKind):
        return _holds_values(kind.item)
    return isinstance(kind, k.ValueKind) or kind is Scalar.MIXED
