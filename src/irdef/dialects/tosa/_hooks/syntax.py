"""`cond_if`, which names the arguments of its first region twice."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irdef.dialects import tosa
from irdef.runtime import Attribute, Region, Type

if TYPE_CHECKING:
    from irdef.runtime import OperandRef, Parser, Printer


def _parse_input(parser: Parser) -> OperandRef:
    parser.operand()  # only the label of the block defines this name
    return parser.expect("=").operand()


def if_op_parse(parser: Parser) -> tosa.IfOp:
    condition = parser.operand()
    has_inputs = parser.peek("(")
    inputs = parser.delimited("(", ")", lambda: _parse_input(parser)) if has_inputs else ()
    condition_type = parser.expect(":").type()
    types: Sequence[Type] = parser.delimited("(", ")", parser.type) if has_inputs else ()
    operands = parser.resolve_all([condition, *inputs], [condition_type, *types])
    results = parser.arrow_types()
    regions = parser.region(), parser.region() if parser.accept("else") else Region()
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    return parser.create(tosa.IfOp, operands, results, attributes, regions=regions)


def if_op_print(printer: Printer, op: tosa.IfOp) -> None:
    printer.write(f" {printer.name_of(op.condition)}")
    if op.input_list:
        names = (map(printer.name_of, each) for each in (op.then_graph.arguments, op.input_list))
        printer.write(f" ({', '.join(map('{} = {}'.format, *names))})")
    printer.write(f" : {printer.text_of(op.condition.type)}")
    if op.input_list:
        printer.write(f" ({printer.types_of(op.input_list)})")
    results = printer.types_of(op.results)
    printer.write(f" -> {results} " if len(op.results) == 1 else f" -> ({results}) ")
    printer.region(op.then_graph)
    printer.write(" else ")
    printer.region(op.else_graph)
    printer.attr_dict(op.attributes)
