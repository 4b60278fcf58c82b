"""Whether each field still admits what it held, and takes that to mean the same."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import Dialect
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import PARTS, Enum, Field, Op, Phase, Role

from .change import Change
from .renaming import advice, forgotten
from .versions import Versions

_WIDER = {Arity.ONE: (Arity.OPTIONAL, Arity.VARIADIC), Arity.OPTIONAL: (Arity.VARIADIC,)}


def broken_fields(versions: Versions) -> Iterator[Change]:
    old, new, was = versions.old, versions.new, versions.was
    for field in old.fields:
        if field not in was.values() and field.role is not Role.ARGUMENT:
            added = (each for each in new.having(field.role) if each not in was)
            hint = advice(
                field.name,
                {each.name: each.span for each in added if k.join(each.kind, field.kind)},
            )
            yield Change(f"{_title(field, versions)} is gone", field.span, advice=hint)
    derived = new.derived if isinstance(new, Op) else ()
    for field in new.fields:
        if field.role is Role.ARGUMENT:
            continue  # the op's rules say what it admits
        if field in was:
            title = _title(field, versions)
            for what in _problems(was[field], field, versions):
                yield Change(f"{title} {what}", was[field].span, field.span)
            yield from forgotten(was[field], field, field.name)
            yield from _enums(was[field], field, versions)
        elif field.is_required or field in derived:
            yield Change(f"{_title(field, versions)} is new and required", old.span, field.span)
    for role in (*PARTS, Role.ARGUMENT):
        order = [was[field] for field in new.having(role) if field in was]
        if order != [field for field in old.having(role) if field in order]:
            yield Change(f"`{new.ref}` has its {role.value}s in another order", old.span, new.span)


def claimed_names(versions: Versions) -> Iterator[Change]:
    """An op may hold any attribute that it does not declare."""
    for field in versions.new.having(Role.ATTRIBUTE):
        if field not in versions.was:
            what = f"{_title(field, versions)} is new, and takes a discardable one of that name"
            yield Change(what, versions.old.span, field.span, is_certain=False)
        elif field.name == (old := versions.was[field]).name:  # so this is no renaming
            for name in (each for each in field.formerly if each not in old.formerly):
                what = f"{_title(field, versions)} now takes a discardable one named `{name}`"
                yield Change(what, old.span, field.span, is_certain=False)


def _title(field: Field, versions: Versions) -> str:
    return f"the {field.role.value} `{field.name}` of `{versions.new.ref}`"


def _problems(old: Field, new: Field, versions: Versions) -> Iterator[str]:
    is_wider = new.arity is old.arity or new.arity in _WIDER.get(old.arity, ())
    if not is_wider and (new.default is None or old.arity is not Arity.OPTIONAL):
        yield f"was {_arity(old)} and is now {_arity(new)}"
    elif not old.is_required and not versions.give_the_same(old.default, new.default):
        had, has = old.default is not None, new.default is not None
        yield (
            "has another default"
            if had and has
            else f"has {'lost its' if had else 'a new'} default"
        )
    if old.companion and (new.companion and versions.was.get(new.companion)) is not old.companion:
        yield f"no longer goes with `{old.companion.name}`"
    was, now = old.constraint, new.constraint
    if was.is_property != now.is_property:
        yield f"is {'now' if now.is_property else 'no longer'} a `Prop`"
    if now.is_discardable and not was.is_discardable:
        yield "is now `Discardable`"
    if not _admits(old, new, versions):
        yield (
            f"is a `{now.text}`, which no longer admits all that it did"
            if was.text == now.text
            else f"was `{was.text}`, and `{now.text}` does not admit all of that"
        )
    elif old.role is Role.ATTRIBUTE and was.view and now.view:
        is_read_alike = versions.give_the_same(was.view.unwrap, now.view.unwrap)
        if k.join(was.view.kind, now.view.kind) and not is_read_alike:
            yield "stands for another value, by its `unwrap`"
        if (old.default or was.view.spelling) and not _wraps_alike(old, new, versions):
            yield "is made in another way, by its `wrap`"
    elif old.role is Role.ATTRIBUTE and old.default and (was.view or now.view):
        yield "makes its default in another way"


def _admits(old: Field, new: Field, versions: Versions) -> bool:
    before, after = versions.before, versions.after
    if versions.follows(before.admits(old.constraint), after.admits(new.constraint)):
        return True
    # A rule may have said what the constraint now does.
    goal = after.admits(new.constraint, before.constrained(old))
    return old.arity is Arity.ONE and versions.follows(versions.known(Phase.SYMBOLS), goal)


def _wraps_alike(old: Field, new: Field, versions: Versions) -> bool:
    views = old.constraint.view, new.constraint.view
    return versions.give_the_same(*(view.wrap if view else None for view in views))


def _arity(field: Field) -> str:
    return "required" if field.arity is Arity.ONE else field.arity.value


def _enums(old: Field, new: Field, versions: Versions) -> Iterator[Change]:
    before, after = _enums_in(old, versions.whole.old), _enums_in(new, versions.whole.new)
    for pair in zip(before, after, strict=False):
        yield from broken_enum(*pair)


def _enums_in(field: Field, root: Dialect) -> Iterator[Enum]:
    for ref in _enum_refs(field.kind):
        yield from (each for d in root.with_imports() for each in d.enums if each.ref == ref)


def _enum_refs(kind: k.Kind) -> list[k.ClassRef]:
    match kind:
        case k.ListKind(item) | k.OptionalKind(item):
            return _enum_refs(item)
        case k.TupleKind(items):
            return [ref for item in items for ref in _enum_refs(item)]
        case k.Instance(classes) if k.is_enum(kind):
            return [*classes]
    return []


def broken_enum(old: Enum, new: Enum) -> Iterator[Change]:
    spelled = {word: each for each in new.cases for word in each.spellings}
    for case in old.cases:
        if (now := spelled.get(case.spelling)) is None:
            hint = advice(
                case.spelling, {c.name: c.span for c in new.cases if c.value == case.value}
            )
            yield Change(
                f"`{new.ref}` has no case spelled `{case.spelling}`", case.span, advice=hint
            )
            continue
        yield from forgotten(case, now, now.spelling)
        if now.value != case.value:
            what = f"`{case.spelling}` of `{new.ref}` was {case.value} and is now {now.value}"
            yield Change(what, case.span, now.span)
    if old.separator and old.separator.strip() != (new.separator or "").strip():
        what = f"the flags of `{new.ref}` are no longer separated by `{old.separator.strip()}`"
        yield Change(what, old.span, new.span)
    elif not old.separator and (separator := (new.separator or "").strip()):
        for case in (each for each in old.cases if separator in each.spelling):
            yield Change(f"`{case.spelling}` is now read as several flags", case.span, new.span)
