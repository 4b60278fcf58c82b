"""The errors of generated checks. Whoever runs a check adds the op's name and location."""

from __future__ import annotations

from collections.abc import Mapping
from enum import Enum

from .._errors import VerifyError
from .._operation import Operation
from .._uniqued import Attribute, Type
from .._values import Value

UNDEFINED = (
    VerifyError,
    ArithmeticError,
    AttributeError,
    LookupError,
    RecursionError,
    TypeError,
    ValueError,
)
"""What an expression with no value raises: it is caught, and reported with its rule."""

_LONGEST_SHOWN = 400
_WIDEST_SHOWN = 1000  # bits


def _spelled(value: object, absent: str) -> str:
    if type(value) is int and value.bit_length() <= _WIDEST_SHOWN:
        return str(value)
    if isinstance(value, (Type, Attribute)):
        return value.context._brief_text(value)
    if isinstance(value, (list, tuple)):
        return f"[{', '.join(_spelled(item, '?') for item in value)}]"
    if isinstance(value, Value):
        return f"a value of type {value.type}"
    if isinstance(value, Operation):
        return f"'{value.name}'"
    if isinstance(value, Enum):
        return (value.name or str(value.value)).lower()
    if isinstance(value, int) and value.bit_length() > _WIDEST_SHOWN:
        return f"a number of {value.bit_length()} bits"
    return absent if value is None else repr(value) if isinstance(value, str) else str(value)


def shown(value: object) -> str:
    spelled = _spelled(value, "None")
    return spelled if len(spelled) <= _LONGEST_SHOWN else f"{spelled[:_LONGEST_SHOWN]}..."


def text(*parts: object) -> str:
    """An f-string of a spec."""
    whole = ""
    for part in parts:
        whole += part if isinstance(part, str) else _spelled(part, "?")
    return whole


def mismatch(what: str, constraint: str, actual: object) -> VerifyError:
    if actual is None:
        return VerifyError(f"{what} is missing; it must be `{constraint}`")
    return VerifyError(f"{what} must be `{constraint}`, but is {shown(actual)}")


def explained(headline: str, rule: str, values: Mapping[str, object]) -> str:
    details = [f"{name} is {shown(value)}" for name, value in values.items()]
    place = f" (rule `{rule}`)" if headline and rule else ""
    return (
        (headline or f"the rule `{rule}` does not hold")
        + place
        + "; " * bool(details)
        + "; ".join(details)
    )


def reason_of(cause: Exception) -> str:
    return cause.message if isinstance(cause, VerifyError) else str(cause)


def undefined(
    rule: str, cause: Exception, values: Mapping[str, object], message: str = ""
) -> VerifyError:
    """The error for a rule that has no answer for these values."""
    if not message and isinstance(cause, VerifyError):  # such as `fail`, which has its own words
        return VerifyError(explained(cause.message, rule, values))
    return VerifyError(explained(f"{message or 'no answer'}: {reason_of(cause)}", rule, values))


class answering:
    """Inside it, an expression with no value is reported with the rule that it came from."""

    def __init__(
        self, rule: str, values: Mapping[str, object] | None = None, message: str = ""
    ) -> None:
        self._details = rule, values or {}, message

    def __enter__(self) -> None:
        pass

    def __exit__(self, _: object, cause: BaseException | None, __: object) -> None:
        if isinstance(cause, UNDEFINED):
            rule, values, message = self._details
            raise undefined(rule, cause, values, message) from cause
