"""Where half-typed text stands, which the parser cannot say of a statement that it drops."""

from __future__ import annotations

import re

import attrs

_MARK = re.compile(r'"""|//|\\.|[\s\S]')
_CLOSERS = {"(": ")", "[": "]", "<": ">", "{": "}"}
_QUOTES = ('"', '"""')
_OWNER = re.compile(r"interface \w+|\w*")


@attrs.define
class Unfinished:
    """The statement that some text ends in."""

    owner: str | None = None  # the keyword of the definition around it
    text: str = ""  # without comments
    closers: list[str] = attrs.Factory(list)  # innermost last
    is_prose: bool = False  # the text ends in a comment or a literal

    @property
    def is_format(self) -> bool:
        return re.match(r'format\s*"', self.text) is not None

    def read(self, text: str) -> Unfinished:
        prose_end = None
        for mark in _MARK.findall(text):
            if prose_end:
                prose_end = None if mark in (prose_end, "\n") else prose_end
                if mark == "\n":
                    self._add(mark)
            elif mark == "//" and not self._is_quoted():
                prose_end = "\n"
            elif mark == "`" and self.is_format:
                prose_end = "`"
                self.text += " "
            else:
                self._add(mark)
        self.is_prose = prose_end is not None
        return self

    def _is_quoted(self) -> bool:
        return any(quote in self.closers for quote in _QUOTES)

    def _add(self, mark: str) -> None:
        is_attached = self.text[-1:].isalnum()
        if mark in (";", "{", "}") and not self._is_quoted():
            if mark != ";":
                owner = _OWNER.match(" ".join(self.text.split()).removeprefix("extend "))
                self.owner = owner[0] if owner and mark == "{" else None
            self.text, self.closers = "", []
            return
        if mark in _QUOTES and mark in self.closers:
            del self.closers[self.closers.index(mark) :]
        elif self.closers and self.closers[-1][0] == mark != '"':
            self.closers.pop()
        elif mark == "\n" and '"' in self.closers:  # a string that was left open
            self.text, self.closers = "", []
        elif mark in _QUOTES:
            self.closers.append(mark)
        elif self.is_format and mark in ("(", "<"):
            self.closers.append(">()" if mark == "<" else ")" if is_attached else ")?")
        elif mark in _CLOSERS and (mark != "<" or is_attached):
            self.closers.append(_CLOSERS[mark])
        self.text = (self.text + mark).lstrip()
