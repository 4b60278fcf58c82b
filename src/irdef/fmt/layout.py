"""Lays out a spec: its statements in their order, with the comments and blank lines between."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from irdef.diagnostics import Diagnostic, Source, render_text
from irdef.diagnostics.source import BOM, LINE_END, normalized
from irdef.parser import parse, tree
from irdef.parser.cursor import BLANK, end_of
from irdef.parser.outline import children

from .words import Comment, Word, comments_in, read_words
from .wrapping import STEP, WIDTH, wrap

_BODY_RULES: dict[type, str] = {tree.Enum: "case", tree.Table: "row"}


class UnreadableSpec(ValueError):
    """A spec with syntax errors has no layout."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(render_text(diagnostics))
        self.diagnostics = diagnostics


def format_spec(text: str, path: Path = Path("<spec>")) -> str:
    """A BOM stays, and every line ends as the first does. `path` is only for errors."""
    source = Source(path, normalized(text))
    spec, findings = parse(source)
    if findings:
        raise UnreadableSpec(findings)
    layout = _Layout(source)
    layout.add_statements(spec.declarations, "declaration", 0)
    layout.add_comments(len(source.text), 0)
    line_end = LINE_END.search(text)
    laid_out = "".join(f"{line}\n" for line in layout.lines)
    return BOM * text.startswith(BOM) + laid_out.replace("\n", line_end[0] if line_end else "\n")


class _Layout:
    def __init__(self, source: Source) -> None:
        self.lines: list[str] = []  # a wrapped statement is one entry
        self._source = source
        self._text = source.text
        self._position = 0  # all before this is laid out
        self._is_first = True  # nothing is in the file or the body yet
        self._needs_blank = False

    def add_statements(self, statements: Sequence[tree.Statement], rule: str, indent: int) -> None:
        for statement in statements:
            start = statement.span.start
            head, ending, end = self._head(rule, start, indent)
            if ending == "{" and (whole := self._on_one_line(statement, head, end)):
                head, ending, end = whole, "}", statement.span.end
            self._needs_blank |= ending == "{"
            self._add(" " * indent + head, self.add_comments(start, indent))
            self._position = end
            if rule == "case":
                self._end_case()
            elif ending == "{":
                self._add_body(statement)

    def add_comments(self, end: int, indent: int) -> bool:
        """Those up to an offset. Gives whether a blank line follows them."""
        self._add_each(comments_in(self._text, self._position, end), indent)
        gap = self._text[self._position : end]
        return gap.count("\n", len(gap.rstrip())) > 1

    def _add_each(self, comments: Sequence[Comment], indent: int) -> None:
        for comment in comments:
            if comment.has_own_line:
                self._add(" " * indent + comment.text, comment.follows_blank)
            else:
                self.lines[-1] += " " * STEP + comment.text

    def _add(self, line: str, follows_blank: bool) -> None:
        if (follows_blank or self._needs_blank) and not self._is_first:
            self.lines.append("")
        self.lines.append(line)
        self._is_first = self._needs_blank = False

    def _add_body(self, owner: tree.Statement) -> None:
        self._is_first = True
        self.add_statements(children(owner), _BODY_RULES.get(type(owner), "item"), STEP)
        self.add_comments(owner.span.end - 1, STEP)
        self._add("}", follows_blank=False)
        self._position, self._needs_blank = owner.span.end, True

    def _end_case(self) -> None:
        """Every case gets a comma."""
        comma = end_of(BLANK, self._text, self._position)
        if self._text[comma] == ",":
            # Moved past the comma, a comment could become the next case's doc comment.
            if comments := comments_in(self._text, self._position, comma):
                self._add_each(comments, STEP)
                self.lines.append(" " * STEP)
            self._position = comma + 1
        self.lines[-1] += ","

    def _on_one_line(self, statement: tree.Statement, head: str, end: int) -> str | None:
        """An empty body, or an enum that is short and has no comments."""
        inside = self._text[end : statement.span.end - 1]
        if not inside.strip():
            return head + "}"
        if not isinstance(statement, tree.Enum):
            return None
        cases = []
        for case in statement.cases:
            text, _, case_end = self._head("case", case.span.start, 0)
            if "//" in self._text[end : case.span.start]:
                return None
            cases.append(text)
            end = case_end
        line = f"{head} {', '.join(cases)} }}"
        has_comment = "//" in self._text[end : statement.span.end]
        return None if has_comment or "\n" in line or len(line) > WIDTH else line

    def _head(self, rule: str, start: int, indent: int) -> tuple[str, str, int]:
        """A statement without its body: its text, its last token, and where it ended."""
        found = read_words(self._source, rule, start)
        assert found is not None
        words, end = found
        written, text = self._text[start:end], wrap(words, indent)
        # No word is reserved, so spacing decides what `not [x]` or `1 .x` means.
        if text != written and not self._reads_as(text, rule, words):
            text = written
        return text, words[-1].text, end

    def _reads_as(self, text: str, rule: str, words: Sequence[Word]) -> bool:
        found = read_words(Source(self._source.path, f"{text},"), rule, 0)
        return found is not None and [(word.terminal, word.rule) for word in found[0]] == [
            (word.terminal, word.rule) for word in words
        ]
