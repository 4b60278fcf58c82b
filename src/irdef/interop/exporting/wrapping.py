"""Breaks a long line of TableGen or C++: at its loosest joints first, and in brackets last."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

WIDTH = 100

_TOKEN = re.compile(
    r"""  "(?:\\.|[^"\\])*" | '[^']' | \[\{ | \}\] | -> | (?<=\ )[<>]+=?(?=\ )
        | [()\[\]{}<>,;\ ] | (?:(?!->)[^()\[\]{}<>,;\ "])+ | .""",
    re.VERBOSE,
)
_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">", "[{": "}]"}
_OPERATORS = (("?", ":"), ("||",), ("&&",), ("==", "!=", "<", "<=", ">", ">=", "<<"), ("+", "-"))
_LONGEST_TAIL = 16  # that stays behind what a bracket holds


class _Part(NamedTuple):
    """A token, or a bracket with what it holds."""

    text: str
    opener: str = ""
    inside: Sequence[_Part] = ()


def wrap(line: str) -> str:
    text = line.lstrip(" ")
    return line if len(line) <= WIDTH else "\n".join(_lines(_nest(text), len(line) - len(text)))


def _nest(text: str) -> list[_Part]:
    """A bracket whose partner is on another line stays a token."""
    parts: list[_Part] = []
    opened: list[int] = []
    for token in _TOKEN.findall(text):
        if token in "<>" and parts and parts[-1].text == " ":  # an operator
            parts.append(_Part(token))
        elif opened and token == _CLOSERS[parts[opened[-1]].text]:
            start = opened.pop()
            whole = _flat(parts[start:]) + token
            parts[start:] = [_Part(whole, parts[start].text, parts[start + 1 :])]
        else:
            opened += [len(parts)] * (token in _CLOSERS)
            parts.append(_Part(token))
    return parts


def _flat(parts: Sequence[_Part]) -> str:
    return "".join(part.text for part in parts)


def _ends_statement(before: _Part, after: _Part) -> bool:
    return before.text == ";" or (before.opener == "{" and after.text in ("if", "return"))


def _operator(words: Sequence[str]) -> Callable[[_Part, _Part], bool]:
    return lambda _, after: after.text in words


# Whether a space between two parts is a joint, and how far the lines after it are indented.
_JOINTS: Sequence[tuple[Callable[[_Part, _Part], bool], int]] = (
    (_ends_statement, 0),
    (lambda before, _: before.text == ",", 0),
    (lambda before, after: before.opener == "(" and after.text == "return", 2),
    *((_operator(words), 2) for words in _OPERATORS),
)


def _split(parts: Sequence[_Part]) -> tuple[list[Sequence[_Part]], int]:
    spaces = [i for i in range(1, len(parts) - 1) if parts[i].text == " "]
    for is_joint, step in _JOINTS:
        if cuts := [i for i in spaces if is_joint(parts[i - 1], parts[i + 1])]:
            ends = itertools.pairwise([-1, *cuts, len(parts)])
            return [parts[start + 1 : end] for start, end in ends], step
    return [parts], 0


def _lines(parts: Sequence[_Part], indent: int) -> list[str]:
    text = _flat(parts).strip(" ")
    if indent + len(text) <= WIDTH:
        return [" " * indent + text] if text else []
    (first, *others), step = _split(parts)
    if others:
        rest = (line for each in others for line in _lines(each, indent + step))
        return [*_lines(first, indent), *rest]
    for at in reversed(range(1, len(parts))):
        is_member = parts[at - 1].opener == "(" and parts[at].text.startswith((".", "->"))
        if is_member and indent + max(len(_flat(parts[:at])), 2 + len(_flat(parts[at:]))) <= WIDTH:
            return [*_lines(parts[:at], indent), *_lines(parts[at:], indent + 2)]
    breakable = [i for i, part in enumerate(parts) if part.inside or _is_text(part)]
    if not breakable or indent > WIDTH // 2:
        return [" " * indent + text]
    at = max(breakable, key=lambda i: len(parts[i].text))
    before, widest, after = parts[:at], parts[at], parts[at + 1 :]
    if _is_text(widest):
        return _text_lines(before, widest.text, after, indent)
    head = [*before, _Part(widest.opener)]
    tail = [_Part(_CLOSERS[widest.opener]), *after]
    if widest.opener != "{" and len(_split(widest.inside)[0]) == 1:
        lead = [*itertools.takewhile(lambda part: len(part.text) < WIDTH // 2, widest.inside)]
        is_nested = len(lead) < len(widest.inside)
        if is_nested and indent + len(_flat([*head, *lead])) < WIDTH - 2:  # open the inner one
            return _lines([_Part(_flat(head)), *widest.inside, *tail], indent)
    if widest.opener == "{" or len(_flat(tail)) > _LONGEST_TAIL:
        return [*_lines(head, indent), *_lines(widest.inside, indent + 2), *_lines(tail, indent)]
    return [*_lines(head, indent), *_lines([*widest.inside, _Part(_flat(tail))], indent + 2)]


def _is_text(part: _Part) -> bool:
    return part.text.startswith('"') and " " in part.text and len(part.text) > 2 * _LONGEST_TAIL


def _text_lines(
    before: Sequence[_Part], literal: str, after: Sequence[_Part], indent: int
) -> list[str]:
    """Both languages join literals that follow each other."""
    head = _lines(before, indent)
    indent += 2 * bool(head)
    pieces = [""]
    for word in re.findall(r"[^ ]+ *| +", literal[1:-1]):
        if pieces[-1] and indent + len(pieces[-1] + word) > WIDTH - 6:
            pieces.append("")
        pieces[-1] += word
    *lines, last = (f'{" " * indent}"{piece}"' for piece in pieces)
    if len(last + _flat(after)) <= WIDTH:
        return [*head, *lines, last + _flat(after)]
    return [*head, *lines, last, *_lines(after, indent)]
