"""An op's adaptor. Only a type checker reads it: at run time the op's accessors do the work."""

from __future__ import annotations

from irdef.model.definitions import Op, Role

from .annotations import annotation, widened
from .helpers import Helpers
from .views import Assignment
from .wrapping import INDENT


def adaptor(helpers: Helpers, op: Op) -> tuple[Assignment, ...]:
    names = helpers.names
    fields = [field for field in op.having(Role.OPERAND) if field.python_name != "operands"]
    if not fields:
        return ()
    lines = (
        f"if {names.typing('TYPE_CHECKING')}:",
        f"{INDENT}class Adaptor({names.runtime('Operation')}.Adaptor):",
        *(f"{INDENT * 2}{f.python_name}: {annotation(widened(f.kind), names)}" for f in fields),
    )
    return tuple(map(Assignment, lines))
