"""Inputs on which a pattern seems to be wrong, for someone who can run ops to confirm."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import attrs

from irdef.model.definitions import Op

from .values import Item


@attrs.frozen
class Input:
    """A number is given by its bits. In a complex one, the real part is the low half."""

    name: str
    type: Item
    bits: int | None  # None for poison
    is_constant: bool


@attrs.frozen
class Made:
    """A constant of the replacement."""

    name: str
    type: Item
    bits: int


@attrs.frozen
class Step:
    op: Op
    operands: Sequence[str]
    results: Mapping[str, Item]
    attributes: Mapping[str, Any]  # an `Item`, or True for a unit
    # If it may give either zero, the bits of the results that the example needs of it.
    zeros: Sequence[int] = ()


@attrs.frozen
class Example:
    index_width: int
    inputs: Sequence[Input]
    source: Sequence[Step]  # the last is the op that is replaced
    replacement: Sequence[Made | Step]
    results: Sequence[str] | None  # of the replacement, or None if making that fails
