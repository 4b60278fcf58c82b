"""The Python types of kinds."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Protocol

from irdef.model import kinds as k
from irdef.model.kinds import ClassRef, Kind, Scalar

_PYTHON = {
    Scalar.INT: "int",
    Scalar.FLOAT: "float",
    Scalar.BOOL: "bool",
    Scalar.STRING: "str",
    Scalar.BYTES: "bytes",
}


class Names(Protocol):
    def python(self, name: str) -> str: ...
    def typing(self, name: str) -> str: ...
    def runtime(self, name: str) -> str: ...
    def class_(self, ref: ClassRef) -> str: ...


class HookNames:
    """Names as the author of a hook would write them. They import nothing."""

    def python(self, name: str) -> str:
        return name

    typing = runtime = python

    def class_(self, ref: ClassRef) -> str:
        if ref.home is None or ref.category is k.Category.FOREIGN:
            return ref.python_name
        return f"{ref.home.module_name}.{ref.python_name}"


HOOK_NAMES = HookNames()


def union(parts: Iterable[str]) -> str:
    return " | ".join(sorted(dict.fromkeys(parts), key=lambda part: part == "None"))


def annotation(kind: Kind, names: Names, is_stored: bool = False) -> str:
    """A stored list is a tuple. Anywhere else, any sequence will do."""
    match kind:
        case k.Instance(classes):
            return union(map(names.class_, classes))
        case k.ValueKind(type_):
            inner = "" if type_ == k.ANY_TYPE else f"[{annotation(type_, names)}]"
            return names.runtime("Value") + inner
        case k.ListKind(item):
            inner = annotation(item, names, is_stored)
            return f"{names.python('tuple')}[{inner}, ...]" if is_stored else sequence(inner, names)
        case k.TupleKind(items):
            inner = ", ".join(annotation(item, names, is_stored) for item in items)
            return f"{names.python('tuple')}[{inner}]"
        case k.OptionalKind(item):
            return f"{annotation(item, names, is_stored)} | None"
        case Scalar.SIZE:
            return f"{names.python('int')} | None"
        case Scalar.MIXED:
            return f"{names.python('int')} | {names.runtime('Value')}"
        case Scalar.REGION | Scalar.BLOCK:
            return names.runtime(kind.value)
        case Scalar.NONE:
            return "None"
        case Scalar.NEVER | Scalar.UNKNOWN:
            return names.typing("Any")
    return names.python(_PYTHON[kind])


def sequence(item: str, names: Names) -> str:
    return f"{names.typing('Sequence')}[{item}]"
