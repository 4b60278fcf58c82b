"""Transforming IR: patterns, folding, dialect conversion and passes."""

from irdef.runtime._constants import constant_of

from ._canonicalize import canonicalize
from ._casts import reconcile_unrealized_casts
from ._conversion import convert
from ._conversion_pattern import ConversionPattern, conversion
from ._conversion_rewriter import ConversionRewriter
from ._cse import cse
from ._errors import ConversionError, PipelineError, RewriteError
from ._graph import view_op_graph
from ._greedy import apply_patterns
from ._inliner import inline
from ._manager import PassManager
from ._pass import Pass, define_pass
from ._pattern import Pattern, pattern, patterns_of
from ._retype import retype
from ._rewriter import Rewriter
from ._symbol_dce import symbol_dce
from ._target import ConversionTarget
from ._type_converter import TypeConverter

__all__ = [
    "ConversionError",
    "ConversionPattern",
    "ConversionRewriter",
    "ConversionTarget",
    "Pass",
    "PassManager",
    "Pattern",
    "PipelineError",
    "RewriteError",
    "Rewriter",
    "TypeConverter",
    "apply_patterns",
    "canonicalize",
    "constant_of",
    "conversion",
    "convert",
    "cse",
    "define_pass",
    "inline",
    "pattern",
    "patterns_of",
    "reconcile_unrealized_casts",
    "retype",
    "symbol_dce",
    "view_op_graph",
]
