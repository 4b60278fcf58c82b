"""All the rules, and the choice among them."""

from __future__ import annotations

from collections.abc import Collection

from irdef.diagnostics import Code, Severity

from . import docs, formats, patterns, redundant, tables, traits, unsatisfiable, unused
from .rule import Rule

ROUND_TRIP_RULES = (
    Rule(Code.AMBIGUOUS_FORMAT, Severity.ERROR, formats.ambiguous_formats),
    Rule(Code.LOSSY_FORMAT, Severity.ERROR, formats.lossy_formats),
)
RULES = (
    *ROUND_TRIP_RULES,
    Rule(Code.CONFLICTING_TRAITS, Severity.WARNING, traits.conflicting_traits),
    Rule(Code.DEAD_ROW, Severity.WARNING, tables.dead_rows),
    Rule(Code.DROPPED_ATTRIBUTE, Severity.WARNING, patterns.dropped_attributes),
    Rule(Code.MISSING_UPGRADE, Severity.WARNING, patterns.missing_upgrades),
    Rule(Code.REDUNDANT_TYPE, Severity.WARNING, redundant.redundant_types),
    Rule(Code.UNSATISFIABLE, Severity.WARNING, unsatisfiable.unsatisfiable),
    Rule(Code.UNUSED_DEFINITION, Severity.WARNING, unused.unused_definitions),
    Rule(Code.MISSING_DOCS, Severity.WARNING, docs.missing_docs, is_default=False),
)


def select(enable: Collection[str] = (), disable: Collection[str] = ()) -> tuple[Rule, ...]:
    """The default rules, with some more and some fewer. A name of no rule is a ValueError."""
    names = sorted(rule.code.value for rule in RULES)
    for name in (*enable, *disable):
        if name not in names:
            raise ValueError(f"`{name}` is not a rule; the rules are {', '.join(names)}")
    return tuple(
        rule
        for rule in RULES
        if (rule.is_default or rule.code.value in enable) and rule.code.value not in disable
    )
