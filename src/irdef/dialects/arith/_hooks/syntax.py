"""The types of `arith.select`: only the comma after the first tells which one it is."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.dialects.builtin import IntegerType, ShapedType

if TYPE_CHECKING:
    from irdef.runtime import Parser, Printer, Type


def select_types_parse(parser: Parser) -> tuple[Type, Type]:
    first = parser.type()
    if parser.accept(","):
        return first, parser.type()
    return IntegerType.get(1, context=first.context), first


def select_types_print(printer: Printer, condition: Type, result: Type) -> None:
    shown = (condition, result) if isinstance(condition, ShapedType) else (result,)
    printer.write(printer.texts_of(shown))
