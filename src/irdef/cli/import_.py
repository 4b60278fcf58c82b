"""`irdef import`: write specs for the dialects in some TableGen files, or for MLIR's own."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path

from irdef.interop import importing
from irdef.interop.importing import Dump, Gap, Imported, InvalidInput, MissingTool

from .console import UsageError, complain, progress, write
from .files import write_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "sources",
        metavar="FILE",
        nargs="*",
        help="a .td file, or the .json that `llvm-tblgen --dump-json` makes of one",
    )
    parser.add_argument(
        "--mlir",
        metavar="DIALECT",
        nargs="*",
        help="import these dialects of the installed MLIR, or all that irdef does not bundle",
    )
    parser.add_argument(
        "-o", "--output", metavar="DIR", type=Path, required=True, help="the folder to write into"
    )
    parser.add_argument("--tblgen", metavar="PROGRAM", help="the llvm-tblgen to run")


def run(args: argparse.Namespace) -> int:
    folder: Path = args.output
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"cannot write to {folder}: it is not a folder")
    is_mlir = args.mlir is not None
    dumps, results = [], []
    try:
        for dump in _mlir_dumps(args) if is_mlir else _named_dumps(args):
            progress(f"read {dump.root}")
            dumps.append(dump)
        for result in importing.import_dumps(dumps, folder, is_mlir, args.include):
            results.append(result)
            (_say if is_mlir else progress)(f"translated {result.dialect}")
    except MissingTool as error:
        raise UsageError(str(error)) from None
    except InvalidInput as error:
        complain(str(error))
        return 1
    write_all(folder, {name: text for each in results for name, text in each.files.items()})
    for result in results:
        _summarize(result, folder)
    return 0


def _named_dumps(args: argparse.Namespace) -> Iterator[Dump]:
    paths = list(map(Path, args.sources))
    if not paths:
        raise UsageError("name the files to import, or give --mlir for MLIR's own dialects")
    for path in filter(Path.is_dir, paths):
        raise UsageError(f"{path} is a folder; name the files in it, as in {path / '*Ops.td'}")
    return importing.read_dumps(paths, args.include, args.tblgen)


def _mlir_dumps(args: argparse.Namespace) -> Iterator[Dump]:
    names, known = list(dict.fromkeys([*args.mlir, *args.sources])), importing.roots()
    for name in (each for each in names if each not in known):
        raise UsageError(f"--mlir takes no `{name}`; MLIR's dialects are {', '.join(known)}")
    mlir = importing.Installation(args.include, args.tblgen)
    wanted = names or importing.unbundled()
    if missing := ", ".join(name for name in wanted if not mlir.files[name]):
        if names:
            raise UsageError(f"the MLIR in {mlir.folder} has no files for {missing}")
        _say(f"left out, since this MLIR has no files for them: {missing}")
    _say(f"reading the dialects in {mlir.folder}")
    return mlir.dumps(wanted)


def _say(message: str) -> None:
    write(sys.stderr, f"{message}\n")


def _summarize(result: Imported, folder: Path) -> None:
    name = result.dialect
    extension, report = folder / f"{name}.extend.irdef", folder / f"{name}.report.md"
    for file in result.kept:
        advice = "delete it to get a new one"
        if file.endswith(".irdef"):
            advice = (
                f"it lacks what this import changes. To move the edits, rename it to {file}.old, "
                f"import again, and put each edit in {extension}, as in `extend op NAME {{ ... }}`"
            )
        _say(f"kept {folder / file}, which has your edits; {advice}")
    for file in result.stale:
        _say(
            f"{name} uses {folder / file}, which has no ops and hides a dialect that irdef now "
            "bundles; delete it, and import again all that use it"
        )
    if count := sum(note.gap is Gap.COMPLETION for _, note in result.notes):
        _say(f"{name}: parts of irdef's completion do not fit this MLIR, and are left out: {count}")
    if result.misfits:
        _say(f"{extension} no longer fits:")
    for misfit in result.misfits:
        line, column = misfit.primary.span.source.position(misfit.primary.span.start)
        _say(f"{extension}:{line}:{column}: {misfit.message}")
    if count := len(result.notes):
        _say(f"{name}: {count} left behind or changed; see {report}")
