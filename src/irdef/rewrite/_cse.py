"""Common subexpression elimination, which makes the same choices as MLIR's."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from irdef.runtime import Operation, UnknownLoc
from irdef.runtime._dominance import _dominator_tree, _is_graph
from irdef.runtime._limits import gc_paused
from irdef.runtime._uses import drop_uses

from ._constants import is_scope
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
        _Eliminator(op).run()


class _PlainClasses(dict[type[Operation], bool | None]):
    """For a class whose ops only compute their results, whether they commute. Otherwise None."""

    def __missing__(self, cls: type[Operation]) -> bool | None:
        traits = cls.TRAITS
        is_plain = "NoMemoryEffect" in traits and traits.isdisjoint(("Terminator", "Symbol"))
        self[cls] = "Commutative" in traits if is_plain else None
        return self[cls]


class _Eliminator:
    def __init__(self, root: Operation) -> None:
        self._root = root
        self._effects = Effects()
        self._plain = _PlainClasses()
        self._dead: list[Operation] = []  # erased last, so that their uses count until then
        self._replacements: dict[Value[Any], Value[Any]] = {}
        self._stale: set[Operation] = set()  # the ops that have yet to take their replacements
        self._body_keys: dict[Operation, object] = {}

    def run(self) -> None:
        tasks = [self._region(region, {}) for region in self._root._regions]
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
            if op._regions:
                op.erase()
            elif op._block is not None:  # known to be unused, and met before any op around it
                drop_uses(op, op._operands)
                op._erased = True
                op._block._unlink(op)
        self._stale.clear()
        self._dead.clear()
        self._replacements.clear()

    def _region(self, region: Region, known: Known) -> Task:
        if region._length == 1:
            return self._block(region.entry, known, _is_graph(region))
        return self._blocks(region.entry, known) if region._length else iter(())

    def _blocks(self, entry: Block, known: Known) -> Task:
        """Visit the blocks down the dominator tree. `known` grows and shrinks as a stack."""
        scopes: list[tuple[int, int]] = []  # where a block's subtree ends, and the size before it
        for block, span in sorted(_dominator_tree(entry).items(), key=lambda item: item[1].start):
            while scopes and scopes[-1][0] <= span.start:
                _shrink(known, scopes.pop()[1])
            scopes.append((span.stop, len(known)))
            yield from self._block(block, known, False)

    def _block(self, block: Block, known: Known, is_graph: bool) -> Task:
        stale, plain = self._stale, self._plain
        reads: Known = {}  # the reading ops of this block since the last write
        filed: set[Operation] = set()  # in a graph, earlier ops, which must keep their operands
        following = block._first
        while (op := following) is not None:
            following = op._next
            if op in stale:
                stale.remove(op)
                substitute(op, self._replacements)
            commutes = plain[type(op)]
            twin: Operation | None
            if commutes is None or op._regions or len(op._results) != 1:
                is_apart = (
                    op._regions and not (self._dead or stale) and _stands_apart(op, self._root)
                )
                for region in op._regions:
                    inner = {} if is_scope(op) else known
                    size = len(inner)
                    yield self._region(region, inner)
                    if inner is known:
                        _shrink(known, size)
                if is_apart:  # while its ops are still in the processor's cache
                    self._finish()
                twin = None if "Terminator" in op.TRAITS else self._visit(op, known, reads)
            elif (result := op._results[0])._uses is None:
                self._dead.append(op)
                continue
            else:  # `_visit`, written out for the commonest kind of op
                operands = op._operands
                if commutes and (len(operands) != 2 or id(operands[0]) > id(operands[1])):
                    operands = operands[::-1] if len(operands) == 2 else _ordered(operands)
                attributes = op._attributes
                entries = attributes.items() if len(attributes) < 2 else sorted(attributes.items())
                twin = known.setdefault((type(op), operands, result._type, *entries), op)
            if twin is op:
                if is_graph:
                    filed.add(op)
            elif twin is not None:
                self._merge(op, twin, filed)

    def _visit(self, op: Operation, known: Known, reads: Known) -> Operation | None:
        """An equal op that may replace this one, or itself if it is the first; else None."""
        bits = self._effects.of(op)
        if bits & WRITES:
            reads.clear()
        if is_unused(op) and self._effects.is_removable(op):
            self._dead.append(op)
        elif not bits or (bits == READS and "RecursiveMemoryEffects" not in op.TRAITS):
            return self._twin(op, reads if bits else known)
        return None

    def _twin(self, op: Operation, known: Known) -> Operation:
        operands = op._operands
        if "Commutative" in op.TRAITS:
            operands = _ordered(operands)
        types = tuple([result._type for result in op._results])
        key = (type(op), operands, types, frozenset(op._attributes.items()))
        if not op._regions:
            return known.setdefault(key, op)
        for region in op._regions:
            if region._length > 1:
                return op
        # Bodies are compared only once two ops agree in all else.
        first = known.setdefault(key, op)
        if first is op or self._body_key(first) == self._body_key(op):
            return first
        return known.setdefault((key, self._body_key(op)), op)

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
                frozenset(op._attributes.items()),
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


def _stands_apart(op: Operation, root: Operation) -> bool:
    """Whether it is like a function in a module: nothing else depends on what it holds."""
    is_opaque = op.TRAITS.isdisjoint(("NoMemoryEffect", "RecursiveMemoryEffects"))
    return "IsolatedFromAbove" in op.TRAITS and is_opaque and op.parent is root


def _ordered(operands: tuple[Value[Any], ...]) -> tuple[Value[Any], ...]:
    return tuple(sorted(operands, key=id))


def _shrink(known: Known, size: int) -> None:
    while len(known) > size:
        known.popitem()
