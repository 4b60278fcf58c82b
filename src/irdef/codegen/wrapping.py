"""Break long lines of generated Python at their outermost brackets."""

from __future__ import annotations

import functools
import re
from collections.abc import Iterable, Iterator

INDENT = "    "
WIDTH = 100
_IMPORT_WIDTH = 88  # ruff's default; with a longer line length, it leaves a split import alone

_TOKEN = re.compile(
    r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[][(){}]|, | = | (?:for|if|else|or|and|\|) |lambda\b"""
)
_LEAD = re.compile(r"(if |elif |while |return |from \S+ import )(.*?)(:?)")
_WEAKEST_FIRST = ((" if ", " else "), (" or ",), (" and ",), (" | ",))


@functools.lru_cache(maxsize=2048)  # ops share many lines
def statement(line: str, depth: int) -> str:
    code = line.lstrip(" ")
    margin = INDENT * depth + line[: len(line) - len(code)]
    return "\n".join(_statement(code, margin)) if code else ""


def statements(lines: Iterable[str], depth: int) -> str:
    return "".join([f"{statement(line, depth)}\n" for line in lines])


def _statement(code: str, margin: str) -> list[str]:
    if len(margin) + len(code) <= (_IMPORT_WIDTH if code.startswith("from ") else WIDTH):
        return [margin + code]
    lead = _LEAD.fullmatch(code)
    head, value, tail = lead.groups() if lead else ("", "", "")
    if equals := next((token for token in _outermost(code) if token[0] == " = "), None):
        head, value, tail = code[: equals.end()], code[equals.end() :], ""
    if head.startswith("from "):
        return [
            f"{margin}{head}(",
            *(f"{margin}{INDENT}{n}," for n in value.split(", ")),
            f"{margin})",
        ]
    if any(token[0] in (" if ", " or ", " and ") for token in _outermost(value)):
        return [f"{margin}{head}(", *_inside(value, margin + INDENT), f"{margin}){tail}"]
    return _at_brackets(code, margin)


def _outermost(code: str) -> Iterator[re.Match[str]]:
    depth = 0
    for token in _TOKEN.finditer(code):
        depth -= token[0] in ")]}"
        if depth == 0:
            yield token
        depth += token[0] in "([{"


def _at_brackets(code: str, margin: str) -> list[str]:
    """Put what is inside the widest pair of brackets on lines of its own."""
    if len(margin) + len(code) <= WIDTH:
        return [margin + code]
    brackets = [token for token in _outermost(code) if token[0] in "()[]{}"]
    pairs = list(zip(brackets[::2], brackets[1::2], strict=True))
    pairs = pairs[:1] if code.startswith("def ") else pairs
    opening, closing = max(pairs, key=lambda p: p[1].start() - p[0].end(), default=(None, None))
    text = max(
        (t for t in _outermost(code) if t[0][0] in "\"'"), key=lambda t: len(t[0]), default=None
    )
    width = closing.start() - opening.end() if opening and closing else 0
    if text and len(text[0]) > max(width, len(code) // 2) and code[: text.start()][-1:] != "f":
        return _in_pieces(code, text, margin)
    if opening is None or closing is None or not width:
        return [margin + code]
    inner = _inside(code[opening.end() : closing.start()], margin + INDENT)
    rest = code[closing.start() :]
    if code.startswith("def "):
        # The annotation of the result may be too long for one line as well.
        first, *others = _at_brackets(f" {rest[1:]}", margin)
        ending = [f"{margin}){first[len(margin) + 1 :]}", *others]
    else:
        ending = [margin + rest]
    return [margin + code[: opening.end()], *inner, *ending]


def _in_pieces(code: str, text: re.Match[str], margin: str) -> list[str]:
    """Cut a string after some of its spaces."""
    quote, inner = text[0][0], margin + INDENT
    room = max(WIDTH - len(inner) - 3, 20)
    pieces = re.findall(rf".{{1,{room}}}(?: |$)|\S+ ?", text[0][1:-1])
    if len(pieces) == 1 and not text.start():
        return [margin + code]
    lines = (f"{inner}{quote}{piece}{quote}" for piece in pieces)
    return [f"{margin}{code[: text.start()]}(", *lines, f"{margin}){code[text.end() :]}"]


def _inside(code: str, margin: str) -> list[str]:
    if len(margin) + len(code) <= WIDTH:
        return [margin + code]
    tokens = list(_outermost(code))
    words = [token[0] for token in tokens]
    if " for " in words:
        cuts = [t for t in tokens[words.index(" for ") :] if t[0] in (" for ", " if ")]
        return _pieces(code, cuts, margin)
    if ", " in words:
        commas = [token for token in tokens if token[0] == ", "]
        starts, ends = [0, *(c.end() for c in commas)], [*(c.start() for c in commas), len(code)]
        lines: list[str] = []
        for start, end in zip(starts, ends, strict=True):
            *leading, last = _inside(code[start:end], margin)
            is_full = len(last) == WIDTH and not leading
            lines += (
                _at_brackets(f"{code[start:end]},", margin) if is_full else [*leading, f"{last},"]
            )
        return lines
    for group in _WEAKEST_FIRST:
        if cuts := [token for token in tokens if token[0] in group]:
            return _pieces(code, cuts, margin)
    return _at_brackets(code, margin)


def _pieces(code: str, cuts: list[re.Match[str]], margin: str) -> list[str]:
    starts = [0, *(cut.start() + 1 for cut in cuts)]
    pieces = (code[a:b].rstrip() for a, b in zip(starts, [*starts[1:], len(code)], strict=True))
    return [
        line
        for piece in pieces
        for line in (_at_brackets if piece.startswith("for ") else _inside)(piece, margin)
    ]
