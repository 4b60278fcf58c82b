"""Every finding in some specs: the resolver's, then the rules', less those that are suppressed."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import attrs

from irdef.diagnostics import Diagnostic, Severity, Source, in_order
from irdef.model.recursion import room_to_recurse
from irdef.resolver import Resolved, Resolver, blame, may_have_caused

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
    suppressions = {
        spec.source: Suppressions(spec, each.span) for each in targets for spec in each.specs
    }
    with room_to_recurse():
        found = [
            attrs.evolve(finding, severity=rule.severity)
            for dialect, target in targets.items()
            for rule in rules
            if dialect in named or rule.severity is Severity.ERROR
            for finding in _unsuppressed(rule.check(target), suppressions)
        ]
    for each in resolved:
        if may_have_caused(each.module, found) and (alone := each.alone()).dialect:
            found = _unsuppressed(blame(each.module, found, check([alone], rules)), suppressions)
    for dialect in targets:
        for spec in dialect.specs:
            findings += suppressions[spec.source].errors
            if dialect in named:
                codes = {rule.code for rule in rules}
                findings += suppressions[spec.source].unused(codes, dialect.replaced)
    return in_order([*findings, *found])


def _unsuppressed(
    findings: Iterable[Diagnostic], suppressions: Mapping[Source, Suppressions]
) -> list[Diagnostic]:
    def is_allowed(finding: Diagnostic) -> bool:
        spans = (label.span for label in (finding.primary, *finding.secondary))
        return any(
            span.source in suppressions and suppressions[span.source].allows(finding.code, span)
            for span in spans
        )

    return [each for each in findings if not is_allowed(each)]
