"""The libraries that only some features need, and where this copy of irdef came from."""

from __future__ import annotations

from importlib import import_module
from typing import Any


def import_extra(name: str, extra: str) -> Any:
    """The module `name`, which `irdef[extra]` installs."""
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if error.name != name:
            raise
        message = f"this needs {name}, from the extra irdef[{extra}]: {how_to_install(extra)}"
        raise ModuleNotFoundError(message, name=name) from None


def how_to_install(extra: str) -> str:
    import shlex

    url = origin()
    if url is None:
        return f'run `pip install ".[{extra}]"` in a clone of irdef'
    return f"run `pip install {shlex.quote(f'irdef[{extra}] @ {url}')}`"


def origin() -> str | None:
    """The URL that irdef was installed from. Its bare name may mean another project's package."""
    import importlib.metadata
    import json

    found = next(iter(importlib.metadata.distributions(name="irdef")), None)
    record = json.loads((found.read_text("direct_url.json") if found else None) or "{}")
    if "url" not in record:
        return None
    url: str = record["url"]
    if vcs := record.get("vcs_info"):
        url = f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    return f"{url}#subdirectory={record['subdirectory']}" if "subdirectory" in record else url
