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


@attrs.frozen(eq=False)
class Pattern:
    name: str
    groups: tuple[str, ...]
    benefit: int
    root: Variable
    op: ClassRef
    steps: tuple[Guard | Producer | Build, ...]
    replacement: Expr  # a list with a value for each result of the root
    span: Span
    doc: str = ""
