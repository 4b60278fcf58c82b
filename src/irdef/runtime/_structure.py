"""The rules of structure that hold in every dialect, and those of the traits that shape IR."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._errors import VerifyError
from ._symbols import symbol_name, symbols_in

if TYPE_CHECKING:
    from ._block import Block
    from ._operation import Operation


def fault(op: Operation, message: str) -> VerifyError:
    return VerifyError(message).blame(op.name, op.location)


def check_terminator(op: Operation) -> None:
    if op._next is not None:
        raise fault(op, f"is a terminator, so it must end its block, but '{op._next.name}' follows")


def check_symbol(op: Operation) -> None:
    parent = op.parent
    if parent is None or not parent._REGISTERED or "SymbolTable" in parent.TRAITS:
        return
    if symbol_name(op) is not None:
        raise fault(op, f"is a symbol, so it must be in a symbol table, not in '{parent.name}'")


def check_graph_regions(op: Operation) -> None:
    for index, region in enumerate(op._regions):
        if region._length > 1:
            raise fault(op, f"region #{index} is a graph region, so it may have only one block")


def check_symbol_table(op: Operation) -> None:
    if len(op._regions) != 1 or op._regions[0]._length != 1:
        raise fault(op, "is a symbol table, so it must have one region of one block")
    block = op._regions[0]._first
    if block is None or block._first is block._last:
        return
    seen: dict[str, Operation] = {}
    for name, symbol in symbols_in(op):
        first = seen.setdefault(name, symbol)
        if first is not symbol:
            place = first.location._place()
            where = "" if place is None else f" at {place.file}:{place.line}:{place.column}"
            error = fault(symbol, f"defines the symbol '{name}', which is already defined{where}")
            raise error._with_note("it is first defined here", first.location)


def check_entry_blocks(op: Operation) -> None:
    for region in op._regions:
        if region._first is not None and region._first._uses is not None:
            index = op._regions.index(region)
            raise fault(op, f"has a branch to the entry block of region #{index}")


def check_branches(block: Block) -> None:
    for op in block._listed()[:-1]:
        if op._successors:
            raise fault(op, "has successors, so it must end its block")


def check_block_end(owner: Operation, block: Block) -> None:
    last = block._last
    if last is None:
        if _needs_terminator(owner, block):
            raise fault(owner, "has an empty block, which needs at least a terminator")
        return
    for successor in last._successors:
        if successor._region is not block._region:
            index = last._successors.index(successor)
            raise fault(last, f"successor #{index} is not a block of the same region")
    if "Terminator" not in last.TRAITS and last._REGISTERED and _needs_terminator(owner, block):
        raise fault(last, f"ends a block of '{owner.name}', but is no terminator; add one after it")


def _needs_terminator(owner: Operation, block: Block) -> bool:
    if block._next is not None or block._previous is not None:
        return True
    return owner._REGISTERED and "NoTerminator" not in owner.TRAITS
