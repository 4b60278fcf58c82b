"""Writes the lines of ops. The text of like ops is made once, with gaps for their operands."""

from __future__ import annotations

from operator import add

from irdef._typing import TYPE_CHECKING, Any

from .._errors import IRError, VerifyError
from . import _spelling

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .._likeness import Likeness
    from .._operation import Operation
    from .._values import Value
    from ._printer import Printer

    _Syntax = tuple[str, Callable[[Any, Printer], None]]

_GAP = "\0"


class Style:
    """How ops print where one dialect is the default."""

    __slots__ = ("dialect", "syntaxes", "templates")

    def __init__(self, dialect: str | None) -> None:
        self.dialect = dialect
        self.syntaxes: dict[type[Operation], _Syntax] = {}
        # The text around the operands of like ops; nothing if that may differ between them.
        self.templates: dict[Likeness | None, Sequence[str]] = {None: ()}


def write_operations(printer: Printer, op: Any, stop: Operation | None) -> None:
    """Write each op from `op` up to `stop`, on a line of its own."""
    write, names, line_break = printer.write, printer._names.values, printer._line_break
    templates, debug_info = printer._style.templates, printer._debug_info
    while op is not stop:
        parts = templates.get(op._likeness)
        if parts is None:
            parts = _template(printer, op)
        results = op._results
        size = len(parts) if results else 0
        if size == 3:
            (start, middle, end), (one, two) = parts, op._operands
            write(f"{line_break}{names[results[0]]}{start}{names[one]}{middle}{names[two]}{end}")
        elif size == 1:
            write(f"{line_break}{names[results[0]]}{parts[0]}")
        elif size == 2:
            write(f"{line_break}{names[results[0]]}{parts[0]}{names[op._operands[0]]}{parts[1]}")
        elif size == 4:
            one, two, three = op._operands
            write(
                f"{line_break}{names[results[0]]}{parts[0]}{names[one]}{parts[1]}{names[two]}"
                f"{parts[2]}{names[three]}{parts[3]}"
            )
        else:
            _write_line(printer, op, parts)
        if debug_info:
            write(f" loc({printer._inner_location_text(op.location)})")
        op = op._next


def _write_line(printer: Printer, op: Operation, parts: Sequence[str]) -> None:
    results, head = op._results, printer._line_break
    if results:
        head += (
            printer.name_of(results[0]) if len(results) == 1 else printer._names.result_lists[op]
        )
    if not parts:
        printer.write(head + " = " if results else head)
        if op in printer._names.waiting:
            _write_isolated(printer, op)
        else:
            _write_from_name(printer, op)
    elif len(parts) == 2:
        printer.write(f"{head}{parts[0]}{printer.name_of(op._operands[0])}{parts[1]}")
    else:
        printer.write(head + parts[0])
        printer._output += map(add, map(printer.name_of, op._operands), parts[1:])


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
    name, custom = printer._style.syntaxes.get(type(op)) or _syntax_of(printer, type(op))
    if custom is not _print_generic and (op._regions or op._UNPROVEN_SYNTAX) and is_doubtful(op):
        from ._read_back import custom_form_holds  # it needs the parser, which is slow to load

        write_from_name(printer, op, custom_form_holds(printer, op))
        return
    start = len(printer._output)
    try:
        printer.write(name)
        custom(op, printer)
    except VerifyError as error:  # a hook says that its syntax cannot hold the op
        if custom is _print_generic:  # nothing holds it, so the ops around it need not try again
            raise IRError(error.message, op.location) from error
        del printer._output[start:]
        write_from_name(printer, op, is_custom=False)


def write_from_name(printer: Printer, op: Operation, is_custom: bool) -> None:
    name, custom = printer._style.syntaxes.get(type(op)) or _syntax_of(printer, type(op))
    if not is_custom:
        name, custom = _spelling.string_text(op.NAME), _print_generic
    printer.write(name)
    custom(op, printer)


def is_doubtful(op: Operation) -> bool:
    """Whether the custom form may not hold this op. `{}` stands for no block, or an empty one."""
    for region in op._regions:
        entry = region._first
        if "SingleBlock" in op.TRAITS if entry is None else entry._first is None:
            return hasattr(op, "_print")
    return op._UNPROVEN_SYNTAX


def _template(printer: Printer, op: Operation) -> Sequence[str]:
    """The template of ops like this one, unless a repeated operand hides their order."""
    style, operands = printer._style, op._operands
    is_short = style.dialect is not None and op.NAME.startswith(style.dialect)
    templates = style.templates if is_short else printer._styles[None].templates
    parts = templates.get(op._likeness)
    if parts is None:
        if len(operands) > 1 and len(set(operands)) < len(operands):
            return ()
        parts = templates[op._likeness] = _new_template(printer, op)
    style.templates[op._likeness] = parts
    return parts


def _new_template(printer: Printer, op: Operation) -> Sequence[str]:
    is_generic = op._REGISTERED and (printer._generic or not hasattr(op, "_print"))
    if not (is_generic or (op._PURE_SYNTAX and not op._UNPROVEN_SYNTAX)):
        return ()
    start, operands = len(printer._output), op._operands
    printer.write(" = " if op._results else "")
    if not operands:
        _write_from_name(printer, op)
        text = printer._take(start)
        return () if "\n" in text else (text,)
    named = _write_with_gaps(printer, op)
    text = printer._take(start)
    is_plain = named == operands and text.count(_GAP) == len(named) and "\n" not in text
    return text.split(_GAP) if is_plain else ()


def _write_with_gaps(printer: Printer, op: Operation) -> tuple[Value[Any], ...]:
    """Write the op with a gap for each name, and give the values that it named."""
    named: list[Value[Any]] = []

    def leave_gap(value: Value[Any]) -> str:
        named.append(value)
        return _GAP

    name_of, printer.name_of = printer.name_of, leave_gap
    _write_from_name(printer, op)
    printer.name_of = name_of
    return tuple(named)


def _syntax_of(printer: Printer, cls: type[Operation]) -> _Syntax:
    """The name that ops of this class print here, and the function that prints the rest."""
    custom = None if printer._generic else getattr(cls, "_print", None)
    dialect, _, mnemonic = cls.NAME.partition(".")
    if custom is None:
        name = _spelling.string_text(cls.NAME) if cls._REGISTERED else ""
    else:
        name = mnemonic if dialect == printer._style.dialect and "." not in mnemonic else cls.NAME
    syntax = printer._style.syntaxes[cls] = name, custom or _print_generic
    return syntax


def _print_generic(op: Operation, printer: Printer) -> None:
    printer._generic_operation(op)
