"""Whether Python code that was written against the old module still runs against the new."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from irdef.model import Dialect
from irdef.model import kinds as k
from irdef.model.definitions import Case, Class, Concrete, Enum, Field, Function, Item, Op, Role

from ..logic import Translator
from .change import Change, paired

_OBJECTS = (k.Category.TYPE, k.Category.ATTRIBUTE, k.Category.OP)


class _Argument(NamedTuple):
    field: Field
    name: str
    is_positional: bool
    is_required: bool


def broken_callers(old: Dialect, new: Dialect) -> Iterator[Change]:
    translators = Translator(), Translator()
    classes = _classes(old), _classes(new)
    for before, after in paired(*classes, key=lambda each: each.ref.python_name):
        if after is None and (after := _renamed_class(before, classes[1])):
            names = before.ref.python_name, after.ref.python_name
            yield _declared("the class `{}` is now `{}`".format(*names), before, after)
        if isinstance(before, Enum) and isinstance(after, Enum):
            yield from _cases(before, after)
        elif isinstance(before, Class) and isinstance(after, Class):
            yield from _class(before, after)
            yield from _defaults(before, after, *translators)
        else:
            yield Change(f"the class `{before.ref.python_name}` is gone", before.span)
    hooks = ([each for each in t.functions if each.is_hook] for t in (old, new))
    yield from _functions("", *hooks)
    for profile, span in old.declared("profile").items():
        if profile not in new.profiles:
            yield Change(f"the profile `{profile}` is gone", span)
    implementations = old.implementations, new.implementations
    for each, kept in paired(*implementations, key=lambda each: (each.interface, each.target)):
        if kept is None:
            yield Change(
                f"`{each.target}` is no longer a `{each.interface.python_name}`", each.span
            )


def _classes(dialect: Dialect) -> list[Enum | Class]:
    return [*dialect.enums, *dialect.interfaces, *dialect.types, *dialect.attributes, *dialect.ops]


def _declared(what: str, old: Enum | Class | Field | Case, new: Class | Field | Case) -> Change:
    return Change(what, old.span, new.span, is_declared=True)


def _renamed_class(old: Enum | Class, classes: Iterable[Enum | Class]) -> Class | None:
    """The old one already goes by its new name in IR."""
    for each in (x for x in classes if isinstance(x, Concrete) and str(x.ref) == str(old.ref)):
        if isinstance(old, Concrete) and {*each.formerly} - {*old.formerly}:
            return each
    return None


def _cases(old: Enum, new: Enum) -> Iterator[Change]:
    for case, kept in paired(old.cases, new.cases, lambda each: each.python_name):
        title = f"`{old.ref.python_name}.{case.python_name}`"
        if kept is None:
            now = next((each for each in new.cases if case.spelling in each.formerly), None)
            if now:
                yield _declared(f"{title} is now `{now.python_name}`", case, now)
            else:
                yield Change(f"{title} is gone", case.span)


def _class(old: Class, new: Class) -> Iterator[Change]:
    name = old.ref.python_name
    for interface in old.ref.interfaces:
        if interface not in new.ref.interfaces:
            yield Change(f"`{name}` is no longer a `{interface.python_name}`", old.span, new.span)
    methods = {method.python_name: method for method in new.methods if method.is_property}
    accessors = []
    for field, now in paired(old.fields, new.fields, lambda each: each.python_name):
        title = f"`{name}.{field.python_name}`"
        if now is None and field.python_name not in methods:
            now = next((each for each in new.fields if field.name in each.formerly), None)
            accessors.append(
                _declared(f"{title} is now `{now.python_name}`", field, now)
                if now
                else Change(f"{title} is gone", field.span)
            )
        if now and not _is_alike(field.kind, now.kind):
            what = f"{title} was `{field.kind}` and is now `{now.kind}`"
            accessors.append(Change(what, field.span, now.span))
    yield from accessors
    yield from _functions(f"{name}.", old.methods, new.methods)
    if isinstance(old, Concrete) and isinstance(new, Concrete):
        yield from _functions(f"{name}.", old.builders, new.builders)
    if isinstance(old, Op | Item) and isinstance(new, Op | Item) and not accessors:
        yield from _constructor(name if isinstance(old, Op) else f"{name}.get", old, new)


def _is_alike(old: k.Kind, new: k.Kind) -> bool:
    """Whether code that reads the old can read the new. Which types are admitted is the IR's."""
    match old, new:
        case k.ValueKind(), k.ValueKind():
            return True
        case k.Instance(), k.Instance() if old.category in _OBJECTS:
            return old.category is new.category
        case (k.ListKind(a), k.ListKind(b)) | (k.OptionalKind(a), k.OptionalKind(b)):
            return _is_alike(a, b)
        case (k.OptionalKind(a), b) | (a, k.OptionalKind(b)):
            return _is_alike(a, b)  # old code makes no IR where it is None
    return k.fits(old, new) or k.fits(new, old)


def _defaults(old: Class, new: Class, before: Translator, after: Translator) -> Iterator[Change]:
    for field, now in paired(old.fields, new.fields, lambda each: each.python_name):
        if now is None or field.default is None or now.is_required:
            continue
        if now.default is None or before.of(field.default) is not after.of(now.default):
            what = f"`{old.ref.python_name}.{field.python_name}` has another default"
            yield Change(what, field.span, now.span)


def _arguments(owner: Op | Item) -> list[_Argument]:
    if isinstance(owner, Item):
        fields = sorted(owner.fields, key=lambda field: not field.is_required)
        return [_Argument(field, field.python_name, True, field.is_required) for field in fields]
    return [
        _Argument(
            field,
            field.argument_name,
            field.is_positional,
            field.is_positional or owner.needs_type_of(field),
        )
        for field in owner.fields
        if field in owner.given_results
        or not (field.role in (Role.RESULT, Role.ARGUMENT) or field in owner.derived)
    ]


def _constructor(name: str, old: Op | Item, new: Op | Item) -> Iterator[Change]:
    before, after = _arguments(old), _arguments(new)
    kept = {argument.name for argument in before}
    changes = []
    for argument, now in paired(before, after, lambda each: each.name):
        if problem := _problem(argument, now):
            changes.append(
                Change(f"`{name}` {problem}", argument.field.span, now and now.field.span)
            )
    for argument in after:
        if argument.is_required and argument.name not in kept:
            changes.append(
                Change(f"`{name}` now needs `{argument.name}`", old.span, argument.field.span)
            )
    orders = [[each.name for each in version if each.is_positional] for version in (before, after)]
    if not changes and orders[0] != orders[1][: len(orders[0])]:
        was, now_is = (", ".join(order) for order in orders)
        changes.append(Change(f"`{name}({was})` is now `{name}({now_is})`", old.span, new.span))
    yield from changes


def _problem(old: _Argument, new: _Argument | None) -> str | None:
    if new is None:
        return f"no longer takes `{old.name}`"
    if new.is_required and not old.is_required:
        return f"now needs `{old.name}`"
    if old.is_positional and not new.is_positional:
        return f"now takes `{old.name}` only by keyword"
    if _takes_plain_value(old.field) and not _takes_plain_value(new.field):
        return f"no longer takes a plain value for `{old.name}`"
    return None


def _takes_plain_value(field: Field) -> bool:
    view = field.constraint.view
    return field.role is Role.ATTRIBUTE and view is not None and view.wrap is not None


def _functions(prefix: str, old: Iterable[Function], new: Iterable[Function]) -> Iterator[Change]:
    for before, after in paired(old, new, lambda each: each.python_name):
        title = f"`{prefix}{before.python_name}`"
        if after is None:
            yield Change(f"{title} is gone", before.span)
        elif not _can_stand_for(before, after):
            was, now = (each.signature.removeprefix(" -> ") for each in (before, after))
            yield Change(f"{title} was `{was}` and is now `{now}`", before.span, after.span)


def _can_stand_for(old: Function, new: Function) -> bool:
    return (
        old.is_property == new.is_property
        and [each.name for each in old.parameters] == [each.name for each in new.parameters]
        and all(k.fits(a.kind, b.kind) for a, b in zip(old.parameters, new.parameters, strict=True))
        and k.fits(new.returns, old.returns)
    )
