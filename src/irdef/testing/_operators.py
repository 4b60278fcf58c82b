"""Arithmetic and comparisons, forwards and backwards."""

from __future__ import annotations

import functools
from collections.abc import Callable, Sequence
from enum import Flag
from typing import TYPE_CHECKING, Any

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.runtime import support

from . import _primitives, _refs
from ._drafts import Draft, DraftBlock, DraftRegion, DraftValue
from ._refs import Opaque, Ref, Undefined

if TYPE_CHECKING:
    from ._search import Search

_OPERATORS = fold.OPERATORS | {"in": lambda a, b: a in b, "not in": lambda a, b: a not in b}
_OPPOSITES = {"==": "!=", "<": ">=", "<=": ">", "in": "not in"}
_OPPOSITES |= {other: one for one, other in _OPPOSITES.items()}
_TRIES = 24


def blind(
    function: Callable[..., Any], arguments: Sequence[Ref], kinds: Sequence[k.Kind], search: Search
) -> Ref:
    """What cannot be run backwards, such as a hook, is tried with other arguments."""
    values = [argument.value for argument in arguments]
    if any(map(_is_draft, values)):
        raise Opaque

    def retry(accepts: Callable[[Any], bool]) -> bool:
        for _ in range(_TRIES if arguments else 0):
            search.fuel.spend()
            position = search.random.randrange(len(arguments))
            other = search.other(values[position], kinds[position])
            try:
                result = function(*_refs.replaced(values, position, other))
            except support.UNDEFINED:
                continue
            if accepts(result) and arguments[position].put(other):
                return True
        return False

    try:
        value = function(*values)
    except support.UNDEFINED:
        raise Undefined(lambda: retry(lambda _: True)) from None
    return Ref(
        value,
        lambda wanted: retry(lambda each: each == wanted) or retry(lambda each: each != value),
    )


def _is_draft(value: object) -> bool:
    if isinstance(value, tuple):
        return any(map(_is_draft, value))
    return isinstance(value, Draft | DraftBlock | DraftRegion | DraftValue)


def binary(expr: e.Binary, left: Ref, right: Ref, search: Search) -> Ref:
    def compute(one: Any, other: Any) -> Any:
        if isinstance(expr.kind, k.ListKind):
            return support.repeat(one, other)
        if expr.kind in (k.Scalar.FLOAT, k.Scalar.STRING):
            return _OPERATORS[expr.operator](one, other)
        return support.compute_size(one, expr.operator, other)

    def solve(side: Ref, wanted: int, known: int) -> bool:
        search.fuel.spend()
        guesses = [wanted - known, wanted + known, known - wanted, wanted * known]
        guesses += [wanted // (known or 1), known // (wanted or 1), *range(1, 65), 0]
        if expr.operator == "%" and side is left and known and left.value is not None:
            up = left.value + (wanted - left.value) % known
            guesses[:0] = [up] if search.chance(0.7) else [up - known]
        for guess in guesses:
            pair = (guess, known) if side is left else (known, guess)
            if support.attempt(functools.partial(compute, *pair)) == wanted and side.put(guess):
                return True
        return False

    def write(wanted: Any) -> bool:
        is_trivial = expr.operator == "*" and 1 in (left.value, right.value) and search.chance(0.5)
        for side, other in () if is_trivial else search.shuffled([(left, right), (right, left)]):
            is_exact = isinstance(wanted, int) and isinstance(other.value, int)
            if is_exact and solve(side, wanted, other.value):
                return True
        if expr.operator == "*" and isinstance(wanted, int) and wanted:
            factor = search.random.choice([n for n in range(1, 257) if not wanted % n])
            return _refs.put_each(search.shuffled([left, right]), (factor, wanted // factor))
        return forward.put(wanted)

    forward = blind(compute, [left, right], [expr.left.kind, expr.right.kind], search)
    return Ref(forward.value, write)


def compare(expr: e.Compare, left: Ref, right: Ref, search: Search) -> Ref:
    def write(wanted: bool) -> bool:
        word = expr.operator if wanted else _OPPOSITES[expr.operator]
        if word == "==":
            return _primitives.equalize([right, left], search)
        moves = _moves(word, expr, left, right, search)
        return any(side.put(new()) for side, new in search.shuffled(moves))

    try:
        return Ref(_OPERATORS[expr.operator](left.value, right.value), write)
    except TypeError:
        raise Undefined(lambda: (left if left.value is None else right).put(1)) from None


def _past(bound: Any, step: int, search: Search) -> Any:
    """What lies next to a power of two, such as a width, is likely to be another."""
    if step and bound in (8, 16, 32, 64) and search.chance(0.8):
        return bound * 2 if step > 0 else bound // 2
    return bound + step


def _moves(
    word: str, expr: e.Compare, left: Ref, right: Ref, search: Search
) -> list[tuple[Ref, Callable[[], object]]]:
    """The changes to either side that would make a comparison true."""
    one, other = left.value, right.value
    if word[0] in "<>" and not isinstance(one, str):
        gap = (len(word) == 1) + search.random.choice((0, 0, 1, 2))
        step = gap if word[0] == ">" else -gap
        return [
            (left, lambda: _past(other, step, search)),
            (right, lambda: _past(one, -step, search)),
        ]
    if word in ("in", "not in") and isinstance(other, Flag):
        return [(right, lambda: other | one if word == "in" else other & ~one)]
    if word == "in" and isinstance(other, str):
        return [(right, lambda: f"{other}{one}{other}")]
    if word == "in":
        position = search.random.randrange(len(other) or 1)
        return [
            (left, lambda: other[position] if other else one),
            (right, lambda: _refs.replaced(other, position, one)),
        ]
    redraw = (left, lambda: search.other(one, expr.left.kind))
    if word == "not in" and isinstance(other, tuple):
        kind = fold.item_kind(expr.right.kind)
        return [
            redraw,
            (right, lambda: tuple(search.other(x, kind) if x == one else x for x in other)),
        ]
    return [redraw, (right, lambda: search.other(other, expr.right.kind))]
