"""Exact arithmetic for every float format: compute with fractions, then round once."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import TypeAlias

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks.floats import FORMATS, Format
from irdef.runtime import VerifyError

Number: TypeAlias = Fraction | float
"""A float only for what a fraction cannot say: a signed zero, an infinity or NaN."""

_X87 = FORMATS[builtin.FloatFormat.F80]
_POWERS_OF_TWO = FORMATS[builtin.FloatFormat.F8E8M0FNU]
_TO_WHOLE: dict[str, Callable[[Fraction], int]] = {
    "to_nearest_even": round,
    "downward": math.floor,
    "upward": math.ceil,
    "toward_zero": math.trunc,
}


def is_nan(number: Number) -> bool:
    return isinstance(number, float) and math.isnan(number)


def is_infinite(number: Number) -> bool:
    return isinstance(number, float) and math.isinf(number)


def is_normal(number: Number, format_: Format) -> bool:
    size = -number if number < 0 else number
    return Fraction(2) ** (1 - format_.bias) <= size < math.inf


def sign_of(number: Number) -> float:
    return math.copysign(1.0, number) if isinstance(number, float) else -1.0 if number < 0 else 1.0


def decode(bits: int, format_: Format) -> Number:
    nearest = format_.decode(bits)
    if format_.width <= 64 or math.isnan(nearest):
        return Fraction(nearest) if nearest and math.isfinite(nearest) else nearest
    if format_ is _X87:  # drop the leading bit; where the exponent is 0, it counts as 1 there
        bits = bits >> 64 << 63 | bits % (1 << (63 if bits >> 64 & 0x7FFF else 64))
    magnitude = bits & format_.sign - 1
    if not 0 < magnitude <= format_.largest:
        return nearest
    field = max(magnitude >> format_.fraction_bits, 1)
    significand = magnitude - (field - 1 << format_.fraction_bits)
    number = significand * Fraction(2) ** (field - format_.bias - format_.fraction_bits)
    return -number if bits & format_.sign else number


def encode(number: Number, format_: Format, rounding: str) -> int | None:
    """The bits of the rounded number. None if the format lacks it, since targets then differ."""
    if isinstance(number, float) or format_ is _POWERS_OF_TWO:
        return _encode_exactly(number, format_)
    size, lowest = abs(number), 1 - format_.bias
    exponent = size.numerator.bit_length() - size.denominator.bit_length()
    exponent = max(exponent - (size < Fraction(2) ** exponent), lowest)
    scaled = size * Fraction(2) ** (format_.fraction_bits - exponent)
    significand = abs(_whole(-scaled if number < 0 else scaled, rounding))
    truncates = rounding in ("toward_zero", "upward" if number < 0 else "downward")
    magnitude = (exponent - lowest << format_.fraction_bits) + significand
    if magnitude > format_.largest and truncates:
        magnitude = format_.largest
    if not 0 < magnitude <= format_.largest:
        return _encode_exactly(sign_of(number) * (math.inf if magnitude else 0.0), format_)
    bits = magnitude | (format_.sign if number < 0 else 0)
    if format_ is _X87:
        return bits >> 63 << 64 | bool(magnitude >> 63) << 63 | bits % (1 << 63)
    return bits


def _whole(number: Fraction, rounding: str) -> int:
    if rounding == "to_nearest_away":
        return math.trunc(number + Fraction(-1 if number < 0 else 1, 2))
    return _TO_WHOLE[rounding](number)


def _encode_exactly(number: Number, format_: Format) -> int | None:
    try:
        bits = format_.encode(float(number))
    except (OverflowError, VerifyError):
        return None
    stored = format_.decode(bits)
    if is_nan(stored) and is_nan(number):
        return quieted(bits, format_)
    return bits if stored == number else None


def quieted(nan: int, format_: Format) -> int:
    return nan | format_.encode(math.nan)


def _special(function: Callable[[float, float], float], a: Number, b: Number) -> float:
    """Beside a zero or an infinity, nothing of a fraction matters but its sign."""
    result = function(*(x if isinstance(x, float) else sign_of(x) for x in (a, b)))
    return math.nan if math.isnan(result) else result  # the sign of a new NaN varies by machine


def add(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a + b or 0.0
    if (a == 0) != (b == 0):
        return a or b
    return _special(operator.add, a, b)


def subtract(a: Number, b: Number) -> Number:
    return add(a, -b)


def multiply(a: Number, b: Number) -> Number:
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return a * b
    return _special(operator.mul, a, b)


def divide(a: Number, b: Number) -> Number:
    return multiply(a, sign_of(b) * math.inf if b == 0 else 1 / b)


def remainder(a: Number, b: Number) -> Number:
    if is_infinite(a) or b == 0:
        return math.nan
    if isinstance(a, float) or isinstance(b, float):
        return a
    return a - b * math.trunc(a / b) or sign_of(a) * 0.0


def maximum(a: Number, b: Number) -> Number:
    return max(a, b, key=lambda x: (x, sign_of(x)))


def minimum(a: Number, b: Number) -> Number:
    return min(a, b, key=lambda x: (x, sign_of(x)))


def fma(a: Number, b: Number, c: Number) -> Number:
    return add(multiply(a, b), c)


def sqrt(a: Number) -> Number:
    """Where the root is no fraction, one so near that every format rounds the two alike."""
    if a < 0:
        return math.nan
    if isinstance(a, float):
        return a
    square = a.numerator * a.denominator << 256
    root = math.isqrt(square)
    return Fraction(2 * root + (root * root != square), a.denominator << 129)


def integral(a: Number, rounding: str) -> Number:
    return a if isinstance(a, float) else Fraction(_whole(a, rounding)) or sign_of(a) * 0.0
