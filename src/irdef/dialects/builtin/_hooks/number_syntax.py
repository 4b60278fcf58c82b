"""The text of integer and float attributes, and of `array<...>`."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irdef.dialects import builtin
from irdef.runtime import Attribute, Context, Parser, Printer, Type, VerifyError

from . import integers
from .attribute_rules import check_array_element
from .dense import Scalar
from .float_text import float_text
from .floats import DOUBLE, FORMATS
from .friend import Elide, token
from .literals import (
    BOOLEANS,
    PLAIN_SCALARS,
    float_bits,
    integer_value,
    plain_integers,
    read_number,
    read_scalar,
    split_plain,
)

_typed_number = token(r"(-?[0-9]{1,20}+(\.[0-9]++(?:e[-+][0-9]++|)|)) : (\w++)(?![$.<-])")
_INTEGER_TYPES = (builtin.IntegerType, builtin.IndexType)
_MAY, _MUST = Elide.MAY, Elide.MUST  # reading an enum's member is slow
_PLAIN_ITEMS = rf"{PLAIN_SCALARS}(?=>)"


def i64(context: Context) -> builtin.IntegerType:
    return builtin.IntegerType.get(64, context=context)


def f64(context: Context) -> builtin.FloatType:
    return builtin.FloatType.get(builtin.FloatFormat.F64, context=context)


def boolean(value: bool, context: Context) -> builtin.IntegerAttr:
    return builtin.IntegerAttr.get(int(value), builtin.IntegerType.get(1, context=context))


def parse_plain_number(parser: Parser) -> Attribute | None:
    number = _typed_number(parser.text, parser.position)
    if number is None:
        return None
    literal, fraction, word = number.groups()
    type_ = parser._known_types.get(word)
    attribute: Attribute
    try:
        if fraction and type(type_) is builtin.FloatType:
            attribute = builtin.FloatAttr.get(FORMATS[type_.format].round(float(literal)), type_)
        elif not fraction and isinstance(type_, _INTEGER_TYPES) and literal[:2] != "-0":
            attribute = builtin.IntegerAttr.get(int(literal), type_)
        else:
            return None
    except VerifyError:
        return None
    parser.position = number.end()
    return attribute


def parse_number(parser: Parser, type_: Type | None) -> Attribute:
    if not parser.at_real():
        parser.expect("-")
        raise parser.expected("a number after the minus")
    literal, start = read_number(parser, "a number")
    if type_ is None:
        if parser.accept(":"):
            type_ = parser.type()
        else:
            type_ = f64(parser.context) if "." in literal else i64(parser.context)
    return _number(parser, literal, start, type_)


def _number(parser: Parser, literal: str, start: int, type_: Type) -> Attribute:
    is_decimal_float = "." in literal
    try:
        if isinstance(type_, builtin.FloatType):
            format_ = FORMATS[type_.format]
            if is_decimal_float:
                return builtin.FloatAttr.get(format_.round(float(literal)), type_)
            return builtin.FloatAttr.from_bits(float_bits(literal, type_), type_)
        if is_decimal_float:
            raise parser.error(f"{literal} needs a float type, not {type_}")
        if isinstance(type_, _INTEGER_TYPES):
            return builtin.IntegerAttr.get(integer_value(literal, type_), type_)
        raise VerifyError(f"an integer needs an integer type or index, not {type_}")
    except VerifyError as error:
        raise parser.error(error.message, start) from None


def parse_real(parser: Parser) -> float:
    literal, start = read_number(parser, "a float")
    if "." in literal:
        return float(literal)
    try:
        return DOUBLE.decode(float_bits(literal, f64(parser.context)))
    except VerifyError as error:
        raise parser.error(error.message, start) from None


def real_text(value: float) -> str:
    return float_text(float(value), DOUBLE)


def integer_text(printer: Printer, attr: builtin.IntegerAttr, elide: Elide) -> str:
    type_, value = attr.type, attr.value
    if 0 <= value <= 1 and integers.is_boolean(type_):
        return BOOLEANS[value]
    text = printer.integer_text(value)
    if elide is _MUST or (elide is _MAY and type_ is i64(type_.context)):
        return text
    return f"{text} : {printer.text_of(type_)}"


def real_attribute_text(printer: Printer, attr: builtin.FloatAttr, elide: Elide) -> str:
    format_ = FORMATS[attr.type.format]
    text = float_text(attr.value, format_, attr.exact_bits)
    # Hex without a type would be read as an integer.
    if elide is _MUST or (elide is _MAY and format_ is DOUBLE and "x" not in text):
        return text
    return f"{text} : {format_.name}"


def short_text(printer: Printer, attr: Attribute) -> str:
    """An attribute, less the type that a bare number would be given anyway."""
    if isinstance(attr, builtin.IntegerAttr):
        return integer_text(printer, attr, Elide.MAY)
    if isinstance(attr, builtin.FloatAttr):
        return real_attribute_text(printer, attr, Elide.MAY)
    return printer.text_of(attr)


def parse_array(parser: Parser, _: Type | None) -> Attribute:
    parser.expect("<")
    start = parser.position
    element = parser.type()
    try:
        if not isinstance(element, Scalar):
            raise VerifyError(f"an array holds integers or floats, not {element}")
        check_array_element(element)
    except VerifyError as error:
        raise parser.error(error.message, start) from None
    items: Sequence[int] = ()
    if not parser.accept(">"):
        parser.expect(":")
        items = _parse_array_items(parser, element)
        parser.expect(">")
    if isinstance(element, builtin.FloatType):
        return builtin.DenseFloatArrayAttr.get((0.0,) * len(items), element, items)
    return builtin.DenseArrayAttr.get(items, element)


def _parse_array_items(parser: Parser, element: Scalar) -> Sequence[int]:
    if not isinstance(element, builtin.FloatType) and integers.width_of(element) > 1:
        plain = re.compile(_PLAIN_ITEMS).match(parser.text, parser.position)
        if plain and (values := plain_integers(split_plain(plain[0]), element)):
            parser.advance(plain.end())
            return values
    return parser.separated(lambda: _parse_array_item(parser, element))


def _parse_array_item(parser: Parser, element: Scalar) -> int:
    """An integer's value or a float's bits."""
    literal, start = read_scalar(parser, f"a value of {element}")
    try:
        if isinstance(element, builtin.FloatType):
            return float_bits(literal, element)
        if integers.width_of(element) == 1 and literal not in BOOLEANS:
            raise VerifyError(f"write the elements of an array of {element} as `true` and `false`")
        if literal[0] == "-" and integers.is_unsigned(element):
            # Here alone, MLIR lets a negative number stand for its two's complement.
            signless = builtin.IntegerType.get(integers.width_of(element), context=parser.context)
            return integers.wrap(integer_value(literal, signless), element)
        return integer_value(literal, element)
    except VerifyError as error:
        # MLIR finds fault with an integer only once it has moved past it.
        is_past = "." not in literal and literal not in BOOLEANS
        is_past = is_past and not isinstance(element, builtin.FloatType)
        raise parser.error(error.message, parser.position if is_past else start) from None


def integer_array_text(printer: Printer, attr: builtin.DenseArrayAttr) -> str:
    if integers.width_of(attr.element_type) == 1:
        items = [BOOLEANS[value != 0] for value in attr.values]
    else:
        items = [printer.integer_text(value) for value in attr.values]
    return _array_text(printer.text_of(attr.element_type), items)


def float_array_text(_: Printer, attr: builtin.DenseFloatArrayAttr) -> str:
    format_ = FORMATS[attr.element_type.format]
    numbers = (
        [(value, None) for value in attr.values]
        if attr.exact_bits is None
        else [format_.split(bits) for bits in attr.exact_bits]
    )
    return _array_text(format_.name, [float_text(value, format_, bits) for value, bits in numbers])


def _array_text(element: str, items: list[str]) -> str:
    return f"array<{element}: {', '.join(items)}>" if items else f"array<{element}>"
