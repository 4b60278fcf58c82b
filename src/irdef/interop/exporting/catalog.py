"""The definitions that a dialect can name, and the ties among its expressions."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import expr as e
from irdef.model.definitions import Dialect, Field, Item, Op, Role
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import ClassRef
from irdef.model.subjects import typed_field

FLOATS = {
    "f16": "Float16", "bf16": "BFloat16", "tf32": "FloatTF32", "f32": "Float32", "f64": "Float64",
    "f80": "Float80", "f128": "Float128",
    **{
        f"f{name}": f"Float{name}"
        for name in (
            "8E5M2", "8E4M3", "8E4M3FN", "8E5M2FNUZ", "8E4M3FNUZ", "8E4M3B11FNUZ", "8E3M4",
            "8E8M0FNU", "6E2M3FN", "6E3M2FN", "4E2M1FN",
        )
    },
}  # fmt: skip


def items_of(dialect: Dialect) -> dict[ClassRef, Item]:
    return {i.ref: i for each in dialect.with_imports() for i in (*each.types, *each.attributes)}


def conjuncts(condition: Expr) -> tuple[Expr, ...]:
    is_and = isinstance(condition, e.Logic) and condition.operator == "and"
    return tuple(e.children(condition)) if is_and else (condition,)


def tied_fields(condition: Expr) -> list[Field]:
    """The operands and results of which a condition says just that they all have one type."""
    sides: tuple[Expr, ...] = ()
    match condition:
        case e.Intrinsic(_, Primitive.SAME, (e.Items(_, members),)):
            sides = tuple(m.items if isinstance(m, e.Spread) else m for m in members)
        case e.Intrinsic(_, Primitive.SAME, (members,)):
            sides = (members,)
        case e.Compare(_, "==", left, right) if _is_one_type(left) and _is_one_type(right):
            sides = left, right
    fields = [f for f in map(typed_field, sides) if f and f.role is not Role.ARGUMENT]
    return fields if len(fields) == len(sides) else []


def _is_one_type(side: Expr) -> bool:
    inner = e.bare(side)
    return isinstance(inner, e.Intrinsic) and inner.primitive is Primitive.TYPE_OF


def values_of(op: Op) -> Iterator[Field]:
    yield from op.having(Role.OPERAND)
    yield from op.having(Role.RESULT)
