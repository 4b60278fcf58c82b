"""The hooks of the memref dialect."""

from irdef._typing import TYPE_CHECKING
from irdef.dialects._lazy import hooks_in

if TYPE_CHECKING:
    from .dma import dma_start_op_effects, dma_start_op_parse, dma_start_op_print
    from .rewrites import (
        canonical_patterns,
        cast_op_fold,
        collapse_shape_op_fold,
        dim_op_fold,
        expand_shape_op_fold,
        materialize_constant,
        memory_space_cast_op_fold,
        rank_op_fold,
        sub_view_op_fold,
    )
    from .rules import generic_atomic_rmw_op_verify, order_of
    from .syntax import (
        bare_map_parse,
        bare_map_print,
        contents_parse,
        contents_print,
        scope_results_parse,
        scope_results_print,
    )
else:
    __getattr__ = hooks_in(__name__, "dma", "rules", "syntax", "rewrites")

__all__ = [
    "bare_map_parse",
    "bare_map_print",
    "canonical_patterns",
    "cast_op_fold",
    "collapse_shape_op_fold",
    "contents_parse",
    "contents_print",
    "dim_op_fold",
    "dma_start_op_effects",
    "dma_start_op_parse",
    "dma_start_op_print",
    "expand_shape_op_fold",
    "generic_atomic_rmw_op_verify",
    "materialize_constant",
    "memory_space_cast_op_fold",
    "order_of",
    "rank_op_fold",
    "scope_results_parse",
    "scope_results_print",
    "sub_view_op_fold",
]
