"""Patterns that see their operands as already converted."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from irdef.runtime import Operation

from ._pattern import BasePattern

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import TypeAlias

    from irdef.runtime import Value

    from ._conversion_rewriter import ConversionRewriter
    from ._pattern import Root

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


def retype(*ops: Root) -> ConversionPattern:
    """A pattern that keeps these ops and converts their types, signatures and block arguments."""

    def retype(op: Operation, adaptor: Operation.Adaptor, rewriter: ConversionRewriter) -> bool:
        if rewriter.types.is_legal(op) and adaptor.operands == op._operands:
            return rewriter.decline("it has no type to convert")
        op.operands = adaptor.operands
        for result in op._results:
            rewriter.convert_value(result)
        for region in op._regions:
            rewriter.convert_region(region)
        convert = rewriter.types._convert_attribute
        op._set_attributes({name: convert(each) for name, each in op._attributes.items()})
        return True

    return ConversionPattern(retype, on=ops)


class Adaptor(Operation.Adaptor):
    """Reads fields through the op's own accessors, on a stand-in with other operands."""

    __slots__ = ("_stand_in", "operands")

    def __init__(self, op: Operation, operands: tuple[Value[Any], ...]) -> None:
        self.operands = operands
        self._stand_in = stand_in = object.__new__(type(op))
        stand_in._operands = operands
        stand_in._attributes = op._attributes
        stand_in._context = op._context

    def __getattr__(self, name: str) -> Any:
        try:
            return getattr(self._stand_in, name)
        except AttributeError:
            raise AttributeError(f"'{self._stand_in.NAME}' has no operand `{name}`") from None
