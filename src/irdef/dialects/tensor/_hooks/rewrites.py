"""The folds and canonical forms of `tensor`."""

from __future__ import annotations

from irdef._meaning.lanes import MAX_LANES, Constants, Folded, from_lanes, lanes_of, map_lanes
from irdef.dialects import builtin, tensor
from irdef.dialects._folding import shapes
from irdef.dialects._folding.known import known_index
from irdef.dialects.arith._hooks import constants as arith_constants
from irdef.dialects.builtin._hooks import dense
from irdef.rewrite import Pattern, Rewriter, pattern
from irdef.runtime import Attribute, Type, Value

materialize_constant = arith_constants.materialize_constant


def rank_op_fold(op: tensor.RankOp, constants: Constants) -> Folded:
    return shapes.fold_rank(op)


def dim_op_fold(op: tensor.DimOp, constants: Constants) -> Folded:
    return shapes.fold_dim(op, _sizes_of)


def _sizes_of(value: Value) -> shapes.Mixed | None:
    match value.owner:
        case tensor.EmptyOp() as maker:
            return shapes.all_sizes(maker.result.type, maker.dynamic_sizes)
        case tensor.SplatOp() as maker:
            return shapes.all_sizes(maker.aggregate.type, maker.dynamic_sizes)
        case tensor.GenerateOp() as maker:
            return shapes.all_sizes(maker.result.type, maker.dynamic_extents)
        case tensor.ExtractSliceOp() as maker:
            return maker.sizes
        case tensor.ExpandShapeOp() as maker:
            return maker.output_shape
    return None


def cast_op_fold(op: tensor.CastOp, constants: Constants) -> Folded:
    return op.source if op.source.type is op.dest.type else None


def splat_op_fold(op: tensor.SplatOp, constants: Constants) -> Folded:
    return map_lanes(lambda bits: bits, constants[:1], op.aggregate.type)


def from_elements_op_fold(op: tensor.FromElementsOp, constants: Constants) -> Folded:
    if len(constants) > MAX_LANES or not constants or not all(map(lanes_of, constants)):
        return None
    return from_lanes([lanes_of(each)[0] for each in constants], op.result.type)


def extract_op_fold(op: tensor.ExtractOp, constants: Constants) -> Folded:
    maker, elements, type_ = op.tensor.owner, constants[0], op.result.type
    if isinstance(maker, tensor.SplatOp):
        return maker.input
    if isinstance(maker, tensor.InsertOp) and maker.indices == op.indices:
        return maker.scalar
    position = _position(op)
    if isinstance(maker, tensor.FromElementsOp) and position is not None:
        return maker.elements[position]
    if not isinstance(elements, builtin.DenseElementsAttr) or not isinstance(type_, dense.Scalar):
        return None
    if elements.is_splat:
        position = 0
    elif position is None:
        return None
    size = dense.scalar_size(type_)
    data = elements.data[position * size : (position + 1) * size]
    return from_lanes(dense.unpack(data, type_), type_)


def _position(op: tensor.ExtractOp) -> int | None:
    """The element's place in row-major order, if it is known and within bounds."""
    position = 0
    for size, index in zip(op.tensor.type.shape, map(known_index, op.indices), strict=True):
        if size is None or index is None or not 0 <= index < size:
            return None
        position = position * size + index
    return position


def extract_slice_op_fold(op: tensor.ExtractSliceOp, constants: Constants) -> Folded:
    type_, maker = op.result.type, op.source.owner
    if shapes.is_whole(op, type_, op.source.type):
        return op.source
    if isinstance(maker, tensor.InsertSliceOp) and maker.source.type is type_:
        return maker.source if shapes.slice_of(maker) == shapes.slice_of(op) else None
    source = constants[0]
    is_splat = isinstance(source, builtin.DenseElementsAttr) and source.is_splat
    return _reshaped(source, type_) if is_splat else None


def insert_slice_op_fold(op: tensor.InsertSliceOp, constants: Constants) -> Folded:
    if shapes.is_whole(op, op.source.type, op.dest.type):
        return op.source
    maker = op.source.owner
    if isinstance(maker, tensor.ExtractSliceOp) and maker.source is op.dest:
        return op.dest if shapes.slice_of(maker) == shapes.slice_of(op) else None
    return None


def expand_shape_op_fold(op: tensor.ExpandShapeOp, constants: Constants) -> Folded:
    undone = shapes.undo_regrouping(op, tensor.CollapseShapeOp)
    return undone or _reshaped(constants[0], op.result.type)


def collapse_shape_op_fold(op: tensor.CollapseShapeOp, constants: Constants) -> Folded:
    undone = shapes.undo_regrouping(op, tensor.ExpandShapeOp)
    return undone or _reshaped(constants[0], op.result.type)


def reshape_op_fold(op: tensor.ReshapeOp, constants: Constants) -> Folded:
    return _reshaped(constants[0], op.result.type)


def _reshaped(constant: Attribute | None, type_: Type) -> Attribute | None:
    return map_lanes(lambda bits: bits, [constant], type_)


def concat_op_fold(op: tensor.ConcatOp, constants: Constants) -> Folded:
    return op.inputs[0] if [each.type for each in op.inputs] == [op.result.type] else None


def canonical_patterns() -> list[Pattern]:
    return [
        cast_once,
        read_before_cast,
        empty_of_known_size,
        extract_known_slice,
        insert_at_known_place,
    ]


@pattern
def cast_once(op: tensor.CastOp, rewriter: Rewriter) -> bool:
    """The type between two casts goes, if it says no more than one of the two ends."""
    inner = op.source.owner
    if not isinstance(inner, tensor.CastOp):
        return False
    source, type_ = inner.source, op.dest.type
    if not any(shapes.knows_as_much(end, op.source.type) for end in (source.type, type_)):
        return False
    direct = shapes.if_valid(lambda: tensor.CastOp(source, dest_type=type_))
    if direct is not None:
        rewriter.replace(op, direct)
    return direct is not None


@pattern
def read_before_cast(
    op: tensor.DimOp | tensor.RankOp | tensor.ExtractOp, rewriter: Rewriter
) -> bool:
    cast = op.operands[0].owner
    if not isinstance(cast, tensor.CastOp):
        return False
    if not shapes.knows_as_much(cast.source.type, cast.dest.type):
        return False
    if isinstance(op, tensor.DimOp) and shapes.shape_of(cast.source.type) == ():
        return False
    op.set_operand(0, cast.source)
    return True


@pattern
def empty_of_known_size(op: tensor.EmptyOp, rewriter: Rewriter) -> bool:
    type_ = op.result.type
    shape, dynamic = shapes.with_known_sizes(type_, op.dynamic_sizes)
    if len(dynamic) == len(op.dynamic_sizes):
        return False
    known = builtin.RankedTensorType.get(shape, type_.element_type, type_.encoding)
    new = tensor.EmptyOp(dynamic, result_type=known)
    return shapes.replace_with_cast(op, new, tensor.CastOp, rewriter)


@pattern
def extract_known_slice(op: tensor.ExtractSliceOp, rewriter: Rewriter) -> bool:
    offsets, sizes, strides = map(shapes.with_known, shapes.slice_of(op))
    # A slice that drops dimensions keeps its type, which says which ones.
    type_ = op.result.type if len(op.result.type.shape) < len(sizes) else None
    if type_ is not None:
        sizes = op.sizes
    if (offsets, sizes, strides) == shapes.slice_of(op):
        return False
    new = shapes.if_valid(
        lambda: tensor.ExtractSliceOp(op.source, offsets, sizes, strides, result_type=type_)
    )
    return shapes.replace_with_cast(op, new, tensor.CastOp, rewriter)


@pattern
def insert_at_known_place(op: tensor.InsertSliceOp, rewriter: Rewriter) -> bool:
    offsets, strides = shapes.with_known(op.offsets), shapes.with_known(op.strides)
    if (offsets, strides) == (op.offsets, op.strides):
        return False
    new = shapes.if_valid(
        lambda: tensor.InsertSliceOp(op.source, op.dest, offsets, op.sizes, strides)
    )
    return shapes.replace_with_cast(op, new, tensor.CastOp, rewriter)
