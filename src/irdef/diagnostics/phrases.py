"""The phrases that findings share."""

from __future__ import annotations

import difflib
from collections.abc import Iterable

from .finding import Edit, Fix
from .source import Span


def suggest(span: Span, wrong: str, known: Iterable[str], prefix: str = "") -> Fix | None:
    """Offer the nearest known name in place of a wrong one."""
    by_folded = {name.casefold(): name for name in known if name != wrong}
    nearest = difflib.get_close_matches(wrong.casefold(), by_folded, n=1, cutoff=0.65)
    if not nearest:
        return None
    text = prefix + by_folded[nearest[0]]
    return Fix.unsafe(f"use `{text}`", Edit(span, text))


def listing(names: Iterable[str], conjunction: str = "and") -> str:
    *most, last = (f"`{name}`" for name in names)
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def one_line(span: Span) -> str:
    return " ".join(line.strip() for line in span.text.splitlines())
