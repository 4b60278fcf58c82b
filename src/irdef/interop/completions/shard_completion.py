"""The source of `shard.recv`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.runtime import OperandRef, Parser, Printer, Value, VerifyError

_DYNAMIC = -(1 << 63)  # among the integers, it stands for the next value


def dynamic_index_list_parse(parser: Parser) -> tuple[list[OperandRef], list[int]]:
    items = parser.delimited(
        "[", "]", lambda: parser.operand() if parser.at_operand() else parser.integer()
    )
    values = [each for each in items if not isinstance(each, int)]
    return values, [each if isinstance(each, int) else _DYNAMIC for each in items]


def dynamic_index_list_print(
    printer: Printer, values: Sequence[Value], integers: Sequence[int] | None
) -> None:
    if integers is None or integers.count(_DYNAMIC) != len(values):
        raise VerifyError("the integers of a list must leave room for its values")
    names = map(printer.name_of, values)
    printer.write(f"[{', '.join(next(names) if n == _DYNAMIC else str(n) for n in integers)}]")
