"""The builtin types and attributes that the language itself refers to."""

from __future__ import annotations

import re
from collections.abc import Mapping

from irdef.diagnostics import Code, Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model.constraint import Constraint
from irdef.model.expr import Expr
from irdef.model.kinds import ClassRef, Instance, Kind, Scalar
from irdef.parser import tree

from ..declarations import bodies, classes, enums, fields
from ..scope import Scope, standalone
from ..symbols import Sort, World
from . import checking, construction, terms

_INTEGER = re.compile(r"(s|u|)i([0-9]{1,8})")
_SIGNEDNESS = {"": "signless", "s": "signed", "u": "unsigned"}
_MAX_WIDTH = 2**24 - 1
COMMON_SCALARS = ("i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64", "index")


def ref(world: World, sort: Sort, name: str) -> ClassRef:
    return classes.ref_of(world.builtin.symbols[sort.namespace][name])


def make(world: World, sort: Sort, name: str, /, **arguments: Expr) -> Expr:
    return construction.construct(world.builtin.symbols[sort][name], arguments)


def constraint(world: World, name: str) -> Constraint:
    """One of the prelude's constraints."""
    return terms.named(world.prelude.symbols[Sort.CONSTRAINT][name]).constraint


def _cases(world: World, enum: str) -> Mapping[str, Expr]:
    return enums.case_values(enums.enum_of(world.builtin.symbols[Sort.CONSTRAINT][enum]))


def scalar_type(world: World, name: str) -> Expr | None:
    """The type that `i32`, `f16`, `index` or `none` spells."""
    if name in ("index", "none"):
        return make(world, Sort.TYPE, name)
    if (match := _INTEGER.fullmatch(name)) and int(match[2]) <= _MAX_WIDTH:
        signedness = _cases(world, "Signedness")[_SIGNEDNESS[match[1]]]
        width = fold.integer(int(match[2]))
        return make(world, Sort.TYPE, "integer", width=width, signedness=signedness)
    if name[0] in "fbt" and (float_format := _cases(world, "FloatFormat").get(name)):
        return make(world, Sort.TYPE, "float", format=float_format)
    return None


def integer_width(type_: Expr | None) -> tuple[int, str] | None:
    """The width and signedness of a constant integer type."""
    match type_:
        case e.Construct(arguments=(e.Const(_, int(width)), *rest)) if (
            type_.ref.name == "builtin.integer"
        ):
            sign = rest[0].case.name if rest and isinstance(rest[0], e.EnumCase) else "signless"
            return width, sign
    return None


def integer_bounds(width: int, signedness: str) -> tuple[int, int]:
    """The least number that an integer type holds, and one past the greatest."""
    low = 0 if signedness == "unsigned" else -(2**width // 2)
    high = 2**width // 2 if signedness == "signed" else 2**width
    return low, high


def literal_type(node: tree.TypeLiteral, scope: Scope) -> Expr:
    world = scope.world
    element = _literal_element(node.element, scope)
    if element.kind is Scalar.UNKNOWN:
        return e.UNKNOWN
    if problem := _literal_problem(node, element):
        scope.error(Code.INVALID_VALUE, problem, node.span)
        return e.UNKNOWN
    if node.container == "complex":
        return make(world, Sort.TYPE, "complex", element_type=element)
    if node.shape is None:
        return make(world, Sort.TYPE, "unranked_tensor", element_type=element)
    shape = fold.items(
        e.Const(Scalar.SIZE, None) if size is None else fold.integer(size) for size in node.shape
    )
    if node.container == "tensor":
        return make(world, Sort.TYPE, "ranked_tensor", shape=shape, element_type=element)
    scalable = (
        {"scalable": fold.items(map(fold.truth, node.scalable))} if any(node.scalable) else {}
    )
    return make(world, Sort.TYPE, "vector", shape=shape, element_type=element, **scalable)


def _literal_element(node: tree.Name | tree.TypeLiteral, scope: Scope) -> Expr:
    if isinstance(node, tree.Name) and scope.module.find(Sort.CONSTRAINT, node.text):
        _report_open_element(node.span, scope)
        return e.UNKNOWN
    return checking.expect(node, scope, terms.ANY_TYPE.kind)


def _report_open_element(span: Span, scope: Scope) -> None:
    scope.error(
        Code.WRONG_KIND,
        f"`{span.text}` is a constraint, but a type literal holds one type",
        span,
        help=f"for any of several, write `TensorOf<{span.text}>` or `VectorOf<{span.text}>`",
    )


def _literal_problem(node: tree.TypeLiteral, element: Expr) -> str | None:
    allowed = {
        "complex": ("integer", "float"),
        "vector": ("integer", "float", "index"),
        "tensor": ("integer", "float", "index", "complex", "vector"),
    }[node.container]
    held = element.kind.sole if isinstance(element.kind, Instance) else None
    if held and held.is_builtin and not held.is_abstract and held.name[8:] not in allowed:
        return f"a {node.container} cannot hold `{node.element.span.text}`"
    if any(size is not None and size >= 2**63 for size in node.shape or ()):
        return "a size must fit in 63 bits"
    if node.container == "vector" and (node.shape is None or not all(node.shape)):
        return "each size of a vector must be a positive number"
    return None


def fits_its_type(wrap: Expr, value: Expr) -> bool:
    """Whether constant integers are in range for the attribute that is to hold them."""
    type_ = next(filter(None, map(integer_width, e.walk(wrap))), None)
    if type_ is None:
        return True
    low, high = integer_bounds(*type_)
    numbers = (node.value for node in e.walk(value) if isinstance(node, e.Const))
    return all(low <= number < high for number in numbers if isinstance(number, int))


def trait_attributes(world: World, trait: str) -> dict[str, Kind]:
    """The kinds of the attributes that one of the prelude's traits brings."""
    symbol = world.prelude.symbols[Sort.CONSTRAINT][trait]

    def compute() -> dict[str, Kind]:
        body, found = bodies.Body("op"), fields.Fields()
        body.add_definition(symbol.declaration, standalone(symbol))
        fields.add_fields(found, body)
        return {name: field.kind for name, field in found.by_name.items()}

    return symbol.once("attributes", compute, {})
