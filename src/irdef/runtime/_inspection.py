"""What passes ask of IR, beyond the public API."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ._errors import IRError
from ._operation import Operation

if TYPE_CHECKING:
    from collections.abc import Iterable, Mapping, Sequence

    from ._block import Block
    from ._region import Region
    from ._uniqued import Attribute
    from ._values import Value


def is_erased(op: Operation) -> bool:
    return op._erased


def is_unused(op: Operation) -> bool:
    for result in op._results:
        if result._uses is not None:
            break
    else:
        return True
    return False


def has_many_uses(value: Value[Any]) -> bool:
    """Whether it has had too many to lose them all soon. It takes no counting."""
    return type(value._uses) is dict


def attributes_of(op: Operation) -> Mapping[str, Attribute]:
    """The present attributes. Any change gives the op another mapping."""
    return op._attributes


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
