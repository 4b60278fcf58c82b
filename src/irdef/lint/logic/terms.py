"""Formulas without names or spans. Equal terms are one object, and `make` simplifies."""

from __future__ import annotations

import itertools
import weakref
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import attrs


@attrs.define(eq=False)
class Term:
    head: str
    parts: tuple[Term, ...]
    value: Any
    age: int = attrs.Factory(itertools.count().__next__)  # a term is younger than its parts


class Class(NamedTuple):
    """The value of an `is` term."""

    name: str
    bases: frozenset[str] = frozenset()
    is_open: bool = False  # something of another class may be of this one too
    is_addable: bool = False  # by `implement`, to any class


class Bound(NamedTuple):
    """The value of an `at most` or `at least` term."""

    limit: float
    shift: int  # -1 or 1 for a limit just below or above that number
    is_integer: bool


_TERMS: weakref.WeakValueDictionary[Hashable, Term] = weakref.WeakValueDictionary()


def _interned(head: str, parts: tuple[Term, ...], value: Hashable = None) -> Term:
    key = head, parts, value, isinstance(value, float) and value.hex()  # 0.0 and -0.0 differ
    term = _TERMS.get(key)
    if term is None:
        term = _TERMS[key] = Term(head, parts, value)
    return term


def constant(value: Hashable) -> Term:
    return _interned("constant", (), value)


TRUE, FALSE, NONE = constant(True), constant(False), constant(None)


def conjunction(parts: Iterable[Term]) -> Term:
    return make("and", *parts)


def is_written_out(term: Term) -> bool:
    return term.head == "list" and all(part.head != "spread" for part in term.parts)


def make(head: str, *parts: Term, value: Any = None) -> Term:
    """A head that is not named here stands for a function of which nothing is known."""
    match head, parts:
        case "and" | "or", _:
            return _logic(head, parts)
        case "not", (operand,):
            return _negation(operand)
        case "==", (left, right):
            return _equality(left, right)
        case "if", (Term("constant", _, is_true), then, otherwise):
            return then if is_true else otherwise
        case "at most" | "at least", (Term("constant", _, int(number) | float(number)),):
            point = number, 0
            return constant(point <= value[:2] if head == "at most" else point >= value[:2])
        case "in", (item, items) if is_written_out(items):
            return make("or", *(_equality(item, each) for each in items.parts))
        case "LEN", (items,) if is_written_out(items):
            return constant(len(items.parts))
        case "TRUTH", (items,) if is_written_out(items):
            return constant(bool(items.parts))
        case "ALL" | "ANY", (items,) if is_written_out(items):
            return _logic("and" if head == "ALL" else "or", items.parts)
        case "ALL", (Term("each", (item, _, _)),) if item is TRUE:
            return TRUE
        case "SAME", (items,) if is_written_out(items):
            return conjunction(_equality(items.parts[0], each) for each in items.parts[1:])
        case "index", (items, Term("constant", _, int(index))) if is_written_out(items):
            if -len(items.parts) <= index < len(items.parts):
                return items.parts[index]
        case "LISTED", (optional,) if optional is NONE:
            return make("list")
        case "TYPES_OF", (values,) if is_written_out(values):
            return make("list", *(make("TYPE_OF", each) for each in values.parts))
        case "list", _:
            parts = tuple(item for part in parts for item in _spread(part))
    return _interned(head, parts, value)


def _spread(item: Term) -> tuple[Term, ...]:
    is_known = item.head == "spread" and item.parts[0].head == "list"
    return item.parts[0].parts if is_known else (item,)


def _logic(head: str, parts: Iterable[Term]) -> Term:
    neutral, decisive = (TRUE, FALSE) if head == "and" else (FALSE, TRUE)
    flat = dict.fromkeys(
        each for part in parts for each in (part.parts if part.head == head else (part,))
    )
    flat.pop(neutral, None)
    if decisive in flat:
        return decisive
    return _interned(head, tuple(flat)) if len(flat) > 1 else next(iter(flat), neutral)


def _negation(term: Term) -> Term:
    match term.head:
        case "constant":
            return constant(not term.value)
        case "not":
            return term.parts[0]
        case "and" | "or":
            return _logic("or" if term.head == "and" else "and", map(_negation, term.parts))
        case "at most" | "at least" if term.value.is_integer:  # a NaN is on neither side
            head, step = ("at least", 1) if term.head == "at most" else ("at most", -1)
            return _interned(head, term.parts, Bound(term.value.limit + step, 0, True))
    return _interned("not", (term,))


def _equality(left: Term, right: Term) -> Term:
    """Its first part is the one that the second can stand in for."""
    if left is right or left.head == right.head == "constant":
        return constant(left is right)
    if is_written_out(left) and is_written_out(right):
        is_as_long = len(left.parts) == len(right.parts)
        return conjunction(map(_equality, left.parts, right.parts)) if is_as_long else FALSE
    left, right = sorted((left, right), key=lambda t: (t.head in ("constant", "list"), -t.age))
    return _interned("==", (left, right))
