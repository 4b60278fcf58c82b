"""Builtin as the runtime sees it: this module fits the runtime's `Core` protocol."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from irdef.dialects import builtin
from irdef.runtime import Attribute, AttributeLike, Context, Operation, Type, VerifyError

from .affine_syntax import applied_map_text, bare_map_text, parse_applied_map, parse_bare_map
from .attribute_syntax import ATTRIBUTE_SPELLERS, at_attribute, parse_attribute
from .buffers import as_elements, with_buffers_read
from .friend import MAX_NESTING, is_array, plain, room_to_recurse
from .number_syntax import boolean, f64, i64, parse_plain_number, parse_real, real_text
from .resources import parse_resources, print_resources
from .type_syntax import TYPE_SPELLERS, at_type, names_type, parse_type

if TYPE_CHECKING:
    from irdef.runtime._bytecode._format import BuiltinEncodings

__all__ = [
    "SPELLERS",
    "applied_map_text",
    "at_attribute",
    "at_type",
    "bare_map_text",
    "names_type",
    "encodings",
    "entries_of",
    "module_class",
    "opaque_attribute",
    "opaque_type",
    "parse_applied_map",
    "parse_attribute",
    "parse_bare_map",
    "parse_plain_number",
    "parse_real",
    "parse_resources",
    "parse_type",
    "print_resources",
    "real_text",
    "signature_of",
    "sizes",
    "sizes_of",
    "string_of",
    "symbol_path",
    "to_attribute",
    "unit",
    "with_buffers_read",
]

SPELLERS = TYPE_SPELLERS | ATTRIBUTE_SPELLERS


def opaque_type(context: Context, dialect: str, body: str) -> Type:
    return builtin.OpaqueType.get(dialect, body, context=context)


def opaque_attribute(context: Context, dialect: str, body: str, type_: Type | None) -> Attribute:
    return builtin.OpaqueAttr.get(dialect, body, type_ or builtin.NoneType.get(context=context))


def unit(context: Context) -> Attribute:
    return builtin.UnitAttr.get(context=context)


def to_attribute(value: AttributeLike, context: Context, depth: int = 0) -> Attribute:
    if isinstance(value, Attribute):
        return value
    if isinstance(value, Type):
        return builtin.TypeAttr.get(value)
    if is_array(value):
        return as_elements(value, context)
    value = plain(value)
    if isinstance(value, bool):
        return boolean(value, context)
    if isinstance(value, int):
        return builtin.IntegerAttr.get(int(value), i64(context))
    if isinstance(value, float):
        return builtin.FloatAttr.get(value, f64(context))
    if isinstance(value, str):
        return builtin.StringAttr.get(value, builtin.NoneType.get(context=context))
    if depth >= MAX_NESTING:
        raise VerifyError(f"the value passes the nesting limit of {MAX_NESTING:,} levels")
    with room_to_recurse():
        if isinstance(value, Mapping) and all(isinstance(name, str) for name in value):
            entries = [(name, to_attribute(value[name], context, depth + 1)) for name in value]
            return builtin.DictionaryAttr.get(entries, context=context)
        if isinstance(value, tuple):
            elements = [to_attribute(item, context, depth + 1) for item in value]
            return builtin.ArrayAttr.get(elements, context=context)
    raise VerifyError(
        f"this {type(value).__name__} cannot stand for an attribute; give an attribute, a type,"
        " a bool, int, float or str, a list, an array, or a dict with str keys"
    )


def string_of(attribute: Attribute) -> str | None:
    return attribute.value if isinstance(attribute, builtin.StringAttr) else None


def symbol_path(attribute: Attribute) -> tuple[str, ...] | None:
    if isinstance(attribute, builtin.SymbolRefAttr):
        return (attribute.root, *attribute.nested)
    return None


def entries_of(attribute: Attribute) -> dict[str, Attribute] | None:
    return dict(attribute.entries) if isinstance(attribute, builtin.DictionaryAttr) else None


def signature_of(type_: Type) -> tuple[tuple[Type, ...], tuple[Type, ...]] | None:
    return (type_.inputs, type_.results) if isinstance(type_, builtin.FunctionType) else None


def function_type(inputs: Sequence[Type], results: Sequence[Type], context: Context) -> Type:
    return builtin.FunctionType.get(inputs, results, context=context)


def sizes(values: Sequence[int], context: Context) -> Attribute:
    return builtin.DenseArrayAttr.get(values, builtin.IntegerType.get(32, context=context))


def sizes_of(attribute: Attribute) -> tuple[int, ...] | None:
    if not isinstance(attribute, builtin.DenseArrayAttr):
        return None
    i32 = builtin.IntegerType.get(32, context=attribute.context)
    return attribute.values if attribute.element_type is i32 else None


def encodings() -> BuiltinEncodings:
    from . import bytecode  # few programs need it

    return bytecode


def module_class() -> type[Operation]:
    return builtin.ModuleOp
