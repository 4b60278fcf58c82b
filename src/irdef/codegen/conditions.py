"""Conditions, as text of Python."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Sequence

from .wrapping import INDENT, has_outermost, in_parentheses

_NESTED = re.compile(
    r"^( *)if (.*):\n\1    if (.*):\n((?:\1        .*\n)++)(?!\1    |\1el)", re.MULTILINE
)
_CONTINUES = re.compile(r" |elif |else:")
_OPPOSITES = (" is not ", " is "), (" != ", " == "), (" not in ", " in "), (" is ", " is not ")
_ASSIGNED = re.compile(
    r"^( *)if (.*):\n\1    (\w+) = (.*)\n\1else:\n\1    \3 = (.*)\n(?!\1 )", re.MULTILINE
)


def any_of(conditions: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(conditions)) or "False"


def all_of(conditions: Iterable[str | None]) -> str:
    parts = list(dict.fromkeys(filter(None, conditions)))
    return " and ".join(
        f"({each})" if has_outermost(each, "or", "if") and parts[1:] else each for each in parts
    )


def negated(condition: str) -> str:
    if has_outermost(condition, "or", "and", "if"):
        return f"not ({condition})"
    if condition.startswith("not "):
        return condition.removeprefix("not ")
    for one, other in _OPPOSITES:
        before, found, after = condition.partition(one)
        if found and "(" not in before and not has_outermost(after, "is", "=="):
            return before + other + after
    return f"not {condition}"


def as_argument(code: str) -> str:
    """A conditional expression needs no parentheses of its own in a call."""
    inside = in_parentheses(code)
    is_conditional = has_outermost(inside, "if") and not has_outermost(inside, ",", "for")
    return inside if is_conditional else code


def common_ending(one: Sequence[str], other: Sequence[str]) -> Sequence[str]:
    """The whole statements that two branches both end with."""
    for count in range(min(len(one), len(other)), 0, -1):
        if one[-count:] == other[-count:] and not _CONTINUES.match(one[-count]):
            return one[-count:]
    return ()


def merged_ifs(lines: Iterable[str]) -> tuple[str, ...]:
    """With each `if` that holds only another `if` as one, unless either has an `else`.

    One that only chooses a variable's value becomes an expression.
    """
    text = "".join(f"{line}\n" for line in lines)
    while found := _NESTED.search(text):
        margin, outer, inner, body = found.groups()
        body = textwrap.indent(textwrap.dedent(body), margin + INDENT)
        merged = f"{margin}if {all_of([outer, inner])}:\n{body}"
        text = text[: found.start()] + merged + text[found.end() :]
    text = _ASSIGNED.sub(_as_one_assignment, text)
    return tuple(text.split("\n")[:-1])


def _as_one_assignment(found: re.Match[str]) -> str:
    margin, condition, name, then, otherwise = found.groups()
    if any(has_outermost(each, "if", ",") or "lambda" in each for each in found.groups()):
        return found[0]
    flags = {("True", "False"): condition, ("False", "True"): negated(condition)}
    value = flags.get((then, otherwise), f"{then} if {condition} else {otherwise}")
    return f"{margin}{name} = {value}\n"
