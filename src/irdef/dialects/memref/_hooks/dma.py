"""`memref.dma_start`, whose one list of operands is divided by the ranks of its memrefs."""

from __future__ import annotations

from irdef.dialects import builtin, memref
from irdef.runtime import Attribute, Effect, EffectKind, OperandRef, Parser, Printer, Value


def dma_start_op_parse(parser: Parser) -> memref.DmaStartOp:
    source = _parse_element(parser)
    parser.expect(",")
    target = _parse_element(parser)
    parser.expect(",")
    count = parser.operand()
    parser.expect(",")
    tag = _parse_element(parser)
    stride = parser.separated(parser.operand) if parser.accept(",") else ()
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)

    index = builtin.IndexType.get(context=parser.context)
    operands: list[Value] = []
    for opener, (buffer, *indices), after in (
        (":", source, ()),
        (",", target, (count,)),
        (",", tag, stride),
    ):
        parser.expect(opener)
        start, type_ = parser.position, parser.type()
        if isinstance(type_, builtin.MemRefType) and len(type_.shape) != len(indices):
            raise parser.error(f"{type_} takes one index for each dimension", start)
        operands.append(parser.resolve(buffer, type_))
        operands += (parser.resolve(ref, index) for ref in (*indices, *after))
    return parser.create(memref.DmaStartOp, tuple(operands), (), attributes)


def _parse_element(parser: Parser) -> tuple[OperandRef, ...]:
    return parser.operand(), *parser.delimited("[", "]", parser.operand)


def dma_start_op_print(printer: Printer, op: memref.DmaStartOp) -> None:
    operands, target, tag, stride = op.operands, op.target_at, op.tag_at, op.stride_at

    def element(start: int, end: int) -> str:
        return f"{printer.name_of(operands[start])}[{printer.names_of(operands[start + 1 : end])}]"

    count = printer.name_of(operands[tag - 1])
    parts = [element(0, target), element(target, tag - 1), count, element(tag, stride)]
    printer.write(f" {', '.join([*parts, *map(printer.name_of, operands[stride:])])}")
    printer.attr_dict(op.attributes)
    printer.write(f" : {printer.types_of([operands[0], operands[target], operands[tag]])}")


def dma_start_op_effects(op: memref.DmaStartOp) -> tuple[Effect, ...]:
    return (
        Effect(EffectKind.READ, op.operands[0]),
        Effect(EffectKind.WRITE, op.operands[op.target_at]),
        Effect(EffectKind.READ, op.operands[op.tag_at]),
    )
