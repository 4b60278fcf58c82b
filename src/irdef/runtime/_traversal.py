"""Walking and erasing nested IR, without recursion."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._changes import set_erased
from ._errors import IRError

if TYPE_CHECKING:
    from collections.abc import Iterator, Sequence

    from ._block import Block
    from ._operation import Operation
    from ._region import Region
    from ._uses import Usable


def walk(pending: list[Operation], kind: type[Any] | None) -> Iterator[Any]:
    """The ops on a stack and all inside them, in pre-order, each once wherever it is moved.

    Those erased meanwhile are skipped.
    """
    if not pending:
        return
    context = pending[0]._context
    unchanged = context._current_analyses()
    queued, known = pending.copy(), set["Operation"]()  # the set is needed only after a change
    while pending:
        op = pending.pop()
        if op._erased:
            continue
        if kind is None or isinstance(op, kind):
            yield op
        if op._regions:
            inner: list[Operation] = []
            for region in reversed(op._regions):
                push_region(inner, region)
            if context._analyses is not unchanged:
                known.update(queued)
                queued.clear()
                inner = [each for each in inner if each not in known]
            queued += inner
            pending += inner


def all_in(root: Operation) -> list[Operation]:
    """An op and all inside it, each before those that it holds. Quicker than a walk."""
    ops = [root]
    for op in ops:
        if op._regions:
            for region in op._regions:
                push_region(ops, region)
    return ops


def push_region(pending: list[Operation], region: Region) -> list[Operation]:
    block = region._last
    while block is not None:
        push_block(pending, block)
        block = block._previous
    return pending


def push_block(pending: list[Operation], block: Block) -> list[Operation]:
    op = block._last
    while op is not None:
        pending.append(op)
        op = op._previous
    return pending


def is_inside(op: Operation | None, ancestor: Operation | Block | Region) -> bool:
    """Whether `op` is `ancestor`, or lies in it at any depth."""
    while op is not None and op is not ancestor:
        block = op._block
        if block is None:
            return False
        if block is ancestor or block._region is ancestor:
            return True
        op = block.parent_op
    return op is not None


def erase_all(what: str, ops: Sequence[Operation], outer_blocks: Sequence[Block] = ()) -> None:
    """Mark ops and blocks as erased, unless an op that stays uses one. `ops` has nested ones."""
    blocks = list(outer_blocks)
    defined: list[Usable] = []
    for op in ops:
        defined += op._results
        if op._regions:
            for region in op._regions:
                blocks += region._listed()
    for block in blocks:
        defined += (block, *block._arguments)
    doomed = set(ops)
    for item in defined:
        uses = item._uses
        if uses is None or (type(uses) is not dict and uses in doomed):  # at most one, as is usual
            continue
        for user in item._users():
            if user not in doomed:
                message = f"cannot erase {what}: '{user.name}' still uses {item!r}"
                raise IRError(message, user.location)
    set_erased(ops, blocks, True)
