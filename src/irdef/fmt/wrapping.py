"""Breaks one statement into lines: at its loosest joints first, and in brackets last."""

from __future__ import annotations

import itertools
import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from .words import Joint, Word

WIDTH = 100
STEP = 2

_FILLED = (Joint.COMMA, Joint.UNION, Joint.SUM, Joint.PRODUCT)  # as many on a line as fit


class _Part(NamedTuple):
    """A word, or a bracket with what it holds."""

    word: Word
    width: int  # on one line; more than any line if a comment is inside
    inside: Sequence[_Part] = ()
    closer: Word | None = None


def wrap(words: Sequence[Word], indent: int) -> str:
    page = _Page(indent)
    page.lay_out(_nest(words), indent, hangs=True)
    return "".join(page.pieces)


def _nest(words: Sequence[Word]) -> list[_Part]:
    levels: list[list[_Part]] = [[]]
    for word in words:
        if word.closes:
            inside = levels.pop()
            has_comment = word.comments or (inside and inside[0].word.comments)
            width = 2 + _width(inside) + (WIDTH if has_comment else 0)
            levels[-1][-1] = _Part(levels[-1][-1].word, width, inside, word)
        else:
            levels[-1].append(_Part(word, len(word.text.partition("\n")[0])))
            if word.opens:
                levels.append([])
    return levels[0]


def _width(parts: Sequence[_Part]) -> int:
    gaps = (WIDTH if part.word.comments else part.word.is_spaced for part in parts[1:])
    return sum(part.width for part in parts) + sum(gaps)


def _loosest(parts: Sequence[_Part]) -> Joint:
    joints = {part.word.joint for part in parts[1:]}
    if parts[0].word.terminal == "_FOR":  # the commas are those between its names
        joints.discard(Joint.COMMA)
    return min(joints, default=Joint.NONE)


class _Page:
    def __init__(self, indent: int) -> None:
        self.pieces: list[str] = []
        self._column = indent
        self._margin = indent  # of the line that is being written
        self._is_fresh = True  # that line has no word yet

    def lay_out(self, parts: Sequence[_Part], indent: int, hangs: bool) -> None:
        """Lines after the first start at `indent`, or a step further if they hang."""
        joint = Joint.NONE if self._fits(parts) else _loosest(parts)
        if joint is Joint.NONE:
            self._write_run(parts, indent)
            return
        cuts = [i for i, part in enumerate(parts) if i == 0 or part.word.joint is joint]
        pieces = [parts[start:end] for start, end in itertools.pairwise([*cuts, len(parts)])]
        margin = indent + STEP * hangs
        is_one_line = self._fits(pieces[0])
        self.lay_out(pieces[0], indent, hangs=True)
        for piece in pieces[1:]:
            if joint is Joint.DEFINITION and _is_one_wide_bracket(piece, margin):
                self._write_run(piece, indent)
                continue
            if not (joint in _FILLED and is_one_line and self._fits(piece)):
                self._break(margin)
            is_one_line = self._fits(piece)
            self.lay_out(piece, margin, hangs=joint is not Joint.DEFINITION)

    def _write_run(self, parts: Sequence[_Part], indent: int, is_tight: bool = False) -> None:
        """With no joint to break at, open the widest bracket, and any other that does not fit."""
        is_tight = is_tight or not self._fits(parts)
        widest = max(parts, key=lambda part: part.width if part.closer else 0)
        for part in parts:
            is_opened = is_tight and (part is widest or not self._fits([part]))
            self._write(part.word, indent + STEP)
            if part.closer is None:
                continue
            is_hugged = len(part.inside) == 1 and part.inside[0].closer is not None
            if is_opened and part.inside and not is_hugged:
                self._break(indent + STEP)
                self.lay_out(part.inside, indent + STEP, hangs=False)
                self._break(indent)
            elif part.inside:
                self._write_run(part.inside, indent, is_opened)
            self._write(part.closer, indent)

    def _fits(self, parts: Sequence[_Part]) -> bool:
        first = parts[0].word
        gap = 0 if self._is_fresh else WIDTH if first.comments else first.is_spaced
        return self._column + gap + _width(parts) <= WIDTH

    def _break(self, margin: int) -> None:
        self._column = self._margin = margin
        self._is_fresh = True

    def _write(self, word: Word, margin: int) -> None:
        """`margin` is where the word goes if a comment ends the line before it."""
        if word.comments and not self._is_fresh:
            self._break(margin)
        for comment in word.comments:
            own_line = "\n" + " " * (self._margin + STEP * word.closes)
            self.pieces += own_line if comment.has_own_line else " " * STEP, comment.text
        if self._is_fresh:
            gap = "\n" + " " * self._margin if self.pieces else ""
        else:
            gap = " " * word.is_spaced
            self._column += len(gap)
        text = _indented(word.text, self._margin) if word.terminal == "FORMAT_TEXT" else word.text
        self.pieces += gap, text
        _, newline, last_line = text.rpartition("\n")
        self._column = len(last_line) + (0 if newline else self._column)
        self._is_fresh = False


def _is_one_wide_bracket(parts: Sequence[_Part], margin: int) -> bool:
    """Such a value opens on the line of its `=`."""
    is_bracket = parts[0].closer is not None and _loosest(parts) is Joint.NONE
    return is_bracket and margin + _width(parts) > WIDTH


def _indented(format: str, margin: int) -> str:
    """A format whose quotes stand on lines of their own. White space in it has no meaning."""
    first, *lines = format.split("\n")
    if len(lines) < 2 or first.strip() != '"""' or lines.pop().strip() != '"""':
        return format
    body = textwrap.dedent("\n".join(line.rstrip() for line in lines))
    indented = [" " * (margin + STEP) + line if line else "" for line in body.split("\n")]
    return "\n".join(['"""', *indented, " " * margin + '"""'])
