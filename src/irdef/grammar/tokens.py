"""What the parser's tests accept, asked of concrete text. This mirrors the runtime's scanner."""

from __future__ import annotations

import functools
import re

from irdef.model.format import KEYWORD, Token, TokenClass
from irdef.model.tag import Tag


class Mark(Tag):
    """The sorts of token that one token of lookahead does not tell apart."""

    WORD = "word"
    SYMBOL = "symbol"
    NAMED_TYPE = "type"  # any but a function type
    NEXT = "next"  # whatever follows an op
    END = "end"  # of a type's or an attribute's text
    UNKNOWN = "unknown"  # a hook's text, or a rest that is not looked into


Atom = Token | Mark
Phrase = tuple[Atom, ...]

_WORD_END = r"(?![\w$.])"
_AFTER_WORD = re.compile(r"[^\w$.]")
_SCALAR = rf"(?:[su]?i\d+|index|none|bf16|tf32|f(?:16|32|64|80|128)|f[468]E\dM\d\w*){_WORD_END}"
_NAMED_TYPE = rf"!|{_SCALAR}|(?:complex|tuple|tensor|vector|memref){_WORD_END}"
_ATTRIBUTE_WORDS = (
    "true|false|unit|array|dense|sparse|dense_resource|affine_map|affine_set|strided|distinct|loc"
)
_OPENINGS: dict[Atom, str] = {
    TokenClass.OPERAND: "%",
    TokenClass.SUCCESSOR: r"\^",
    TokenClass.INTEGER: r"-?\d++(?!\.)",
    TokenClass.REAL: r"-?\d",
    TokenClass.STRING: '"',
    TokenClass.TYPE: rf"\(|{_NAMED_TYPE}",
    TokenClass.ATTRIBUTE: rf'[\d"[{{@(#]|-(?!>)|{_NAMED_TYPE}|(?:{_ATTRIBUTE_WORDS}){_WORD_END}',
    Mark.WORD: KEYWORD.pattern,
    Mark.SYMBOL: "@",
    Mark.NAMED_TYPE: _NAMED_TYPE,
    Mark.NEXT: "(?!)",
    Mark.END: r"\Z",
}
_SUFFIX = r"(?:\d+|[A-Za-z_$.-][\w$.-]*)"
_LEXEME = re.compile(
    rf'@?"[^"]*"|@?{KEYWORD.pattern}|[%^]{_SUFFIX}|[#!]{_SUFFIX}<?|0x[\dA-Fa-f]+'
    r"|\d+(?:\.\d*(?:[eE][-+]?\d+)?)?|->|\.\.\.|//|\S"
)
_remembered = functools.lru_cache(maxsize=1 << 14)

is_scalar_type = re.compile(_SCALAR).fullmatch


@_remembered
def opens(atom: Atom, text: str) -> bool:
    """Whether a test for `atom` holds where `text` comes next."""
    if not isinstance(atom, str):
        return re.match(_OPENINGS[atom], text) is not None
    if KEYWORD.fullmatch(atom):
        return first_word(text) == atom
    return text.startswith(atom) and not (atom == "-" and text.startswith("->"))


@_remembered
def first_word(text: str) -> str:
    """The only keyword that can open a text."""
    return _AFTER_WORD.split(text, 1)[0]


def covers(atom: Atom, text: str, kind: Atom | None) -> bool:
    """Whether skipping an `atom` that opens a token skips all of it."""
    if isinstance(atom, str):
        return atom == text
    if atom is Mark.NAMED_TYPE:
        return kind is atom or is_scalar_type(text) is not None
    return kind is atom or _LEXEME.fullmatch(text.removeprefix("-")) is not None


def _fuses(left: str, right: str) -> bool:
    """Whether two texts with no space between them are cut into tokens at some other place."""
    return bool(left) and all(each.end() != len(left) for each in _LEXEME.finditer(left + right))


@_remembered
def fused(lefts: tuple[str, ...], rights: tuple[str, ...]) -> list[tuple[int, int]]:
    """The positions of the pairs that fuse."""
    return [(i, j) for i, a in enumerate(lefts) for j, b in enumerate(rights) if _fuses(a, b)]


def phrases(tokens: tuple[Token, ...], *before: Atom) -> tuple[Phrase, ...]:
    """What a test for any of some tokens accepts. A number's sign may stand apart."""
    signed = (("-", each) for each in tokens if each in (TokenClass.INTEGER, TokenClass.REAL))
    return tuple((*before, *each) for each in (*((token,) for token in tokens), *signed))


def spelled(phrase: Phrase) -> str:
    """As the runtime's `ahead` takes it."""
    return " ".join(each if isinstance(each, str) else f"<{each.value}>" for each in phrase)
