"""The hooks of the `arith` dialect."""

from irdef.dialects._lazy import rewriting_hooks

from .syntax import select_types_parse, select_types_print

__all__ = ["select_types_parse", "select_types_print"]

__getattr__ = rewriting_hooks(
    __name__, "integer_folds", "float_folds", "cast_folds", "constants", "patterns"
)
