"""What a lint rule is, and what it looks at."""

from __future__ import annotations

from collections.abc import Callable, Iterable

import attrs

from irdef.diagnostics import Code, Diagnostic, Severity
from irdef.model import Dialect
from irdef.parser import tree
from irdef.resolver.symbols import Module


@attrs.frozen
class Target:
    """A spec that resolved without errors."""

    dialect: Dialect
    module: Module  # the names that it declares, and which of them are used

    @property
    def spec(self) -> tree.Spec:
        return self.module.spec

    def with_imports(self) -> list[Target]:
        """Itself, then the specs that it imports at any depth and that are not bundled."""
        modules = {self.dialect: self.module}
        for dialect in reversed(self.dialect.with_imports()):
            modules |= {each: modules[dialect].imports[each.name] for each in dialect.imports}
        own = (each for each in modules if each is self.dialect or not each.is_bundled)
        return [Target(each, modules[each]) for each in own]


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
