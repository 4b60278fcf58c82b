"""`irdef explain`: the page of a finding."""

from __future__ import annotations

import argparse
import difflib

from irdef.diagnostics import Code, page_of, summary_of

from .console import UsageError, output


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "code", metavar="CODE", nargs="?", help="as in `error[CODE]`; without one, list them all"
    )


def run(args: argparse.Namespace) -> int:
    names = sorted(code.value for code in Code)
    if args.code is None:
        width = max(map(len, names))
        output("".join(f"{name:{width}}  {summary_of(Code(name))}\n" for name in names))
    elif args.code in names:
        output(page_of(Code(args.code)))
    else:
        nearest = difflib.get_close_matches(args.code.lower(), names, n=1)
        hint = f"did you mean `{nearest[0]}`?" if nearest else "`irdef explain` lists them"
        raise UsageError(f"there is no finding named `{args.code}`; {hint}")
    return 0
