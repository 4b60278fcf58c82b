"""The names in some specs, and which of them mean the same thing."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from pathlib import Path

from irdef.diagnostics import Span
from irdef.resolver import Index

from .declarations import Declared, declared_in
from .project import Project, source_at


class Names:
    def __init__(
        self, project: Project, paths: Sequence[Path], changed: Mapping[Path, str] | None = None
    ) -> None:
        self.index = Index()
        self.resolver = project.resolver(paths, self.index, changed)
        self.resolved = {path: self.resolver.resolve(path) for path in paths}
        self.modules = {spec.source: each for each in self.resolver.modules for spec in each.specs}
        self.declared: dict[Span, Declared] = {
            each.name: each
            for module in self.resolver.modules
            for spec in module.specs
            for top in declared_in(spec.declarations)
            for each in top.walk()
            if each.noun not in ("implement", "extend")
        }

    def at(self, path: Path, offset: int) -> Span | None:
        """The name under the cursor. Its sigil counts, and so does the place just after it."""
        source = source_at(self.resolved[path].module, path)
        offset += source.text.startswith(("$", "!", "#"), offset)
        targets = (target for each in self.index.targets.values() for target in each)
        every = (*self.index.targets, *self.declared, *targets)
        near = (s for s in every if s.source is source and s.start <= offset <= s.end)
        return max(near, key=lambda span: span.start, default=None)

    def definitions(self, name: Span) -> list[Span]:
        return [each for each in self.index.targets.get(name, ()) if each != name] or [name]

    def occurrences(self, name: Span) -> list[Span]:
        """All that must be spelled alike. A template ties together the fields that it names."""
        linked: dict[Span, list[Span]] = {}
        for use, targets in self.index.targets.items():
            for target in targets:
                linked.setdefault(use, []).append(target)
                linked.setdefault(target, []).append(use)
        found, waiting = {name}, [name]
        while waiting:
            new = set(linked.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return sorted(found, key=lambda span: (span.source.path, span.start))


def across_project(project: Project, path: Path, offset: int) -> tuple[Names, Span] | None:
    """The name at a place, among the names of all the specs that could use it."""
    names = Names(project, [path])
    name = names.at(path, offset)
    if name is None:
        return None
    if (paths := project.mentioning(name.text, path)) != [path]:
        names = Names(project, paths)
    return names, Span(source_at(names.resolved[path].module, path), name.start, name.end)
