"""What the templates lay out. Every name, escape and decision is settled before it gets here."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

_FILLED = 88  # characters in a line that was wrapped


def _size(lines: Iterable[str]) -> int:
    return sum(1 + len(line) // _FILLED for line in lines)


@attrs.frozen
class FunctionView:
    name: str
    parameters: tuple[str, ...]
    returns: str
    body: tuple[str, ...]
    decorators: tuple[str, ...] = ()
    doc: str = ""

    @property
    def header(self) -> str:
        return f"def {self.name}({', '.join(self.parameters)}) -> {self.returns}:"

    @property
    def size(self) -> int:
        """Roughly its lines in a class."""
        return 1 + _size([*self.decorators, self.header, *self.body])


@attrs.frozen
class Assignment:
    """A constant, a slot's annotation, an enum's member or an inner class."""

    code: str
    doc: str = ""
    body: tuple[str, ...] = ()  # of an inner class

    @property
    def name(self) -> str:
        return re.split(r"\W", self.code.removeprefix("class "))[0]

    @property
    def lines(self) -> tuple[str, ...]:
        return self.code, *self.body

    @property
    def size(self) -> int:
        return _size(self.lines) + bool(self.doc)

    @property
    def depth(self) -> int:
        """2 inside an `if`."""
        return 2 if self.code.startswith(" ") else 1


Member = Assignment | FunctionView


@attrs.frozen
class ClassView:
    name: str
    bases: tuple[str, ...]
    sections: tuple[tuple[Assignment, ...], ...]
    methods: tuple[FunctionView, ...] = ()
    doc: str = ""
    keywords: tuple[str, ...] = ()

    @property
    def header(self) -> str:
        return f"class {self.name}({', '.join(self.bases + self.keywords)}):"


@attrs.frozen
class ModuleView:
    spec_name: str
    doc: str
    preamble: tuple[tuple[str, ...], ...]  # in paragraphs, from the imports on
    definitions: tuple[ClassView | FunctionView | tuple[str, ...], ...]
