"""`dictionary($a, $b)`: a dictionary that always shows some attributes, and may hold any others."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._properties import with_new_names
from .._text._spelling import keyword_or_string_text, to_bytes
from .op_syntax import attribute_of
from .pieces import later

if TYPE_CHECKING:
    from .._text import Parser, Printer
    from .cases import Cases
    from .op import Op

    _Lists = Mapping[str, Cases[Any]]  # the attributes that are lists of cases, spelled as strings


def parse_entries(parser: Parser, cls: type[Op], attributes: dict[str, Any], lists: _Lists) -> None:
    start = parser.position
    read: Any = parser.attribute()
    if read.NAME != "builtin.dictionary":
        raise parser.error("expected a dictionary of attributes", start)
    for name, value in with_new_names(dict(read.entries), cls).items():
        if name in attributes:
            raise parser.error(f"the attribute '{name}' is given twice; keep one", start)
        items = value.elements if name in lists and value.NAME == "builtin.array" else None
        if items and all(item.NAME == "builtin.string" for item in items):
            cases = [lists[name].named(item.value, parser, start) for item in items]
            attributes[name] = cls._SCHEMA.attributes[name].convert(cases, parser.context)
        else:
            attributes[name] = value


@later
def entries_text(printer: Printer, op: Op, lists: _Lists, *names: str) -> str:
    entries = []
    for name in sorted(names, key=to_bytes):
        if (attribute := attribute_of(op, name)) is None:
            raise VerifyError(f"it has no `{name}`")
        if name in lists:
            cases = op._SCHEMA.attributes[name].value_of(attribute, op._context)
            text = f"[{', '.join(map(lists[name].quoted_text, cases))}]"
        else:
            text = printer.text_of(attribute)
        entries.append(f"{keyword_or_string_text(name)} = {text}")
    return f"{{{', '.join(entries)}}}"
