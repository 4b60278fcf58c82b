"""`extend`, and the file beside a spec that holds its extensions: what they apply to."""

from __future__ import annotations

import fnmatch
from collections.abc import Iterable, Mapping
from pathlib import Path

import attrs

from irdef.diagnostics import Code, Diagnostic, Edit, Fix, Label, Span
from irdef.diagnostics.phrases import article, suggest
from irdef.parser import tree
from irdef.parser.outline import statements_at

from .scope import Scope
from .symbols import Module

_SUFFIX = ".extend.irdef"
_IN_IR = ("op", "type", "attr")


def extension_path(spec: Path) -> Path:
    return spec.with_name(spec.name.removesuffix(".irdef") + _SUFFIX)


def spec_path(path: Path) -> Path:
    """The spec that a file extends, or else the file itself."""
    stem = path.name.removesuffix(_SUFFIX)
    return path if stem == path.name else path.with_name(f"{stem}.irdef")


def attach(module: Module) -> None:
    """Note what each `extend` applies to. In one file, a name outweighs any pattern."""
    nodes = [each.declaration() for each in module.headings if each.keyword == "extend"]
    if not nodes:
        return
    known: dict[str, dict[str, tree.Name]] = {}
    for heading in module.headings:  # a replacement comes after what it replaces
        known.setdefault(heading.keyword, {})[heading.name.text] = heading.name
    for node in nodes:
        if isinstance(node, tree.Extend) and node.formerly and node.keyword not in _IN_IR:
            message = f"a {node.keyword} cannot have a former name"
            Scope(module).error(Code.MISPLACED, message, node.names[0].span)
    uses = [(name, node) for node in nodes if isinstance(node, tree.Extend) for name in node.names]
    uses.sort(
        key=lambda use: (use[0].span.source is not module.spec.source, "*" not in use[0].text)
    )
    for name, node in uses:
        choices = known.get(node.keyword, {})
        if "*" in name.text:
            matches = [
                each for text, each in choices.items() if fnmatch.fnmatchcase(text, name.text)
            ]
        elif matches := [choices[name.text]] if name.text in choices else []:
            Scope(module).refer(name.span, matches[0].span)
        if not matches:
            _report_unmatched(name, node.keyword, known, Scope(module))
        for match in matches:
            applied = module.extends.setdefault(match.span, {})
            applied.pop(node, None)
            applied[node] = name


def _report_unmatched(
    name: tree.Name, keyword: str, known: Mapping[str, Mapping[str, tree.Name]], scope: Scope
) -> None:
    module, choices = scope.module, known.get(keyword, {})
    scope.offer(name.span, keyword, choices)
    lost = (each for spec in module.specs for each in spec.lost_names)
    if module.header is None or any(fnmatch.fnmatchcase(each, name.text) for each in lost):
        return
    dialect, _, rest = name.text.partition(".")
    others = (word for word, names in known.items() if word != "extend" and name.text in names)
    hint, fix = "remove it, or mend the name", suggest(name.span, name.text, choices)
    if dialect == module.home.name and rest:
        hint = "leave out the name of the dialect"
        fix = Fix.unsafe(f"use `{rest}`", Edit(name.span, rest))
    elif now := _renamed_to(name.text, keyword, module):
        hint = f"`{name.text}` is now `{now}`"
        fix = Fix.unsafe(f"use `{now}`", Edit(name.span, now))
    elif other := next(others, None):
        hint, fix = f"`{name.text}` is {article(other)}", None
    elif rest and dialect in module.imports:
        hint, fix = f"extend `{dialect}` in `{dialect}{_SUFFIX}`, beside its spec", None
    elif "*" in name.text:
        hint, fix = "remove it, or mend the pattern: `*` stands for any run of characters", None
    message = f"`{name.text}` matches no {keyword} in `{module.spec.source.path.name}`"
    scope.error(Code.UNMATCHED_EXTEND, message, name.span, help=hint, fix=fix)


def _renamed_to(old: str, keyword: str, module: Module) -> str | None:
    for node in (each.declaration() for each in module.headings if each.keyword == keyword):
        if isinstance(node, tree.Definition) and old in node.formerly:
            return node.name.text
    return None


def may_have_caused(module: Module, findings: Iterable[Diagnostic]) -> bool:
    """Whether some are in a spec that is extended."""
    is_extended = bool(module.extension and module.extension.headings)
    return is_extended and any(each.primary.span.source is module.spec.source for each in findings)


def blame(
    module: Module, findings: Iterable[Diagnostic], alone: Iterable[Diagnostic]
) -> list[Diagnostic]:
    """Move to the extension those in the spec that are not among the ones that it has `alone`."""
    own = {(each.code, each.primary.span.start) for each in alone}
    return [
        _moved(each, module, module.specs[-1])
        if each.primary.span.source is module.spec.source
        and (each.code, each.primary.span.start) not in own
        else each
        for each in findings
    ]


def _moved(finding: Diagnostic, module: Module, extension: tree.Spec) -> Diagnostic:
    labels = (finding.primary, *finding.secondary)
    causes = [each.span for each in labels if each.span.source is extension.source]
    places = [each.span for each in labels if each.span.source is module.spec.source]
    owners = [each for place in places for each in statements_at(module.spec, place.start)[:1]]
    for owner in owners:
        if isinstance(owner, tree.Definition):
            causes += reversed([n.span for n in module.extends.get(owner.name.span, {}).values()])
    # Else it comes by way of something that is named there.
    for span in (*places, *(owner.span for owner in owners)):
        causes += (each.name.span for each in extension.headings if span.words(each.name.text))
    cause = next((each for each in causes if each.source is extension.source), None)
    shows = attrs.evolve(finding.primary, message=finding.primary.message or "it shows here")
    return attrs.evolve(
        finding,
        primary=Label(cause or Span(extension.source, 0, 0), "this change causes it"),
        secondary=(shows, *(each for each in finding.secondary if each.span != cause)),
        fix=None,  # it would edit the spec
    )
