"""Arguments that an op names ahead of its region, and the signatures of functions."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ._location_syntax import LocationAlias, parse_trailing_location

if TYPE_CHECKING:
    from .._locations import Location
    from .._uniqued import Attribute, Type
    from ._parser import Parser


class Argument:
    """An argument of a region that is yet to be read. Set `type` if the text did not give it."""

    __slots__ = ("_location", "_name", "_start", "attributes", "type")

    def __init__(self, name: str, start: int) -> None:
        self.type: Type | None = None
        self.attributes: dict[str, Attribute] = {}
        self._name = name
        self._start = start
        self._location: Location | LocationAlias | None = None

    @property
    def location(self) -> Location | None:
        """Its `loc(...)`; None without one, or if that is an alias defined further down."""
        return None if isinstance(self._location, LocationAlias) else self._location


class Signature(NamedTuple):
    """What `Parser.signature` reads. `arguments` is empty if the inputs have no names."""

    arguments: tuple[Argument, ...]
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]
    input_attributes: tuple[dict[str, Attribute], ...]
    result_attributes: tuple[dict[str, Attribute], ...]


def parse_signature(parser: Parser) -> Signature:
    arguments: list[Argument] = []
    inputs: list[tuple[Type, dict[str, Attribute]]] = []

    def parse_input() -> None:
        if inputs and parser.at_operand() != bool(arguments):
            raise parser.error("either every argument has a name, as in `%a: i32`, or none has")
        if parser.at_operand():
            argument = parser.argument(typed=True, attributes=True)
            assert argument.type is not None
            arguments.append(argument)
            inputs.append((argument.type, argument.attributes))
        else:
            inputs.append(_parse_attributed_type(parser))
            parse_trailing_location(parser)  # allowed, though there is no value to keep it on

    parser.delimited("(", ")", parse_input)
    results: tuple[tuple[Type, dict[str, Attribute]], ...] = ()
    if parser.accept("->"):
        if parser.peek("("):
            results = parser.delimited("(", ")", lambda: _parse_attributed_type(parser))
        else:
            results = ((parser.type(), {}),)
    return Signature(
        tuple(arguments),
        tuple([type_ for type_, _ in inputs]),
        tuple([type_ for type_, _ in results]),
        tuple([attributes for _, attributes in inputs]),
        tuple([attributes for _, attributes in results]),
    )


def _parse_attributed_type(parser: Parser) -> tuple[Type, dict[str, Attribute]]:
    type_ = parser.type()
    attributes: dict[str, Attribute] = {}
    parser.attr_dict(attributes)
    return type_, attributes
