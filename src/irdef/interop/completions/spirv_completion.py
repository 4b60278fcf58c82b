"""Structs in `spirv`, the lengths of its arrays, and the op that wraps another."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from typing import TypeAlias

from irdef.runtime import Attribute, Block, Parser, Printer, Region, Type, VerifyError

from . import spirv

_Decoration: TypeAlias = tuple[int | None, spirv.Decoration, Attribute | None]


@cache
def _words() -> dict[spirv.Decoration, str]:
    texts = {each: str(spirv.DecorationAttr.get(each)) for each in spirv.Decoration}
    return {each: text.partition("<")[2][:-1] for each, text in texts.items()}


def count_parse(parser: Parser) -> int:
    start, sizes = parser.position, parser.dimensions()
    if len(sizes) != 1 or sizes[0] is None:
        raise parser.error("expected one number and an 'x'", start)
    return sizes[0]


def count_print(printer: Printer, count: int) -> None:
    printer.write(f"{count} x")


def extent_parse(parser: Parser) -> Sequence[int | None]:
    if parser.text.startswith("*x", start := parser.position):
        parser.advance(start + 2)
        return ()
    if not (shape := parser.dimensions()):
        raise parser.expected("a shape, or '*x'")
    return shape


def extent_print(printer: Printer, shape: Sequence[int | None]) -> None:
    printer.write(printer.dimensions_text(shape) if shape else "*x")


def _decoration(parser: Parser, member: int | None) -> _Decoration:
    kind = next((each for each, word in _words().items() if parser.accept(word)), None)
    if kind is None:
        raise parser.expected("a decoration, such as Block")
    return member, kind, parser.attribute() if parser.accept("=") else None


def struct_type_parse(parser: Parser) -> spirv.StructType:
    members: list[Type] = []
    offsets: list[int] = []
    decorations: list[_Decoration] = []

    def member() -> None:
        at = len(members)
        members.append(parser.type())
        if parser.accept("["):
            if has_offset := parser.at_integer():
                offsets.append(parser.integer())
            if parser.accept(",") if has_offset else not parser.peek("]"):
                decorations.extend(parser.separated(lambda: _decoration(parser, at)))
            parser.expect("]")

    parser.expect("<")
    around: list[str | None] = parser.state.setdefault(spirv.StructType, [])
    start, name = parser.position, parser.peek_keyword() and parser.keyword()
    if name and (name in around) != parser.peek(">"):
        raise parser.error("a struct is spelled by its name alone just inside itself", start)
    if name and parser.accept(">"):
        return spirv.StructType.declare(name)
    if name:
        parser.expect(",")
    around.append(name)
    parser.delimited("(", ")", member)
    around.pop()
    while parser.accept(","):
        decorations.append(_decoration(parser, None))
    parser.expect(">")
    if not name:  # the order is no part of such a struct
        decorations.sort(key=lambda each: (each[0] is None, each[0], each[1].value))
    return spirv.StructType.get(members, offsets, decorations, name)


def struct_type_print(printer: Printer, struct: spirv.StructType) -> None:
    notes: dict[int | None, list[str]] = {at: [str(n)] for at, n in enumerate(struct.offsets)}
    for at, kind, value in struct.decorations:
        given = "" if value is None else f"={printer.untyped_text_of(value)}"
        notes.setdefault(at, []).append(_words()[kind] + given)
    members = (
        printer.text_of(each) + (f" [{', '.join(notes[at])}]" if at in notes else "")
        for at, each in enumerate(struct.members)
    )
    parts = [struct.name, f"({', '.join(members)})", *notes.get(None, ())]
    printer.write(f"<{', '.join(filter(None, parts))}>")


def spec_constant_operation_op_parse(parser: Parser) -> spirv.SpecConstantOperationOp:
    parser.expect("wraps")
    start, block = parser.position, Block()
    wrapped = parser.generic_operation(block)
    if len(wrapped.results) != 1:
        raise parser.error("the wrapped op must have one result", start)
    block.append(parser.create(spirv.YieldOp, tuple(wrapped.results), (), {}))
    parser.attr_dict(attributes := {})
    types = [wrapped.results[0].type]
    return parser.create(spirv.SpecConstantOperationOp, (), types, attributes, (), (Region(block),))


def spec_constant_operation_op_print(printer: Printer, op: spirv.SpecConstantOperationOp) -> None:
    match list(op.body.entry.operations):
        case [wrapped, spirv.YieldOp(operand=given)] if (
            list(wrapped.results) == [given]
            and given.type is op.result.type
            and not (op.body.arguments or op.attributes or given.users[0].attributes)
        ):
            printer.write(" wraps ")
            printer.generic_operation(wrapped)
        case _:
            raise VerifyError("the region must hold one op, and yield its result")
