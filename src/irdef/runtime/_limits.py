"""Limits on the size of IR, and the interpreter settings that big IR needs."""

from __future__ import annotations

import gc
import os
import sys
from _thread import RLock, get_ident
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Callable

MAX_NESTING = 1_000
"""How deep regions in text, and types and attributes anywhere, may nest."""

MAX_EXPANDED_SIZE = 2**28
"""How big the parts of a type or attribute may be, each counted as often as it would print."""

_FRAMES_PER_LEVEL = 24


class _SharedSetting:
    """A process-wide setting, held while at least one thread and at most `most` are inside."""

    def __init__(self, change: Callable[[], Callable[[], object]], most: int = sys.maxsize) -> None:
        self._change = change
        self._most = most
        self._restore: Callable[[], object] | None = None
        self._depths: dict[int, int] = {}  # by thread
        self._lock = RLock()
        if hasattr(os, "register_at_fork"):
            os.register_at_fork(after_in_child=self._forget_other_threads)

    def __enter__(self) -> None:
        self._count(1)

    def __exit__(self, *exception: object) -> None:
        self._count(-1)

    def _count(self, step: int) -> None:
        thread, depths = get_ident(), self._depths
        with self._lock:
            if depth := depths.pop(thread, 0) + step:
                depths[thread] = depth
            if 0 < len(depths) <= self._most:
                self._restore = self._restore or self._change()
            elif restore := self._restore:
                self._restore = None
                restore()

    def _forget_other_threads(self) -> None:
        self._lock = RLock()
        self._depths = {get_ident(): self._depths.get(get_ident(), 0)}
        self._count(0)


def _raise_recursion_limit() -> Callable[[], object]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(raised := limit + MAX_NESTING * _FRAMES_PER_LEVEL)

    def restore() -> None:
        if sys.getrecursionlimit() == raised:  # else the program has set its own since
            sys.setrecursionlimit(limit)

    return restore


def _pause_collector() -> Callable[[], object]:
    was_enabled = gc.isenabled()
    gc.disable()
    return gc.enable if was_enabled else lambda: None


_ROOM = _SharedSetting(_raise_recursion_limit)
_PAUSE = _SharedSetting(_pause_collector, most=1)  # pauses that overlap would never end


def room_to_recurse() -> _SharedSetting:
    """Let Python code recurse through `MAX_NESTING` levels of IR, for a `with` block."""
    return _ROOM


def gc_paused() -> _SharedSetting:
    """Pause the cycle collector, which would scan IR again and again while it is being made."""
    return _PAUSE
