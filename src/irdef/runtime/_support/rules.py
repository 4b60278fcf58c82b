"""The rules of a spec, and the other formulas over the fields of an op, a type or an attribute."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import combinations
from operator import attrgetter, eq
from typing import Any, Self

from .._block import Block
from .._errors import VerifyError
from .._region import Region
from .._uniqued import Type
from .._values import Value
from .errors import UNDEFINED, explained, reason_of, shown, undefined

Function = Callable[..., Any]

_LONGEST_NAME = 48


class Typed:
    """Stands for a result of an op that is yet to be made."""

    __slots__ = ("_type", "type")

    def __init__(self, type_: Type) -> None:
        self.type = self._type = type_


class Formula:
    """A function whose parameters name the fields that it reads, or are `self` or `context`."""

    def __init__(self, function: Function) -> None:
        self.function = function
        code = function.__code__
        self.names = code.co_varnames[: code.co_argcount]

    @cached_property
    def arguments(self) -> Callable[[Any], tuple[Any, ...]]:
        return _reader(self.names)

    @cached_property
    def of(self) -> Callable[[Any], Any]:
        """Its function, given what has the fields."""
        return _applied(self.function, self.names)

    def values(self, owner: type, arguments: Sequence[Any]) -> dict[str, object]:
        """What an error says of the arguments."""
        found: dict[str, object] = {}
        for parameter, value in zip(self.names, arguments, strict=False):
            field = getattr(owner, parameter, None)
            name, role = getattr(field, "name", parameter), getattr(field, "role", "")
            if isinstance(value, Value | Typed):
                found[f"{name}.type"] = value.type
            elif getattr(field, "arity", "") == "mixed":
                found[name] = [each if isinstance(each, int) else None for each in value]
            elif role in ("operand", "result", "argument") or parameter in ("operands", "results"):
                found[f"types({name})"] = _types(value or ())
            elif role not in ("region", "successor") and parameter not in ("self", "context"):
                found[name] = value
        return found


def _reader(names: Sequence[str]) -> Callable[[Any], tuple[Any, ...]]:
    if not names:
        return lambda _: ()
    if names[0] == "self":
        others = _reader(names[1:])
        return lambda owner: (owner, *others(owner))
    read = attrgetter(*names)
    return read if len(names) > 1 else lambda owner: (read(owner),)


def _applied(function: Function, names: Sequence[str]) -> Callable[[Any], Any]:
    if not names or names == ("self",):
        return function if names else lambda _: function()
    if names[0] == "self":
        others = attrgetter(*names[1:])
        if len(names) == 2:
            return lambda owner: function(owner, others(owner))
        return lambda owner: function(owner, *others(owner))
    read = attrgetter(*names)
    if len(names) == 1:
        return lambda owner: function(read(owner))
    return lambda owner: function(*read(owner))


def _types(values: Iterable[Any]) -> list[object]:
    return [_types(each) if isinstance(each, tuple) else each.type for each in values]


class Rule(Formula):
    """A `require`. `message` and `shows`, which explain a failure, take the same arguments.

    `phase` names the method of `Operation` before which it is checked. A local rule `reads_values`
    if ops with the same types and attributes may differ in it. `verify_types` is for the rules of
    `verify` in which they cannot, given as many blocks and the same types of region arguments.
    """

    sides: Function | None = None  # of an equation

    def __init__(
        self,
        title: str,
        holds: Function,
        message: str | Function = "",
        *,
        shows: Callable[..., Mapping[str, object]] | None = None,
        phase: str = "check",
        reads_values: bool = False,
    ) -> None:
        super().__init__(holds)
        self.reads_values = reads_values
        self.title = title
        self.phase = phase
        self._message = message
        self._shows = shows

    def on(self, *fields: str, title: str | None = None) -> Self:
        """The same rule about other fields, or under another title."""
        rule, others = object.__new__(type(self)), iter(fields)
        vars(rule).update(vars(self))
        if title is not None:
            rule.title = title
        if fields:
            names = [name if name in ("self", "context") else next(others) for name in self.names]
            rule.names = tuple(names)
            vars(rule).pop("arguments", None)
        return rule

    def check(self, subject: object) -> None:
        arguments: Sequence[Any] = ()
        try:
            arguments = self.arguments(subject)
            if self.function(*arguments):
                return
        except UNDEFINED as cause:
            raise self._undefined(type(subject), arguments, cause) from cause
        raise self._broken(type(subject), arguments)

    def require(self, owner: type, *arguments: Any) -> None:
        """As `check`, before there is an op."""
        try:
            if self.function(*arguments):
                return
        except UNDEFINED as cause:
            raise self._undefined(owner, arguments, cause) from cause
        raise self._broken(owner, arguments)

    def values(self, owner: type, arguments: Sequence[Any]) -> dict[str, object]:
        """One with no title follows from a declaration, such as that of a block's arguments."""
        found = super().values(owner, arguments)
        for name, value in zip(self.names, arguments, strict=False):
            if not self.title and isinstance(value, Region | Block):
                found[f"types({getattr(owner, name).name}.arguments)"] = _types(value.arguments)
        return found

    def _undefined(self, owner: type, arguments: Sequence[Any], cause: Exception) -> VerifyError:
        message = self._message if isinstance(self._message, str) else ""
        return undefined(self.title, cause, self.values(owner, arguments), message)

    def _broken(self, owner: type, arguments: Sequence[Any]) -> VerifyError:
        values, message = self.values(owner, arguments), self._message
        try:
            values |= self._shows(*arguments) if self._shows else {}
            message = message if isinstance(message, str) else message(*arguments)
        except UNDEFINED:
            message = ""
        return VerifyError(explained(str(message), self.title, values))


def checker(owner: type, rules: Sequence[Rule]) -> Callable[[Any], None]:
    """A function that checks all the rules, and reads each field only once while they hold."""
    names = [*{"self": None, **{name: None for rule in rules for name in rule.names}}]
    getters = [_getter(owner, name) for name in names[1:]]
    steps = [
        (rule.sides or rule.function, [*map(names.index, rule.names)], rule.sides is not None)
        for rule in rules
    ]

    def check(subject: object) -> None:
        fields = [subject]
        try:
            for get in getters:
                fields.append(get(subject))
            for function, places, is_equation in steps:
                if len(places) == 1:  # a call with a star takes twice as long
                    result = function(fields[places[0]])
                elif len(places) == 2:
                    result = function(fields[places[0]], fields[places[1]])
                else:
                    result = function(*map(fields.__getitem__, places))
                if not (result[0] == result[1] if is_equation else result):
                    break
            else:
                return
        except UNDEFINED:
            pass
        for rule in rules:
            rule.check(subject)  # which says what is wrong

    return check


def _getter(owner: type, name: str) -> Callable[[Any], Any]:
    """A field's own function is quicker to call than its property."""
    accessor: Any = getattr(owner, name, None)
    get: Callable[[Any], Any] | None = accessor.fget if hasattr(accessor, "role") else None
    return get or attrgetter(name)


def trait(title: str, *parts: Rule) -> tuple[Rule, ...]:
    return tuple([rule.on(title=title) for rule in parts])


def rules(*parts: Rule | tuple[Rule, ...]) -> tuple[Rule, ...]:
    """Single rules, and those of traits, as one list."""
    return tuple(
        [rule for each in parts for rule in (each if isinstance(each, tuple) else (each,))]
    )


class Equation(Rule):
    """A rule whose function gives the two sides, so that a failure can show them."""

    def __init__(
        self,
        title: str,
        sides: Function,
        message: str | Function = "",
        *,
        phase: str = "check",
        reads_values: bool = False,
    ) -> None:
        super().__init__(
            title, sides, message, shows=self._sides_of, phase=phase, reads_values=reads_values
        )
        self.sides: Function = sides
        self.function = lambda *arguments: eq(*sides(*arguments))

    def _sides_of(self, *arguments: Any) -> dict[str, object]:
        sides = zip(
            self.title.split(" == "), self.sides(*arguments), ("left", "right"), strict=True
        )
        return {
            name if len(name) <= _LONGEST_NAME else f"the {place} side": value
            for name, value, place in sides
            if name != shown(value)
        }


class Validation(Rule):
    """A `validate`. Its functions take the profiles that are on, before the fields.

    `choices` are the sets of profiles that it asks for together.
    """

    def __init__(
        self,
        title: str,
        holds: Function,
        message: str | Function = "",
        *,
        shows: Callable[..., Mapping[str, object]] | None = None,
        choices: Sequence[Sequence[str]] = (),
    ) -> None:
        super().__init__(title, holds, message, shows=shows, phase="validate")
        self.names = self.names[1:]
        self._choices = choices

    def values(self, owner: type, arguments: Sequence[Any]) -> dict[str, object]:
        return super().values(owner, arguments[1:])

    def violations(self, subject: object, profiles: frozenset[str]) -> Iterator[str]:
        """What is wrong under these profiles, if anything, and which others would allow it."""
        arguments = self.arguments(subject)
        try:
            if self.function(profiles, *arguments):
                return
            reason = ""
        except UNDEFINED as cause:
            reason = f"; no answer: {reason_of(cause)}"
        sets = [frozenset(choice) for choice in self._choices]
        candidates = {*sets, *(a | b for a, b in combinations(sets, 2)), frozenset().union(*sets)}
        allowing = [each for each in candidates if each and self._holds(profiles | each, arguments)]
        least = [each for each in allowing if not any(other < each for other in allowing)]
        order = list(dict.fromkeys(name for choice in self._choices for name in choice))
        options = sorted(" + ".join(sorted(each, key=order.index)) for each in least)
        advice = (
            f"it is allowed under {' or '.join(options)}" if options else "no profile allows it"
        )
        yield f"{self._broken(type(subject), (profiles, *arguments)).message}{reason}; {advice}"

    def _holds(self, profiles: frozenset[str], arguments: Sequence[Any]) -> bool:
        try:
            return bool(self.function(profiles, *arguments))
        except UNDEFINED:
            return False


# For rules that have no title, or will get their trait's.
require = partial(Rule, "")
validate = partial(Validation, "")
