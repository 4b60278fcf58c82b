"""What a field admits, what Python value stands for it, and how it is spelled in IR."""

from __future__ import annotations

import enum
from typing import TYPE_CHECKING

import attrs

from .expr import Expr
from .kinds import Category, ClassRef, Kind
from .tag import Tag

if TYPE_CHECKING:
    from .definitions import Enum


class Arity(Tag):
    ONE = "one"
    OPTIONAL = "optional"
    VARIADIC = "variadic"
    GROUPS = "variadic of variadic"
    MIXED = "mixed"  # a list of integers and values
    FLAG = "flag"  # a unit attribute


class Plain(Tag):
    INT = enum.auto()
    SIZE = enum.auto()
    FLOAT = enum.auto()
    BOOL = enum.auto()
    STRING = enum.auto()
    SYMBOL = enum.auto()
    MAP = enum.auto()  # `(d0) -> (d0)`


@attrs.frozen
class ListSpelling:
    item: Spelling
    is_bracketed: bool


class EnumStyle(Tag):
    """MLIR quotes a set of flags differently in each place."""

    OP_ATTRIBUTE = "attribute"
    PARAMETER = "parameter"
    BARE = "bare"  # the value of an enum attribute
    QUOTED = "quoted"


@attrs.frozen
class EnumSpelling:
    enum: Enum
    style: EnumStyle


@attrs.frozen
class ItemSpelling:
    """A type or an attribute, spelled in full unless it is stripped or its type is understood."""

    category: Category
    stripped: ClassRef | None = None
    value_type: Expr | None = None
    unprefixed: Unprefixed | None = None
    is_literal: bool = False  # the type comes from the format, and not from the constraint


@attrs.frozen
class Unprefixed:
    """The types of a dialect are read without `!dialect.`, and some or all are printed so."""

    dialect: str
    only: Constraint | None


Spelling = Plain | ListSpelling | EnumSpelling | ItemSpelling


@attrs.frozen
class View:
    """The Python value that stands for an attribute. Its expressions are over `Subject`."""

    kind: Kind
    unwrap: Expr
    wrap: Expr | None
    spelling: Spelling | None = None  # if ops spell the value, and not the attribute
    conditions: tuple[Expr, ...] = ()  # the `where`s, which are about the value
    is_standard: bool = True  # if not, nothing shows that `wrap` undoes `unwrap`


@attrs.frozen(cache_hash=True)
class Constraint:
    kind: Kind
    test: Expr  # over `Subject`, which may be any Python object
    text: str = attrs.field(eq=False)  # as the author wrote it
    fixed: Expr | None = attrs.field(default=None, eq=False)  # the one value that it admits
    spelling: Spelling | None = attrs.field(default=None, eq=False)
    view: View | None = attrs.field(default=None, eq=False)
    target: Constraint | None = attrs.field(default=None, eq=False)  # of a symbol reference
    is_property: bool = attrs.field(default=False, eq=False)  # and not an attribute
    is_discardable: bool = attrs.field(default=False, eq=False)  # so it is not in `<{...}>`
    size: int = attrs.field(default=1, eq=False)  # with every name in it written out
