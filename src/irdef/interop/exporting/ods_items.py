"""Enums, types and attributes as ODS records."""

from __future__ import annotations

import re

import attrs

from irdef.diagnostics import Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model.constraint import Constraint, EnumSpelling, ItemSpelling, ListSpelling, Plain
from irdef.model.definitions import Case, Enum, Field, Item
from irdef.model.kinds import Category
from irdef.model.scalars import scalar_name

from . import parameters, tablegen
from .cpp import Translator
from .cpp_code import Code
from .losses import InexpressibleError
from .ods_constraints import is_enum, report_quotes
from .ods_file import OdsFile
from .ods_formats import assembly_format, dimension_directives
from .ods_item_verifier import verifier
from .ods_methods import Methods, report_interfaces

_WIDTHS = (8, 16, 32, 64)
# Builtin's interfaces that ask for no method, with their names in ODS.
_MARKERS = {
    "VectorElement": "VectorElementTypeInterface",
    "MemRefElement": "MemRefElementTypeInterface",
}
_KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)


def enum_record(enum: Enum, file: OdsFile) -> tablegen.Record:
    width = min(enum.width, 64)
    if scalar_name(enum.storage.fixed) not in (None, f"i{width}"):
        message = (
            f"`{enum.ref.name}` is stored in `i{width}`, since ODS has no `{enum.storage.text}`"
        )
        file.losses.add(enum.span, f"{message} enum")
    storage = f"I{width}" if width in _WIDTHS else f"I<{width}>"
    cases = [_case(case, enum, storage) for case in enum.cases if _is_kept(case, enum, file)]
    for case in enum.cases:
        if re.search(r'["\\\n]', case.spelling):
            message = f"MLIR prints the spelling of `{case.name}` without its escapes"
            file.losses.add(case.span, message, "it cannot read that back: choose another")
    sort = "IntEnumAttr" if enum.separator is None else "BitEnumAttr"
    name, summary = enum.ref.python_name, tablegen.summary(enum.ref.python_name)
    parent = tablegen.listed(f'{sort}<{storage}, "{name}", {summary}, [', cases, "]>", 100)
    taken = {each.ref.python_name for each in file.dialect.attributes}
    underlying = next(each for each in _WIDTHS if each >= width)
    settings = {
        "description": tablegen.prose(enum.doc),
        "cppNamespace": tablegen.string(tablegen.namespace(file.dialect.name)),
        "underlyingType": "" if width in _WIDTHS else f'"uint{underlying}_t"',
        "specializedAttrClassName": f'"{name}IntegerAttr"' if f"{name}Attr" in taken else "",
        "separator": "" if enum.separator is None else tablegen.string(enum.separator),
        "printBitEnumPrimaryGroups": "" if enum.separator is None else "1",
    }
    return tablegen.Record(tablegen.record_name(enum.ref), parent, settings)


def _is_kept(case: Case, enum: Enum, file: OdsFile) -> bool:
    """TableGen's integers have a sign, and mlir-tblgen gives a negative case the next number."""
    number = case.value % 2**enum.width
    # It names a single flag only in its declaration, unless some spelling needs quotes.
    is_top = enum.separator is not None and number == 2**63
    if number < 2**63 or (is_top and all(_KEYWORD.fullmatch(c.spelling) for c in enum.cases)):
        return True
    message = f"the case `{case.name}` is left out: mlir-tblgen would not keep its value"
    file.losses.add(case.span, message)
    return False


def _case(case: Case, enum: Enum, storage: str) -> str:
    number = case.value % 2**enum.width
    symbol = tablegen.identifier(case.name) + f" = {number}u" * (number == 2**63)
    name, spelling = tablegen.string(symbol), tablegen.pasted(case.spelling)
    if enum.separator is None:
        return f"IntEnumAttrCaseBase<{storage}, {name}, {spelling}, {number}>"
    if number == 0:
        return f"BitEnumAttrCaseBase<{storage}, {name}, 0, {spelling}>"
    if number.bit_count() == 1:
        return f"BitEnumAttrCaseBit<{storage}, {name}, {number.bit_length() - 1}, {spelling}>"
    bits = (each for each in enum.cases if each.value.bit_count() == 1 and each.value & number)
    members = ", ".join(_case(each, enum, storage) for each in bits)
    return f"BitEnumAttrCaseGroup<{storage}, {name}, [{members}], {spelling}>"


def item_record(item: Item, file: OdsFile) -> tablegen.Record:
    ref, notes = item.ref, list[str]()
    sort = "Type" if ref.category is Category.TYPE else "Attr"
    mnemonic, stem = tablegen.string(tablegen.mnemonic(ref)), ref.python_name.removesuffix(sort)
    file.includes.add("mlir/IR/AttrTypeBase.td")
    traits = []
    if item.self_type:
        file.includes.add("mlir/IR/BuiltinAttributeInterfaces.td")
        traits.append("TypedAttrInterface")
    for each in ref.interfaces:
        if each.is_builtin and each.python_name in _MARKERS:
            file.includes.add("mlir/IR/BuiltinTypeInterfaces.td")
            traits.append(_MARKERS[each.python_name])
    methods = Methods(item, file, lambda span: _in_method(file, span))
    traits += methods.traits
    _report_losses(item, file)
    settings = tablegen.documentation(item.doc)
    spelling = item.fields[0].constraint.spelling if is_enum(item) else None
    if isinstance(spelling, EnumSpelling):
        opening = f"EnumAttr<{file.prefix}_Dialect, {file.name_of(spelling.enum.ref)}, {mnemonic}"
        settings["cppClassName"] = tablegen.string(ref.python_name)
    else:
        opening = f'{sort}Def<{file.prefix}_Dialect, "{stem}"'
        declared = [f"{_parameter(each, item, file)}:${_name(each, file)}" for each in item.fields]
        settings |= {
            "cppClassName": "" if stem != ref.python_name else tablegen.string(stem),
            "mnemonic": mnemonic,
            "parameters": tablegen.dag("ins", declared),
            "constBuilderCall": '"$0"' if sort == "Attr" else "",
        }
    members = methods.declarations
    settings |= _syntax(item, file, members, notes)
    checks = verifier(item, file, members, notes)
    definitions = [*(checks or ()), *methods.definitions]
    settings["genVerifyDecl"] = "" if checks is None else "1"
    settings["extraClassDefinition"] = tablegen.block(definitions) if definitions else ""
    settings["extraClassDeclaration"] = tablegen.block(members) if members else ""
    parent = tablegen.listed(f"{opening}, [", traits, "]>", 40) if traits else f"{opening}>"
    return tablegen.Record(tablegen.record_name(ref), parent, settings, notes)


def _in_method(file: OdsFile, span: Span) -> Translator:
    def read(field: Field) -> Code:
        return parameters.value_of(field, f"{tablegen.getter(field)}()")

    return attrs.evolve(file.translator("getContext()", span), read=read, this="(*this)")


def _report_losses(item: Item, file: OdsFile) -> None:
    file.losses.add_python_parts(item, has_methods=True)
    if item.alias:
        file.losses.add(item.span, f"the alias of `{item.ref}` is left out")
    if item.encodings:
        message = f"C++ cannot read `{item.ref}` from irdef's bytecode"
        file.losses.add(item.span, message, "write a `BytecodeDialectInterface`")
    if item.named_by:
        message = f"`{item.ref}` is no longer `Named`, so it cannot hold itself"
        file.losses.add(item.span, message, "write a mutable storage class in C++")
    report_interfaces(
        item, file, frozenset({*_MARKERS, "TypedAttr"} if item.self_type else _MARKERS)
    )


def _name(field: Field, file: OdsFile) -> str:
    name = tablegen.field_name(field)
    if name != field.name:
        message = (
            f"the parameter `{field.name}` becomes `{name}`, since C++ has a use for that name"
        )
        file.losses.add(field.span, message)
    return name


def _syntax(item: Item, file: OdsFile, members: list[str], notes: list[str]) -> dict[str, str]:
    if item.format is None:
        return {"hasCustomAssemblyFormat": "1", "assemblyFormat": "?"}
    try:
        for field in item.fields:
            parameters.storage_type(field)
        text = assembly_format(item.format, file)
    except InexpressibleError as reason:
        message = f"the format of `{item.ref}` is left out: ODS lacks {reason}"
        file.losses.add(item.format.span, message, "write its `parse` and `print` in C++")
        notes.append(f"Its syntax: {item.format.span.text}")
        return {"hasCustomAssemblyFormat": "1", "assemblyFormat": "?"}
    members += dimension_directives(item.format)
    return {"assemblyFormat": text if item.fields or text != '""' else ""}


def _admits_wide(constraint: Constraint) -> bool:
    def refuses(test: e.Expr, number: int) -> bool:
        if fold.evaluate(test, fold.integer(number)) == e.FALSE:
            return True
        inner = (part.constraint for part in e.walk(test) if isinstance(part, e.Satisfies))
        return any(refuses(each.test, number) for each in inner)

    return not all(refuses(constraint.test, number) for number in (2**63, -(2**63) - 1))


def _parameter(field: Field, item: Item, file: OdsFile) -> str:
    cpp = file.translator("$_ctxt", field.span)
    if field is item.self_type:
        return 'AttributeSelfTypeParameter<"">'
    try:
        type_ = tablegen.string(parameters.storage_type(field))
    except InexpressibleError as reason:
        message = f"`{field.name}` becomes an attribute, since the export has no C++ for {reason}"
        file.losses.add(field.span, message)
        return '"::mlir::Attribute"'
    spelling = field.constraint.spelling
    spelling = spelling.item if isinstance(spelling, ListSpelling) else spelling
    if spelling is Plain.INT and _admits_wide(field.constraint):
        file.losses.add(field.span, f"`{field.name}` holds only 64 bits in C++", "say `SInt<64>`")
    elif isinstance(spelling, EnumSpelling):
        file.name_of(spelling.enum.ref)
        report_quotes(field, spelling, file)
    elif isinstance(spelling, ItemSpelling) and spelling.unprefixed:
        file.losses.add(field.span, f"`{field.name}` is no longer `Unprefixed`")
    elif isinstance(spelling, ItemSpelling) and spelling.stripped:
        file.name_of(spelling.stripped)
    settings = parameters.settings(field)
    if not field.is_required:
        try:
            settings["defaultValue"] = parameters.stored(cpp, field, field.default).text
        except InexpressibleError as reason:
            message = f"the default of `{field.name}` is left out: C++ lacks {reason}"
            file.losses.add(field.span, message)
            settings["defaultValue"] = parameters.stored(cpp, field, None).text
    if "defaultValue" in settings and "cppStorageType" in settings:
        settings["comparator"] = "::llvm::equal($_lhs, $_rhs)"
    if not settings:
        return type_
    parent = f"AttrOrTypeParameter<{type_}, {tablegen.summary(field.constraint.text)}>"
    fields = {key: tablegen.code(text) for key, text in settings.items()}
    return file.helper(field.constraint.text, "Parameter", parent, fields)
