"""How commands print findings, and how those whose result they are end."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence

from irdef import __version__, diagnostics
from irdef.diagnostics import Diagnostic, Severity
from irdef.diagnostics.phrases import counted

from .config import FORMATS
from .console import has_colour, output, progress, write


def add_report_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--format", choices=FORMATS, help="how to print findings (default: text)")
    parser.add_argument(
        "--strict", action=argparse.BooleanOptionalAction, help="fail on warnings too"
    )


def report(findings: Sequence[Diagnostic], args: argparse.Namespace) -> int:
    """Gives the exit status."""
    output(_render(findings, args.format or args.config.format))
    errors = sum(each.severity is Severity.ERROR for each in findings)
    warnings = len(findings) - errors
    hint = f"; `irdef explain {findings[0].code.value}` says more" if findings else ""
    progress(f"{counted(errors, 'error')} and {counted(warnings, 'warning')}{hint}")
    is_strict = args.config.strict if args.strict is None else args.strict
    return 1 if errors or (warnings and is_strict) else 0


def show(findings: Sequence[Diagnostic]) -> None:
    """For a command whose result is something else."""
    write(sys.stderr, diagnostics.render_text(findings, colour=has_colour(sys.stderr)))


def _render(findings: Sequence[Diagnostic], format: str) -> str:
    match format:
        case "json":
            return diagnostics.render_json(findings)
        case "sarif":
            return diagnostics.render_sarif(findings, __version__)
        case "github":
            return diagnostics.render_github(findings)
    return diagnostics.render_text(findings, colour=has_colour(sys.stdout))
