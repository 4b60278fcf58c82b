"""Which types and attributes are kept as written, because only C++ knows their syntax."""

from __future__ import annotations

from . import formats
from .catalog import flattened
from .notes import Gap
from .records import Record

_STANDARD_SYNTAX = ("EnumParameter", "StringRefParameter", "APFloatParameter")


def reason(item: Record) -> tuple[Gap, str] | None:
    text = formats.tidied(item.text("assemblyFormat"))
    if not text and (item.entries("parameters") or item.number("hasCustomAssemblyFormat")):
        return Gap.PARSER, "its syntax is written in C++"
    if names := formats.directives(text):
        return Gap.DIRECTIVE, f"its format, {text}, needs {', '.join(names)}"
    for name, parameter in item.entries("parameters"):
        if (
            isinstance(parameter, Record)
            and (parameter.text("parser") or parameter.text("printer"))
            and not parameter.is_a(*_STANDARD_SYNTAX)
        ):
            return Gap.PARSER, f"`{name}` has a parser or printer in C++"
    return None


def is_typed(item: Record) -> bool:
    """Whether ` : type` may follow an attribute."""
    return "TypedAttr" in _interfaces(item) or any(
        isinstance(each, Record) and each.is_a("AttributeSelfTypeParameter")
        for _, each in item.entries("parameters")
    )


def hides_shape(item: Record) -> bool:
    """Whether MLIR sees a shape and an element type where a spec sees only text."""
    return "ShapedType" in _interfaces(item) and bool(not item.text("mnemonic") or reason(item))


def _interfaces(item: Record) -> list[str]:
    return [each.text("cppInterfaceName") for each in flattened(item.records("traits"))]
