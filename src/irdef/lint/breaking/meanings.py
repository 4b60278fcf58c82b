"""Whether an op still computes what it did. Terms are compared by their form."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irdef.model.definitions import Op, Phase
from irdef.model.meaning import Apply, Element, Known, Operator, Term

from ..logic import make
from .change import Change
from .versions import Versions

_COMMUTATIVE = (
    Operator.ADD, Operator.MUL, Operator.MIN, Operator.MAX, Operator.EQ, Operator.BIT_AND,
    Operator.BIT_OR, Operator.BIT_XOR,
)  # fmt: skip


def changed_meaning(old: Op, new: Op, versions: Versions) -> Iterator[Change]:
    """An op may gain a meaning, and may be defined in more cases."""

    def change(what: str, is_certain: bool = True) -> Change:
        return Change(f"`{new.ref}` {what}", old.span, new.span, is_certain)

    before, after = old.meaning, new.meaning
    if before is None:
        return
    if after is None:
        yield change("has lost its meaning", is_certain=False)
        return
    for field, value in after.values.items():
        was = before.values.get(versions.was.get(field, field))
        if was and not _are_alike(was, value, versions):
            yield change(f"gives another meaning to `{field.name}`")
    undefined = [[each.condition for each in x.undefined] for x in (before, after)]
    for what, tests, now in (
        ("is undefined", undefined[0], undefined[1]),
        ("gives poison", (*before.poison, *undefined[0]), after.poison),
        ("may give either zero", before.either_zero, after.either_zero),
    ):
        if any(_is_new(each, tests, versions) for each in now):
            yield change(f"{what} under a new condition")


def _is_new(test: Term, old: Sequence[Term], versions: Versions) -> bool:
    first = test
    while isinstance(first, Apply) and first.operator is Operator.AND:
        first = first.arguments[0]
    if isinstance(first, Known):  # it may ask for a flag that old IR cannot have
        never = make("not", versions.after.holds(first.value))
        if versions.follows(versions.known(Phase.LOCAL), never):
            return False
    return not any(_are_alike(each, test, versions) for each in old)


def _are_alike(old: Term, new: Term, versions: Versions) -> bool:
    match old, new:
        case Element(), Element():
            return versions.was.get(new.field) is old.field
        case Known(), Known():
            return versions.give_the_same(old.value, new.value)
        case Apply(), Apply() if old.operator is new.operator:
            orders = [new.arguments, *[new.arguments[::-1]] * (old.operator in _COMMUTATIVE)]
            return any(
                all(_are_alike(*pair, versions) for pair in zip(old.arguments, x, strict=True))
                for x in orders
            )
    return False
