"""Findings for people: the source, with each place underlined and each fix shown in place."""

from __future__ import annotations

import itertools
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from .finding import Diagnostic, Edit, Fix, Severity
from .source import Source, Span

_LONG_LINE = 160  # beyond this, only the surroundings of a mark are shown
_MARGIN = 50

_BOLD, _RED, _GREEN, _YELLOW, _BLUE, _CYAN = "1", "1;31", "1;32", "1;33", "1;34", "1;36"


class _Mark(NamedTuple):
    span: Span
    symbol: str
    colour: str
    message: str = ""


class _Row(NamedTuple):
    """A line of source, if it has a number; otherwise what stands under one."""

    text: str = ""
    number: int | None = None
    colour: str = ""
    edge: str = " | "


def render_text(diagnostics: Iterable[Diagnostic], *, colour: bool = False) -> str:
    return "".join(_paint(list(_rows(each)), each, colour) for each in diagnostics)


def _rows(diagnostic: Diagnostic) -> Iterator[_Row]:
    primary = diagnostic.primary
    marks = [_Mark(primary.span, "^", _colour_of(diagnostic), primary.message)]
    marks += [_Mark(label.span, "-", _BLUE, label.message) for label in diagnostic.secondary]
    by_source: dict[Source, list[_Mark]] = {}
    for mark in marks:
        by_source.setdefault(mark.span.source, []).append(mark)
    for source, group in by_source.items():
        yield _Row(_place(group[0].span), edge="--> " if source is primary.span.source else "::: ")
        yield _Row()
        yield from _excerpt(source, group)
        yield _Row()
    if diagnostic.help:
        first, *rest = diagnostic.help.split("\n")
        yield _Row(f"help: {first}", edge=" = ")
        yield from (_Row(f"      {line}", edge="   ") for line in rest)
    if diagnostic.fix:
        yield from _fix_rows(diagnostic.fix, primary.span.source)


def _fix_rows(fix: Fix, shown: Source) -> Iterator[_Row]:
    yield _Row(f"fix: {fix.message}", colour=_CYAN, edge=" = ")
    ordered = sorted(fix.edits, key=lambda edit: (edit.span.source.path, edit.span.start))
    for (source, line), group in itertools.groupby(ordered, _first_line):
        edits = list(group)
        if source is not shown:
            yield _Row(_place(edits[0].span), edge="::: ")
            shown = source
        yield _Row()
        yield from _excerpt(*_edited(source, line, edits), first_number=line)
    yield _Row()


def _first_line(edit: Edit) -> tuple[Source, int]:
    return edit.span.source, edit.span.source.position(edit.span.start)[0]


def _edited(source: Source, line: int, edits: Sequence[Edit]) -> tuple[Source, list[_Mark]]:
    """The lines that the edits touch, as they would read, with the new text marked."""
    text = ""
    places = []
    position = max(source.line_starts[line - 1], edits[0].span.start - _LONG_LINE)
    for edit in edits:
        text += source.text[position : edit.span.start]
        symbol = "+" if edit.span.start == edit.span.end else "~"
        for piece in edit.text.split("\n"):
            start, text = len(text), text + piece
            places.append((start, len(text), symbol if piece.strip() else ""))
            text += "\n"
        text, position = text[:-1], edit.span.end
    rest = source.text[position : position + _LONG_LINE].partition("\n")[0]
    edited = Source(source.path, text + rest)
    return edited, [
        _Mark(Span(edited, start, end), symbol, _GREEN) for start, end, symbol in places
    ]


def _excerpt(source: Source, marks: Sequence[_Mark], first_number: int = 1) -> Iterator[_Row]:
    pieces = sorted(
        (piece for mark in marks for piece in _by_line(mark)), key=lambda piece: piece.span.start
    )
    previous: tuple[int, int] | None = None
    for mark in pieces:
        line = source.position(mark.span.start)[0]
        start, end = _bounds(source, line)
        left, right = start, end
        if end - start > _LONG_LINE:
            left = max(start, mark.span.start - _MARGIN)
            right = min(end, mark.span.end + _MARGIN, left + _LONG_LINE)
        before = "..." * (left > start) + source.text[left : mark.span.start]
        if previous and line > previous[0] + 1:
            yield _Row(edge="...")
        if previous != (line, left):
            text = before + source.text[mark.span.start : right] + "..." * (right < end)
            yield _Row(text, line + first_number - 1)
        previous = line, left
        if mark.symbol:
            width = max(1, _width(source.text[mark.span.start : min(mark.span.end, right)]))
            underline = " " * _width(before) + mark.symbol * width
            yield _Row(f"{underline} {mark.message}", colour=mark.colour)


def _by_line(mark: _Mark) -> Iterator[_Mark]:
    """A mark of several lines is drawn on its first and its last."""
    source, start, end = mark.span.source, mark.span.start, mark.span.end
    first, last = source.position(start)[0], source.position(max(start, end - 1))[0]
    if first != last:
        yield mark._replace(span=Span(source, start, _bounds(source, first)[1]), message="")
        start = source.line_starts[last - 1]
        start = min(end - len(source.text[start:end].lstrip()), end - 1)
    yield mark._replace(span=Span(source, start, end))


def _bounds(source: Source, line: int) -> tuple[int, int]:
    starts = source.line_starts
    return starts[line - 1], starts[line] - 1 if line < len(starts) else len(source.text)


def _visible(text: str) -> str:
    """Tabs get a fixed width, and nothing in a spec can steer the terminal."""
    text = text.replace("\t", "    ")
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() or unicodedata.category(c) == "Zs" else "\ufffd" for c in text
    )


def _width(text: str) -> int:
    return sum(
        2 if unicodedata.east_asian_width(character) in "WF" else 1
        for character in _visible(text)
        if unicodedata.category(character) not in ("Mn", "Me")
    )


def _place(span: Span) -> str:
    line, column = span.source.position(span.start)
    return f"{span.source.path}:{line}:{column}"


def _colour_of(diagnostic: Diagnostic) -> str:
    return _RED if diagnostic.severity is Severity.ERROR else _YELLOW


def _paint(rows: Sequence[_Row], diagnostic: Diagnostic, has_colour: bool) -> str:
    def styled(text: str, colour: str) -> str:
        return f"\x1b[{colour}m{text}\x1b[0m" if has_colour and colour and text else text

    title = f"{diagnostic.severity.value}[{diagnostic.code.value}]"
    message = "\n".join(map(_visible, diagnostic.message.split("\n")))
    lines = [styled(title, _colour_of(diagnostic)) + styled(f": {message}", _BOLD)]
    width = max(len(str(row.number or "")) for row in rows)
    for row in rows[:-1] if rows[-1] == _Row() else rows:
        gutter = row.edge if row.edge == "..." else f"{row.number or '':>{width}}{row.edge}"
        text = _visible(row.text).rstrip()
        lines.append(styled(gutter if text else gutter.rstrip(), _BLUE) + styled(text, row.colour))
    return "\n".join(lines) + "\n\n"
