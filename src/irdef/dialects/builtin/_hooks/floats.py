"""The float formats: rounding a Python float to each, and moving between numbers and bits."""

from __future__ import annotations

import math
import struct

from irdef.dialects import builtin
from irdef.runtime import VerifyError

_DOUBLE = struct.Struct("<d")
_SINGLE = struct.Struct("<f")
_PAYLOAD = (1 << 52) - 1  # of a NaN that is a Python float


class Format:
    """A binary format laid out as in IEEE 754: sign, exponent, fraction, with subnormals.

    A magnitude is the encoding without its sign. Magnitudes are ordered as the numbers are.
    """

    __slots__ = ("bias", "fraction_bits", "largest", "name", "sign", "width")

    def __init__(
        self, name: str, exponent_bits: int, fraction_bits: int, bias: int | None = None
    ) -> None:
        self.name = name
        self.fraction_bits = fraction_bits
        self.bias = (1 << exponent_bits - 1) - 1 if bias is None else bias
        self.width = 1 + exponent_bits + fraction_bits
        self.sign = 1 << exponent_bits + fraction_bits
        self.largest = self.sign - 1 - self._reserved()

    def _reserved(self) -> int:
        """How many of the top magnitudes are not finite numbers."""
        return 1 << self.fraction_bits

    def _overflow(self, sign: int) -> int:
        return sign | self.largest + 1

    def _nan(self, sign: int, payload: int) -> int:
        """A payload keeps its top bits, as in IEEE 754. If none of those is set, it is quiet."""
        fraction = payload << self.fraction_bits >> _PAYLOAD.bit_length()
        return sign | self.largest + 1 | (fraction or 1 << self.fraction_bits - 1)

    def _beyond_largest(self, magnitude: int) -> float:
        fraction = magnitude - self.largest - 1
        if not fraction:
            return math.inf
        payload = fraction << _PAYLOAD.bit_length() >> self.fraction_bits
        return DOUBLE.decode(DOUBLE.largest + 1 | payload) if payload else math.nan

    def encode(self, value: float) -> int:
        """The bits of the nearest number in this format; a tie goes to the even one."""
        sign = self.sign if math.copysign(1.0, value) < 0 else 0
        if math.isnan(value):
            return self._nan(sign, DOUBLE.encode(value) & _PAYLOAD)
        if math.isinf(value):
            return self._overflow(sign)
        if value == 0:
            return sign
        lowest = 1 - self.bias
        exponent = max(math.frexp(value)[1] - 1, lowest)
        significand = round(math.ldexp(abs(value), self.fraction_bits - exponent))
        magnitude = (exponent - lowest << self.fraction_bits) + significand
        return sign | magnitude if magnitude <= self.largest else self._overflow(sign)

    def decode(self, bits: int) -> float:
        """The number with these bits, or the nearest that a Python float can hold."""
        magnitude = bits & self.sign - 1
        if magnitude > self.largest:
            value = self._beyond_largest(magnitude)
        else:
            field = max(magnitude >> self.fraction_bits, 1)
            significand = magnitude - (field - 1 << self.fraction_bits)
            try:
                value = math.ldexp(significand, field - self.bias - self.fraction_bits)
            except OverflowError:
                value = math.inf
        return math.copysign(value, -1.0 if bits & self.sign else 1.0)

    def round(self, value: float) -> float:
        return self.decode(self.encode(value))

    def split(self, bits: int) -> tuple[float, int | None]:
        """The number with these bits, and the bits too if the number does not determine them."""
        value = self.decode(bits)
        return value, None if self.encode(value) == bits else bits


class _Double(Format):
    """Python's own format."""

    __slots__ = ()

    def encode(self, value: float) -> int:
        return int.from_bytes(_DOUBLE.pack(value), "little")

    def decode(self, bits: int) -> float:
        value: float = _DOUBLE.unpack(bits.to_bytes(8, "little"))[0]
        return value

    def round(self, value: float) -> float:
        return value


class _Single(Format):
    __slots__ = ()

    def round(self, value: float) -> float:
        if not -3.4e38 < value < 3.4e38:
            return super().round(value)
        rounded: float = _SINGLE.unpack(_SINGLE.pack(value))[0]
        return rounded


class _Extended(Format):
    """The x87 format, which spells out the leading bit that the others imply."""

    __slots__ = ()

    def __init__(self, name: str) -> None:
        super().__init__(name, 15, 63)
        self.width = 80

    def encode(self, value: float) -> int:
        top, fraction = divmod(super().encode(value), 1 << 63)
        return top << 64 | bool(top & 0x7FFF) << 63 | fraction

    def decode(self, bits: int) -> float:
        top = bits >> 64
        if top & 0x7FFF and not bits >> 63 & 1:
            return math.nan
        return super().decode(top << 63 | bits & (1 << 63) - 1)


class _NoInfinity(Format):
    """`FN`: only the top magnitude is reserved, for NaN."""

    __slots__ = ()

    def _reserved(self) -> int:
        return 1

    def _nan(self, sign: int, payload: int) -> int:
        return self._overflow(sign)

    def _beyond_largest(self, magnitude: int) -> float:
        return math.nan


class _OneZero(Format):
    """`FNUZ`: the bits of negative zero are the one NaN."""

    __slots__ = ()

    def _reserved(self) -> int:
        return 0

    def encode(self, value: float) -> int:
        bits = super().encode(value)
        return 0 if bits == self.sign and abs(value) < 1 else bits

    def decode(self, bits: int) -> float:
        return math.nan if bits == self.sign else super().decode(bits)

    def _overflow(self, sign: int) -> int:
        return self.sign

    def _nan(self, sign: int, payload: int) -> int:
        return self.sign


class _Finite(Format):
    """Every encoding is a number, and what is too large becomes the largest."""

    __slots__ = ()

    def _reserved(self) -> int:
        return 0

    def _overflow(self, sign: int) -> int:
        return sign | self.largest

    def _nan(self, sign: int, payload: int) -> int:
        raise VerifyError(f"{self.name} has no NaN; use a finite number or another type")


class _PowerOfTwo(Format):
    """An exponent alone: no sign, no zero, and one NaN."""

    __slots__ = ()

    def __init__(self, name: str) -> None:
        super().__init__(name, 8, 0)
        self.width = 8

    def encode(self, value: float) -> int:
        if value < 0:
            raise VerifyError(f"{self.name} has no sign; use a positive number or another type")
        if not math.isfinite(value):
            return 0xFF
        fraction, exponent = math.frexp(value)
        return min(max(exponent - (fraction < 0.75) + self.bias, 0), 0xFF) if value else 0

    def decode(self, bits: int) -> float:
        return math.nan if bits == 0xFF else math.ldexp(1.0, bits - self.bias)


DOUBLE = _Double("f64", 11, 52)

FORMATS = {
    builtin.FloatFormat[format_.name.upper()]: format_
    for format_ in (
        Format("f16", 5, 10),
        Format("bf16", 8, 7),
        Format("tf32", 8, 10),
        _Single("f32", 8, 23),
        DOUBLE,
        _Extended("f80"),
        Format("f128", 15, 112),
        Format("f8E5M2", 5, 2),
        Format("f8E4M3", 4, 3),
        _NoInfinity("f8E4M3FN", 4, 3),
        _OneZero("f8E5M2FNUZ", 5, 2, bias=16),
        _OneZero("f8E4M3FNUZ", 4, 3, bias=8),
        _OneZero("f8E4M3B11FNUZ", 4, 3, bias=11),
        Format("f8E3M4", 3, 4),
        _PowerOfTwo("f8E8M0FNU"),
        _Finite("f6E2M3FN", 2, 3),
        _Finite("f6E3M2FN", 3, 2),
        _Finite("f4E2M1FN", 2, 1),
    )
}


def as_float(value: float) -> float:
    """An int may stand for a float, as it may in Python."""
    try:
        return float(value)
    except OverflowError:
        raise VerifyError("this integer is too large to stand for a float") from None


def identical(first: float, second: float) -> bool:
    """Whether two floats have the same bits, which `==` gets wrong for zeros and NaNs."""
    return type(first) is type(second) and _DOUBLE.pack(first) == _DOUBLE.pack(second)
