"""Turns a region into a Python function, once, so that running it dispatches on nothing.

Each op becomes a line that calls its step. A nested region becomes a function of its own, made by
a factory from the values that it captures, so the source never nests however deep the IR does.
No text of the IR goes into the source: all that a line needs is a global with a made-up name.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from types import FrameType
from typing import Any, NamedTuple, Protocol, TypeAlias, TypeVar

from irdef.dialects import builtin
from irdef.runtime import Block, Operation, Region, Value

from ._values import NUMBER_TYPES, dtype_of

Step: TypeAlias = Callable[..., Any]
"""Runs an op. It takes an argument for each operand field, and then for each region field."""

Body: TypeAlias = Callable[..., Sequence[Any]]
"""Runs a region. It takes the arguments of the entry block, and gives what the terminator does."""

S = TypeVar("S", bound=Step)


def broadcasting(step: S) -> S:
    """Mark a function as a step that also takes whole arrays for its scalar or rank-0 operands."""
    vars(step)["broadcasts"] = True
    return step


class Constant(NamedTuple):
    value: Any


class Call(NamedTuple):
    """A step, and the values, integers, regions and nested sequences of those that it takes."""

    step: Step
    arguments: Sequence[Any]
    gives_one: bool  # a value, and not a sequence of them


class _Planner(Protocol):
    def plan(self, op: Operation, over_arrays: bool) -> Constant | Call | None:
        """None is for a terminator that just hands on its operands."""

    def vectorized(self, region: Region) -> Sequence[Value] | None:
        """The values that the region gives, if it is to run on arrays."""

    def tick(self) -> Callable[[], None] | None:
        """What to call on entering a block."""


class Place(NamedTuple):
    """Where a run is, and the values that its op is given."""

    op: Operation
    operands: list[Any]


def place_of(frame: FrameType, line: int) -> Place | None:
    source = frame.f_globals.get("__source__")
    if not isinstance(source, _Source) or (op := source.ops.get(line)) is None:
        return None
    known = {**frame.f_globals, **frame.f_locals}
    return Place(op, [known.get(source.names.get(each, "")) for each in op.operands])


def compile_region(region: Region, planner: _Planner) -> Body:
    """For a region that uses no value from outside."""
    factory, _ = _Source(region, planner, {}).compiled()
    return factory()


def _needed_for(values: Sequence[Value], block: Block) -> list[Operation]:
    """The ops of a block that the values come from, in order."""
    wanted, ops = set(values), []
    for op in reversed(block.operations):
        if not wanted.isdisjoint(op.results):
            ops.append(op)
            wanted.update(op.operands)
    return ops[::-1]


class _Source:
    def __init__(self, region: Region, planner: _Planner, constants: dict[Value, Any]) -> None:
        self.ops: dict[int, Operation] = {}  # by line
        self.names: dict[Value, str] = {}
        self._region, self._planner, self._constants = region, planner, constants
        self._blocks = {block: number for number, block in enumerate(region.blocks)}
        self._given = planner.vectorized(region)
        self._globals: dict[str, Any] = {"__source__": self}
        self._lines: list[tuple[str, Operation | None]] = []
        self._captured: list[Value] = []
        self._last_use: dict[Value, int] = {}

    def compiled(self) -> tuple[Callable[..., Body], list[Value]]:
        """The factory of the region's function, and the values that it takes."""
        blocks = list(self._blocks)
        parameters = ", ".join(map(self._name, blocks[0].arguments)) if blocks else ""
        if not blocks:
            self._line(2, "return ()")
        elif len(blocks) == 1:
            self._block(blocks[0], 2)
            self._drop_dead_arrays()
        else:
            self._line(2, "at = 0")
            self._line(2, "while True:")
            self._dispatch(blocks, 3)
        head = [f"def make({', '.join(map(self._name, self._captured))}):"]
        if self._given is not None:
            head += [f" {self._name(v)} = {self._lifted(v)}" for v in self._captured]
        head.append(f" def region({parameters}):")
        self.ops = {n: op for n, (_, op) in enumerate(self._lines, len(head) + 1) if op is not None}
        text = "\n".join([*head, *(line for line, _ in self._lines), " return region"])
        exec(compile(text, "<irdef region>", "exec"), self._globals)
        return self._globals["make"], self._captured

    def _line(self, depth: int, code: str, op: Operation | None = None) -> None:
        self._lines.append((" " * depth + code, op))

    def _global(self, item: object) -> str:
        name = f"g{len(self._globals)}"
        self._globals[name] = item
        return name

    def _name(self, value: Value) -> str:
        self._last_use[value] = len(self._lines)
        if value not in self.names:
            owner = value.owner
            if value in self._constants:
                constant = self._constants[value]
                if self._given is not None:
                    constant = _lifter(value)(constant)
                self.names[value] = self._global(constant)
                return self.names[value]
            self.names[value] = f"v{len(self.names)}"
            if (owner if isinstance(owner, Block) else owner.parent_block) not in self._blocks:
                self._captured.append(value)
        return self.names[value]

    def _lifted(self, value: Value) -> str:
        return f"{self._global(_lifter(value))}({self._name(value)})"

    def _argument(self, item: Any) -> str:
        if isinstance(item, Value):
            return self._name(item)
        if isinstance(item, Region):
            factory, captured = _Source(item, self._planner, self._constants).compiled()
            if not captured:
                return self._global(factory())
            return f"{self._global(factory)}({', '.join(map(self._name, captured))})"
        if item is None or isinstance(item, int):
            return repr(item)
        return f"({''.join(self._argument(each) + ', ' for each in item)})"

    def _dispatch(self, blocks: Sequence[Block], depth: int) -> None:
        """A binary search for the block that `at` names."""
        if len(blocks) == 1:
            return self._block(blocks[0], depth)
        middle = len(blocks) // 2
        self._line(depth, f"if at < {self._blocks[blocks[middle]]}:")
        self._dispatch(blocks[:middle], depth + 1)
        self._dispatch(blocks[middle:], depth)  # a block ends by leaving, so this needs no `else`

    def _block(self, block: Block, depth: int) -> None:
        if tick := self._planner.tick():
            self._line(depth, f"{self._global(tick)}()", block.first)
        given = self._given
        for op in block.operations if given is None else _needed_for(given, block):
            plan = self._planner.plan(op, given is not None)
            if plan is None:
                return self._line(depth, f"return {self._argument(op.operands)}", op)
            if isinstance(plan, Constant):
                self._constant(op, plan.value, depth)
                continue
            call = f"{self._global(plan.step)}({', '.join(map(self._argument, plan.arguments))})"
            if op.successors:
                return self._branch(op, call, depth)
            if op.has_trait("Terminator"):
                return self._line(depth, f"return {call}", op)
            targets = ("" if plan.gives_one else ",").join([*map(self._name, op.results), ""])
            self._line(depth, f"{targets} = {call}" if targets else call, op)
        self._line(depth, f"return {self._argument(given or ())}")

    def _constant(self, op: Operation, value: Any, depth: int) -> None:
        [result] = op.results
        if result in self.names:  # a block that it dominates came first in the text
            self._line(depth, f"{self._name(result)} = {self._global(value)}", op)
        else:
            self._constants[result] = value

    def _branch(self, op: Operation, call: str, depth: int) -> None:
        self._line(depth, f"taken = {call}", op)
        for index, block in enumerate(op.successors):
            passed = op.successor_operands(index) or ()
            is_last = index == len(op.successors) - 1
            moves = [f"at = {self._blocks[block]}", "continue"]
            if passed:
                moves.insert(0, f"{self._argument(block.arguments)} = {self._argument(passed)}")
            self._line(depth, ("" if is_last else f"if taken == {index}: ") + "; ".join(moves), op)

    def _drop_dead_arrays(self) -> None:
        """Otherwise a long function would hold every tensor that it ever made."""
        for value, at in list(self._dead_arrays()):
            line, op = self._lines[at]
            self._lines[at] = f"{line}; del {self.names[value]}", op

    def _dead_arrays(self) -> Iterator[tuple[Value, int]]:
        outer = {*self._captured}
        for value, at in self._last_use.items():
            is_own = value not in outer and value not in self._constants
            if (
                is_own
                and isinstance(value.type, builtin.TensorType)
                and 0 < at < len(self._lines) - 1
            ):
                yield value, at


def _lifter(value: Value) -> Callable[[Any], Any]:
    """What makes a number an array, and leaves other values alone."""
    from .arrays import array_of

    dtype = dtype_of(value.type) if isinstance(value.type, NUMBER_TYPES) else None
    return lambda item: item if dtype is None else array_of(item, dtype)
