"""Keeping folds and patterns out of start-up: only a pass needs them."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable


def rewriting_hooks(package: str, *modules: str) -> Callable[[str], Any]:
    """A `__getattr__` for a package of hooks, which finds those of rewriting in its `modules`."""

    def find(name: str) -> Any:
        if name.endswith("_fold") or name in ("materialize_constant", "canonical_patterns"):
            for module in modules:
                if hook := getattr(import_module(f"{package}.{module}"), name, None):
                    return hook
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return find
