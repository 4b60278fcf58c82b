"""The context that `with` has made current, for the modules that `Context` is built on."""

from __future__ import annotations

from contextvars import ContextVar

from irdef._typing import TYPE_CHECKING

from ._errors import IRError

if TYPE_CHECKING:
    from ._context import Context

entered_contexts: ContextVar[tuple[Context, ...]] = ContextVar("contexts", default=())


def current_context() -> Context:
    entered = entered_contexts.get()
    if not entered:
        raise IRError("there is no current context: enter `with Context(...):` or pass `context=`")
    return entered[-1]
