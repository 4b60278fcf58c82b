"""What the expressions of a spec compile to, where Python has no word for it."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Iterable, Sequence
from struct import pack
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, overload

from .._effects import Effect, EffectKind
from .._errors import VerifyError
from .._interfaces import OpInterface, offers
from .._operation import Operation
from .._symbols import find_symbol
from .._values import Value
from .errors import UNDEFINED, shown

if TYPE_CHECKING:
    from .._block import Block
    from .._region import Region
    from .._uniqued import Attribute, Type

T = TypeVar("T")
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
Ty = TypeVar("Ty", bound="Type")

_MAX_LENGTH = 2**24  # of a list or, in bits, a number that an expression makes


def _power(base: int, exponent: int) -> int:
    if exponent < 0 or (abs(base) > 1 and base.bit_length() * exponent > 2 * _MAX_LENGTH):
        raise VerifyError(f"{shown(base)} cannot be raised to the power of {shown(exponent)}")
    return int(base**exponent)


def _shift(number: int, bits: int) -> int:
    return number * _power(2, bits)


_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add, "-": operator.sub, "*": operator.mul, "//": operator.floordiv,
    "%": operator.mod, "&": operator.and_, "|": operator.or_, "^": operator.xor,
    ">>": operator.rshift, "<<": _shift, "**": _power,
}  # fmt: skip


def compute(left: int, word: str, right: int) -> int:
    """Arithmetic in which no number outgrows the memory."""
    return _OPERATORS[word](left, right)


def compute_size(left: int | None, word: str, right: int | None) -> int | None:
    """Likewise, and `?` spreads."""
    return None if left is None or right is None else _OPERATORS[word](left, right)


def byte_length(text: str) -> int:
    # `replace` gives one byte for a surrogate, which is what an escaped byte stood for.
    return len(text.encode("utf-8", "replace"))


def reduce_sizes(reduce: Callable[[list[int]], int], sizes: Sequence[int | None]) -> int | None:
    return None if None in sizes else reduce([size for size in sizes if size is not None])


def repeat(items: Sequence[T], times: int) -> tuple[T, ...]:
    if len(items) * times > _MAX_LENGTH:
        raise VerifyError(f"a list cannot be longer than {_MAX_LENGTH:,}")
    return tuple(items) * times


def numbers(*bounds: int) -> tuple[int, ...]:
    span = range(*bounds)
    if len(span[: _MAX_LENGTH + 1]) > _MAX_LENGTH:
        raise VerifyError(f"a list cannot be longer than {_MAX_LENGTH:,}")
    return tuple(span)


def sizes(items: Iterable[object]) -> tuple[int | None, ...]:
    """The constants of a mixed list, with None for each value."""
    return tuple([item if isinstance(item, int) else None for item in items])


def same(items: Sequence[object]) -> bool:
    return not items or items.count(items[0]) == len(items)


def effects_on(kind: EffectKind, values: Iterable[Value[Any]]) -> list[Effect]:
    return [Effect(kind, value) for value in values]


def distinct(items: Sequence[object]) -> bool:
    return len(set(items)) == len(items)


def differs(value: object, default: object) -> bool:
    """Like `!=`, but floats go by their bits: -0.0 is not the default 0.0."""
    if isinstance(value, float) and isinstance(default, float):
        return pack("d", value) != pack("d", default)
    if isinstance(value, tuple) and isinstance(default, tuple) and len(value) == len(default):
        return any(map(differs, value, default))
    return value != default


def types(values: Iterable[Value[Ty]]) -> tuple[Ty, ...]:
    found = []
    for value in values:  # for so few, `map` and a comprehension are slower
        found.append(value._type)
    return tuple(found)


def blocks(region: Region) -> Sequence[Block]:
    """Quicker than `region.blocks`, for code that changes nothing."""
    first = region._first
    return (first,) if first is not None and first._next is None else region._listed()


def fail(message: str) -> NoReturn:
    raise VerifyError(message)


def attempt(compute_value: Callable[[], T]) -> T | None:
    try:
        return compute_value()
    except UNDEFINED:
        return None


def known(value: T | None) -> T:
    if value is None:
        raise VerifyError("something that is needed is absent, or is the unknown size `?`")
    return value


@overload
def narrow(value: object, kind: type[A], /) -> A: ...
@overload
def narrow(value: object, kind: type[A], second: type[B], /) -> A | B: ...
@overload
def narrow(value: object, kind: type[A], second: type[B], third: type[C], /) -> A | B | C: ...
@overload
def narrow(value: object, /, *kinds: type) -> Any: ...
def narrow(value: object, /, *kinds: type) -> Any:
    if isinstance(value, kinds):
        return value
    for kind in kinds:
        if issubclass(kind, OpInterface) and implements(value, kind):
            return kind.of(op_of(value))
        if offers(value, kind):
            return value
    raise VerifyError(f"{shown(value)} is no {' or '.join(kind.__name__ for kind in kinds)}")


def narrow_value(value: object, *kinds: type) -> Value[Any]:
    narrow(narrow(value, Value).type, *kinds)
    return narrow(value, Value)


def implements(op: object, interface: type[OpInterface]) -> bool:
    if isinstance(op, Operation) and isinstance(op, interface):
        return True
    return isinstance(op, (Operation, OpInterface)) and interface.of(op_of(op)) is not None


def op_of(interface: object) -> Operation:
    """The op behind an interface, which is not the op itself if another dialect implements it."""
    return narrow(getattr(interface, "_op", interface), Operation)


def parent(op: Operation) -> Operation:
    return op.parent or fail("it is not inside any op")


def defining_op(value: Value[Any]) -> Operation | None:
    owner = value.owner
    return owner if isinstance(owner, Operation) else None


def defining_block(value: Value[Any]) -> Block:
    owner = value.owner
    return known(owner.parent_block) if isinstance(owner, Operation) else owner


def terminator(block: Block) -> Operation:
    return block._last or fail("a block is empty")


def ancestors(op: Operation) -> tuple[Operation, ...]:
    """The ops around one, innermost first."""
    found = []
    while (block := op._block) and (region := block._region) and (parent := region._op):
        found.append(op := parent)
    return tuple(found)


def attribute_named(op: Operation, name: str) -> Attribute | None:
    return op._attributes.get(name)


def lookup(op: Operation, symbol: str | Attribute) -> Operation:
    found = find_symbol(op, symbol)
    return found or fail(f"there is no symbol {'@' * isinstance(symbol, str)}{symbol}")


def named(values: Iterable[Value[Any]], names: str | Sequence[str] | None) -> dict[Value, str]:
    """Region arguments with one name for them all, or one for each."""
    if names is None or isinstance(names, str):
        return dict.fromkeys(values, names or "")
    return dict(zip(values, names, strict=True))


def captures(text: str, pattern: str) -> tuple[str, ...] | None:
    try:
        found = re.fullmatch(pattern, text)
    except re.error as error:
        raise VerifyError(f"{shown(pattern)} is not a regular expression: {error}") from error
    return found.groups("") if found else None


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())
