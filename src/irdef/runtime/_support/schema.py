"""The fields of a class of op, taken together: checking them, and changing them."""

from __future__ import annotations

import functools
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._uniqued import Type
from .fields import AttributeField, Field
from .layout import Integers, Layout, shaped

if TYPE_CHECKING:
    from .._context import Context
    from .._operation import Operation


class Schema:
    def __init__(self, fields: Mapping[str, Field[Any, Any]], sized: Collection[str]) -> None:
        # A field that is called as one of `Operation`'s lists is declared as `_all_operands`, say.
        self.fields = {key.removeprefix("_all_"): field for key, field in fields.items()}
        self.named = {field.name: field for field in fields.values()}
        self.attributes = {f.name: f for f in fields.values() if isinstance(f, AttributeField)}
        self.layouts = {
            role: Layout(role, [f for f in fields.values() if f.role == role], role in sized)
            for role in ("operand", "result", "region", "successor")
        }
        self.operands, self.results, self.regions, self.successors = self.layouts.values()
        kept = (name for name, field in self.attributes.items() if not field.is_discardable)
        self.properties = (*kept, *(f"{role}SegmentSizes" for role in sized))
        self.defaults = [field for field in self.attributes.values() if field.has_default]
        self.computed = [field for field in self.attributes.values() if field.formula]
        self.elidable = [f for f in self.attributes.values() if f.has_default or f.formula]
        self.implied = [field for field in self.regions.fields if field.implied]
        self._may_lack_operands = "operand" in sized and all(
            field.arity != "one" for field in self.operands.fields
        )
        self._stored_defaults = [field for field in self.defaults if field.arity == "one"]
        for field in self.operands.fields:
            if field.companion:
                self.attributes[field.companion].is_given = False
        self._attribute_tests = [
            (name, field.constraint.test, field.is_required)
            for name, field in self.attributes.items()
        ]
        self.needs_attributes = any(field.is_required for field in self.attributes.values())
        self.structure = [
            (layout.getter(position), field)
            for layout in (self.regions, self.successors)
            for position, field in enumerate(layout.fields)
            if field.constraint.where
        ]
        self.given = [field for field in fields.values() if field.is_given]  # to the constructor
        readable = {"context", *(k for k, f in self.fields.items() if f.role != "result")}
        self.is_plain = (
            self.operands.is_fixed
            and self.results.is_fixed
            and not (self.regions.fields or self.successors.fields or self.computed)
            and all(readable.issuperset(f.formula.names) for f in self.results.fields if f.formula)
        )
        self._define_accessors()

    def _define_accessors(self) -> None:
        layouts = list(self.layouts.values())
        for position, region in enumerate(self.regions.fields):
            named = [f for f in self.named.values() if f.role == "argument"]
            if arguments := [f for f in named if f.companion == region.name]:
                get = self.regions.getter(position)
                items = functools.partial(lambda get, op: get(op).arguments, get)
                layouts.append(Layout("argument", arguments, items=items))
        for layout in layouts:
            for position, field in enumerate(layout.fields):
                can_change = field.role in ("operand", "successor")
                assign = functools.partial(self._assign, layout, position) if can_change else None
                field.define(layout.getter(position), assign)

    def _assign(self, layout: Layout, position: int, op: Operation, value: Any) -> None:
        if layout is self.operands and layout.is_fixed:
            return op.set_operand(position, value)
        integers: Integers = {}
        try:
            values = [field.__get__(op) for field in layout.fields]
            is_cleared = value is None and layout.fields[position].arity != "one"
            values[position] = () if is_cleared else value
            items = layout.join(values, integers)
            attributes = {name: a for name, a in op._attributes.items() if name not in integers}
            self.record(integers, attributes, op._context)
        except VerifyError as error:
            raise error.blame(op.name, op.location) from None
        if layout is self.successors:
            op.successors = items
        else:
            op.operands = items
            op.attributes.update({name: attributes[name] for name in integers})

    def record(self, integers: Integers, attributes: dict[str, Any], context: Context) -> None:
        """Add the attributes that tell the fields apart again."""
        for name, numbers in integers.items():
            field = self.attributes.get(name)
            stored = context._constants.get((field, numbers))
            if stored is None:
                make = field.convert if field else context._core.sizes
                stored = context._constants[field, numbers] = make(numbers, context)
            if attributes.setdefault(name, stored) is not stored:
                raise VerifyError(f"`{name}` is {attributes[name]}, but must be {stored}")

    def with_defaults(self, attributes: dict[str, Any], context: Context) -> dict[str, Any]:
        if not (self._stored_defaults or self._may_lack_operands):
            return attributes
        defaults: dict[str, Any] | None = context._constants.get(self)
        if defaults is None:
            defaults = {field.name: field.default(context) for field in self._stored_defaults}
            if self._may_lack_operands:  # as in MLIR, sizes that are not given are all 0
                zeros = (0,) * len(self.operands.fields)
                self.record({"operandSegmentSizes": zeros}, defaults, context)
            context._constants[self] = defaults
        return defaults | attributes if attributes else defaults

    def check_attributes(self, attributes: Mapping[str, Any]) -> None:
        for name, test, is_required in self._attribute_tests:
            if not test(attributes[name]) if name in attributes else is_required:
                raise self.attributes[name].mismatch(attributes.get(name))

    def result_classes(self, op: Operation, index: int) -> tuple[type[Any], ...]:
        positions = self.results.split(range(len(op._results)), op._attributes)
        for field, own in zip(self.results.fields, positions, strict=True):
            if index == own if field.arity == "one" else index in own:
                return field.constraint.classes
        return (Type,)


def check_values(layout: Layout, values: Any, cuts: Any, attributes: Mapping[str, Any]) -> None:
    for position, field, test in layout.restricted:
        cut = cuts[position]
        if type(cut) is int:
            if not test(values[cut]._type):
                raise field.mismatch(values[cut]._type)
            continue
        passed = None
        for value in values[cut]:
            if value._type is not passed and not test(passed := value._type):
                raise field.mismatch(passed)
        if field.companion:
            shaped(field, values[cut], attributes)  # which checks that they agree
