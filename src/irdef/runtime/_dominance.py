"""Whether a value is defined on every path to an op."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._block import Block

if TYPE_CHECKING:
    from ._operation import Operation
    from ._region import Region
    from ._values import Value

_MOST_BITS = 1024  # a set of blocks as an integer takes time in proportion to them


class Dominance:
    """Answers for IR that does not change meanwhile. Analyses only what it is asked about."""

    def __init__(self) -> None:
        self._trees: dict[Region, dict[Block, range]] = {}
        self._positions: dict[Operation, int] = {}

    def is_reachable(self, block: Block) -> bool:
        region = block._region
        return region is None or block is region._first or block in self._tree(region)

    def dominates(self, value: Value[Any], op: Operation) -> bool:
        owner, home = value._owner, defining_block(value)
        user = None if home is None else ancestor_beside(op, home)
        if home is None or user is None or user._block is None:
            return False
        if user._block is not home and home._region is not None:
            tree = self._tree(home._region)
            # No path leads to an unreachable block, so everything dominates it.
            return user._block not in tree or tree[user._block].start in tree.get(home, ())
        if isinstance(owner, Block) or is_graph(home._region):
            return True
        if owner not in self._positions:
            self._positions.update({op: index for index, op in enumerate(home.operations)})
        return self._positions[owner] < self._positions[user]

    def _tree(self, region: Region) -> dict[Block, range]:
        if region not in self._trees:
            self._trees[region] = dominator_tree(region.entry)
        return self._trees[region]


def defining_block(value: Value[Any]) -> Block | None:
    owner = value._owner
    return owner if isinstance(owner, Block) else owner._block


def ancestor_beside(op: Operation | None, home: Block) -> Operation | None:
    """`op` or the op around it that lies in the same region as `home`."""
    while op is not None and op._block is not None:
        block = op._block
        if block is home or (block._region is home._region and home._region is not None):
            return op
        op = block.parent_op
    return None


def is_graph(region: Region | None) -> bool:
    """Whether order means nothing in the region, as it may in that of an unregistered op."""
    if region is None or region._op is None or region._length > 1:
        return False
    return not region._op._REGISTERED or "HasOnlyGraphRegion" in region._op.TRAITS


def in_dominance_order(region: Region) -> list[tuple[Block, int]]:
    """The reachable blocks in a pre-order of the dominator tree, and the depth of each in it."""
    entry = region._first
    if entry is None or entry._next is None:
        return [] if entry is None else [(entry, 0)]
    return _as_written(entry) or _in_any_order(entry)


def dominator_tree(entry: Block) -> dict[Block, range]:
    """For each reachable block, a range that holds the starts of those it dominates."""
    order = _as_written(entry) or _in_any_order(entry)
    spans: dict[Block, range] = {}
    starts: list[int] = []  # of the blocks that dominate the current one
    for position, (_, depth) in enumerate([*order, (entry, 0)]):
        while len(starts) > depth:
            start = starts.pop()
            spans[order[start][0]] = range(start, position)
        starts.append(position)
    return spans


def _as_written(entry: Block) -> list[tuple[Block, int]] | None:
    """Most regions have few blocks, which branch only forward and are in such an order already."""
    order: list[tuple[Block, int]] = []
    awaited = {entry: 0}  # a bit for each block that lies on all the paths seen so far
    block: Block | None = entry
    path = 0
    while block is not None and block in awaited and len(order) < _MOST_BITS:
        above = awaited.pop(block)
        if above & path != above:
            return None
        path = above | 1 << len(order)
        order.append((block, above.bit_count()))
        for successor in block.successors:
            awaited[successor] = awaited.get(successor, path) & path
        block = block._next
    return None if awaited else order


def _in_any_order(entry: Block) -> list[tuple[Block, int]]:
    numbers, parents = _depth_first(entry)
    predecessors: list[list[int]] = [[] for _ in parents]
    for block, number in numbers.items():
        for successor in block.successors:
            if successor in numbers:
                predecessors[numbers[successor]].append(number)
    dominators = _immediate_dominators(parents, predecessors)
    children: list[list[int]] = [[] for _ in parents]
    for node in range(1, len(parents)):
        children[dominators[node]].append(node)
    blocks, order, pending = list(numbers), [], [(0, 0)]
    while pending:
        node, depth = pending.pop()
        order.append((blocks[node], depth))
        pending += [(child, depth + 1) for child in children[node]]
    return order


def _depth_first(entry: Block) -> tuple[dict[Block, int], list[int]]:
    """The pre-order number of each reachable block, and the number of its parent in that search."""
    numbers: dict[Block, int] = {}
    parents: list[int] = []
    pending = [(entry, 0)]
    while pending:
        block, parent = pending.pop()
        if block not in numbers and block._region is entry._region:
            numbers[block] = number = len(parents)
            parents.append(parent)
            pending += [(successor, number) for successor in block.successors]
    return numbers, parents


def _immediate_dominators(parents: list[int], predecessors: list[list[int]]) -> list[int]:
    """Lengauer and Tarjan's algorithm. The simpler iterative one is quadratic on long chains."""
    count = len(parents)
    semi = list(range(count))
    best = list(range(count))
    ancestors = [-1] * count
    dominators = [0] * count
    buckets: list[list[int]] = [[] for _ in parents]

    def lowest(node: int) -> int:
        """The node of least semidominator on the linked path above `node`, which it shortens."""
        path = []
        top = node
        while ancestors[top] >= 0 and ancestors[ancestors[top]] >= 0:
            path.append(top)
            top = ancestors[top]
        for step in reversed(path):
            above = ancestors[step]
            if semi[best[above]] < semi[best[step]]:
                best[step] = best[above]
            ancestors[step] = ancestors[above]
        return best[node]

    for node in range(count - 1, 0, -1):
        for predecessor in predecessors[node]:
            semi[node] = min(semi[node], semi[lowest(predecessor)])
        buckets[semi[node]].append(node)
        ancestors[node] = parent = parents[node]
        while buckets[parent]:
            waiting = buckets[parent].pop()
            low = lowest(waiting)
            dominators[waiting] = low if semi[low] < semi[waiting] else parent
    for node in range(1, count):
        if dominators[node] != semi[node]:
            dominators[node] = dominators[dominators[node]]
    return dominators
