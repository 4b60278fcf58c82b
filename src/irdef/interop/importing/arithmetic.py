"""C++ arithmetic, which truncates and wraps, in a spec's, which does neither."""

from __future__ import annotations

import re

import attrs

from .draft import cpp_text
from .formulas import Level, Number, Text
from .notes import Untranslatable

_LEVELS = {"+": Level.SUM, "-": Level.SUM, "*": Level.PRODUCT}
_FLOAT = Number(is_float=True)
_SIZE = Number(is_small=True, is_size=True)
_COUNT = Number(32, False, is_small=True)
_TYPES = {
    **{f"int{bits}_t": Number(bits) for bits in (8, 16, 32, 64)},
    **{f"uint{bits}_t": Number(bits, False) for bits in (8, 16, 32, 64)},
    **dict.fromkeys(("int", "signed"), Number(32)),
    **dict.fromkeys(("unsigned", "unsigned int"), Number(32, False)),
    **dict.fromkeys(("long", "long long", "ssize_t", "ptrdiff_t"), Number()),
    **dict.fromkeys(("size_t", "unsigned long", "unsigned long long"), Number(64, False)),
    "short": Number(16),
    "unsigned short": Number(16, False),
    "unsigned char": Number(8, False),
    "double": _FLOAT,
    "float": _FLOAT,
}
_RETURNED = {
    **dict.fromkeys(("getRank", "getNumElements"), Number(is_small=True)),
    **dict.fromkeys(("size", "getNumDynamicDims"), Number(64, False, is_small=True)),
    **dict.fromkeys(("getWidth", "getIntOrFloatBitWidth"), _COUNT),
    **dict.fromkeys(("getNumInputs", "getNumResults", "getNumDims", "getNumSymbols"), _COUNT),
    "getElementTypeBitWidth": Number(is_small=True),
    "getDimSize": _SIZE,
    "getUInt": Number(64, False),
    "getValueAsDouble": _FLOAT,
}


def _named(cpp_type: str) -> Number | None:
    return _TYPES.get(re.sub(r"\bconst\b|&|\bstd::", "", cpp_text(cpp_type)).strip(" :"))


def is_integer(cpp_type: str) -> bool:
    return _named(cpp_type) not in (None, _FLOAT)


def typed(value: Text, cpp_type: str) -> Text:
    """A value that is known to fit a type."""
    return attrs.evolve(value, number=_named(cpp_type) or value.number)


def returned(method: str, value: Text) -> Text:
    if method in ("front", "back"):
        return member(value.text, value.text)
    is_float = value.text.endswith("#builtin.float).value")
    return attrs.evolve(value, number=_FLOAT if is_float else _RETURNED.get(method, Number()))


def member(members: str, text: str) -> Text:
    if members.startswith("shape("):
        return Text(text, number=_SIZE)
    return Text(text, number=_FLOAT if "dense_float_array" in members else Number())


def literal(value: int, suffix: str, is_decimal: bool) -> Text:
    """It has the first type that holds it. Only a decimal one stays signed unless it says so."""
    signs = [False] if "u" in suffix else [True] if is_decimal else [True, False]
    for bits in (64,) if "l" in suffix else (32, 64):
        for is_signed in signs:
            if value < 2 ** (bits - is_signed):
                return Text(str(value), number=Number(bits, is_signed, is_small=value < 2**16))
    raise Untranslatable


def zero_extended(value: Text) -> Text:
    """`getZExtValue` of an integer attribute's `APInt`."""
    found = re.fullmatch(r"(\(.* as #builtin\.integer\))\.value", value.text)
    if not found:
        raise Untranslatable
    bits = f"64 if {found[1]}.type is index else width({found[1]}.type)"
    return Text(f"as_unsigned({value}, {bits})", number=Number(64, False))


def converted(value: Text, cpp_type: str) -> Text:
    """What a cast to a type gives, or a variable of that type holds."""
    target = _named(cpp_type)
    if target and not target.is_float and value.number.is_float:
        raise Untranslatable
    return _as(value, target) if target else value


def _as(value: Text, target: Number) -> Text:
    source = value.number
    if source.is_size and target != Number():
        value, source = _stored(value), Number()
    is_kept = (
        source.bits <= target.bits
        if source.is_signed == target.is_signed
        else target.is_signed and source.bits < target.bits
    )
    if target.is_float or is_kept or (source.is_small and target.bits >= 32):
        known = attrs.evolve(target, is_small=source.is_small, is_size=source.is_size)
        return attrs.evolve(value, number=known)
    return _wrapped(value, target)


def _wrapped(value: Text, target: Number) -> Text:
    if re.fullmatch(r"-?\d+", value.text):
        low = -(2 ** (target.bits - 1)) * target.is_signed
        number = (int(value.text) - low) % 2**target.bits + low
        return Text(str(number), Level.SIGN if number < 0 else Level.ATOM, number=target)
    name = "as_signed" if target.is_signed else "as_unsigned"
    return Text(f"{name}({value}, {target.bits})", number=target)


def _stored(value: Text) -> Text:
    return Text(f"stored_size({value})") if value.number.is_size else value


def _common(*numbers: Number) -> Number:
    """The usual arithmetic conversions."""
    if any(each.is_float for each in numbers):
        return _FLOAT
    bits = max(32, *(each.bits for each in numbers))
    return Number(bits, all(each.is_signed or each.bits < bits for each in numbers))


def unary(operator: str, operand: Text) -> Text:
    number = _common(operand.number)
    result = Text(operator + _stored(operand).at(Level.ATOM), Level.SIGN, number=number)
    return result if number.is_signed else _wrapped(result, number)


def binary(operator: str, left: Text, right: Text) -> Text:
    if left.text.isdigit() and right.text.isdigit() and operator == ">":
        return Text(str(int(left.text) > int(right.text)))  # ODS counts the operands of any op
    if operator == "in":
        return _comparison(operator, left, right)
    if operator not in ("==", "!="):
        left, right = (Text("stored_size(?)") if v.text == "?" else v for v in (left, right))
        left, right = _stored(left), _stored(right)
    number = _common(left.number, right.number)
    left, right = _as(left, number), _as(right, number)
    is_small = left.number.is_small and right.number.is_small
    if operator in ("/", "%"):
        if number.is_float:
            raise Untranslatable
        result = _division(operator, left, right, is_small or not number.is_signed)
    elif operator in ("|", "&", "^"):
        result = Text(f"{left.at(Level.SUM)} {operator} {right.at(Level.SUM)}", Level.UNION)
    elif level := _LEVELS.get(operator):
        result = Text(f"{left.at(level)} {operator} {right.at(Level(level + 1))}", level)
        is_small &= operator != "-"
        if not number.is_signed and not is_small:
            return _wrapped(result, number)
    else:
        return _comparison(operator, left, right)
    return attrs.evolve(result, number=attrs.evolve(number, is_small=is_small))


def _comparison(operator: str, left: Text, right: Text) -> Text:
    return Text(f"{left.at(Level.UNION)} {operator} {right.at(Level.UNION)}", Level.COMPARISON)


def _division(operator: str, left: Text, right: Text, is_natural: bool) -> Text:
    if not is_natural:
        return Text(f"{'truncdiv' if operator == '/' else 'truncrem'}({left}, {right})")
    if operator == "/":
        return Text(f"floordiv({left}, {right})")
    return Text(f"{left.at(Level.PRODUCT)} % {right.at(Level.SIGN)}", Level.PRODUCT)
