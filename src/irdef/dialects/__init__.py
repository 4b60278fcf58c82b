"""The bundled dialects, one folder each. None is imported until it is asked for."""

from __future__ import annotations

import os
from importlib import import_module

from irdef.runtime import Dialect

__all__ = ["find"]

_FOLDER = os.path.dirname(__file__)
_NAMES = frozenset(os.listdir(_FOLDER))


def find(name: str) -> Dialect | None:
    """The bundled dialect called `name`, or None; made for `Context(loader=find)`."""
    if name not in _NAMES or not os.path.isfile(f"{_FOLDER}/{name}/{name}.irdef"):
        return None
    dialect: Dialect = import_module(f"{__name__}.{name}").dialect
    return dialect
