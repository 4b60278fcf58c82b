"""The pieces of text that the runtime reads and prints whole, each with all that it can print."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Concrete, Field
from irdef.model.format import TokenClass

from .core import Aspect, Part, Routine, Start
from .nodes import Either, Has, If, Nodes, closed
from .tokens import Mark
from .values import SPACE, Values


def function_type(element: f.Element, owner: Concrete, inputs: Part, results: Part) -> Routine:
    """`(a, b) -> c`"""

    def texts(values: Values) -> Nodes:
        outputs = _bare_if_single(values, results.fields(owner))
        return *_tuple(values, inputs.fields(owner)), *_arrow(values), *outputs

    return Routine(element, "function_type", (inputs, results), Start(("(",)), texts)


def type_list(element: f.Types, owner: Concrete, part: Part) -> Routine:
    """`a` or `(a, b)`"""
    is_tuple = element.parentheses is f.Parentheses.ALWAYS

    def texts(values: Values) -> Nodes:
        return (_tuple if is_tuple else _bare_if_single)(values, part.fields(owner))

    start = Start(("(", TokenClass.TYPE))
    return Routine(element, "type_list", (part,), start, texts, (True,) * is_tuple)


def dimensions(element: f.Dimensions) -> Routine:
    """`4x?` or `4x?x`"""

    def texts(values: Values) -> Nodes:
        size = Either(((values.text("4", kind=TokenClass.INTEGER),), (values.text("?"),)))
        stop = values.stop((TokenClass.INTEGER,), ("?",))
        if element.has_trailing_x:
            sizes: Nodes = size, values.unknown("x"), stop
        else:
            more = values.stop(("x", TokenClass.INTEGER), ("x", "?"))
            sizes = size, Either(((), (values.unknown("x4"),))), more
        return (If(values.there([element.field]), sizes, (stop,)),)

    start, parts = Start((TokenClass.INTEGER, "?"), may_be_empty=True), (Part(element.field),)
    return Routine(element, "dimensions", parts, start, texts, (element.has_trailing_x,))


def affine(element: f.Affine) -> Routine:
    """`%i + 1, symbol(%n)`, or with no operands `(d0) -> (d0)`"""
    starts = TokenClass.OPERAND, TokenClass.INTEGER, "(", "-", "symbol"

    def over_values(values: Values) -> Nodes:
        first = values.text("%i", kind=TokenClass.OPERAND), values.simple(TokenClass.INTEGER)
        signs = ",", "+", "-", "*", "mod", "floordiv", "ceildiv"
        more = values.unknown(""), values.stop(*((sign,) for sign in signs))
        options = (
            *((each, *more) for each in first),
            (values.text("("), values.unknown("%i)"), more[1]),
        )
        return (Either(((values.stop(*((each,) for each in starts)),), *options)),)

    if element.operands is None:
        return Routine(element, "bare_map", (Part(element.map),), Start(("(",)), Values.bare_map)
    parts = Part(element.map), Part(element.operands)
    return Routine(element, "affine", parts, Start(starts, may_be_empty=True), over_values)


def entries(element: f.Entries) -> Routine:
    """`{a = 1, b = 2}`"""

    def texts(values: Values) -> Nodes:
        key = values.text(min(slot.field.name for slot in element.slots), kind=Mark.WORD)
        return values.text("{"), key, SPACE, values.text("="), values.unknown(" ...}")

    parts = tuple(Part(slot.field) for slot in element.slots)
    return Routine(element, "entries", parts, Start(("{",)), texts)


def visibility(element: f.Element, field: Field) -> Routine:
    """`private `, or nothing."""
    words = "private", "public", "nested"

    def texts(values: Values) -> Nodes:
        return (If(values.there([field]), (values.text(*words), SPACE)),)

    return Routine(element, "visibility", (Part(field),), Start(words, may_be_empty=True), texts)


def signature(element: f.Signature) -> Routine:
    """`(%a: i32 {x}) -> (i32 {y})`"""

    def texts(values: Values) -> Nodes:
        named = values.text("%arg0", kind=TokenClass.OPERAND), values.unknown(": i32")
        inputs = Either(((), (*values.type(k.ANY_TYPE), values.unknown("")), named))
        listed = values.text("("), values.unknown("i32, i32"), values.text(")")
        results = (
            (values.stop(("->",)),),
            (*_arrow(values), *values.type(k.ANY_TYPE, has_functions=False)),
            (*_arrow(values), *listed),
        )
        return values.text("("), inputs, values.text(")"), Either(results)

    attributes = element.function_type, element.argument_attributes, element.result_attributes
    parts = Part(element.region, Aspect.ARGUMENTS), *map(Part, attributes)
    if element.is_variadic:
        parts = *parts, Part(element.is_variadic)
    name = "variadic_signature" if element.is_variadic else "signature"
    return Routine(element, name, parts, Start(("(",)), texts)


def call_type(element: f.CallType, owner: Concrete) -> Routine:
    """`(a {x}, b) -> (c {y})`, which starts and ends as a plain function type may."""
    halves = element.function.inputs, element.function.results
    plain = function_type(element, owner, *(Part(each.target, Aspect.TYPES) for each in halves))
    parts = *plain.parts, Part(element.argument_attributes), Part(element.result_attributes)
    return Routine(element, "call_type", parts, plain.start, plain.texts)


def payload(element: f.Slot, quiet: tuple[str, ...]) -> Routine:
    """`arith.addf {x}`"""

    def texts(values: Values) -> Nodes:
        more = SPACE, values.text("{"), values.unknown("x"), values.text("}")
        return values.unknown("dialect.op"), Either(((values.stop(("{",)),), more))

    return Routine(element, "payload", (Part(element.field),), Start(()), texts, quiet)


def _arrow(values: Values) -> Nodes:
    return SPACE, values.text("->"), SPACE


def _tuple(values: Values, fields: Sequence[Field]) -> Nodes:
    """The parentheses settle every choice inside, so that is made only if it is looked into."""

    def item(field: Field, _: str) -> Nodes:
        return values.type(field.constraint.kind, field.constraint)

    return values.text("("), closed(lambda: values.joined(fields, item)), values.text(")")


def _bare_if_single(values: Values, fields: Sequence[Field]) -> Nodes:
    def bare(field: Field) -> Nodes:
        kind = field.constraint.kind
        if str(kind) == "!builtin.function":
            return listed
        return values.type(kind, field.constraint, has_functions=False)

    listed = _tuple(values, fields)
    single = [each for each in fields if each.arity is Arity.ONE]
    others = [each for each in fields if each.arity is not Arity.ONE]
    if single:
        return listed if len(single) > 1 else (If(values.there(others), listed, bare(single[0])),)
    nodes = listed
    for position, field in reversed(list(enumerate(others))):
        several = values.there(others[position + 1 :])
        several += ((Has(field, 2), True),) if field.arity is not Arity.OPTIONAL else ()
        nodes = (If(values.there([field]), (If(several, listed, bare(field)),), nodes),)
    return nodes
