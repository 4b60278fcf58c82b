"""Counting uses without listing them, since a value or a block may have very many."""

from __future__ import annotations

from irdef.runtime import Block, Value


def is_unused(item: Value | Block) -> bool:
    return item._uses is None
