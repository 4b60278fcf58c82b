"""Prints a file before the names of its aliases are known, which takes all of it to work out."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any

from .._uniqued import Attribute, Type
from ._aliases import Alias, name_aliases
from ._printer import Printer

if TYPE_CHECKING:
    from .._locations import Location
    from .._operation import Operation


def print_with_aliases(op: Operation, new_printer: Callable[..., Any]) -> Printer:
    """A printer that holds the whole text. `new_printer` takes a class, and the aliases."""
    first: FirstPrinter = new_printer(FirstPrinter, {})
    first.start()
    first._root_operation(op)
    aliases = name_aliases(op._context, first.is_used_early)
    names = {alias.item: alias.name for alias in aliases}
    printer: Printer = new_printer(Printer, names)
    _define(printer, aliases, deferred=False)
    printer.write(first.finished(printer, names))
    if first.is_in_order and not identities_in(printer):
        printer.state, printer._metadata = first.state, first._metadata
    else:
        printer = new_printer(Printer, names)
        _define(printer, aliases, deferred=False)
        printer._root_operation(op)
    printer.write("\n")
    _define(printer, aliases, deferred=True)
    return printer


def _define(printer: Printer, aliases: list[Alias], deferred: bool) -> None:
    for alias in aliases:
        if alias.deferred == deferred:
            printer.write(f"{alias.name} = {printer._spell(alias.item)}\n")


def identities_in(printer: Printer) -> int:
    """How many resources and distinct attributes it has printed. Their order gives their names."""
    return sum([len(each) for key, each in printer.state.items() if key.startswith("builtin.")])


class FirstPrinter(Printer):
    """Writes a random word for each alias, and notes them in the order that MLIR meets them."""

    __slots__ = ("_left_out", "_mark", "_words", "is_in_order", "is_used_early")

    def start(self) -> None:
        self.is_used_early: dict[Type | Attribute, bool] = {}  # else only as the location of an op
        self.is_in_order = True  # whether it met those as the text has them
        self._uses_aliases = True
        self._mark = f"_{os.urandom(8).hex()}_"
        self._words: dict[Type | Attribute, str] = {}
        self._left_out: list[Callable[[Printer], str]] = []

    def _word_for(self, item: Type | Attribute) -> str:
        word = self._words.get(item)
        if word is None:
            sigil = "!" if isinstance(item, Type) else "#"
            word = self._words[item] = f"{sigil}{self._mark}{len(self._words)}{self._mark}"
        return word

    def _alias_of(self, item: Type | Attribute) -> str | None:
        if self._open_types or not (item in self._words or item._alias()):
            return None
        self.is_used_early[item] = True
        return self._word_for(item)

    def _own_location_text(self, location: Location) -> str:
        self.is_used_early.setdefault(location, False)
        return self._word_for(location)

    def _meet(self, item: Type | Attribute) -> None:
        self.text_of(item)

    def _unmet(self, text_of: Callable[[Printer], str]) -> str:
        self._left_out.append(text_of)
        return f"{self._mark}{-len(self._left_out)}{self._mark}"

    def _generic_operation(self, op: Operation) -> None:
        """MLIR looks for aliases in the regions, then in the types, then in all the attributes."""
        write, output, attributes = self.write, self._output, self._generic_attributes(op)
        write(self._generic_head(op))
        place = len(output)
        write("")
        self._generic_regions(op)
        known = identities_in(self) if self.state else 0
        signature = self._generic_type(op)
        self._entries_text(attributes, list(attributes))
        if self.state and identities_in(self) > known:
            self.is_in_order = False
        start = len(output)
        self._generic_properties(op)
        output[place] = self._take(start)
        self.attr_dict(attributes, op.PROPERTIES)
        write(signature)

    def finished(self, last: Printer, aliases: Mapping[Type | Attribute, str]) -> str:
        """The text, with what `last`, which knows the aliases, has for each stand-in."""
        last._lists_booleans = self._lists_booleans
        texts = [aliases[item][1:] for item in self._words]
        texts += [text_of(last) for text_of in self._left_out][::-1]
        pieces = self._take().split(self._mark)
        pieces[1::2] = map(texts.__getitem__, map(int, pieces[1::2]))
        return "".join(pieces)
