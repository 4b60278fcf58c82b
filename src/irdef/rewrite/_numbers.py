"""The `Numbers` of the generated patterns: what they call to read and make constants."""

from __future__ import annotations

import math
import struct
from typing import TYPE_CHECKING, Any

from irdef.dialects.builtin import (
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IndexType,
    IntegerAttr,
    IntegerType,
    RankedTensorType,
    Signedness,
    VectorType,
)
from irdef.runtime._constants import constant_of

from ._constants import materialized, materialized_anyhow

if TYPE_CHECKING:
    from collections.abc import Callable

    from irdef.runtime import Attribute, Dialect, Operation, Type, Value

_WORD = 64  # the width of `index`, and of Python's floats


def _width(type_: IntegerType | IndexType) -> int:
    return type_.width if isinstance(type_, IntegerType) else _WORD


def _signedness(type_: IntegerType | IndexType) -> Signedness:
    return type_.signedness if isinstance(type_, IntegerType) else Signedness.SIGNLESS


def _wrapped(number: int, type_: IntegerType | IndexType) -> int:
    """The number with the same low bits that the type holds. A signless one counts as signed."""
    size = 1 << _width(type_)
    lowest = 0 if _signedness(type_) is Signedness.UNSIGNED else -(size >> 1)
    return (number - lowest) % size + lowest


def _scalar(number: float, type_: Type) -> IntegerAttr | FloatAttr | None:
    """An integer wraps, and a float is rounded."""
    if isinstance(type_, FloatType):
        real = FloatAttr.get(number, type_)
        # Some formats have no NaN, and one has only positive numbers.
        is_lost = number <= 0 < real.value or math.isnan(real.value) != math.isnan(number)
        return None if is_lost else real
    if isinstance(type_, IntegerType | IndexType) and isinstance(number, int):
        return IntegerAttr.get(_wrapped(number, type_), type_)
    return None


def _element(value: Value[Any]) -> Attribute | None:
    """A constant, or what it repeats if it is a splat."""
    constant = constant_of(value)
    if not (isinstance(constant, DenseElementsAttr) and constant.is_splat):
        return constant
    bits, type_ = int.from_bytes(constant.data, "little"), constant.type.element_type
    if isinstance(type_, FloatType):
        return FloatAttr.from_bits(bits % (1 << type_.width), type_)
    return _scalar(bits, type_)


def int_of(value: Value[Any]) -> int | None:
    held = _element(value)
    return _wrapped(held.value, held.type) if isinstance(held, IntegerAttr) else None


def uint_of(value: Value[Any]) -> int | None:
    held = _element(value)
    return held.value % (1 << _width(held.type)) if isinstance(held, IntegerAttr) else None


def float_of(value: Value[Any]) -> float | None:
    """None also where Python's floats could not hold the number, or compute with it."""
    held = _element(value)
    if isinstance(held, FloatAttr) and held.exact_bits is None and held.type.width <= _WORD:
        is_signalling = math.isnan(held.value) and not struct.pack(">d", held.value)[1] & 8
        return None if is_signalling else held.value
    return None


def is_number(value: Value[Any], number: float) -> bool:
    """Whether a value is a constant of just this number. Its type must have room for that."""
    held = _element(value)
    if type(held) is IntegerAttr and -1 <= number <= 1 and not -1 <= held.value <= 1:
        return False  # the usual case, quickly
    if isinstance(held, FloatAttr) and held.exact_bits is None and type(number) is not bool:
        return held.value == number and math.copysign(1, held.value) == math.copysign(1, number)
    if not (isinstance(held, IntegerAttr) and isinstance(number, int)):
        return False
    type_ = held.type
    if type(number) is bool and _width(type_) != 1:
        return False
    is_signless = _signedness(type_) is Signedness.SIGNLESS
    return number == _wrapped(held.value, type_) or (
        is_signless and number == held.value % (1 << _width(type_))
    )


def computed(kind: Callable[..., Operation], *operands: Value[Any]) -> Value[Any]:
    """The result of a new op that has a meaning, or else the constant that it would fold to."""
    constants, context = list(map(constant_of, operands)), operands[0].type.context
    if None not in constants:
        key = (computed, kind, *[each.type for each in operands])
        if key not in context._constants:
            from irdef._meaning.folding import folder_of

            sample = kind(*operands)
            dialect = context.dialects[sample.NAME.partition(".")[0]]
            context._constants[key] = folder_of(sample), dialect, sample.results[0].type
            sample.erase()
        fold, dialect, type_ = context._constants[key]
        if (folded := fold(constants)) and (made := materialized_anyhow(dialect, folded[0], type_)):
            return made.results[0]
    return kind(*operands).results[0]


def make_number(number: float, type_: Type, *dialects: Dialect) -> Value[Any] | None:
    """A new constant, from the first of the dialects that has an op for it."""
    attribute = _attribute(number, type_)
    if attribute is None:
        return None
    loaded = (each for each in dialects if each.name in type_.context.dialects)
    made = next(filter(None, (materialized(each, attribute, type_) for each in loaded)), None)
    return None if made is None else made.results[0]


def _attribute(number: float, type_: Type) -> Attribute | None:
    if not isinstance(type_, RankedTensorType | VectorType):
        return _scalar(number, type_)
    element = None if None in type_.shape else _scalar(number, type_.element_type)
    if isinstance(element, FloatAttr):
        return DenseElementsAttr.of_floats([element.value], type_)
    return None if element is None else DenseElementsAttr.of_integers([element.value], type_)
