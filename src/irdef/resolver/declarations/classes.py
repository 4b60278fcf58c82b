"""The Python class behind a definition, and its members as other definitions see them."""

from __future__ import annotations

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, View
from irdef.model.definitions import Field, Function
from irdef.model.kinds import Category, ClassRef, Kind
from irdef.model.naming import class_name
from irdef.parser import tree

from ..expressions import combinators, construction
from ..scope import Scope
from ..symbols import Sort, Symbol, World
from . import bodies, fields, functions

_CATEGORIES = {"op": Category.OP, "type": Category.TYPE, "attr": Category.ATTRIBUTE}


def ref_of(symbol: Symbol) -> ClassRef:
    def compute() -> ClassRef:
        ref = attrs.evolve(_plain_ref(symbol), interfaces=tuple(map(ref_of, interfaces_of(symbol))))
        symbol.module.world.classes.setdefault(ref, symbol)
        return ref

    return symbol.known("ref") or symbol.once("ref", compute, _plain_ref(symbol))


def _plain_ref(symbol: Symbol) -> ClassRef:
    declaration, home, name = symbol.declaration, symbol.module.home, symbol.name.text
    if symbol.sort is Sort.FOREIGN:
        return ClassRef(Category.FOREIGN, home, name, name)
    if symbol.sort is Sort.ENUM:
        category = Category.FLAGS if declaration.is_flags else Category.ENUM
        return ClassRef(category, home, class_name(name), name)
    keyword = declaration.keyword.removeprefix("interface ")
    is_interface = symbol.sort is Sort.INTERFACE
    python_name = class_name(name, "" if is_interface else keyword.title())
    if declaration.python_name:
        python_name = declaration.python_name.text
    return ClassRef(_CATEGORIES[keyword], home, python_name, symbol.full_name, is_interface)


def interfaces_of(symbol: Symbol) -> list[Symbol]:
    if not isinstance(symbol.declaration, tree.Definition):
        return []
    body = bodies.body_of(symbol)
    found = dict.fromkeys(body.interfaces)
    if symbol.sort is Sort.ATTRIBUTE and any(map(fields.is_self_type, body.each(tree.Field))):
        found[symbol.module.world.builtin.symbols[Sort.CONSTRAINT]["TypedAttr"]] = None
    return list(found)


def instance_constraint(symbol: Symbol) -> Constraint:
    ref = ref_of(symbol)
    is_own = symbol.sort in (Sort.TYPE, Sort.ATTRIBUTE)
    kind = k.Instance((ref,))
    constraint = combinators.of_kind(kind, str(ref) if is_own else symbol.name.text)
    if not is_own:
        return constraint
    if symbol.sort is Sort.ATTRIBUTE and bodies.enum_base(symbol.declaration, Scope(symbol.module)):
        value = fields.fields_of(symbol).get("value")
        if value is None or len(fields.fields_of(symbol)) > 1:
            return constraint
        wrap = construction.construct(symbol, {"value": e.Subject(value.kind)})
        view = View(value.kind, e.Member(value.kind, e.Subject(kind), "value"), wrap)
        return attrs.evolve(constraint, view=view)
    if next(bodies.body_of(symbol).each(tree.Field), None) is None:
        return attrs.evolve(constraint, fixed=construction.construct(symbol, {}))
    return constraint


def is_abstract(kind: Kind) -> bool:
    return isinstance(kind, k.Instance) and any(ref.is_abstract for ref in kind.classes)


def _with_bodies(ref: ClassRef, world: World) -> list[Symbol]:
    """A class's definition, then those of its interfaces in Python's order of look-up."""
    symbols = (world.classes.get(each) for each in (ref, *ref.interfaces))
    return [s for s in symbols if s and isinstance(s.declaration, tree.Definition)]


def is_partial(ref: ClassRef, world: World) -> bool:
    return any(not bodies.body_of(symbol).is_whole for symbol in _with_bodies(ref, world))


def _own_names(symbol: Symbol) -> dict[str, bool]:
    """Each member's name, and whether it is a field. This looks nothing up, so it cannot cycle."""

    def compute() -> dict[str, bool]:
        body = bodies.body_of(symbol)
        methods = (method.name.text for method, _ in body.each(tree.Function, "fn"))
        return dict.fromkeys(methods, False) | dict.fromkeys(fields.field_names(symbol), True)

    return symbol.once("member names", compute, {})


def member_names(ref: ClassRef, world: World) -> list[str]:
    return [name for symbol in _with_bodies(ref, world) for name in _own_names(symbol)]


def member(ref: ClassRef, name: str, world: World) -> Field | Function | None:
    """None if the member has errors."""
    for symbol in _with_bodies(ref, world):
        if name in (own := _own_names(symbol)):
            if own[name]:
                return fields.fields_of(symbol).get(name)
            return functions.method_of(symbol, name)
    return None


def inside(symbol: Symbol, scope: Scope) -> Scope:
    """The scope of a statement, with the fields of the definition that it ends up in."""
    return scope.but(
        fields=fields.fields_of(symbol),
        this=e.This(k.Instance((ref_of(symbol),))),
        is_partial=not bodies.body_of(symbol).is_whole,
    )
