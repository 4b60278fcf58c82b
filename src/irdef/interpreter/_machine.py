"""The state of a run, and the choice of how each op runs."""

from __future__ import annotations

import math
import sys
import traceback
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, NoReturn, TypeVar, final

from irdef.dialects import builtin
from irdef.runtime import IRError, Operation, Region, SymbolTable, Type, Value
from irdef.runtime._constants import constant_of
from irdef.runtime._limits import room_to_recurse
from irdef.runtime._support.op import Op

from ._compiler import Body, Call, Constant, Place, Step, compile_region, place_of
from ._meanings import array_function, scalar_function
from ._memory import MemRef
from ._utilities import utility
from ._values import (
    ARRAY_TYPES,
    NUMBER_TYPES,
    POISON,
    AssertionFailure,
    RunError,
    UndefinedBehavior,
    dtype_of,
    require_bytes,
    value_of,
)

T = TypeVar("T")

MAX_CALL_DEPTH = 5_000
_VERBS = {UndefinedBehavior: "has undefined behaviour", AssertionFailure: "fails"}


class StepLimitError(RunError):
    """The run entered more blocks than it was allowed."""


@final
class Machine:
    """One run, as a `hook run` sees it."""

    def __init__(self, write: Callable[[str], object], max_steps: int | None = None) -> None:
        self.write = write
        """Prints text."""
        self.stack: list[MemRef] = []
        """Memory of the kind `stack`, which is freed when the function that put it here returns."""
        self._planner = _Planner(self, max_steps)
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
        elif isinstance(error, ValueError) and not all(_is_static(v.type) for v in op.operands):
            error = UndefinedBehavior(f"the shapes do not fit: {error}")
        else:
            return None
    kind = type(error) if isinstance(error, RunError) else RunError
    verb = _VERBS.get(kind, "cannot run")
    return kind(f"'{op.name}' op {verb}: {error.message}", op.location)


def _is_static(type_: Type) -> bool:
    if isinstance(type_, builtin.RankedType):
        return all(isinstance(size, int) for size in type_.shape)
    return not isinstance(type_, builtin.ShapedType)


class _Planner:
    def __init__(self, machine: Machine, max_steps: int | None) -> None:
        self.settings = ExitStack()
        self._machine = machine
        self._max_steps, self._steps = max_steps, 0
        self._vectorized: dict[Region, Sequence[Value]] = {}
        self._is_quiet = False

    def tick(self) -> Callable[[], None] | None:
        limit = self._max_steps

        def count() -> None:
            self._steps += 1
            if limit is not None and self._steps > limit:
                raise StepLimitError(f"the run is past its limit of {limit:,} steps")

        return None if limit is None else count

    def vectorized(self, region: Region) -> Sequence[Value] | None:
        return self._vectorized.get(region)

    def vectorize(self, region: Region, values: Sequence[Value] | None) -> bool:
        if len(region.blocks) != 1:
            return False
        *ops, last = region.entry.operations
        if not all(_is_element(each.type) for each in (*region.arguments, *last.operands)):
            return False
        if not all(map(self._broadcasts, ops)):
            return False
        self._vectorized[region] = last.operands if values is None else values
        return True

    def _broadcasts(self, op: Operation) -> bool:
        if op.regions or not op.results or not all(_is_element(v.type) for v in op.results):
            return False
        try:
            hook = op._run(self._machine)
            if hook is not None:
                return hasattr(hook, "broadcasts")
            return constant_of(op.results[0]) is not None or array_function(op) is not None
        except IRError:
            return False

    def plan(self, op: Operation, over_arrays: bool) -> Constant | Call | None:
        """An op that cannot run is an error only once it is reached."""
        try:
            return self._plan(op, over_arrays)
        except IRError as error:
            fault = error

            def fail() -> NoReturn:
                raise fault

            return Call(fail, (), False)
        finally:
            if not self._is_quiet and (np := sys.modules.get("numpy")):
                self._is_quiet = True  # overflow and NaN are results, and need no warning
                self.settings.enter_context(np.errstate(all="ignore"))

    def _plan(self, op: Operation, over_arrays: bool) -> Constant | Call | None:
        for result in op.results:
            type_ = result.type
            if isinstance(type_, builtin.RankedTensorType | builtin.VectorType):
                sizes = (max(size, 1) for size in type_.shape if isinstance(size, int))
                require_bytes(math.prod(sizes) * dtype_of(type_).itemsize)
        step = op._run(self._machine)
        if step is not None:
            assert isinstance(op, Op)
            schema = op._SCHEMA
            fields = (*schema.operands.fields, *schema.regions.fields)
            gives_one = [each.arity for each in schema.results.fields] == ["one"]
            return Call(step, [each.__get__(op) for each in fields], gives_one)
        if op.has_trait("ReturnLike") and op.has_trait("Terminator"):
            return None
        if len(op.results) == 1 and (constant := constant_of(op.results[0])) is not None:
            return Constant(value_of(constant, op.results[0].type))
        is_shaped = any(isinstance(each.type, ARRAY_TYPES) for each in op.results)
        step = (
            _on_arrays(op)
            if is_shaped
            else (array_function if over_arrays else scalar_function)(op)
        )
        if step is None:
            why = "its dialect is not loaded" if not isinstance(op, Op) else ""
            raise RunError(why or "it has no `hook run`, and no meaning at these types")
        return Call(step, op.operands, len(op.results) == 1)


def _is_element(type_: Type) -> bool:
    return (
        not type_.shape
        if isinstance(type_, builtin.RankedTensorType)
        else isinstance(type_, NUMBER_TYPES)
    )


def _on_arrays(op: Operation) -> Step | None:
    """An op's meaning for tensors or vectors. Their sizes must agree, and a scalar is repeated."""
    from .arrays import array_of

    function = array_function(op)
    types = [each.type for each in op.operands]
    if function is None or all(isinstance(t, ARRAY_TYPES) and _is_static(t) for t in types):
        return function
    dtypes = list(map(dtype_of, types))

    def run(*operands: Any) -> Any:
        pairs = zip(operands, types, strict=True)
        if len({x.shape for x, type_ in pairs if isinstance(type_, ARRAY_TYPES)}) > 1:
            raise UndefinedBehavior("its operands differ in shape")
        return function(*map(array_of, operands, dtypes))

    return run
