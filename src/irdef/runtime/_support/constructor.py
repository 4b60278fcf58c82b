"""What the constructor of a generated op does."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._making import attach, fill
from .._operation import NO_ATTRIBUTES
from .._region import Region
from .._uniqued import Type
from .building import context_for, sequence
from .errors import UNDEFINED, undefined
from .implied import entry_block, has_payload, implied_block
from .layout import Integers, shaped
from .lists import listed
from .plain_ops import fill_plain
from .rules import Formula, Rule, Typed
from .schema import check_values

if TYPE_CHECKING:
    from .._context import Context
    from .._locations import Location
    from .fields import AttributeField, Field
    from .op import Op

    _Values = dict[Field[Any, Any], Any]


def build(op: Op, loc: Location | None, context: Context | None, *arguments: object) -> None:
    """Make an op of what was given for its fields, in declared order. Check it, and insert it."""
    if fill_plain(op, context, arguments):
        return attach(op, loc)
    values = dict(zip(op._SCHEMA.given, arguments, strict=True))
    try:
        _fill(op, values, context)
        op._check()
        op._location = loc
        _add_entry_blocks(op, values)
    except VerifyError as error:
        error.blame(op.NAME, loc)
        raise
    attach(op, loc)


def _fill(op: Op, values: _Values, context: Context | None) -> None:
    schema, integers = op._SCHEMA, Integers()
    operands = schema.operands.join([values[each] for each in schema.operands.fields], integers)
    types = {each: _types(each, values[each]) for each in schema.results.fields if each.is_given}
    given = [each for each in schema.attributes.values() if each.is_given]
    context = context_for(type(op), context, operands, *types.values(), *map(values.get, given))
    attributes: dict[str, Any] = {}
    for field in given:
        if (attribute := field.convert(values[field], context)) is not None:
            attributes[field.name] = attribute
    schema.record(integers, attributes, context)
    attributes = schema.with_defaults(attributes, context)
    successors = schema.successors.join([values[each] for each in schema.successors.fields], {})
    regions = [Region() if values[each] is None else values[each] for each in schema.regions.fields]
    parts = successors, schema.regions.join(regions, {})
    fill(op, context, operands, (), attributes, *parts)
    if schema.computed:
        attributes = _Inference(op, types).defaults(
            [f for f in schema.computed if values[f] is None]
        )
    if len(types) < len(schema.results.fields) or None in types.values():
        _Inference(op, types).run()
    results = schema.results.join([types[each] for each in schema.results.fields], integers)
    for position, type_ in enumerate(results):
        if not isinstance(type_, Type):
            raise VerifyError(f"result #{position} needs a type, but is given {type_!r}")
    if schema.results.sizes:
        schema.record(integers, attributes := dict(attributes), context)
    fill(op, context, operands, results, attributes or NO_ATTRIBUTES, *parts)


def _types(field: Field[Any, Any], given: Any) -> Any:
    """A single result's type, or any other's list of them."""
    if field.arity == "one" or (given is None and field.formula):
        return given
    return listed(given) if field.arity == "optional" else sequence(given)


class _Inference:
    """Works out the types that were not given, for an op that has all but its results."""

    def __init__(self, op: Op, types: _Values) -> None:
        self._op = op
        self._types = types
        self._checked: set[object] = set()

    def run(self) -> None:
        fields = self._op._SCHEMA.results.fields
        pending = {f: f.formula for f in fields if f.formula and self._types.get(f) is None}
        while pending:
            field = next(f for f, formula in pending.items() if self._can_read(formula, pending))
            formula = pending[field]
            if field.reason:
                self._guard(field.reason, pending)
            arguments = self._arguments(formula)
            try:
                types = formula.function(*arguments)
            except UNDEFINED as cause:
                if not field.reason:  # a default, which any rule may guard
                    self._guard("default", pending)
                values = formula.values(type(self._op), arguments)
                message = f"the type of `{field.name}` cannot be inferred"
                raise undefined(field.reason, cause, values, message) from cause
            self._types[field] = types if field.arity == "one" else tuple(types)
            del pending[field]

    def defaults(self, pending: list[AttributeField[Any, Any]]) -> dict[str, Any]:
        """Give the op the attributes that it computes, each after those that it reads."""
        op, fields = self._op, self._op._SCHEMA.fields
        cuts = op._SCHEMA.operands.cuts(len(op._operands), op._attributes)
        check_values(op._SCHEMA.operands, op._operands, cuts, op._attributes)
        while pending:
            field = next(
                each
                for each in pending
                if each.formula and not any(fields.get(n) in pending for n in each.formula.names)
            )
            default = field.computed(self._arguments, op._context)
            op._attributes = op._attributes | {field.name: default}
            pending.remove(field)
        return op._attributes

    def _can_read(self, formula: Formula, pending: _Values) -> bool:
        fields = self._op._SCHEMA.fields
        return not any(name == "self" or fields.get(name) in pending for name in formula.names)

    def _arguments(self, formula: Formula) -> Sequence[Any]:
        fields = self._op._SCHEMA.fields
        return [
            self._stand_in(fields[name])
            if fields.get(name) in self._types
            else getattr(self._op, name)
            for name in formula.names
        ]

    def _stand_in(self, field: Field[Any, Any]) -> Any:
        types = self._types[field]
        for type_ in (types,) if field.arity == "one" else types:
            if not isinstance(type_, Type):
                raise VerifyError(f"result `{field.name}` needs a type, but is given {type_!r}")
            field.check(type_)
        return stand_in(field, types)

    def _guard(self, reason: str, pending: _Values) -> None:
        """A formula may rely on the constraints, and on the rules that are written before it."""
        op, schema = self._op, self._op._SCHEMA
        if schema not in self._checked:
            self._checked.add(schema)
            schema.check_attributes(op._attributes)
            cuts = schema.operands.cuts(len(op._operands), op._attributes)
            check_values(schema.operands, op._operands, cuts, op._attributes)
        for rule in _before(op._LOCAL_RULES, reason):
            if rule not in self._checked and self._can_read(rule, pending):
                self._checked.add(rule)
                rule.require(type(op), *self._arguments(rule))


def _before(rules: Sequence[Rule], title: str) -> Sequence[Rule]:
    return rules[: max((i for i, rule in enumerate(rules) if rule.title == title), default=None)]


def stand_in(field: Field[Any, Any], types: Any) -> Any:
    """What a result's accessor will return, as far as its types go."""
    return Typed(types) if field.arity == "one" else shaped(field, tuple(map(Typed, types)), {})


def _add_entry_blocks(op: Op, values: _Values) -> None:
    for field in op._SCHEMA.regions.fields:
        if field.formula and values[field] is None:
            is_implied = field.implied and not has_payload(op, field)
            block = implied_block(op, field) if is_implied else entry_block(op, field)
            field.__get__(op).append(block)
