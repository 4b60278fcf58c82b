"""The hooks of the `cf` dialect."""

from typing import TYPE_CHECKING

from irdef.dialects._lazy import rewriting_hooks

from .syntax import cases_parse, cases_print

if TYPE_CHECKING:
    from .patterns import canonical_patterns
else:
    __getattr__ = rewriting_hooks(__name__, "patterns")

__all__ = ["canonical_patterns", "cases_parse", "cases_print"]
