"""What ops do to memory."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

from irdef import runtime as ir

from ._traversal import push_region
from ._values import Value


class EffectKind(Enum):
    READ = "read"
    WRITE = "write"
    ALLOCATE = "allocate"
    FREE = "free"


class Effect(NamedTuple):
    """An effect on the memory that `value` refers to, or on any memory if it is None."""

    kind: EffectKind
    value: Value[Any] | None = None


def effects_of(op: ir.Operation) -> tuple[Effect, ...] | None:
    effects: list[Effect] = []
    pending = [op]
    while pending:
        op = pending.pop()
        own = op._effects()
        if own is None:
            return None
        effects += own
        if "RecursiveMemoryEffects" in op.TRAITS:
            for region in reversed(op._regions):
                push_region(pending, region)
    return tuple(effects)
