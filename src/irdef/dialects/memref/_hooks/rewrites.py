"""The folds and canonical forms of `memref`."""

from __future__ import annotations

from irdef._meaning.lanes import Constants, Folded
from irdef.dialects import builtin, memref
from irdef.dialects._folding import shapes
from irdef.dialects.arith._hooks import constants as arith_constants
from irdef.rewrite import Pattern, Rewriter, pattern
from irdef.runtime import Operation, Value

materialize_constant = arith_constants.materialize_constant


def rank_op_fold(op: memref.RankOp, constants: Constants) -> Folded:
    return shapes.fold_rank(op)


def dim_op_fold(op: memref.DimOp, constants: Constants) -> Folded:
    return shapes.fold_dim(op, _sizes_of)


def _sizes_of(value: Value) -> shapes.Mixed | None:
    maker = value.owner
    if isinstance(maker, memref.AllocOp | memref.AllocaOp):
        return shapes.all_sizes(maker.memref.type, maker.dynamic_sizes)
    if isinstance(maker, memref.ViewOp):
        return shapes.all_sizes(maker.result.type, maker.sizes)
    if isinstance(maker, memref.SubViewOp | memref.ReinterpretCastOp):
        return maker.sizes
    return maker.output_shape if isinstance(maker, memref.ExpandShapeOp) else None


def cast_op_fold(op: memref.CastOp | memref.MemorySpaceCastOp, constants: Constants) -> Folded:
    if op.source.type is op.dest.type:
        return op.source
    inner = op.source.owner
    if isinstance(inner, type(op)) and inner.operands[0].type is op.dest.type:
        return inner.operands[0]
    return None


memory_space_cast_op_fold = cast_op_fold


def sub_view_op_fold(op: memref.SubViewOp, constants: Constants) -> Folded:
    return op.source if shapes.is_whole(op, op.result.type, op.source.type) else None


def expand_shape_op_fold(op: memref.ExpandShapeOp, constants: Constants) -> Folded:
    return shapes.undo_regrouping(op, memref.CollapseShapeOp)


def collapse_shape_op_fold(op: memref.CollapseShapeOp, constants: Constants) -> Folded:
    return shapes.undo_regrouping(op, memref.ExpandShapeOp)


def canonical_patterns() -> list[Pattern]:
    return [
        use_before_cast,
        drop_unread_buffer,
        drop_idle_copy,
        allocate_known_size,
        view_known_slice,
    ]


@pattern(
    on=[memref.LoadOp, memref.StoreOp, memref.CopyOp, memref.DeallocOp, memref.DimOp, memref.RankOp]
)
def use_before_cast(op: Operation, rewriter: Rewriter) -> bool:
    """These take a buffer of any type, so a cast that only forgets sizes does nothing for them."""
    is_store = isinstance(op, memref.StoreOp)  # whose first operand is the element
    for index, operand in list(enumerate(op.operands))[is_store:]:
        cast = operand.owner
        if not isinstance(cast, memref.CastOp):
            continue
        if not shapes.knows_as_much(cast.source.type, cast.dest.type):
            continue
        if isinstance(op, memref.DimOp) and shapes.shape_of(cast.source.type) == ():
            continue
        if isinstance(op, memref.CopyOp) and not _may_match(cast.source, op.operands[1 - index]):
            continue
        op.set_operand(index, cast.source)
        return True
    return False


def _may_match(first: Value, second: Value) -> bool:
    a, b = shapes.shape_of(first.type), shapes.shape_of(second.type)
    if a is None or b is None:
        return True
    return len(a) == len(b) and all(x == y or None in (x, y) for x, y in zip(a, b, strict=True))


@pattern
def drop_unread_buffer(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    buffer = op.memref
    users = buffer.users
    for user in users:
        is_filled = isinstance(user, memref.StoreOp) and user.value is not buffer
        if not is_filled and not isinstance(user, memref.DeallocOp):
            return False
    for each in (*users, op):
        rewriter.erase(each)
    return True


@pattern
def drop_idle_copy(op: memref.CopyOp, rewriter: Rewriter) -> bool:
    """It copies a buffer to itself, or has nothing to copy."""
    is_empty = any(0 in (shapes.shape_of(each.type) or ()) for each in op.operands)
    if op.source is not op.target and not is_empty:
        return False
    rewriter.erase(op)
    return True


@pattern
def allocate_known_size(op: memref.AllocOp | memref.AllocaOp, rewriter: Rewriter) -> bool:
    type_ = op.memref.type
    shape, dynamic = shapes.with_known_sizes(type_, op.dynamic_sizes)
    if len(dynamic) == len(op.dynamic_sizes):
        return False
    known = builtin.MemRefType.get(shape, type_.element_type, type_.layout, type_.memory_space)
    new = type(op)(dynamic, op.symbol_operands, alignment=op.alignment, memref_type=known)
    return shapes.replace_with_cast(op, new, memref.CastOp, rewriter)


@pattern
def view_known_slice(op: memref.SubViewOp, rewriter: Rewriter) -> bool:
    offsets, sizes, strides = map(shapes.with_known, shapes.slice_of(op))
    if (offsets, sizes, strides) == shapes.slice_of(op) or len(op.result.type.shape) < len(sizes):
        return False
    new = shapes.if_valid(lambda: memref.SubViewOp(op.source, offsets, sizes, strides))
    return shapes.replace_with_cast(op, new, memref.CastOp, rewriter)
