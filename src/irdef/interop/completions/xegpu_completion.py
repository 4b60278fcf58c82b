"""The descriptors and the optional offsets of `xegpu`."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import Attribute, OperandRef, Parser, Printer, Value, VerifyError

from . import xegpu

_DYNAMIC = -(1 << 63)  # among the integers, it stands for the next value


def optional_dynamic_index_list_parse(parser: Parser) -> tuple[list[OperandRef], list[int] | None]:
    if not parser.peek("["):
        return [], None
    items = parser.delimited(
        "[", "]", lambda: parser.operand() if parser.at_operand() else parser.integer()
    )
    values = [each for each in items if not isinstance(each, int)]
    return values, [each if isinstance(each, int) else _DYNAMIC for each in items]


def optional_dynamic_index_list_print(
    printer: Printer, values: Sequence[Value], integers: Sequence[int] | None
) -> None:
    if (integers or ()).count(_DYNAMIC) != len(values):
        raise VerifyError("the integers of a list must leave room for its values")
    if integers:
        names = map(printer.name_of, values)
        printer.write(f"[{', '.join(next(names) if n == _DYNAMIC else str(n) for n in integers)}]")


def mem_layout_attr_parse(parser: Parser) -> xegpu.MemLayoutAttr:
    def entry() -> tuple[str, Attribute]:
        return parser.keyword_or_string(), parser.expect("=").attribute()

    return xegpu.MemLayoutAttr.get(builtin.DictionaryAttr.get(parser.delimited("<", ">", entry)))


def mem_layout_attr_print(printer: Printer, layout: xegpu.MemLayoutAttr) -> None:
    entries = (
        f"{printer.keyword_or_string_text(name)} = {printer.text_of(value)}"
        for name, value in layout.attrs.entries
    )
    printer.write(f"<{', '.join(entries)}>")


def tensor_desc_type_parse(parser: Parser) -> xegpu.TensorDescType:
    """The encoding and the layout come in either order."""
    shape, element, given = parser.expect("<").dimensions(), parser.type(), {}
    while parser.accept(","):
        each = parser.attribute()
        given["layout" if isinstance(each, xegpu.LayoutAttr) else "encoding"] = each
    parser.expect(">")
    return xegpu.TensorDescType.get(shape, element, **given)


def tensor_desc_type_print(printer: Printer, type_: xegpu.TensorDescType) -> None:
    usual = None, xegpu.BlockTensorDescAttr.get(context=printer.context)
    parts = [type_.element_type, *(a for a in (type_.encoding, type_.layout) if a not in usual)]
    printer.write(f"<{printer.dimensions_text(type_.shape)}{printer.texts_of(parts)}>")
