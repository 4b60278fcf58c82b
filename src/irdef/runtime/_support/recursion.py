"""The functions of a spec whose results are kept: recursive ones, and slow ones."""

from __future__ import annotations

from collections.abc import Callable
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any, cast

from .._errors import VerifyError
from .._limits import MAX_NESTING, room_to_recurse
from .._symbols import verifying
from .._uniqued import Type, Uniqued

if TYPE_CHECKING:
    from typing import TypeVar, TypeVarTuple

    T = TypeVar("T")
    Arguments = TypeVarTuple("Arguments")
    # Only of a decorator that keeps the type does mypy know the result before it gets there.
    F = TypeVar("F", bound=Callable[..., Any])

_MAX_CALLS = 1_000_000
_MOST_REMEMBERED = 4096  # results of one function


class _Run:
    """An outermost call. Results are kept while it lasts, or the verifier that made it does."""

    def __init__(self) -> None:
        self.results: dict[object, Any] = {} if verifying.results is None else verifying.results
        self.depth = self.calls = 0

    def call(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        key = (function, *[tuple(each) if type(each) is list else each for each in arguments])
        if key not in self.results:
            if self.depth > MAX_NESTING:
                raise VerifyError(f"a function recurses past the limit of {MAX_NESTING:,} levels")
            if self.calls >= _MAX_CALLS:
                raise VerifyError(f"a function recurses past the limit of {_MAX_CALLS:,} calls")
            self.depth += 1
            self.calls += 1
            try:
                self.results[key] = function(*arguments)
            finally:
                self.depth -= 1
        result: T = self.results[key]
        return result


_RUN: ContextVar[_Run | None] = ContextVar("run", default=None)


def recursive(function: F) -> F:
    """Compute each distinct call once, so that shared values do not make the work exponential."""

    def bounded(*arguments: object) -> object:
        if run := _RUN.get():
            return run.call(function, *arguments)
        token = _RUN.set(run := _Run())
        try:
            if verifying.results is not None:  # the verifier has made room
                return run.call(function, *arguments)
            with room_to_recurse():
                return run.call(function, *arguments)
        finally:
            _RUN.reset(token)

    return cast("F", bounded)


def types_in(item: Uniqued) -> tuple[Type, ...]:
    """Unlike a recursive function, this ends on a type that holds itself."""
    return tuple(item.walk(Type))


def remembered(function: F) -> F:
    """For a function of constant data. Its last argument, the context, keeps the results."""

    def call(*arguments: object) -> object:
        key: Any = arguments
        if list in map(type, key):
            key = tuple([tuple(each) if type(each) is list else each for each in key])
        results: dict[object, object] = key[-1]._constants.setdefault(function, {})
        if (result := results.get(key)) is None:
            if len(results) >= _MOST_REMEMBERED:
                results.clear()
            result = results[key] = function(*arguments)
        return result

    return cast("F", call)
