"""The cases of `index_switch`, and the two forms of `forall`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from irdef.dialects import builtin, scf
from irdef.runtime import Attribute, Block, Region, Type, Value, VerifyError, support

from .constants import known_integer

if TYPE_CHECKING:
    from irdef.runtime import Argument, OperandRef, Parser, Printer

_STATIC_BOUNDS = ("staticLowerBound", "staticUpperBound", "staticStep")
_SIZES = "operandSegmentSizes"


def _int64(parser: Parser) -> int:
    start = parser.position
    number = parser.integer()
    if not -(2**63) <= number < 2**63:
        raise parser.error("this integer does not fit in 64 bits", start)
    return number


def cases_parse(parser: Parser) -> tuple[tuple[int, ...], tuple[Region, ...]]:
    values, regions = [], []
    while parser.accept("case"):
        values.append(_int64(parser))
        regions.append(parser.region())
    return tuple(values), tuple(regions)


def cases_print(printer: Printer, values: Sequence[int], regions: Sequence[Region]) -> None:
    for value, region in zip(values, regions, strict=True):
        printer.newline()
        printer.write(f"case {value} ")
        printer.region(region)


def _parse_bounds(parser: Parser, loops: int) -> list[Sequence[int | OperandRef]]:
    """`in (upper)`, or `= (lower) to (upper) step (steps)`."""

    def bound() -> int | OperandRef:
        return parser.operand() if parser.at_operand() else _int64(parser)

    def after(word: str) -> Sequence[int | OperandRef]:
        parser.expect(word)
        return parser.delimited("(", ")", bound)

    if parser.peek("in"):
        return [[0] * loops, after("in"), [1] * loops]
    return [after("="), after("to"), after("step")]


def _parse_body(parser: Parser, arguments: Sequence[Argument]) -> Region:
    body = support.with_block(parser.region(arguments))
    block = body.blocks[-1]
    if block.last is None or not block.last.has_trait("Terminator"):
        block.append(parser.create(scf.ForallInParallelOp, (), (), {}, regions=(Region(Block()),)))
    return body


def forall_op_parse(parser: Parser) -> scf.ForallOp:
    context = parser.context
    index = builtin.IndexType.get(context=context)
    i32, i64 = (builtin.IntegerType.get(width, context=context) for width in (32, 64))
    attributes: dict[str, Attribute] = {}
    groups = []

    counters = parser.delimited("(", ")", parser.argument)
    for name, bounds in zip(_STATIC_BOUNDS, _parse_bounds(parser, len(counters)), strict=True):
        refs, integers = support.unmix(bounds)
        groups.append(parser.resolve_all(refs, [index] * len(refs)))
        attributes[name] = builtin.DenseArrayAttr.get(integers, i64)

    shared: Sequence[Argument] = ()
    outputs: Sequence[OperandRef] = ()
    types: Sequence[Type] = ()
    if parser.accept("shared_outs"):
        parser.expect("(")
        pairs = (
            parser.separated(lambda: (parser.argument(), parser.expect("=").operand()))
            if parser.at_operand()
            else ()
        )
        shared, outputs = [each for each, _ in pairs], [each for _, each in pairs]
        parser.expect(")")
        types = parser.arrow_types()
    if len(types) != len(outputs):
        raise VerifyError("needs one type after `->` for each of its `shared_outs`")
    groups.append(parser.resolve_all(outputs, types))
    attributes[_SIZES] = builtin.DenseArrayAttr.get(tuple(map(len, groups)), i32)

    arguments = support.typed_arguments([*counters, *shared], [*[index] * len(counters), *types])
    body = _parse_body(parser, arguments)
    parser.attr_dict(attributes)
    return parser.create(scf.ForallOp, support.flatten(groups), types, attributes, regions=(body,))


def forall_op_print(printer: Printer, op: scf.ForallOp) -> None:
    def listed(items: Sequence[int | Value]) -> str:
        return f"({support.indices_text(printer, items)})"

    printer.write(f" {listed(op.induction_variables)} ")
    lower, upper, steps = op.lower_bounds, op.upper_bounds, op.steps
    if set(map(known_integer, lower)) <= {0} and set(map(known_integer, steps)) <= {1}:
        printer.write(f"in {listed(upper)} ")
    else:
        printer.write(f"= {listed(lower)} to {listed(upper)} step {listed(steps)} ")
    if op.outputs:
        printer.write("shared_outs(")
        names = (map(printer.name_of, each) for each in (op.shared_outs, op.outputs))
        printer.write(", ".join(map("{} = {}".format, *names)))
        printer.write(f") -> ({printer.types_of(op.results)}) ")
    last = op.body.entry.last
    shows_terminator = bool(op.results or (last and last.attributes))
    printer.region(op.body, entry_arguments=False, terminators=shows_terminator)
    printer.attr_dict(op.attributes, (*_STATIC_BOUNDS, _SIZES))
