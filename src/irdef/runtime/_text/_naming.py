"""The names that values and blocks print with: MLIR's, so that the text is the same."""

from __future__ import annotations

from collections import defaultdict
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._operation import Operation
from .._support.errors import UNDEFINED
from ._spelling import identifier_text

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence

    from .._block import Block
    from .._region import Region
    from .._values import Value

_PUNCTUATION = "$._-"
_NO_NAMES = Operation._result_names
_Counters = tuple[int, int, int]  # of values, arguments and suffixes


class _Numerals(dict[int, str]):
    """Each function counts from 0 again, so its names are those of the one before."""

    def __init__(self, prefix: str) -> None:
        self._prefix = prefix

    def __missing__(self, number: int) -> str:
        name = self[number] = f"{self._prefix}{number}"
        return name


class Names:
    """The names of values and blocks. The generic form gives no name out twice.

    A whole region is named before those nested in it. Sibling regions start from the same
    counters, and a word is taken only within the region that took it.
    """

    def __init__(self, generic: bool = False, *, may_be_invalid: bool = False) -> None:
        self.values: dict[Value[Any], str] = defaultdict(lambda: "<<UNKNOWN SSA VALUE>>")
        self.blocks: dict[Block, int] = {}
        self.result_lists: dict[Operation, str] = {}  # such as `%0:2`, for ops with several results
        # An op such as a function is named as it is printed, while it is in the processor's cache.
        self.waiting: dict[Operation, _Counters] = {}
        self._generic = generic
        self._may_be_invalid = may_be_invalid
        self._numerals = _Numerals("%")
        self._argument_names = _Numerals("%arg")
        self._next_value = self._next_argument = self._next_suffix = 0
        self._taken: dict[str, None] = {}  # in order, so that leaving a region pops its own

    def name_root(self, root: Operation) -> None:
        self._name_results(root)
        self.name_inside(root)

    def name_inside(self, op: Operation) -> None:
        """Name what is in the root or a waiting op, apart from what is in other waiting ops."""
        counters = self.waiting.get(op, (0, 0, 0))
        pending = []
        for region in op._regions:
            pending.append((region, counters, 0))
        taken = self._taken
        while pending:
            region, counters, kept = pending.pop()
            if not self._generic:
                self._next_value, self._next_argument, self._next_suffix = counters
            if not kept:
                taken.clear()
            while len(taken) > kept:
                taken.popitem()
            for holder in self._name_region(region):
                counters = self._next_value, self._next_argument, self._next_suffix
                if not (taken or self._generic) and "IsolatedFromAbove" in holder.TRAITS:
                    self.waiting[holder] = counters
                else:
                    for inner in holder._regions:
                        pending.append((inner, counters, len(taken)))

    def _name_region(self, region: Region) -> list[Operation]:
        """Name what stands directly in `region`; return the ops there that have regions."""
        values, numerals = self.values, self._numerals
        holders: list[Operation] = []
        block, index = region._first, 0
        hints = self._argument_hints(region._op) if block and block._arguments else None
        while block is not None:
            self.blocks[block] = index
            for argument in block._arguments:
                if index:
                    values[argument] = self._name_or_number("")
                elif hints and hints.get(argument):
                    values[argument] = self._word(_name_from(hints[argument]))
                else:
                    values[argument] = self._word(self._argument_names[self._next_argument])
                    self._next_argument += 1
            op = block._first
            while op is not None:
                results = op._results
                if len(results) == 1 and type(op)._result_names is _NO_NAMES:
                    values[results[0]] = numerals[self._next_value]
                    self._next_value += 1
                elif results:
                    self._name_results(op)
                if op._regions:
                    holders.append(op)
                op = op._next
            block, index = block._next, index + 1
        return holders

    def _name_results(self, op: Operation) -> None:
        results = op._results
        is_unhinted = self._generic or type(op)._result_names is _NO_NAMES
        hints = () if is_unhinted else self._hints(op)
        if len(results) == 1:
            self.values[results[0]] = self._name_or_number(_name_from(hints[0]) if hints else "")
        elif results:
            self._name_groups(op, hints[: len(results)])

    def _hints(self, op: Operation) -> Sequence[str | None]:
        """An op that fails its own checks may lack the fields that its names are made from."""
        if self._may_be_invalid:
            try:
                with op._context:
                    op._check()
            except VerifyError:
                return ()
        return op._result_names()

    def _argument_hints(self, op: Operation | None) -> Mapping[Value, str]:
        if op is None or self._generic:
            return {}
        try:
            return op._argument_names()
        except UNDEFINED:  # valid IR must print, and so must what is being repaired
            return {}

    def _name_groups(self, op: Operation, hints: Sequence[str | None]) -> None:
        """A hint starts a group of results; those without one join the group before them."""
        results, values = op._results, self.values
        groups = {
            index: self._name_or_number(_name_from(hint))
            for index, hint in enumerate(hints)
            if hint is not None
        }
        if 0 not in groups:
            groups = {0: self._name_or_number(""), **groups}
        heads = []
        for start, end in zip(groups, [*groups, len(results)][1:], strict=True):
            name, size = groups[start], end - start
            heads.append(name if size == 1 else f"{name}:{size}")
            for offset in range(size):
                values[results[start + offset]] = name if size == 1 else f"{name}#{offset}"
        self.result_lists[op] = ", ".join(heads)

    def _name_or_number(self, preferred: str) -> str:
        if preferred:
            return self._word(preferred)
        self._next_value += 1
        return self._numerals[self._next_value - 1]

    def _word(self, preferred: str) -> str:
        word, taken = preferred, self._taken
        while word in taken:
            word = f"{preferred}_{self._next_suffix}"
            self._next_suffix += 1
        taken[word] = None
        return word


@lru_cache(1024)
def _name_from(hint: str | None) -> str:
    return "%" + identifier_text(hint, _PUNCTUATION) if hint else ""
