"""Transforming IR: patterns, folding, dialect conversion and passes."""

from ._canonicalize import canonicalize
from ._casts import reconcile_unrealized_casts
from ._constants import constant_of
from ._cse import cse
from ._errors import PipelineError, RewriteError
from ._greedy import apply_patterns
from ._manager import PassManager
from ._pass import Pass, define_pass
from ._pattern import Pattern, pattern, patterns_of
from ._rewriter import Rewriter
from ._symbol_dce import symbol_dce

__all__ = [
    "Pass",
    "PassManager",
    "Pattern",
    "PipelineError",
    "RewriteError",
    "Rewriter",
    "apply_patterns",
    "canonicalize",
    "constant_of",
    "cse",
    "define_pass",
    "pattern",
    "patterns_of",
    "reconcile_unrealized_casts",
    "symbol_dce",
]
