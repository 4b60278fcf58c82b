"""What `with` has made current, for the modules that `Context` is built on."""

from __future__ import annotations

from _thread import _local
from contextvars import ContextVar
from typing import TYPE_CHECKING

from ._errors import IRError

if TYPE_CHECKING:
    from ._context import Context
    from ._insertion import InsertionPoint


class _Entered(_local):
    """Context variables keep asyncio's tasks apart. Each thread has variables of its own, since it
    may inherit the values of another's, as all do on free-threaded Python."""

    def __init__(self) -> None:
        self.contexts: ContextVar[tuple[Context, ...]] = ContextVar("contexts", default=())
        self.points: ContextVar[tuple[InsertionPoint, ...]] = ContextVar("points", default=())


entered = _Entered()


def current_context() -> Context:
    contexts = entered.contexts.get()
    if not contexts:
        raise IRError("there is no current context: enter `with Context(...):` or pass `context=`")
    return contexts[-1]
