"""Defaults from the `[tool.irdef]` table of a pyproject.toml."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, NamedTuple

from .console import UsageError

if TYPE_CHECKING:
    from pathlib import Path

FORMATS = ("text", "json", "sarif", "github")


class Config(NamedTuple):
    include: tuple[Path, ...] = ()
    specs: tuple[Path, ...] = ()
    output: Path | None = None
    format: str = "text"
    strict: bool = False
    enable: tuple[str, ...] = ()
    disable: tuple[str, ...] = ()

    @property
    def hook_folders(self) -> tuple[Path, ...]:
        """Hooks lie beside the generated module, which need not be beside its spec."""
        return () if self.output is None else (self.output,)


def as_path(text: str) -> Path:
    from pathlib import Path  # slow to import, and `irdef opt` mostly does without

    return Path(text)


def find_config(folder: str | Path) -> Config:
    """From the nearest pyproject.toml, in `folder` or above it, that has the table."""
    file, parent = os.path.join(folder, "pyproject.toml"), os.path.dirname(folder)
    if os.path.isfile(file) and (table := _table(file)) is not None:
        return Config(**{key: _setting(file, key, value) for key, value in table.items()})
    return Config() if parent == os.fspath(folder) else find_config(parent)


def _table(file: str) -> dict[str, object] | None:
    with open(file, "rb") as stream:
        data = stream.read()
    # Another project's file may be broken without stopping us, and tomllib is slow to import.
    bare = data.translate(None, b" \t\"'")
    if b"irdef" not in bare or not any(key in bare for key in (b"tool.irdef", b"[tool]", b"tool=")):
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


def _setting(file: str, key: str, value: object) -> Any:
    def path(text: str) -> Path:
        return as_path(os.path.relpath(os.path.join(os.path.dirname(file), text)))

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
