"""Loads the dialects that the input of `irdef opt` uses: bundled ones, then specs in `-I` folders.

Reading a large spec takes seconds, so its module is kept in the first folder's `__pycache__`.
"""

from __future__ import annotations

import functools
import importlib
import os
import re
import sys
from collections.abc import Iterator, Sequence
from types import ModuleType
from typing import TYPE_CHECKING

import irdef
from irdef import dialects

from .console import UsageError
from .files import write_all

if TYPE_CHECKING:
    from pathlib import Path

    from irdef.runtime import Dialect


class Finder:
    """A context's `loader`."""

    def __init__(
        self, include: Sequence[Path], hook_folders: Sequence[Path], is_alone: bool
    ) -> None:
        """Unless it `is_alone`, it must give the very modules that `--spec` has loaded."""
        self._include, self._folders = include, [*include, *hook_folders]
        self._is_alone = is_alone
        self._found: dict[str, ModuleType] = {}
        self._missed: set[str] = set()

    def __call__(self, name: str) -> Dialect | ModuleType | None:
        if name in self._found:
            return self._found[name]
        path = self._specs.get(name)
        if (bundled := dialects.find(name)) and not (path and _serves_others(path)):
            return bundled
        if path is None:
            self._missed.add(name)
            return None
        kept = self._kept(name, path) if self._is_alone else None
        return self._found.setdefault(name, kept or irdef.load(path, self._folders))

    def advice(self, message: str) -> str:
        """To follow an error about one of MLIR's dialects that was not found."""
        if names := self._missed.intersection(re.findall(r"'[!#]?(\w+)[.']", message)):
            from irdef.interop.importing import roots

            for name in sorted(names & roots().keys()):
                return f". For MLIR's, run `irdef import --mlir {name} -o DIR`, and pass `-I DIR`"
        return ""

    @functools.cached_property
    def _specs(self) -> dict[str, Path]:
        paths = (path for folder in reversed(self._include) for path in folder.glob("*.irdef"))
        return {path.stem: path for path in paths if path.is_file()}

    @functools.cached_property
    def _package(self) -> ModuleType:
        """One for each state of the specs, and of irdef. Hooks are sought in the folders."""
        folders = [os.path.realpath(each) for each in self._folders]
        specs = (path for folder in self._folders for path in sorted(folder.glob("*.irdef")))
        texts = [each.read_bytes() for path in specs for each in _with_extension(path)]
        package = ModuleType(f"irdef_{_digest(folders)}_{_digest([*texts, *_own_files()])}")
        package.__path__ = [os.path.join(folders[0], "__pycache__", package.__name__), *folders]
        return sys.modules.setdefault(package.__name__, package)

    def _kept(self, name: str, path: Path) -> ModuleType | None:
        """None if it cannot be kept, as in a folder that is read-only."""
        folder = self._package.__path__[0]
        marker = os.path.join(folder, f"{name}.name")
        try:
            if not os.path.exists(marker):
                self._generate(name, path, folder)
        except UsageError:
            self._is_alone = False
            return None
        with open(marker, encoding="utf-8") as file:
            return importlib.import_module(f"{self._package.__name__}.{file.read()}")

    def _generate(self, name: str, path: Path, folder: str) -> None:
        from compileall import compile_dir
        from shutil import rmtree

        from irdef.codegen import generate
        from irdef.resolver import Resolver

        resolved = Resolver(self._folders).resolve(path)
        if resolved.dialect is None:
            raise irdef.SpecError(resolved.diagnostics)
        current = self._package.__name__
        for stale in (self._folders[0] / "__pycache__").glob(f"{current.rpartition('_')[0]}_*"):
            if stale.name != current:
                rmtree(stale, ignore_errors=True)
        # The file with the module's name comes last, so that no other run sees half of them.
        write_all(
            folder, generate(resolved.dialect) | {f"{name}.name": resolved.dialect.module_name}
        )
        compile_dir(folder, quiet=2)
        importlib.invalidate_caches()


def _serves_others(spec: Path) -> bool:
    """It was imported for the specs beside it, which know its types and no others of the name."""
    with spec.open("rb") as file:
        return b"// Imported in part" in file.readline()


def _with_extension(spec: Path) -> Iterator[Path]:
    """That of a link may lie beside the spec itself."""
    real = spec.resolve()
    paths = [spec, real.with_name(f"{real.stem}.extend.irdef")][: 1 + spec.is_symlink()]
    return (each for each in paths if each.is_file())


def _own_files() -> Iterator[str]:
    """A version number would miss the changes between releases."""
    for folder, inner, files in os.walk(irdef.__path__[0]):
        inner[:] = sorted(set(inner) - {"__pycache__"})
        for file in sorted(files):
            stat = os.stat(os.path.join(folder, file))
            yield f"{file} {stat.st_size} {stat.st_mtime_ns}"


def _digest(parts: Sequence[str | bytes]) -> str:
    from hashlib import sha256

    digests = (sha256(os.fsencode(each)).digest() for each in parts)
    return sha256(b"".join(digests)).hexdigest()[:16]
