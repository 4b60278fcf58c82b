"""The names of values, for formats that keep them as data. A number counts as no name."""

from __future__ import annotations

from re import Match
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .._text import Argument, OperandRef, Parser, Printer
    from .._values import Value


def _word(name: str) -> str:
    return "" if name[1:].isdigit() or "#" in name else name[1:]


def printed_name(printer: Printer, value: Value[Any]) -> str:
    return _word(printer.name_of(value))


def written_name(name: Argument | OperandRef) -> str:
    return _word(name[1] if isinstance(name, Match) else name._name)


def result_name(parser: Parser, index: int) -> str:
    """That of a result of the op that is being read. A negative index counts from the last."""
    for name, size, _ in parser._result_groups()[:: 1 if index >= 0 else -1]:
        if -size <= index < size:
            return _word(name) if size == 1 else ""
        index -= size if index >= 0 else -size
    return ""
