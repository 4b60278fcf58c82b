"""What passes need to know of an op's effects, as bits."""

from __future__ import annotations

from irdef.runtime import EffectKind, Operation
from irdef.runtime._traversal import push_region

READS = 1
WRITES = 2
MANAGES = 4  # allocates or frees
OBSERVABLE = 8  # the op is needed even if its results are not
_ANYTHING = READS | WRITES | MANAGES | OBSERVABLE
_TELLING = ("NoMemoryEffect", "RecursiveMemoryEffects")
_NEVER_PLAIN = ("RecursiveMemoryEffects", "Symbol", "Terminator")

_BITS = {
    EffectKind.READ: READS,
    EffectKind.WRITE: WRITES | OBSERVABLE,
    EffectKind.ALLOCATE: MANAGES | OBSERVABLE,
    EffectKind.FREE: MANAGES | OBSERVABLE,
}


class Effects:
    """Remembers the answer for each op with regions, so that depth costs nothing extra."""

    def __init__(self) -> None:
        self._nested: dict[Operation, int] = {}

    def of(self, op: Operation) -> int:
        if "RecursiveMemoryEffects" not in op.TRAITS:
            return _own(op)
        if op not in self._nested:
            self._summarize(op)
        return self._nested[op]

    def forget(self, op: Operation) -> None:
        self._nested.pop(op, None)

    def forget_all(self) -> None:
        self._nested.clear()

    def is_removable(self, op: Operation) -> bool:
        """Whether the op may go once its results are unused."""
        traits = op.TRAITS
        if "Terminator" in traits or "Symbol" in traits or op.successors:
            return False
        return not self.of(op) & OBSERVABLE

    def _summarize(self, root: Operation) -> None:
        found = [(root, root)]  # each op whose insides count, and the one around it
        for holder, _ in found:
            bits = _own(holder)
            for region in holder.regions:
                for op in push_region([], region):
                    if "RecursiveMemoryEffects" not in op.TRAITS:
                        bits |= _own(op)
                    elif op in self._nested:
                        bits |= self._nested[op]
                    else:
                        found.append((op, holder))
            self._nested[holder] = bits
        for holder, outer in reversed(found):
            self._nested[outer] |= self._nested[holder]


def _own(op: Operation) -> int:
    effects = op._effects()
    if effects is None:
        return _ANYTHING
    if not effects:
        return 0
    # Nothing else can see what an op does to memory that it has just allocated.
    private = {
        value
        for kind, value in effects
        if kind is EffectKind.ALLOCATE and value is not None and value.owner is op
    }
    bits = 0
    for kind, value in effects:
        bits |= _BITS[kind] & ~OBSERVABLE if value in private else _BITS[kind]
    return bits


def declares_effects(cls: type[Operation]) -> bool:
    """Whether it has `effects` or the hook, which outweigh whatever its traits allow."""
    return cls._effects is not Operation._effects


def is_plain(cls: type[Operation]) -> bool:
    """Whether the ops of a class do nothing but compute their results."""
    traits = cls.TRAITS
    return (
        "NoMemoryEffect" in traits and traits.isdisjoint(_NEVER_PLAIN) and not declares_effects(cls)
    )


def is_opaque(cls: type[Operation]) -> bool:
    """Whether the ops of a class say nothing of their effects, and so may have any."""
    return not declares_effects(cls) and cls.TRAITS.isdisjoint(_TELLING)
