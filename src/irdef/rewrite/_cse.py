"""Common subexpression elimination, which makes the same choices as MLIR's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime import Operation, UnknownLoc
from irdef.runtime._dominance import _dominator_tree, _is_graph
from irdef.runtime._limits import gc_paused

from ._constants import is_scope
from ._dead_code import erase_ops
from ._effects import READS, WRITES, Effects, is_unused
from ._pass import define_pass
from ._substitution import substitute

if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import TypeAlias

    from irdef.runtime import Block, Region, Value

    Known: TypeAlias = dict[object, Operation]
    # A generator that yields each nested task, so that depth costs no stack.
    Task: TypeAlias = Iterator["Task"]


@define_pass("cse")
def cse(op: Operation) -> None:
    """Replace each op by an equal one that dominates it, and remove unused ones."""
    with gc_paused():
        _Eliminator().run(op)


class _Eliminator:
    def __init__(self) -> None:
        self._effects = Effects()
        self._dead: list[Operation] = []  # erased last, so that their uses count until then
        self._replacements: dict[Value[Any], Value[Any]] = {}
        self._stale: set[Operation] = set()  # the ops that have yet to take their replacements
        self._attribute_keys: dict[int, object] = {}
        self._body_keys: dict[Operation, object] = {}

    def run(self, root: Operation) -> None:
        tasks = [self._region(region, {}) for region in root._regions]
        while tasks:
            nested = next(tasks[-1], None)
            if nested is None:
                tasks.pop()
            else:
                tasks.append(nested)
        for op in self._stale:
            substitute(op, self._replacements)
        erase_ops(self._dead)

    def _region(self, region: Region, known: Known) -> Task:
        """Visit the blocks down the dominator tree. `known` grows and shrinks as a stack."""
        if region._first is None:
            return
        tree = _dominator_tree(region._first) if region._length > 1 else {region._first: range(1)}
        outer = len(known)
        scopes: list[tuple[int, int]] = []  # where a block's subtree ends, and the size before it
        for block, span in sorted(tree.items(), key=lambda item: item[1].start):
            while scopes and scopes[-1][0] <= span.start:
                _shrink(known, scopes.pop()[1])
            scopes.append((span.stop, len(known)))
            yield self._block(block, known, _is_graph(region))
        _shrink(known, outer)

    def _block(self, block: Block, known: Known, is_graph: bool) -> Task:
        effects = self._effects
        reads: Known = {}  # the reading ops of this block since the last write
        filed: set[Operation] = set()  # in a graph, earlier ops, which must keep their operands
        for op in block._listed():
            if op in self._stale:
                self._stale.remove(op)
                substitute(op, self._replacements)
            if op._regions:
                inner = {} if is_scope(op) else known
                for region in op._regions:
                    yield self._region(region, inner)
            bits = effects.of(op)
            if bits & WRITES:
                reads.clear()
            if is_unused(op) and effects.is_removable(op):
                self._dead.append(op)
            elif "Terminator" not in op.TRAITS and (
                not bits or (bits == READS and "RecursiveMemoryEffects" not in op.TRAITS)
            ):
                twin = self._twin(op, reads if bits else known)
                if twin is not op:
                    self._merge(op, twin, filed)
                elif is_graph:
                    filed.add(op)

    def _twin(self, op: Operation, known: Known) -> Operation:
        """An equal op among the known ones. Without one, `op` joins them."""
        operands = op._operands
        if "Commutative" in op.TRAITS:
            operands = tuple(sorted(operands, key=id))
        results = op._results
        types = results[0]._type if len(results) == 1 else tuple([r._type for r in results])
        key = (type(op), operands, types, self._attribute_key(op))
        if not op._regions:
            return known.setdefault(key, op)
        if any(region._length > 1 for region in op._regions):
            return op
        # Bodies are compared only once two ops agree in all else.
        first = known.setdefault(key, op)
        if first is op or self._body_key(first) == self._body_key(op):
            return first
        return known.setdefault((key, self._body_key(op)), op)

    def _attribute_key(self, op: Operation) -> object:
        attributes = op._attributes
        if not attributes:
            return None
        key = self._attribute_keys.get(id(attributes))
        if key is None:
            key = self._attribute_keys[id(attributes)] = frozenset(attributes.items())
        return key

    def _body_key(self, root: Operation) -> object:
        """All that is in an op's regions, with what they define numbered in order."""
        if root in self._body_keys:
            return self._body_keys[root]
        ops = list(root.walk())
        numbers: dict[Any, int] = {}
        parts: list[object] = []
        for op in ops:
            defined: list[object] = list(op._results)
            for region in op._regions:
                parts.append(region._length)
                for block in region.blocks:
                    parts += (block._count(), tuple([a._type for a in block._arguments]))
                    defined += (block, *block._arguments)
            for item in defined:
                numbers[item] = -len(numbers) - 1  # no `id` is negative
        for op in ops[1:]:
            used = [numbers.get(item) or id(item) for item in op._operands + op._successors]
            parts += (
                op.name,
                None if op._REGISTERED else getattr(op, "properties", None),
                tuple(used),
                tuple([result._type for result in op._results]),
                self._attribute_key(op),
                len(op._regions),
            )
        key = self._body_keys[root] = tuple(parts)
        return key

    def _merge(self, op: Operation, twin: Operation, filed: set[Operation]) -> None:
        self._replacements.update(zip(op._results, twin._results, strict=True))
        users = {user for result in op._results for user in result._users()}
        self._stale |= users - filed
        if twin._location is None or isinstance(twin._location, UnknownLoc):
            twin._location, twin._offset = op._location, op._offset
        if users.isdisjoint(filed):
            self._dead.append(op)


def _shrink(known: Known, size: int) -> None:
    for _ in range(len(known) - size):
        known.popitem()
