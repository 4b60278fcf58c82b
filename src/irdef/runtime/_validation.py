"""Validation: whether well-formed IR is legal under some profiles."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ._errors import IRError, ValidationError, VerifyError, expected

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ._operation import Operation


def validate(root: Operation, profiles: str | Iterable[str]) -> None:
    try:
        chosen = frozenset([profiles] if isinstance(profiles, str) else profiles)
    except TypeError:
        raise expected("the name of a profile, or several", profiles) from None
    known = {name for dialect in root._context._dialects.values() for name in dialect.profiles}
    if unknown := chosen - known:
        names = ", ".join(sorted(map(repr, unknown)))
        choices = f"choose from {', '.join(sorted(known))}" if known else "none declares any"
        raise IRError(f"no loaded dialect declares the profile {names}; {choices}")
    violations: list[tuple[Operation, str]] = []
    for op in root.walk():
        try:
            op._check()  # the rules of a profile rely on the op's constraints
            violations += [(op, message) for message in op._violations(chosen)]
        except VerifyError as error:
            error.blame(op.name, op.location)
            raise
    if violations:
        raise ValidationError(violations)
