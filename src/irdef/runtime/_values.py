"""SSA values: the results of ops and the arguments of blocks."""

from __future__ import annotations

from builtins import type as class_of
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from irdef import runtime as ir

from ._changes import assign, set_operands
from ._errors import IRError, expected, mixed_contexts
from ._getters import SlotProperty, reads_slots
from ._locations import Location, SourceText, require_location, resolve_location
from ._summaries import brief, inside
from ._uniqued import Type
from ._uses import Usable

if TYPE_CHECKING:
    from typing_extensions import TypeVar

    T_co = TypeVar("T_co", covariant=True, default=Type)
else:
    from typing import TypeVar

    T_co = TypeVar("T_co", covariant=True)

K = TypeVar("K")


class Use(NamedTuple):
    """One operand of one op."""

    owner: ir.Operation
    operand_index: int


@reads_slots(owner="_owner")
class Value(Usable, Generic[T_co]):
    """A value whose type is a `T_co`."""

    __slots__ = ("_index", "_owner", "_type")

    _type: Any
    _owner: ir.Operation | ir.Block
    _index: int

    @property
    def type(self) -> T_co:
        """The type of this value. `set_type` changes it."""
        type_: T_co = self._type
        return type_

    @property
    def owner(self) -> ir.Operation | ir.Block:
        """The op that gives this result, or the block that takes this argument."""
        return self._owner

    @property
    def index(self) -> int:
        """The position among the owner's results or arguments."""
        return self._index

    @property
    def location(self) -> Location:
        raise NotImplementedError

    @property
    def has_uses(self) -> bool:
        return self._uses is not None

    @property
    def users(self) -> tuple[ir.Operation, ...]:
        """The ops that use this value, each once. Later changes do not affect the tuple."""
        return self._users()

    @property
    def uses(self) -> tuple[Use, ...]:
        return tuple(
            Use(op, index)
            for op in self._users()
            for index, operand in enumerate(op._operands)
            if operand is self
        )

    def replace_all_uses_with(self, other: Value[Any]) -> None:
        self._owner._require_live()
        require_values((other,), self._type.context)
        redirect_uses(self, other)

    def cast(self, kind: class_of[K]) -> Value[K]:
        """This same value, once its type is known to be a `kind`."""
        if not isinstance(self._type, kind):
            message = f"cannot cast a value of type {self._type} to Value[{kind.__name__}]"
            raise IRError(message, self.location)
        narrowed: Value[Any] = self
        return narrowed

    def set_type(self, type_: Type) -> None:
        """Change the type in place. A result refuses a class that its op does not allow."""
        self._owner._require_live()
        require_types((type_,), self._type.context)
        self._require_class(type_)
        assign(self, "_type", type_, type_.context)

    def _require_class(self, type_: Type) -> None:
        pass


def _refuse_type(value: Value[Any], type_: object) -> None:
    raise AttributeError("the type of a value cannot be assigned; call `set_type`")


if not TYPE_CHECKING:  # so that a type checker refuses the assignment too
    Value.type = SlotProperty(Value.type.fget, _refuse_type, "_type")


@reads_slots(owner="_owner")
class OpResult(Value[T_co]):
    """A result of an op."""

    __slots__ = ()

    _owner: ir.Operation

    @property
    def owner(self) -> ir.Operation:
        return self._owner

    @property
    def location(self) -> Location:
        return self._owner.location

    def _require_class(self, type_: Type) -> None:
        allowed = self._owner._result_classes(self._index)
        if not isinstance(type_, allowed):
            names = " or ".join(kind.__name__ for kind in allowed)
            raise IRError(
                f"result #{self._index} of '{self._owner.name}' must be of class {names}, "
                f"but {type_} is of class {class_of(type_).__name__}",
                self.location,
            )

    def __repr__(self) -> str:
        return f"<result #{self._index} of '{self._owner.name}': {brief(self._type)}>"


def new_result(type_: Type, owner: ir.Operation, index: int) -> OpResult[Any]:
    """In place of an `__init__`, so that the hottest code can fill in a blank one itself."""
    result: OpResult[Any] = OpResult()
    result._type = type_
    result._owner = owner
    result._index = index
    result._uses = None
    return result


@reads_slots(owner="_owner")
class BlockArgument(Value[T_co]):
    """An argument of a block."""

    __slots__ = ("_location", "_offset")

    _owner: ir.Block

    def __init__(
        self,
        type_: Type,
        owner: ir.Block,
        index: int,
        location: Location | SourceText | None = None,
        offset: int = 0,
    ) -> None:
        self._type = type_
        self._owner = owner
        self._index = index
        self._uses = None
        self._location = location
        self._offset = offset

    @property
    def owner(self) -> ir.Block:
        return self._owner

    @property
    def location(self) -> Location:
        return resolve_location(self._location, self._offset, self._type.context)

    @location.setter
    def location(self, location: Location) -> None:
        self._owner._require_live()
        require_location(location, self._type.context)
        assign(self, "_location", location, None)

    def __repr__(self) -> str:
        return f"<block argument #{self._index}{inside(self.owner.parent_op)}: {brief(self._type)}>"


def redirect_uses(old: Value[Any], new: Value[Any]) -> tuple[ir.Operation, ...]:
    """Have the users of `old` use `new`, with no checks, and give them."""
    users = old._users()
    for op in users:
        set_operands(op, tuple([new if value is old else value for value in op._operands]))
    return users


def require_values(values: Iterable[object], context: ir.Context) -> None:
    """Refuse what cannot be an operand in this context."""
    for value in values:
        if not isinstance(value, Value):
            raise expected("a Value as an operand", value)
        if value._type.context is not context:
            raise mixed_contexts(repr(value))
        if value._owner._erased:
            raise IRError(f"{value!r} was erased and cannot be used")


def require_types(types: Iterable[object], context: ir.Context | None) -> None:
    """Refuse what is not a type, or not of this context if one is given."""
    for type_ in types:
        if not isinstance(type_, Type):
            raise expected("a Type", type_)
        if context is not None and type_.context is not context:
            raise mixed_contexts(f"the type {type_}")
