"""Refutes a formula by cases: assume one of its tests, simplify the rest, and go on."""

from __future__ import annotations

from .terms import FALSE, TRUE, Class, Term, conjunction, make

_BUDGET = 100_000  # terms visited in one proof


def implies(premise: Term, conclusion: Term) -> bool:
    """What the two have in common costs nothing, so a large table can gain or widen a row."""
    facts = dict.fromkeys(_parts(premise, "and"))
    for goal in _parts(conclusion, "and"):
        if goal not in facts:
            ways = set(_parts(goal, "or"))
            rest = (make("or", *(p for p in _parts(fact, "or") if p not in ways)) for fact in facts)
            if not is_impossible(make("and", *rest, make("not", goal))):
                return False
    return True


def _parts(term: Term, head: str) -> tuple[Term, ...]:
    return term.parts if term.head == head else (term,)


def is_impossible(formula: Term) -> bool:
    spent = 0
    cases: list[tuple[Term, Term, tuple[Term, ...]]] = [(TRUE, formula, ())]
    while cases:
        test, formula, assumed = cases.pop()
        if test is not TRUE:
            assumption = _Assumption(test)
            # What was assumed before goes back into the formula if it now says something new.
            changed = [new for old in assumed if (new := assumption.apply(old)) is not old]
            formula = conjunction([*changed, assumption.apply(formula)])
            assumed = (*(old for old in assumed if assumption.apply(old) is old), test)
            spent += len(assumption.seen)
        if formula is TRUE or spent > _BUDGET:
            return False
        if formula is not FALSE:
            test, is_forced = _next_test(formula)
            tests = [test] if is_forced else [make("not", test), test]
            cases += ((each, formula, assumed) for each in tests)
    return True


def _next_test(formula: Term) -> tuple[Term, bool]:
    for part in _parts(formula, "and"):
        if part.head != "or":
            return part, True
    while formula.head in ("and", "or"):
        formula = formula.parts[0]
    return formula, False


class _Assumption:
    def __init__(self, test: Term) -> None:
        self._holds = test.head != "not"
        self._test = test if self._holds else test.parts[0]
        self.seen = {self._test: TRUE if self._holds else FALSE}
        if test.head == "==":
            self.seen[test.parts[0]] = test.parts[1]
        # A term can change only if it holds the test's first part, or is about all of a list.
        first = self._test.parts[0] if self._test.parts else self._test
        self._oldest = 0 if self._test.head == "ALL" else first.age

    def apply(self, term: Term) -> Term:
        if term.age < self._oldest:
            return term
        if term not in self.seen:
            parts = tuple(map(self.apply, term.parts))
            simpler = term if parts == term.parts else make(term.head, *parts, value=term.value)
            verdict = self._decide(simpler)
            self.seen[term] = simpler if verdict is None else TRUE if verdict else FALSE
        return self.seen[term]

    def _decide(self, term: Term) -> bool | None:
        known = self._test
        if known.head == term.head == "ALL" and self._holds:
            return _every_follows(known.parts[0], term.parts[0]) or None
        if known.parts != term.parts:
            return None
        if known.head == term.head == "is":
            if self._holds:
                return _is_also(known.value, term.value)
            return False if _is_also(term.value, known.value) else None
        if self._holds and {known.head, term.head} <= {"at most", "at least"}:
            limit, other = known.value[:2], term.value[:2]
            if known.head == term.head:
                return (limit <= other if known.head == "at most" else limit >= other) or None
            return False if (limit < other if known.head == "at most" else limit > other) else None
        return None


def _is_also(known: Class, asked: Class) -> bool | None:
    if asked.name == known.name or asked.name in known.bases:
        return True
    return None if known.is_open or asked.is_addable else False


def _every_follows(known: Term, asked: Term) -> bool:
    is_same_loop = known.head == asked.head == "each" and known.parts[1:] == asked.parts[1:]
    return is_same_loop and implies(known.parts[0], asked.parts[0])
