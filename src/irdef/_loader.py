"""`irdef.load`: a spec's module with no build step."""

from __future__ import annotations

import atexit
import functools
import hashlib
import importlib
import importlib.machinery
import importlib.util
import os
import shutil
import sys
import tempfile
import threading
from collections.abc import Iterable, Sequence
from pathlib import Path
from types import ModuleType

from irdef.codegen import generate_module
from irdef.diagnostics import Diagnostic, render_text
from irdef.model import Dialect
from irdef.resolver import Resolver
from irdef.runtime import IRError

_lock = threading.RLock()
if hasattr(os, "register_at_fork"):  # or a child could inherit it from a thread that it lacks
    os.register_at_fork(
        before=_lock.acquire, after_in_parent=_lock.release, after_in_child=_lock.release
    )


class SpecError(IRError):
    """A spec has errors. The text is what `irdef lint` prints."""

    def __init__(self, diagnostics: Sequence[Diagnostic]) -> None:
        super().__init__(render_text(diagnostics).rstrip())
        self.diagnostics = tuple(diagnostics)


def load(
    path: str | os.PathLike[str], include: Iterable[str | os.PathLike[str]] = ()
) -> ModuleType:
    """The module that `irdef gen` would write for the spec at `path`.

    Imports and hooks are also sought in the `include` folders. The module is the same one until
    the spec, its extension or one that it imports is edited.
    """
    if isinstance(include, str | os.PathLike):
        raise TypeError(f"`include` is a list of folders: write include=[{include!r}]")
    folders = [Path(folder) for folder in include]
    resolved = Resolver(folders).resolve(Path(path))
    if resolved.dialect is None:
        raise SpecError(resolved.diagnostics)
    return module_of(resolved.dialect, folders)


def module_of(dialect: Dialect, hook_folders: Sequence[Path] = ()) -> ModuleType:
    if dialect.is_bundled:
        return importlib.import_module(f"irdef.dialects.{dialect.module_name}")
    with _lock:
        modules = _modules(dialect, {})
        for module in modules.values():
            searched = sys.modules[module.__name__.partition(".")[0]].__path__
            searched[:] = dict.fromkeys([*searched, *map(os.path.realpath, hook_folders)])
        return modules[dialect.module_name]


def _modules(dialect: Dialect, done: dict[Path, dict[str, ModuleType]]) -> dict[str, ModuleType]:
    """By name, the module of a dialect and of each that it imports, at any depth."""
    if dialect.path not in done:
        group = sorted([dialect, *dialect.partners()], key=lambda each: each.name)
        imports = {
            name: module
            for imported in (each for member in group for each in member.imports)
            if not imported.is_bundled and imported not in group
            for name, module in _modules(imported, done).items()
        }
        modules = imports | _package(group, imports)
        done |= dict.fromkeys((each.path for each in group), modules)
    return done[dialect.path]


def _package(group: Sequence[Dialect], imports: dict[str, ModuleType]) -> dict[str, ModuleType]:
    """Each version of a spec has a package, which stands for the spec's folder.

    Specs that import each other share one.
    """
    paths = [each.path.resolve() for each in group]
    texts = [spec.source.text for each in group for spec in each.specs]
    version = (paths, texts, [module.__name__ for module in imports.values()])
    name = f"_irdef_{hashlib.sha256(ascii(version).encode()).hexdigest()[:16]}"
    if name not in sys.modules:
        package = importlib.util.module_from_spec(
            importlib.machinery.ModuleSpec(name, None, is_package=True)
        )
        sys.modules[name] = package
        for member_name, member in imports.items():
            sys.modules[f"{name}.{member_name}"] = member
            setattr(package, member_name, member)
        try:
            _generate_into(package, group)
        except BaseException:
            del sys.modules[name]
            raise
        package.__path__ = [*dict.fromkeys(str(each.parent) for each in paths)]  # for the hooks
    return {each.module_name: sys.modules[f"{name}.{each.module_name}"] for each in group}


def _generate_into(package: ModuleType, group: Sequence[Dialect]) -> None:
    folder = _source_folder(os.getpid()) / package.__name__
    folder.mkdir(exist_ok=True)
    for each in group:
        (folder / f"{each.module_name}.py").write_text(generate_module(each), encoding="utf-8")
    package.__path__ = [str(folder)]
    importlib.invalidate_caches()  # these files are new, and so may the hooks module be
    for each in group:
        importlib.import_module(f"{package.__name__}.{each.module_name}")


@functools.cache
def _source_folder(process: int) -> Path:
    """Tracebacks and debuggers read source from real files. These last until the process ends."""
    folder = tempfile.mkdtemp(prefix="irdef-")
    atexit.register(_remove, folder, process)
    return Path(folder)


def _remove(folder: str, process: int) -> None:
    if os.getpid() == process:  # a forked child runs its parent's exit handlers too
        shutil.rmtree(folder, ignore_errors=True)
