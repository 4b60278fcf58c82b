"""Fragments: named pieces of format, which are written out where they are used."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.diagnostics import Code, Label
from irdef.diagnostics.phrases import counted
from irdef.model import expr as e
from irdef.model import format as f
from irdef.model.kinds import Scalar
from irdef.model.subjects import field_ref
from irdef.parser import tree

from .. import bodies
from ..symbols import Symbol
from .locals import with_locals

if TYPE_CHECKING:
    from .reader import FormatReader

_MOST_USES = 1_000  # in one format, with each written out


def read_fragment(reader: FormatReader, symbol: Symbol, use: tree.Directive) -> f.Fragment | None:
    outer, definition = reader.scope, symbol.declaration
    outer.refer(use.name.span, symbol)
    names: list[tree.Name] = [each.name for each in definition.generics]
    values = [_argument(reader, each) for each in use.arguments or ()]
    reader.fragments += 1
    if len(values) != len(names):
        message = f"`{symbol.name.text}` takes {counted(len(names), 'argument')}"
        usage = f"write `{use.name.text}({', '.join(f'${each.text}' for each in names)})`"
        see = [Label(symbol.name.span, "the fragment is declared here")]
        outer.error(Code.WRONG_ARGUMENTS, message, use.span, see=see, help=usage)
    elif reader.fragments > _MOST_USES:
        if reader.is_sound:
            message = f"written out, this format is past the limit of {_MOST_USES:,} fragments"
            outer.error(Code.LIMIT, message, use.span)
    elif all(values) and (expanded := outer.expand(symbol, use.span, names)):
        variables = {name.text: value for name, value in zip(names, values, strict=True) if value}
        scope = expanded.within(outer).naming(names).but(generics={}, variables=variables)
        body = bodies.Body.of("fragment", ((item, scope) for item in definition.body))
        written = bodies.nearest(list(body.each(tree.Format)), "`format`")
        if written is None and definition.is_whole:
            scope.error(Code.INVALID_FORMAT, "this fragment has no `format`", symbol.name.span)
        if written and written[0].elements is not None:
            with reader.inside(with_locals(scope, body.each(tree.Local))):
                return f.Fragment(use.span, reader.elements(written[0].elements))
    reader.has_unknowns = True
    return None


def _argument(reader: FormatReader, node: tree.Element) -> e.Expr | None:
    if literal := reader.literal_of(node):
        return e.Const(Scalar.STRING, literal.text)
    field = reader.field(node)
    return field_ref(field) if field else None
