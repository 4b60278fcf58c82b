"""The state of a run, and the errors that end it."""

from __future__ import annotations

import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar, final

from irdef.dialects import builtin
from irdef.runtime import IRError, Operation, Region, SymbolTable, Value
from irdef.runtime._limits import room_to_recurse

from ._compiler import Body, Place, compile_region, place_of
from ._memory import MemRef
from ._planner import Planner, is_static
from ._utilities import utility
from ._values import (
    POISON,
    AssertionFailure,
    RunError,
    UndefinedBehavior,
)

T = TypeVar("T")

MAX_CALL_DEPTH = 5_000
_VERBS = {UndefinedBehavior: "has undefined behaviour", AssertionFailure: "fails"}


@final
class Machine:
    """One run, as a `hook run` sees it."""

    def __init__(self, write: Callable[[str], object], max_steps: int | None = None) -> None:
        self.write = write
        """Prints text."""
        self.stack: list[MemRef] = []
        """Memory of the kind `stack`, which is freed when the function that put it here returns."""
        self._planner = Planner(self, max_steps)
        self._states: dict[Operation, Any] = {}
        self._functions: dict[Operation, Callable[[Sequence[Any]], Sequence[Any]]] = {}
        self._tables: dict[Operation, SymbolTable] = {}
        self._depth = 0

    def state(self, op: Operation, make: Callable[[], T]) -> T:
        """What hooks keep for an op throughout the run. The first to ask makes it."""
        if op not in self._states:
            self._states[op] = make()
        state: T = self._states[op]
        return state

    def symbol(self, op: Operation, name: str) -> Operation | None:
        """The op that a name means, seen from `op`. Each table is read only once."""
        table = op.parent
        while table is not None and not table.has_trait("SymbolTable"):
            table = table.parent
        if table is not None and table not in self._tables:
            self._tables[table] = SymbolTable(table)
        return None if table is None else self._tables[table].get(name)

    def function(self, op: Operation | None) -> Callable[[Sequence[Any]], Sequence[Any]]:
        """What calls a function: it takes a sequence of arguments, and gives one of results."""
        if op is None or not isinstance(function := op, builtin.FunctionOpInterface):
            raise RunError("what it calls is no function")
        if op not in self._functions:
            self._functions[op] = self._caller(function)
        return self._functions[op]

    def _caller(self, op: builtin.FunctionOpInterface) -> Callable[[Sequence[Any]], Sequence[Any]]:
        body: Body | None = None
        stack = self.stack

        def call(arguments: Sequence[Any]) -> Sequence[Any]:
            nonlocal body
            if body is None:
                body = self._body_of(op)
            if self._depth >= MAX_CALL_DEPTH:
                raise RunError(f"calls nest past the limit of {MAX_CALL_DEPTH:,}")
            self._depth += 1
            height = len(stack)
            results = body(*arguments)
            self._depth -= 1
            if len(stack) > height:
                self.unwind(height)
            return results

        return call

    def _body_of(self, op: builtin.FunctionOpInterface) -> Body:
        if op.function_body.blocks:
            return compile_region(op.function_body, self._planner)
        return utility(op.sym_name, op.function_type, self.write)

    def unwind(self, height: int) -> None:
        """Free what was put on the stack since it had this length."""
        while len(self.stack) > height:
            self.stack.pop().free("stack")

    def vectorize(self, region: Region, values: Sequence[Value] | None = None) -> bool:
        """Ask that a region's body take an array for each scalar, and compute on them all at once.

        It then gives `values`, by default its terminator's operands, in shapes that broadcast.
        The answer is False, and nothing changes, unless each of its ops can work in that way.
        """
        return self._planner.vectorize(region, values)

    @contextmanager
    def _running(self) -> Iterator[None]:
        try:
            with self._planner.settings, room_to_recurse():
                yield
        except Exception as error:
            frames = list(traceback.walk_tb(error.__traceback__))
            place = next(filter(None, (place_of(*each) for each in reversed(frames))), None)
            if place is None:
                raise
            explained = _explained(error, place)
            if explained is None:
                error.add_note(f"while running '{place.op.name}' at {place.op.location}")
                raise
            raise explained from None


def _explained(error: Exception, place: Place) -> RunError | None:
    """The error with its op and its place. None is for what can only be a fault in a hook."""
    op = place.op
    if isinstance(error, RecursionError):
        error = RunError("calls and regions nest too deeply")
    elif isinstance(error, MemoryError):
        error = RunError("there is not enough memory")
    elif not isinstance(error, IRError):
        if any(each is POISON for each in place.operands):
            error = UndefinedBehavior("it depends on poison")
        elif isinstance(error, ValueError | IndexError) and not all(
            is_static(v.type) for v in op.operands
        ):
            error = UndefinedBehavior(f"the shapes do not fit: {error}")
        else:
            return None
    kind = type(error) if isinstance(error, RunError) else RunError
    verb = _VERBS.get(kind, "cannot run")
    return kind(f"'{op.name}' op {verb}: {error.message}", op.location)
