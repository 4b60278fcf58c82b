"""The arithmetic of ordinary expressions, which is Python's, on numbers that may be unknown."""

from __future__ import annotations

import math
from typing import Any

from irdef.model import fold
from irdef.model.meaning import Operator

from . import floats, integers, numbers
from .floats import DOUBLE, Float, Format
from .integers import Int
from .logic import Condition, NoValueError, UntranslatableError, all_of, any_of, not_
from .paths import Path
from .types import Integer, Layout, Pair, layout_of
from .values import Item, Opaque

_OPERATORS = {each.value.spelling: each for each in Operator} | {"//": Operator.FLOORDIV}
_MOST_BITS = 1 << 16  # of a known power


def plain(number: Any) -> Any:
    return number.low if isinstance(number, Int) and number.low == number.high else number


def _are_known(*values: Any) -> bool:
    return all(isinstance(each, int | float | str) for each in values)


def _is_float(value: Any) -> bool:
    return isinstance(value, Float | float)


def width_of(layout: Layout) -> int:
    return 2 * layout.part.width if isinstance(layout, Pair) else layout.width


def unary(word: str, operand: Any) -> Any:
    if _are_known(operand):
        return -operand if word == "-" else ~operand
    if word == "-":
        return numbers.apply(Operator.NEG, [operand])
    return numbers.apply(Operator.BIT_XOR, [operand, -1])


def binary(word: str, left: Any, right: Any, path: Path) -> Any:
    if left is None or right is None:
        return None  # a size of `?`
    if _are_known(left, right):
        if word in ("**", "<<") and isinstance(right, int) and right > _MOST_BITS:
            raise UntranslatableError(f"an integer may have more than {_MOST_BITS:,} bits")
        try:
            return (math.pow if word == "**" and _is_float(left) else fold.OPERATORS[word])(
                left, right
            )
        except (ArithmeticError, ValueError):
            raise NoValueError from None
    if word == "**" and left == 2 and not _is_float(left) and not _is_float(right):
        word, left = "<<", 1
    if word == "**" or (word in ("//", "%") and (_is_float(left) or _is_float(right))):
        raise UntranslatableError(f"it applies `{word}` to a number that is not known")
    if word in ("/", "//", "%") and path.decide(equal(right, 0)):
        raise NoValueError
    if word in ("<<", ">>") and path.decide(ordered("<", right, 0)):
        raise NoValueError
    return plain(
        numbers.apply(_OPERATORS[word], [left, places(right, path) if word == "<<" else right])
    )


def places(amount: Any, path: Path) -> Any:
    """Of a shift to the left. Most are small, and then so is the result."""
    most = integers.constant(integers.MOST_PLACES)
    if path.decide(integers.less(most, numbers.as_int(amount))):
        return amount
    return integers.minimum(numbers.as_int(amount), most)


def ordered(word: str, left: Any, right: Any) -> Condition:
    if left is None or right is None:
        raise NoValueError
    if _are_known(left, right):
        return fold.OPERATORS[word](left, right)
    sides = [left, right][:: -1 if ">" in word else 1]
    return numbers.apply(_OPERATORS[word.replace(">", "<")], _comparable(sides))


def _comparable(sides: list[Any]) -> list[Any]:
    """Python compares an integer with a float exactly."""
    for each in sides if any(map(_is_float, sides)) else ():
        if not _is_float(each) and numbers.as_int(each).bits > DOUBLE.precision + 1:
            raise UntranslatableError("it compares a float with a wide integer")
    return sides


def equal(left: Any, right: Any) -> Condition:
    if left is None or right is None:
        return left is right
    if _are_known(left, right):
        return bool(left == right)
    if isinstance(left, Opaque) or isinstance(right, Opaque):
        if left is not right:
            (left if isinstance(left, Opaque) else right).refuse()
        return True
    if isinstance(left, Item) and isinstance(right, Item):
        if left is right or left.ref != right.ref:
            return left is right
        pairs = list(zip(left.parameters, right.parameters, strict=True))
        return all_of(not_(differs(*pair)) for pair in reversed(pairs))  # types come first
    if not (is_number(left) and is_number(right)):
        return left is right
    return numbers.apply(Operator.EQ, _comparable([left, right]))


def is_number(value: Any) -> bool:
    return isinstance(value, int | float | Int | Float) or numbers.is_condition(value)


def differs(left: Any, right: Any) -> Condition:
    """Floats go by their bits."""
    if isinstance(left, tuple) and isinstance(right, tuple):
        return len(left) != len(right) or any_of(map(differs, left, right))
    if not (_is_float(left) and _is_float(right)):
        return not_(equal(left, right))
    return numbers.as_float(left, DOUBLE).bits() != numbers.as_float(right, DOUBLE).bits()


def to_int(number: Any, path: Path) -> Any:
    if isinstance(number, str):
        raise UntranslatableError("it reads a number from a text")
    if not _is_float(number):
        return plain(numbers.as_int(number))
    real = numbers.as_float(number, DOUBLE)
    if isinstance(number, float) and math.isfinite(number):
        return int(number)
    if path.decide(any_of([floats.is_nan(real), floats.is_infinite(real)])):
        raise NoValueError
    return floats.to_int(real)


def to_float(number: Any) -> Any:
    return float(number) if _are_known(number) else numbers.as_float(number, DOUBLE)


def stored_integer(number: Any, layout: Integer) -> Int:
    """As an attribute holds it."""
    is_bit = layout.width == 1 and layout.sign == "signless"
    return integers.wrap(numbers.as_int(number), layout.width, layout.is_signed and not is_bit)


def canonical(item: Item, path: Path) -> Item:
    """Does what the hooks of builtin's numbers and vectors do."""
    parameters = item.parameters
    match item.ref.name, parameters:
        case "builtin.vector", (shape, element, ()):
            parameters = shape, element, (False,) * len(shape)
        case "builtin.integer", (number, Item() as type_):
            if not isinstance(layout := layout_of(type_), Integer):
                raise NoValueError
            signs = {"signed": [True], "unsigned": [False]}.get(layout.sign, [True, False])
            whole = numbers.as_int(number)
            readings = (integers.wrap(whole, layout.width, x) for x in signs[: 2 - layout.is_index])
            if not path.decide(any_of(x is whole or integers.equal(x, whole) for x in readings)):
                raise NoValueError
            parameters = plain(stored_integer(whole, layout)), type_
        case "builtin.float", (number, Item() as type_, exact):
            if not isinstance(format_ := layout_of(type_), Format):
                raise NoValueError
            parameters = numbers.as_float(numbers.as_float(number, format_), DOUBLE), type_, exact
    return Item(item.ref, item.fields, parameters)
