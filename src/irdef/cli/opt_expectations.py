"""`irdef opt --verify-diagnostics`: compares errors with the input's `expected-error` comments."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .opt_messages import Message

_COMMENT = re.compile(
    r"expected-(?P<kind>error|note|remark|warning)(?P<regex>-re)? *"
    r"(?:@(?P<where>[+-][0-9]{1,9}|above|below|unknown))? *\{\{(?P<text>.*)\}\}\s*$"
)


class _Expectation(NamedTuple):
    comment: re.Match[str]
    written_on: int
    line: int | None  # None for an error without a place


def mismatches(
    errors: Sequence[Message], file: str, text: str, first_line: int, only_expected: bool
) -> list[Message]:
    """The errors that no comment of `text` expects, then the comments that no error meets."""
    waiting: dict[int | None, list[tuple[_Expectation, re.Pattern[str]]]] = {}
    found = []

    def complain(expectation: _Expectation, complaint: str) -> None:
        column = expectation.comment.start() + 1
        found.append(Message(complaint, file, expectation.written_on, column))

    for expectation in _expectations(text, first_line):
        kind = expectation.comment["kind"]
        if kind != "error":
            complain(expectation, f"a {kind} is expected here, but irdef reports only errors")
            continue
        try:
            pattern = _pattern(expectation.comment)
        except re.error as error:
            complain(expectation, f"this is not a regular expression: {error.msg}")
        else:
            waiting.setdefault(expectation.line, []).append((expectation, pattern))

    for reported in errors:
        candidates = waiting.get(reported.line if reported.file == file else None, [])
        met = next((pair for pair in candidates if pair[1].search(reported.text)), None)
        if met is not None:
            candidates.remove(met)
        elif not only_expected:
            found.append(reported._replace(text=f"no comment expects this error: {reported.text}"))
    for unmet in waiting.values():
        for expectation, _ in unmet:
            complain(expectation, f'no error on that line says "{expectation.comment["text"]}"')
    return found


def _expectations(text: str, first_line: int) -> Iterator[_Expectation]:
    """`@above` and `@below` mean the nearest line that holds no such comment itself."""
    above = first_line - 1
    below: list[tuple[re.Match[str], int]] = []
    for number, line in enumerate([*text.split("\n"), ""], first_line):
        comment = _COMMENT.search(line)
        if comment is None:
            above = number
            yield from (_Expectation(earlier, written_on, number) for earlier, written_on in below)
            below.clear()
        elif comment["where"] == "below":
            below.append((comment, number))
        elif comment["where"] == "above":
            yield _Expectation(comment, number, above)
        elif comment["where"] == "unknown":
            yield _Expectation(comment, number, None)
        else:
            yield _Expectation(comment, number, number + int(comment["where"] or 0))


def _pattern(comment: re.Match[str]) -> re.Pattern[str]:
    """Plain text, but with `-re` whatever stands in inner `{{...}}` is a regular expression."""
    parts = re.split(r"\{\{(.*?)\}\}", comment["text"]) if comment["regex"] else [comment["text"]]
    return re.compile(
        "".join(f"(?:{part})" if index % 2 else re.escape(part) for index, part in enumerate(parts))
    )
