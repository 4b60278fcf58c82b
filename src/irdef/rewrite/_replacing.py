"""What must hold before an op is replaced, so that the IR stays valid."""

from __future__ import annotations

from collections.abc import Container, Sequence
from typing import Any

from irdef.runtime import Operation, Value
from irdef.runtime._dominance import defining_block, is_graph
from irdef.runtime._summaries import counted
from irdef.runtime._traversal import is_inside
from irdef.runtime._values import require_values

from ._errors import RewriteError


def require_replaceable(
    op: Operation, values: Sequence[Value[Any]], made: Container[Operation]
) -> None:
    """`made` holds the ops that the pattern has made so far."""
    if len(values) != len(op.results):
        raise RewriteError(
            f"'{op.name}' has {counted(len(op.results), 'result')}, so it cannot be "
            f"replaced by {counted(len(values), 'value')}",
            op.location,
        )
    require_values(values, op.context)
    dependents = () if is_in_graph(op) else _dependents(op, made)
    for value in values:
        _require_outside(value, op, dependents)
    if op.regions:
        _require_self_contained(op)


def is_in_graph(op: Operation) -> bool:
    """Whether the op stands where values may feed back into the ops that they come from."""
    return op.parent_block is not None and is_graph(op.parent_block.parent)


def _dependents(op: Operation, made: Container[Operation]) -> set[Operation]:
    """The users of `op`, and on through new ops. To follow old ones too would be quadratic."""
    found: set[Operation] = set()
    pending = [user for result in op.results for user in result.users]
    while pending:
        user = pending.pop()
        if user not in found:
            found.add(user)
            if user in made:
                pending += [each for result in user.results for each in result.users]
            if (holder := user.parent) is not None and holder in made:
                pending.append(holder)
    return found


def _require_outside(value: Value[Any], op: Operation, dependents: Container[object]) -> None:
    owner, home = value.owner, defining_block(value)
    if home is None:
        problem = "whose op is in no block; insert that op first"
    elif owner is op or (
        op.regions and home is not op.parent_block and is_inside(home.parent_op, op)
    ):
        problem = "which would be erased with it"
    elif owner in dependents:
        problem = "which is computed from it"
    else:
        return
    raise RewriteError(f"cannot replace '{op.name}' by {value!r}, {problem}", op.location)


def _require_self_contained(op: Operation) -> None:
    """Refuse, while nothing has changed, an op that could not be erased once it is replaced."""
    inside = set(op.walk())
    for holder in inside:
        defined: list[Value[Any]] = [] if holder is op else list(holder.results)
        defined += (a for region in holder.regions for b in region.blocks for a in b.arguments)
        for value in defined:
            for user in value.users:
                if user not in inside:
                    message = f"cannot replace '{op.name}': '{user.name}' still uses {value!r}"
                    raise RewriteError(message, user.location)
