"""A dialect as one TableGen file."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model.definitions import Dialect
from irdef.model.recursion import room_to_recurse

from . import cpp_numbers, tablegen
from .losses import Export
from .ods_file import OdsFile
from .ods_items import enum_record, item_record
from .ods_ops import OpRecord


def to_ods(dialect: Dialect) -> Export:
    file = OdsFile(dialect)
    file.losses.add_dialect_parts(dialect)
    with room_to_recurse():
        records = list(_records(dialect, file))
    if any(cpp_numbers.WIDE in each for each in records):
        records.insert(0, '// The C++ needs #include "llvm/ADT/DynamicAPInt.h".')
    imported = sorted(file.used_dialects - {dialect.name, "builtin"})
    includes = [*sorted(file.includes), *(f"{name}.td" for name in imported)]
    guard = f"IRDEF_{tablegen.identifier(dialect.name)}_TD"
    parts = [
        "\n".join(tablegen.comment(f"Exported by irdef from {dialect.path.name}.")),
        f"#ifndef {guard}\n#define {guard}",
        "\n".join(f"include {tablegen.string(each)}" for each in includes),
        _dialect_record(dialect, imported),
        *records,
        f"#endif // {guard}\n",
    ]
    return file.losses.export("\n\n".join(parts))


def _records(dialect: Dialect, file: OdsFile) -> Iterator[str]:
    for enum in dialect.enums:
        file.includes.add("mlir/IR/EnumAttr.td")
        yield enum_record(enum, file)
    for item in (*dialect.types, *dialect.attributes):
        yield from file.with_helpers(item_record(item, file))
    for op in dialect.ops:
        yield from file.with_helpers(OpRecord(op, file).text())


def _dialect_record(dialect: Dialect, imported: list[str]) -> str:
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
    }
    return tablegen.record(f"{tablegen.prefix(dialect.name)}_Dialect", "Dialect", settings)
