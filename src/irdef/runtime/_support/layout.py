"""How an op's operands, results, regions or successors are shared out among its fields."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Sized
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, TypeVar

from .._errors import VerifyError
from .._plain import plain
from .._summaries import counted
from .._values import Value
from .building import sequence
from .rules import shown

if TYPE_CHECKING:
    from .._context import Context
    from .._operation import Operation
    from .._uniqued import Attribute

T = TypeVar("T")

DYNAMIC = -(2**63)  # where a mixed list's integers leave room for a value, as in MLIR


class Layout:
    """`arities` has `1`, `?` or `*` for each field. Without an attribute that holds their sizes,
    the fields that vary all have one length."""

    def __init__(self, noun: str, arities: str, sizes: str | None = None) -> None:
        self._noun = noun
        self._arities = arities
        self._sizes = sizes
        self._fixed = arities.count("1")
        self._varying = len(arities) - self._fixed
        self._equal_cuts: dict[object, Any] = {}

    def split(self, items: Sequence[T], attributes: Mapping[str, Any]) -> list[tuple[T, ...]]:
        """The items of each field. Raises `VerifyError` if they cannot be shared out."""
        attribute = attributes.get(self._sizes) if self._sizes else None
        known = self._equal_cuts if attribute is None else attribute.context._constants
        key = self, attribute, len(items)
        cuts = known.get(key)
        if cuts is None:
            if self._sizes is None:
                sizes = self._equal_sizes(len(items))
            else:
                sizes = self._stored_sizes(self._sizes, attribute)
            cuts = known[key] = _cuts(len(items), sizes, f"`{self._sizes}`", self._noun)
        whole = tuple(items)
        return [whole[cut] for cut in cuts]

    def _equal_sizes(self, count: int) -> Sequence[int]:
        each, rest = divmod(count - self._fixed, self._varying or 1)
        most = 1 if "?" in self._arities else count if self._varying else 0
        if rest or not 0 <= each <= most:
            fixed = counted(self._fixed, self._noun)
            if each < 0 or each > most:
                limit = f"at most {counted(self._fixed + most * self._varying, self._noun)}"
                wanted = fixed if not self._varying else f"at least {fixed}" if each < 0 else limit
            else:
                wanted = f"{fixed} and {self._varying} lists of one length"
            raise VerifyError(f"needs {wanted}, but has {count}")
        return [1 if arity == "1" else each for arity in self._arities]

    def _stored_sizes(self, name: str, attribute: Attribute | None) -> Sequence[int]:
        sizes = attribute.context._core.sizes_of(attribute) if attribute else None
        if sizes is None or len(sizes) != len(self._arities):
            wanted = f"an `array<i32>` of {counted(len(self._arities), 'size')}"
            actual = "is missing" if attribute is None else f"is {shown(attribute)}"
            raise VerifyError(f"`{name}` must be {wanted}, but {actual}")
        for position, (arity, size) in enumerate(zip(self._arities, sizes, strict=True)):
            if (arity == "1" and size != 1) or (arity == "?" and size > 1):
                wanted = "1" if arity == "1" else "0 or 1"
                raise VerifyError(f"size #{position} of `{name}` must be {wanted}, but is {size}")
        return sizes

    def record(
        self, groups: Sequence[Sized], attributes: dict[str, Any], context: Context
    ) -> dict[str, Any]:
        """The attributes, with all that is needed to tell these groups apart again."""
        sizes = [len(group) for group in groups]
        if self._sizes is None:
            if list(self._equal_sizes(sum(sizes))) != sizes:
                raise VerifyError(f"its lists of {self._noun}s must all have one length")
            return attributes
        key = self, *sizes
        stored = context._constants.get(key)
        if stored is None:
            stored = context._constants[key] = context._core.sizes(sizes, context)
        if attributes.get(self._sizes, stored) is not stored:
            raise VerifyError(f"`{self._sizes}` is {attributes[self._sizes]}, but must be {stored}")
        return {**attributes, self._sizes: stored}

    def record_empty(self, attributes: dict[str, Any], context: Context) -> dict[str, Any]:
        return self.record([()] * len(self._arities), attributes, context)

    def assign(self, op: Operation, position: int, values: Iterable[Value[Any]]) -> None:
        """Replace the operands of one field."""
        try:
            groups = self.split(op._operands, op._attributes)
            groups[position] = sequence(values)
            others = {name: each for name, each in op._attributes.items() if name != self._sizes}
            attributes = self.record(groups, others, op._context)
        except VerifyError as error:
            raise error.blame(op.name, op.location) from None
        op._set_operands(flatten(groups))
        op._set_attributes(attributes)


def _cuts(count: int, sizes: Sequence[int], name: str, noun: str) -> list[slice]:
    if min(sizes, default=0) < 0:
        raise VerifyError(f"{name} cannot hold a negative size")
    if sum(sizes) != count:
        raise VerifyError(f"{name} adds up to {sum(sizes)}, for {counted(count, noun)}")
    return [slice(start, end) for start, end in pairwise(accumulate(sizes, initial=0))]


def flatten(groups: Iterable[Iterable[T]]) -> tuple[T, ...]:
    return tuple([item for group in groups for item in group])


def listed(item: T | None) -> tuple[T, ...]:
    return () if item is None else (item,)


def sole(items: Sequence[T]) -> T | None:
    return items[0] if items else None


def grouped(items: Sequence[T], sizes: Sequence[int]) -> tuple[tuple[T, ...], ...]:
    cuts = _cuts(len(items), sizes, f"the list of sizes {list(sizes)}", "operand")
    return tuple([tuple(items[cut]) for cut in cuts])


def ungroup(groups: Iterable[Iterable[T]]) -> tuple[tuple[T, ...], tuple[int, ...]]:
    """The items of some groups, and the size of each group."""
    frozen = [sequence(group) for group in sequence(groups)]
    return flatten(frozen), tuple(map(len, frozen))


def mixed(values: Sequence[T], integers: Sequence[int]) -> tuple[int | T, ...]:
    if integers.count(DYNAMIC) != len(values):
        wanted = counted(integers.count(DYNAMIC), "value")
        raise VerifyError(f"a list of indices leaves room for {wanted}, but has {len(values)}")
    rest = iter(values)
    return tuple([next(rest) if integer == DYNAMIC else integer for integer in integers])


def unmix(items: Iterable[int | T]) -> tuple[tuple[T, ...], tuple[int, ...]]:
    """The values of a mixed list, and its integers with room for those."""
    frozen = [item if isinstance(item, Value) else plain(item) for item in sequence(items)]
    if any(type(item) is int and not DYNAMIC < item < -DYNAMIC for item in frozen):
        raise VerifyError("an integer in a list of indices must fit in 63 bits and a sign")
    values = tuple([item for item in frozen if not isinstance(item, int)])
    return values, tuple([item if isinstance(item, int) else DYNAMIC for item in frozen])
