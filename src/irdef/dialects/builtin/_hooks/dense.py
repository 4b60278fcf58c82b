"""Dense and sparse elements: their rules, and numbers packed into bytes in bulk."""

from __future__ import annotations

import math
import struct
from collections.abc import Sequence
from typing import Any, TypeAlias, TypeVar

from irdef.dialects import builtin
from irdef.runtime import Type, VerifyError

from . import integers
from .floats import FORMATS, as_float
from .friend import Splat, coerce

T = TypeVar("T")
Scalar: TypeAlias = integers.IntegerLike | builtin.FloatType

_SCALARS = (builtin.IntegerType, builtin.FloatType, builtin.IndexType)
_UNSIGNED_CODES = {1: "B", 2: "H", 4: "I", 8: "Q"}
_FLOAT_CODES = {builtin.FloatFormat.F32: "f", builtin.FloatFormat.F64: "d"}


def scalar_of(element: Type) -> Scalar | None:
    """The type of the numbers that an element is made of, or None if it is not numeric."""
    if type(element) is builtin.ComplexType:
        element = element.element_type
    return element if isinstance(element, _SCALARS) else None


def _numeric_scalar(type_: builtin.RankedType) -> Scalar:
    if not isinstance(type_, builtin.RankedType):
        raise VerifyError(f"elements need a type with a shape, not {type_}")
    scalar = scalar_of(type_.element_type)
    if scalar is None:
        raise VerifyError(f"the elements of {type_} are not numbers; use DenseStringsAttr")
    return scalar


def scalar_size(scalar: Scalar) -> int:
    return 8 if isinstance(scalar, builtin.IndexType) else (scalar.width + 7) // 8 or 1


def element_size(type_: builtin.RankedType) -> int:
    scalar = _numeric_scalar(type_)
    return scalar_size(scalar) if scalar is type_.element_type else 2 * scalar_size(scalar)


def is_one_bit(element: Type) -> bool:
    return isinstance(element, builtin.IntegerType) and element.width == 1


def holds(element: Type, item: str) -> bool:
    """Whether elements may be an array's items, whose type is spelled `item`."""
    signless = item.removeprefix("u").removeprefix("s")
    return str(element) in (item, signless, f"s{item}", "index" if item == "i64" else item)


def static_shape(type_: builtin.RankedType) -> tuple[int, ...]:
    shape: tuple[Any, ...] = type_.shape
    if None in shape:
        raise VerifyError(f"elements need a type whose sizes are all known, not {type_}")
    return shape


def element_count(type_: builtin.RankedType) -> int:
    """The number of elements, capped at a number that no data can reach."""
    count = 1
    for size in static_shape(type_):
        count = min(count * size, integers.INT64_MAX)
    return count


def pack(bits: Sequence[int], size: int) -> bytes:
    if size in _UNSIGNED_CODES:
        return struct.pack(f"<{len(bits)}{_UNSIGNED_CODES[size]}", *bits)
    return b"".join([each.to_bytes(size, "little") for each in bits])


def unpack(data: bytes, scalar: Scalar) -> tuple[int, ...]:
    """The bits of each number."""
    size = scalar_size(scalar)
    if size in _UNSIGNED_CODES:
        return struct.unpack(f"<{len(data) // size}{_UNSIGNED_CODES[size]}", data)
    starts = range(0, len(data), size)
    return tuple([int.from_bytes(data[start : start + size], "little") for start in starts])


def without_padding(data: bytes, scalar: Scalar) -> bytes:
    """`data` with the bits cleared that only fill a number up to whole bytes."""
    size = scalar_size(scalar)
    if isinstance(scalar, builtin.IndexType) or scalar.width == 8 * size:
        return data
    kept, cleared = 1 << scalar.width % 8, bytearray(data)
    tops = slice(size - 1, None, size)
    cleared[tops] = data[tops].translate(bytes(range(kept)) * (256 // kept))
    return bytes(cleared)


def pack_integers(values: Sequence[int], scalar: integers.IntegerLike) -> bytes:
    if not integers.all_fit(values, scalar):
        raise integers.out_of_range(scalar)
    return pack_fitting(values, scalar)


def pack_fitting(values: Sequence[int], scalar: integers.IntegerLike) -> bytes:
    if values and min(values) < 0:
        mask = (1 << integers.width_of(scalar)) - 1
        values = [value & mask for value in values]
    return pack(values, scalar_size(scalar))


def pack_floats(values: Sequence[float], scalar: builtin.FloatType) -> bytes:
    if scalar.format in _FLOAT_CODES and all(-3.4e38 < value < 3.4e38 for value in values):
        return struct.pack(f"<{len(values)}{_FLOAT_CODES[scalar.format]}", *values)
    encode = FORMATS[scalar.format].encode
    return pack([encode(as_float(value)) for value in values], scalar_size(scalar))


def dense_elements_attr_verify(attr: builtin.DenseElementsAttr) -> None:
    size, count = element_size(attr.type), element_count(attr.type)
    if len(attr.data) not in (size, size * count):
        raise VerifyError(
            f"{attr.type} takes {size} byte(s) for each element, or for one that stands for"
            f" them all, but the data has {len(attr.data)}"
        )
    scalar = _numeric_scalar(attr.type)
    if without_padding(attr.data, scalar) != attr.data:
        raise VerifyError(f"each {scalar} takes whole bytes, in which the bits above it must be 0")


def dense_elements_attr_canonical(attr: builtin.DenseElementsAttr) -> builtin.DenseElementsAttr:
    data, size = attr.data, element_size(attr.type)
    # Data that equals itself shifted by one element repeats that element.
    if len(data) > size and data.startswith(memoryview(data)[size:]):
        return builtin.DenseElementsAttr.get(data[:size], attr.type)
    return attr


def dense_elements_attr_is_splat(attr: builtin.DenseElementsAttr) -> bool:
    return len(attr.data) == element_size(attr.type)


def dense_elements_attr_integers(attr: builtin.DenseElementsAttr) -> Sequence[int]:
    return _every(stored_integers(attr), attr.is_splat, attr.type)


def dense_elements_attr_floats(attr: builtin.DenseElementsAttr) -> Sequence[float]:
    return _every(_stored_floats(attr), attr.is_splat, attr.type)


def dense_strings_attr_strings(attr: builtin.DenseStringsAttr) -> Sequence[str]:
    return _every(tuple(attr.values), len(attr.values) == 1, attr.type)


def _every(stored: tuple[T, ...], is_splat: bool, type_: builtin.RankedType) -> Sequence[T]:
    count = element_count(type_)
    return Splat(stored, count) if is_splat and count != 1 else stored


def _stored(values: Sequence[T], type_: builtin.RankedType) -> Sequence[T]:
    """A splat that fills `type_` is not spelled out."""
    parts = 2 if isinstance(type_.element_type, builtin.ComplexType) else 1
    fits = isinstance(values, Splat) and len(values.unit) <= parts
    return tuple(values[:parts]) if fits and len(values) == parts * element_count(type_) else values


def stored_integers(attr: builtin.DenseElementsAttr) -> tuple[int, ...]:
    scalar = _integer_scalar(attr.type)
    bits, sign = unpack(attr.data, scalar), 1 << integers.width_of(scalar) >> 1
    if not bits or max(bits) < sign or not integers.is_stored_signed(scalar):
        return bits
    return tuple([(each ^ sign) - sign for each in bits])


def _stored_floats(attr: builtin.DenseElementsAttr) -> tuple[float, ...]:
    scalar = _float_scalar(attr.type)
    if scalar.format in _FLOAT_CODES:
        count = len(attr.data) // scalar_size(scalar)
        values = struct.unpack(f"<{count}{_FLOAT_CODES[scalar.format]}", attr.data)
        if not math.isnan(sum(values)):  # `struct` may change the bits of a NaN
            return values
    return tuple(map(FORMATS[scalar.format].decode, unpack(attr.data, scalar)))


def dense_elements_attr_of_integers(
    values: Sequence[int], type: builtin.RankedType
) -> builtin.DenseElementsAttr:
    values = coerce(_stored(values, type), int, 1)
    return builtin.DenseElementsAttr.get(pack_integers(values, _integer_scalar(type)), type)


def dense_elements_attr_of_floats(
    values: Sequence[float], type: builtin.RankedType
) -> builtin.DenseElementsAttr:
    values = coerce(_stored(values, type), float, 1)
    return builtin.DenseElementsAttr.get(pack_floats(values, _float_scalar(type)), type)


def _integer_scalar(type_: builtin.RankedType) -> integers.IntegerLike:
    scalar = _numeric_scalar(type_)
    if isinstance(scalar, builtin.FloatType):
        raise VerifyError(f"{type_} holds floats; use `floats` and `of_floats`")
    return scalar


def _float_scalar(type_: builtin.RankedType) -> builtin.FloatType:
    scalar = _numeric_scalar(type_)
    if not isinstance(scalar, builtin.FloatType):
        raise VerifyError(f"{type_} holds integers; use `integers` and `of_integers`")
    return scalar


def dense_strings_attr_verify(attr: builtin.DenseStringsAttr) -> None:
    if scalar_of(attr.type.element_type) is not None:
        raise VerifyError(f"the elements of {attr.type} are numbers; use DenseElementsAttr")
    count = element_count(attr.type)
    if len(attr.values) not in (1, count):
        raise VerifyError(
            f"{attr.type} takes a string for each element, or one for all, not {len(attr.values)}"
        )


def dense_strings_attr_canonical(attr: builtin.DenseStringsAttr) -> builtin.DenseStringsAttr:
    if len(attr.values) > 1 and len(set(attr.values)) == 1:
        return builtin.DenseStringsAttr.get(attr.values[:1], attr.type)
    return attr


def sparse_elements_attr_verify(attr: builtin.SparseElementsAttr) -> None:
    shape, indices, values = static_shape(attr.type), attr.indices.type, attr.values.type
    rank = len(shape)
    if len(values.shape) != 1 or values.element_type is not attr.type.element_type:
        raise VerifyError(f"sparse values are a flat list of {attr.type.element_type}")
    (count,) = values.shape
    if indices.element_type is not builtin.IntegerType.get(64, context=attr.context):
        raise VerifyError(f"sparse indices are of type i64, not {indices.element_type}")
    if indices.shape != (count, rank) and not (rank == 1 and indices.shape == (count,)):
        raise VerifyError(
            f"{count} values in {attr.type} need {count} indices of {rank} coordinates each,"
            f" but the indices have the shape {list(indices.shape)}"
        )
    coordinates = stored_integers(attr.indices) if count else ()
    for axis, size in enumerate(shape):
        along = coordinates if attr.indices.is_splat else coordinates[axis::rank]
        for coordinate in along:
            if not 0 <= coordinate < size:
                raise VerifyError(
                    f"the index {coordinate} lies outside dimension {axis} of {attr.type}"
                )


def dense_integers(values: Sequence[int], type_: builtin.RankedType) -> builtin.DenseElementsAttr:
    return builtin.DenseElementsAttr.of_integers(values, type_)
