"""The language's primitive operations, forwards and backwards."""

from __future__ import annotations

import builtins
import math
from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.expr import Primitive
from irdef.runtime import support

from . import _operators, _refs
from ._drafts import DraftValue
from ._refs import Ref, Undefined

if TYPE_CHECKING:
    from ._search import Search

_REDUCTIONS: dict[Primitive, Callable[[list[int]], int]] = {
    Primitive.SUM: sum, Primitive.PRODUCT: math.prod, Primitive.MIN: min, Primitive.MAX: max,
}  # fmt: skip


def apply(expr: e.Intrinsic, arguments: Sequence[Ref], search: Search) -> Ref:
    first, kind = arguments[0], expr.arguments[0].kind
    value = first.value

    def resize(length: int | None) -> bool:
        return length is not None and first.put(search.resized(value, length, kind))

    match expr.primitive:
        case Primitive.FAIL:
            raise Undefined
        case Primitive.TYPE_OF:
            return Ref(value.type, lambda new: first.put(DraftValue(new)))
        case Primitive.TYPES_OF:
            types = tuple(each.type for each in value)
            return Ref(types, lambda new: first.put(tuple(map(DraftValue, new))))
        case Primitive.LISTED:
            return listed(first)
        case Primitive.FLATTEN:
            return flattened(first, search)
        case Primitive.LEN:
            return Ref(len(value), resize)
        case Primitive.TRUTH if isinstance(value, int | float):
            return Ref(bool(value), lambda new: first.put(search.other(value, kind)))
        case Primitive.TRUTH:
            return Ref(bool(value), lambda new: resize(int(new)))
        case Primitive.ALL | Primitive.ANY:
            return _quantifier(first, expr.primitive is Primitive.ANY, search)
        case Primitive.SUM | Primitive.PRODUCT | Primitive.MIN | Primitive.MAX:
            if not value and expr.primitive in (Primitive.MIN, Primitive.MAX):
                raise Undefined(lambda: resize(1))
            total = support.reduce_sizes(_REDUCTIONS[expr.primitive], value)
            return Ref(
                total, lambda new: first.put(_reducing_to(new, expr.primitive, value, search))
            )
        case Primitive.ABS:
            return Ref(abs(value), first.put)
        case Primitive.SORTED:
            return Ref(tuple(sorted(value)), lambda new: first.put(tuple(search.shuffled(new))))
        case Primitive.REVERSED:
            return Ref(value[::-1], lambda new: first.put(new[::-1]))
        case Primitive.ZIP:
            return _zipped(expr, arguments, search)
        case Primitive.RANGE:
            return _range(arguments)
        case Primitive.SAME | Primitive.DISTINCT:
            return _alike(first, expr.primitive is Primitive.SAME, fold.item_kind(kind), search)
        case Primitive.SIZES:
            sizes = tuple(each if isinstance(each, int) else None for each in value)
            return Ref(sizes, lambda new: first.put(_mixed(new, search)))
        case Primitive.TO_INT:
            return Ref(int(value), lambda new: first.put(support.attempt(lambda: type(value)(new))))
        case Primitive.TO_FLOAT:
            return Ref(float(value), lambda new: first.put(round(new)))
        case Primitive.STARTS_WITH:
            prefix = arguments[1].value
            return Ref(value.startswith(prefix), lambda new: first.put(f"{prefix * new}x{value}"))
    if kind in (k.Scalar.REGION, k.Scalar.BLOCK) or k.category_of(kind) is k.Category.OP:
        return search.parts.primitive(expr.primitive, first, *(x.value for x in arguments[1:]))
    kinds = [each.kind for each in expr.arguments]
    return _operators.blind(_forwards(expr.primitive), arguments, kinds, search)


def _forwards(primitive: Primitive) -> Callable[..., Any]:
    """The function that generated code calls."""
    name = primitive.value.python or ""
    if name.endswith("()"):
        return lambda owner, *rest: attrgetter(name[1:-2])(owner)(*rest)
    if name.startswith("."):
        return attrgetter(name[1:])
    home = support if name.startswith("rt.") else builtins
    function: Callable[..., Any] = getattr(home, name.removeprefix("rt."))
    return function


def _mixed(sizes: Sequence[int | None], search: Search) -> tuple[object, ...]:
    return tuple(search.of_kind(k.ANY_VALUE) if size is None else size for size in sizes)


def listed(optional: Ref) -> Ref:
    return Ref(support.listed(optional.value), lambda new: optional.put(support.sole(new)))


def flattened(groups: Ref, search: Search) -> Ref:
    if not groups.value:
        return Ref((), lambda new: groups.put((new,)))
    return joined([(group, True) for group in _refs.members(groups)], search)


def joined(parts: Sequence[tuple[Ref, bool]], search: Search) -> Ref:
    """A list of single members and, where the flag is set, runs of them."""
    whole = tuple(each for ref, is_run in parts for each in (ref.value if is_run else [ref.value]))

    def write(wanted: Sequence[object]) -> bool:
        lengths = [len(ref.value) if is_run else 1 for ref, is_run in parts]
        for position in search.shuffled([i for i, (_, is_run) in enumerate(parts) if is_run]):
            lengths[position] = max(0, lengths[position] + len(wanted) - sum(lengths))
        if sum(lengths) != len(wanted):
            return False
        shares = zip(support.grouped(wanted, lengths), parts, strict=True)
        return _refs.put_each(
            (ref for ref, _ in parts), (new if is_run else new[0] for new, (_, is_run) in shares)
        )

    return Ref(whole, write)


def equalize(refs: Sequence[Ref], search: Search) -> bool:
    """Copy one value to the others: mostly the first or the longest, so that shapes are kept."""
    sources = sorted(refs, key=lambda ref: -len(ref.value) if isinstance(ref.value, tuple) else 0)
    is_ragged = len({len(ref.value) for ref in refs if isinstance(ref.value, tuple)}) > 1
    for source in sources if search.chance(0.85 if is_ragged else 0.5) else search.shuffled(refs):
        if _refs.put_each(refs, [source.value] * len(refs)):
            return True
    return False


def _quantifier(verdicts: Ref, decisive: bool, search: Search) -> Ref:
    old = verdicts.value

    def write(wanted: bool) -> bool:
        if wanted is not decisive:
            return verdicts.put((wanted,) * len(old)) or verdicts.put(old[:-1])
        return verdicts.put(_refs.replaced(old, search.random.randrange(len(old) or 1), wanted))

    return Ref(any(old) if decisive else all(old), write)


def _reducing_to(
    total: Any, primitive: Primitive, numbers: Sequence[Any], search: Search
) -> tuple[Any, ...]:
    """Numbers like these, with the given sum, product, least or greatest."""
    position = search.random.randrange(len(numbers) or 1)
    if total is None:
        return _refs.replaced(numbers, position, None)
    rest = [1 if each is None else each for each in _refs.replaced(numbers, position, None)]
    if primitive is Primitive.SUM:
        return _refs.replaced(rest, position, total - sum(rest) + 1)
    if primitive is Primitive.PRODUCT:
        if not math.prod(rest) or total % math.prod(rest):
            rest = [1] * len(rest)
        return _refs.replaced(rest, position, total // math.prod(rest))
    bound = max if primitive is Primitive.MIN else min
    return _refs.replaced([bound(each, total) for each in rest], position, total)


def _zipped(expr: e.Intrinsic, lists: Sequence[Ref], search: Search) -> Ref:
    def even_out() -> bool:
        length = len(search.random.choice(lists).value)
        pairs = zip(lists, expr.arguments, strict=True)
        return _refs.put_each(lists, [search.resized(a.value, length, b.kind) for a, b in pairs])

    def write(rows: Sequence[Sequence[object]]) -> bool:
        return _refs.put_each(lists, (tuple(row[i] for row in rows) for i in range(len(lists))))

    if len({len(each.value) for each in lists}) > 1:
        raise Undefined(even_out)
    return Ref(tuple(zip(*(each.value for each in lists), strict=True)), write)


def _range(bounds: Sequence[Ref]) -> Ref:
    numbers = support.attempt(lambda: range(*(bound.value for bound in bounds)))
    if numbers is None or numbers[_refs.LONGEST :]:
        raise Undefined(lambda: bounds[-1].put(1))
    stop = bounds[min(1, len(bounds) - 1)]
    return Ref(tuple(numbers), lambda new: stop.put(numbers.start + len(new) * numbers.step))


def _alike(items: Ref, is_same: bool, kind: k.Kind, search: Search) -> Ref:
    """`same` or `distinct`."""
    old, members = items.value, _refs.members(items)

    def write(wanted: bool) -> bool:
        if wanted is is_same:
            return equalize(members, search)
        repeats = [each for each in members if old.count(each.value) > 1]
        return any(each.put(search.other(each.value, kind)) for each in search.shuffled(repeats))

    return Ref(support.same(old) if is_same else len(set(old)) == len(old), write)
