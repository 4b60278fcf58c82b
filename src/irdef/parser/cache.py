"""Keeps what is slow to work out between runs, in the user's cache folder."""

from __future__ import annotations

import contextlib
import io
import os
import sys
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

import lark

T = TypeVar("T")


def cached(
    name: str,
    inputs: bytes,
    build: Callable[[], T],
    save: Callable[[T, BinaryIO], object],
    load: Callable[[BinaryIO], T],
) -> T:
    """The cache only saves time: whatever is wrong with it, we build."""
    key = zlib.crc32(inputs + f"{lark.__version__}{sys.version}".encode())
    file_name = f"{name}-{key:08x}.cache"
    with contextlib.suppress(Exception):  # unpickling can raise anything
        return load(io.BytesIO(_read(_folder() / file_name)))
    value, data = build(), io.BytesIO()
    save(value, data)
    with contextlib.suppress(OSError, RuntimeError):  # the latter: the user has no home
        _write(_folder() / file_name, data.getvalue())
    return value


def _folder() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "irdef")


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        if sys.platform != "win32":
            status = os.fstat(file.fileno())
            if status.st_uid != os.getuid() or status.st_mode & 0o022:
                raise PermissionError("a pickle that another user could have written")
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
