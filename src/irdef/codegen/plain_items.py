"""A class with no parameters, or with only an enum's case, inherits `get` from the runtime."""

from __future__ import annotations

import attrs

from irdef.model import kinds as k
from irdef.model.definitions import Item

from .names import Globals
from .views import Assignment, ClassView


def inheriting_get(view: ClassView, item: Item, names: Globals) -> ClassView:
    if not item.fields:
        bases = names.support("Singleton"), *view.bases
        return attrs.evolve(view, bases=bases, methods=view.methods[1:])
    if [each.python_name for each in item.fields] != ["value"]:
        return view
    [field], (constants, _) = item.fields, view.sections
    is_plain = field.is_required and not field.doc and not item.interfaces
    if not (is_plain and k.is_enum(field.kind) and item.ref.category is k.Category.ATTRIBUTE):
        return view
    if (enum := k.sole_class(field.kind)) and enum.home in names.partners:
        return view  # whose module is imported only after this class is defined
    return attrs.evolve(
        view,
        bases=(f"{names.support('Holder')}[{names.annotation(field.kind, True)}]",),
        sections=((Assignment("__slots__ = ()"), *constants[1:]),),
        methods=view.methods[1:],
    )
