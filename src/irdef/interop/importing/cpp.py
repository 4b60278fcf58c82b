"""A parser for the C++ expressions that ODS holds in strings."""

from __future__ import annotations

import functools
import re
from collections.abc import Sequence

import attrs

_TOKEN = re.compile(
    r"""\s+|//[^\n]*|/\*.*?\*/|(?P<token>"(?:[^"\\]|\\.)*"|\d(?:[eE][+-]|[\w.])*|[$\w]+"""
    r"""|::|->|&&|\|\||[=!<>]=|\S)""",
    re.DOTALL,
)
_NAME = re.compile(r"[$A-Za-z_][$\w]*")
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< <= > >=", "+ -", "* / %")
_BINDING = {operator: level for level, each in enumerate(_LEVELS) for operator in each.split()}
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_IN_TEMPLATES = re.compile(r"\w+|::|[,<>*&]")


@attrs.frozen
class Node:
    """The kinds, with their `text` and `parts`:

    name: a qualified name. literal: a number or string. list: the members of `{...}`.
    call: the callee, then the arguments. method: its name; the object, then the arguments.
    unary, binary: the operator; the operands. index: both sides. choice: the three of `?:`.
    lambda: its parameters' names; what it returns. let: a variable; its value, and what follows.
    Both have the types that they declare as `templates`.
    opaque: whatever else C++ can say.
    """

    kind: str
    text: str = ""
    parts: tuple[Node, ...] = ()
    templates: tuple[str, ...] = ()
    source: str = ""


class _Unreadable(Exception):
    pass


@functools.lru_cache(maxsize=4096)
def parse(code: str) -> Node:
    """Never fails: the smallest parenthesized part that cannot be read becomes opaque."""
    code = f"({code.strip().rstrip(';')}\n)"
    parser = _Parser(code)
    try:
        node = parser.expression()
    except (_Unreadable, RecursionError):
        return Node("opaque", source=code)
    return Node("opaque", source=code) if parser.peek() else node


class _Parser:
    def __init__(self, code: str) -> None:
        self._code = code
        self._tokens = [match for match in _TOKEN.finditer(code) if match["token"]]
        self._at = 0

    def peek(self, ahead: int = 0) -> str:
        position = self._at + ahead
        return self._tokens[position][0] if position < len(self._tokens) else ""

    def _take(self) -> str:
        if not (token := self.peek()):
            raise _Unreadable
        self._at += 1
        return token

    def _accept(self, *tokens: str) -> bool:
        found = self.peek() in tokens
        self._at += found
        return found

    def _expect(self, token: str) -> None:
        if self._take() != token:
            raise _Unreadable

    def _source(self, start: int) -> str:
        return self._code[self._tokens[start].start() : self._tokens[self._at - 1].end()]

    def _node(
        self,
        start: int,
        kind: str,
        text: str = "",
        parts: Sequence[Node] = (),
        templates: Sequence[str] = (),
    ) -> Node:
        return Node(kind, text, tuple(parts), tuple(templates), self._source(start))

    def _skip_brackets(self) -> None:
        depth = 0
        while True:
            token = self._take()
            depth += (token in _BRACKETS) - (token in _BRACKETS.values())
            if not depth:
                return

    def expression(self) -> Node:
        start, condition = self._at, self._binary(0)
        if not self._accept("?"):
            return condition
        then = self.expression()
        self._expect(":")
        return self._node(start, "choice", parts=(condition, then, self.expression()))

    def _binary(self, level: int) -> Node:
        start, left = self._at, self._unary()
        while _BINDING.get(self.peek(), -1) >= level:
            operator = self._take()
            parts = [left, self._binary(_BINDING[operator] + 1)]
            while operator in ("&&", "||") and self._accept(operator):
                parts.append(self._binary(_BINDING[operator] + 1))
            left = self._node(start, "binary", operator, parts)
        return left

    def _unary(self) -> Node:
        start = self._at
        if self.peek() in ("!", "-", "~", "*"):
            return self._node(start, "unary", self._take(), [self._unary()])
        node = self._primary()
        while True:
            if self._accept(".", "->"):
                name, templates = self._name()
                arguments = self._list(")") if self._accept("(") else []
                node = self._node(start, "method", name, [node, *arguments], templates)
            elif self._accept("("):
                node = self._node(start, "call", parts=[node, *self._list(")")])
            elif node.kind == "name" and self._accept("{"):
                members = self._node(start, "list", parts=self._list("}"))
                node = self._node(start, "call", parts=[node, members])
            elif self._accept("["):
                node = self._node(start, "index", parts=[node, *self._list("]")])
            else:
                return node

    def _list(self, closer: str) -> list[Node]:
        members = []
        while not self._accept(closer):
            members.append(self.expression())
            if self.peek() != closer:
                self._expect(",")
        return members

    def _primary(self) -> Node:
        start, token = self._at, self.peek()
        if token == "(":
            return self._parenthesized()
        if token == "[":
            return self._lambda()
        if self._accept("{"):
            return self._node(start, "list", parts=self._list("}"))
        if token[:1].isdigit() or token[:1] == '"':
            return self._node(start, "literal", self._take())
        name, templates = self._name()
        return self._node(start, "name", name, templates=templates)

    def _parenthesized(self) -> Node:
        start = self._at
        try:
            self._expect("(")
            # What TableGen makes of a conjunction of nothing.
            inner = Node("name", "true") if self.peek() == ")" else self.expression()
            self._expect(")")
        except _Unreadable:
            self._at = start
            self._skip_brackets()
            return Node("opaque", source=self._source(start)[1:-1].strip())
        return inner

    def _name(self) -> tuple[str, list[str]]:
        self._accept("::")
        words = []
        while True:
            if not _NAME.fullmatch(word := self._take()):
                raise _Unreadable
            words.append(word)
            templates = self._templates()
            if not self._accept("::"):
                return "::".join(words), templates

    def _templates(self) -> list[str]:
        """A `<` opens template arguments if only names lie between it and its `>`."""
        arguments, depth, ahead = [""], 0, 0
        while self.peek() == "<" and _IN_TEMPLATES.fullmatch(token := self.peek(ahead)):
            ahead += 1
            depth += (token == "<") - (token == ">")
            if not depth:
                self._at += ahead
                return arguments
            if token == "," and depth == 1:
                arguments.append("")
            elif ahead > 1:
                arguments[-1] += " " * (token.isalnum() and arguments[-1][-1:].isalnum()) + token
        return []

    def _lambda(self) -> Node:
        start, parameters = self._at, []
        self._skip_brackets()
        if self.peek() == "(":
            opening = self._at
            self._skip_brackets()
            parameters = re.findall(r"([^(,]*?)(\w+)\s*[,)]", self._source(opening))
        while self._take() != "{":  # its return type
            pass
        body = self._statements()
        self._expect("}")
        names = " ".join(name for _, name in parameters)
        return self._node(start, "lambda", names, [body], [type_ for type_, _ in parameters])

    def _statements(self) -> Node:
        """Declarations, and `if`s that return, down to a `return`."""
        start = self._at
        if self._accept("return"):
            value = self.expression()
            self._expect(";")
            return value
        if self._accept("if"):
            condition, is_block = self._parenthesized(), self._accept("{")
            then = self._statements()
            if is_block:
                self._expect("}")
            return self._node(start, "choice", parts=(condition, then, self._statements()))
        self._accept("const")
        type_, _ = self._name()
        self._accept("&")
        name, _ = self._name()
        self._expect("=")
        value = self.expression()
        self._expect(";")
        return self._node(start, "let", name, (value, self._statements()), [type_])
