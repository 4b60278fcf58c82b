"""Common subexpression elimination, which makes the same choices as MLIR's."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cache
from typing import Any, TypeAlias

from irdef.runtime import Operation, UnregisteredOp, Value
from irdef.runtime._dominance import in_dominance_order, is_graph
from irdef.runtime._inspection import attributes_of, blocks_of, is_unused
from irdef.runtime._limits import gc_paused
from irdef.runtime._making import inherit_location

from ._constants import is_scope
from ._effects import READS, WRITES, Effects, is_opaque, is_plain
from ._pass import define_pass
from ._substitution import substitute

Known: TypeAlias = dict[object, Operation]
Task: TypeAlias = Iterator["Task"]


@define_pass("cse")
def cse(op: Operation) -> None:
    """Replace each op by an equal one that dominates it, and remove unused ones."""
    with gc_paused():
        _Eliminator(op).run()


class _Eliminator:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._effects = Effects()
        self._plain: set[type[Operation]] = set()
        self._opaque: set[type[Operation]] = set()
        self._dead: list[Operation] = []  # erased last, so that their uses count until then
        self._replacements: dict[Value[Any], Value[Any]] = {}
        self._stale: set[Operation] = set()  # the ops that have yet to take their replacements
        self._pinned: set[Operation] = set()  # the known ops of graphs
        self._key_of = cache(_key)  # a large op may be the first for many small ones
        self._body_keys: dict[Operation, object] = {}

    def run(self) -> None:
        tasks = [self._inside(self._root, None)]
        while tasks:
            nested = next(tasks[-1], None)
            if nested is None:
                tasks.pop()
            else:
                tasks.append(nested)
        self._finish()

    def _finish(self) -> None:
        for op in self._stale:
            substitute(op, self._replacements)
        for op in self._dead:
            op.erase()  # it is met before any op around it
        self._stale.clear()
        self._dead.clear()
        self._replacements.clear()

    def _inside(self, holder: Operation, outer: Known | None) -> Task:
        """Visit each region down its dominator tree. `known` grows and shrinks as a stack.

        Few ops share their operands, so the first is known by those alone, in any order, or by
        its attributes if it has none. Only the later ones pay for a whole key.
        """
        stale, plain, opaque, dead = self._stale, self._plain, self._opaque, self._dead
        is_top = holder is self._root
        known: Known = outer or {}
        table: Known | None
        key: Any
        for region in holder.regions:
            in_graph = is_graph(region)
            sizes = [len(known)]  # at the start, and after each block that dominates the next
            for block, depth in in_dominance_order(region):
                if depth + 1 < len(sizes):
                    del sizes[depth + 1 :]
                    _shrink(known, sizes[-1])
                reads: Known = {}  # the reading ops of this block since the last write
                following = block.first
                while (op := following) is not None:
                    following = op.next_op
                    if stale and op in stale:
                        stale.remove(op)
                        substitute(op, self._replacements)
                    kind = type(op)
                    if regions := op.regions:
                        is_apart = is_top and not (dead or stale) and _is_sealed(op)
                        is_closed = is_scope(op) or "KeepsOps" in op.TRAITS
                        yield self._inside(op, None if is_closed else known)
                        if is_apart:  # while its ops are still in the processor's cache
                            self._finish()
                    if kind in opaque:
                        reads.clear()
                        continue
                    if kind in plain and not regions and op.results:
                        if is_unused(op):
                            dead.append(op)
                            continue
                        table = known
                    elif "Terminator" in op.TRAITS:
                        continue
                    else:
                        table = self._table_for(op, known, reads)
                        if table is None:
                            continue
                    key = op.operands
                    if len(key) != 2:
                        key = frozenset(key or attributes_of(op).values())
                    elif (swapped := (key[1], key[0])) in table:
                        key = swapped
                    first = table.setdefault(key, op)
                    if first is not op and (twin := self._twin(op, first, key, table)) is not op:
                        self._merge(op, twin)
                    elif in_graph and self._may_merge(op):
                        self._pinned.add(op)
                sizes.append(len(known))
            if known is outer:
                _shrink(known, sizes[0])
            else:
                known.clear()

    def _table_for(self, op: Operation, known: Known, reads: Known) -> Known | None:
        """Where to look for the op's twin. None if it is dead, or can have none."""
        effects = self._effects
        if reads and effects.of(op) & WRITES:
            reads.clear()
        if is_unused(op) and effects.is_removable(op):
            self._dead.append(op)
            return None
        if "RecursiveMemoryEffects" in op.TRAITS:
            return known  # its effects are dear to find, so they wait until it may have a twin
        bits = effects.of(op)
        if not bits and is_plain(type(op)):
            self._plain.add(type(op))
        elif bits & WRITES and is_opaque(type(op)):
            self._opaque.add(type(op))
        return reads if bits == READS else None if bits else known

    def _may_merge(self, op: Operation) -> bool:
        if "RecursiveMemoryEffects" in op.TRAITS and self._effects.of(op):
            return False
        return not op.regions or all(len(blocks_of(region)) < 2 for region in op.regions)

    def _twin(self, op: Operation, first: Operation, operands: object, table: Known) -> Operation:
        """The known op that equals this one, or else itself. `first` has the same `operands`."""
        if type(first) is not type(op):
            first = table.setdefault((type(op), operands), op)
            if first is op:
                return op
        key = _key(op)
        if self._key_of(first) != key:
            first = table.setdefault(key, op)
        if first is op or not self._may_merge(op):
            return op
        # Bodies are compared only once two ops agree in all else.
        if not op.regions or self._body_key(first) == self._body_key(op):
            return first
        return table.setdefault((key, self._body_key(op)), op)

    def _body_key(self, root: Operation) -> object:
        """All that is in an op's regions, with what they define numbered in order."""
        if root in self._body_keys:
            return self._body_keys[root]
        ops = list(root.walk())
        numbers: dict[Any, int] = {}
        parts: list[object] = []
        for op in ops:
            defined: list[object] = list(op.results)
            for region in op.regions:
                parts.append(len(blocks_of(region)))
                for block in region.blocks:
                    parts += (len(block.operations), tuple([a.type for a in block.arguments]))
                    defined += (block, *block.arguments)
            for item in defined:
                numbers[item] = -len(numbers) - 1  # no `id` is negative
        for op in ops[1:]:
            used = [numbers.get(item) or id(item) for item in (*op.operands, *op.successors)]
            parts += (
                op.name,
                op.properties if isinstance(op, UnregisteredOp) else None,
                tuple(used),
                tuple([result.type for result in op.results]),
                frozenset(attributes_of(op).items()),
                len(op.regions),
            )
        key = self._body_keys[root] = tuple(parts)
        return key

    def _merge(self, op: Operation, twin: Operation) -> None:
        users: set[Operation] = set()
        for result in op.results:
            users.update(result.users)
        # Only in a graph can a user come first. It is known by its operands, so it keeps them.
        pinned = {user for user in users & self._pinned if user.parent_block is op.parent_block}
        if pinned:  # as in MLIR, so does a later user that equals such a one
            for user in users & self._stale:
                substitute(user, self._replacements)
            keys = {_key(user) for user in pinned if not user.regions}
            pinned |= {user for user in users if _key(user) in keys}
        for result in op.results:
            self._replacements[result] = twin.results[result.index]
        self._stale |= users - pinned
        inherit_location(twin, op, if_unknown=True)
        if not pinned:
            self._dead.append(op)


def _is_sealed(op: Operation) -> bool:
    """Whether it is like a function in a module: nothing else depends on what it holds."""
    return "IsolatedFromAbove" in op.TRAITS and is_opaque(type(op))


def _key(op: Operation) -> object:
    operands = op.operands
    if len(operands) > 1 and "Commutative" in op.TRAITS and "KeepsOperandOrder" not in op.TRAITS:
        operands = tuple(sorted(operands, key=id))
    types = [result.type for result in op.results]
    return (type(op), operands, frozenset(attributes_of(op).items()), len(op.regions), *types)


def _shrink(known: Known, size: int) -> None:
    for _ in range(len(known) - size):
        known.popitem()
