"""Checked assembly formats, and the steps that work out the types which they leave out."""

from __future__ import annotations

import enum
import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias

import attrs

from irdef.diagnostics import Span

from .constraint import Spelling
from .expr import Expr
from .tag import Tag

if TYPE_CHECKING:
    from .definitions import Directive, Field, Role, Rule

KEYWORD = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*")


class TokenClass(Tag):
    OPERAND = "operand"
    SUCCESSOR = "successor"
    INTEGER = "integer"
    REAL = "real"
    STRING = "string"
    TYPE = "type"
    ATTRIBUTE = "attribute"


Token = TokenClass | str


@attrs.frozen
class CheckField:
    field: Field


@attrs.frozen
class CheckRule:
    rule: Rule


@attrs.frozen
class SetType:
    """Give a field its type or types, or with `is_each`, one type for each of its values.

    A default may also be the value of an attribute.
    """

    field: Field
    value: Expr
    reason: str  # the rule or the constraint, as written
    is_each: bool = False
    is_default: bool = False  # only if none was given


@attrs.frozen
class Resolve:
    """Turn an operand's names into values, now that their types are known."""

    field: Field


Step = CheckField | CheckRule | SetType | Resolve


@attrs.frozen
class _Element:
    span: Span = attrs.field(eq=False, repr=False)


@attrs.frozen
class Literal(_Element):
    text: str


class Edge(enum.Enum):
    """Of a fragment that stands in for a custom directive, and is spaced as one would be."""

    START = enum.auto()
    END = enum.auto()


@attrs.frozen
class Whitespace(_Element):
    text: str
    edge: Edge | None = None


@attrs.frozen
class Slot(_Element):
    """`$field`. An attribute or parameter has a spelling."""

    field: Field
    spelling: Spelling | None = None
    shows_terminator: bool = False  # `qualified($region)`: even an implicit one
    payload: tuple[str, ...] | None = None  # `payload($region, ...)`, with its literals
    is_inline: bool = False  # `inline($region)`


@attrs.frozen
class Every(_Element):
    """`operands`, `regions` or `successors`."""

    role: Role


class Parentheses(Tag):
    """When a list of types is printed in parentheses. Each is named for its directive."""

    NEVER = "type"
    UNLESS_SINGLE = "type-list"
    ALWAYS = "type-tuple"


@attrs.frozen
class Types(_Element):
    """`type($field)`, `type(operands)` or `type(results)`."""

    target: Field | Role
    is_qualified: bool = False
    parentheses: Parentheses = Parentheses.NEVER


@attrs.frozen
class FunctionalType(_Element):
    inputs: Types
    results: Types


@attrs.frozen
class AttrDict(_Element):
    has_keyword: bool
    enums: tuple[Slot, ...] = ()  # attributes whose entries hold just a case
    shows_defaults: bool = False
    is_stray: bool = False  # read, but never printed


@attrs.frozen
class PropDict(_Element):
    pass


@attrs.frozen
class Ref(_Element):
    """`ref(...)`: a custom directive reads what was parsed before it."""

    element: Slot | Types


@attrs.frozen
class Custom(_Element):
    directive: Directive
    arguments: tuple[Slot | Types | Ref, ...]


@attrs.frozen
class Group(_Element):
    """`then` is printed if the anchor is present, unless the anchor stands in `otherwise`."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    anchor: Element
    is_inverted: bool


@attrs.frozen
class Oilist(_Element):
    clauses: tuple[tuple[Element, ...], ...]  # each opens with a literal


@attrs.frozen
class Flag(_Element):
    """A unit attribute for which its group or clause stands."""

    field: Field


@attrs.frozen
class Params(_Element):
    """`params`, or `struct(...)` if they are named."""

    slots: tuple[Slot, ...]
    is_struct: bool


@attrs.frozen
class Dimensions(_Element):
    """`dims($shape)`: `4x?`, with an `x` after it if an element type follows."""

    field: Field
    has_trailing_x: bool


@attrs.frozen
class SymbolName(_Element):
    """`symbol`: the visibility, if any, and `@name`."""

    name: Field
    visibility: Field | None


@attrs.frozen
class Signature(_Element):
    """`signature($body)`: a function's arguments and results, with their attributes."""

    region: Field
    function_type: Field
    argument_attributes: Field
    result_attributes: Field
    is_variadic: Field | None = None  # whether `...` ends the arguments


@attrs.frozen
class CallType(_Element):
    """`call-type(inputs, results)`: a function type, with a dictionary after each of its types."""

    function: FunctionalType
    argument_attributes: Field
    result_attributes: Field


@attrs.frozen
class Entries(_Element):
    """`dictionary($a, $b)`. A slot has a spelling if it is a list of an enum's cases."""

    slots: tuple[Slot, ...]


@attrs.frozen
class Affine(_Element):
    """`affine($map, $operands)`: `%i + 1, symbol(%n)`. With no operands it is `bare($map)`."""

    map: Field
    operands: Field | None


@attrs.frozen
class Fragment(_Element):
    """A use of a fragment, as an anchor. Its elements stand in the format themselves."""

    elements: tuple[Element, ...]


@attrs.frozen
class When(_Element):
    condition: Expr


@attrs.frozen
class Derived(_Element):
    """`let(target = value)`. With `is_each`, the value is the type of each of a field's values."""

    target: Slot | Types
    value: Expr
    is_checked: bool = True  # by the printer
    is_each: bool = False


@attrs.frozen
class Alternative:
    elements: tuple[Element, ...]
    anchors: tuple[Element, ...]
    absent: tuple[Field, ...]  # that only the others spell, so that it is for when they are absent


@attrs.frozen
class Either(_Element):
    alternatives: tuple[Alternative, ...]


@attrs.frozen
class Repeat(_Element):
    """The body, once for each item of some lists. In it, each of `items` stands for one."""

    lists: tuple[Slot | Types, ...]
    items: tuple[Slot | Types, ...]
    body: tuple[Element, ...]
    separator: tuple[Element, ...]


@attrs.frozen
class Infer(_Element):
    """Takes no text. It stands before a region whose arguments need types, and at the end."""

    steps: tuple[Step, ...]


Element: TypeAlias = (
    Literal | Whitespace | Slot | Every | Types | FunctionalType | AttrDict | PropDict | Custom
    | Group | Oilist | Flag | Params | Dimensions | SymbolName | Signature | CallType | Affine
    | Fragment | When | Derived | Either | Repeat | Entries | Infer
)  # fmt: skip


@attrs.frozen
class Format:
    elements: tuple[Element, ...]
    span: Span = attrs.field(eq=False)


_INNER: dict[type, Callable[[Any], Iterable[Element]]] = {
    Group: lambda group: group.then + group.otherwise,
    Oilist: lambda oilist: (each for clause in oilist.clauses for each in clause),
    Custom: lambda custom: (each for each in custom.arguments if not isinstance(each, Ref)),
    Either: lambda either: (each for one in either.alternatives for each in one.elements),
    Repeat: lambda repeat: repeat.lists,
    Fragment: lambda fragment: fragment.elements,
    Derived: lambda derived: (derived.target,),
    Entries: lambda entries: entries.slots,
    Params: lambda params: params.slots,
    CallType: lambda call: (call.function,),
    FunctionalType: lambda function: (function.inputs, function.results),
}
_FIELDS: dict[type, tuple[str, ...]] = {  # every element is here, so that a new one is not missed
    **dict.fromkeys([*_INNER, Literal, Whitespace, Every, Types, AttrDict, PropDict, When], ()),
    Infer: (),
    **dict.fromkeys([Slot, Flag, Dimensions], ("field",)),
    SymbolName: ("name", "visibility"),
    Signature: ("function_type", "argument_attributes", "result_attributes", "is_variadic"),
    CallType: ("argument_attributes", "result_attributes"),
    Affine: ("map", "operands"),
}


def flatten(elements: Iterable[Element]) -> list[Element]:
    """Every element, outermost first, except what a `ref` only reads."""
    found = []
    for element in elements:
        found.append(element)
        if inner := _INNER.get(type(element)):
            found += flatten(inner(element))
    return found


def fields_spelled(elements: Iterable[Element]) -> list[Field]:
    """The fields whose values the elements hold."""
    return [
        field
        for element in flatten(elements)
        for name in _FIELDS[type(element)]
        if (field := getattr(element, name))
    ]
