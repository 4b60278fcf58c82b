"""`meaning`, and the statements that say when an op gives poison or is undefined."""

from __future__ import annotations

from collections.abc import Iterable

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import one_line
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import meaning as m
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Role
from irdef.model.meaning import Apply, Element, Known, Meaning, Operator, Term, Undefined, walk
from irdef.parser import tree

from ..expressions import meanings
from ..scope import Scope
from ..symbols import Symbol
from .op_details import assignments, target_field

_DIVISIONS = (Operator.FLOORDIV, Operator.MOD, Operator.TRUNCDIV, Operator.TRUNCREM)
_ZERO = Known(fold.integer(0))


def meaning_of(symbol: Symbol) -> Meaning | None:
    """A template's `poison if` and its kin count only for those of its ops that have a meaning."""
    values: dict[Field, Term] = {}
    text: list[str] = []
    for node, scope in assignments(symbol, "meaning"):
        field = target_field(node.target, scope, Role.RESULT)
        term = meanings.expect(node.value, scope, _sorts_for(field))
        _check_reads_no_result(term, node.value.span, scope)
        text.append(_text(node, scope))
        if field:
            values[field] = term
    provisos = list(symbol.ask.body(symbol).each(tree.Proviso))
    if not text:
        _check_needs_no_meaning(provisos)
        return None
    if not _is_whole(symbol, values, is_sure=len(text) == len(values)):
        return None
    poison, either_zero, undefined = [], [], []
    for proviso, outer in provisos:
        scope = outer.inside(symbol)
        test = meanings.condition(proviso.condition, scope)
        text.append(_text(proviso, scope))
        if proviso.keyword == "poison":
            poison.append(test)
            continue
        _check_reads_no_result(test, proviso.condition.span, scope)
        if proviso.keyword == "either_zero":
            either_zero.append(test)
        else:
            said = proviso.message.value if proviso.message else None
            undefined.append(
                Undefined(test, str(said or f"`{one_line(proviso.condition.span)}` holds"))
            )
    by_zero = _any(_divides_by_zero(each, set()) for each in values.values())
    others = (*(each.condition for each in undefined), *poison)
    covered = set(_alternatives(by_zero))
    if by_zero := _any([by_zero, *(_divides_by_zero(each, covered) for each in others)]):
        _check_reads_no_result(by_zero, symbol.name.span, Scope(symbol.module))
        undefined.insert(0, Undefined(by_zero, "division by zero"))
    results = (each for each in symbol.ask.fields(symbol).values() if each.role is Role.RESULT)
    ordered = {each: values[each] for each in results}
    return Meaning(ordered, tuple(poison), tuple(undefined), tuple(either_zero), tuple(text))


def _sorts_for(result: Field | None) -> m.Sort:
    """An integer becomes a float, and a float a complex number, but not the other way round."""
    sorts = meanings.sort_of(Element(result)) if result else m.NUMBER
    return m.NUMBER if m.COMPLEX in sorts else m.REAL if m.FLOAT in sorts else m.INT


def _text(node: tree.Statement, scope: Scope) -> str:
    """With the arguments of its template in place of their names."""
    text, source = node.span.text, node.span
    uses = [(each, bound) for name, bound in scope.generics.items() for each in source.words(name)]
    for use, bound in sorted(uses, key=lambda each: -each[0].start):
        written = scope.written(bound.name)
        written = f"({written})" if " " in written else written
        text = text[: use.start - source.start] + written + text[use.end - source.start :]
    return " ".join(text.split())


def _check_needs_no_meaning(provisos: Iterable[tuple[tree.Proviso, Scope]]) -> None:
    for proviso, scope in provisos:
        if not scope.is_shared:
            message = f"`{proviso.keyword} if` belongs to a meaning, but this op has none"
            scope.error(Code.MISPLACED, message, proviso.span, help="add `meaning result = ...;`")


def _is_whole(symbol: Symbol, values: dict[Field, Term], is_sure: bool) -> bool:
    for field in symbol.ask.fields(symbol).values():
        if field.role is Role.ATTRIBUTE:
            continue
        if not field.is_value or field.arity is not Arity.ONE:
            message = f"an op with a meaning has only single values, and `{field.name}` is not one"
        elif field.role is Role.RESULT and field not in values:
            message = f"`{symbol.name.text}` gives no meaning to its result `{field.name}`"
        else:
            continue
        if is_sure and symbol.ask.body(symbol).is_whole:
            Scope(symbol.module).error(Code.MISPLACED, message, symbol.name.span)
        return False
    return is_sure


def _check_reads_no_result(term: Term, span: Span, scope: Scope) -> None:
    if any(isinstance(x, Element) and x.field.role is Role.RESULT for x in walk(term)):
        message = "only `poison if` can read a result, and not to divide by it"
        scope.error(Code.MISPLACED, message, span)


def _divides_by_zero(term: Term, covered: set[Term]) -> Term | None:
    """When computing the term does, or None if it never does."""
    if not isinstance(term, Apply):
        return None
    first, *rest = term.arguments
    found = [_divides_by_zero(each, covered) for each in term.arguments]
    opposite = Apply(Operator.NOT, (first,))
    paths: dict[Operator, list[Term]] = {
        Operator.AND: [first],
        Operator.OR: [opposite],
        Operator.CHOOSE: [first, opposite],
    }
    for index, path in enumerate(paths.get(term.operator, ()), 1):
        if inner := found[index]:
            found[index] = Apply(Operator.AND, (path, inner))
    if term.operator in _DIVISIONS and not _is_never_zero(rest[0]):
        found.append(Apply(Operator.EQ, (rest[0], _ZERO)))
    return _any(each for each in found if each not in covered)


def _alternatives(test: Term | None) -> list[Term]:
    if isinstance(test, Apply) and test.operator is Operator.OR:
        return [each for side in test.arguments for each in _alternatives(side)]
    return [test] if test else []


def _is_never_zero(term: Term) -> bool:
    match term:
        case Known(e.Const(_, value)):
            return bool(value)
        case Apply(Operator.SHL, (shifted, _)):
            return _is_never_zero(shifted)
    return False


def _any(tests: Iterable[Term | None]) -> Term | None:
    found: Term | None = None
    for each in dict.fromkeys(filter(None, tests)):
        found = Apply(Operator.OR, (found, each)) if found else each
    return found
