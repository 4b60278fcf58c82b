"""Passes over the model recurse. The parser's and the resolver's limits bound how deep."""

import contextlib
import sys
from collections.abc import Iterator

_FRAMES = 60_000  # 50 definitions that build on each other, each nested 100 deep


@contextlib.contextmanager
def room_to_recurse() -> Iterator[None]:
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(max(limit, _FRAMES))
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
