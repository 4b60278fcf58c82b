"""Patterns that `arith` and `index` share. The ops that they make promise nothing of overflow."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from irdef.rewrite import Pattern, Rewriter, constant_of
from irdef.runtime import Attribute, Operation, Value

from .integer_folds import at_each_width, evaluate
from .integer_math import Arithmetic
from .lanes import unsigned
from .uses import has_one_use

MakeConstant: TypeAlias = Callable[[Attribute], Value]

_MIRRORED = str.maketrans("LG", "GL")  # `SLT` for `SGT`, while `EQ` and `NE` stay


def _feeder(value: Value, op: Operation) -> Operation | None:
    """The op that gives `value` to `op` alone. Merging the two leaves fewer ops, so it ends."""
    inner = value.owner
    if not isinstance(inner, Operation) or not has_one_use(value):
        return None
    # In a graph, or in a block that nothing reaches, values may go in a circle.
    return None if any(each.owner is op for each in inner.operands) else inner


def gather_constants(
    associative: Mapping[type[Operation], Arithmetic], make_constant: MakeConstant
) -> Pattern:
    """`(x * 2) * 3` is `x * 6`."""

    def gather_constants(op: Operation, rewriter: Rewriter) -> bool:
        (lhs, rhs), kind = op.operands, type(op)
        if type(lhs.owner) is not kind or (inner := _feeder(lhs, op)) is None:
            return False
        both = evaluate(
            associative[kind], [constant_of(inner.operands[1]), constant_of(rhs)], lhs.type
        )
        if both is None:
            return False
        operands = [inner.operands[0], make_constant(both)]
        rewriter.replace(op, Operation.create(kind, operands, [lhs.type]))
        return True

    return Pattern(gather_constants, on=list(associative))


class _Offset(NamedTuple):
    """`sign * value + constant_sign * constant`."""

    sign: int
    value: Value
    constant_sign: int
    constant: Attribute


def gather_offsets(
    add: type[Operation], sub: type[Operation], make_constant: MakeConstant
) -> Pattern:
    """`5 - (x + 2)` is `3 - x`, and so for each mix of sums and differences."""
    kinds = (add, sub)

    def as_offset(op: Operation | None) -> _Offset | None:
        if op is None or type(op) not in kinds:
            return None
        (lhs, rhs), sign = op.operands, 1 if type(op) is add else -1
        if (constant := constant_of(rhs)) is not None:
            return _Offset(1, lhs, sign, constant)
        constant = constant_of(lhs)
        return None if constant is None else _Offset(sign, rhs, 1, constant)

    def gather_offsets(op: Operation, rewriter: Rewriter) -> bool:
        lhs, rhs = op.operands
        if type(lhs.owner) not in kinds and type(rhs.owner) not in kinds:
            return False
        outer = as_offset(op)
        inner = outer and as_offset(_feeder(outer.value, op))
        if outer is None or inner is None:
            return False
        first, second = outer.sign * inner.constant_sign, outer.constant_sign
        type_ = inner.value.type
        total = at_each_width(
            lambda a, b, width: unsigned(first * a + second * b, width),
            [inner.constant, outer.constant],
            type_,
        )
        if total is None:
            return False
        constant = make_constant(total)
        if outer.sign == inner.sign:
            rewriter.replace(op, Operation.create(add, [inner.value, constant], [type_]))
        else:
            rewriter.replace(op, Operation.create(sub, [constant, inner.value], [type_]))
        return True

    return Pattern(gather_offsets, on=kinds)


def compare_with_constant_last(kind: type[Operation], attribute: str) -> Pattern:
    """`2 < x` is `x > 2`. `attribute` names the op's predicate."""

    def compare_with_constant_last(op: Operation, rewriter: Rewriter) -> bool:
        lhs, rhs = op.operands
        if constant_of(lhs) is None or constant_of(rhs) is not None:
            return False
        predicate = getattr(op, attribute)
        setattr(op, attribute, type(predicate)[predicate.name.translate(_MIRRORED)])
        op.operands = [rhs, lhs]
        return True

    return Pattern(compare_with_constant_last, on=kind)
