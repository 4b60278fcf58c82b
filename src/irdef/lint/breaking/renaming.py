"""What `formerly` and upgrades must keep saying, and where a `formerly` seems to be missing."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

from irdef.diagnostics import Edit, Fix, Span
from irdef.model import Dialect
from irdef.model import patterns as p
from irdef.model.definitions import Case, Concrete, Field, Op
from irdef.model.format import KEYWORD
from irdef.model.kinds import ClassRef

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


def unsure_upgrades(old: Op, new: Op, before: Dialect, after: Dialect) -> Iterator[Change]:
    """A retired op is refused unless a pattern replaces it."""
    had, has = (
        [each for each in dialect.upgrades if _matches(each, op.ref)]
        for dialect, op in ((before, old), (after, new))
    )
    is_total = any(all(isinstance(step, p.Making) for step in each.steps) for each in has)
    is_as_before = old.is_retired and set(map(_words, had)) <= set(map(_words, has))
    if new.is_retired and not (is_total or is_as_before):
        how = "its upgrades may not match every one" if has else "no pattern upgrades it"
        yield Change(f"`{new.ref}` is retired, and {how}", old.span, new.span, not has)


def _matches(pattern: p.Pattern, op: ClassRef) -> bool:
    return op in (pattern.op, *(each.op for each in pattern.steps if isinstance(each, p.Producer)))


def _words(pattern: p.Pattern) -> str:
    return "".join(pattern.text.split())
