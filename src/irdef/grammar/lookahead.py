"""Where one token does not settle a choice: the texts that it must turn down after all.

The parser first makes the test that ODS would. Only if a text that the printer writes for "no"
passes that test too does it look further, for just such texts. So it still reads what ODS reads.
"""

from __future__ import annotations

import functools
import itertools
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence

from irdef.model.format import KEYWORD, TokenClass

from .nodes import (
    MOST_TOKENS,
    Budget,
    Decision,
    Nodes,
    Place,
    Question,
    Text,
    next_texts,
    own_answers,
)
from .tokens import Atom, Mark, Phrase, covers, first_word, opens

Phrases = tuple[Phrase, ...]
Exceptions = Mapping[tuple[Hashable, Question], Phrases]

_MOST_STEPS, _LEAST_STEPS = 4_000, 100
_VALUE, _NUMBER = TokenClass.OPERAND, TokenClass.INTEGER
# As the runtime's `<next>`, but for the names of ops. It reads result lists of any length.
_AFTER_OP: Phrases = (
    ("}",),
    ("loc", "("),
    (TokenClass.STRING, "("),
    (TokenClass.SUCCESSOR, ":"),
    (TokenClass.SUCCESSOR, "("),
    *(
        (*((_VALUE, ",") * count), _VALUE, *end)
        for count in range(MOST_TOKENS + 1)
        for end in (("=",), (":", _NUMBER, "="), (":", _NUMBER, ","))
    ),
)


def exceptions_of(nodes: Nodes, short_names: Collection[str]) -> Exceptions:
    places: dict[Decision, tuple[list[Place], list[Place]]] = {}
    for answer, place in own_answers(nodes, Budget()):
        places.setdefault(answer.decision, ([], []))[answer.is_yes].append(place)
    found: dict[tuple[Hashable, Question], Phrases] = {}
    steps = _MOST_STEPS
    for decision, (noes, yeses) in places.items():
        search = _Search(short_names, steps)
        if turned_down := tuple(search.told_apart((), decision.phrases, noes, yeses)):
            found[decision.key] = found.get(decision.key, ()) + turned_down
        if not search.steps_left:  # lint refuses the format, so its other choices are worth less
            steps = max(steps // 2, _LEAST_STEPS)
    return found


def _is_word(atom: Atom) -> bool:
    return isinstance(atom, str) and KEYWORD.fullmatch(atom) is not None


class _Tests:
    """Some phrases. An enum makes many, so those that open with a keyword are found by it."""

    def __init__(self, phrases: Phrases) -> None:
        self._by_word: dict[Atom, list[Phrase]] = {}
        self._others: list[Phrase] = []
        for phrase in dict.fromkeys(phrases):
            if phrase and _is_word(phrase[0]):
                self._by_word.setdefault(phrase[0], []).append(phrase)
            else:
                self._others.append(phrase)

    def after(self, text: Text, spelling: str) -> Phrases:
        """What is left of those that go on with a token. One that is complete stays, empty."""
        return tuple(
            phrase[1:]
            for phrase in (*self._by_word.get(first_word(spelling), ()), *self._others)
            if not phrase
            or (phrase[0] is Mark.NEXT is text.kind)
            or (
                opens(phrase[0], spelling)
                and (len(phrase) == 1 or covers(phrase[0], spelling, text.kind))
            )
        )


_tests = functools.lru_cache(maxsize=256)(_Tests)


class _Search:
    """For one choice. It gives up after many steps, and lint then reports the choice."""

    def __init__(self, short_names: Collection[str], steps: int) -> None:
        self.short_names = short_names
        self.steps_left = steps

    def _steps(self, places: Sequence[Place]) -> list[tuple[Text, Place]]:
        steps = (each for place in places for each in next_texts(place))
        found = list(itertools.islice(steps, self.steps_left))
        self.steps_left -= len(found)
        return found

    def told_apart(
        self, read: Phrase, tests: Phrases, noes: Sequence[Place], yeses: Sequence[Place]
    ) -> Iterator[Phrase]:
        """The shortest phrases that go on from `read`, pass the test and open no text for "yes"."""
        ways: dict[Atom, tuple[dict[Phrase, None], list[Place]]] = {}
        after = _tests(tests).after
        for text, place in self._steps(noes):
            for spelling in text.spellings if text.kind is not Mark.UNKNOWN else ():
                if left := after(text, spelling):
                    atom = text.kind or spelling
                    tests_left, places = ways.setdefault(atom, ({}, []))
                    tests_left.update(dict.fromkeys(left))
                    if covers(atom, spelling, text.kind) and not (places and places[-1] is place):
                        places.append(place)
        rivals = self._steps(yeses) if ways else []
        if not self.steps_left or any(text.kind is Mark.UNKNOWN for text, _ in rivals):
            return
        spelled = [(each, text, place) for text, place in rivals for each in text.spellings]
        by_word: dict[Atom, list[tuple[str, Text, Place]]] = {}
        for rival in spelled:
            by_word.setdefault(first_word(rival[0]), []).append(rival)
        for atom, (tests_left, places) in ways.items():
            if atom is Mark.NEXT:
                if not any(_may_end_op(text, place, self.short_names) for text, place in rivals):
                    yield (*read, atom)
                continue
            is_number = atom in (TokenClass.INTEGER, TokenClass.REAL)
            alike = [
                (place, covers(atom, spelling, text.kind))
                for spelling, text, place in (by_word.get(atom, ()) if _is_word(atom) else spelled)
                if opens(atom, spelling) or (is_number and spelling == "-")
            ]
            if not alike:
                yield (*read, atom)
            elif all(is_skipped for _, is_skipped in alike) and len(read) + 1 < MOST_TOKENS:
                others = list({id(place): place for place, _ in alike}.values())
                yield from self.told_apart((*read, atom), tuple(tests_left), places, others)


def _may_end_op(text: Text, place: Place, short_names: Collection[str]) -> bool:
    def is_name(word: str) -> bool:
        return word in short_names or ("." in word and KEYWORD.fullmatch(word) is not None)

    return (
        text.kind is Mark.NEXT
        or any(map(is_name, text.spellings))
        or _may_read(_AFTER_OP, text, place)
    )


def _may_read(phrases: Sequence[Phrase], text: Text, place: Place) -> bool:
    if text.kind is Mark.UNKNOWN:
        return True
    for spelling in text.spellings:
        opened = [each for each in phrases if opens(each[0], spelling)]
        if any(len(each) == 1 or not covers(each[0], spelling, text.kind) for each in opened):
            return True
        left = [each[1:] for each in opened]
        if left and any(_may_read(left, *each) for each in next_texts(place)):
            return True
    return False


def wrong_answers(
    place: Place, tests: Phrases, exceptions: Phrases, is_yes: bool
) -> Iterator[tuple[Text, Place]]:
    """Each way on from a place that makes the parser answer wrongly, with its first token."""
    passing, refusing = _tests(tests), _tests(exceptions)
    for text, after in next_texts(place):
        if text.kind is Mark.UNKNOWN:  # a hook's text is assumed to fit
            if () in tests and not is_yes:
                yield text, after
            continue
        for index, spelling in enumerate(text.spellings):
            left = passing.after(text, spelling)
            turned_down = refusing.after(text, spelling) if left else ()
            is_no = not left or () in turned_down
            if is_no or (() in left and not turned_down):
                if is_no == is_yes:
                    yield text, after.picking(text, index)
            else:
                further = wrong_answers(after.picking(text, index), left, turned_down, is_yes)
                yield from ((text, end) for _, end in further)
