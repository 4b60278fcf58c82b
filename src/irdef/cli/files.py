"""Writes files whole or not at all. It imports little, since `irdef opt` must start quickly."""

from __future__ import annotations

import errno
import os
import stat
from collections.abc import Mapping
from contextlib import ExitStack, suppress

from .console import UsageError

# These lead to whatever the shell has opened, which must not be swapped for another file.
_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")


def write_file(path: str | os.PathLike[str], data: bytes) -> None:
    _write({os.fspath(path): data}, makes_folders=False)


def write_all(folder: str | os.PathLike[str], files: Mapping[str, str]) -> None:
    """Write every file under `folder`, or else raise and leave all as it was."""
    paths = {os.path.join(folder, name): text.encode() for name, text in files.items()}
    _write(paths, makes_folders=True)


def _write(files: Mapping[str, bytes], makes_folders: bool) -> None:
    """A link is followed, a file keeps its mode and owner, and a device is written in place."""
    path, drafts = "", {}
    try:
        with ExitStack() as undo:
            for path, data in files.items():
                if makes_folders:
                    _make_folder(os.path.dirname(path), undo)
                if not _is_stream(path):
                    drafts[path] = _draft(os.path.realpath(path), data, undo)
            for count, (path, data) in enumerate(files.items(), 1):
                if path not in drafts:
                    with open(path, "ab") as stream:
                        stream.write(data)
                    continue
                target = os.path.realpath(path)
                if not os.path.exists(target):
                    undo.callback(_remove, target)
                elif count < len(files):  # a later one may yet fail
                    with open(target, "rb") as old:
                        undo.callback(write_file, target, old.read())
                os.replace(drafts[path], target)
            undo.pop_all()
    except BrokenPipeError:
        raise
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def _is_stream(path: str) -> bool:
    try:
        mode = os.stat(path).st_mode
    except FileNotFoundError:
        return path.endswith(os.sep)  # which `open` refuses
    return not stat.S_ISREG(mode) or os.path.abspath(path).startswith(_DESCRIPTORS)


def _make_folder(folder: str, undo: ExitStack) -> None:
    if folder and not os.path.exists(folder):
        _make_folder(os.path.dirname(folder), undo)
        with suppress(FileExistsError):  # another run was quicker
            os.mkdir(folder)
            undo.callback(os.rmdir, folder)


def _draft(target: str, data: bytes, undo: ExitStack) -> str:
    """A new file beside `target`, fit to take its place."""
    old = os.stat(target) if os.path.exists(target) else None
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")  # renaming would get around that
    draft = os.path.join(os.path.dirname(target), f".irdef-{os.urandom(8).hex()}.tmp")
    with open(draft, "xb") as file:
        undo.callback(_remove, draft)
        if old:
            with suppress(PermissionError, AttributeError):  # only root may; Windows has no owners
                os.chown(draft, old.st_uid, old.st_gid)
            os.chmod(draft, stat.S_IMODE(old.st_mode))
        file.write(data)
    return draft


def _remove(path: str) -> None:
    with suppress(FileNotFoundError):
        os.remove(path)
