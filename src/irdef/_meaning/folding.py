"""Folding an op on constants, by its meaning.

A float is its bits here, and a complex number a pair of those, so every format is exact. Nothing
is folded that is poison, undefined or approximate, or that depends on the width of `index`.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, TypeAlias

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks.floats import DOUBLE
from irdef.dialects.builtin._hooks.integers import is_stored_signed
from irdef.runtime import Attribute, Operation, Type

from . import floats, integers
from .floats import Number, decode, is_infinite, is_nan, quieted, sign_of
from .lanes import INDEX_WIDTHS, Constants, element_of, from_lanes, lanes_of, widths_of
from .terms import NEAREST, Computation, Node, computation_of, remembered

_Lane: TypeAlias = Callable[[Sequence[Any]], Any]  # of the bits of each operand

_ARITHMETIC: dict[str, Callable[..., Number]] = {
    "f.add": floats.add,
    "f.sub": floats.subtract,
    "f.mul": floats.multiply,
    "f.div": floats.divide,
    "f.fmod": floats.remainder,
    "f.min": floats.minimum,
    "f.max": floats.maximum,
    "f.fma": floats.fma,
    "f.sqrt": floats.sqrt,
}
_OF_NUMBERS: dict[str, Callable[..., int]] = {
    "f.eq": operator.eq,
    "f.lt": operator.lt,
    "f.le": operator.le,
    "f.is_infinite": is_infinite,
    "f.to_int": lambda x: math.trunc(x) if isinstance(x, Fraction) else 0,
}


class _NoValueError(Exception):
    pass


def fold(op: Operation, constants: Constants) -> list[Attribute] | None:
    """The results of an op whose operands are all constants."""
    return remembered(op, folder_of)(constants)


def folder_of(op: Operation) -> Callable[[Constants], list[Attribute] | None]:
    """For all the ops with its class, types and attributes."""
    compute, types = _lane_function(op) or _no_value, [each.type for each in op.results]

    def fold_lanes(constants: Constants) -> list[Attribute] | None:
        columns = list(map(_lanes, constants))
        counts = {1, *map(len, columns)}
        if 0 in counts or len(counts) > 2:
            return None
        try:
            if len(counts) == 1:
                return list(map(_constant, zip(compute([x[0] for x in columns])), types))
            lanes = zip(*(each * (max(counts) // len(each)) for each in columns), strict=True)
            return list(map(_constant, zip(*map(compute, lanes), strict=True), types))
        except _NoValueError:
            return None

    return fold_lanes


def _lanes(constant: Attribute | None) -> tuple[Any, ...]:
    """A complex number is an array of its two parts."""
    if type(constant) is builtin.ArrayAttr:
        parts = tuple(
            each.bits for each in constant.elements if isinstance(each, builtin.FloatAttr)
        )
        return (parts,) if len(parts) == len(constant.elements) == 2 else ()
    return lanes_of(constant)


def _constant(lanes: Sequence[Any], type_: Type) -> Attribute:
    if isinstance(type_, builtin.ComplexType):
        return builtin.ArrayAttr.get([_constant([each], type_.element_type) for each in lanes[0]])
    constant = from_lanes(lanes, type_)
    if constant is None:
        raise _NoValueError
    return constant


def _lane_function(op: Operation) -> _Lane | None:
    elements = [element_of(each.type) for each in (*op.operands, *op.results)]
    has_index = any(isinstance(each, builtin.IndexType) for each in elements)
    count, variants = len(op.operands), []
    for width in INDEX_WIDTHS if has_index else INDEX_WIDTHS[:1]:
        computation = computation_of(op, width)
        if computation is None:
            return None
        widths = [width if isinstance(x, builtin.IndexType) else _width(x) for x in elements]
        variants.append((_Folder(elements, widths).whole(computation, count), widths[count:]))
    if not has_index:
        return variants[0][0]
    (wide, _), (narrow, cuts) = variants

    def at_both_widths(lane: Sequence[Any]) -> list[Any]:
        results = wide(lane)
        if narrow(lane) != list(map(_cut, results, cuts)):
            raise _NoValueError
        return list(results)

    return at_both_widths


def _width(element: Type) -> int | None:
    return next(iter(widths_of(element)), None)


def _cut(value: Any, width: int | None) -> Any:
    return value & (1 << width) - 1 if width else value


class _Folder:
    def __init__(self, elements: Sequence[Type], widths: Sequence[int | None]) -> None:
        self._elements = elements
        self._widths = widths

    def whole(self, computation: Computation, count: int) -> _Lane:
        conditions = [*(test for test, _ in computation.undefined), *computation.poison]
        tests = list(map(self._part, conditions))
        # Only the bits of a result count, so it need not be read as signed.
        bare = (x.arguments[0] if x.name == "signed" else x for x in computation.results)
        results = list(zip(map(self._part, bare), self._widths[count:], strict=True))

        def compute(lane: Sequence[Any]) -> list[Any]:
            for test in tests:
                if test(lane):
                    raise _NoValueError
            return [_cut(result(lane), width) for result, width in results]

        return compute

    def _part(self, node: Node) -> _Lane:
        if node.name == "number":
            value = DOUBLE.encode(node.detail) if node.sort == "float" else node.detail
            return lambda lane: value
        if node.name == "operand":
            return self._operand(node.detail)
        parts = list(map(self._part, node.arguments))
        if node.name == "choose":
            test, then, otherwise = parts
            return lambda lane: then(lane) if test(lane) else otherwise(lane)
        function = integers.OPERATORS.get(node.name) or _on_bits(node)
        if node.name in ("signed", "unsigned"):
            number, width = parts[0], node.arguments[1].detail
            return lambda lane: function(number(lane), width)
        if len(parts) == 2:
            first, second = parts
            return lambda lane: function(first(lane), second(lane))
        return lambda lane: function(*[each(lane) for each in parts])

    def _operand(self, position: int) -> _Lane:
        element, width = self._elements[position], self._widths[position]
        if isinstance(element, builtin.ComplexType):
            return lambda lane: lane[position] if type(lane[position]) is tuple else _no_value()
        if not width:
            return _no_value
        if isinstance(element, builtin.IntegerType | builtin.IndexType) and is_stored_signed(
            element
        ):
            return lambda lane: integers.signed(lane[position], width)
        return lambda lane: lane[position] if type(lane[position]) is not tuple else _no_value()


def _no_value(*arguments: object) -> Any:
    raise _NoValueError


def _on_bits(node: Node) -> Callable[..., Any]:
    """An operator that takes or gives floats."""
    name, format_, source = node.name, node.format, node.arguments[0].format

    def rounded(number: Number, rounding: str = NEAREST) -> int:
        bits = floats.encode(number, format_, rounding)
        return _no_value() if bits is None else bits

    def arithmetic(function: Callable[..., Number], *operands: int) -> int:
        numbers = [decode(each, source) for each in operands]
        for bits, number in zip(operands, numbers, strict=True):
            if is_nan(number):
                return quieted(bits, format_)
        return rounded(function(*numbers))

    def negated(bits: int) -> int:
        if not is_nan(number := decode(bits, format_)):
            return rounded(-number)
        flipped = bits ^ 1 << format_.width - 1
        return flipped if is_nan(decode(flipped, format_)) else bits

    def is_quiet_nan(bits: int) -> bool:
        """Targets differ in what they do on finding one that signals."""
        found = is_nan(decode(bits, source))
        return _no_value() if found and quieted(bits, source) != bits else found

    def with_sign(bits: int, sign: float) -> int:
        return bits if sign_of(decode(bits, format_)) == sign else negated(bits)

    if name in _ARITHMETIC:
        return lambda *operands: arithmetic(_ARITHMETIC[name], *operands)
    if name in _OF_NUMBERS:
        return lambda *operands: _OF_NUMBERS[name](*(decode(each, source) for each in operands))
    others: dict[str, Callable[..., Any]] = {
        "f.is_nan": is_quiet_nan,
        "f.neg": negated,
        "f.abs": lambda bits: with_sign(bits, 1.0),
        "f.copysign": lambda bits, other: with_sign(bits, sign_of(decode(other, source))),
        "f.integral": lambda bits: arithmetic(lambda x: floats.integral(x, node.detail), bits),
        "f.is_normal": lambda bits: floats.is_normal(decode(bits, source), source),
        "f.to_float": lambda bits: rounded(decode(bits, source), node.detail),
        "to_float": lambda number: rounded(Fraction(number) or 0.0, node.detail),
        "f.to_bits": int,
        "from_bits": int,
        "f.of_parts": lambda *parts: parts,
        "c.re": operator.itemgetter(0),
        "c.im": operator.itemgetter(1),
    }
    return others.get(name, _no_value)
