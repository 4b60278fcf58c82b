"""Ops made from plain numbers and values, without maps."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import affine, arith, builtin
from irdef.dialects.builtin._hooks.affine import AffineExpr
from irdef.runtime import Block, Context, Region, Type, Value


def _context_of(*items: object) -> Context:
    contexts = (each.type.context for each in items if isinstance(each, Value))
    return next(contexts, None) or Context.current()


def _values(bounds: Sequence[int | Value]) -> list[Value]:
    return [each for each in bounds if not isinstance(each, int)]


def _symbols(bounds: Sequence[int | Value], context: Context) -> builtin.AffineMapAttr:
    """The map that gives some numbers and values, with a symbol for each value."""
    symbols = map(AffineExpr.symbol, range(len(bounds)))
    results = [AffineExpr.constant(n) if isinstance(n, int) else next(symbols) for n in bounds]
    return builtin.AffineMapAttr.get(0, len(_values(bounds)), results, context=context)


def _identity(count: int, memref: Value) -> builtin.AffineMapAttr:
    results = [AffineExpr.dimension(position) for position in range(count)]
    return builtin.AffineMapAttr.get(count, 0, results, context=_context_of(memref))


def affine_for_op_over(
    lower: int | Value, upper: int | Value, step: int, inits: Sequence[Value]
) -> affine.AffineForOp:
    context = _context_of(lower, upper, *inits)
    maps = _symbols([lower], context), _symbols([upper], context)
    return affine.AffineForOp(_values([lower]), _values([upper]), inits, maps[0], maps[1], step)


def affine_if_op_with_else(
    operands: Sequence[Value], condition: builtin.IntegerSetAttr, result_types: Sequence[Type]
) -> affine.AffineIfOp:
    return affine.AffineIfOp(
        operands, condition, results_types=result_types, else_region=Region(Block())
    )


def affine_parallel_op_over(
    sizes: Sequence[int | Value],
    reductions: Sequence[arith.AtomicRMWKind],
    result_types: Sequence[Type],
) -> affine.AffineParallelOp:
    context, ones = _context_of(*sizes), [1] * len(sizes)
    lower, upper = _symbols([0] * len(sizes), context), _symbols(sizes, context)
    return affine.AffineParallelOp(
        reductions, lower, ones, upper, ones, ones, _values(sizes), results_types=result_types
    )


def affine_dma_start_op_between(
    src: Sequence[Value], dst: Sequence[Value], tag: Sequence[Value], num_elements: Value
) -> affine.AffineDmaStartOp:
    maps = [_identity(len(place[1:]), num_elements) for place in (src, dst, tag)]
    return affine.AffineDmaStartOp([*src, *dst, *tag, num_elements], maps[0], maps[1], maps[2])
