"""Enums and sets of flags."""

from __future__ import annotations

import functools
import operator

from irdef.diagnostics import Code, Label
from irdef.model import expr as e
from irdef.model import fold
from irdef.model.constraint import Constraint
from irdef.model.definitions import Case, Enum
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.model.naming import case_name
from irdef.parser import tree

from ..expressions import checking, standard, terms
from ..scope import Scope
from ..symbols import Symbol

_SEPARATORS = (",", "|")


def empty_enum(symbol: Symbol) -> Enum:
    return Enum(symbol.ask.ref(symbol), (), terms.UNKNOWN, 64, None, symbol.name.span)


def resolve_enum(symbol: Symbol) -> Enum:
    declaration: tree.Enum = symbol.declaration
    ref, scope = symbol.ask.ref(symbol), Scope(symbol.module)
    is_standard = scope.module is scope.world.builtin  # `i32` itself is made of these enums
    storage = terms.UNKNOWN if is_standard else _storage(declaration, scope)
    width, signedness = standard.integer_width(storage.fixed) or (32, "signless")
    if not declaration.cases:
        message = f"`{declaration.name.text}` needs at least one case"
        scope.error(Code.INVALID_VALUE, message, declaration.name.span)
    scope.check_distinct("case", (case.name for case in declaration.cases))
    cases = _cases(declaration, scope)
    low, high = standard.integer_bounds(width, signedness)
    low = 0 if declaration.is_flags else low
    for case in cases:
        if not low <= case.value < high:
            message = f"`{case.name}` is {case.value}, which is not between {low} and {high - 1}"
            scope.error(Code.INVALID_VALUE, message, case.span, help="use a wider storage type")
    _check_distinct(cases, width, declaration.is_flags, scope)
    separator = _separator(declaration, cases, scope) if declaration.is_flags else None
    return Enum(ref, tuple(cases), storage, width, separator, symbol.name.span, declaration.doc)


def _storage(declaration: tree.Enum, scope: Scope) -> Constraint:
    node = declaration.storage or tree.Name(declaration.name.span, "i32")
    storage = terms.constraint(node, scope)
    width, _ = standard.integer_width(storage.fixed) or (0, "")
    if 1 <= width <= 128 or storage.kind is Scalar.UNKNOWN:
        return storage
    message = "an enum is stored in one integer type of up to 128 bits, such as `i32`"
    scope.error(Code.WRONG_KIND, message, node.span)
    return terms.UNKNOWN


def _cases(declaration: tree.Enum, scope: Scope) -> list[Case]:
    cases: list[Case] = []
    earlier: dict[str, Expr] = {}
    highest = 0
    for node in declaration.cases:
        if node.name.text in earlier:
            continue
        if declaration.is_flags:
            value = 1 << highest.bit_length()
        else:
            value = cases[-1].value + 1 if cases else 0
        if node.value:
            inner = scope.naming(each.name for each in declaration.cases).but(variables=earlier)
            given = checking.expect(node.value, inner, Scalar.INT)
            if isinstance(given, e.Const) and isinstance(given.value, int):
                value = given.value
            elif given.kind is not Scalar.UNKNOWN:
                message = "a case's value is worked out from numbers and earlier cases"
                scope.error(Code.INVALID_VALUE, message, node.value.span)
        name, highest = node.name.text, max(highest, value)
        spelling = str(node.spelling.value) if node.spelling else name
        earlier[name] = fold.integer(value)
        cases.append(
            Case(name, case_name(name), spelling, value, node.name.span, node.doc, node.formerly)
        )
    return cases


def _check_distinct(cases: list[Case], width: int, is_flags: bool, scope: Scope) -> None:
    seen: dict[tuple[str, object], Case] = {}
    for case in cases:
        for code, aspect, key in (
            (Code.DUPLICATE_NAME, "spelling", case.spelling),
            (Code.INVALID_VALUE, "value", case.value % 2**width),
            (Code.PYTHON_NAME, "Python name", case.python_name),
        ):
            if aspect == "value" and is_flags and case.value.bit_count() == 1:
                continue  # as in MLIR, a bit prints under each of its names
            if (first := seen.setdefault((aspect, key), case)) is not case:
                message = f"`{first.name}` and `{case.name}` have the same {aspect}, `{key}`"
                see = [Label(first.span, "the other case")]
                scope.error(code, message, case.span, see=see, help="change one of them")
                break


def _separator(declaration: tree.Enum, cases: list[Case], scope: Scope) -> str:
    separator = str(declaration.separator.value) if declaration.separator else "|"
    if declaration.separator and separator.strip(" ") not in _SEPARATORS:
        message = "flags are separated by `,` or `|`, with or without spaces"
        scope.error(Code.INVALID_VALUE, message, declaration.separator.span)
        return "|"
    singles = (case.value for case in cases if case.value.bit_count() == 1)
    named_bits = functools.reduce(operator.or_, singles, 0)
    for case in cases:
        if case.value > 0 and case.value & ~named_bits:
            message = f"`{case.name}` holds a bit that no single flag stands for"
            scope.error(Code.INVALID_VALUE, message, case.span, help="give that bit a case")
        if any(separator.strip() in x or x != x.strip() or not x for x in case.spellings):
            message = f"the spelling of `{case.name}` could not be told apart in a list of flags"
            scope.error(Code.INVALID_VALUE, message, case.span)
    return separator
