"""A large dialect's module as a package, whose ops are in modules that load on first use."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from .views import ClassView, FunctionView

Definition = ClassView | FunctionView | str

PACKAGE = ""  # as the home of a definition
_LINES_IN_A_PART = 600  # before they are wrapped
_TEXT_OR_NAME = re.compile(
    r"""f"((?:[^"\\]|\\.)*)"|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\.\w+|([^\W\d]\w*+)(?!=)"""
)
_QUOTED_TYPE = re.compile(r'cast\("([^"]*)"')
_PLACEHOLDER = re.compile(r"\{\{|\{([^{}]*)\}")


def name_of(definition: Definition) -> str:
    return re.split("[: ]", definition)[0] if isinstance(definition, str) else definition.name


def _lines(definition: Definition) -> list[str]:
    if isinstance(definition, str):
        return [definition]
    if isinstance(definition, FunctionView):
        return [
            *definition.decorators,
            definition.returns,
            *definition.parameters,
            *definition.body,
        ]
    return [
        *definition.bases,
        *(line for section in definition.sections for each in section for line in each.lines),
        *(line for method in definition.methods for line in _lines(method)),
    ]


def names_in(definitions: Iterable[Definition]) -> set[str]:
    """The names that some code reads or binds."""
    names: set[str] = set()
    code = "\n".join(line for each in definitions for line in _lines(each))
    for text, name in _TEXT_OR_NAME.findall(_QUOTED_TYPE.sub(r"cast(\1", code)):
        names |= names_in(_PLACEHOLDER.findall(text)) if text else {name}
    return names - {""}


def _chunks(classes: Sequence[ClassView]) -> Iterator[list[ClassView]]:
    """A base class stays beside those that derive from it."""
    families: dict[str, list[ClassView]] = {}
    for view in classes:
        head = next((base for base in view.bases if base in families), view.name)
        families.setdefault(head, []).append(view)
    chunk: list[ClassView] = []
    length = 0
    for view in (each for family in families.values() for each in family):
        chunk.append(view)
        length += len(_lines(view))
        if length >= _LINES_IN_A_PART:
            yield chunk
            chunk, length = [], 0
    yield from [chunk] * bool(chunk)


def homes_of(
    classes: Sequence[ClassView], helpers: Collection[Definition], others: Iterable[Definition]
) -> dict[str, str]:
    """The part of each op class, and of each helper that one part alone uses.

    `others` stay in the package, as do the helpers that they use.
    """
    parts = {f"_ops_{number}": chunk for number, chunk in enumerate(_chunks(classes), 1)}
    homes = {view.name: part for part, chunk in parts.items() for view in chunk}
    uses = {name_of(each): names_in([each]) for each in helpers}
    for part, users in {PACKAGE: others, **parts}.items():
        pending, seen = names_in(users) & uses.keys(), set()
        while pending:
            seen.add(name := pending.pop())
            homes[name] = PACKAGE if name in homes else part
            pending |= (uses[name] & uses.keys()) - seen
    return homes
