"""Runs IR, by each op's meaning or its `hook run`."""

from ._values import POISON, UndefinedBehavior, dtype_of

__all__ = ["POISON", "UndefinedBehavior", "dtype_of"]
