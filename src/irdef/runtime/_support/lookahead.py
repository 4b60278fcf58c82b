"""Looking further ahead, for the few choices in a format that one token does not settle."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from .._errors import IRError
from .._text._tokens import BLANK, STRING, SUFFIX, token

if TYPE_CHECKING:
    from .._text import Parser

T = TypeVar("T")

# These are compiled on first use, since few dialects need them.
_NUMBER = r"-?(?:0x[0-9A-Fa-f]+|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?)"
_RESULT = f"%{SUFFIX}{BLANK}(?::{BLANK}[0-9]++{BLANK}|)"
_AFTER_OP = (
    rf"(?:}}|(?:loc|{STRING}){BLANK}\(|\^{SUFFIX}{BLANK}[:(]|(?:{_RESULT},{BLANK})*+{_RESULT}=)"
)


def ahead(parser: Parser, *phrases: str) -> bool:
    """Whether one of some phrases, such as `, <operand> :`, comes next. It reads nothing."""
    start = parser.position
    for phrase in phrases:
        try:
            if all(_skip(parser, each) for each in phrase.split()):
                return True
        except IRError:
            pass  # whichever part of the format reads this text will report it
        finally:
            parser.position = start
    return False


def separated_until(parser: Parser, item: Callable[[], T], *phrases: str) -> tuple[T, ...]:
    """One or more items, up to a comma that opens one of the phrases."""
    items = [item()]
    while parser.peek(",") and not ahead(parser, *phrases):
        parser.expect(",")
        items.append(item())
    return tuple(items)


def _skip(parser: Parser, expected: str) -> bool:
    match expected:
        case "<next>":
            return _at_end_of_op(parser)
        case "<end>":
            return parser.at_end()
        case "<type>" if parser.at_type() and not parser.peek("("):
            parser.type()
        case "<operand>" if parser.at_operand():
            parser.operand()
        case "<successor>" if label := token(rf"\^{SUFFIX}")(parser.text, parser.position):
            parser.position = label.end()
        case "<integer>" if parser.at_integer():
            parser.integer()
        case "<real>" if number := token(_NUMBER)(parser.text, parser.position):
            parser.position = number.end()
        case "<string>" if parser.at_string():
            parser.string()
        case "<symbol>" if parser.peek("@"):
            parser.symbol_name()
        case "<word>" if parser.peek_keyword():
            parser.keyword()
        case _:
            return parser.accept(expected)
    return True


def _at_end_of_op(parser: Parser) -> bool:
    """Whether another op, a label, a location or the end of the block comes next."""
    if parser.at_end() or token(_AFTER_OP)(parser.text, parser.position):
        return True
    word = parser.peek_keyword()
    if word is None or "." in word:
        return word is not None
    dialect = parser._default_dialect
    return bool(dialect) and hasattr(parser.context._op_class(f"{dialect}.{word}"), "_parse")
