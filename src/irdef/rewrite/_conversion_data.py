"""Giving a typed attribute another type and the same value."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Attribute, Type, VerifyError

from ._type_converter import TypeConverter

_INTEGERS = (builtin.IntegerType, builtin.IndexType)
_ARRAYS = (builtin.DenseArrayAttr, builtin.DenseFloatArrayAttr)
_TOO_PRECISE = "it holds a number that needs more than 64 bits"


def convert_data(attribute: Attribute, types: TypeConverter, *, ones: bool = False) -> Attribute:
    """Convert the typed attributes in arrays and dictionaries too, or raise `VerifyError`.

    With `ones` every number becomes 1, which shows what the result would be like if it fitted.
    """

    def replacement(part: Any) -> Type | Attribute | None:
        if isinstance(part, builtin.ArrayAttr | builtin.DictionaryAttr):
            return None
        if isinstance(part, Type):
            return types.convert(part)
        if not isinstance(part, (builtin.TypedAttr, *_ARRAYS)):
            return types.convert_attribute(part)
        old = part.element_type if isinstance(part, _ARRAYS) else part.type
        new = types.convert(old)
        return part if new is old and isinstance(part, Attribute) else _typed(part, new, ones)

    converted: Attribute = attribute.replace(replacement)
    return converted


def _typed(data: Any, type_: Any, ones: bool) -> Attribute | None:
    """None if the type is just one of the attribute's parts."""
    if not ones and _is_too_precise(data):
        raise VerifyError(_TOO_PRECISE)
    if isinstance(data, builtin.IntegerAttr | builtin.FloatAttr):
        (number,) = _numbers([data.value], data.type, type_, ones)
        if isinstance(type_, _INTEGERS):
            return builtin.IntegerAttr.get(number, type_)
        return builtin.FloatAttr.get(number, type_)
    if isinstance(data, _ARRAYS):
        numbers = _numbers(data.values, data.element_type, type_, ones)
        if isinstance(type_, _INTEGERS):
            return builtin.DenseArrayAttr.get(numbers, type_)
        return builtin.DenseFloatArrayAttr.get(numbers, type_)
    if isinstance(data, builtin.ElementsAttr):
        if not isinstance(type_, builtin.RankedType):
            raise VerifyError(f"{type_} cannot hold elements")
        if isinstance(data, builtin.DenseElementsAttr):
            return _elements(data, type_, ones)
        if isinstance(data, builtin.SparseElementsAttr):
            flat = builtin.RankedTensorType.get(data.values.type.shape, type_.element_type)
            values: Any = _typed(data.values, flat, ones)
            return builtin.SparseElementsAttr.get(data.indices, values, type_)
        if isinstance(data, builtin.DenseStringsAttr):
            return builtin.DenseStringsAttr.get(data.values, type_)
    if isinstance(data, builtin.DenseResourceAttr):
        is_readable = data.type.element_type is type_.element_type
    else:
        is_readable = not any(isinstance(each, bytes) for each in data.parameters)
    if not ones and (not is_readable or isinstance(data, builtin.OpaqueAttr)):
        raise VerifyError(f"its data cannot be read as {type_}")
    return None


def _elements(data: builtin.DenseElementsAttr, type_: builtin.RankedType, ones: bool) -> Attribute:
    dense, old, new = builtin.DenseElementsAttr, data.type.element_type, type_.element_type
    if old is new:
        return dense.get(data.data, type_)
    if data.is_splat:  # which may stand for more elements than memory holds
        data = dense.get(data.data, builtin.RankedTensorType.get([1], old))
    if isinstance(old, builtin.ComplexType) and isinstance(new, builtin.ComplexType):
        old, new = old.element_type, new.element_type
    elif isinstance(old, builtin.ComplexType):
        raise VerifyError(f"{new} cannot hold a complex number")
    values: Sequence[float] = data.integers() if isinstance(old, _INTEGERS) else data.floats()
    is_wide = isinstance(old, builtin.FloatType) and old.width > 64
    if is_wide and not ones and dense.of_floats(values, data.type) is not data:
        raise VerifyError(_TOO_PRECISE)
    numbers = _numbers(values, old, new, ones)
    if isinstance(new, _INTEGERS):
        return dense.of_integers(numbers, type_)
    return dense.of_floats(numbers, type_)


def _is_too_precise(data: Attribute) -> bool:
    """Whether it holds a float that Python's cannot. A NaN's payload does not count."""
    if isinstance(data, builtin.FloatAttr):
        return data.exact_bits is not None and not math.isnan(data.value)
    if isinstance(data, builtin.DenseFloatArrayAttr):
        return data.exact_bits is not None and data.element_type.width > 64
    return False


def _numbers(values: Sequence[float], old: Type, new: Type, ones: bool) -> list[Any]:
    if not isinstance(new, (*_INTEGERS, builtin.FloatType)):
        raise VerifyError(f"{new} cannot hold a number")
    if ones:
        return [1] * len(values)
    if isinstance(new, builtin.FloatType):
        return _floats(values, new)
    for value in values:
        if isinstance(value, float) and not value.is_integer():
            raise VerifyError(f"{new} cannot hold {value}")
    integers = [int(value) for value in values]
    # A signless type keeps all the bits of an unsigned number, but would flip a signed one.
    is_unsigned = getattr(old, "signedness", None) is builtin.Signedness.UNSIGNED
    for value in (min(integers, default=0), max(integers, default=0)):
        if builtin.IntegerAttr.get(value, new).value != value and not is_unsigned:
            raise VerifyError(f"{new} cannot hold {value}")
    return integers


def _floats(values: Sequence[float], new: builtin.FloatType) -> list[float]:
    """A float is rounded, short of overflowing or vanishing. An integer must stay exact."""
    # Bulk rounding needs a container. A format with no infinity gives its largest number for one.
    row = builtin.RankedTensorType.get([len(values) + 1], new)
    *rounded, largest = builtin.DenseElementsAttr.of_floats([*values, math.inf], row).floats()
    for value, result in zip(values, rounded or [largest] * len(values), strict=True):
        if isinstance(value, int) or value == 0 or math.isinf(value):
            is_held = result == value
        elif math.isnan(value):
            is_held = math.isnan(result)
        else:
            is_held = math.isfinite(result) and result != 0 and not abs(value) > largest
        if not is_held:
            raise VerifyError(f"{new} cannot hold {value}")
    return list(values)
