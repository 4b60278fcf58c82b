"""Enums and sets of flags."""

from __future__ import annotations

import functools
import operator
from collections.abc import Mapping

import attrs

from irdef.diagnostics import Code, Label, Span
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, EnumSpelling, EnumStyle, View
from irdef.model.definitions import Case, Enum
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Kind, Scalar
from irdef.model.naming import case_name
from irdef.parser import tree

from ..expressions import checking, combinators, standard, terms
from ..scope import Scope
from ..symbols import Sort, Symbol, World
from . import classes

_SEPARATORS = (",", "|")


def enum_of(symbol: Symbol) -> Enum:
    declaration: tree.Enum = symbol.declaration
    empty = Enum(classes.ref_of(symbol), (), terms.UNKNOWN, 64, None, declaration.name.span)
    return symbol.once("enum", lambda: _resolve(declaration, empty, Scope(symbol.module)), empty)


def enum_for(kind: Kind, world: World) -> Enum | None:
    """The enum whose cases may be named bare where something of this kind is expected."""
    item = kind.item if isinstance(kind, k.OptionalKind) else kind
    ref = k.sole_class(item)
    return enum_of(world.classes[ref]) if ref and k.is_enum(item) else None


@functools.lru_cache(maxsize=64)
def case_values(enum: Enum) -> Mapping[str, Expr]:
    kind = k.Instance((enum.ref,))
    return {case.name: e.EnumCase(kind, enum, case) for case in enum.cases}


def is_case_path(path: str, scope: Scope) -> bool:
    symbol = scope.module.find(Sort.ENUM, path.rpartition(".")[0])
    return symbol is not None and symbol.sort is Sort.ENUM


def constraint_of(symbol: Symbol) -> Constraint:
    enum = enum_of(symbol)
    kind = k.Instance((enum.ref,))
    base = combinators.of_kind(kind, symbol.name.text, EnumSpelling(enum, EnumStyle.PARAMETER))
    if enum.separator is None:
        return base
    # Python lets a set of flags hold bits that have no name.
    is_named = fold.compare("!=", _stored_case(enum, e.Subject(kind)), e.NONE)
    return attrs.evolve(base, test=fold.logic("and", [base.test, is_named]))


def unquoted(flags: Constraint, span: Span, scope: Scope) -> Constraint:
    enum = enum_for(flags.kind, scope.world)
    if enum is None or enum.separator is None:
        scope.error(Code.WRONG_KIND, f"`Unquoted` takes flags, not `{flags.text}`", span)
        return terms.UNKNOWN
    return attrs.evolve(flags, spelling=EnumSpelling(enum, EnumStyle.BARE))


def _stored_case(enum: Enum, stored: Expr) -> Expr:
    return e.StoredCase(k.OptionalKind(k.Instance((enum.ref,))), enum, stored)


def as_attribute(cases: Constraint, enum: Enum, world: World) -> Constraint:
    """An op holds an enum as an integer attribute."""
    storage = enum.storage if enum.storage.fixed else standard.constraint(world, "I32")
    kind = k.Instance((standard.ref(world, Sort.ATTRIBUTE, "integer"),))
    attribute = e.Subject(kind)
    case = _stored_case(enum, e.Member(Scalar.INT, attribute, "value"))
    tests = [
        e.IsA(Scalar.BOOL, attribute, kind),
        combinators.satisfies(e.Member(k.ANY_TYPE, attribute, "type"), storage),
        combinators.satisfies(case, cases),
    ]
    member = e.Narrow(cases.kind, e.Subject(cases.kind))
    number = e.Intrinsic(Scalar.INT, Primitive.TO_INT, (member,))
    wrap = standard.make(
        world, Sort.ATTRIBUTE, "integer", value=number, type=storage.fixed or e.UNKNOWN
    )
    is_bare = cases.spelling == EnumSpelling(enum, EnumStyle.BARE)
    spelling = EnumSpelling(enum, EnumStyle.BARE if is_bare else EnumStyle.OP_ATTRIBUTE)
    view = View(cases.kind, e.Narrow(cases.kind, case), wrap, spelling, (cases.test,))
    return Constraint(kind, fold.logic("and", tests), cases.text, view=view, size=cases.size)


def _resolve(declaration: tree.Enum, empty: Enum, scope: Scope) -> Enum:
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
    _check_distinct(cases, width, scope)
    separator = _separator(declaration, cases, scope) if declaration.is_flags else None
    return Enum(empty.ref, tuple(cases), storage, width, separator, empty.span, declaration.doc)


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
        cases.append(Case(name, case_name(name), spelling, value, node.name.span, node.doc))
    return cases


def _check_distinct(cases: list[Case], width: int, scope: Scope) -> None:
    seen: dict[tuple[str, object], Case] = {}
    for case in cases:
        for code, aspect, key in (
            (Code.DUPLICATE_NAME, "spelling", case.spelling),
            (Code.INVALID_VALUE, "value", case.value % 2**width),
            (Code.PYTHON_NAME, "Python name", case.python_name),
        ):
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
        spelling = case.spelling
        if separator.strip() in spelling or spelling != spelling.strip() or not spelling:
            message = f"the spelling of `{case.name}` could not be told apart in a list of flags"
            scope.error(Code.INVALID_VALUE, message, case.span)
    return separator
