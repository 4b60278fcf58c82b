"""Pieces of Markdown in which an author's text stays text."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator, Sequence

_SPAN = re.compile(r"(?<!`)(`+)(?!`)(.+?)(?<!`)\1(?!`)")
_MARKUP = re.compile(r"[\\`*\[\]<>&~$#]|(?<![^\W_])_|_(?![^\W_])")
_BLOCK_MARK = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")
_FENCE = re.compile(r"^ *(`{3,}) *(\w*)[^`\n]*\n(.*?)(?:^ *\1`* *$|\Z)", re.MULTILINE | re.DOTALL)
_BULLET = re.compile(r"^ *[-*] +", re.MULTILINE)


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def code(text: str) -> str:
    line = " ".join(text.splitlines()) or " "
    padding = " " * ("`" in line[0] + line[-1])
    return f"{_ticks(line, 1)}{padding}{line}{padding}{_ticks(line, 1)}"


def fenced(text: str, language: str = "") -> str:
    return f"{_ticks(text, 3)}{language}\n{text.rstrip()}\n{_ticks(text, 3)}"


def inline(text: str) -> str:
    """One line, with its code spans kept and all other markup escaped."""
    parts = _SPAN.split(" ".join(text.split()))
    plain = [_MARKUP.sub(r"\\\g<0>", part) for part in parts[::3]]
    spans = [f"{ticks}{body}{ticks}" for ticks, body in zip(parts[1::3], parts[2::3], strict=True)]
    line = "".join(before + span for before, span in zip(plain, [*spans, ""], strict=True))
    return _BLOCK_MARK.sub(r"\1\\\2", line)


def prose(doc: str) -> Iterator[str]:
    """A doc comment keeps its paragraphs, bullets and code."""
    position = 0
    for fence in _FENCE.finditer(doc):
        yield from _paragraphs(doc[position : fence.start()])
        yield fenced(textwrap.dedent(fence[3]), fence[2])
        position = fence.end()
    yield from _paragraphs(doc[position:])


def _paragraphs(text: str) -> Iterator[str]:
    for paragraph in re.split(r"\n\s*\n", text):
        opening, *items = map(inline, _BULLET.split(paragraph))
        yield from filter(None, [opening, bullets(items)])


def bullets(lines: Sequence[str]) -> str:
    return "\n".join(f"- {line}" for line in lines)


def table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """Cells are Markdown already. A column with nothing in it is left out."""
    used = [column for column in range(len(header)) if any(row[column] for row in rows)]

    def line(cells: Sequence[str]) -> str:
        # A table takes one backslash off each pipe before it reads a cell, even in code.
        return "| " + " | ".join(cells[column].replace("|", r"\|") for column in used) + " |"

    return "\n".join(map(line, [header, ["---"] * len(header), *rows])) if used else ""
