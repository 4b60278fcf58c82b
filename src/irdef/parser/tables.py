"""Lark's parsers for the two grammars, kept between runs in the user's cache folder."""

from __future__ import annotations

import functools
from pathlib import Path

import lark

from .cache import cached

_STARTS = {"spec": ["declaration", "item", "case", "row", "interpolation"], "format": ["format"]}

_GAP = r"(?:\s|\/\/[^\n]*)*+"
_INFIX = rf"(?:and|or|not\s+in|in|is|if|else|for|as|where)(?![\w$]){_GAP}"
# After a word, `[` and `(` with no space before them, and `-` with one after it, carry on from it.
_START = r'(?:[\w"?~#]|![A-Za-z_]|(?<!\w)[\[(]|-[^\s>])'
# Words such as `in` are names or operators. The two alternate, so such words are skipped in pairs.
_OPERAND = rf"{_GAP}(?:{_INFIX}{_INFIX}(?={_START}))*+(?!{_INFIX}{_START})(?:[(]|-(?!>)|{_START})"


@functools.cache
def parser_for(name: str) -> lark.Lark:
    """The parser of `name.lark`."""
    grammar = Path(__file__).with_name(f"{name}.lark").read_text(encoding="utf-8")
    grammar = grammar.replace("{{gap}}", _GAP).replace("{{operand}}", _OPERAND)

    def build() -> lark.Lark:
        return lark.Lark(grammar, parser="lalr", start=_STARTS[name], propagate_positions=True)

    inputs = f"{grammar}{_STARTS[name]}".encode()
    return cached(name, inputs, build, lark.Lark.save, lark.Lark.load)
