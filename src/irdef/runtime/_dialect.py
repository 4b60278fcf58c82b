"""Dialects: what a context loads."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, Protocol, TypeAlias, TypeVar

from ._copying import Shared
from ._errors import IRError
from ._hooks import Hooks
from ._operation import Operation
from ._parts import Parts
from ._uniqued import Attribute, Type
from ._values import Value

T = TypeVar("T")
# A function gives them where they may name a module that imports this one, and is unfinished.
Late: TypeAlias = Iterable[T] | Callable[[], Iterable[T]]
Implementation: TypeAlias = tuple[type[Any], type[Any], Callable[[Any], Any]]
Replacement: TypeAlias = Sequence[Value] | None

C = TypeVar("C", Operation, Type, Attribute)


class Numbers(Protocol):
    """How a compiled `pattern` reads and makes constants. The rewriter provides it."""

    def int_of(self, value: Value[Any]) -> int | None: ...
    def uint_of(self, value: Value[Any]) -> int | None: ...
    def float_of(self, value: Value[Any]) -> float | None: ...
    def is_number(self, value: Value[Any], number: float) -> bool: ...
    def computed(self, kind: Callable[..., Operation], *operands: Value[Any]) -> Value[Any]: ...
    def make_number(self, number: float, type_: Type, *dialects: Dialect) -> Value[Any] | None: ...


class SpecPattern:
    """A compiled `pattern`. `replacement_for` makes the new ops, or gives None for no match.

    It cannot match unless the root has what it `needs`: an operand from each of some classes of
    op, a `"constant"` operand, one that is -1, 0 or 1, or `"twins"`, which is one operand twice.
    One that `folds` runs wherever its root is folded.
    """

    def __init__(
        self,
        name: str,
        root: type[Operation],
        replacement_for: Callable[[Any, Numbers], Replacement],
        benefit: int = 1,
        groups: Sequence[str] = ("canonicalize",),
        needs: Sequence[type[Operation] | str | int] = (),
        folds: bool = False,
    ) -> None:
        self.name = name
        self.root = root
        self.replacement_for = replacement_for
        self.benefit = benefit
        self.groups = groups
        self.needs = needs
        self.folds = folds


class Dialect(Shared):
    """The ops, types and attributes under one name. A generated module has its own, `dialect`."""

    def __init__(
        self,
        name: str,
        ops: Iterable[type[Operation]] | Parts = (),
        types: Iterable[type[Type]] = (),
        attributes: Iterable[type[Attribute]] = (),
        *,
        imports: Late[Dialect] = (),
        profiles: Iterable[str] = (),
        hooks: Hooks | None = None,
        implementations: Late[Implementation] = (),
        materialize_constant: Callable[[Attribute, Type], Operation | None] | None = None,
        patterns: Late[SpecPattern] = (),
        canonical_patterns: Callable[[], Iterable[object]] | None = None,
        verify_attribute: Callable[[Operation, str, Attribute], None] | None = None,
        provisional: bool = False,
        unknown_ops: bool = False,
        formerly: Mapping[str, str] | None = None,
        version: int = 0,
        upgrades: bool = False,
    ) -> None:
        if not isinstance(name, str) or not name or "." in name:
            raise IRError(f"the name of a dialect must be a word with no dot, not {name!r}")
        self.name = name
        self._ops = ops if isinstance(ops, Parts) else _members(name, "ops", Operation, ops)
        self.types = tuple(_members(name, "types", Type, types).values())
        self.attributes = tuple(_members(name, "attributes", Attribute, attributes).values())
        self._late = imports, implementations, patterns
        if not callable(imports):
            self.imports = tuple(map(dialect_of, imports))
        self.profiles = tuple(profiles)
        self._is_provisional = provisional
        self._allows_unknown_ops = provisional or unknown_ops
        self._hooks = hooks
        self._formerly = formerly or {}  # full names, by former ones with their sigils
        self._version = version
        self._upgrades = upgrades  # whether it has patterns in the group `upgrade`, or retired ops
        self.materialize_constant = materialize_constant
        self._verify_attribute = verify_attribute
        self._canonical_patterns = canonical_patterns

    @cached_property
    def imports(self) -> tuple[Dialect, ...]:
        return tuple(map(dialect_of, _now(self._late[0])))

    @cached_property
    def _implementations(self) -> tuple[Implementation, ...]:
        return _now(self._late[1])

    @cached_property
    def _patterns(self) -> tuple[SpecPattern, ...]:
        return _now(self._late[2])

    @cached_property
    def _folds(self) -> Mapping[type[Operation], Sequence[SpecPattern]]:
        """The patterns that run wherever their root is folded."""
        found: dict[type[Operation], list[SpecPattern]] = {}
        for pattern in self._patterns:
            if pattern.folds:
                found.setdefault(pattern.root, []).append(pattern)
        return found

    @property
    def ops(self) -> tuple[type[Operation], ...]:
        """Every op's class. Asking imports all of a large dialect."""
        return tuple(self._ops.values())

    def __repr__(self) -> str:
        return f"<dialect '{self.name}'>"


def _now(items: Late[T]) -> tuple[T, ...]:
    return tuple(items() if callable(items) else items)


def dialect_of(source: object) -> Dialect:
    """A dialect, given itself or its generated module."""
    dialect = source if isinstance(source, Dialect) else getattr(source, "dialect", None)
    if not isinstance(dialect, Dialect):
        raise IRError(f"expected a Dialect or a generated dialect module, but got {source!r}")
    return dialect


def _members(
    dialect: str, keyword: str, base: type[C], classes: Iterable[type[C]]
) -> dict[str, type[C]]:
    by_name: dict[str, type[C]] = {}
    for cls in classes:
        if not (isinstance(cls, type) and issubclass(cls, base)):
            raise IRError(f"`{keyword}=` takes subclasses of {base.__name__}, but got {cls!r}")
        if not cls.NAME.startswith(f"{dialect}."):
            raise IRError(
                f"{cls.__name__} is named '{cls.NAME}', so it cannot be in the dialect '{dialect}'"
            )
        if by_name.setdefault(cls.NAME, cls) is not cls:
            first = by_name[cls.NAME].__name__
            raise IRError(f"{first} and {cls.__name__} are both named '{cls.NAME}'")
    return by_name
