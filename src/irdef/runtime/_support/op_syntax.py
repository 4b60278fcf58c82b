"""Between an op's fields and the variables of its generated parser and printer."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import VerifyError
from .._properties import set_apart, with_new_names
from .._summaries import counted
from .._uniqued import Type
from .implied import imply_regions
from .layout import Integers, shaped
from .lists import flatten, ungroup, unmix
from .op import Op

if TYPE_CHECKING:
    from .._block import Block
    from .._region import Region
    from .._text import OperandRef, Parser
    from .._values import Value
    from .cases import Cases

    _Attributes = dict[str, Any]
    _Enums = dict[str, Cases[Any]]
    _Field = Any  # pyright takes a field for the interface's property that it stands for

EMPTY: Any = ()
ABSENT: Any = None

Parsed = TypeVar("Parsed", bound=Op)


def parsed(
    parser: Parser,
    cls: type[Parsed],
    names: Sequence[Any],
    types: Sequence[Any],
    results: Sequence[Type],
    attributes: _Attributes,
    successors: tuple[Block, ...] = (),
    regions: tuple[Region, ...] = (),
) -> Parsed:
    """The op that was read. `names` and `types` have an entry for each operand field.

    One type stands for that type for each of a field's values.
    """
    schema = cls._SCHEMA
    if schema.operands.is_one_list and type(names[0]) is type(types[0]) is tuple:
        names, types = names[0], types[0]
    elif not schema.operands.is_fixed:
        integers: Integers = {}
        groups, names, found = schema.operands.groups(names, integers), [], []
        for position, group in enumerate(groups):
            own = types[position]
            if isinstance(own, Type):
                own = (own,) * len(group)
            elif len(own) != len(group):
                parser.resolve_all(group, own)  # which says what is wrong
            names += group
            found += own
        types = found
        if integers:
            schema.record(integers, attributes, parser.context)
    missing = schema.computed and [f for f in schema.computed if f.name not in attributes]
    if schema.defaults:
        attributes = schema.with_defaults(attributes, parser.context)
    if schema.operands.sizes:  # which are mostly all that it has, so many ops can share a dict
        attributes = parser._shared_attributes.setdefault(tuple(attributes.items()), attributes)
    operands = parser.resolve_all(names, types) if names or types else ()
    op = parser.create(cls, operands, results, attributes, successors, regions)
    for field in missing:
        default = field.computed(lambda formula: formula.arguments(op), parser.context)
        op._attributes = op._attributes | {field.name: default}
    if schema.implied:
        imply_regions(op)
    return op


def _flat(field: _Field, names: Any) -> Sequence[Any]:
    if field.companion:
        return (unmix if field.arity == "mixed" else ungroup)(names)[0]
    return (names,) if field.arity == "one" else names


def result_types(
    parser: Parser, cls: type[Op], types: Sequence[Any], attributes: _Attributes
) -> Sequence[Type]:
    integers: Integers = {}
    found = cls._SCHEMA.results.join(types, integers)
    cls._SCHEMA.record(integers, attributes, parser.context)
    return found


def split(cls: type[Op], role: str, items: Sequence[Any], attributes: _Attributes) -> list[Any]:
    """Share out one list among the fields of a role."""
    layout = cls._SCHEMA.layouts[role]
    pairs = zip(layout.fields, layout.split(items, attributes), strict=True)
    return [own if f.arity == "optional" else shaped(f, own, attributes) for f, own in pairs]


def split_types(
    parser: Parser, cls: type[Op], names: Sequence[Any], types: Sequence[Type]
) -> list[Any]:
    """Share out the types of all the operands, as their names are."""
    fields = cls._SCHEMA.operands.fields
    groups = list(map(_flat, fields, names))
    if sum(map(len, groups)) != len(types):
        parser.resolve_all(flatten(groups), types)  # which says what is wrong
    rest = iter(types)
    shares = (tuple([next(rest) for _ in group]) for group in groups)
    return [own[0] if f.arity == "one" else own for f, own in zip(fields, shares, strict=True)]


def for_each(field: _Field, names: Any, type_: Type) -> tuple[Type, ...]:
    return (type_,) * len(_flat(field, names))


def only_type(types: Sequence[Type], what: str) -> Type:
    if len(types) != 1:
        raise VerifyError(f"{what} needs one type, but has {counted(len(types), 'type')}")
    return types[0]


def parse_operands(parser: Parser, count: int) -> Sequence[OperandRef]:
    return parser._operands(count)


def parse_type_of(parser: Parser, field: _Field) -> Any:
    """A field's type, which must be of the class that its constraint implies."""
    start = parser.position
    type_ = parser.type()
    if not isinstance(type_, field.constraint.classes):
        error = field.mismatch(type_)
        error.location = parser._source.location(start, parser.context)
        raise error
    return type_


def checked(field: _Field, types: Any) -> Any:
    for type_ in (types,) if field.arity == "one" else types:
        field.check(type_)
    return types


def resolve(parser: Parser, field: _Field, names: Any, types: Any) -> Any:
    """What an operand's accessor will return. One type stands for that of each value."""
    flat = _flat(field, names)
    found = parser.resolve_all(flat, (types,) * len(flat) if isinstance(types, Type) else types)
    parser._names_of.update(zip(found, flat, strict=True))
    if field.arity in ("one", "optional"):
        return found[0] if found else None
    values = iter(found)
    if field.arity == "groups":
        return tuple([tuple([next(values) for _ in group]) for group in names])
    return tuple([name if isinstance(name, int) else next(values) for name in names])


def names(parser: Parser, values: Any) -> Any:
    """What `resolve` made these values from."""
    if isinstance(values, tuple):
        return tuple([names(parser, each) for each in values])
    return parser._names_of.get(values, values)


def unchecked(value: object) -> Any:
    return value


def all_have(values: Iterable[Value[Any]], type_: Type) -> bool:
    return all(value._type is type_ for value in values)


def stands_for(op: Op, name: str, value: object) -> bool:
    """Whether a parser that is given this value makes the attribute that the op has."""
    field, stored = op._SCHEMA.attributes[name], op._attributes.get(name)
    try:
        wanted = field.convert(value, op._context)
    except VerifyError:
        return False
    if field.has_default and field.arity == "one":
        return (wanted or field.default(op._context)) is attribute_of(op, name)
    return wanted is stored


def put(parser: Parser, attributes: _Attributes, field: _Field, value: object) -> None:
    """Store an attribute that the dictionary before it may have given already."""
    if value is not None and (attribute := field.convert(value, parser.context)) is not None:
        if attributes.get(field.name, attribute) is not attribute:
            raise parser.error(f"the attribute '{field.name}' is given twice")
        attributes[field.name] = attribute


def given_attribute(parser: Parser, attributes: _Attributes, field: _Field) -> Any:
    attribute = attributes.get(field.name)
    if attribute is None and field.has_default and field.arity == "one":
        return field.default(parser.context)
    if field.is_required if attribute is None else not field.constraint.test(attribute):
        raise field.mismatch(attribute)
    return attribute


def given(parser: Parser, attributes: _Attributes, field: _Field) -> Any:
    """What an attribute's accessor will return."""
    return field.value_of(given_attribute(parser, attributes, field), parser.context)


def parse_attributes(parser: Parser, keyword: bool = False) -> _Attributes:
    attributes: _Attributes = {}
    parser.attr_dict(attributes, keyword)
    if not attributes:
        return attributes
    attributes = with_new_names(attributes, cls := parser._op_class)
    if cls._PLAIN_PROPERTIES:
        return set_apart(attributes, {*cls._PLAIN_PROPERTIES} - {*cls._LISTED_PROPERTIES})
    return attributes


def parse_dictionary(
    parser: Parser, attributes: _Attributes, *, keyword: bool = False, barred: Collection[str] = ()
) -> None:
    start, read = parser.position, parse_attributes(parser, keyword)
    if not read:
        return
    for name in read:
        if name in attributes:
            raise parser.error(f"the attribute '{name}' is given twice; keep one", start)
    _refuse(barred, read)
    attributes |= read


def _refuse(barred: Collection[str], read: Collection[str]) -> None:
    for name in barred:
        if name in read:
            raise VerifyError(f"`{name}` goes before its name, not among its attributes")


def parse_with_enums(
    parser: Parser,
    cls: type[Op],
    attributes: _Attributes,
    enums: _Enums,
    barred: Collection[str] = (),
) -> None:
    """Read a dictionary in which a case may stand for the attribute that holds it."""

    def value(written: str) -> Any:
        name = cls._FORMERLY.get(written, written)
        if name in enums and (parser.peek_keyword() or parser.at_string()):
            return cls._SCHEMA.attributes[name].convert(enums[name].parse(parser), parser.context)
        return parser.attribute()

    if parser.peek("{"):
        read = dict(parser.delimited("{", "}", lambda: parser._entry(attributes, value)))
        _refuse(barred, with_new_names(read, cls))
        parser._rename(attributes)


def is_set(op: Op, name: str) -> bool:
    """Whether an attribute is there, and not at its default."""
    attribute = op._attributes.get(name)
    if attribute is None:
        return False
    field = op._SCHEMA.attributes[name]
    return not (field.is_computed(op) if field.formula else field.is_default(attribute))


def attribute_of(op: Op, name: str) -> Any:
    return op._attributes.get(name) or op._SCHEMA.attributes[name].default(op._context)
