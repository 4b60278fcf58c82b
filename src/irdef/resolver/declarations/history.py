"""What a spec says of its earlier versions: `formerly` and `version`."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.diagnostics import Code, Label, Span
from irdef.model.definitions import Dialect
from irdef.parser import tree

from .. import bodies
from ..scope import Scope
from ..symbols import Symbol
from .fields import SEGMENT_ATTRIBUTES


def former_names(symbol: Symbol) -> tuple[str, ...]:
    """Its own and those that an `extend` gives it, with the dialect's name as in IR."""
    nodes = symbol.declaration, *symbol.module.extends.get(symbol.name.span, ())
    return tuple(f"{symbol.module.home.name}.{name}" for node in nodes for name in node.formerly)


def version_of(header: bodies.Body) -> int:
    if (setting := header.setting("version")) is None:
        return 0
    node, scope = setting[0].value, setting[1]
    if isinstance(node, tree.Constant) and type(node.value) is int and 0 < node.value < 2**32:
        return node.value
    scope.error(Code.INVALID_VALUE, "a version is a whole number from 1 to 4294967295", node.span)
    return 0


def check_former_names(dialect: Dialect, scope: Scope) -> None:
    """Stored IR must have one meaning."""
    for group in (dialect.types, dialect.attributes, dialect.ops):
        _check([(each.ref.name, each.formerly, each.span) for each in group], scope)
        for owner in group:
            _check([(each.name, each.formerly, each.span) for each in owner.fields], scope)
    for field in (field for op in dialect.ops for field in op.fields):
        for name in sorted({*field.formerly} & {*SEGMENT_ATTRIBUTES}):
            message = f"`{name}` is kept for you, so it cannot be a former name"
            scope.error(Code.DUPLICATE_NAME, message, field.span)
    for enum in dialect.enums:
        _check([(each.spelling, each.formerly, each.span) for each in enum.cases], scope)


def _check(named: list[tuple[str, Iterable[str], Span]], scope: Scope) -> None:
    taken = {name: span for name, _, span in named}
    for _, formerly, span in named:
        for name in formerly:
            if name in taken:
                message = f"`{name}` is taken, so it cannot be a former name here"
                see = [Label(taken[name], "this has the name, or had it")]
                scope.error(Code.DUPLICATE_NAME, message, span, see=see, help="keep one")
            taken[name] = span
