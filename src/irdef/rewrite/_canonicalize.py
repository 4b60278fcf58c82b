"""The pass that applies every dialect's folds and canonical forms."""

from __future__ import annotations

from irdef.runtime import Context, Operation

from ._greedy import Greedy
from ._pass import define_pass
from ._pattern import Pattern, PatternIndex, patterns_of


@define_pass("canonicalize")
def canonicalize(op: Operation, *, max_rewrites: int = 0) -> None:
    """Fold, apply the canonical patterns of every loaded dialect, and remove dead code."""
    context, loaded = op.context, 0
    while loaded < len(context.dialects):  # a pattern may bring in a dialect with more patterns
        loaded = len(context.dialects)
        Greedy(op, _canonical_patterns(context), True, max_rewrites or None).run()


def _canonical_patterns(context: Context) -> PatternIndex[Pattern]:
    key = _canonical_patterns, len(context.dialects)
    if key not in context._constants:
        dialects = context.dialects.values()
        patterns = [each for dialect in dialects for each in patterns_of(dialect, "canonicalize")]
        context._constants[key] = PatternIndex(patterns, Pattern)
    index: PatternIndex[Pattern] = context._constants[key]
    return index
