"""A resolved dialect. Whoever holds one has nothing left to look up or to check."""

from __future__ import annotations

import enum
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import TypeAlias

import attrs

from irdef.diagnostics import Span
from irdef.parser import tree

from .constraint import Arity, Constraint
from .expr import Const, Expr, Variable
from .format import Format, Literal, SetType, Step, flatten
from .imports import in_import_order
from .kinds import ClassRef, Home, Kind, ListKind, Scalar, ValueKind, optional
from .meaning import Meaning
from .naming import type_argument_name
from .patterns import Pattern
from .tag import Tag


class Role(Tag):
    OPERAND = "operand"
    RESULT = "result"
    ATTRIBUTE = "attribute"
    REGION = "region"
    SUCCESSOR = "successor"
    ARGUMENT = "region argument"
    PARAMETER = "parameter"


_ROLES = tuple(Role)
PARTS = (Role.OPERAND, Role.RESULT, Role.REGION, Role.SUCCESSOR)  # an op holds a list of each


@attrs.frozen(eq=False)
class Field:
    role: Role
    name: str
    python_name: str
    arity: Arity
    constraint: Constraint  # of one item; for a value, of its type
    span: Span = attrs.field(repr=False)
    doc: str = ""
    default: Expr | None = None  # as the accessor returns it; stored unless the field is optional
    # The attribute with a GROUPS operand's sizes or a MIXED one's integers, the operand that a
    # successor forwards, or the region of an argument.
    companion: Field | None = None
    is_computed: bool = False  # an attribute for which the op has a `default` statement
    is_empty_by_default: bool = False  # a list of operands that a constructor can do without
    bits: int = 64  # of the integers in an operand's companion
    formerly: tuple[str, ...] = ()
    # Only a format has these two sorts of field.
    source: Expr | None = None  # a local: how the printer gets it
    item_of: Field | None = None  # the current item of this list, in a repetition
    kind: Kind = attrs.field(init=False)  # of what the accessor returns

    @property
    def is_value(self) -> bool:
        return self.role in (Role.OPERAND, Role.RESULT, Role.ARGUMENT)

    @property
    def is_stored(self) -> bool:
        return self.source is None and self.item_of is None

    @property
    def is_required(self) -> bool:
        return self.arity is Arity.ONE and self.default is None

    @property
    def is_unit_property(self) -> bool:
        return self.arity is Arity.FLAG and self.constraint.is_property

    @property
    def is_positional(self) -> bool:
        """Whether an op's constructor takes it by position."""
        if self.role is Role.ATTRIBUTE:
            return self.is_required and not self.is_computed
        may_be_left_out = self.arity is Arity.OPTIONAL or self.is_empty_by_default
        return self.role in (Role.OPERAND, Role.SUCCESSOR) and not may_be_left_out

    @property
    def argument_name(self) -> str:
        """Its name in an op's constructor."""
        if self.role is Role.RESULT:
            return type_argument_name(self.name, self.arity is Arity.VARIADIC)
        return self.python_name

    @kind.default
    def _kind(self) -> Kind:
        if self.arity is Arity.FLAG:
            return Scalar.BOOL
        if self.arity is Arity.MIXED:
            return Scalar.MIXED if self.item_of else ListKind(Scalar.MIXED)
        view = self.constraint.view if self.role is Role.ATTRIBUTE else None
        item = view.kind if view else self.constraint.kind
        return item if self.default else self._repeated(item)

    @property
    def raw_kind(self) -> Kind:
        """The kind of what the op stores."""
        return self._repeated(self.constraint.kind)

    def _repeated(self, item: Kind) -> Kind:
        item = ValueKind(item) if self.is_value else item
        match self.arity:
            case Arity.ONE:
                return item
            case Arity.OPTIONAL | Arity.FLAG:
                return optional(item)
            case Arity.GROUPS:
                return ListKind(ListKind(item))
        return ListKind(item)


class Phase(enum.IntEnum):
    """When a rule can be checked, by what it reads."""

    LOCAL = 0  # operands, results and attributes, so in the parser and the constructor too
    STRUCTURE = 1  # the parent, successors, or a region's blocks
    REGIONS = 2  # the ops in a region
    SYMBOLS = 3
    VALIDATE = 4


@attrs.frozen(eq=False)
class Rule:
    condition: Expr
    text: str
    message: Expr | None
    phase: Phase
    shown: tuple[tuple[str, Expr], ...]  # the values that explain a failure, with their names
    span: Span  # in the op's own text: for a trait's rule, where the trait is named
    trait: str | None = None

    @property
    def title(self) -> str:
        return self.trait or self.text

    @property
    def description(self) -> str:
        """A rule that follows from a declaration has no title, only a message."""
        return self.title or (str(self.message.value) if isinstance(self.message, Const) else "")


@attrs.frozen(eq=False)
class Function:
    """A function, method or builder. With no body it is a hook, or an interface's demand."""

    name: str
    python_name: str
    home: Home
    parameters: tuple[Variable, ...]
    returns: Kind
    body: Expr | None
    span: Span
    doc: str = ""
    is_property: bool = False
    is_hook: bool = False
    makes_ops: bool = False

    @property
    def signature(self) -> str:
        """What follows its name in a spec."""
        parameters = ", ".join(f"{each.name}: {each.kind}" for each in self.parameters)
        return f"{'' if self.is_property else f'({parameters})'} -> {self.returns}"


@attrs.frozen(eq=False)
class Row:
    cells: tuple[Constraint, ...]
    profiles: tuple[str, ...]
    span: Span


@attrs.frozen(eq=False)
class Table:
    name: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]
    function: Function  # whether its arguments are in the table
    span: Span
    doc: str = ""


@attrs.frozen(eq=False)
class Case:
    name: str
    python_name: str
    spelling: str
    value: int
    span: Span
    doc: str = ""
    formerly: tuple[str, ...] = ()  # spellings

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.spelling, *self.formerly


@attrs.frozen(eq=False)
class Enum:
    ref: ClassRef
    cases: tuple[Case, ...]
    storage: Constraint
    width: int
    separator: str | None  # None unless it is a set of flags
    span: Span
    doc: str = ""


@attrs.frozen(eq=False)
class Directive:
    name: str
    python_name: str
    parameters: tuple[Variable, ...]
    span: Span
    doc: str = ""


@attrs.frozen(eq=False)
class Fragment:
    """For the reference. A format holds it written out."""

    usage: str
    text: str
    doc: str


@attrs.frozen(eq=False)
class Class:
    """What ops, types, attributes and interfaces have in common."""

    ref: ClassRef
    fields: tuple[Field, ...]
    interfaces: tuple[ClassRef, ...]  # the base classes
    methods: tuple[Function, ...]
    span: Span
    doc: str
    _by_role: Mapping[Role, tuple[Field, ...]] = attrs.field(init=False, repr=False)

    @_by_role.default
    def _sorted_by_role(self) -> Mapping[Role, tuple[Field, ...]]:
        found: dict[Role, tuple[Field, ...]] = dict.fromkeys(_ROLES, ())
        for field in self.fields:
            found[field.role] += (field,)
        return found

    def having(self, role: Role) -> tuple[Field, ...]:
        return self._by_role[role]


@attrs.frozen(eq=False)
class Interface(Class):
    pass


@attrs.frozen(eq=False)
class Concrete(Class):
    rules: tuple[Rule, ...]
    builders: tuple[Function, ...]
    hooks: frozenset[str]
    format: Format | None
    formerly: tuple[str, ...] = attrs.field(default=(), kw_only=True)  # as in IR

    @property
    def names(self) -> tuple[str, ...]:
        return self.ref.name, *self.formerly

    def former_keywords(self) -> dict[str, tuple[str, ...]]:
        """What is also read for a keyword of the format that is a renamed field's name.

        An old name that the format still has as a keyword keeps that meaning.
        """
        if not (self.format and (renamed := [each for each in self.fields if each.formerly])):
            return {}
        words = {each.text for each in flatten(self.format.elements) if isinstance(each, Literal)}
        return {
            field.name: tuple(old for old in field.formerly if old not in words)
            for field in renamed
            if field.name in words
        }


Form: TypeAlias = "str | ClassRef | tuple[str, Form]"
"""How bytecode stores a value: a word, an enum, or a word for what surrounds another form."""


@attrs.frozen(eq=False)
class Encoding:
    """A binary form of a type or attribute."""

    code: int
    forms: Mapping[str, Form]  # of its parts, by their names in Python
    decoder: Function | None  # takes the parts, unless they are the parameters
    span: Span


@attrs.frozen(eq=False)
class Item(Concrete):
    """A type or an attribute."""

    self_type: Field | None
    alias: Expr | None
    is_provisional: bool = False
    named_by: Field | None = None  # the parameter that alone tells instances apart
    encodings: tuple[Encoding, ...] = ()


class Segments(Tag):
    """How an op's operands, or its other parts, are shared out among their fields."""

    FIXED = enum.auto()
    ONE_VARIADIC = enum.auto()
    EQUAL = enum.auto()
    SIZED = enum.auto()  # by `operandSegmentSizes` or `resultSegmentSizes`


@attrs.frozen
class Effect:
    kind: str  # read, write, allocate or free
    target: Field | None
    values: Expr | None = None  # a list, in place of a field
    text: str = ""  # of `values`


@attrs.frozen
class ImpliedRegion:
    ops: Expr  # computing it makes them
    span: Span
    has_payload: bool  # an op that only the text can name


@attrs.frozen(eq=False)
class Op(Concrete):
    traits: tuple[str, ...]  # outside the prelude, with their dialect's name
    trait_spans: Mapping[str, Span]  # where it names each, or the template or trait that brings it
    templates: tuple[str, ...]
    has_own_format: bool  # and not a template's
    segments: Mapping[Role, Segments]
    derived: frozenset[Field]  # attributes that follow from the operands
    default_types: Mapping[Field, Expr]
    default_lists: Mapping[Field, Expr]  # the types of variadic results and region arguments
    argument_types: Mapping[Field, Expr]
    argument_counts: Mapping[Field, Expr]  # of the lists that do not just take what is left
    entry_regions: tuple[Field, ...]  # whose entry block the constructor makes
    implied_regions: Mapping[Field, ImpliedRegion]
    given_results: tuple[Field, ...]  # whose types the constructor takes
    construction: tuple[Step, ...]  # how it finds the others
    result_names: Mapping[Field, Expr]
    argument_names: Mapping[Field, Expr]
    default_attributes: Mapping[Field, Expr]  # that depend on the op
    effects: tuple[Effect, ...] | None
    implicit_terminator: ClassRef | None
    default_dialect: str | None
    demanded: frozenset[str]  # the Python names of its interfaces' members
    meaning: Meaning | None
    run_hook: str | None  # the function in the hooks module, which ops may share

    @property
    def is_retired(self) -> bool:
        return "Retired" in self.traits

    def arguments_of(self, region: Field) -> list[Field]:
        return [each for each in self.having(Role.ARGUMENT) if each.companion is region]

    def needs_type_of(self, field: Field) -> bool:
        """Whether the constructor must be given the type of this result."""
        steps = (step for step in self.construction if isinstance(step, SetType))
        has_default = any(step.is_default and step.field is field for step in steps)
        return field in self.given_results and field.is_required and not has_default


@attrs.frozen(eq=False)
class Implementation:
    """An interface for another dialect's op, type or attribute."""

    interface: ClassRef
    target: ClassRef
    methods: tuple[Function, ...]
    condition: Function | None  # the interface's rules, which an instance must meet to have it
    span: Span
    doc: str = ""


@attrs.frozen
class Declared:
    """A name at the top level of a spec."""

    noun: str  # `op`, `trait`, `constraint`, ...
    name: str
    span: Span


@attrs.frozen(eq=False)
class Dialect:
    home: Home
    spec: tree.Spec = attrs.field(repr=False)  # for its comments, and for fixes to its text
    extension: tree.Spec | None = attrs.field(repr=False)  # the file beside it that extends it
    replaced: Set[Span] = attrs.field(repr=False)  # the statements that others stand in for
    span: Span
    names: tuple[Declared, ...]
    doc: str
    imports: Sequence[Dialect] = attrs.field(repr=False)  # which may import it in turn
    profiles: tuple[str, ...]
    enums: tuple[Enum, ...]
    interfaces: tuple[Interface, ...]  # each after those that it implements
    types: tuple[Item, ...]
    attributes: tuple[Item, ...]
    ops: tuple[Op, ...]
    implementations: tuple[Implementation, ...]
    constraints: Mapping[str, Constraint]  # those with no generics
    functions: tuple[Function, ...]
    tables: tuple[Table, ...]
    directives: tuple[Directive, ...]
    foreign_classes: tuple[ClassRef, ...]
    hooks_module: str | None
    hooks: frozenset[str]
    patterns: tuple[Pattern, ...] = ()
    fragments: tuple[Fragment, ...] = ()
    is_provisional: bool = False  # IR may hold more of it than the spec declares
    allows_unknown_ops: bool = False
    version: int = 0  # if it states none

    @property
    def name(self) -> str:
        return self.home.name

    @property
    def path(self) -> Path:
        return self.spec.source.path

    @property
    def specs(self) -> tuple[tree.Spec, ...]:
        return (self.spec, self.extension) if self.extension else (self.spec,)

    @property
    def upgrades(self) -> list[Pattern]:
        return [each for each in self.patterns if "upgrade" in each.groups]

    def declared(self, noun: str) -> dict[str, Span]:
        return {each.name: each.span for each in self.names if each.noun == noun}

    def with_imports(self) -> list[Dialect]:
        """All that it imports at any depth, and then itself."""
        return in_import_order(self, lambda each: each.imports)

    def partners(self) -> list[Dialect]:
        """The other dialects that it imports and that import it, at any depth."""
        others = self.with_imports()[:-1]
        if not any(self in each.imports for each in others):
            return []
        return [each for each in others if self in each.with_imports()]

    @property
    def module_name(self) -> str:
        return self.home.module_name

    @property
    def is_bundled(self) -> bool:
        return self.home.is_bundled
