"""Which ops a conversion may leave."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from types import ModuleType
from typing import Any, TypeAlias

from irdef.runtime import Dialect, Operation

from ._errors import RewriteError

Ops: TypeAlias = type[Operation] | Dialect | ModuleType | str


class ConversionTarget:
    """Says which ops are legal. A rule for an op comes before one for its dialect."""

    def __init__(
        self, *, legal: Ops | Iterable[Ops] = (), illegal: Ops | Iterable[Ops] = ()
    ) -> None:
        self._rules: dict[str, bool | Callable[[Any], bool]] = {}
        self.allow(*_listed(legal))
        self.forbid(*_listed(illegal))

    def allow(self, *ops: Ops, when: Callable[[Any], bool] | None = None) -> None:
        """Make op classes, dialects or their names legal: always, or just `when(op)` holds."""
        self._rules.update(dict.fromkeys(map(_name, ops), when or True))

    def forbid(self, *ops: Ops) -> None:
        self._rules.update(dict.fromkeys(map(_name, ops), False))

    def is_legal(self, op: Operation) -> bool | None:
        """None if no rule covers the op."""
        name = op.name
        rule = self._rules.get(name)
        if rule is None:
            rule = self._rules.get(name.partition(".")[0])
        return bool(rule(op)) if callable(rule) else rule


def _listed(ops: Ops | Iterable[Ops]) -> Iterable[Ops]:
    return ops if isinstance(ops, Iterable) and not isinstance(ops, str) else (ops,)


def _name(ops: Ops) -> str:
    if isinstance(ops, str):
        return ops
    if isinstance(ops, type) and issubclass(ops, Operation):
        return ops.NAME
    dialect = getattr(ops, "dialect", ops)
    if not isinstance(dialect, Dialect):
        raise RewriteError(f"expected an op class, a dialect or the name of one, but got {ops!r}")
    return dialect.name
