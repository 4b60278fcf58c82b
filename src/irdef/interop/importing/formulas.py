"""Conditions on their way from C++ to a spec, and how they are written there."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable

import attrs


class Level(enum.IntEnum):
    """How tightly an expression or a constraint binds."""

    CHOICE = 0  # also `where`
    OR = 1
    AND = 2
    NOT = 3
    COMPARISON = 4
    UNION = 5
    INTERSECTION = 6
    SUM = 7
    PRODUCT = 8
    SIGN = 9
    ATOM = 10


@attrs.frozen
class Number:
    """The C++ type of a number, with what is known of its value."""

    bits: int = 64
    is_signed: bool = True
    is_small: bool = False  # a count or a literal: never negative, and far from overflow
    is_size: bool = False  # it may be `?`, which C++ holds as the least `int64_t`
    is_float: bool = False


@attrs.frozen
class Text:
    """An expression or a constraint, as a spec spells it."""

    text: str
    level: Level = Level.ATOM
    item: str | None = None  # the one class that it is, or admits, as in `!llvm.ptr`
    number: Number = attrs.field(default=Number(), eq=False)  # if it is one

    def at(self, level: Level) -> str:
        return self.text if self.level >= level else f"({self.text})"

    def __str__(self) -> str:
        return self.text


@attrs.frozen
class Is:
    subject: str
    term: Text


@attrs.frozen
class Junction:
    word: str  # `and` or `or`
    parts: tuple[Formula, ...]


Formula = Text | Is | Junction

TRUE = Junction("and", ())
FALSE = Junction("or", ())
SELF = Text("self")


def join(word: str, formulas: Iterable[Formula]) -> Formula:
    parts: dict[Formula, None] = {}
    for formula in formulas:
        if isinstance(formula, Junction) and formula.word == word:
            parts |= dict.fromkeys(formula.parts)
        elif formula in (TRUE, FALSE):
            return formula
        else:
            parts[formula] = None
    return next(iter(parts)) if len(parts) == 1 else Junction(word, tuple(parts))


def conjuncts(formula: Formula) -> list[Formula]:
    is_conjunction = isinstance(formula, Junction) and formula.word == "and"
    return list(formula.parts) if isinstance(formula, Junction) and is_conjunction else [formula]


def negate(formula: Formula) -> Formula:
    match formula:
        case Junction(word, parts):
            return join("or" if word == "and" else "and", map(negate, parts))
        case Is(subject, term):
            return Text(f"{subject} is not {term.at(Level.UNION)}", Level.COMPARISON)
    if found := re.fullmatch(r"([\w.]+) < (\d+)", formula.text):
        return Text(f"{found[1]} >= {found[2]}", Level.COMPARISON)
    return Text(f"not {formula.at(Level.NOT)}", Level.NOT)


def union(terms: Iterable[Text]) -> Text:
    first, *others = distinct = list(dict.fromkeys(terms))
    if not others:
        return first
    item = first.item if all(each.item == first.item for each in others) else None
    return Text(" | ".join(each.at(Level.UNION) for each in distinct), Level.UNION, item)


def condensed(formula: Formula) -> Formula:
    """Alternatives that ask the same of one thing become a single test."""
    if not isinstance(formula, Junction) or formula.word != "or" or not formula.parts:
        return formula
    tests = [part for part in formula.parts if isinstance(part, Is)]
    if len(tests) == len(formula.parts) and len({each.subject for each in tests}) == 1:
        return Is(tests[0].subject, union(each.term for each in tests))
    equations = [
        found
        for part in formula.parts
        if isinstance(part, Text) and (found := re.fullmatch(r"(\S+) == (-?\d+)", part.text))
    ]
    if len(equations) == len(formula.parts) and len({each[1] for each in equations}) == 1:
        choices = ", ".join(each[2] for each in equations)
        return Text(f"{equations[0][1]} in [{choices}]", Level.COMPARISON)
    return formula


def written(formula: Formula) -> Text:
    match condensed(formula):
        case Is(subject, term):
            return Text(f"{subject} is {term.at(Level.UNION)}", Level.COMPARISON)
        case Junction(word, ()):
            return Text("True" if word == "and" else "False")
        case Junction(word, parts):
            level = Level.AND if word == "and" else Level.OR
            return Text(f" {word} ".join(written(part).at(level) for part in parts), level)
        case Text() as text:
            return text
