"""Functions, methods, builders and custom directives."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from irdef.diagnostics import Code
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.definitions import Directive, Function
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.model.naming import ITEM_MEMBERS, OP_MEMBERS, hook_name, member_name, snake_case
from irdef.model.reach import makes_ops
from irdef.parser import tree

from .. import bodies
from ..expressions import checking, terms
from ..scope import Scope
from ..symbols import Symbol
from . import hooks, python_names


def resolve_global(symbol: Symbol) -> Function:
    node: tree.Function = symbol.declaration
    scope = Scope(symbol.module)
    if node.parameters is None or node.is_builder:
        message = "outside a definition, a function is written `fn name(...)`"
        scope.error(Code.MISPLACED, message, node.span)
    function = resolve_function(node, member_name(node.name.text), scope.but(is_building=True))
    if node.is_hook:
        hooks.claim(function.python_name, node.name.span, scope, symbol.module)
    if forward := scope.world.forwards.get(symbol):
        forward.function = function
    return function


def resolve_signature(symbol: Symbol) -> Function:
    node = attrs.evolve(symbol.declaration, body=None)
    return resolve_function(node, symbol.name.text, Scope(symbol.module), may_demand=True)


def resolve_method(owner: Symbol, name: str) -> Function | None:
    every = owner.ask.body(owner).each(tree.Function)
    entries = [each for each in every if each[0].name.text == name]
    chosen = bodies.nearest(entries, f"`{name}`")
    if chosen is None:
        return None
    node, scope = chosen
    for replaced, _ in entries:
        scope.refer(node.name.span, replaced.name.span)
    ref = owner.ask.ref(owner)
    if ref.category is k.Category.FOREIGN:
        if node.body or node.is_hook:
            message = "the members of a hook class are all in Python"
            scope.error(Code.MISPLACED, message, node.span, help="give only `fn`, and no body")
        return resolve_function(node, member_name(name), scope, may_demand=True)
    reserved = OP_MEMBERS if ref.category is k.Category.OP else ITEM_MEMBERS
    python_name = member_name(name, reserved)
    if node.is_hook or node.is_builder:
        hook = hook_name(ref.python_name, python_name)
        hooks.claim(hook, node.name.span, scope, owner.module)
    return resolve_function(node, python_name, scope.inside(owner), ref.is_abstract)


def methods_of(owner: Symbol, keyword: str) -> tuple[Function, ...]:
    entries = owner.ask.body(owner).each(tree.Function, keyword)
    names = dict.fromkeys(node.name.text for node, _ in entries)
    return tuple(method for name in names if (method := owner.ask.method(owner, name)))


def resolve_function(
    node: tree.Function, python_name: str, scope: Scope, may_demand: bool = False
) -> Function:
    parameters = _parameters(node.parameters or (), scope)
    returns = terms.constraint(node.returns, scope).kind if node.returns else None
    is_hook = node.is_hook or node.is_builder
    body: Expr | None = None
    if node.body:
        inner = scope.naming(each.name for each in node.parameters or ())
        inner = inner.but(variables={parameter.name: parameter for parameter in parameters})
        if returns:
            body = checking.expect(node.body, inner, returns)
        else:
            body = checking.check(node.body, inner)
        if is_hook:
            message = "a hook has its body in Python"
            scope.error(Code.MISPLACED, message, node.body.span, help="remove `hook`, or the body")
    elif not is_hook and not may_demand:
        scope.error(
            Code.MISPLACED,
            f"`{node.name.text}` has no body",
            node.name.span,
            help="give it one with `= ...`, or write `hook fn` to define it in Python",
        )
    if node.is_builder and scope.this:
        returns = scope.this.kind
    function = Function(
        node.name.text,
        python_name,
        scope.module.home,
        parameters,
        returns or (body.kind if body else Scalar.NONE),
        body,
        scope.site(node.name.span),
        node.doc,
        is_property=node.parameters is None and not node.is_builder,
        is_hook=is_hook,
        makes_ops=body is not None and scope.is_building and makes_ops(body),
    )
    scope.declare(function, node.name)
    for each in node.parameters or ():
        scope.declare((function, each.name.text), each.name)
    return function


def _parameters(nodes: Sequence[tree.Parameter], scope: Scope) -> tuple[e.Variable, ...]:
    scope.check_distinct("parameter", (node.name for node in nodes))
    taken = python_names.Namespace(scope.world.report)
    for node in nodes:
        taken.claim(member_name(node.name.text), node.name.text, node.name.span)
    return tuple(e.Variable(terms.constraint(n.term, scope).kind, n.name.text) for n in nodes)


def resolve_directive(symbol: Symbol) -> Directive:
    node: tree.DirectiveDefinition = symbol.declaration
    name, span = node.name.text, node.name.span
    scope = Scope(symbol.module)
    for hook in ("parse", "print"):
        hooks.claim(hook_name(name, hook), span, scope, symbol.module)
    parameters = _parameters(node.parameters or (), scope)
    return Directive(name, snake_case(name), parameters, span, node.doc)


def empty_directive(symbol: Symbol) -> Directive:
    return Directive(symbol.name.text, symbol.name.text, (), symbol.name.span)
