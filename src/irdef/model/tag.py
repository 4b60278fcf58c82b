"""The base of the compiler's enums."""

import enum


class Tag(enum.Enum):
    """A member hashes by identity. `Enum` runs Python code for each look-up in a dict or a set."""

    __hash__ = object.__hash__
