"""Checked assembly formats, and the steps that work out the types which they leave out."""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

import attrs

from irdef.diagnostics import Span

from .constraint import Spelling
from .expr import Expr

if TYPE_CHECKING:
    from .definitions import Directive, Field, Role, Rule


class TokenClass(enum.Enum):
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
    """Give a field its type or types, or with `is_each`, one type for each of its values."""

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
class Element:
    span: Span = attrs.field(eq=False, repr=False)


@attrs.frozen
class Literal(Element):
    text: str


@attrs.frozen
class Whitespace(Element):
    text: str


@attrs.frozen
class Slot(Element):
    """`$field`. An attribute or parameter has a spelling."""

    field: Field
    spelling: Spelling | None = None
    shows_terminator: bool = False  # `qualified($region)`: even an implicit one


@attrs.frozen
class Every(Element):
    """`operands`, `regions` or `successors`."""

    role: Role


class Parentheses(enum.Enum):
    """When a list of types is printed in parentheses. Each is named for its directive."""

    NEVER = "type"
    UNLESS_SINGLE = "type-list"
    ALWAYS = "type-tuple"


@attrs.frozen
class Types(Element):
    """`type($field)`, `type(operands)` or `type(results)`."""

    target: Field | Role
    is_qualified: bool = False
    parentheses: Parentheses = Parentheses.NEVER


@attrs.frozen
class FunctionalType(Element):
    inputs: Types
    results: Types


@attrs.frozen
class AttrDict(Element):
    has_keyword: bool


@attrs.frozen
class PropDict(Element):
    pass


@attrs.frozen
class Ref(Element):
    """`ref(...)`: a custom directive reads what was parsed before it."""

    element: Slot | Types


@attrs.frozen
class Custom(Element):
    directive: Directive
    arguments: tuple[Slot | Types | Ref, ...]


@attrs.frozen
class Group(Element):
    """`then` is printed if the anchor is present, unless the anchor stands in `otherwise`."""

    then: tuple[Element, ...]
    otherwise: tuple[Element, ...]
    anchor: Element
    is_inverted: bool


@attrs.frozen
class Oilist(Element):
    clauses: tuple[tuple[Element, ...], ...]  # each opens with a literal


@attrs.frozen
class Flag(Element):
    """A unit attribute for which its group or clause stands."""

    field: Field


@attrs.frozen
class Params(Element):
    """`params`, or `struct(...)` if they are named."""

    slots: tuple[Slot, ...]
    is_struct: bool


@attrs.frozen
class Dimensions(Element):
    """`dims($shape)`: `4x?`, with an `x` after it if an element type follows."""

    field: Field
    has_trailing_x: bool


@attrs.frozen
class SymbolName(Element):
    """`symbol`: the visibility, if any, and `@name`."""

    name: Field
    visibility: Field | None


@attrs.frozen
class Signature(Element):
    """`signature($body)`: a function's arguments and results, with their attributes."""

    region: Field
    function_type: Field
    argument_attributes: Field
    result_attributes: Field


@attrs.frozen
class Bind(Element):
    """`bind($arguments, $operands)`: `%a = %x, %b = %y`."""

    arguments: Field
    operands: Field


@attrs.frozen
class Infer(Element):
    """Takes no text. It stands before a region whose arguments need types, and at the end."""

    steps: tuple[Step, ...]


@attrs.frozen
class Format:
    elements: tuple[Element, ...]
    span: Span = attrs.field(eq=False)


def flatten(elements: Iterable[Element]) -> Iterator[Element]:
    """Every element, outermost first, except what a `ref` only reads."""
    for element in elements:
        yield element
        match element:
            case Group():
                yield from flatten(element.then + element.otherwise)
            case Oilist():
                yield from flatten(item for clause in element.clauses for item in clause)
            case Custom():
                yield from flatten(element.arguments)
            case Params():
                yield from element.slots
            case FunctionalType():
                yield from (element.inputs, element.results)


def fields_spelled(elements: Iterable[Element]) -> list[Field]:
    """The fields whose values the elements hold."""
    found: list[Field | None] = []
    for element in flatten(elements):
        match element:
            case Slot() | Flag() | Dimensions():
                found.append(element.field)
            case SymbolName():
                found += element.name, element.visibility
            case Signature():
                found.append(element.function_type)
                found += element.argument_attributes, element.result_attributes
            case Bind():
                found += element.arguments, element.operands
    return [field for field in found if field]
