"""Ops with other fields may still have members in common, such as a syntax. Those get a base."""

from __future__ import annotations

import re
from collections.abc import Sequence

import attrs

from .literals import string
from .names import Globals
from .views import Assignment, ClassView, FunctionView, Member

_LEAST_SAVED = 8  # lines, of which a class takes 4
_READ_FROM_EACH_CLASS = ("_verify", "_verify_regions", "_verify_symbols")
_CONSTANT = re.compile(r"TRAITS = \w+\.traits\(|_LAST_WORDS |class Adaptor\(")
_NAMES = {"_parse": "Syntax", "__init__": "Constructor", "Adaptor": "Operands"}


def mixins(classes: Sequence[ClassView], names: Globals) -> tuple[list[ClassView], list[ClassView]]:
    """The bases, and the ops with those. The base that saves the most is taken first."""
    left = {view.name: dict.fromkeys(_movable(view)) for view in classes}
    holders: dict[Member, list[str]] = {}
    for name, members in left.items():
        for member in members:
            holders.setdefault(member, []).append(name)

    def common(group: Sequence[str]) -> list[Member]:
        return [x for x in left[group[0]] if all(x in left[name] for name in group)]

    def saved(group: Sequence[str]) -> int:
        return (len(group) - 1) * sum(each.size for each in common(group))

    bases: list[ClassView] = []
    given: dict[str, list[str]] = {name: [] for name in left}
    for member in sorted(holders, key=lambda each: -saved(holders[each])):
        group = [name for name in holders[member] if member in left[name]]
        if group and saved(group) >= _LEAST_SAVED:
            bases.append(_base(moved := common(group), group[0], names))
            for name in group:
                given[name].append(bases[-1].name)
                left[name] = {each: None for each in left[name] if each not in moved}
    root = names.support("Op")
    return bases, [
        _derived(x, given[x.name], {*_movable(x)} - {*left[x.name]}, root) for x in classes
    ]


def _movable(view: ClassView) -> list[Member]:
    constants = (x for section in view.sections for x in section if _CONSTANT.match(x.code))
    return [*constants, *filter(_can_move, view.methods)]


def _can_move(method: FunctionView) -> bool:
    """A type checker must still see what a declared method gives, and which op its hook takes."""
    is_declared = not method.name.startswith("_") and not _field_given(method)
    return method.name not in _READ_FROM_EACH_CLASS and not (is_declared and _reads_op(method))


def _field_given(method: FunctionView) -> str | None:
    found = re.fullmatch(r"return (self\.\w+)", "\n".join(method.body))
    return found and found[1]


def _reads_op(method: FunctionView) -> bool:
    return any(re.search(r"\b(self|cls)\b", line) for line in method.body)


def _base(members: Sequence[Member], first: str, names: Globals) -> ClassView:
    constants = [each for each in members if isinstance(each, Assignment)]
    methods = [_for_any_op(each, names) for each in members if isinstance(each, FunctionView)]
    kinds = {each.name for each in members}
    kind = next((_NAMES[each] for each in _NAMES if each in kinds), "")
    kind = kind or members[-1].name.title().replace("_", "")
    name = names.claim(f"_{kind}Of{first.lstrip('_').removeprefix('FieldsOf')}")
    section = (Assignment("__slots__ = ()"), *constants)
    return ClassView(name, (names.support("Op"),), (section,), tuple(methods))


def _for_any_op(method: FunctionView, names: Globals) -> FunctionView:
    """The base has none of the fields that it reads."""
    if method.name in ("__init__", "_run") or not _reads_op(method):
        return method
    if field := _field_given(method):
        cast = f"return {names.typing('cast')}({string(method.returns)}, {field})"
        method = attrs.evolve(method, body=(cast,))
    this, *others = method.parameters
    anything = names.typing("Any")
    returns = anything if method.name == "_parse" else method.returns
    return attrs.evolve(method, parameters=(f"{this}: {anything}", *others), returns=returns)


def _derived(view: ClassView, bases: Sequence[str], moved: set[Member], root: str) -> ClassView:
    if not bases:
        return view
    return attrs.evolve(
        view,
        bases=(*bases, *(each for each in view.bases if each != root)),
        sections=tuple(tuple(x for x in each if x not in moved) for each in view.sections),
        methods=tuple(each for each in view.methods if each not in moved),
    )
