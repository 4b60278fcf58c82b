"""Limits on the size of IR, and the interpreter settings that big IR needs."""

from __future__ import annotations

import gc
import sys
from _thread import allocate_lock

from irdef._typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

MAX_NESTING = 1_000
"""How deep regions in text, and types and attributes anywhere, may nest."""

MAX_EXPANDED_SIZE = 2**28
"""How big the parts of a type or attribute may be, each counted as often as it would print."""

_FRAMES_PER_LEVEL = 24


class _SharedSetting:
    """A process-wide setting, held from the first entry to the last exit on any thread."""

    def __init__(self, change: Callable[[], Callable[[], object]]) -> None:
        self._change = change
        self._restore: Callable[[], object] = _nothing
        self._holders = 0
        self._lock = allocate_lock()

    def __enter__(self) -> None:
        with self._lock:
            if not self._holders:
                self._restore = self._change()
            self._holders += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._holders -= 1
            if not self._holders:
                self._restore()


def _nothing() -> None:
    pass


def _raise_recursion_limit() -> Callable[[], object]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + MAX_NESTING * _FRAMES_PER_LEVEL)
    return lambda: sys.setrecursionlimit(limit)


def _pause_collector() -> Callable[[], object]:
    restore = gc.enable if gc.isenabled() else _nothing
    gc.disable()
    return restore


_ROOM = _SharedSetting(_raise_recursion_limit)
_PAUSE = _SharedSetting(_pause_collector)


def room_to_recurse() -> _SharedSetting:
    """Let Python code recurse through `MAX_NESTING` levels of IR, for a `with` block."""
    return _ROOM


def gc_paused() -> _SharedSetting:
    """Pause the cycle collector, which would scan IR again and again while it is being made."""
    return _PAUSE
