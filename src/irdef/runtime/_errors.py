"""The exceptions of the runtime."""

from __future__ import annotations

from irdef._typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._locations import Location
    from ._operation import Operation


class IRError(Exception):
    """Anything wrong with IR or with the way it is used."""

    def __init__(self, message: str, location: Location | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.location = location

    def __str__(self) -> str:
        return _placed(self.message, self.location)


class ParseError(IRError):
    """Text that is not IR."""


class VerifyError(IRError):
    """An op, type or attribute that breaks a rule of its dialect."""

    _blamed = False

    def blame(self, name: str, location: Location | None) -> Self:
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

    def __init__(self, violations: Iterable[tuple[Operation, str]]) -> None:
        self.violations = list(violations)
        self._lines = [(f"'{op.name}' op {text}", op.location) for op, text in self.violations]
        first = self._lines[0][1] if self._lines else None
        super().__init__("\n".join(message for message, _ in self._lines), first)

    def __str__(self) -> str:
        return "\n".join(_placed(message, location) for message, location in self._lines)


class DialectNotLoadedError(IRError):
    """Something was used whose dialect the context has not loaded."""


class NotRegisteredError(IRError):
    """Something was used that its dialect, though loaded, does not list."""


def expected(what: str, got: object) -> IRError:
    """The error for an argument of the wrong Python class."""
    return IRError(f"expected {what}, but got {type(got).__name__}")


def not_a_context(got: object) -> IRError:
    return expected("a Context as `context=`", got)


def mixed_contexts(what: str) -> IRError:
    return IRError(f"{what} belongs to another context; make everything in the same one")


def _placed(message: str, location: Location | None) -> str:
    place = None if location is None else location._place()
    if place is None:
        return message
    return f"{place.file}:{place.line}:{place.column}: error: {message}"
