"""The ops of a large dialect, which are imported a few at a time."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from typing import Any

from ._hooks import Hooks
from ._operation import Operation


class Parts(Mapping[str, type[Operation]]):
    """Op classes by their names. Each of `parts` is a module, and the classes of its mnemonics."""

    def __init__(
        self,
        package: str,
        dialect: str,
        parts: Sequence[tuple[str, Mapping[str, str]]],
        hooks: Hooks | None = None,
    ) -> None:
        self._package = package
        self._hooks = hooks
        self._classes = {f"{dialect}.{key}": own[key] for _, own in parts for key in own}
        self._modules = {name: module for module, own in parts for name in own.values()}

    def __getitem__(self, name: str) -> type[Operation]:
        cls: type[Operation] = self.export(self._classes[name])
        return cls

    def __contains__(self, name: object) -> bool:
        return name in self._classes

    def __iter__(self) -> Iterator[str]:
        return iter(self._classes)

    def __len__(self) -> int:
        return len(self._classes)

    def export(self, name: str) -> Any:
        """The package's `__getattr__`."""
        if home := self._modules.get(name):
            found = getattr(import_module(f"{self._package}.{home}"), name)
        elif self._hooks is not None:
            found = Hooks.class_named(self._hooks, name)
        else:
            raise AttributeError(f"module '{self._package}' has no attribute '{name}'")
        setattr(sys.modules[self._package], name, found)
        return found

    def exports(self) -> list[str]:
        """The package's `__dir__`."""
        package = sys.modules[self._package]
        return sorted({*vars(package), *package.__all__})
