"""The base class of generated ops, which does what their fields and rules say."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from .._operation import Operation
from .._uniqued import Attribute
from .._values import Value
from .branches import branch_methods
from .checks import later_check, local_check
from .fields import Field
from .rules import Rule, Validation
from .schema import Schema
from .values import attempt

if TYPE_CHECKING:
    from .._context import Context


Constants = Sequence[Attribute | None]
Folded = Attribute | Value | None
FoldedResults = Sequence[Attribute | Value] | None
Step = Callable[..., Any]

_PHASES = {phase: f"_{phase}" for phase in ("verify", "verify_regions", "verify_symbols")}


def traits(*names: str) -> frozenset[str]:
    return frozenset(names)


class _FromSchema:
    """Stands for a class's `_SCHEMA` or `PROPERTIES`, which are worked out when first read."""

    def __init__(self, cls: type[Op], name: str) -> None:
        self._cls = cls
        self._name = name

    def __get__(self, op: object, owner: type) -> Any:
        cls = self._cls
        schema = Schema(_fields(cls), cls.SIZED)
        cls._SCHEMA, cls.PROPERTIES = schema, schema.properties
        return getattr(cls, self._name)


class _LateCheck:
    """Stands for a check of a class, which is made when first read. Most classes are never used."""

    def __init__(self, cls: type[Op], name: str, make: Callable[..., Any], *more: object) -> None:
        self._parts = cls, name, make, more

    def __get__(self, op: object, owner: type) -> Any:
        cls, name, make, more = self._parts
        setattr(cls, name, check := make(cls, *more) or getattr(Operation, name))
        return check.__get__(op, owner)


class Op(Operation):
    """A subclass declares all of its fields, or inherits them all."""

    __slots__ = ()

    RULES: ClassVar[tuple[Rule, ...]] = ()
    SIZED: ClassVar[tuple[str, ...]] = ()  # the roles whose sizes are stored
    RESULT_NAMES: ClassVar[tuple[str, ...]] = ()
    _PLAIN_SYNTAX = True
    _SCHEMA: ClassVar[Schema] = Schema({}, ())
    _LOCAL_RULES: ClassVar[tuple[Rule, ...]] = ()
    _HAS_STRUCTURE: ClassVar[bool] = False  # whether it has a region or a successor

    def __init_subclass__(cls, name: str = "") -> None:
        if name:
            cls.NAME = name
        # The runtime calls only the methods that a class overrides, so it gets only those it needs.
        own, members = vars(cls), dict[str, Any]()
        if (fields := _fields(cls)) or "SIZED" in own:
            members = {key: _FromSchema(cls, key) for key in ("_SCHEMA", "PROPERTIES")}
            roles = {field.role for field in fields.values()}
            cls._HAS_STRUCTURE = "region" in roles or "successor" in roles
            if "successor" in roles:
                members |= branch_methods(fields.values())
        if "RULES" in own:
            cls._LOCAL_RULES = tuple([rule for rule in cls.RULES if rule.phase == "check"])
        members["_check"] = _LateCheck(cls, "_check", local_check)
        for phase, key in _PHASES.items():
            if key in own or "RULES" in own or cls._HAS_STRUCTURE:
                members[key] = _LateCheck(cls, key, later_check, phase, own.get(key))
        if names := own.get("RESULT_NAMES"):
            members["_result_names"] = lambda _: names
        for key, member in members.items():
            setattr(cls, key, member)

    @classmethod
    def _with_defaults(cls, attributes: dict[str, Any], context: Context) -> dict[str, Any]:
        return cls._SCHEMA.with_defaults(attributes, context)

    @classmethod
    def _as_property(cls, name: str, attribute: Attribute) -> Attribute:
        """It keeps only a number, so any integer attribute will do, or one that holds its enum."""
        field, value = cls._SCHEMA.attributes[name], getattr(attribute, "value", None)
        if field.constraint.test(attribute) or not isinstance(value, int) or field.arity == "flag":
            return attribute
        kind = cls._PLAIN_PROPERTIES[name] if type(value) is int and value >= 0 else None
        made = attempt(lambda: field.convert(kind(value) if kind else value, attribute.context))
        return made or attribute

    def _violations(self, profiles: frozenset[str]) -> Iterator[str]:
        for rule in self.RULES:
            if isinstance(rule, Validation):
                yield from rule.violations(self, profiles)

    def _result_classes(self, index: int) -> tuple[type[Any], ...]:
        return self._SCHEMA.result_classes(self, index)


def _fields(cls: type[Op]) -> dict[str, Field[Any, Any]]:
    return {name: each for name, each in vars(cls).items() if isinstance(each, Field)}
