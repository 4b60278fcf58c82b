"""All that a format can print, as a tree, and the ways through it."""

from __future__ import annotations

import enum
from collections.abc import Callable, Hashable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

import attrs

from irdef.model import format as f
from irdef.model.definitions import Field, Item
from irdef.model.tag import Tag

from .tokens import Atom, Phrase

MOST_TOKENS = 4  # that a parser looks ahead
MOST_ITEMS = 3  # a longer list looks the same through so few tokens


class Has(NamedTuple):
    """That a field holds at least `count` items. A single one is there, and not at its default."""

    field: Field
    least: int = 1
    within: Hashable = None  # a list inside the field


Fact = tuple[Has, bool]
Condition = tuple[Fact, ...]  # any one is enough


class Question(Tag):
    PRESENT = enum.auto()  # is this optional part there?
    FIRST = enum.auto()  # does this list have an item?
    MORE = enum.auto()  # does this comma go on with the list?
    SUFFIX = enum.auto()  # does this go on with the value before it? The runtime asks that.


@attrs.frozen(eq=False)
class Choice:
    """A question that the parser answers with yes if one of some phrases comes next."""

    element: f.Element
    question: Question
    phrases: tuple[Phrase, ...]
    inside: Item | None = None  # a stripped type or attribute whose parser asks it

    @property
    def key(self) -> tuple[int, Question]:
        return id(self.element), self.question


@attrs.frozen(eq=False)
class Text:
    """A token, in as many spellings as the parser's tests can tell apart."""

    spellings: tuple[str, ...]
    kind: Atom | None  # what a look ahead skips it as; None if each spelling stands for itself
    element: f.Element | None  # None outside the format


@attrs.frozen(eq=False)
class Space:
    text: str = " "


@attrs.frozen(eq=False)
class Answer:
    """Takes no text. For the round trip to hold, the parser must give this answer here."""

    choice: Choice
    is_yes: bool


@attrs.frozen(eq=False)
class If:
    condition: Condition
    then: Nodes
    otherwise: Nodes = ()


@attrs.frozen(eq=False)
class Either:
    options: tuple[Nodes, ...]


@attrs.frozen(eq=False)
class Later:
    """A part that is made only when it is looked into, since it may hold itself."""

    make: Callable[[], Nodes]  # cached
    is_closed: Callable[[], bool]  # nothing in it depends on what follows


Node: TypeAlias = Text | Space | Answer | If | Either | Later
Nodes: TypeAlias = tuple[Node, ...]
_Rest: TypeAlias = "tuple[Nodes, int, _Rest] | None"
Picks: TypeAlias = Mapping[Hashable, int]  # for each `Has`, `Either` and `Text` met on the way


class Place(NamedTuple):
    """What is left to print, and what was picked to get there."""

    rest: _Rest
    picks: Picks

    def picking(self, key: Hashable, value: int) -> Place:
        return Place(self.rest, {**self.picks, key: value})


def branches(node: If | Either, picks: Picks) -> list[tuple[Nodes, Picks]]:
    """The ways on that agree with what was picked before, the plainest first."""
    if isinstance(node, Either):
        if node in picks:
            return [(node.options[picks[node]], picks)]
        return [(each, {**picks, node: i}) for i, each in enumerate(node.options)]
    if any(picks.get(has) == value for has, value in node.condition):
        return [(node.then, picks)]
    found: list[tuple[Nodes, Picks]] = []
    for has, value in node.condition:
        if has not in picks:
            found.append((node.then, {**picks, has: value}))
            picks = {**picks, has: not value}
    return [(node.otherwise, picks), *found]


def next_texts(place: Place, is_tight: bool = False) -> Iterator[tuple[Text, Place]]:
    """Each token that can come next, or with `is_tight`, next with no space before it."""
    pending = [place]
    while pending:
        rest, picks = pending.pop()
        while rest:
            nodes, index, outer = rest
            if index == len(nodes):
                rest = outer
                continue
            node, rest = nodes[index], (nodes, index + 1, outer)
            if isinstance(node, Text):
                yield node, Place(rest, picks)
                break
            if isinstance(node, If | Either):
                ways = reversed(branches(node, picks))
                pending += [Place((branch, 0, rest), picked) for branch, picked in ways]
                break
            if isinstance(node, Later):
                rest = node.make(), 0, rest
            elif is_tight and isinstance(node, Space):
                break


def sites(nodes: Nodes, is_deep: bool) -> Iterator[tuple[Text | Answer, Place]]:
    """Each token and answer, with the place after it. If `is_deep`, those of inner formats too."""

    def visit(nodes: Nodes, outer: _Rest, picks: Picks) -> Iterator[tuple[Text | Answer, Place]]:
        for index, node in enumerate(nodes, 1):
            rest = nodes, index, outer
            if isinstance(node, Text | Answer):
                yield node, Place(rest, picks)
            elif isinstance(node, If | Either):
                for branch, picked in branches(node, picks):
                    yield from visit(branch, rest, picked)
            elif is_deep and isinstance(node, Later) and not node.is_closed():
                yield from visit(node.make(), rest, picks)

    return visit(nodes, None, {})


def printed(nodes: Nodes, picks: Picks) -> list[tuple[str, f.Element | None]]:
    """The pieces of the plainest text that agrees with some picks, each with its element."""
    pieces: list[tuple[str, f.Element | None]] = []
    pending = list(reversed(nodes))
    while pending:
        match node := pending.pop():
            case Text():
                pieces.append((node.spellings[picks.get(node, 0)], node.element))
            case Space():
                pieces.append((node.text, None))
            case If():
                holds = any(picks.get(has, False) == value for has, value in node.condition)
                pending += reversed(node.then if holds else node.otherwise)
            case Either():
                pending += reversed(node.options[picks.get(node, 0)])
            case Later():
                pending += reversed(node.make())
    return pieces


def chosen(choice: Choice | None, condition: Condition, then: Nodes, otherwise: Nodes = ()) -> If:
    """A branch that the parser must follow by a choice, unless a hook makes that."""
    if choice is None:
        return If(condition, then, otherwise)
    return If(condition, (Answer(choice, True), *then), (Answer(choice, False), *otherwise))
