"""Which notes a completion or an extension has settled."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from irdef.model import Dialect
from irdef.model.definitions import Concrete, Op
from irdef.parser import tree

from .draft import Draft, Line, helper_names
from .notes import Gap, Note

_OF_SYNTAX = (Gap.PARSER, Gap.DIRECTIVE, Gap.FORMAT)
_NO_EFFECTS = ("NoMemoryEffect", "RecursiveMemoryEffects")
_SPECULATION = ("AlwaysSpeculatable", "RecursivelySpeculatable")


def finished(draft: Draft, dialect: Dialect) -> Iterator[Line]:
    """`dialect` is the draft, with whatever finishes it."""
    sorts = (("", dialect.ops), ("!", dialect.types), ("#", dialect.attributes))
    classes: dict[str, Concrete] = {
        f"{sigil}{each.ref.name}": each for sigil, every in sorts for each in every
    }
    written = {each.name for each in dialect.directives} | _written(dialect)
    for definition in draft.definitions:
        subject = classes.get(definition.subject)
        for line in definition.lines:
            if line.note and (
                definition.subject in written
                or (line.note.gap is Gap.DIRECTIVE and line.note.cause in written)
                or (subject and _is_settled(line.note, subject))
            ):
                yield line


def _written(dialect: Dialect) -> set[str]:
    """The helpers that the extension replaces, and the traits that anything extends."""
    headings = dialect.extension.headings if dialect.extension else ()
    nodes: Iterable[tree.Declaration] = (n for spec in dialect.specs for n in spec.declarations)
    traits = (n for n in nodes if isinstance(n, tree.Extend) and n.keyword == "trait")
    replaced = helper_names((each.keyword, each.name.text) for each in headings)
    return replaced | {name.text for node in traits for name in node.names}


def _is_settled(note: Note, subject: Concrete) -> bool:
    if note.gap is Gap.VERIFIER:
        return any(note.start == f"hook {name};" for name in subject.hooks)
    if not isinstance(subject, Op):
        return note.gap in _OF_SYNTAX and all(f.name != "kept_text" for f in subject.fields)
    if note.gap is Gap.EFFECTS:
        has_effects = subject.effects is not None or "effects" in subject.hooks
        return has_effects or any(each in subject.traits for each in _NO_EFFECTS)
    if note.gap is Gap.SPECULATION:
        return any(each in subject.traits for each in _SPECULATION)
    return note.gap in _OF_SYNTAX and (subject.format is not None or "syntax" in subject.hooks)
