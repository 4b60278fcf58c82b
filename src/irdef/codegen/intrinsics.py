"""Compile the language's primitive operations."""

from __future__ import annotations

from typing import TYPE_CHECKING

from irdef.model import expr as e
from irdef.model import fold
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import ANY_TYPE, ListKind, Scalar, fits, is_op_interface
from irdef.model.subjects import counted_field, named_field, typed_field, values_field

from .precedence import Level, Python, identical

if TYPE_CHECKING:
    from .expressions import Emitter


def lazy(emitter: Emitter, items: Expr) -> str | None:
    """An iterator over a list, where making the list is a second step."""
    match items:
        case e.Intrinsic(_, Primitive.ZIP, sources):
            return emitter.python("zip", *map(emitter.sized, sources), "strict=True").code
        case e.Intrinsic(_, Primitive.REVERSED, (source,)):
            return emitter.python("reversed", emitter.code(source)).code
        case e.Intrinsic(_, Primitive.SORTED, (source,)):
            return emitter.python("sorted", emitter.iterable(source)).code
    return None


def emit(emitter: Emitter, expr: e.Intrinsic) -> Python:
    primitive, arguments, frame = expr.primitive, expr.arguments, emitter.frame
    first = arguments[0]
    if (field := typed_field(expr)) and (types := frame.types(field)):
        return Python(types)
    if (field := values_field(expr)) and (values := frame.flat_values(field)):
        return Python(values)
    if (field := counted_field(expr)) and (items := frame.counted(field)):
        return emitter.python("len" if primitive is Primitive.LEN else "bool", items)
    if iterator := lazy(emitter, expr):
        return emitter.python("tuple", iterator)
    match primitive:
        case Primitive.LEN:
            field = values_field(first)
            return emitter.python("len", (field and frame.types(field)) or emitter.sized(first))
        case Primitive.TRUTH:
            return emitter.python("bool", emitter.sized(first))
        case Primitive.ALL | Primitive.ANY:
            return emitter.python(primitive.name.lower(), emitter.iterable(first))
        case Primitive.SUM | Primitive.PRODUCT | Primitive.MIN | Primitive.MAX:
            return _reduction(emitter, expr)
        case Primitive.SAME if fold.is_written_out(first) and fits(first.kind, ListKind(ANY_TYPE)):
            return _same_types(emitter, first)
        case Primitive.SSA_NAME if field := named_field(first):
            return Python(frame.ssa_name(field))
        case Primitive.BLOCKS | Primitive.OPERATIONS:
            return emitter.python("tuple", emitter.sized(expr))
        case Primitive.ATTRIBUTE_NAMES:
            return emitter.python("tuple", f"{emitter.op(first)}.attributes")
    return _as_recorded(emitter, expr)


def _as_recorded(emitter: Emitter, expr: e.Intrinsic) -> Python:
    name = expr.primitive.value.python
    assert name, expr.primitive
    first, rest = expr.arguments[0], [emitter.code(each) for each in expr.arguments[1:]]
    if name.endswith("()"):
        owner = emitter.op(first)
        owner = f"({owner})" if owner[0].isdigit() else owner
        return Python(f"{owner}{name[:-2]}({', '.join(rest)})")
    if name.startswith("."):
        member = emitter.op(first) + name
        return Python(member) if expr.primitive.value.is_total else emitter.rt("known", member)
    code = emitter.op(first) if is_op_interface(first.kind) else emitter.code(first)
    call = emitter.rt if name.startswith("rt.") else emitter.python
    return call(name.removeprefix("rt."), code, *rest)


def _reduction(emitter: Emitter, expr: e.Intrinsic) -> Python:
    names, numbers = emitter.names, expr.arguments[0]
    is_product = expr.primitive is Primitive.PRODUCT
    function = (
        names.imported("math", "prod") if is_product else names.python(expr.primitive.name.lower())
    )
    if expr.kind is Scalar.SIZE:
        return emitter.rt("reduce_sizes", function, emitter.code(numbers))
    code = f"{function}({emitter.iterable(numbers)})"
    is_float_total = expr.kind is Scalar.FLOAT and (is_product or expr.primitive is Primitive.SUM)
    return emitter.python("float", code) if is_float_total else Python(code)


def _same_types(emitter: Emitter, items: Expr) -> Python:
    members = dict.fromkeys(emitter.code(each, Level.BIT_OR) for each in fold.fixed_items(items))
    return identical(*members) if len(members) > 1 else Python("True")
