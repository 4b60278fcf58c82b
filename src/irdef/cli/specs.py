"""Resolves the specs that a command was given."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Sequence
from pathlib import Path

from irdef.diagnostics import Diagnostic
from irdef.model import Dialect
from irdef.resolver import Resolver


def resolve_all(
    paths: Iterable[Path], include: Sequence[Path]
) -> tuple[list[Dialect], list[Diagnostic]]:
    """The dialects without errors, and each finding once, in the order of files and lines."""
    resolver = Resolver(include)
    real = functools.cache(Path.resolve)
    dialects = []
    findings: dict[tuple[Path, int, int, str, str], Diagnostic] = {}
    for path in paths:
        resolved = resolver.resolve(path)
        if resolved.dialect is not None:
            dialects.append(resolved.dialect)
        for each in resolved.diagnostics:
            span = each.primary.span
            key = real(span.source.path), span.start, span.end, each.code.value, each.message
            findings.setdefault(key, each)
    return dialects, [findings[key] for key in sorted(findings)]
