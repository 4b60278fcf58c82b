"""What the folds and patterns of `tensor` and `memref` share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Protocol, TypeAlias, TypeVar

from irdef._meaning.lanes import Folded, from_lanes
from irdef.dialects import builtin
from irdef.rewrite import Rewriter
from irdef.runtime import Attribute, IRError, Operation, Type, Value

from .known import known_index

Mixed: TypeAlias = Sequence[int | Value]
Op = TypeVar("Op", bound=Operation)


class Slice(Protocol):
    @property
    def offsets(self) -> Mixed: ...
    @property
    def sizes(self) -> Mixed: ...
    @property
    def strides(self) -> Mixed: ...


def shape_of(type_: Type) -> Sequence[int | None] | None:
    return type_.shape if isinstance(type_, builtin.RankedType) else None


def fold_rank(op: Operation) -> Attribute | None:
    shape = shape_of(op.operands[0].type)
    return None if shape is None else from_lanes([len(shape)], op.results[0].type)


def fold_dim(op: Operation, sizes_of: Callable[[Value], Mixed | None]) -> Folded:
    """The size that the type gives, or else the one that `sizes_of` finds where it was made."""
    source, axis = op.operands[0], known_index(op.operands[1])
    shape = shape_of(source.type)
    if shape is None or axis is None or not 0 <= axis < len(shape):
        return None
    size: int | Value | None = shape[axis]
    if size is None and (sizes := sizes_of(source)) is not None and len(sizes) == len(shape):
        size = sizes[axis]
    return from_lanes([size], op.results[0].type) if isinstance(size, int) else size


def all_sizes(type_: builtin.RankedType, dynamic: Sequence[Value]) -> Mixed:
    given = iter(dynamic)
    return [next(given) if size is None else size for size in type_.shape]


def with_known_sizes(
    type_: builtin.RankedType, dynamic: Sequence[Value]
) -> tuple[list[int | None], list[Value]]:
    """The shape with the constant sizes filled in, and the sizes that stay dynamic."""
    sizes = with_known(all_sizes(type_, dynamic))
    shape = [size if isinstance(size, int) else None for size in sizes]
    return shape, [size for size in sizes if not isinstance(size, int)]


def with_known(entries: Mixed) -> tuple[int | Value, ...]:
    """Constants as integers. A negative one stays a value, since no rule could then refuse it."""
    known = map(known_index, entries)
    pairs = zip(entries, known, strict=True)
    return tuple([entry if number is None or number < 0 else number for entry, number in pairs])


def slice_of(op: Slice) -> tuple[Mixed, Mixed, Mixed]:
    return op.offsets, op.sizes, op.strides


def is_whole(op: Slice, part: Type, whole: Type) -> bool:
    shape = shape_of(whole)
    return (
        part is whole
        and shape is not None
        and with_known(op.sizes) == tuple(shape)
        and all(known_index(offset) == 0 for offset in op.offsets)
        and all(known_index(stride) == 1 for stride in op.strides)
    )


def knows_as_much(precise: Type, vague: Type) -> bool:
    """Whether the first of two compatible types gives every size that the second does."""
    known, other = shape_of(precise), shape_of(vague)
    if other is None or known is None:
        return other is None
    return all(a is not None or b is None for a, b in zip(known, other, strict=True))


def undo_regrouping(op: Operation, inverse: type[Operation]) -> Value | None:
    """The source, if `op` changes nothing, or collapses what `inverse` expanded or the reverse."""
    source, type_ = op.operands[0], op.results[0].type
    if source.type is type_:
        return source
    inner = source.owner
    if not isinstance(inner, inverse) or inner.operands[0].type is not type_:
        return None
    shape = shape_of(type_) or ()
    # With two unknown sizes, only collapsing the very groups that were expanded is sure to fit.
    is_collapse = len(shape) < len(shape_of(source.type) or ())
    is_mirror = inner.attributes["reassociation"] is op.attributes["reassociation"]
    is_same = (is_collapse and is_mirror) or sum(size is None for size in shape) <= is_mirror
    return inner.operands[0] if is_same else None


def if_valid(make: Callable[[], Op]) -> Op | None:
    """The new op, unless it breaks a rule, as a slice does that turns out to be out of bounds."""
    try:
        op = make()
        op.verify()
    except IRError:
        return None
    return op


def replace_with_cast(
    op: Operation, new: Operation | None, cast: Callable[..., Operation], rewriter: Rewriter
) -> bool:
    """Replace an op by one whose type says more. Its users still get the type that they had."""
    if new is None:
        return False
    new.attributes.update({k: v for k, v in op.attributes.items() if k not in op.PROPERTIES})
    value, type_ = new.results[0], op.results[0].type
    result = new if value.type is type_ else if_valid(lambda: cast(value, dest_type=type_))
    if result is not None:
        rewriter.replace(op, result)
    return result is not None
