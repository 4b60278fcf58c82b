"""The hand-written functions that a spec declares."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module
from types import ModuleType
from typing import Any

from ._errors import IRError
from ._plain import hook_classes


def hook_finder(package: str, modules: Mapping[str, Iterable[str]]) -> Callable[[str], Any]:
    """The `__getattr__` of a package whose modules define these hooks."""
    homes = {name: module for module, names in modules.items() for name in names}

    def find(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module '{package}' has no attribute '{name}'")
        return getattr(import_module(f"{package}.{homes[name]}"), name)

    return find


class Hooks:
    """Stands for a module of hooks, which is imported late since it imports the generated one."""

    def __init__(
        self,
        importer: str,
        module: str,
        signatures: Sequence[tuple[str, ...]] = (),
        *,
        classes: Iterable[str] = (),
    ) -> None:
        """Each signature is followed by its hooks: `name`, or `name:Class` to fill in its `{}`.

        Without signatures, the module's index says which hooks there are, but for the `classes`.
        """
        self.__has_index = not signatures
        self.__importer = importer
        self.__module = module
        self.__signatures = {
            name: signature.replace("{}", owner)
            for signature, *hooks in signatures
            for name, _, owner in (hook.partition(":") for hook in hooks)
        } | dict.fromkeys(classes, "")
        self.__bound = False

    def bind(self) -> None:
        """Import the module and take its functions, or name every one that is missing."""
        if self.__bound:
            return
        module = self.__import()
        defined = vars(module)
        # What a module's own `__getattr__` supplies is not asked for until it is needed.
        names = [n for n in self.__signatures if n in defined or "__getattr__" not in defined]
        self.__take(module, names)
        self.__bound = True
        if all(name in defined for name in self.__classes()):
            self.__export_classes()

    def __classes(self) -> list[str]:
        return [name for name in self.__signatures if name[:1].isupper()]

    def __export_classes(self) -> None:
        """CPython reads a module's names several times slower while it has a `__getattr__`."""
        exports = vars(sys.modules.get(self.__importer, self))
        if exports.get("__getattr__") == self.class_named:
            self.__take(self.__import(), self.__classes())
            exports.update({name: vars(self)[name] for name in self.__classes()})
            exports.pop("__getattr__", None)

    def __take(self, module: ModuleType, names: list[str]) -> None:
        found = {name: getattr(module, name, None) for name in names}
        if missing := [name for name, function in found.items() if not callable(function)]:
            raise IRError(
                f"{getattr(module, '__file__', None) or module.__name__} lacks hooks that "
                f"'{self.__dialect()}' needs; "
                f"add:{self.__listed(missing)}"
            )
        hook_classes.update([hook for hook in found.values() if isinstance(hook, type)])
        hook_classes.discard(object)
        vars(self).update(found)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (self.__has_index or name in self.__signatures):
            raise AttributeError(f"the spec declares no hook named '{name}'")
        Hooks.bind(self)
        if name not in vars(self):
            self.__take(self.__import(), [name])
            self.__export_classes()
        return vars(self)[name]

    def class_named(self, name: str) -> Any:
        """A `hook class`, for the generated module to export as its own."""
        if name not in self.__classes():
            raise AttributeError(f"module '{self.__importer}' has no attribute '{name}'")
        return getattr(self, name)

    def __import(self) -> ModuleType:
        name = self.__absolute_name()
        try:
            module: ModuleType = import_module(name)
            return module
        except ModuleNotFoundError as error:
            if not f"{name}.".startswith(f"{error.name}."):
                raise  # the module is there, and an import of its own failed
            package, _, stem = name.rpartition(".")
            folders = getattr(sys.modules.get(package), "__path__", ())
            files = " or ".join(os.path.join(folder, f"{stem}.py") for folder in folders)
            raise IRError(
                f"cannot find '{self.__module}', the module of hooks that '{self.__dialect()}' "
                f"needs; write {files or 'it'}, with:{self.__listed(list(self.__signatures))}"
            ) from None

    def __dialect(self) -> str:
        return self.__importer.rpartition(".")[2]

    def __absolute_name(self) -> str:
        tail = self.__module.lstrip(".")
        dots = len(self.__module) - len(tail)
        if not dots:
            return tail
        package = getattr(sys.modules.get(self.__importer), "__package__", None)
        parts = (package or self.__importer.rpartition(".")[0]).split(".")
        return ".".join(filter(None, [*parts[: max(len(parts) - dots + 1, 0)], tail]))

    def __listed(self, names: list[str]) -> str:
        return "".join(
            f"\n  def {name}{signature}" if signature else f"\n  class {name}"
            for name in names
            for signature in [self.__signatures.get(name, "(...)")]
        )
