"""The syntax tree of a spec: what was written and where, with no name looked up."""

from __future__ import annotations

import functools
from collections.abc import Callable

import attrs

from irdef.diagnostics import Source, Span


@attrs.frozen(eq=False)
class Node:
    span: Span


# Expressions. A term, which stands where a constraint may, is made of the same nodes.


@attrs.frozen(eq=False)
class Name(Node):
    """`lhs`. In a term, and as a mnemonic, it may hold dots: `arith.FastMath`."""

    text: str


@attrs.frozen(eq=False)
class SigilName(Node):
    """`!ptr`, `!acc_tensor.tensor` or `#layout`; `text` has no sigil."""

    sigil: str
    text: str


@attrs.frozen(eq=False)
class Constant(Node):
    """A number or a string. `true`, `None` and their kin are names."""

    value: int | float | str


@attrs.frozen(eq=False)
class Dynamic(Node):
    """`?`, the unknown size."""


@attrs.frozen(eq=False)
class FString(Node):
    parts: tuple[str | Expr, ...]


@attrs.frozen(eq=False)
class TypeLiteral(Node):
    """`tensor<4x?xf32>`, `tensor<*xf32>`, `vector<2x[4]xi8>` or `complex<f32>`."""

    container: str
    shape: tuple[int | None, ...] | None  # None if unranked or complex
    scalable: tuple[bool, ...]
    element: Name | TypeLiteral


@attrs.frozen(eq=False)
class Apply(Node):
    """`TensorOf<f32>` or `!ptr<f32>`; only in a term."""

    head: Name | SigilName
    arguments: tuple[Expr, ...]


@attrs.frozen(eq=False)
class Where(Node):
    """`term where condition`; it binds more loosely than `|` and `&`."""

    base: Expr
    condition: Expr


@attrs.frozen(eq=False)
class Keyword(Node):
    """`name = value` among the arguments of a call."""

    name: Name
    value: Expr


@attrs.frozen(eq=False)
class Call(Node):
    """`f(a, b = c)`. `all(x for x in xs)` has one Comprehension argument."""

    callee: Expr
    arguments: tuple[Expr, ...]
    keywords: tuple[Keyword, ...]


@attrs.frozen(eq=False)
class Member(Node):
    base: Expr
    name: Name


@attrs.frozen(eq=False)
class Index(Node):
    base: Expr
    index: Expr


@attrs.frozen(eq=False)
class Slice(Node):
    base: Expr
    start: Expr | None
    stop: Expr | None


@attrs.frozen(eq=False)
class Unary(Node):
    """`not`, `-`, `~`, or `*`, which spreads a list inside a list."""

    operator: str
    operand: Expr


@attrs.frozen(eq=False)
class Binary(Node):
    """`or and | ^ & << >> + - * / % **`, with Python's precedence."""

    operator: str
    left: Expr
    right: Expr


@attrs.frozen(eq=False)
class Compare(Node):
    """A chain of `== != < <= > >= in` and `not in`."""

    operands: tuple[Expr, ...]
    operators: tuple[str, ...]


@attrs.frozen(eq=False)
class Is(Node):
    """`subject is term` or `subject is not term`."""

    subject: Expr
    term: Expr
    negated: bool


@attrs.frozen(eq=False)
class As(Node):
    """`(subject as term)`, always in parentheses."""

    subject: Expr
    term: Expr


@attrs.frozen(eq=False)
class Conditional(Node):
    condition: Expr
    then: Expr
    otherwise: Expr


@attrs.frozen(eq=False)
class ListOf(Node):
    items: tuple[Expr, ...]


@attrs.frozen(eq=False)
class TupleOf(Node):
    items: tuple[Expr, ...]


@attrs.frozen(eq=False)
class Comprehension(Node):
    """`[item for a, b in source if condition]`, or the same as a call's only argument."""

    item: Expr
    targets: tuple[Name, ...]
    source: Expr
    condition: Expr | None
    has_inner_loop: bool = False  # then `item` is the comprehension of the next `for`


@attrs.frozen(eq=False)
class Let(Node):
    """`let name = value: body`. With several names, `body` is the `Let` of the next."""

    name: Name
    value: Expr
    body: Expr


@attrs.frozen(eq=False)
class Bind(Node):
    """`name @ op(...)`; only in a pattern."""

    name: Name
    value: Expr


Expr = (
    Name | SigilName | Constant | Dynamic | FString | TypeLiteral | Apply | Where | Call | Member
    | Index | Slice | Unary | Binary | Compare | Is | As | Conditional | ListOf | TupleOf
    | Comprehension | Let | Bind
)  # fmt: skip


# Assembly formats. An element's span leaves out its `^`.


@attrs.frozen(eq=False)
class FormatNode(Node):
    anchor: bool = attrs.field(default=False, kw_only=True)


@attrs.frozen(eq=False)
class Literal(FormatNode):
    """The text between backticks: a keyword, punctuation, nothing, a space or a line end."""

    text: str


@attrs.frozen(eq=False)
class Variable(FormatNode):
    name: str


@attrs.frozen(eq=False)
class Directive(FormatNode):
    """Any bare word, with or without arguments: `attr-dict`, `type($x)`."""

    name: Name
    arguments: tuple[Element, ...] | None


@attrs.frozen(eq=False)
class Custom(FormatNode):
    name: Name
    arguments: tuple[Element, ...]


@attrs.frozen(eq=False)
class Group(FormatNode):
    """`(then)?` or `(then):(otherwise)?`."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]


@attrs.frozen(eq=False)
class Oilist(FormatNode):
    clauses: tuple[tuple[Element, ...], ...]


@attrs.frozen(eq=False)
class Repeat(FormatNode):
    """`(body)*` or `(body):(separator)*`."""

    body: tuple[Element, ...]
    separator: tuple[Element, ...]


@attrs.frozen(eq=False)
class Either(FormatNode):
    alternatives: tuple[tuple[Element, ...], ...]


@attrs.frozen(eq=False)
class Computed(FormatNode):
    """`when(value)`, `let(target = value)`, the same with `assume`, or `literal(target, value)`."""

    keyword: str
    target: Element | None
    value: Expr


Element = Literal | Variable | Directive | Custom | Group | Oilist | Repeat | Either | Computed


# Statements. A statement's span runs from its first word to its `;` or `}`.


@attrs.frozen(eq=False)
class Statement(Node):
    doc: str = attrs.field(default="", kw_only=True)  # the `///` lines above it


@attrs.frozen(eq=False)
class Parameter(Node):
    """`name: term` of a function, builder, directive or region."""

    name: Name
    term: Expr


@attrs.frozen(eq=False)
class Generic(Node):
    """`T` or `*values` between the angle brackets of a definition."""

    name: Name
    variadic: bool


@attrs.frozen(eq=False)
class Field(Statement):
    """`ROLE name[(arguments)] [: term] [= default];`

    The role is operand, result, attr, param, region or successor; only the last two may lack a
    term. `region body(i: index)` has `arguments`; `successor next(values)` has `forwarded`.
    """

    role: str
    name: Name
    term: Expr | None
    default: Expr | None
    arguments: tuple[Parameter, ...] | None
    forwarded: Name | None
    formerly: tuple[str, ...] = ()


@attrs.frozen(eq=False)
class Local(Statement):
    """`local name: term = value;`"""

    name: Name
    term: Expr
    value: Expr


@attrs.frozen(eq=False)
class Listing(Statement):
    """`traits`, `implements`, `effects` or `hook`, then terms between commas."""

    keyword: str
    items: tuple[Expr, ...]


@attrs.frozen(eq=False)
class Rule(Statement):
    """`require condition [, message];` or the same with `validate`."""

    keyword: str
    condition: Expr
    message: Expr | None


@attrs.frozen(eq=False)
class Proviso(Statement):
    """`poison if condition;`, `either_zero if condition;` or `undefined if condition [, "why"];`"""

    keyword: str
    condition: Expr
    message: Constant | None = None


@attrs.frozen(eq=False)
class Assignment(Statement):
    """`default result.type = value;`, or `name`, `meaning` or `let` and `name = value;`"""

    keyword: str
    target: Expr
    value: Expr


@attrs.frozen(eq=False)
class Setting(Statement):
    """A word such as `hooks` or `alias` and an expression, or `spelled` and a term."""

    keyword: str
    value: Expr


@attrs.frozen(eq=False)
class Format(Statement):
    """`format "...";` The string is read raw. `elements` is None if it did not parse."""

    elements: tuple[Element, ...] | None
    text_span: Span  # between the quotes


@attrs.frozen(eq=False)
class Function(Statement):
    """`[hook] fn name[(parameters)] [-> term] [= body];` or `hook builder name(parameters);`

    Without parentheses it is a property, and `parameters` is None.
    """

    name: Name
    parameters: tuple[Parameter, ...] | None
    returns: Expr | None
    body: Expr | None
    is_hook: bool
    is_builder: bool


BodyItem = Local | Field | Listing | Rule | Proviso | Assignment | Setting | Format | Function


@attrs.frozen(eq=False)
class Definition(Statement):
    """`KEYWORD name[<generics>] [as PythonName] [: term, ...] { body }`, or with `;` for a body.

    The keyword is dialect, op, type, attr, template, trait, fragment, `interface op`,
    `interface type` or `interface attr`.
    """

    keyword: str
    name: Name
    generics: tuple[Generic, ...]
    python_name: Name | None
    bases: tuple[Expr, ...]
    body: tuple[BodyItem, ...]
    is_whole: bool = True  # False if a syntax error took part of the body
    formerly: tuple[str, ...] = ()


@attrs.frozen(eq=False)
class Extend(Statement):
    """`extend KEYWORD name, ... [: term, ...] { body }`. In a name, `*` stands for anything."""

    keyword: str
    names: tuple[Name, ...]
    bases: tuple[Expr, ...]
    body: tuple[BodyItem, ...]
    is_whole: bool = True
    formerly: tuple[str, ...] = ()


@attrs.frozen(eq=False)
class Simple(Statement):
    """`import name;` or `profile name;`"""

    keyword: str
    name: Name


@attrs.frozen(eq=False)
class Constraint(Statement):
    """`constraint Name[<generics>] = term;`, or with `{ settings }` in place of the `;`."""

    name: Name
    generics: tuple[Generic, ...]
    term: Expr
    body: tuple[BodyItem, ...]


@attrs.frozen(eq=False)
class Case(Statement):
    """`name ["spelling"] [formerly old]... [= value]`"""

    name: Name
    spelling: Constant | None
    value: Expr | None
    formerly: tuple[str, ...] = ()


@attrs.frozen(eq=False)
class Enum(Statement):
    """`enum Name [: term] { case, ... }` or `flags Name [: term] [separator "..."] { ... }`"""

    name: Name
    is_flags: bool
    storage: Expr | None
    separator: Constant | None
    cases: tuple[Case, ...]


@attrs.frozen(eq=False)
class Row(Statement):
    """`(term, ...) [when profile, ...];`"""

    cells: tuple[Expr, ...]
    profiles: tuple[Name, ...]


@attrs.frozen(eq=False)
class Table(Statement):
    name: Name
    columns: tuple[Name, ...]
    rows: tuple[Row, ...]


@attrs.frozen(eq=False)
class DirectiveDefinition(Statement):
    """`directive Name(parameters);`, or `directive Name;` for one that is still to be written."""

    name: Name
    parameters: tuple[Parameter, ...] | None


@attrs.frozen(eq=False)
class Implement(Statement):
    """`implement Interface for dialect.op { body }`, or for a `!type` or an `#attribute`"""

    interface: Name
    target: Name | SigilName
    body: tuple[BodyItem, ...]


@attrs.frozen(eq=False)
class Pattern(Statement):
    """`pattern Name [in group, ...] [benefit N] = source -> replacement [if condition];`"""

    name: Name
    groups: tuple[Name, ...]
    benefit: Constant | None
    source: Expr
    replacement: Expr
    condition: Expr | None


Declaration = (
    Definition | Simple | Constraint | Enum | Table | Function | DirectiveDefinition | Implement
    | Extend | Pattern
)  # fmt: skip


@attrs.frozen(eq=False)
class Heading:
    """What is known of a declaration that may not have been parsed yet."""

    keyword: str
    name: Name  # of an `implement`, the interface
    declaration: Callable[[], Declaration]


@attrs.frozen(eq=False)
class Spec:
    source: Source
    headings: tuple[Heading, ...]
    comments: tuple[Span, ...]
    lost_names: frozenset[str]  # of declarations that a syntax error took; uses are no new error

    @functools.cached_property
    def declarations(self) -> tuple[Declaration, ...]:
        return tuple(heading.declaration() for heading in self.headings)
