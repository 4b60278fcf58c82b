"""Removing the casts that cancel out."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from irdef.dialects.builtin import UnrealizedConversionCastOp as Cast
from irdef.runtime import Operation, Type, Value
from irdef.runtime._limits import gc_paused

from ._dead_code import erase_ops
from ._pass import define_pass
from ._substitution import substitute


@define_pass("reconcile-unrealized-casts")
def reconcile_unrealized_casts(op: Operation) -> None:
    """Remove the chains of unrealized casts that lead back to their first types, or nowhere."""
    with gc_paused():
        reconcile(list(op.walk(Cast)))


def reconcile(casts: Sequence[Cast]) -> list[Cast]:
    """Remove what can go of these casts, and give the others."""
    among = set(casts)
    replacements: dict[Value[Any], Value[Any]] = {}
    for cast, values in _round_trips(casts, among):
        replacements.update(zip(cast.results, values, strict=True))
    _shorten(replacements)
    for user in dict.fromkeys(user for value in replacements for user in value.users):
        substitute(user, replacements)
    pending = [c for c in casts if any(u not in among for r in c.results for u in r.users)]
    live = set(pending)
    while pending:
        for value in pending.pop().operands:
            owner = value.owner
            if isinstance(owner, Cast) and owner in among and owner not in live:
                live.add(owner)
                pending.append(owner)
    erase_ops([cast for cast in casts if cast not in live])
    return [cast for cast in casts if cast in live]


def _round_trips(
    casts: Sequence[Cast], among: set[Cast]
) -> list[tuple[Cast, Sequence[Value[Any]]]]:
    """Each cast to types that its chain has had before, with the first values of those types."""
    followers: dict[Cast | None, list[Cast]] = {}
    for cast in casts:
        source = cast.operands[0].owner if cast.operands else None
        if isinstance(source, Cast) and source in among and source.results == cast.operands:
            followers.setdefault(source, []).append(cast)
        else:
            followers.setdefault(None, []).append(cast)
    found: list[tuple[Cast, Sequence[Value[Any]]]] = []
    for first in followers.get(None, ()):
        earlier: dict[tuple[Type, ...], Sequence[Value[Any]]] = {}
        pending = [(first, 0)]
        while pending:
            cast, depth = pending.pop()
            while len(earlier) > depth:
                earlier.popitem()
            earlier.setdefault(_types(cast.operands), cast.operands)
            if (values := earlier.get(_types(cast.results))) is not None:
                found.append((cast, values))
            pending += [(follower, len(earlier)) for follower in followers.get(cast, ())]
    return found


def _shorten(replacements: dict[Value[Any], Value[Any]]) -> None:
    """Send each value straight to the end of its replacements, which in a graph may circle."""
    for value in list(replacements):
        path: dict[Value[Any], None] = {}
        while value not in path and replacements.get(value, value) is not value:
            path[value] = None
            value = replacements[value]
        replacements.update(dict.fromkeys(path, value))


def _types(values: Sequence[Value[Any]]) -> tuple[Type, ...]:
    return tuple([value.type for value in values])
