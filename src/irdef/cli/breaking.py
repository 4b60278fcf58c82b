"""`irdef breaking`: what a new version of a spec breaks."""

from __future__ import annotations

import argparse
from pathlib import Path

from irdef.diagnostics import in_order
from irdef.lint.breaking import breaking_changes, renamed_classes
from irdef.resolver import Resolver

from .findings import add_report_arguments, report


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", metavar="OLD", type=Path, help="the spec as it was released")
    parser.add_argument("new", metavar="NEW", type=Path, help="the spec as it is now")
    add_report_arguments(parser)


def run(args: argparse.Namespace) -> int:
    new = Resolver(args.include).resolve(args.new)
    renamed = renamed_classes(new.dialect) if new.dialect else {}
    # The old version is often one file from version control, without its imports beside it.
    old = Resolver([*args.include, args.new.parent], renamed=renamed).resolve(args.old)
    if old.dialect is None or new.dialect is None:
        return report(in_order([*old.diagnostics, *new.diagnostics]), args)
    return report(breaking_changes(old.dialect, new.dialect), args)
