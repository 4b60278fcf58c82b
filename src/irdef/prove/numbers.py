"""The operators that need no types, on any mix of conditions, integers and floats."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from irdef.model.meaning import Operator

from . import floats, integers
from .floats import Complex, Float, Format
from .integers import Int
from .logic import Condition, NoValueError, all_of, not_, z3

Number: TypeAlias = Any  # a condition, an `Int`, a `Float` or a `Complex`

_ON_INTEGERS: dict[Operator, Callable[..., Number]] = {
    Operator.ADD: integers.add,
    Operator.SUB: integers.subtract,
    Operator.MUL: integers.multiply,
    Operator.NEG: integers.negate,
    Operator.ABS: integers.absolute,
    Operator.MIN: integers.minimum,
    Operator.MAX: integers.maximum,
    Operator.EQ: integers.equal,
    Operator.LT: integers.less,
    Operator.LE: integers.at_most,
    Operator.FLOORDIV: integers.floordiv,
    Operator.MOD: integers.modulo,
    Operator.TRUNCDIV: integers.truncdiv,
    Operator.TRUNCREM: integers.truncrem,
    Operator.BIT_AND: functools.partial(integers.bitwise, operator.and_),
    Operator.BIT_OR: functools.partial(integers.bitwise, operator.or_),
    Operator.BIT_XOR: functools.partial(integers.bitwise, operator.xor),
    Operator.SHL: lambda a, b: integers.shift_left(a, natural(b)),
    Operator.SHR: lambda a, b: integers.shift_right(a, natural(b)),
    Operator.BIT_COUNT: integers.bit_count,
    Operator.BIT_LENGTH: integers.bit_length,
    Operator.TO_INT: lambda a: a,
}
_ON_FLOATS: dict[Operator, Callable[..., Number]] = {
    Operator.ADD: floats.add,
    Operator.SUB: floats.subtract,
    Operator.MUL: floats.multiply,
    Operator.DIV: floats.divide,
    Operator.NEG: floats.negate,
    Operator.ABS: floats.absolute,
    Operator.MIN: floats.minimum,
    Operator.MAX: floats.maximum,
    Operator.EQ: floats.equal,
    Operator.LT: floats.less,
    Operator.LE: floats.at_most,
    Operator.TO_INT: floats.to_int,
    Operator.IS_NAN: floats.is_nan,
    Operator.IS_INFINITE: floats.is_infinite,
    Operator.IS_NORMAL: floats.is_normal,
    Operator.COPYSIGN: floats.copysign,
    Operator.FMOD: floats.fmod,
    Operator.FMA: floats.fma,
    Operator.SQRT: floats.sqrt,
    Operator.OF_PARTS: Complex,
}
_ON_COMPLEX: dict[Operator, Callable[..., Number]] = {
    Operator.ADD: lambda a, b: Complex(*map(floats.add, a, b)),
    Operator.SUB: lambda a, b: Complex(*map(floats.subtract, a, b)),
    Operator.MUL: lambda a, b: Complex(
        floats.subtract(floats.multiply(a.real, b.real), floats.multiply(a.imag, b.imag)),
        floats.add(floats.multiply(a.imag, b.real), floats.multiply(a.real, b.imag)),
    ),
    Operator.NEG: lambda a: Complex(*map(floats.negate, a)),
    Operator.EQ: lambda a, b: all_of(map(floats.equal, a, b)),
    Operator.RE: lambda a: a.real,
    Operator.IM: lambda a: a.imag,
}


def is_condition(value: object) -> bool:
    return isinstance(value, bool | z3.BoolRef)


def format_of(number: Number) -> Format | None:
    part = number.real if isinstance(number, Complex) else number
    return part.format if isinstance(part, Float) else None


def as_int(number: Number) -> Int:
    if isinstance(number, Int):
        return number
    if isinstance(number, int):
        return integers.constant(int(number))
    if is_condition(number):
        return integers.of_condition(number)
    raise NoValueError


def truth(number: Number) -> Condition:
    return number if is_condition(number) else not_(integers.equal(as_int(number), integers.ZERO))


def natural(number: Number) -> Int:
    return integers.maximum(as_int(number), integers.ZERO)


def as_float(number: Number, format_: Format, rounding: str = floats.NEAREST) -> Float:
    number = floats.constant(number) if isinstance(number, float) else number
    return floats.convert(
        number if isinstance(number, Float) else as_int(number), format_, rounding
    )


def as_complex(number: Number, format_: Format) -> Complex:
    parts = number if isinstance(number, Complex) else (number, 0)
    return Complex(*(as_float(each, format_) for each in parts))


def alike(numbers: list[Number], format_: Format, is_inexact: bool = False) -> list[Number]:
    """As numbers of one sort. Floats are in `format_`."""
    if any(isinstance(each, Complex) for each in numbers):
        return [as_complex(each, format_) for each in numbers]
    if is_inexact or any(isinstance(each, Float | float) for each in numbers):
        return [as_float(each, format_) for each in numbers]
    return list(map(as_int, numbers))


def apply(operator_: Operator, numbers: list[Number], format_: Format = floats.DOUBLE) -> Number:
    numbers = alike(numbers, format_, is_inexact=operator_ not in _ON_INTEGERS)
    table = {Int: _ON_INTEGERS, Float: _ON_FLOATS, Complex: _ON_COMPLEX}[type(numbers[0])]
    if operator_ not in table:
        raise NoValueError
    return table[operator_](*numbers)


def choose(test: Condition, a: Number, b: Number, format_: Format) -> Number:
    a, b = alike([a, b], format_)
    if isinstance(a, Complex):
        return Complex(*map(functools.partial(floats.choose, test), a, b))
    return integers.choose(test, a, b) if isinstance(a, Int) else floats.choose(test, a, b)


def identical(a: Number, b: Number) -> Condition:
    """Of two elements of one type."""
    if isinstance(a, Complex):
        return all_of(map(floats.identical, a, b))
    return integers.equal(a, b) if isinstance(a, Int) else floats.identical(a, b)
