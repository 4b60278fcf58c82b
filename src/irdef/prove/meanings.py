"""What an op gives for one element of each operand, by its meaning."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from irdef.model import meaning as m
from irdef.model.definitions import Field, Role
from irdef.model.meaning import Operator, Term

from . import arithmetic, floats, integers, numbers
from .expressions import Evaluator, Scope
from .floats import DOUBLE, Complex, Float, Format
from .integers import Int
from .logic import Condition, NoValueError, UntranslatableError, all_of, any_of, either, not_
from .numbers import Number, as_int, truth
from .types import Integer, Layout, Pair, layout_of
from .values import Item, Operation

_APPROXIMATE_IF_COMPLEX = (Operator.DIV, Operator.ABS, Operator.SQRT)


class Element(NamedTuple):
    number: Number
    is_poison: Condition = False
    is_known: bool = False  # it reads no element, so a float has no format of its own


class Outcome(NamedTuple):
    results: Sequence[Element]
    is_undefined: Condition
    has_either_zero: Condition


def outcome_of(
    op: Operation, operands: Sequence[Element], evaluator: Evaluator, index_width: int
) -> Outcome:
    elements = dict(zip(op.model.having(Role.OPERAND), operands, strict=True))
    try:
        return _Translator(op, elements, evaluator, index_width).outcome()
    except NoValueError:
        raise UntranslatableError(f"`{op.model.ref}` has no meaning in some cases") from None


def at_width(layout: Layout, index_width: int) -> Layout:
    is_index = isinstance(layout, Integer) and layout.is_index
    return Integer(index_width, is_index=True) if is_index else layout


def stored(number: Number, layout: Layout) -> Number:
    """Wrapped or rounded."""
    if isinstance(layout, Integer):
        return integers.wrap(as_int(number), layout.width, layout.is_signed)
    if isinstance(layout, Pair):
        return numbers.as_complex(number, layout.part)
    return numbers.as_float(number, layout)


def from_bits(bits: Int, layout: Layout) -> Number:
    if isinstance(layout, Pair):
        high = integers.shift_right(bits, integers.constant(layout.part.width))
        return Complex(from_bits(bits, layout.part), from_bits(high, layout.part))
    if isinstance(layout, Format):
        return floats.of_bits(bits.wrapped(layout.width), layout)
    return stored(bits, layout)


def bits_of(number: Number, layout: Layout) -> Int:
    if isinstance(layout, Pair):
        low, high = (bits_of(each, layout.part) for each in number)
        shifted = integers.shift_left(high, integers.constant(layout.part.width))
        return as_int(numbers.apply(Operator.BIT_OR, [low, shifted]))
    if isinstance(layout, Format):
        return integers.of_bits(number.bits(), is_signed=False)
    return integers.wrap(number, layout.width, is_signed=False)


class _Translator:
    def __init__(
        self,
        op: Operation,
        elements: Mapping[Field, Element],
        evaluator: Evaluator,
        index_width: int,
    ) -> None:
        self._op, self._evaluator, self._index_width = op, evaluator, index_width
        self._elements = dict(elements)
        self._done: dict[Term, Element] = {}
        self._widest = max(self._width(each.type) for each in op.values.values())

    def outcome(self) -> Outcome:
        meaning = self._op.model.meaning
        assert meaning
        undefined = any_of(self._may_hold(each.condition) for each in meaning.undefined)
        for field, term in meaning.values.items():
            number, is_poison, _ = self._term(term)
            layout = self._layout(self._op.values[field].type)
            self._elements[field] = Element(stored(number, layout), is_poison)
        poison = any_of(map(self._may_hold, meaning.poison))
        results = (self._elements[field] for field in meaning.values)
        return Outcome(
            [Element(each.number, any_of([poison, each.is_poison])) for each in results],
            undefined,
            any_of(map(self._may_hold, meaning.either_zero)),
        )

    def _layout(self, type_: Item) -> Layout:
        return at_width(layout_of(type_), self._index_width)

    def _width(self, type_: Item) -> int:
        return arithmetic.width_of(self._layout(type_))

    def _may_hold(self, term: Term) -> Condition:
        number, is_poison, _ = self._term(term)
        return any_of([is_poison, truth(number)])

    def _term(self, term: Term) -> Element:
        if term not in self._done:
            self._done[term] = self._translated(term)
        return self._done[term]

    def _translated(self, term: Term) -> Element:
        match term:
            case m.Element(field):
                return self._elements[field]
            case m.Known(value):
                return Element(self._evaluator.value(value, Scope(self._op)), is_known=True)
            case m.Apply(Operator.AND | Operator.OR, (first, second)):
                return self._lazily(term.operator is Operator.AND, self._term(first), second)
            case m.Apply(Operator.CHOOSE, (test, then, otherwise)):
                if isinstance(test, m.Known):
                    holds = self._evaluator.path.decide(truth(self._term(test).number))
                    return self._term(then if holds else otherwise)
                return _chosen(*map(self._term, term.arguments))
        arguments = list(map(self._term, term.arguments))
        is_known = all(each.is_known for each in arguments)
        number = self._applied(term.operator, arguments)
        keeps_free = isinstance(number, Int) or term.operator in (Operator.NEG, Operator.OF_PARTS)
        is_free = is_known and (keeps_free or numbers.is_condition(number))
        return Element(number, any_of(each.is_poison for each in arguments), is_free)

    def _lazily(self, is_and: bool, first: Element, rest: Term) -> Element:
        test = truth(first.number)
        goes_on = test if is_and else not_(test)
        try:
            second = first if goes_on is False else self._term(rest)
        except NoValueError:
            if self._evaluator.path.decide(goes_on):
                raise
            second = first
        return Element(
            (all_of if is_and else any_of)([test, truth(second.number)]),
            any_of([first.is_poison, all_of([goes_on, second.is_poison])]),
            first.is_known and second.is_known,
        )

    def _applied(self, operator: Operator, arguments: Sequence[Element]) -> Number:
        given: list[Any] = [each.number for each in arguments]
        first, format_ = given[0], _widest_format(arguments)
        is_inexact = any(isinstance(each, float | Float | Complex) for each in given)
        if (
            not operator.value.is_exact
            or (operator is Operator.POW and is_inexact)
            or (operator in _APPROXIMATE_IF_COMPLEX and Complex in map(type, given))
        ):
            name, spelling = self._op.model.ref, operator.value.spelling
            raise UntranslatableError(f"`{name}` means `{spelling}`, which is approximate")
        match operator:
            case Operator.NOT:
                return not_(truth(first))
            case Operator.WIDTH:
                return integers.constant(self._width(first))
            case Operator.SIGNED | Operator.UNSIGNED:
                width = self._width(given[1])
                return integers.wrap(as_int(first), width, operator is Operator.SIGNED)
            case Operator.TO_FLOAT:
                layout = self._layout(given[1])
                if isinstance(layout, Integer) or given[2] not in m.ROUNDINGS:
                    raise NoValueError
                part = layout.part if isinstance(layout, Pair) else layout
                return numbers.as_float(first, part, given[2])
            case Operator.INTEGRAL:
                if given[1] not in m.ROUNDINGS:
                    raise NoValueError
                return floats.integral(numbers.as_float(first, format_), given[1])
            case Operator.BITCAST:
                return from_bits(bits_of(first, self._layout(given[1])), self._layout(given[2]))
            case Operator.POW:
                return integers.power(as_int(first), numbers.natural(given[1]), self._widest)
            case Operator.SHL if arguments[1].is_known:
                given[1] = arithmetic.places(given[1], self._evaluator.path)
            case Operator.SHL:
                given[1] = integers.minimum(as_int(given[1]), integers.constant(self._widest))
        return numbers.apply(operator, given, format_)


def _widest_format(elements: Sequence[Element]) -> Format:
    formats = (numbers.format_of(each.number) for each in elements if not each.is_known)
    return max(filter(None, formats), key=lambda each: each.width, default=DOUBLE)


def _chosen(test: Element, then: Element, otherwise: Element) -> Element:
    holds, format_ = truth(test.number), _widest_format([then, otherwise])
    return Element(
        numbers.choose(holds, then.number, otherwise.number, format_),
        any_of([test.is_poison, either(holds, then.is_poison, otherwise.is_poison)]),
    )
