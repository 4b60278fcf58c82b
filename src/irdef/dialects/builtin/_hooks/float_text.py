"""Floats as text, digit for digit as MLIR writes them."""

from __future__ import annotations

import math

from .floats import DOUBLE, Format

_SHORT_DIGITS = 6
_SHORT_LIMIT = 10**_SHORT_DIGITS
_MOST_PADDING = 3  # zeros between the digits and the point, before an exponent is used instead


def float_text(value: float, format_: Format, exact_bits: int | None = None) -> str:
    """Six digits if they tell the number, else all that the format needs, else its bits.

    Decimals are read as doubles, so a number that is no double is always written as bits.
    """
    if exact_bits is not None:
        return f"0x{exact_bits:X}"
    if math.isfinite(value):
        # The size is exactly `significand * 10**exponent`.
        size = abs(value)
        numerator, denominator = size.as_integer_ratio()
        exponent = 1 - denominator.bit_length()
        significand = numerator * 5**-exponent
        if significand < _SHORT_LIMIT:
            return f"{value:e}"
        sign = "-" if value < 0 else ""
        digits, scale = _shorten(significand, exponent, _SHORT_DIGITS)
        text = f"{digits[0]}.{digits[1:]:0<6}e{scale + len(digits) - 1:+03}"
        if format_.round(float(text)) == size and _is_close(digits, scale, size, format_):
            return sign + text
        precision = 2 + (format_.fraction_bits + 1) * 59 // 196
        text = _long_text(*_shorten(significand, exponent, precision), precision)
        if "." in text:
            return sign + text
    return f"0x{format_.encode(value):X}"


def _shorten(significand: int, exponent: int, precision: int) -> tuple[str, int]:
    """At most `precision` digits, without trailing zeros, and the power of ten that scales them.

    MLIR first cuts off the digits that it estimates to be spare and only then rounds, so its last
    digit is not always the nearest. 59/196 is its estimate of log10(2).
    """
    spare = (significand.bit_length() - (precision * 196 + 58) // 59) * 59 // 196
    if spare > 0:
        significand //= 10**spare
        exponent += spare
    digits = str(significand)
    if len(digits) > precision:
        exponent += len(digits) - precision
        digits = str(int(digits[:precision]) + (digits[precision] >= "5"))
    trimmed = digits.rstrip("0")
    return trimmed, exponent + len(digits) - len(trimmed)


def _is_close(digits: str, scale: int, size: float, format_: Format) -> bool:
    """Whether a decimal that reads as this double also does so in a format wider than a double."""
    if format_.fraction_bits <= DOUBLE.fraction_bits:
        return True
    numerator, denominator = size.as_integer_ratio()
    exact: int = numerator * 10 ** max(-scale, 0)
    decimal: int = int(digits) * 10 ** max(scale, 0) * denominator
    half_step = math.ldexp(1 / math.frexp(size)[0], -2 - format_.fraction_bits)
    return abs(decimal - exact) / exact <= half_step


def _long_text(digits: str, scale: int, precision: int) -> str:
    whole = len(digits) + scale
    if scale > _MOST_PADDING or whole > precision or whole <= -_MOST_PADDING:
        return f"{digits[0]}.{digits[1:] or '0'}E{whole - 1:+}"
    if scale >= 0:
        return digits + "0" * scale
    if whole > 0:
        return f"{digits[:whole]}.{digits[whole:]}"
    return f"0.{'0' * -whole}{digits}"
