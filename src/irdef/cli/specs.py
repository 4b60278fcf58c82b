"""Finds and resolves the specs that a command was given."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from irdef.diagnostics import Diagnostic, in_order
from irdef.model import Dialect
from irdef.resolver import Resolver

from .console import UsageError


def resolve_all(
    paths: Iterable[Path], include: Sequence[Path]
) -> tuple[list[Dialect], list[Diagnostic]]:
    """The dialects without errors, and each finding once, in the order of files and lines."""
    resolver = Resolver(include)
    resolved = [resolver.resolve(path) for path in paths]
    findings = in_order(finding for each in resolved for finding in each.diagnostics)
    return [each.dialect for each in resolved if each.dialect], findings


def find_specs(paths: Sequence[Path], verb: str) -> list[Path]:
    """A folder stands for every spec under it."""
    if not paths:
        raise UsageError(f"name a spec or a folder to {verb}, or set `specs` in [tool.irdef]")
    return [spec for path in paths for spec in _specs_at(path)]


def _specs_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    specs = sorted(specs_under(path))
    if not specs:
        raise UsageError(f"there is no .irdef file under {path}")
    return specs


def specs_under(root: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for folder, subfolders, files in os.walk(root, onerror=fail):
        # A virtual environment holds other people's specs.
        subfolders[:] = [
            name for name in subfolders if not Path(folder, name, "pyvenv.cfg").exists()
        ]
        paths = (Path(folder, name) for name in files if name.endswith(".irdef"))
        yield from filter(Path.is_file, paths)
