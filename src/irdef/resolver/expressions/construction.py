"""Expressions that make a type or an attribute: `!ptr(f32, space = 3)`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import counted, listing, suggest
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.definitions import Field
from irdef.model.expr import Expr
from irdef.model.kinds import Instance, Scalar
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Sort, Symbol
from . import checking, standard
from .coercion import check_constant


def find_item(name: tree.SigilName, scope: Scope) -> Symbol | None:
    return scope.find(name, Sort.TYPE if name.sigil == "!" else Sort.ATTRIBUTE)


def check_construction(
    name: tree.SigilName,
    arguments: Sequence[tree.Expr],
    keywords: Sequence[tree.Keyword],
    span: Span,
    scope: Scope,
) -> Expr:
    symbol = find_item(name, scope)
    if symbol is None:
        return e.UNKNOWN
    errors = scope.world.report.count
    parameters = scope.ask.fields(symbol)
    nodes = _match_arguments(symbol, parameters, arguments, keywords, span, scope)
    values = {key: _argument(parameters[key], node, scope) for key, node in nodes.items()}
    return standard.construct(symbol, values) if scope.world.report.count == errors else e.UNKNOWN


def _argument(parameter: Field, node: tree.Expr, scope: Scope) -> Expr:
    value = checking.expect(node, scope, parameter.kind)
    check_constant(value, parameter.constraint, node.span, scope)
    return value


def _match_arguments(
    symbol: Symbol,
    parameters: Mapping[str, Field],
    arguments: Sequence[tree.Expr],
    keywords: Sequence[tree.Keyword],
    span: Span,
    scope: Scope,
) -> dict[str, tree.Expr]:
    title, declared = scope.ask.ref(symbol), [Label(symbol.name.span, "declared here")]
    nodes = dict(zip(parameters, arguments, strict=False))
    if len(arguments) > len(parameters):
        message = f"`{title}` has {counted(len(parameters), 'parameter')}, not {len(arguments)}"
        scope.error(Code.WRONG_ARGUMENTS, message, span, see=declared)
    for keyword in keywords:
        key = keyword.name
        if key.text not in parameters:
            message = f"`{title}` has no parameter named `{key.text}`"
            fix = suggest(key.span, key.text, parameters)
            scope.error(Code.UNKNOWN_NAME, message, key.span, see=declared, fix=fix)
            return {}
        scope.refer(key.span, parameters[key.text])
        if nodes.setdefault(key.text, keyword.value) is not keyword.value:
            scope.error(Code.WRONG_ARGUMENTS, f"`{key.text}` is given twice", key.span)
    if missing := [key for key, p in parameters.items() if p.is_required and key not in nodes]:
        scope.error(
            Code.WRONG_ARGUMENTS,
            f"to make a `{title}`, give {listing(missing)}",
            span,
            see=declared,
            help=f"to test for any `{title}`, write `... is {title}`",
        )
    return nodes


def literal_type(node: tree.TypeLiteral, scope: Scope) -> Expr:
    world = scope.world
    element = _literal_element(node.element, scope)
    if element.kind is Scalar.UNKNOWN:
        return e.UNKNOWN
    if problem := _literal_problem(node, element):
        scope.error(Code.INVALID_VALUE, problem, node.span)
        return e.UNKNOWN
    if node.container == "complex":
        return standard.make(world, Sort.TYPE, "complex", element_type=element)
    if node.shape is None:
        return standard.make(world, Sort.TYPE, "unranked_tensor", element_type=element)
    shape = fold.items(
        e.Const(Scalar.SIZE, None) if size is None else fold.integer(size) for size in node.shape
    )
    if node.container == "tensor":
        return standard.make(world, Sort.TYPE, "ranked_tensor", shape=shape, element_type=element)
    scalable = (
        {"scalable": fold.items(map(fold.truth, node.scalable))} if any(node.scalable) else {}
    )
    return standard.make(world, Sort.TYPE, "vector", shape=shape, element_type=element, **scalable)


def _literal_element(node: tree.Name | tree.TypeLiteral, scope: Scope) -> Expr:
    if isinstance(node, tree.Name) and scope.module.find(Sort.CONSTRAINT, node.text):
        _report_open_element(node.span, scope)
        return e.UNKNOWN
    return checking.expect(node, scope, k.ANY_TYPE)


def _report_open_element(span: Span, scope: Scope) -> None:
    scope.error(
        Code.WRONG_KIND,
        f"`{span.text}` is a constraint, but a type literal holds one type",
        span,
        help=f"for any of several, write `TensorOf<{span.text}>` or `VectorOf<{span.text}>`",
    )


def _literal_problem(node: tree.TypeLiteral, element: Expr) -> str | None:
    allowed = {
        "complex": ("integer", "float"),
        "vector": ("integer", "float", "index"),
        "tensor": ("integer", "float", "index", "complex", "vector"),
    }[node.container]
    held = element.kind.sole if isinstance(element.kind, Instance) else None
    if held and held.is_builtin and not held.is_abstract and held.name[8:] not in allowed:
        return f"a {node.container} cannot hold `{node.element.span.text}`"
    if any(size is not None and size >= 2**63 for size in node.shape or ()):
        return "a size must fit in 63 bits"
    if node.container == "vector" and (node.shape is None or not all(node.shape)):
        return "each size of a vector must be a positive number"
    return None
