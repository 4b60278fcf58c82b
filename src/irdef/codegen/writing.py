"""A function that prints, in which neighbouring pieces make one call of the runtime's `write`."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .frame import Frame
from .literals import string
from .wrapping import has_outermost

_DEEPEST_INLINE = 2  # conditions inside conditions


class Piece(NamedTuple):
    code: str
    depth: int = 0
    text: str | None = None  # if it is constant


class Run(NamedTuple):
    """What a part of a format prints: some statements, and then some pieces."""

    lines: list[str]
    pieces: list[Piece]

    @property
    def is_piece(self) -> bool:
        return not self.lines and all(each.depth < _DEEPEST_INLINE for each in self.pieces)

    @property
    def code(self) -> str:
        codes = [each.code for each in self.pieces] or ['""']
        return f"[{', '.join(codes)}]" if codes[1:] else _atom(codes[0])


class Writer(Frame):
    _pending: tuple[Piece, ...] = ()

    def text(self, text: str) -> None:
        if self._pending and (before := self._pending[-1].text):
            self._pending, text = self._pending[:-1], before + text
        self._pending += (Piece(string(text), text=text),) if text else ()

    def put(self, code: str, depth: int = 0) -> None:
        self._pending += (Piece(code, depth),)

    def flush(self) -> None:
        pieces, self._pending = self._pending, ()
        if len(pieces) == 1 and pieces[0].text:
            self.line(f"printer.write({pieces[0].code})")
        elif pieces:
            self.line(self.call("write", "printer", *(each.code for each in pieces)))

    def statement(self, code: str) -> None:
        self.flush()
        self.line(code)

    @contextlib.contextmanager
    def branch(self, header: str) -> Iterator[None]:
        self.flush()
        with self.block(header):
            yield
            self.flush()

    def recorded(self, write: Callable[[], None]) -> Run:
        outer, self._pending = self._pending, ()
        with self.apart() as lines:
            write()
        run, self._pending = Run(lines, list(self._pending)), outer
        return run

    def play(self, run: Run) -> None:
        for line in run.lines:
            self.statement(line)
        for piece in run.pieces:
            self.text(piece.text) if piece.text else self.put(piece.code, piece.depth)

    def choose(self, condition: str, then: Run, otherwise: Run | None = None) -> None:
        """A conditional piece if both sides are pieces, and else an `if` statement."""
        otherwise = otherwise or Run([], [])
        if then.is_piece and otherwise.is_piece:
            depth = max((each.depth for each in then.pieces + otherwise.pieces), default=0)
            return self.put(conditional(condition, then.code, otherwise.code), depth + 1)
        self.flush()
        self.branches(condition, self._statements(then), self._statements(otherwise))

    def _statements(self, run: Run) -> list[str]:
        with self.apart() as lines:
            self.play(run)
            self.flush()
        return lines


def conditional(condition: str, then: str, otherwise: str = '""') -> str:
    return f"{then} if {_atom(condition)} else {otherwise}"


def _atom(code: str) -> str:
    return f"({code})" if has_outermost(code, "if") else code
