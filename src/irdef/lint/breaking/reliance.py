"""What the proofs about a new version took to mean the same as in the old."""

from __future__ import annotations

import collections

from irdef.model.kinds import Kind

from ..logic import Term

BOTH = frozenset([True, False])
ANY_TRAIT = "a trait whose name is computed"
_MONOTONE = ("and", "or", "ALL", "ANY")


class Reliance:
    """Terms know members, interfaces and traits only by name, so those need proofs of their own.

    Each name has the answers that must be kept: True if what had it must still have it, False if
    what lacked it must still lack it, and both for a value.
    """

    def __init__(self) -> None:
        self.members: set[tuple[str, Kind]] = set()  # new names, and what they are read from
        self.answers: dict[tuple[str, str], set[bool]] = collections.defaultdict(set)
        self._seen: set[tuple[Term, bool]] = set()

    def add(self, term: Term, is_goal: bool) -> None:
        pending = [(term, True)] if is_goal else [(term, True), (term, False)]
        while pending:
            if (next_ := pending.pop()) in self._seen:
                continue
            self._seen.add(next_)
            term, answer = next_
            if name := _name(term):
                self.answers[name].add(answer)
            for index, part in enumerate(term.parts):
                if term.head in _MONOTONE or (term.head == "each" and index == 0):
                    pending.append((part, answer))
                elif term.head == "not":
                    pending.append((part, not answer))
                else:
                    pending += ((part, each) for each in BOTH)
            if term.head == "call":
                pending += ((body, each) for body in term.value for each in BOTH)


def _name(term: Term) -> tuple[str, str] | None:
    match term.head, term.value, term.parts:
        case ("member", name, _) | ("has value", ("member", name), _):
            return "member", name
        case "is", class_, _:
            return "class", class_.name
        case "HAS_TRAIT", _, (_, name):
            return "trait", name.value if name.head == "constant" else ANY_TRAIT
    return None
