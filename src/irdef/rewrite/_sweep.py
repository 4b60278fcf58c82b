"""One look over the IR for the greedy driver: which ops to visit, and what it can tidy at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.runtime._dominance import _dominator_tree
from irdef.runtime._traversal import push_region

from ._constants import ConstantPool, is_scope
from ._dead_code import erase_dead_arguments, erase_unreachable_blocks

if TYPE_CHECKING:
    from collections.abc import Container, Iterator

    from irdef.runtime import Block, Operation, Region

    Level = tuple[list[Operation], ConstantPool, Operation]


class Sweep:
    """Lists the ops inside `root`, but not those inside a `settled` one, and pools constants."""

    def __init__(self, root: Operation, settled: Container[Operation], pools: bool) -> None:
        self.ops: list[Operation] = []  # the first one last
        self.scopes: list[Operation] = []  # the isolated ops whose insides are listed
        self.has_changed = False
        self._branching: dict[Operation, list[Region]] = {}  # by scope
        self._dominated: dict[Block, range] = {}
        ops, levels = self.ops, self._enter(root, None, root)
        while levels:
            pending, pool, scope = levels[-1]
            while pending:
                op = pending.pop()
                if pools and "ConstantLike" in op.TRAITS:
                    self.has_changed |= pool.intern(op)
                ops.append(op)
                if op._regions and op not in settled:
                    if is_scope(op):
                        self.scopes.append(op)
                        levels += self._enter(op, None, op)
                    else:
                        levels += self._enter(op, pool, scope)
                    break
            else:
                levels.pop()
        ops.reverse()

    def _enter(self, op: Operation, pool: ConstantPool | None, scope: Operation) -> list[Level]:
        levels = []
        for region in reversed(op._regions):
            if region._length > 1:
                self._branching.setdefault(scope, []).append(region)
                # Patterns are kept from unreachable blocks, where a value may depend on itself.
                if not _flows_forward(region):
                    self.has_changed |= erase_unreachable_blocks(region)
                    self._dominated.update(_dominator_tree(region.entry))
            if region._first is not None:
                levels.append((push_region([], region), pool or ConstantPool(region._first), scope))
        return levels

    def closes_dead_loop(self, branch: Operation) -> bool:
        """Whether a branch has since become the only way into a loop that it is in."""
        here = None if branch._block is None else self._dominated.get(branch._block)
        return here is not None and any(
            here.start in self._dominated.get(block, ()) and _has_one_user(block)
            for block in branch._successors
        )

    def simplify_regions(self) -> Iterator[Operation]:
        """Erase the blocks and block arguments that are dead by now, and give their scopes."""
        for scope, found in self._branching.items():
            regions, has_changed = [], False
            for region in found:
                if region._length < 2 or region._op is None or region._op._erased:
                    continue
                if not _flows_forward(region):
                    has_changed |= erase_unreachable_blocks(region)
                elif all(a.has_uses for block in region._listed()[1:] for a in block._arguments):
                    continue  # with no loop, a chain of dead values would end in an unused one
                regions.append(region)
            if erase_dead_arguments(scope, regions) or has_changed:
                yield scope


def _flows_forward(region: Region) -> bool:
    """Whether each block is reached from earlier ones alone, so that none is dead or in a loop."""
    awaited = {region._first}
    block = region._first
    while block in awaited and block is not None:
        awaited.update(block.successors)
        if block in block.successors:
            return False
        awaited.remove(block)
        block = block._next
    return block is None and not awaited


def _has_one_user(block: Block) -> bool:
    return len(block._uses if isinstance(block._uses, dict) else block._users()) == 1
