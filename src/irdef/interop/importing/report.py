"""The page that lists all that an import left behind."""

from __future__ import annotations

import re
from collections.abc import Iterator

from .draft import Draft, one_line
from .notes import Gap, Note

_OF_PREDICATES = (Gap.PREDICATE, Gap.FUNCTION, Gap.CLASS)
_CONSTRAINED = re.compile(r"^(?:operand|result|attr|param|constraint) \w+ ?[:=](.*)", re.MULTILINE)


def notes_of(draft: Draft) -> Iterator[tuple[str, Note]]:
    for definition in draft.definitions:
        for line in definition.lines:
            notes = [line.note, *(Note(Gap.AMBIGUITY, each) for each in line.allowed.values())]
            yield from ((definition.subject, note) for note in notes if note)


def predicate_gaps(draft: Draft) -> dict[str, frozenset[Gap]]:
    """For each definition, the sorts of untranslated predicate that its fields lead to."""
    gaps: dict[str, frozenset[Gap]] = {}
    for definition in draft.definitions:  # a helper comes before those that use it
        lines = definition.lines
        found = {line.note.gap for line in lines if line.note and line.note.gap in _OF_PREDICATES}
        for line in lines:
            if declared := _CONSTRAINED.search(line.code):
                found.update(*(gaps.get(word, ()) for word in re.findall(r"\w+", declared[1])))
        gaps[definition.subject] = frozenset(found)
    return gaps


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
