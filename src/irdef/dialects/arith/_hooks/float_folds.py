"""The folds of float ops."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable

from irdef.dialects import arith, builtin
from irdef.dialects._folding.lanes import Constants, Folded, from_lanes, map_lanes, splat_of
from irdef.runtime import Operation

from . import float_math
from .float_math import Number, decode, encode, format_of, is_infinite, is_nan, quieted, sign_of

_Flags = arith.FastMathFlags
_Predicate = arith.CmpFPredicate


def flags_of(op: Operation) -> arith.FastMathFlags:
    attribute = op.attributes.get("fastmath")
    return attribute.value if isinstance(attribute, arith.FastMathAttr) else _Flags.NONE


def is_poison(op: Operation, *numbers: Number) -> bool:
    """Whether the op's flags promise that it meets none of these."""
    return (any(map(is_nan, numbers)) and _Flags.NNAN in flags_of(op)) or (
        any(map(is_infinite, numbers)) and _Flags.NINF in flags_of(op)
    )


def _binary_fold(
    compute: Callable[[Number, Number], Number],
    neutral: float = math.nan,
    *,
    skips_nan: bool = False,
) -> Callable[[Operation, Constants], Folded]:
    """`neutral` is the `rhs` that leaves `lhs` as it is; no `rhs` equals the default."""
    is_choice = compute in (float_math.maximum, float_math.minimum)

    def lane(op: Operation, *operands: int) -> int | None:
        format_ = format_of(op.results[0].type)
        a, b = (decode(bits, format_) for bits in operands)
        if not is_nan(a) and not is_nan(b):
            bits = encode(compute(a, b), format_)
        else:
            nan, other = operands if is_nan(a) else reversed(operands)
            bits = quieted(nan, format_)
            if skips_nan:  # targets differ on a signalling one
                bits = other if bits == nan else None
        return None if bits is None or is_poison(op, a, b, decode(bits, format_)) else bits

    def fold(op: Operation, constants: Constants) -> Folded:
        lhs, rhs = op.operands
        if is_choice and lhs is rhs:
            return lhs
        if constants[1] is None:
            return None
        if constants[0] is not None:
            return map_lanes(lambda a, b: lane(op, a, b), constants, lhs.type)
        known = constants[1]
        if type(known) is builtin.FloatAttr and known.value not in (neutral, 0.0) and not skips_nan:
            return None  # the usual case, quickly
        bits = splat_of(known)
        if bits is None:
            return None
        format_ = format_of(lhs.type)
        number = decode(bits, format_)
        if skips_nan and is_nan(number) and quieted(bits, format_) == bits:
            return lhs
        if number == neutral and (
            sign_of(number) == sign_of(neutral) or _Flags.NSZ in flags_of(op)
        ):
            return lhs
        is_times_zero = compute is float_math.multiply and number == 0
        return rhs if is_times_zero and _Flags.NNAN | _Flags.NSZ in flags_of(op) else None

    return fold


add_f_op_fold = _binary_fold(float_math.add, -0.0)
sub_f_op_fold = _binary_fold(float_math.subtract, 0.0)
mul_f_op_fold = _binary_fold(float_math.multiply, 1.0)
div_f_op_fold = _binary_fold(float_math.divide, 1.0)
rem_f_op_fold = _binary_fold(float_math.remainder)
maximum_f_op_fold = _binary_fold(float_math.maximum, -math.inf)
minimum_f_op_fold = _binary_fold(float_math.minimum, math.inf)
max_num_f_op_fold = _binary_fold(float_math.maximum, skips_nan=True)
min_num_f_op_fold = _binary_fold(float_math.minimum, skips_nan=True)


def neg_f_op_fold(op: arith.NegFOp, constants: Constants) -> Folded:
    inner = op.operand.owner
    if isinstance(inner, arith.NegFOp):
        return inner.operand

    def lane(bits: int) -> int | None:
        format_ = format_of(op.result.type)
        number = decode(bits, format_)
        if is_poison(op, number):
            return None
        if not is_nan(number):
            return encode(-number, format_)
        flipped = bits ^ 1 << format_.width - 1
        return flipped if is_nan(decode(flipped, format_)) else bits

    return map_lanes(lane, constants, op.result.type)


_RELATIONS: dict[str, Callable[[Number, Number], bool]] = {
    "EQ": operator.eq,
    "NE": operator.ne,
    "LT": operator.lt,
    "LE": operator.le,
    "GT": operator.gt,
    "GE": operator.ge,
    "RD": lambda a, b: True,
    "NO": lambda a, b: False,
}


def cmp_f_op_fold(op: arith.CmpFOp, constants: Constants) -> Folded:
    predicate, result = op.predicate, op.result.type
    if predicate in (_Predicate.ALWAYS_FALSE, _Predicate.ALWAYS_TRUE):
        return from_lanes([predicate is _Predicate.ALWAYS_TRUE], result)
    format_ = format_of(op.lhs.type)

    def lane(*operands: int) -> int | None:
        numbers = [decode(bits, format_) for bits in operands]
        if is_poison(op, *numbers):
            return None
        if any(map(is_nan, numbers)):  # which settles it, whatever the other operand is
            return predicate.name[0] == "U"
        return _RELATIONS[predicate.name[1:]](*numbers) if len(numbers) == 2 else None

    known = [each for each in constants if each is not None]
    return map_lanes(lane, known, result) if known else None
