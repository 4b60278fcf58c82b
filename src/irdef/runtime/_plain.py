"""Which Python values count as numbers and lists. NumPy's do, by the protocols that they follow."""

from __future__ import annotations

import operator
import sys
from collections.abc import Iterable, Mapping, Set
from enum import Enum
from typing import Any, Protocol, TypeVar

from ._errors import expected

T = TypeVar("T")

PLAIN = frozenset({int, float, bool, str, bytes, tuple, type(None)})
hook_classes: set[type] = set()
"""A dialect stores instances of these as they are, whatever protocols they follow."""


def plain(value: Any) -> Any:
    """The bool, int, float, str, bytes or tuple that `value` counts as, else `value` itself.

    A list's items are left as they are, and so is a member of an enum.
    """
    kind = type(value)
    if kind in PLAIN:
        return value
    if kind is list:
        return tuple(value)
    if isinstance(value, Enum):
        return value
    if isinstance(value, str):
        return str.__str__(value)
    if _is_bytes(value):
        return bytes(value)
    if (items := items_of(value)) is not None:  # before numbers: an array has `__index__` too
        return tuple(items)
    return _number(value) if hasattr(kind, "__index__") or hasattr(kind, "__float__") else value


def as_parameter(value: Any) -> Any:
    return plain(value) if hook_classes.isdisjoint(type(value).__mro__) else value


def with_enums_as_integers(value: Any) -> Any:
    """With an int for each member of a program's own `IntEnum`; `value` itself if it has none."""
    if type(value) is tuple:
        parts = tuple(map(with_enums_as_integers, value))
        return value if all(map(operator.is_, parts, value)) else parts
    is_member = isinstance(value, Enum) and isinstance(value, int)
    if is_member and not hasattr(sys.modules.get(type(value).__module__), "dialect"):
        return int(value)
    return value


def as_tuple(items: Iterable[T], what: str) -> tuple[T, ...]:
    """The items of what must be a list."""
    if (listed := items_of(items)) is None:
        raise expected(what, items)
    return tuple(listed)


def as_index(value: Any, what: str) -> int:
    try:
        return operator.index(value)
    except TypeError:
        raise expected(what, value) from None


def buffer_of(value: Any) -> memoryview | None:
    try:
        return memoryview(value)
    except (
        TypeError,
        ValueError,
        BufferError,
    ):  # NumPy refuses some kinds of item
        return None


class Array(Protocol):
    """For a type checker, what `is_array` admits."""

    def __array__(self) -> Any: ...
    def __len__(self) -> int: ...


def is_array(value: Any) -> bool:
    """Whether it is an array of numbers: NumPy's, or one that NumPy converts, such as JAX's."""
    kind = type(value)
    if not (hasattr(kind, "__array__") and hasattr(kind, "__len__")):
        return False
    return getattr(getattr(value, "dtype", None), "kind", "") not in tuple("OSTU")


def _is_bytes(value: object) -> bool:
    if isinstance(value, memoryview):
        return value.format in "Bc"
    return isinstance(value, (bytes, bytearray))


def items_of(value: Any) -> Iterable[Any] | None:
    """None for what is no list: a set has no order, and text, bytes or a mapping is a slip."""
    if type(value) is tuple or type(value) is list:
        return value
    if isinstance(value, (str, Set, Mapping)) or _is_bytes(value):
        return None
    try:
        items: Iterable[Any] = iter(value)
    except (TypeError, NotImplementedError):
        return None
    return items


def _number(value: Any) -> Any:
    view = buffer_of(value)
    code = "" if view is None else view.format
    if code.endswith("?"):
        return bool(value)
    if "Z" in code or isinstance(value, complex):  # `float` would drop the imaginary part
        return complex(value)
    for convert in (operator.index, float):
        try:
            return convert(value)
        except (TypeError, ValueError, OverflowError):
            continue
    return value
