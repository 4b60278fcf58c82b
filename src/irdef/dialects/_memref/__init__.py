"""The hooks of the memref dialect."""

from irdef.dialects._lazy import rewriting_hooks

from .dma import dma_start_op_effects, dma_start_op_parse, dma_start_op_print
from .rules import generic_atomic_rmw_op_verify, order_of
from .syntax import (
    bare_map_parse,
    bare_map_print,
    contents_parse,
    contents_print,
    scope_results_parse,
    scope_results_print,
)

__all__ = [
    "bare_map_parse",
    "bare_map_print",
    "contents_parse",
    "contents_print",
    "dma_start_op_effects",
    "dma_start_op_parse",
    "dma_start_op_print",
    "generic_atomic_rmw_op_verify",
    "order_of",
    "scope_results_parse",
    "scope_results_print",
]

__getattr__ = rewriting_hooks(__name__, "rewrites")
