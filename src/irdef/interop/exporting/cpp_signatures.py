"""How a value goes into a C++ function, and how it comes out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.definitions import Function
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar

from .cpp_code import Code, cpp_type, fill, unboxed
from .cpp_numbers import UNLIMITED
from .cpp_support import WIDE
from .losses import InexpressibleError

if TYPE_CHECKING:
    from .cpp import Translator
    from .cpp_body import Body


def spelled(kind: Kind) -> str:
    """A signature may come before the enums are declared, so it has a case as its number."""
    if k.is_enum(kind):
        cpp_type(kind)
        return "uint64_t"
    inner = kind
    while isinstance(inner, k.OptionalKind | k.ListKind):
        inner = inner.item
    if k.is_enum(inner):
        raise InexpressibleError(f"a value of kind `{kind}`")
    if isinstance(kind, k.OptionalKind):
        return f"std::optional<{cpp_type(kind.item)}>"
    return cpp_type(kind)


def has_signature(function: Function) -> bool:
    try:
        for kind in (function.returns, *(each.kind for each in function.parameters)):
            spelled(kind)
    except InexpressibleError:
        return False
    return True


def passed(cpp: Translator, expr: Expr, kind: Kind, may_be_wide: bool = False) -> Code:
    if isinstance(kind, k.OptionalKind):
        return cpp.boxed(expr, kind)
    if isinstance(kind, k.ListKind):
        return cpp.exact(expr, kind)
    if k.is_enum(kind):
        return fill("uint64_t({0})", cpp(expr))
    is_wide = may_be_wide and kind in (Scalar.INT, Scalar.SIZE) and expr != e.NONE
    code = cpp.unbounded(expr) if is_wide else cpp.like(expr, kind)
    return fill("{0}", code, bits=code.bits)


def received(code: Code, kind: Kind) -> Code:
    if isinstance(kind, k.OptionalKind):
        return attrs.evolve(unboxed(code), type=cpp_type(kind.item))
    if k.is_enum(kind):
        return fill(f"{cpp_type(kind)}({{0}})", code)
    return code if code.is_wide else attrs.evolve(code, type=cpp_type(kind))


def declared(
    parameters: Sequence[e.Variable], body: Body, widths: Sequence[bool] = ()
) -> tuple[list[str], dict[str, Code]]:
    """The parameters as C++ declares them, and as the body reads them."""
    texts, values = [], {}
    for each, is_wide in zip(parameters, widths or [False] * len(parameters), strict=True):
        name, type_ = body.fresh(each.name), WIDE if is_wide else spelled(each.kind)
        is_large = "SmallVector" in type_
        texts.append(f"const {type_} &{name}" if is_large else f"{type_} {name}")
        bits = UNLIMITED if is_wide else 64
        values[each.name] = received(Code(name, bits=bits), each.kind)
    return texts, values
