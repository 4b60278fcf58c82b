"""A function that prints, in which neighbouring pieces of text make one call."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator

from .frame import Frame
from .literals import string

_LONGEST_WRITE = 72
_WIDEST = 84  # with the text that follows the last value


class Writer(Frame):
    _pending: tuple[tuple[str, bool], ...] = ()  # text, or code for text

    def text(self, text: str) -> None:
        if text and sum(len(piece) + 2 for piece, _ in self._pending) + len(text) > _WIDEST:
            self.flush()
        self._pending += ((text, False),) if text else ()

    def put(self, code: str) -> None:
        """Print the text that some code gives."""
        # Python 3.11 allows none of these characters in an f-string's expression.
        if len(code) > _LONGEST_WRITE or any(character in code for character in "\"'\\#{:!"):
            self.statement(f"printer.write({code})")
            return
        if sum(len(piece) + 2 for piece, _ in self._pending) + len(code) > _LONGEST_WRITE:
            self.flush()
        self._pending += ((code, True),)

    def flush(self) -> None:
        pieces, self._pending = self._pending, ()
        if len(pieces) == 1 and pieces[0][1]:
            self.line(f"printer.write({pieces[0][0]})")
        elif any(is_code for _, is_code in pieces):
            parts = (
                f"{{{piece}}}" if is_code else piece.replace("{", "{{").replace("}", "}}")
                for piece, is_code in pieces
            )
            self.line(f"printer.write(f{string(''.join(parts))})")
        elif pieces:
            self.line(f"printer.write({string(''.join(piece for piece, _ in pieces))})")

    def statement(self, code: str) -> None:
        self.flush()
        self.line(code)

    @contextlib.contextmanager
    def branch(self, header: str) -> Iterator[None]:
        self.flush()
        with self.block(header):
            yield
            self.flush()

    def when(self, condition: str | None) -> contextlib.AbstractContextManager[None]:
        return self.branch(f"if {condition}") if condition else contextlib.nullcontext()
