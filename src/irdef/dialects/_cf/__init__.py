"""The hooks of the `cf` dialect."""

from .syntax import cases_parse, cases_print

__all__ = ["cases_parse", "cases_print"]
