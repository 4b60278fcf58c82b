"""The list of entries that most of dlti's attributes are."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin, dlti
from irdef.runtime import Parser, Printer


def _parse_entry(parser: Parser) -> dlti.DataLayoutEntryAttr:
    if parser.at_string():
        key: builtin.StringAttr | builtin.TypeAttr = builtin.StringAttr.get(parser.string())
    elif parser.at_type():
        key = builtin.TypeAttr.get(parser.type())
    elif parser.peek("#"):
        return parser.attribute_of(dlti.DataLayoutEntryAttr)
    else:
        raise parser.expected("a string or a type, as a key")
    return dlti.DataLayoutEntryAttr.get(key, parser.expect("=").attribute())


def entries_parse(parser: Parser) -> Sequence[dlti.DataLayoutEntryAttr]:
    return parser.delimited("<", ">", lambda: _parse_entry(parser))


def entries_print(printer: Printer, entries: Sequence[dlti.DataLayoutEntryAttr]) -> None:
    # As in MLIR, a key is never an alias.
    texts = (f"{entry.key} = {printer.text_of(entry.value)}" for entry in entries)
    printer.write(f"<{', '.join(texts)}>")
