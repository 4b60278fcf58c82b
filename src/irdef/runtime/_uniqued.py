"""Types and attributes: immutable, and stored once per context so that `is` is equality."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum, EnumType
from operator import is_
from struct import Struct
from types import MemberDescriptorType
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeAlias, TypeVar, overload

from irdef import runtime as ir

from ._copying import Shared
from ._current import current_context, entered
from ._errors import IRError, VerifyError, expected, mixed_contexts, not_a_context, shortened
from ._limits import MAX_EXPANDED_SIZE, MAX_NESTING, room_to_recurse
from ._plain import PLAIN, as_parameter, buffer_of, with_enums_as_integers
from ._text._spelling import to_bytes

K = TypeVar("K")
U = TypeVar("U", bound="Uniqued")

Form: TypeAlias = "str | type | tuple[str, Form]"
"""How bytecode stores a value: a word, an enum, or a word for what surrounds another form."""
Encodings: TypeAlias = Sequence[tuple[int, Mapping[str, Form], Callable[..., Any] | None]]
"""For each: its code, its parts by name, and what takes them if `get` does not."""


def _setter(name: str, slot: object) -> Callable[[Any, Any], None]:
    if isinstance(slot, MemberDescriptorType):
        return slot.__set__  # twice as quick
    return lambda instance, value: object.__setattr__(instance, name, value)


class Uniqued(Shared):
    """What types and attributes share. Only `unique` makes instances."""

    if not TYPE_CHECKING:  # pyright would take the properties below for the values of slots
        __slots__ = ("_depth", "_size", "context", "parameters")

    NAME: ClassVar[str] = ""
    PARAMETERS: ClassVar[tuple[str, ...]] = ()
    _UNPROVEN_SYNTAX: ClassVar[bool] = False  # whether its format may fail to read back
    _NAMED_BY: ClassVar[str | None] = None  # the parameter that alone tells instances apart
    _SYMBOLS: ClassVar[tuple[str, ...]] = ()  # the parameters that hold names of symbols
    _CONSTRAINTS: ClassVar[Any] = None  # a generated class's, on its parameters
    RULES: ClassVar[tuple[Any, ...]] = ()  # and on the whole
    _ALIAS: ClassVar[str | None] = None  # if all instances have the same

    _SLOTS: ClassVar[tuple[tuple[int, Callable[[Any, Any], None]], ...]] = ()  # their setters

    _depth: int
    _size: int  # 0 while a named type has no body

    if TYPE_CHECKING:

        @property
        def context(self) -> ir.Context: ...

        @property
        def parameters(self) -> tuple[Any, ...]: ...

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.NAME = name
        own = vars(cls)
        if "NAME" in own and "PARAMETERS" not in own:  # they are the slots, as they are annotated
            cls.PARAMETERS = tuple(own.get("__annotations__", ()))
        slots = [(each, getattr(cls, each, None)) for each in cls.PARAMETERS]
        cls._SLOTS = tuple(enumerate(_setter(*each) for each in slots))

    def __init__(self, *arguments: NoReturn, **keywords: NoReturn) -> None:
        name = type(self).__name__
        raise IRError(f"a {name} is stored once per context: call `{name}.get(...)`")

    @overload
    def walk(self, kind: None = None) -> Iterator[Type | Attribute]: ...
    @overload
    def walk(self, kind: type[K]) -> Iterator[K]: ...
    def walk(self, kind: type[Any] | None = None) -> Iterator[Any]:
        """This and every type and attribute inside it, in pre-order, each distinct one once."""
        seen: set[Uniqued] = set()
        pending: list[Uniqued] = [self]
        while pending:
            item = pending.pop()
            if item not in seen:
                seen.add(item)
                if kind is None or isinstance(item, kind):
                    yield item
                pending += reversed(parts_of(item))

    def replace(self, fn: Callable[[Any], Type | Attribute | None]) -> Any:
        """A copy in which each part, this included, is what `fn` returns for it.

        `fn` sees each distinct part once, outermost first. Where it returns None the part is
        rebuilt from its own parts; what it returns otherwise is not searched again. The body of
        a named type is not searched either, since it cannot change.
        """
        done: dict[Uniqued, Uniqued] = {}
        pending: list[tuple[Uniqued, bool]] = [(self, False)]
        while pending:
            item, parts_done = pending.pop()
            if parts_done:
                done[item] = _rebuilt(item, done)
            elif item not in done:
                replacement = fn(item)
                if replacement is None and name_of(item) is not None:
                    done[item] = item
                elif replacement is None:
                    pending.append((item, True))
                    pending += [(child, False) for child in reversed(parts_of(item))]
                elif isinstance(replacement, Type if isinstance(item, Type) else Attribute):
                    done[item] = replacement
                else:
                    kind = "a type" if isinstance(item, Type) else "an attribute"
                    raise expected(f"{kind} or None in place of {item}", replacement)
        return done[self]

    def _verify(self) -> None:
        """Raise `VerifyError` if the parameters are wrong. Runs once per new instance."""

    def _canonical(self) -> Self:
        """The instance that stands for this one."""
        return self

    @classmethod
    def _encodings(cls) -> Encodings:
        return ()

    def _alias(self) -> str | None:
        """The name of the alias that this prints through."""
        return self._ALIAS

    def _print(self, printer: ir.Printer) -> None:
        """Print what follows the mnemonic."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable; `get` another one")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable; `get` another one")

    def __repr__(self) -> str:
        try:
            return f"{type(self).__name__}({self.context._brief_text(self)})"
        except IRError:  # its format cannot hold it
            return shortened(f"{type(self).__name__}{self.parameters}")


class Type(Uniqued):
    """The type of a value."""

    __slots__ = ()

    @classmethod
    def _parse(cls, parser: ir.Parser) -> Self:
        """Parse what follows the mnemonic."""
        return unique(cls, (), parser.context)

    def __str__(self) -> str:
        return self.context._item_text(self)


class NamedType(Type):
    """A type that is known by its name, if it has one. So its body can hold the type itself."""

    __slots__ = ()

    @classmethod
    def declare(cls, name: str, *, context: ir.Context | None = None) -> Self:
        """The type of this name. If it is new, it has no body until `get` is given that name."""
        if type(name) is not str:
            raise expected("a string as the name of a type", name)
        return declare(cls, name, context or current_context())

    def _missing(self, name: str) -> NoReturn:
        if name in self.PARAMETERS:
            raise VerifyError(f"the '{self.NAME}' {name_of(self)!r} has no body yet")
        raise AttributeError(f"a {type(self).__name__} has no attribute '{name}'")

    if not TYPE_CHECKING:  # which would take it to mean that any attribute is there
        __getattr__ = _missing


class Attribute(Uniqued):
    """Constant data on an op, or in a type."""

    __slots__ = ()

    SELF_TYPE: ClassVar[str | None] = None
    """The parameter that prints as a trailing `: type`."""

    def __init_subclass__(cls, name: str = "") -> None:
        super().__init_subclass__(name)
        if "to_numpy" in vars(cls):  # which lets `numpy.asarray` take it
            type.__setattr__(cls, "__array__", _as_array)

    @classmethod
    def _parse(cls, parser: ir.Parser, type_: Type | None) -> Self:
        """Parse what follows the mnemonic."""
        return unique(cls, (), parser.context)

    def __str__(self) -> str:
        return self.context._item_text(self)


def _as_array(attribute: Any, dtype: object = None, copy: bool | None = None) -> Any:
    return attribute.to_numpy().__array__(dtype, copy=copy)


AttributeLike: TypeAlias = (
    Attribute
    | Type
    | bool
    | int
    | float
    | str
    | Sequence["AttributeLike"]
    | Mapping[str, "AttributeLike"]
)
"""An attribute, or a plain Python value that stands for one."""

# Values of these classes are equal only when they are the same parameter. The rest need a key,
# since Python has 1 == 1.0 == True, 0.0 == -0.0 and nan != nan. A float with a fraction does not.
_OWN_KEY = {int, str, bytes, type(None)}
_NUMBERS = frozenset({int, bool, float, type(None)})
_IDENTITY: object = object.__eq__  # an enum that compares like this is its own key too
_bits = Struct("d").pack
_new, _set = object.__new__, object.__setattr__
_set_context, _set_parameters, _set_depth, _set_size = (
    vars(Uniqued)[slot].__set__ for slot in ("context", "parameters", "_depth", "_size")
)


def own_key(cls: type[K]) -> type[K]:
    """Marks a class of parameter whose instances equal those of no other class."""
    _OWN_KEY.add(cls)
    return cls


def unique(cls: type[U], parameters: tuple[Any, ...], context: ir.Context | None) -> U:
    """The one instance of `cls` with these parameters.

    It lives in the parameters' context, else in `context`, else in the current one.
    """
    # The loop passes over the common parameters that are their own key, and leaves the rest to
    # `_keyed`, which gives those the same key.
    key = parameters
    for value in parameters:
        kind = type(value)
        if kind in _OWN_KEY:
            continue
        if kind is tuple:
            for part in value:
                if type(part) not in _OWN_KEY:
                    if not isinstance(part, Uniqued):
                        break
                    context = context or part.context
            else:
                continue
        elif isinstance(value, Uniqued):
            context = context or value.context
            continue
        elif kind is list:
            frozen = [tuple(each) if type(each) is list else each for each in parameters]
            return unique(cls, tuple(frozen), context)
        elif (
            value % 1 > 0 if kind is float else type(kind) is EnumType and kind.__eq__ is _IDENTITY
        ):
            continue
        found: list[Uniqued] = []
        if any(map(_is_buffer, parameters)):
            homes = [each.context for each in parameters if isinstance(each, Uniqued)]
            for home in (homes or ([context] if context else entered.contexts.get()))[-1:]:
                parameters = home._core.with_buffers_read(cls, parameters, home)
        try:
            parameters, key = _keyed(parameters, found, 0)
        except RecursionError:
            raise _too_deep() from None
        if found:
            context = context or found[0].context
        break
    if context is None:
        context = current_context()
    try:
        table = context._uniqued.get(cls)
    except AttributeError:
        raise not_a_context(context) from None
    if table is None:
        context._require_uniqued(cls)
        table = context._uniqued.setdefault(cls, {})
    try:
        # A key holds its parts, so a hit also shows that they belong to this context.
        instance: U | None = table.get(key)
    except TypeError:
        message = f"the parameters of {cls.__name__} must be hashable, but got {parameters!r}"
        raise VerifyError(message) from None
    if instance is not None:
        return instance
    try:
        stored: U = table.setdefault(key, _make(cls, parameters, context))
    except VerifyError:
        if (numbers := with_enums_as_integers(parameters)) is parameters:
            raise
        return unique(cls, numbers, context)
    return stored


def _is_buffer(value: object) -> bool:
    if type(value) in PLAIN or type(value) is list or isinstance(value, (Uniqued, Enum)):
        return False
    return hasattr(value, "__array__") or buffer_of(value) is not None


def _keyed(
    values: Sequence[Any], found: list[Uniqued], depth: int
) -> tuple[tuple[Any, ...], tuple[Any, ...]]:
    """The values made plain, and their key. Adds types and attributes to `found`."""
    if depth > MAX_NESTING:
        raise _too_deep()
    frozen = []
    keys = []
    for value in values:
        kind = type(value)
        if kind not in PLAIN and kind not in _OWN_KEY and not isinstance(value, Uniqued):
            kind = type(value := as_parameter(value))
        key = value
        if kind in _OWN_KEY or (type(kind) is EnumType and kind.__eq__ is _IDENTITY):
            pass
        elif isinstance(value, Uniqued):
            found.append(value)
        elif kind is tuple:
            value, key = _keyed(value, found, depth + 1)
        elif kind is float:
            key = value if value % 1 > 0 else (float, _bits(value))
        elif isinstance(value, complex):
            key = (complex, _bits(value.real), _bits(value.imag))
        else:
            key = (kind, value)
        frozen.append(value)
        keys.append(key)
    result = tuple(frozen)
    same = all(map(is_, result, keys))
    return result, result if same else tuple(keys)


def _make(cls: type[U], parameters: tuple[Any, ...], context: ir.Context) -> U:
    if len(parameters) != len(cls.PARAMETERS):
        count = len(cls.PARAMETERS)
        raise VerifyError(f"{cls.__name__} takes {count} parameters, but got {len(parameters)}")
    instance = _new(cls)
    _set_context(instance, context)
    _set_parameters(instance, parameters)
    for position, set_slot in cls._SLOTS:
        set_slot(instance, parameters[position])
    _measure(instance, parameters, context)
    try:
        if cls._CONSTRAINTS:
            cls._CONSTRAINTS.check(parameters, context)
        for rule in cls.RULES:
            rule.check(instance)
        instance._verify()
    except VerifyError as error:
        if not cls.NAME.startswith("builtin."):  # builtin's messages say what they are about
            raise VerifyError(
                f"'{'!' if issubclass(cls, Type) else '#'}{cls.NAME}': {error.message}"
            ) from error
        raise
    instance = instance._canonical()
    if cls._NAMED_BY is not None:
        instance = _defined(instance)
    if not context._has_aliases and instance._alias() is not None:
        context._has_aliases = True
    return instance


def name_of(item: Uniqued) -> str | None:
    """The name of a named type."""
    return None if item._NAMED_BY is None else getattr(item, item._NAMED_BY)


def declare(cls: type[U], name: str, context: ir.Context) -> U:
    context._require_uniqued(cls)
    blank = object.__new__(cls)
    _set_context(blank, context)
    _set_parameters(blank, tuple([name if p == cls._NAMED_BY else None for p in cls.PARAMETERS]))
    _set(blank, cls._NAMED_BY or "", name)
    _set_depth(blank, 1)
    _set_size(blank, 0)
    declared: U = context._uniqued.setdefault(cls, {}).setdefault(name, blank)
    return declared


def _defined(body: U) -> U:
    """The type of that name. Others may hold it already, so it takes on the checked body."""
    if (name := name_of(body)) is None:
        return body
    named = declare(type(body), name, body.context)
    if not named._size:
        for slot in (*body.PARAMETERS, "parameters", "_depth", "_size"):
            _set(named, slot, getattr(body, slot))
    elif _keyed(named.parameters, [], 0)[1] != _keyed(body.parameters, [], 0)[1]:
        raise VerifyError(
            f"the name {name!r} already stands for {body.context._brief_text(named)};"
            " give this type another name, or use another context"
        )
    return named


def _measure(instance: Uniqued, parameters: tuple[Any, ...], context: ir.Context) -> None:
    """Record depth and expanded size, and refuse what passes a limit or mixes contexts."""
    depth = parts_size = own_size = 0
    groups = [parameters]
    for group in groups:
        own_size += len(group)
        for value in group:
            if (kind := type(value)) in _NUMBERS:
                continue
            if kind is tuple:
                groups.append(value)
            elif kind is str and value.isascii():
                own_size += len(value)
            elif isinstance(value, Uniqued):
                if value.context is not context:
                    raise mixed_contexts(f"the parameter {value} of {type(instance).__name__}")
                parts_size += value._size
                if value._depth > depth:
                    depth = value._depth
            elif isinstance(value, (str, bytes)):
                own_size += len(value)
                if isinstance(value, bytes):
                    context._data_size += len(value)
                elif not value.isascii():
                    to_bytes(value)  # refuses what could not be printed
    if depth >= MAX_NESTING:
        raise _too_deep()
    if parts_size > MAX_EXPANDED_SIZE + context._data_size:  # only repetition is limited
        raise VerifyError(
            f"with its repeated parts written out, this {type(instance).__name__} passes "
            f"the size limit of {MAX_EXPANDED_SIZE:,}"
        )
    _set_depth(instance, depth + 1)
    _set_size(instance, 1 + own_size + parts_size)


def _too_deep() -> VerifyError:
    return VerifyError(f"a type or attribute passes the nesting limit of {MAX_NESTING:,} levels")


def parts_of(item: Uniqued) -> list[Uniqued]:
    """The types and attributes among the parameters, in order, through nested tuples."""
    children = []
    pending = list(reversed(item.parameters))
    while pending:
        value = pending.pop()
        if isinstance(value, Uniqued):
            children.append(value)
        elif type(value) is tuple:
            pending += reversed(value)
    return children


def _rebuilt(item: Uniqued, done: Mapping[Uniqued, Uniqued]) -> Uniqued:
    if all(done[child] is child for child in parts_of(item)):
        return item
    with room_to_recurse():
        return unique(type(item), _substituted(item.parameters, done), item.context)


def _substituted(value: Any, done: Mapping[Uniqued, Uniqued]) -> Any:
    if type(value) is tuple:
        parts = [_substituted(part, done) for part in value]
        return tuple(parts)
    return done[value] if isinstance(value, Uniqued) else value
