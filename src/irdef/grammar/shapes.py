"""Which fields can be present, and how long, together: as far as the rules plainly say."""

from __future__ import annotations

import functools
import itertools
from collections.abc import Iterator, Mapping, Sequence

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Item, Op, Phase, Role, Segments
from irdef.model.expr import Expr, Primitive
from irdef.model.fold import OPERATORS

from .nodes import MOST_ITEMS, Budget, Has, Picks

_Sizes = Mapping[Field, int]
_LONGEST = 8  # a rule that wants a longer list is not understood
_MOST_TRIES = 5_000


class Shapes:
    def __init__(self, owner: Op | Item, budget: Budget) -> None:
        self._budget = budget
        self._rules = [rule.condition for rule in owner.rules if rule.phase is not Phase.VALIDATE]
        self._tied = _tied(owner)
        self._readers: dict[Field, list[Expr]] = {}  # of the fields whose sizes matter
        for rule in self._rules:
            for field in filter(_largest, e.fields_in(rule)):
                self._readers.setdefault(field, []).append(rule)
        for field in filter(_largest, itertools.chain(*self._tied)):
            self._readers.setdefault(field, [])
        self._solved = functools.cache(self._solve)

    def completed(self, picks: Picks) -> Picks | None:
        """The picks, with any more that the rules call for. None if no valid IR has them."""
        self._budget.spend(len(self._readers))
        more = self._solved(tuple(tuple(_sizes(field, picks)) for field in self._readers))
        return None if more is None else {**more, **picks}

    def _solve(self, choices: Sequence[Sequence[int]]) -> Picks | None:
        if any(_truth(rule, {}) is False for rule in self._rules):
            return None
        fields = list(self._readers)
        pending: list[_Sizes] = [{}]
        for _ in range(_MOST_TRIES):
            if not pending:
                return None
            sizes = pending.pop()
            if sizes and not self._allows(sizes, fields[len(sizes) - 1]):
                continue
            if len(sizes) == len(fields):
                return {
                    Has(field, least): size >= least
                    for field, size in sizes.items()
                    for least in range(1, MOST_ITEMS + 1)
                }
            field = fields[len(sizes)]
            pending += ({**sizes, field: size} for size in reversed(choices[len(sizes)]))
        return {}

    def _allows(self, sizes: _Sizes, newest: Field) -> bool:
        self._budget.spend(1 + len(self._readers[newest]))
        return all(_truth(rule, sizes) is not False for rule in self._readers[newest]) and all(
            len({sizes[each] for each in some if each in sizes}) <= 1 for some in self._tied
        )


def _tied(owner: Op | Item) -> list[list[Field]]:
    if isinstance(owner, Item):
        return []
    return [
        [field for field in owner.having(role) if field.arity is not Arity.ONE]
        for role in (Role.OPERAND, Role.RESULT)
        if owner.segments[role] is Segments.EQUAL
    ]


def _largest(field: Field) -> int:
    """0 for a field whose size says nothing of its value."""
    if field.default is None and field.arity in (Arity.OPTIONAL, Arity.FLAG):
        return 1
    is_list = field.role is Role.PARAMETER and isinstance(field.kind, k.ListKind)
    return _LONGEST if field.arity is Arity.VARIADIC or (is_list and field.is_required) else 0


def _sizes(field: Field, picks: Picks) -> Iterator[int]:
    for size in range(_largest(field) + 1):
        holds = ((Has(field, least), size >= least) for least in range(1, MOST_ITEMS + 1))
        if all(picks.get(has, value) == value for has, value in holds):
            yield size


def _length(items: Expr, sizes: _Sizes) -> int | None:
    match e.bare(items):
        case e.FieldRef(_, field) if _largest(field) > 1:
            return sizes.get(field)
        case e.Intrinsic(_, Primitive.LISTED, (e.FieldRef(_, field),)):
            return sizes.get(field)
        case e.Intrinsic(_, Primitive.TYPES_OF, (source,)) | e.Comprehension(_, _, _, source, None):
            return _length(source, sizes)
        case e.Items(_, parts):
            return _sum([_length(p.items, sizes) if isinstance(p, e.Spread) else 1 for p in parts])
        case e.Binary(k.ListKind(), "+", left, right):
            return _sum([_length(left, sizes), _length(right, sizes)])
    return None


def _sum(numbers: list[int | None]) -> int | None:
    return None if None in numbers else sum(filter(None, numbers))


def _number(value: Expr, sizes: _Sizes) -> int | None:
    match e.bare(value):
        case e.Const(_, int(number)) if number < _LONGEST:
            return number
        case e.Intrinsic(_, Primitive.LEN, (items,)):
            return _length(items, sizes)
    return _truth(value, sizes) if value.kind is k.Scalar.BOOL else None


def _truth(condition: Expr, sizes: _Sizes) -> bool | None:
    """None if it depends on more than the sizes."""
    match e.bare(condition):
        case e.Unary(_, "not", inner):
            truth = _truth(inner, sizes)
            return None if truth is None else not truth
        case e.Logic(_, word, operands):
            truths, decisive = [_truth(each, sizes) for each in operands], word == "or"
            return decisive if decisive in truths else None if None in truths else not decisive
        case e.Intrinsic(_, Primitive.TRUTH, (inner,)):
            return _truth(inner, sizes)
        case e.FieldRef(_, field) if field in sizes:
            is_plain = field.is_value or field.arity is not Arity.OPTIONAL
            return sizes[field] > 0 if is_plain or not sizes[field] else None
        case e.Compare(_, sign, left, right) if sign in OPERATORS:
            return _compared(sign, e.bare(left), e.bare(right), sizes)
    length = _length(condition, sizes)
    return None if length is None else length > 0


def _compared(sign: str, left: Expr, right: Expr, sizes: _Sizes) -> bool | None:
    if right == e.NONE and isinstance(left, e.FieldRef) and left.field in sizes:
        return (sizes[left.field] == 0) == (sign == "==")
    if isinstance(left.kind, k.ListKind) and sign in ("==", "!="):
        lengths = _length(left, sizes), _length(right, sizes)
        return sign == "!=" if None not in lengths and lengths[0] != lengths[1] else None
    one, other = _number(left, sizes), _number(right, sizes)
    return None if one is None or other is None else bool(OPERATORS[sign](one, other))
