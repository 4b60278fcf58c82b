"""One run of Lark's parser over part of a source, which can be mended where it stops."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any

from lark import Token, Tree, UnexpectedInput

from irdef.diagnostics import Code, Diagnostic, Fix, Label, Source, Span

from .tables import parser_for

BLANK = re.compile(r"(?:\s|//[^\n]*)*+")
_FORMAT_BLANK = re.compile(r"\s*+")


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


class Cursor:
    """Reads `rule` from `start`. Offsets count in `text`, which is the text of `within`."""

    def __init__(self, rule: str, within: Span, text: str, start: int = 0) -> None:
        self.rule = rule
        self.within = within
        self.text = text
        self.start = self.end = start
        self.tokens: list[Token] = []
        self._is_format = rule == "format"
        self.grammar = parser_for("format" if self._is_format else "spec")
        # Lark's interactive parser has no annotations.
        self._parser: Any = self.grammar.parse_interactive(self.text, rule)

    def run(self) -> Tree[Token] | None:
        """The rule's tree, or None if the text stops fitting; `end` is then where that is."""
        lexer = self._parser.lexer_thread
        lexer.state.line_ctr.char_pos = self.end
        tokens = lexer.lex(self._parser.parser_state)
        try:
            while self._is_format or "$END" not in self._parser.choices():
                token = next(tokens, None)
                if token is None:
                    break
                self._feed(token)
            tree: Tree[Token] = self._parser.feed_token(Token("$END", ""))
        except UnexpectedInput:
            self._rewind()
            return None
        return tree

    def _rewind(self) -> None:
        """Undo the reductions made for the token that did not fit: they narrow what is expected."""
        self._parser = self.grammar.parse_interactive(self.text, self.rule)
        for token in self.tokens:
            self._parser.feed_token(token)

    def supply(self, terminal: str, text: str, start: int, end: int) -> None:
        """Carry on as if `text` had been written from `start` to `end`."""
        self._feed(Token(terminal, text, start_pos=start, end_pos=end))

    def _feed(self, token: Token) -> None:
        self._parser.feed_token(token)
        assert token.end_pos is not None
        self.tokens.append(token)
        self.end = token.end_pos

    @property
    def last(self) -> str | None:
        """The text of the last token."""
        return str(self.tokens[-1]) if self.tokens else None

    def expected(self) -> set[str]:
        """The terminals that could come next."""
        terminals: set[str] = self._parser.accepts()
        return terminals

    @property
    def next_start(self) -> int:
        return end_of(_FORMAT_BLANK if self._is_format else BLANK, self.text, self.end)

    def span(self, start: int, end: int) -> Span:
        return self.within.part(start, end)


@functools.lru_cache(maxsize=1024)
def whole(rule: str, text: str) -> Tree[Token] | None:
    """The tree of a text that is one `rule` and no more. Specs repeat many of their lines."""
    cursor = Cursor(rule, Span(Source(Path(), text), 0, len(text)), text)
    parsed = cursor.run()
    return parsed if cursor.next_start == len(text) else None


def end_of(pattern: re.Pattern[str], text: str, start: int) -> int:
    match = pattern.match(text, start)
    return match.end() if match else start
