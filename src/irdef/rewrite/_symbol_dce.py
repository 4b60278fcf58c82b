"""The pass that removes the symbols which nothing can refer to."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.dialects import builtin
from irdef.runtime._limits import gc_paused
from irdef.runtime._symbols import symbol_name, symbols_in
from irdef.runtime._traversal import push_region

from ._dead_code import erase_ops
from ._effects import is_unused
from ._errors import PipelineError
from ._pass import define_pass

if TYPE_CHECKING:
    from collections.abc import Iterator

    from irdef.runtime import Attribute, Operation


@define_pass("symbol-dce")
def symbol_dce(op: Operation) -> None:
    """Remove the private symbols that no live op refers to."""
    if "SymbolTable" not in op.TRAITS:
        raise PipelineError(f"symbol-dce needs a symbol table, not '{op.name}'", op.location)
    with gc_paused():
        erase_ops(_Liveness().dead_symbols(op))


class _Liveness:
    def __init__(self) -> None:
        self._doubtful: dict[Operation, None] = {}
        self._reached: set[Operation] = set()
        self._indexes: dict[Operation, dict[str, Operation]] = {}
        self._paths: dict[Attribute, list[tuple[str, ...]]] = {}
        self._hidden: set[Operation] = set()  # the tables that nothing outside the root sees into
        self._pending: list[tuple[Operation, Operation]] = []  # a live op, and the table around it

    def dead_symbols(self, root: Operation) -> list[Operation]:
        if root.parent is None or _visibility(root) == "private":
            self._hidden.add(root)
        for symbol in self._references(root, root):
            self._reached.add(symbol)
        self._enter(root, root)
        while self._pending:
            op, table = self._pending.pop()
            for symbol in self._references(op, table):
                self._reached.add(symbol)
                if symbol in self._doubtful:
                    del self._doubtful[symbol]
                    self._pending.append((symbol, symbol.parent or table))
            if "SymbolTable" in op.TRAITS:
                if table in self._hidden or _visibility(op) in (None, "private"):
                    self._hidden.add(op)
                table = op
            self._enter(op, table)
        return list(self._doubtful)

    def _enter(self, holder: Operation, table: Operation) -> None:
        discardable = ("private", "nested") if table in self._hidden else ("private",)
        for region in holder._regions:
            for op in push_region([], region):
                is_doubtful = holder is table and _visibility(op) in discardable and is_unused(op)
                if is_doubtful and op not in self._reached:
                    self._doubtful[op] = None
                else:
                    self._pending.append((op, table))

    def _references(self, op: Operation, table: Operation) -> Iterator[Operation]:
        """The symbols that an op's attributes name, and the tables on the way to them."""
        attributes = list(op._attributes.values())
        if not op._REGISTERED and (properties := getattr(op, "properties", None)) is not None:
            attributes.append(properties)
        for attribute in attributes:
            for path in self._paths_in(attribute):
                holder = table
                for name in path:
                    if holder not in self._indexes:
                        self._indexes[holder] = dict(symbols_in(holder))
                    if name not in self._indexes[holder]:
                        break
                    holder = self._indexes[holder][name]
                    yield holder

    def _paths_in(self, attribute: Attribute) -> list[tuple[str, ...]]:
        if attribute not in self._paths:
            path_of = attribute.context._core.symbol_path
            references = attribute.walk(builtin.SymbolRefAttr)
            self._paths[attribute] = [path_of(each) or () for each in references]
        return self._paths[attribute]


def _visibility(op: Operation) -> str | None:
    """None for an op that is no symbol."""
    if "Symbol" not in op.TRAITS or symbol_name(op) is None:
        return None
    attribute = op._inherent("sym_visibility")
    return "public" if attribute is None else op._context._core.string_of(attribute)
