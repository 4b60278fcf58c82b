"""A C++ expression that may have no value, and the C++ types of kinds."""

from __future__ import annotations

import re
from collections.abc import Iterable

import attrs

from irdef.model import kinds as k
from irdef.model.kinds import Category, ClassRef, Kind, Scalar

from . import tablegen
from .losses import InexpressibleError

DYNAMIC = "::mlir::ShapedType::kDynamic"
_LONGEST = 20_000  # a `let` inside an expression is written out at each use, which can multiply

_SCALARS = {
    Scalar.INT: "int64_t",
    Scalar.SIZE: "int64_t",
    Scalar.FLOAT: "double",
    Scalar.BOOL: "bool",
    Scalar.STRING: "::llvm::StringRef",
    Scalar.REGION: "::mlir::Region *",
    Scalar.BLOCK: "::mlir::Block *",
}
_BASES = {
    Category.TYPE: "::mlir::Type",
    Category.ATTRIBUTE: "::mlir::Attribute",
    Category.OP: "::mlir::Operation *",
}
# MLIR's class for each of builtin's, by its Python name, where one stands for just the same things.
_RENAMED = {
    "RankedType": "ShapedType",
    "VectorElement": "VectorElementTypeInterface",
    "MemRefElement": "MemRefElementTypeInterface",
    "MemRefLayout": "MemRefLayoutAttrInterface",
    "DenseElementsAttr": "DenseIntOrFPElementsAttr",
    "DenseStringsAttr": "DenseStringElementsAttr",
    "DenseResourceAttr": "DenseResourceElementsAttr",
    "DenseFloatArrayAttr": "DenseArrayAttr",
}


@attrs.frozen
class Code:
    """`text` may be evaluated once `guards` hold, in order; if optional, once `presence` does."""

    text: str = attrs.field()
    guards: tuple[str, ...] = ()
    presence: str | None = None
    bits: int = 64  # that are enough for an integer with its sign, or for each of a list
    type: str | None = None  # in C++, where that is known

    @text.validator
    def _is_short(self, _: object, text: str) -> None:
        if len(text) + sum(map(len, self.guards)) > _LONGEST:
            raise InexpressibleError("an expression this long")

    @property
    def is_wide(self) -> bool:
        """Whether it is a `DynamicAPInt`."""
        return self.bits > 64

    @property
    def plain(self) -> Code:
        """For where it is known to have a value."""
        return Code(self.text, bits=self.bits, type=self.type)

    @property
    def holds(self) -> str:
        """Whether a condition has a value, and that is true."""
        return every([*self.guards, self.text])

    def guarded(self, *guards: str) -> Code:
        return attrs.evolve(self, guards=tuple(dict.fromkeys((*self.guards, *guards))))


def every(conditions: Iterable[str]) -> str:
    kept = [each for each in dict.fromkeys(conditions) if each != "true"]
    return f"({' && '.join(kept)})" if len(kept) > 1 else (*kept, "true")[0]


def unwrapped(text: str) -> str:
    """Without the parentheses around all of it."""
    depth = 0
    for token in re.finditer(r'"[^"]*"|[()]', text):
        depth += {"(": 1, ")": -1}.get(token[0], 0)
        if depth == 0:
            return text[1:-1] if text[0] == "(" and token.end() == len(text) else text
    return text


def negated(condition: str) -> str:
    inner = unwrapped(condition)
    is_negation = inner.startswith("!(") and unwrapped(inner[1:]) != inner[1:]
    return inner[1:] if is_negation else f"!{condition}"


def unboxed(box: Code) -> Code:
    """What a `std::optional` holds."""
    return Code(f"(*{box.text})", box.guards, f"{box.text}.has_value()", box.bits)


def fill(template: str, *parts: Code, guard: str | None = None, bits: int = 64) -> Code:
    """Put `parts` in place of `{0}`, `{1}` and so on. Each must have a value."""
    texts = [part.text for part in parts]
    guards = [each for part in parts for each in (*part.guards, part.presence) if each]
    own = [guard.format(*texts)] if guard else []
    return Code(template.format(*texts), bits=bits).guarded(*guards, *own)


def cpp_type(kind: Kind) -> str:
    """Every type is a `Type` and every attribute an `Attribute`, until a member is read."""
    match kind:
        case Scalar() if kind in _SCALARS:
            return _SCALARS[kind]
        case k.ValueKind():
            return "::mlir::Value"
        case k.ListKind(item):
            return f"::llvm::SmallVector<{cpp_type(item)}>"
        case k.Instance() if kind.category in _BASES:
            return _BASES[kind.category]
        case k.Instance((ref,)) if ref.category is not Category.FOREIGN and not ref.is_builtin:
            return tablegen.cpp_name(ref)
    raise InexpressibleError(f"a value of kind `{kind}`")


def cpp_class(ref: ClassRef) -> str:
    if ref.home is None:
        return _BASES[ref.category]
    if ref.is_builtin and ref.category is not Category.OP:
        return f"::mlir::{_RENAMED.get(ref.python_name, ref.python_name)}"
    if ref.is_abstract and ref.is_builtin:
        raise InexpressibleError(f"the interface `{ref.name}`")
    return tablegen.cpp_name(ref)


def converted(value: Code, kind: Kind) -> Code:
    """A value of exactly the kind's C++ type. Until then a list is any range."""
    wanted = cpp_type(kind)
    if value.type == wanted or wanted.endswith("*"):
        template = "{0}"
    elif isinstance(kind, k.ListKind):
        template = f"::llvm::to_vector_of<{cpp_type(kind.item)}>({{0}})"
    else:
        template = f"{wanted}({{0}})"
    inner = value if template == "{0}" else attrs.evolve(value, text=unwrapped(value.text))
    return attrs.evolve(fill(template, inner, bits=value.bits), type=wanted)


def builtin_class(kind: Kind) -> str | None:
    """MLIR's class for the types or attributes of a kind, if they are all of one of builtin's."""
    ref = k.sole_class(kind)
    return cpp_class(ref) if ref and ref.is_builtin and ref.category is not Category.OP else None
