"""One run of an LALR parser over part of a source, which can be mended where it stops."""

from __future__ import annotations

import re
from typing import Any, NamedTuple

from irdef.diagnostics import Code, Diagnostic, Fix, Label, Span

from .tables import Reduction, tables_for

BLANK = re.compile(r"(?:\s|//[^\n]*)*+")
_END = "$END"


class StatementError(Exception):
    """A finding that costs the statement that it is in."""

    def __init__(
        self,
        span: Span,
        message: str,
        *,
        code: Code = Code.SYNTAX,
        help: str | None = None,
        fix: Fix | None = None,
    ) -> None:
        self.diagnostic = Diagnostic(code, message, Label(span), help=help, fix=fix)


class Token(NamedTuple):
    terminal: str
    text: str
    start: int
    end: int


class Branch:
    """A rule that was read. A child is a token, a branch, or None for a `[part]` left out."""

    __slots__ = ("children", "end", "name", "start")

    def __init__(self, name: str, children: list[Any], start: int, end: int) -> None:
        self.name = name
        self.children: list[Token | Branch | None] = children
        self.start = start
        self.end = end


class Cursor:
    """Reads `rule` from `start`. Offsets count in `text`, which is the text of `within`."""

    def __init__(self, rule: str, within: Span, text: str, start: int = 0) -> None:
        self.rule = rule
        self.within = within
        self.text = text
        self.start = self.end = start
        self.tokens: list[Token] = []
        self.tables = tables_for("format" if rule == "format" else "spec")
        self._restart()

    def _restart(self) -> None:
        self._branches: list[Branch] = []
        self._states = [self.tables.starts[self.rule]]
        # For each symbol that was read: its value, and the extent of all its tokens.
        self._symbols: list[tuple[Any, int, int]] = []

    def run(self) -> list[Branch] | None:
        """The branches of the rule's tree, each after its children.

        None if the text stops fitting; `end` is then where that is.
        """
        actions, lexer, states = self.tables.actions, self.tables.lexer, self._states
        is_format = self.rule == "format"  # a statement ends by itself, a format with its text
        while is_format or _END not in actions[states[-1]]:
            match = lexer(states[-1]).match(self.text, self.end)
            if match is None or (terminal := match.lastgroup) is None:
                if self.next_start < len(self.text):
                    return None
                break
            if not self._feed(Token(terminal, match[terminal], *match.span(terminal))):
                return None
        return self._branches if self._feed(Token(_END, "", self.end, self.end)) else None

    def supply(self, terminal: str, text: str, start: int, end: int) -> None:
        """Carry on as if `text` had been written from `start` to `end`."""
        self._feed(Token(terminal, text, start, end))

    def _feed(self, token: Token) -> bool:
        actions, reductions, states = self.tables.actions, self.tables.reductions, self._states
        terminal = token.terminal
        while (action := actions[states[-1]].get(terminal)) is not None:
            if action >= 0:
                states.append(action)
                self._symbols.append((token, token.start, token.end))
                self.tokens.append(token)
                self.end = token.end
                return True
            reduction = reductions[~action]
            rule, _, size, children, spliced, is_inline = reduction
            if is_inline and size == 1 == len(children) and not spliced:
                states[-1] = actions[states[-2]][rule]  # most steps only pass a value up
            else:
                self._reduce(reduction)
            if terminal is _END and states[-1] == self.tables.ends[self.rule]:
                return True
        self._rewind()
        return False

    def _reduce(self, reduction: Reduction) -> None:
        rule, name, size, positions, spliced, is_inline = reduction
        first = len(self._symbols) - size
        parts = self._symbols[first:]
        start, end = (parts[0][1], parts[-1][2]) if parts else (0, len(self.text))
        children: list[Any] = []
        for position in positions:
            if position is None:
                children.append(None)
            elif position not in spliced:
                children.append(parts[position][0])
            elif children:
                children += parts[position][0]
            else:
                children = parts[position][0]  # a repetition grows in place
        value: object = children
        if is_inline and len(children) == 1:
            value = children[0]
        elif rule[0] != "_":
            self._branches.append(value := Branch(name, children, start, end))
        self._symbols[first:] = [(value, start, end)]
        self._states[first + 1 :] = [self.tables.actions[self._states[first]][rule]]

    def _rewind(self) -> None:
        """Undo the reductions made for the token that did not fit: they narrow what is expected."""
        tokens, self.tokens = self.tokens, []
        self._restart()
        for token in tokens:
            self._feed(token)

    @property
    def last(self) -> str | None:
        """The text of the last token."""
        return self.tokens[-1].text if self.tokens else None

    def expected(self) -> set[str]:
        """The terminals that could come next."""
        symbols = self.tables.actions[self._states[-1]]
        return {each for each in symbols if each.isupper() and self._accepts(each)}

    def _accepts(self, terminal: str) -> bool:
        actions, states = self.tables.actions, self._states.copy()
        while (action := actions[states[-1]].get(terminal)) is not None and action < 0:
            reduction = self.tables.reductions[~action]
            del states[len(states) - reduction.size :]
            states.append(actions[states[-1]][reduction.rule])
            if terminal == _END and states[-1] == self.tables.ends[self.rule]:
                return True
        return action is not None

    @property
    def next_start(self) -> int:
        return end_of(self.tables.blank, self.text, self.end)

    def span(self, start: int, end: int) -> Span:
        return Span(self.within.source, self.within.start + start, self.within.start + end)


def end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start
