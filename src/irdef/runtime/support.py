"""All that generated modules call, besides the public API. It is not for hand-written code.

Users commit generated modules, so every name here keeps working for as long as its version is
supported. So do the protected members of `Operation`, `Type` and `Attribute` that they use.
"""

from typing import TYPE_CHECKING, Any, final

from ._constants import constant_of as constant
from ._dialect import SpecPattern
from ._errors import IRError
from ._hooks import Hooks
from ._making import attach
from ._support.building import (
    coerce,
    context_for,
    context_of,
    per_context,
    prepare,
    present,
    reals,
    sequence,
    set_attribute,
    to_attribute,
    to_flag,
    with_defaults,
)
from ._support.cases import Cases
from ._support.layout import Layout, flatten, grouped, listed, mixed, sole, ungroup, unmix
from ._support.lookahead import ahead, separated_until
from ._support.recursion import recursive
from ._support.repeating import build_again, remember
from ._support.rules import UNDEFINED, broken, mismatch, text, undefined, violations, wrong_counts
from ._support.splat import frozen
from ._support.syntax import (
    at_parameter,
    clause_keys,
    dictionaries,
    entries,
    function_body,
    mixed_text,
    only_type,
    parse_arguments,
    parse_bindings,
    parse_groups,
    parse_mixed,
    parse_size,
    parse_type_list,
    parse_type_of,
    parse_visibility,
    print_arguments,
    put,
    shows_terminator,
    size_text,
    struct_keys,
    type_list_text,
    typed_arguments,
    with_block,
    with_terminator,
)
from ._support.values import (
    ancestors,
    attempt,
    blocks,
    compute,
    defining_block,
    defining_op,
    differs,
    distinct,
    fail,
    implements,
    known,
    lookup,
    narrow,
    narrow_value,
    numbers,
    op_of,
    parent,
    reduce_sizes,
    repeat,
    same,
    terminator,
    types,
)
from ._uniqued import unique

__all__ = [
    "TYPE_CHECKING",
    "UNDEFINED",
    "Any",
    "Cases",
    "Hooks",
    "Layout",
    "SpecPattern",
    "ahead",
    "ancestors",
    "at_parameter",
    "attach",
    "attempt",
    "blocks",
    "broken",
    "build_again",
    "clause_keys",
    "coerce",
    "compute",
    "context_for",
    "context_of",
    "dictionaries",
    "differs",
    "constant",
    "defining_block",
    "defining_op",
    "recursive",
    "distinct",
    "entries",
    "fail",
    "final",
    "flatten",
    "frozen",
    "function_body",
    "grouped",
    "implements",
    "known",
    "listed",
    "lookup",
    "mismatch",
    "mixed",
    "mixed_text",
    "narrow",
    "narrow_value",
    "numbers",
    "only_type",
    "op_of",
    "parent",
    "parse_arguments",
    "parse_bindings",
    "parse_groups",
    "parse_mixed",
    "parse_size",
    "parse_type_list",
    "parse_type_of",
    "parse_visibility",
    "per_context",
    "prepare",
    "present",
    "print_arguments",
    "put",
    "reals",
    "reduce_sizes",
    "remember",
    "repeat",
    "require_version",
    "same",
    "separated_until",
    "sequence",
    "set_attribute",
    "shows_terminator",
    "size_text",
    "sole",
    "struct_keys",
    "terminator",
    "text",
    "to_attribute",
    "to_flag",
    "type_list_text",
    "typed_arguments",
    "types",
    "undefined",
    "ungroup",
    "unique",
    "unmix",
    "violations",
    "with_block",
    "with_defaults",
    "with_terminator",
    "wrong_counts",
]

_VERSIONS = (2,)


def require_version(version: int) -> None:
    if version not in _VERSIONS:
        raise IRError(
            f"this module was generated for version {version} of irdef's runtime interface, but "
            f"the installed irdef has version {_VERSIONS[-1]}: "
            "upgrade irdef, or run `irdef gen` again"
        )
