"""The files of an import. Each opens with a checksum, so that no edit of one is ever lost."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import attrs

from irdef.diagnostics import Code, Diagnostic, Severity
from irdef.fmt import format_spec
from irdef.lint import ROUND_TRIP_RULES, RULES, check
from irdef.model.naming import module_name
from irdef.resolver import Resolver, bundled_spec, extension_path

from . import hooks
from .catalog import Catalog
from .checking import checked
from .dialects import drafts
from .draft import Draft, Line
from .finished import finished
from .notes import Gap, Note
from .records import Dump
from .report import notes_of, predicate_gaps, report
from .scope import Project
from .tablegen import InvalidInput

# A helper goes unused when what it stood in for is gone.
_MISFITS = [*ROUND_TRIP_RULES, *(rule for rule in RULES if rule.code is Code.UNUSED_DEFINITION)]
_COMMENTS = {".irdef": "// {}", ".py": "# {}", ".md": "<!-- {} -->"}
_STAMP = re.compile(r".*Imported (whole|in part) (?:from ODS )?by irdef.*\. ([0-9a-f]{16})\b.*\n\n")


@attrs.frozen
class Imported:
    dialect: str
    files: dict[str, str]  # to be written, by name
    kept: tuple[str, ...]  # files with the user's edits, in the way of new ones
    notes: tuple[tuple[str, Note], ...] = ()  # each after the name of what it is about
    predicates: dict[str, frozenset[Gap]] = attrs.Factory(dict)  # by those names
    misfits: tuple[Diagnostic, ...] = ()  # findings in its extension
    stale: tuple[str, ...] = ()  # specs that it imports, which were imported before being bundled


def import_dumps(
    dumps: Sequence[Dump], folder: Path, is_mlir: bool = False, include: Sequence[Path] = ()
) -> Iterator[Imported]:
    """Reads `folder`, but writes nothing. Extensions may import specs from `include`."""
    project = Project(Catalog(dumps), is_mlir)
    if not project.catalog.named:
        roots = ", ".join(dump.root for dump in dumps)
        raise InvalidInput(f"there is no dialect to import in {roots}; name the file with its ops")
    folder = folder.resolve()
    # An imported spec is the same whatever extends it. An edited one may need its extension.
    plain = (extension_path(each) for each in folder.glob("*.irdef") if _extent(each))
    resolver = Resolver(include, dict.fromkeys(filter(Path.exists, plain), ""))
    specs: dict[Path, str] = {}
    for draft in drafts(project):
        path = folder / f"{draft.dialect}.irdef"
        is_whole = draft.dialect in project.catalog.named
        if not is_whole and path.exists() and _extent(path) != "in part":
            continue  # what is there says more than the types and attributes at hand
        if _is_edited(path):
            yield Imported(draft.dialect, {}, (path.name,))
            continue
        resolver.edit(extension_path(path), "")
        for line in list(finished(draft, checked(draft, path, resolver))):
            line.note, line.stub = None, ""
        specs[path] = format_spec(draft.render()[0], path)
        yield _imported(draft, path, specs, include, "whole" if is_whole else "in part")


def _imported(
    draft: Draft, path: Path, specs: Mapping[Path, str], include: Sequence[Path], extent: str
) -> Imported:
    done, misfits = _try_extension(draft, path, Resolver(include, specs))
    name, page = module_name(draft.dialect), path.with_name(f"{draft.dialect}.report.md")
    texts = {
        path.name: specs[path],
        page.name: report(draft, done, misfits),
        f"{name}_completion.py": draft.completion_hooks,
        f"{name}_hooks.py": hooks.module(draft),
    }
    advice = f"Put your changes in {extension_path(path).name}."
    files, kept = {}, []
    for file, text in texts.items():
        if text and file != page.name and _is_edited(path.with_name(file)):
            kept.append(file)
        elif text:
            stamp = "It keeps your edits." if file == f"{name}_hooks.py" else advice
            stamp = f"Imported {extent} from ODS by irdef. {stamp} {_checksum(text)}"
            files[file] = f"{_COMMENTS[Path(file).suffix].format(stamp)}\n\n{text}"
    if _is_edited(page):  # the report must agree with the spec, so the edited one moves aside
        old = page.read_text(encoding="utf-8", errors="replace")
        files[f"{draft.dialect}.report.{_checksum(old)[:8]}.md"] = old
    notes = tuple(notes_of(draft, done))
    beside = (path.with_name(f"{each}.irdef") for each in draft.imports)
    stale = tuple(
        each.name
        for each in beside
        if bundled_spec(each.stem).is_file() and each.exists() and _extent(each) == "in part"
    )
    gaps = predicate_gaps(draft)
    return Imported(draft.dialect, files, tuple(kept), notes, gaps, misfits, stale)


def _try_extension(
    draft: Draft, path: Path, resolver: Resolver
) -> tuple[set[Line], tuple[Diagnostic, ...]]:
    """The lines that the user's extension finishes, and what in it does not fit."""
    if not extension_path(path).exists():
        return set(), ()
    resolved = resolver.resolve(path)
    misfits = (
        each
        for each in check([resolved], _MISFITS)
        if each.primary.span.source.path == extension_path(path)
        and (each.severity is Severity.ERROR or each.code is Code.UNUSED_DEFINITION)
    )
    return set(finished(draft, resolved.dialect) if resolved.dialect else ()), tuple(misfits)


def _checksum(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _is_edited(path: Path) -> bool:
    return path.exists() and not _extent(path)


def _extent(path: Path) -> str | None:
    """How much of a dialect a file came from, or None if it is not as an import left it."""
    text = path.read_text(encoding="utf-8-sig", errors="replace")
    stamp = _STAMP.match(text)
    return stamp[1] if stamp and stamp[2] == _checksum(text[stamp.end() :]) else None
