"""The accessors of a generated op. Each line that makes one also declares a field."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from .._errors import VerifyError
from .._operation import Operation
from .._uniqued import Attribute, Type
from .building import to_flag
from .errors import UNDEFINED, mismatch, undefined
from .rules import Formula, Function
from .values import differs

if TYPE_CHECKING:
    from typing import Literal, NoReturn, Self

    from .._block import Block
    from .._context import Context
    from .._region import Region
    from .._values import Value
    from .constraints import AttrConstraint, Constraint

    _Values = Sequence[Value]

T = TypeVar("T", bound=Type)
A = TypeVar("A", bound=Attribute)
Get = TypeVar("Get")
Set = TypeVar("Set")
Stored = TypeVar("Stored")


class Accessor(property, Generic[Get, Set]):
    """A property whose functions may be given later, once its place among the others is known."""

    def define(
        self, get: Callable[[Any], Any], set_: Callable[[Any, Any], None] | None = None
    ) -> None:
        super().__init__(get, set_, None, "")

    if TYPE_CHECKING:

        @overload
        def __get__(self, op: None, owner: type | None = None, /) -> Self: ...
        @overload
        def __get__(self, op: object, owner: type | None = None, /) -> Get: ...
        def __get__(self, op: object, owner: type | None = None, /) -> Any: ...
        def __set__(self, op: object, value: Set, /) -> None: ...


class Field(Accessor[Get, Set]):
    """`companion` names the attribute that holds the integers of a `mixed` or `groups` operand,
    the region of an argument, or the operand that a successor is passed.

    `formula` gives a result's type, those of an entry block, or the length of a list of arguments.
    """

    def __init__(
        self,
        role: str,
        name: str,
        constraint: Constraint[Any],
        arity: str,
        companion: str = "",
        formula: Function | None = None,
    ) -> None:
        super().__init__(self._first_get, self._first_set, None, "")
        self.role = role
        self.name = name
        self.constraint = constraint
        self.arity = arity
        self.companion = companion
        self.bits = 64  # of the integers of a `mixed` operand
        self.formula = formula and Formula(formula)
        self.implied: Formula | None = None  # makes the ops of a region
        self.is_given = role != "argument"  # to the constructor
        self.reason = ""  # the rule behind the formula, if that relies on earlier rules

    def __set_name__(self, owner: type, name: str) -> None:
        """Its name in IR is its name in Python, unless it was given one."""
        self.name = self.name or name

    # Reading a class's schema defines its accessors.

    def _first_get(self, op: Any) -> Any:
        return op._SCHEMA.named[self.name].__get__(op)

    def _first_set(self, op: Any, value: Any) -> None:
        op._SCHEMA.named[self.name].__set__(op, value)

    def check(self, item: object) -> None:
        """Check one item: for a value, its type."""
        if not self.constraint.test(item):
            raise self.mismatch(item)

    def mismatch(self, item: object) -> VerifyError:
        return mismatch(f"{self.role} `{self.name}`", self.constraint.text, item)


class AttributeField(Field[Get, Set]):
    constraint: AttrConstraint[Any, Any, Any]
    is_discardable = False

    def __init__(
        self, name: str, constraint: AttrConstraint[Any, Any, Any], arity: str, default: object
    ) -> None:
        super().__init__("attribute", name, constraint, arity)
        self.has_default = default is not None
        self.is_required = arity == "one" and not self.has_default
        self._default = default if callable(default) else lambda _: default

    def __set_name__(self, owner: type, name: str) -> None:
        super().__set_name__(owner, name)
        self.define(self._getter(), self._set)

    def stored(self) -> Accessor[Any, Any]:
        """The accessor of the attribute itself."""
        return Accessor(self._get_stored, self._set, None, "")

    def value_of(self, attribute: Attribute | None, context: Context) -> Any:
        if self.arity == "flag":
            return attribute is not None
        if attribute is None:
            if self.is_required:
                raise self.mismatch(None)
            return self._default(context)
        unwrap = self.constraint.unwrap
        try:
            return unwrap(attribute) if unwrap else attribute
        except UNDEFINED as error:
            raise self.mismatch(attribute) from error

    def convert(self, value: object, context: Context) -> Attribute | None:
        if self.arity == "flag":
            return to_flag(value, context)
        return self.constraint.convert(value, self.name, context)

    def default(self, context: Context) -> Any:
        """The attribute that stands for the default."""
        found = context._constants.get(self)
        if found is None:
            found = context._constants[self] = self.convert(self._default(context), context)
        return found

    def computed(self, arguments: Callable[[Formula], Sequence[Any]], context: Context) -> Any:
        """The attribute that the formula gives, or else the constant default."""
        assert self.formula
        try:
            return self.convert(self.formula.function(*arguments(self.formula)), context)
        except UNDEFINED as cause:
            if self.has_default:
                return self.default(context)
            raise undefined(f"default {self.name}", cause, {}) from cause

    def is_computed(self, op: Operation) -> bool:
        """Whether the op holds what the formula gives."""
        assert self.formula
        try:
            value = self.formula.function(*self.formula.arguments(op))
            return op._attributes.get(self.name) is self.convert(value, op._context)
        except UNDEFINED:
            return False

    def is_default(self, attribute: Attribute) -> bool:
        context = attribute.context
        if self.constraint.unwrap and not self.constraint.wrap and self.arity == "optional":
            return not differs(self.value_of(attribute, context), self._default(context))
        return attribute is self.default(context)

    def _getter(self) -> Callable[[Operation], Any]:
        name, unwrap = self.name, self.constraint.unwrap
        is_optional = not self.is_required and not self.has_default

        def get(op: Operation) -> Any:
            attribute = op._attributes.get(name)
            if attribute is not None:
                try:
                    return unwrap(attribute) if unwrap else attribute
                except UNDEFINED:
                    pass  # the general way says what is wrong
            elif is_optional:
                return None
            return self.value_of(attribute, op._context)

        return (lambda op: name in op._attributes) if self.arity == "flag" else get

    def _get_stored(self, op: Operation) -> Attribute | None:
        attribute: Attribute | None = op._attributes.get(self.name)
        if attribute is None and self.is_required:
            raise self.mismatch(None)
        return attribute

    def _set(self, op: Operation, value: object) -> None:
        if not self.is_given:
            raise AttributeError(f"`{self.name}` follows from an operand; assign to that")
        if (attribute := self.convert(value, op._context)) is not None:
            op.attributes[self.name] = attribute
        else:
            op._require_live()
            op.attributes.pop(self.name, None)


_Pair = tuple[AttributeField[Get, Set], Accessor[Stored, Stored]]


# fmt: off
@overload
def operand(constraint: Constraint[T], *, name: str = "") -> Field[Value[T], Value]: ...
@overload
def operand(
    constraint: Constraint[T], arity: Literal["optional"], *, name: str = "",
) -> Field[Value[T] | None, Value | None]: ...
@overload
def operand(
    constraint: Constraint[T], arity: Literal["variadic"], *, name: str = "",
) -> Field[tuple[Value[T], ...], _Values | None]: ...
@overload
def operand(
    constraint: Constraint[T], arity: Literal["groups"], integers: str, *, name: str = "",
) -> Field[tuple[tuple[Value[T], ...], ...], Sequence[_Values] | None]: ...
@overload
def operand(
    constraint: Constraint[T], arity: Literal["mixed"], integers: str, bits: int = 64, *,
    name: str = "",
) -> Field[tuple[int | Value, ...], Sequence[int | Value] | None]: ...
def operand(
    constraint: Constraint[T], arity: str = "one", integers: str = "", bits: int = 64, *,
    name: str = "",
) -> Any:
    field: Field[Any, Any] = Field("operand", name, constraint, arity, integers)
    field.bits = bits
    return field


@overload
def result(
    constraint: Constraint[T], *, infer: Function | None = None, reason: str = "",
    default: Function | None = None, name: str = "",
) -> Field[Value[T], NoReturn]: ...
@overload
def result(
    constraint: Constraint[T], arity: Literal["optional"], *, infer: Function | None = None,
    reason: str = "", name: str = "",
) -> Field[Value[T] | None, NoReturn]: ...
@overload
def result(
    constraint: Constraint[T], arity: Literal["variadic"], *, infer: Function | None = None,
    reason: str = "", default: Function | None = None, name: str = "",
) -> Field[tuple[Value[T], ...], NoReturn]: ...
def result(
    constraint: Constraint[T], arity: str = "one", *, infer: Function | None = None,
    reason: str = "", default: Function | None = None, name: str = "",
) -> Any:
    field: Field[Any, Any] = Field("result", name, constraint, arity, formula=infer or default)
    field.is_given = infer is None
    field.reason = f"default {name}.type" if default else reason
    return field


@overload
def attribute(
    constraint: AttrConstraint[A, Get, Set], *, computed: Function | None = None,
    is_discardable: bool = False, name: str = "",
) -> _Pair[Get, Set, A]: ...
@overload
def attribute(
    constraint: AttrConstraint[A, Get, Set], arity: Literal["flag"], *,
    is_discardable: bool = False, name: str = "",
) -> _Pair[bool, bool, A | None]: ...
@overload
def attribute(
    constraint: AttrConstraint[A, Get, Set], arity: Literal["optional"], *,
    is_discardable: bool = False, name: str = "",
) -> _Pair[Get | None, Set | None, A | None]: ...
@overload
def attribute(
    constraint: AttrConstraint[A, Get, Set], arity: Literal["one", "optional"] = "one", *,
    default: object, computed: Function | None = None, is_discardable: bool = False, name: str = "",
) -> _Pair[Get, Set | None, A | None]: ...
def attribute(
    constraint: AttrConstraint[A, Get, Set], arity: str = "one", *, default: object = None,
    computed: Function | None = None, is_discardable: bool = False, name: str = "",
) -> Any:
    """The accessors of its value and of itself. A `default` may be a function of the context."""
    field: AttributeField[Any, Any] = AttributeField(name, constraint, arity, default)
    field.formula = computed and Formula(computed)
    field.is_discardable = is_discardable
    return field, field.stored()


@overload
def region(
    constraint: Constraint[Region], *, entry: Function | None = None,
    implied: Function | None = None, name: str = "",
) -> Field[Region, NoReturn]: ...
@overload
def region(
    constraint: Constraint[Region], arity: Literal["variadic"], *, name: str = "",
) -> Field[tuple[Region, ...], NoReturn]: ...
def region(
    constraint: Constraint[Region], arity: str = "one", *, entry: Function | None = None,
    implied: Function | None = None, name: str = "",
) -> Any:
    field: Field[Any, Any] = Field("region", name, constraint, arity, formula=entry)
    field.implied = implied and Formula(implied)
    return field


@overload
def successor(
    constraint: Constraint[Block], *, passes: str = "", name: str = "",
) -> Field[Block, Block]: ...
@overload
def successor(
    constraint: Constraint[Block], arity: Literal["variadic"], *, passes: str = "", name: str = "",
) -> Field[tuple[Block, ...], Sequence[Block] | None]: ...
def successor(
    constraint: Constraint[Block], arity: str = "one", *, passes: str = "", name: str = "",
) -> Any:
    return Field("successor", name, constraint, arity, passes)


@overload
def argument(
    constraint: Constraint[T], *, of: str, name: str = "",
) -> Field[Value[T], NoReturn]: ...
@overload
def argument(
    constraint: Constraint[T], arity: Literal["variadic"], *, of: str,
    count: Function | None = None, name: str = "",
) -> Field[tuple[Value[T], ...], NoReturn]: ...
def argument(
    constraint: Constraint[T], arity: str = "one", *, of: str, count: Function | None = None,
    name: str = "",
) -> Any:
    return Field("argument", name, constraint, arity, of, count)
# fmt: on
