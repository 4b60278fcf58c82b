"""Measure the rows, print the table and, after a whole run, write it into the docs."""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from . import report
from .harness import ROOT, Failed, Harness, Result, Unavailable
from .rows import ROWS, Row


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks",
        description="Time irdef beside xDSL and MLIR.",
        epilog=f"rows: {', '.join(row.name for row in ROWS)}",
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help="a name, or how names start")
    parser.add_argument("--size", type=positive, default=1_000, help="ops in the made-up IR")
    parser.add_argument("--runs", type=positive, default=5, help="take the best of this many")
    parser.add_argument("--alone", action="store_true", help="measure irdef only")
    parser.add_argument("--corpus", type=Path, default=os.environ.get("IRDEF_CORPUS"))
    parser.add_argument("--docs", type=Path, default=ROOT / "docs", help="where a whole run writes")
    args = parser.parse_args()
    for start in args.rows:
        if not any(row.name.startswith(start) for row in ROWS):
            parser.error(f"no row starts with '{start}'; {parser.epilog}")
    return args


def measure(rows: list[Row], harness: Harness) -> Iterator[tuple[Row, Result]]:
    for row in rows:
        print(row.name, file=sys.stderr)
        try:
            yield row, row.measure(harness)
        except Unavailable as reason:
            print(f"  left out: {reason}", file=sys.stderr)


def main() -> int:
    args = arguments()
    rows = [row for row in ROWS if row.name.startswith(tuple(args.rows) or "")]
    with tempfile.TemporaryDirectory() as scratch:
        harness = Harness(Path(scratch), args.size, args.runs, args.alone, args.corpus)
        results: list[tuple[Row, Result]] = []
        try:
            results.extend(measure(rows, harness))
            if not (args.rows or args.alone):
                report.write(args.docs, results, harness)
        except Failed as error:
            print(f"error: {error}", file=sys.stderr)
            return 1
        finally:  # a late failure keeps the minutes of figures before it
            print(report.table(results))
    return 0


if __name__ == "__main__":
    sys.exit(main())
