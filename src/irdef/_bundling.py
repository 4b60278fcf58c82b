"""Generates the bundled dialects in place, for a build of the package or for `make dialects`.

A dialect's folder holds `NAME.irdef`, and its hooks in any modules of `_hooks/`. The `__init__.py`
of both folders is written here, as are the `_ops_N.py` of a large dialect, and
the package `_prelude`, which the dialects share.
"""

from __future__ import annotations

import ast
import hashlib
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from pathlib import Path

from irdef.codegen import Prelude, generate_package, hook_index
from irdef.diagnostics import render_text
from irdef.model import Dialect
from irdef.resolver import BUILTIN, BUNDLED, LIBRARY, PRELUDE, Resolver, bundled_spec, bundled_specs

_NOT_THE_GENERATOR = {
    "cli",
    "dialects",
    "interop",
    "interpreter",
    "lint",
    "lsp",
    "rewrite",
    "runtime",
    "testing",
}


def generate_dialects() -> None:
    """Skips what its `.stamp` still fits: digests, and for a dialect the ones that it imports."""
    parts = (each for each in BUNDLED.parent.iterdir() if each.name not in _NOT_THE_GENERATOR)
    generator = _digest(file for part in parts for file in _files(part))
    bundle, shared = _Bundle(), BUNDLED / "_prelude"

    def stamp_of_prelude() -> list[str]:
        return [generator, _digest([*_files(shared), *_spec_files()])]

    if _recorded(shared) != stamp_of_prelude():
        shared.mkdir(exist_ok=True)
        (shared / "__init__.py").write_bytes(bundle.prelude.code.encode())
        _record(shared, stamp_of_prelude())
    common = generator + _digest(_files(shared))
    for spec in bundled_specs():
        recorded = _recorded(spec.parent)
        if recorded != _stamp(common, spec, recorded[2:]):
            imports = bundle.generate(spec)
            _record(spec.parent, _stamp(common, spec, imports))
            print(f"generated irdef.dialects.{spec.stem}")


class _Bundle:
    """Reads no spec until something is out of date."""

    @cached_property
    def _resolver(self) -> Resolver:
        return Resolver()

    @cached_property
    def prelude(self) -> Prelude:
        texts = (each.read_text(encoding="utf-8") for each in _spec_files())
        return Prelude([self._dialect(PRELUDE), self._dialect(LIBRARY)], texts)

    def _dialect(self, spec: Path) -> Dialect:
        resolved = self._resolver.resolve(spec)
        if resolved.dialect is None:
            raise SystemExit(render_text(resolved.diagnostics))
        return resolved.dialect

    def generate(self, spec: Path) -> list[str]:
        """Gives the names of the dialects whose specs were read."""
        dialect, hooks = self._dialect(spec), spec.with_name("_hooks")
        files = generate_package(dialect, None if spec == BUILTIN else self.prelude)
        for stale in spec.parent.glob("_ops_*.py"):
            stale.unlink()
        for name, code in files.items():
            spec.with_name(name).write_bytes(code.encode())
        if hooks.is_dir():
            names = {each.python_name for each in dialect.foreign_classes}
            names.update(self._resolver.resolve(spec).module.hook_names)
            (hooks / "__init__.py").write_bytes(hook_index(spec, _homes(hooks, names)).encode())
        return sorted({"builtin", *(each.name for each in dialect.with_imports())})


def _spec_files() -> list[Path]:
    return list(BUNDLED.glob("*/*.irdef"))


def _recorded(folder: Path) -> list[str]:
    stamp = folder / ".stamp"
    return stamp.read_text(encoding="utf-8").split() if stamp.exists() else []


def _record(folder: Path, stamp: list[str]) -> None:
    (folder / ".stamp").write_text("\n".join(stamp), encoding="utf-8")


def _homes(folder: Path, hooks: Collection[str]) -> dict[str, str]:
    """The module of each hook. One that is not written yet is left for mypy to report."""
    homes: dict[str, str] = {}
    for path in sorted(folder.glob("[!_]*.py")):
        for name in _defined_in(path):
            if name in hooks and homes.setdefault(name, path.stem) != path.stem:
                raise SystemExit(f"{path}: {homes[name]}.py defines the hook `{name}` too")
    return homes


def _defined_in(path: Path) -> Iterator[str]:
    """Read, not imported: hooks import the generated modules and the runtime."""
    for node in ast.parse(path.read_bytes(), path).body:
        match node:
            case (
                ast.FunctionDef(name=name)
                | ast.ClassDef(name=name)
                | ast.Assign(targets=[ast.Name(name)])
                | ast.AnnAssign(target=ast.Name(name))
            ):
                yield name


def _stamp(generator: str, spec: Path, imports: list[str]) -> list[str]:
    """The whole folder counts, so a generated file that was edited or deleted is made again."""
    specs = (each for name in imports for each in bundled_spec(name).parent.glob("*.irdef"))
    return [generator, _digest([*_files(spec.parent), *specs]), *imports]


def _files(path: Path) -> Iterator[Path]:
    if path.is_file() and not path.name.startswith("."):
        yield path
    elif path.is_dir() and path.name != "__pycache__":
        for child in path.iterdir():
            yield from _files(child)


def _digest(files: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for file in sorted(files):
        digest.update(bytes(file.relative_to(BUNDLED.parent)) + b"\0" + file.read_bytes() + b"\0")
    return digest.hexdigest()


if __name__ == "__main__":
    generate_dialects()
