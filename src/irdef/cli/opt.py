"""`irdef opt`: parse, verify, transform and print IR, with the flags of `mlir-opt`."""

from __future__ import annotations

import gc
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from io import BytesIO
from itertools import chain
from time import perf_counter
from typing import TYPE_CHECKING

import irdef
from irdef.runtime import Context, IRError
from irdef.runtime._bytecode import MAGIC
from irdef.runtime._limits import gc_paused
from irdef.runtime._text import parse_module, print_pieces

from . import opt_passes
from .console import UsageError, complain, output, write
from .files import write_file
from .opt_dialects import Finder
from .opt_flags import add_flag, add_switch, with_values
from .opt_messages import Message, messages_of, render

if TYPE_CHECKING:
    from argparse import ArgumentParser, Namespace
    from types import ModuleType

    from irdef.rewrite import PassManager
    from irdef.runtime import Dialect, Operation

__all__ = ["add_arguments", "prepared", "run"]

_Place = tuple[int, int]  # line and column
_START = (0, 0)
_MARKER = "// -----"
_SWITCHES = {
    "allow-unregistered-dialect": "keep ops, types and attributes of unknown dialects as written",
    "verify-roundtrip": "check that the input reads back from its text and from its bytecode",
    "emit-bytecode": "write MLIR bytecode, not text",
    "mlir-print-op-generic": "print every op in the generic form",
    "mlir-print-debuginfo": "print locations",
    "mlir-print-local-scope": "print without aliases and file metadata",
    "mlir-disable-threading": "accepted as in mlir-opt; irdef always uses one thread",
}
_LIMITS = {
    "mlir-elide-elementsattrs-if-larger": "leave out dense attributes of more than N elements",
    "mlir-elide-resource-strings-if-larger": "leave out resources of more than N characters",
}


def count(text: str) -> int:
    """argparse shows this function's name in its error."""
    if (number := int(text)) < 0:
        raise ValueError(text)
    return number


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", default="-", metavar="FILE", help="default: stdin")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="default: stdout")
    parser.add_argument(
        "--spec", "-spec", action="append", default=[], help="load this spec's dialect; repeatable"
    )
    parser.add_argument(
        "--validate",
        "-validate",
        type=lambda names: [name.strip() for name in names.split(",") if name.strip()],
        metavar="PROFILE,...",
        help="also check that every op is legal under these profiles",
    )
    for name, text in _SWITCHES.items():
        add_switch(parser, name, text)
    for name, text in _LIMITS.items():
        parser.add_argument(f"--{name}", f"-{name}", type=count, metavar="N", help=text)
    opt_passes.add_arguments(parser)
    text = f"process each chunk between `{_MARKER}` markers on its own"
    add_flag(parser, "split-input-file", text, type=lambda own: own or _MARKER, metavar="=MARKER")
    text = "compare the errors with the `expected-error` comments; only-expected lets others pass"
    modes = ("all", "only-expected")
    add_flag(parser, "verify-diagnostics", text, type=lambda mode: mode or "all", choices=modes)


def prepared(parser: ArgumentParser, arguments: Sequence[str]) -> list[str]:
    opt_passes.add_loaded_arguments(parser, arguments)
    return with_values(parser, arguments)


def run(args: Namespace) -> int:
    name = "<stdin>" if args.file == "-" else args.file
    if args.emit_bytecode:
        _check_bytecode_output(args)
    try:
        source = read_input(args.file)
    except OSError as error:
        raise UsageError(f"cannot read {name}: {error.strerror}") from None
    folders = [*args.include, *args.config.hook_folders]
    specs = [irdef.load(path, include=folders) for path in args.spec]
    specs += args.own_dialects
    finder = Finder(args.include, args.config.hook_folders, is_alone=not specs)
    manager = opt_passes.manager_for(args)
    try:
        Context(*specs)  # missing hooks and clashing names are no fault of any one chunk
    except IRError as error:
        complain(str(error))
        return 1
    if args.ends_process and not args.split_input_file:
        gc.disable()  # a collection would scan all of the IR, and free none
    lines: list[str] = []
    result = BytesIO()
    failed = False
    text = source if isinstance(source, str) else ""
    chunks: Iterable[tuple[_Place, str | bytes]] = [(_START, source)]
    marker = args.split_input_file
    for origin, chunk in _chunks(text, marker) if marker and text else chunks:
        printed, messages = _process(chunk, name, origin, specs, finder, manager, args)
        if origin != _START:
            result.write(f"{_MARKER}\n".encode())
        result.writelines(printed)
        if messages:
            failed = True
            lines = lines or (text.split("\n") if text else [])
            write(sys.stderr, "".join([render(message, name, lines) for message in messages]))
    data = result.getvalue()
    if args.output == "-":
        output(data)
    elif not failed:
        write_file(args.output, data)
    return int(failed)


def _check_bytecode_output(args: Namespace) -> None:
    if args.split_input_file:
        raise UsageError("a file of bytecode holds one module; drop --split-input-file")
    if args.output == "-" and sys.stdout is not None and sys.stdout.isatty():
        raise UsageError("bytecode is not written to a terminal; pass -o FILE, or redirect stdout")


def _process(
    source: str | bytes,
    name: str,
    origin: _Place,
    specs: Sequence[ModuleType | Dialect],
    finder: Finder,
    manager: PassManager | None,
    args: Namespace,
) -> tuple[Iterable[bytes], list[Message]]:
    """One chunk's output, which is empty if it has errors, and what to report about it."""

    def fresh_context() -> Context:
        return Context(*specs, allow_unregistered=args.allow_unregistered_dialect, loader=finder)

    context = fresh_context()
    printed: Iterable[bytes] = ()
    text = source if isinstance(source, str) else ""
    messages = []

    def pieces_of(op: Operation) -> Iterator[str]:
        return print_pieces(
            op,
            generic=args.mlir_print_op_generic,
            debug_info=args.mlir_print_debuginfo,
            local_scope=args.mlir_print_local_scope,
            large_elements_limit=args.mlir_elide_elementsattrs_if_larger,
            large_resource_limit=args.mlir_elide_resource_strings_if_larger,
        )

    try:
        with context, gc_paused():
            start = perf_counter()
            if isinstance(source, bytes):
                module = context.parse(source, name, verify=False)
            else:
                module = parse_module(context, source, name, origin)
            context._accept(module)
            if args.validate is not None:
                module.validate(args.validate)
            if args.verify_roundtrip:
                _check_round_trip(module, fresh_context)
            timings = [("parse", perf_counter() - start)]
            if manager is not None:
                timings += opt_passes.run_passes(manager, module, args, pieces_of)
            start = perf_counter()
            if args.emit_bytecode:
                printed = [context._op_bytecode(module)]
            else:
                pieces = chain(pieces_of(module), "\n")
                printed = (piece.encode(errors="surrogateescape") for piece in pieces)
            if args.mlir_timing:
                opt_passes.report_timings([*timings, ("print", perf_counter() - start)])
    except IRError as error:
        messages = [m._replace(text=m.text + finder.advice(m.text)) for m in messages_of(error)]
    if args.verify_diagnostics:
        from .opt_expectations import mismatches

        only_expected = args.verify_diagnostics == "only-expected"
        messages = mismatches(messages, name, text, origin[0] or 1, only_expected)
    return printed, messages


def _check_round_trip(module: Operation, fresh_context: Callable[[], Context]) -> None:
    """The custom form has no place for the locations of what it implies, such as a terminator."""
    for form, stored, has_locations in (
        ("custom form", module.to_text(), False),
        ("generic form", module.to_text(generic=True, debug_info=True), True),
        ("bytecode", module.to_bytecode(), True),
    ):
        try:
            pair = module, fresh_context().parse(stored)
        except IRError as error:
            raise IRError(f"its {form} does not read back: {error.message}") from None
        if len({each.to_text(generic=True, debug_info=has_locations) for each in pair}) > 1:
            raise IRError(f"its {form} reads back as other IR")


def _chunks(text: str, marker: str) -> Iterator[tuple[_Place, str]]:
    """Each chunk with the place of its start. As in MLIR, a marker may stand anywhere in a line."""
    origin, line, column = _START, 1, 1
    for chunk in text.split(marker):
        yield origin, chunk
        _, newline, last_line = chunk.rpartition("\n")
        line += chunk.count("\n")
        column = (1 if newline else column) + len(last_line.encode(errors="replace")) + len(marker)
        origin = line, column


def read_input(path: str) -> str | bytes:
    """Text, or else bytecode."""
    if path == "-":
        data = sys.stdin.buffer.read()
    else:
        with open(path, "rb") as file:
            data = file.read()
    if data.startswith(MAGIC):
        return data
    return data.decode(errors="surrogateescape").removeprefix("\ufeff")
