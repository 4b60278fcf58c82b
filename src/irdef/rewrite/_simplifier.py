"""What the greedy driver does to one op: erase it if it is dead, or fold it, or try patterns."""

from __future__ import annotations

from collections import Counter, deque

from irdef.runtime import Block, Operation
from irdef.runtime._inspection import forwards_operands, is_erased, is_unused
from irdef.runtime._traversal import all_in

from ._candidates import Candidates, Patterns, Rings
from ._dead_code import erase_unused_arguments
from ._effects import Effects, is_opaque, is_plain
from ._errors import RewriteError
from ._folding import Folder
from ._pattern import Pattern
from ._rewriter import Rewriter

_SPARE_REWRITES = 10_000
_REWRITES_PER_OP = 10
_REMEMBERED = 100  # how many of the last rewrites are blamed for not converging


class Plan:
    """What is worked out once for each kind of op."""

    __slots__ = ("folds", "forwards", "is_inert", "is_plain", "may_die", "patterns")

    def __init__(self, op: Operation, folds: bool, patterns: Candidates | None) -> None:
        cls = type(op)
        self.forwards = forwards_operands(op)
        self.folds = folds
        self.patterns = patterns
        self.is_plain = is_plain(cls)
        self.may_die = not is_opaque(cls) and cls.TRAITS.isdisjoint(("Symbol", "Terminator"))
        self.is_inert = not (folds or patterns or self.may_die or self.forwards)


class Simplifier:
    def __init__(self, root: Operation, patterns: Patterns, fold: bool, limit: int | None) -> None:
        self._rewriter = Rewriter()
        self.editor = self._rewriter._editor
        self.effects = Effects()
        self._plans: dict[str, Plan] = {}
        self._patterns = patterns
        self._folds = fold
        self._folder = Folder(self.editor)
        if limit is None:
            limit = _SPARE_REWRITES + _REWRITES_PER_OP * (len(all_in(root)) - 1)
        elif limit < 0:
            raise RewriteError(f"the limit on rewrites cannot be negative, but is {limit}")
        self._rings = Rings()
        self._limit = limit
        self._rewrites = 0
        self._recent: deque[Pattern | str] = deque(maxlen=_REMEMBERED)

    def _plan(self, op: Operation) -> Plan:
        folds = self._folds and self._folder.can_fold(type(op))
        plan = Plan(op, folds, self._patterns.candidates(op, folds))
        self._plans[op.name] = plan
        return plan

    def prune(self, ops: list[Operation], arguments: bool) -> tuple[list[Operation], bool]:
        """Erase dead ops, and block `arguments`. Gives the ops worth a visit, and whether any went.

        Users come first in the list, so whole chains go before any work is spent on them.
        """
        plans, kept, has_erased = self._plans, [], False
        targets: set[Block] = set()
        for op in ops:
            plan = plans.get(op.NAME or op.name) or self._plan(op)
            if plan.is_inert:
                continue
            if plan.may_die and is_unused(op) and self._is_removable(op, plan):
                op.erase()
                has_erased = True
                continue
            if plan.forwards and arguments:
                blocks = [each for each in op.successors if each.arguments and each not in targets]
                targets.update(blocks)
                has_erased |= erase_unused_arguments(blocks)
            if plan.folds or plan.patterns:
                kept.append(op)
        return kept, has_erased

    def simplify(self, op: Operation) -> bool:
        """False if nothing changed."""
        if is_erased(op):
            return False
        editor, plan = self.editor, self._plans.get(op.NAME or op.name) or self._plan(op)
        if plan.may_die and is_unused(op) and self._is_removable(op, plan):
            editor.erase(op)
            return True
        if plan.folds and self._folder.fold(op):
            self._count(op.NAME, op)
            return True
        patterns = plan.patterns.of(op, self._rings) if plan.patterns else ()
        if not patterns:
            return False
        operands = op.operands
        editor.start_at(op)
        for pattern in patterns:
            if editor.apply(pattern, op, self._rewriter):
                if not is_erased(op):
                    editor.released(operands)
                    editor.modified(op)
                self._count(pattern, op)
                return True
        return False

    def _is_removable(self, op: Operation, plan: Plan) -> bool:
        if plan.is_plain and not op.successors:
            return True
        if not self.effects.is_removable(op):
            return False
        # What is remembered of an op's insides may be stale, so it can only save the op.
        return not op.regions or Effects().is_removable(op)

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
