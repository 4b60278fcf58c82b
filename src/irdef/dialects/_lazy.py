"""Keeping hooks out of start-up: a program loads only those that it needs."""

from __future__ import annotations

from irdef._importing import import_module
from irdef._typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from collections.abc import Callable


def hooks_in(package: str, *modules: str) -> Callable[[str], Any]:
    """A `__getattr__` for a package of hooks, which looks through its `modules` in order."""

    def find(name: str) -> Any:
        if name in vars(import_module(package))["__all__"]:
            for module in modules:
                if hook := getattr(import_module(f"{package}.{module}"), name, None):
                    return hook
        raise AttributeError(f"module '{package}' has no attribute '{name}'")

    return find
