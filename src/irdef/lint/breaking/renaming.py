"""What `formerly` must keep saying, and where a `formerly` seems to be missing."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from irdef.diagnostics import Edit, Fix, Span
from irdef.model import Dialect
from irdef.model.definitions import Case, Concrete, Field
from irdef.model.format import KEYWORD

from .change import Advice, Change

_SPELLING = re.compile(r'(?:\s*"(?:[^"\\\n]|\\.)*")?')  # of a case, after its name


def renamed_classes(new: Dialect) -> Mapping[tuple[str, str], str]:
    """By its category and a former name, the name of each op, type and attribute."""
    return {
        (each.ref.category.value, former): each.ref.name
        for dialect in new.with_imports()
        for each in (*dialect.types, *dialect.attributes, *dialect.ops)
        for former in each.formerly
    }


def forgotten(
    old: Concrete | Field | Case, new: Concrete | Field | Case, name: str
) -> Iterator[Change]:
    """`name` is what IR calls the new one."""
    for former in old.formerly:
        if former not in (name, *new.formerly):
            yield Change(f"`{former}` is no longer read as `{name}`", old.span, new.span)


def advice(old: str, candidates: Mapping[str, Span]) -> Advice | None:
    """`candidates` are new, and like the old one in all but their names."""
    if not candidates:
        return None
    new = get_close_matches(old, [*candidates], n=1, cutoff=0)[0]
    clause = f"formerly {old if KEYWORD.fullmatch(old) else json.dumps(old, ensure_ascii=False)}"
    text, span = f"if `{new}` is its new name, write `{new} {clause}`", candidates[new]
    spelling = _SPELLING.match(span.source.text, span.end)
    if span.text != new or spelling is None:  # it is declared in another file
        return Advice(text, None)
    end = Span(span.source, spelling.end(), spelling.end())
    return Advice(text, Fix.unsafe(f"add `{clause}`", Edit(end, f" {clause}")))


def class_advice(gone: Concrete, old: Sequence[Concrete], new: Sequence[Concrete]) -> Advice | None:
    def mnemonic(each: Concrete) -> str:
        return each.ref.name.partition(".")[2]

    had, roles = set(map(mnemonic, old)), [field.role for field in gone.fields]
    alike = (each for each in new if [field.role for field in each.fields] == roles)
    return advice(mnemonic(gone), {mnemonic(x): x.span for x in alike if mnemonic(x) not in had})
