"""The numbers of MLIR's bytecode format, and what builtin adds to it."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping

    from .._core import Metadata
    from .._uniqued import Attribute, Type
    from ._decoder import Decoder
    from ._encoder import Encoder

# The version that brought each feature.
DIALECT_VERSIONS, LAZY_REGIONS, USE_ORDERS, ELIDED_LOCATIONS, PROPERTIES, SPARSE_SIZES = range(1, 7)
VERSION = SPARSE_SIZES

PRODUCER = b"irdef"
"""The last string of a file from this producer is its notes, to which nothing refers."""

PADDING = b"\xcb"
ALIGNED = 0x80  # in the first byte of a section


class Section:
    STRINGS, DIALECTS, ITEMS, ITEM_SIZES, IR, RESOURCES, RESOURCE_SIZES = range(7)
    DIALECT_VERSION, PROPERTIES = 7, 8


class Has:
    """The bits that say which parts follow an op's location."""

    ATTRIBUTES, RESULTS, OPERANDS, SUCCESSORS, REGIONS, USE_ORDERS, PROPERTIES = (
        1, 2, 4, 8, 16, 32, 64,
    )  # fmt: skip


class Blob(NamedTuple):
    alignment: int
    data: bytes


ResourceValue = Blob | bool | str | None
"""None is for a resource that is only declared."""

RESOURCE_KINDS = (Blob, bool, str)


class UnencodableError(Exception):
    """A binary encoding cannot hold this type or attribute, so it goes as text."""


class BuiltinEncodings(Protocol):
    """`state` is that of the parsers, or of the printer, of the file's texts."""

    def read_type(self, decoder: Decoder, /) -> Type: ...

    def read_attribute(self, decoder: Decoder, /) -> Attribute: ...

    def read_point(self, decoder: Decoder, /) -> tuple[str, int, int] | None:
        """The file, line and column, if the attribute is such a location."""

    def write_item(self, encoder: Encoder, item: Type | Attribute, /) -> None: ...

    def dictionary(self, entries: Mapping[str, Attribute], /) -> Attribute: ...

    def declare_resource(self, state: dict[str, Any], name: str, blob: Blob | None, /) -> object:
        """What an attribute refers to by its number."""

    def used_resources(self, state: dict[str, Any], /) -> list[tuple[str, Blob | None]]: ...

    def metadata_of(self, entries: Iterable[tuple[str, str, Blob | bool | str]], /) -> Metadata: ...

    def metadata_value(self, text: str, /) -> Blob | bool | str: ...
