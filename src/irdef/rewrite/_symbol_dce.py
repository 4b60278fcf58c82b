"""The pass that removes the symbols which nothing can refer to."""

from __future__ import annotations

from collections.abc import Container, Iterable

from irdef.runtime import Operation
from irdef.runtime._inspection import is_unused
from irdef.runtime._limits import gc_paused
from irdef.runtime._symbols import symbol_name, symbols_in
from irdef.runtime._traversal import push_region

from ._dead_code import erase_ops
from ._errors import PipelineError
from ._pass import define_pass
from ._symbol_uses import Item, SymbolUses, items_of


@define_pass("symbol-dce")
def symbol_dce(op: Operation) -> None:
    """Remove the private symbols that no live op refers to."""
    if "SymbolTable" not in op.TRAITS:
        raise PipelineError(f"symbol-dce needs a symbol table, not '{op.name}'", op.location)
    with gc_paused():
        erase_ops(dead_symbols(op))


def dead_symbols(root: Operation, among: Container[Operation] | None = None) -> list[Operation]:
    """Symbols that are not `among` those given count as live."""
    return _Liveness(among).dead_symbols(root)


class _Liveness:
    def __init__(self, among: Container[Operation] | None) -> None:
        self._among = among
        self._candidates: dict[Operation, None] = {}
        self._reached: set[Operation] = set()
        self._indexes: dict[Operation, dict[str, Operation]] = {}
        self._uses = SymbolUses()
        self._hidden: set[Operation] = set()  # the tables that nothing outside the root sees into
        self._pending: list[tuple[Operation, Operation]] = []  # a live op, and the table around it

    def dead_symbols(self, root: Operation) -> list[Operation]:
        if root.parent is None or _visibility(root) == "private":
            self._hidden.add(root)
        self._reach(items_of(root), root)
        self._enter(root, root)
        while self._pending:
            op, table = self._pending.pop()
            self._reach(items_of(op), table)
            if "SymbolTable" in op.TRAITS:
                if table in self._hidden or _visibility(op) in (None, "private"):
                    self._hidden.add(op)
                table = op
            self._enter(op, table)
        return list(self._candidates)

    def _enter(self, holder: Operation, table: Operation) -> None:
        discardable = ("private", "nested") if table in self._hidden else ("private",)
        for region in holder.regions:
            self._reach([each.type for block in region.blocks for each in block.arguments], table)
            for op in push_region([], region):
                is_candidate = holder is table and _visibility(op) in discardable and is_unused(op)
                is_asked = self._among is None or op in self._among
                if is_candidate and is_asked and op not in self._reached:
                    self._candidates[op] = None
                else:
                    self._pending.append((op, table))

    def _reach(self, items: Iterable[Item], table: Operation) -> None:
        """Keep the symbols that the items name, and the tables on the way to them."""
        for path in self._uses.paths_in(items):
            holder = table
            for name in path:
                if holder not in self._indexes:
                    self._indexes[holder] = dict(symbols_in(holder))
                symbol = self._indexes[holder].get(name)
                if symbol is None:
                    break
                self._reached.add(symbol)
                if symbol in self._candidates:
                    del self._candidates[symbol]
                    self._pending.append((symbol, holder))
                holder = symbol


def _visibility(op: Operation) -> str | None:
    """None for an op that is no symbol."""
    if "Symbol" not in op.TRAITS or symbol_name(op) is None:
        return None
    attribute = op._inherent("sym_visibility")
    return "public" if attribute is None else op.context._core.string_of(attribute)
