"""The choice of how each op runs: by its hook, as a constant, or by its meaning."""

from __future__ import annotations

import math
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from typing import Any, NoReturn

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks import integers
from irdef.runtime import IRError, Operation, Region, Type, Value
from irdef.runtime._constants import constant_of
from irdef.runtime._support.op import Op

from ._compiler import Call, Constant, Step
from ._meanings import array_function, scalar_function
from ._values import (
    ARRAY_TYPES,
    NUMBER_TYPES,
    POISON,
    RunError,
    UndefinedBehavior,
    dtype_of,
    fits,
    require_bytes,
    value_of,
)


class StepLimitError(RunError):
    """The run entered more blocks than it was allowed."""


def is_static(type_: Type) -> bool:
    if isinstance(type_, builtin.RankedType):
        return all(isinstance(size, int) for size in type_.shape)
    return not isinstance(type_, builtin.ShapedType)


class Planner:
    def __init__(self, machine: object, max_steps: int | None) -> None:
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
                is_numeric = isinstance(type_.element_type, NUMBER_TYPES)
                require_bytes(math.prod(sizes) * (dtype_of(type_).itemsize if is_numeric else 1))
        step = op._run(self._machine)
        if step is not None:
            assert isinstance(op, Op)
            schema = op._SCHEMA
            fields = (*schema.operands.fields, *schema.regions.fields)
            gives_one = [each.arity for each in schema.results.fields] == ["one"]
            if not over_arrays and any(map(_is_dynamic_tensor, (*op.operands, *op.results))):
                step = _checking_shapes(step, op, gives_one)
            return Call(step, [each.__get__(op) for each in fields], gives_one)
        if op.has_trait("ReturnLike") and op.has_trait("Terminator"):
            return None
        if len(op.results) == 1 and (constant := constant_of(op.results[0])) is not None:
            return Constant(value_of(constant, op.results[0].type))
        if isinstance(op, builtin.UnrealizedConversionCastOp):
            return Call(_caster(op), [op.operands], False)
        is_shaped = any(isinstance(each.type, ARRAY_TYPES) for each in op.results)
        step = (
            _on_arrays(op)
            if is_shaped
            else (array_function if over_arrays else scalar_function)(op)
        )
        if step is None:
            raise RunError(_why_not(op))
        return Call(step, op.operands, len(op.results) == 1)


def _is_dynamic_tensor(value: Value) -> bool:
    return isinstance(value.type, builtin.TensorType) and not is_static(value.type)


def _checking_shapes(step: Step, op: Operation, gives_one: bool) -> Step:
    """Where sizes are open, the verifier could not tell that results will fit their types."""
    types = [each.type for each in op.results]
    ranked = [(i, t) for i, t in enumerate(types) if isinstance(t, builtin.RankedTensorType)]

    def run(*arguments: Any) -> Any:
        given = step(*arguments)
        for number, type_ in ranked:
            shape = getattr(given if gives_one else given[number], "shape", None)
            if shape is not None and not fits(shape, type_.shape):
                raise UndefinedBehavior(f"the shape {list(shape)} is not that of {type_}")
        return given

    return run if ranked else step


def _why_not(op: Operation) -> str:
    if not isinstance(op, Op):
        return "its dialect is not loaded"
    if op.has_trait("Terminator") and not op.successors:
        return "it has neither a `hook run` nor the trait `ReturnLike`"
    return "it has no `hook run`, and no meaning at these types"


def _caster(op: Operation) -> Step:
    """Each value stays what it is, but integers are read with the sign of their new type."""
    if len(op.operands) != len(op.results):
        raise RunError("it changes the number of values")
    pairs = zip(op.operands, op.results, strict=True)
    casts = [_cast(old.type, new.type) for old, new in pairs]
    return lambda values: [x if x is POISON else f(x) for f, x in zip(casts, values, strict=True)]


def _cast(old: Type, new: Type) -> Step:
    if old is new or not all(each.NAME.startswith("builtin.") for each in (old, new)):
        return lambda value: value
    first, second = (t.element_type if isinstance(t, builtin.ShapedType) else t for t in (old, new))
    is_alike = first is second or (_width(first) or -1) == _width(second)
    if is_alike and isinstance(old, ARRAY_TYPES) and isinstance(new, ARRAY_TYPES):
        from .arrays import wrapped

        return lambda array: wrapped(array, new)
    if is_alike and old is first and isinstance(new, builtin.IntegerType | builtin.IndexType):
        return lambda number: integers.wrap(number, new)
    if first is second and all(isinstance(each, builtin.BaseMemRefType) for each in (old, new)):
        return lambda memory: memory.require_type(new)
    raise RunError(f"nothing says how {old} becomes {new}")


def _width(type_: Type) -> int | None:
    is_integer = isinstance(type_, builtin.IntegerType | builtin.IndexType)
    return getattr(type_, "width", 64) if is_integer else None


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
    if function is None or all(isinstance(t, ARRAY_TYPES) and is_static(t) for t in types):
        return function
    dtypes = list(map(dtype_of, types))

    def run(*operands: Any) -> Any:
        pairs = zip(operands, types, strict=True)
        if len({x.shape for x, type_ in pairs if isinstance(type_, ARRAY_TYPES)}) > 1:
            raise UndefinedBehavior("its operands differ in shape")
        return function(*map(array_of, operands, dtypes))

    return run
