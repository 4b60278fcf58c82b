"""The canonical forms of `scf`."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from irdef._meaning.integers import signed, unsigned
from irdef._meaning.lanes import splat_of, widths_of
from irdef.dialects import arith, scf
from irdef.dialects._folding.known import known_bool, known_index
from irdef.dialects.arith._hooks.conditions import complemented
from irdef.dialects.arith._hooks.constants import require_arith
from irdef.rewrite import Pattern, Rewriter, constant_of, pattern
from irdef.runtime import Block, InsertionPoint, Operation, Region, Value


def canonical_patterns() -> list[Pattern]:
    return [
        inline_single_block,
        take_known_branch,
        take_known_case,
        branch_on_plain_condition,
        select_outer_values,
        drop_unused_results,
        drop_empty_else,
        merge_with_previous_if,
        unroll_short_loop,
        drop_idle_carried_values,
        inline_loop_that_never_repeats,
        drop_loop_without_rounds,
    ]


def _terminator(region: Region) -> Operation:
    last = region.entry.last
    assert last is not None
    return last


def _inline(
    op: Operation, region: Region, rewriter: Rewriter, arguments: Sequence[Value] = ()
) -> bool:
    """Replace an op by one run of a region."""
    end = _terminator(region)
    if _feeds_back(op, [*arguments, *end.operands]):
        return False
    rewriter.inline_block(region.entry, InsertionPoint.before(op), arguments)
    values = end.values if isinstance(end, scf.ConditionOp) else end.operands
    rewriter.erase(end)
    rewriter.replace(op, values)
    return True


def _skip(op: Operation, values: Sequence[Value], rewriter: Rewriter) -> bool:
    """Replace a loop that never runs by the values that it starts from."""
    if _feeds_back(op, values):
        return False
    rewriter.replace(op, values)
    return True


def _feeds_back(op: Operation, values: Sequence[Value]) -> bool:
    """In a graph an op may use its own results, which cannot replace it."""
    return any(value.owner is op for value in values)


def _is_outside(value: Value, op: Operation) -> bool:
    """Whether a value that a terminator of `op` uses is defined around `op`."""
    owner = value.owner
    return (owner.parent_op if isinstance(owner, Block) else owner.parent) is not op


def _without_results(
    op: Operation, dropped: Collection[int], operands: Sequence[Value], rewriter: Rewriter
) -> None:
    """Move the regions to a new op, which lacks some unused results. No region yields those."""
    kept = [index for index in range(len(op.results)) if index not in dropped]
    types = [op.results[index].type for index in kept]
    smaller = Operation.create(type(op), operands, types, op.attributes, regions=len(op.regions))
    for old, new in zip(op.regions, smaller.regions, strict=True):
        new.take_body(old)
        if new.blocks:
            end = _terminator(new)
            for value in end.operands:
                if isinstance(value.owner, Operation):
                    rewriter.modified(value.owner)
            end.operands = [end.operands[index] for index in kept]
    for index, result in zip(kept, smaller.results, strict=True):
        rewriter.replace_uses(op.results[index], result)
    rewriter.erase(op)


# Branches


@pattern
def inline_single_block(op: scf.ExecuteRegionOp, rewriter: Rewriter) -> bool:
    if op.no_inline or len(op.body.blocks) > 1 or not isinstance(op.body.entry.last, scf.YieldOp):
        return False
    return _inline(op, op.body, rewriter)


@pattern
def take_known_branch(op: scf.IfOp, rewriter: Rewriter) -> bool:
    known = _known_at(op.condition, op)
    if known is None:
        return False
    region = op.then_region if known else op.else_region
    if region.blocks:
        return _inline(op, region, rewriter)
    rewriter.erase(op)
    return True


def _known_at(condition: Value, op: Operation) -> bool | None:
    """A condition is known if it is constant, or if an `if` around the op has tested it."""
    if (known := known_bool(condition)) is not None or condition.has_one_use:
        return known
    while (block := op.parent_block) is not None and (outer := block.parent_op) is not None:
        if isinstance(outer, scf.IfOp) and outer.condition is condition:
            return block.parent is outer.then_region
        op = outer
    return None


@pattern
def take_known_case(op: scf.IndexSwitchOp, rewriter: Rewriter) -> bool:
    selector = known_index(op.selector)
    if selector is None:
        return False
    # Where an index has 32 bits, another case may be the same number.
    matches = [index for index, case in enumerate(op.cases) if not unsigned(case ^ selector, 32)]
    if any(op.cases[index] != selector for index in matches):
        return False
    return _inline(op, op.case_regions[matches[0]] if matches else op.default_region, rewriter)


@pattern
def branch_on_plain_condition(op: scf.IfOp, rewriter: Rewriter) -> bool:
    condition = complemented(op.condition)
    if condition is None or not op.else_region.blocks:
        return False
    op.condition, spare = condition, Region()
    spare.take_body(op.then_region)
    op.then_region.take_body(op.else_region)
    op.else_region.take_body(spare)
    return True


@pattern
def select_outer_values(op: scf.IfOp, rewriter: Rewriter) -> bool:
    """A result that neither region computes is a `select`."""
    if not op.results:
        return False
    changed = False
    yielded = _terminator(op.then_region).operands, _terminator(op.else_region).operands
    for result, a, b in zip(op.results, *yielded, strict=True):
        if _feeds_back(op, (a, b)):
            continue
        if result.has_uses and _is_outside(a, op) and _is_outside(b, op):
            if a is not b:
                require_arith(a.type)
                a = arith.SelectOp(op.condition, a, b).result
            rewriter.replace_uses(result, a)
            changed = True
    return changed


@pattern
def drop_unused_results(op: scf.IfOp | scf.IndexSwitchOp, rewriter: Rewriter) -> bool:
    unused = {index for index, result in enumerate(op.results) if not result.has_uses}
    if unused:
        _without_results(op, unused, op.operands, rewriter)
    return bool(unused)


@pattern
def drop_empty_else(op: scf.IfOp, rewriter: Rewriter) -> bool:
    if op.results or not op.else_region.blocks:
        return False
    block = op.else_region.entry
    if block.first is not block.last:
        return False
    rewriter.erase_block(block)
    return True


@pattern
def merge_with_previous_if(op: scf.IfOp, rewriter: Rewriter) -> bool:
    """Two in a row on one condition, when neither has results."""
    first = op.previous_op
    if not isinstance(first, scf.IfOp) or first.condition is not op.condition:
        return False
    if first.results or op.results or first.attributes != op.attributes:
        return False
    for earlier, later in zip(first.regions, op.regions, strict=True):
        if not earlier.blocks:
            earlier.take_body(later)
        elif later.blocks:
            rewriter.erase(_terminator(earlier))
            rewriter.inline_block(later.entry, InsertionPoint(earlier.entry))
    if op.next_op is not None:
        rewriter.modified(op.next_op)
    rewriter.erase(op)
    return True


# Loops


def _rounds(op: scf.ForOp) -> int | None:
    """How often the body runs, where 2 stands for any more than 1."""
    if op.lower_bound is op.upper_bound:
        return 0
    low, high, step = (splat_of(constant_of(each)) for each in op.operands[:3])
    if low is None or high is None:
        return None

    def at_width(width: int) -> int | None:
        def read(bits: int) -> int:
            bits = unsigned(bits, width)
            return bits if op.unsigned_cmp else signed(bits, width)

        if read(low) >= read(high):
            return 0
        if step is None or read(step) <= 0:
            return None
        return 1 if read(low) + read(step) >= read(high) else 2

    answers = set(map(at_width, widths_of(op.step.type)))
    return answers.pop() if len(answers) == 1 else None


@pattern
def unroll_short_loop(op: scf.ForOp, rewriter: Rewriter) -> bool:
    """It runs never or once, or does nothing but yield values from outside."""
    rounds, end = _rounds(op), _terminator(op.body)
    if rounds is None:
        return False
    if rounds == 0:
        return _skip(op, op.inits, rewriter)
    is_idle = op.body.entry.first is end and all(_is_outside(each, op) for each in end.operands)
    if rounds > 1 and not is_idle:
        return False
    return _inline(op, op.body, rewriter, [op.lower_bound, *op.inits])


@pattern
def drop_idle_carried_values(op: scf.ForOp, rewriter: Rewriter) -> bool:
    """Those that never change, and those that nothing reads."""
    idle = {
        index: (init, argument, result)
        for index, (init, argument, following, result) in enumerate(
            zip(op.inits, op.iter_args, _terminator(op.body).operands, op.results, strict=True)
        )
        if following in (init, argument) or not (argument.has_uses or result.has_uses)
    }
    if not idle or _feeds_back(op, op.inits):
        return False
    for init, argument, result in idle.values():
        rewriter.replace_uses(argument, init)
        rewriter.replace_uses(result, init)
    for index in reversed(idle):
        op.body.entry.erase_argument(1 + index)
    inits = [init for index, init in enumerate(op.inits) if index not in idle]
    _without_results(op, idle, [*op.operands[:3], *inits], rewriter)
    return True


@pattern
def inline_loop_that_never_repeats(op: scf.WhileOp, rewriter: Rewriter) -> bool:
    if known_bool(_terminator(op.before).operands[0]) is not False:
        return False
    return _inline(op, op.before, rewriter, op.inits)


@pattern
def drop_loop_without_rounds(op: scf.ParallelOp | scf.ForallOp, rewriter: Rewriter) -> bool:
    for low, high in zip(op.lower_bounds, op.upper_bounds, strict=True):
        start, stop = known_index(low), known_index(high)
        if low is high or (start is not None and stop is not None and start >= stop):
            return _skip(op, op.inits if isinstance(op, scf.ParallelOp) else op.outputs, rewriter)
    return False
