"""A dialect as one TableGen file."""

from __future__ import annotations

from collections.abc import Iterator

import attrs

from irdef.model.definitions import Dialect
from irdef.model.recursion import room_to_recurse

from . import tablegen
from .cpp_support import WIDE
from .losses import Export
from .ods_file import OdsFile
from .ods_items import enum_record, item_record
from .ods_methods import interface_record
from .ods_ops import OpRecord

# What the C++ may use that the headers for any dialect do not bring.
_HEADERS = {
    WIDE: "llvm/ADT/DynamicAPInt.h",
    "verifyCompatibleShapes": "mlir/IR/TypeUtilities.h",
    "BitEnumAttr<": "llvm/ADT/StringExtras.h",
    "ResultsBroadcastableShape": "mlir/Dialect/Traits.h",
    "AllElementTypesMatch<": "mlir/IR/TypeUtilities.h",
}


def to_ods(dialect: Dialect) -> Export:
    file = OdsFile(dialect)
    file.losses.add_dialect_parts(dialect)
    with room_to_recurse():
        records = list(_records(dialect, file))
        code = (text for each in records for text in (each.parent, *each.fields.values()))
        declarations, definitions = file.functions.used_in("\n".join(code))
        texts = _with_functions(records, definitions, file)
    whole = "\n".join(texts)
    headers = sorted({header for sign, header in _HEADERS.items() if sign in whole})
    named = {d.name for d in dialect.with_imports() if f"{tablegen.namespace(d.name)}::" in whole}
    imported = sorted((file.used_dialects | named) - {dialect.name, "builtin"})
    includes = [*sorted(file.includes), *(f"{name}.td" for name in imported)]
    guard = f"IRDEF_{tablegen.identifier(dialect.name)}_TD"
    parts = [
        "\n".join(tablegen.comment(f"Exported by irdef from {dialect.path.name}.")),
        f"#ifndef {guard}\n#define {guard}",
        "\n".join(f"include {tablegen.string(each)}" for each in includes),
        "\n".join(f'// The C++ needs #include "{each}".' for each in headers),
        str(_dialect_record(dialect, imported, declarations)),
        *texts,
        f"#endif // {guard}\n",
    ]
    return file.losses.export("\n\n".join(filter(None, parts)))


def _with_functions(
    records: list[tablegen.Record], definitions: list[str], file: OdsFile
) -> list[str]:
    """A dialect has no place for definitions. The last class has, and there all are declared."""
    if not definitions:
        return list(map(str, records))
    name, (*others, last) = f"{file.prefix}_Functions", records
    own = last.fields.get("extraClassDefinition")
    fields = {**last.fields, "extraClassDefinition": f"{name} # {own}" if own else name}
    note = f"// The static members of the dialect. {last.name} brings them into the C++."
    functions = tablegen.wrapped(f"{note}\ndefvar {name} = {tablegen.block(definitions, '')};")
    return [*map(str, others), functions, str(attrs.evolve(last, fields=fields))]


def _records(dialect: Dialect, file: OdsFile) -> Iterator[tablegen.Record]:
    for enum in dialect.enums:
        file.includes.add("mlir/IR/EnumAttr.td")
        yield enum_record(enum, file)
    for interface in dialect.interfaces:
        yield interface_record(interface, file)
    for item in (*dialect.types, *dialect.attributes):
        yield from file.with_helpers(item_record(item, file))
    for op in dialect.ops:
        yield from file.with_helpers(OpRecord(op, file).record())


def _dialect_record(dialect: Dialect, imported: list[str], members: list[str]) -> tablegen.Record:
    needed = [f'"{tablegen.namespace(name)}::{tablegen.prefix(name)}Dialect"' for name in imported]
    settings = {
        "name": tablegen.string(dialect.name),
        "cppNamespace": tablegen.string(tablegen.namespace(dialect.name)),
        **tablegen.documentation(dialect.doc),
        "dependentDialects": f"[{', '.join(needed)}]" if needed else "",
        "useDefaultTypePrinterParser": "1" if dialect.types else "",
        "useDefaultAttributePrinterParser": "1" if dialect.attributes else "",
        "hasOperationAttrVerify": "1" if "verify_attribute" in dialect.hooks else "",
        "hasConstantMaterializer": "1" if "materialize_constant" in dialect.hooks else "",
        "extraClassDeclaration": tablegen.block(members) if members else "",
    }
    return tablegen.Record(f"{tablegen.prefix(dialect.name)}_Dialect", "Dialect", settings)
