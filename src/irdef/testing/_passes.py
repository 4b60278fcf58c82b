"""Whether a pass keeps what functions do, judged by running them before and after it."""

from __future__ import annotations

import io
import math
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from irdef import interpreter
from irdef.dialects import builtin
from irdef.dialects.builtin._hooks import integers
from irdef.interpreter import POISON, AssertionFailure, RunError, UndefinedBehavior
from irdef.interpreter._calling import functions_of
from irdef.interpreter._planner import StepLimitError
from irdef.interpreter._writing import text_of
from irdef.rewrite import PassManager
from irdef.runtime import Operation, Type

_SLOWDOWN = 100  # a lowering may turn one op into many blocks
_FLOATS = (0.0, -0.0, 1.0, -1.0, 0.5, 2.0, 1e30, -1e30, 1e-30, math.inf, -math.inf, math.nan)


class _Outcome(NamedTuple):
    results: Sequence[Any]
    memories: dict[int, Any]  # by the number of the argument
    printed: str


def assert_same_behavior(
    module: Operation,
    passes: str | PassManager | Callable[[Operation], object],
    *,
    count: int = 50,
    seed: int = 0,
    tolerance: float = 0.0,
    max_steps: int = 10_000,
) -> None:
    """Run each public function on `count` inputs, before and after `passes` change a copy.

    `AssertionError` shows the first input with other results, memory or output. The passes may
    give any value for poison, and an input is skipped if the first run is undefined, fails an
    assertion, or takes more than `max_steps`. `tolerance` is for floats, relative and absolute.
    """
    changed = module.clone()
    manager = PassManager.parse(passes) if isinstance(passes, str) else passes
    with module.context:
        (manager.run if isinstance(manager, PassManager) else manager)(changed)
        functions = [each for each in functions_of(module) if _is_public(each)]
        if not functions:
            raise AssertionError("the module has no public function to run")
        for each in functions:
            _compare(module, changed, each, count, random.Random(seed), tolerance, max_steps)


def _is_public(function: Any) -> bool:
    return getattr(function, "sym_visibility", None) in (None, "public")


def _compare(
    module: Operation,
    changed: Operation,
    function: builtin.FunctionOpInterface,
    count: int,
    draws: random.Random,
    tolerance: float,
    max_steps: int,
) -> None:
    name, type_ = function.sym_name, function.function_type
    skipped: object = "`count` is 0"
    for _ in range(count if type_.inputs else 1):
        inputs = list(_inputs(type_.inputs, draws))
        try:
            before = _outcome(module, name, type_, inputs, max_steps)
        except (UndefinedBehavior, AssertionFailure, StepLimitError) as error:
            skipped = skipped and error
            continue
        skipped = None
        try:
            after = _outcome(changed, name, type_, inputs, max_steps * _SLOWDOWN)
            difference = next(_differences(before, after, type_, tolerance), None)
        except RunError as error:
            difference = f"it ran before, but now: {error}"
        if difference:
            shown = ", ".join(map(text_of, inputs, type_.inputs))
            raise AssertionError(f"@{name}({shown}) changes: {difference}\n\nAfter:\n{changed}")
    if skipped:
        raise AssertionError(f"@{name} ran to its end on no input, so nothing is known: {skipped}")


def _outcome(
    module: Operation, name: str, type_: builtin.FunctionType, inputs: Sequence[Any], steps: int
) -> _Outcome:
    kinds = enumerate(type_.inputs)
    memories = {i: _with_mask(inputs[i]) for i, t in kinds if isinstance(t, builtin.BaseMemRefType)}
    given = [memories.get(i, each) for i, each in enumerate(inputs)]
    output = io.StringIO()
    results = interpreter.run(module, name, *given, output=output, max_steps=steps)
    return _Outcome(results, memories, output.getvalue())


def _with_mask(array: Any) -> Any:
    """A copy that can take poison."""
    from irdef.interpreter.arrays import np

    return np.ma.MaskedArray(array, copy=True)


def _differences(
    before: _Outcome, after: _Outcome, type_: builtin.FunctionType, tolerance: float
) -> Iterator[str]:
    if len(before.results) != len(after.results):
        yield f"it gave {len(before.results)} result(s), and now gives {len(after.results)}"
    results = zip(before.results, after.results, type_.results, strict=True)
    compared = [(f"result {i + 1}", *each) for i, each in enumerate(results)]
    for i, memory in before.memories.items():
        compared.append((f"argument {i + 1}", memory, after.memories[i], type_.inputs[i]))
    for what, old, new, each in compared:
        if not _refines(old, new, tolerance):
            yield f"{what} was {text_of(old, each)}, and is now {text_of(new, each)}"
    if before.printed != after.printed and "poison" not in before.printed:
        yield f"it printed {before.printed!r}, and now prints {after.printed!r}"


def _refines(old: Any, new: Any, tolerance: float) -> bool:
    if old is POISON or new is POISON:
        return old is POISON
    if isinstance(old, tuple):
        return all(_refines(a, b, tolerance) for a, b in zip(old, new, strict=True))
    if hasattr(old, "shape"):
        from irdef.interpreter.arrays import np, scalar_at

        pairs = ((scalar_at(old, at), scalar_at(new, at)) for at in np.ndindex(old.shape))
        return old.shape == np.shape(new) and all(_refines(a, b, tolerance) for a, b in pairs)
    if isinstance(old, complex):
        return _refines((old.real, old.imag), (new.real, new.imag), tolerance)
    if not isinstance(old, float):
        return bool(old == new)
    if math.isnan(old) or math.isnan(new):
        return math.isnan(old) and math.isnan(new)
    if tolerance:
        return math.isclose(old, new, rel_tol=tolerance, abs_tol=tolerance)
    return old == new and math.copysign(1, old) == math.copysign(1, new)


def _inputs(types: Sequence[Type], draws: random.Random) -> Iterator[Any]:
    """Half of the inputs are all small, and their dynamic sizes equal, so that more of them run."""
    is_tame, size = draws.random() < 0.5, draws.randint(1, 5)
    for type_ in types:
        if not isinstance(type_, builtin.ShapedType):
            yield _number(type_, draws, is_tame)
            continue
        from irdef.interpreter.arrays import np

        element: Any = type_.element_type
        declared = (*getattr(type_, "shape", [None]), *getattr(element, "shape", ()))
        element = element.element_type if isinstance(element, builtin.VectorType) else element
        shape = [
            n if isinstance(n, int) else size if is_tame else draws.randint(0, 5) for n in declared
        ]
        numbers = [_number(element, draws, is_tame) for _ in range(math.prod(shape))]
        yield np.array(numbers, interpreter.dtype_of(element)).reshape(shape)


def _number(type_: Type, draws: random.Random, is_tame: bool) -> Any:
    if isinstance(type_, builtin.ComplexType):
        return complex(*(_number(type_.element_type, draws, is_tame) for _ in range(2)))
    if isinstance(type_, builtin.FloatType):
        is_edge = not is_tame and draws.random() < 0.5
        return builtin.FloatAttr.get(
            draws.choice(_FLOATS) if is_edge else draws.gauss(0, 4), type_
        ).value
    if not isinstance(type_, builtin.IntegerType | builtin.IndexType):
        raise AssertionError(f"there is no way to make up an argument of the type {type_}")
    width = integers.width_of(type_)
    half = (1 << width) >> 1
    edges = (0, 1, -1, 2, half, half - 1, draws.randint(-9, 9), draws.getrandbits(width))
    return integers.wrap(draws.randint(0, 8) if is_tame else draws.choice(edges), type_)
