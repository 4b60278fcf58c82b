"""`irdef init`: start a project with a dialect, a test and a CI workflow."""

from __future__ import annotations

import argparse
import json
import os
import re
import sys
from pathlib import Path

import jinja2

from irdef._extras import origin
from irdef.codegen import generate
from irdef.model.naming import module_name
from irdef.resolver import Resolver

from .console import UsageError, write
from .files import write_all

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
    requirement = (url := origin()) and f"irdef @ {url}"
    files = _project(name, requirement)
    if taken := [path for path in files if os.path.lexists(folder / path)]:
        raise UsageError(f"{folder / taken[0]} exists already, so nothing was written")
    write_all(folder, files)
    write(sys.stderr, f"wrote {folder}; its README.md says what to run next\n")
    if requirement is None:
        message = (
            "this irdef does not say where it came from: add `irdef @ URL` to the dependencies"
        )
        write(sys.stderr, f"irdef: warning: {message} in {folder / 'pyproject.toml'}\n")
    return 0


def _project(name: str, requirement: str | None) -> dict[str, str]:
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
        values,
        project=package.replace("_", "-"),
        requirement=json.dumps(requirement, ensure_ascii=False) if requirement else "",
    )
    files = {
        path.format(**values): environment.get_template(template).render()
        for template, path in _FILES.items()
    }
    spec = Path(f"{name}.irdef").resolve()
    dialect = Resolver((), {spec: files[f"{name}.irdef"]}).resolve(spec).dialect
    modules = {"__init__.py": "", "py.typed": "", **(generate(dialect) if dialect else {})}
    return files | {f"{package}/{path}": text for path, text in modules.items()}
