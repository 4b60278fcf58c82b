"""What a name, bare or dotted, means in an expression."""

from __future__ import annotations

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import article, suggest
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.definitions import Role
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar
from irdef.model.subjects import field_ref
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Sort
from . import cases, checking, intrinsics, lists, members, standard

_ROLES = {
    "operands": Role.OPERAND,
    "results": Role.RESULT,
    "regions": Role.REGION,
    "successors": Role.SUCCESSOR,
}


def check_name(node: tree.Name, scope: Scope, expected: Kind | None) -> Expr:
    if "." in node.text:  # as a term spells `lhs.type`
        return checking.check(_as_member(node), scope, expected)
    if node.text in scope.generics and node.text not in scope.variables:
        return _generic(node, scope, expected)
    if found := find(node.text, scope, expected):
        refer_to_value(node, found, scope)
        return found
    if scope.this and members.has_member(scope.this.kind, node.text, scope):
        return members.member_of(scope.this, node, node.span, scope)
    if profile := scope.module.find(Sort.PROFILE, node.text):
        scope.refer(node.span, profile)
        return _profile(node, scope)
    if symbol := scope.module.find(Sort.CONSTRAINT, node.text):
        if symbol.sort is Sort.CONSTRAINT and (fixed := scope.ask.constraint(node, scope).fixed):
            return fixed
        message = f"`{node.text}` is {article(symbol.sort.value)}, but a value belongs here"
        is_test = symbol.sort in (Sort.CONSTRAINT, Sort.INTERFACE)
        hint = f"to test a value, write `... is {node.text}`" if is_test else None
        scope.error(Code.WRONG_KIND, message, node.span, help=hint)
    else:
        _report_unknown(node, scope, expected)
    return e.UNKNOWN


def check_member(node: tree.Member, scope: Scope) -> Expr:
    path = members.global_path(node, scope)
    if path and cases.is_case_path(path, scope):
        return _case(path.rpartition(".")[0], node, scope)
    return members.member_of(checking.check(node.base, scope), node.name, node.base.span, scope)


def _case(enum_name: str, node: tree.Member, scope: Scope) -> Expr:
    name, symbol = node.name, scope.module.find(Sort.ENUM, enum_name)
    scope.refer(node.base.span, symbol)
    known = standard.case_values(scope.ask.enum(symbol)) if symbol else {}
    if name.text in known:
        refer_to_value(name, known[name.text], scope.closed())
    else:
        scope.offer(name.span, "case", known)
        message = f"`{enum_name}` has no case named `{name.text}`"
        scope.error(Code.UNKNOWN_NAME, message, name.span, fix=suggest(name.span, name.text, known))
    return known.get(name.text, e.UNKNOWN)


def refer_to_value(node: tree.Name, value: Expr, scope: Scope) -> None:
    if node.text in scope.variables:
        scope.refer(node.span, scope.binders.get(node.text))
    elif isinstance(value, e.FieldRef):
        scope.refer(node.span, value.field)
    elif isinstance(value, e.EnumCase) and scope.world.index:
        scope.refer(node.span, next(c.span for c in value.enum.cases if c.name == node.text))


def find(name: str, scope: Scope, expected: Kind | None = None) -> Expr | None:
    """A trait means the same for every op, so there the language's names hide the op's."""
    if name in scope.variables:
        return scope.variables[name]
    field = field_ref(scope.fields[name]) if name in scope.fields else None
    if field and not scope.in_trait:
        return field
    return (
        (expected and find_case(name, expected, scope))
        or checking.CONSTANTS.get(name)
        or _of_owner(name, scope)
        or standard.scalar_type(scope.world, name)
        or field
    )


def find_case(name: str, kind: Kind, scope: Scope) -> Expr | None:
    enum = cases.enum_for(kind, scope.world)
    return standard.case_values(enum).get(name) if enum else None


def _of_owner(name: str, scope: Scope) -> Expr | None:
    if name == "self":
        return scope.this
    if scope.this is None or k.category_of(scope.this.kind) is not k.Category.OP:
        return None
    if name == "parent":
        return e.Intrinsic(k.ANY_OP, Primitive.PARENT, (scope.this,))
    if name not in _ROLES:
        return None
    if k.is_abstract(scope.this.kind):
        return members.op_part(scope.this, name)
    chosen = (field for field in scope.fields.values() if field.role is _ROLES[name])
    every = fold.items(fold.spread(fold.listed(field_ref(field))) for field in chosen)
    is_empty = every.kind == k.ListKind(Scalar.NEVER)
    return e.Items(members.op_part(scope.this, name).kind, ()) if is_empty else every


def _generic(node: tree.Name, scope: Scope, expected: Kind | None) -> Expr:
    target, inner = scope.follow(node)
    if target is None:
        return e.UNKNOWN
    if scope.generics[node.text].is_variadic and isinstance(target, tree.ListOf):
        return lists.check_list(target.items, inner, expected, spreads_all=True)
    return checking.check(target, inner, expected)


def _as_member(node: tree.Name) -> tree.Member:
    head, _, last = node.text.rpartition(".")
    span = node.span
    cut = max(span.start, span.end - len(last))
    base = tree.Name(Span(span.source, span.start, max(span.start, cut - 1)), head)
    return tree.Member(span, base, tree.Name(Span(span.source, cut, span.end), last))


def _profile(node: tree.Name, scope: Scope) -> Expr:
    if not scope.is_validating:
        message = f"only a `validate` rule can ask whether the profile `{node.text}` is on"
        scope.error(Code.MISPLACED, message, node.span)
    return e.Profile(Scalar.BOOL, node.text)


def _report_unknown(node: tree.Name, scope: Scope, expected: Kind | None) -> None:
    known = [*scope.variables, *scope.generics, *scope.fields, *checking.CONSTANTS]
    known += standard.COMMON_SCALARS
    if enum := expected and cases.enum_for(expected, scope.world):
        known += (case.name for case in enum.cases)
    if scope.this and k.category_of(scope.this.kind) is k.Category.OP:
        known += ("parent", *_ROLES)
    scope.offer(node.span, "field", scope.fields)
    scope.offer(node.span, "value", [*known, "self"] if scope.this else known)
    scope.offer(node.span, "function", intrinsics.INTRINSICS)
    for sort in Sort.FUNCTION, Sort.ENUM, Sort.TABLE, Sort.PROFILE:
        scope.offer(node.span, sort.value, scope.module.names(sort))
    if scope.is_partial or scope.module.may_have_lost(node.text):
        return
    hint = None
    if scope.module.find(Sort.FUNCTION, node.text):
        hint = f"it is a function: call it, as in `{node.text}(...)`"
    elif scope.module.find(Sort.TYPE, node.text):
        hint = f"a type is written `!{node.text}`"
    elif scope.this is None and "self" in scope.variables:
        hint = "a `where` sees only `self`; to relate fields to each other, use `require`"
    message = f"there is nothing named `{node.text}` here"
    fix = suggest(node.span, node.text, known)
    scope.error(Code.UNKNOWN_NAME, message, node.span, "not found", help=hint, fix=fix)
