"""Turns Lark's trees into ours, without recursion, and bounds their depth."""

from __future__ import annotations

from typing import Any

from lark import Token, Tree

from irdef.diagnostics import Code, Span

from . import tree
from .cursor import StatementError

MAX_DEPTH = 100
_NESTING = tree.Expr | tree.Element


class Builder:
    """A subclass has a method for each rule, which takes the rule's span and its children."""

    def __init__(self) -> None:
        # Of the node being built, not counting itself. A method that builds deeper adds to it.
        self.depth = 0

    def build(self, within: Span, root: Tree[Token]) -> Any:
        """The tree's offsets count from the start of `within`."""
        built: dict[int, tuple[Any, int]] = {}
        for node in _children_first(root):
            children = []
            deepest = 0
            for child in node.children:
                value, self.depth = None, 0
                if isinstance(child, Tree):
                    value, self.depth = built.pop(id(child))
                elif child is not None:
                    assert child.start_pos is not None and child.end_pos is not None
                    value = self.token(within.part(child.start_pos, child.end_pos), child)
                children.append(value)
                if self.depth > deepest:
                    deepest = self.depth
            meta = node.meta
            span = within if meta.empty else within.part(meta.start_pos, meta.end_pos)
            self.depth = deepest
            value = getattr(self, node.data)(span, *children)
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
            built[id(node)] = value, self.depth
        return built[id(root)][0]

    def token(self, span: Span, token: Token) -> object:
        """What stands for a token among a rule's children."""
        raise NotImplementedError

    def sequence(self, span: Span, *items: object) -> tuple[object, ...]:
        return items


def _children_first(root: Tree[Token]) -> list[Tree[Token]]:
    """From left to right, unlike `iter_subtrees`, so that the first error is the one reported."""
    found, waiting = [], [root]
    while waiting:
        found.append(node := waiting.pop())
        for child in node.children:
            if isinstance(child, Tree):
                waiting.append(child)
    return found[::-1]
