"""Defaults from the `[tool.irdef]` table of a pyproject.toml."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Any, NamedTuple

from .console import UsageError

FORMATS = ("text", "json", "sarif", "github")


class Config(NamedTuple):
    include: tuple[Path, ...] = ()
    specs: tuple[Path, ...] = ()
    output: Path | None = None
    format: str = "text"
    strict: bool = False
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()


def find_config(folder: Path) -> Config:
    """From the nearest pyproject.toml, in `folder` or above it, that has the table."""
    for parent in (folder, *folder.parents):
        file = parent / "pyproject.toml"
        if os.path.isfile(file) and (table := _table(file)) is not None:
            return Config(**{key: _setting(file, key, value) for key, value in table.items()})
    return Config()


def _table(file: Path) -> dict[str, object] | None:
    data = file.read_bytes()
    if b"irdef" not in data:  # another project's file may be broken without stopping us
        return None
    import tomllib

    try:
        tools = tomllib.loads(data.decode("utf-8-sig")).get("tool")
    except ValueError as error:
        raise UsageError(f"{file} is not valid TOML: {error}") from None
    table = tools.get("irdef") if isinstance(tools, dict) else None
    if table is not None and not isinstance(table, dict):
        raise UsageError(f"{file}: `tool.irdef` must be a table")
    return table


def _setting(file: Path, key: str, value: object) -> Any:
    def path(text: str) -> Path:
        return Path(os.path.relpath(file.parent / text))

    match key:
        case "include" | "specs":
            if isinstance(value, list) and all(isinstance(item, str) for item in value):
                return tuple(map(path, value))
            wanted = "a list of paths"
        case "enable" | "disable":
            if isinstance(value, list) and all(isinstance(item, str) for item in value):
                return tuple(value)
            wanted = "a list of the names of rules"
        case "output":
            if isinstance(value, str):
                return path(value)
            wanted = "a path"
        case "format":
            if value in FORMATS:
                return value
            wanted = f"one of {', '.join(FORMATS)}"
        case "strict":
            if isinstance(value, bool):
                return value
            wanted = "true or false"
        case _:
            known = ", ".join(Config._fields)
            raise UsageError(f"{file}: [tool.irdef] has no setting `{key}`; it has {known}")
    raise UsageError(f"{file}: `{key}` in [tool.irdef] must be {wanted}")
