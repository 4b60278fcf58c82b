"""How C++ stores, reads and writes the parameters of types and attributes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import attrs

from irdef.model import kinds as k
from irdef.model.constraint import (
    Arity,
    EnumSpelling,
    EnumStyle,
    ItemSpelling,
    ListSpelling,
    Plain,
    Spelling,
)
from irdef.model.definitions import Field
from irdef.model.expr import Expr

from . import tablegen
from .cpp_code import DYNAMIC, Code, builtin_class, converted, cpp_class, cpp_type, fill
from .losses import InexpressibleError

if TYPE_CHECKING:
    from .cpp import Translator

# An attribute owns its text, and may be null. `double` cannot be hashed.
_PLAIN = {
    Plain.INT: "int64_t",
    Plain.SIZE: "int64_t",
    Plain.BOOL: "bool",
    Plain.FLOAT: "::llvm::APFloat",
    Plain.STRING: "::mlir::StringAttr",
    Plain.SYMBOL: "::mlir::FlatSymbolRefAttr",
}
_TEXTS = (Plain.STRING, Plain.SYMBOL)


def _spelling(field: Field) -> Spelling:
    spelling = field.constraint.spelling
    item = spelling.item if isinstance(spelling, ListSpelling) else spelling
    is_optional_list = field.arity is Arity.OPTIONAL and item is not spelling and not field.default
    if item in (None, Plain.MAP) or isinstance(item, ListSpelling) or is_optional_list:
        raise InexpressibleError(f"a parameter of kind `{field.kind}`")
    assert spelling
    return _with_class(spelling, field.constraint.kind)


def _with_class(spelling: Spelling, kind: k.Kind) -> Spelling:
    """A builtin class has no prefix to strip, so C++ can hold it as that class."""
    if isinstance(spelling, ListSpelling) and isinstance(kind, k.ListKind):
        return attrs.evolve(spelling, item=_with_class(spelling.item, kind.item))
    if isinstance(spelling, ItemSpelling) and builtin_class(kind):
        return attrs.evolve(spelling, stripped=k.sole_class(kind))
    return spelling


def _item_type(spelling: Spelling) -> str:
    match spelling:
        case Plain():
            return _PLAIN[spelling]
        case ListSpelling(item):
            return f"::llvm::SmallVector<{_item_type(item)}>"
        case EnumSpelling(enum):
            return tablegen.cpp_name(enum.ref)
    if spelling.stripped:
        return cpp_class(spelling.stripped)
    return cpp_type(k.ANY_TYPE if spelling.category is k.Category.TYPE else k.ANY_ATTRIBUTE)


def _may_be_absent(field: Field) -> bool:
    return isinstance(field.kind, k.OptionalKind)


def _is_boxed(field: Field) -> bool:
    spelling = _spelling(field)
    return _may_be_absent(field) and not (isinstance(spelling, ItemSpelling) or spelling in _TEXTS)


def storage_type(field: Field) -> str:
    spelling = _spelling(field)
    if isinstance(spelling, ListSpelling):
        return f"::llvm::ArrayRef<{_item_type(spelling.item)}>"
    return f"std::optional<{_item_type(spelling)}>" if _is_boxed(field) else _item_type(spelling)


def value_of(field: Field, storage: str) -> Code:
    """The value that expressions see."""
    spelling = _spelling(field)
    text = f"(*{storage})" if _is_boxed(field) else storage
    item = spelling.item if isinstance(spelling, ListSpelling) else spelling
    read = ".convertToDouble()" if item is Plain.FLOAT else ".getValue()" if item in _TEXTS else ""
    if read and item is not spelling:
        return Code(f"::llvm::map_to_vector({text}, [](auto one) {{ return one{read}; }})")
    return Code(text + read, presence=f"bool({storage})" if _may_be_absent(field) else None)


def stored(cpp: Translator, field: Field, value: Expr | None) -> Code:
    """The other way: what is stored for an expression's value."""
    spelling = _spelling(field)
    if value is None or value.kind is k.Scalar.NONE:
        return Code(f"{storage_type(field)}()")
    if isinstance(value.kind, k.OptionalKind):
        raise InexpressibleError(f"an optional value for `{field.name}`")
    if not isinstance(spelling, ListSpelling):
        return _stored_item(cpp, spelling, cpp(value))
    members = cpp.exact(value, field.constraint.kind)
    item = _stored_item(cpp, spelling.item, Code("one")).text
    if item == "one":
        return members
    return fill(f"::llvm::map_to_vector({{0}}, [&](auto one) {{{{ return {item}; }}}})", members)


def _stored_item(cpp: Translator, spelling: Spelling, value: Code) -> Code:
    if spelling in _TEXTS:
        return fill(f"{_item_type(spelling)}::get({cpp.context}, {{0}})", value)
    if spelling is Plain.FLOAT:
        return fill("::llvm::APFloat({0})", converted(value, k.Scalar.FLOAT))
    if isinstance(spelling, ItemSpelling) and spelling.stripped:
        return fill(f"::llvm::cast<{_item_type(spelling)}>({{0}})", value)
    return value


def settings(field: Field) -> dict[str, str]:
    """The C++ that ODS needs besides the type, by the name of its field."""
    spelling = _spelling(field)
    found = {}
    if isinstance(spelling, ListSpelling):
        found["cppStorageType"] = _item_type(spelling)
        found["allocator"] = "$_dst = $_allocator.copyInto($_self);"
    if spelling is Plain.FLOAT and not _is_boxed(field):
        found["comparator"] = "$_lhs.bitwiseIsEqual($_rhs)"
    is_standard = isinstance(spelling, ItemSpelling) or spelling in (Plain.INT, Plain.SYMBOL)
    if _is_boxed(field) or not is_standard:
        found["parser"] = _parser(spelling, storage_type(field) if _is_boxed(field) else None)
        found["printer"] = _printer(spelling, "(*$_self)" if _is_boxed(field) else "$_self")
    return found


def _parser(spelling: Spelling, box: str | None = None) -> str:
    type_ = _item_type(spelling)
    standard = f"::mlir::FieldParser<{type_}>::parse($_parser)"
    fail = "return ::mlir::failure();"
    if box:
        body = (
            f"auto one = {_parser(spelling)}; if (::mlir::failed(one)) {fail} return {box}(*one);"
        )
        return f"[&]() -> ::mlir::FailureOr<{box}> {{ {body} }}()"
    match spelling:
        case Plain.SIZE:
            body = f"if (!$_parser.parseOptionalQuestion()) return {DYNAMIC}; return {standard};"
        case Plain.FLOAT:
            body = f"double n; if ($_parser.parseFloat(n)) {fail} return {type_}(n);"
        case Plain.STRING:
            made = f"{type_}::get($_parser.getContext(), text)"
            body = f"std::string text; if ($_parser.parseString(&text)) {fail} return {made};"
        case ListSpelling(item, is_bracketed):
            delimiter = f"::mlir::AsmParser::Delimiter::{'Square' if is_bracketed else 'None'}"
            one = (
                f"[&]() -> ::mlir::ParseResult {{ auto one = {_parser(item)};"
                f" if (::mlir::failed(one)) {fail} all.push_back(*one);"
                " return ::mlir::success(); }"
            )
            body = (
                f"{type_} all; if ($_parser.parseCommaSeparatedList({delimiter}, {one})) {fail}"
                " return all;"
            )
        case _:
            return standard
    return f"[&]() -> ::mlir::FailureOr<{type_}> {{ {body} }}()"


def _printer(spelling: Spelling, value: str) -> str:
    match spelling:
        case Plain.SIZE:
            return f"if ({value} == {DYNAMIC}) $_printer << '?'; else $_printer << {value}"
        case Plain.FLOAT:
            return f"$_printer.printFloat({value})"
        case ListSpelling(item, is_bracketed):
            each = f"[&](auto one) {{ {_printer(item, 'one')}; }}"
            listing = f"::llvm::interleaveComma({value}, $_printer, {each})"
            return f"$_printer << '['; {listing}; $_printer << ']'" if is_bracketed else listing
        case ItemSpelling():
            return f"$_printer.printStrippedAttrOrType({value})"
    return f"$_printer << {value}"


def is_bare_enum(spelling: Spelling | None) -> bool:
    """Whether it is that of an enum attribute's value, or of `Unquoted` flags."""
    return isinstance(spelling, EnumSpelling) and spelling.style is EnumStyle.BARE
