"""Importing by name, without `importlib`, which would add to the runtime's start."""

from __future__ import annotations

from ._typing import Any


def import_module(name: str) -> Any:
    return __import__(name, fromlist=["__name__"])
