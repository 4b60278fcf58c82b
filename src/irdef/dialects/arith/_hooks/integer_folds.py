"""The folds of integer ops and of `select`."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdef.dialects import arith, builtin
from irdef.dialects._folding import integer_math as math
from irdef.dialects._folding.integer_folds import (
    Promises,
    at_each_width,
    binary_fold,
    evaluate,
    fold_comparison,
)
from irdef.dialects._folding.lanes import (
    Constants,
    Folded,
    from_lanes,
    map_lanes,
    signed,
    splat_of,
    unsigned,
    widths_of,
)
from irdef.runtime import Attribute, Operation, Value

_Flags = arith.IntegerOverflowFlags
_Predicate = arith.CmpIPredicate
_EQUALITIES = (_Predicate.EQ, _Predicate.NE)
_EXTENSIONS = (arith.ExtSIOp, arith.ExtUIOp)


def promises_of(op: Operation) -> Promises:
    overflow = op.attributes.get("overflowFlags")
    flags = overflow.value if isinstance(overflow, arith.OverflowAttr) else _Flags.NONE
    return Promises(_Flags.NSW in flags, _Flags.NUW in flags)


def _exactness(op: Operation) -> Promises:
    return Promises(is_exact="isExact" in op.attributes)


mul_i_op_fold = binary_fold(math.MUL, promises_of)
div_si_op_fold = binary_fold(math.DIV_S, _exactness)
div_ui_op_fold = binary_fold(math.DIV_U, _exactness)
ceil_div_si_op_fold = binary_fold(math.CEIL_DIV_S)
ceil_div_ui_op_fold = binary_fold(math.CEIL_DIV_U)
floor_div_si_op_fold = binary_fold(math.FLOOR_DIV_S)
rem_si_op_fold = binary_fold(math.REM_S)
rem_ui_op_fold = binary_fold(math.REM_U)
max_si_op_fold = binary_fold(math.MAX_S)
max_ui_op_fold = binary_fold(math.MAX_U)
min_si_op_fold = binary_fold(math.MIN_S)
min_ui_op_fold = binary_fold(math.MIN_U)
sh_li_op_fold = binary_fold(math.SHL, promises_of)
sh_rsi_op_fold = binary_fold(math.SHR_S, _exactness)
sh_rui_op_fold = binary_fold(math.SHR_U, _exactness)

_fold_add = binary_fold(math.ADD, promises_of)
_fold_sub = binary_fold(math.SUB, promises_of)
_fold_and = binary_fold(math.AND)
_fold_or = binary_fold(math.OR)
_fold_xor = binary_fold(math.XOR)


def _partner(value: Value, kind: type[Operation], known: Value) -> Value | None:
    """The other operand, if `value` comes from an op of this kind on `known`."""
    inner = value.owner
    if not isinstance(inner, kind):
        return None
    first, second = inner.operands
    return second if first is known else first if second is known else None


def add_i_op_fold(op: arith.AddIOp, constants: Constants) -> Folded:
    lhs, rhs = op.operands
    left, right = lhs.owner, rhs.owner
    if type(left) is arith.SubIOp and left.rhs is rhs:
        return left.lhs
    if type(right) is arith.SubIOp and right.rhs is lhs:
        return right.lhs
    return _fold_add(op, constants)


def sub_i_op_fold(op: arith.SubIOp, constants: Constants) -> Folded:
    lhs, rhs = op.operands
    if isinstance(rhs.owner, arith.SubIOp) and rhs.owner.lhs is lhs:
        return rhs.owner.rhs
    return _fold_sub(op, constants) or _partner(lhs, arith.AddIOp, rhs)


def x_or_i_op_fold(op: arith.XOrIOp, constants: Constants) -> Folded:
    lhs, rhs = op.operands
    return (
        _fold_xor(op, constants)
        or _partner(lhs, arith.XOrIOp, rhs)
        or _partner(rhs, arith.XOrIOp, lhs)
    )


def and_i_op_fold(op: arith.AndIOp, constants: Constants) -> Folded:
    return _fold_and(op, constants) or _absorbed(op, arith.OrIOp)


def or_i_op_fold(op: arith.OrIOp, constants: Constants) -> Folded:
    return _fold_or(op, constants) or _absorbed(op, arith.AndIOp)


def _absorbed(op: Operation, dual: type[Operation]) -> Value | None:
    """`x & (x & y)` is `x & y`, and `x & (x | y)` is `x`; likewise with the two exchanged."""
    lhs, rhs = op.operands
    for nested, plain in ((lhs, rhs), (rhs, lhs)):
        if _partner(nested, type(op), plain):
            return nested
        if _partner(nested, dual, plain):
            return plain
    return None


def add_ui_extended_op_fold(
    op: arith.AddUIExtendedOp, constants: Constants
) -> Sequence[Attribute | Value] | None:
    widths = widths_of(op.lhs.type)
    if splat_of(constants[1]) == 0:
        return _both(op.lhs, from_lanes([0], op.overflow.type))

    def carry(a: int, b: int) -> int | None:
        carries = {unsigned(a, w) + unsigned(b, w) >> w for w in widths}
        return carries.pop() if len(carries) == 1 else None

    total = evaluate(math.ADD, constants, op.lhs.type)
    return _both(total, map_lanes(carry, constants, op.overflow.type))


def _wide_product_fold(
    read: Callable[[int, int], int],
) -> Callable[[Operation, Constants], Sequence[Attribute | Value] | None]:
    def high(a: int, b: int, width: int) -> int:
        product = read(unsigned(a, width), width) * read(unsigned(b, width), width)
        return unsigned(product >> width, width)

    def fold(op: Operation, constants: Constants) -> Sequence[Attribute | Value] | None:
        lhs, factor = op.operands[0], splat_of(constants[1])
        if factor == 0:
            return _both(constants[1], constants[1])
        if factor == 1 and read is unsigned:
            return _both(lhs, from_lanes([0], lhs.type))
        low = evaluate(math.MUL, constants, lhs.type)
        return _both(low, at_each_width(high, constants, lhs.type))

    return fold


mul_si_extended_op_fold = _wide_product_fold(signed)
mul_ui_extended_op_fold = _wide_product_fold(unsigned)


def _both(first: Folded, second: Folded) -> Sequence[Attribute | Value] | None:
    return None if first is None or second is None else (first, second)


def cmp_i_op_fold(op: arith.CmpIOp, constants: Constants) -> Folded:
    if constants[1] is None and op.lhs is not op.rhs:
        return None
    predicate = op.predicate
    if predicate in _EQUALITIES and (bits := splat_of(constants[1])) is not None:
        # Asking whether a condition is true, even through an extension, gives that condition.
        lhs, extension = op.operands[0], op.lhs.owner
        if lhs.type is op.result.type and bits == (predicate is _Predicate.EQ):
            return lhs
        if (
            bits == 0
            and predicate is _Predicate.NE
            and isinstance(extension, _EXTENSIONS)
            and extension.in_.type is op.result.type
        ):
            return extension.in_
    return fold_comparison(op, predicate.name, constants)


def select_op_fold(op: arith.SelectOp, constants: Constants) -> Folded:
    condition, if_true, if_false = op.operands
    if if_true is if_false:
        return if_true
    if (known := splat_of(constants[0])) is not None:
        return if_true if known else if_false
    if condition.type is if_true.type and list(map(splat_of, constants[1:])) == [1, 0]:
        return condition
    test = condition.owner
    if isinstance(test, arith.CmpIOp) and {*test.operands} == {if_true, if_false}:
        if test.predicate is _Predicate.EQ:
            return if_false
        if test.predicate is _Predicate.NE:
            return if_true
    if isinstance(constants[0], builtin.DenseElementsAttr):
        return map_lanes(lambda bit, a, b: a if bit else b, constants, if_true.type)
    return None
