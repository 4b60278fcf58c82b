"""The spec's arithmetic, which floors and has no limit, in C++, whose own truncates and overflows.

An integer is an `int64_t` where its `bits` prove that it fits one, and a `DynamicAPInt` elsewhere.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model.constraint import Constraint
from irdef.model.kinds import Kind, ListKind, Scalar
from irdef.model.scalars import scalar_name

from .cpp_code import DYNAMIC, Code, converted, fill, unwrapped
from .cpp_support import WIDE
from .losses import InexpressibleError

if TYPE_CHECKING:
    from .cpp import Translator

COUNT = 40  # bits for the length of anything that is in memory
UNLIMITED = 2**16  # stands for any number of bits
_INTEGER = "#builtin.integer"
_STORED = "::llvm::cast<::mlir::IntegerAttr>({0})"
_FLOORED = {  # for `int64_t`, and for `DynamicAPInt`
    "//": ("::llvm::divideFloorSigned(int64_t({0}), int64_t({1}))", "::llvm::floorDiv({0}, {1})"),
    "%": (
        "(({0} % {1} + {1}) % {1})",
        "[](auto a, auto b) {{ return a - ::llvm::floorDiv(a, b) * b; }}({0}, {1})",
    ),
}


def constant(number: int) -> Code:
    bits = abs(number).bit_length() + 1
    if bits > 64:
        return Code(f'{WIDE}(::llvm::APInt({bits + 1}, "{number}", 10))', bits=bits)
    return Code(f"({number})" if number < 0 else str(number), bits=bits)


def integer_type(constraint: Constraint) -> str | None:
    """The one type of the integer attributes that a constraint's value is made of."""
    wrap = constraint.view and constraint.view.wrap
    made = (node for node in e.walk(wrap or e.NONE) if isinstance(node, e.Construct))
    names = {scalar_name(node.arguments[-1]) for node in made if str(node.ref) == _INTEGER}
    return names.pop() if len(names) == 1 and names == set(_types_in(constraint.test)) else None


def _types_in(test: e.Expr) -> Iterator[str | None]:
    for node in e.walk(test):
        match node:
            case e.Satisfies(_, e.Member(python_name="type"), inner):
                yield scalar_name(inner.fixed)
            case e.Satisfies(constraint=inner):
                yield from _types_in(inner.test)
            case e.Compare(_, "==", e.Member(python_name="type"), type_):
                yield scalar_name(type_)


def stored(cpp: Translator, attribute: Code, type_name: str | None) -> Code:
    """An `IntegerAttr`'s value. ODS's getters would give a signless one as unsigned."""
    sign, _, width = ("i64" if type_name == "index" else type_name or "").partition("i")
    is_unsigned = sign == "u" or type_name == "i1"
    bits = int(width) + is_unsigned if width else UNLIMITED
    if bits > 64:
        return fill(cpp.functions.support("integerOf") + "({0})", attribute, bits=bits)
    read = "int64_t({}.getZExtValue())" if is_unsigned else "{}.getSExtValue()"
    return fill(read.format(f"{_STORED}.getValue()"), attribute, bits=bits)


def widened(number: Code) -> Code:
    return number if number.is_wide else fill(f"{WIDE}(int64_t({{0}}))", number, bits=65)


def narrowed(cpp: Translator, number: Code) -> Code:
    """As an `int64_t`, with no value where it does not fit one."""
    if not number.is_wide:
        return number
    call = f"{cpp.functions.support('toInt64')}({unwrapped(number.text)})"
    fits = f"{call}.has_value()"
    guard = f"(!{number.presence} || {fits})" if number.presence else fits
    return attrs.evolve(number, text=f"(*{call})", bits=64).guarded(guard)


def real(cpp: Translator, expr: e.Expr) -> Code:
    number = cpp(expr)
    if Scalar.FLOAT not in (expr.kind, fold.item_kind(expr.kind)) and number.bits > 54:
        cpp.lose("rounds an integer past 2 ** 53 to a `double`")
    return number


def negated(number: Code) -> Code:
    return _exact("-", constant(0), number)


def absolute(number: Code) -> Code:
    operand = widened(number) if number.bits >= 64 else number
    return fill("[](auto n) {{ return n < 0 ? -n : n; }}({0})", operand, bits=number.bits + 1)


def binary(cpp: Translator, expr: e.Binary) -> Code:
    word, kind = expr.operator, expr.kind
    if word == "/":
        sides = real(cpp, expr.left), real(cpp, expr.right)
        return fill("(double({0}) / {1})", *sides, guard="({1} != 0)")
    if kind in (Scalar.INT, Scalar.SIZE) and word != "**":
        left, right = cpp.unbounded(expr.left), cpp.unbounded(expr.right)
        result = _integer(cpp, expr, left, right)
        return _or_dynamic(result, expr, left, right) if kind is Scalar.SIZE else result
    if kind is Scalar.STRING or word not in ("+", "-", "*", "&", "|"):
        raise InexpressibleError(f"`{word}` on a `{kind}`")
    return fill(f"({{0}} {word} {{1}})", cpp(expr.left), cpp(expr.right))


def _integer(cpp: Translator, expr: e.Binary, left: Code, right: Code) -> Code:
    match expr.operator, expr.right:
        case "<<" | ">>" as word, e.Const(value=int(count)) if 0 <= count < 2048:
            return _exact("*" if word == "<<" else "//", left, constant(2**count))
        case "<<", _:
            cpp.lose(f"has no value for a shift by {UNLIMITED} or more")
            power = f"{WIDE}(::llvm::APInt::getOneBitSet({{0}} + 2, {{0}}))"
            fits = f"(uint64_t({{0}}) < {UNLIMITED})"
            return _exact("*", left, fill(power, narrowed(cpp, right), guard=fits, bits=UNLIMITED))
        case ">>", _:
            template = "(int64_t({0}) >> std::min<int64_t>({1}, 63))"
            number = cpp(expr.left)
            return fill(template, number, cpp(expr.right), guard="({1} >= 0)", bits=number.bits)
        case "&" | "|" | "^" as word, _:
            sides = cpp(expr.left), cpp(expr.right)
            return fill(f"({{0}} {word} {{1}})", *sides, bits=max(each.bits for each in sides))
    return _exact(expr.operator, left, right)


def _exact(word: str, left: Code, right: Code) -> Code:
    working = left.bits + right.bits if word == "*" else max(left.bits, right.bits) + 1
    if is_wide := working > 64:
        left, right = widened(left), widened(right)
    elif left.text.strip("(-)").isdigit():  # a literal is only an `int`
        left = fill("int64_t({0})", left, bits=left.bits)
    template = _FLOORED[word][is_wide] if word in _FLOORED else f"({{0}} {word} {{1}})"
    return fill(template, left, right, guard="({1} != 0)" * (word in _FLOORED), bits=working)


def _or_dynamic(result: Code, expr: e.Binary, left: Code, right: Code) -> Code:
    sides = ((expr.left, left), (expr.right, right))
    tests = [f"{code.text} == {DYNAMIC}" for side, code in sides if side.kind is Scalar.SIZE]
    is_dynamic = f"({' || '.join(tests) or 'false'})"
    unknown = f"{WIDE}({DYNAMIC})" if result.is_wide else DYNAMIC
    first = fill("", left, right).guards
    own = [f"({is_dynamic} || {guard})" for guard in result.guards if guard not in first]
    text = f"({is_dynamic} ? {unknown} : {result.text})"
    return Code(text, (*first, *own), bits=max(64, result.bits))


def total(cpp: Translator, members: Code, word: str, kind: Kind) -> Code:
    """The sum or the product of a list."""
    is_narrow = kind is Scalar.INT and word == "+" and members.bits + COUNT <= 64
    if is_narrow or kind is Scalar.FLOAT:
        start = f"{'int64_t' if is_narrow else 'double'} total = {int(word == '*')};"
        loop = f"for (auto n : all) total {word}= n;"
        return fill(f"[](auto all) {{{{ {start} {loop} return total; }}}}({{0}})", members)
    name = f"{'sum' if word == '+' else 'product'}Of{'Sizes' * (kind is Scalar.SIZE)}"
    numbers = converted(members, ListKind(Scalar.INT))
    return fill(cpp.functions.support(name) + "({0})", numbers, bits=UNLIMITED)
