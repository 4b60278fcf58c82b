"""A resolved `pattern`: steps that test an op, then steps that make what replaces it."""

from __future__ import annotations

from typing import assert_never

import attrs

from irdef.diagnostics import Span

from .expr import Expr, Variable
from .kinds import ClassRef, Home
from .tag import Tag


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
class AnyOrder:
    """The variables take the values in each order, the written one first, until the rest match."""

    variables: tuple[Variable, ...]
    values: tuple[Expr, ...]


class Reading(Tag):
    """How the bits of a constant are read as a number."""

    SIGNED = "int"
    UNSIGNED = "uint"
    FLOAT = "float"


@attrs.frozen
class ReadNumber:
    """There is no match unless the value is a constant, whose number the variable takes."""

    variable: Variable
    reading: Reading
    value: Expr


@attrs.frozen
class IsNumber:
    """There is no match unless the value is a constant of this number."""

    value: Expr
    number: Expr


@attrs.frozen
class MakeNumber:
    """A new constant. There is no match if none of the dialects has an op for it."""

    variable: Variable
    number: Expr
    type: Expr
    dialects: tuple[Home, ...]


@attrs.frozen
class Build:
    """A call of an op's constructor."""

    variable: Variable
    op: ClassRef
    arguments: tuple[Expr, ...]
    keywords: tuple[tuple[str, Expr], ...]


Making = MakeNumber | Build
Step = Guard | Producer | AnyOrder | ReadNumber | IsNumber | Making


def expressions_of(step: Step) -> tuple[Expr, ...]:
    match step:
        case Guard(value) | Producer(_, _, value) | ReadNumber(_, _, value):
            return (value,)
        case AnyOrder(_, values):
            return values
        case IsNumber(first, second) | MakeNumber(_, first, second):
            return first, second
        case Build(_, _, arguments, keywords):
            return (*arguments, *(value for _, value in keywords))
    assert_never(step)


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
    text: str  # as it is written
    doc: str = ""
    operands: tuple[Expr, ...] = ()  # of the root, as the steps name them
    names: tuple[tuple[str, Expr], ...] = ()  # what the source binds
