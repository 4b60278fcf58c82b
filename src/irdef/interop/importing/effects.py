"""What ODS says of an op's effects. Where C++ has a say, they are unknown."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from .catalog import cpp_path, flattened
from .draft import Line, cpp_text
from .fields import Field
from .notes import Gap, Note
from .records import Record

_KINDS = {
    cpp_path(f"MemoryEffects::{kind}"): kind.lower()
    for kind in ("Read", "Write", "Allocate", "Free")
}
_PROMISES = ("NoMemoryEffect", "RecursiveMemoryEffects")
_SPECULATION = ("AlwaysSpeculatable", "RecursivelySpeculatable")
_ANY = "effects read, write;  // or `traits NoMemoryEffect;`"
INTERFACES = ("MemoryEffectOpInterface", "ConditionallySpeculatable")


def settled(op: Record, fields: Sequence[Field], names: list[str]) -> tuple[list[str], list[Line]]:
    """An op's trait names, with those about effects put right, and the lines that say the rest."""
    traits = list(flattened(op.records("traits")))
    lists = [each for each in traits if each.is_a("SideEffectsTraitBase")]
    every = [(effect, "") for each in lists for effect in each.records("effects")]
    every += [
        (effect, f"({field.name})" * field.is_value) for field in fields for effect in field.effects
    ]
    effects = [(effect, target) for effect, target in every if _is_of_memory(effect)]
    is_listed = bool(effects) or any(map(_is_of_memory, lists))
    kinds = [_KINDS.get(cpp_path(effect.text("effect"))[-2:]) for effect, _ in effects]
    lines = [Line(note=Note(Gap.CODE, each)) for each in _left_out(lists, [e for e, _ in every])]

    if not all(kinds) or _is_in_cpp(op, "MemoryEffectOpInterface", "getEffects", is_listed):
        names = [name for name in names if name not in _PROMISES]
        lines.append(Line(note=Note(Gap.EFFECTS, "its effects are written in C++", _ANY)))
    elif effects:
        listed = (f"{kind}{target}" for kind, (_, target) in zip(kinds, effects, strict=True))
        lines.append(Line(f"effects {', '.join(dict.fromkeys(listed))};"))
    elif is_listed:
        names = [*names, "NoMemoryEffect"]
    is_promised = any(name in _SPECULATION for name in names)
    if _is_in_cpp(op, "ConditionallySpeculatable", "getSpeculatability", is_promised):
        names = [name for name in names if name not in _SPECULATION]
        message = "C++ says when it may be speculated"
        lines.append(Line(note=Note(Gap.SPECULATION, message, "// traits AlwaysSpeculatable;")))
    if "NoMemoryEffect" in names and "AlwaysSpeculatable" in names:
        names = ["Pure", *(n for n in names if n not in ("NoMemoryEffect", "AlwaysSpeculatable"))]
    return names, lines


def _is_of_memory(record: Record) -> bool:
    return cpp_path(record.text("baseEffectName"))[-2:] == ("MemoryEffects", "Effect")


def _is_in_cpp(op: Record, interface: str, method: str, is_generated: bool) -> bool:
    """Whether an interface's method is written by hand: in the op, or in one of its traits."""
    traits = list(flattened(op.records("traits")))
    uses = [each for each in traits if each.text("cppInterfaceName") == interface]
    code = [op.extra_code]
    code += (each.text("extraConcreteClassDeclaration") for each in traits)
    return (
        (bool(uses) and not is_generated)
        or any(each.is_a("DeclareInterfaceMethods") for each in uses)
        or bool(re.search(rf"\b{method}\s*\(", " ".join(code)))
    )


def _left_out(lists: Sequence[Record], effects: Sequence[Record]) -> Iterator[str]:
    others = {each.text("baseEffectName") for each in (*lists, *effects) if not _is_of_memory(each)}
    for name in sorted(others):
        yield f"left in C++: effects of the kind {cpp_text(name)}"
    resources = {each.text("resource") for each in effects if _is_of_memory(each)}
    for name in sorted(resources - {"::mlir::SideEffects::DefaultResource"}):
        yield f"an effect on {cpp_text(name)} counts as one on any memory"
