"""The greedy driver: fold, rewrite and remove dead code until nothing changes."""

from __future__ import annotations

from collections import Counter, deque
from typing import TYPE_CHECKING

from irdef.runtime._dominance import _dominator_tree
from irdef.runtime._traversal import is_inside, push_region

from . import _folding
from ._constants import ConstantPool, is_scope
from ._dead_code import erase_dead_arguments, erase_unreachable_blocks
from ._effects import Effects, is_unused
from ._errors import RewriteError
from ._pattern import Pattern, PatternIndex
from ._rewriter import Rewriter

if TYPE_CHECKING:
    from collections.abc import Iterable

    from irdef.runtime import Block, Operation, Region

_SPARE_REWRITES = 10_000
_REWRITES_PER_OP = 10
_REMEMBERED = 100  # how many of the last rewrites are blamed for not converging


def apply_patterns(
    root: Operation,
    patterns: Iterable[Pattern],
    *,
    fold: bool = True,
    max_rewrites: int | None = None,
) -> bool:
    """Rewrite all inside `root` until nothing more applies, and say whether anything changed.

    Dead code goes too. With `fold`, ops are folded, and constants are merged and hoisted.
    """
    return Greedy(root, PatternIndex(patterns, Pattern), fold, max_rewrites).run()


class Greedy:
    def __init__(
        self, root: Operation, patterns: PatternIndex[Pattern], fold: bool, limit: int | None
    ) -> None:
        self._root = root
        self._patterns = patterns
        self._fold = fold
        self._limit = limit
        self._rewriter = Rewriter()
        self._effects = Effects()
        self._plans: dict[type[Operation], tuple[bool, tuple[Pattern, ...]]] = {}
        self._dominated: dict[Block, range] = {}  # as it was when the sweep began
        self._rewrites = 0
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)

    def run(self) -> bool:
        changed = False
        with self._rewriter._driving(self._root):
            # The worklist follows most consequences of a change, and another sweep finds the rest.
            while True:
                ops, merged = self._collect()
                if self._limit is None:
                    self._limit = _SPARE_REWRITES + _REWRITES_PER_OP * len(ops)
                if not (self._drain(ops) | self._simplify_regions()):
                    return changed or merged
                changed = True

    def _collect(self) -> tuple[list[Operation], bool]:
        """The ops to visit, the first one last, and whether this look changed the IR."""
        ops: list[Operation] = []
        changed = self._survey(self._root)
        levels = self._levels(self._root, None)
        while levels:
            pending, pool = levels[-1]
            while pending:
                op = pending.pop()
                if "ConstantLike" in op.TRAITS and self._fold:
                    place = op._block, op._previous
                    kept = pool.intern(op)
                    if kept is not op:
                        op._results[0]._replace_uses(kept._results[0])
                        op.erase()
                    changed = changed or place != (op._block, op._previous)
                ops.append(op)
                if op._regions:
                    changed |= self._survey(op)
                    levels += self._levels(op, None if is_scope(op) else pool)
                    break
            else:
                levels.pop()
        ops.reverse()
        return ops, changed

    def _survey(self, op: Operation) -> bool:
        """Keep patterns from unreachable blocks, where a value may depend on itself."""
        changed = False
        for region in op._regions:
            if region._length > 1:
                changed |= erase_unreachable_blocks(region)
                self._dominated.update(_dominator_tree(region.entry))
        return changed

    def _closes_dead_loop(self, op: Operation) -> bool:
        """Whether this branch has become the only way into a loop that it is in."""
        here = op._block and self._dominated.get(op._block)
        return here is not None and any(
            here.start in self._dominated.get(block, ()) and block._users() == (op,)
            for block in op._successors
        )

    @staticmethod
    def _levels(
        op: Operation, pool: ConstantPool | None
    ) -> list[tuple[list[Operation], ConstantPool]]:
        return [
            (push_region([], region), pool or ConstantPool(region._first))
            for region in reversed(op._regions)
            if region._first is not None
        ]

    def _drain(self, worklist: list[Operation]) -> bool:
        root, touched = self._root, self._rewriter._touched
        is_closed = root._block is None or "IsolatedFromAbove" in root.TRAITS
        self._effects = Effects()
        queued = set(worklist)
        # Ops whose insides changed wait until the end, or each change would cost a look at them.
        holders: dict[Operation, None] = {}
        changed = False
        while worklist or holders:
            if worklist:
                op = worklist.pop()
                queued.discard(op)
            else:
                op = holders.popitem()[0]
                self._effects.forget(op)
            block = op._block
            if block is None or op._erased or not self._visit(op):
                continue
            changed = True
            holder = block.parent_op
            if holder is not None and holder is not root:
                holders[holder] = None
            for other in touched:
                if other in queued or other is root:
                    continue
                if is_closed or is_inside(other, root):
                    queued.add(other)
                    worklist.append(other)
            touched.clear()
        return changed

    def _visit(self, op: Operation) -> bool:
        rewriter = self._rewriter
        if is_unused(op) and self._is_removable(op):
            rewriter.erase(op)
            return True
        if op._successors and self._closes_dead_loop(op):
            return False
        folds, patterns = self._plans.get(type(op)) or self._plan(op)
        if folds and _folding.fold(op, rewriter):
            self._count(f"the fold of '{op.name}'", op)
            return True
        for pattern in patterns:
            operands = op._operands
            if rewriter._apply(pattern, op):
                if not op._erased:
                    rewriter._released(operands)
                    rewriter.modified(op)
                self._count(f"'{pattern.name}'", op)
                return True
        return False

    def _is_removable(self, op: Operation) -> bool:
        # What is remembered of an op's insides may be stale, so it can only save the op.
        return self._effects.is_removable(op) and (not op._regions or Effects().is_removable(op))

    def _plan(self, op: Operation) -> tuple[bool, tuple[Pattern, ...]]:
        plan = self._fold and _folding.can_fold(type(op)), self._patterns.matching(op)
        if op._REGISTERED:
            self._plans[type(op)] = plan
        return plan

    def _count(self, culprit: str, op: Operation) -> None:
        self._rewrites += 1
        self._recent.append(culprit)
        if self._limit is not None and self._rewrites > self._limit:
            culprits = ", ".join(name for name, _ in Counter(self._recent).most_common())
            raise RewriteError(
                f"rewriting does not converge after {self._limit} rewrites; still applying: "
                f"{culprits}. Keep them from undoing or repeating their work, or raise "
                "`max_rewrites`",
                op.location,
            )

    def _simplify_regions(self) -> bool:
        changed = False
        regions: list[Region] = []
        for op in self._root.walk():
            for region in op._regions:
                if region._length > 1:
                    changed |= erase_unreachable_blocks(region)
                    regions.append(region)
        return erase_dead_arguments(self._root, regions) or changed
