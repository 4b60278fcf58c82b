"""Conditions, as text of Python."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable

from .wrapping import INDENT, has_outermost

_NESTED = re.compile(
    r"^( *)if (.*):\n\1    if (.*):\n((?:\1        .*\n)++)(?!\1    |\1el)", re.MULTILINE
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
    for one, other in ((" is not ", " is "), (" != ", " == "), (" not in ", " in ")):
        if one in condition and "(" not in condition.partition(one)[0]:
            return condition.replace(one, other, 1)
    return condition.removeprefix("not ") if condition.startswith("not ") else f"not {condition}"


def merged_ifs(lines: Iterable[str]) -> tuple[str, ...]:
    """With each `if` that holds only another `if` as one, unless either has an `else`."""
    text = "".join(f"{line}\n" for line in lines)
    while found := _NESTED.search(text):
        margin, outer, inner, body = found.groups()
        body = textwrap.indent(textwrap.dedent(body), margin + INDENT)
        merged = f"{margin}if {all_of([outer, inner])}:\n{body}"
        text = text[: found.start()] + merged + text[found.end() :]
    return tuple(text.split("\n")[:-1])
