"""The texts that a format prints and its parser does not read back."""

from __future__ import annotations

import enum
import itertools
from collections.abc import Hashable, Iterator, Mapping

import attrs

from irdef.model import format as f
from irdef.model.definitions import Field, Item, Op

from .grammars import Grammar, Grammars
from .lookahead import wrong_answers
from .nodes import (
    MOST_ITEMS,
    Answer,
    Budget,
    Has,
    If,
    Nodes,
    OutOfStepsError,
    Picks,
    Place,
    Question,
    Text,
    branches,
    next_texts,
    own_answers,
    printed,
    sites,
)
from .shapes import Shapes
from .tokens import Mark, fused
from .values import wrapping

MOST_STEPS = 1_000_000  # for one format
_STEPS_AFTER_FAULT = 50_000  # in search of more
_CLOSERS = {"<": ">", "(": ")", "[": "]", "{": "}"}
_MOST_TRIES = 200  # of the wrong turns at one place, to find one that the rules allow


class Problem(enum.Enum):
    TAKEN = enum.auto()  # the element takes text that is another's
    MISSED = enum.auto()  # the element is there, but nothing shows it
    FUSED = enum.auto()  # its last token and the next one are read as one
    UNBALANCED = enum.auto()  # its bracket has no partner, so the end of the text is not found
    LOST = enum.auto()  # its field has a value that is not printed


@attrs.frozen
class Witness:
    """A text that is printed and not read back, and the sizes of the fields that gave it."""

    pieces: tuple[tuple[str, f.Element | None], ...]
    follower: str  # what comes after an op, if that matters
    sizes: dict[Field, int]

    @property
    def text(self) -> str:
        return "".join(text for text, _ in self.pieces).rstrip()


@attrs.frozen
class Fault:
    problem: Problem
    element: f.Element
    witness: Witness
    rival: f.Element | None = None  # whose text it is, or the group that hides the element
    token: str = ""  # where it goes wrong
    question: Question | None = None
    field: Field | None = None  # that is lost
    inside: Item | None = None  # the stripped type or attribute that holds the element


def faults_of(grammars: Grammars, owner: Op | Item) -> list[Fault]:
    """At most one of each sort for each element. A format with none round-trips.

    An OutOfStepsError says that the search ended before it had found any.
    """
    if owner.format is None or owner in grammars.sound:
        return []
    search = _Search(grammars, owner)
    try:
        search.run()
    except OutOfStepsError:
        if not search.found:
            raise
    if not search.found:
        grammars.sound.add(owner)
    return list(search.found.values())


class _Search:
    def __init__(self, grammars: Grammars, owner: Op | Item) -> None:
        self.grammars = grammars
        self.owner = owner
        self.grammar: Grammar = grammars.of(owner)
        self.budget = Budget(MOST_STEPS)
        self.shapes = Shapes(owner, self.budget)
        self.found: dict[Hashable, Fault] = {}

    def run(self) -> None:
        for loss in self.grammar.losses:
            key = Problem.LOST, loss.field
            if key not in self.found and (witness := self._witness(loss.picks)):
                self.found[key] = Fault(
                    Problem.LOST, loss.element, witness, loss.group, field=loss.field
                )
        for node, place in sites(self.grammar.nodes, self.budget):
            if self.found:
                self.budget.cut_to(_STEPS_AFTER_FAULT)
            if isinstance(node, Answer):
                self._check_answer(node, place)
            elif node.kind is not Mark.UNKNOWN and not place.is_at_space:
                self._check_gap(node, place)
        if isinstance(self.owner, Item):
            self._check_brackets()

    def _witness(self, picks: Picks) -> Witness | None:
        valid = self.shapes.completed(picks)
        if valid is None:
            return None
        sizes = {
            field: sum(valid.get(Has(field, least), 0) for least in range(1, MOST_ITEMS + 1))
            for field in self.owner.fields
        }
        *own, last = self.grammar.nodes
        pieces = printed(tuple(own), valid)
        if isinstance(self.owner, Item):
            before, after = wrapping(self.owner, "".join(text for text, _ in pieces))
            pieces = [(before, None), *pieces, (after, None)]
        follower = "".join(text for text, _ in printed((last,), valid))
        return Witness(tuple(pieces), follower.strip(), sizes)

    def _check_answer(self, answer: Answer, place: Place) -> None:
        decision = answer.decision
        if id(decision.element) in self.found:
            return
        asker = self.grammars.of(decision.inside) if decision.inside else self.grammar
        exceptions = asker.exceptions.get(decision.key, ())
        wrong = wrong_answers(place, decision.phrases, exceptions, answer.is_yes)
        for text, end in itertools.islice(wrong, _MOST_TRIES):
            # What goes wrong within a stripped format is reported where that is defined.
            is_inner = decision.inside and decision.question is not Question.SUFFIX
            if is_inner and decision.inside is not self.owner and self._is_own_fault(answer):
                return
            if witness := self._witness(end.picks):
                self.found[id(decision.element)] = Fault(
                    Problem.MISSED if answer.is_yes else Problem.TAKEN,
                    decision.element,
                    witness,
                    text.element,
                    text.spellings[end.picks.get(text, 0)],
                    decision.question,
                    inside=decision.inside if is_inner else None,
                )
                return

    def _is_own_fault(self, answer: Answer) -> bool:
        assert answer.decision.inside is not None
        grammar, key = self.grammars.of(answer.decision.inside), answer.decision.key
        exceptions = grammar.exceptions.get(key, ())
        return any(
            any(wrong_answers(place, node.decision.phrases, exceptions, node.is_yes))
            for node, place in own_answers(grammar.nodes, self.budget)
            if node.decision.key == key
        )

    def _check_gap(self, left: Text, place: Place) -> None:
        for right, end in next_texts(place, is_tight=True):
            element, spellings = right.element, right.spellings
            if right.kind is Mark.END:  # as in `!dialect<text>`
                element, spellings = left.element, (">",)
            if element is None or right.kind is Mark.UNKNOWN:
                continue
            for i, j in fused(left.spellings, spellings):
                key = Problem.FUSED, id(element)
                if key in self.found:
                    break
                if witness := self._witness({**end.picks, left: i, right: j}):
                    token = left.spellings[i] + spellings[j]
                    self.found[key] = Fault(Problem.FUSED, element, witness, left.element, token)

    def _check_brackets(self) -> None:
        """The reader finds the end of a type or an attribute by its brackets alone."""
        for opened, picks in self._after_brackets(self.grammar.nodes, {(): {}}).items():
            if opened:
                self._unbalanced(opened[-1], picks)

    def _unbalanced(self, text: Text, picks: Picks) -> None:
        if text.element and (witness := self._witness(picks)):
            fault = Fault(Problem.UNBALANCED, text.element, witness, token=text.spellings[0])
            self.found.setdefault(Problem.UNBALANCED, fault)

    def _after_brackets(
        self, nodes: Nodes, ways: Mapping[tuple[Text, ...], Picks]
    ) -> Mapping[tuple[Text, ...], Picks]:
        """For each stack of open brackets that some nodes can leave, one way to get it."""
        for node in nodes:
            if isinstance(node, If):
                after: dict[tuple[Text, ...], Picks] = {}
                for opened, picks in itertools.islice(ways.items(), _MOST_TRIES):
                    for branch, picked in branches(node, picks)[:2]:
                        after = {**self._after_brackets(branch, {opened: picked}), **after}
                ways = after
            elif isinstance(node, Text) and isinstance(node.element, f.Literal):
                ways = dict(self._past(node, ways))
        return ways

    def _past(
        self, literal: Text, ways: Mapping[tuple[Text, ...], Picks]
    ) -> Iterator[tuple[tuple[Text, ...], Picks]]:
        (text,) = literal.spellings
        for opened, picks in ways.items():
            if text in _CLOSERS:
                yield (*opened, literal), picks
            elif text not in _CLOSERS.values():
                yield opened, picks
            elif opened and _CLOSERS[opened[-1].spellings[0]] == text:
                yield opened[:-1], picks
            else:
                self._unbalanced(literal, picks)
