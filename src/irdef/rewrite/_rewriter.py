"""The changes that a pattern can make, each checked before it starts."""

from __future__ import annotations

from contextlib import contextmanager
from threading import get_ident
from typing import TYPE_CHECKING, Any

from irdef.runtime import Block, InsertionPoint, IRError, Operation, OpResult, Region, Value
from irdef.runtime._errors import expected
from irdef.runtime._insertion import block_around
from irdef.runtime._limits import gc_paused
from irdef.runtime._plain import as_tuple
from irdef.runtime._summaries import counted
from irdef.runtime._traversal import erase_all, is_inside
from irdef.runtime._values import require_values

from ._dead_code import erase_unused
from ._errors import RewriteError
from ._replacing import require_replaceable

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Iterator, Sequence

    from ._pattern import BasePattern


class _Cursor(InsertionPoint):
    """A point that follows its op to another block, as when the block is split there."""

    __slots__ = ("_home",)

    @property
    def _block(self) -> Block:
        return (self._before and self._before._block) or self._home

    @_block.setter
    def _block(self, block: Block) -> None:
        self._home = block


class Rewriter:
    """Changes IR and tells the driver what to look at again. A driver hands one to each pattern.

    The ops that a pattern makes go before the op that it matched, and take that op's location.
    """

    def __init__(self) -> None:
        self._point = _Cursor(Block())
        self._made: dict[Operation, None] = {}  # the context adds each new op
        self._touched: list[Operation] = []
        self._changed = False

    def replace(
        self, op: Operation, replacement: Operation | Value[Any] | Iterable[Value[Any]]
    ) -> None:
        """Erase `op`, and give its users other values: one for each result, or an op's results."""
        _require(op, Operation)
        values = _values(replacement)
        require_replaceable(op, values, self._made)
        self._replace(op, values)

    def erase(self, op: Operation) -> None:
        """Erase an op whose results are not used."""
        _require(op, Operation)
        self._erase(op, Operation.erase)

    def replace_uses(self, old: Value[Any], new: Value[Any]) -> None:
        """Make every user of `old` use `new`."""
        if not isinstance(old, Value):
            raise expected("a Value", old)
        old._owner._require_live()
        require_values((new,), old._type.context)
        self._redirect(old, new)

    def modified(self, op: Operation) -> None:
        """Say that `op` was changed or moved by hand. For the matched op this goes unsaid."""
        _require(op, Operation)
        self._changed = True
        self._touched.append(op)
        for result in op._results:
            self._touched += result._users()

    def inline_block(
        self, block: Block, point: InsertionPoint, arguments: Iterable[Value[Any]] = ()
    ) -> None:
        """Move all the ops of `block` to `point`, with values for its arguments, and erase it."""
        _require(block, Block)
        if not isinstance(point, InsertionPoint):
            raise expected("an InsertionPoint", point)
        target, values = point._block, _values(arguments)
        target._require_live()
        point._require_anchor()
        if len(values) != len(block._arguments):
            raise RewriteError(
                f"the block takes {counted(len(block._arguments), 'argument')}, but is given "
                f"{counted(len(values), 'value')}"
            )
        if block._uses is not None:
            raise RewriteError("cannot inline a block that is still branched to; erase the branch")
        if target is block or (block._region is not target._region and _holds(block, target)):
            raise RewriteError("cannot inline a block into itself")
        for argument, value in zip(block._arguments, values, strict=True):
            require_values((value,), argument._type.context)
            if value._owner is block:
                raise RewriteError("an argument of the inlined block cannot stand in for one")
        for argument, value in zip(block._arguments, values, strict=True):
            self._redirect(argument, value)
        if self._point._before is None and self._point._block is block:
            self._point._block, self._point._before = target, point._before
        while (op := block._first) is not None:
            block._unlink(op)
            target._link(op, point._before)
            self._touched.append(op)
        block.erase()
        self._changed = True

    def inline_region(self, region: Region, before: Block) -> None:
        """Move all the blocks of `region` in front of a block of another."""
        _require(region, Region)
        _require(before, Block)
        target = before._region
        if target is None:
            raise RewriteError("cannot move blocks next to a block that is in no region")
        if target is region or is_inside(target._op, region):
            raise RewriteError("cannot move the blocks of a region into that region")
        for block in region._take_blocks():
            target._link(block, before)
            self._touched += block.operations
        self._changed = True

    def erase_block(self, block: Block) -> None:
        """Erase a block that nothing outside it uses or branches to."""
        _require(block, Block)
        operands = _operands_in(block.walk())
        block.erase()
        self._released(operands)

    def _replace(self, op: Operation, values: Sequence[Value[Any]]) -> None:
        for result in op._results:
            self._redirect(result, values[result._index])
        self._erase(op, erase_unused)

    def _erase(self, op: Operation, erase: Callable[[Operation], None]) -> None:
        operands = _operands_in(op.walk()) if op._regions else op._operands
        point, block, following = self._point, op._block, op._next
        erase(op)
        if point._before is op and block is not None:
            point._home, point._before = block, following
        self._released(operands)

    def _redirect(self, old: Value[Any], new: Value[Any]) -> None:
        if old._uses is not None and old is not new:
            self._changed = True
            self._touched += old._user_of_each_use()
            old._replace_uses(new)

    def _released(self, values: Iterable[Value[Any]]) -> None:
        """Values have lost a use, so their ops may be dead or have a single user now."""
        self._changed = True
        for value in values:
            if type(value) is OpResult and type(value._uses) is not dict:
                self._touched.append(value._owner)

    # What drivers call.

    @contextmanager
    def _driving(self, root: Operation) -> Iterator[None]:
        _require(root, Operation)
        context = root._context
        outer = context._made.get(thread := get_ident())
        context._made[thread] = self._made
        try:
            with context, self._point, gc_paused():
                yield
        finally:
            context._analyses = None
            if outer is None:
                del context._made[thread]
            else:
                context._made[thread] = outer

    def _start_at(self, op: Operation) -> None:
        point = self._point
        point._home, point._before = op._block or block_around(op), op
        self._changed = False

    def _apply(self, pattern: BasePattern, op: Operation, *arguments: object) -> bool:
        """Run a pattern. The ops that it made and gave up are erased."""
        self._start_at(op)
        try:
            applied = pattern.function(op, *arguments, self)
        except BaseException as error:
            self._abandon(pattern, op, error)
            raise
        return self._conclude(pattern, op, applied)

    def _abandon(self, pattern: BasePattern, op: Operation, error: BaseException) -> None:
        if isinstance(error, IRError) and error.location is None:
            error.location = op.location
        error.add_note(f"in the pattern '{pattern.name}', on '{op.name}'")
        if not self._changed:
            self._discard_made()

    def _conclude(self, pattern: BasePattern, op: Operation, applied: object) -> bool:
        if applied is True:
            self._adopt_made(op)
            return True
        if applied is not False:
            problem = f"must return True or False, not {applied!r}"
        elif self._changed or op._erased or (self._made and not self._discard_made()):
            problem = "changed the IR, so it must return True"
        else:
            return False
        raise RewriteError(f"the pattern '{pattern.name}' {problem}", op.location)

    def _adopt_made(self, origin: Operation) -> None:
        """Give new ops and their blocks' arguments the location of the op that they came from."""
        location, offset = origin._location, origin._offset
        for op in self._made:
            if op._location is None:
                op._location, op._offset = location, offset
            for region in op._regions:
                for block in region.blocks:
                    for argument in block._arguments:
                        if argument._location is None:
                            argument._location, argument._offset = location, offset
        self._touched += self._made
        self._made.clear()

    def _discard_made(self) -> bool:
        """Erase the new ops, unless older IR has come to use them or to lie inside them."""
        made = dict.fromkeys(op for op in self._made if not op._erased)
        self._made.clear()
        if any(inner not in made for op in made for inner in _children(op)):
            return False
        try:
            erase_all("the new ops", list(made))
        except IRError:
            return False
        for op in made:
            if op._block is not None:
                op._block._unlink(op)
        return True


def _require(item: Operation | Block | Region, kind: type[Operation | Block | Region]) -> None:
    if not isinstance(item, kind):
        raise expected(f"{'an' if kind is Operation else 'a'} {kind.__name__}", item)
    item._require_live()


def _values(given: Operation | Value[Any] | Iterable[Value[Any]]) -> Sequence[Value[Any]]:
    if isinstance(given, Value):
        return (given,)
    if isinstance(given, Operation):
        given._require_live()
        return given._results
    return as_tuple(given, "an op, a value or a sequence of values")


def _operands_in(ops: Iterable[Operation]) -> list[Value[Any]]:
    return [value for op in ops for value in op._operands]


def _children(op: Operation) -> Iterator[Operation]:
    return (inner for region in op._regions for b in region.blocks for inner in b.operations)


def _holds(block: Block, other: Block) -> bool:
    # Most blocks are inlined into the block around their op, which spares a climb to the top.
    owner = block.parent_op
    return (owner is None or owner._block is not other) and is_inside(other.parent_op, block)
