"""Short cuts for an op whose line differs from an earlier one's only in the names of values.

About half the ops of real IR are such. What is kept lasts as long as one parser or printer.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from .._operation import Operation, UnregisteredOp
from ._tokens import SUFFIX, compiled

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from .._uniqued import Type
    from ._parser import Parser
    from ._printer import Printer

_Order: TypeAlias = "list[int] | None"  # None if nothing moves
_Read: TypeAlias = "tuple[list[Type], _Order, list[Type], dict[str, Any], Any]"
ReadLines: TypeAlias = "dict[tuple[str, ...], _Read]"
PrintedLines: TypeAlias = "dict[tuple[object, ...], tuple[str, _Order] | list[Any]]"

LONGEST_LINE = 1000
_MOST_LINES = 1 << 14

_split_read = compiled(rf"(%{SUFFIX}(?:#[1-9][0-9]*+|))(?:#0|)", "split")
_split_printed = compiled(rf"(%{SUFFIX}(?:#[0-9]++|))", "split")
# A `%` that may be in a string or a comment, or an odd spelling of a result's number.
_has_odd_names = compiled(r'["/].*%|%[^ ,]*+\s+#|#0[0-9]', "search")


def read_line(
    parser: Parser,
    parse: Callable[[Parser], Operation],
    lines: ReadLines,
    line: str,
    following: str,
    end: int,
) -> Operation:
    """Read an op that may be just `line`, which ends before the token `following`, at `end`."""
    parts = _split_read(line) if "%" in line else [line]
    names, defined = parts[1::2], parser._values.defined
    del parts[1::2]
    parts.append(following)
    key = tuple(parts)
    values: list[Any] = []
    types = []
    for name in names:
        value = defined.get(name)
        if value is None or value in values:  # an affine map has one operand for two uses
            return parse(parser)
        values.append(value)
        types.append(value._type)
    known = lines.get(key)
    if known is not None and known[0] == types:
        _, order, results, attributes, first = known
        operands = tuple(values if order is None else map(values.__getitem__, order))
        op: Operation = parser.create(cls := type(first), operands, results, attributes)
        if cls is UnregisteredOp:
            op._copy_identity(first)
        parser.position = end
        return op
    op = parse(parser)
    if parser.position != end or op._regions or op._successors:
        return op
    if names and ('"' in line or "/" in line or "#" in line) and _has_odd_names(line):
        return op
    order = None
    if op._operands != tuple(values):
        if len(op._operands) != len(values) or {*op._operands} != {*values}:
            return op
        order = [*map(values.index, op._operands)]
    if len(lines) >= _MOST_LINES:
        lines.clear()
    results = []
    for result in op._results:
        results.append(result._type)
    lines[key] = types, order, results, op._attributes, op
    return op


def print_line(printer: Printer, op: Any, write: Callable[[Any, Printer], None]) -> None:
    """Write what follows the name of an op that has no region and no successor."""
    name_of, lines = printer.name_of, printer._lines
    parts: list[object] = [type(op)]
    names = []
    for value in op._operands:
        parts.append(value._type)
        names.append(name_of(value))
    parts.append(None)
    for value in op._results:
        parts.append(value._type)
    if attributes := op._attributes:
        parts += attributes
        parts += attributes.values()
    if not op._REGISTERED:
        parts += op._name, op._properties
    known = lines.get(key := tuple(parts))
    if type(known) is list:  # a template is made only for a line that comes again
        known = _template(*known)
        if known is not None:
            lines[key] = known
    if known is not None:
        template, order = known
        printer.write(template % tuple(names if order is None else map(names.__getitem__, order)))
        return
    start = len(printer._output)
    write(op, printer)
    if len(lines) >= _MOST_LINES:
        lines.clear()
    lines[key] = [printer._output[start:], names]


def _template(pieces: Sequence[str], names: list[str]) -> tuple[str, _Order] | None:
    if sum(map(len, pieces)) > LONGEST_LINE:
        return None
    line = "".join(pieces)
    parts = _split_printed(line)
    found, template = parts[1::2], "%s".join(parts[::2])
    is_whole = len(found) == len({*found}) == len(names) == line.count("%") and {*found} == {*names}
    if not is_whole or "\n" in line or _has_odd_names(line):
        return None
    return template, None if found == names else [*map(names.index, found)]
