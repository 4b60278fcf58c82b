"""What a field of each role may be constrained to, and what its default may be."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import article, one_line
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity, Constraint
from irdef.model.definitions import Field, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.parser import tree

from ..expressions import cases, checking, terms
from ..expressions.coercion import check_constant, coerce, describe
from ..queries import Term
from ..scope import Scope

ROLE_KINDS: dict[Role, Kind] = {
    Role.OPERAND: k.ANY_TYPE,
    Role.RESULT: k.ANY_TYPE,
    Role.ARGUMENT: k.ANY_TYPE,
    Role.ATTRIBUTE: k.ANY_ATTRIBUTE,
    Role.REGION: Scalar.REGION,
    Role.SUCCESSOR: Scalar.BLOCK,
}
_ARITIES = {
    Role.OPERAND: (Arity.OPTIONAL, Arity.VARIADIC, Arity.GROUPS, Arity.MIXED),
    Role.RESULT: (Arity.OPTIONAL, Arity.VARIADIC),
    Role.ATTRIBUTE: (Arity.OPTIONAL,),
    Role.PARAMETER: (Arity.OPTIONAL,),
}
_ATTRIBUTE_FOR: dict[Kind, str] = {
    Scalar.INT: "I64Attr",
    Scalar.FLOAT: "F64Attr",
    Scalar.BOOL: "BoolAttr",
    Scalar.STRING: "StrAttr",
    k.ListKind(Scalar.INT): "DenseI64ArrayAttr",
}


def checked_term(role: Role, node: tree.Expr, scope: Scope) -> Term:
    term = terms.term(node, scope)
    constraint = term.constraint
    if term.arity is not Arity.ONE and term.arity not in _ARITIES.get(role, (Arity.VARIADIC,)):
        is_list = role in (Role.ATTRIBUTE, Role.PARAMETER)
        example = "TypedArrayAttr<...>" if role is Role.ATTRIBUTE else "List<...>"
        hint = f"for a list, write `{example}`" if is_list else None
        message = f"{article(role.value)} cannot be {term.arity.value}"
        scope.error(Code.MISPLACED, message, node.span, help=hint)
        return Term(terms.UNKNOWN)
    if constraint.is_property and role is not Role.ATTRIBUTE and not is_unit(constraint):
        message = f"{article(role.value)} cannot be a property: only an op's `attr` can"
        scope.error(Code.MISPLACED, message, node.span, help="remove `Prop<...>`")
        return Term(terms.UNKNOWN)
    if constraint.is_discardable and (role is not Role.ATTRIBUTE or constraint.is_property):
        message = "only an op's `attr` that is no `Prop` can be discardable"
        scope.error(Code.MISPLACED, message, node.span, help="remove `Discardable<...>`")
        return Term(terms.UNKNOWN)
    if constraint.is_property and term.arity is Arity.OPTIONAL and not is_unit(constraint):
        message = "a property always has a value"
        scope.error(Code.MISPLACED, message, node.span, help="give it a default, not `Optional`")
        return Term(terms.UNKNOWN)
    if role is Role.ATTRIBUTE and (enum := cases.enum_for(constraint.kind, scope.world)):
        return attrs.evolve(term, constraint=cases.as_attribute(constraint, enum, scope.world))
    if (
        _is_parameter_kind(constraint.kind)
        if role is Role.PARAMETER
        else k.fits(constraint.kind, ROLE_KINDS[role])
    ):
        return term
    _report_wrong_kind(role, constraint, node.span, scope)
    return attrs.evolve(term, constraint=terms.UNKNOWN)


def is_unit(constraint: Constraint) -> bool:
    ref = k.sole_class(constraint.kind)
    return ref is not None and ref.name == "builtin.unit"


def _is_parameter_kind(kind: Kind) -> bool:
    match kind:
        case k.ListKind(item) | k.OptionalKind(item):
            return _is_parameter_kind(item)
        case k.TupleKind(items):
            return all(map(_is_parameter_kind, items))
    is_ir = isinstance(kind, k.ValueKind) or kind in (Scalar.REGION, Scalar.BLOCK, Scalar.NONE)
    return not is_ir and k.category_of(kind) is not k.Category.OP


def _report_wrong_kind(role: Role, constraint: Constraint, span: Span, scope: Scope) -> None:
    wanted = describe(ROLE_KINDS[role]) if role in ROLE_KINDS else "constant data"
    hint = None
    if role is Role.ATTRIBUTE and k.fits(constraint.kind, k.ANY_TYPE):
        hint = f"to hold a type, write `TypeAttrOf<{constraint.text}>`"
    elif role is Role.ATTRIBUTE and constraint.kind in _ATTRIBUTE_FOR:
        hint = f"write `{_ATTRIBUTE_FOR[constraint.kind]}`"
    scope.error(
        Code.WRONG_KIND,
        f"`{one_line(span)}` is a constraint on {describe(constraint.kind)}, "
        f"but {article(role.value)} needs one on {wanted}",
        span,
        help=hint,
    )


def checked_default(field: Field, node: tree.Expr, scope: Scope) -> Expr | None:
    if field.role not in (Role.ATTRIBUTE, Role.PARAMETER) or field.arity is Arity.FLAG:
        noun = "unit attribute" if field.arity is Arity.FLAG else field.role.value
        hint = f"for its type, write `default {field.name}.type = ...;`" if field.is_value else None
        scope.error(Code.MISPLACED, f"{article(noun)} has no default", node.span, help=hint)
        return None
    plain = field.constraint.view
    view = plain if field.role is Role.ATTRIBUTE else None
    kind = view.kind if view else field.constraint.kind
    value = checking.check(node, scope.closed(), kind)
    if value == e.NONE and field.arity is Arity.OPTIONAL:
        return None
    if view and view.wrap is None:
        message = f"`{field.constraint.text}` cannot make an attribute from a default"
        scope.error(Code.INVALID_VALUE, message, node.span, help="give the constraint a `wrap`")
    elif not view and plain and plain.wrap and k.fits(value.kind, plain.kind):
        value = e.with_subject(plain.wrap, value)  # a parameter holds the attribute itself
    value = coerce(value, kind, node.span, scope)
    check_constant(value, field.constraint, node.span, scope)
    return value
