"""Writes the lines of ops."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from .._errors import IRError, VerifyError
from . import _spelling
from ._repeated_lines import print_line

if TYPE_CHECKING:
    from collections.abc import Callable

    from .._operation import Operation
    from ._printer import Printer

    # The name that an op prints, what prints the rest, and whether that text may be reused.
    _Syntax = tuple[str, Callable[[Any, Printer], None], bool]


class Style:
    """How ops print where one dialect is the default."""

    __slots__ = ("dialect", "syntaxes")

    def __init__(self, dialect: str | None) -> None:
        self.dialect = dialect
        self.syntaxes: dict[type[Operation], _Syntax] = {}


def write_operations(printer: Printer, op: Operation | None, stop: Operation | None) -> None:
    """Write each op from `op` up to `stop`, on a line of its own."""
    write, names, line_break = printer.write, printer._names, printer._line_break
    location = ""
    while op is not None and op is not stop:
        if printer._debug_info:  # first, which decides the number of its alias
            location = printer._own_location_text(op.location)
        results = op._results
        if len(results) == 1:
            write(f"{line_break}{names.values[results[0]]} = ")
        else:
            write(f"{line_break}{names.result_lists[op]} = " if results else line_break)
        if op._regions and op in names.waiting:
            _write_isolated(printer, op)
        else:
            _write_from_name(printer, op)
        if location:
            write(f" loc({location})")
        op = op._next


def write_unnamed(printer: Printer, op: Operation) -> None:
    (_write_isolated if op in printer._names.waiting else _write_from_name)(printer, op)


def _write_isolated(printer: Printer, op: Operation) -> None:
    """Its names and its pieces of text are let go at once, so the next one reuses their memory."""
    values = printer._names.values
    is_alone, start, waiting = not values, len(printer._output), len(printer._names.waiting)
    printer._names.name_inside(op)
    _write_from_name(printer, op)
    if is_alone:
        values.clear()
    if len(printer._names.waiting) == waiting:  # the innermost, so that text is copied once
        printer.write(printer._take(start))


def _write_from_name(printer: Printer, op: Operation) -> None:
    name, custom, is_plain = printer._style.syntaxes.get(type(op)) or _syntax_of(printer, type(op))
    if (
        (op._regions or op._UNPROVEN_SYNTAX)
        and custom is not _print_generic
        and needs_read_back(op)
    ):
        from ._read_back import custom_form_holds  # it needs the parser, which is slow to load

        write_from_name(printer, op, custom_form_holds(printer, op))
        return
    start = len(printer._output)
    try:
        printer.write(name if "." in name else _safe_name(op, name))
        if is_plain and not (op._regions or op._successors):
            print_line(printer, op, custom)
        else:
            custom(op, printer)
    except VerifyError as error:  # a hook says that its syntax cannot hold the op
        if custom is _print_generic:  # nothing holds it, so the ops around it need not try again
            raise IRError(error.message, op.location) from error
        del printer._output[start:]
        write_from_name(printer, op, is_custom=False)


def write_from_name(printer: Printer, op: Operation, is_custom: bool) -> None:
    name, custom, _ = printer._style.syntaxes.get(type(op)) or _syntax_of(printer, type(op))
    if not is_custom:
        name, custom = _spelling.string_text(op.NAME), _print_generic
    printer.write(_safe_name(op, name))
    custom(op, printer)


def _safe_name(op: Operation, name: str) -> str:
    """In full, where the op before would take the short name for a keyword of its own."""
    is_taken = op._previous is not None and name in op._previous._LAST_WORDS
    return op.NAME if is_taken and not op._results else name


def needs_read_back(op: Operation) -> bool:
    """Whether the custom form may not hold this op. `{}` stands for no block, or an empty one."""
    for region in op._regions:
        entry = region._first
        if "SingleBlock" in op.TRAITS if entry is None else entry._first is None:
            return hasattr(op, "_print")
    return op._UNPROVEN_SYNTAX


def _syntax_of(printer: Printer, cls: type[Operation]) -> _Syntax:
    """The name that ops of this class print here, and the function that prints the rest."""
    custom = None if printer._generic else getattr(cls, "_print", None)
    dialect, _, mnemonic = cls.NAME.partition(".")
    printer._lists_booleans |= "ListsBooleans" in cls.TRAITS
    if custom is None:
        name = _spelling.string_text(cls.NAME) if cls._REGISTERED else ""
    else:
        name = mnemonic if dialect == printer._style.dialect and "." not in mnemonic else cls.NAME
    is_plain = cls._PLAIN_SYNTAX if custom else "Caches" not in cls.TRAITS
    syntax = printer._style.syntaxes[cls] = name, custom or _print_generic, is_plain
    return syntax


def _print_generic(op: Operation, printer: Printer) -> None:
    printer._generic_operation(op)
