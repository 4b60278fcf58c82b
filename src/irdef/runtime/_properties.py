"""From the properties and attributes that a file gives an op, to what the op stores."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from ._errors import VerifyError

if TYPE_CHECKING:
    from ._context import Context
    from ._operation import Operation
    from ._uniqued import Attribute

T = TypeVar("T")


class Namesake(str):
    """The key of a discardable attribute that has the name of a plain property.

    It prints as the name does, but is not equal to it.
    """

    __slots__ = ()

    def __eq__(self, other: object) -> bool:
        return type(other) is Namesake and str.__eq__(self, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return ~str.__hash__(self)

    def __repr__(self) -> str:
        return f"Namesake({str.__repr__(self)})"


def set_apart(attributes: Mapping[str, T], properties: Collection[str]) -> dict[str, T]:
    return {Namesake(key) if key in properties else key: each for key, each in attributes.items()}


def entries_in(properties: Attribute | None) -> dict[str, Attribute]:
    entries = {} if properties is None else properties.context._core.entries_of(properties)
    if entries is None:
        raise VerifyError(f"takes a dictionary as its properties, but got {properties}")
    return entries


def all_attributes(
    context: Context,
    cls: type[Operation],
    entries: dict[str, Attribute],
    others: dict[str, Attribute],
) -> dict[str, Attribute]:
    """A registered op keeps its properties, other attributes and defaults together."""
    entries, others = _respelled(entries, cls), _respelled(others, cls)
    require_properties(entries, cls.PROPERTIES)
    if plain := cls._PLAIN_PROPERTIES:
        others = set_apart(others, plain)
        entries |= {
            name: cls._as_property(name, entries[name]) for name in plain if name in entries
        }
    for name in others:
        if name in entries:
            raise VerifyError(f"has '{name}' as both a property and an attribute; keep one")
    entries |= others
    for name in cls._UNIT_PROPERTIES:
        if entries.get(name) is context._core.to_attribute(False, context):
            del entries[name]
        elif entries.get(name) is context._core.to_attribute(True, context):
            entries[name] = context._core.unit(context)
    return cls._with_defaults(entries, context)


def _respelled(entries: dict[str, Attribute], cls: type[Operation]) -> dict[str, Attribute]:
    """MLIR still reads the older names of the segment sizes."""
    renamed = dict(with_new_names(entries, cls))
    for role in ("operand", "result"):
        old, new = f"{role}_segment_sizes", f"{role}SegmentSizes"
        is_sized = new in cls.PROPERTIES and old not in cls.PROPERTIES
        if is_sized and old in renamed and new not in renamed:
            renamed[new] = renamed.pop(old)
    return renamed


def with_new_names(entries: dict[str, T], cls: type[Operation]) -> dict[str, T]:
    if not cls._FORMERLY:
        return entries
    renamed: dict[str, T] = {}
    for name, value in entries.items():
        if (new := cls._FORMERLY.get(name, name)) in renamed:
            raise VerifyError(f"has '{new}' twice, counting its former names; keep one")
        renamed[new] = value
    return renamed


def require_properties(entries: Iterable[str], declared: Collection[str]) -> None:
    for name in entries:
        if name not in declared:
            known = f"it has {', '.join(map(repr, declared))}" if declared else "it has none"
            raise VerifyError(f"has no property '{name}' ({known}); move it from <{{}}> to {{}}")


def drop_cache(op: Any) -> None:
    """One that differs from what the op computes is data, and stays."""
    with suppress(VerifyError):
        if (given := op._attributes.get(op.cached_name)) and given is op.cached_value:
            op._attributes = {k: a for k, a in op._attributes.items() if k != op.cached_name}
