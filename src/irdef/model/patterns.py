"""A resolved `pattern`: steps that test an op, then steps that make what replaces it."""

from __future__ import annotations

import attrs

from irdef.diagnostics import Span

from .expr import Expr, Variable
from .kinds import ClassRef


@attrs.frozen
class Guard:
    """There is no match unless the condition holds."""

    condition: Expr


@attrs.frozen
class Producer:
    """There is no match unless the value is the result of such an op, which the variable takes."""

    variable: Variable
    op: ClassRef
    value: Expr


@attrs.frozen
class Build:
    """A call of an op's constructor."""

    variable: Variable
    op: ClassRef
    arguments: tuple[Expr, ...]
    keywords: tuple[tuple[str, Expr], ...]


Step = Guard | Producer | Build


def expressions_of(step: Step) -> tuple[Expr, ...]:
    if isinstance(step, Build):
        return (*step.arguments, *(value for _, value in step.keywords))
    return (step.condition if isinstance(step, Guard) else step.value,)


@attrs.frozen
class Dropped:
    """An attribute of a matched op that the pattern neither tests nor passes on."""

    op: ClassRef
    name: str
    span: Span


@attrs.frozen(eq=False)
class Pattern:
    name: str
    groups: tuple[str, ...]
    benefit: int
    root: Variable
    op: ClassRef
    steps: tuple[Step, ...]
    replacement: Expr  # a list with a value for each result of the root
    dropped: tuple[Dropped, ...]
    span: Span
    doc: str = ""
