"""A driver's side of a rewriter: unchecked changes, and the record of what a pattern did."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from irdef.runtime import Block, Context, IRError, Operation, OpResult, Value
from irdef.runtime._changes import Listener, listening, place_op
from irdef.runtime._insertion import Cursor
from irdef.runtime._inspection import blocks_of, has_many_uses, is_erased
from irdef.runtime._limits import gc_paused
from irdef.runtime._making import inherit_location
from irdef.runtime._traversal import erase_all, push_region
from irdef.runtime._values import redirect_uses

from ._errors import RewriteError

if TYPE_CHECKING:
    from ._pattern import BasePattern


class Editor(Listener):
    def __init__(self) -> None:
        self.cursor = Cursor(Block())
        self.made: dict[Operation, None] = {}  # since the pattern started
        self.touched: list[Operation] = []  # for the driver to look at again
        self.has_changed = False
        self._context: Context | None = None

    @contextmanager
    def driving(self, root: Operation) -> Iterator[None]:
        self._context = root.context
        with root.context, self.cursor, gc_paused(), listening(self):
            yield

    def on_made(self, op: Operation) -> None:
        if op.context is self._context:
            self.made[op] = None

    def start_at(self, op: Operation) -> None:
        self.cursor.move_before(op)
        self.has_changed = False

    def replace(self, op: Operation, values: Sequence[Value[Any]]) -> None:
        for result, value in zip(op.results, values, strict=True):
            self.redirect(result, value)
        self.erase(op)

    def erase(self, op: Operation) -> None:
        operands = operands_in(op.walk()) if op.regions else op.operands
        block, following = op.parent_block, op.next_op
        op.erase()
        if self.cursor.anchor is op and block is not None:
            self.cursor.move(block, following)
        self.released(operands)

    def redirect(self, old: Value[Any], new: Value[Any]) -> None:
        if old is not new and (users := redirect_uses(old, new)):
            self.has_changed = True
            self.touched += users

    def released(self, values: Iterable[Value[Any]]) -> None:
        """Values have lost a use, so their ops may be dead or have a single user now."""
        self.has_changed = True
        for value in values:
            if type(value) is OpResult and not has_many_uses(value):
                self.touched.append(value.owner)

    def modified(self, op: Operation) -> None:
        self.has_changed = True
        self.touched.append(op)
        for result in op.results:
            self.touched += result.users

    def apply(self, pattern: BasePattern, op: Operation, *arguments: object) -> bool:
        """Run a pattern, after `start_at`. The ops that it made and gave up are erased."""
        try:
            applied: object = pattern.function(op, *arguments)
        except BaseException as error:
            if isinstance(error, IRError) and error.location is None:
                error.location = op.location
            error.add_note(f"in the pattern '{pattern.name}', on '{op.name}'")
            if not self.has_changed:
                self.discard_made()
            raise
        if applied is True:
            self.adopt_made(op)
            return True
        if applied is not False:
            problem = f"must return True or False, not {applied!r}"
        elif self.has_changed or is_erased(op) or (self.made and not self.discard_made()):
            problem = "changed the IR, so it must return True"
        else:
            return False
        raise RewriteError(f"the pattern '{pattern.name}' {problem}", op.location)

    def adopt_made(self, origin: Operation) -> None:
        """Give new ops and their blocks' arguments the location of the op that they came from."""
        for op in self.made:
            inherit_location(op, origin)
            for region in op.regions:
                for block in blocks_of(region):
                    for argument in block.arguments:
                        inherit_location(argument, origin)
        self.touched += self.made
        self.made.clear()

    def discard_made(self) -> bool:
        """Erase the new ops, unless older IR has come to use them or to lie inside them."""
        made = dict.fromkeys(op for op in self.made if not is_erased(op))
        self.made.clear()
        children = (child for op in made for each in op.regions for child in push_region([], each))
        if any(child not in made for child in children):
            return False
        try:
            erase_all("the new ops", list(made))
        except IRError:
            return False
        for op in made:
            place_op(op, None)
        return True


def operands_in(ops: Iterable[Operation]) -> list[Value[Any]]:
    return [value for op in ops for value in op.operands]
