"""Reads a spec statement by statement, and carries on after each syntax error."""

from __future__ import annotations

import functools
import re
from pathlib import Path
from typing import Any

import attrs
from lark import Token, Tree

from irdef.diagnostics import Code, Diagnostic, Edit, Fix, Label, Source, Span
from irdef.diagnostics.source import normalized

from . import errors, tree
from .cursor import BLANK, Cursor, StatementError, end_of, whole
from .statements import StatementBuilder

_STRING = r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+(?:""")?|"(?:[^"\\\n]|\\[\s\S])*+"?'
_COMMENTS = re.compile(rf"{_STRING}|(//[^\n]*)")
_DOC_LINE = re.compile(r"\n[^\S\n]*+///(?!/) ?([^\n]*)")
_KEYWORDS = "|".join(errors.DECLARATION_WORDS + errors.ITEM_WORDS)
_STATEMENT = re.compile(rf'(?:{_KEYWORDS})[ \t]+(?!(?:and|or|in|is|if|else|for|not in)\s)[\w"]')
_LANDMARKS = re.compile(
    rf"{_STRING}|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|[;,{{}}()]|\n[ \t]*+(?={_STATEMENT.pattern})"
)
_LINE = re.compile(r'(?:[^;{}"\n]|"[^"\\\n]*+"){1,200};')  # a plain statement, on one line
_DECLARATION = re.compile(rf"(?:{'|'.join(errors.DECLARATION_WORDS)})[ \t]+\w")
_DECLARED_NAME = re.compile(r"(?:(?:interface|hook)\s+)?\w+\s+([\w$.]+)")
_HEADING = re.compile(
    r"^(?:(?://.*)?\n)*+((?:interface |hook )?\w+) (?:(?<=extend )\w+ )?([\w$.*-]+)", re.MULTILINE
)
_KEYWORD_OF = {
    tree.Constraint: "constraint",
    tree.DirectiveDefinition: "directive",
    tree.Pattern: "pattern",
    tree.Table: "table",
}
_BODY_RULES = {"enum": "case", "flags": "case", "table": "row"}


def read(path: Path) -> tuple[tree.Spec, list[Diagnostic]]:
    """Parse a file. An OSError passes through."""
    data = path.read_bytes()
    source = Source(path, normalized(data.decode(errors="replace")))
    try:
        data.decode()
    except UnicodeDecodeError as error:
        start = len(normalized(data[: error.start].decode()))
        finding = Diagnostic(
            Code.ENCODING,
            f"the byte 0x{data[error.start]:02X} is not valid UTF-8",
            Label(Span(source, start, start + 1)),
            help="save the file as UTF-8",
        )
        return tree.Spec(source, (), (), frozenset()), [finding]
    return parse(source)


@functools.cache
def read_standard(path: Path) -> tree.Spec:
    """For a spec that is part of irdef. Each declaration is parsed when it is first asked for.

    Such a spec has no errors, and only its declarations start a line with a word.
    """
    source = Source(path, path.read_text(encoding="utf-8"))

    def heading(match: re.Match[str]) -> tree.Heading:
        above = max(match.start() - 1, 0)  # the end of the line before its comments
        name = tree.Name(Span(source, *match.span(2)), match[2])
        declaration = functools.cache(lambda: _Reader(source, above).sound_declaration())
        return tree.Heading(match[1], name, declaration)

    headings = tuple(map(heading, _HEADING.finditer(source.text)))
    return tree.Spec(source, headings, _comments(source), frozenset())


def parse(source: Source) -> tuple[tree.Spec, list[Diagnostic]]:
    """Whatever parses, and a finding for each statement that does not."""
    reader = _Reader(source)
    return reader.spec(), reader.diagnostics


def _heading(node: tree.Declaration) -> tree.Heading:
    match node:
        case tree.Implement():
            return tree.Heading("implement", node.interface, lambda: node)
        case tree.Extend():
            return tree.Heading("extend", node.names[0], lambda: node)
        case tree.Definition() | tree.Simple():
            keyword = node.keyword
        case tree.Enum():
            keyword = "flags" if node.is_flags else "enum"
        case tree.Function():
            keyword = "hook fn" if node.is_hook else "fn"
        case _:
            keyword = _KEYWORD_OF[type(node)]
    return tree.Heading(keyword, node.name, lambda: node)


def _comments(source: Source) -> tuple[Span, ...]:
    return tuple(Span(source, *each.span()) for each in _COMMENTS.finditer(source.text) if each[1])


class _Reader:
    def __init__(self, source: Source, position: int = 0) -> None:
        self.source = source
        self.text = source.text
        self.diagnostics: list[Diagnostic] = []
        self._builder = StatementBuilder(self.diagnostics)
        self._whole = self._span(0, len(self.text))
        self._position = position  # where the last statement ended
        self._ending = ""  # the token that ended it

    def spec(self) -> tree.Spec:
        headings = []
        lost_names = set()
        while (start := self._next_start()) < len(self.text):
            if declaration := self._declaration(start):
                headings.append(_heading(declaration))
            elif name := _DECLARED_NAME.match(self.text, start):
                lost_names.add(name[1])
        return tree.Spec(
            self.source, tuple(headings), _comments(self.source), frozenset(lost_names)
        )

    def sound_declaration(self) -> tree.Declaration:
        """The next one, in a spec that is part of irdef."""
        declaration = self._declaration(self._next_start())
        for finding in self.diagnostics:
            line, _ = self.source.position(finding.primary.span.start)
            raise ValueError(f"{self.source.path}:{line}: {finding.message}")
        assert declaration
        return declaration

    def _declaration(self, start: int) -> tree.Declaration | None:
        head: tree.Declaration | None = self._statement("declaration", start)
        if self._ending != "{":
            return head
        if head is None:
            keyword = errors.found_at(self.text, start)
            if keyword in errors.DECLARATION_WORDS:
                self._body(_BODY_RULES.get(keyword, "item"), start)  # for its own errors
            else:
                self._skip_body()
            return None
        rule, field = {tree.Enum: ("case", "cases"), tree.Table: ("row", "rows")}.get(
            type(head), ("item", "body")
        )
        body, is_whole = self._body(rule, start)
        changes: dict[str, Any] = {field: body, "span": self._span(start, self._position)}
        if isinstance(head, tree.Definition | tree.Extend):
            changes["is_whole"] = is_whole
        elif not is_whole:
            return None
        return attrs.evolve(head, **changes)

    def _body(self, rule: str, owner: int) -> tuple[tuple[tree.Statement, ...], bool]:
        """The statements up to the closing brace, and whether that is all of them."""
        brace = self._span(self._position - 1, self._position)
        statements = []
        is_whole = True
        while self._ending != "}":
            start = self._next_start()
            if self.text.startswith("}", start):
                self._position = start + 1
                break
            if self._has_left(owner, start) and self._cursor(rule, start).run() is None:
                self._report_open_brace(brace)
                break
            if statement := self._statement(rule, start):
                statements.append(statement)
            else:
                is_whole = False
                if self._ending == "{":
                    self._skip_body()
        return tuple(statements), is_whole

    def _has_left(self, owner: int, start: int) -> bool:
        """Whether the layout says that the body of the declaration at `owner` is over."""
        if start == len(self.text):
            return True
        is_declaration = _DECLARATION.match(self.text, start) is not None
        return is_declaration and self._column(start) <= self._column(owner)

    def _report_open_brace(self, brace: Span) -> None:
        if self._position == len(self.text) and not self._ending:
            return  # the last error took the rest of the file, and maybe the brace
        end = self._span(self._position, self._position)
        fix = Fix.unsafe("close it", Edit(end, "\n}"))
        self.diagnostics.append(
            Diagnostic(Code.SYNTAX, "this `{` is never closed", Label(brace), fix=fix)
        )

    def _statement(self, rule: str, start: int) -> Any:
        """The statement, or None once it is reported and passed over."""
        doc = self._doc(start)
        line = _LINE.match(self.text, start)
        if line and (parsed := whole(rule, line[0])):
            within = self._span(*line.span())
            self._position, self._ending = line.end(), ";"
        else:
            within, parsed = self._whole, self._parsed(self._cursor(rule, start))
        try:
            statement = parsed and self._builder.build(within, parsed)
        except StatementError as error:
            self.diagnostics.append(error.diagnostic)
            return None
        return attrs.evolve(statement, doc=doc) if statement and doc else statement

    def _parsed(self, cursor: Cursor) -> Tree[Token] | None:
        parsed = cursor.run()
        if parsed is None:
            error, is_mended = self._mend(cursor)
            self.diagnostics.append(error.diagnostic)
            parsed = cursor.run() if is_mended else None
        if parsed is None:
            self._skip_statement(cursor)
        else:
            self._position, self._ending = cursor.end, str(cursor.last)
        return parsed

    def _doc(self, start: int) -> str:
        above = self.text[self._position : start]
        lines = _DOC_LINE.findall(above if self._position else "\n" + above)
        return "\n".join(line.rstrip() for line in lines)

    def _mend(self, cursor: Cursor) -> tuple[StatementError, bool]:
        """The error, and whether the cursor can go on as if the author had made a plain fix."""
        expected = cursor.expected()
        if ending := self._missing_ending(cursor, expected):
            terminal, text = ending
            place = self._span(cursor.end, cursor.end)
            fix = Fix.unsafe(f"add `{text}`", Edit(place, " {" if text == "{" else text))
            cursor.supply(terminal, text, cursor.end, cursor.end)
            return StatementError(place, f"a `{text}` is missing here", fix=fix), True
        error = errors.explain(cursor)
        if keyword := errors.misspelt_keyword(cursor, expected):
            span = error.diagnostic.primary.span
            cursor.supply(*keyword, span.start, span.end)
        return error, keyword is not None

    def _missing_ending(self, cursor: Cursor, expected: set[str]) -> tuple[str, str] | None:
        start = cursor.next_start
        found = errors.found_at(self.text, start)
        is_new_line = "\n" in self.text[cursor.end : start]
        if errors.is_division(cursor, expected):
            return None
        if cursor.rule == "case":
            if "RBRACE" not in expected or (found and not found.isidentifier()):
                return None
            is_over = not found or _DECLARATION.match(self.text, start)
            return ("RBRACE", "}") if is_over else ("COMMA", ",")
        is_statement = _STATEMENT.match(self.text, start) is not None
        if not (found in ("", "}") or is_statement or (is_new_line and found.isidentifier())):
            return None
        is_inside = is_new_line and found and self._column(start) > self._column(cursor.start)
        if "LBRACE" in expected and is_inside:
            return "LBRACE", "{"
        return ("SEMICOLON", ";") if "SEMICOLON" in expected else None

    def _skip_statement(self, cursor: Cursor) -> None:
        """Pass to the statement's end, or to what looks like the start of the next one."""
        self._position, self._ending = len(self.text), ""
        is_top = cursor.rule == "declaration"
        parentheses = 0
        for mark in _LANDMARKS.finditer(self.text, cursor.start):
            text = mark[0]
            parentheses += (text == "(") - (text == ")")
            if mark.end() <= cursor.end:
                continue
            if text[0] == "\n" or (text == "}" and not is_top):
                self._position = mark.start()
                return
            is_comma = text == "," and cursor.rule == "case" and parentheses <= 0
            if text in ";{}" or is_comma or (text[:2] == "/*" and cursor.last is None):
                self._position, self._ending = mark.end(), text
                return

    def _skip_body(self) -> None:
        depth = 1
        start, self._position, self._ending = self._position, len(self.text), ""
        for mark in _LANDMARKS.finditer(self.text, start):
            depth += (mark[0] == "{") - (mark[0] == "}")
            if depth == 0:
                self._position = mark.end()
                return

    def _cursor(self, rule: str, start: int) -> Cursor:
        return Cursor(rule, self._whole, self.text, start)

    def _next_start(self) -> int:
        return end_of(BLANK, self.text, self._position)

    def _column(self, offset: int) -> int:
        return self.source.position(offset)[1]

    def _span(self, start: int, end: int) -> Span:
        return Span(self.source, start, end)
