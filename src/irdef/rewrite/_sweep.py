"""One look over the IR for the greedy driver: which ops to visit, and what it can tidy at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.runtime._dominance import _dominator_tree
from irdef.runtime._traversal import push_region

from ._constants import ConstantPool, is_scope
from ._dead_code import erase_dead_arguments, erase_unreachable_blocks, has_unused_argument

if TYPE_CHECKING:
    from irdef.runtime import Block, Operation, Region

    Level = tuple[list[Operation], ConstantPool]


class Sweep:
    """Lists the ops inside `scope`, but not those inside an isolated one, and pools constants."""

    def __init__(self, scope: Operation, pools: bool) -> None:
        self.ops: list[Operation] = []  # the first one last
        self.scopes: list[Operation] = []  # the isolated ones among them
        self.has_changed = False
        self.has_loops = False
        self.scope = scope
        self._branching: list[Region] = []
        self._dominated: dict[Block, range] = {}
        ops, levels = self.ops, self._enter(scope, None)
        while levels:
            pending, pool = levels[-1]
            while pending:
                op = pending.pop()
                if pools and "ConstantLike" in op.TRAITS and pool.intern(op):
                    self.has_changed = True
                    if op._erased:
                        continue
                ops.append(op)
                if op._regions:
                    if "IsolatedFromAbove" in op.TRAITS:
                        self.scopes.append(op)
                    else:
                        has_own = is_scope(op) or "KeepsConstants" in op.TRAITS
                        levels += self._enter(op, None if has_own else pool)
                        break
            else:
                levels.pop()
        ops.reverse()

    def _enter(self, op: Operation, pool: ConstantPool | None) -> list[Level]:
        levels = []
        for region in reversed(op._regions):
            if region._length > 1:
                self._branching.append(region)
                # Patterns are kept from unreachable blocks, where a value may depend on itself.
                if not _flows_forward(region):
                    self.has_loops = True
                    self.has_changed |= erase_unreachable_blocks(region)
                    self._dominated.update(_dominator_tree(region.entry))
            if region._first is not None:
                levels.append((push_region([], region), pool or ConstantPool(region._first)))
        return levels

    def closes_dead_loop(self, op: Operation) -> bool:
        """Whether the op is a branch that has since become the only way into a loop around it."""
        here = None if op._block is None else self._dominated.get(op._block)
        return here is not None and any(
            here.start in self._dominated.get(block, ()) and _has_one_user(block)
            for block in op._successors
        )

    def simplify_regions(self) -> bool:
        """Erase the blocks and block arguments that are dead by now. False if there are none."""
        regions, has_changed = [], False
        for region in self._branching:
            if region._length < 2 or region._op is None or region._op._erased:
                continue
            if not _flows_forward(region):
                has_changed |= erase_unreachable_blocks(region)
            elif not any(map(has_unused_argument, region._listed()[1:])):
                continue  # with no loop, a chain of dead values would end in an unused one
            regions.append(region)
        return erase_dead_arguments(self.scope, regions) or has_changed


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
