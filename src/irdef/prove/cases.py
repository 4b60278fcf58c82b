"""One case of a pattern: one source at one set of types, along one path of choices."""

from __future__ import annotations

import functools
import itertools
import struct
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model import patterns as p
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role
from irdef.model.format import SetType

from . import arithmetic, floats, integers, meanings, numbers
from .attributes import Attributes
from .examples import Example, Input, Made, Step
from .expressions import Evaluator, Scope
from .floats import DOUBLE, Complex, Float, Format
from .integers import Int
from .logic import (
    Condition,
    Model,
    NoValueError,
    UntranslatableError,
    all_of,
    any_of,
    holds,
    not_,
    z3,
)
from .meanings import Element, Outcome
from .paths import Path
from .sources import Slot, Source, Typer, local_rules, op_of
from .types import INDEX_WIDTHS, Integer, Layout, layout_of
from .values import Definitions, Item, Opaque, Operation, Value

_MOST_ZEROS = 8  # whose signs the source is free to choose


@attrs.frozen
class World:
    classes: Definitions
    typer: Typer


class NoMatchError(Exception):
    pass


class Case:
    def __init__(self, world: World, pattern: p.Pattern, path: Path) -> None:
        self.path = path
        self._world, self._pattern = world, pattern
        self._evaluator = Evaluator(world.classes, path)
        self._attributes = Attributes(self._evaluator, world.typer.universe)
        self._variables: dict[str, Any] = {}
        self._scope = Scope(variables=self._variables)
        self._index_width = 0  # until it matters
        self._inputs: dict[Value, Element] = {}  # as attributes would hold them
        self._constants: set[Value] = set()
        self._elements: dict[Value, Element] = {}
        self._outcomes: dict[Operation, Outcome] = {}  # each after those of its operands
        self._zeros: dict[Operation, list[Condition]] = {}  # whether it flips their signs
        self._running: set[Operation] = set()
        self._made: list[Value | Operation] = []
        self._replacement: Sequence[Value] | None = None

    def wrongness(self, source: Source, types: Mapping[Slot, Item]) -> Condition:
        """When the replacement does not refine the source, given the path's assumptions."""
        self._match(source, types)
        try:
            for step in source.tests:
                self._take(step)
            replacement = self._evaluator.value(self._pattern.replacement, self._scope)
        except NoValueError:
            return True
        self._replacement = replacement
        olds = self._root.having(Role.RESULT)
        is_itself = any(each.owner is self._root for each in replacement)
        if is_itself or [each.type for each in olds] != [each.type for each in replacement]:
            raise NoMatchError  # as the driver has it
        for fact, is_so in self._evaluator.facts.items():
            if fact[0] == "same" and is_so:
                self._assume_same(*(self._element(x) for x in fact[1:] if isinstance(x, Value)))
        return self._differs(olds, replacement)

    @property
    def _root(self) -> Operation:
        root: Operation = self._variables[self._pattern.root.name]
        return root

    def _assume(self, condition: Condition) -> None:
        if condition is False:
            raise NoMatchError
        self.path.assumptions.append(condition)

    def _assume_same(self, a: Element, b: Element) -> None:
        self._assume(arithmetic.equal(a.is_poison, b.is_poison))
        self._assume(numbers.identical(a.number, b.number))

    def _match(self, source: Source, types: Mapping[Slot, Item]) -> None:
        names = {
            source.value(slot): x
            for x, value in self._pattern.names
            if (slot := source.slot(value))
        }
        values = {
            slot: Value(type_, names.get(slot, str(number)))
            for number, (slot, type_) in enumerate(types.items())
        }
        self._variables.update({x: values[source.value(s)] for x, s in source.variables.items()})
        for name, model in source.ops.items():
            fields = (each for each in model.fields if each.is_value)
            op = Operation(model, {each: values[source.value((name, each))] for each in fields})
            self._variables[name] = op
            for result in op.having(Role.RESULT):
                result.owner = op
            try:
                for field in model.having(Role.ATTRIBUTE):
                    self._assume(self._attributes.invent(op, field, f"{name} {field.name}"))
            except NoValueError:
                raise NoMatchError from None
            self._assume(self._keeps_rules(op))

    def _keeps_rules(self, op: Operation) -> Condition:
        rules = local_rules(op.model, of_types=False)
        return all_of(self._evaluator.holds(each.condition, Scope(op)) for each in rules)

    def _take(self, step: p.Step) -> None:
        def of(expr: e.Expr) -> Any:
            return self._evaluator.value(expr, self._scope)

        match step:
            case p.Guard(condition):
                self._assume(of(condition))
            case p.ReadNumber(variable, reading, value):
                self._variables[variable.name] = self._read(of(value), reading)
            case p.IsNumber(value, number):
                self._assume(self._is_number(of(value), of(number)))
            case p.MakeNumber(variable, number, type_):
                self._variables[variable.name] = self._constant(of(number), of(type_))
            case p.Build(variable):
                given = [*map(of, step.arguments)], {name: of(x) for name, x in step.keywords}
                self._variables[variable.name] = self._build(step.op, *given)

    # Constants

    def _read(self, value: Value, reading: p.Reading) -> Any:
        layout = layout_of(value.type)
        if not isinstance(layout, Format if reading is p.Reading.FLOAT else Integer):
            raise NoMatchError
        element = self._element(value)
        self._assume(not_(element.is_poison))
        self._constants.add(value)
        number = self._inputs.get(value, element).number
        if isinstance(layout, Integer):
            is_signed = layout.is_signed and reading is p.Reading.SIGNED
            return integers.wrap(number, layout.width, is_signed)
        self._assume(arithmetic.width_of(layout) <= DOUBLE.width and not_(floats.signals(number)))
        return floats.convert(number, DOUBLE)

    def _is_number(self, value: Value, number: Any) -> Condition:
        layout, is_truth = layout_of(value.type), numbers.is_condition(number)
        if not isinstance(layout, Integer):
            held = self._read(value, p.Reading.FLOAT)
            wanted = numbers.as_float(number, DOUBLE)
            if isinstance(number, int | float) and isinstance(layout, Format):
                # The solver is quicker to put known bits in place.
                bits = z3.simplify(floats.convert(wanted, layout).bits())
                self._assume(self._element(value).number.bits() == bits)
            return not is_truth and z3.And(
                floats.equal(held, wanted), floats.identical(held, wanted)
            )
        if isinstance(number, float | Float) or (is_truth and layout.width != 1):
            return False
        held, wanted_int = self._read(value, p.Reading.SIGNED), numbers.as_int(number)
        signs = [layout.is_signed, *[False] * (layout.sign == "signless")]
        fits = any_of(
            integers.equal(integers.wrap(wanted_int, layout.width, sign), wanted_int)
            for sign in signs
        )
        return all_of([fits, held.wrapped(layout.width) == wanted_int.wrapped(layout.width)])

    def _constant(self, number: Any, type_: Item) -> Value:
        layout = layout_of(type_)
        is_float = isinstance(number, float | Float)
        if not (isinstance(layout, Format) or (isinstance(layout, Integer) and not is_float)):
            raise NoMatchError
        number = arithmetic.to_float(number) if isinstance(layout, Format) else number
        self._made.append(value := Value(type_, f"#{len(self._made)}"))
        self._elements[value] = Element(meanings.stored(number, self._layout(type_)))
        return value

    def _build(self, ref: k.ClassRef, arguments: list[Any], keywords: dict[str, Any]) -> Operation:
        model = op_of(ref, self._world.classes)
        given = dict(zip((x for x in model.fields if x.is_positional), arguments, strict=True))
        given |= {x: keywords[x.argument_name] for x in model.fields if x.argument_name in keywords}
        op = Operation(model, {each: given[each] for each in model.having(Role.OPERAND)})

        def put(field: Field, value: Any) -> None:
            if field.is_value:
                op.values[field] = Value(value, f"#{len(self._made)}.{field.name}", op)
            elif not self._attributes.give(op, field, value):
                raise NoValueError

        for field in model.fields:
            is_inferred = field.is_computed or field.role is Role.RESULT
            if field not in op.values and not (is_inferred and given.get(field) is None):
                put(field, given.get(field))
        for step in model.construction:
            if isinstance(step, SetType) and given.get(step.field) is None:
                put(step.field, self._evaluator.value(step.value, Scope(op)))
        types = {field: value.type for field, value in op.values.items()}
        is_valid = self._world.typer.is_valid(model, types)
        if not (is_valid and self.path.decide(self._keeps_rules(op))):
            raise NoValueError
        self._made.append(op)
        return op

    # What both sides compute

    def _layout(self, type_: Item) -> Layout:
        layout = layout_of(type_)
        if isinstance(layout, Integer) and layout.is_index and not self._index_width:
            self._index_width = self.path.choose(INDEX_WIDTHS)
        return meanings.at_width(layout, self._index_width)

    def _element(self, value: Value) -> Element:
        if value.owner:
            self._run(value.owner)
        elif value not in self._elements:
            # A constant of `index` has 64 bits, of which a narrower target keeps the low ones.
            layout = layout_of(value.type)
            bits = integers.of_bits(z3.BitVec(value.name, arithmetic.width_of(layout)))
            whole = Element(meanings.from_bits(bits, layout), z3.Bool(f"poison {value.name}"))
            self._inputs[value] = whole
            number = meanings.stored(whole.number, self._layout(value.type))
            self._elements[value] = Element(number, whole.is_poison)
        return self._elements[value]

    def _run(self, op: Operation) -> Outcome:
        if op in self._outcomes:
            return self._outcomes[op]
        if op in self._running:
            raise UntranslatableError("it matches an op that uses its own result")
        self._running.add(op)
        operands = list(map(self._element, op.having(Role.OPERAND)))
        for each in op.values.values():
            self._layout(each.type)
        outcome = meanings.outcome_of(op, operands, self._evaluator, self._index_width or 64)
        for value, (number, is_poison, _) in zip(
            op.having(Role.RESULT), outcome.results, strict=True
        ):
            if outcome.has_either_zero is not False and not isinstance(number, Int):
                either = functools.partial(self._with_either_zero, op, outcome.has_either_zero)
                number = (
                    Complex(*map(either, number)) if isinstance(number, Complex) else either(number)
                )
            self._elements[value] = Element(number, is_poison)
        self._outcomes[op] = outcome
        return outcome

    def _with_either_zero(self, op: Operation, may: Condition, number: Float) -> Float:
        flips = self._zeros.setdefault(op, [])
        flips.append(z3.Bool(f"flip {len(self._outcomes)} {len(flips)}"))
        return floats.with_zero_flipped(all_of([may, flips[-1]]), number)

    def _differs(self, olds: Sequence[Value], news: Sequence[Value]) -> Condition:
        befores = list(map(self._element, olds))
        matched = list(self._outcomes)
        made = [each for each in self._made if isinstance(each, Operation)]
        wrong = [self._run(each).is_undefined for each in made]
        for before, after in zip(befores, map(self._element, news), strict=True):
            is_other = any_of(
                [after.is_poison, not_(numbers.identical(before.number, after.number))]
            )
            wrong.append(all_of([not_(before.is_poison), is_other]))
        is_defined = not_(any_of(self._outcomes[each].is_undefined for each in matched))
        differs = all_of([is_defined, any_of(wrong)])
        # The source may pick the signs of zeros that suit it, but for ops that both sides use.
        kept = self._kept(news)
        flips = [x for op in matched if op not in kept for x in self._zeros.get(op, ())]
        if len(flips) > _MOST_ZEROS:
            raise UntranslatableError(f"more than {_MOST_ZEROS} of its zeros may have either sign")
        if isinstance(differs, bool) or not flips:
            return differs
        picks = itertools.product(map(z3.BoolVal, (False, True)), repeat=len(flips))
        return all_of(z3.substitute(differs, *zip(flips, each, strict=True)) for each in picks)

    def _kept(self, values: Sequence[Value]) -> set[Operation]:
        kept, pending = set(), [each.owner for each in values]
        while pending:
            if (op := pending.pop()) and op not in kept:
                kept.add(op)
                pending += (each.owner for each in op.having(Role.OPERAND))
        return kept

    # Examples

    def plainness(self) -> Iterator[Condition]:
        """What an example should meet if it can, the most wanted first."""
        self._run(self._root)
        if self._replacement is None:
            yield not_(any_of(each.is_undefined for each in self._outcomes.values()))
        yield from (not_(each.is_poison) for each in self._inputs.values())
        yield from self._attributes.plainness
        for number, _, _ in self._inputs.values():
            if isinstance(number, Int):
                yield integers.less(integers.absolute(number), integers.constant(10))
            for part in (
                number if isinstance(number, Complex) else [number] * isinstance(number, Float)
            ):
                yield not_(any_of([floats.is_nan(part), floats.is_infinite(part)]))
                yield floats.equal(part, floats.integral(part, floats.NEAREST))

    def example(self, model: Model) -> Example:
        inputs = []
        for value, (number, is_poison, _) in self._inputs.items():
            bits = meanings.bits_of(number, layout_of(value.type)).value_in(model)
            held = self._evaluator.facts.get(("constant", value))
            is_constant = value in self._constants or held is not None
            known = None if holds(model, is_poison) else bits
            inputs.append(Input(value.name, value.type, known, is_constant))
        kept = self._kept(self._replacement or ())
        source = [self._step(x, model, x in kept) for x in self._outcomes if x not in self._made]
        if self._replacement is None:
            return Example(self._index_width or 64, inputs, source, (), None)
        made: list[Made | Step] = [
            Made(x.name, x.type, self._bits(x, model))
            if isinstance(x, Value)
            else self._step(x, model, True)
            for x in self._made
        ]
        results = [each.name for each in self._replacement]
        return Example(self._index_width or 64, inputs, source, made, results)

    def _bits(self, value: Value, model: Model) -> int:
        number = self._elements[value].number
        return meanings.bits_of(number, self._layout(value.type)).value_in(model)

    def _step(self, op: Operation, model: Model, picks_zeros: bool) -> Step:
        attributes = {
            field.name: _concrete(
                op.attributes[field] if field.arity is Arity.FLAG else stored, model
            )
            for field, stored in op.stored.items()
            if not (isinstance(stored, Opaque) and field.default)
        }
        results = op.having(Role.RESULT)
        has_zeros = picks_zeros and holds(model, self._outcomes[op].has_either_zero)
        return Step(
            op.model,
            [each.name for each in op.having(Role.OPERAND)],
            {each.name: each.type for each in results},
            {name: value for name, value in attributes.items() if value},
            [self._bits(each, model) for each in results if has_zeros],
        )


def _concrete(value: Any, model: Model) -> Any:
    match value:
        case Item():
            return attrs.evolve(value, parameters=_concrete(value.parameters, model))
        case tuple():
            return tuple(_concrete(each, model) for each in value)
        case Int():
            return value.value_in(model)
        case Float():
            return struct.unpack(">d", value.bits_in(model).to_bytes(8))[0]
        case Opaque(what):
            raise UntranslatableError(f"it seems wrong, but the prover cannot make up {what}")
    return holds(model, value) if numbers.is_condition(value) else value
