"""All that generated modules call, besides the public API. It is not for hand-written code.

A change here that a generated module would notice needs a new version, which makes importing an
older module say to run `irdef gen`.
"""

# A module of version 1 imports these from here before it gets to `require_version`.
from typing import TYPE_CHECKING as TYPE_CHECKING
from typing import Any as Any
from typing import final as final

from ._constants import constant_of as constant
from ._dialect import Numbers, Replacement, SpecPattern
from ._errors import IRError
from ._hooks import Hooks, hook_finder
from ._interfaces import ItemAdaptor, ItemInterface, adapted, item_of, offers
from ._parts import Parts
from ._plain import Array
from ._support.building import PerContext, context_of, per_context, reals, sequence, with_defaults
from ._support.cases import Cases
from ._support.constraints import (
    AttrConstraint,
    Constraint,
    PlainAttr,
    Test,
    attr_constraint,
    constraint,
    holder,
    partial_test,
    test,
)
from ._support.constructor import build, stand_in
from ._support.dictionaries import (
    attr_dict,
    attr_dict_with_defaults,
    attr_dict_with_enums,
    prop_dict,
)
from ._support.entries import entries_text, parse_entries
from ._support.errors import UNDEFINED, answering, text
from ._support.fields import argument, attribute, operand, region, result, successor
from ._support.implied import (
    imply_regions,
    is_implied,
    parse_payload,
    payload,
    payload_text,
    require_block,
    require_implied,
)
from ._support.inline import parse_inline, print_inline
from ._support.item_syntax import Skipped, Spelling, Struct, stripped_of, syntax
from ._support.lists import flatten, grouped, listed, sole, unmix
from ._support.lookahead import ahead, separated_until
from ._support.meanings import Meaning, Term
from ._support.op import Constants, Folded, FoldedResults, Op, Step, traits
from ._support.op_syntax import (
    ABSENT,
    EMPTY,
    all_have,
    attribute_of,
    checked,
    for_each,
    given,
    given_attribute,
    is_set,
    names,
    only_type,
    parse_attributes,
    parse_dictionary,
    parse_operands,
    parse_type_of,
    parse_with_enums,
    parsed,
    put,
    resolve,
    result_types,
    split,
    split_types,
    stands_for,
    unchecked,
)
from ._support.parameters import Constraints, Holder, Singleton, converted, encodings
from ._support.pieces import (
    body,
    literal,
    present,
    provided,
    size_text,
    stripped,
    unprefixed,
    untyped,
    write,
)
from ._support.recursion import recursive, remembered, types_in
from ._support.routines import (
    affine_text,
    bare_map_text,
    call_type_text,
    dimensions_text,
    function_type_text,
    parse_affine,
    parse_bare_map,
    parse_call_type,
    parse_dimensions,
    parse_function_type,
    parse_signature,
    parse_type_list,
    parse_variadic_signature,
    parse_visibility,
    signature_text,
    type_list_text,
    variadic_signature_text,
    visibility_text,
)
from ._support.rules import Equation, Rule, Validation, require, rules, trait, validate
from ._support.splat import frozen
from ._support.ssa_names import printed_name, result_name, written_name
from ._support.syntax import (
    at_parameter,
    clause_keys,
    function_body,
    parallel,
    parse_index,
    parse_size,
    separated,
    shows_terminator,
    struct_keys,
    typed_arguments,
    with_block,
    with_terminator,
)
from ._support.values import (
    ancestors,
    attempt,
    attribute_named,
    blocks,
    byte_length,
    captures,
    compute,
    compute_size,
    defining_block,
    defining_op,
    differs,
    distinct,
    effects_on,
    fail,
    implements,
    known,
    lookup,
    named,
    narrow,
    narrow_value,
    numbers,
    op_of,
    parent,
    reduce_sizes,
    repeat,
    same,
    sizes,
    terminator,
    types,
    words,
)
from ._uniqued import NamedType, unique

__all__ = [
    "ABSENT", "Array", "AttrConstraint", "Cases", "Constants", "Constraint", "Constraints", "EMPTY",
    "Equation", "Folded", "FoldedResults", "Holder", "Hooks", "ItemAdaptor", "ItemInterface",
    "Meaning", "NamedType", "Numbers", "Op", "Parts", "PerContext", "PlainAttr", "Replacement",
    "Rule", "Singleton", "Skipped", "SpecPattern", "Spelling", "Step", "Struct", "Term", "Test",
    "UNDEFINED", "Validation", "adapted", "affine_text", "ahead", "all_have", "ancestors",
    "answering", "argument", "at_parameter", "attempt", "attr_constraint", "attr_dict",
    "attr_dict_with_defaults", "attr_dict_with_enums", "attribute", "attribute_named",
    "attribute_of", "bare_map_text", "blocks", "body", "build", "byte_length", "call_type_text",
    "captures", "checked", "clause_keys", "compute", "compute_size", "constant", "constraint",
    "context_of", "converted", "defining_block", "defining_op", "differs", "dimensions_text",
    "distinct", "effects_on", "encodings", "entries_text", "fail", "flatten", "for_each", "frozen",
    "function_body", "function_type_text", "given", "given_attribute", "grouped",
    "holder", "hook_finder", "implements", "imply_regions", "is_implied", "is_set", "item_of",
    "known", "listed", "literal", "lookup", "named", "names", "narrow", "narrow_value", "numbers",
    "offers", "only_type", "op_of", "operand", "parallel", "parent", "parse_affine",
    "parse_attributes", "parse_bare_map", "parse_call_type", "parse_dictionary", "parse_dimensions",
    "parse_entries", "parse_function_type", "parse_index", "parse_inline", "parse_operands",
    "parse_payload", "parse_signature", "parse_size", "parse_type_list", "parse_type_of",
    "parse_variadic_signature", "parse_visibility", "parse_with_enums", "parsed", "partial_test",
    "payload", "payload_text", "per_context", "present", "print_inline", "printed_name",
    "prop_dict", "provided", "put", "reals", "recursive", "reduce_sizes", "region", "remembered",
    "repeat", "require", "require_block", "require_implied", "require_version", "resolve", "result",
    "result_name", "result_types", "rules", "same", "separated", "separated_until", "sequence",
    "shows_terminator", "signature_text", "size_text", "sizes", "sole", "split", "split_types",
    "stand_in", "stands_for", "stripped", "stripped_of", "struct_keys", "successor", "syntax",
    "terminator", "test", "text", "trait", "traits", "type_list_text", "typed_arguments", "types",
    "types_in", "unchecked", "unique", "unmix", "unprefixed", "untyped", "validate",
    "variadic_signature_text", "visibility_text", "with_block", "with_defaults", "with_terminator",
    "words", "write", "written_name",
]  # fmt: skip

_VERSION = 2


def require_version(version: int) -> None:
    if version != _VERSION:
        raise IRError(
            f"this module was generated for version {version} of irdef's runtime interface, but "
            f"the installed irdef has version {_VERSION}: "
            "upgrade irdef, or run `irdef gen` again"
        )
