"""Lints a draft, and weakens each line that is refused until none is."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path

from irdef.diagnostics import Diagnostic, Severity, render_text
from irdef.fmt import format_spec
from irdef.lint import lint

from .draft import Draft, Line
from .tablegen import InvalidInput

# A format with one of these faults is kept all the same, since it is what MLIR prints.
_ALLOWED = ("ambiguous-format", "lossy-format")


def checked(draft: Draft, path: Path, others: Mapping[Path, str]) -> str:
    """The text of the spec at `path`. `others` holds the specs that it may import."""
    # An import is the same whatever extends it.
    others = {**dict.fromkeys(path.parent.glob("*.extend.irdef"), ""), **others}
    while True:
        text, origins = draft.render()
        findings = lint([path], texts={**others, path: text})
        errors = [each for each in findings if each.severity is Severity.ERROR]
        if not errors:
            return format_spec(text, path)
        blamed = {}
        for error in reversed(errors):
            lines = _lines(error, path, origins)
            if error.code.value in _ALLOWED and lines and error.code.value not in lines[0].allowed:
                blamed[lines[0]] = error
            elif weak := next((line for line in lines if line.fallback), None):
                blamed[weak] = error
        if not blamed:
            raise InvalidInput(
                f"`{draft.dialect}` cannot be written as a spec:\n{render_text(errors).rstrip()}"
            )
        for line, error in blamed.items():
            if error.code.value in _ALLOWED and error.code.value not in line.allowed:
                line.allowed[error.code.value] = error.message
            elif line.fallback:
                line.become(line.fallback(error.message))


def _lines(error: Diagnostic, path: Path, origins: list[Line]) -> list[Line]:
    """Those of the draft that an error points to."""
    spans = (label.span for label in (error.primary, *error.secondary))
    numbers = (span.source.position(span.start)[0] for span in spans if span.source.path == path)
    return [origins[number - 1] for number in numbers]
