"""Tensors and vectors, as NumPy arrays whose poison is masked. Importing this needs NumPy."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from irdef._extras import import_extra
from irdef.dialects import builtin
from irdef.runtime import Type

from ._values import POISON, UndefinedBehavior, dtype_of, require_bytes

__all__ = [
    "Array",
    "array_of",
    "defined",
    "filled",
    "masked",
    "moved",
    "np",
    "require_room",
    "scalar_at",
    "updated",
    "wrapped",
]

np: Any = import_extra("numpy", "numpy")
Array: TypeAlias = Any  # NumPy is optional, so its own types cannot be named

_Masked = np.ma.MaskedArray


def masked(data: Array, poison: Array) -> Array:
    """`data`, with poison where the booleans of `poison` say."""
    data = np.asarray(data)
    return _Masked(data, np.broadcast_to(poison, data.shape).copy()) if np.any(poison) else data


def defined(array: Array) -> Array:
    """An array of indices or conditions, in which poison is undefined behaviour."""
    if isinstance(array, _Masked) and array.mask.any():
        raise UndefinedBehavior("it depends on poison")
    return np.asarray(array)


def moved(move: Callable[..., Array], *arrays: Array) -> Array:
    """Call a function that only rearranges elements, so that poison moves with them."""
    for each in arrays:
        if isinstance(each, _Masked):
            data = move(*map(np.asarray, arrays))
            return masked(data, move(*map(np.ma.getmaskarray, arrays)))
    return np.asarray(move(*arrays))


def updated(array: Array, index: Any, part: Array) -> Array:
    """A copy of `array`, with `part` at a NumPy index."""

    def update(whole: Array, new: Array) -> Array:
        whole = whole.copy()
        whole[index] = new if new.ndim else new[()]
        return whole

    return moved(update, array, part)


def array_of(value: Any, dtype: Any) -> Array:
    """A scalar as an array of rank 0. An array stays as it is."""
    if isinstance(value, np.ndarray):
        return value
    return masked(np.zeros((), dtype), True) if value is POISON else np.array(value, dtype)


def scalar_at(array: Array, index: Any = ()) -> Any:
    """The element at a whole index that is in bounds."""
    if isinstance(array, _Masked):
        return POISON if np.ma.getmaskarray(array)[index] else scalar_at(array.data, index)
    item = array.item(index)
    if isinstance(item, np.generic):  # a long double
        return complex(item) if array.dtype.kind == "c" else float(item)
    return int(item) if isinstance(item, bool) else item


def require_room(shape: Sequence[Any], dtype: Any) -> None:
    """Refuse a shape that no array can have, or that is past the limit of size."""
    if any(size < 0 for size in shape):
        raise UndefinedBehavior(f"the shape {list(shape)} has a negative size")
    require_bytes(math.prod(max(size, 1) for size in shape) * dtype.itemsize)


def filled(shape: Sequence[Any], value: Any, type_: Type) -> Array:
    """A new array that repeats a scalar. `type_` is that of the array or of its elements."""
    dtype = dtype_of(type_)
    require_room(shape, dtype)
    return moved(lambda each: np.full(shape, each[()], each.dtype), array_of(value, dtype))


def wrapped(array: Array, type_: Type) -> Array:
    """Numbers in the dtype of a type or of its elements. An integer keeps its low bits."""
    element = type_.element_type if isinstance(type_, builtin.ShapedType) else type_
    array, dtype = np.asanyarray(array), dtype_of(element)
    if not isinstance(element, builtin.IntegerType):
        return array.astype(dtype, copy=False)
    if dtype.kind == "b":
        return array if array.dtype == dtype else np.asanyarray(array & 1).astype(dtype)
    if dtype.kind != "O" and element.width == dtype.itemsize * 8 and array.dtype.kind != "O":
        return array.astype(dtype, copy=False)
    half = 0 if element.signedness is builtin.Signedness.UNSIGNED else (1 << element.width) >> 1
    wide = np.int64 if element.width < 63 and array.dtype.kind != "O" else object
    low = (array.astype(wide) + half & (1 << element.width) - 1) - half
    return np.asanyarray(low, wide).astype(dtype)


def of_attribute(attribute: builtin.DenseElementsAttr | builtin.DenseResourceAttr) -> Array:
    type_ = attribute.type
    element = type_.element_type
    is_odd = isinstance(element, builtin.IntegerType) and element.width not in (8, 16, 32, 64)
    if is_odd and isinstance(attribute, builtin.DenseElementsAttr):
        shape: Any = attribute.type.shape
        require_room(shape, dtype_of(element))
        return np.array(attribute.integers(), dtype_of(element)).reshape(shape)
    return attribute.to_numpy()
