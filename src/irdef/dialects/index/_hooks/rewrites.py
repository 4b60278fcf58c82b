"""The folds and canonical forms of `index`. Each holds for both 32 and 64 bits."""

from __future__ import annotations

from irdef.dialects import builtin, index
from irdef.dialects._folding import integer_math as math
from irdef.dialects._folding.integer_folds import (
    binary_fold,
    fold_comparison,
    fold_resize,
    undo_index_cast,
)
from irdef.dialects._folding.integer_patterns import (
    compare_with_constant_last,
    gather_constants,
    gather_offsets,
)
from irdef.dialects._folding.lanes import Constants, Folded, splat_of
from irdef.dialects.builtin._hooks.integers import is_boolean
from irdef.rewrite import Pattern, Rewriter, constant_of, pattern
from irdef.runtime import Attribute, Operation, Type, Value

add_op_fold = binary_fold(math.ADD)
sub_op_fold = binary_fold(math.SUB)
mul_op_fold = binary_fold(math.MUL)
div_s_op_fold = binary_fold(math.DIV_S)
div_u_op_fold = binary_fold(math.DIV_U)
ceil_div_s_op_fold = binary_fold(math.CEIL_DIV_S)
ceil_div_u_op_fold = binary_fold(math.CEIL_DIV_U)
floor_div_s_op_fold = binary_fold(math.FLOOR_DIV_S)
rem_s_op_fold = binary_fold(math.REM_S)
rem_u_op_fold = binary_fold(math.REM_U)
max_s_op_fold = binary_fold(math.MAX_S)
max_u_op_fold = binary_fold(math.MAX_U)
min_s_op_fold = binary_fold(math.MIN_S)
min_u_op_fold = binary_fold(math.MIN_U)
and_op_fold = binary_fold(math.AND)
or_op_fold = binary_fold(math.OR)
x_or_op_fold = binary_fold(math.XOR)
shl_op_fold = binary_fold(math.SHL)
shr_s_op_fold = binary_fold(math.SHR_S)
shr_u_op_fold = binary_fold(math.SHR_U)

_ASSOCIATIVE: dict[type[Operation], math.Arithmetic] = {
    index.MulOp: math.MUL,
    index.AndOp: math.AND,
    index.OrOp: math.OR,
    index.XOrOp: math.XOR,
    index.MaxSOp: math.MAX_S,
    index.MaxUOp: math.MAX_U,
    index.MinSOp: math.MIN_S,
    index.MinUOp: math.MIN_U,
}


def cmp_op_fold(op: index.CmpOp, constants: Constants) -> Folded:
    return fold_comparison(op, op.pred.name, constants)


def cast_s_op_fold(op: index.CastSOp, constants: Constants) -> Folded:
    return undo_index_cast(op) or fold_resize(op, constants, is_signed=True)


def cast_u_op_fold(op: index.CastUOp, constants: Constants) -> Folded:
    return undo_index_cast(op) or fold_resize(op, constants, is_signed=False)


def materialize_constant(value: Attribute, type_: Type) -> Operation | None:
    if not isinstance(value, builtin.IntegerAttr) or value.type is not type_:
        return None
    if isinstance(type_, builtin.IndexType):
        return index.ConstantOp(value)
    return index.BoolConstantOp(value) if is_boolean(value.type) else None


def _make_constant(value: Attribute) -> Value:
    assert isinstance(value, builtin.IntegerAttr)
    return index.ConstantOp(value).result


def canonical_patterns() -> list[Pattern]:
    return [
        gather_offsets(index.AddOp, index.SubOp, _make_constant),
        gather_constants(_ASSOCIATIVE, _make_constant),
        compare_with_constant_last(index.CmpOp, "pred"),
        compare_without_subtracting,
    ]


@pattern
def compare_without_subtracting(op: index.CmpOp, rewriter: Rewriter) -> bool:
    """`x - y == 0` is `x == y`. The same is not true of `<`, since the difference wraps."""
    difference = op.lhs.owner
    if op.pred not in (index.CmpPredicate.EQ, index.CmpPredicate.NE):
        return False
    if not isinstance(difference, index.SubOp) or splat_of(constant_of(op.rhs)) != 0:
        return False
    op.operands = difference.operands
    return True
