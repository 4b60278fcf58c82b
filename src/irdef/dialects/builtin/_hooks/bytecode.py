"""Builtin in bytecode: this module fits the runtime's `BuiltinEncodings` protocol.

These are not declared in the spec as other dialects' are: a number's width depends on its type,
and locations belong to the runtime.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Attribute, Printer
from irdef.runtime._bytecode._format import Blob

from .blobs import Resource
from .bytecode_reader import read_attribute, read_point, read_type
from .bytecode_writer import write_item
from .friend import Metadata, string_value
from .resources import blob_text

__all__ = [
    "declare_resource",
    "dictionary",
    "metadata_of",
    "metadata_value",
    "read_attribute",
    "read_point",
    "read_type",
    "used_resources",
    "write_item",
]


def dictionary(entries: Mapping[str, Attribute]) -> Attribute:
    return builtin.DictionaryAttr.get([(str.__str__(name), a) for name, a in entries.items()])


def declare_resource(state: dict[str, Any], name: str, blob: Blob | None) -> Resource:
    resource = Resource(name, blob.data, blob.alignment) if blob else Resource(name)
    state.setdefault("builtin.resources", {})[name] = resource
    return resource


def used_resources(state: dict[str, Any]) -> list[tuple[str, Blob | None]]:
    names: dict[Resource, tuple[int, str]] = state.get("resources", {})
    return [
        (name, None if each.data is None else Blob(each.alignment, each.data))
        for each, (_, name) in names.items()
    ]


def metadata_of(entries: Iterable[tuple[str, str, Blob | bool | str]]) -> Metadata:
    return tuple([(tool, key, _text_of(value)) for tool, key, value in entries])


def _text_of(value: Blob | bool | str) -> str:
    if isinstance(value, Blob):
        return blob_text(value.alignment, value.data.hex().upper())
    return str(value).lower() if isinstance(value, bool) else Printer.string_text(value)


def metadata_value(text: str) -> Blob | bool | str:
    if not text.startswith('"'):
        return text == "true"
    if re.fullmatch(r'"0x(?:[0-9A-F]{2}){4,}+"', text):
        data = bytes.fromhex(text[3:-1])
        if (alignment := int.from_bytes(data[:4], "little")).bit_count() <= 1:
            return Blob(alignment, data[4:])
    return string_value(text[1:-1])
