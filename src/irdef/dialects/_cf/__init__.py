"""The hooks of the `cf` dialect."""

from irdef._typing import TYPE_CHECKING
from irdef.dialects._lazy import hooks_in

if TYPE_CHECKING:
    from .patterns import canonical_patterns
    from .syntax import cases_parse, cases_print
else:
    __getattr__ = hooks_in(__name__, "syntax", "patterns")

__all__ = ["canonical_patterns", "cases_parse", "cases_print"]
