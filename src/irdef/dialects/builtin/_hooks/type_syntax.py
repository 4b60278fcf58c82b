"""The text of builtin types."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Attribute, Parser, Printer, Type, VerifyError

from .floats import FORMATS
from .friend import Elide, big_integer, offers, token
from .integers import INT64_MAX
from .number_syntax import short_text
from .type_rules import check_memref_element, check_tensor_element

_INTEGER = re.compile(r"(i|si|ui)([0-9]+)")
_SIZE = re.compile(r"[0-9]++(?!\.)")
_plain_shaped = token(r"(tensor|memref|vector)<((?:[1-9][0-9]{0,17}+x|\?x)*+)(\w++)>")
_PREFIXES = {
    builtin.Signedness.SIGNLESS: "i",
    builtin.Signedness.SIGNED: "si",
    builtin.Signedness.UNSIGNED: "ui",
}
_SIGNEDNESS = {prefix: signedness for signedness, prefix in _PREFIXES.items()}
_FLOATS = {format_.name: case for case, format_ in FORMATS.items()}


def names_type(word: str) -> bool:
    return word in _PARSERS or word in _FLOATS or _INTEGER.fullmatch(word) is not None


def at_type(parser: Parser) -> bool:
    word = parser.peek_keyword()
    return parser.peek("(") if word is None else names_type(word)


def _parse_plain_shaped(parser: Parser) -> Type | None:
    """A short cut for such as `tensor<4x?xf32>`; None, consuming nothing, if it is not sure."""
    plain = _plain_shaped(parser.text, parser.position)
    element = plain and parser._known_types.get(plain[3])
    if plain is None or element is None:
        return None
    shape = tuple([None if size == "?" else int(size) for size in plain[2].split("x")[:-1]])
    type_: Type
    try:
        if plain[1] == "tensor":
            type_ = builtin.RankedTensorType.get(shape, element)
        elif plain[1] == "memref":
            type_ = builtin.MemRefType.get(shape, element)
        else:
            type_ = builtin.VectorType.get(shape, element, (False,) * len(shape))
    except VerifyError:
        return None
    parser.position = plain.end()
    return type_


def parse_type(parser: Parser) -> Type | None:
    if (shaped := _parse_plain_shaped(parser)) is not None:
        return shaped
    word = parser.peek_keyword()
    if word is None:
        return _parse_function(parser) if parser.peek("(") else None
    if not names_type(word):
        return None
    parser.keyword()
    if word in _FLOATS:
        return builtin.FloatType.get(_FLOATS[word], context=parser.context)
    if integer := _INTEGER.fullmatch(word):
        width, signedness = big_integer(integer[2]), _SIGNEDNESS[integer[1]]
        return builtin.IntegerType.get(width, signedness, context=parser.context)
    return _PARSERS[word](parser)


def _parse_function(parser: Parser) -> Type:
    inputs = parser.delimited("(", ")", parser.type)
    if not parser.peek("->"):
        raise parser.expected("'->' and the function's results")
    return builtin.FunctionType.get(inputs, parser.arrow_types(), context=parser.context)


def _parse_complex(parser: Parser) -> Type:
    parser.expect("<")
    start = parser.position
    element = parser.type()
    parser.expect(">")
    try:
        return builtin.ComplexType.get(element)
    except VerifyError as error:
        raise parser.error(error.message, start) from None


def _parse_tuple(parser: Parser) -> Type:
    return builtin.TupleType.get(parser.delimited("<", ">", parser.type), context=parser.context)


def _parse_tensor(parser: Parser) -> Type:
    shape = _parse_shape(parser)
    element = _parse_element(parser, check_tensor_element)
    encoding = parser.attribute() if parser.accept(",") and not parser.peek(">") else None
    parser.expect(">")
    if shape is not None:
        return builtin.RankedTensorType.get(shape, element, encoding)
    if encoding is not None:
        raise parser.error("an unranked tensor has no encoding; give it a shape or drop this one")
    return builtin.UnrankedTensorType.get(element)


def _parse_memref(parser: Parser) -> Type:
    shape = _parse_shape(parser)
    element = _parse_element(parser, check_memref_element)
    layout: builtin.MemRefLayout | None = None
    space: Attribute | None = None
    while parser.accept(","):
        attribute = parser.attribute()
        if space is not None:
            raise parser.error("a memref has one memory space, and it comes last")
        # An unloaded dialect's attribute is taken for a layout only if a memory space follows.
        is_space = isinstance(attribute, builtin.OpaqueAttr) and not parser.peek(",")
        if is_space or not offers(attribute, builtin.MemRefLayout):
            space = attribute
        elif shape is None:
            raise parser.error("an unranked memref has no layout; give it a shape or drop this one")
        elif layout is not None:
            raise parser.error("a memref has one layout; drop the other")
        else:
            layout = attribute
    parser.expect(">")
    if shape is None:
        return builtin.UnrankedMemRefType.get(element, space)
    return builtin.MemRefType.get(shape, element, layout, space)


def _parse_shape(parser: Parser) -> tuple[int | None, ...] | None:
    """`<4x?x`, or `<*x` for no rank."""
    parser.expect("<")
    if not parser.accept("*"):
        return parser.dimensions()
    _parse_cross(parser)
    return None


def _parse_cross(parser: Parser) -> None:
    if not parser.text.startswith("x", parser.position):
        raise parser.expected("`x` after the size")
    parser.advance(parser.position + 1)


def _parse_element(parser: Parser, check: Callable[[Type], None]) -> Type:
    start = parser.position
    element = parser.type()
    try:
        check(element)
    except VerifyError as error:
        raise parser.error(error.message, start) from None
    return element


def _parse_vector(parser: Parser) -> Type:
    parser.expect("<")
    shape: list[int] = []
    scalable: list[bool] = []
    while parser.peek("[") or _SIZE.match(parser.text, parser.position):
        scalable.append(parser.accept("["))
        size = _SIZE.match(parser.text, parser.position)
        if size is None or big_integer(size[0]) > INT64_MAX:
            raise parser.error("expected a size below 2**63")
        shape.append(big_integer(size[0]))
        parser.advance(size.end())
        if scalable[-1]:
            parser.expect("]")
        _parse_cross(parser)
    element = parser.type()
    parser.expect(">")
    return builtin.VectorType.get(shape, element, scalable)


_PARSERS: dict[str, Callable[[Parser], Type]] = {
    "index": lambda parser: builtin.IndexType.get(context=parser.context),
    "none": lambda parser: builtin.NoneType.get(context=parser.context),
    "complex": _parse_complex,
    "tuple": _parse_tuple,
    "tensor": _parse_tensor,
    "memref": _parse_memref,
    "vector": _parse_vector,
}


def _tensor_text(printer: Printer, type_: builtin.RankedTensorType, _: Elide) -> str:
    text = printer.dimensions_text(type_.shape) + printer.text_of(type_.element_type)
    if type_.encoding is not None:
        text += f", {printer.text_of(type_.encoding)}"
    return f"tensor<{text}>"


def _memref_text(printer: Printer, type_: builtin.MemRefType, _: Elide) -> str:
    text = printer.dimensions_text(type_.shape) + printer.text_of(type_.element_type)
    if type_.layout is not None:
        text += f", {printer.text_of(type_.layout)}"
        if type_.memory_space is None and isinstance(type_.layout, builtin.OpaqueAttr):
            text += ", 0"  # or the layout would be read as the space
    return f"memref<{text}{_space_text(printer, type_)}>"


def _space_text(printer: Printer, type_: builtin.BaseMemRefType) -> str:
    return "" if type_.memory_space is None else f", {short_text(printer, type_.memory_space)}"


def _vector_text(printer: Printer, type_: builtin.VectorType, _: Elide) -> str:
    sizes = "".join(
        f"[{size}]x" if is_scalable else f"{size}x"
        for size, is_scalable in zip(type_.shape, type_.scalable, strict=True)
    )
    return f"vector<{sizes}{printer.text_of(type_.element_type)}>"


TYPE_SPELLERS: dict[type, Callable[[Printer, Any, Elide], str]] = {
    builtin.IntegerType: lambda p, t, _: f"{_PREFIXES[t.signedness]}{t.width}",
    builtin.IndexType: lambda p, t, _: "index",
    builtin.NoneType: lambda p, t, _: "none",
    builtin.FloatType: lambda p, t, _: FORMATS[t.format].name,
    builtin.ComplexType: lambda p, t, _: f"complex<{p.text_of(t.element_type)}>",
    builtin.FunctionType: lambda p, t, _: p.function_type_text(t.inputs, t.results),
    builtin.TupleType: lambda p, t, _: f"tuple<{p.texts_of(t.types)}>",
    builtin.RankedTensorType: _tensor_text,
    builtin.UnrankedTensorType: lambda p, t, _: f"tensor<*x{p.text_of(t.element_type)}>",
    builtin.VectorType: _vector_text,
    builtin.OpaqueType: lambda p, t, _: p._symbol_text("!", t.dialect, t.body),
    builtin.MemRefType: _memref_text,
    builtin.UnrankedMemRefType: lambda p, t, _: (
        f"memref<*x{p.text_of(t.element_type)}{_space_text(p, t)}>"
    ),
}
