"""Runs a function once for each way in which its choices can fall."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TypeVar

from .logic import Condition, not_

T = TypeVar("T")


class Path:
    """The choices of one run, and what they take for granted."""

    def __init__(self, start: Sequence[int] = ()) -> None:
        self.assumptions: list[Condition] = []
        self.choices: list[tuple[int, int]] = []  # which, and of how many
        self._start = start
        self._decided: dict[int, tuple[Condition, bool]] = {}

    def choose(self, options: Sequence[T]) -> T:
        depth = len(self.choices)
        chosen = self._start[depth] if depth < len(self._start) else 0
        self.choices.append((chosen, len(options)))
        return options[chosen]

    def decide(self, condition: Condition) -> bool:
        if isinstance(condition, bool):
            return condition
        if condition.get_id() not in self._decided:
            answer = self.choose((False, True))
            self._decided[condition.get_id()] = condition, answer
            self.assumptions.append(condition if answer else not_(condition))
        return self._decided[condition.get_id()][1]


def paths() -> Iterator[Path]:
    """Each is to be run to its end before the next is taken."""
    start: list[int] = []
    while True:
        yield (path := Path(start))
        choices = path.choices
        while choices and choices[-1][0] == choices[-1][1] - 1:
            choices.pop()
        if not choices:
            return
        start = [*(chosen for chosen, _ in choices[:-1]), choices[-1][0] + 1]
