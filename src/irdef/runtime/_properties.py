"""Properties that are not attributes. An op may have a discardable attribute of the same name."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TypeVar

T = TypeVar("T")


class Namesake(str):
    """The key of such an attribute. It prints as the name does, but is not equal to it."""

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
