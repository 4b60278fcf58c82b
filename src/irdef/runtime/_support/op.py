"""The base class of generated ops, which does what their fields and rules say."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from .._operation import Operation
from .._uniqued import Attribute
from .._values import Value
from .branches import branch_methods
from .fields import Field
from .rules import Rule, Validation
from .schema import Schema

if TYPE_CHECKING:
    from .._context import Context


Constants = Sequence[Attribute | None]
Folded = Attribute | Value | None
FoldedResults = Sequence[Attribute | Value] | None


def traits(*names: str) -> frozenset[str]:
    return frozenset(names)


class Op(Operation):
    """A subclass declares all of its fields, or inherits them all."""

    __slots__ = ()

    RULES: ClassVar[tuple[Rule, ...]] = ()
    SIZED: ClassVar[tuple[str, ...]] = ()  # the roles whose sizes are stored
    RESULT_NAMES: ClassVar[tuple[str, ...]] = ()
    _SCHEMA: ClassVar[Schema] = Schema({}, ())
    _LOCAL_RULES: ClassVar[tuple[Rule, ...]] = ()

    def __init_subclass__(cls) -> None:
        fields = {name: each for name, each in vars(cls).items() if isinstance(each, Field)}
        if fields or "SIZED" in vars(cls):
            cls._SCHEMA = Schema(fields, cls.SIZED)
            cls.PROPERTIES = cls._SCHEMA.properties
        cls._LOCAL_RULES = tuple(rule for rule in cls.RULES if rule.phase == "check")
        # The runtime calls only the methods that a class overrides, so it gets only those it needs.
        methods = branch_methods(cls._SCHEMA)
        for phase in ("verify", "verify_regions", "verify_symbols"):
            methods[f"_{phase}"] = _verifier(cls, phase)
        if names := vars(cls).get("RESULT_NAMES"):
            methods["_result_names"] = lambda _: names
        for name, method in methods.items():
            setattr(cls, name, method)

    @classmethod
    def _with_defaults(cls, attributes: dict[str, Any], context: Context) -> dict[str, Any]:
        return cls._SCHEMA.with_defaults(attributes, context)

    def _check(self) -> None:
        self._SCHEMA.check(self)
        for rule in self._LOCAL_RULES:
            rule.check(self)

    def _violations(self, profiles: frozenset[str]) -> Iterator[str]:
        for rule in self.RULES:
            if isinstance(rule, Validation):
                yield from rule.violations(self, profiles)

    def _result_classes(self, index: int) -> tuple[type[Any], ...]:
        return self._SCHEMA.result_classes(self, index)


def _verifier(cls: type[Op], phase: str) -> Callable[[Operation], None]:
    """The rules of a phase, and then its hook. With neither, the verifier calls nothing."""
    schema = cls._SCHEMA
    checks: list[Callable[[Any], None]] = [rule.check for rule in cls.RULES if rule.phase == phase]
    if phase == "verify" and (schema.regions.fields or schema.successors.fields):
        checks.insert(0, schema.check_structure)
    if hook := vars(cls).get(f"_{phase}"):
        checks.append(hook)

    def verify(op: Operation) -> None:
        for check in checks:
            check(op)

    return verify if checks else getattr(Operation, f"_{phase}")
