"""Making the attribute that holds a shape."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.dialects import builtin


def dense_integers(values: Sequence[int], type_: builtin.RankedType) -> builtin.DenseElementsAttr:
    return builtin.DenseElementsAttr.of_integers(values, type_)
