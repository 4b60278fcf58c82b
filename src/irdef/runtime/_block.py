"""Blocks: arguments and a list of ops."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import Any, ClassVar, TypeVar, overload

from irdef import runtime as ir

from ._chain import Chain, Loop
from ._changes import place_block, place_op, set_arguments
from ._errors import IRError, expected, mixed_contexts
from ._locations import Location, require_location
from ._plain import as_index
from ._summaries import block_summary
from ._traversal import erase_all, is_inside, push_block, walk
from ._uniqued import Type
from ._uses import Usable
from ._values import BlockArgument, require_types

K = TypeVar("K")
T = TypeVar("T", bound="Type")
Op = TypeVar("Op", bound="ir.Operation")

_BLOCK_OF = attrgetter("_block")


class Block(Usable):
    """A list of ops that run in order, and the arguments that they start from."""

    __slots__ = (
        "_arguments", "_erased", "_first", "_last", "_loops", "_next", "_previous", "_region",
    )  # fmt: skip
    _ERASED: ClassVar[Block]  # the owner of erased arguments

    def __init__(self, *types: Type) -> None:
        self._arguments: tuple[BlockArgument[Any], ...] = ()
        self._first: ir.Operation | None = None
        self._last: ir.Operation | None = None
        self._region: ir.Region | None = None
        self._next: Block | None = None
        self._previous: Block | None = None
        self._loops: tuple[Loop, ...] = ()
        self._uses = None
        self._erased = False
        if types:
            require_types(types[:1], None)
            require_types(types, types[0].context)
            self._arguments = tuple([BlockArgument(t, self, i) for i, t in enumerate(types)])

    @property
    def arguments(self) -> tuple[BlockArgument, ...]:
        return self._arguments

    def add_argument(self, type_: T, /, loc: Location | None = None) -> BlockArgument[T]:
        self._require_live()
        require_types((type_,), self._known_context())
        if loc is not None:
            require_location(loc, type_.context)
        argument: BlockArgument[T] = BlockArgument(type_, self, len(self._arguments), loc)
        set_arguments(self, (*self._arguments, argument))
        return argument

    def erase_argument(self, index: int) -> None:
        """Remove an unused argument. What branches pass for it is the caller's to remove."""
        self._require_live()
        kept = list(self._arguments)
        index = as_index(index, "the index of an argument")
        if not -len(kept) <= index < len(kept):
            raise IRError(f"cannot erase argument #{index} of a block that has {len(kept)}")
        argument = kept.pop(index)
        for user in argument._users():
            raise IRError(f"cannot erase {argument!r}: '{user.name}' still uses it", user.location)
        set_arguments(self, tuple(kept))

    @property
    def operations(self) -> Sequence[ir.Operation]:
        """A live view. A loop over it may erase and move ops."""
        return Chain(self, _BLOCK_OF)

    @property
    def first(self) -> ir.Operation | None:
        return self._first

    @property
    def last(self) -> ir.Operation | None:
        return self._last

    @property
    def terminator(self) -> ir.Operation | None:
        """The last op, if it is a terminator or is unregistered and stands where one must."""
        last = self._last
        if last is None or "Terminator" in last.TRAITS:
            return last
        parent = self.parent_op
        optional = parent is not None and "NoTerminator" in parent.TRAITS
        return None if last._REGISTERED or optional else last

    @property
    def parent(self) -> ir.Region | None:
        return self._region

    @property
    def parent_op(self) -> ir.Operation | None:
        return None if self._region is None else self._region._op

    @property
    def successors(self) -> tuple[Block, ...]:
        return () if self._last is None else self._last._successors

    @property
    def predecessors(self) -> tuple[Block, ...]:
        """The blocks that branch here, once for each edge."""
        return tuple([op._block for op in self._user_of_each_use() if op._block is not None])

    def append(self, op: Op) -> Op:
        """Add an op that is in no block to the end, and return it."""
        if not hasattr(op, "_operands"):
            raise expected("an Operation", op)
        self._insert(op, None)
        return op

    def split_before(self, op: ir.Operation) -> Block:
        """Move `op` and all after it to a new block, which follows this one in its region."""
        self._require_live()
        if getattr(op, "_block", None) is not self:
            raise IRError(f"cannot split a block before {op!r}, which is not in it")
        tail = Block()
        while op._block is self and self._last is not None:
            place_op(self._last, tail, tail._first)
        if self._region is not None:
            place_block(tail, self._region, self._next)
        return tail

    def detach(self) -> None:
        """Take the block out of its region, to put it in another."""
        self._require_live()
        place_block(self, None)

    def erase(self) -> None:
        """Erase the block and its ops. Refused while an op outside it uses it or its values."""
        self._require_live()
        erase_all("the block", list(self.walk()), (self,))
        place_block(self, None)

    @overload
    def walk(self, kind: None = None) -> Iterator[ir.Operation]: ...
    @overload
    def walk(self, kind: type[K]) -> Iterator[K]: ...
    def walk(self, kind: type[Any] | None = None) -> Iterator[Any]:
        """The ops in the block at any depth, in pre-order."""
        return walk(push_block([], self), kind)

    def __repr__(self) -> str:
        return block_summary(self)

    def _count(self) -> int:
        return len(push_block([], self))

    def _listed(self) -> list[ir.Operation]:
        ops, op = [], self._first
        while op is not None:
            ops.append(op)
            op = op._next
        return ops

    def _known_context(self) -> ir.Context | None:
        """The context of what is in or around the block. A new, empty block has none yet."""
        if self._last is not None:
            return self._last._context
        if self._arguments:
            context: ir.Context = self._arguments[0]._type.context
            return context
        return None if self._region is None else self._region._known_context()

    def _own_context(self) -> ir.Context | None:
        return self._known_context() if self._last is not None or self._arguments else None

    def _require_live(self) -> None:
        if self._erased:
            raise IRError("this block or block argument was erased and cannot be used")

    def _require_room_for(self, op: ir.Operation) -> None:
        self._require_live()
        if self._known_context() not in (op._context, None):
            raise mixed_contexts(f"the block that '{op.name}' would go in")
        for region in op._regions:
            if region._first is not None and (
                self._region is region or is_inside(self.parent_op, region)
            ):
                raise IRError(f"cannot put '{op.name}' inside itself", op.location)

    def _insert(self, op: ir.Operation, before: ir.Operation | None) -> None:
        op._require_live()
        if op._block is not None:
            raise IRError(
                f"'{op.name}' is already in a block; use `move_before`, `move_after` or `detach`",
                op.location,
            )
        self._require_room_for(op)
        place_op(op, self, before)


Block._ERASED = Block()
Block._ERASED._erased = True


def require_successors(blocks: Sequence[object], context: ir.Context) -> None:
    for block in blocks:
        if not isinstance(block, Block):
            raise expected("a Block as a successor", block)
        block._require_live()
        if block._known_context() not in (context, None):
            raise mixed_contexts("a successor")
