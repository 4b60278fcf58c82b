"""Runs a job again whenever a spec that it may read changes."""

from __future__ import annotations

import contextlib
import time
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NoReturn

from .console import UsageError, complain, progress

_SECONDS_BETWEEN_LOOKS = 0.2


def watch(
    job: Callable[[], object], specs: Collection[Path], include: Collection[Path]
) -> NoReturn:
    """An import is found beside a spec or in an included folder, so those are watched too."""
    folders = {*include, *(spec.parent for spec in specs)}
    while True:
        seen = _stamps(specs, folders)
        try:
            job()
        except UsageError as error:
            complain(str(error))
        except OSError as error:  # an editor may remove a file as it saves it
            complain(f"{error.filename}: {error.strerror}")
        progress("watching for changes; Ctrl-C stops")
        while _stamps(specs, folders) == seen:
            time.sleep(_SECONDS_BETWEEN_LOOKS)


def _stamps(specs: Collection[Path], folders: Collection[Path]) -> dict[Path, tuple[int, int]]:
    stamps = {}
    for path in (*specs, *(each for folder in folders for each in folder.glob("*.irdef"))):
        with contextlib.suppress(OSError):
            status = path.stat()
            stamps[path] = status.st_mtime_ns, status.st_size
    return stamps
