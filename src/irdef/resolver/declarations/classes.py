"""The Python class behind a definition, and its members' names."""

from __future__ import annotations

import attrs

from irdef.model.kinds import Category, ClassRef
from irdef.model.naming import class_name
from irdef.parser import tree

from ..bodies import is_self_type
from ..symbols import Sort, Symbol
from . import fields

_CATEGORIES = {"op": Category.OP, "type": Category.TYPE, "attr": Category.ATTRIBUTE}


def resolve_ref(symbol: Symbol) -> ClassRef:
    interfaces = tuple(map(symbol.ask.ref, interfaces_of(symbol)))
    # Builtin's own code reads the parameters that its interfaces inherit.
    is_sealed = symbol.module.is_standard and not all(each.is_open for each in interfaces)
    is_open = symbol.sort is Sort.INTERFACE and not (is_sealed or fields.field_names(symbol))
    ref = attrs.evolve(plain_ref(symbol), interfaces=interfaces, is_open=is_open)
    symbol.module.world.classes.setdefault(ref, symbol)
    return ref


def plain_ref(symbol: Symbol) -> ClassRef:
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
    category, name = _CATEGORIES[keyword], symbol.full_name
    if not is_interface:
        name = symbol.module.world.renamed.get((category.value, name), name)
    return ClassRef(category, home, python_name, name, is_interface)


def interfaces_of(symbol: Symbol) -> list[Symbol]:
    if not isinstance(symbol.declaration, tree.Definition):
        return []
    body = symbol.ask.body(symbol)
    found = dict.fromkeys(body.interfaces)
    if symbol.sort is Sort.ATTRIBUTE and any(is_self_type(item) for item, _ in body.entries):
        found[symbol.module.world.builtin.symbols[Sort.CONSTRAINT]["TypedAttr"]] = None
    return list(found)


def member_names(symbol: Symbol) -> dict[str, bool]:
    """This resolves no member, so one member can name another."""
    methods = (method.name.text for method, _ in symbol.ask.body(symbol).each(tree.Function, "fn"))
    return dict.fromkeys(methods, False) | dict.fromkeys(fields.field_names(symbol), True)
