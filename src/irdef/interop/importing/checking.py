"""Lints a draft, and weakens each line that is refused until none is."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from irdef.diagnostics import Diagnostic, Severity, render_text
from irdef.fmt import format_spec
from irdef.lint import lint

from .draft import Draft, Line
from .notes import Gap, Note
from .tablegen import InvalidInput


def checked(draft: Draft, path: Path, others: Mapping[Path, str]) -> str:
    """The text of the spec at `path`. `others` holds the specs that it may import."""
    while True:
        text, origins = draft.render()
        findings = lint([path], texts={**others, path: text})
        errors = [each for each in findings if each.severity is Severity.ERROR]
        if not errors:
            return format_spec(text, path)
        blamed: dict[Line, Diagnostic] = {}
        for error in errors:
            if line := _culprit(error, path, origins):
                blamed.setdefault(line, error)
        if not blamed:
            raise InvalidInput(
                f"`{draft.dialect}` cannot be written as a spec:\n{render_text(errors).rstrip()}"
            )
        for line, error in blamed.items():
            if error.code.value == "ambiguous-format" and line.note is None:
                line.note = Note(Gap.AMBIGUITY, f"so it is in ODS: {error.message}")
            elif line.fallback:
                line.become(line.fallback(error.message))


def _culprit(error: Diagnostic, path: Path, origins: list[Line]) -> Line | None:
    """The first line that the error points to and that can give way."""
    for label in (error.primary, *error.secondary):
        source = label.span.source
        if source.path == path:
            line = origins[min(source.position(label.span.start)[0], len(origins)) - 1]
            if line.fallback:
                return line
    return None
