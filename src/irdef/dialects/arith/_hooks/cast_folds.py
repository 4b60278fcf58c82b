"""The folds of casts."""

from __future__ import annotations

import math
from fractions import Fraction

from irdef.dialects import arith
from irdef.dialects._folding.integer_folds import fold_resize, undo_index_cast
from irdef.dialects._folding.lanes import (
    Constants,
    Folded,
    map_lanes,
    signed,
    unsigned,
    widths_of,
)
from irdef.runtime import Attribute, Operation

from .float_folds import is_poison
from .float_math import decode, encode, format_of, is_infinite, is_nan
from .integer_folds import promises_of


def ext_si_op_fold(op: arith.ExtSIOp, constants: Constants) -> Folded:
    return fold_resize(op, constants, is_signed=True)


def ext_ui_op_fold(op: arith.ExtUIOp, constants: Constants) -> Folded:
    return fold_resize(op, constants, is_signed=False)


def trunc_i_op_fold(op: arith.TruncIOp, constants: Constants) -> Folded:
    inner = op.in_.owner
    if isinstance(inner, arith.ExtSIOp | arith.ExtUIOp) and inner.in_.type is op.out.type:
        return inner.in_

    def lane(bits: int) -> int | None:
        (wide,), (narrow,) = widths_of(op.in_.type), widths_of(op.out.type)
        low, promises = unsigned(bits, narrow), promises_of(op)
        if promises.no_unsigned_wrap and low != bits:
            return None
        if promises.no_signed_wrap and signed(low, narrow) != signed(bits, wide):
            return None
        return low

    return map_lanes(lane, constants, op.out.type) if widths_of(op.out.type) else None


def index_cast_op_fold(op: arith.IndexCastOp, constants: Constants) -> Folded:
    return undo_index_cast(op) or fold_resize(op, constants, is_signed=True)


def index_cast_ui_op_fold(op: arith.IndexCastUIOp, constants: Constants) -> Folded:
    return undo_index_cast(op) or fold_resize(op, constants, is_signed=False)


def bitcast_op_fold(op: arith.BitcastOp, constants: Constants) -> Folded:
    if op.in_.type is op.out.type:
        return op.in_
    inner = op.in_.owner
    if isinstance(inner, arith.BitcastOp) and inner.in_.type is op.out.type:
        return inner.in_
    return map_lanes(lambda bits: bits, constants, op.out.type)


def ext_f_op_fold(op: arith.ExtFOp, constants: Constants) -> Folded:
    return _convert(op, constants, arith.RoundingMode.TO_NEAREST_EVEN)


def trunc_f_op_fold(op: arith.TruncFOp, constants: Constants) -> Folded:
    inner = op.in_.owner
    # Below `f32`, a format with more bits may still have less range.
    is_roomy = format_of(op.in_.type).width >= 32
    if is_roomy and isinstance(inner, arith.ExtFOp) and inner.in_.type is op.out.type:
        return inner.in_
    mode = op.roundingmode
    return _convert(op, constants, arith.RoundingMode.TO_NEAREST_EVEN if mode is None else mode)


def _convert(op: Operation, constants: Constants, mode: arith.RoundingMode) -> Attribute | None:
    result = op.results[0].type

    def lane(bits: int) -> int | None:
        number, target = decode(bits, format_of(op.operands[0].type)), format_of(result)
        rounded = encode(number, target, mode)
        if rounded is None or is_poison(op, number, decode(rounded, target)):
            return None
        return rounded

    return map_lanes(lane, constants, result)


def si_to_fp_op_fold(op: arith.SIToFPOp, constants: Constants) -> Folded:
    def lane(bits: int) -> int | None:
        number = signed(bits, widths_of(op.in_.type)[0])
        return encode(Fraction(number) or 0.0, format_of(op.out.type))

    return map_lanes(lane, constants, op.out.type)


def ui_to_fp_op_fold(op: arith.UIToFPOp, constants: Constants) -> Folded:
    result = op.out.type
    return map_lanes(lambda n: encode(Fraction(n) or 0.0, format_of(result)), constants, result)


def fp_to_si_op_fold(op: arith.FPToSIOp, constants: Constants) -> Folded:
    return _to_integer(op, constants, is_signed=True)


def fp_to_ui_op_fold(op: arith.FPToUIOp, constants: Constants) -> Folded:
    return _to_integer(op, constants, is_signed=False)


def _to_integer(op: Operation, constants: Constants, *, is_signed: bool) -> Attribute | None:
    """A number that does not fit gives poison, and is not folded."""
    result = op.results[0].type
    widths = widths_of(result)

    def lane(bits: int) -> int | None:
        number = decode(bits, format_of(op.operands[0].type))
        if is_nan(number) or is_infinite(number):
            return None
        whole = math.trunc(number)
        low = unsigned(whole, widths[0])
        return low if whole == (signed(low, widths[0]) if is_signed else low) else None

    return map_lanes(lane, constants, result) if widths else None
