"""Rewrite patterns: `source -> replacement if condition`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.definitions import Role
from irdef.model.expr import Expr
from irdef.model.patterns import Dropped, Guard, Pattern, Step, expressions_of
from irdef.model.primitives import Primitive
from irdef.parser import tree

from ...scope import Scope
from ...symbols import Module, Sort
from .replacement import Replacement
from .source import Source


def patterns_of(module: Module) -> tuple[Pattern, ...]:
    found = (_pattern(each.declaration, module) for each in module.declared(Sort.PATTERN))
    return tuple(filter(None, found))


def _pattern(node: tree.Pattern, module: Module) -> Pattern | None:
    scope = Scope(module)
    scope.check_distinct("group", node.groups)
    benefit = node.benefit.value if node.benefit else 1
    if node.benefit and not isinstance(benefit, int):
        scope.error(Code.INVALID_VALUE, "a benefit is a whole number", node.benefit.span)
        return None
    source = Source(scope)
    matched = source.root(node)
    if matched is None:
        return None
    op, root = matched
    maker = Replacement(source.scope, source.steps, source.floats)
    replacement = maker.values(node.replacement, op, root)
    groups = tuple(group.text for group in node.groups)
    return Pattern(
        node.name.text, groups, int(benefit), root, op.ref, _exact_steps(source, replacement),
        replacement, _dropped(source, replacement), node.name.span, node.span.text, node.doc,
        tuple(e.Member(x.kind, root, x.python_name) for x in op.having(Role.OPERAND)),
        tuple(source.scope.variables.items()),
    )  # fmt: skip


def _exact_steps(source: Source, replacement: Expr) -> tuple[Step, ...]:
    """There is no match if a float that the pattern reads is not all of its attribute."""
    steps: list[Step] = []
    for step in [*source.steps, None]:
        computed = expressions_of(step) if step else (replacement,)
        for read in (part for each in computed for part in e.walk(each)):
            guard = Guard(source.floats.exactness(read))
            steps += [guard] if guard.condition != e.TRUE and guard not in steps else []
        steps += [step] if step else []
    return tuple(steps)


def _dropped(source: Source, replacement: Expr) -> tuple[Dropped, ...]:
    made = [x for each in source.steps if isinstance(each, p.Making) for x in expressions_of(each)]
    tested = [step.condition for step in source.steps if isinstance(step, Guard)]
    tested += (step.number for step in source.steps if isinstance(step, p.IsNumber))
    used = {part for each in (*made, replacement) for part in _used_whole(each)}
    used |= {x for each in tested for x in e.walk(each) if not k.meet(x.kind, k.ANY_VALUE)}
    return tuple(each for each, signs in source.attributes.items() if used.isdisjoint(signs))


def _used_whole(expr: Expr) -> Iterator[Expr]:
    """Its parts, but not a value of which only the type is read."""
    yield expr
    if not (isinstance(expr, e.Intrinsic) and expr.primitive is Primitive.TYPE_OF):
        for part in e.children(expr):
            yield from _used_whole(part)
