"""Patterns that see their operands as already converted."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeAlias, overload

from irdef.runtime import Operation, Value
from irdef.runtime._inspection import attributes_of
from irdef.runtime._making import stand_in

from ._conversion_rewriter import ConversionRewriter
from ._pattern import BasePattern, Root

Function: TypeAlias = Callable[[Any, Any, ConversionRewriter], bool]


class ConversionPattern(BasePattern):
    """A function of an op, its adaptor and a rewriter that says whether it converted the op."""

    __slots__ = ()
    _KIND = "conversion pattern"


@overload
def conversion(function: Function, /) -> ConversionPattern: ...
@overload
def conversion(
    *, on: Root | Sequence[Root] | None = None, benefit: int = 1
) -> Callable[[Function], ConversionPattern]: ...
def conversion(
    function: Function | None = None,
    /,
    *,
    on: Root | Sequence[Root] | None = None,
    benefit: int = 1,
) -> ConversionPattern | Callable[[Function], ConversionPattern]:
    """As `@pattern`, for a function that also takes an adaptor."""
    if function is None:
        return lambda function: ConversionPattern(function, on=on, benefit=benefit)
    return ConversionPattern(function)


class Adaptor(Operation.Adaptor):
    """Reads fields through the op's own accessors, on a stand-in with other operands."""

    __slots__ = ("_stand_in", "operands")

    def __init__(self, op: Operation, operands: tuple[Value[Any], ...]) -> None:
        self.operands = operands
        self._stand_in = stand_in(op, operands, (), attributes_of(op))

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self._stand_in, name)
        except AttributeError:
            raise AttributeError(f"'{self._stand_in.NAME}' has no operand `{name}`") from None
