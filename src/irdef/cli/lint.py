"""`irdef lint`: every finding in some specs."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from irdef import __version__, diagnostics
from irdef.diagnostics import Diagnostic, Severity
from irdef.lint import lint, select

from .config import FORMATS
from .console import UsageError, has_colour, progress, write
from .specs import find_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", type=Path, nargs="*", help="a spec, or a folder of them"
    )
    parser.add_argument("--format", choices=FORMATS, help="how to print findings (default: text)")
    parser.add_argument(
        "--strict", action=argparse.BooleanOptionalAction, help="fail on warnings too"
    )
    for flag, job in ("--enable", "also run this rule"), ("--disable", "do not run this rule"):
        parser.add_argument(flag, metavar="CODE", action="append", default=[], help=job)


def run(args: argparse.Namespace) -> int:
    specs = find_specs(args.paths or args.config.specs, "lint")
    disabled = {*args.config.disable} - {*args.enable} | {*args.disable}
    try:
        rules = select([*args.config.enable, *args.enable], sorted(disabled))
    except ValueError as error:
        raise UsageError(str(error)) from None
    findings = lint(specs, args.include, rules)
    write(sys.stdout, _render(findings, args.format or args.config.format))
    errors = sum(each.severity is Severity.ERROR for each in findings)
    warnings = len(findings) - errors
    progress(f"{_count(errors, 'error')} and {_count(warnings, 'warning')}")
    is_strict = args.config.strict if args.strict is None else args.strict
    return 1 if errors or (warnings and is_strict) else 0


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
