"""The greedy driver: fold, rewrite and remove dead code until nothing changes."""

from __future__ import annotations

from collections import Counter, deque
from typing import TYPE_CHECKING

from irdef.dialects import builtin
from irdef.runtime._traversal import is_inside

from . import _folding
from ._effects import Effects, is_unused
from ._errors import RewriteError
from ._pattern import Pattern, PatternIndex
from ._rewriter import Rewriter
from ._sweep import Sweep

if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator

    from irdef.runtime import Operation

_MAY_HOLD_SYMBOLS = (builtin.SymbolRefAttr, builtin.ArrayAttr, builtin.DictionaryAttr)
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
        self._altered: set[Operation] = set()  # the ops whose insides this sweep has changed
        self._rewrites = 0
        self._recent: deque[str] = deque(maxlen=_REMEMBERED)

    def run(self) -> bool:
        changed = False
        settled: set[Operation] = set()  # isolated ops in which a whole sweep changed nothing
        with self._rewriter._driving(self._root):
            # The worklist follows most consequences of a change, and another sweep finds the rest.
            while True:
                sweep = Sweep(self._root, settled, self._fold)
                if self._limit is None:
                    self._limit = _SPARE_REWRITES + _REWRITES_PER_OP * len(sweep.ops)
                self._effects, self._altered = Effects(), set()
                self._drain(self._without_dead(sweep.ops), sweep)
                self._altered.update(sweep.simplify_regions())
                if not self._altered:
                    return changed or sweep.has_changed
                changed = True
                settled.update(sweep.scopes)
                settled -= _with_ancestors(self._altered)
                if settled:
                    settled -= _with_ancestors(self._looking_outward(sweep))

    def _looking_outward(self, sweep: Sweep) -> Iterator[Operation]:
        """Through a symbol, a pattern in an isolated op can see what changes outside it."""
        for op in sweep.ops:
            if not op._erased and self._plans.get(type(op)) != (False, ()):
                for attribute in op._attributes.values():
                    if isinstance(attribute, _MAY_HOLD_SYMBOLS):
                        yield op

    def _without_dead(self, ops: list[Operation]) -> list[Operation]:
        """Users come first in the list, so whole chains go before any work is spent on them."""
        kept = []
        for op in ops:
            results = op._results
            if results and results[0]._uses is not None:
                kept.append(op)
            elif op._erased:
                continue
            elif is_unused(op) and self._is_removable(op):
                self._altered.add(op.parent or self._root)
                op.erase()
            else:
                kept.append(op)
        return kept

    def _drain(self, worklist: list[Operation], sweep: Sweep) -> None:
        root, touched = self._root, self._rewriter._touched
        is_closed = root._block is None or "IsolatedFromAbove" in root.TRAITS
        queued = set(worklist)
        # Ops whose insides changed wait until the end, or each change would cost a look at them.
        holders: dict[Operation, None] = {}
        while worklist or holders:
            if worklist:
                op = worklist.pop()
                queued.discard(op)
            else:
                op = holders.popitem()[0]
                self._effects.forget(op)
            block = op._block
            if block is None or op._erased or (op._successors and sweep.closes_dead_loop(op)):
                continue
            holder = block.parent_op  # asked first, since a pattern may erase the block
            if not self._visit(op):
                continue
            self._altered.update((holder or root, op) if op._regions else (holder or root,))
            if holder is not None and holder is not root:
                holders[holder] = None
            for other in touched:
                if other in queued or other is root:
                    continue
                if is_closed or is_inside(other, root):
                    queued.add(other)
                    worklist.append(other)
            touched.clear()

    def _visit(self, op: Operation) -> bool:
        rewriter, results = self._rewriter, op._results
        is_used = results and results[0]._uses is not None
        if not is_used and is_unused(op) and self._is_removable(op):
            rewriter.erase(op)
            return True
        folds, patterns = self._plans.get(type(op)) or self._plan(op)
        if folds and _folding.fold(op, rewriter):
            self._count(f"the fold of '{op.name}'", op)
            return True
        operands = op._operands
        for pattern in patterns:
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


def _with_ancestors(ops: Iterable[Operation]) -> set[Operation]:
    found: set[Operation] = set()
    op: Operation | None
    for op in ops:
        while op is not None and op not in found:
            found.add(op)
            op = op.parent
    return found
