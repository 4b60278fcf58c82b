"""An op's meaning for its own types and attributes, as trees that are ready to compute.

What is known is worked out, conversions are written out, and complex arithmetic goes by parts. An
operator's name starts with `f.` if it takes floats, and with `c.` if it takes complex numbers.
"""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias, TypeVar, cast

from irdef.dialects import builtin
from irdef.dialects.builtin._hooks.floats import DOUBLE, FORMATS, Format
from irdef.dialects.builtin._hooks.integers import is_boolean, is_unsigned
from irdef.runtime import Operation, Type
from irdef.runtime._inspection import attributes_of
from irdef.runtime._support.errors import UNDEFINED

from . import integers
from .lanes import element_of

T = TypeVar("T")
Sort: TypeAlias = Literal["bool", "int", "float", "complex", "other"]

NEAREST = "to_nearest_even"
_MOST_PLACES = 1 << 25  # of a shift, which is twice the width of the widest type
_ROUNDINGS = (NEAREST, "to_nearest_away", "downward", "upward", "toward_zero")
_TESTS = ("eq", "lt", "le", "not", "is_nan", "is_infinite", "is_normal")
_ONLY_INTEGERS = {*integers.OPERATORS} - {"add", "sub", "mul", "neg", "abs", "min", "max", *_TESTS}
_OF_COMPLEX = (
    "div",
    "abs",
    "pow",
    "sqrt",
    "exp",
    "expm1",
    "log",
    "log1p",
    "sin",
    "cos",
    "tan",
    "tanh",
)


class Node:
    """The leaves are `operand`, whose detail is its position, and `number`, whose is its value.

    An operand has the value that an attribute would store, so an `i1` is 0 or 1.
    """

    __slots__ = ("arguments", "detail", "format", "name", "sort")

    def __init__(
        self, name: str, sort: Sort, *arguments: Node, format_: Format = DOUBLE, detail: Any = None
    ) -> None:
        self.name = name
        self.sort: Sort = sort
        self.arguments = arguments
        self.format = format_  # of a float, or of the parts of a complex number
        self.detail = detail

    @property
    def is_integer(self) -> bool:
        return self.sort in ("bool", "int")


class Computation(NamedTuple):
    undefined: Sequence[tuple[Node, str]]
    poison: Sequence[Node]
    results: Sequence[Node]


class _NoMeaningError(Exception):
    """An operator does not apply to the op's types."""


def remembered(op: Operation, make: Callable[[Operation], T]) -> T:
    """What `make` gives, once in a context for all the ops that are alike."""
    key: list[object] = [make, type(op), *map(attributes_of(op).get, op.PROPERTIES)]
    for value in (*op.operands, *op.results):
        key.append(value.type)
    known, signature = op.context._constants, tuple(key)
    if signature not in known:
        known[signature] = make(op)
    return cast(T, known[signature])


def computation_of(op: Operation, index_width: int = 64) -> Computation | None:
    """None if the op has no meaning, or none at its types."""
    meaning, provisos = getattr(op, "_meaning", None), getattr(op, "_provisos", None)
    if meaning is None:
        return None
    try:
        tracer = _Tracer([each.type for each in (*op.operands, *op.results)], index_width)
        operands = [tracer.operand(at, each.type) for at, each in enumerate(op.operands)]
        given = meaning(tracer, *operands)
        pairs = zip(given if isinstance(given, tuple) else [given], op.results, strict=True)
        results = [tracer.stored(_node(value), result.type) for value, result in pairs]
        if provisos:
            elements = map(_reading, results, (each.type for each in op.results))
            provisos(tracer, *operands, *elements)
    except (_NoMeaningError, *UNDEFINED):
        return None
    return Computation(tracer.undefined_if, tracer.poison_if, results)


def _node(term: Any) -> Node:
    if isinstance(term, Node):
        return term
    _require(isinstance(term, int | float))
    if isinstance(term, float):
        return Node("number", "float", detail=term)
    return Node("number", "bool" if term in (0, 1) else "int", detail=int(term))


def _require(condition: object) -> None:
    if not condition:
        raise _NoMeaningError


def _integer(name: str, *terms: Any) -> Node:
    nodes = list(map(_node, terms))
    _require(all(each.is_integer for each in nodes))
    divides_by_zero = name in ("floordiv", "mod", "truncdiv", "truncrem") and nodes[1].detail == 0
    if all(each.name == "number" for each in nodes) and not divides_by_zero:
        return _node(integers.OPERATORS[name](*(each.detail for each in nodes)))
    return Node(name, "bool" if name in _TESTS else "int", *nodes)


def _reading(stored: Node, type_: Type) -> Node:
    """Like any signless integer, an `i1` is read as signed."""
    element = element_of(type_)
    is_bit = isinstance(element, builtin.IntegerType) and is_boolean(element)
    return _integer("neg", stored) if is_bit else stored


def _bit(node: Node) -> Node | None:
    """The condition that a node is, or is the negative of."""
    inner = node.arguments[0] if node.name == "neg" else node
    return inner if inner.sort == "bool" else None


def _truth(term: Any) -> Node:
    node = _node(term)
    return _bit(node) or _integer("not", _integer("not", node))


def _to_float(node: Node, format_: Format, rounding: str = NEAREST) -> Node:
    _require(node.is_integer or node.sort == "float")
    if node.sort == "float" and node.format is format_:
        return node
    name = "to_float" if node.is_integer else "f.to_float"
    return Node(name, "float", node, format_=format_, detail=rounding)


def _part(name: str, node: Node) -> Node:
    _require(node.sort == "complex")
    if node.name == "f.of_parts":
        return node.arguments[name == "im"]
    return Node(f"c.{name}", "float", node, format_=node.format)


def _to_complex(node: Node, format_: Format) -> Node:
    if node.sort == "complex" and node.format is format_:
        return node
    parts = (_part("re", node), _part("im", node)) if node.sort == "complex" else (node, _node(0))
    converted = (_to_float(each, format_) for each in parts)
    return Node("f.of_parts", "complex", *converted, format_=format_)


def _alike(*terms: Any, is_inexact: bool = False) -> list[Node]:
    """As numbers of one sort and format. A known float has no format of its own."""
    nodes = list(map(_node, terms))
    if all(each.is_integer for each in nodes) and not is_inexact:
        return nodes
    formats = (each.format for each in nodes if not each.is_integer and not _is_known(each))
    widest = max(formats, key=lambda each: each.width, default=DOUBLE)
    convert = _to_complex if any(each.sort == "complex" for each in nodes) else _to_float
    return [convert(each, widest) for each in nodes]


def _is_known(node: Node) -> bool:
    parts = node.arguments if node.name in ("f.of_parts", "f.neg") else ()
    return node.name == "number" or (bool(parts) and all(map(_is_known, parts)))


def _format_of(type_: Type) -> Format:
    element = element_of(type_)
    part = element.element_type if isinstance(element, builtin.ComplexType) else element
    if not isinstance(part, builtin.FloatType):
        raise _NoMeaningError
    return FORMATS[part.format]


def _sort_of(type_: Type) -> Sort:
    match element_of(type_):
        case builtin.IntegerType() as element if element.width:
            return "bool" if is_boolean(element) else "int"
        case builtin.IndexType():
            return "int"
        case builtin.FloatType():
            return "float"
        case builtin.ComplexType() as element if isinstance(
            element.element_type, builtin.FloatType
        ):
            return "complex"
    return "other"


class _Tracer:
    """The `Meaning` of generated code: it has a method for each operator of the language."""

    def __init__(self, types: Sequence[Type], index_width: int) -> None:
        self._index_width = index_width
        widths = (self.width(each) for each in types if _sort_of(each) != "other")
        self._widest = max(widths, default=0)
        self.poison_if: list[Node] = []
        self.undefined_if: list[tuple[Node, str]] = []

    def operand(self, position: int, type_: Type) -> Node:
        sort = _sort_of(type_)
        format_ = _format_of(type_) if sort in ("float", "complex") else DOUBLE
        return _reading(Node("operand", sort, format_=format_, detail=position), type_)

    def stored(self, value: Node, type_: Type) -> Node:
        sort, element = _sort_of(type_), element_of(type_)
        if sort == "other":
            _require(value.sort == sort)
            return value
        if sort in ("float", "complex"):
            return (_to_float if sort == "float" else _to_complex)(value, _format_of(type_))
        is_natural = isinstance(element, builtin.IntegerType) and is_unsigned(element)
        return (self.unsigned if is_natural or sort == "bool" else self.signed)(value, type_)

    def poison(self, condition: Any) -> None:
        if (test := _truth(condition)).name != "number" or test.detail:
            self.poison_if.append(test)

    def undefined(self, condition: Any, message: str) -> None:
        if (test := _truth(condition)).name != "number" or test.detail:
            self.undefined_if.append((test, message))

    def __getattr__(self, name: str) -> Callable[..., Node]:
        return functools.partial(self._apply, name)

    def _apply(self, name: str, *terms: Any) -> Node:
        nodes = _alike(*terms, is_inexact=name not in integers.OPERATORS)
        first = nodes[0]
        if first.is_integer:
            return _integer(name, *nodes, *[self._widest] * (name == "pow"))
        _require(name == "pow" or name not in _ONLY_INTEGERS)
        if first.sort == "float":
            sort: Sort = "bool" if name in _TESTS else "float"
            return Node(f"f.{name}", sort, *nodes, format_=first.format)
        if name in _OF_COMPLEX:
            sort = "float" if name == "abs" else "complex"
            return Node(f"c.{name}", sort, *nodes, format_=first.format)
        reals, imaginaries = ([_part(part, each) for each in nodes] for part in ("re", "im"))
        if name == "mul":
            (a, c), (b, d), times = reals, imaginaries, self.mul
            return self.of_parts(
                self.sub(times(a, c), times(b, d)), self.add(times(b, c), times(a, d))
            )
        _require(name in ("add", "sub", "neg", "eq"))
        join = self.and_ if name == "eq" else self.of_parts
        return join(self._apply(name, *reals), self._apply(name, *imaginaries))

    def not_(self, term: Any) -> Node:
        return _integer("not", _truth(term))

    def and_(self, first: Any, second: Any) -> Node:
        return self.choose(first, _truth(second), False)

    def or_(self, first: Any, *rest: Any) -> Node:
        return self.choose(first, True, self.or_(*rest)) if rest else _truth(first)

    def choose(self, condition: Any, then: Any, otherwise: Any) -> Node:
        test, arms = _truth(condition), [_node(then), _node(otherwise)]
        if any(each.sort != "other" for each in arms):
            arms = _alike(*arms)
        if test.name == "number":
            return arms[not test.detail]
        sort = arms[0].sort if arms[0].sort == arms[1].sort else "int"
        return Node("choose", sort, test, *arms, format_=arms[0].format)

    def shl(self, number: Any, amount: Any) -> Node:
        places = self._natural(amount)
        _require(places.name != "number" or places.detail <= _MOST_PLACES)
        limited = places if places.name == "number" else _integer("min", places, self._widest)
        return _integer("shl", number, limited)

    def shr(self, number: Any, amount: Any) -> Node:
        return _integer("shr", number, self._natural(amount))

    def _natural(self, term: Any) -> Node:
        node = _node(term)
        return node if node.name == "unsigned" else _integer("max", node, 0)

    def width(self, type_: Type) -> int:
        element, sort = element_of(type_), _sort_of(type_)
        _require(sort != "other")
        if sort in ("float", "complex"):
            return _format_of(type_).width * (2 if sort == "complex" else 1)
        return element.width if isinstance(element, builtin.IntegerType) else self._index_width

    def signed(self, term: Any, type_: Type) -> Node:
        return _integer("signed", term, self.width(type_))

    def unsigned(self, term: Any, type_: Type) -> Node:
        node, width = _node(term), self.width(type_)
        bit = _bit(node) if width == 1 or node.sort == "bool" else None
        return bit or _integer("unsigned", node, width)

    def to_int(self, term: Any) -> Node:
        node = _node(term)
        _require(node.is_integer or node.sort == "float")
        return node if node.is_integer else Node("f.to_int", "int", node)

    def to_float(self, term: Any, type_: Type, rounding: str) -> Node:
        _require(rounding in _ROUNDINGS)
        return _to_float(_node(term), _format_of(type_), rounding)

    def integral(self, term: Any, rounding: str) -> Node:
        [node] = _alike(term, is_inexact=True)
        _require(rounding in _ROUNDINGS and node.sort == "float")
        return Node("f.integral", "float", node, format_=node.format, detail=rounding)

    def bitcast(self, term: Any, source: Type, target: Type) -> Node:
        bits, sort = self._bits(_node(term), source), _sort_of(target)
        if sort not in ("float", "complex"):
            return _reading(self.stored(bits, target), target)
        format_ = _format_of(target)
        halves = [bits, self.shr(bits, format_.width)]
        low, high = (
            Node("from_bits", "float", _integer("unsigned", each, format_.width), format_=format_)
            for each in halves
        )
        return low if sort == "float" else self.of_parts(low, high)

    def _bits(self, node: Node, type_: Type) -> Node:
        if node.sort == "complex":
            low, high = (self._bits(_part(name, node), type_) for name in ("re", "im"))
            return _integer("bit_or", low, self.shl(high, node.format.width))
        return (
            Node("f.to_bits", "int", node) if node.sort == "float" else self.unsigned(node, type_)
        )

    def of_parts(self, real: Any, imaginary: Any) -> Node:
        parts = _alike(real, imaginary, is_inexact=True)
        _require(parts[0].sort == "float")
        return Node("f.of_parts", "complex", *parts, format_=parts[0].format)

    def re(self, term: Any) -> Node:
        return _part("re", _node(term))

    def im(self, term: Any) -> Node:
        return _part("im", _node(term))
