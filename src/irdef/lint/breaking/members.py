"""Whether the members, interfaces and traits that rules ask about still give the same answers."""

from __future__ import annotations

import functools
from collections.abc import Callable, Iterator, Mapping

import attrs

from irdef.model import Dialect
from irdef.model import kinds as k
from irdef.model.definitions import Class, Field, Function, Interface, Op, Phase
from irdef.model.kinds import ClassRef
from irdef.model.subjects import field_ref

from ..logic import Outcome, Translator, implies, make
from ..logic.classes import class_of
from .change import Change, paired
from .reliance import ANY_TRAIT, BOTH
from .versions import Comparison, Versions, matched

Member = Field | Function


def classes_of(root: Dialect, other: Dialect) -> dict[str, Class]:
    """By their names in IR, with the interfaces and methods that `implement` adds."""
    dialects = root.with_imports()
    found: dict[str, Class] = {
        class_of(each.ref).name: each
        for dialect in dialects
        for each in (*dialect.interfaces, *dialect.types, *dialect.attributes, *dialect.ops)
    }
    # Builtin is not among the imports. What either version gives its classes is compared.
    for each in (x for d in (*dialects, *other.with_imports()) for x in d.implementations):
        if each.target.is_builtin:
            bare = Class(each.target, (), (), (), each.span, "")
            found.setdefault(class_of(each.target).name, bare)
    for each in (each for dialect in dialects for each in dialect.implementations):
        name = class_of(each.target).name
        owner = found[name]
        interfaces = (*owner.ref.interfaces, each.interface, *each.interface.interfaces)
        ref = attrs.evolve(owner.ref, interfaces=interfaces)
        found[name] = attrs.evolve(owner, ref=ref, methods=owner.methods + each.methods)
    return found


def old_names(old: Mapping[str, Class], new: Mapping[str, Class]) -> Callable[[str, k.Kind], str]:
    """A guess at which members are renamed. One that is wrong fails `broken_members`."""
    names: dict[tuple[ClassRef, str], str] = {}
    for name in (name for name in old if name in new):
        before, after = old[name], new[name]
        pairs: list[tuple[Member, Member]] = [*matched(before.fields, after.fields).items()]
        pairs += zip(_only_in(after, before), _only_in(before, after), strict=False)
        names |= {(after.ref, now.python_name): was.python_name for now, was in pairs}

    def old_name(name: str, owner: k.Kind) -> str:
        classes = owner.classes if isinstance(owner, k.Instance) else ()
        keys = ((ref, name) for each in classes for ref in (each, *each.interfaces))
        return next((names[key] for key in keys if key in names), name)

    return old_name


def added_fields(old: Mapping[str, Class], new: Mapping[str, Class]) -> set[Field]:
    pairs = ((old[name].fields, new[name].fields) for name in old if name in new)
    return {field for before, after in pairs for field in {*after} - {*matched(before, after)}}


def _only_in(one: Class, other: Class) -> list[Function]:
    pairs = paired(one.methods, other.methods, lambda each: each.name)
    return [method for method, twin in pairs if twin is None]


def broken_members(
    old: Mapping[str, Class], new: Mapping[str, Class], whole: Comparison
) -> Iterator[Change]:
    """Comparing a method relies on what that reads in turn, until nothing is new."""
    pairs = [(old[name], new[name]) for name in old if name in new]
    versions = functools.cache(lambda before, after: Versions(before, after, whole))
    reliance = whole.reliance
    done: set[tuple[str, k.Kind, frozenset[bool]]] = set()
    found: dict[Change, None] = {}

    def asked(name: str, kind: k.Kind) -> tuple[str, k.Kind, frozenset[bool]]:
        return name, kind, frozenset(reliance.answers["member", whole.old_name(name, kind)])

    while pending := {asked(*each) for each in reliance.members} - done:
        done |= pending
        for name, kind, answers in pending:
            for before, after in pairs:
                if answers and k.fits(k.Instance((after.ref,)), kind):
                    was = _definitions(before, whole.old_name(name, kind), old)
                    now = _definitions(after, name, new)
                    if was and (change := _change(versions(before, after), was, now, answers)):
                        found[change] = None
    yield from found
    for before, after in pairs:
        yield from _tests(before, after, whole)


def _own(owner: Class) -> tuple[Member, ...]:
    return (*owner.fields, *owner.methods)


def _definitions(owner: Class, name: str, classes: Mapping[str, Class]) -> list[Member]:
    """Its own, or else the defaults of its interfaces."""
    if own := [each for each in _own(owner) if each.python_name == name]:
        return own
    interfaces = (classes.get(class_of(ref).name) for ref in owner.ref.interfaces)
    methods = (method for each in interfaces if each for method in each.methods)
    return [each for each in methods if each.python_name == name and (each.body or each.is_hook)]


def _change(
    versions: Versions, old: list[Member], new: list[Member], answers: frozenset[bool]
) -> Change | None:
    if len(old) == len(new) and all(
        _agree(versions, *pair, answers) for pair in zip(old, new, strict=True)
    ):
        return None
    what = f"`{old[0].name}` of `{versions.new.ref}` gives other answers, and IR depends on them"
    return Change(what, old[0].span, new[0].span if new else versions.new.span)


def _agree(versions: Versions, old: Member, new: Member, answers: frozenset[bool]) -> bool:
    before, after = _outcome(old, versions.before), _outcome(new, versions.after)
    known = versions.known(Phase.LOCAL)

    def is_kept(part: str) -> bool:
        was, now = getattr(before, part), getattr(after, part)
        goals = ((was, now) if each else (make("not", was), make("not", now)) for each in answers)
        return all(versions.follows(make("and", known, given), goal) for given, goal in goals)

    if isinstance(old, Function) and old.returns is k.Scalar.BOOL:
        return is_kept("has_value") and is_kept("holds")
    is_same = versions.are_alike(before.value, after.value)
    return is_kept("has_value") and (
        is_same or implies(known, make("==", before.value, after.value))
    )


def _outcome(member: Member, translator: Translator) -> Outcome:
    if isinstance(member, Field):
        return translator.outcome(field_ref(member))
    return translator.body(member)


def _tests(old: Class, new: Class, whole: Comparison) -> Iterator[Change]:
    answers = whole.reliance.answers

    def change(what: str) -> Change:
        return Change(f"`{new.ref}` {what}", old.span, new.span)

    had, has = _interfaces(old.ref), _interfaces(new.ref)
    for name, interface in had.items():
        is_foreign = interface.home != old.ref.home and not isinstance(old, Interface)
        if name not in has and (True in answers["class", name] or (is_foreign and old.ref.home)):
            yield change(f"is no longer a `{interface}`")
    for name, interface in has.items():
        if name not in had and False in answers["class", name]:
            yield change(f"is now a `{interface}`, which a rule or a constraint tells apart")
    if isinstance(old, Op) and isinstance(new, Op):
        for trait in sorted({*old.traits} ^ {*new.traits}):
            kept = BOTH if answers["trait", ANY_TRAIT] else answers["trait", trait]
            if (trait in old.traits) in kept:
                verb = "has lost" if trait in old.traits else "now has"
                yield change(f"{verb} `{trait}`, which a rule asks about")


def _interfaces(ref: ClassRef) -> dict[str, ClassRef]:
    return {class_of(each).name: each for each in ref.interfaces}
