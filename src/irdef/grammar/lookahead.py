"""Where one token does not settle a choice: the texts that it must turn down after all.

The parser first makes the test that ODS would. Only if a text that the printer writes for "no"
passes that test too does it look further, for just such texts. So it still reads what ODS reads.
"""

from __future__ import annotations

import itertools
from collections.abc import Collection, Iterator, Mapping, Sequence

from irdef.model.format import TokenClass
from irdef.model.lookahead import KEYWORD

from .nodes import MOST_TOKENS, Answer, Choice, Nodes, Place, Question, Text, next_texts, sites
from .tokens import Atom, Mark, Phrase, covers, opens

Exceptions = Mapping[tuple[int, Question], tuple[Phrase, ...]]

_MOST_STEPS = 4_000
_VALUE, _NUMBER = TokenClass.OPERAND, TokenClass.INTEGER
# As the runtime's `<next>`, but for the names of ops. It reads result lists of any length.
_AFTER_OP: tuple[Phrase, ...] = (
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
    places: dict[Choice, tuple[list[Place], list[Place]]] = {}
    for node, place in sites(nodes, is_deep=False):
        if isinstance(node, Answer) and node.choice.question is not Question.SUFFIX:
            places.setdefault(node.choice, ([], []))[node.is_yes].append(place)
    found: dict[tuple[int, Question], tuple[Phrase, ...]] = {}
    for choice, (noes, yeses) in places.items():
        if turned_down := tuple(_Search(short_names).told_apart((), choice.phrases, noes, yeses)):
            found[choice.key] = found.get(choice.key, ()) + turned_down
    return found


def _after(phrases: Sequence[Phrase], text: Text, spelling: str) -> list[Phrase]:
    """What is left of the phrases that go on with a token. One that is complete stays, empty."""
    return [
        phrase[1:]
        for phrase in phrases
        if not phrase
        or (phrase[0] is Mark.NEXT is text.kind)
        or (
            opens(phrase[0], spelling)
            and (len(phrase) == 1 or covers(phrase[0], spelling, text.kind))
        )
    ]


class _Search:
    """For one choice. It gives up after many steps, and lint then reports the choice."""

    def __init__(self, short_names: Collection[str]) -> None:
        self.short_names = short_names
        self.steps_left = _MOST_STEPS

    def _steps(self, places: Sequence[Place]) -> list[tuple[Text, Place]]:
        steps = (each for place in places for each in next_texts(place))
        found = list(itertools.islice(steps, self.steps_left))
        self.steps_left -= len(found)
        return found

    def told_apart(
        self, read: Phrase, tests: Sequence[Phrase], noes: Sequence[Place], yeses: Sequence[Place]
    ) -> Iterator[Phrase]:
        """The shortest phrases that go on from `read`, pass the test and open no text for "yes"."""
        ways: dict[Atom, tuple[dict[Phrase, None], list[Place]]] = {}
        for text, place in self._steps(noes):
            for spelling in text.spellings if text.kind is not Mark.UNKNOWN else ():
                if left := _after(tests, text, spelling):
                    atom = text.kind or spelling
                    tests_left, places = ways.setdefault(atom, ({}, []))
                    tests_left.update(dict.fromkeys(left))
                    if covers(atom, spelling, text.kind) and not (places and places[-1] is place):
                        places.append(place)
        rivals = self._steps(yeses) if ways else []
        if not self.steps_left or any(text.kind is Mark.UNKNOWN for text, _ in rivals):
            return
        for atom, (tests_left, places) in ways.items():
            if atom is Mark.NEXT:
                if not any(_may_end_op(text, place, self.short_names) for text, place in rivals):
                    yield (*read, atom)
                continue
            is_number = atom in (TokenClass.INTEGER, TokenClass.REAL)
            alike = [
                (place, covers(atom, spelling, text.kind))
                for text, place in rivals
                for spelling in text.spellings
                if opens(atom, spelling) or (is_number and spelling == "-")
            ]
            if not alike:
                yield (*read, atom)
            elif all(is_skipped for _, is_skipped in alike) and len(read) + 1 < MOST_TOKENS:
                others = list({id(place): place for place, _ in alike}.values())
                yield from self.told_apart((*read, atom), list(tests_left), places, others)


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
    place: Place, tests: Sequence[Phrase], exceptions: Sequence[Phrase], is_yes: bool
) -> Iterator[tuple[Text, Place]]:
    """Each way on from a place that makes the parser answer wrongly, with its first token."""
    for text, after in next_texts(place):
        if text.kind is Mark.UNKNOWN:  # a hook has the benefit of the doubt
            if () in tests and not is_yes:
                yield text, after
            continue
        for index, spelling in enumerate(text.spellings):
            left = _after(tests, text, spelling)
            turned_down = _after(exceptions, text, spelling) if left else []
            is_no = not left or () in turned_down
            if is_no or (() in left and not turned_down):
                if is_no == is_yes:
                    yield text, after.picking(text, index)
            else:
                further = wrong_answers(after.picking(text, index), left, turned_down, is_yes)
                yield from ((text, end) for _, end in further)
