"""The resolved dialect: frozen, with nothing left to look up."""

from .definitions import Dialect

__all__ = ["Dialect"]
