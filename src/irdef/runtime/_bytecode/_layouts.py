"""An op's properties, which are stored without names, in the order that `mlir-tblgen` gives."""

from __future__ import annotations

import contextlib
import copy
import itertools
import math
import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from .._errors import IRError, ParseError
from .._text._spelling import to_bytes
from ._format import SPARSE_SIZES

if TYPE_CHECKING:
    from .._operation import Operation
    from .._uniqued import Attribute
    from ._decoder import Decoder
    from ._encoder import Encoder

_PLAIN_FORMS = {(bool, 0): "boolean", (int, 0): "integer", (int, 1): "integers", (str, 0): "string"}
_ATTRIBUTE_FORMS = ("required", "optional")
_NOTED = re.compile(
    r"(.+):(required|optional|flag|boolean|integers?|string|enum|sizes)([0-9]{0,3})"
)
_MOST_INDEX_BITS = 8
_MOST_NAMINGS = 1024


class Slot(NamedTuple):
    name: str
    form: str
    length: int = 0  # of segment sizes

    def __str__(self) -> str:
        return f"{self.name}:{self.form}{self.length or ''}"


def layout_of(cls: type[Operation], version: int) -> list[Slot]:
    """The attributes by name, the plain properties as declared, and then the segment sizes."""
    schema = getattr(cls, "_SCHEMA", None)
    if schema is None:
        return [Slot(name, "optional") for name in sorted(cls.PROPERTIES, key=to_bytes)]
    fields = [field for field in schema.attributes.values() if not field.is_discardable]
    slots = [Slot(field.name, _form_of(cls, field)) for field in fields]
    for each in schema.layouts.values():
        if each.sizes:
            form = "sizes" if version >= SPARSE_SIZES else "required"
            slots.append(Slot(each.sizes, form, len(each.fields)))
    attributes = [slot for slot in slots if slot.form in _ATTRIBUTE_FORMS]
    attributes.sort(key=lambda slot: to_bytes(slot.name))
    return attributes + [slot for slot in slots if slot.form not in _ATTRIBUTE_FORMS]


def _form_of(cls: type[Operation], field: Any) -> str:
    if field.name in cls._PLAIN_PROPERTIES:
        if field.arity == "flag":
            return "flag"
        if cls._PLAIN_PROPERTIES[field.name]:
            return "enum"
        if form := _PLAIN_FORMS.get((field.constraint._plain, field.constraint._depth)):
            return form
    return "required" if field.is_required else "optional"


def inferred_layout(decoder: Decoder, cls: type[Operation], version: int) -> list[Slot]:
    """For a file without notes, which may have sorted the attributes by their former names."""
    current = layout_of(cls, version)
    attributes = [slot for slot in current if slot.form in _ATTRIBUTE_FORMS]
    names = [
        [slot.name, *(old for old, new in cls._FORMERLY.items() if new == slot.name)]
        for slot in attributes
    ]
    if math.prod(map(len, names)) <= _MOST_NAMINGS:
        orders = {
            tuple(slot for _, slot in sorted(zip(map(to_bytes, naming), attributes, strict=True)))
            for naming in itertools.product(*names)
        }
        if len(orders) == 1:
            return current
        layouts = [[*order, *current[len(attributes) :]] for order in orders]
        readings = [(each, _valid_reading(copy.copy(decoder), cls, each)) for each in layouts]
        valid = [(layout, found) for layout, found in readings if found is not None]
        if all(found == valid[0][1] for _, found in valid):
            return valid[0][0] if valid else current
    raise decoder.error(
        f"cannot tell which property of '{cls.NAME}' is which, since some were renamed and this"
        " file stores no names: have the file's producer write text, or convert the file with a"
        " spec that has its names and no `formerly`"
    )


def _valid_reading(
    decoder: Decoder, cls: Any, layout: Sequence[Slot]
) -> dict[str, Attribute] | None:
    try:
        found = read_properties(decoder, cls, layout)
    except ParseError:
        return None
    fields = [field for field in cls._SCHEMA.attributes.values() if field.name in found]
    is_valid = all(field.constraint.test(found[field.name]) for field in fields)
    return found if is_valid and decoder.at_end() else None


def noted_layout(words: Sequence[str]) -> list[Slot] | None:
    """The inverse of `str` on each slot; None if these are no slots."""
    found = [match for word in words if (match := _NOTED.fullmatch(word))]
    slots = [Slot(each[1], each[2], int(each[3] or 0)) for each in found]
    return slots if len({slot.name for slot in slots}) == len(words) else None


def is_all_attributes(layout: Sequence[Slot]) -> bool:
    """Whether it can be read without the op's class."""
    return all(slot.form in (*_ATTRIBUTE_FORMS, "sizes") for slot in layout)


def read_properties(
    decoder: Decoder, cls: type[Operation], layout: Sequence[Slot]
) -> dict[str, Attribute]:
    found, renamed = {}, cls._FORMERLY
    for slot in layout:
        current = slot._replace(name=renamed[slot.name]) if slot.name in renamed else slot
        if (value := _read_slot(decoder, cls, current)) is not None:
            found[slot.name] = value
    return found


def _read_slot(decoder: Decoder, cls: type[Operation], slot: Slot) -> Any:
    context = decoder.tables.context
    value: Any
    match slot.form:
        case "required":
            return decoder.attribute()
        case "optional":
            return decoder.optional_attribute()
        case "sizes":
            return context._core.sizes(_read_sizes(decoder, slot.length), context)
        case "flag":
            return context._core.unit(context) if decoder.boolean() else None
        case "boolean":
            value = decoder.boolean()
        case "string":
            value = decoder.string()
        case "integers":
            value = decoder.repeated(lambda: _read_number(decoder))
            if slot.name in cls._PLAIN_PROPERTIES:
                return _field(cls, slot.name).convert(value, context)
        case _:
            value = _read_number(decoder)
    attribute = context._core.to_attribute(value, context)
    if slot.name not in cls._PLAIN_PROPERTIES:
        return attribute
    held, field = cls._as_property(slot.name, attribute), _field(cls, slot.name)
    if type(value) is int and value < 0 and not field.constraint.test(held):
        kind = cls._PLAIN_PROPERTIES[slot.name] or int
        for number in (value % 2**64, value):  # the file does not say whether it has a sign
            with contextlib.suppress(ValueError, IRError):
                return field.convert(kind(number), context)
    return held


def _field(op_or_class: Any, name: str) -> Any:
    return op_or_class._SCHEMA.attributes[name]


def _read_number(decoder: Decoder) -> int:
    number = decoder.unsigned()
    return number - (number >> 63 << 64)


def _read_sizes(decoder: Decoder, length: int) -> list[int]:
    """Either the first few, or each that is not zero with its index in the low bits."""
    count, is_sparse = decoder.flagged()
    bits = decoder.unsigned() if is_sparse and count else 0
    if bits > _MOST_INDEX_BITS:
        raise decoder.corrupt(f"the index of a segment cannot take {bits} bits")
    sizes = [0] * length
    for place, number in enumerate(decoder.repeated(decoder.unsigned, count)):
        size, index = divmod(number, 1 << bits) if is_sparse else (number, place)
        decoder.one_of(sizes, "segment", index)
        sizes[index] = size
    return sizes


def write_properties(
    encoder: Encoder, op: Operation, attributes: Mapping[str, Any], layout: Sequence[Slot]
) -> None:
    for name, form, _ in layout:
        attribute: Any = attributes.get(name)
        if form == "optional":
            encoder.optional_attribute(attribute)
        elif form == "flag":
            encoder.byte(attribute is not None)
        elif (
            attribute is None
            and (attribute := op._with_defaults({}, op._context).get(name)) is None
        ):
            raise IRError(f"cannot write '{op.name}' without its `{name}`", op.location)
        elif form == "required":
            encoder.item(attribute)
        elif form == "sizes":
            encoder.flagged(len(attribute.values), False)
            for size in attribute.values:
                encoder.unsigned(size)
        elif form == "string":
            encoder.string(attribute.value)
        elif form == "boolean":
            encoder.byte(attribute.value)
        else:
            value = _field(op, name).value_of(attribute, op._context)
            if form == "integers":
                encoder.unsigned(len(value))
            for each in value if form == "integers" else [value]:
                _write_number(encoder, op, name, getattr(each, "value", each))


def _write_number(encoder: Encoder, op: Operation, name: str, number: int) -> None:
    if not -(2**63) <= number < 2**64:
        raise IRError(f"the property `{name}` of '{op.name}' must fit in 64 bits", op.location)
    encoder.unsigned(number % 2**64)
