"""What passes ask of IR, beyond the public API."""

from __future__ import annotations

from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ._errors import IRError
from ._operation import Operation
from ._support.op import Op

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence

    from ._block import Block
    from ._region import Region
    from ._uniqued import Attribute
    from ._values import Value


is_erased: Callable[[Operation], bool] = attrgetter("_erased")
# The present attributes. Any change gives the op another mapping.
attributes_of: Callable[[Operation], Mapping[str, Attribute]] = attrgetter("_attributes")


def is_unused(op: Operation) -> bool:
    results = op._results
    if len(results) == 1:
        return results[0]._uses is None
    return not results or all(result._uses is None for result in results)


def has_many_uses(value: Value[Any]) -> bool:
    """Whether it has had too many to lose them all soon. It takes no counting."""
    return type(value._uses) is dict


def blocks_of(region: Region) -> Sequence[Block]:
    """Quicker than the live view, and good until the region changes."""
    return region._listed()


def branches_to(block: Block) -> tuple[Operation, ...]:
    return block._users()


def has_one_branch(block: Block) -> bool:
    return len(block._uses if isinstance(block._uses, dict) else block._users()) == 1


def forwards_operands(branch: Operation) -> bool:
    """Whether what it passes to its successors is known, and can be changed."""
    return type(branch)._pass_to is not Operation._pass_to


def follow_own_rules(ops: Iterable[Operation]) -> bool:
    """Whether the ops are valid, without a look at the ops inside them."""
    try:
        for op in ops:
            op._check()
            op._verify()
            op._verify_regions()
            op._verify_symbols()
    except IRError:
        return False
    return True


def jump_beside(branch: Operation) -> type[Operation] | None:
    """The op that only goes to a block and passes it values, in the dialect of some branch."""
    for cls in (
        branch.context.dialects[branch.name.partition(".")[0]].ops if isinstance(branch, Op) else ()
    ):
        if issubclass(cls, Op) and {"Terminator", "Pure"} <= cls.TRAITS:
            needed = (
                f for f in cls._SCHEMA.named.values() if f.role != "attribute" or f.arity == "one"
            )
            parts = sorted((each.role, each.arity, bool(each.companion)) for each in needed)
            if parts == [("operand", "variadic", False), ("successor", "one", True)]:
                return cls
    return None
