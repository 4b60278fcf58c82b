"""The bases of interfaces, which a class has by inheriting them or through an adaptor."""

from __future__ import annotations

from typing import Any, Generic, Self, TypeGuard, TypeVar

from ._errors import VerifyError
from ._operation import Operation
from ._uniqued import Uniqued

T = TypeVar("T")


class OpInterface:
    """Methods that ops of any dialect can offer, by inheriting them or through an adaptor."""

    __slots__ = ()

    @classmethod
    def of(cls, op: Operation) -> Self | None:
        """`op` as this interface, or None if no loaded dialect implements it for `op`."""
        adaptor = op._context._implementations.get((cls, type(op)))
        found: object = op if adaptor is None or isinstance(op, cls) else adaptor(op)
        is_fit = found is op or _meets_rules(found)
        return found if is_fit and isinstance(found, cls) else None

    def _meets_rules(self) -> bool:
        return True


class ItemInterface:
    """An interface of types or attributes that asks for no parameter, so any can be given it."""

    __slots__ = ()

    @classmethod
    def of(cls, item: object) -> Self | None:
        """What has the interface's methods for `item`, or None if nothing in its context does."""
        return adapted(item, cls) if offers(item, cls) else None


class ItemAdaptor(Generic[T]):
    """Has the methods that `implement` gives an item. It is no type or attribute of its own."""

    _item: T

    def __init__(self, item: T) -> None:
        vars(self)["_item"] = item

    def _meets_rules(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        return getattr(self._item, name)

    def __str__(self) -> str:
        return str(self._item)

    def __repr__(self) -> str:
        return f"<adaptor of {self._item!r}>"


def _adaptor(item: object, interface: type) -> Any:
    if not isinstance(item, Uniqued):
        return None
    make = item.context._implementations.get((interface, type(item)))
    return make and make(item)


def offers(item: object, interface: type[T]) -> TypeGuard[T]:
    if isinstance(item, interface):
        return True
    adaptor = _adaptor(item, interface)
    return adaptor is not None and _meets_rules(adaptor)


def _meets_rules(adaptor: Any) -> bool:
    try:
        return bool(adaptor._meets_rules())
    except VerifyError:  # a rule has no value
        return False


def adapted(item: T, *interfaces: type) -> T:
    """What answers for an item that is known to have one of the interfaces."""
    if isinstance(item, interfaces):
        return item
    return next(filter(None, (_adaptor(item, each) for each in interfaces)), item)


def item_of(adaptor: T) -> T:
    """`self`, in a method of an interface."""
    item: T = adaptor._item if isinstance(adaptor, ItemAdaptor) else adaptor
    return item
