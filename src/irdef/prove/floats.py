"""IEEE floats. Z3 has only one NaN, so a float also keeps its bits, for `bitcast` and signs."""

from __future__ import annotations

import functools
import struct
from collections.abc import Callable
from typing import NamedTuple

from . import integers
from .integers import Int
from .logic import Condition, Model, Symbolic, TooHardError, z3


class Format(NamedTuple):
    exponent: int
    precision: int  # with the bit that is implied

    @property
    def width(self) -> int:
        return self.exponent + self.precision

    @property
    def sort(self) -> Symbolic:
        return z3.FPSort(*self)


FORMATS = {
    "f8E5M2": Format(5, 3), "f8E4M3": Format(4, 4), "f8E3M4": Format(3, 5), "f16": Format(5, 11),
    "bf16": Format(8, 8), "tf32": Format(8, 11), "f32": Format(8, 24), "f64": Format(11, 53),
    "f128": Format(15, 113),
}  # fmt: skip
DOUBLE = FORMATS["f64"]
NEAREST = "to_nearest_even"
ROUNDINGS = {
    NEAREST: z3.RNE(), "to_nearest_away": z3.RNA(), "downward": z3.RTN(), "upward": z3.RTP(),
    "toward_zero": z3.RTZ(),
}  # fmt: skip


class Float:
    __slots__ = ("bits", "format", "narrower", "opposite", "rank", "term")

    def __init__(
        self, format_: Format, term: Symbolic, bits: Callable[[], Symbolic] | None = None
    ) -> None:
        self.format = format_
        self.term = term
        self.bits = bits or self._computed_bits
        self.rank: int = term.hash()  # orders the operands of `+` and `*`, whatever their signs
        # These let steps that undo each other cancel, which the solver is slow to see.
        self.opposite: Float | None = None  # if it is the negation of that
        self.narrower: Float | None = None  # if it is that, widened exactly

    def _computed_bits(self) -> Symbolic:
        """A NaN that an operator gives is any quiet one, the same for the same computation."""
        width, quiet = self.format.width, (1 << self.format.exponent + 1) - 1
        nan = z3.BitVec(f"nan {self.term.get_id()}", width) | quiet << self.format.precision - 2
        return z3.If(is_nan(self), nan, z3.fpToIEEEBV(self.term))

    def bits_in(self, model: Model) -> int:
        return int(model.eval(self.bits(), True).as_long())


class Complex(NamedTuple):
    real: Float
    imag: Float


def of_bits(bits: Symbolic, format_: Format) -> Float:
    return Float(format_, z3.fpBVToFP(bits, format_.sort), lambda: bits)


def constant(number: float) -> Float:
    return of_bits(z3.BitVecVal(int.from_bytes(struct.pack(">d", number)), 64), DOUBLE)


def convert(number: Int | Float, format_: Format, rounding: str = NEAREST) -> Float:
    mode = ROUNDINGS[rounding]
    if isinstance(number, Int):
        bits = number.wrapped(max(number.bits, 2))
        return Float(format_, z3.fpSignedToFP(mode, bits, format_.sort))
    if number.format == format_:
        return number
    if origin := number.narrower:
        return (
            Float(format_, origin.term)
            if origin.format == format_
            else convert(origin, format_, rounding)
        )
    if number.opposite and rounding == NEAREST:
        return Float(format_, z3.fpNeg(convert(number.opposite, format_).term))
    converted = Float(format_, z3.fpFPToFP(mode, number.term, format_.sort))
    if all(map(int.__ge__, format_, number.format)):
        converted.narrower = number
    return converted


def to_int(a: Float) -> Int:
    width = (1 << a.format.exponent - 1) + 1
    whole = z3.fpToSBV(ROUNDINGS["toward_zero"], a.term, z3.BitVecSort(width))
    return integers.of_bits(z3.If(z3.Or(is_nan(a), is_infinite(a)), 0, whole))


def choose(test: Condition, a: Float, b: Float) -> Float:
    if isinstance(test, bool):
        return a if test else b
    return Float(a.format, z3.If(test, a.term, b.term), lambda: z3.If(test, a.bits(), b.bits()))


def is_nan(a: Float) -> Condition:
    return z3.fpIsNaN(a.term)


def is_infinite(a: Float) -> Condition:
    return z3.fpIsInf(a.term)


def is_normal(a: Float) -> Condition:
    return z3.fpIsNormal(a.term)


def signals(a: Float) -> Condition:
    place = a.format.precision - 2
    return z3.And(is_nan(a), z3.Extract(place, place, a.bits()) == 0)


def equal(a: Float, b: Float) -> Condition:
    return z3.fpEQ(a.term, b.term)


def identical(a: Float, b: Float) -> Condition:
    """The zeros differ, and all NaNs are alike."""
    return a.term == b.term


def less(a: Float, b: Float) -> Condition:
    return z3.fpLT(a.term, b.term)


def at_most(a: Float, b: Float) -> Condition:
    return z3.fpLEQ(a.term, b.term)


def negate(a: Float) -> Float:
    if a.opposite:
        return a.opposite
    term = a.term.arg(0) if z3.is_app_of(a.term, z3.Z3_OP_FPA_NEG) else z3.fpNeg(a.term)
    negated = Float(a.format, term, lambda: a.bits() ^ 1 << a.format.width - 1)
    negated.opposite, negated.rank = a, a.rank
    return negated


def with_zero_flipped(test: Condition, a: Float) -> Float:
    if a.opposite:  # it stays a negation, for the sake of `_by_magnitudes`
        return negate(with_zero_flipped(test, a.opposite))
    flipped = choose(z3.And(test, z3.fpIsZero(a.term)), negate(a), a)
    flipped.rank = a.rank
    return flipped


def absolute(a: Float) -> Float:
    return Float(a.format, z3.fpAbs(a.term), lambda: a.bits() & (1 << a.format.width - 1) - 1)


def copysign(a: Float, b: Float) -> Float:
    return choose(b.bits() < 0, negate(size := absolute(a)), size)


def _rounded(function: Callable[..., Symbolic], *operands: Float) -> Float:
    commutes = function in (z3.fpAdd, z3.fpMul)
    terms = (x.term for x in (sorted(operands, key=lambda x: x.rank) if commutes else operands))
    return Float(operands[0].format, function(ROUNDINGS[NEAREST], *terms))


def _by_magnitudes(function: Callable[..., Symbolic], a: Float, b: Float) -> Float:
    """With negations moved outward, the solver need not compare two multipliers."""
    result = _rounded(function, a.opposite or a, b.opposite or b)
    if bool(a.opposite) == bool(b.opposite):
        return result
    return Float(a.format, z3.fpNeg(result.term))


add = functools.partial(_rounded, z3.fpAdd)
fma = functools.partial(_rounded, z3.fpFMA)
sqrt = functools.partial(_rounded, z3.fpSqrt)
multiply = functools.partial(_by_magnitudes, z3.fpMul)
divide = functools.partial(_by_magnitudes, z3.fpDiv)


def subtract(a: Float, b: Float) -> Float:
    return add(a, negate(b))


def _extreme(is_least: bool, a: Float, b: Float) -> Float:
    is_below = z3.Or(less(a, b), z3.And(equal(a, b), z3.fpIsNegative(a.term)))
    chosen = z3.If(is_below, *(a.term, b.term)[:: 1 if is_least else -1])
    return Float(a.format, z3.If(z3.Or(is_nan(a), is_nan(b)), z3.fpNaN(a.format.sort), chosen))


minimum = functools.partial(_extreme, True)
maximum = functools.partial(_extreme, False)


def integral(a: Float, rounding: str) -> Float:
    return Float(a.format, z3.fpRoundToIntegral(ROUNDINGS[rounding], a.term))


def fmod(a: Float, b: Float) -> Float:
    """Z3 has the remainder of the nearest quotient, by a division as wide as the whole range."""
    if a.format.exponent > 8:
        raise TooHardError
    size = absolute(b)
    rest = Float(a.format, z3.fpRem(absolute(a).term, size.term))
    rest = choose(z3.fpIsNegative(rest.term), add(rest, size), rest)
    return Float(a.format, z3.If(z3.fpIsNegative(a.term), z3.fpNeg(rest.term), rest.term))
