"""What a field of a generated op admits."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, cast, overload

from .._uniqued import Attribute, unique
from .building import coerce, to_attribute
from .errors import UNDEFINED, mismatch

if TYPE_CHECKING:
    from .._context import Context

T = TypeVar("T")
A = TypeVar("A", bound=Attribute)
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
Get = TypeVar("Get")
Set = TypeVar("Set")


class Constraint(Generic[T]):
    """Admits the instances of some classes, or only those of them for which `where` holds."""

    def __init__(
        self,
        text: str,
        classes: type[Any] | tuple[type[Any], ...],
        where: Callable[[Any], bool] | None = None,
    ) -> None:
        self.text = text
        self.classes = classes if isinstance(classes, tuple) else (classes,)
        self.where = where
        self.test = _test_of(self.classes, where)

    def __or__(self, _: None) -> Self:
        """The same for a parameter that may be absent."""
        optional, where = object.__new__(type(self)), self.where
        vars(optional).update(vars(self))
        or_none = where and (lambda value: value is None or where(value))
        Constraint.__init__(optional, self.text, (*self.classes, type(None)), or_none)
        return optional


def _test_of(
    classes: tuple[type[Any], ...], where: Callable[[Any], bool] | None
) -> Callable[[object], bool]:
    def test(value: object) -> bool:
        try:
            return isinstance(value, classes) and (not where or where(value))
        except UNDEFINED:
            return False

    return test


Test = Callable[..., bool]


def test(holds: Callable[..., object]) -> Test:
    """A constraint as a function of any object, and of the context if it needs that."""
    return cast("Test", holds)


def partial_test(holds: Callable[..., object]) -> Test:
    """As `test`, for a constraint that may have no answer. Then it is not met."""

    def is_met(*arguments: object) -> bool:
        try:
            return bool(holds(*arguments))
        except UNDEFINED:
            return False

    return is_met


_Test = Callable[[Any], bool] | None


# fmt: off
@overload
def constraint(text: str, classes: type[T], where: _Test = None) -> Constraint[T]: ...
@overload
def constraint(
    text: str, classes: tuple[type[T], type[B]], where: _Test = None
) -> Constraint[T | B]: ...
@overload
def constraint(
    text: str, classes: tuple[type[T], type[B], type[C]], where: _Test = None
) -> Constraint[T | B | C]: ...
@overload
def constraint(
    text: str, classes: tuple[type[T], type[B], type[C], type[D]], where: _Test = None
) -> Constraint[T | B | C | D]: ...
def constraint(text: str, classes: Any, where: _Test = None) -> Constraint[Any]:
    """Saves naming the classes again for a type checker."""
    return Constraint(text, classes, where)
# fmt: on


class AttrConstraint(Constraint[A], Generic[A, Get, Set]):
    """Also says which Python value stands for the attribute: a `plain`, inside `depth` lists."""

    def __init__(
        self,
        text: str,
        classes: type[Any] | tuple[type[Any], ...],
        where: Callable[[Any], bool] | None = None,
        *,
        unwrap: Callable[[Any], Any] | None = None,
        wrap: Callable[[Any, Context], Attribute] | None = None,
        plain: type = object,
        depth: int = 0,
    ) -> None:
        super().__init__(text, classes, where)
        self.unwrap = unwrap
        self.wrap = wrap
        self._plain = plain
        self._depth = depth

    def convert(self, value: Any, name: str, context: Context) -> Attribute | None:
        """The attribute that a Python value stands for."""
        if self.wrap is None or value is None or isinstance(value, Attribute):
            return to_attribute(value, context)
        try:
            if self._plain is Attribute:
                return self.wrap(
                    [to_attribute(v, context) for v in coerce(value, object, 1)], context
                )
            is_any = self._plain is object and not self._depth
            return self.wrap(value if is_any else coerce(value, self._plain, self._depth), context)
        except UNDEFINED as error:
            raise mismatch(f"`{name}`", self.text, value) from error


PlainAttr = AttrConstraint[A, A, A]


def holder(text: str, class_: type[A], kind: type[T]) -> AttrConstraint[A, T, T | A]:
    """For an attribute whose one parameter, `value`, is a case of an enum that stands for it."""
    return AttrConstraint(
        text,
        class_,
        unwrap=attrgetter("value"),
        wrap=lambda case, context: unique(class_, (case,), context),
    )


def attr_constraint(text: str, class_: type[A], where: _Test = None) -> PlainAttr[A]:
    """For an attribute that no Python value stands for."""
    return AttrConstraint(text, class_, where)
