"""Ops with the same fields get a base class, which says once what they have in common."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs

from irdef.model.definitions import Op

from .names import Globals
from .views import Assignment, ClassView, FunctionView, Member

_OVERRIDABLE = (
    "RULES",
    "TRAITS",
    "RESULT_NAMES",
    "_parse",
    "_print",
    "_result_names",
    "_argument_names",
    "_effects",
    "_provisos",
)
_MOST_TRIED = 8
_STRING = re.compile(r'"[^"]*"')
_USE_OF_SELF = re.compile(r"\b(?:self|cls)\.(\w+)")
_SELF_AS_ARGUMENT = re.compile(r"\bself[,)]")
_GIVEN_TO_RUNTIME = re.compile(r"\brt\.\w+\(self[,)]")  # which takes any op


def shared(classes: Mapping[Op, ClassView], names: Globals) -> Iterator[ClassView]:
    """The classes in their order, each base before the first that derives from it."""
    families: dict[object, list[Op]] = {}
    for op, view in classes.items():
        sized = _members(view).get("SIZED")
        families.setdefault((view.bases, view.sections[1], view.methods[0], sized), []).append(op)
    family_of = {op: family for family in families.values() for op in family}
    bases: dict[Op, ClassView] = {}
    for op, view in classes.items():
        family = family_of[op]
        if len(family) == 1:
            yield from _apart_from_interfaces(view, op, names)
            continue
        if op is family[0]:
            bases[op] = _base(names.claim(_name(family)), [classes[each] for each in family])
            yield from _apart_from_interfaces(bases[op], op, names)
        yield _derived(view, bases[family[0]])


def _apart_from_interfaces(view: ClassView, op: Op, names: Globals) -> Iterator[ClassView]:
    """pyright lets a field stand for an interface's property only if a class inherits both."""
    if op.demanded.isdisjoint(field.python_name for field in op.fields):
        yield view
        return
    members, name = _members(view), names.claim(f"_FieldsOf{view.name.lstrip('_')}")
    moved = [members["__slots__"], *([members.pop("SIZED")] if "SIZED" in members else [])]
    yield _with(ClassView(name, view.bases[:1], ()), moved, view.sections[1])
    yield _with(attrs.evolve(view, bases=(name, *view.bases[1:])), members.values(), ())


def _name(family: Sequence[Op]) -> str:
    common = [name for name in family[0].templates if all(name in op.templates for op in family)]
    return f"_{common[0]}" if common else f"_Like{family[0].ref.python_name}"


def _members(view: ClassView) -> dict[str, Member]:
    constants = {each.name: each for each in view.sections[0]}
    return {**constants, **{each.name: each for each in view.methods}}


def _base(name: str, views: Sequence[ClassView]) -> ClassView:
    tables = list(map(_members, views))
    common: dict[str, Member] = {}
    for key in tables[0]:
        if all(key in table for table in tables):
            [(member, count)] = Counter(table[key] for table in tables).most_common(1)
            if key == "TRAITS":
                member = _shortest_traits([table[key] for table in tables], name)
            is_overridable = (count > 1 and key in _OVERRIDABLE) or _vary_in_body(key, tables)
            if count == len(tables) or key == "TRAITS" or is_overridable:
                common[key] = member
    own = {key for table in tables for key in table}
    while needy := [key for key in common if _needs_subclass(common[key], own - set(common))]:
        del common[needy[0]]
    return _with(ClassView(name, views[0].bases, ()), common.values(), views[0].sections[1])


def _shortest_traits(traits: Sequence[Member], base: str) -> Member:
    """Those that leave the least for the others to say."""
    counts = Counter(traits)

    def rest(inherited: Member) -> int:
        others = (each for each in counts if each != inherited)
        return sum(counts[each] * _beyond(each, inherited, base).size for each in others)

    return min((each for each, _ in counts.most_common(_MOST_TRIED)), key=rest)


def _vary_in_body(key: str, tables: Sequence[Mapping[str, Member]]) -> bool:
    """Whether it is a method of one signature that others use. Those can then be shared."""
    methods = [each for table in tables if isinstance(each := table[key], FunctionView)]
    bodies = (each.body for each in tables[0].values() if isinstance(each, FunctionView))
    is_used = any(key in _USE_OF_SELF.findall("\n".join(body)) for body in bodies)
    return is_used and len({(each.header, each.decorators) for each in methods}) == 1


def _needs_subclass(member: Member, missing: set[str]) -> bool:
    """Whether a type checker would miss something in the base."""
    if isinstance(member, Assignment):
        return False
    code = "\n".join(member.body)
    is_declared = not member.name.startswith("_")
    if is_declared and _SELF_AS_ARGUMENT.search(_GIVEN_TO_RUNTIME.sub("", code)):
        return True
    return not missing.isdisjoint(set(_USE_OF_SELF.findall(code)) - {"RULES"})


def _derived(view: ClassView, base: ClassView) -> ClassView:
    inherited = _members(base)
    del inherited["__slots__"]
    own = (each for key, each in _members(view).items() if inherited.get(key) != each)
    own = (_beyond(each, inherited.get("TRAITS"), base.name) for each in own)
    return _with(attrs.evolve(view, bases=(base.name,)), own, ())


def _beyond(member: Member, inherited: Member | None, base: str) -> Member:
    """Traits as those of the base and some more, where they are."""
    if isinstance(member, Assignment) and isinstance(inherited, Assignment):
        own, common = (_STRING.findall(each.code) for each in (member, inherited))
        if member.code.startswith("TRAITS ") and set(common) < set(own):
            more = ", ".join(each for each in own if each not in common)
            return Assignment(f"TRAITS = {base}.TRAITS | {{{more}}}")
    return member


def _with(view: ClassView, members: Iterable[Member], fields: tuple[Assignment, ...]) -> ClassView:
    members = list(members)
    constants = tuple(each for each in members if isinstance(each, Assignment))
    methods = tuple(each for each in members if isinstance(each, FunctionView))
    return attrs.evolve(view, sections=(constants, fields), methods=methods)
