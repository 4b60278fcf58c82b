"""The hooks of `scf.irdef`."""

from irdef._typing import TYPE_CHECKING
from irdef.dialects._lazy import hooks_in

if TYPE_CHECKING:
    from .builders import if_op_with_else, index_switch_op_with_blocks, reduce_op_with_blocks
    from .patterns import canonical_patterns
    from .rules import forall_in_parallel_op_verify, parallel_op_verify, reduce_return_op_verify
    from .syntax import cases_parse, cases_print, forall_op_parse, forall_op_print
else:
    __getattr__ = hooks_in(__name__, "builders", "rules", "syntax", "patterns")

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
