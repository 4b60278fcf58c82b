"""The builtin types and attributes that the language itself refers to."""

from __future__ import annotations

import functools
import re
from collections.abc import Mapping

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.definitions import Enum
from irdef.model.expr import Expr
from irdef.model.kinds import ClassRef, Instance

from ..symbols import Sort, Symbol, World

_INTEGER = re.compile(r"(s|u|)i([0-9]{1,8})")
_SIGNEDNESS = {"": "signless", "s": "signed", "u": "unsigned"}
_MAX_WIDTH = 2**24 - 1
COMMON_SCALARS = ("i1", "i8", "i16", "i32", "i64", "f16", "bf16", "f32", "f64", "index")


def ref(world: World, sort: Sort, name: str) -> ClassRef:
    return world.ask.ref(world.builtin.symbols[sort.namespace][name])


def construct(symbol: Symbol, arguments: Mapping[str, Expr]) -> Expr:
    ref = symbol.ask.ref(symbol)
    parameters = tuple(symbol.ask.fields(symbol).values())
    given = [
        (parameter, arguments[parameter.name])
        for parameter in parameters
        if arguments.get(parameter.name) not in (None, parameter.default)
    ]
    given.sort(key=lambda pair: not pair[0].is_required)  # as `get` takes them
    positional = sum(parameter.is_required for parameter, _ in given)
    names = tuple(parameter.python_name for parameter, _ in given)
    values = tuple(value for _, value in given)
    return e.Construct(Instance((ref,)), ref, names, values, positional, parameters)


def make(world: World, sort: Sort, name: str, /, **arguments: Expr) -> Expr:
    return construct(world.builtin.symbols[sort][name], arguments)


def constraint(world: World, name: str) -> Constraint:
    """One of the prelude's constraints."""
    return world.ask.term(world.prelude.symbols[Sort.CONSTRAINT][name]).constraint


@functools.lru_cache(maxsize=64)
def case_values(enum: Enum) -> Mapping[str, Expr]:
    kind = k.Instance((enum.ref,))
    return {case.name: e.EnumCase(kind, enum, case) for case in enum.cases}


def _cases(world: World, enum: str) -> Mapping[str, Expr]:
    return case_values(world.ask.enum(world.builtin.symbols[Sort.CONSTRAINT][enum]))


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
