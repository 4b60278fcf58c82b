"""The small core that every format lowers to.

The generated parser, the generated printer, the lookahead and the round-trip check all read this,
and nothing else of a format.
"""

from __future__ import annotations

import enum
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple, TypeAlias, assert_never

import attrs

from irdef.model import format as f
from irdef.model.constraint import Spelling
from irdef.model.definitions import Concrete, Directive, Field, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, fits
from irdef.model.tag import Tag

if TYPE_CHECKING:
    from . import nodes
    from .values import Values


class Aspect(Tag):
    ITSELF = enum.auto()
    TYPES = enum.auto()
    ARGUMENTS = enum.auto()  # of a region's entry block


class Part(NamedTuple):
    """What some text stands for: one field, or all the fields of a role as one list."""

    target: Field | Role
    aspect: Aspect = Aspect.ITSELF

    @property
    def role(self) -> Role:
        return self.target.role if isinstance(self.target, Field) else self.target

    def fields(self, owner: Concrete) -> tuple[Field, ...]:
        return (self.target,) if isinstance(self.target, Field) else owner.having(self.target)


class Start(NamedTuple):
    """The tokens that some text can begin with."""

    tokens: tuple[f.Token, ...]
    may_be_empty: bool = False


Present: TypeAlias = tuple[Field, ...]
"""That any of these fields is there, not empty, and not at its default value or type."""


class Condition(NamedTuple):
    """What the printer asks. All of it must hold."""

    present: Present = ()  # any of these, unless there are none
    absent: Present = ()  # all of these
    tests: tuple[Expr | Assign, ...] = ()  # an assignment holds if the part has that value

    @property
    def opposite(self) -> Condition:
        """As much as is known when it fails."""
        is_plain = not self.tests and not (self.present and self.absent)
        return Condition(self.absent, self.present) if is_plain else Condition()


@attrs.frozen(eq=False)
class _Node:
    element: f.Element  # that it came from, for findings to point at


@attrs.frozen(eq=False)
class Token(_Node):
    text: str
    former: tuple[str, ...] = ()  # keywords that are read in its place

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.text, *self.former


@attrs.frozen(eq=False)
class Space(_Node):
    text: str = " "


@attrs.frozen(eq=False)
class Value(_Node):
    """One item of a part: inside a `Listed` over that part, the current one.

    With no spelling it is what the part's role says: a name, a label, a region or any type.
    """

    part: Part
    spelling: Spelling | None = None
    shows_terminator: bool = False
    is_inline: bool = False


@attrs.frozen(eq=False)
class Choice(_Node):
    """The printer chooses by the condition, and the parser by how `then` begins."""

    condition: Condition
    then: Nodes
    otherwise: Nodes = ()

    @property
    def hook(self) -> Hook | None:
        """A hook that opens `then` makes the parser's choice: it declines by reading nothing."""
        first = next((each for each in self.then if not isinstance(each, Space)), None)
        return first if isinstance(first, Hook) else None


@attrs.frozen(eq=False)
class Listed(_Node):
    """The items of a part, with commas between."""

    part: Part
    item: Value | Listed
    brackets: tuple[str, str] | None = None


@attrs.frozen(eq=False)
class Repeat(_Node):
    """The body, once for each item of some parallel lists. It spells `items`, not the lists."""

    parts: tuple[Part, ...]
    items: tuple[Part, ...]
    opening: Nodes  # any space before the first
    body: Nodes
    separator: Nodes

    @property
    def token(self) -> Token | None:
        return next((each for each in self.separator if isinstance(each, Token)), None)


@attrs.frozen(eq=False)
class Clause(_Node):
    condition: Present | None  # None if it is always there
    key: Nodes  # that tells it from the others, if it may come in any order
    body: Nodes

    @property
    def token(self) -> Token:
        return next(each for each in self.key if isinstance(each, Token))

    @property
    def word(self) -> str:
        return self.token.text


@attrs.frozen(eq=False)
class Clauses(_Node):
    """Parts of which some may be left out. If they have keys, they are read in any order."""

    clauses: tuple[Clause, ...]
    has_commas: bool
    has_space: bool = False  # before the first that is there


@attrs.frozen(eq=False)
class Dictionary(_Node):
    """The attributes that nothing else spells."""

    is_properties: bool
    has_keyword: bool
    has_declared: bool  # else those are in a dictionary of properties
    implied: tuple[str, ...]  # that the parser works out, and that it never holds
    needed: tuple[str, ...]  # that it always holds
    barred: tuple[str, ...]  # that the parser refuses here
    enums: tuple[f.Slot, ...]  # whose entries hold just a case
    shows_defaults: bool
    is_stray: bool = False  # read, but never printed


@attrs.frozen(eq=False)
class Routine(_Node):
    """Text that the runtime reads and prints whole, by `parse_NAME` and `print_NAME`."""

    name: str
    parts: tuple[Part, ...]
    start: Start
    texts: Callable[[Values], nodes.Nodes]
    options: tuple[bool | str, ...] = ()


class HookArgument(NamedTuple):
    part: Part
    kind: Kind
    is_input: bool

    @property
    def takes_value(self) -> bool:
        """Whether the hook deals in an attribute's Python value, not in the attribute."""
        field = self.part.target
        view = field.constraint.view if isinstance(field, Field) else None
        is_two_way = view is None or view.wrap is not None
        return isinstance(field, Field) and fits(field.kind, self.kind) and is_two_way


@attrs.frozen(eq=False)
class Hook(_Node):
    """Text that only a directive's hooks know."""

    directive: Directive
    arguments: tuple[HookArgument, ...]


@attrs.frozen(eq=False)
class Assign(_Node):
    """Takes no text. The parser gives the part this value."""

    part: Part
    value: Expr
    is_each: bool = False  # the value is the one type of all the part's values


@attrs.frozen(eq=False)
class Check(_Node):
    """Takes no text. Unless the condition holds, the printer gives up for the generic form."""

    condition: Condition


@attrs.frozen(eq=False)
class Infer(_Node):
    """Takes no text. The parser works out the types that the format leaves out."""

    steps: tuple[f.Step, ...]


Node: TypeAlias = (
    Token | Space | Value | Choice | Listed | Repeat | Clauses | Dictionary | Routine | Hook
    | Assign | Check | Infer
)  # fmt: skip
Nodes: TypeAlias = tuple[Node, ...]
_TEXTS = Token, Space  # which most nodes are, and which hold no node and spell no part


def children(node: Node) -> Nodes:
    match node:
        case Choice():
            return node.then + node.otherwise
        case Listed():
            return (node.item,)
        case Repeat():
            return node.body + node.separator
        case Clauses():
            return tuple(each for clause in node.clauses for each in clause.key + clause.body)
        case (
            Token()
            | Space()
            | Value()
            | Dictionary()
            | Routine()
            | Hook()
            | Assign()
            | Check()
            | Infer()
        ):
            return ()
        case _:
            assert_never(node)


def walk(nodes: Iterable[Node]) -> list[Node]:
    found = []
    for node in nodes:
        found.append(node)
        if type(node) not in _TEXTS:
            found += walk(children(node))
    return found


def own_parts(node: Node) -> tuple[Part, ...]:
    """The parts that the parser learns from a node itself."""
    if isinstance(node, Hook):
        return tuple(each.part for each in node.arguments if not each.is_input)
    if isinstance(node, Routine | Repeat):
        return node.parts
    return (node.part,) if isinstance(node, Value | Assign) else ()


def parts_in(nodes: Iterable[Node]) -> list[Part]:
    """Without the items and the locals inside a repetition."""
    found: list[Part] = []
    for node in nodes:
        if type(node) not in _TEXTS:
            found += own_parts(node)
            if not isinstance(node, Repeat) and (inner := children(node)):
                found += parts_in(inner)
    return list(dict.fromkeys(found)) if len(found) > 1 else found


def unsure_parts(nodes: Iterable[Node]) -> list[Part]:
    """The parts that the text may leave out."""
    return parts_in(node for node in nodes if isinstance(node, Choice | Clauses))
