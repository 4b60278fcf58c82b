"""The names that values and blocks print with: MLIR's, so that the text is the same."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._operation import Operation
from ._spelling import identifier_text

if TYPE_CHECKING:
    from .._block import Block
    from .._region import Region
    from .._values import Value

_PUNCTUATION = "$._-"


class _ValueNames(dict["Value[Any]", str]):
    def __missing__(self, value: Value[Any]) -> str:
        return "<<UNKNOWN SSA VALUE>>"


class Names:
    """The names of everything under one op."""

    def __init__(self) -> None:
        self.values = _ValueNames()
        self.blocks: dict[Block, int] = {}
        self.result_lists: dict[Operation, str] = {}  # such as `%0:2`, for ops with several results


def assign_names(root: Operation, generic: bool) -> Names:
    """Name the values and blocks under `root`. The generic form gives no name out twice."""
    namer = _Namer(generic)
    namer.name_tree(root)
    return namer.names


class _Namer:
    """Names a whole region before those nested in it. Sibling regions start from the same
    counters, and a word is taken only within the region that took it."""

    def __init__(self, generic: bool) -> None:
        self.names = Names()
        self._generic = generic
        self._unhinted: set[type[Operation]] = set()  # the classes that suggest no names
        self._next_value = self._next_argument = self._next_suffix = 0
        self._taken: dict[str, None] = {}  # in order, so that leaving a region pops its own

    def name_tree(self, root: Operation) -> None:
        pending = [(region, 0, 0, 0, 0) for region in root._regions]
        self._name_results(root, () if self._generic else root._result_names())
        while pending:
            region, value, argument, suffix, taken = pending.pop()
            if not self._generic:
                self._next_value, self._next_argument, self._next_suffix = value, argument, suffix
            while len(self._taken) > taken:
                self._taken.popitem()
            nested = self._name_region(region)
            state = self._next_value, self._next_argument, self._next_suffix, len(self._taken)
            pending += [(inner, *state) for inner in nested]

    def _name_region(self, region: Region) -> list[Region]:
        """Name what stands directly in `region`; return the regions nested in that."""
        values, unhinted = self.names.values, self._unhinted
        nested: list[Region] = []
        for index, block in enumerate(region._listed()):
            self.names.blocks[block] = index
            for argument in block._arguments:
                if index:
                    values[argument] = self._number()
                else:
                    values[argument] = self._word(f"arg{self._next_argument}")
                    self._next_argument += 1
            op, number = block._first, self._next_value
            while op is not None:
                results = op._results
                if len(results) == 1 and type(op) in unhinted:
                    values[results[0]] = f"%{number}"
                    number += 1
                elif results:
                    hints = self._hints(op)
                    if len(results) == 1 and hints and (hint := hints[0]):
                        values[results[0]] = self._word(identifier_text(hint, _PUNCTUATION))
                    else:
                        self._next_value = number
                        self._name_results(op, hints)
                        number = self._next_value
                if op._regions:
                    nested += op._regions
                op = op._next
            self._next_value = number
        return nested

    def _hints(self, op: Operation) -> Sequence[str | None]:
        if self._generic or type(op)._result_names is Operation._result_names:
            self._unhinted.add(type(op))
            return ()
        return op._result_names()

    def _name_results(self, op: Operation, hints: Sequence[str | None]) -> None:
        """A hint starts a group of results; those without one join the group before them."""
        results, values = op._results, self.names.values
        if len(results) == 1:
            values[results[0]] = self._suggested(hints[0] if hints else None)
        elif results:
            groups = {
                index: self._suggested(hint)
                for index, hint in enumerate(hints[: len(results)])
                if hint is not None
            }
            if 0 not in groups:
                groups = {0: self._number(), **groups}
            heads = []
            for start, end in zip(groups, [*groups, len(results)][1:], strict=True):
                name, size = groups[start], end - start
                heads.append(name if size == 1 else f"{name}:{size}")
                for offset in range(size):
                    values[results[start + offset]] = name if size == 1 else f"{name}#{offset}"
            self.names.result_lists[op] = ", ".join(heads)

    def _suggested(self, hint: str | None) -> str:
        return self._word(identifier_text(hint, _PUNCTUATION)) if hint else self._number()

    def _number(self) -> str:
        self._next_value += 1
        return f"%{self._next_value - 1}"

    def _word(self, wanted: str) -> str:
        word = wanted
        while word in self._taken:
            word = f"{wanted}_{self._next_suffix}"
            self._next_suffix += 1
        self._taken[word] = None
        return f"%{word}"
