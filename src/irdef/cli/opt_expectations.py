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
_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "blank": r" \t",
    "cntrl": r"\x00-\x1f\x7f",
    "digit": "0-9",
    "graph": "!-~",
    "lower": "a-z",
    "print": " -~",
    "punct": r"!-/:-@\[-`{-~",
    "space": r" \t-\r",
    "upper": "A-Z",
    "xdigit": "0-9A-Fa-f",
}


class _Expectation(NamedTuple):
    comment: re.Match[str]
    written_on: int
    line: int | None  # None for an error without a place


def mismatches(
    errors: Sequence[Message], file: str, text: str, first_line: int, only_expected: bool
) -> list[Message]:
    """The errors that no comment of `text` expects, then the comments that nothing meets."""
    waiting: dict[tuple[str, int | None], list[tuple[_Expectation, re.Pattern[str]]]] = {}
    found = []

    def complain(expectation: _Expectation, complaint: str) -> None:
        column = expectation.comment.start() + 1
        found.append(Message(complaint, file, expectation.written_on, column))

    for expectation in _expectations(text, first_line):
        kind = expectation.comment["kind"]
        if kind not in ("error", "note"):
            complain(
                expectation, f"a {kind} is expected here, but irdef gives only errors and notes"
            )
            continue
        try:
            pattern = _pattern(expectation.comment)
        except re.error as error:
            complain(expectation, f"this is not a regular expression: {error.msg}")
        else:
            waiting.setdefault((kind, expectation.line), []).append((expectation, pattern))

    for reported in errors:
        candidates = waiting.get(
            (reported.kind, reported.line if reported.file == file else None), []
        )
        met = next((pair for pair in candidates if pair[1].search(reported.text)), None)
        if met is not None:
            candidates.remove(met)
        elif not only_expected and reported.kind == "error":
            found.append(reported._replace(text=f"no comment expects this error: {reported.text}"))
    for (kind, _), unmet in waiting.items():
        for expectation, _ in unmet:
            complain(expectation, f'no {kind} on that line says "{expectation.comment["text"]}"')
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
        "".join(
            _from_posix(part) if index % 2 else re.escape(part) for index, part in enumerate(parts)
        )
    )


def _from_posix(regex: str) -> str:
    """`re` lacks the classes of LLVM's regular expressions, such as `[[:digit:]]`."""

    def members(found: re.Match[str]) -> str:
        if found[1] not in _CLASSES:
            raise re.error(f"there is no class {found[0]}")
        return _CLASSES[found[1]]

    return "(?:" + re.sub(r"\[:(\w+):\]", members, regex) + ")"
