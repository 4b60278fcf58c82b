"""Checked expressions. Each node knows its kind, and equal nodes have equal values."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

import attrs

from .kinds import ClassRef, Kind, Scalar
from .primitives import Primitive as Primitive

if TYPE_CHECKING:
    from .constraint import Constraint
    from .definitions import Case, Enum, Field, Function


@attrs.frozen(cache_hash=True)
class Node:
    """What all expressions have. Annotate with `Expr`, so that a `match` can be exhaustive."""

    kind: Kind

    @functools.cached_property
    def _children(self) -> tuple[Any, ...]:
        found: list[Any] = []
        names: tuple[str, ...] = self.__match_args__
        for name in names[1:]:
            part = getattr(self, name)
            if isinstance(part, Node):
                found.append(part)
            elif _is_nodes(part):
                found += part
        return tuple(found)


@attrs.frozen(cache_hash=True)
class Const(Node):
    """`None` is `?` where the kind is a size."""

    value: int | float | str | None = attrs.field(eq=repr)  # 0.0 and -0.0 differ


@attrs.frozen(cache_hash=True)
class Text(Node):
    """An f-string."""

    parts: tuple[Expr, ...]


@attrs.frozen(cache_hash=True)
class Subject(Node):
    """`self` in a constraint."""


@attrs.frozen(cache_hash=True)
class This(Node):
    """`self` in an op, type, attribute or interface."""


@attrs.frozen(cache_hash=True)
class Variable(Node):
    """A function's parameter or a comprehension's target."""

    name: str


@attrs.frozen(cache_hash=True)
class FieldRef(Node):
    """What a field's accessor returns or, if raw, the attribute or the operands behind that."""

    field: Field
    is_raw: bool = False


@attrs.frozen(cache_hash=True)
class Member(Node):
    """A Python attribute or, with arguments, a method's result."""

    base: Expr
    python_name: str
    arguments: tuple[Expr, ...] | None = None
    is_computed: bool = False  # a property, and not a field


@attrs.frozen(cache_hash=True)
class Construct(Node):
    """A type or attribute. A parameter that is left out has its default."""

    ref: ClassRef
    names: tuple[str, ...]
    arguments: tuple[Expr, ...]
    positional: int  # how many of the arguments `get` takes by position
    parameters: tuple[Field, ...] = attrs.field(eq=False, repr=False)  # all, given or not

    def values(self) -> dict[Field, Expr | None]:
        """What each parameter is given, or else its default."""
        given = dict(zip(self.names, self.arguments, strict=True))
        return {each: given.get(each.python_name, each.default) for each in self.parameters}


@attrs.frozen(cache_hash=True)
class Build(Node):
    """An op, added to the implied region that is being made. Unlike others, each use is new."""

    ref: ClassRef
    arguments: tuple[Expr, ...]
    names: tuple[str, ...]  # of the last arguments


@attrs.frozen(cache_hash=True)
class EnumCase(Node):
    enum: Enum
    case: Case


@attrs.frozen(cache_hash=True)
class StoredCase(Node):
    """The enum member that an integer stands for, or None."""

    enum: Enum
    stored: Expr


@attrs.frozen(cache_hash=True)
class Call(Node):
    function: Function
    arguments: tuple[Expr, ...]


@attrs.define(eq=False, repr=False)
class Forward:
    """A function that is named before it is whole. The resolver fills it in once it is."""

    name: str
    function: Function | None = None


@attrs.frozen(cache_hash=True)
class Recursion(Node):
    """A call that leads back to itself. Each cycle of functions has one, so no `Call` loops."""

    callee: Forward
    arguments: tuple[Expr, ...]

    @property
    def function(self) -> Function:
        assert self.callee.function
        return self.callee.function


@attrs.frozen(cache_hash=True)
class Profile(Node):
    """Whether a profile is on."""

    name: str


@attrs.frozen(cache_hash=True)
class Intrinsic(Node):
    primitive: Primitive
    arguments: tuple[Expr, ...]


@attrs.frozen(cache_hash=True)
class Unary(Node):
    operator: str  # `not`, `-` or `~`
    operand: Expr


@attrs.frozen(cache_hash=True)
class Binary(Node):
    operator: str  # Python's, so `//` for floordiv
    left: Expr
    right: Expr


@attrs.frozen(cache_hash=True)
class Logic(Node):
    operator: str  # `and` or `or`
    operands: tuple[Expr, ...]


@attrs.frozen(cache_hash=True)
class Compare(Node):
    operator: str
    left: Expr
    right: Expr


@attrs.frozen(cache_hash=True)
class IsA(Node):
    """Whether the subject is, at its outermost level, of a kind."""

    subject: Expr
    wanted: Kind


@attrs.frozen(cache_hash=True)
class Satisfies(Node):
    subject: Expr
    constraint: Constraint


@attrs.frozen(cache_hash=True)
class Narrow(Node):
    """A value taken to be of a narrower kind. It is undefined if it is not."""

    value: Expr
    is_proven: bool = False  # by a plain test nearby, which a Python type checker follows too


@attrs.frozen(cache_hash=True)
class Conditional(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@attrs.frozen(cache_hash=True)
class Spread(Node):
    """`*items` in a list. Its kind is that of one item."""

    items: Expr


@attrs.frozen(cache_hash=True)
class Items(Node):
    """A list or a tuple, written out."""

    items: tuple[Expr, ...]


@attrs.frozen(cache_hash=True)
class Comprehension(Node):
    item: Expr
    targets: tuple[Variable, ...]
    source: Expr
    condition: Expr | None = None


@attrs.frozen(cache_hash=True)
class Let(Node):
    """The value is computed once, before the body."""

    target: Variable
    value: Expr
    body: Expr


@attrs.frozen(cache_hash=True)
class Index(Node):
    base: Expr
    index: Expr


@attrs.frozen(cache_hash=True)
class Slice(Node):
    base: Expr
    start: Expr | None
    stop: Expr | None


Expr = (
    Const | Text | Subject | This | Variable | FieldRef | Member | Construct | EnumCase | StoredCase
    | Call | Profile | Intrinsic | Unary | Binary | Logic | Compare | IsA | Satisfies | Narrow
    | Conditional | Spread | Items | Comprehension | Let | Index | Slice | Recursion | Build
)  # fmt: skip

TRUE = Const(Scalar.BOOL, True)
FALSE = Const(Scalar.BOOL, False)
NONE = Const(Scalar.NONE, None)
UNKNOWN = Const(Scalar.UNKNOWN, None)


def children(expr: Expr) -> list[Expr]:
    """The operands of a node; not the bodies of the functions and constraints that it names."""
    return list(expr._children)


def _is_nodes(part: object) -> bool:
    return type(part) is tuple and len(part) > 0 and isinstance(part[0], Node)


def walk(expr: Expr) -> list[Expr]:
    """Every node, each before its operands."""
    found, pending = [], [expr]
    while pending:
        found.append(node := pending.pop())
        pending += node._children[::-1]
    return found


def transform(expr: Expr, change: Callable[[Expr], Expr]) -> Expr:
    """Rebuild an expression from its leaves up, passing each node through `change`."""
    changes: dict[str, Any] = {}
    for name in expr.__match_args__[1:]:
        part = getattr(expr, name)
        if _is_nodes(part):
            items = [transform(item, change) for item in part]
            if any(map(operator.is_not, items, part)):
                changes[name] = tuple(items)
        elif (
            isinstance(part, Node) and (changed := transform(cast(Expr, part), change)) is not part
        ):
            changes[name] = changed
    return change(attrs.evolve(expr, **changes) if changes else expr)


def with_subject(expr: Expr, subject: Expr) -> Expr:
    return transform(expr, lambda node: subject if isinstance(node, Subject) else node)


def bare(expr: Expr) -> Expr:
    """An expression without the narrowings around it."""
    while isinstance(expr, Narrow):
        expr = expr.value
    return expr


def fields_in(expr: Expr) -> list[Field]:
    return list(dict.fromkeys(node.field for node in walk(expr) if isinstance(node, FieldRef)))


def unproven(expr: Expr) -> Expr:
    """An expression that is to stand away from the tests that narrowed its parts."""
    return transform(
        expr,
        lambda node: attrs.evolve(node, is_proven=False) if isinstance(node, Narrow) else node,
    )
