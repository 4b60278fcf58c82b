"""Which values and blocks stand for which others."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, overload

from ._block import Block
from ._errors import IRError
from ._plain import as_tuple
from ._values import Value, require_values


class IRMapping:
    """Maps values to values and blocks to blocks.

    It deals in plain `Value`, since a value may stand for one of another type.
    """

    __slots__ = ("_entries",)

    def __init__(self) -> None:
        self._entries: dict[Any, Any] = {}

    @overload
    def map(self, old: Value[Any], new: Value[Any]) -> None: ...
    @overload
    def map(self, old: Block, new: Block) -> None: ...
    @overload
    def map(self, old: Iterable[Value[Any]], new: Iterable[Value[Any]]) -> None: ...
    def map(self, old: Any, new: Any) -> None:
        """Let `new` stand for `old`. Two sequences are mapped pairwise."""
        olds, news = _several(old), _several(new)
        if len(olds) != len(news):
            raise IRError(f"cannot map {len(olds)} values to {len(news)}")
        for key, target in zip(olds, news, strict=True):
            if isinstance(key, Value) and isinstance(target, Value):
                require_values((target,), key._type.context)
            elif not (isinstance(key, Block) and isinstance(target, Block)):
                raise IRError(f"cannot map {key!r} to {target!r}: give two values or two blocks")
        self._entries.update(zip(olds, news, strict=True))

    @overload
    def lookup(self, key: Value[Any]) -> Value: ...
    @overload
    def lookup(self, key: Block) -> Block: ...
    def lookup(self, key: Any) -> Any:
        """What stands for `key`, which is `key` itself if it is not mapped."""
        return self._entries.get(key, key)

    def __copy__(self) -> IRMapping:
        copy = IRMapping()
        copy._entries.update(self._entries)
        return copy

    def __repr__(self) -> str:
        return f"<mapping {self._entries}>"

    def __contains__(self, key: object) -> bool:
        return key in self._entries


def _several(given: Any) -> tuple[Any, ...]:
    if isinstance(given, (Value, Block)):
        return (given,)
    return as_tuple(given, "a Value, a Block or a sequence of them")
