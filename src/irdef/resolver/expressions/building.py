"""Ops written as calls, in an implied region or in a pattern: `arith.addf(a, b)`."""

from __future__ import annotations

from collections.abc import Collection, Iterator

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import counted, listing, suggest
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Symbol
from . import checking, members
from .coercion import coerce


def check_build(symbol: Symbol, call: tree.Call, scope: Scope) -> Expr:
    """The op's one result, or else the list of them."""
    scope.refer(call.callee.span, symbol)
    if not may_build(f"`{scope.ask.ref(symbol)}` is an op", call.span, scope):
        return e.UNKNOWN
    op, errors = scope.ask.op(symbol), scope.world.report.count
    nodes = ((field, node) for field, node in arguments(call, op, scope) if field)
    given = {field: argument(op, field, node, scope) for field, node in nodes}
    if scope.world.report.count != errors or not is_complete(op, given, call.span, scope):
        return e.UNKNOWN
    positional = [field for field in op.fields if field.is_positional and field in given]
    named = [field for field in given if not field.is_positional]
    values = tuple(given[field] for field in positional + named)
    names = tuple(field.argument_name for field in named)
    return results_of(op, e.Build(k.Instance((op.ref,)), op.ref, values, names))


def may_build(what: str, span: Span, scope: Scope) -> bool:
    if not scope.is_building:
        hint = "only `default region = ...;` makes ops, itself or through functions outside a body"
        scope.error(Code.MISPLACED, f"{what}, and none can be made here", span, help=hint)
    return scope.is_building


def is_complete(op: Op, given: Collection[Field], span: Span, scope: Scope) -> bool:
    """Whether the constructor can make a whole op of these."""
    see = [Label(op.span, "declared here")]
    for region in op.having(Role.REGION):
        if region not in op.implied_regions or op.implied_regions[region].has_payload:
            message = f"`{op.ref}` has a region that is not implied, so a spec cannot make it"
            hint = f"give it one with `default {region.name} = ...;`, or make it in Python"
            scope.error(Code.MISPLACED, message, span, see=see, help=hint)
            return False
    needed = [field for field in op.fields if field.is_positional or op.needs_type_of(field)]
    missing = [spelling(f) for f in needed if f not in given and is_argument(op, f)]
    if missing:
        message = f"to make a `{op.ref}`, give {listing(missing)}"
        scope.error(Code.WRONG_ARGUMENTS, message, span, see=see)
    return not missing


def argument(op: Op, field: Field, node: tree.Expr, scope: Scope) -> Expr:
    if field.role is Role.RESULT:
        if field not in op.given_results:
            message = f"the type of `{field.name}` is inferred, so it cannot be given"
            scope.error(Code.WRONG_ARGUMENTS, message, node.span, help="remove this")
        types: Kind = k.ListKind(k.ANY_TYPE) if field.arity is Arity.VARIADIC else k.ANY_TYPE
        return checking.expect(node, scope, types)
    if field.role is not Role.ATTRIBUTE or field.arity is Arity.FLAG:
        return checking.expect(node, scope, k.widened(field.kind))
    # An attribute is given as what its accessor returns, or as the attribute itself.
    value, view = checking.check(node, scope, field.kind), field.constraint.view
    is_plain = view and view.wrap and not k.meet(value.kind, k.ANY_ATTRIBUTE)
    wanted = view.kind if view and is_plain else field.constraint.kind
    return coerce(value, wanted if field.is_required else k.optional(wanted), node.span, scope)


def arguments(call: tree.Call, op: Op, scope: Scope) -> Iterator[tuple[Field | None, tree.Expr]]:
    """Each argument with its field, as the constructor takes them; None after an error."""
    declared = [Label(op.span, "declared here")]
    positional = [f for f in op.fields if f.is_positional and is_argument(op, f)]
    if len(call.arguments) > len(positional):
        scope.error(
            Code.WRONG_ARGUMENTS,
            f"`{op.ref}` takes {counted(len(positional), 'argument')} by position, "
            f"but is given {len(call.arguments)}",
            call.span,
            see=declared,
            help="give optional fields by name",
        )
    for index, node in enumerate(call.arguments):
        yield positional[index] if index < len(positional) else None, node
    by_name = {spelling(field): field for field in op.fields if is_argument(op, field)}
    given = set(positional[: len(call.arguments)])
    for keyword in call.keywords:
        key, field = keyword.name, by_name.get(keyword.name.text)
        if field is None:
            message = f"`{op.ref}` takes no argument named `{key.text}`"
            fix = suggest(key.span, key.text, by_name)
            scope.error(Code.UNKNOWN_NAME, message, key.span, see=declared, fix=fix)
        elif field in given:
            scope.error(Code.WRONG_ARGUMENTS, f"`{key.text}` is given twice", key.span)
        else:
            given.add(field)
            end = key.span.start + len(field.name)  # a result is given as `NAME_type`
            scope.refer(Span(key.span.source, key.span.start, end), field)
        yield field, keyword.value


def is_argument(op: Op, field: Field) -> bool:
    return field.role not in (Role.REGION, Role.ARGUMENT) and field not in op.derived


def spelling(field: Field) -> str:
    return field.argument_name if field.role is Role.RESULT else field.name


def result_count(op: Op) -> int | None:
    results = op.having(Role.RESULT)
    return len(results) if all(field.arity is Arity.ONE for field in results) else None


def results_of(op: Op, made: Expr) -> Expr:
    """The op's one result, or else the list of them."""
    if result_count(op) != 1:
        return members.op_part(made, "results")
    (result,) = op.having(Role.RESULT)
    return e.Member(result.kind, made, result.python_name)
