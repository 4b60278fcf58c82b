"""The hooks of the `index` dialect."""

from irdef.dialects._lazy import rewriting_hooks

__getattr__ = rewriting_hooks(__name__, "rewrites")
