"""The class behind an `implement`, which has an interface's methods for something else."""

from __future__ import annotations

from irdef.model.definitions import Implementation
from irdef.model.kinds import Category

from .frame import Frame
from .helpers import Helpers
from .methods import function_view
from .views import Assignment, ClassView


def adaptor_class(helpers: Helpers, implementation: Implementation) -> ClassView:
    names, interface, target = helpers.names, implementation.interface, implementation.target
    name = names.claim(f"_{interface.python_name}For{target.python_name}")
    is_op, doc = target.category is Category.OP, implementation.doc
    this = "self._op" if is_op else "self._item"
    methods = [function_view(helpers, each, target, this) for each in implementation.methods]
    if implementation.condition:
        methods.append(function_view(helpers, implementation.condition, interface))
    if is_op:
        frame = Frame(helpers)
        frame.line("self._op = op")
        start = frame.finish("__init__", ["self", f"op: {names.class_(target)}"])
        slots = (Assignment('__slots__ = ("_op",)'),)
        return ClassView(name, (names.class_(interface),), (slots,), (start, *methods), doc=doc)
    bases = f"{names.support('ItemAdaptor')}[{names.class_(target)}]", names.class_(interface)
    return ClassView(name, bases, () if methods else ((Assignment("pass"),),), (*methods,), doc=doc)
