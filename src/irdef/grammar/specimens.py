"""Spellings that stand for all the types or attributes that a constraint admits."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.expr import Expr
from irdef.model.format import TokenClass
from irdef.model.kinds import Kind
from irdef.model.scalars import scalar_name

from .tokens import Atom, Mark

_INTEGERS = ("1", "-1", "0")
TYPES = {
    "builtin.integer": "i32",
    "builtin.float": "f32",
    "builtin.index": "index",
    "builtin.none": "none",
    "builtin.complex": "complex<f32>",
    "builtin.tuple": "tuple<>",
    "builtin.ranked_tensor": "tensor<4xf32>",
    "builtin.unranked_tensor": "tensor<*xf32>",
    "builtin.vector": "vector<4xf32>",
    "builtin.memref": "memref<4xf32>",
    "builtin.unranked_memref": "memref<*xf32>",
    "builtin.opaque": "!other.type",
}
# Those that a look ahead knows only by how they open.
ATTRIBUTES: dict[str, tuple[Atom, str]] = {
    "builtin.unit": ("unit", "unit"),
    "builtin.dense_array": ("array", "array<i32: 1>"),
    "builtin.dense_float_array": ("array", "array<f32>"),
    "builtin.dense_elements": ("dense", "dense<1> : tensor<i32>"),
    "builtin.dense_strings": ("dense", 'dense<"a"> : tensor<!other.type>'),
    "builtin.sparse_elements": ("sparse", "sparse<> : tensor<4xi32>"),
    "builtin.dense_resource": ("dense_resource", "dense_resource<blob> : tensor<i32>"),
    "builtin.affine_map": ("affine_map", "affine_map<() -> ()>"),
    "builtin.integer_set": ("affine_set", "affine_set<() : (0 == 0)>"),
    "builtin.strided_layout": ("strided", "strided<[1]>"),
    "builtin.distinct": ("distinct", "distinct[0]<>"),
}
SIMPLE: dict[Atom, tuple[str, ...]] = {
    TokenClass.INTEGER: _INTEGERS,
    TokenClass.STRING: ('"a"',),
    Mark.SYMBOL: ("@a",),
}
ALIASES = {
    "builtin.tuple": "!tuple",
    "builtin.affine_map": "#map",
    "builtin.integer_set": "#set",
    "builtin.distinct": "#distinct",
}
_ELEMENTS = "dense_elements dense_strings sparse_elements dense_resource"
_MEMBERS = {
    "AnyType": "integer float index none complex function tuple ranked_tensor unranked_tensor"
    " vector memref unranked_memref opaque",
    "builtin.ShapedType": "ranked_tensor unranked_tensor vector memref unranked_memref",
    "builtin.RankedType": "ranked_tensor vector memref",
    "builtin.TensorType": "ranked_tensor unranked_tensor",
    "builtin.BaseMemRefType": "memref unranked_memref",
    "AnyAttr": "integer float string unit type array dictionary symbol_ref dense_array"
    f" dense_float_array {_ELEMENTS} affine_map integer_set strided_layout distinct opaque",
    "builtin.TypedAttr": f"integer float string {_ELEMENTS} opaque",
    "builtin.ElementsAttr": f"{_ELEMENTS} opaque",
    "builtin.MemRefLayout": "affine_map strided_layout opaque",
    "builtin.VectorElement": "opaque",
    "builtin.MemRefElement": "opaque",
}
_NANS = {"f16": "0x7E00", "bf16": "0x7FC0", "f32": "0x7FC00000", "f64": "0x7FF8000000000000"}


def builtin_classes(kind: Kind) -> list[str]:
    """The names of builtin's classes of a kind. Builtin is not among a dialect's imports."""
    names: list[str] = []
    for ref in kind.classes if isinstance(kind, k.Instance) else ():
        if ref.is_abstract:
            names += (f"builtin.{each}" for each in _MEMBERS.get(ref.name, "").split())
        elif ref.is_builtin:
            names.append(ref.name)
    return list(dict.fromkeys(names))


def reals(type_name: str | None) -> tuple[str, ...]:
    return "1.000000e+00", "-1.000000e+00", _NANS.get(type_name or "f64", "0x7F")


def scalar_text(value: Expr | None) -> str | None:
    """The spelling of a constant that is an integer, a truth value or a case."""
    match value:
        case e.Const(_, int(number)):
            return str(number).lower()
        case e.EnumCase(_, _, case):
            return case.spelling
    return scalar_name(value)


def scalar_names(constraint: Constraint) -> tuple[str, ...]:
    """The types that a constraint admits, if it is just a list of scalars."""
    if name := scalar_name(constraint.fixed):
        return (name,)
    test = constraint.test
    parts = test.operands if isinstance(test, e.Logic) and test.operator == "or" else (test,)
    names = [scalar_names(p.constraint) if isinstance(p, e.Satisfies) else () for p in parts]
    return tuple(name for each in names for name in each) if all(names) else ()


def _demands(constraint: Constraint) -> Iterator[Expr]:
    """Conditions that all that meets a constraint meets."""
    pending = [constraint.test]
    while pending:
        match test := pending.pop():
            case e.Logic(_, "and", operands):
                pending += operands
            case e.Satisfies(_, subject, inner) if isinstance(e.bare(subject), e.Subject):
                pending.append(inner.test)
            case _:
                yield test


def member_constraint(constraint: Constraint | None, name: str) -> Constraint | None:
    """`T`, where a constraint says `self.name is T`."""
    for test in _demands(constraint) if constraint else ():
        if isinstance(test, e.Satisfies):
            member = e.bare(test.subject)
            if isinstance(member, e.Member) and member.python_name == name:
                return test.constraint
    return None
