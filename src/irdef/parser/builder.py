"""Turns the grammar's branches into our tree, without recursion, and bounds their depth."""

from __future__ import annotations

from typing import Any

from irdef.diagnostics import Code, Span

from . import tree
from .cursor import Branch, Cursor, StatementError, Token

MAX_DEPTH = 100
_NESTING = tree.Expr | tree.Element


class Builder:
    """A subclass has a method for each rule, which takes the rule's span and its children."""

    def __init__(self) -> None:
        # Of the node being built, not counting itself. A method that builds deeper adds to it.
        self.depth = 0

    def build(self, cursor: Cursor, branches: list[Branch]) -> Any:
        built: dict[Branch, tuple[Any, int]] = {}
        for branch in branches:
            children = []
            deepest = 0
            for child in branch.children:
                value, self.depth = None, 0
                if isinstance(child, Branch):
                    value, self.depth = built.pop(child)
                elif child is not None:
                    value = self.token(cursor, child)
                children.append(value)
                if self.depth > deepest:
                    deepest = self.depth
            span = cursor.span(branch.start, branch.end)
            self.depth = deepest
            value = getattr(self, branch.name)(span, *children)
            if isinstance(value, _NESTING):
                self.depth += 1
            if self.depth > MAX_DEPTH:
                raise StatementError(
                    span,
                    f"this nests more than {MAX_DEPTH} levels deep",
                    code=Code.LIMIT,
                    help="each bracket counts as a level, and so does each step of a chain such "
                    "as `a + b + c`; split it into smaller parts",
                )
            built[branch] = value, self.depth
        return built[branches[-1]][0]

    def token(self, cursor: Cursor, token: Token) -> object:
        """What stands for a token among a rule's children."""
        raise NotImplementedError

    def sequence(self, span: Span, *items: object) -> tuple[object, ...]:
        return items
