"""The canonical forms of `arith`."""

from __future__ import annotations

from irdef.dialects import arith, builtin
from irdef.dialects._folding import integer_math as math
from irdef.dialects._folding.integer_patterns import (
    compare_with_constant_last,
    gather_constants,
    gather_offsets,
)
from irdef.dialects._folding.lanes import element_of, from_lanes, splat_of, unsigned, widths_of
from irdef.rewrite import Pattern, Rewriter, constant_of, pattern
from irdef.runtime import Operation, Value

from .constants import make_constant

_Predicate = arith.CmpIPredicate
_OPPOSITES = {
    arith.CmpIPredicate[one]: arith.CmpIPredicate[other]
    for pair in (("EQ", "NE"), ("SLT", "SGE"), ("SGT", "SLE"), ("ULT", "UGE"), ("UGT", "ULE"))
    for one, other in (pair, pair[::-1])
}
_ASSOCIATIVE: dict[type[Operation], math.Arithmetic] = {
    arith.MulIOp: math.MUL,
    arith.AndIOp: math.AND,
    arith.OrIOp: math.OR,
    arith.XOrIOp: math.XOR,
    arith.MaxSIOp: math.MAX_S,
    arith.MaxUIOp: math.MAX_U,
    arith.MinSIOp: math.MIN_S,
    arith.MinUIOp: math.MIN_U,
}


def canonical_patterns() -> list[Pattern]:
    return [
        gather_offsets(arith.AddIOp, arith.SubIOp, make_constant),
        gather_constants(_ASSOCIATIVE, make_constant),
        subtract_instead_of_negating,
        compare_with_constant_last(arith.CmpIOp, "predicate"),
        compare_before_extending,
        invert_comparison,
        select_on_plain_condition,
        select_once,
        select_as_extension,
        resize_once,
        bitcast_once,
    ]


def _is_all_ones(value: Value) -> bool:
    bits = splat_of(constant_of(value))
    return bits is not None and bits == unsigned(-1, widths_of(value.type)[0])


def complemented(value: Value) -> Value | None:
    """The `x` of which `value` is the bitwise `not`."""
    op = value.owner
    if not isinstance(op, arith.XOrIOp) or not _is_all_ones(op.rhs):
        return None
    # Two in a row cancel by themselves, unless they go in a circle in unreachable code.
    inner = op.lhs.owner
    return None if isinstance(inner, arith.XOrIOp) and _is_all_ones(inner.rhs) else op.lhs


@pattern
def subtract_instead_of_negating(op: arith.AddIOp, rewriter: Rewriter) -> bool:
    """`x + y * -1` is `x - y`."""
    lhs, rhs = op.operands
    for other, product in ((lhs, rhs.owner), (rhs, lhs.owner)):
        if isinstance(product, arith.MulIOp) and _is_all_ones(product.rhs):
            rewriter.replace(op, arith.SubIOp(other, product.lhs))
            return True
    return False


@pattern
def compare_before_extending(op: arith.CmpIOp, rewriter: Rewriter) -> bool:
    """Extending both sides alike keeps their order, unless zeros hide their signs."""
    lhs, rhs = op.lhs.owner, op.rhs.owner
    if not isinstance(lhs, arith.ExtSIOp | arith.ExtUIOp) or not isinstance(rhs, type(lhs)):
        return False
    if isinstance(lhs, arith.ExtUIOp) and op.predicate.name[0] == "S":
        return False
    if lhs.in_.type is not rhs.operands[0].type:
        return False
    op.operands = [lhs.in_, rhs.operands[0]]
    return True


@pattern
def invert_comparison(op: arith.XOrIOp, rewriter: Rewriter) -> bool:
    """`not (a < b)` is `a >= b`."""
    test = op.lhs.owner
    if not isinstance(test, arith.CmpIOp) or not _is_all_ones(op.rhs):
        return False
    rewriter.replace(op, arith.CmpIOp(_OPPOSITES[test.predicate], test.lhs, test.rhs))
    return True


@pattern
def select_on_plain_condition(op: arith.SelectOp, rewriter: Rewriter) -> bool:
    condition = complemented(op.condition)
    if condition is None:
        return False
    op.operands = [condition, op.false_value, op.true_value]
    return True


@pattern
def select_once(op: arith.SelectOp, rewriter: Rewriter) -> bool:
    """Within one arm of a `select`, another on the same condition is settled."""
    for arm in (1, 2):
        inner = op.operands[arm].owner
        if isinstance(inner, arith.SelectOp) and inner.condition is op.condition:
            deeper = inner.operands[arm].owner
            # The inner one goes first, which also keeps this out of a circle.
            if not isinstance(deeper, arith.SelectOp) or deeper.condition is not op.condition:
                op.set_operand(arm, inner.operands[arm])
                return True
    return False


@pattern
def select_as_extension(op: arith.SelectOp, rewriter: Rewriter) -> bool:
    """Choosing between the integers 1 and 0 extends the condition, or its opposite."""
    condition, type_ = op.operands[0], op.result.type
    arms = splat_of(constant_of(op.true_value)), splat_of(constant_of(op.false_value))
    if arms not in ((1, 0), (0, 1)) or not _extends_to(condition, op.result):
        return False
    if condition.owner is op:  # which a graph allows
        return False
    if arms == (0, 1):
        if (true := from_lanes([1], condition.type)) is None:
            return False
        condition = arith.XOrIOp(condition, make_constant(true)).result
    is_bool = type_ is condition.type
    rewriter.replace(op, condition if is_bool else arith.ExtUIOp(condition, out_type=type_))
    return True


def _extends_to(condition: Value, result: Value) -> bool:
    element = element_of(result.type)
    return (
        isinstance(element, builtin.IntegerType)
        and element.signedness is builtin.Signedness.SIGNLESS
        and (element is result.type) == isinstance(condition.type, builtin.IntegerType)
    )


_Resize = arith.ExtSIOp | arith.ExtUIOp | arith.TruncIOp


def _joined_resize(op: _Resize) -> _Resize | None:
    """The change of width before `op`, unless `op` would have to restore or hide its bits."""
    inner = op.in_.owner
    if not isinstance(inner, _Resize):
        return None
    joins = isinstance(op, arith.TruncIOp) or type(inner) in (type(op), arith.ExtUIOp)
    return inner if joins else None


@pattern
def resize_once(op: _Resize, rewriter: Rewriter) -> bool:
    """Two changes of width are one."""
    inner, type_ = _joined_resize(op), op.out.type
    # The inner pair goes first, which also keeps this out of a circle.
    if inner is None or _joined_resize(inner) is not None:
        return False
    before, after = widths_of(inner.in_.type), widths_of(type_)
    if before == after:
        return False
    kind = type(inner) if before < after else arith.TruncIOp
    rewriter.replace(op, kind(inner.in_, out_type=type_))
    return True


@pattern
def bitcast_once(op: arith.BitcastOp, rewriter: Rewriter) -> bool:
    inner = op.in_.owner
    if not isinstance(inner, arith.BitcastOp) or isinstance(inner.in_.owner, arith.BitcastOp):
        return False
    op.in_ = inner.in_
    return True
