"""Large data in hex. Text is copied at each level that it nests in, so a stand-in takes its place
until the whole is written out."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator

_STEP = 1 << 16  # bytes: few enough to stay in the processor's cache
_MOST_IN_PLACE = 512  # bytes
_INDEX_DIGITS = 8


def hex_digits(data: bytes | memoryview) -> str:
    return data.hex().upper()


class DeferredHex:
    """A stand-in is random hex digits, so no other text holds it, and no quoting changes it."""

    __slots__ = ("_data", "_mark")

    def __init__(self) -> None:
        self._data: list[bytes] = []
        self._mark = ""

    def digits(self, data: bytes) -> str:
        if len(data) <= _MOST_IN_PLACE:
            return hex_digits(data)
        self._mark = self._mark or hex_digits(os.urandom(16))
        self._data.append(data)
        return f"{self._mark}{len(self._data) - 1:0{_INDEX_DIGITS}}"

    def pieces(self, text: str) -> Iterator[str]:
        """`text`, with the digits for each stand-in."""
        first, *rest = text.split(self._mark) if self._data else [text]
        yield first
        for piece in rest:
            data = memoryview(self._data[int(piece[:_INDEX_DIGITS])])
            for start in range(0, len(data), _STEP):
                yield hex_digits(data[start : start + _STEP])
            yield piece[_INDEX_DIGITS:]
