"""The greedy driver: fold, rewrite and remove dead code until nothing changes."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from irdef.runtime import Operation
from irdef.runtime._inspection import attributes_of, is_erased
from irdef.runtime._traversal import is_inside

from ._candidates import Patterns
from ._pattern import Pattern, require_spelling
from ._rewriter import _require
from ._simplifier import Simplifier
from ._sweep import Sweep
from ._symbol_uses import Item, SymbolUses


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
    index = Patterns(patterns)
    driver = Greedy(root, index, fold, max_rewrites)
    require_spelling(index.names(), root.context)
    return driver.run()


class Course(NamedTuple):
    """How the driver goes about its work. A negative count stands for no bound."""

    is_top_down: bool = True
    simplifies_regions: bool = True
    most_sweeps: int = -1  # over each scope
    most_rewrites: int = -1  # in each sweep


class Greedy:
    """Finishes one scope, which is the root or an isolated op, before it starts on the next.

    So the ops that it works on stay in the processor's cache, however large the IR is.
    """

    def __init__(
        self,
        root: Operation,
        patterns: Patterns,
        fold: bool,
        limit: int | None,
        course: Course | None = None,
    ) -> None:
        _require(root, Operation)
        self._root = root
        self._fold = fold
        self._course = course or Course()
        self._sweeps: dict[Operation, int] = {}
        self.has_converged = True
        self._simplifier = Simplifier(root, patterns, fold, limit)
        self._altered: set[Operation] = set()  # the ops whose insides `_settle` has changed
        self._settled: set[Operation] = set()  # the scopes in which a whole sweep changed nothing
        self._nested: dict[Operation, list[Operation]] = {}  # the scopes just inside each
        self._visited: dict[Operation, list[Operation]] = {}  # the ops of each scope's last sweep
        self._around_changes: set[Operation] = set()  # the ops around any change of this round
        self._uses = SymbolUses()

    def run(self) -> bool:
        changed = False
        with self._simplifier.editor.driving(self._root):
            while self._settle_all():
                changed = True
                self._settled -= _with_ancestors(filter(self._may_see_change, self._visited))
                self._around_changes.clear()
        return changed

    def _settle_all(self) -> bool:
        changed, pending = False, [self._root]
        while pending:
            scope = pending.pop()
            if not is_erased(scope):
                if scope not in self._settled:
                    changed |= self._settle(scope)
                pending += reversed(self._nested[scope])
        return changed

    def _settle(self, scope: Operation) -> bool:
        """The worklist follows most consequences of a change, and another sweep finds the rest."""
        simplifier, altered, outer = self._simplifier, self._altered, scope.parent
        altered.clear()
        is_settled, course = False, self._course
        worklist: list[Operation] = []
        while not is_settled:
            sweep = Sweep(scope, self._fold)
            if (sweeps := self._sweeps.get(scope, 0)) == course.most_sweeps:
                self.has_converged = False
                break
            self._sweeps[scope] = sweeps + 1
            simplifier.effects.forget_all()
            worklist, has_pruned = simplifier.prune(sweep.ops, course.simplifies_regions)
            ordered = worklist if course.is_top_down else reversed(worklist)
            has_rewritten = bool(worklist) and self._drain(dict.fromkeys(ordered), sweep)
            if is_erased(scope):
                altered.add(outer or scope)
                break
            has_simplified = course.simplifies_regions and sweep.simplify_regions()
            is_settled = not (has_simplified or has_rewritten or has_pruned)
            if sweep.has_changed or not is_settled:
                altered.add(scope)
        if altered:
            around = _with_ancestors(altered)
            self._settled -= around
            self._around_changes |= around
        self._settled.add(scope)
        self._nested[scope] = sweep.scopes
        if worklist:
            self._visited[scope] = worklist
        return bool(altered)

    def _may_see_change(self, scope: Operation) -> bool:
        """Through a symbol, a pattern in an isolated op can see what changes in its table."""
        table: Operation | None = scope
        while table is not None and "SymbolTable" not in table.TRAITS:
            table = table.parent
        if table is not None and table not in self._around_changes:
            return False
        ops = self._visited[scope]
        items: set[Item] = {each for op in ops for each in attributes_of(op).values()}
        items.update([each.type for op in ops for each in (*op.operands, *op.results)])
        return any(map(self._uses.of, items))

    def _drain(self, worklist: dict[Operation, None], sweep: Sweep) -> bool:
        root, simplifier = self._root, self._simplifier
        touched = simplifier.editor.touched
        is_closed = root.parent_block is None or "IsolatedFromAbove" in root.TRAITS
        # Ops whose insides changed wait until the end, or each change would cost a look at them.
        holders: dict[Operation, None] = {}
        rewrites, most = 0, self._course.most_rewrites
        while (worklist or holders) and rewrites != most:
            if worklist:
                op, _ = worklist.popitem()
            else:
                op, _ = holders.popitem()
                simplifier.effects.forget(op)
            block = op.parent_block
            if block is None or (sweep.has_loops and op.successors and sweep.closes_dead_loop(op)):
                continue
            region = block.parent  # asked first, since a pattern may erase the block
            if not simplifier.simplify(op):
                continue
            rewrites += 1
            holder = root if region is None else region.parent or root
            self._altered.add(holder)
            if op.regions:
                self._altered.add(op)
            if holder is not root and holder is not sweep.scope:
                holders[holder] = None
            for other in touched:
                if other is not root and (is_closed or is_inside(other, root)):
                    worklist[other] = None
            touched.clear()
        return rewrites > 0


def _with_ancestors(ops: Iterable[Operation]) -> set[Operation]:
    found: set[Operation] = set()
    op: Operation | None
    for op in ops:
        while op is not None and op not in found:
            found.add(op)
            op = op.parent
    return found
