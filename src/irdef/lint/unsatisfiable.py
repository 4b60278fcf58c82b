"""The rule `unsatisfiable`: constraints that nothing meets, and rules that exclude each other."""

from __future__ import annotations

import bisect
import functools
from collections.abc import Callable, Iterator, Sequence

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.model.definitions import Concrete, Phase

from .logic import Term, Translator, conjunction, is_impossible
from .rule import Target


def unsatisfiable(target: Target) -> Iterator[Diagnostic]:
    dialect, translator = target.dialect, Translator()
    never = functools.cache(is_impossible)  # most ops repeat another's constraints
    reported, spans = set(), dialect.declared("constraint")
    for name, constraint in dialect.constraints.items():
        if never(translator.admits(constraint)):
            reported.add(constraint)
            span = spans[name]
            yield Diagnostic(Code.UNSATISFIABLE, f"nothing can meet `{name}`", Label(span))
    for owner in (*dialect.types, *dialect.attributes, *dialect.ops):
        empty = [field for field in owner.fields if never(translator.admits(field.constraint))]
        for field in empty:
            if field.constraint not in reported:
                yield Diagnostic(
                    Code.UNSATISFIABLE,
                    f"nothing can meet `{field.constraint.text}`",
                    Label(field.span, f"so this {field.role.value} can never be given"),
                    (Label(owner.span, "in this definition"),),
                )
        if not empty:
            yield from _contradictions(owner, translator, never)


def _contradictions(
    owner: Concrete, translator: Translator, never: Callable[[Term], bool]
) -> Iterator[Diagnostic]:
    rules = [rule for rule in owner.rules if rule.phase is not Phase.VALIDATE]
    if not rules:
        return
    known = translator.fields_hold(owner)
    facts = [translator.holds(each.condition) for each in rules]
    if not never(conjunction([known, *facts])):
        return
    last, *needed = _culprits(known, facts, never)
    yield Diagnostic(
        Code.UNSATISFIABLE,
        f"no `{owner.ref.name}` can be valid",
        Label(rules[last].span, "this cannot hold, given the constraints and the rules before it"),
        tuple(Label(rules[i].span, "it contradicts this") for i in reversed(needed)),
    )


def _culprits(known: Term, facts: Sequence[Term], never: Callable[[Term], bool]) -> list[int]:
    """The positions of some facts that together contradict what is known, the last first."""
    found: list[int] = []

    def is_enough(count: int) -> bool:
        return never(conjunction([known, *facts[:count], *(facts[i] for i in reversed(found))]))

    count = max(1, bisect.bisect_left(range(len(facts)), True, key=is_enough))
    while count:
        found.append(count - 1)
        count = bisect.bisect_left(range(count - 1), True, key=is_enough)
    return found
