"""The custom directives of memref's formats."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks import affine_syntax
from irdef.runtime import Attribute, Parser, Printer, Type


def scope_results_parse(parser: Parser) -> Sequence[Type]:
    return parser.arrow_types()


def scope_results_print(printer: Printer, types: Sequence[Type]) -> None:
    if types:
        printer.write(f" -> ({printer.texts_of(types)})")


def contents_parse(parser: Parser) -> tuple[Type, Attribute | None]:
    start = parser.position
    type_ = parser.type()
    if not isinstance(type_, builtin.MemRefType) or None in type_.shape:
        raise parser.error(f"a global needs a memref whose sizes are known, not {type_}", start)
    if not parser.accept("="):
        return type_, None
    if parser.accept("uninitialized"):
        return type_, builtin.UnitAttr.get(context=parser.context)
    start = parser.position
    value = parser.attribute(builtin.RankedTensorType.get(type_.shape, type_.element_type))
    if not isinstance(value, builtin.ElementsAttr):
        raise parser.error("expected `uninitialized`, or elements such as `dense<0>`", start)
    return type_, value


def contents_print(printer: Printer, type_: Type, value: Attribute | None) -> None:
    printer.write(printer.text_of(type_))
    if isinstance(value, builtin.UnitAttr):
        printer.write(" = uninitialized")
    elif value is not None:
        printer.write(f" = {printer.untyped_text_of(value)}")


def bare_map_parse(parser: Parser) -> builtin.AffineMapAttr:
    return affine_syntax.parse_bare_map(parser)


def bare_map_print(printer: Printer, map_: builtin.AffineMapAttr) -> None:
    printer.write(affine_syntax.bare_map_text(map_))
