"""A spec that is being written. A line that irdef refuses can give way to a weaker one."""

from __future__ import annotations

import json
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator

import attrs

from irdef.model.naming import module_name

from .notes import Gap, Note
from .records import Record

_WIDTH = 92
_HEADING = re.compile(r"^(?:hook |interface )?(\w+) ([\w.$]+)", re.MULTILINE)
_CLASSES = ("op", "type", "attr")
_NO_HELPERS = ("", "dialect", "import", "extend", "implement", "pattern", *_CLASSES)


@attrs.define(eq=False)
class Line:
    """A statement, with the note that marks it. Either may be missing."""

    code: str = ""
    note: Note | None = None
    fallback: Callable[[str], Line] | None = None  # takes the reason for the refusal
    stub: str = ""  # the Python functions that a hook in its place would need
    allowed: dict[str, str] = attrs.Factory(dict)  # the findings to suppress, with their messages

    def become(self, other: Line) -> None:
        for field in attrs.fields(Line):
            setattr(self, field.name, getattr(other, field.name))

    def comments(self) -> Iterator[str]:
        if self.note:
            text = f"ODS: {one_line(self.note.message)}"
            lines = textwrap.wrap(text, _WIDTH, break_long_words=False, break_on_hyphens=False)
            yield from (f"// {'  ' * bool(number)}{line}" for number, line in enumerate(lines))
        for code, message in self.allowed.items():
            yield f"// irdef: allow({code}) so it is in ODS: {one_line(message)}"

    def render(self) -> list[str]:
        return [*self.comments(), *filter(None, [self.code])]


@attrs.define(eq=False)
class Definition:
    subject: str  # how the report names it
    head: Line
    body: list[Line] | None = None  # None if the head is the whole statement
    doc: str = ""

    @property
    def declares(self) -> tuple[str, str]:
        """Its keyword and its name, which are empty if it is only a note."""
        found = _HEADING.search(self.head.code)
        return (found[1], found[2]) if found else ("", "")

    @property
    def lines(self) -> list[Line]:
        return [self.head, *(self.body or ())]


@attrs.define(eq=False)
class Draft:
    dialect: str
    imported: list[Definition]  # the `dialect` statement comes first
    imports: list[str]
    completion: list[Definition] = attrs.Factory(list)
    completion_hooks: str = ""

    @property
    def definitions(self) -> list[Definition]:
        """Without the helpers that the completion replaces."""
        replaced = helper_names(each.declares for each in self.completion)
        kept = (d for d in self.imported if not helper_names([d.declares]) & replaced)
        return [*kept, *self.completion]

    @property
    def stubs(self) -> list[str]:
        lines = (line for definition in self.definitions for line in definition.lines)
        return list(dict.fromkeys(line.stub for line in lines if line.stub))

    def render(self) -> tuple[str, list[Line]]:
        """The text, and for each of its lines where it came from."""
        rows: list[tuple[str, Line]] = []
        header, *others = self.definitions
        if self.stubs or self.completion_hooks:
            setting = Line(f'hooks ".{module_name(self.dialect)}_hooks";')
            header = attrs.evolve(header, body=[setting, *(header.body or ())])
        for definition in (header, *others):
            head = definition.head
            texts = [f"/// {line}".rstrip() for line in definition.doc.splitlines()]
            texts = [*head.comments(), *texts, *filter(None, [head.code])]
            body = [(text, line) for line in definition.body or () for text in line.render()]
            if definition.body is not None:
                texts[-1] += " {" if body else ";"
            rows += [(text, head) for text in texts]
            rows += [*body, ("}", head)] if body else []
            rows.append(("", head))
        origins = [line for text, line in rows for _ in text.split("\n")]
        return "\n".join(text for text, _ in rows), origins


def dispensable(code: str) -> Line:
    def fallback(reason: str) -> Line:
        return Line(note=Note(Gap.DIFFERENCE, f"left out: {code} ({reason})"))

    return Line(code, fallback=fallback)


def helper_names(declarations: Iterable[tuple[str, str]]) -> set[str]:
    """Of these keywords and names, the names that replace an earlier declaration."""
    return {name for keyword, name in declarations if keyword not in _NO_HELPERS}


def one_line(text: str) -> str:
    return " ".join(_printable(text).split())


def _printable(text: str) -> str:
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f\x85\u2028\u2029]", "", text)


def cpp_text(code: str) -> str:
    return one_line(re.sub(r"(?<![\w>])(::)?((mlir|llvm)::)+", "", code))


def quoted(text: str) -> str:
    return json.dumps(one_line(text), ensure_ascii=False)


def doc_of(record: Record) -> str:
    summary = one_line(record.text("summary"))
    summary = summary[:1].upper() + summary[1:] + "." * summary[-1:].isalnum()
    first, _, rest = _printable(record.text("description")).expandtabs().partition("\n")
    description = f"{first.strip()}\n{textwrap.dedent(rest)}".strip()
    return "\n\n".join(filter(None, (summary, description)))
