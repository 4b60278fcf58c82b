"""The attributes of an op as a mutable mapping."""

from __future__ import annotations

from collections.abc import Iterator, MutableMapping
from typing import TYPE_CHECKING

from irdef import runtime as ir

from ._errors import IRError, mixed_contexts
from ._uniqued import Attribute, AttributeLike


class AttributeView(MutableMapping[str, Attribute]):
    """Ops share their dicts of attributes, so each change here gives the op a new one."""

    __slots__ = ("_op",)

    def __init__(self, op: ir.Operation) -> None:
        self._op = op

    def __getitem__(self, name: str) -> Attribute:
        attribute: Attribute = self._op._attributes[name]
        return attribute

    def __setitem__(self, name: str, value: AttributeLike) -> None:
        op = self._op
        op._require_live()
        op._set_attributes({**op._attributes, name: named_attribute(name, value, op._context)})

    def __delitem__(self, name: str) -> None:
        self._op._require_live()
        attributes = dict(self._op._attributes)
        del attributes[name]
        self._op._set_attributes(attributes)

    if not TYPE_CHECKING:  # the inherited one is several times slower

        def get(self, key: str, default: object = None) -> object:
            return self._op._attributes.get(key, default)

    def __contains__(self, name: object) -> bool:
        return name in self._op._attributes

    def __iter__(self) -> Iterator[str]:
        return iter(self._op._attributes)

    def __len__(self) -> int:
        return len(self._op._attributes)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy is a dict, since another view would change with the op."""
        return dict, (self._op._attributes,)

    def __repr__(self) -> str:
        return repr(self._op._attributes)


def named_attribute(name: str, value: AttributeLike, context: ir.Context) -> Attribute:
    """The attribute to store under `name` on an op of this context."""
    if not isinstance(name, str) or not name:
        raise IRError(f"the name of an attribute must be a string that is not empty, not {name!r}")
    if not isinstance(value, Attribute):
        value = context._core.to_attribute(value, context)
    if value.context is not context:
        raise mixed_contexts(f"the attribute '{name}'")
    return value
