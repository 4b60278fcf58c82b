"""The rule `unsatisfiable`: constraints that nothing meets, and rules that exclude each other."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.model.definitions import Concrete, Phase
from irdef.resolver.symbols import Sort

from .logic import Term, Translator, conjunction, is_impossible
from .rule import Target


def unsatisfiable(target: Target) -> Iterator[Diagnostic]:
    dialect, translator = target.dialect, Translator(target.module.world)
    never = functools.cache(is_impossible)  # most ops repeat another's constraints
    reported = set()
    for name, constraint in dialect.constraints.items():
        if never(translator.admits(constraint)):
            reported.add(constraint)
            span = target.module.symbols[Sort.CONSTRAINT][name].name.span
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
    facts = [translator.fields_hold(owner), *(translator.of(rule.condition) for rule in rules)]
    if not never(conjunction(facts)):
        return
    last = next(i for i in range(len(rules)) if never(conjunction(facts[: i + 2])))
    needed = [
        rule
        for i, rule in enumerate(rules[:last], start=1)
        if not never(conjunction(facts[:i] + facts[i + 1 : last + 2]))
    ]
    yield Diagnostic(
        Code.UNSATISFIABLE,
        f"no `{owner.ref.name}` can be valid",
        Label(rules[last].span, "this cannot hold, given the constraints and the rules before it"),
        tuple(Label(rule.span, "it contradicts this") for rule in needed),
    )
