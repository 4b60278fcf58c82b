"""What an op computes, for one element.

Integers are unbounded, and each operator on floats rounds to their format. Where formats differ
the wider one counts, and an integer or a known float takes the format of the floats beside it.
A number holds as a condition if it is not 0, and a condition counts as 0 or 1.

`AND`, `OR` and `CHOOSE` read no more of their arguments than they need. To read a poison operand
makes the results poison or, in a condition of `undefined`, the behaviour undefined.
"""

from __future__ import annotations

import enum
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING

import attrs

from .expr import Expr, fields_in
from .tag import Tag

if TYPE_CHECKING:
    from .definitions import Field


class Sort(enum.Flag):
    """What a term may be. Which of several it is depends on the op's types."""

    INT = enum.auto()  # or a condition
    FLOAT = enum.auto()
    COMPLEX = enum.auto()
    TYPE = enum.auto()  # always `Known`; of a container, the element type counts
    TEXT = enum.auto()  # likewise


INT, FLOAT, COMPLEX, TYPE, TEXT = Sort
REAL, INEXACT, NUMBER = INT | FLOAT, FLOAT | COMPLEX, INT | FLOAT | COMPLEX
ROUNDINGS = ("to_nearest_even", "to_nearest_away", "downward", "upward", "toward_zero")


@attrs.frozen(eq=False)
class Record:
    spelling: str  # an operator's symbol or a function's name, or nothing if it has its own syntax
    takes: tuple[Sort, ...]
    gives: Sort | None = None  # None for the sort of its arguments
    is_exact: bool = True  # else machines differ in the last digits, so it is only ever run


def _approximate(name: str, sort: Sort = INEXACT) -> Record:
    return Record(name, (sort,), is_exact=False)


class Operator(Tag):
    # On complex numbers, `+`, `-`, `*` and `==` go by parts as in school, with no special cases.
    ADD = Record("+", (NUMBER, NUMBER))
    SUB = Record("-", (NUMBER, NUMBER))
    MUL = Record("*", (NUMBER, NUMBER))
    NEG = Record("", (NUMBER,))
    DIV = Record("/", (NUMBER, NUMBER), INEXACT)  # not of two integers; approximate if complex
    ABS = Record("abs", (NUMBER,), REAL)  # approximate if complex
    MIN = Record("min", (REAL, REAL))  # NaN if either is, and -0.0 is less than 0.0
    MAX = Record("max", (REAL, REAL))
    # Of integers, the low bits of the power, as many as the op's widest type has; a negative
    # exponent counts as 0. Otherwise approximate.
    POW = Record("**", (NUMBER, NUMBER))

    # Conditions
    EQ = Record("==", (NUMBER, NUMBER), INT)
    LT = Record("<", (REAL, REAL), INT)
    LE = Record("<=", (REAL, REAL), INT)
    NOT = Record("", (INT,))
    AND = Record("and", (INT, INT))
    OR = Record("or", (INT, INT))
    CHOOSE = Record("", (INT, NUMBER, NUMBER))  # also between two values that are not numbers

    # Integers. No divisor that matters is 0, since `Meaning.undefined` rules that out.
    FLOORDIV = Record("floordiv", (INT, INT))
    MOD = Record("%", (INT, INT))  # with the sign of the divisor
    TRUNCDIV = Record("truncdiv", (INT, INT))
    TRUNCREM = Record("truncrem", (INT, INT))  # with the sign of the dividend
    BIT_AND = Record("&", (INT, INT))
    BIT_OR = Record("|", (INT, INT))
    BIT_XOR = Record("^", (INT, INT))
    # A negative amount counts as 0. One that reads an element counts, to the left, as at most
    # the width of the op's widest type.
    SHL = Record("<<", (INT, INT))
    SHR = Record(">>", (INT, INT))
    BIT_COUNT = Record("bit_count", (INT,))  # of the magnitude
    BIT_LENGTH = Record("bit_length", (INT,))  # likewise

    # Types and conversions
    WIDTH = Record("width", (TYPE,), INT)
    SIGNED = Record("", (INT, TYPE), INT)  # the low bits, as many as the type has, read as signed
    UNSIGNED = Record("", (INT, TYPE), INT)
    TO_INT = Record("", (REAL,), INT)  # toward zero; 0 for NaN and the infinities
    TO_FLOAT = Record("", (REAL, TYPE, TEXT), FLOAT)  # by one of `ROUNDINGS`
    BITCAST = Record("", (NUMBER, TYPE, TYPE), NUMBER)  # from and to; a real part is the low half

    # Floats
    IS_NAN = Record("is_nan", (FLOAT,), INT)
    IS_INFINITE = Record("is_infinite", (FLOAT,), INT)
    IS_NORMAL = Record("is_normal", (FLOAT,), INT)
    COPYSIGN = Record("copysign", (FLOAT, FLOAT))
    FMOD = Record("fmod", (FLOAT, FLOAT))  # with the sign of the dividend
    FMA = Record("fma", (FLOAT, FLOAT, FLOAT))
    SQRT = Record("sqrt", (INEXACT,))  # approximate if complex
    INTEGRAL = Record("integral", (FLOAT, TEXT))  # a whole number, by one of `ROUNDINGS`

    # Complex numbers
    OF_PARTS = Record("complex", (REAL, REAL), COMPLEX)
    RE = Record("real", (COMPLEX,), FLOAT)
    IM = Record("imag", (COMPLEX,), FLOAT)

    EXP = _approximate("exp")
    EXPM1 = _approximate("expm1")
    LOG = _approximate("log")
    LOG1P = _approximate("log1p")
    LOG2 = _approximate("log2", FLOAT)
    LOG10 = _approximate("log10", FLOAT)
    CBRT = _approximate("cbrt", FLOAT)
    ERF = _approximate("erf", FLOAT)
    ERFC = _approximate("erfc", FLOAT)
    SIN = _approximate("sin")
    COS = _approximate("cos")
    TAN = _approximate("tan")
    ASIN = _approximate("asin", FLOAT)
    ACOS = _approximate("acos", FLOAT)
    ATAN = _approximate("atan", FLOAT)
    ATAN2 = Record("atan2", (FLOAT, FLOAT), is_exact=False)
    SINH = _approximate("sinh", FLOAT)
    COSH = _approximate("cosh", FLOAT)
    TANH = _approximate("tanh")
    ASINH = _approximate("asinh", FLOAT)
    ACOSH = _approximate("acosh", FLOAT)
    ATANH = _approximate("atanh", FLOAT)


@attrs.frozen
class Element:
    """One element of an operand or a result. An integer is signed unless its type is unsigned."""

    field: Field


@attrs.frozen
class Known:
    """What follows from the op's attributes and types: a number, a condition, a type or a text."""

    value: Expr


@attrs.frozen(cache_hash=True)
class Apply:
    operator: Operator
    arguments: tuple[Term, ...]


Term = Element | Known | Apply


def walk(term: Term) -> Iterator[Term]:
    yield term
    if isinstance(term, Apply):
        for each in term.arguments:
            yield from walk(each)


@attrs.frozen
class Undefined:
    condition: Term
    message: str


@attrs.frozen(eq=False)
class Meaning:
    """`undefined` is tested first, in order. Only `poison` may read the results."""

    values: Mapping[Field, Term]  # for each result; it is wrapped or rounded to the result's type
    poison: tuple[Term, ...]  # if any holds, all the results are poison
    undefined: tuple[Undefined, ...]
    either_zero: tuple[Term, ...]  # if any holds, a result that is zero may have either sign
    text: tuple[str, ...]  # the statements, as they are written

    def expressions(self) -> list[Expr]:
        """The parts that read no element."""
        conditions = (*self.poison, *self.either_zero, *(x.condition for x in self.undefined))
        terms = (*self.values.values(), *conditions)
        return [x.value for term in terms for x in walk(term) if isinstance(x, Known)]

    def promises(self) -> set[Field]:
        """The attributes that only say when the results are poison, or a zero has either sign."""
        binding = (*self.values.values(), *(each.condition for each in self.undefined))
        return _attributes((*self.poison, *self.either_zero)) - _attributes(binding)


def _attributes(terms: Iterable[Term]) -> set[Field]:
    known = (x.value for term in terms for x in walk(term) if isinstance(x, Known))
    return {field for value in known for field in fields_in(value) if not field.is_value}
