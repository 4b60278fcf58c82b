"""Picks the command, and turns however it ends into an exit status.

A command is a module of this package with `add_arguments(parser)` and `run(args) -> int`. Besides
its own arguments, `args` has `config`, `ends_process`, and `include`: the `-I` folders, then the
configured ones.
It may have `prepared(parser, arguments)`, which sees the arguments first and gives those to parse.
"""

from __future__ import annotations

import argparse
import gc
import importlib
import keyword
import os
import sys
from collections.abc import Sequence

import irdef

from .config import as_path, find_config
from .console import UsageError, complain, write

_YOUNG_OBJECTS = 200_000  # between collections; a command keeps nearly all that it makes
_COMMANDS = {
    "init": "start a project with a dialect, a test and a CI workflow",
    "gen": "write a Python module for each spec",
    "lint": "report every finding in specs",
    "fmt": "give specs the standard layout",
    "sample": "print valid IR for each op of a spec",
    "doc": "print a dialect's reference in Markdown",
    "explain": "say what a finding means, and how to mend it",
    "breaking": "report what a new version of a spec breaks",
    "import": "write specs for dialects that are defined in MLIR's ODS",
    "export": "print a spec as ODS or as IRDL",
    "opt": "parse, verify and print IR, as mlir-opt does",
    "run": "run a function of some IR, and print its results",
    "prove": "show that the patterns of specs are right, or give counterexamples",
    "lsp": "serve an editor: findings, completion, renaming and more",
}


class _UsageFormatter(argparse.HelpFormatter):
    """argparse makes one for each argument, and measuring the terminal takes a slow import."""

    def __init__(self, prog: str) -> None:
        super().__init__(prog, width=78)


def main(arguments: Sequence[str] | None = None) -> int:
    thresholds = gc.get_threshold()
    gc.set_threshold(_YOUNG_OBJECTS)
    try:
        status = _run(sys.argv[1:] if arguments is None else arguments, arguments is None)
        _flush()
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        _drop_output()
        return 141
    except UsageError as error:
        complain(str(error))
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        _drop_output_if_stuck()
    except irdef.SpecError as error:
        write(sys.stderr, f"{error}\n")
        return 1
    except Exception as error:
        if os.environ.get("IRDEF_TRACEBACK"):
            raise
        complain(f"this is a bug in irdef: {error!r}; IRDEF_TRACEBACK=1 shows where")
    else:
        return status
    finally:
        if arguments is None:
            gc.freeze()  # the process is ending, which frees the IR faster than the collector would
        gc.set_threshold(*thresholds)
    return 2


def _run(arguments: Sequence[str], ends_process: bool) -> int:
    is_named = bool(arguments) and arguments[0] in _COMMANDS
    formatter = _UsageFormatter if is_named else argparse.HelpFormatter
    parser = argparse.ArgumentParser(
        prog="irdef",
        description="Turn dialect specs into typed Python modules for MLIR-compatible IR.",
        allow_abbrev=False,
        formatter_class=formatter,
    )
    parser.add_argument("--version", action="version", version=f"irdef {irdef.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, job in _COMMANDS.items():
        if is_named and name != arguments[0]:
            continue
        command = commands.add_parser(
            name, help=job, description=job, allow_abbrev=False, formatter_class=formatter
        )
        if name in arguments[:1]:  # the other commands' modules stay unimported
            arguments = _prepare(command, name, arguments)
    try:
        args = parser.parse_args(arguments)
    except SystemExit as stop:
        return int(stop.code or 0)
    args.ends_process = ends_process
    args.config = find_config(os.getcwd())
    args.include = [*args.include, *args.config.include]
    for folder in args.include:
        if not folder.is_dir():
            raise UsageError(f"cannot look for imports in {folder}: it is not a folder")
    status: int = args.run(args)
    return status


def _prepare(
    command: argparse.ArgumentParser, name: str, arguments: Sequence[str]
) -> Sequence[str]:
    module = importlib.import_module(f"{__package__}.{name}{'_' * keyword.iskeyword(name)}")
    module.add_arguments(command)
    if "-h" in arguments or "--help" in arguments:
        from .usage import epilog

        command.epilog = epilog(name)
        command.formatter_class = argparse.RawDescriptionHelpFormatter
    command.add_argument(
        "-I",
        dest="include",
        metavar="DIR",
        type=as_path,
        action="append",
        default=[],
        help="also look for imported specs in DIR",
    )
    command.set_defaults(run=module.run)
    return module.prepared(command, arguments) if hasattr(module, "prepared") else arguments


def _flush() -> None:
    if sys.stdout is not None:
        sys.stdout.flush()


def _drop_output_if_stuck() -> None:
    try:
        _flush()
    except OSError:
        _drop_output()


def _drop_output() -> None:
    """Otherwise Python would try to flush it again on exit, and print that it could not."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
