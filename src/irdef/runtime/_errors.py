"""The exceptions of the runtime."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from importlib import import_module
from typing import Any, Self

from irdef import runtime as ir

_LONGEST_LINE = 2_000


def shortened(text: str) -> str:
    """Without the middle of each line that is too long to read."""
    half = _LONGEST_LINE // 2
    lines = text.split("\n")
    return "\n".join([f"{x[:half]}...{x[-half:]}" if len(x) > _LONGEST_LINE else x for x in lines])


class IRError(Exception):
    """Anything wrong with IR or with the way it is used."""

    _notes: Sequence[tuple[str, ir.Location]] = ()  # other places that bear on it
    _others: Sequence[IRError] = ()  # the further faults that were found with it

    def __init__(self, message: str, location: ir.Location | None = None) -> None:
        self.message = shortened(str(message))
        super().__init__(self.message)
        self.location = location

    def __str__(self) -> str:
        return _placed(self.message, self.location)

    def _with_note(self, text: str, location: ir.Location) -> Self:
        self._notes = (*self._notes, (text, location))
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        """IR cannot leave its process, so the location goes as text."""
        return _unpickled, (type(self), self.args, self._portable_state())

    def _portable_state(self) -> dict[str, Any]:
        place = self.location and str(self.location)
        return {**vars(self), "location": place, "_notes": (), "_others": ()}


def _unpickled(cls: type[IRError], args: tuple[Any, ...], state: dict[str, Any]) -> IRError:
    error = cls.__new__(cls, *args)
    vars(error).update(state)
    if state["location"]:
        context = import_module("irdef.runtime").Context(allow_unregistered=True)
        error.location = context.parse_attribute(state["location"])
    return error


class ParseError(IRError):
    """Text that is not IR."""


class VerifyError(IRError):
    """An op, type or attribute that breaks a rule of its dialect."""

    _blamed = False

    def blame(self, name: str, location: ir.Location | None) -> Self:
        """Name the op at fault, once. A location that the error already has is kept."""
        if not self._blamed:
            self._blamed = True
            self.message = f"'{name}' op {self.message}"
            self.args = (self.message,)
            if self.location is None:
                self.location = location
        return self


class ValidationError(IRError):
    """Well-formed IR that the chosen profiles do not allow. Lists every violation."""

    def __init__(self, violations: Iterable[tuple[ir.Operation, str]]) -> None:
        self.violations = [(op, shortened(text)) for op, text in violations]
        lines = [(f"'{op.name}' op {text}", op.location) for op, text in self.violations]
        super().__init__("\n".join(message for message, _ in lines), lines[0][1] if lines else None)
        self._text = "\n".join(_placed(message, location) for message, location in lines)

    def __str__(self) -> str:
        return self._text

    def _portable_state(self) -> dict[str, Any]:
        named = [(getattr(op, "name", op), text) for op, text in self.violations]
        return {**super()._portable_state(), "violations": named}


class DialectNotLoadedError(IRError):
    """Something was used whose dialect the context has not loaded."""


class NotRegisteredError(IRError):
    """Something was used that its dialect, though loaded, does not list."""


def first_of(errors: Sequence[IRError]) -> IRError:
    """The error to raise, which takes the others along for whoever reports them all."""
    errors[0]._others = errors[1:]
    return errors[0]


def expected(what: str, got: object) -> IRError:
    """The error for an argument of the wrong Python class."""
    return IRError(f"expected {what}, but got {type(got).__name__}")


def uncopyable(item: object, advice: str) -> TypeError:
    return TypeError(f"cannot copy {item!r} alone: {advice}")


def not_a_context(got: object) -> IRError:
    return expected("a Context as `context=`", got)


def mixed_contexts(what: str) -> IRError:
    return IRError(f"{what} belongs to another context; make everything in the same one")


def _placed(message: str, location: ir.Location | None) -> str:
    place = None if location is None else location._place()
    if place is None:
        return message
    return f"{shortened(place.file)}:{place.line}:{place.column}: error: {message}"
