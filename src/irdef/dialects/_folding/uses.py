"""Counting uses without listing them, since a value or a block may have very many."""

from __future__ import annotations

from irdef.runtime import Block, Value


def is_unused(item: Value | Block) -> bool:
    return item._uses is None


def has_one_use(item: Value | Block) -> bool:
    uses = item._uses
    return not (isinstance(uses, dict) and len(uses) > 1) and len(item._user_of_each_use()) == 1
