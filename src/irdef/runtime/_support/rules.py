"""The errors of generated checks. Whoever runs a check adds the op's name and location."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from enum import Enum
from itertools import combinations

from .._errors import VerifyError
from .._operation import Operation
from .._summaries import counted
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


def wrong_counts(op: Operation, **wanted: int) -> VerifyError:
    actual = {part: len(getattr(op, part)) for part in wanted}
    part = next(part for part in wanted if actual[part] != wanted[part])
    return VerifyError(f"needs {counted(wanted[part], part[:-1])}, but has {actual[part]}")


def _explained(headline: str, rule: str, values: Mapping[str, object]) -> str:
    details = [f"{name} is {shown(value)}" for name, value in values.items()]
    place = f" (rule `{rule}`)" if headline and rule else ""
    return (
        (headline or f"the rule `{rule}` does not hold")
        + place
        + "; " * bool(details)
        + "; ".join(details)
    )


def broken(rule: str, values: Mapping[str, object], message: str = "") -> VerifyError:
    return VerifyError(_explained(message, rule, values))


def _reason(cause: Exception) -> str:
    return cause.message if isinstance(cause, VerifyError) else str(cause)


def undefined(
    rule: str, cause: Exception, values: Mapping[str, object], message: str = ""
) -> VerifyError:
    """The error for a rule that has no answer for these values."""
    return VerifyError(_explained(f"{message or 'no answer'}: {_reason(cause)}", rule, values))


def violations(
    holds: Callable[[frozenset[str]], bool],
    profiles: frozenset[str],
    choices: Sequence[Sequence[str]],
    error: Callable[[], VerifyError],
) -> Iterator[str]:
    """What is wrong under these profiles, if anything, and which others would allow it."""
    try:
        if holds(profiles):
            return
        reason = ""
    except UNDEFINED as cause:
        reason = f"; no answer: {_reason(cause)}"
    sets = [frozenset(choice) for choice in choices]
    candidates = {*sets, *(a | b for a, b in combinations(sets, 2)), frozenset().union(*sets)}
    allowing = [each for each in candidates if each and _surely(holds, profiles | each)]
    least = [each for each in allowing if not any(other < each for other in allowing)]
    order = list(dict.fromkeys(name for choice in choices for name in choice))
    options = sorted(" + ".join(sorted(each, key=order.index)) for each in least)
    advice = f"it is allowed under {' or '.join(options)}" if options else "no profile allows it"
    yield f"{error().message}{reason}; {advice}"


def _surely(holds: Callable[[frozenset[str]], bool], profiles: frozenset[str]) -> bool:
    try:
        return holds(profiles)
    except UNDEFINED:
        return False
