"""Constants as lanes: the bits of a scalar, of a splat, or of each element of a container."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeAlias

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks import dense, integers
from irdef.runtime import Attribute, Type, Value

from .integers import unsigned

Constants: TypeAlias = Sequence[Attribute | None]
Folded: TypeAlias = Attribute | Value | None

MAX_LANES = 1024  # a fold copies its constant, which for a large one costs more than it saves
INDEX_WIDTHS = (64, 32)

_CONTAINERS = (builtin.VectorType, builtin.RankedTensorType, builtin.UnrankedTensorType)


def element_of(type_: Type) -> Type:
    return type_.element_type if isinstance(type_, _CONTAINERS) else type_


def widths_of(type_: Type) -> tuple[int, ...]:
    """Each width that the elements may have. A constant is stored at the first."""
    element = type_ if type(type_) is builtin.IntegerType else element_of(type_)
    if type(element) is builtin.IntegerType or type(element) is builtin.FloatType:
        width = element.width
        return (width,) if width else ()
    return INDEX_WIDTHS if type(element) is builtin.IndexType else ()


def lanes_of(attribute: Attribute | None) -> tuple[int, ...]:
    """Nothing, unless this is a constant of numbers that is small enough to fold."""
    if attribute is None:
        return ()
    if isinstance(attribute, builtin.IntegerAttr):
        width = integers.width_of(attribute.type)
        return (unsigned(attribute.value, width),) if width else ()
    if isinstance(attribute, builtin.FloatAttr):
        return (attribute.bits,)
    if isinstance(attribute, builtin.DenseElementsAttr) and widths_of(attribute.type):
        element = attribute.type.element_type
        assert isinstance(element, dense.Scalar)
        if len(attribute.data) <= MAX_LANES * dense.scalar_size(element):
            return dense.unpack(attribute.data, element)
    return ()


def splat_of(attribute: Attribute | None) -> int | None:
    """The bits that all the lanes share."""
    lanes = lanes_of(attribute)
    return lanes[0] if len(lanes) == 1 else None


def from_lanes(lanes: Sequence[int], type_: Type) -> Attribute | None:
    """A constant with these bits; one lane stands for all. None if the type can have none."""
    if not widths_of(type_):
        return None
    if isinstance(type_, integers.IntegerLike):
        return builtin.IntegerAttr.get(integers.wrap(lanes[0], type_), type_)
    if isinstance(type_, builtin.FloatType):
        return builtin.FloatAttr.from_bits(lanes[0], type_)
    if not isinstance(type_, builtin.RankedType) or None in type_.shape or 0 in type_.shape:
        return None
    return builtin.DenseElementsAttr.get(dense.pack(lanes, dense.element_size(type_)), type_)


def map_lanes(
    compute: Callable[..., int | None], constants: Constants, type_: Type
) -> Attribute | None:
    """The constant of `type_` that `compute` gives lane by lane, if it gives every lane."""
    if None in constants:
        return None
    columns = list(map(lanes_of, constants))
    if () in columns:
        return None
    count = max(map(len, columns))
    if count > 1:
        columns = [lanes * (count // len(lanes)) for lanes in columns]
    results = []
    for bits in map(compute, *columns):
        if bits is None:
            return None
        results.append(bits)
    return from_lanes(results, type_)
