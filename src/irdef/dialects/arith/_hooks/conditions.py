"""What the patterns of branches ask of a condition."""

from __future__ import annotations

from irdef.dialects import arith
from irdef.dialects._folding.known import known_bool
from irdef.runtime import Value


def complemented(condition: Value) -> Value | None:
    """The `x` of which a condition is `not x`."""
    op = condition.owner
    if not isinstance(op, arith.XOrIOp) or not known_bool(op.rhs):
        return None
    # Two in a row cancel by themselves, unless they go in a circle in unreachable code.
    inner = op.lhs.owner
    return None if isinstance(inner, arith.XOrIOp) and known_bool(inner.rhs) else op.lhs
