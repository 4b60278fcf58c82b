"""Whether all IR that the old version accepts is accepted, and means the same, in the new."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import PARTS, Concrete, Field, Op, Phase, Role, Segments

from ..logic import Term, Translator, conjunction, implies, make
from ..logic.terms import NONE
from ..rule import Target
from .change import Change, paired
from .syntax import broken_enum, broken_syntax, enum_of

_WIDER = {Arity.ONE: (Arity.OPTIONAL, Arity.VARIADIC), Arity.OPTIONAL: (Arity.VARIADIC,)}
# The verifier knows these traits by name. The others are rules, or matter only to passes.
_RESTRICTING = ("Terminator", "IsolatedFromAbove", "SymbolTable", "Symbol")
_PERMITTING = ("Terminator", "NoTerminator", "HasOnlyGraphRegion", "SymbolTable", "Symbol")


def broken_ir(old: Target, new: Target) -> Iterator[Change]:
    required = {
        ref.name
        for owner in (*new.dialect.types, *new.dialect.attributes, *new.dialect.ops)
        for field in owner.fields
        if isinstance(field.constraint.kind, k.Instance)
        for ref in field.constraint.kind.classes
    }
    for group in ("types", "attributes", "ops"):
        versions = getattr(old.dialect, group), getattr(new.dialect, group)
        for before, after in paired(*versions, key=lambda each: each.ref.name):
            if after is None:
                yield Change(f"`{before.ref}` is gone", before.span)
                continue
            yield from _Versions(before, after, old, new).changes()
            for interface, kept in paired(before.ref.interfaces, after.ref.interfaces, str):
                if not kept and (interface.name in required or interface.home != old.dialect.home):
                    what = f"`{after.ref}` is no longer a `{interface}`"
                    yield Change(what, before.span, after.span)


def _match(old: Concrete, new: Concrete) -> dict[Field, Field]:
    """For each new field, the old one. IR names only attributes, so the others may be renamed."""
    found: dict[Field, Field] = {}
    for role in Role:
        before, after = old.having(role), new.having(role)
        same = {b: a for a, b in paired(before, after, lambda field: field.name) if b}
        found |= same
        if role is not Role.ATTRIBUTE:
            left = [field for field in before if field not in same.values()]
            found |= zip((field for field in after if field not in same), left, strict=False)
    return found


class _Versions:
    """One op, type or attribute, before and after."""

    def __init__(self, old: Concrete, new: Concrete, before: Target, after: Target) -> None:
        self.old, self.new = old, new
        self.was = _match(old, new)
        self.before = Translator()
        self.after = Translator(self._in_old_ir)

    def _in_old_ir(self, field: Field) -> Term:
        """What a field of the new version holds when it reads IR of the old."""
        old = self.was.get(field)
        if old is None:
            return make("list") if field.arity is Arity.VARIADIC else NONE
        stored = self.before.stored(old)
        if field.arity is Arity.VARIADIC and old.arity is not Arity.VARIADIC:
            return make("list" if old.arity is Arity.ONE else "LISTED", stored)
        return stored

    def changes(self) -> Iterator[Change]:
        """What follows from an earlier change is not reported again."""
        yield from self._hooks()
        if isinstance(self.old, Op) and isinstance(self.new, Op):
            yield from self._traits(self.old, self.new)
        if found := list(self._fields()):
            yield from found
            return
        known = self._known(Phase.SYMBOLS)
        if isinstance(self.old, Op) and isinstance(self.new, Op):
            yield from self._segments(self.old, self.new)
            yield from self._default_types(self.old, self.new)
        yield from self._rules(known)

        def have_one_type(one: Field, other: Field) -> bool:
            types = map(self.before.constrained, (one, other))
            return one.arity is other.arity is Arity.ONE and implies(known, make("==", *types))

        yield from broken_syntax(self.old, self.new, self.was, have_one_type)

    def _change(self, what: str, is_certain: bool = True) -> Change:
        return Change(f"`{self.new.ref}` {what}", self.old.span, self.new.span, is_certain)

    def _title(self, field: Field) -> str:
        return f"the {field.role.value} `{field.name}` of `{self.new.ref}`"

    def _hooks(self) -> Iterator[Change]:
        if "verify" in self.new.hooks - self.old.hooks:
            yield self._change("has a new `verify` hook", is_certain=False)

    def _traits(self, old: Op, new: Op) -> Iterator[Change]:
        for trait in _RESTRICTING:
            if trait in new.traits and trait not in old.traits:
                yield self._change(f"must now meet `{trait}`")
        for trait in _PERMITTING:
            if trait in old.traits and trait not in new.traits:
                yield self._change(f"has lost `{trait}`")
        if old.implicit_terminator and str(old.implicit_terminator) != str(new.implicit_terminator):
            yield self._change(f"no longer supplies a `{old.implicit_terminator}` that is left out")
        if old.default_dialect and old.default_dialect != new.default_dialect:
            yield self._change(f"no longer lets its regions leave out `{old.default_dialect}.`")

    def _fields(self) -> Iterator[Change]:
        for field in self.old.fields:
            if field not in self.was.values() and field.role is not Role.ARGUMENT:
                yield Change(f"{self._title(field)} is gone", field.span)
        derived = self.new.derived if isinstance(self.new, Op) else ()
        for field in self.new.fields:
            if field.role is Role.ARGUMENT:
                continue  # the op's rules say all about it
            if field in self.was:
                yield from self._field(self.was[field], field)
            elif field.is_required or field in derived:
                yield Change(f"{self._title(field)} is new and required", self.old.span, field.span)
        for role in PARTS:
            order = [self.was[field] for field in self.new.having(role) if field in self.was]
            if order != [field for field in self.old.having(role) if field in order]:
                yield self._change(f"has its {role.value}s in another order")

    def _field(self, old: Field, new: Field) -> Iterator[Change]:
        def change(what: str) -> Change:
            return Change(f"{self._title(new)} {what}", old.span, new.span)

        if new.arity is not old.arity and new.arity not in _WIDER.get(old.arity, ()):
            if new.default is None or old.arity is not Arity.OPTIONAL:
                yield change(f"was {_arity(old)} and is now {_arity(new)}")
        elif old.default and not new.default:
            yield change("has lost its default")
        if (
            old.default
            and new.default
            and self.before.of(old.default) is not self.after.of(new.default)
        ):
            yield change("has another default")
        was, now = old.constraint, new.constraint
        if (cases := enum_of(was)) and (new_cases := enum_of(now)):
            yield from broken_enum(cases, new_cases)
        if not implies(self.before.admits(was), self.after.admits(now)):
            same = was.text == now.text
            yield change(
                f"is a `{now.text}`, which no longer admits all that it did"
                if same
                else f"was `{was.text}`, and `{now.text}` does not admit all of that"
            )

    def _segments(self, old: Op, new: Op) -> Iterator[Change]:
        for role in (Role.OPERAND, Role.RESULT):
            before, after = old.segments[role], new.segments[role]
            counts = [len(op.having(role)) for op in (old, new)]
            varying = [[f.arity is not Arity.ONE for f in op.having(role)] for op in (old, new)]
            if Segments.SIZED in (before, after) and (before, counts[0]) != (after, counts[1]):
                yield self._change(f"needs other `{role.value}SegmentSizes` in the generic form")
            elif Segments.EQUAL in (before, after) and varying[0] != varying[1]:
                yield self._change(f"shares out its {role.value}s in another way")

    def _default_types(self, old: Op, new: Op) -> Iterator[Change]:
        now = {
            self.was.get(field): self.after.of(each) for field, each in new.default_types.items()
        }
        for field, value in old.default_types.items():
            if old.format and now.get(field) is not self.before.of(value):
                yield self._change(f"has another default type for `{field.name}`")

    def _known(self, last: Phase) -> Term:
        rules = (self.before.of(rule.condition) for rule in self.old.rules if rule.phase <= last)
        present = (
            make("not", make("==", self.before.stored(field), NONE))
            for field in self.old.fields
            if field.arity is Arity.ONE
        )
        return conjunction([self.before.fields_hold(self.old), *rules, *present])

    def _rules(self, known: Term) -> Iterator[Change]:
        for rule in self.new.rules:
            is_legality = rule.phase is Phase.VALIDATE
            premise = self._known(Phase.VALIDATE) if is_legality else known
            if not implies(premise, self.after.of(rule.condition)):
                demand = f"`{rule.title}`" if rule.title else "what this declaration says"
                verb = "validate" if is_legality else "verify"
                what = (
                    f"to {verb}, `{self.new.ref}` must meet {demand}, which asks more than before"
                )
                yield Change(what, self.old.span, rule.span)


def _arity(field: Field) -> str:
    return "required" if field.arity is Arity.ONE else field.arity.value
