"""How an op's operands, results, regions or successors are shared out among its fields."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from .._errors import VerifyError
from .._operation import Operation
from .._summaries import counted
from .._uniqued import Type
from .building import sequence
from .errors import shown
from .lists import flatten, grouped, mixed, slices_for, ungroup, unmix

if TYPE_CHECKING:
    from .._uniqued import Attribute
    from .fields import Field

Integers = dict[str, tuple[int, ...]]
"""By the name of the attribute that holds them, the numbers that follow from some values."""

_Cuts = Sequence[int | slice]


class Layout:
    """Without an attribute that holds their sizes, the fields that vary all have one length."""

    def __init__(
        self,
        noun: str,
        fields: Sequence[Field[Any, Any]],
        is_sized: bool = False,
        items: Callable[[Any], Any] | None = None,
    ) -> None:
        self.fields = fields
        self.sizes = f"{noun}SegmentSizes" if is_sized else None
        self.items = items or attrgetter(f"_{noun}s")
        self._noun = noun
        self._singles = sum(field.arity == "one" for field in fields)
        self._varying = len(fields) - self._singles
        self.is_fixed = not (self._varying or is_sized)
        self.is_one_list = not is_sized and [each.arity for each in fields] == ["variadic"]
        self.restricted = [
            (position, field, field.constraint.test)
            for position, field in enumerate(fields)
            if field.companion or field.constraint.where or field.constraint.classes != (Type,)
        ]
        self._cuts: dict[object, _Cuts] = {}

    def cuts(self, count: int, attributes: Mapping[str, Any]) -> _Cuts:
        """The index or the slice of each field. Raises `VerifyError` if there are none."""
        if self.sizes is None:
            cuts = self._cuts.get(count)
            return self._cut(self._cuts, count, count, None) if cuts is None else cuts
        attribute = attributes.get(self.sizes)
        known = attribute.context._constants if attribute else {}
        key = self, attribute, count
        return known.get(key) or self._cut(known, key, count, attribute)

    def _cut(self, known: dict[Any, Any], key: object, count: int, stored: Any) -> _Cuts:
        sizes = self._stored_sizes(stored) if self.sizes else self._equal_sizes(count)
        slices = slices_for(count, sizes, f"`{self.sizes}`", self._noun)
        pairs = zip(self.fields, slices, strict=True)
        cuts = known[key] = [cut.start if field.arity == "one" else cut for field, cut in pairs]
        return cuts

    def _equal_sizes(self, count: int) -> Sequence[int]:
        each, rest = divmod(count - self._singles, self._varying or 1)
        has_optional = any(field.arity == "optional" for field in self.fields)
        most = 1 if has_optional else count if self._varying else 0
        if rest or not 0 <= each <= most:
            fixed = counted(self._singles, self._noun)
            if each < 0 or each > most:
                limit = f"at most {counted(self._singles + most * self._varying, self._noun)}"
                wanted = fixed if not self._varying else f"at least {fixed}" if each < 0 else limit
            else:
                wanted = f"{fixed} and {self._varying} lists of one length"
            raise VerifyError(f"needs {wanted}, but has {count}")
        return [1 if field.arity == "one" else each for field in self.fields]

    def _stored_sizes(self, attribute: Attribute | None) -> Sequence[int]:
        sizes = attribute.context._core.sizes_of(attribute) if attribute else None
        if sizes is None or len(sizes) != len(self.fields):
            wanted = f"an `array<i32>` of {counted(len(self.fields), 'size')}"
            actual = "is missing" if attribute is None else f"is {shown(attribute)}"
            raise VerifyError(f"`{self.sizes}` must be {wanted}, but {actual}")
        for position, (field, size) in enumerate(zip(self.fields, sizes, strict=True)):
            if (field.arity == "one" and size != 1) or (field.arity == "optional" and size > 1):
                wanted = "1" if field.arity == "one" else "0 or 1"
                message = f"size #{position} of `{self.sizes}` must be {wanted}, but is {size}"
                raise VerifyError(message)
        return sizes

    def split(self, items: Sequence[Any], attributes: Mapping[str, Any]) -> list[Any]:
        """For each field, its one item or a flat tuple of them."""
        return list(map(tuple(items).__getitem__, self.cuts(len(items), attributes)))

    def groups(self, values: Sequence[Any], integers: Integers) -> list[Sequence[Any]]:
        """For each field, its items, given what its accessor would return."""
        groups: list[Sequence[Any]] = []
        for position, field in enumerate(self.fields):
            value = values[position]
            if field.arity == "one":
                value = (value,)
            elif field.arity == "mixed":
                value, integers[field.companion] = unmix(value, field.bits)
            elif field.arity == "groups":
                value, integers[field.companion] = ungroup(value)
            elif type(value) is not tuple:
                is_list = field.arity == "variadic"
                value = sequence(value) if is_list else () if value is None else (value,)
            groups.append(value)
        if self.sizes:
            integers[self.sizes] = tuple(map(len, groups))
        elif self._varying > 1:
            sizes = list(map(len, groups))
            if self._equal_sizes(sum(sizes)) != sizes:
                raise VerifyError(f"its lists of {self._noun}s must all have one length")
        return groups

    def join(self, values: Sequence[Any], integers: Integers) -> tuple[Any, ...]:
        return tuple(values) if self.is_fixed else flatten(self.groups(values, integers))

    def getter(self, position: int) -> Callable[[Operation], Any]:
        field, items_of, cuts = self.fields[position], self.items, self.cuts

        known, sizes, singles = self._cuts, self.sizes, self._singles

        def get(op: Operation) -> Any:
            items = items_of(op)
            if sizes is None:
                found = known.get(len(items))
            else:
                found = op._context._constants.get((self, op._attributes.get(sizes), len(items)))
            return items[(found or cuts(len(items), op._attributes))[position]]

        def get_fixed(op: Operation) -> Any:
            try:
                return items_of(op)[position]
            except IndexError:
                return get(op)  # which says what is wrong

        def get_operand(op: Operation) -> Any:
            try:
                return op._operands[position]
            except IndexError:
                return get(op)

        def get_region(op: Operation) -> Any:
            try:
                return op._regions[position]
            except IndexError:
                return get(op)

        def get_counted(op: Operation) -> Any:
            items, counts = items_of(op), []
            rest = len(items) - singles
            for each in self.fields:
                formula = each.formula
                count = formula.of(op) if formula else 0
                counts.append(1 if each.arity == "one" else count if formula else None)
                rest -= count
            start = size = 0
            for count in counts[: position + 1]:
                start += size
                size = max(rest, 0) if count is None else count
            if field.arity == "one" and start >= len(items):
                raise VerifyError(f"its region has no argument for `{field.name}`")
            return items[start] if field.arity == "one" else items[start : start + size]

        if field.role == "argument" and self._varying > 1:
            return get_counted
        if field.arity in ("mixed", "groups", "optional"):
            return lambda op: shaped(field, get(op), op._attributes)
        is_at_start = all(each.arity == "one" for each in self.fields[: position + 1])
        if is_at_start:
            return {"operand": get_operand, "region": get_region}.get(field.role, get_fixed)
        return items_of if self.is_one_list else get


def shaped(field: Field[Any, Any], items: Any, attributes: Mapping[str, Any]) -> Any:
    """What an accessor returns, given what `split` does."""
    if field.arity == "optional":
        return items[0] if items else None
    if field.arity not in ("mixed", "groups"):
        return items
    integers = getattr(attributes.get(field.companion), "values", None)
    if integers is None:
        raise VerifyError(f"attribute `{field.companion}` must be an array of integers")
    return (
        mixed(items, integers, field.bits) if field.arity == "mixed" else grouped(items, integers)
    )
