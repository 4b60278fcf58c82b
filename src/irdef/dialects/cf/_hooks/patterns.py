"""The canonical forms of `cf`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from irdef.dialects import arith, builtin, cf
from irdef.dialects._folding.known import known_bool
from irdef.dialects._folding.uses import is_unused
from irdef.dialects.arith._hooks.conditions import complemented
from irdef.rewrite import Pattern, Rewriter, constant_of, pattern
from irdef.runtime import Block, InsertionPoint, IRError, Operation, Value


def canonical_patterns() -> list[Pattern]:
    return [
        drop_true_assertion,
        merge_with_only_successor,
        take_known_branch,
        branch_on_plain_condition,
        select_instead_of_branching,
        take_known_case,
        drop_default_cases,
        skip_forwarding_blocks,
    ]


class _Edge(NamedTuple):
    block: Block
    values: Sequence[Value]


def _edges(op: Operation) -> list[_Edge]:
    if isinstance(op, cf.SwitchOp):  # all at once, since finding one case's values counts them all
        passed = [op.default_operands, *op.case_operands]
    else:
        passed = [op.successor_operands(index) or () for index in range(len(op.successors))]
    return [_Edge(*each) for each in zip(op.successors, passed, strict=True)]


def _jump(op: Operation, edge: _Edge, rewriter: Rewriter) -> bool:
    """Replace a branch by a jump along one edge, and erase what only the others led to."""
    abandoned, home = op.successors, op.parent_block
    rewriter.replace(op, cf.BranchOp(edge.values, edge.block))
    _erase_abandoned(abandoned, home, rewriter)
    return True


def _erase_abandoned(blocks: Sequence[Block], home: Block | None, rewriter: Rewriter) -> None:
    """The driver would find these too, but what they hold back would cost it a sweep."""
    abandoned = dict.fromkeys(blocks)
    while abandoned:
        block = abandoned.popitem()[0]
        if block.has_one_use and (branch := block.predecessors[0].last) is not None:
            rewriter.modified(branch)
        elif is_unused(block) and block is not home and block.parent is not None:
            following = block.successors
            with suppress(IRError):  # other dead blocks use its values
                rewriter.erase_block(block)
                abandoned.update(dict.fromkeys(following))


def _case_values(op: cf.SwitchOp) -> Sequence[int]:
    return () if op.case_values is None else op.case_values.integers()


@pattern
def drop_true_assertion(op: cf.AssertOp, rewriter: Rewriter) -> bool:
    if not known_bool(op.arg):
        return False
    rewriter.erase(op)
    return True


@pattern
def merge_with_only_successor(op: cf.BranchOp, rewriter: Rewriter) -> bool:
    block, target, values = op.parent_block, op.dest, op.operands
    if block is None or target is block or not target.has_one_use:
        return False
    # A chain merges from its head, so that no op moves twice.
    if block.has_one_use and isinstance(block.predecessors[0].last, cf.BranchOp):
        return False
    rewriter.erase(op)
    rewriter.inline_block(target, InsertionPoint(block), values)
    return True


@pattern
def take_known_branch(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    """The condition is a constant, or the only way into this block has just tested it."""
    condition, block = op.operands[0], op.parent_block
    known = known_bool(condition)
    if known is None and block is not None and block.has_one_use:
        earlier = block.predecessors[0].last
        if isinstance(earlier, cf.CondBranchOp) and earlier.operands[0] is condition:
            known = earlier.true_dest is block
    return known is not None and _jump(op, _edges(op)[0 if known else 1], rewriter)


@pattern
def branch_on_plain_condition(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    condition = complemented(op.operands[0])
    if condition is None:
        return False
    (no, no_values), (yes, yes_values) = _edges(op)
    weights = op.branch_weights and op.branch_weights[::-1]
    swapped = cf.CondBranchOp(condition, yes_values, no_values, yes, no, branch_weights=weights)
    rewriter.replace(op, swapped)
    return True


@pattern
def select_instead_of_branching(op: cf.CondBranchOp, rewriter: Rewriter) -> bool:
    """Both ways lead to one block."""
    if op.true_dest is not op.false_dest:
        return False
    pairs = zip(op.true_dest_operands, op.false_dest_operands, strict=True)
    values = [a if a is b else arith.SelectOp(op.condition, a, b).result for a, b in pairs]
    return _jump(op, _Edge(op.true_dest, values), rewriter)


@pattern
def take_known_case(op: cf.SwitchOp, rewriter: Rewriter) -> bool:
    flag, cases = constant_of(op.flag), _case_values(op)
    if isinstance(flag, builtin.IntegerAttr) and flag.value in cases:
        return _jump(op, _edges(op)[1 + cases.index(flag.value)], rewriter)
    is_default = not cases or isinstance(flag, builtin.IntegerAttr)
    return is_default and _jump(op, _edges(op)[0], rewriter)


@pattern
def drop_default_cases(op: cf.SwitchOp, rewriter: Rewriter) -> bool:
    """A case that does what the default does."""
    (default, *edges), values = _edges(op), _case_values(op)
    kept = {value: edge for value, edge in zip(values, edges, strict=True) if edge != default}
    if len(kept) == len(edges) or len(set(values)) < len(values):
        return False
    if not kept:
        return _jump(op, default, rewriter)
    type_ = builtin.VectorType.get([len(kept)], op.flag.type)
    smaller = cf.SwitchOp(
        op.flag,
        default.values,
        [edge.values for edge in kept.values()],
        default.block,
        [edge.block for edge in kept.values()],
        case_values=builtin.DenseElementsAttr.of_integers(list(kept), type_),
    )
    rewriter.replace(op, smaller)
    return True


@pattern
def skip_forwarding_blocks(
    op: cf.BranchOp | cf.CondBranchOp | cf.SwitchOp, rewriter: Rewriter
) -> bool:
    """Go straight to where a block leads that does nothing but jump."""
    if not any(map(_sole_jump, op.successors)):
        return False
    edges = _edges(op)
    direct = [_final_edge(edge, rewriter) for edge in edges]
    if direct == edges:
        return False
    op.successors = [edge.block for edge in direct]
    first, *others = (edge.values for edge in direct)
    if isinstance(op, cf.BranchOp):
        op.dest_operands = first
    elif isinstance(op, cf.CondBranchOp):
        op.true_dest_operands, op.false_dest_operands = first, others[0]
    else:
        op.default_operands, op.case_operands = first, others
    _erase_abandoned([edge.block for edge in edges], op.parent_block, rewriter)
    return True


def _sole_jump(block: Block) -> cf.BranchOp | None:
    """The block's only op, if that is a jump and nothing else needs the block's arguments."""
    jump = block.first
    if not isinstance(jump, cf.BranchOp):
        return None
    return jump if all(each.users in ((), (jump,)) for each in block.arguments) else None


def _final_edge(edge: _Edge, rewriter: Rewriter) -> _Edge:
    """Where an edge ends up. The jumps on the way are shortened too, so none is followed twice."""
    jumps: dict[cf.BranchOp, None] = {}
    block = edge.block
    while (jump := _sole_jump(block)) is not None:
        if jump in jumps:  # an endless loop
            return edge
        jumps[jump] = None
        block = jump.dest
    for jump in list(jumps)[-2::-1]:
        jump.dest, jump.dest_operands = _past_jump(_Edge(jump.dest, jump.dest_operands))
        rewriter.modified(jump)
    return _past_jump(edge) if jumps else edge


def _past_jump(edge: _Edge) -> _Edge:
    jump = edge.block.first
    assert isinstance(jump, cf.BranchOp)
    given: dict[Value, Value] = dict(zip(edge.block.arguments, edge.values, strict=True))
    return _Edge(jump.dest, tuple([given.get(value, value) for value in jump.dest_operands]))
