"""Passes: named functions that transform an op."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any

from irdef.runtime import Dialect, Operation
from irdef.runtime._errors import expected

from ._errors import PipelineError


class Pass:
    """A function of an op. Its keyword-only parameters, each with a default, are its options."""

    def __init__(
        self,
        name: str,
        function: Callable[..., object],
        dialects: Iterable[Dialect | ModuleType] = (),
    ) -> None:
        if not isinstance(name, str) or not re.fullmatch(r"[A-Za-z][\w-]*", name):
            raise PipelineError(f"a pass needs a name such as 'lower-toy', not {name!r}")
        self.name = name
        self.function = function
        self.dialects = tuple(dialects)
        self.options: dict[str, Any] = dict(getattr(function, "__kwdefaults__", None) or {})
        if code := getattr(function, "__code__", None):
            for option in code.co_varnames[code.co_argcount :][: code.co_kwonlyargcount]:
                if option not in self.options:
                    raise PipelineError(f"the option '{option}' of '{name}' needs a default")
        self.summary = (function.__doc__ or "").strip().partition("\n")[0]

    def __call__(self, op: Operation) -> None:
        """Run on `op`, without verifying."""
        if not isinstance(op, Operation):
            raise expected("an Operation", op)
        op._require_live()
        op.context.load(*self.dialects)
        with op.context:
            self.function(op, **self.options)

    def with_options(self, **options: object) -> Pass:
        """The same pass with other options."""
        for name in options:
            if name not in self.options:
                known = ", ".join(self.options) or "none"
                raise PipelineError(f"'{self.name}' has no option '{name}'; it has: {known}")
        changed = Pass(self.name, self.function, self.dialects)
        changed.options = self.options | options
        return changed

    def __repr__(self) -> str:
        return f"<pass '{self.name}'>"


def define_pass(
    name: str, *, dialects: Iterable[Dialect | ModuleType] = ()
) -> Callable[[Callable[..., object]], Pass]:
    """Make a pass of a function. `dialects` are those whose ops it makes; they load first."""
    if callable(name):
        raise PipelineError('a pass needs a name: write `@define_pass("name")`')
    return lambda function: Pass(name, function, dialects)
