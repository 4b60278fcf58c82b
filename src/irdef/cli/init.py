"""`irdef init`: start a project with a dialect, a test and a CI workflow."""

from __future__ import annotations

import argparse
import importlib.metadata
import json
import os
import re
import sys
import tempfile
from pathlib import Path

import jinja2

from irdef.codegen import generate
from irdef.model.naming import module_name
from irdef.resolver import Resolver

from .console import UsageError, write

_FILES = {
    "pyproject.toml.jinja": "pyproject.toml",
    "README.md.jinja": "README.md",
    "spec.irdef.jinja": "{name}.irdef",
    "test.py.jinja": "tests/test_{module}.py",
    "workflow.yml.jinja": ".github/workflows/ci.yml",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="NAME", type=Path, help="the new folder, and its dialect")


def run(args: argparse.Namespace) -> int:
    folder: Path = args.folder
    name = Path(os.path.abspath(folder)).name.replace("-", "_")
    if not re.fullmatch(r"[A-Za-z][A-Za-z0-9_]*", name) or name.lower() == "builtin":
        raise UsageError(
            f"`{name}` cannot name a dialect: start with a letter, use only ASCII letters, "
            "digits and `_`, and leave `builtin` to irdef"
        )
    files = _project(name)
    if taken := [path for path in files if os.path.lexists(folder / path)]:
        raise UsageError(f"{folder / taken[0]} exists already, so nothing was written")
    _create(folder, files)
    write(sys.stderr, f"wrote {folder}; its README.md says what to run next\n")
    return 0


def _project(name: str) -> dict[str, str]:
    module = module_name(name)
    # The package has a name of its own, since a dialect may be called `math` or `test`.
    package = f"{module.rstrip('_')}_dialect"
    values = {"name": name, "module": module, "package": package}
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__, "scaffold"),
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
    )
    environment.globals.update(
        values, project=package.replace("_", "-"), requirement=json.dumps(_requirement())
    )
    files = {
        path.format(**values): environment.get_template(template).render()
        for template, path in _FILES.items()
    }
    with tempfile.TemporaryDirectory() as scratch:
        spec = Path(scratch, f"{name}.irdef")
        spec.write_text(files[spec.name], encoding="utf-8")
        dialect = Resolver().resolve(spec).dialect
    modules = {"__init__.py": "", "py.typed": "", **(generate(dialect) if dialect else {})}
    return files | {f"{package}/{path}": text for path, text in modules.items()}


def _requirement() -> str:
    """irdef, from wherever this copy came from: a bare name may mean another project's package."""
    found = next(iter(importlib.metadata.distributions(name="irdef")), None)
    origin = json.loads((found.read_text("direct_url.json") if found else None) or "{}")
    if "vcs_info" in origin:
        vcs = origin["vcs_info"]
        return f"irdef @ {vcs['vcs']}+{origin['url']}@{vcs['commit_id']}"
    return f"irdef @ {origin['url']}" if origin else "irdef"


def _create(folder: Path, files: dict[str, str]) -> None:
    """Write every file, or else remove whatever was made."""
    made: list[Path] = []
    try:
        for name, text in files.items():
            path = folder / name
            for parent in reversed(path.parents):
                if not parent.is_dir():
                    parent.mkdir()
                    made.append(parent)
            with path.open("x", encoding="utf-8", newline="\n") as file:
                made.append(path)
                file.write(text)
    except OSError as error:
        for path in reversed(made):
            (path.rmdir if path.is_dir() else path.unlink)()
        raise UsageError(f"cannot write {error.filename or folder}: {error.strerror}") from None
