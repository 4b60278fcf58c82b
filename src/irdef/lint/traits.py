"""The rule `conflicting-traits`, for the traits whose meaning is not a `require`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Diagnostic, Label
from irdef.diagnostics.phrases import one_line
from irdef.model.definitions import Op, Role

from .rule import Target

_CONFLICTS = {
    ("NoMemoryEffect", "RecursiveMemoryEffects"): "it has no effects, or those of its regions",
    ("AlwaysSpeculatable", "RecursivelySpeculatable"): "its regions decide, or they do not",
    ("NoTerminator", "SingleBlockImplicitTerminator"): "its blocks end in a terminator, or not",
    ("AttrSizedOperandSegments", "SameVariadicOperandSize"): "the sizes are stored, or equal",
    ("AttrSizedResultSegments", "SameVariadicResultSize"): "the sizes are stored, or equal",
}


def conflicting_traits(target: Target) -> Iterator[Diagnostic]:
    for op in target.dialect.ops:
        for (one, other), choice in _CONFLICTS.items():
            if one in op.traits and other in op.traits:
                message = f"`{one}` contradicts `{other}`"
                yield _finding(message, f"keep one: {choice}", op, other, one)
        for trait, fact in _denied(op):
            if trait in op.traits:
                yield _finding(f"`{trait}` is for an op with no {fact}", None, op, trait)


def _denied(op: Op) -> Iterator[tuple[str, str]]:
    """The traits that the rest of the op's definition rules out."""
    if op.effects:
        yield "NoMemoryEffect", "`effects`"
        yield "ConstantLike", "`effects`"
    if op.having(Role.OPERAND):
        yield "ConstantLike", "operands"
    if op.having(Role.ARGUMENT):
        yield "NoRegionArguments", "region arguments"


def _finding(message: str, help: str | None, op: Op, *traits: str) -> Diagnostic:
    labels = []
    for trait in traits:
        span = op.trait_spans[trait]
        labels.append(Label(span, "" if one_line(span) == trait else f"this brings `{trait}`"))
    return Diagnostic(Code.CONFLICTING_TRAITS, message, labels[0], tuple(labels[1:]), help)
