"""A finding is a value: every output format renders the same one."""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable
from pathlib import Path

import attrs

from .codes import Code
from .source import Span


class Severity(enum.Enum):
    ERROR = "error"
    WARNING = "warning"


@attrs.frozen
class Label:
    span: Span
    message: str = ""


@attrs.frozen
class Edit:
    """Replace the text of a span, which is empty for an insertion."""

    span: Span
    text: str


@attrs.frozen
class Fix:
    """A suggested change. Only a safe one may be applied unasked."""

    message: str
    edits: tuple[Edit, ...]
    is_safe: bool

    @classmethod
    def safe(cls, message: str, *edits: Edit) -> Fix:
        return cls(message, edits, is_safe=True)

    @classmethod
    def unsafe(cls, message: str, *edits: Edit) -> Fix:
        return cls(message, edits, is_safe=False)


@attrs.frozen
class Diagnostic:
    code: Code
    message: str
    primary: Label
    secondary: tuple[Label, ...] = ()
    help: str | None = None
    fix: Fix | None = None
    severity: Severity = Severity.ERROR


def in_order(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Each finding once, in the order of files and lines."""
    real = functools.cache(Path.resolve)
    by_place: dict[tuple[Path, int, int, str, str], Diagnostic] = {}
    for each in findings:
        span = each.primary.span
        key = real(span.source.path), span.start, span.end, each.code.value, each.message
        by_place.setdefault(key, each)
    return [by_place[key] for key in sorted(by_place)]
