"""The cases of enums as values, and enums as constraints."""

from __future__ import annotations

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, EnumSpelling, EnumStyle, View
from irdef.model.definitions import Enum
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar

from ..scope import Scope
from ..symbols import Sort, Symbol, World
from . import combinators, standard


def enum_for(kind: Kind, world: World) -> Enum | None:
    """The enum whose cases may be named bare where something of this kind is expected."""
    item = kind.item if isinstance(kind, k.OptionalKind) else kind
    ref = k.sole_class(item)
    return world.ask.enum(world.classes[ref]) if ref and k.is_enum(item) else None


def is_case_path(path: str, scope: Scope) -> bool:
    symbol = scope.module.find(Sort.ENUM, path.rpartition(".")[0])
    return symbol is not None and symbol.sort is Sort.ENUM


def constraint_of(symbol: Symbol) -> Constraint:
    enum = symbol.ask.enum(symbol)
    kind = k.Instance((enum.ref,))
    base = combinators.of_kind(kind, symbol.name.text, EnumSpelling(enum, EnumStyle.PARAMETER))
    if enum.separator is None:
        return base
    # Python lets a set of flags hold bits that have no name.
    is_named = fold.compare("!=", _stored_case(enum, e.Subject(kind)), e.NONE)
    return attrs.evolve(base, test=fold.logic("and", [base.test, is_named]))


def _stored_case(enum: Enum, stored: Expr) -> Expr:
    return e.StoredCase(k.OptionalKind(k.Instance((enum.ref,))), enum, stored)


def as_attribute(cases: Constraint, enum: Enum, world: World) -> Constraint:
    """An op holds an enum as an integer attribute."""
    storage = enum.storage if enum.storage.fixed else standard.constraint(world, "I32")
    kind = k.Instance((standard.ref(world, Sort.ATTRIBUTE, "integer"),))
    attribute = e.Subject(kind)
    case = _stored_case(enum, e.Member(Scalar.INT, attribute, "value"))
    tests = [
        e.IsA(Scalar.BOOL, attribute, kind),
        combinators.satisfies(e.Member(k.ANY_TYPE, attribute, "type"), storage),
        combinators.satisfies(case, cases),
    ]
    member = e.Narrow(cases.kind, e.Subject(cases.kind))
    number = e.Intrinsic(Scalar.INT, Primitive.TO_INT, (member,))
    wrap = standard.make(
        world, Sort.ATTRIBUTE, "integer", value=number, type=storage.fixed or e.UNKNOWN
    )
    is_bare = cases.spelling == EnumSpelling(enum, EnumStyle.BARE)
    spelling = EnumSpelling(enum, EnumStyle.BARE if is_bare else EnumStyle.OP_ATTRIBUTE)
    view = View(cases.kind, e.Narrow(cases.kind, case), wrap, spelling, (cases.test,))
    test = fold.logic("and", tests)
    return attrs.evolve(cases, kind=kind, test=test, fixed=None, spelling=None, view=view)
