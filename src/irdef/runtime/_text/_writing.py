"""Whole texts: a file with its aliases and metadata, or a lone op, type or attribute."""

from __future__ import annotations

from math import inf
from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import IRError
from .._limits import gc_paused, room_to_recurse
from .._plain import as_index
from ._hex_data import DeferredHex
from ._naming import Names
from ._printer import Printer

if TYPE_CHECKING:
    from collections.abc import Iterator, Mapping

    from .._operation import Operation
    from .._uniqued import Attribute, Type

P = TypeVar("P", bound=Printer)


def print_op(op: Operation, **options: Any) -> str:
    return "".join(print_pieces(op, **options))


def print_pieces(
    op: Operation,
    *,
    generic: bool = False,
    debug_info: bool = False,
    local_scope: bool = False,
    large_elements_limit: int | None = None,
    large_resource_limit: int | None = None,
) -> Iterator[str]:
    """The pieces of the text of an op, which is not verified first.

    One that is in no other op prints as a file: with aliases, metadata and a final newline.
    With `local_scope` it does not, and names count from the nearest isolated op.
    """
    context = op._context
    is_file = op.parent is None and not local_scope
    with gc_paused(), room_to_recurse():
        names = _names_around(op, generic, local_scope)
        deferred = DeferredHex()

        def new_printer(kind: type[P], aliases: Mapping[Type | Attribute, str]) -> P:
            printer = kind(context, names, aliases, generic=generic, debug_info=debug_info)
            printer._most_elements = _limit(large_elements_limit)
            printer._longest_resource = _limit(large_resource_limit)
            printer._hex_digits = deferred.digits
            return printer

        if is_file and (debug_info or context._has_aliases):
            from ._stand_ins import print_with_aliases  # a small file often has none

            printer = print_with_aliases(op, new_printer)
        else:
            printer = new_printer(Printer, {})
            printer._root_operation(op)
            printer.write("\n" * is_file)
        if is_file:
            context._core.print_resources(printer, sum(printer._metadata, ()))
        return deferred.pieces("".join(printer._output))


def _limit(given: int | None) -> float:
    if given is None:
        return inf
    if (limit := as_index(given, "an integer or None as a limit")) < 0:
        raise IRError(f"a limit cannot be negative, but this is {limit}")
    return limit


def print_item(item: Type | Attribute, most_elements: float = inf) -> str:
    """The text of a type or attribute, without aliases."""
    with room_to_recurse():
        printer = Printer(item.context, Names(), {})
        printer._most_elements = most_elements
        return printer.text_of(item)


def _names_around(op: Operation, generic: bool, local_scope: bool) -> Names:
    path = [op]
    while not (local_scope and "IsolatedFromAbove" in op.TRAITS) and (parent := op.parent):
        path.append(op := parent)
    if len(path) == 1:
        return _names_in(op, generic, False)
    # These are kept, or printing each op of a function would name the whole function each time.
    names = op._context._analysis(_names_in, path.pop(), generic, True)
    for holder in reversed(path[1:]):
        if holder in names.waiting:
            names.name_inside(holder)
            del names.waiting[holder]
    return names


def _names_in(root: Operation, generic: bool, may_be_invalid: bool) -> Names:
    names = Names(generic, may_be_invalid=may_be_invalid)
    names.name_root(root)
    return names
