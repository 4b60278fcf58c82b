"""Initial values, cases and expressions in `emitc`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import Attribute, Parser, Printer, Region, Type, VerifyError

from . import emitc


def _literal_type(declared: Type) -> Type:
    if isinstance(declared, emitc.ArrayType):
        return builtin.RankedTensorType.get(declared.shape, declared.element_type)
    return declared


def emit_c_global_op_type_and_initial_value_parse(parser: Parser) -> tuple[Type, Attribute | None]:
    declared = parser.type()
    return declared, parser.attribute(_literal_type(declared)) if parser.accept("=") else None


def emit_c_global_op_type_and_initial_value_print(
    printer: Printer, declared: Type, value: Attribute | None
) -> None:
    if getattr(value, "type", None) not in (None, _literal_type(declared)):
        raise VerifyError("the initial value must have the declared type")
    printer.write(printer.text_of(declared))
    if value is not None:
        printer.write(f" = {printer.untyped_text_of(value)}")


def switch_cases_parse(parser: Parser) -> tuple[list[int], list[Region]]:
    cases, bodies = [], []
    while parser.accept("case"):
        cases.append(parser.integer())
        bodies.append(parser.region())
    return cases, bodies


def switch_cases_print(printer: Printer, cases: Sequence[int], bodies: Sequence[Region]) -> None:
    for case, body in zip(cases, bodies, strict=True):
        printer.newline()
        printer.write(f"case {case} ")
        printer.region(body)


def expression_op_parse(parser: Parser) -> emitc.ExpressionOp:
    refs, attributes = parser.operands(), {}
    if parser.accept("noinline"):
        attributes["do_not_inline"] = builtin.UnitAttr.get()
    parser.attr_dict(attributes)
    start = parser.expect(":").position
    inputs, results = parser.function_type()
    if len(results) != 1:
        raise parser.error("an expression has one result", start)
    operands = parser.resolve_all(refs, inputs)
    body = parser.shadowing_region(refs, inputs)
    return parser.create(emitc.ExpressionOp, operands, results, attributes, (), (body,))


def expression_op_print(printer: Printer, op: emitc.ExpressionOp) -> None:
    printer.write(f" {printer.names_of(op.defs)}{' noinline' * op.do_not_inline}")
    printer.attr_dict(op.attributes, elided=("do_not_inline",))
    types = [each.type for each in op.defs]
    printer.write(f" : {printer.function_type_text(types, [op.result.type])} ")
    printer.shadowing_region(op.region, op.defs)
