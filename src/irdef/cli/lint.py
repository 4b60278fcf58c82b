"""`irdef lint`: every finding in some specs."""

from __future__ import annotations

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from irdef import __version__, diagnostics
from irdef.diagnostics import Diagnostic, Severity

from .config import FORMATS
from .console import UsageError, has_colour, progress, write
from .specs import resolve_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", type=Path, nargs="*", help="a spec, or a folder of them"
    )
    parser.add_argument("--format", choices=FORMATS, help="how to print findings (default: text)")
    parser.add_argument(
        "--strict", action=argparse.BooleanOptionalAction, help="fail on warnings too"
    )


def run(args: argparse.Namespace) -> int:
    paths = args.paths or args.config.specs
    if not paths:
        raise UsageError("name a spec or a folder to lint, or set `specs` in [tool.irdef]")
    specs = [spec for path in paths for spec in _specs_at(path)]
    _, findings = resolve_all(specs, args.include)
    write(sys.stdout, _render(findings, args.format or args.config.format))
    errors = sum(each.severity is Severity.ERROR for each in findings)
    warnings = len(findings) - errors
    progress(f"{_count(errors, 'error')} and {_count(warnings, 'warning')}")
    is_strict = args.config.strict if args.strict is None else args.strict
    return 1 if errors or (warnings and is_strict) else 0


def _specs_at(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    specs = sorted(_specs_under(path))
    if not specs:
        raise UsageError(f"there is no .irdef file under {path}")
    return specs


def _specs_under(root: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise error

    for folder, subfolders, files in os.walk(root, onerror=fail):
        # A virtual environment holds other people's specs.
        subfolders[:] = [
            name for name in subfolders if not Path(folder, name, "pyvenv.cfg").exists()
        ]
        paths = (Path(folder, name) for name in files if name.endswith(".irdef"))
        yield from filter(Path.is_file, paths)


def _render(findings: Sequence[Diagnostic], format: str) -> str:
    match format:
        case "json":
            return diagnostics.render_json(findings)
        case "sarif":
            return diagnostics.render_sarif(findings, __version__)
        case "github":
            return diagnostics.render_github(findings)
    return diagnostics.render_text(findings, colour=has_colour(sys.stdout))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"
