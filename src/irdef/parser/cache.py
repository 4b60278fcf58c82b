"""Keeps the parser's tables between runs, in the user's cache folder."""

from __future__ import annotations

import contextlib
import json
import os
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any


def cached(name: str, inputs: bytes, build: Callable[[], object]) -> Any:
    """What `build` gives, as JSON reads it. The cache only saves time: if it fails, we build."""
    file_name = f"{name}-{zlib.crc32(inputs):08x}.cache"
    # A RuntimeError says that the user has no home.
    with contextlib.suppress(OSError, RuntimeError, ValueError, zlib.error):
        return json.loads(_read(_folder() / file_name))
    data = json.dumps(build()).encode()
    with contextlib.suppress(OSError, RuntimeError):
        _write(_folder() / file_name, data)
    return json.loads(data)


def _folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "irdef")


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        if sys.platform != "win32":
            status = os.fstat(file.fileno())
            if status.st_uid != os.getuid() or status.st_mode & 0o022:
                raise PermissionError("tables that another user could have written")
        return zlib.decompress(file.read())


def _write(path: Path, data: bytes) -> None:
    """Readers see the whole file or none, and zlib's checksum catches later damage."""
    import tempfile

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(zlib.compress(data))
        draft.chmod(0o600)
        draft.replace(path)
