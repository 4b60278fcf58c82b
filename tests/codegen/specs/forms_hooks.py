from collections.abc import Sequence

from irdef.runtime import Block, OperandRef, Parser, Printer, Region, Type, Value


def pair_parse(parser: Parser) -> tuple[OperandRef, Type]:
    operand = parser.operand()
    parser.expect("as")
    return operand, parser.type()


def pair_print(printer: Printer, x: Value, t: Type) -> None:
    printer.write(f"{printer.name_of(x)} as {printer.text_of(t)}")


def maybe_parse(parser: Parser) -> OperandRef | None:
    return parser.operand() if parser.accept("if") else None


def maybe_print(printer: Printer, x: Value | None) -> None:
    if x is not None:
        printer.write(f"if {printer.name_of(x)}")


def echo_parse(parser: Parser, n: int) -> list[int]:
    return [n + each for each in parser.delimited("[", "]", parser.integer)]


def echo_print(printer: Printer, n: int, more: Sequence[int]) -> None:
    printer.write(str([each - n for each in more]))


def body_parse(parser: Parser) -> tuple[Region, Block]:
    return parser.region(), parser.successor()


def body_print(printer: Printer, region: Region, next: Block) -> None:
    printer.region(region)
    printer.write(f" {printer.label_of(next)}")
