"""Types and attributes that start with a sigil: `!dialect.name<...>`, `#dialect<...>`, aliases."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from .._errors import ParseError
from .._limits import MAX_EXPANDED_SIZE
from ._named_types import parse_type_body
from ._scanner import malformed_token
from ._tokens import STRING, SUFFIX, WORD, compiled

if TYPE_CHECKING:
    from .._uniqued import Attribute, Type, Uniqued
    from ._parser import Parser

T = TypeVar("T")
U = TypeVar("U", bound="Uniqued")

SIGIL_NAME: Callable[[str, int], re.Match[str] | None] = compiled(f"[!#]({SUFFIX})", "match")
_LANDMARK: Callable[..., Iterator[re.Match[str]]] = compiled(
    rf'->|{STRING}|[<>\[\](){{}}"\0]', "finditer"
)
_replace_aliases: Callable[..., str] = compiled(rf"{STRING}|[!#](?:{SUFFIX})<?", "sub")
_CLOSERS = {"<": ">", "[": "]", "(": ")", "{": "}"}


class _Symbol(NamedTuple):
    """A dialect's name, and the extent of the text that is that dialect's to read."""

    dialect: str
    start: int
    end: int


def parse_sigil_type(parser: Parser) -> Type:
    """Read a type that starts with `!`."""
    symbol = _read(parser)
    if isinstance(symbol, str):
        return _aliased(parser, symbol, parser._type_aliases.get(symbol))
    return _parse_type(parser, symbol)


def parse_unprefixed_type(parser: Parser, dialect: str) -> Type:
    """Read `name<...>`, which stands for `!dialect.name<...>`."""
    start, word = parser.position, parser.peek_keyword()
    if word is None:
        raise parser.expected("a type")
    end = start + len(word)
    parser.advance(end)
    if parser.peek("<"):
        parser.advance(end := _end_of_brackets(parser, parser.position))
    return _parse_type(parser, _Symbol(dialect, start, end))


def _parse_type(parser: Parser, symbol: _Symbol) -> Type:
    cls = _class_of(parser, symbol, parser.context._type_class)
    if cls is None:
        return parser._core.opaque_type(parser.context, symbol.dialect, _body(parser, symbol))
    if is_kept(cls):
        return _kept(parser, cls, _after_name(parser, symbol), None)
    return _parse_body(parser, symbol, lambda: parse_type_body(parser, cls))


def parse_sigil_attribute(parser: Parser, type_: Type | None) -> Attribute:
    """Read an attribute that starts with `#`, and its `: type` if it needs one."""
    symbol = _read(parser)
    if isinstance(symbol, str):
        return _aliased(parser, symbol, parser._aliased_attribute(symbol))
    cls = _class_of(parser, symbol, parser.context._attribute_class)
    if type_ is None and (cls is None or cls.SELF_TYPE is not None) and parser.accept(":"):
        type_ = parser.type()
    if cls is None:
        body = _body(parser, symbol)
        return parser._core.opaque_attribute(parser.context, symbol.dialect, body, type_)
    if is_kept(cls):
        return _kept(parser, cls, _after_name(parser, symbol), type_)
    attribute = _parse_attribute_body(parser, symbol, lambda: cls._parse(parser, type_))
    return getattr(attribute, "synonym_of", attribute)  # from the trait `Synonym`


def _parse_attribute_body(parser: Parser, symbol: _Symbol, parse: Callable[[], T]) -> T:
    """As in MLIR, a format that goes on with `: type` may have that outside of its brackets."""
    place = parser._base + symbol.start
    if place not in parser._typed_bodies:  # else nested ones would be read 2^depth times
        try:
            return _parse_body(parser, symbol, parse)
        except ParseError as error:
            is_cut_short = error.message.startswith("expected ':'") and parser.peek(":")
            if not is_cut_short or parser.text[symbol.start - 1] != ".":
                raise
        parser._typed_bodies.add(place)
    parser.expect(":")
    parser.type()
    return _parse_body(parser, symbol._replace(end=parser.position), parse)


def is_kept(cls: type[Uniqued]) -> bool:
    """Whether a class has the trait `KeptAsWritten`, and so holds its text and no other parts."""
    return cls.PARAMETERS[:1] == ("kept_text",)


def needs_its_name(item: Uniqued) -> bool:
    """Whether only the brackets around its name show where text that was kept ends."""
    text = item.parameters[0] if is_kept(type(item)) else "<>"
    return not (text.startswith("<") and closes_at_end(text))


def parse_stripped_kept(parser: Parser, cls: type[U], type_: Type | None) -> U:
    """Read `<...>`, where a format leaves out the name of what is kept as written."""
    start = parser.position
    if not parser.peek("<"):
        raise parser.error("expected '<'")
    end = _end_of_brackets(parser, start)
    parser.advance(end)
    return _kept(parser, cls, parser.text[start:end], type_)


def _kept(parser: Parser, cls: type[U], text: str, type_: Type | None) -> U:
    generated: Any = cls
    types = [type_] if type_ is not None and len(cls.PARAMETERS) > 1 else []
    item: U = generated.get(_without_aliases(parser, text), *types, context=parser.context)
    return item


def _after_name(parser: Parser, symbol: _Symbol) -> str:
    """The name may be a former one."""
    return re.sub(rf"\A\s*+{WORD}", "", parser.text[symbol.start : symbol.end], flags=re.ASCII)


def _body(parser: Parser, symbol: _Symbol) -> str:
    """What a dialect that is not loaded has written stays as it is, as in MLIR."""
    text = parser.text[symbol.start : symbol.end]
    return _without_aliases(parser, text) if symbol.dialect in parser.context._dialects else text


def _without_aliases(parser: Parser, text: str) -> str:
    """Their definitions are not printed again, so kept text must hold what they stand for."""
    size = len(text)

    def expanded(found: re.Match[str]) -> str:
        nonlocal size
        item = parser._type_aliases.get(found[0]) or parser._aliased_attribute(found[0])
        if item is None:
            return found[0]
        size += item._size
        if size > MAX_EXPANDED_SIZE:
            limit = f"the size limit of {MAX_EXPANDED_SIZE:,}"
            raise parser.error(f"with its aliases written out, this passes {limit}")
        return str(item)

    return _replace_aliases(expanded, text)


def _read(parser: Parser) -> _Symbol | str:
    """Move past a whole symbol; an alias comes back as its name, with the sigil."""
    text, start = parser.text, parser.position
    name = SIGIL_NAME(text, start)
    if name is None:
        raise parser.error("expected a name")
    dialect, dot, _ = name[1].partition(".")
    has_body = text.startswith("<", name.end())
    end = _end_of_brackets(parser, name.end()) if has_body else name.end()
    parser.advance(end)
    if dot:
        return _Symbol(dialect, start + len(dialect) + 2, end)
    return _Symbol(dialect, name.end() + 1, end - 1) if has_body else name[0]


def _end_of_brackets(parser: Parser, start: int) -> int:
    """The offset after the `>` that closes the `<` at `start`."""
    opened: list[str] = []
    blamed = start  # MLIR points at the last string, if there is one
    for landmark in _LANDMARK(parser.text, start):
        char = landmark[0]
        if char in _CLOSERS:
            opened.append(char)
        elif char == _CLOSERS[opened[-1]]:
            opened.pop()
            if not opened:
                return landmark.end()
        elif len(char) == 1:
            if char == '"' and (fault := malformed_token(parser.text, landmark.start())):
                raise parser.error(*fault)
            break
        elif char != "->":
            blamed = landmark.start()
    raise parser.error(f"a '{opened[-1]}' in this type or attribute is never closed", blamed)


def closes_at_end(body: str) -> bool:
    """Whether the first bracket in a symbol's text is closed by its last character."""
    return _first_close(body) == len(body)


def ends_in_type(body: str) -> bool:
    return body.startswith(" : ", _first_close(body))


def _first_close(body: str) -> int:
    depth = 0
    for landmark in _LANDMARK(body):
        depth += (landmark[0] in _CLOSERS) - (landmark[0] in _CLOSERS.values())
        if not depth:
            return landmark.end()
    return len(body)


def _aliased(parser: Parser, name: str, item: T | None) -> T:
    if item is None:
        message = f"the alias '{name}' is not defined; put `{name} = ...` above its first use"
        raise parser.error(message, parser._previous_end())
    return item


def _class_of(parser: Parser, symbol: _Symbol, find: Callable[[str], T | None]) -> T | None:
    """The registered class that the symbol names; None if it is to be kept opaque."""
    after = parser.position
    parser.advance(symbol.start)
    mnemonic = parser.peek_keyword() or ""
    parser.position = after
    if symbol.dialect == "builtin":
        message = "builtin's types and attributes are written without the dialect's name"
        raise parser.error(message, symbol.start)
    return parser._look_up(find, f"{symbol.dialect}.{mnemonic}", symbol.start)


def _parse_body(parser: Parser, symbol: _Symbol, parse: Callable[[], T]) -> T:
    """Run a dialect's parser on the symbol's text alone, so that it cannot look past the end."""
    outside = parser.text, parser._base, parser.position
    parser.text = parser.text[symbol.start : symbol.end]
    parser._base += symbol.start
    try:
        parser.advance(0)
        parser.keyword()
        item = parse()
        if not parser.at_end():
            raise parser.error("expected the type or attribute to end here")
        return item
    finally:
        parser.text, parser._base, parser.position = outside
