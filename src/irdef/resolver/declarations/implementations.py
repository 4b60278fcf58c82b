"""`implement`: an interface for an op, type or attribute that does not name it itself."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from irdef.diagnostics import Code, Label
from irdef.diagnostics.phrases import article, suggest
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.definitions import Function, Implementation, Phase
from irdef.model.kinds import Category, Scalar
from irdef.model.naming import ITEM_MEMBERS, OP_MEMBERS, hook_name, member_name
from irdef.parser import tree

from .. import bodies
from ..expressions import construction
from ..scope import Scope
from ..symbols import Module, Sort, Symbol
from . import classes, functions, hooks, interfaces, rules

_SORTS = {Category.OP: Sort.OP, Category.TYPE: Sort.TYPE, Category.ATTRIBUTE: Sort.ATTRIBUTE}


def implementations_of(module: Module) -> tuple[Implementation, ...]:
    found: dict[object, Implementation] = {}
    for node in (node for spec in module.specs for node in spec.declarations):
        if isinstance(node, tree.Implement) and (each := _implementation(node, Scope(module))):
            first = found.setdefault((each.interface, each.target), each)
            if first is not each:
                message = f"`{node.interface.text}` is implemented for `{each.target}` twice"
                see = [Label(first.span, "first here")]
                Scope(module).error(Code.DUPLICATE_NAME, message, node.target.span, see=see)
    return tuple(found.values())


def _implementation(node: tree.Implement, scope: Scope) -> Implementation | None:
    interface = scope.find(node.interface, Sort.INTERFACE)
    if interface is None:
        return None
    ref = scope.ask.ref(interface)
    if isinstance(node.target, tree.SigilName):
        target = construction.find_item(node.target, scope)
    else:
        target = scope.find(node.target, _SORTS[ref.category])
    if target is None:
        return None
    every, target_ref = [interface, *classes.interfaces_of(interface)], scope.ask.ref(target)
    inherited = [each for each in every if target_ref.derives_from(scope.ask.ref(each))]
    lacking = [each for each in every if each not in inherited]
    if problem := _problem(interface, target, lacking):
        scope.error(Code.WRONG_KIND, problem[0], node.interface.span, help=problem[1])
        return None
    methods = {each.name: each for each in _forwarded(target, inherited)}
    methods |= {each.name: each for each in _methods(node, every, target, scope)}
    members = [*scope.ask.fields(target).values()] if ref.category is not Category.OP else []
    asked = {name for each in inherited for name in scope.ask.fields(each)}
    members = [each for each in members if each.name in asked]
    places = dict.fromkeys(every, node.interface.span)
    interfaces.check_members(str(target_ref), [*members, *methods.values()], places, True, scope)
    condition = _condition(interface, inherited, node)
    return Implementation(ref, target_ref, tuple(methods.values()), condition, node.span, node.doc)


def _problem(interface: Symbol, target: Symbol, lacking: list[Symbol]) -> tuple[str, str] | None:
    """Why this cannot be implemented, and what to do."""
    name, ref, target_ref = interface.name.text, target.ask.ref(interface), target.ask.ref(target)
    if ref.category is not target_ref.category:
        noun = article(ref.category.value)
        return f"`{name}` is an interface for {noun}, and `{target_ref}` is not one", f"name {noun}"
    if interface not in lacking:
        return f"`{name}` is already implemented by `{target_ref}`", "remove this"
    closed = next((each for each in lacking if not target.ask.ref(each).is_open), None)
    if closed is None:
        return None
    return (
        f"`{closed.name.text}` asks for parameters, which `implement` cannot give",
        f"declare each as `fn name -> kind;`, or write `implements {name};` in `{target_ref}`",
    )


def _methods(
    node: tree.Implement, every: list[Symbol], target: Symbol, scope: Scope
) -> Iterator[Function]:
    known = [member.name for each in every for member in interfaces.members_of(each)]
    body = bodies.Body.of("implementation", ((item, scope) for item in node.body))
    methods = [method for method, _ in body.each(tree.Function)]
    scope.check_distinct("method", (method.name for method in methods))
    for method in methods:
        name = method.name
        if name.text not in known:
            message = f"`{node.interface.text}` has no method named `{name.text}`"
            fix = suggest(name.span, name.text, known)
            scope.error(Code.UNKNOWN_NAME, message, name.span, fix=fix)
        python_name = member_name(name.text, OP_MEMBERS if target.sort is Sort.OP else ITEM_MEMBERS)
        if method.is_hook:
            hook = hook_name(scope.ask.ref(target).python_name, python_name)
            hooks.claim(hook, name.span, scope, scope.module)
        yield functions.resolve_function(method, python_name, scope.inside(target))


def _forwarded(target: Symbol, inherited: list[Symbol]) -> Iterator[Function]:
    """The methods of the interfaces that it has by itself, which it answers as it always does."""
    this = e.This(k.Instance((target.ask.ref(target),)))
    for method in (method for each in inherited for method in functions.methods_of(each, "fn")):
        arguments = None if method.is_property else method.parameters
        call = e.Member(method.returns, this, method.python_name, arguments, method.is_property)
        yield attrs.evolve(method, body=call, is_hook=False)


def _condition(interface: Symbol, inherited: list[Symbol], node: tree.Implement) -> Function | None:
    ask = interface.ask
    fields = {name: field for each in inherited for name, field in ask.fields(each).items()}
    found = rules.resolve_rules(
        ask.body(interface), lambda scope: interfaces.with_fields(scope.inside(interface), fields)
    )
    body = fold.logic("and", (each.condition for each in found if each.phase is not Phase.VALIDATE))
    if body == e.TRUE:
        return None
    home = interface.module.home
    return Function("require", "_meets_rules", home, (), Scalar.BOOL, body, node.interface.span)
