"""The files of an import. Each opens with a checksum, which shows whether it has been edited."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from irdef.model.naming import module_name

from . import hooks
from .catalog import Catalog
from .checking import checked
from .dialects import drafts
from .draft import Draft
from .notes import Gap, Note
from .records import Dump
from .report import notes_of, predicate_gaps, report
from .scope import Project
from .tablegen import InvalidInput

_COMMENTS = {".irdef": "// {}", ".py": "# {}", ".md": "<!-- {} -->"}
_STAMP = re.compile(
    r".*Imported (whole|in part) (?:from ODS )?by irdef, which keeps your edits\. (\w+).*\n\n"
)


@attrs.frozen
class Imported:
    dialect: str
    files: dict[str, str]  # to be written, by name
    kept: tuple[str, ...]  # the user's own files, in the way of others
    notes: tuple[tuple[str, Note], ...]  # each after the name of what it is about
    predicates: dict[str, frozenset[Gap]]  # by the same names, why some accept anything


def import_dumps(dumps: Sequence[Dump], folder: Path) -> Iterator[Imported]:
    """Reads `folder`, but writes nothing."""
    project = Project(Catalog(dumps))
    if not project.catalog.named:
        roots = ", ".join(dump.root for dump in dumps)
        raise InvalidInput(f"there is no dialect to import in {roots}; name the file with its ops")
    specs: dict[Path, str] = {}
    for draft in drafts(project):
        path = folder.resolve() / f"{draft.dialect}.irdef"
        is_whole = draft.dialect in project.catalog.named
        if not is_whole and path.exists() and _extent(path) != "in part":
            continue  # what is there says more than the types and attributes at hand
        texts = _texts(draft, path, specs)
        kept = [name for name in texts if (folder / name).exists() and not _extent(folder / name)]
        if path.name not in kept:
            specs[path] = texts[path.name]
        extent = "whole" if is_whole else "in part"
        files = {n: _stamped(n, text, extent) for n, text in texts.items() if n not in kept}
        notes = tuple(notes_of(draft))
        yield Imported(draft.dialect, files, tuple(kept), notes, predicate_gaps(draft))


def _texts(draft: Draft, path: Path, specs: dict[Path, str]) -> dict[str, str]:
    texts = {path.name: checked(draft, path, specs), f"{draft.dialect}.report.md": report(draft)}
    if stubs := hooks.module(draft):
        texts[f"{module_name(draft.dialect)}_hooks.py"] = stubs
    return texts


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _stamped(name: str, text: str, extent: str) -> str:
    stamp = f"Imported {extent} from ODS by irdef, which keeps your edits. {_checksum(text)}"
    return f"{_COMMENTS[Path(name).suffix].format(stamp)}\n\n{text}"


def _extent(path: Path) -> str | None:
    """How much of a dialect a file came from, or None if it is not as an import left it."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    stamp = _STAMP.match(text)
    return stamp[1] if stamp and stamp[2] == _checksum(text[stamp.end() :]) else None
