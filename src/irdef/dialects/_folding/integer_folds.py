"""Folding integer ops. A fold on `index` must be right at each width that it may have."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from irdef.runtime import Attribute, Operation, Type, Value

from .integer_math import REM_S, REM_U, Arithmetic, extremes, holds
from .lanes import Constants, Folded, from_lanes, map_lanes, signed, splat_of, unsigned, widths_of


class Promises(NamedTuple):
    """What an op's flags rule out. Where one is broken the result is poison, and is not folded."""

    no_signed_wrap: bool = False
    no_unsigned_wrap: bool = False
    is_exact: bool = False


NO_PROMISES = Promises()


def binary_fold(
    arithmetic: Arithmetic, promises_of: Callable[[Operation], Promises] = lambda op: NO_PROMISES
) -> Callable[[Operation, Constants], Folded]:
    def fold(op: Operation, constants: Constants) -> Folded:
        lhs, rhs = op.operands
        if constants[1] is None:
            if lhs is not rhs or arithmetic.with_itself is None:
                return None
            return lhs if arithmetic.with_itself == "same" else from_lanes([0], lhs.type)
        if constants[0] is None:
            return _by_identity(arithmetic, lhs, constants[1])
        folded = evaluate(arithmetic, constants, lhs.type, promises_of(op))
        return folded or _by_identity(arithmetic, lhs, constants[1])

    return fold


def _by_identity(arithmetic: Arithmetic, lhs: Value, rhs: Attribute) -> Folded:
    bits = splat_of(rhs)
    if bits is None:
        return None
    widths = widths_of(lhs.type)
    if bits == _special_bits(arithmetic.neutral, widths):
        return lhs
    if bits == 1 and arithmetic in (REM_S, REM_U):
        return from_lanes([0], lhs.type)
    return rhs if bits == _special_bits(arithmetic.absorbing, widths) else None


@lru_cache
def _special_bits(special: Callable[[int], int] | None, widths: tuple[int, ...]) -> int | None:
    """The bits of a number that depends on the width, if they are right at each."""
    if special is None:
        return None
    bits = unsigned(special(widths[0]), widths[0])
    return None if any(unsigned(bits ^ special(w), w) for w in widths) else bits


def evaluate(
    arithmetic: Arithmetic, constants: Constants, type_: Type, promises: Promises = NO_PROMISES
) -> Attribute | None:
    def at_width(a: int, b: int, width: int) -> int | None:
        as_unsigned = unsigned(a, width), unsigned(b, width)
        as_signed = signed(as_unsigned[0], width), signed(as_unsigned[1], width)
        numbers = as_signed if arithmetic.is_signed else as_unsigned
        result = arithmetic.exact(*numbers, width)
        if result is None:
            return None
        bits = unsigned(result, width)
        is_poison = (
            (promises.no_unsigned_wrap and result != bits)
            or (
                promises.no_signed_wrap
                and arithmetic.exact(*as_signed, width) != signed(bits, width)
            )
            or (promises.is_exact and arithmetic.dropped and arithmetic.dropped(*numbers, width))
        )
        return None if is_poison else bits

    return at_each_width(at_width, constants, type_)


def at_each_width(
    compute: Callable[[int, int, int], int | None], constants: Constants, type_: Type
) -> Attribute | None:
    """The constant that `compute(a, b, width)` gives, if cutting it to a width agrees with that."""
    widths = widths_of(type_)

    def lane(a: int, b: int) -> int | None:
        bits = compute(a, b, widths[0])
        if bits is None or any(compute(a, b, w) != unsigned(bits, w) for w in widths[1:]):
            return None
        return bits

    return map_lanes(lane, constants, type_)


def fold_comparison(op: Operation, predicate: str, constants: Constants) -> Attribute | None:
    (lhs, rhs), result = op.operands, op.results[0].type
    if lhs is rhs:
        return from_lanes([holds(predicate, 0, 0, 1)], result)
    if constants[1] is None:
        return None
    widths = widths_of(lhs.type)

    def against_constant(a: int, b: int) -> int | None:
        return _agreed({holds(predicate, unsigned(a, w), unsigned(b, w), w) for w in widths})

    def against_anything(b: int) -> int | None:
        """Nothing lies beyond an extreme, which settles an order that looks that way."""
        answers: set[int] = set()
        for width in widths:
            ends, bits = extremes(predicate, width), unsigned(b, width)
            if bits not in ends:
                return None
            answers |= {holds(predicate, a, bits, width) for a in ends}
        return _agreed(answers)

    if constants[0] is None:
        return map_lanes(against_anything, constants[1:], result)
    return map_lanes(against_constant, constants, result)


def fold_resize(op: Operation, constants: Constants, *, is_signed: bool) -> Attribute | None:
    """A constant, cut or extended to the width of the op's result."""
    sources, result = widths_of(op.operands[0].type), op.results[0].type
    targets = widths_of(result)

    def lane(bits: int) -> int | None:
        numbers = (
            signed(unsigned(bits, w), w) if is_signed else unsigned(bits, w) for w in sources
        )
        return _agreed({unsigned(number, targets[0]) for number in numbers})

    return map_lanes(lane, constants, result) if targets else None


def undo_index_cast(op: Operation) -> Value | None:
    """The value before two casts of one kind, if the type between has room for it at each width."""
    middle = op.operands[0]
    inner = middle.owner
    if not isinstance(inner, type(op)) or inner.operands[0].type is not op.results[0].type:
        return None
    source = inner.operands[0]
    needed, room = widths_of(source.type), widths_of(middle.type)
    return source if needed and room and max(needed) <= min(room) else None


def _agreed(answers: set[int]) -> int | None:
    return answers.pop() if len(answers) == 1 else None
