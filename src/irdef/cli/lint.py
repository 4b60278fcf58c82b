"""`irdef lint`: every finding in some specs."""

from __future__ import annotations

import argparse
import contextlib
import functools
import gc
from collections.abc import Iterable
from pathlib import Path

from irdef.lint import fix, lint, select
from irdef.lint.fixes import Check

from .console import UsageError, progress
from .files import write_file
from .findings import add_report_arguments, report
from .specs import find_specs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", type=Path, nargs="*", help="a spec, or a folder of them"
    )
    add_report_arguments(parser)
    parser.add_argument("--fix", action="store_true", help="apply the safe fixes, in place")
    for flag, job in ("--enable", "also run this rule"), ("--disable", "do not run this rule"):
        parser.add_argument(flag, metavar="CODE", action="append", default=[], help=job)


def run(args: argparse.Namespace) -> int:
    specs = find_specs(args.paths or args.config.specs, "lint")
    disabled = {*args.config.disable} - {*args.enable} | {*args.disable}
    try:
        rules = select([*args.config.enable, *args.enable], sorted(disabled))
    except ValueError as error:
        raise UsageError(str(error)) from None
    check = functools.partial(lint, specs, args.include, rules)
    if args.fix:
        _fix_files(specs, check)
    gc.set_threshold(0)  # one run leaves little garbage; `main` restores the collector
    return report(check(), args)


def _fix_files(specs: Iterable[Path], check: Check) -> None:
    texts = {}
    for path in specs:
        with contextlib.suppress(UnicodeDecodeError):  # that is a finding, and has no fix
            texts[path] = path.read_bytes().decode()
    for path, text in fix(texts, check).items():
        if text != texts[path]:
            write_file(path, text.encode())
            progress(f"fixed {path}")
