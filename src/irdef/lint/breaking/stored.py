"""Whether all IR that the old version accepts is accepted, and means the same, in the new."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import Dialect
from irdef.model.constraint import Arity
from irdef.model.definitions import Class, Concrete, Encoding, Item, Op, Phase, Role, Segments

from .change import Change, paired
from .fields import broken_fields, claimed_names
from .meanings import changed_meaning
from .renaming import class_advice, forgotten
from .syntax import Misreadings, broken_syntax
from .upgrades import changed_upgrades, unsure_upgrades
from .versions import Comparison, Versions

# The verifier or the parser knows these traits by name. The others are rules, or matter to passes.
_STRUCTURAL = ("Terminator", "IsolatedFromAbove", "HasOnlyGraphRegion", "SymbolTable", "Symbol")
# These have no say in what is read or valid. `syntax` is compared with the formats.
HARMLESS_HOOKS = frozenset(["alias", "effects", "fold", "result_names", "run", "syntax"])


def broken_ir(old: Dialect, new: Dialect, whole: Comparison) -> Iterator[Change]:
    yield from _conditions(old, new, whole)
    if new.version < old.version:
        what = f"`{new.name}` goes back from version {old.version}, whose bytecode it refuses"
        yield Change(what, old.span, new.span)
    misreadings = Misreadings(old, new)
    for group in ("types", "attributes", "ops"):
        owners = getattr(old, group), getattr(new, group)
        for before, after in paired(*owners, key=lambda each: each.ref.name):
            if after is None:
                yield Change(
                    f"`{before.ref}` is gone", before.span, advice=class_advice(before, *owners)
                )
            else:
                yield from forgotten(before, after, after.ref.name)
                versions = Versions(before, after, whole)
                if isinstance(before, Op):
                    yield from unsure_upgrades(before, after, old, new, versions)
                yield from _changes(before, after, versions, misreadings)
    yield from changed_upgrades(old, new, whole)


def _conditions(old: Dialect, new: Dialect, whole: Comparison) -> Iterator[Change]:
    """`implement` gives an interface only to the instances that meet its rules."""
    versions = old.implementations, new.implementations
    for before, after in paired(*versions, key=lambda each: f"{each.interface} {each.target}"):
        if after and (before.condition or after.condition):
            one, other = (Class(x.interface, (), (), (), x.span, "") for x in (before, after))
            was, now = (x.condition.body if x.condition else None for x in (before, after))
            if not Versions(one, other, whole).give_the_same(was, now):
                what = f"other rules decide whether `{after.target}` is a `{after.interface}`"
                yield Change(what, before.span, after.span)


def _changes(
    old: Op | Item, new: Op | Item, versions: Versions, misreadings: Misreadings
) -> Iterator[Change]:
    """What follows from a change to a field is not reported again."""

    def change(what: str, is_certain: bool = True) -> Change:
        return Change(f"`{new.ref}` {what}", old.span, new.span, is_certain)

    for hook in sorted(new.hooks - old.hooks - HARMLESS_HOOKS):
        yield change(f"has a new `{hook}` hook", is_certain=False)
    if "canonical" in old.hooks - new.hooks:
        yield change("has lost its `canonical` hook", is_certain=False)
    if isinstance(old, Op) and isinstance(new, Op):
        yield from map(change, _traits(old, new))
    if found := list(broken_fields(versions)):
        yield from found
        return
    if isinstance(old, Op) and isinstance(new, Op):
        yield from claimed_names(versions)
        yield from changed_meaning(old, new, versions)
        yield from map(change, _segments(old, new))
        yield from map(change, _defaults(old, new, versions))
    if isinstance(old, Item) and isinstance(new, Item):
        self_type = new.self_type and versions.was.get(new.self_type, new.self_type)
        if self_type is not old.self_type:
            yield change("has another `SelfType`")
        if (new.named_by and versions.was.get(new.named_by, new.named_by)) is not old.named_by:
            yield change("has gained, lost or changed the trait `Named`")
        encodings = {each.code: each for each in new.encodings}
        for each in old.encodings:
            if each.code not in encodings or not _read_alike(each, encodings[each.code], versions):
                yield change(f"no longer reads what `Bytecode<{each.code}>` stored")
        yield from _moved_parts(old, new, versions)
    yield from _rules(old, new, versions)
    yield from broken_syntax(old, new, versions, misreadings)


def _read_alike(old: Encoding, new: Encoding, versions: Versions) -> bool:
    if [*old.forms.values()] != [*new.forms.values()]:
        return False
    if old.decoder is None or new.decoder is None:
        return old.decoder is None  # a new decoder is how changed parameters stay readable
    before, after = versions.before.body(old.decoder), versions.after.body(new.decoder)
    return versions.are_alike(before.value, after.value)


def _moved_parts(old: Item, new: Item, versions: Versions) -> Iterator[Change]:
    """Bytecode stores parameters by their places, even where text names them."""
    order = [versions.was[field] for field in new.fields if field in versions.was]
    if any(each.decoder is None for each in old.encodings) and order != [*old.fields]:
        yield Change(f"`{new.ref}` stores its parameters in another order", old.span, new.span)


def _traits(old: Op, new: Op) -> Iterator[str]:
    changed = {*old.traits} ^ {*new.traits}
    for trait in (each for each in _STRUCTURAL if each in changed):
        yield f"must now meet `{trait}`" if trait in new.traits else f"has lost `{trait}`"
    if "NoTerminator" in changed and "NoTerminator" in old.traits:
        yield "has lost `NoTerminator`"
    if old.having(Role.REGION) and old.default_dialect != new.default_dialect:
        yield "looks in another dialect for the ops in its regions that name none"
    if not (old.having(Role.REGION) and (old.format or "syntax" in old.hooks)):
        return
    if "SingleBlock" in changed:
        yield f"reads `{{}}` as {'one block' if 'SingleBlock' in new.traits else 'no block'} now"
    if old.implicit_terminator and str(old.implicit_terminator) != str(new.implicit_terminator):
        yield f"no longer supplies a `{old.implicit_terminator}` that is left out"


def _segments(old: Op, new: Op) -> Iterator[str]:
    for role in (Role.OPERAND, Role.RESULT):
        before, after = old.segments[role], new.segments[role]
        counts = [len(op.having(role)) for op in (old, new)]
        varying = [[f.arity is not Arity.ONE for f in op.having(role)] for op in (old, new)]
        if Segments.SIZED in (before, after) and (before, counts[0]) != (after, counts[1]):
            yield f"needs other `{role.value}SegmentSizes` in the generic form"
        elif Segments.EQUAL in (before, after) and varying[0] != varying[1]:
            yield f"shares out its {role.value}s in another way"


def _defaults(old: Op, new: Op, versions: Versions) -> Iterator[str]:
    now = {versions.was.get(field): each for field, each in new.default_types.items()}
    for field, value in old.default_types.items():
        if old.format and not versions.give_the_same(value, now.get(field)):
            yield f"has another default type for `{field.name}`"
    now = {versions.was.get(field): each for field, each in new.default_attributes.items()}
    for field, value in old.default_attributes.items():
        if old.format and not versions.give_the_same(value, now.get(field)):
            yield f"has another default for `{field.name}`"
    now = {versions.was.get(field): each.ops for field, each in new.implied_regions.items()}
    for field, implied in old.implied_regions.items():
        if old.format and not versions.give_the_same(implied.ops, now.get(field)):
            yield f"implies another region `{field.name}`"


def _rules(old: Concrete, new: Concrete, versions: Versions) -> Iterator[Change]:
    for rule in new.rules:
        is_legality = rule.phase is Phase.VALIDATE
        premise = versions.known(Phase.VALIDATE if is_legality else Phase.SYMBOLS)
        if not versions.follows(premise, versions.after.holds(rule.condition)):
            demand = f"`{rule.title}`" if rule.title else "what this declaration says"
            verb = "validate" if is_legality else "verify"
            what = f"to {verb}, `{new.ref}` must meet {demand}, which asks more than before"
            yield Change(what, old.span, rule.span)
