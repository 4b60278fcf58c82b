"""Operations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, ClassVar, Self, TypeVar, final, overload

from irdef import runtime as ir

from ._attribute_view import AttributeView, named_attribute
from ._block import Block, require_successors
from ._changes import assign, place_op, set_erased, set_operands, set_successors
from ._cloning import clone_op, deep_copy
from ._copying import Linked
from ._current import current_context
from ._effects import Effect, effects_of
from ._errors import IRError, VerifyError, expected, not_a_context
from ._getters import reads_slots
from ._insertion import block_around
from ._locations import Location, SourceText, require_location, resolve_location
from ._making import attach, fill
from ._mapping import IRMapping
from ._plain import as_index, as_tuple, plain
from ._region import Region
from ._summaries import op_summary
from ._traversal import all_in, erase_all, walk
from ._uniqued import Attribute, AttributeLike, Type, Uniqued
from ._validation import validate
from ._values import OpResult, Value, require_types, require_values

__all__ = ["NO_ATTRIBUTES", "Operation", "UnregisteredOp", "attach", "fill"]

K = TypeVar("K")
Op = TypeVar("Op", bound="Operation")

NO_ATTRIBUTES: dict[str, Any] = {}

_new = object.__new__


@reads_slots(
    context="_context",
    next_op="_next",
    operands="_operands",
    parent_block="_block",
    regions="_regions",
    results="_results",
    successors="_successors",
)
class Operation(Linked):
    """An op. A dialect has a subclass for each of its ops."""

    __slots__ = (
        "_attributes",
        "_block",
        "_context",
        "_erased",
        "_location",
        "_next",
        "_offset",
        "_operands",
        "_previous",
        "_regions",
        "_results",
        "_successors",
    )

    NAME: ClassVar[str] = ""
    TRAITS: ClassVar[frozenset[str]] = frozenset()
    PROPERTIES: ClassVar[tuple[str, ...]] = ()
    _PLAIN_PROPERTIES: ClassVar[Mapping[str, type[int] | None]] = {}  # no attributes; their enums
    _LISTED_PROPERTIES: ClassVar[tuple[str, ...]] = ()  # of those, what only `attr-dict` can hold
    _UNIT_PROPERTIES: ClassVar[tuple[str, ...]] = ()  # flags that the generic form always has
    _FORMERLY: ClassVar[Mapping[str, str]] = {}  # the names of attributes, by former ones
    DEFAULT_DIALECT: ClassVar[str | None] = None
    _REGISTERED: ClassVar[bool] = True
    _UNPROVEN_SYNTAX: ClassVar[bool] = False  # whether its format may fail to read back
    _PLAIN_SYNTAX: ClassVar[bool] = False  # whether its text goes by types and attributes alone
    _LAST_WORDS: ClassVar[tuple[str, ...]] = ()  # keywords that its parser may take at its end

    _context: ir.Context
    _operands: tuple[Value[Any], ...]
    _results: tuple[OpResult[Any], ...]
    _attributes: dict[str, Any]  # shared between ops, so never changed in place
    _regions: tuple[Region, ...]
    _successors: tuple[Block, ...]
    _block: Block | None
    _next: Operation | None
    _previous: Operation | None
    _location: Location | SourceText | None
    _offset: int  # into `_location`, when that is a SourceText
    _erased: bool

    class Adaptor:
        """An op's operands after conversion. Each op class tells a type checker their names."""

        __slots__ = ()

        operands: Sequence[Value]

    def __init__(self) -> None:
        raise IRError(f"{type(self).__name__} has no constructor; call `Operation.create`")

    @overload
    @staticmethod
    def create(
        name_or_class: type[Op],
        operands: Iterable[Value[Any]] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, AttributeLike] | None = None,
        successors: Iterable[Block] = (),
        regions: Iterable[Region] | int = (),
        *,
        loc: Location | None = None,
        context: ir.Context | None = None,
    ) -> Op: ...
    @overload
    @staticmethod
    def create(
        name_or_class: str,
        operands: Iterable[Value[Any]] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, AttributeLike] | None = None,
        successors: Iterable[Block] = (),
        regions: Iterable[Region] | int = (),
        *,
        loc: Location | None = None,
        context: ir.Context | None = None,
    ) -> Operation: ...
    @staticmethod
    def create(
        name_or_class: str | type[Operation],
        operands: Iterable[Value[Any]] = (),
        result_types: Iterable[Type] = (),
        attributes: Mapping[str, AttributeLike] | None = None,
        successors: Iterable[Block] = (),
        regions: Iterable[Region] | int = (),
        *,
        loc: Location | None = None,
        context: ir.Context | None = None,
    ) -> Operation:
        """Make any op from its parts, leaving its dialect's rules to `verify`.

        `regions` may be a number of empty ones. The op goes to the current insertion point.
        """
        operands = as_tuple(operands, "a sequence of operands")
        result_types = as_tuple(result_types, "a sequence of result types")
        attributes = {} if attributes is None else attributes
        if not hasattr(attributes, "items"):
            raise expected("a mapping of names to attributes", attributes)
        context = context or _context_of([*operands, *result_types, *attributes.values(), loc])
        if not hasattr(context, "_ops"):
            raise not_a_context(context)
        op = _blank(name_or_class, context)
        require_types(result_types, context)
        stored = {name: named_attribute(name, v, context) for name, v in attributes.items()}
        if isinstance(regions := plain(regions), int):
            regions = [Region() for _ in range(regions)]
        regions = as_tuple(regions, "a sequence of regions, or their number")
        fill(
            op,
            context,
            operands,
            result_types,
            op._with_defaults(stored, context) or NO_ATTRIBUTES,
            as_tuple(successors, "a sequence of successors"),
            regions,
        )
        attach(op, loc)
        return op

    @property
    def name(self) -> str:
        return self.NAME

    @property
    def context(self) -> ir.Context:
        return self._context

    @property
    def operands(self) -> Sequence[Value]:
        return self._operands

    @operands.setter
    def operands(self, values: Sequence[Value]) -> None:
        self._set_operands(values)

    def set_operand(self, index: int, value: Value[Any]) -> None:
        self._require_live()
        require_values((value,), self._context)
        operands, index = list(self._operands), as_index(index, "the index of an operand")
        if not -len(operands) <= index < len(operands):
            message = f"cannot set operand #{index} of '{self.name}', which has {len(operands)}"
            raise IRError(message, self.location)
        operands[index] = value
        set_operands(self, tuple(operands))

    @property
    def results(self) -> Sequence[OpResult]:
        return self._results

    @property
    def attributes(self) -> AttributeView:
        """A mutable mapping of all attributes, declared or not. It takes plain Python values."""
        return AttributeView(self)

    @property
    def regions(self) -> Sequence[Region]:
        return self._regions

    @property
    def successors(self) -> Sequence[Block]:
        return self._successors

    @successors.setter
    def successors(self, blocks: Sequence[Block]) -> None:
        self._require_live()
        successors = as_tuple(blocks, "a sequence of successors")
        require_successors(successors, self._context)
        set_successors(self, successors)

    @property
    def location(self) -> Location:
        return resolve_location(self._location, self._offset, self._context)

    @location.setter
    def location(self, location: Location) -> None:
        self._require_live()
        require_location(location, self._context)
        assign(self, "_location", location, None)

    @property
    def parent(self) -> Operation | None:
        """The op that holds this one."""
        block = self._block
        return None if block is None or block._region is None else block._region._op

    @property
    def parent_block(self) -> Block | None:
        return self._block

    @property
    def next_op(self) -> Operation | None:
        return self._next

    @property
    def previous_op(self) -> Operation | None:
        return self._previous

    def has_trait(self, name: str) -> bool:
        return name in self.TRAITS

    @overload
    def walk(self, kind: None = None) -> Iterator[Operation]: ...
    @overload
    def walk(self, kind: type[K]) -> Iterator[K]: ...
    def walk(self, kind: type[Any] | None = None) -> Iterator[Any]:
        """This op and those inside it, in pre-order. The loop may erase or move any of them."""
        return walk([self], kind)

    def clone(self, mapping: IRMapping | None = None) -> Self:
        """A deep copy that is in no block. `mapping` is applied, and learns the new values."""
        self._require_live()
        return clone_op(self, mapping)

    def erase(self) -> None:
        """Erase the op and all inside it. Refused while a result is still used."""
        self._require_live()
        if self._regions or self._successors or _any_used(self._results):
            erase_all(f"'{self.name}'", all_in(self))
        else:
            set_erased((self,), (), True)
        place_op(self, None)

    def detach(self) -> None:
        """Take the op out of its block, to put it in another. Its uses stay."""
        self._require_live()
        place_op(self, None)

    def move_before(self, other: Operation) -> None:
        self._move(block_around(other), other)

    def move_after(self, other: Operation) -> None:
        self._move(block_around(other), other._next)

    def verify(self) -> None:
        """Raise `VerifyError` for the first broken rule in this op or inside it."""
        self._require_live()
        with self._context:
            self._context._verify(self, False)

    def validate(self, profiles: str | Iterable[str]) -> None:
        """Raise `ValidationError` listing all in this op that the profiles do not allow."""
        self._require_live()
        with self._context:
            validate(self, profiles)

    def memory_effects(self) -> tuple[Effect, ...] | None:
        """What running the op does to memory; None if it may do anything."""
        return effects_of(self)

    def successor_operands(self, index: int) -> tuple[Value, ...] | None:
        """The values passed to a successor's arguments; None if the op does not say."""
        return None

    def to_text(
        self,
        *,
        generic: bool = False,
        debug_info: bool = False,
        local_scope: bool = False,
        large_elements_limit: int | None = None,
        large_resource_limit: int | None = None,
    ) -> str:
        """The op as MLIR text. One that does not verify prints in the generic form.

        The limits leave out dense attributes of more elements, and resources of more characters.
        """
        self._require_live()
        if not generic:
            try:
                with self._context:
                    self._context._verify(self, self._block is not None)
            except VerifyError:
                generic = True
        return self._context._op_text(
            self,
            generic=generic,
            debug_info=debug_info,
            local_scope=local_scope,
            large_elements_limit=large_elements_limit,
            large_resource_limit=large_resource_limit,
        )

    def to_bytecode(self) -> bytes:
        """The op as a file of MLIR bytecode, with its locations. It must verify."""
        self.verify()
        return self._context._op_bytecode(self)

    def __str__(self) -> str:
        return self.to_text()

    def __repr__(self) -> str:
        return op_summary(self)

    def __copy__(self) -> Self:
        return self.clone()

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        copy: Self = deep_copy(self, memo)
        return copy

    # What a dialect's op classes override. The verifier never calls a check that they leave alone.
    # An op with a custom form adds the class method `_parse(parser)` and `_print(printer)`, which
    # cover all that follows its name.

    @classmethod
    def _as_property(cls, name: str, attribute: Attribute) -> Attribute:
        """What a plain property holds, if the generic form gives it this."""
        return attribute

    @classmethod
    def _with_defaults(cls, attributes: dict[str, Any], context: ir.Context) -> dict[str, Any]:
        return attributes

    def _check(self) -> None:
        """Counts, constraints and the rules that need nothing around the op."""

    def _verify(self) -> None:
        """The rules on the parent, the successors and the shape of the regions."""

    def _verify_regions(self) -> None:
        """The rules that rely on the nested ops being valid."""

    def _verify_symbols(self) -> None:
        """The rules on the symbols that the op refers to."""

    def _violations(self, profiles: frozenset[str]) -> Iterator[str]:
        return iter(())

    def _result_names(self) -> Sequence[str | None]:
        return ()

    def _argument_names(self) -> Mapping[Value, str]:
        return {}

    def _result_classes(self, index: int) -> tuple[type[Any], ...]:
        return (Type,)

    def _fold(
        self, constants: Sequence[Attribute | None]
    ) -> Attribute | Value | Sequence[Attribute | Value] | None:
        """What the results are, given the operands that are constant; None if not known."""
        return None

    def _run(self, machine: Any) -> Callable[..., Any] | None:
        """What its `hook run` makes for the interpreter, if it has one."""
        return None

    def _pass_to(self, index: int, values: Sequence[Value]) -> None:
        """Change what `successor_operands` gives."""
        raise NotImplementedError

    def _effects(self) -> tuple[Effect, ...] | None:
        """Its own effects, without those of nested ops. Declared ones outweigh the traits."""
        traits = self.TRAITS
        return () if "NoMemoryEffect" in traits or "RecursiveMemoryEffects" in traits else None

    # Helpers for the rest of the runtime.

    def _require_live(self) -> None:
        if self._erased:
            raise IRError(f"'{self.name}' was erased and cannot be used", self.location)

    def _set_operands(self, values: Iterable[Value[Any]]) -> None:
        self._require_live()
        operands = as_tuple(values, "a sequence of operands")
        require_values(operands, self._context)
        set_operands(self, operands)

    def _set_attributes(self, attributes: dict[str, Any]) -> None:
        assign(self, "_attributes", attributes, self._context)

    def _move(self, block: Block, before: Operation | None) -> None:
        self._require_live()
        if before is not self:
            block._require_room_for(self)
            place_op(self, block, before)

    def _inherent(self, name: str) -> Attribute | None:
        """An attribute, which an unregistered op may also keep among its properties."""
        return self._attributes.get(name)

    def _copy_identity(self, original: Self) -> None:
        """Copy what only an unregistered op has."""


@final
class UnregisteredOp(Operation):
    """An op of a dialect that is not loaded, kept as it was written."""

    __slots__ = ("_name", "_properties")
    _REGISTERED = False

    _name: str
    _properties: Attribute | None

    @property
    def name(self) -> str:
        return self._name

    @property
    def properties(self) -> Attribute | None:
        """What stands between `<` and `>` in the generic form."""
        return self._properties

    @properties.setter
    def properties(self, value: Attribute | None) -> None:
        self._require_live()
        if value is not None:
            value = named_attribute("properties", value, self._context)
        assign(self, "_properties", value, self._context)

    def _inherent(self, name: str) -> Attribute | None:
        entries = self._properties and self._context._core.entries_of(self._properties)
        return entries[name] if entries and name in entries else self._attributes.get(name)

    def _copy_identity(self, original: Self) -> None:
        self._name = original._name
        self._properties = original._properties


def _any_used(results: tuple[OpResult[Any], ...]) -> bool:
    if len(results) == 1:
        return results[0]._uses is not None
    return any(result._uses is not None for result in results)


def _context_of(parts: Iterable[object]) -> ir.Context:
    for part in parts:
        item = part._type if isinstance(part, Value) else part
        if isinstance(item, Uniqued):
            return item.context
    return current_context()


def _blank(name_or_class: str | type[Operation], context: ir.Context) -> Operation:
    if isinstance(name_or_class, type) and issubclass(name_or_class, Operation):
        context._require_op(name_or_class)
        return _new(name_or_class)
    if not isinstance(name_or_class, str):
        raise expected("the name or class of an op", name_or_class)
    if not name_or_class or "\0" in name_or_class:
        raise IRError("the name of an op cannot be empty or hold a null character")
    cls = context._op_class(name_or_class)
    if cls is not None:
        return _new(cls)
    op = _new(UnregisteredOp)
    op._name = name_or_class
    op._properties = None
    return op
