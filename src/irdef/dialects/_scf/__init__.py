"""The hooks of `scf.irdef`."""

from typing import TYPE_CHECKING

from irdef.dialects._lazy import rewriting_hooks

from .builders import if_op_with_else, index_switch_op_with_blocks, reduce_op_with_blocks
from .rules import forall_in_parallel_op_verify, parallel_op_verify, reduce_return_op_verify
from .syntax import cases_parse, cases_print, forall_op_parse, forall_op_print

if TYPE_CHECKING:
    from .patterns import canonical_patterns
else:
    __getattr__ = rewriting_hooks(__name__, "patterns")

__all__ = [
    "canonical_patterns",
    "cases_parse",
    "cases_print",
    "forall_in_parallel_op_verify",
    "forall_op_parse",
    "forall_op_print",
    "if_op_with_else",
    "index_switch_op_with_blocks",
    "parallel_op_verify",
    "reduce_op_with_blocks",
    "reduce_return_op_verify",
]
