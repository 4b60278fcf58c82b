"""Symbols: ops that others refer to by name."""

from __future__ import annotations

from _thread import _local
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from ._errors import IRError, expected
from ._operation import Operation
from ._plain import items_of
from ._uniqued import Attribute

Op = TypeVar("Op", bound="Operation")


class FrozenTables:
    """What was looked up while the verifier runs, since the IR cannot change then."""

    __slots__ = ("found", "indexes")

    def __init__(self) -> None:
        self.indexes: dict[Operation, dict[str, Operation]] = {}
        self.found: dict[tuple[Operation, object], Operation | None] = {}


class _Verifying(_local):
    tables: FrozenTables | None = None
    results: dict[object, object] | None = None  # of recursive functions, while a verifier runs


verifying = _Verifying()


@contextmanager
def tables_frozen() -> Iterator[None]:
    """Index each table once, for work that adds, renames and removes no symbol."""
    outer, verifying.tables = verifying.tables, FrozenTables()
    try:
        yield
    finally:
        verifying.tables = outer


class SymbolTable:
    """An index of the symbols directly inside an op. It sees later changes only if it made them."""

    __slots__ = ("_op", "_suffix", "_symbols")

    def __init__(self, op: Operation) -> None:
        if "SymbolTable" not in getattr(op, "TRAITS", ()):
            raise IRError(f"{op!r} lacks the trait SymbolTable")
        self._op = op
        self._symbols = _index(op)
        self._suffix = 0

    def get(self, name: str) -> Operation | None:
        symbol = self._symbols.get(name)
        if symbol is None or symbol.parent is not self._op or symbol_name(symbol) != name:
            return None
        return symbol

    def insert(self, symbol: Operation) -> str:
        """Add a symbol before any terminator and return its name, which gains `_N` if taken."""
        if not hasattr(symbol, "_operands"):
            raise expected("an Operation", symbol)
        name = stem = symbol_name(symbol)
        if name is None:
            raise IRError(f"'{symbol.name}' has no 'sym_name' to be found by", symbol.location)
        while self.get(name) not in (None, symbol):
            name = f"{stem}_{self._suffix}"
            self._suffix += 1
        if name != stem and symbol._attributes.get("sym_name") is not symbol._inherent("sym_name"):
            raise IRError(f"the name '{stem}' is taken, and '{symbol.name}' cannot be renamed")
        if symbol.parent is not self._op:
            body = self._op._regions[0].entry
            body._insert(symbol, body.terminator)
        if name != stem:
            symbol.attributes["sym_name"] = name
        self._symbols[name] = symbol
        return name

    @staticmethod
    def lookup(op: Operation, symbol: str | Sequence[str] | Attribute) -> Operation | None:
        """The op that a name, a path of names or a symbol reference means, seen from `op`.

        The search starts in the nearest symbol table, which may be `op` itself.
        """
        if not hasattr(op, "_operands"):
            raise expected("an Operation", op)
        found = _nearest_table(op)
        for name in _path(symbol):
            if found is None or "SymbolTable" not in found.TRAITS:
                return None
            found = _find(found, name)
        return found


def find_symbol(op: Operation, symbol: str | Attribute) -> Operation | None:
    """As `SymbolTable.lookup`, for an op's rules, several of which may name one symbol."""
    tables = verifying.tables
    if tables is None:
        return SymbolTable.lookup(op, symbol)
    found = tables.found.get((op, symbol))
    if found is None:
        found = tables.found[op, symbol] = SymbolTable.lookup(op, symbol)
    return found


def symbol_name(op: Operation) -> str | None:
    attribute = op._inherent("sym_name")
    return None if attribute is None else op._context._core.string_of(attribute)


def symbols_in(table: Operation) -> Iterator[tuple[str, Operation]]:
    for region in table._regions[:1]:
        op = None if region._first is None else region._first._first
        while op is not None:
            if "sym_name" in op._attributes or not op._REGISTERED:
                name = symbol_name(op)
                if name is not None:
                    yield name, op
            op = op._next


def _nearest_table(op: Operation | None) -> Operation | None:
    """The table in or around `op`; None if an unregistered op that might be one comes first."""
    while op is not None and "SymbolTable" not in op.TRAITS:
        if not op._REGISTERED and len(op._regions) == 1:
            return None
        block = op._block
        op = None if block is None or block._region is None else block._region._op
    return op


def _index(table: Operation) -> dict[str, Operation]:
    return dict(reversed(list(symbols_in(table))))  # the first of two with one name wins


def _find(table: Operation, name: str) -> Operation | None:
    tables = verifying.tables
    if tables is None:
        return next((op for other, op in symbols_in(table) if other == name), None)
    if table not in tables.indexes:
        tables.indexes[table] = _index(table)
    return tables.indexes[table].get(name)


def _path(symbol: str | Sequence[str] | Attribute) -> Sequence[str]:
    if isinstance(symbol, str):
        return (symbol,)
    if isinstance(symbol, Attribute):
        core = symbol.context._core
        name = core.string_of(symbol)
        path = core.symbol_path(symbol) if name is None else (name,)
    else:
        path = () if (names := items_of(symbol)) is None else tuple(names)
    if not path:
        raise expected("a name, a path of names or a symbol reference", symbol)
    return path
