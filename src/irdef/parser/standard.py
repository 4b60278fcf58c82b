"""Reads the specs that every run needs, without parsing them each time."""

from __future__ import annotations

import functools
import os
import pickle
from pathlib import Path

from irdef import diagnostics
from irdef.diagnostics import Diagnostic

from . import tree
from .cache import cached
from .reader import read


@functools.cache
def read_standard(path: Path) -> tuple[tree.Spec, list[Diagnostic]]:
    # The tree also depends on the code that builds it, and on the classes that it is made of.
    folders = Path(__file__).parent, Path(diagnostics.__file__).parent
    code = sorted(file for folder in folders for file in folder.glob("*.*") if file.is_file())
    inputs = b"".join([os.fsencode(path), *(file.read_bytes() for file in (path, *code))])
    spec, findings = cached(path.stem, inputs, lambda: read(path), pickle.dump, pickle.load)
    return spec, findings
