"""Every finding in some specs: the resolver's, then the rules', less those that are suppressed."""

from __future__ import annotations

import functools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import attrs

from irdef.diagnostics import Diagnostic, Severity, in_order
from irdef.model import Dialect
from irdef.model.recursion import room_to_recurse
from irdef.resolver import Resolved, Resolver

from .rule import Rule, Target
from .selection import select
from .suppression import Suppressions

_DEFAULT_RULES = select()


def lint(
    paths: Iterable[Path],
    include: Sequence[Path] = (),
    rules: Sequence[Rule] = _DEFAULT_RULES,
    texts: Mapping[Path, str] | None = None,
) -> list[Diagnostic]:
    """`texts` stand in for files, as an editor's buffers do. A missing file is an OSError.

    Of a spec that is only imported, just the errors are reported: it may be someone else's.
    """
    resolver = Resolver(include, texts)
    return check([resolver.resolve(path) for path in paths], rules)


def check(resolved: Sequence[Resolved], rules: Sequence[Rule]) -> list[Diagnostic]:
    findings = [finding for each in resolved for finding in each.diagnostics]
    named = [each.dialect for each in resolved if each.dialect]
    used = {name for each in resolved for name in each.used}
    targets = {each.dialect: each for one in named for each in Target(one, used).with_imports()}
    with room_to_recurse():
        findings += _check(targets, named, rules)
    return in_order(findings)


def _check(
    targets: Mapping[Dialect, Target], named: Sequence[Dialect], rules: Sequence[Rule]
) -> Iterator[Diagnostic]:
    suppressions = {each.spec.source: Suppressions(each.spec, each.span) for each in targets}

    def is_allowed(finding: Diagnostic) -> bool:
        spans = (label.span for label in (finding.primary, *finding.secondary))
        return any(
            span.source in suppressions and suppressions[span.source].allows(finding.code, span)
            for span in spans
        )

    for dialect, target in targets.items():
        for rule in rules:
            if dialect in named or rule.severity is Severity.ERROR:
                graded = functools.partial(attrs.evolve, severity=rule.severity)
                yield from (graded(each) for each in rule.check(target) if not is_allowed(each))
    for dialect in targets:
        yield from suppressions[dialect.spec.source].errors
        if dialect in named:
            yield from suppressions[dialect.spec.source].unused({rule.code for rule in rules})
