"""Whole texts: a file with its aliases and metadata, or a lone op, type or attribute."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._limits import gc_paused, room_to_recurse
from ._aliases import Alias, collect_aliases
from ._naming import Names, assign_names
from ._printer import Printer

if TYPE_CHECKING:
    from .._operation import Operation
    from .._uniqued import Attribute, Type


def print_op(
    op: Operation, *, generic: bool = False, debug_info: bool = False, local_scope: bool = False
) -> str:
    """The text of an op, which is not verified first.

    One that is in no other op prints as a file: with aliases, metadata and a final newline.
    With `local_scope` it does not, and names count from the nearest isolated op.
    """
    context = op._context
    is_file = op.parent is None and not local_scope
    with gc_paused(), room_to_recurse():
        names = assign_names(_naming_root(op, local_scope), generic)
        aliases = []
        if is_file and (debug_info or context._has_aliases):
            aliases = collect_aliases(op, names, generic, debug_info)
        alias_names = {alias.item: alias.name for alias in aliases}
        printer = Printer(context, names, alias_names, generic=generic, debug_info=debug_info)
        _define(printer, [alias for alias in aliases if not alias.deferred])
        definitions = printer._take()
        printer._operations([op])
        if is_file:
            printer.write("\n")
            _define(printer, [alias for alias in aliases if alias.deferred])
            context._core.print_resources(printer)
        return definitions + printer._take()[1:]  # each op starts with a line break


def print_item(item: Type | Attribute) -> str:
    """The text of a type or attribute, without aliases."""
    with room_to_recurse():
        return Printer(item.context, Names(), {}).text_of(item)


def _naming_root(op: Operation, local_scope: bool) -> Operation:
    while not (local_scope and "IsolatedFromAbove" in op.TRAITS) and (parent := op.parent):
        op = parent
    return op


def _define(printer: Printer, aliases: list[Alias]) -> None:
    for alias in aliases:
        printer.write(f"{alias.name} = {printer._spell(alias.item)}\n")
