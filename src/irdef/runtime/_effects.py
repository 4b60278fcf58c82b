"""What ops do to memory."""

from __future__ import annotations

from enum import Enum

from irdef._typing import TYPE_CHECKING, Any, NamedTuple

from ._traversal import push_region

if TYPE_CHECKING:
    from ._operation import Operation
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


def effects_of(op: Operation) -> tuple[Effect, ...] | None:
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
