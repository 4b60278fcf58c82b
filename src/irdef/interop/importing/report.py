"""The page that lists all that an import left behind."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .draft import Draft, one_line
from .notes import Gap, Note


def notes_of(draft: Draft) -> Iterator[tuple[str, Note]]:
    for definition in draft.definitions:
        yield from ((definition.subject, line.note) for line in definition.lines if line.note)


def report(draft: Draft) -> str:
    notes = list(notes_of(draft))
    lines = [f"# What the import of `{draft.dialect}` left behind", ""]
    lines.append("Each of these is marked in the spec too." if notes else "Nothing.")
    for gap in Gap:
        if chosen := [(subject, note) for subject, note in notes if note.gap is gap]:
            lines += ["", f"## {gap.value} ({len(chosen)})", ""]
            lines += (f"- `{subject}`: {_escaped(note.message)}" for subject, note in chosen)
    return "\n".join(lines) + "\n"


def _escaped(message: str) -> str:
    return re.sub(r"[\\`*_<\[&$|~]", r"\\\g<0>", one_line(message))
