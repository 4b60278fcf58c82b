"""The private parts of the runtime that builtin, alone among dialects, may use."""

from irdef.runtime._core import Elide, Metadata
from irdef.runtime._getters import reads_slots
from irdef.runtime._interfaces import offers
from irdef.runtime._limits import MAX_NESTING, room_to_recurse
from irdef.runtime._plain import as_index, buffer_of, is_array, plain
from irdef.runtime._support.building import coerce
from irdef.runtime._support.splat import Splat
from irdef.runtime._text._spelling import integer_value, string_value, to_bytes
from irdef.runtime._text._tokens import token
from irdef.runtime._uniqued import own_key

__all__ = [
    "MAX_NESTING",
    "Elide",
    "Metadata",
    "Splat",
    "as_index",
    "big_integer",
    "buffer_of",
    "coerce",
    "is_array",
    "offers",
    "own_key",
    "plain",
    "reads_slots",
    "room_to_recurse",
    "string_value",
    "to_bytes",
    "token",
]


def big_integer(literal: str) -> int:
    """A decimal or hex literal of any length, with its sign."""
    return -integer_value(literal[1:]) if literal[0] == "-" else integer_value(literal)
