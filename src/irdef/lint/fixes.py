"""Applies safe fixes, round by round, until none is left."""

from __future__ import annotations

import collections
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from irdef.diagnostics import Diagnostic, Edit, Severity
from irdef.diagnostics.source import BOM, LINE_END, normalized

from .selection import RULES

_MAX_ROUNDS = 20
_RULE_CODES = {rule.code for rule in RULES}

Check = Callable[[Mapping[Path, str]], list[Diagnostic]]


def fix(texts: Mapping[Path, str], check: Check) -> dict[Path, str]:
    """The texts of some files after the fixes for what `check` finds in them.

    A BOM and each line's end stay. A file keeps a round of fixes only if that leaves it with
    fewer findings and no error that it did not have.
    """
    current = dict(texts)
    findings = _by_file(check(_plain(current)), texts)
    unsettled = set(texts)
    for _ in range(_MAX_ROUNDS):
        edits = {path: _safe_edits(findings[path]) for path in unsettled}
        drafts = {path: _applied(current[path], each) for path, each in edits.items() if each}
        if not drafts:
            break
        after = _by_file(check(_plain(current | drafts)), texts)
        worse = {path for path in drafts if not _is_better(after[path], findings[path])}
        unsettled -= worse
        current |= {path: text for path, text in drafts.items() if path not in worse}
        findings = _by_file(check(_plain(current)), texts) if worse else after
    return current


def _plain(texts: Mapping[Path, str]) -> dict[Path, str]:
    return {path: normalized(text) for path, text in texts.items()}


def _by_file(findings: Iterable[Diagnostic], paths: Iterable[Path]) -> dict[Path, list[Diagnostic]]:
    real: dict[Path, list[Diagnostic]] = collections.defaultdict(list)
    for finding in findings:
        real[finding.primary.span.source.path.resolve()].append(finding)
    return {path: real[path.resolve()] for path in paths}


def _safe_edits(findings: Sequence[Diagnostic]) -> list[Edit]:
    """In order. Fixes that overlap wait for a later round; two insertions at one place do too."""
    chosen: list[Edit] = []
    fixes = (
        sorted(each.fix.edits, key=lambda edit: edit.span.start)
        for each in findings
        if each.fix
        and each.fix.is_safe
        and {edit.span.source for edit in each.fix.edits} == {each.primary.span.source}
    )
    for edits in sorted(fixes, key=lambda edits: edits[0].span.start):
        start = edits[0].span.start
        if not chosen or (start >= chosen[-1].span.end and start > chosen[-1].span.start):
            chosen += edits
    return chosen


def _applied(text: str, edits: Sequence[Edit]) -> str:
    """An edit's offsets count no BOM, and one character for each line end."""
    ends = list(LINE_END.finditer(text))
    line_starts = [int(text.startswith(BOM)), *(each.end() for each in ends)]

    def offset(edit: Edit, plain: int) -> int:
        line, column = edit.span.source.position(plain)
        return line_starts[line - 1] + column - 1

    pieces, position = [], 0
    for edit in edits:
        pieces += [text[position : offset(edit, edit.span.start)]]
        pieces += [edit.text.replace("\n", ends[0][0] if ends else "\n")]
        position = offset(edit, edit.span.end)
    return "".join(pieces) + text[position:]


def _is_better(after: Sequence[Diagnostic], before: Sequence[Diagnostic]) -> bool:
    """Rules run only on a spec that resolves, so their findings may come to light by a fix."""
    blocking, was_blocking = _errors(after, is_rule=False), _errors(before, is_rule=False)
    if was_blocking:
        return blocking < was_blocking
    has_new_error = not _errors(after, is_rule=True) <= _errors(before, is_rule=True)
    return not blocking and not has_new_error


def _errors(findings: Sequence[Diagnostic], is_rule: bool) -> collections.Counter[object]:
    return collections.Counter(
        each.code
        for each in findings
        if each.severity is Severity.ERROR and (each.code in _RULE_CODES) == is_rule
    )
