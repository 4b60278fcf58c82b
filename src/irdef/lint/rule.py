"""What a lint rule is, and what it looks at."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Set

import attrs

from irdef.diagnostics import Code, Diagnostic, Severity, Span
from irdef.model import Dialect


@attrs.frozen
class Target:
    """A spec that resolved without errors."""

    dialect: Dialect
    used: Set[Span] = frozenset()  # the declarations that any of the linted specs refers to

    def with_imports(self) -> list[Target]:
        """Itself, then the specs that it imports at any depth and that are not bundled."""
        every = reversed(self.dialect.with_imports())
        return [Target(d, self.used) for d in every if d is self.dialect or not d.is_bundled]


@attrs.frozen
class Rule:
    """`check` need not set its findings' severity, nor avoid repeating one.

    A suppression covers a finding that has any label inside its statement. So a finding in a
    template should also label the op that it is about.
    """

    code: Code
    severity: Severity
    check: Callable[[Target], Iterable[Diagnostic]]
    is_default: bool = True
