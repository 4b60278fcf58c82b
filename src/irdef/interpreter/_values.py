"""What stands for a value while IR runs.

An integer is an int in its signed reading, but an i1 is 0 or 1 and an unsigned type is unsigned.
A float is a float rounded to its format, and a complex number is a complex. A tensor or a vector
is a NumPy array that nothing changes. It is a masked array only if some element is poison.
"""

from __future__ import annotations

import enum
from collections.abc import Sequence
from typing import Any, Final

from irdef.dialects import builtin
from irdef.runtime import Attribute, IRError, Type

MAX_BYTES = 2**32
"""How large one tensor, vector or allocation may be."""

ARRAY_TYPES = (builtin.TensorType, builtin.VectorType)
NUMBER_TYPES = (builtin.IntegerType, builtin.IndexType, builtin.FloatType, builtin.ComplexType)


class RunError(IRError):
    """The run cannot go on. The interpreter adds the op and its location."""


class UndefinedBehavior(RunError):
    """The program did something that has no meaning, such as a division by zero."""


class AssertionFailure(RunError):
    """The program checked something, and found it false."""


class _Poison(enum.Enum):
    POISON = "poison"

    def __repr__(self) -> str:
        return "poison"

    __str__ = __repr__

    def __bool__(self) -> bool:
        raise UndefinedBehavior("it depends on poison")


POISON: Final = _Poison.POISON


def dtype_of(type_: Type) -> Any:
    """The NumPy dtype for a scalar type, or for the elements of a shaped one.

    An integer of a width that NumPy lacks gets the next wider dtype, or `object` past 64 bits.
    """
    known, key = type_.context._constants, (dtype_of, type_)
    if key not in known:
        known[key] = _find_dtype(type_)
    return known[key]


def _find_dtype(type_: Type) -> Any:
    from irdef._extras import import_extra
    from irdef.dialects.builtin._hooks.arrays import _dtype_of

    element = type_.element_type if isinstance(type_, builtin.ShapedType) else type_
    if not isinstance(element, builtin.IntegerType):
        return _dtype_of(element)
    np = import_extra("numpy", "numpy")
    if element.width == 1 and element.signedness is builtin.Signedness.SIGNLESS:
        return np.dtype(bool)
    kind = "uint" if element.signedness is builtin.Signedness.UNSIGNED else "int"
    return np.dtype(next((f"{kind}{n}" for n in (8, 16, 32, 64) if element.width <= n), object))


def fits(actual: Sequence[Any], declared: Sequence[Any]) -> bool:
    """Whether sizes are those of a type, in which `?` stands for any."""
    pairs = zip(actual, declared, strict=False)
    return len(actual) == len(declared) and all(a == b or not isinstance(b, int) for a, b in pairs)


def require_bytes(size: int) -> None:
    if size > MAX_BYTES:
        raise RunError(f"it needs {size:,} bytes, past the limit of {MAX_BYTES:,} for one value")


def value_of(attribute: Attribute, type_: Type | None = None) -> Any:
    """The number or array that an attribute holds. For a complex `type_`, it may be a pair."""
    match attribute:
        case builtin.IntegerAttr():
            return int(attribute.value)
        case builtin.FloatAttr():
            return attribute.value
        case builtin.DenseElementsAttr() | builtin.DenseResourceAttr():
            from . import arrays

            return arrays.of_attribute(attribute)
        case builtin.SparseElementsAttr(values=builtin.DenseElementsAttr() as values):
            from . import arrays

            array = arrays.filled(attribute.type.shape, 0, attribute.type)
            places = value_of(attribute.indices).reshape(-1, max(array.ndim, 1))
            array[tuple(places.T)] = value_of(values)
            return array
        case builtin.ArrayAttr(elements=(re, im)) if isinstance(type_, builtin.ComplexType):
            return complex(value_of(re), value_of(im))
    raise RunError(f"there is no value for the attribute {attribute}")
