"""Resources: the blobs in the `{-# ... #-}` section of a file, and references to them."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from irdef.dialects import builtin
from irdef.runtime import Parser, Printer, Type, VerifyError

from .blobs import Resource
from .friend import Metadata
from .literals import BOOLEANS, accept_hex, hex_bytes

_BLOB_FRAME = len('"0x01000000"')  # the quotes and the alignment


def parse_reference(parser: Parser, type_: Type | None) -> builtin.DenseResourceAttr:
    parser.expect("<")
    resource = _named(parser, parser.keyword_or_string())
    parser.expect(">")
    start = parser.position
    if type_ is None:
        parser.expect(":")
        type_ = parser.type()
    if not isinstance(type_, builtin.ShapedType):
        raise parser.error(f"a resource's elements need a shaped type, not {type_}", start)
    return builtin.DenseResourceAttr.get(resource, type_)


def _named(parser: Parser, name: str) -> Resource:
    known: dict[str, Resource] = parser.state.setdefault("builtin.resources", {})
    return known.setdefault(name, Resource(name))


def parse_resources(parser: Parser) -> Metadata:
    if not parser.text.startswith("#-}", parser.position):
        parser.separated(lambda: _parse_section(parser))
    return tuple(parser.state.pop("external resources", ()))


def _parse_section(parser: Parser) -> None:
    start = parser.position
    name = parser.keyword()
    parser.expect(":")
    if name not in _ENTRY_PARSERS:
        raise parser.error("expected `dialect_resources` or `external_resources`", start)
    parser.delimited("{", "}", lambda: _parse_group(parser, _ENTRY_PARSERS[name]))


def _parse_group(parser: Parser, parse_entry: Callable[[Parser, str], None]) -> None:
    start = parser.position
    owner = parser.keyword()
    parser.expect(":")
    if parse_entry is _parse_blob_entry and parser.context._dialect(owner) is None:
        raise parser.error(
            f"the dialect '{owner}' is not loaded; only builtin has resources", start
        )
    parser.delimited("{", "}", lambda: parse_entry(parser, owner))


def _parse_blob_entry(parser: Parser, owner: str) -> None:
    if owner != "builtin":
        raise parser.error(f"the dialect '{owner}' has no resources; only builtin does")
    start = parser.position
    resource = _named(parser, parser.keyword_or_string())
    if resource.data is not None:
        raise parser.error(f"the resource '{resource.name}' is given twice; drop one", start)
    parser.expect(":")
    resource.alignment, resource.data = _parse_blob(parser)


def _parse_blob(parser: Parser) -> tuple[int, bytes]:
    start = parser.position
    try:
        blob = accept_hex(parser) or hex_bytes(parser.string())
    except VerifyError as error:
        raise parser.error(error.message, start) from None
    alignment, data = int.from_bytes(blob[:4], "little"), blob[4:]
    # MLIR writes an empty blob with an alignment of 0.
    if len(blob) < 4 or (alignment.bit_count() != 1 and (alignment or data)):
        raise parser.error(
            "a blob starts with its alignment: a power of two in four little-endian bytes", start
        )
    return alignment, data


def _parse_external_entry(parser: Parser, owner: str) -> None:
    key = parser.keyword_or_string()
    parser.expect(":")
    if parser.peek_keyword() in BOOLEANS:
        text = parser.keyword()
    elif parser.text.startswith('"0x', parser.position):
        alignment, data = _parse_blob(parser)
        text = blob_text(alignment, data.hex().upper())
    else:
        text = Printer.string_text(parser.string())
    parser.state.setdefault("external resources", []).append((owner, key, text))


_ENTRY_PARSERS: dict[str, Callable[[Parser, str], None]] = {
    "dialect_resources": _parse_blob_entry,
    "external_resources": _parse_external_entry,
}


def listed(printer: Printer, resource: Resource) -> tuple[int, str]:
    """Its number and name in a file. Those from different files may share a name, so a later
    one gets a suffix."""
    known: dict[Resource, tuple[int, str]] = printer.state.setdefault("resources", {})
    taken: dict[str, Resource] = printer.state.setdefault("builtin.resources", {})
    if resource not in known:
        name, count = resource.name, 0
        while name in taken:
            count += 1
            name = f"{resource.name}_{count}"
        known[resource] = len(known), name
        taken[name] = resource
    return known[resource]


def reference_text(printer: Printer, attr: builtin.DenseResourceAttr) -> str:
    return f"dense_resource<{printer.keyword_or_string_text(listed(printer, attr.resource)[1])}>"


def print_resources(printer: Printer, metadata: Metadata) -> None:
    blobs: dict[Resource, tuple[int, str]] = printer.state.get("resources", {})
    sections: dict[str, dict[str, list[str]]] = {}

    def add(section: str, owner: str, key: str, text: str) -> None:
        line = f"      {printer.keyword_or_string_text(key)}: {text}"
        sections.setdefault(section, {}).setdefault(owner, []).append(line)

    for blob, (_, name) in blobs.items():
        if blob.data is not None and _BLOB_FRAME + 2 * len(blob.data) <= printer._longest_resource:
            text = blob_text(blob.alignment, printer._hex_digits(blob.data))
            add("dialect_resources", "builtin", name, text)
    for tool, key, text in metadata:
        if len(text) <= printer._longest_resource:
            add("external_resources", tool, key, text)
    if metadata or any(blob.data is not None for blob in blobs):  # as in MLIR, even if none is left
        texts = [
            _block(2, name, [_block(4, *group) for group in groups.items()])
            for name, groups in sections.items()
        ]
        printer.write("\n{-#\n" + ",\n".join(texts) + "\n#-}\n")


def _block(indent: int, name: str, items: Iterable[str]) -> str:
    margin = " " * indent
    return f"{margin}{name}: {{\n" + ",\n".join(items) + f"\n{margin}}}"


def blob_text(alignment: int, digits: str) -> str:
    header = (alignment if digits else 0).to_bytes(4, "little")
    return f'"0x{header.hex().upper()}{digits}"'
