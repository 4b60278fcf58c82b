"""`// irdef: allow(CODE, ...) reason`: a finding that the author has seen and accepts."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator, Set

import attrs

from irdef.diagnostics import Code, Diagnostic, Fix, Label, Severity, Span
from irdef.diagnostics.phrases import suggest
from irdef.parser import tree
from irdef.parser.outline import children, count_before, statements_at

from .edits import removal
from .selection import RULES

_OPENING = re.compile(r"//\s*irdef\s*:")
_ALLOW = re.compile(rf"{_OPENING.pattern}\s*allow\s*\((?P<codes>[^()]*)\)(?P<reason>.*)")
_NAME = re.compile(r"[^\s,]+")


@attrs.define
class _Allowance:
    code: Code
    name: Span
    comment: Span
    is_alone: bool  # the comment names no other code
    is_used: bool = False


class Suppressions:
    """Those of one file. One on the `dialect` statement holds for all of it."""

    def __init__(self, spec: tree.Spec, name: Span) -> None:
        self._spec = spec
        self._header = statements_at(spec, name.start)[0] if name.source is spec.source else None
        self._allowances: dict[tree.Statement | None, list[_Allowance]] = {}
        self.errors: list[Diagnostic] = []
        for comment in spec.comments:
            if _OPENING.match(comment.text):
                self._allowances.setdefault(self._subject(comment), []).extend(self._read(comment))

    def allows(self, code: Code, span: Span) -> bool:
        """Whether a finding there is accepted. The nearest comment that says so counts as used."""
        around = reversed(statements_at(self._spec, span.start))
        for statement in filter(None, (*around, self._header)):
            for allowance in self._allowances.get(statement, ()):
                if allowance.code is code:
                    allowance.is_used = True
                    return True
        return False

    def unused(self, checked: Collection[Code], replaced: Set[Span]) -> Iterator[Diagnostic]:
        """A statement that an extension replaces is not checked, so it may need its comment."""
        here = [span for span in replaced if span.source is self._spec.source]
        unchecked = {each for span in here for each in statements_at(self._spec, span.start)}
        for statement, allowances in self._allowances.items():
            if statement and here:
                around = statements_at(self._spec, statement.span.start)
                is_gone = any(each.span in replaced for each in around)
                if is_gone or statement in unchecked or statement is self._header:
                    continue
            for each in allowances:
                if each.code in checked and not each.is_used:
                    fix = Fix.safe("remove the comment", removal(each.comment))
                    yield Diagnostic(
                        Code.UNUSED_SUPPRESSION,
                        f"there is no `{each.code.value}` finding here to allow",
                        Label(each.name),
                        help=None if each.is_alone else "remove it from the list",
                        fix=fix if each.is_alone else None,
                        severity=Severity.WARNING,
                    )

    def _read(self, comment: Span) -> Iterator[_Allowance]:
        source = comment.source
        found = _ALLOW.match(source.text, comment.start, comment.end)
        names = list(_NAME.finditer(source.text, *found.span("codes"))) if found else []
        if not found or not names:
            self._error("this comment names no finding to allow", comment)
            return
        if not any(map(str.isalnum, found["reason"])):
            self._error("this suppression gives no reason", comment)
        known = [rule.code.value for rule in RULES]
        for name in names:
            span = Span(source, *name.span())
            if name[0] in known:
                yield _Allowance(Code(name[0]), span, comment, is_alone=len(names) == 1)
            elif any(name[0] == code.value for code in Code):
                self._error(f"`{name[0]}` cannot be allowed", span, "mend what it reports")
            else:
                hint = "`irdef explain` lists the findings"
                fix = suggest(span, name[0], known)
                self._error(f"there is no finding named `{name[0]}`", span, hint, fix)

    def _error(
        self,
        message: str,
        span: Span,
        help: str = "write `// irdef: allow(CODE) why this is fine`",
        fix: Fix | None = None,
    ) -> None:
        self.errors.append(
            Diagnostic(Code.INVALID_SUPPRESSION, message, Label(span), (), help, fix)
        )

    def _subject(self, comment: Span) -> tree.Statement | None:
        """The statement whose line a comment ends, or the one below it, or the one around it."""
        source = comment.source
        around = statements_at(self._spec, comment.start)
        level = children(around[-1]) if around else self._spec.declarations
        count = count_before(level, comment.start)
        line_start = source.line_starts[source.position(comment.start)[0] - 1]
        if not source.text[line_start : comment.start].strip():
            if count < len(level):
                return level[count]
        elif count and level[count - 1].span.end > line_start:
            return level[count - 1]
        return around[-1] if around else None
