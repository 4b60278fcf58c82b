"""Whether a new format reads all that the old one printed.

It does if the new printer could have written that text, and reads back all that it writes.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import attrs

from irdef.grammar import Fault, Grammars, OutOfStepsError, Problem, faults_of
from irdef.model import Dialect
from irdef.model import format as f
from irdef.model.constraint import (
    Arity,
    EnumSpelling,
    EnumStyle,
    ItemSpelling,
    ListSpelling,
    Plain,
    Spelling,
)
from irdef.model.definitions import Class, Concrete, Field, Item, Op, Phase, Role

from ..logic import implies, make
from .change import Advice, Change
from .fields import broken_enum
from .renaming import advice
from .versions import Versions

Elements = Sequence[f.Element]


class Misreadings:
    """The texts that the formats of a dialect print and do not read back."""

    def __init__(self, old: Dialect, new: Dialect) -> None:
        self._old, self._new = Grammars(old), Grammars(new)

    def added(self, old: Op | Item, new: Op | Item) -> Fault | None:
        now = _texts(self._new, new)
        had = _texts(self._old, old) if now else {}
        return next((fault for text, fault in now.items() if text not in had), None)


def _texts(grammars: Grammars, owner: Op | Item) -> dict[str, Fault]:
    """Old text has the old spacing, and has not lost what only the new printer would."""
    faults = faults_of(grammars, owner)
    return {
        _text(each): each for each in faults if each.problem not in (Problem.FUSED, Problem.LOST)
    }


def _text(fault: Fault) -> str:
    return " ".join(f"{fault.witness.text} {fault.witness.follower}".split())


def broken_syntax(
    old: Op | Item, new: Op | Item, versions: Versions, misreadings: Misreadings
) -> Iterator[Change]:
    had_hook, has_hook = "syntax" in old.hooks, "syntax" in new.hooks
    if old.format and new.format:
        spans, matcher = (old.format.span, new.format.span), _Matcher(old, new, versions)
        title = f"the format of `{new.ref}`"
        if not matcher.reads(old.format.elements, new.format.elements):
            what = f"{title} does not read all that the old one printed"
            yield Change(what, *spans, advice=_renamed_keyword(old, versions))
            return
        try:
            if fault := misreadings.added(old, new):
                what = f"{title} now takes text such as `{_text(fault)}` for something else"
                yield Change(what, old.format.span, fault.element.span)
        except OutOfStepsError:
            yield Change(f"{title} is too intricate to compare", *spans, is_certain=False)
        elements = f.flatten(new.format.elements)
        if matcher.has_grown and any(isinstance(each, f.Custom) for each in elements):
            what = f"{title} reads more, which may clash with what its directives read"
            yield Change(what, *spans, is_certain=False)
    elif old.format or (had_hook and not has_hook):  # the generic form is always read
        is_gone = not (has_hook or new.format)
        what = "has lost its syntax" if is_gone else "has swapped a format and a syntax hook"
        yield Change(f"`{new.ref}` {what}", old.span, new.span, is_certain=is_gone)


def _renamed_keyword(old: Concrete, versions: Versions) -> Advice | None:
    """A field that the old text spelled by a name that the new version does not know."""
    words = _keywords(old) - _keywords(versions.new)
    for now, field in versions.was.items():
        if field.name in words and field.name not in (now.name, *now.formerly):
            return advice(field.name, {now.name: now.span})
    return None


def _keywords(owner: Class) -> set[str]:
    elements = (
        f.flatten(owner.format.elements) if isinstance(owner, Concrete) and owner.format else []
    )
    structs = (each for each in elements if isinstance(each, f.Params) and each.is_struct)
    keys = {slot.field.name for each in structs for slot in each.slots}
    return keys | {each.text for each in elements if isinstance(each, f.Literal)}


class _Matcher:
    def __init__(self, old: Concrete, new: Concrete, versions: Versions) -> None:
        self._old, self._new = old, new
        self._versions = versions
        self._was = versions.was
        self._former = old.former_keywords(), new.former_keywords()
        self._spelled = f.fields_spelled(old.format.elements if old.format else ())

    @property
    def has_grown(self) -> bool:
        """Whether the new parser has choices that the old one had not."""
        spelled = _fields(self._new.format.elements if self._new.format else ())
        had = _fields(self._old.format.elements if self._old.format else ())
        return any(
            old is None or old not in had or old.arity is not field.arity or old.is_required
            for field, old in ((each, self._was.get(each)) for each in spelled)
            if field.is_stored and not field.is_required
        )

    def reads(self, old: Elements, new: Elements) -> bool:
        before = _plain(old, self._old)
        after = [each for element in _plain(new, self._new) for each in self._for_old_ir(element)]
        if len(before) == len(after) and all(map(self._reads, before, after)):
            return True
        # Old text may be that of one alternative.
        for position, element in enumerate(after):
            if isinstance(element, f.Either) and not any(
                isinstance(e, f.Either) for e in before[position:][:1]
            ):
                ways = (
                    (*after[:position], *a.elements, *after[position + 1 :])
                    for a in element.alternatives
                )
                return any(self.reads(old, way) for way in ways)
        return False

    def _is_same(self, old: Field, new: Field) -> bool:
        if old.item_of and new.item_of:
            return self._is_same(old.item_of, new.item_of)
        return old.name == new.name if old.source and new.source else self._was.get(new) is old

    def _is_absent(self, element: f.Element) -> bool:
        """Whether it stands for something optional that the old format never printed there."""
        fields = _fields([element])
        return bool(fields) and all(
            field.is_stored
            and not field.is_required
            and (
                field not in self._was
                or (field.role is Role.ATTRIBUTE and self._was[field] not in self._spelled)
            )
            for field in fields
        )

    def _became_optional(self, field: Field) -> bool:
        return not field.is_required and field in self._was and self._was[field].is_required

    def _for_old_ir(self, element: f.Element) -> Iterator[f.Element]:
        """What is left of a new element once the choices that old IR never made are settled."""
        match element:
            case f.Group():
                is_absent = self._is_absent(element.anchor)
                if is_absent or any(map(self._became_optional, _fields([element.anchor]))):
                    taken = element.then if is_absent == element.is_inverted else element.otherwise
                    for each in _plain(taken, self._new):
                        yield from self._for_old_ir(each)
                    return
            case f.Oilist() | f.Slot() | f.Types() | f.Params(is_struct=True):
                if self._is_absent(element):
                    return
        yield element

    def _reads(self, old: f.Element, new: f.Element) -> bool:
        match old, new:
            case f.Literal(), f.Literal():
                was, now = self._former
                return {old.text, *was.get(old.text, ())} <= {new.text, *now.get(new.text, ())}
            case f.Slot(), f.Slot():
                is_same = self._is_same(old.field, new.field) and old.is_inline == new.is_inline
                return is_same and self._reads_spelling(old.spelling, new.spelling)
            case f.Types(), f.Types():
                return self._reads_types(old, new)
            case f.Group(), f.Group():
                return (
                    old.is_inverted == new.is_inverted
                    and self.reads(old.then, new.then)
                    and self.reads(old.otherwise, new.otherwise)
                )
            case f.Either(), f.Either():
                ways = [each.elements for each in new.alternatives]
                return all(any(self.reads(a.elements, b) for b in ways) for a in old.alternatives)
            case f.Repeat(), f.Repeat():
                return self.reads(old.body, new.body) and self.reads(old.separator, new.separator)
            case f.Derived(), f.Derived():
                is_same = self._versions.give_the_same(old.value, new.value)
                return is_same and self._reads(old.target, new.target)
            case f.Oilist(), f.Oilist():
                return all(any(self.reads(a, b) for b in new.clauses) for a in old.clauses)
            case f.Params(is_struct=True), f.Params(is_struct=True):
                keyed = {key: s for s in new.slots for key in (s.field.name, *s.field.formerly)}
                pairs = ((slot, keyed.get(slot.field.name)) for slot in old.slots)
                return all(now and self._reads(slot, now) for slot, now in pairs)
            case f.Entries(), f.Entries():  # any entry is read, but strings as cases only if listed
                lists = (each for each in old.slots if each.spelling)
                return all(any(self._reads(a, b) for b in new.slots) for a in lists)
            case f.AttrDict(), f.AttrDict():
                is_read = all(any(self._reads(a, b) for b in new.enums) for a in old.enums)
                return is_read and old.has_keyword == new.has_keyword
            case f.Custom(), f.Custom():
                is_same = old.directive.name == new.directive.name
                before, after = ([_unwrapped(a) for a in each.arguments] for each in (old, new))
                return is_same and self.reads(before, after)
        return type(old) is type(new) and all(
            self._reads_part(getattr(old, part.name), getattr(new, part.name))
            for part in attrs.fields(type(old))
            if part.eq
        )

    def _reads_part(self, old: object, new: object) -> bool:
        if isinstance(old, f.Element) and isinstance(new, f.Element):
            return self._reads(old, new)
        return (
            self._is_same(old, new)
            if isinstance(old, Field) and isinstance(new, Field)
            else old == new
        )

    def _reads_types(self, old: f.Types, new: f.Types) -> bool:
        if (
            isinstance(old.target, Field)
            and isinstance(new.target, Field)
            and not old.target.is_stored
        ):
            return self._is_same(old.target, new.target) and _stripped(old) in (
                None,
                _stripped(new),
            )
        before = _targets(old, self._old)
        after = [self._was[each] for each in _targets(new, self._new) if each in self._was]
        is_tied = len(before) == len(after) == 1 and self._have_one_type(*before, *after)
        return (
            (before == after or is_tied)
            and old.parentheses is new.parentheses
            and _stripped(old) in (None, _stripped(new))
        )

    def _have_one_type(self, one: Field, other: Field) -> bool:
        are_equal = make("==", *map(self._versions.before.constrained, (one, other)))
        known = self._versions.known(Phase.SYMBOLS)
        return one.arity is other.arity is Arity.ONE and implies(known, are_equal)

    def _reads_spelling(self, old: Spelling | None, new: Spelling | None) -> bool:
        match old, new:
            case ListSpelling(), ListSpelling():
                is_alike = old.is_bracketed == new.is_bracketed
                return is_alike and self._reads_spelling(old.item, new.item)
            case EnumSpelling(), EnumSpelling():
                needs_bare = old.enum.separator and old.style is EnumStyle.BARE
                is_read = new.style is EnumStyle.BARE or not needs_bare
                return is_read and not any(broken_enum(old.enum, new.enum))
            case ItemSpelling(), ItemSpelling():
                has_type = self._versions.give_the_same(old.value_type, new.value_type)
                is_named = old.stripped is None or str(old.stripped) == str(new.stripped)
                is_named = is_named and (old.unprefixed is None or new.unprefixed is not None)
                return old.category is new.category and is_named and has_type
        return old == new or (old, new) == (Plain.INT, Plain.SIZE)


def _plain(elements: Elements, owner: Concrete) -> list[f.Element]:
    """Without what takes no text, and with `params` and a sole `operands` written out."""
    plain: list[f.Element] = []
    for element in elements:
        match element:
            case f.Params(span, slots, is_struct=False):
                plain += [each for slot in slots for each in (f.Literal(span, ","), slot)][1:]
            case f.Every(span, role) if isinstance(owner, Op) and owner.having(role):
                slots = tuple(f.Slot(span, field) for field in owner.having(role))
                is_fixed = len(slots) == 1 or all(each.field.is_required for each in slots)
                plain += _plain([f.Params(span, slots, False)], owner) if is_fixed else [element]
            case f.Whitespace() | f.When() | f.Infer():
                pass
            case _:
                plain.append(element)
    return plain


def _fields(elements: Elements) -> list[Field]:
    types = (each.target for each in f.flatten(elements) if isinstance(each, f.Types))
    return [*f.fields_spelled(elements), *(each for each in types if isinstance(each, Field))]


def _targets(types: f.Types, owner: Concrete) -> list[Field]:
    return [types.target] if isinstance(types.target, Field) else [*owner.having(types.target)]


def _stripped(types: f.Types) -> str | None:
    """The class whose name is left out."""
    field = types.target
    if types.is_qualified or not isinstance(field, Field) or field.arity is not Arity.ONE:
        return None
    spelling = field.constraint.spelling
    return (
        str(spelling.stripped) if isinstance(spelling, ItemSpelling) and spelling.stripped else None
    )


def _unwrapped(argument: f.Slot | f.Types | f.Ref) -> f.Element:
    return argument.element if isinstance(argument, f.Ref) else argument
