"""Ops with the blocks that their constructors leave out."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import scf
from irdef.runtime import Block, Region, Type, Value


def if_op_with_else(condition: Value, result_types: Sequence[Type]) -> scf.IfOp:
    return scf.IfOp(condition, results_types=result_types, else_region=Region(Block()))


def index_switch_op_with_blocks(
    selector: Value, cases: Sequence[int], result_types: Sequence[Type]
) -> scf.IndexSwitchOp:
    regions = [Region(Block()) for _ in cases]
    return scf.IndexSwitchOp(
        selector,
        tuple(cases),
        results_types=result_types,
        default_region=Region(Block()),
        case_regions=regions,
    )


def reduce_op_with_blocks(operands: Sequence[Value]) -> scf.ReduceOp:
    types = [value.type for value in operands if isinstance(value, Value)]  # others are refused
    regions = [Region(Block(each, each)) for each in types]
    return scf.ReduceOp(operands, reductions=regions)
