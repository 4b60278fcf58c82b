"""Dead code that no look at one op can find: unreachable blocks, and values that go in circles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from typing import Any

from irdef.runtime import Block, Operation, Region, Value
from irdef.runtime._changes import place_block, place_op, set_arguments
from irdef.runtime._inspection import branches_to, forwards_operands
from irdef.runtime._traversal import erase_all, push_region

from ._effects import Effects


def erase_ops(ops: Sequence[Operation]) -> None:
    """Erase ops that may use or hold one another."""
    doomed: dict[Operation, None] = {}
    pending = list(ops)
    while pending:
        op = pending.pop()
        if op not in doomed:
            doomed[op] = None
            for region in op.regions:
                push_region(pending, region)
    erase_all("dead code", list(doomed))
    for op in ops:
        place_op(op, None)


def erase_unreachable_blocks(region: Region) -> bool:
    reached = {region.entry}
    pending = [region.entry]
    while pending:
        for successor in pending.pop().successors:
            if successor not in reached:
                reached.add(successor)
                pending.append(successor)
    dead = [block for block in region.blocks if block not in reached]
    erase_all("an unreachable block", [op for block in dead for op in block.walk()], dead)
    for block in dead:
        place_block(block, None)
    return bool(dead)


def erase_dead_arguments(root: Operation, regions: Iterable[Region]) -> bool:
    """Remove the block arguments that nothing needs, and the ops that only feed them."""
    blocks = [block for region in regions for block in region.blocks if _can_shrink(block)]
    if not blocks:
        return False
    ops = list(root.walk())[1:]
    live = _live(ops, set(blocks))
    shrinking = {block for block in blocks if not live.issuperset(block.arguments)}
    if not shrinking:
        return False
    _drop_arguments(shrinking, live)
    erase_ops([op for op in ops if op not in live])
    return True


def erase_unused_arguments(blocks: Iterable[Block]) -> bool:
    """Remove the arguments that have no use at all, which takes no analysis to find."""
    shrinking = {b for b in blocks if has_unused_argument(b) and _can_shrink(b)}
    if shrinking:
        used = {a for block in shrinking for a in block.arguments if a.has_uses}
        _drop_arguments(shrinking, used)
    return bool(shrinking)


def has_unused_argument(block: Block) -> bool:
    return any(not argument.has_uses for argument in block.arguments)


def _drop_arguments(shrinking: set[Block], live: Container[object]) -> None:
    for branch in dict.fromkeys(user for block in shrinking for user in branches_to(block)):
        for index, block in enumerate(branch.successors):
            if block in shrinking:
                pairs = zip(block.arguments, branch.successor_operands(index) or (), strict=True)
                branch._pass_to(index, [value for argument, value in pairs if argument in live])
    for block in shrinking:
        set_arguments(block, tuple([each for each in block.arguments if each in live]))


def _can_shrink(block: Block) -> bool:
    if not block.arguments or block.parent is None or block is block.parent.entry:
        return False
    return all(map(forwards_operands, branches_to(block)))


def _live(ops: Sequence[Operation], shrinkable: set[Block]) -> set[Operation | Value[Any]]:
    """The ops that are needed, and the needed arguments of the blocks that could lose some."""
    is_removable = Effects().is_removable
    live: set[Operation | Value[Any]] = set()
    sources: dict[Value[Any], list[Value[Any]]] = {}
    needed: list[Value[Any]] = []
    for op in ops:
        if not is_removable(op):
            live.add(op)
            needed += _split_operands(op, shrinkable, sources) if op.successors else op.operands
    while needed:
        value = needed.pop()
        owner = value.owner
        if isinstance(owner, Block):
            live.add(value)
            needed += sources.pop(value, ())
        elif owner not in live:
            live.add(owner)
            needed += owner.operands
    return live


def _split_operands(
    branch: Operation, shrinkable: set[Block], sources: dict[Value[Any], list[Value[Any]]]
) -> Iterator[Value[Any]]:
    """Note which argument each forwarded operand goes to, and give the other operands."""
    kept = Counter(branch.operands)
    for index, block in enumerate(branch.successors):
        if block in shrinkable:
            passed = branch.successor_operands(index) or ()
            for argument, value in zip(block.arguments, passed, strict=True):
                sources.setdefault(argument, []).append(value)
                kept[value] -= 1
    return kept.elements()
