"""Lints a draft, and weakens each line that is refused until none is."""

from __future__ import annotations

from pathlib import Path

import attrs

from irdef.diagnostics import Diagnostic, Severity, render_text
from irdef.lint import ROUND_TRIP_RULES, check
from irdef.model import Dialect
from irdef.resolver import Resolver

from .draft import Draft, Line
from .tablegen import InvalidInput

# A format that may not read back is kept all the same, since it is what MLIR prints.
# As warnings, these rules leave the imported specs alone.
_RULES = [attrs.evolve(rule, severity=Severity.WARNING) for rule in ROUND_TRIP_RULES]
_ALLOWED = [rule.code for rule in _RULES]


def checked(draft: Draft, path: Path, resolver: Resolver) -> Dialect:
    """What the draft means as the spec at `path`, once it has no errors."""
    while True:
        text, origins = draft.render()
        resolver.edit(path, text)
        resolved = resolver.resolve(path)
        errors = [each for each in resolved.diagnostics if each.severity is Severity.ERROR]
        if resolved.dialect is None:
            _weaken(draft, {error: _lines(error, path, origins) for error in errors})
            continue
        for finding in check([resolved], _RULES):
            if finding.code in _ALLOWED and (lines := _lines(finding, path, origins)):
                lines[0].allowed.setdefault(finding.code.value, finding.message)
        return resolved.dialect


def _weaken(draft: Draft, errors: dict[Diagnostic, list[Line]]) -> None:
    """The completion gives way first, since its faults can show in the imported lines."""
    parts = [each.head for each in draft.completion if each.head.fallback]
    own = {lines[0]: e for e, lines in reversed(errors.items()) if lines and lines[0] in parts}
    weak = {
        line: error
        for error, lines in reversed(errors.items())
        if (line := next((each for each in lines if each.fallback), None))
    }
    blamed = own or weak or _suspects(draft, errors)
    if not blamed:
        message = render_text(list(errors)).rstrip()
        raise InvalidInput(f"`{draft.dialect}` cannot be written as a spec:\n{message}")
    for line, error in blamed.items():
        place = f", at `{error.primary.span.text[:60]}`" * (line in parts)
        if line.fallback:
            line.become(line.fallback(error.message + place))


def _suspects(draft: Draft, errors: dict[Diagnostic, list[Line]]) -> dict[Line, Diagnostic]:
    """The parts of the completion that name what the first error is in, or else all of them."""
    error, lines = next(iter(errors.items()))
    names = {each.declares[1] for each in draft.imported if set(lines).intersection(each.lines)}
    parts = [each.head for each in draft.completion if each.head.fallback]
    named = [part for part in parts if names.intersection(part.code.replace(",", " ").split())]
    return dict.fromkeys(named or parts, error)


def _lines(error: Diagnostic, path: Path, origins: list[Line]) -> list[Line]:
    """Those of the draft that an error points to."""
    spans = (label.span for label in (error.primary, *error.secondary))
    numbers = (span.source.position(span.start)[0] for span in spans if span.source.path == path)
    return [origins[number - 1] for number in numbers]
