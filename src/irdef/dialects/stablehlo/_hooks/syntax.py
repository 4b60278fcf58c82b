"""The syntax of `reduce` and `while`, which spread their regions' arguments out, and bare words."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irdef.dialects import builtin, stablehlo
from irdef.runtime import Attribute, Block, Operation, Region, Type, VerifyError, support

if TYPE_CHECKING:
    from irdef.runtime import Argument, OperandRef, Parser, Printer

_COMMUTING: list[type[Operation]] = [
    stablehlo.AddOp, stablehlo.MulOp, stablehlo.MaxOp, stablehlo.MinOp,
    stablehlo.AndOp, stablehlo.OrOp, stablehlo.XorOp,
]  # fmt: skip
_COMBINERS = {cls.NAME: cls for cls in _COMMUTING}


def words_parse(parser: Parser) -> tuple[str, ...]:
    def word() -> str:
        return str(parser.integer()) if parser.at_integer() else parser.keyword()

    return tuple(parser.separated(word))


def words_print(printer: Printer, words: Sequence[str]) -> None:
    printer.write(", ".join(words))


def reduce_op_parse(parser: Parser) -> stablehlo.ReduceOp:
    def seeded() -> tuple[OperandRef, OperandRef]:
        pair = parser.expect("(").operand(), parser.expect("init").expect(":").operand()
        parser.expect(")")
        return pair

    inputs, inits = zip(*parser.separated(seeded), strict=True)
    combiner = _parse_combiner(parser) if parser.accept("applies") else None
    parser.expect("across").expect("dimensions").expect("=")
    dimensions = parser.delimited("[", "]", parser.integer)
    i64 = builtin.IntegerType.get(64)
    attributes: dict[str, Attribute] = {"dimensions": builtin.DenseArrayAttr.get(dimensions, i64)}
    parser.attr_dict(attributes)
    given, results = parser.expect(":").function_type()
    operands = parser.resolve_all(inputs + inits, given)
    body = _applying(parser, combiner, _scalar(given[0])) if combiner else _parse_reducer(parser)
    return parser.create(stablehlo.ReduceOp, operands, results, attributes, regions=(body,))


def _parse_combiner(parser: Parser) -> type[Operation]:
    start, name = parser.position, parser.keyword()
    if name not in _COMBINERS:
        raise parser.error(f"`applies` takes one of {', '.join(_COMBINERS)}", start)
    return _COMBINERS[name]


def _scalar(type_: Type) -> Type:
    element = type_.element_type if isinstance(type_, builtin.ShapedType) else type_
    return builtin.RankedTensorType.get((), element)


def _applying(parser: Parser, combiner: type[Operation], type_: Type) -> Region:
    block = Block(type_, type_)
    combined = parser.create(combiner, tuple(block.arguments), [type_], {})
    block.append(combined)
    block.append(parser.create(stablehlo.ReturnOp, tuple(combined.results), (), {}))
    return Region(block)


def _parse_reducer(parser: Parser) -> Region:
    firsts: list[Argument] = []
    seconds: list[Argument] = []
    parser.expect("reducer")
    while parser.accept("("):
        firsts.append(parser.argument(typed=True))
        seconds.append(parser.expect(",").argument(typed=True))
        parser.expect(")")
    return parser.region(firsts + seconds)


def reduce_op_print(printer: Printer, op: stablehlo.ReduceOp) -> None:
    count, arguments, name = len(op.inputs), op.body.arguments, printer.name_of
    if len(arguments) != 2 * count:
        raise VerifyError("its region needs two arguments for each input")
    pairs = zip(op.inputs, op.init_values, strict=True)
    printer.write(", ".join([f"({name(given)} init: {name(start)})" for given, start in pairs]))
    if combiner := _sole_combiner(op):
        printer.write(f" applies {combiner}")
    printer.write(f" across dimensions = [{', '.join(map(str, op.dimensions))}]")
    printer.attr_dict(op.attributes, ["dimensions"])
    types = support.types(op.operands), support.types(op.results)
    printer.write(f" : {printer.function_type_text(*types)}")
    if not combiner:
        printer.newline()
        printer.write(" reducer")
        for first, second in zip(arguments[:count], arguments[count:], strict=True):
            for before, argument in ("(", first), (", ", second):
                printer.write(before)
                printer.argument(argument)
            printer.write(") ")
        printer.write(" ")
        printer.region(op.body, entry_arguments=False)


def _sole_combiner(op: stablehlo.ReduceOp) -> str | None:
    """The name of the op in the region, if that says all there is to say of the region."""
    block = op.body.entry
    first, last = block.first, block.last
    if first is None or first.name not in _COMBINERS or first.next_op is not last:
        return None
    is_plain = (
        isinstance(last, stablehlo.ReturnOp)
        and first.operands == tuple(block.arguments)
        and last.operands == first.results
        and not (first.attributes or last.attributes)
        and {*support.types([*first.operands, *first.results])} == {_scalar(op.inputs[0].type)}
    )
    return first.name if is_plain else None


def while_op_parse(parser: Parser) -> stablehlo.WhileOp:
    pairs = []
    parser.expect("(")
    while not parser.accept(")"):
        pairs.append((parser.argument(), parser.expect("=").operand()))
        if not parser.peek(")"):
            parser.expect(",")
    types = parser.expect(":").types() if pairs else ()
    arguments = support.typed_arguments(([argument for argument, _ in pairs], types))
    operands = parser.resolve_all([operand for _, operand in pairs], types)
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes, keyword=True)
    regions = parser.expect("cond").region(arguments), parser.expect("do").region(arguments)
    return parser.create(stablehlo.WhileOp, operands, types, attributes, regions=regions)


def while_op_print(printer: Printer, op: stablehlo.WhileOp) -> None:
    lists = op.operands, op.results, op.cond.arguments, op.body.arguments
    if not support.same([support.types(values) for values in lists]):
        raise VerifyError("its custom form has one type for each value")
    names = (map(printer.name_of, values) for values in (op.body.arguments, op.operands))
    printer.write(f"({', '.join(map('{} = {}'.format, *names))})")
    if op.operands:
        printer.write(f" : {printer.types_of(op.operands)}")
    printer.attr_dict(op.attributes, keyword=True)
    printer.newline()
    printer.write("cond ")
    printer.region(op.cond, entry_arguments=False)
    printer.write(" do ")
    printer.region(op.body, entry_arguments=False)
