"""Reads assembly formats."""

from __future__ import annotations

import re

import attrs
from lark import Token

from irdef.diagnostics import Edit, Fix, Span

from . import tree
from .builder import Builder
from .cursor import Cursor, StatementError, whole
from .errors import explain
from .tree import Element, Name

Elements = tuple[Element, ...]

_BACKTICKED = re.compile(r"`([^`\n]*)(`?)")
_FIRST_TOKEN = re.compile(r"[\w.]+|[^\s$]*")


def parse_format(span: Span, expressions: Builder) -> Elements:
    if (parsed := whole("format", span.text)) is None:
        cursor = Cursor("format", span, span.text)
        cursor.run()
        raise _open_backtick(cursor) or explain(cursor)
    elements: Elements = _FormatBuilder(expressions).build(span, parsed)
    return elements


def _open_backtick(cursor: Cursor) -> StatementError | None:
    """A lone backtick pairs with the next one, so blame the first literal that looks wrong."""
    if cursor.text.count("`") % 2 == 0:
        return None
    for literal in _BACKTICKED.finditer(cursor.text):
        if not literal[2] or (literal[1] != " " and re.search(r"[\s$]", literal[1])):
            start = literal.start()
            token = _FIRST_TOKEN.match(literal[1])
            end = start + 1 + (token.end() if token else 0)
            fix = Fix.unsafe("close it", Edit(cursor.span(end, end), "`"))
            return StatementError(cursor.span(start, end), "this backtick is never closed", fix=fix)
    return None


class _FormatBuilder(Builder):
    def __init__(self, expressions: Builder) -> None:
        super().__init__()
        self._expressions = expressions

    def token(self, span: Span, token: Token) -> object:
        if token.type == "CODE":
            enclosed = Span(span.source, span.start, span.end + 1)
            cursor = Cursor("enclosed", enclosed, enclosed.text)
            if (parsed := cursor.run()) is None:
                raise explain(cursor)
            return self._expressions.build(enclosed, parsed)
        if token.type == "VARIABLE":
            return tree.Variable(span, token[1:])
        if token.type == "LITERAL":
            text = token[1:-1]
            return tree.Literal(span, "\n" if text in (r"\n", r"\\n") else text)
        return Name(span, str(token))

    def anchored(self, span: Span, element: Element) -> Element:
        self.depth -= 1  # a mark on the element, not a level of its own
        return attrs.evolve(element, anchor=True)

    def directive(self, span: Span, name: Name, arguments: Elements | None = None) -> Element:
        return tree.Directive(span, name, arguments)

    def custom(self, span: Span, name: Name, arguments: Elements) -> Element:
        return tree.Custom(span, name, arguments)

    def oilist(self, span: Span, *clauses: Elements) -> Element:
        return tree.Oilist(span, clauses)

    def group(self, span: Span, then: Elements, otherwise: Elements | None) -> Element:
        return tree.Group(span, then, otherwise or ())

    def repeat(self, span: Span, body: Elements, separator: Elements | None) -> Element:
        return tree.Repeat(span, body, separator or ())

    def either(self, span: Span, *alternatives: Elements) -> Element:
        return tree.Either(span, alternatives)

    def when(self, span: Span, condition: tree.Expr) -> Element:
        return tree.Computed(span, "when", None, condition)

    def derived(self, span: Span, word: Name, target: Element, value: tree.Expr) -> Element:
        return tree.Computed(span, word.text, target, value)

    def typed(self, span: Span, target: Element, type_: tree.Expr) -> Element:
        return tree.Computed(span, "literal", target, type_)
