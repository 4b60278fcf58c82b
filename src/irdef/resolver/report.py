"""Where findings are collected."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Span


class Report:
    """Findings in the order met. A template's mistake is met once per use, and kept once."""

    def __init__(self) -> None:
        self._findings: dict[tuple[object, ...], Diagnostic] = {}
        self._owners: dict[tuple[Code, Span], Span] = {}
        self.count = 0  # repeats too, so that a caller can tell whether its own step failed

    def add(self, finding: Diagnostic, owner: Span | None = None) -> None:
        """Of the definitions that one `extend` fails for, only the first `owner` is heard."""
        self.count += 1
        if owner and self._owners.setdefault((finding.code, finding.primary.span), owner) != owner:
            return
        self._findings.setdefault((finding.code, finding.message, finding.primary.span), finding)

    def __iter__(self) -> Iterator[Diagnostic]:
        return iter(self._findings.values())
