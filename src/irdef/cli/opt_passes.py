"""The passes of `irdef opt`. `irdef.rewrite` is imported only once one is asked for."""

from __future__ import annotations

import importlib
import os
import sys
from functools import partial
from types import ModuleType
from typing import TYPE_CHECKING

from irdef.runtime import Dialect, IRError

from .console import UsageError, write
from .opt_flags import add_flag, add_switch

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from collections.abc import Callable, Iterable, Sequence

    from irdef.rewrite import Pass, PassManager
    from irdef.runtime import Operation

_STANDARD = {
    "canonicalize": "fold, apply canonical patterns and remove dead code",
    "cse": "merge equal ops",
    "inline": "replace calls by the bodies of their functions",
    "reconcile-unrealized-casts": "remove the casts that cancel out",
    "symbol-dce": "remove unused private symbols",
    "view-op-graph": "print data and control flow to stderr, for Graphviz",
}
_TITLES = {  # in a dump's header, where they are not the name in camel case
    "canonicalize": "Canonicalizer",
    "cse": "CSE",
    "inline": "Inliner",
    "reconcile-unrealized-casts": "ReconcileUnrealizedCastsPass",
    "symbol-dce": "SymbolDCE",
}
_SWITCHES = {
    "mlir-print-ir-before-all": "print the IR to stderr before each pass",
    "mlir-print-ir-after-all": "print the IR to stderr after each pass",
    "mlir-timing": "print to stderr how long each step took",
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--load",
        "-load",
        action="append",
        default=[],
        metavar="MODULE",
        help="take the passes and dialects of a Python module or file; repeatable",
    )
    parser.add_argument(
        "--pass-pipeline",
        "-pass-pipeline",
        metavar="PIPELINE",
        help="the passes to run, such as 'builtin.module(func.func(cse),symbol-dce)'",
    )
    for name, text in _SWITCHES.items():
        add_switch(parser, name, text)
    add_switch(parser, "verify-each", "verify after each pass; with =false, after the last", True)
    for name, text in _STANDARD.items():
        _add_flag(parser, name, text)
    parser.set_defaults(passes=[], own_passes=[], own_dialects=[])


def add_loaded_arguments(parser: ArgumentParser, arguments: Sequence[str]) -> None:
    """Import what `--load` names, ahead of parsing, so that each pass there is a flag too."""
    names = []
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=True):
        flag, equals, value = argument.partition("=")
        if flag in ("--load", "-load") and (equals or following):
            names.append(value if equals else following)
    if not names:
        return
    from argparse import ArgumentError

    from irdef.rewrite import Pass

    members = [each for module in map(_import, names) for each in (module, *vars(module).values())]
    passes = {each: None for each in members if isinstance(each, Pass)}
    for each in passes:
        if not each.function.__module__.startswith("irdef.rewrite."):
            try:
                _add_flag(parser, each.name, each.summary.replace("%", "%%"))
            except ArgumentError:
                raise UsageError(f"the flag --{each.name} is taken; rename the pass") from None
    dialects = (vars(m).get("dialect") if isinstance(m, ModuleType) else m for m in members)
    parser.set_defaults(
        own_passes=list(passes), own_dialects=[d for d in dialects if isinstance(d, Dialect)]
    )


def _add_flag(parser: ArgumentParser, name: str, text: str) -> None:
    def step(options: str) -> str:
        return f"{name}{{{options}}}" if options else name

    add_flag(parser, name, text, dest="passes", action="append", type=step, metavar="=OPTIONS")


def _import(name: str) -> ModuleType:
    """Import a module by its name, or a file as a member of the packages around it."""
    folder, module = os.getcwd(), name
    if name.endswith(".py"):
        if not os.path.isfile(name):
            raise UsageError(f"cannot load {name}: there is no such file")
        folder, module = os.path.split(os.path.abspath(name).removesuffix(".py"))
        while os.path.isfile(os.path.join(folder, "__init__.py")):
            folder, package = os.path.split(folder)
            module = f"{package}.{module}"
    if folder not in sys.path:
        sys.path.insert(0, folder)
    try:
        return importlib.import_module(module)
    except Exception as error:
        raise UsageError(f"cannot load {name}: {_described(error)}") from None


def manager_for(args: Namespace) -> PassManager | None:
    if args.pass_pipeline is None and not args.passes:
        return None
    if args.pass_pipeline is not None and args.passes:
        name = args.passes[0].partition("{")[0]
        raise UsageError(f"put --{name} in the --pass-pipeline, or use flags alone")
    from irdef.rewrite import PassManager, PipelineError

    try:
        return PassManager.parse(args.pass_pipeline or ",".join(args.passes), args.own_passes)
    except PipelineError as error:
        raise UsageError(error.message) from None


def run_passes(
    manager: PassManager,
    module: Operation,
    args: Namespace,
    pieces_of: Callable[[Operation], Iterable[str]],
) -> list[tuple[str, float]]:
    def dump(when: str, pass_: Pass, op: Operation) -> None:
        name, text = pass_.name, "".join(pieces_of(op)).rstrip("\n")
        title = _TITLES.get(name) or name.title().replace("-", "")
        write(sys.stderr, f"// -----// IR Dump {when} {title} ({name}) //----- //\n{text}\n\n")

    try:
        timings = manager.run(
            module,
            verify=args.verify_each,
            before_each=partial(dump, "Before") if args.mlir_print_ir_before_all else None,
            after_each=partial(dump, "After") if args.mlir_print_ir_after_all else None,
        )
        if not args.verify_each:
            module.verify()  # the custom form of an invalid op could lose what is wrong with it
        return timings
    except (IRError, OSError):
        raise
    except Exception as error:  # passes, patterns and folds are their authors' code
        raise IRError(f"a pass failed: {_described(error)}") from error


def _described(error: Exception) -> str:
    from traceback import extract_tb

    frames = [each for each in extract_tb(error.__traceback__) if "importlib" not in each.filename]
    places = [f"at {each.filename}:{each.lineno}" for each in frames[1:][-1:]]
    return ", ".join(
        [f"{type(error).__name__}: {error}", *places, *getattr(error, "__notes__", ())]
    )


def report_timings(timings: Iterable[tuple[str, float]]) -> None:
    rows = list(timings)
    total = sum(seconds for _, seconds in rows)
    lines = [
        f"{seconds:9.4f}  {seconds / (total or 1):6.1%}  {name}\n"
        for name, seconds in [*rows, ("total", total)]
    ]
    write(sys.stderr, "".join(["  seconds   share  step\n", *lines]))
