"""What the greedy driver does to one op: erase it if it is dead, or fold it, or try patterns."""

from __future__ import annotations

from collections import Counter, deque
from typing import TYPE_CHECKING

from irdef.runtime._traversal import all_in

from ._dead_code import erase_unused, erase_unused_arguments
from ._effects import Effects, is_plain, is_unused
from ._errors import RewriteError
from ._folding import Folder
from ._rewriter import Rewriter

if TYPE_CHECKING:
    from collections.abc import Callable

    from irdef.runtime import Block, Operation

    from ._pattern import Pattern, PatternIndex

_SPARE_REWRITES = 10_000
_REWRITES_PER_OP = 10
_REMEMBERED = 100  # how many of the last rewrites are blamed for not converging


class Plan:
    """What is worked out once for each kind of op."""

    __slots__ = ("fold", "is_plain", "is_terminator", "patterns", "simplify")

    def __init__(
        self,
        cls: type[Operation],
        fold: Callable[[Folder, Operation], bool] | None,
        patterns: tuple[Pattern, ...],
    ) -> None:
        self.fold = fold
        self.patterns = patterns
        self.is_plain = is_plain(cls)
        self.is_terminator = "Terminator" in cls.TRAITS
        self.simplify = Simplifier._simplify


class Simplifier:
    def __init__(
        self, root: Operation, patterns: PatternIndex[Pattern], fold: bool, limit: int | None
    ) -> None:
        self.rewriter = Rewriter()
        self.effects = Effects()
        self.plans: dict[type[Operation], Plan] = {}
        self._patterns = patterns
        self._folds = fold
        self._folder = Folder(self.rewriter)
        if limit is None:
            limit = _SPARE_REWRITES + _REWRITES_PER_OP * (len(all_in(root)) - 1)
        elif limit < 0:
            raise RewriteError(f"the limit on rewrites cannot be negative, but is {limit}")
        self._limit = limit
        self._rewrites = 0
        self._recent: deque[Pattern | str] = deque(maxlen=_REMEMBERED)

    def plan(self, op: Operation) -> Plan:
        fold = self._folder.for_class(type(op)) if self._folds else None
        plan = Plan(type(op), fold, self._patterns.matching(op))
        if op._REGISTERED:
            self.plans[type(op)] = plan
        return plan

    def prune(self, ops: list[Operation]) -> tuple[list[Operation], bool]:
        """Erase dead ops and block arguments. Gives the ops worth a visit, and whether any went.

        Users come first in the list, so whole chains go before any work is spent on them.
        """
        plans, kept, has_erased = self.plans, [], False
        targets: set[Block] = set()
        for op in ops:
            plan = plans.get(type(op)) or self.plan(op)
            results = op._results
            if not results or results[0]._uses is None:
                if op._successors:
                    blocks = [b for b in op._successors if b._arguments and b not in targets]
                    if blocks:
                        targets.update(blocks)
                        has_erased |= erase_unused_arguments(blocks)
                elif self._is_dead(op, plan):
                    erase_unused(op)
                    has_erased = True
                    continue
            if plan.fold or plan.patterns:
                kept.append(op)
        return kept, has_erased

    def _simplify(self, op: Operation, plan: Plan) -> bool:
        """False if nothing changed."""
        if op._erased:
            return False
        rewriter, results = self.rewriter, op._results
        if (not results or results[0]._uses is None) and self._is_dead(op, plan):
            rewriter._erase(op, erase_unused)
            return True
        if (fold := plan.fold) and fold(self._folder, op):
            self._count(op.NAME, op)
            return True
        if not plan.patterns:
            return False
        operands = op._operands
        rewriter._start_at(op)
        for pattern in plan.patterns:
            function = pattern.function
            try:  # `Rewriter._apply`, written out since most patterns do not apply
                applied = function(op, rewriter)
            except BaseException as error:
                rewriter._abandon(pattern, op, error)
                raise
            is_idle = applied is False and not (rewriter._changed or rewriter._made or op._erased)
            if not is_idle and rewriter._conclude(pattern, op, applied):
                if not op._erased:
                    rewriter._released(operands)
                    rewriter.modified(op)
                self._count(pattern, op)
                return True
        return False

    def _is_dead(self, op: Operation, plan: Plan) -> bool:
        """Asked only of an op whose first result, if it has any, is unused."""
        if plan.is_terminator:
            return False
        if plan.is_plain and len(op._results) == 1 and not op._successors:
            return True
        if not self.effects.is_removable(op) or not is_unused(op):
            return False
        # What is remembered of an op's insides may be stale, so it can only save the op.
        return not op._regions or Effects().is_removable(op)

    def _count(self, culprit: Pattern | str, op: Operation) -> None:
        """A fold goes by the name of its op."""
        self._rewrites += 1
        self._recent.append(culprit)
        if self._rewrites > self._limit:
            names = Counter(
                f"the fold of '{each}'" if isinstance(each, str) else f"'{each.name}'"
                for each in self._recent
            )
            raise RewriteError(
                f"rewriting does not converge after {self._limit} rewrites; still applying: "
                f"{', '.join(name for name, _ in names.most_common())}. Keep them from undoing "
                "or repeating their work, or raise `max_rewrites`",
                op.location,
            )
