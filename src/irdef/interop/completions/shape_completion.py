"""The extents of `shape.const_shape`."""

from __future__ import annotations

from irdef.dialects import builtin
from irdef.runtime import Parser, Printer


def extents_parse(parser: Parser) -> builtin.DenseElementsAttr:
    extents = parser.delimited("[", "]", parser.integer)
    type_ = builtin.RankedTensorType.get([len(extents)], builtin.IndexType.get())
    return builtin.DenseElementsAttr.of_integers(extents, type_)


def extents_print(printer: Printer, extents: builtin.DenseElementsAttr) -> None:
    printer.write(f"[{', '.join(map(str, extents.integers()))}]")
