"""Findings as an editor's diagnostics and quick fixes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from lsprotocol import types

from irdef import parser
from irdef.diagnostics import Code, Diagnostic, Label, Severity, Source
from irdef.parser import tree
from irdef.resolver import spec_path

from .places import Places
from .project import Project

_START = types.Range(types.Position(0, 0), types.Position(0, 0))


def _findings_in(project: Project, path: Path) -> Iterator[Diagnostic]:
    errors: dict[str, Diagnostic] = {}
    for finding in project.findings(path):
        where = finding.primary.span.source.path.resolve()
        if where == path:
            yield finding
        elif finding.severity is Severity.ERROR:
            errors.setdefault(spec_path(where).stem, finding)
    # An import or an extension that is not open would otherwise fail unseen.
    for node in parser.parse(Source(path, project.text(path)))[0].declarations if errors else ():
        match node:
            case (
                tree.Simple(keyword="import", name=name)
                | tree.Definition(keyword="dialect", name=name)
            ) if first := errors.get(name.text):
                what = (
                    name.text if node.keyword == "import" else first.primary.span.source.path.name
                )
                message = f"`{what}` has errors"
                cause = Label(first.primary.span, first.message)
                yield Diagnostic(first.code, message, Label(name.span), (cause,))


def diagnostics(places: Places, path: Path) -> list[types.Diagnostic]:
    found = [_diagnostic(places, each) for each in _findings_in(places.project, path)]
    if problem := places.project.settings_in(path.parent).problem:
        found.append(
            types.Diagnostic(_START, problem, types.DiagnosticSeverity.Error, source="irdef")
        )
    return found


def _diagnostic(places: Places, finding: Diagnostic) -> types.Diagnostic:
    is_unused = finding.code is Code.UNUSED_DEFINITION
    return types.Diagnostic(
        range=places.range(finding.primary.span),
        message=finding.message + (f"\nhelp: {finding.help}" if finding.help else ""),
        severity=types.DiagnosticSeverity[finding.severity.value.title()],
        code=finding.code.value,
        source="irdef",
        tags=[types.DiagnosticTag.Unnecessary] if is_unused else None,
        related_information=[
            types.DiagnosticRelatedInformation(places.location(label.span), label.message)
            for label in finding.secondary
        ],
    )


def quick_fixes(places: Places, path: Path, wanted: types.Range) -> list[types.CodeAction]:
    """Of the findings on the lines that are asked about."""
    actions = []
    for finding in _findings_in(places.project, path):
        shown = _diagnostic(places, finding)
        start, end = shown.range.start.line, shown.range.end.line
        if finding.fix and start <= wanted.end.line and wanted.start.line <= end:
            title = finding.fix.message
            actions.append(
                types.CodeAction(
                    title=title[:1].upper() + title[1:],
                    kind=types.CodeActionKind.QuickFix,
                    diagnostics=[shown],
                    is_preferred=finding.fix.is_safe,
                    edit=places.workspace_edit(finding.fix.edits),
                )
            )
    return actions
