"""The attributes of ops: any at all for one that is matched, and those given for a new one."""

from __future__ import annotations

from typing import Any

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Enum, Field

from . import arithmetic, floats, integers
from .expressions import Evaluator, Scope, all_flags
from .floats import Format
from .logic import Condition, NoValueError, UntranslatableError, not_, z3
from .types import Integer, Universe, layout_of
from .values import Item, Named, Opaque, Operation


class Attributes:
    def __init__(self, evaluator: Evaluator, universe: Universe) -> None:
        self._evaluator, self._universe = evaluator, universe
        self._path = evaluator.path
        self.plainness: list[Condition] = []  # what makes an example easier to read

    def invent(self, op: Operation, field: Field, name: str) -> Condition:
        """Gives the condition under which the attribute is valid."""
        if field.arity is Arity.FLAG:
            self.plainness.append(not_(is_set := z3.Bool(name)))
            return self.give(op, field, is_set)
        if field.arity is Arity.OPTIONAL and not self._path.choose((False, True)):
            return self.give(op, field, None)
        view, ref = field.constraint.view, k.sole_class(field.constraint.kind)
        if view and view.wrap and (enum := self._evaluator.enum_of(view.kind)):
            return self.give(op, field, self._case(enum, name))
        if ref and ref.name in ("builtin.integer", "builtin.float", "builtin.type"):
            return self.give(op, field, self._builtin(ref.name, field, name))
        op.attributes[field] = Opaque(f"the attribute `{field.name}`")
        op.stored[field] = op.attributes[field]
        return True

    def give(self, op: Operation, field: Field, value: Any) -> Condition:
        """Takes what a constructor does, and gives the condition under which it is valid."""
        view, evaluator = field.constraint.view, self._evaluator
        if field.arity is Arity.FLAG:
            op.attributes[field] = False if value is None else value
            op.stored[field] = Opaque(f"the attribute `{field.name}`")
            return True
        if value is None:
            default = field.default and evaluator.value(field.default, Scope(op))
            if field.arity is Arity.OPTIONAL or default is None:
                op.attributes[field], op.stored[field] = default, None
                return field.arity is Arity.OPTIONAL
            value = default
        is_stored = isinstance(value, Item) and value.ref.category is k.Category.ATTRIBUTE
        if isinstance(value, Opaque):
            op.attributes[field] = op.stored[field] = value
            return True
        if view and not is_stored:
            if view.wrap is None:
                raise UntranslatableError(f"the attribute `{field.name}` has no `wrap`")
            value = evaluator.value(view.wrap, Scope(subject=value))
        op.stored[field] = value
        if not self._path.decide(evaluator.admits(field.constraint, value)):
            return False
        op.attributes[field] = evaluator.value(view.unwrap, Scope(subject=value)) if view else value
        return True

    def _case(self, enum: Enum, name: str) -> Any:
        if enum.separator is None:
            return Named(self._path.choose(enum.cases))
        if not (mask := all_flags(enum)):
            return 0
        bits = z3.BitVec(name, mask.bit_length())
        self.plainness += (bits & 1 << place == 0 for place in range(mask.bit_length()))
        return integers.of_bits(bits if mask & mask + 1 == 0 else bits & mask, is_signed=False)

    def _builtin(self, kind: str, field: Field, name: str) -> Item:
        if kind == "builtin.type":
            return self._universe.attribute(kind, self._path.choose(self._universe.scalars))
        type_ = self._type_of(field, (kind, "builtin.index" * (kind == "builtin.integer")))
        layout = layout_of(type_)
        bits = z3.BitVec(name, arithmetic.width_of(layout))
        if isinstance(layout, Integer):
            number = arithmetic.stored_integer(integers.of_bits(bits), layout)
            return self._universe.attribute(kind, number, type_)
        assert isinstance(layout, Format)
        real = floats.convert(floats.of_bits(bits, layout), floats.DOUBLE)
        return self._universe.attribute(kind, real, type_, None)

    def _type_of(self, field: Field, classes: tuple[str, ...]) -> Item:
        wrap = field.constraint.view and field.constraint.view.wrap
        if isinstance(wrap, e.Construct) and "type" in wrap.names:
            fixed = wrap.arguments[wrap.names.index("type")]
            if not any(isinstance(each, e.Subject) for each in e.walk(fixed)):
                type_: Item = self._evaluator.value(fixed, Scope())
                return type_
        if types := [each for each in self._universe.scalars if each.ref.name in classes]:
            return self._path.choose(types)
        raise NoValueError
