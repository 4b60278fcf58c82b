"""A spec's outline."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path

from lsprotocol import types
from lsprotocol.types import SymbolKind

from irdef import parser
from irdef.diagnostics import Source

from .declarations import Declared, declared_in
from .places import Places

_KINDS = {
    noun: kind
    for kind, nouns in {
        SymbolKind.Module: "dialect",
        SymbolKind.Interface: "interface implement trait template constraint",
        SymbolKind.Enum: "enum",
        SymbolKind.EnumMember: "case",
        SymbolKind.Function: "fn directive pattern",
        SymbolKind.Constant: "profile table",
        SymbolKind.TypeParameter: "generic",
        SymbolKind.Variable: "argument",
    }.items()
    for noun in nouns.split()
}


def outline(places: Places, path: Path) -> list[types.DocumentSymbol]:
    spec, _ = parser.parse(Source(path, places.project.text(path)))
    return _symbols(places, declared_in(spec.declarations), SymbolKind.Class)


def _symbols(
    places: Places, level: Iterable[Declared], usual: SymbolKind
) -> list[types.DocumentSymbol]:
    return [
        types.DocumentSymbol(
            name=each.name.text,
            detail=each.noun,
            kind=_KINDS.get(each.noun.split()[0], usual),
            range=places.range(each.whole),
            selection_range=places.range(each.name),
            children=_symbols(places, each.members, SymbolKind.Field),
        )
        for each in level
    ]
