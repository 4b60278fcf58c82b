"""One look over the IR for the greedy driver: which ops to visit, and what it can tidy at once."""

from __future__ import annotations

from irdef.runtime import Block, Operation, Region
from irdef.runtime._dominance import dominator_tree
from irdef.runtime._inspection import blocks_of, has_one_branch, is_erased
from irdef.runtime._traversal import push_block, push_region

from ._constants import ConstantPool, is_scope
from ._dead_code import erase_dead_arguments, erase_unreachable_blocks, has_unused_argument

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
                    if is_erased(op):
                        continue
                ops.append(op)
                if op.regions:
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
        for region in reversed(op.regions):
            blocks = blocks_of(region)
            if len(blocks) > 1:
                self._enter_branching(region)
                levels.append((push_region([], region), pool or ConstantPool(blocks[0])))
            elif blocks:
                levels.append((push_block([], blocks[0]), pool or ConstantPool(blocks[0])))
        return levels

    def _enter_branching(self, region: Region) -> None:
        self._branching.append(region)
        # Patterns are kept from unreachable blocks, where a value may depend on itself.
        if not _flows_forward(region):
            self.has_loops = True
            self.has_changed |= erase_unreachable_blocks(region)
            self._dominated.update(dominator_tree(region.entry))

    def closes_dead_loop(self, op: Operation) -> bool:
        """Whether the op is a branch that has since become the only way into a loop around it."""
        here = None if op.parent_block is None else self._dominated.get(op.parent_block)
        return here is not None and any(
            here.start in self._dominated.get(block, ()) and has_one_branch(block)
            for block in op.successors
        )

    def simplify_regions(self) -> bool:
        """Erase the blocks and block arguments that are dead by now. False if there are none."""
        if not self._branching:
            return False
        regions, has_changed = [], False
        for region in self._branching:
            if len(blocks_of(region)) < 2 or region.parent is None or is_erased(region.parent):
                continue
            if not _flows_forward(region):
                has_changed |= erase_unreachable_blocks(region)
            elif not any(map(has_unused_argument, blocks_of(region)[1:])):
                continue  # with no loop, a chain of dead values would end in an unused one
            regions.append(region)
        return (bool(regions) and erase_dead_arguments(self.scope, regions)) or has_changed


def _flows_forward(region: Region) -> bool:
    """Whether each block is reached from earlier ones alone, so that none is dead or in a loop."""
    blocks = blocks_of(region)
    awaited = {blocks[0]}
    for block in blocks:
        if block not in awaited or block in block.successors:
            return False
        awaited.update(block.successors)
        awaited.remove(block)
    return not awaited
