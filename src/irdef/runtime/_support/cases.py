"""How the cases of an enum are stored and spelled."""

from __future__ import annotations

import functools
import operator
from collections.abc import Iterable, Mapping
from enum import IntEnum, IntFlag
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from .._text._spelling import keyword_or_string_text, string_text
from .item_syntax import Spelling

if TYPE_CHECKING:
    from .._text import Parser

E = TypeVar("E", bound=IntEnum | IntFlag)


class Cases(Generic[E]):
    """There is a word for each member of the enum, in order: by default, its name in lower case.

    With a separator, they are flags.
    """

    def __init__(
        self,
        kind: type[E],
        *words: str,
        width: int,
        prefix: str = "",
        separator: str = "",
        formerly: Mapping[str, str] | None = None,
    ) -> None:
        members: Iterable[Any] = kind.__members__.values()
        words = tuple([prefix + word for word in words] or map(str.lower, kind.__members__))
        spellings: dict[str, E] = dict(zip(words, members, strict=True))
        self._kind = kind
        self._cases = spellings
        self._formerly = formerly or {}
        self._mask = (1 << width) - 1
        self._separator = separator
        self._by_number = {case & self._mask: case for case in spellings.values()}
        self._spellings: dict[int, list[str]] = {}
        for spelling, case in spellings.items():
            self._spellings.setdefault(int(case), []).append(spelling)
        self._named_bits: int = functools.reduce(operator.or_, self._spellings, 0)

    def find(self, number: int) -> E | None:
        """The case that an integer stands for. A signless one may have been stored as negative."""
        bits = int(number) if isinstance(number, self._kind) else number & self._mask
        if self._separator and bits not in self._by_number and not bits & ~self._named_bits:
            return self._kind(bits)
        return self._by_number.get(bits if self._separator else bits & self._mask)

    def parse(self, parser: Parser) -> E:
        """One word, or a string that may hold several flags."""
        start = parser.position
        if not parser.at_string():
            return self.named(parser.peek_keyword() and parser.keyword(), parser, start)
        spelling = parser.string()
        if not self._separator:
            return self.named(spelling, parser, start)
        words = spelling.split(self._separator.strip()) if spelling else []
        flags = (int(self.named(word.strip(), parser, start)) for word in words)
        return self._kind(functools.reduce(operator.or_, flags, 0))

    def parse_bare(self, parser: Parser) -> E:
        """As `parse`, but flags need no quotes around them."""
        case = self.parse(parser)
        while self._separator and parser.accept(self._separator.strip()):
            case = self._kind(case | self.parse(parser))
        return case

    def spelling(self, style: str) -> Spelling:
        text = getattr(self, f"{style}_text")
        read = self.parse_bare if style == "bare" else self.parse
        return Spelling(read, lambda _, case: text(case))

    def named(self, word: str | None, parser: Parser, start: int) -> E:
        word = word and self._formerly.get(word, word)
        if word is None or word not in self._cases:
            choices = ", ".join(map(keyword_or_string_text, self._cases))
            raise parser.error(f"expected a case of {self._kind.__name__}: {choices}", start)
        return self._cases[word]

    def _words(self, case: E) -> list[str]:
        """Named sets of flags come first, the last declared of them first, as in MLIR."""
        left = int(case)
        if left in self._spellings:
            return self._spellings[left]
        sets = [bits for bits in reversed(self._spellings) if bits.bit_count() > 1]
        words = []
        for bits in sets + [bits for bits in self._spellings if bits.bit_count() == 1]:
            if left & bits == bits:
                words += self._spellings[bits]
                left &= ~bits
        return words

    def attribute_text(self, case: E) -> str:
        """In an op, where all but a single flag is quoted."""
        if self._separator and int(case).bit_count() != 1:
            return self.quoted_text(case)
        return self.parameter_text(case)

    def parameter_text(self, case: E) -> str:
        words = self._words(case)
        spelling = self._separator.join(words)
        return keyword_or_string_text(spelling) if len(words) == 1 else string_text(spelling)

    def quoted_text(self, case: E) -> str:
        return string_text(self._separator.join(self._words(case)))

    def bare_text(self, case: E) -> str:
        return self._separator.join(map(keyword_or_string_text, self._words(case))) or '""'
