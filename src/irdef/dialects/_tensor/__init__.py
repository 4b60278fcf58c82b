"""The hooks of the `tensor` dialect."""

from irdef._typing import TYPE_CHECKING
from irdef.dialects._lazy import hooks_in

if TYPE_CHECKING:
    from .rewrites import (
        canonical_patterns,
        cast_op_fold,
        collapse_shape_op_fold,
        concat_op_fold,
        dim_op_fold,
        expand_shape_op_fold,
        extract_op_fold,
        extract_slice_op_fold,
        from_elements_op_fold,
        insert_slice_op_fold,
        materialize_constant,
        rank_op_fold,
        reshape_op_fold,
        splat_op_fold,
    )
else:
    __getattr__ = hooks_in(__name__, "rewrites")

__all__ = [
    "canonical_patterns",
    "cast_op_fold",
    "collapse_shape_op_fold",
    "concat_op_fold",
    "dim_op_fold",
    "expand_shape_op_fold",
    "extract_op_fold",
    "extract_slice_op_fold",
    "from_elements_op_fold",
    "insert_slice_op_fold",
    "materialize_constant",
    "rank_op_fold",
    "reshape_op_fold",
    "splat_op_fold",
]
