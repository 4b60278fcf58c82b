"""Whether a new format reads all that the old one printed."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from irdef.model import format as f
from irdef.model.constraint import (
    Arity,
    Constraint,
    EnumSpelling,
    ItemSpelling,
    ListSpelling,
    Plain,
    Spelling,
)
from irdef.model.definitions import Concrete, Enum, Field, Op, Role

from .change import Change, paired

Elements = Sequence[f.Element]


def enum_of(constraint: Constraint) -> Enum | None:
    spelling = (constraint.view and constraint.view.spelling) or constraint.spelling
    while isinstance(spelling, ListSpelling):
        spelling = spelling.item
    return spelling.enum if isinstance(spelling, EnumSpelling) else None


def broken_enum(old: Enum, new: Enum) -> Iterator[Change]:
    for case, now in paired(old.cases, new.cases, lambda each: each.spelling):
        if now is None:
            yield Change(f"`{new.ref}` has no case spelled `{case.spelling}`", case.span)
        elif now.value != case.value:
            what = f"`{case.spelling}` of `{new.ref}` was {case.value} and is now {now.value}"
            yield Change(what, case.span, now.span)
    if old.separator and old.separator.strip() != (new.separator or "").strip():
        what = f"the flags of `{new.ref}` are no longer separated by `{old.separator.strip()}`"
        yield Change(what, old.span, new.span)


def broken_syntax(
    old: Concrete,
    new: Concrete,
    was: Mapping[Field, Field],
    have_one_type: Callable[[Field, Field], bool],
) -> Iterator[Change]:
    """`was` gives each new field's old self, and `have_one_type` compares two old fields."""
    had_hook, has_hook = "syntax" in old.hooks, "syntax" in new.hooks
    if old.format and new.format:
        matcher = _Matcher(old, new, was, have_one_type)
        if not matcher.reads(old.format.elements, new.format.elements):
            what = f"the format of `{new.ref}` does not read all that the old one printed"
            yield Change(what, old.format.span, new.format.span)
    elif old.format or (had_hook and not has_hook):  # the generic form is always read
        is_gone = not (has_hook or new.format)
        what = "has lost its syntax" if is_gone else "has swapped a format and a syntax hook"
        yield Change(f"`{new.ref}` {what}", old.span, new.span, is_certain=is_gone)


class _Matcher:
    def __init__(
        self,
        old: Concrete,
        new: Concrete,
        was: Mapping[Field, Field],
        have_one_type: Callable[[Field, Field], bool],
    ) -> None:
        self._old, self._new = old, new
        self._was = was
        self._have_one_type = have_one_type
        self._spelled = f.fields_spelled(old.format.elements if old.format else ())

    def reads(self, old: Elements, new: Elements) -> bool:
        before = _plain(old, self._old)
        after = [each for element in _plain(new, self._new) for each in self._for_old_ir(element)]
        return len(before) == len(after) and all(map(self._reads, before, after))

    def _is_absent(self, element: f.Element) -> bool:
        """Whether it stands for something optional that the old format never printed there."""
        fields = _fields([element])
        return bool(fields) and all(
            not field.is_required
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
            case f.Slot(), f.Slot():
                is_same = self._was.get(new.field) is old.field
                return is_same and _reads_spelling(old.spelling, new.spelling)
            case f.Types(), f.Types():
                return self._reads_types(old, new)
            case f.Group(), f.Group():
                return (
                    old.is_inverted == new.is_inverted
                    and self.reads(old.then, new.then)
                    and self.reads(old.otherwise, new.otherwise)
                )
            case f.Oilist(), f.Oilist():
                return all(any(self.reads(a, b) for b in new.clauses) for a in old.clauses)
            case f.Params(is_struct=True), f.Params(is_struct=True):
                pairs = paired(old.slots, new.slots, lambda slot: slot.field.name)
                return all(now and self._reads(slot, now) for slot, now in pairs)
            case f.Custom(), f.Custom():
                is_same = old.directive.name == new.directive.name
                return is_same and self.reads(old.arguments, new.arguments)
        return type(old) is type(new) and all(
            self._reads_part(getattr(old, part.name), getattr(new, part.name))
            for part in attrs.fields(type(old))
            if part.eq
        )

    def _reads_part(self, old: object, new: object) -> bool:
        if isinstance(old, f.Element) and isinstance(new, f.Element):
            return self._reads(old, new)
        return self._was.get(new) is old if isinstance(new, Field) else old == new

    def _reads_types(self, old: f.Types, new: f.Types) -> bool:
        before = _targets(old, self._old)
        after = [self._was[each] for each in _targets(new, self._new) if each in self._was]
        is_tied = len(before) == len(after) == 1 and self._have_one_type(*before, *after)
        return (
            (before == after or is_tied)
            and old.parentheses is new.parentheses
            and _stripped(old) in (None, _stripped(new))
        )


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
            case f.Whitespace() | f.Infer():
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


def _reads_spelling(old: Spelling | None, new: Spelling | None) -> bool:
    match old, new:
        case ListSpelling(), ListSpelling():
            return old.is_bracketed == new.is_bracketed and _reads_spelling(old.item, new.item)
        case EnumSpelling(), EnumSpelling():
            return True  # the cases are compared with the field
        case ItemSpelling(), ItemSpelling():
            has_type = old.value_type is None or new.value_type is not None
            is_named = old.stripped is None or str(old.stripped) == str(new.stripped)
            return old.category is new.category and is_named and has_type
    return old == new or (old, new) == (Plain.INT, Plain.SIZE)
