"""Lists and intrinsics as C++. A list is any range with `size()` and `[]`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Scalar

from . import cpp_numbers
from .cpp_code import Code, cpp_type, every, fill, unwrapped
from .losses import InexpressibleError

if TYPE_CHECKING:
    from .cpp import Translator

_POINTERS = "::llvm::to_vector(::llvm::make_pointer_range({}))"
_SOME = "(!{0}.empty())"
# Each with the condition under which it has a value.
_INTRINSICS: Mapping[Primitive, tuple[str, str | None]] = {
    Primitive.TYPE_OF: ("::mlir::Value({0}).getType()", None),
    Primitive.TYPES_OF: ("::mlir::TypeRange(::mlir::ValueRange({0}))", None),
    Primitive.ALL: ("(!::llvm::is_contained({0}, false))", None),
    Primitive.ANY: ("::llvm::is_contained({0}, true)", None),
    Primitive.ABS: ("std::abs({0})", None),
    Primitive.MIN: ("int64_t(*::llvm::min_element({0}))", _SOME),
    Primitive.MAX: ("int64_t(*::llvm::max_element({0}))", _SOME),
    Primitive.REVERSED: ("::llvm::to_vector(::llvm::reverse({0}))", None),
    Primitive.SORTED: (
        "[](auto all) {{ ::llvm::sort(all); return all; }}(::llvm::to_vector({0}))",
        None,
    ),
    Primitive.SAME: ("::llvm::all_equal({0})", None),
    Primitive.DISTINCT: (
        "[](auto all) {{ return ::llvm::all_of(all, [&](auto one) {{"
        " return ::llvm::count(all, one) == 1; }}); }}({0})",
        None,
    ),
    Primitive.PARENT: ("{0}->getParentOp()", "{0}->getParentOp()"),
    Primitive.TERMINATOR: ("(&{0}->back())", "(!{0}->empty())"),
    Primitive.OPERATIONS: (_POINTERS.format("*{0}"), None),
    Primitive.BLOCKS: (_POINTERS.format("*{0}"), None),
    Primitive.STARTS_WITH: ("::llvm::StringRef({0}).starts_with({1})", None),
}


def translate(cpp: Translator, expr: Expr) -> Code:
    match expr:
        case e.Items(k.ListKind() as kind, members):
            return written_out(cpp, members, kind)
        case e.Binary(k.ListKind() as kind, "+", left, right):
            return written_out(cpp, [fold.spread(left), fold.spread(right)], kind)
        case e.Binary(k.ListKind() as kind, "*", e.Items(_, (member,)), count) if not isinstance(
            member, e.Spread
        ):
            template = f"{cpp_type(kind)}(size_t(std::max<int64_t>({{0}}, 0)), {{1}})"
            return fill(template, cpp(count), cpp(member))
        case e.Comprehension():
            return _comprehension(cpp, expr)
        case e.Index(_, base, index) if isinstance(base.kind, k.ListKind):
            return at(cpp(base), cpp.bounded(index), index)
        case e.Slice(k.ListKind(), base, start, stop):
            bounds = (cpp(start) if start else Code("0"), cpp(stop) if stop else Code("INT64_MAX"))
            sliced = fill(
                cpp.functions.support("slice") + "({0}, {1}, {2})", cpp.exact(base), *bounds
            )
            return attrs.evolve(sliced, type=cpp_type(base.kind))
        case e.Intrinsic():
            return _intrinsic(cpp, expr)
        case e.Member(_, _, name):
            raise InexpressibleError(f"the method `{name}`")
    raise InexpressibleError(f"a value of kind `{expr.kind}` that is computed this way")


def at(members: Code, index: Code, written: Expr) -> Code:
    size, bits = "int64_t({0}.size())", members.bits
    if isinstance(written, e.Const) and isinstance(written.value, int):
        if written.value >= 0:
            return fill("{0}[{1}]", members, index, guard=f"({{1}} < {size})", bits=bits)
        return fill(
            f"{{0}}[{size} + {{1}}]", members, index, guard=f"(-{size} <= {{1}})", bits=bits
        )
    template = f"{{0}}[{{1}} < 0 ? {size} + {{1}} : {{1}}]"
    guard = f"(-{size} <= {{1}} && {{1}} < {size})"
    return fill(template, members, index, guard=guard, bits=bits)


def written_out(cpp: Translator, members: Sequence[Expr], kind: k.ListKind) -> Code:
    vector = cpp_type(kind)
    item = cpp.exact if isinstance(kind.item, k.ListKind) else cpp.like
    parts = [cpp(m.items) if isinstance(m, e.Spread) else item(m, kind.item) for m in members]
    bits = max((part.bits for part in parts), default=64)
    if not any(isinstance(member, e.Spread) for member in members):
        places = ", ".join(f"{{{n}}}" for n in range(len(parts)))
        return attrs.evolve(fill(f"{vector}{{{{{places}}}}}", *parts, bits=bits), type=vector)
    name = f"list{cpp.depth}"
    steps = "".join(
        f" ::llvm::append_range({name}, {{{n}}});"
        if isinstance(member, e.Spread)
        else f" {name}.push_back({{{n}}});"
        for n, member in enumerate(members)
    )
    made = fill(f"[&]() {{{{ {vector} {name};{steps} return {name}; }}}}()", *parts, bits=bits)
    return attrs.evolve(made, type=vector)


def _intrinsic(cpp: Translator, expr: e.Intrinsic) -> Code:
    first = expr.arguments[0]
    match expr.primitive:
        case Primitive.ALL | Primitive.ANY if isinstance(first, e.Comprehension):
            return _quantifier(cpp, first, expr.primitive is Primitive.ALL)
        case Primitive.TYPES_OF if isinstance(first, e.Member):
            return fill("::mlir::TypeRange({0})", cpp(first))
        case Primitive.TYPE_OF if isinstance(first, e.FieldRef):
            return fill("{0}.getType()", cpp(first))
        case Primitive.LEN if first.kind is Scalar.STRING:
            starts = "[](char c) {{ return (c & 0xC0) != 0x80; }}"  # of characters, in UTF-8
            count = f"int64_t(::llvm::count_if(::llvm::StringRef({{0}}), {starts}))"
            return fill(count, cpp(first), bits=cpp_numbers.COUNT)
        case Primitive.LEN:
            return fill("int64_t(std::size({0}))", cpp(first), bits=cpp_numbers.COUNT)
        case Primitive.ABS if expr.kind is Scalar.INT:
            return cpp_numbers.absolute(cpp.unbounded(first))
        case Primitive.TO_INT if first.kind is Scalar.FLOAT:
            cpp.lose("has no value where a float does not fit in a 64-bit integer")
            return fill("int64_t({0})", cpp(first), guard="(std::abs({0}) < 0x1p63)")
        case Primitive.TO_INT if first.kind is Scalar.BOOL:
            return fill("int64_t({0})", cpp(first), bits=2)
        case Primitive.TO_INT if first.kind is Scalar.INT:
            return cpp.unbounded(first)
        case Primitive.TO_FLOAT:
            return fill("double({0})", cpp(first))
        case Primitive.MIN | Primitive.MAX if expr.kind is not Scalar.INT:
            pass
        case Primitive.LISTED:
            value, vector = cpp(first), cpp_type(expr.kind)
            some = f"{vector}{{{value.text}}}"
            return Code(f"({value.presence or 'true'} ? {some} : {vector}())", value.guards)
        case Primitive.FLATTEN if isinstance(first, e.FieldRef) and first.field.is_value:
            return fill("{0}.join()", cpp(first))
        case Primitive.TRUTH:
            return _truth(cpp.unbounded(first), first.kind)
        case Primitive.SUM | Primitive.PRODUCT:
            word = "+" if expr.primitive is Primitive.SUM else "*"
            return cpp_numbers.total(cpp, cpp(first), word, expr.kind)
        case Primitive.RANGE if len(expr.arguments) < 3:
            bounds = [cpp_numbers.constant(0), *map(cpp, expr.arguments)][-2:]
            numbers = "::llvm::seq<int64_t>({0}, std::max<int64_t>({0}, {1}))"
            return fill(f"::llvm::to_vector({numbers})", *bounds, bits=max(b.bits for b in bounds))
        case Primitive.ATTRIBUTE:
            found = fill("{0}->getAttr({1})", *map(cpp, expr.arguments))
            return attrs.evolve(found, presence=f"bool({found.text})")
        case primitive if primitive in _INTRINSICS:
            template, guard = _INTRINSICS[primitive]
            parts = [cpp(each) for each in expr.arguments]
            return fill(template, *parts, guard=guard, bits=parts[0].bits)
    spelled = expr.primitive.value.spelling.partition("(")[0]
    raise InexpressibleError(f"this use of `{spelled or expr.primitive.name.lower()}`")


def _truth(value: Code, kind: k.Kind) -> Code:
    inner = kind.item if isinstance(kind, k.OptionalKind) else kind
    if value.is_wide:
        test = f"({value.text} != 0)"
    elif inner is Scalar.STRING:
        test = f"(!::llvm::StringRef({value.text}).empty())"
    else:
        test = (
            f"(!{value.text}.empty())" if isinstance(inner, k.ListKind) else f"bool({value.text})"
        )
    return Code(every([value.presence or "true", test]), value.guards)


@attrs.frozen
class _Loop:
    source: Code
    inside: Translator
    parameter: str

    def function(self, body: str) -> str:
        return f"[&](auto {self.parameter}) {{ return {unwrapped(body)}; }}"

    def over(self, algorithm: str, body: str) -> str:
        return f"::llvm::{algorithm}({self.source.text}, {self.function(body)})"


def _loop(cpp: Translator, loop: e.Comprehension) -> _Loop:
    name = f"each{cpp.depth}"
    match loop.source, loop.targets:
        case e.Intrinsic(_, Primitive.ZIP, lists), targets if len(lists) == len(targets):
            first, *others = sources = [cpp(each) for each in lists]
            source = fill("::llvm::seq<size_t>(0, {0}.size())", *sources).guarded(
                *(f"({first.text}.size() == {other.text}.size())" for other in others)
            )
            source = fill("::llvm::to_vector({0})", source)
            values = [Code(f"{each.text}[{name}]", bits=each.bits) for each in sources]
        case whole, (_,):
            members = cpp(whole)
            source, values = fill("{0}", members), [Code(name, bits=members.bits)]
        case _:
            raise InexpressibleError("a loop over tuples")
    names = {target.name: value for target, value in zip(loop.targets, values, strict=True)}
    found = _Loop(
        source, attrs.evolve(cpp, names={**cpp.names, **names}, depth=cpp.depth + 1), name
    )
    if loop.condition is None:
        return found
    wanted = found.inside(loop.condition)
    kept = _guarded(found, Code(found.over("filter_to_vector", wanted.text)), wanted)
    return attrs.evolve(found, source=kept)


def _guarded(loop: _Loop, result: Code, item: Code) -> Code:
    each = [loop.over("all_of", every(item.guards))] if item.guards else []
    return result.guarded(*loop.source.guards, *each)


def _comprehension(cpp: Translator, expr: e.Comprehension) -> Code:
    loop = _loop(cpp, expr)
    item = loop.inside.exact(expr.item)
    text, type_ = loop.over("map_to_vector", item.text), item.type and cpp_type(expr.kind)
    return _guarded(loop, Code(text, bits=item.bits, type=type_), item)


def _quantifier(cpp: Translator, expr: e.Comprehension, is_all: bool) -> Code:
    loop = _loop(cpp, expr)
    item = loop.inside(expr.item)
    result = Code(loop.over("all_of" if is_all else "any_of", item.text), loop.source.guards)
    if is_all and item.holds == "true":
        return Code("true", loop.source.guards)
    if not item.guards:
        return result
    # It has a value unless an item without one comes before the item that decides it.
    decides = f"!{item.text}" if is_all else item.text
    steps = f"if (!{every(item.guards)}) return false; if ({decides}) break;"
    header = f"for (auto {loop.parameter} : ::llvm::to_vector({loop.source.text}))"
    return result.guarded(f"[&]() {{ {header} {{ {steps} }} return true; }}()")
