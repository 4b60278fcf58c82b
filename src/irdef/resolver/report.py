"""Where findings are collected."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Diagnostic


class Report:
    """Findings in the order met. A template's mistake is met once per use, and kept once."""

    def __init__(self) -> None:
        self._findings: dict[tuple[object, ...], Diagnostic] = {}
        self.count = 0  # repeats too, so that a caller can tell whether its own step failed

    def add(self, finding: Diagnostic) -> None:
        self.count += 1
        self._findings.setdefault((finding.code, finding.message, finding.primary.span), finding)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._findings.values())
