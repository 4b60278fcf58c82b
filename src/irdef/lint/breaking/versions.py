"""One class before and after, with the expressions of both read as being about IR of the old."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence, Set
from typing import NamedTuple

from irdef.model import Dialect
from irdef.model.constraint import Arity
from irdef.model.definitions import Class, Concrete, Field, Phase, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind

from ..logic import Term, Translator, conjunction, implies, make
from ..logic.terms import NONE
from .reliance import Reliance


class Comparison(NamedTuple):
    """What all the classes of two versions of a spec share."""

    old: Dialect
    new: Dialect
    old_name: Callable[[str, Kind], str]  # of a member of what has this kind
    added: Set[Field]  # to classes that were there before
    reliance: Reliance


def matched(old: Sequence[Field], new: Sequence[Field]) -> dict[Field, Field]:
    """For each new field, the old one. IR names only attributes, so the others may be renamed."""
    found: dict[Field, Field] = {}
    for role in Role:
        before, after = ([each for each in some if each.role is role] for some in (old, new))
        named = {name: field for field in after for name in (field.name, *field.formerly)}
        same = {named[field.name]: field for field in before if field.name in named}
        found |= same
        if role is not Role.ATTRIBUTE:
            left = [field for field in before if field not in same.values()]
            found |= zip((field for field in after if field not in same), left, strict=False)
    return found


class Versions:
    def __init__(self, old: Class, new: Class, whole: Comparison) -> None:
        self.old, self.new, self.whole = old, new, whole
        self.was = matched(old.fields, new.fields)
        self.before = Translator()
        self.after = Translator(self._in_old_ir, whole.old_name, whole.added)
        self.after.members = whole.reliance.members
        self.known = functools.cache(self._known)

    def _in_old_ir(self, field: Field) -> Term:
        """What a field of the new version holds when it reads IR of the old."""
        if field not in self.new.fields:  # another class's, in a method that is inherited
            return self.before.stored(field)
        old = self.was.get(field)
        if old is None and field.role is Role.ARGUMENT:
            return make("unnamed arguments", value=field.name)
        if old is None:
            return make("list") if field.arity is Arity.VARIADIC else NONE
        stored = self.before.stored(old)
        if field.arity is Arity.VARIADIC and old.arity is not Arity.VARIADIC:
            return make("list" if old.arity is Arity.ONE else "LISTED", stored)
        return stored

    def _known(self, last: Phase) -> Term:
        """What is so of all old IR that has passed the checks up to a phase."""
        old = self.old
        if not isinstance(old, Concrete):
            return conjunction(())
        rules = (self.before.holds(rule.condition) for rule in old.rules if rule.phase <= last)
        present = (
            make("not", make("==", self.before.stored(field), NONE))
            for field in old.fields
            if field.arity is Arity.ONE
        )
        return conjunction([self.before.fields_hold(old), *rules, *present])

    def follows(self, premise: Term, goal: Term) -> bool:
        """Whether a term of the old version implies one of the new."""
        self.whole.reliance.add(goal, is_goal=True)
        return implies(premise, goal)

    def are_alike(self, old: Term, new: Term) -> bool:
        self.whole.reliance.add(new, is_goal=False)
        return old is new

    def give_the_same(self, old: Expr | None, new: Expr | None) -> bool:
        if old is None or new is None:
            return old is new
        return self.are_alike(self.before.of(old), self.after.of(new))
