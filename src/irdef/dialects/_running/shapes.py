"""The sizes, slices and loops that several dialects have in common."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from irdef.dialects import builtin
from irdef.interpreter import RunError, UndefinedBehavior
from irdef.runtime import Type


def declared_shape(type_: Type) -> Sequence[Any]:
    assert isinstance(type_, builtin.RankedType)
    return type_.shape


def static_shape(type_: Type) -> Sequence[int]:
    if not all(isinstance(size, int) for size in declared_shape(type_)):
        raise RunError(f"nothing says what the sizes of {type_} are")
    return declared_shape(type_)


def element_type(type_: Type) -> Type:
    return type_.element_type if isinstance(type_, builtin.ShapedType) else type_


def shape_of(type_: Type, dynamic: Sequence[int]) -> list[int]:
    """A type's shape, with each `?` filled in."""
    rest = iter(dynamic)
    return [size if isinstance(size, int) else next(rest) for size in declared_shape(type_)]


def require_shape(shape: Sequence[int], type_: Type) -> None:
    if isinstance(type_, builtin.RankedType) and (
        len(shape) != len(type_.shape)
        or any(isinstance(a, int) and a != b for a, b in zip(type_.shape, shape, strict=True))
    ):
        raise UndefinedBehavior(f"the shape {list(shape)} is not that of {type_}")


def require_same_shape(first: Sequence[int], second: Sequence[int]) -> None:
    if tuple(first) != tuple(second):
        raise UndefinedBehavior(f"the shapes {list(first)} and {list(second)} differ")


def require_same_count(old: Sequence[int], new: Sequence[int]) -> None:
    if math.prod(old) != math.prod(new) or min(new, default=0) < 0:
        raise UndefinedBehavior(f"the shape {list(old)} cannot become {list(new)}")


def require_inside(indices: Sequence[int], shape: Sequence[int]) -> None:
    for index, size in zip(indices, shape, strict=True):
        if not 0 <= index < size:
            message = f"the index {list(indices)} is out of bounds for the shape {list(shape)}"
            raise UndefinedBehavior(message)


def dimension(shape: Sequence[int], axis: int) -> int:
    if not 0 <= axis < len(shape):
        raise UndefinedBehavior(f"the shape {list(shape)} has no dimension {axis}")
    return shape[axis]


def slices(
    shape: Sequence[int], offsets: Sequence[int], sizes: Sequence[int], strides: Sequence[int]
) -> tuple[Any, ...]:
    """The NumPy index of a slice that must be in bounds. A stride of 0 gives just one element."""
    index = []
    for limit, offset, size, stride in zip(shape, offsets, sizes, strides, strict=True):
        last = offset + (size - 1) * stride
        if size < 0 or (size and not (0 <= offset < limit and 0 <= last < limit)):
            what = f"{size} element(s) from {offset} in steps of {stride}"
            raise UndefinedBehavior(f"a slice of {what} is out of bounds for the size {limit}")
        stop = last + 1 if stride >= 0 else last - 1 if last else None
        index.append(slice(offset, stop, stride or 1) if size else slice(0))
    return (*index, ...)


def kept_axes(sizes: Sequence[Any], type_: Type) -> list[int]:
    """Which of a slice's sizes its type keeps. The others are a constant 1."""
    shape, kept = declared_shape(type_), list[int]()
    for axis, size in enumerate(sizes):
        if len(kept) < len(shape) and (size != 1 or shape[len(kept)] == 1):
            kept.append(axis)
    return kept


def steps(lower: int, upper: int, step: int) -> range:
    if step <= 0:
        raise UndefinedBehavior(f"its step is {step}, and must be positive")
    return range(lower, upper, step)


def points(ranges: Sequence[range]) -> Iterator[tuple[int, ...]]:
    """As `itertools.product`, which would first write each range out."""
    if not ranges:
        return iter([()])
    return (
        ((*outer, i) for outer in points(ranges[:-1]) for i in ranges[-1])
        if all(ranges)
        else iter(())
    )
