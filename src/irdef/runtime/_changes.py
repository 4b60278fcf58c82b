"""The primitives that change IR. They check nothing, so the public methods do that first.

Each keeps the use lists right, drops the context's analyses, and tells the listeners.
"""

from __future__ import annotations

from _thread import _local
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ._uses import add_uses, drop_uses

if TYPE_CHECKING:
    from collections.abc import Callable, Iterator, Sequence

    from ._block import Block
    from ._context import Context
    from ._operation import Operation
    from ._region import Region
    from ._values import BlockArgument, Value


class Listener:
    """Hears what its thread does to IR, inside `listening`."""

    def on_made(self, op: Operation) -> None:
        pass

    def on_change(self, primitive: Callable[..., None], item: object, *old: object) -> None:
        """`primitive(item, *old)` would undo the change."""


class _Audience(_local):
    listeners: tuple[Listener, ...] = ()


_audience = _Audience()


@contextmanager
def listening(listener: Listener | None) -> Iterator[None]:
    """Add a listener. None silences them all, for IR that is made apart from any other."""
    outer = _audience.listeners
    _audience.listeners = () if listener is None else (*outer, listener)
    try:
        yield
    finally:
        _audience.listeners = outer


class UndoLog(Listener):
    """Undoes all that it heard. Every object that was there stays the same object."""

    def __init__(self) -> None:
        self._steps: dict[object, tuple[Callable[..., None], tuple[object, ...]]] = {}

    def on_made(self, op: Operation) -> None:
        self.on_change(set_erased, (op,), (), True)

    def on_change(self, primitive: Callable[..., None], item: object, *old: object) -> None:
        # Only the first copy of a list that may be long is needed.
        key = (primitive, item) if primitive in (set_operands, set_arguments) else len(self._steps)
        self._steps.setdefault(key, (primitive, (item, *old)))

    def undo(self) -> None:
        """Call this once the log has stopped listening."""
        while self._steps:
            _, (primitive, arguments) = self._steps.popitem()
            primitive(*arguments)


def announce(op: Operation) -> None:
    """Say that an op is new, once it uses its operands and holds its regions."""
    for listener in _audience.listeners:
        listener.on_made(op)


def _changed(context: Context | None, primitive: Callable[..., None], *undo: object) -> None:
    if context is not None:
        context._analyses = None
    for listener in _audience.listeners:
        listener.on_change(primitive, *undo)


def assign(item: object, slot: str, value: object, context: Context | None) -> None:
    """Set attributes, properties or a type. A location needs no `context`: no analysis reads it."""
    _changed(context, assign, item, slot, getattr(item, slot), context)
    setattr(item, slot, value)


def set_operands(op: Operation, operands: tuple[Value[Any], ...]) -> None:
    old, op._operands = op._operands, operands
    _changed(op._context, set_operands, op, old)
    if len(old) != len(operands):
        drop_uses(op, old)
        add_uses(op, operands)
        return
    for before, after in zip(old, operands, strict=True):
        if before is not after:
            drop_uses(op, (before,))
            add_uses(op, (after,))


def set_successors(op: Operation, successors: tuple[Block, ...]) -> None:
    _changed(op._context, set_successors, op, op._successors)
    drop_uses(op, op._successors)
    add_uses(op, successors)
    op._successors = successors


def set_arguments(block: Block, arguments: tuple[BlockArgument[Any], ...]) -> None:
    """Those that are left out are erased."""
    old, block._arguments = block._arguments, arguments
    _changed(old[0]._type.context if old else block._known_context(), set_arguments, block, old)
    if arguments[: len(old)] != old:
        for argument in old:
            argument._owner = block._ERASED
        old = ()
    for index in range(len(old), len(arguments)):
        arguments[index]._owner, arguments[index]._index = block, index


def set_erased(ops: Sequence[Operation], blocks: Sequence[Block], erased: bool) -> None:
    """An erased op uses nothing. It stays in its block until it is taken out."""
    _changed(ops[0]._context if ops else None, set_erased, ops, blocks, not erased)
    update_uses = drop_uses if erased else add_uses
    for op in ops:
        update_uses(op, op._operands + op._successors)
        op._erased = erased
    for block in blocks:
        block._erased = erased


def place_op(op: Operation, block: Block | None, before: Operation | None = None) -> None:
    """Move an op before another, to the end of a block, or out of any."""
    _changed(op._context, place_op, op, op._block, op._next)
    if op._block is not None:
        _unlink(op, op._block)
    op._block = block
    if block is not None:
        _link(op, block, before)


def place_block(block: Block, region: Region | None, before: Block | None = None) -> None:
    """Move a block before another, to the end of a region, or out of any."""
    old = block._region
    _changed(block._known_context(), place_block, block, old, block._next)
    if old is not None:
        _unlink(block, old)
        old._length -= 1
        old._list = None
    block._region = region
    if region is not None:
        _link(block, region, before)
        region._length += 1
        if region._list is not None and before is None:
            region._list.append(block)
        else:
            region._list = None
    if context := block._known_context():
        context._analyses = None


def _link(item: Any, holder: Any, before: Any) -> None:
    if before is None:
        previous, holder._last = holder._last, item
    else:
        previous, before._previous = before._previous, item
    if previous is None:
        holder._first = item
    else:
        previous._next = item
    item._previous, item._next = previous, before


def _unlink(item: Any, holder: Any) -> None:
    for loop in holder._loops:
        loop.leaving(item)
    previous, following = item._previous, item._next
    if previous is None:
        holder._first = following
    else:
        previous._next = following
    if following is None:
        holder._last = previous
    else:
        following._previous = previous
    item._previous = item._next = None
