"""`irdef import`: write specs for the dialects in some TableGen files."""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

from irdef.interop.importing import Imported, InvalidInput, MissingTool, import_dumps, read_dumps

from .console import UsageError, complain, progress, write
from .files import write_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        type=Path,
        nargs="+",
        help="a .td file, or the .json that `llvm-tblgen --dump-json` makes of one",
    )
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to write into"
    )
    parser.add_argument("--tblgen", metavar="PROGRAM", help="the llvm-tblgen to run")


def run(args: argparse.Namespace) -> int:
    folder: Path = args.output
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"cannot write to {folder}: it is not a folder")
    for path in args.files:
        if path.is_dir():
            raise UsageError(f"{path} is a folder; name the files in it, as in {path / '*Ops.td'}")
    dumps, results = [], []
    try:
        for dump in read_dumps(args.files, args.include, args.tblgen):
            progress(f"read {dump.root}")
            dumps.append(dump)
        for result in import_dumps(dumps, folder):
            progress(f"translated {result.dialect}")
            results.append(result)
    except MissingTool as error:
        raise UsageError(str(error)) from None
    except InvalidInput as error:
        complain(str(error))
        return 1
    write_all(folder, {name: text for each in results for name, text in each.files.items()})
    for result in results:
        _summarize(result, folder)
    return 0


def _summarize(result: Imported, folder: Path) -> None:
    for name in result.kept:
        write(sys.stderr, f"kept {folder / name}, which has your edits; delete it to import anew\n")
    if count := len(result.notes):
        report = folder / f"{result.dialect}.report.md"
        write(sys.stderr, f"{result.dialect}: {count} left behind or changed; see {report}\n")
