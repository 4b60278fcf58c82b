"""The pass that applies every dialect's folds and canonical forms."""

from __future__ import annotations

from irdef.runtime import Context, Operation

from ._candidates import Patterns
from ._errors import PipelineError, RewriteError
from ._greedy import Course, Greedy
from ._pass import define_pass
from ._pattern import patterns_of

_REGION_LEVELS = ("disabled", "normal", "aggressive")


@define_pass("canonicalize")
def canonicalize(
    op: Operation,
    *,
    max_rewrites: int = 0,
    max_iterations: int = -1,
    max_num_rewrites: int = -1,
    top_down: bool = True,
    region_simplify: str = "normal",
    test_convergence: bool = False,
    disable_patterns: str = "",
    enable_patterns: str = "",
) -> None:
    """Fold, apply the canonical patterns of every loaded dialect, and remove dead code."""
    if region_simplify not in _REGION_LEVELS:
        choices = ", ".join(_REGION_LEVELS)
        raise PipelineError(f"'region-simplify' is one of {choices}, not '{region_simplify}'")
    course = Course(top_down, region_simplify != "disabled", max_iterations, max_num_rewrites)
    context, loaded = op.context, 0
    while loaded < len(context.dialects):  # a pattern may bring in a dialect with more patterns
        loaded = len(context.dialects)
        patterns = _canonical_patterns(context, enable_patterns, disable_patterns)
        driver = Greedy(op, patterns, True, max_rewrites or None, course)
        driver.run()
        if test_convergence and not driver.has_converged:
            raise RewriteError(
                f"no fixed point within max-iterations={max_iterations}", op.location
            )


def _canonical_patterns(context: Context, enabled: str, disabled: str) -> Patterns:
    key = _canonical_patterns, len(context.dialects), enabled, disabled
    if key not in context._constants:
        dialects = context.dialects.values()
        patterns = [each for dialect in dialects for each in patterns_of(dialect, "canonicalize")]
        patterns = [each for each in patterns if not enabled or each.name in enabled.split(",")]
        patterns = [each for each in patterns if each.name not in disabled.split(",")]
        context._constants[key] = Patterns(patterns)
    index: Patterns = context._constants[key]
    return index
