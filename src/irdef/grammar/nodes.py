"""All that a format can print, as a tree, and the ways through it."""

from __future__ import annotations

import enum
import functools
import math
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
class Decision:
    """A question that the parser answers with yes if one of some phrases comes next."""

    node: Hashable  # of the core
    element: f.Element
    question: Question
    phrases: tuple[Phrase, ...]
    inside: Item | None = None  # a stripped type or attribute whose parser asks it

    @property
    def key(self) -> tuple[Hashable, Question]:
        return self.node, self.question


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

    decision: Decision
    is_yes: bool


@attrs.frozen(eq=False)
class If:
    condition: Condition
    then: Nodes
    otherwise: Nodes = ()


@attrs.frozen(eq=False)
class Either:
    options: tuple[Nodes, ...]


class Later:
    """A part that is made only when it is looked into. Most never are, and some hold themselves.

    It is closed if it needs no check of its own: nothing in it depends on what follows.
    """

    def __init__(
        self, make: Callable[[], Nodes], is_closed: Callable[[], bool] = lambda: False
    ) -> None:
        self._make = make
        self.is_closed = is_closed

    @functools.cached_property
    def nodes(self) -> Nodes:
        return self._make()


def closed(make: Callable[[], Nodes]) -> Later:
    return Later(make, lambda: True)


Node: TypeAlias = Text | Space | Answer | If | Either | Later
Nodes: TypeAlias = tuple[Node, ...]
_FORKS = If, Either
_Rest: TypeAlias = "tuple[Nodes, int, _Rest] | None"
Picks: TypeAlias = Mapping[Hashable, int]  # for each `Has`, `Either` and `Text` met on the way


class OutOfStepsError(Exception):
    pass


class Budget:
    """The steps that a search may still take."""

    def __init__(self, steps: float = math.inf) -> None:
        self._steps = steps

    def cut_to(self, steps: int) -> None:
        self._steps = min(self._steps, steps)

    def spend(self, steps: int = 1) -> None:
        self._steps -= steps
        if self._steps < 0:
            raise OutOfStepsError


class Place(NamedTuple):
    """What is left to print, and what was picked to get there."""

    rest: _Rest
    picks: Picks
    budget: Budget

    @property
    def is_at_space(self) -> bool:
        """Whether a space comes next, as far as that shows without a search."""
        nodes, index, _ = self.rest or ((), 0, None)
        return index < len(nodes) and type(nodes[index]) is Space

    def picking(self, key: Hashable, value: int) -> Place:
        return Place(self.rest, {**self.picks, key: value}, self.budget)


def branches(node: If | Either, picks: Picks) -> list[tuple[Nodes, Picks]]:
    """The ways on that agree with what was picked before, the plainest first."""
    if isinstance(node, Either):
        if node in picks:
            return [(node.options[picks[node]], picks)]
        return [(each, {**picks, node: i}) for i, each in enumerate(node.options)]
    if not picks.items().isdisjoint(node.condition):
        return [(node.then, picks)]
    found: list[tuple[Nodes, Picks]] = []
    for has, value in node.condition:
        if has not in picks:
            found.append((node.then, {**picks, has: value}))
            picks = {**picks, has: not value}
    return [(node.otherwise, picks), *found]


def next_texts(place: Place, is_tight: bool = False) -> Iterator[tuple[Text, Place]]:
    """Each token that can come next, or with `is_tight`, next with no space before it."""
    pending, budget = [place[:2]], place.budget
    while pending:
        rest, picks = pending.pop()
        while rest:
            nodes, index, outer = rest
            if index == len(nodes):
                rest = outer
                continue
            node, rest = nodes[index], (nodes, index + 1, outer)
            if isinstance(node, Text):
                budget.spend(len(node.spellings))
                yield node, Place(rest, picks, budget)
                break
            if isinstance(node, _FORKS):
                ways = branches(node, picks)[::-1]
                budget.spend(len(ways))
                pending += [((branch, 0, rest), picked) for branch, picked in ways]
                break
            if isinstance(node, Later):
                rest = node.nodes, 0, rest
            elif is_tight and isinstance(node, Space):
                break


def sites(nodes: Nodes, budget: Budget) -> Iterator[tuple[Text | Answer, Place]]:
    """Each token and answer, also of inner formats, with the place after it."""

    def visit(nodes: Nodes, outer: _Rest, picks: Picks) -> Iterator[tuple[Text | Answer, Place]]:
        budget.spend()
        for index, node in enumerate(nodes, 1):
            rest = nodes, index, outer
            if isinstance(node, Text | Answer):
                yield node, Place(rest, picks, budget)
            elif isinstance(node, _FORKS):
                for branch, picked in branches(node, picks):
                    yield from visit(branch, rest, picked)
            elif isinstance(node, Later) and not node.is_closed():
                yield from visit(node.nodes, rest, picks)

    return visit(nodes, None, {})


def own_answers(nodes: Nodes, budget: Budget) -> list[tuple[Answer, Place]]:
    """The answers that a format's own parser gives, each with the place after it."""
    found = []

    def visit(nodes: Nodes, outer: _Rest, picks: Picks) -> None:
        for index, node in enumerate(nodes, 1):
            if isinstance(node, _FORKS):
                for branch, picked in branches(node, picks):
                    visit(branch, (nodes, index, outer), picked)
            elif isinstance(node, Answer) and node.decision.question is not Question.SUFFIX:
                found.append((node, Place((nodes, index, outer), picks, budget)))

    visit(nodes, None, {})
    return found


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
                pending += reversed(node.nodes)
    return pieces


def chosen(
    decision: Decision | None, condition: Condition, then: Nodes, otherwise: Nodes = ()
) -> If:
    """A branch that the parser must follow by a decision, unless a hook makes that."""
    if decision is None:
        return If(condition, then, otherwise)
    return If(condition, (Answer(decision, True), *then), (Answer(decision, False), *otherwise))
