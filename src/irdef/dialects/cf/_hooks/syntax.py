"""The cases of `cf.switch`, each of which spreads over an attribute, successors and operands."""

from collections.abc import Sequence

from irdef.dialects.builtin import DenseElementsAttr, IntegerType, Signedness, VectorType
from irdef.runtime import Block, OperandRef, Parser, Printer, Type, Value, VerifyError


def cases_parse(
    parser: Parser, flag_type: IntegerType
) -> tuple[DenseElementsAttr | None, list[Block], list[Sequence[OperandRef]], list[Type]]:
    numbers: list[int] = []
    destinations: list[Block] = []
    groups: list[Sequence[OperandRef]] = []
    types: list[Type] = []
    while parser.accept(","):
        numbers.append(_parse_number(parser, flag_type))
        parser.expect(":")
        destinations.append(parser.successor())
        operands, operand_types = _parse_operands(parser)
        groups.append(operands)
        types += operand_types
    if not numbers:
        return None, destinations, groups, types
    values = DenseElementsAttr.of_integers(numbers, VectorType.get([len(numbers)], flag_type))
    return values, destinations, groups, types


def _parse_number(parser: Parser, flag_type: IntegerType) -> int:
    """Either reading of the flag's bits will do: `-1` and `255` are one case of an `i8`."""
    start, count = parser.position, 1 << flag_type.width
    number = parser.boolean() if parser.peek_keyword() in ("true", "false") else parser.integer()
    if not -(count // 2) <= number < count:
        raise parser.error(f"this case does not fit the flag's type, {flag_type}", start)
    number %= count
    is_negative = flag_type.signedness is Signedness.SIGNED and number >= count // 2 > 0
    return number - count if is_negative else number


def _parse_operands(parser: Parser) -> tuple[Sequence[OperandRef], Sequence[Type]]:
    if not parser.accept("("):
        return (), ()
    start = parser.position
    operands = parser.operands()
    parser.expect(":")
    types = parser.separated(parser.type)
    parser.expect(")")
    if len(operands) != len(types):
        raise parser.error("give one type for each operand of this case", start)
    return operands, types


def cases_print(
    printer: Printer,
    flag_type: IntegerType,
    values: DenseElementsAttr | None,
    destinations: Sequence[Block],
    operands: Sequence[Sequence[Value]],
    types: Sequence[Type],
) -> None:
    if values is None:
        return
    if not destinations or values.type is not VectorType.get([len(destinations)], flag_type):
        raise VerifyError("the custom form stands for a vector of cases")
    for number, destination, group in zip(values.integers(), destinations, operands, strict=True):
        # MLIR shows a case as an unsigned number, but has only 64 bits to do it with.
        shown = number % (1 << flag_type.width) if flag_type.width <= 64 else number
        printer.write(",")
        printer.newline()
        printer.write(f"  {shown}: {printer.label_of(destination)}")
        if group:
            printer.write(f"({printer.names_of(group)} : {printer.types_of(group)})")
    printer.newline()
