"""The syntax that a format cannot say."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin, linalg
from irdef.runtime import Attribute, Parser, Printer, Region, Value, VerifyError

_LEADING = ("doc", "indexing_maps", "iterator_types", "library_call")
_KINDS = {kind.name.lower(): kind for kind in linalg.IteratorType}


def generic_op_parse(parser: Parser) -> linalg.GenericOp:
    """The leading dictionary may be an alias, and may hold attributes of any name."""
    start = parser.position
    attributes = dict(parser.attribute_of(builtin.DictionaryAttr).entries)
    kinds = attributes.get("iterator_types")
    if not isinstance(kinds, builtin.ArrayAttr):
        raise parser.error("expected an array named `iterator_types` in here", start)
    attributes["iterator_types"] = builtin.ArrayAttr.get(
        [_iterator_type(parser, each, start) for each in kinds.elements], context=parser.context
    )
    parser.attr_dict(attributes)
    inputs, outputs = _parse_operands(parser, "ins"), _parse_operands(parser, "outs")
    attributes["operandSegmentSizes"] = builtin.DenseArrayAttr.get(
        (len(inputs), len(outputs)), builtin.IntegerType.get(32, context=parser.context)
    )
    if parser.accept("attrs"):
        parser.expect("=").attr_dict(attributes)
    regions = (parser.region(),)
    operands, results = (*inputs, *outputs), parser.arrow_types()
    return parser.create(linalg.GenericOp, operands, results, attributes, (), regions)


def _iterator_type(parser: Parser, name: Attribute, start: int) -> Attribute:
    if not isinstance(name, builtin.StringAttr) or name.value not in _KINDS:
        raise parser.error(f'an iterator type is "parallel" or "reduction", not {name}', start)
    return linalg.IteratorTypeAttr.get(_KINDS[name.value], context=parser.context)


def _parse_operands(parser: Parser, keyword: str) -> Sequence[Value]:
    if not parser.accept(keyword):
        return ()
    names = parser.expect("(").operands()
    types = parser.expect(":").types()
    parser.expect(")")
    return parser.resolve_all(names, types)


def generic_op_print(printer: Printer, op: linalg.GenericOp) -> None:
    if not op.operands and set(op.attributes) <= set(op.PROPERTIES):
        raise VerifyError("its body would be read as a dictionary")
    context = printer.context
    leading = {name: op.attributes[name] for name in _LEADING if name in op.attributes}
    kinds = [builtin.StringAttr.get(k.name.lower(), context=context) for k in op.iterator_types]
    leading["iterator_types"] = builtin.ArrayAttr.get(kinds, context=context)
    printer.attr_dict(leading)
    for keyword, values in (("ins", op.inputs), ("outs", op.outputs)):
        if values:
            printer.write(f" {keyword}({printer.names_of(values)} : {printer.types_of(values)})")
    if len(op.attributes) > len(leading) + 1:
        printer.write(" attrs = ")
        printer.attr_dict(op.attributes, op.PROPERTIES)
    printer.write(" ")
    printer.region(op.region)
    printer.write(printer.arrow_types_text([each.type for each in op.results]))


def body_parse(parser: Parser) -> Region:
    return parser.region(parser.delimited("(", ")", lambda: parser.argument(typed=True)))


def body_print(printer: Printer, body: Region) -> None:
    with printer.indented():
        printer.newline()
        printer.write("(")
        for position, argument in enumerate(body.arguments):
            printer.write(", " * bool(position))
            printer.argument(argument)
        printer.write(") ")
        printer.region(body, entry_arguments=False)
