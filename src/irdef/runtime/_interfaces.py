"""The base of op interfaces."""

from __future__ import annotations

from typing import Self

from ._operation import Operation


class OpInterface:
    """Methods that ops of any dialect can offer, by inheriting them or through an adaptor."""

    __slots__ = ()

    @classmethod
    def of(cls, op: Operation) -> Self | None:
        """`op` as this interface, or None if no loaded dialect implements it for `op`."""
        adaptor = op._context._implementations.get((cls, type(op)))
        found: object = op if adaptor is None or isinstance(op, cls) else adaptor(op)
        return found if isinstance(found, cls) else None
