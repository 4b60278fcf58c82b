"""Expressions that make a type or an attribute: `!ptr(f32, space = 3)`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from irdef.diagnostics import Code, Label, Span
from irdef.model import expr as e
from irdef.model.definitions import Field
from irdef.model.expr import Expr
from irdef.model.kinds import Instance
from irdef.parser import tree

from ..declarations import classes, fields
from ..declarations.field_terms import check_constant
from ..report import counted, listing, suggest
from ..scope import Scope
from ..symbols import Sort, Symbol
from . import checking


def find_item(name: tree.SigilName, scope: Scope) -> Symbol | None:
    return scope.find(name, Sort.TYPE if name.sigil == "!" else Sort.ATTRIBUTE)


def construct(symbol: Symbol, arguments: Mapping[str, Expr]) -> Expr:
    ref = classes.ref_of(symbol)
    parameters = list(fields.fields_of(symbol).values())
    given = [
        (parameter, arguments[parameter.name])
        for parameter in parameters
        if arguments.get(parameter.name) not in (None, parameter.default)
    ]
    given.sort(key=lambda pair: not pair[0].is_required)  # as `get` takes them
    positional = sum(parameter.is_required for parameter, _ in given)
    names = tuple(parameter.python_name for parameter, _ in given)
    return e.Construct(Instance((ref,)), ref, names, tuple(v for _, v in given), positional)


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
    parameters = fields.fields_of(symbol)
    nodes = _match_arguments(symbol, parameters, arguments, keywords, span, scope)
    values = {key: _argument(parameters[key], node, scope) for key, node in nodes.items()}
    return construct(symbol, values) if scope.world.report.count == errors else e.UNKNOWN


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
    title, declared = classes.ref_of(symbol), [Label(symbol.name.span, "declared here")]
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
