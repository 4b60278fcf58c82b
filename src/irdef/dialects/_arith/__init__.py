"""The hooks of the `arith` dialect."""

from .syntax import select_types_parse, select_types_print

__all__ = ["select_types_parse", "select_types_print"]
