"""Between the compiler's paths and offsets, and the editor's URIs and positions."""

from __future__ import annotations

import itertools
from bisect import bisect_right
from collections.abc import Callable, Iterable
from pathlib import Path

import attrs
from lsprotocol import types
from pygls.uris import to_fs_path

from irdef.diagnostics import Edit, Source, Span
from irdef.diagnostics.source import BOM, LINE_END

from .project import Project


def path_of(uri: str) -> Path:
    """A buffer that was never saved counts as a file in the current folder."""
    return Path(to_fs_path(uri) or uri.replace("/", "_")).resolve()


@attrs.define
class Places:
    project: Project
    units: Callable[[str], int]  # a text's length in the encoding that was agreed with the editor
    uris: dict[Path, str] = attrs.Factory(dict)  # of the buffers, as the editor spells them

    def uri(self, path: Path) -> str:
        return self.uris.get(path.resolve()) or path.resolve().as_uri()

    def _margin(self, path: Path, line: int) -> int:
        """Editors mostly hide a BOM. One that sends it also counts it."""
        has_bom = line == 0 and self.project.buffers.get(path.resolve(), "").startswith(BOM)
        return self.units(BOM) if has_bom else 0

    def offset(self, path: Path, position: types.Position) -> int:
        source = Source(path, self.project.text(path))
        if position.line >= len(source.line_starts):
            return len(source.text)
        start = source.line_starts[position.line]
        ends = itertools.accumulate(map(self.units, source.text[start:].partition("\n")[0]))
        column = position.character - self._margin(path, position.line)
        return start + bisect_right(list(ends), column)

    def position(self, source: Source, offset: int) -> types.Position:
        line = source.position(offset)[0] - 1
        before = source.text[source.line_starts[line] : offset]
        return types.Position(line, self._margin(source.path, line) + self.units(before))

    def range(self, span: Span) -> types.Range:
        return types.Range(*(self.position(span.source, at) for at in (span.start, span.end)))

    def location(self, span: Span) -> types.Location:
        return types.Location(self.uri(span.source.path), self.range(span))

    def text_edit(self, edit: Edit) -> types.TextEdit:
        line_end = LINE_END.search(self.project.buffers.get(edit.span.source.path.resolve(), ""))
        text = edit.text.replace("\n", line_end[0] if line_end else "\n")
        return types.TextEdit(self.range(edit.span), text)

    def workspace_edit(self, edits: Iterable[Edit]) -> types.WorkspaceEdit:
        changes: dict[str, list[types.TextEdit]] = {}
        for edit in edits:
            changes.setdefault(self.uri(edit.span.source.path), []).append(self.text_edit(edit))
        return types.WorkspaceEdit(changes=changes)
