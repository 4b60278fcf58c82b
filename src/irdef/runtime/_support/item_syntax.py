"""The syntax of a type or an attribute whose format has no choices, read and printed by a table."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from .._uniqued import Attribute, Type, Uniqued, unique
from .building import per_context
from .pieces import stripped, write
from .syntax import struct_keys
from .values import differs

if TYPE_CHECKING:
    from .._context import Context
    from .._text import Parser, Printer


class Spelling:
    """How a parameter is read, and what `write` takes for it if that is not the value itself."""

    def __init__(
        self,
        read: Callable[[Parser], object],
        piece: Callable[[Printer, Any], object] = lambda _, value: value,
    ) -> None:
        self.read = read
        self.piece = piece


def stripped_of(cls: type[Type] | type[Attribute]) -> Spelling:
    """An instance of one class, which may do without its dialect and mnemonic."""
    if issubclass(cls, Type):
        return Spelling(lambda parser: parser.type_of(cls), lambda _, value: stripped(value))
    return Spelling(lambda parser: parser.attribute_of(cls), lambda _, value: stripped(value))


class Struct:
    """`key = value` for some parameters. One that may be left out has its default after it."""

    def __init__(self, entries: Mapping[str, Spelling | tuple[Spelling, object]]) -> None:
        self._defaults = {key: x[1] for key, x in entries.items() if isinstance(x, tuple)}
        self._spellings = {key: x[0] if isinstance(x, tuple) else x for key, x in entries.items()}
        self._required = [key for key in entries if key not in self._defaults]

    def read(self, parser: Parser) -> list[object]:
        values = self._defaults.copy()
        for key in struct_keys(parser, self._required, self._defaults):
            values[key] = self._spellings[key].read(parser)
        return [values[key] for key in self._spellings]

    def piece(self, printer: Printer, values: Any) -> object:
        defaults = self._defaults
        entries = [
            [key, " = ", spelling.piece(printer, value)]
            for (key, spelling), value in zip(self._spellings.items(), values, strict=False)
            if key not in defaults or (value is not defaults[key] and differs(value, defaults[key]))
        ]
        return tuple(entries)


class Skipped:
    """A token that may be there, and is never printed."""

    def __init__(self, text: str) -> None:
        self.text = text


def syntax(
    make: Callable[[Context], Sequence[str | Spelling | Struct | Skipped]],
) -> tuple[Any, Any]:
    """`_parse` and `_print`, from the tokens, the spaces and the parameters in their order."""
    elements = per_context(make)

    def parse(cls: type[Uniqued], parser: Parser, type_: Type | None = None) -> Uniqued:
        values: list[object] = []
        for each in elements(parser.context):
            if isinstance(each, str):
                if token := each.strip():
                    parser.expect(token)
            elif isinstance(each, Spelling):
                values.append(each.read(parser))
            elif isinstance(each, Struct):
                values += each.read(parser)
            else:
                parser.accept(each.text)
        return unique(cls, tuple(values), parser.context)

    def print_(item: Uniqued, printer: Printer) -> None:
        values, pieces = iter(item.parameters), list[object]()
        for each in elements(item.context):
            if isinstance(each, str):
                pieces.append(each)
            elif isinstance(each, Spelling):
                pieces.append(each.piece(printer, next(values)))
            elif isinstance(each, Struct):
                pieces.append(each.piece(printer, values))
        write(printer, *pieces)

    return classmethod(parse), print_
