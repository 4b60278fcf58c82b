"""The hooks of the `index` dialect."""

from irdef._typing import TYPE_CHECKING
from irdef.dialects._lazy import hooks_in

if TYPE_CHECKING:
    from .rewrites import (
        add_op_fold,
        and_op_fold,
        canonical_patterns,
        cast_s_op_fold,
        cast_u_op_fold,
        ceil_div_s_op_fold,
        ceil_div_u_op_fold,
        cmp_op_fold,
        div_s_op_fold,
        div_u_op_fold,
        floor_div_s_op_fold,
        materialize_constant,
        max_s_op_fold,
        max_u_op_fold,
        min_s_op_fold,
        min_u_op_fold,
        mul_op_fold,
        or_op_fold,
        rem_s_op_fold,
        rem_u_op_fold,
        shl_op_fold,
        shr_s_op_fold,
        shr_u_op_fold,
        sub_op_fold,
        x_or_op_fold,
    )
else:
    __getattr__ = hooks_in(__name__, "rewrites")

__all__ = [
    "add_op_fold",
    "and_op_fold",
    "canonical_patterns",
    "cast_s_op_fold",
    "cast_u_op_fold",
    "ceil_div_s_op_fold",
    "ceil_div_u_op_fold",
    "cmp_op_fold",
    "div_s_op_fold",
    "div_u_op_fold",
    "floor_div_s_op_fold",
    "materialize_constant",
    "max_s_op_fold",
    "max_u_op_fold",
    "min_s_op_fold",
    "min_u_op_fold",
    "mul_op_fold",
    "or_op_fold",
    "rem_s_op_fold",
    "rem_u_op_fold",
    "shl_op_fold",
    "shr_s_op_fold",
    "shr_u_op_fold",
    "sub_op_fold",
    "x_or_op_fold",
]
