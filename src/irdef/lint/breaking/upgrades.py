"""Whether the patterns of the group `upgrade` take all stored IR, and to where they did before."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import Dialect
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.definitions import Class, Op, Role

from .change import Change
from .versions import Comparison, Versions


def changed_upgrades(old: Dialect, new: Dialect, whole: Comparison) -> Iterator[Change]:
    """Only the patterns of a newly retired op are no surprise."""
    for before in old.upgrades:
        if not any(_are_alike(before, after, whole) for after in new.upgrades):
            what = f"the upgrade `{before.name}` of `{before.op}` has changed or is gone"
            yield Change(what, before.span, is_certain=False)
    kept = {op.ref.name for op in old.ops} & {op.ref.name for op in new.ops if not op.is_retired}
    retired = [op.ref for op in new.ops if op.is_retired]
    for after in new.upgrades:
        is_on_kept = after.op.name in kept and not any(_matches(after, op) for op in retired)
        if is_on_kept and not any(_are_alike(before, after, whole) for before in old.upgrades):
            what = f"the new upgrade `{after.name}` rewrites `{after.op}`, which is not retired"
            yield Change(what, old.span, after.span, is_certain=False)


def unsure_upgrades(
    old: Op, new: Op, before: Dialect, after: Dialect, versions: Versions
) -> Iterator[Change]:
    """A retired op is refused unless a pattern replaces it."""
    had, has = (
        [each for each in dialect.upgrades if _matches(each, op.ref)]
        for dialect, op in ((before, old), (after, new))
    )
    is_total = any(_takes_all(each, new, after, versions) for each in has)
    is_as_before = old.is_retired and all(
        any(_are_alike(one, other, versions.whole) for other in has) for one in had
    )
    if new.is_retired and not (is_total or is_as_before):
        how = "its upgrades may not match every one" if has else "no pattern upgrades it"
        yield Change(f"`{new.ref}` is retired, and {how}", old.span, new.span, not has)


def _matches(pattern: p.Pattern, op: k.ClassRef) -> bool:
    return op in (pattern.op, *(each.op for each in pattern.steps if isinstance(each, p.Producer)))


def _takes_all(pattern: p.Pattern, op: Op, dialect: Dialect, versions: Versions) -> bool:
    """It tests nothing, and the ops that it builds admit the operands that it passes on."""
    if not all(isinstance(step, p.Making) for step in pattern.steps):
        return False
    ops = {each.ref: each for home in dialect.with_imports() for each in home.ops}
    operands = {field.python_name: field for field in op.having(Role.OPERAND)}
    admits = versions.after.admits
    for step in (each for each in pattern.steps if isinstance(each, p.Build) and each.op in ops):
        fields = (field for field in ops[step.op].fields if field.is_positional)
        for field, argument in zip(fields, step.arguments, strict=True):
            match argument:
                case e.Member(_, base, name) if base == pattern.root and name in operands:
                    given = admits(operands[name].constraint)
                    if not versions.follows(given, admits(field.constraint)):
                        return False
    return True


def _are_alike(old: p.Pattern, new: p.Pattern, whole: Comparison) -> bool:
    """Apart from names that `formerly` accounts for."""
    one, other = (Class(each.op, (), (), (), each.span, "") for each in (old, new))
    versions = Versions(one, other, whole)

    def outline(pattern: p.Pattern) -> list[object]:
        found: list[object] = [pattern.op.name, pattern.benefit]
        for step in pattern.steps:
            found.append(step.reading if isinstance(step, p.ReadNumber) else type(step))
            if isinstance(step, p.Producer | p.Build):
                found.append(step.op.name)
            if isinstance(step, p.Build):
                owner = k.Instance((step.op,))
                found += (
                    whole.old_name(x, owner) if pattern is new else x for x, _ in step.keywords
                )
        return found

    before, after = _expressions(old), _expressions(new)
    is_parallel = outline(old) == outline(new) and len(before) == len(after)
    return is_parallel and all(map(versions.give_the_same, before, after))


def _expressions(pattern: p.Pattern) -> list[e.Expr]:
    """With each of the pattern's variables named after its place."""
    bound = [pattern.root]
    for step in pattern.steps:
        if isinstance(step, p.AnyOrder):
            bound += step.variables
        elif not isinstance(step, p.Guard | p.IsNumber):
            bound.append(step.variable)
    renamed: dict[e.Expr, e.Expr] = {x: e.Variable(x.kind, str(i)) for i, x in enumerate(bound)}
    exprs = (pattern.replacement, *(x for step in pattern.steps for x in p.expressions_of(step)))
    return [e.transform(each, lambda node: renamed.get(node, node)) for each in exprs]
