"""Findings for programs: JSON, SARIF 2.1.0 and GitHub's annotations.

Lines and columns count from 1, columns in characters, and an end is one past the last character.
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import quote

from .explanations import page_of, summary_of
from .finding import Diagnostic, Edit, Fix, Label
from .source import Span

_Json = dict[str, object]

_IN_MESSAGE = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})


def render_json(diagnostics: Iterable[Diagnostic]) -> str:
    return json.dumps([_json_finding(each) for each in diagnostics], indent=2) + "\n"


def _json_finding(diagnostic: Diagnostic) -> _Json:
    fix = diagnostic.fix
    return {
        "code": diagnostic.code.value,
        "severity": diagnostic.severity.value,
        "message": diagnostic.message,
        **_json_place(diagnostic.primary.span),
        "label": diagnostic.primary.message,
        "related": [
            {"message": label.message, **_json_place(label.span)} for label in diagnostic.secondary
        ],
        "help": diagnostic.help,
        "fix": fix and _json_fix(fix),
    }


def _json_fix(fix: Fix) -> _Json:
    edits = [{"text": edit.text, **_json_place(edit.span)} for edit in fix.edits]
    return {"message": fix.message, "safe": fix.is_safe, "edits": edits}


def _json_place(span: Span) -> _Json:
    keys = "line", "column", "end_line", "end_column"
    return {"file": str(span.source.path), **dict(zip(keys, _range(span), strict=True))}


def render_sarif(diagnostics: Sequence[Diagnostic], version: str) -> str:
    examples = {each.code.value: each for each in diagnostics}
    rules = [_sarif_rule(examples[name]) for name in sorted(examples)]
    run = {
        "tool": {"driver": {"name": "irdef", "version": version, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": [_sarif_result(each) for each in diagnostics],
    }
    log = {
        "$schema": "https://json.schemastore.org/sarif-2.1.0.json",
        "version": "2.1.0",
        "runs": [run],
    }
    return json.dumps(log, indent=2) + "\n"


def _sarif_rule(example: Diagnostic) -> _Json:
    code = example.code
    page = page_of(code)
    return {
        "id": code.value,
        "shortDescription": _sarif_message(summary_of(code)),
        "help": {"text": page, "markdown": page},
        "defaultConfiguration": {"level": example.severity.value},
    }


def _sarif_result(diagnostic: Diagnostic) -> _Json:
    related = [{"id": i, **_sarif_location(label)} for i, label in enumerate(diagnostic.secondary)]
    fix = diagnostic.fix
    return {
        "ruleId": diagnostic.code.value,
        "level": diagnostic.severity.value,
        "message": _sarif_message("\n".join(filter(None, [diagnostic.message, diagnostic.help]))),
        "locations": [_sarif_location(diagnostic.primary)],
        "relatedLocations": related,
        "fixes": [_sarif_fix(fix)] if fix and fix.edits else [],
    }


def _sarif_message(text: str) -> _Json:
    """SARIF reads `{0}` as a placeholder, and `[a](b)` as a link."""
    text = text.replace("{", "{{").replace("}", "}}")
    if "](" in text:
        text = text.replace("[", "\\[").replace("]", "\\]")
    return {"text": text}


def _sarif_location(label: Label) -> _Json:
    place = {"artifactLocation": _sarif_file(label.span.source.path), "region": _region(label.span)}
    message = {"message": _sarif_message(label.message)} if label.message else {}
    return {"physicalLocation": place, **message}


def _sarif_fix(fix: Fix) -> _Json:
    by_file: dict[Path, list[Edit]] = {}
    for edit in fix.edits:
        by_file.setdefault(edit.span.source.path, []).append(edit)
    changes = [
        {
            "artifactLocation": _sarif_file(path),
            "replacements": [
                {"deletedRegion": _region(edit.span), "insertedContent": {"text": edit.text}}
                for edit in edits
            ],
        }
        for path, edits in by_file.items()
    ]
    return {"description": _sarif_message(fix.message), "artifactChanges": changes}


def _sarif_file(path: Path) -> _Json:
    path = _from_here(path)
    return {"uri": path.as_uri() if path.is_absolute() else quote(os.fsencode(path.as_posix()))}


def _region(span: Span) -> _Json:
    keys = "startLine", "startColumn", "endLine", "endColumn"
    return dict(zip(keys, _range(span), strict=True))


def render_github(diagnostics: Iterable[Diagnostic]) -> str:
    return "".join(_annotation(each) for each in diagnostics)


def _annotation(diagnostic: Diagnostic) -> str:
    span = diagnostic.primary.span
    line, column, end_line, end_column = _range(span)
    properties = {"file": _from_here(span.source.path).as_posix(), "line": line}
    if line == end_line:  # GitHub takes columns only within one line
        properties |= {"col": column, "endColumn": end_column}
    properties |= {"endLine": end_line, "title": f"irdef {diagnostic.code.value}"}
    lines = [diagnostic.message]
    if diagnostic.help:
        lines.append(f"help: {diagnostic.help}")
    if diagnostic.fix:
        lines.append(f"fix: {diagnostic.fix.message}")
    head = ",".join(
        f"{key}={str(text).translate(_IN_PROPERTY)}" for key, text in properties.items()
    )
    message = "\n".join(lines).translate(_IN_MESSAGE)
    return f"::{diagnostic.severity.value} {head}::{message}\n"


def _range(span: Span) -> tuple[int, int, int, int]:
    return *span.source.position(span.start), *span.source.position(span.end)


def _from_here(path: Path) -> Path:
    """CI services match a path to the checkout only if it is relative."""
    path, here = Path(os.path.abspath(path)), Path.cwd()
    return path.relative_to(here) if path.is_relative_to(here) else path
