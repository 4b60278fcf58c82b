"""Builds expressions and terms."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import Any

from lark import Token

from irdef.diagnostics import Edit, Fix, Span

from . import literals, tree
from .builder import Builder
from .cursor import Cursor, StatementError
from .errors import explain
from .tree import Expr, Name

_F_STRING_MARK = re.compile(rf"{literals.ESCAPE}|\{{\{{|\}}\}}|[{{}}]")


class ExpressionBuilder(Builder):
    def __init__(self) -> None:
        super().__init__()
        self._with_parentheses: dict[Expr, Span] = {}

    def token(self, span: Span, token: Token) -> object:
        match token.type:
            case "NAME" | "DOTTED" | "DIGIT_FIRST" | "DASHED" | "MEMBER" | "DOLLAR_NAME" | "GLOB":
                return Name(span, str(token))
            case "SIGIL_NAME":
                return tree.SigilName(span, token[0], token[1:])
            case "NUMBER":
                return tree.Constant(span, literals.number(span))
            case "STRING":
                return tree.Constant(span, literals.unescape(literals.between_quotes(span)))
            case "F_STRING":
                return self._f_string(span)
            case "TYPE_LITERAL":
                return literals.type_literal(span)
            case "FORMAT_TEXT":
                return literals.between_quotes(span)
        return str(token)

    def _f_string(self, span: Span) -> tree.FString:
        inside = literals.between_quotes(span)
        text = inside.text
        parts: list[str | Expr] = []
        plain: list[str] = []
        position = depth = 0
        while mark := _F_STRING_MARK.search(text, position):
            plain.append(text[position : mark.start()])
            place, position = inside.part(*mark.span()), mark.end()
            if mark[0] == "}":
                fix = Fix.unsafe("for a brace, write two", Edit(place, "}}"))
                raise StatementError(place, "this `}` closes nothing", fix=fix)
            if mark[0] != "{":
                plain.append(literals.unescape(place) if mark[0][0] == "\\" else mark[0][0])
                continue
            cursor = Cursor("interpolation", inside, text, position)
            parsed = cursor.run()
            if parsed is None:
                raise explain(cursor)
            parts += ["".join(plain), self.build(inside, parsed)]
            plain, position, depth = [], cursor.end, max(depth, self.depth)
        parts.append("".join(plain) + text[position:])
        self.depth = depth
        return tree.FString(span, tuple(part for part in parts if part != ""))

    def interpolation(self, span: Span, value: Expr) -> Expr:
        return value

    def words(self, span: Span, *words: str) -> str:
        return " ".join(words)

    def parenthesized(self, span: Span, value: Expr) -> Expr:
        self._with_parentheses[value] = span
        return value

    def extent(self, value: Expr) -> Span:
        """The span with any parentheses around it."""
        return self._with_parentheses.get(value, value.span)

    def chain(self, span: Span, *children: Any) -> Expr:
        """An associative operator: a balanced tree keeps a long chain shallow."""
        operands = children[::2]
        self.depth += (len(operands) - 1).bit_length() - 1
        return self._balanced(children[1], operands)

    def _balanced(self, operator: str, operands: Sequence[Expr]) -> Expr:
        if len(operands) == 1:
            return operands[0]
        middle = (len(operands) + 1) // 2
        left, right = (self._balanced(operator, x) for x in (operands[:middle], operands[middle:]))
        return tree.Binary(self.extent(left).to(self.extent(right)), operator, left, right)

    def binary(self, span: Span, left: Expr, operator: str, right: Expr) -> Expr:
        return tree.Binary(span, operator, left, right)

    def compare(self, span: Span, *children: Any) -> Expr:
        return tree.Compare(span, children[::2], children[1::2])

    def is_(self, span: Span, subject: Expr, negation: str | None, term: Expr) -> Expr:
        return tree.Is(span, subject, term, negated=negation is not None)

    def conditional(self, span: Span, then: Expr, condition: Expr, otherwise: Expr) -> Expr:
        return tree.Conditional(span, condition, then, otherwise)

    def negative(self, span: Span, magnitude: tree.Constant) -> Expr:
        assert not isinstance(magnitude.value, str)
        return tree.Constant(span, -magnitude.value)

    def apply(self, span: Span, head: Name | tree.SigilName, *arguments: Expr) -> Expr:
        return tree.Apply(span, head, arguments)

    def call(self, span: Span, callee: Expr, *given: Expr | tree.Keyword) -> Expr:
        arguments: list[Expr] = []
        keywords: list[tree.Keyword] = []
        for each in given:
            if isinstance(each, tree.Keyword):
                keywords.append(each)
            elif keywords:
                raise StatementError(
                    each.span, "an argument without a name follows one with a name"
                )
            else:
                arguments.append(each)
        return tree.Call(span, callee, tuple(arguments), tuple(keywords))

    def list_of(self, span: Span, *items: Expr) -> Expr:
        return tree.ListOf(span, items)

    def tuple_of(self, span: Span, *items: Expr) -> Expr:
        return tree.TupleOf(span, items)

    def comprehension(self, span: Span, item: Expr, *clauses: Any) -> Expr:
        loops = [clauses[start : start + 3] for start in range(0, len(clauses), 3)]
        self.depth += len(loops) - 1
        for count, (targets, source, condition) in enumerate(reversed(loops)):
            item = tree.Comprehension(span, item, targets, source, condition, count > 0)
        return item

    def let(self, span: Span, keyword: str, *children: Any) -> Expr:
        body: Expr = children[-1]
        self.depth += len(children) - 2
        for binding in reversed(children[:-1]):
            body = tree.Let(span, binding.name, binding.value, body)
        return body

    # These rules have their node's fields as children, in order.
    as_ = tree.As
    bind = tree.Bind
    dynamic = tree.Dynamic
    index = tree.Index
    keyword = tree.Keyword
    member = tree.Member
    slice = tree.Slice
    unary = tree.Unary
    where = tree.Where
