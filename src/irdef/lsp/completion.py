"""Completion. A made-up name is put at the cursor, and the resolver says what it wanted there."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types
from lsprotocol.types import CompletionItemKind as Kind

from irdef.diagnostics import Source, Span
from irdef.parser.errors import DECLARATION_WORDS
from irdef.resolver import Index, Module, Sort, statements_of

from .places import Places
from .project import source_at
from .unfinished import Unfinished

_PROBE = "irdef_cursor"
_EXTENDABLE = ("op", "type", "attr", "template", "trait", "dialect")
_AFTER_NAME = re.compile(
    r"(?:(?:extend\s+)?(?:op|type|attr)|operand|result|param|region|successor)\s+[\w$.-]+\s*"
)
_WORD = re.compile(r"\w*")
_KINDS = {
    "keyword": Kind.Keyword,
    "directive": Kind.Keyword,
    "hook": Kind.Keyword,
    "effect": Kind.Keyword,
    "field": Kind.Field,
    "value": Kind.Value,
    "case": Kind.EnumMember,
    "enum": Kind.Enum,
    "function": Kind.Function,
    "dialect": Kind.Module,
}


def complete(places: Places, path: Path, offset: int) -> list[types.CompletionItem]:
    source = Source(path, places.project.text(path))
    start = offset - _word_length(source.text[:offset][::-1])
    before, after = source.text[:start], source.text[offset + _word_length(source.text[offset:]) :]
    statement = Unfinished().read(before)
    if statement.is_prose:
        return []
    if not statement.text and statement.owner not in ("enum", "flags", "table"):
        owner = "implementation" if statement.owner == "implement" else statement.owner
        words = statements_of(owner) if owner else DECLARATION_WORDS
        return [_item(places.range(Span(source, start, offset)), each, "keyword") for each in words]
    if statement.text.split() == ["extend"]:
        place = places.range(Span(source, start, offset))
        return [_item(place, each, "keyword") for each in _EXTENDABLE]
    if before[-1:].isspace() and _AFTER_NAME.fullmatch(statement.text):
        return [_item(places.range(Span(source, start, offset)), "formerly", "keyword")]
    for ending in _endings(statement, after):
        index = Index()
        resolver = places.project.resolver([path], index, {path: before + _PROBE + ending})
        module = resolver.resolve(path).module
        for span, choices in index.choices.items():
            if span.source is source_at(module, path) and span.text.endswith(_PROBE):
                head = span.text.removesuffix(_PROBE).lstrip("$!#")
                place = places.range(Span(source, start - len(head), offset))
                return [
                    _item(place, name, noun, _doc(module, name, noun))
                    for name, noun in _choices(module, choices, head).items()
                ]
    return []


def _word_length(text: str) -> int:
    word = _WORD.match(text)
    return word.end() if word else 0


def _endings(statement: Unfinished, after: str) -> Iterator[str]:
    """What follows the cursor and then, in case that does not parse, ways to end the statement."""
    yield after
    is_long = '"""' in statement.closers
    rest = (after.partition('"""')[2] if is_long else after).partition("\n")
    closing = "".join(reversed(statement.closers))
    brace = "}" * (statement.owner is not None and rest[0].rstrip().endswith("}"))
    if statement.text.startswith("pattern"):
        replacement = "" if "->" in statement.text else " -> _"
        yield f"(){closing}{replacement};\n{rest[2]}"
    yield f"{closing}{'{' if rest[0].rstrip().endswith('{') else ';'}{brace}\n{rest[2]}"


def _choices(module: Module, choices: dict[str, str], head: str) -> dict[str, str]:
    """After `other.`, only what that dialect has, and with its name in front."""
    if not head:
        return choices
    found = {name: noun for name, noun in choices.items() if name.startswith(head)}
    if owner := module.visible().get(head[:-1]):
        for symbol in (symbol for sort in Sort for symbol in owner.declared(sort)):
            if choices.get(symbol.name.text) == symbol.sort.value:
                found[symbol.full_name] = symbol.sort.value
    return found


def _doc(module: Module, name: str, noun: str) -> str:
    sort = next((sort for sort in Sort if sort.value == noun), None)
    symbol = module.find(sort, name) if sort else None
    return str(symbol.declaration.doc) if symbol else ""


def _item(place: types.Range, name: str, noun: str, doc: str = "") -> types.CompletionItem:
    return types.CompletionItem(
        label=name,
        kind=_KINDS.get(noun, Kind.Class),
        detail=noun,
        documentation=types.MarkupContent(types.MarkupKind.Markdown, doc) if doc else None,
        text_edit=types.TextEdit(place, name),
    )
