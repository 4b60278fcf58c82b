"""The hooks of the `cf` dialect."""

from irdef.dialects._lazy import rewriting_hooks

from .syntax import cases_parse, cases_print

__all__ = ["cases_parse", "cases_print"]

__getattr__ = rewriting_hooks(__name__, "patterns")
