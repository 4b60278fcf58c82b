"""Tokens of IR text, read on demand, and errors at the places where MLIR reports them."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection
from typing import Any, Self, TypeVar

from .._context import Context
from .._errors import ParseError
from .._limits import MAX_NESTING
from .._locations import SourceText
from ._spelling import integer_value, string_value
from ._tokens import STRING, STRING_START, SUFFIX, WORD, token

T = TypeVar("T")

_blank = token("")
_word = token(f"({WORD})")
_string = token(STRING)
_integer = token(r"(0x[0-9A-Fa-f]++|[0-9]++(?!\.))")
_dimension = token(r"(\?|[0-9]++(?!\.))")
_MAX_DIMENSION = 2**63 - 1
_DIGITS = frozenset("0123456789")
_WORD_CHARS = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_$.")
_BLANK_STARTS = frozenset(" \n\t\r\0/")


class _Continuations(dict[str, Collection[str]]):
    """For a literal, the characters that may make it the start of a longer token."""

    def __missing__(self, literal: str) -> Collection[str]:
        is_word = literal[-1].isalnum() or literal[-1] in "_$" or _word(literal, 0)
        found = self[literal] = (
            _WORD_CHARS if is_word else {"-": (">",), "{": ("-",)}.get(literal, ())
        )
        return found


_CONTINUATIONS = _Continuations()


class Nesting:
    """Counts the levels of nesting that a scanner is inside of."""

    __slots__ = ("_depth", "_scanner")

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._depth = 0

    def __enter__(self) -> None:
        if self._depth >= MAX_NESTING:
            raise self._scanner.error(f"this passes the nesting limit of {MAX_NESTING:,} levels")
        self._depth += 1

    def __exit__(self, *exception: object) -> None:
        self._depth -= 1


class Scanner:
    """Reads punctuation, words, strings and integers. `position` rests on the next token."""

    __slots__ = (
        "_base", "_nesting", "_source", "context", "position", "text",
    )  # fmt: skip

    def __init__(self, context: Context, source: SourceText) -> None:
        self.context = context
        self.text = source.text
        self.position = 0
        self._source = source
        # While a dialect's type or attribute is read, `text` is its slice, which starts at `_base`.
        self._base = 0
        self._nesting = Nesting(self)
        self.advance(0)

    def advance(self, end: int) -> None:
        """Move to `end`, then past blanks and comments."""
        blank = _blank(self.text, end)
        assert blank is not None
        self.position = blank.end()

    def at_end(self) -> bool:
        """Whether nothing is left to read."""
        return self.position >= len(self.text)

    def nested(self) -> Nesting:
        """A context manager that counts one level of nesting and refuses too many."""
        return self._nesting

    def error(self, message: str, at: int | None = None) -> ParseError:
        """An error at offset `at`, by default at the next token, for the caller to raise."""
        if at is None:
            at = self.position
            if fault := malformed_token(self.text, at):
                message, at = fault
            elif self._base + at >= len(self._source.text):
                message, at = f"{message}, but the input ends here", max(at - 1, 0)
        return ParseError(message, self._source.location(self._base + at, self.context))

    def expected(self, what: str) -> ParseError:
        """An error that `what` is missing, placed right after the previous token."""
        message = f"expected {what}"
        if malformed_token(self.text, self.position):
            return self.error(message)
        if self._base + self.position >= len(self._source.text):
            message += ", but the input ends here"
        return self.error(message, self._previous_end())

    def _previous_end(self) -> int:
        """Where MLIR takes the previous token to end: before blanks and anything after `//`."""
        text = self._source.text
        origin = end = max(min(self._base + self.position, len(text) - 1), 0)
        while end:
            if text[end - 1] in " \t":
                end -= 1
            elif text[end - 1] in "\n\r":
                end -= 1
                comment = text.find("//", text.rfind("\n", 0, end) + 1, end)
                end = end if comment < 0 else comment
            else:
                return end - self._base
        return origin - self._base

    def peek(self, literal: str) -> bool:
        """Whether this punctuation or whole keyword comes next."""
        text, start = self.text, self.position
        try:
            if text[start] != literal[0]:
                return False
        except IndexError:
            return False
        if len(literal) == 1 and text[start + 1 : start + 2] not in _CONTINUATIONS[literal]:
            return True
        is_next = self.accept(literal)
        self.position = start
        return is_next

    def accept(self, literal: str) -> bool:
        """Read this punctuation or whole keyword if it comes next."""
        text, start = self.text, self.position
        try:  # an index is several times quicker than a slice or `startswith`
            first = text[start]
            if first == literal:
                end = start + 1
            elif first == literal[0] and text.startswith(literal, start):
                end = start + len(literal)
            else:
                return False
            after = text[end]
            if after == " ":
                end += 1
                after = text[end]
            elif after in _CONTINUATIONS[literal] and (
                literal != "{" or text.startswith("-#", end)
            ):
                return False
        except IndexError:  # the text ends here, or right after the literal
            self.position = len(text)
            return start < len(text)
        if after in _BLANK_STARTS:
            blank: Any = _blank(text, end)
            self.position = blank.end()
        else:
            self.position = end
        return True

    def expect(self, literal: str) -> Self:
        """Read this punctuation or whole keyword. Gives the parser, for what comes next."""
        if not self.accept(literal):
            if _word(literal, 0):
                raise self.error(f"expected '{literal}'")
            raise self.expected(f"'{literal}'")
        return self

    def peek_keyword(self) -> str | None:
        """The bare word that comes next, if one does."""
        match = _word(self.text, self.position)
        return match[1] if match else None

    def keyword(self) -> str:
        """Read a bare word."""
        match = _word(self.text, self.position)
        if match is None:
            raise self.error("expected a keyword")
        self.position = match.end()
        return match[1]

    def at_string(self) -> bool:
        """Whether a string literal comes next."""
        return self.text[self.position : self.position + 1] == '"'

    def string(self) -> str:
        """Read a string literal."""
        match = _string(self.text, self.position)
        if match is None:
            raise self.error("expected a string in double quotes")
        self.position = match.end()
        return string_value(match[1])

    def keyword_or_string(self) -> str:
        """Read a name that is either bare or quoted."""
        if self.at_string():
            return self.string()
        if self.peek_keyword() is None:
            raise self.error("expected a keyword or a string")
        return self.keyword()

    def symbol_name(self) -> str:
        """Read `@name` or `@"name"`."""
        text, start = self.text, self.position + 1
        if text[start - 1 : start] == "@" and (word := _word(text, start)):
            self.position = word.end()
            return word[1]
        if not text.startswith("@", start - 1) or not _string(text, start):
            raise self.error("expected a symbol name, such as @name")
        self.position = start
        return self.string()

    def _after_sign(self) -> int:
        start = self.position
        if self.text[start : start + 1] != "-":
            return start
        self.accept("-")
        end, self.position = self.position, start
        return end

    def at_integer(self) -> bool:
        """Whether an integer comes next."""
        return _integer(self.text, self._after_sign()) is not None

    def at_real(self) -> bool:
        """Whether a number of any kind comes next."""
        start = self._after_sign()
        return self.text[start : start + 1] in _DIGITS

    def integer(self) -> int:
        """Read a decimal or hexadecimal integer of any size, with its sign."""
        negative = self.text[self.position : self.position + 1] == "-" and self.accept("-")
        match = _integer(self.text, self.position)
        if match is None:
            raise self.expected("an integer") if negative else self.error("expected an integer")
        self.position = match.end()
        value = integer_value(match[1])
        return -value if negative else value

    def boolean(self) -> bool:
        """Read `true` or `false`, or as in MLIR `1` or `0`."""
        start = self.position
        if self.accept("true"):
            return True
        if self.accept("false"):
            return False
        if self.at_integer() and (number := self.integer()) in (0, 1):
            return bool(number)
        raise self.error("expected 'true' or 'false'", start)

    def dimensions(self, trailing_x: bool = True) -> tuple[int | None, ...]:
        """Read `4x?x`, or `4x?` without `trailing_x`; None stands for `?`. There may be none."""
        sizes: list[int | None] = []
        text = self.text
        while match := _dimension(text, self.position):
            size = None if match[1] == "?" else integer_value(match[1])
            if size is not None and size > _MAX_DIMENSION:
                raise self.error("a dimension must fit in a signed 64-bit integer")
            sizes.append(size)
            end = self.position = match.end()
            if not text.startswith("x", end):
                if trailing_x:
                    raise self.expected("'x' after a dimension")
                break
            self.advance(end + 1)
            if not trailing_x and not _dimension(text, self.position):
                self.position = end
                break
        return tuple(sizes)

    def separated(self, item: Callable[[], T]) -> tuple[T, ...]:
        """Read one or more items, separated by commas."""
        items = [item()]
        while self.accept(","):
            items.append(item())
        return tuple(items)

    def delimited(self, open: str, close: str, item: Callable[[], T]) -> tuple[T, ...]:
        """Read any number of items, separated by commas, between two brackets."""
        self.expect(open)
        if self.accept(close):
            return ()
        items = [item()]
        while not self.accept(close):
            if not self.accept(","):
                raise self.expected(f"',' or '{close}'")
            items.append(item())
        return tuple(items)


def malformed_token(text: str, start: int) -> tuple[str, int] | None:
    """What is wrong with the token at `start`, and where, if it is no token at all."""
    char = text[start : start + 1]
    if char == "@":
        if text.startswith('"', start + 1):
            return malformed_token(text, start + 1)
        if not _word(text, start + 1):
            return "a symbol name starts with a letter or '_'; quote any other name", start + 1
    elif char == '"':
        opened = re.compile(STRING_START).match(text, start)
        assert opened is not None
        end = opened.end()
        if text.startswith("\\", end):
            return r"unknown escape; a string allows \", \\, \n, \t and two hex digits", end
        if not text.startswith('"', end):
            return "the string is not closed before the end of its line", end
    elif char == ".":
        if not text.startswith("...", start):
            return "a '.' cannot start a token, except for '...'", start + 1
    elif char in ("%", "^", "#", "!"):
        if not re.compile(SUFFIX).match(text, start + 1):
            return f"expected a name right after '{char}'", start
    elif char not in ":,()[]{}<>=+-*?|/_" and not (char.isascii() and char.isalnum()):
        return f"unexpected character {char!a}", start
    return None
