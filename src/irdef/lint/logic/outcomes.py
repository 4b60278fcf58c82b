"""What an expression gives, where it gives anything, and how `and`, `or` and `if` pass that on."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .terms import TRUE, Term, conjunction, make


class Outcome(NamedTuple):
    value: Term  # any at all where it has none
    has_value: Term
    holds: Term  # it has a value, and that is true: what a rule or a `where` asks


def outcome(value: Term, has_value: Term = TRUE) -> Outcome:
    return Outcome(value, has_value, make("and", has_value, value))


def all_have_values(parts: Iterable[Outcome]) -> Term:
    return conjunction(part.has_value for part in parts)


def after(needed: Term, then: Outcome) -> Outcome:
    """`then` is computed only once something else has been."""
    if needed is TRUE:
        return then
    return Outcome(then.value, make("and", needed, then.has_value), make("and", needed, then.holds))


def logic(word: str, operands: Sequence[Outcome]) -> Outcome:
    """An operand is reached if those before it have values and settle nothing."""
    has_value = TRUE
    ways: list[Term] = []  # for an `or` to hold, the last first
    for each in reversed(operands):
        if has_value is not TRUE:
            settles = each.value if word == "or" else make("not", each.value)
            has_value = make("or", settles, has_value)
        has_value = make("and", each.has_value, has_value)
        if word == "or" and each.has_value is not TRUE and ways:
            ways = [make("and", each.has_value, make("or", *reversed(ways)))]
        ways.append(each.holds)
    value = make(word, *(each.value for each in operands))
    return Outcome(value, has_value, make(word, *reversed(ways)))


def choice(test: Outcome, then: Outcome, otherwise: Outcome, is_truth: bool) -> Outcome:
    def either(one: Term, other: Term) -> Term:
        if one is other:
            return one
        one = make("and", test.value, one)
        return make("or", one, make("and", make("not", test.value), other))

    has_value = either(then.has_value, otherwise.has_value)
    if is_truth:
        value, holds = either(then.value, otherwise.value), either(then.holds, otherwise.holds)
        return after(test.has_value, Outcome(value, has_value, holds))
    value = make("if", test.value, then.value, otherwise.value)
    return after(test.has_value, outcome(value, has_value))
