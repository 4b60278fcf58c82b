"""Types that are known by a name. Inside itself, such a type is spelled `<"name">`."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import IRError
from .._limits import MAX_EXPANDED_SIZE, MAX_NESTING
from .._uniqued import Type, declare, name_of, parts_of

if TYPE_CHECKING:
    from ._parser import Parser
    from ._printer import Printer

T = TypeVar("T", bound=Type)


def parse_type_body(parser: Parser, cls: type[T]) -> T:
    """Read what follows the mnemonic."""
    start = parser.position
    if cls._NAMED_BY is None or not (parser.accept("<") and parser.at_string()):
        parser.position = start
        return cls._parse(parser)
    key = cls, parser.string()
    if key in parser._open_types:
        if not parser.accept(">"):
            raise parser.error("expected '>': inside itself, a type is spelled by its name alone")
        return declare(*key, parser.context)
    # What a text means now depends on where it stands, so it is not remembered for elsewhere.
    known = parser._known_types, parser._known_attributes
    parser._known_types, parser._known_attributes, parser.position = {}, {}, start
    parser._open_types.add(key)
    try:
        return cls._parse(parser)
    finally:
        parser._open_types.remove(key)
        parser._known_types, parser._known_attributes = known


def is_recursive(type_: Type, known: dict[Type, bool]) -> bool:
    """Whether a named type holds itself."""
    if type_ not in known:
        if not type_._size:
            name = name_of(type_)
            raise IRError(f"cannot print the '{type_.NAME}' {name!r} before `get` gives it a body")
        known[type_] = any(type_ in parts_of(each) for each in type_.walk())
    return known[type_]


def print_recursive(printer: Printer, type_: Type) -> None:
    """The text of its parts depends on which types are open, so they have no alias or memory."""
    opened = printer._open_types
    if type_ in opened:
        quoted = f"<{printer.string_text(name_of(type_) or '')}>"
        return printer.write(getattr(type_, "inner_spelling", quoted))
    # Seen from an inner type, a cycle can be far deeper and bigger than the text it came from.
    printer._unrolled = type_._size + (printer._unrolled if opened else 0)
    if len(opened) >= MAX_NESTING or printer._unrolled > MAX_EXPANDED_SIZE >> 4:
        raise IRError(f"written out, the recursive '{type_.NAME}' passes a limit of size")
    empty: list[Any] = [{}, {}, {}, {}]
    outside = printer._aliases, printer._texts, printer._stripped_texts, printer._entries
    printer._aliases, printer._texts, printer._stripped_texts, printer._entries = empty
    opened.add(type_)
    try:
        type_._print(printer)
    finally:
        opened.remove(type_)
        printer._aliases, printer._texts, printer._stripped_texts, printer._entries = outside
