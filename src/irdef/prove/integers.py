"""Unbounded integers, as bit vectors that are as wide as their range needs.

A term is made only once it is known how many bits are wanted. So a sum that is wrapped to 8 bits
is a sum of 8 bits, which the solver finds far easier than the low part of a wider one.
"""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable

from .logic import Condition, Model, Symbolic, UntranslatableError, either, in_order, not_, z3

MOST_PLACES = 256  # of a shift to the left that can be compared, divided or shifted back
_MOST_BITS = 1 << 15


class Int:
    __slots__ = ("high", "low", "wrapped")

    def __init__(self, low: int, high: int, wrapped: Callable[[int], Symbolic]) -> None:
        self.low, self.high = low, high
        # Gives so many of its low bits, in two's complement.
        self.wrapped: Callable[[int], Symbolic] = (
            functools.partial(z3.BitVecVal, low) if low == high else functools.cache(wrapped)
        )

    @property
    def bits(self) -> int:
        """How many hold it, with its sign."""
        bits = max((~x if x < 0 else x).bit_length() for x in (self.low, self.high)) + 1
        if bits > _MOST_BITS:
            raise UntranslatableError(f"an integer may have more than {_MOST_BITS:,} bits")
        return bits

    def value_in(self, model: Model) -> int:
        return int(model.eval(self.wrapped(self.bits), True).as_signed_long())


def constant(number: int) -> Int:
    return Int(number, number, int)


def of_bits(bits: Symbolic, is_signed: bool = True) -> Int:
    size = bits.size()

    def wrapped(width: int) -> Symbolic:
        if width > size:
            return (z3.SignExt if is_signed else z3.ZeroExt)(width - size, bits)
        return bits if width == size else z3.Extract(width - 1, 0, bits)

    return Int(*_range(size, is_signed), wrapped)


def _range(width: int, is_signed: bool) -> tuple[int, int]:
    return (-1 << width - 1, (1 << width - 1) - 1) if is_signed else (0, (1 << width) - 1)


def wrap(number: Int, width: int, is_signed: bool) -> Int:
    low, high = _range(width, is_signed)
    if low <= number.low and number.high <= high:
        return number
    if number.low == number.high:
        return constant((number.low - low) % (1 << width) + low)

    def wrapped(wanted: int) -> Symbolic:
        if wanted <= width:
            return number.wrapped(wanted)
        return of_bits(number.wrapped(width), is_signed).wrapped(wanted)

    return Int(low, high, wrapped)


def choose(test: Condition, a: Int, b: Int) -> Int:
    if isinstance(test, bool):
        return a if test else b
    low, high = min(a.low, b.low), max(a.high, b.high)
    return Int(low, high, lambda n: z3.If(test, a.wrapped(n), b.wrapped(n)))


def of_condition(test: Condition) -> Int:
    return choose(test, ONE, ZERO)


def equal(a: Int, b: Int) -> Condition:
    width = max(a.bits, b.bits)
    if a.high < b.low or b.high < a.low or a.low == a.high == b.low == b.high:
        return a.low == b.low
    width -= a.low >= 0 and b.low >= 0
    return operator.eq(*in_order(a.wrapped(width), b.wrapped(width)))


def less(a: Int, b: Int) -> Condition:
    width = max(a.bits, b.bits)
    if a.high < b.low or b.high <= a.low:
        return a.high < b.low
    return a.wrapped(width) < b.wrapped(width)


def at_most(a: Int, b: Int) -> Condition:
    return not_(less(b, a))


def _ring(function: Callable[[Symbolic, Symbolic], Symbolic], a: Int, b: Int) -> Int:
    """Low bits follow from low bits, and the extremes from the extremes."""
    ends = [function(x, y) for x in (a.low, a.high) for y in (b.low, b.high)]
    return Int(min(ends), max(ends), lambda n: function(a.wrapped(n), b.wrapped(n)))


add = functools.partial(_ring, operator.add)
subtract = functools.partial(_ring, operator.sub)
multiply = functools.partial(_ring, operator.mul)


def negate(a: Int) -> Int:
    return subtract(ZERO, a)


def _within(low: int, high: int, number: Int) -> Int:
    return Int(low, high, number.wrapped)


def minimum(a: Int, b: Int) -> Int:
    return _within(min(a.low, b.low), min(a.high, b.high), choose(less(a, b), a, b))


def maximum(a: Int, b: Int) -> Int:
    return _within(max(a.low, b.low), max(a.high, b.high), choose(less(a, b), b, a))


def absolute(a: Int) -> Int:
    return _within(max(0, a.low, -a.high), max(-a.low, a.high), choose(less(a, ZERO), negate(a), a))


def bitwise(function: Callable[[Symbolic, Symbolic], Symbolic], a: Int, b: Int) -> Int:
    if a.low == a.high and b.low == b.high:
        return constant(function(a.low, b.low))
    width, naturals = max(a.bits, b.bits), [x.high for x in (a, b) if x.low >= 0]
    low, high = _range(width - 1, False) if len(naturals) == 2 else _range(width, True)
    if function is operator.and_ and naturals:
        low, high = 0, min(naturals)
    return Int(low, high, lambda n: function(a.wrapped(n), b.wrapped(n)))


def truncdiv(a: Int, b: Int) -> Int:
    """As with all divisions, any number will do if `b` is 0."""
    width = max(a.bits + 1, b.bits)
    return ONE if _are_one(a, b) else _divided(z3.UDiv, operator.truediv, a, b, width)


def truncrem(a: Int, b: Int) -> Int:
    return ZERO if _are_one(a, b) else _divided(z3.URem, z3.SRem, a, b, max(a.bits, b.bits))


def _are_one(a: Int, b: Int) -> bool:
    """Whether they are the same term. The solver would work through the whole division."""
    return a.bits == b.bits and bool(a.wrapped(a.bits).eq(b.wrapped(b.bits)))


def _divided(unsigned: Symbolic, signed: Symbolic, a: Int, b: Int, width: int) -> Int:
    is_signed = a.low < 0 or b.low < 0
    width = width if is_signed else max(a.bits - 1, b.bits - 1, 1)
    term = (signed if is_signed else unsigned)(a.wrapped(width), b.wrapped(width))
    if a.low == a.high and b.low == b.high:
        return constant(getattr(z3.simplify(term), "as_signed_long" if is_signed else "as_long")())
    return of_bits(term, is_signed)


def _rounds_up(a: Int, b: Int) -> Condition:
    """Whether `truncdiv` does."""
    rest = truncrem(a, b)
    return either(less(b, ZERO), less(ZERO, rest), less(rest, ZERO))


def floordiv(a: Int, b: Int) -> Int:
    return subtract(truncdiv(a, b), of_condition(_rounds_up(a, b)))


def modulo(a: Int, b: Int) -> Int:
    return add(truncrem(a, b), choose(_rounds_up(a, b), b, ZERO))


def shift_left(a: Int, places: Int) -> Int:
    """`places` is not negative. Past all bounds, there is nothing to be had but low bits."""
    least, most = min(places.low, _MOST_BITS), min(places.high, _MOST_BITS)
    ends = [x << n for x in (a.low, a.high) for n in (least, most)]
    return Int(min(ends), max(ends), lambda n: a.wrapped(n) << _amount(places, n))


def shift_right(a: Int, places: Int) -> Int:
    ends, width = [x >> n for x in (a.low, a.high) for n in (places.low, places.high)], a.bits
    shifted = of_bits(a.wrapped(width) >> _amount(places, width))
    return _within(min(ends), max(ends), shifted)


def _amount(places: Int, width: int) -> Symbolic:
    return (places if places.high >> width == 0 else minimum(places, constant(width))).wrapped(
        width
    )


def power(base: Int, exponent: Int, width: int) -> Int:
    """So many low bits. `exponent` is not negative."""
    product, square = ONE, base
    for place in range(exponent.high.bit_length()):
        product = wrap(
            choose(_has_bit(exponent, place), multiply(product, square), product), width, False
        )
        square = wrap(multiply(square, square), width, False)
        for each in (product, square):
            each.wrapped(width)  # now, so that no deep recursion is left for later
    return wrap(product, width, False)


def _has_bit(a: Int, place: int) -> Condition:
    if a.low == a.high:
        return bool(a.low >> place & 1)
    return z3.Extract(place, place, a.wrapped(a.bits)) == 1


def bit_count(a: Int) -> Int:
    size = absolute(a)
    ones = [of_condition(_has_bit(size, place)) for place in range(size.high.bit_length())]
    return Int(0, len(ones), lambda n: functools.reduce(operator.add, (x.wrapped(n) for x in ones)))


def bit_length(a: Int) -> Int:
    size = absolute(a)

    def wrapped(width: int) -> Symbolic:
        found = z3.BitVecVal(0, width)
        for place in range(size.high.bit_length()):
            found = z3.If(_has_bit(size, place), z3.BitVecVal(place + 1, width), found)
        return found

    return Int(size.low.bit_length(), size.high.bit_length(), wrapped)


ZERO, ONE = constant(0), constant(1)
