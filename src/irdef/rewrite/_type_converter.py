"""Which types become which."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from irdef.dialects import builtin
from irdef.runtime import Attribute, Operation, Type, UnregisteredOp, Value
from irdef.runtime._inspection import attributes_of

from ._errors import RewriteError

# Their types say how to read their bits, so they cannot change alone.
_DATA = (builtin.TypedAttr, builtin.DenseArrayAttr, builtin.DenseFloatArrayAttr)


class TypeConverter:
    """Converts types, at any depth, by the first rule that does not return None.

    `materialize(value, type)` may make the ops that cast a value where old and new types meet.
    """

    def __init__(
        self,
        *rules: Callable[[Type], Type | None],
        materialize: Callable[[Value, Type], Value[Any] | None] | None = None,
    ) -> None:
        self._rules = rules
        self._materialize = materialize
        self._types: dict[Type, Type] = {}
        self._attributes: dict[Attribute, Attribute] = {}

    def convert(self, type_: Type) -> Type:
        """What a type becomes. What a rule returns is final, so it converts the parts itself."""
        found = self._types.get(type_)
        if found is None:
            found = self._types[type_] = type_.replace(self._replacement)
        return found

    def is_legal(self, op: Operation) -> bool:
        """Whether no operand, result, block argument or type attribute of the op would change."""
        values = [*op.operands, *op.results]
        values += (a for region in op.regions for b in region.blocks for a in b.arguments)
        attributes = [*attributes_of(op).values()]
        if isinstance(op, UnregisteredOp) and op.properties is not None:
            attributes.append(op.properties)
        return all(self.convert(value.type) is value.type for value in values) and all(
            self.convert_attribute(each) is each for each in attributes
        )

    def convert_attribute(self, attribute: Attribute) -> Attribute:
        """An attribute with the types in it converted, but not those of numbers and other data."""
        found = self._attributes.get(attribute)
        if found is None:
            found = self._attributes[attribute] = attribute.replace(self._replacement)
        return found

    def _replacement(self, part: Type | Attribute) -> Type | Attribute | None:
        if not isinstance(part, Type):
            return part if isinstance(part, _DATA) else None
        for rule in self._rules:
            converted: object = rule(part)
            if isinstance(converted, Type):
                return converted
            if converted is not None:
                raise RewriteError(f"a rule must give a type or None for {part}, not {converted!r}")
        return None
