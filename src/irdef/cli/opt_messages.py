"""The errors of `irdef opt`: each a place, a text and an excerpt of the input."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irdef.runtime import FileLineColLoc, IRError, Location, ValidationError

_EXCERPT_REACH = 100  # characters shown on each side of the caret


class Message(NamedTuple):
    text: str
    file: str | None = None
    line: int = 0
    column: int = 0  # in bytes, from 1
    kind: str = "error"


def messages_of(error: IRError) -> list[Message]:
    """One message for each fault that `error` reports, and after it any notes."""
    if isinstance(error, ValidationError):
        return [_message(f"'{op.name}' op {text}", op.location) for op, text in error.violations]
    notes = [_message(*each)._replace(kind="note") for each in error._notes]
    others = (message for other in error._others for message in messages_of(other))
    return [_message(error.message, error.location), *(n for n in notes if n.file), *others]


def _message(text: str, location: Location | None) -> Message:
    place = None if location is None else next(location.walk(FileLineColLoc), None)
    return Message(text) if place is None else Message(text, place.file, place.line, place.column)


def render(message: Message, file: str, lines: Sequence[str]) -> str:
    """`file:line:column: error: text`, and the line with a caret if it is one of `lines`."""
    if message.file is None:
        return f"{file}: {message.kind}: {_printable(message.text)}\n"
    head = f"{message.file}:{message.line}:{message.column}: {message.kind}: {message.text}"
    if message.file != file or not 1 <= message.line <= len(lines):
        return f"{_printable(head)}\n"
    line = lines[message.line - 1].removesuffix("\r").encode(errors="surrogateescape")
    split = max(message.column - 1, 0)
    before, after = (part.decode(errors="replace") for part in (line[:split], line[split:]))
    if len(before) > _EXCERPT_REACH:
        before = f"...{before[-_EXCERPT_REACH:]}"
    if len(after) > _EXCERPT_REACH:
        after = f"{after[:_EXCERPT_REACH]}..."
    excerpt = _printable((before + after).expandtabs())
    return f"{_printable(head)}\n{excerpt}\n{' ' * len(before.expandtabs())}^\n"


def _printable(text: str) -> str:
    """The input's control characters and stray bytes must not reach a terminal."""
    return "".join([char if char.isprintable() or char == "\n" else "?" for char in text])
