"""A statement's tokens, each with its spacing and with how readily a line breaks before it."""

from __future__ import annotations

import bisect
import enum
import itertools
from collections.abc import Sequence
from typing import NamedTuple

import attrs
from lark import Token, Tree

from irdef.diagnostics import Source, Span
from irdef.parser.cursor import Cursor


class Joint(enum.IntEnum):
    """Where a line may break. A long one breaks at the first of these that it has."""

    PATTERN = enum.auto()
    DEFINITION = enum.auto()
    LET = enum.auto()
    CLAUSE = enum.auto()
    COMMA = enum.auto()
    WHERE = enum.auto()
    ELSE = enum.auto()
    IF = enum.auto()
    OR = enum.auto()
    AND = enum.auto()
    COMPARISON = enum.auto()
    UNION = enum.auto()
    SUM = enum.auto()
    PRODUCT = enum.auto()
    NONE = enum.auto()


_JOINTS = {
    "for": Joint.CLAUSE,
    "when": Joint.CLAUSE,
    "where": Joint.WHERE,
    "else": Joint.ELSE,
    "if": Joint.IF,
    "or": Joint.OR,
    "and": Joint.AND,
    **dict.fromkeys(["==", "!=", "<", "<=", ">", ">=", "is", "in"], Joint.COMPARISON),
    **dict.fromkeys(["|", "^", "&"], Joint.UNION),
    **dict.fromkeys(["+", "-"], Joint.SUM),
    **dict.fromkeys(["*", "/", "%"], Joint.PRODUCT),
}
_JOINTS_IN_RULES = {
    ("pattern", "->"): Joint.PATTERN,
    ("pattern", "if"): Joint.PATTERN,
    ("pattern", "in"): Joint.NONE,
    ("comprehension", "if"): Joint.CLAUSE,
    ("comprehension", "in"): Joint.NONE,
    ("implement", "for"): Joint.NONE,
}
_NAMES = ("NAME", "DOTTED", "DIGIT_FIRST", "DASHED", "MEMBER", "GLOB")
_WITH_ANGLES = ("apply", "sequence")
_WITH_PREFIX = ("unary", "negative", "generic")
_WITH_ARGUMENTS = ("call", "index", "slice", "apply", "sequence", "table", "successor", "fragment")


class Comment(NamedTuple):
    text: str
    has_own_line: bool
    follows_blank: bool


@attrs.define
class Word:
    text: str
    terminal: str
    rule: str  # the innermost rule of the grammar that it is part of
    comments: Sequence[Comment] = ()  # before it
    is_spaced: bool = True
    joint: Joint = Joint.NONE

    @property
    def opens(self) -> bool:
        return self.text in ("(", "[") or (self.text == "<" and self.rule in _WITH_ANGLES)

    @property
    def closes(self) -> bool:
        return self.text in (")", "]") or (self.text == ">" and self.rule in _WITH_ANGLES)

    @property
    def is_prefix(self) -> bool:
        return self.rule in _WITH_PREFIX and self.text in ("-", "~", "*")


def comments_in(text: str, start: int, end: int) -> list[Comment]:
    """Those between two tokens."""
    comments = []
    position = start
    while (found := text.find("//", position, end)) >= 0:
        breaks = text.count("\n", position, found)
        has_own_line = breaks > 0 or position == 0
        position = text.find("\n", found, end)
        position = end if position < 0 else position
        comments.append(Comment(text[found:position].rstrip(), has_own_line, breaks > 1))
    return comments


def read_words(source: Source, rule: str, start: int) -> tuple[list[Word], int] | None:
    """The statement at an offset, up to its `;` or `{`, and where that ends."""
    text = source.text
    cursor = Cursor(rule, Span(source, 0, len(text)), text, start)
    parsed = cursor.run()
    if parsed is None:
        return None
    tokens = cursor.tokens[:-1] if rule == "case" else cursor.tokens  # without its separator
    words = []
    end = start
    for token, owner in zip(tokens, _owners(tokens, parsed), strict=True):
        assert token.start_pos is not None and token.end_pos is not None
        words.append(Word(str(token), token.type, owner, comments_in(text, end, token.start_pos)))
        end = token.end_pos
    words = _without_last_commas(words)
    for before, word in itertools.pairwise(words):
        word.is_spaced, word.joint = _is_spaced(before, word), _joint(before, word)
    return words, end


def _owners(tokens: Sequence[Token], parsed: Tree[Token]) -> list[str]:
    starts = [token.start_pos or 0 for token in tokens]
    owners = [""] * len(tokens)
    for node in reversed(list(parsed.iter_subtrees())):  # from the root down
        if not node.meta.empty:
            first = bisect.bisect_left(starts, node.meta.start_pos)
            last = bisect.bisect_left(starts, node.meta.end_pos)
            owners[first:last] = [str(node.data)] * (last - first)
    return owners


def _without_last_commas(words: Sequence[Word]) -> list[Word]:
    """A tuple keeps one if that is its only comma."""
    kept: list[Word] = []
    commas = [0]  # in each bracket that is open
    for word in words:
        is_last = kept and kept[-1].text == "," and (word.closes or word.text in (";", "{"))
        if is_last and not (word.rule == "tuple_of" and commas[-1] == 1):
            word.comments = [*kept.pop().comments, *word.comments]
        commas[-1] += word.text == ","
        if word.opens:
            commas.append(0)
        elif word.closes:
            commas.pop()
        kept.append(word)
    return kept


def _is_spaced(before: Word, word: Word) -> bool:
    if word.closes or word.text in (",", ";", ":", ".") or before.text == ".":
        return False
    if before.opens or before.is_prefix or (before.text == ":" and before.rule == "slice"):
        return False
    return not (word.opens and word.rule in _WITH_ARGUMENTS)


def _joint(before: Word, word: Word) -> Joint:
    if before.text == "=" and before.rule != "keyword":
        return Joint.DEFINITION
    if before.text == ":" and before.rule == "let":
        return Joint.LET
    if before.text == ",":
        return Joint.COMMA
    if word.terminal == "NOT_INFIX":
        return Joint.COMPARISON
    is_operator = not (word.terminal in _NAMES or word.opens or word.closes or word.is_prefix)
    if not is_operator or before.terminal == "NOT_INFIX":
        return Joint.NONE
    return _JOINTS_IN_RULES.get((word.rule, word.text), _JOINTS.get(word.text, Joint.NONE))
