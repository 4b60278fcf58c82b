"""Writes files whole or not at all."""

from __future__ import annotations

import contextlib
import shutil
import tempfile
from collections.abc import Mapping
from pathlib import Path

from .console import UsageError
from .overwriting import overwrite


def replace(path: Path, data: bytes) -> None:
    """Give an existing file new contents, unless it is read-only."""
    try:
        path.open("r+b").close()  # renaming would get around its mode
        overwrite(path, data)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None


def write_all(folder: Path, files: Mapping[str, str]) -> None:
    """Write every file into `folder`, or else raise and leave all as it was."""
    if not files:
        return
    try:
        _write_all(folder, files)
    except OSError as error:
        raise UsageError(f"cannot write to {folder}: {error.strerror}") from None


def _write_all(folder: Path, files: Mapping[str, str]) -> None:
    with contextlib.ExitStack() as undo:
        for parent in (*reversed(folder.parents), folder):
            if not parent.exists():
                parent.mkdir(exist_ok=True)
                undo.callback(parent.rmdir)
        with tempfile.TemporaryDirectory(prefix=".irdef-", dir=folder) as drafts:
            for name, text in files.items():
                Path(drafts, name).write_text(text, encoding="utf-8", newline="\n")
            _swap_in(Path(drafts), [folder / name for name in files])
        undo.pop_all()


def _swap_in(drafts: Path, targets: list[Path]) -> None:
    with contextlib.ExitStack() as undo:
        for target in targets:
            draft, backup = drafts / target.name, drafts / f"{target.name}.old"
            if target.exists():
                shutil.copy2(target, backup)
                shutil.copymode(target, draft)
                draft.replace(target)
                undo.callback(backup.replace, target)
            else:
                draft.replace(target)
                undo.callback(target.unlink)
        undo.pop_all()
