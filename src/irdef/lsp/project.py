"""The specs as the editor has them: its buffers, and the files on disk for the rest."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path

import attrs

from irdef.diagnostics import Diagnostic, Source
from irdef.diagnostics.source import normalized
from irdef.lint import lint, select
from irdef.lint.rule import Rule
from irdef.resolver import BUNDLED, Index, Module, Resolver, spec_path


@attrs.frozen
class Settings:
    include: tuple[Path, ...] = ()
    specs: tuple[Path, ...] = ()
    rules: tuple[Rule, ...] = select()
    problem: str | None = None  # why these are not the settings that the user wrote


def is_part_of_irdef(path: Path) -> bool:
    """The prelude and the bundled dialects."""
    return path.resolve().is_relative_to(BUNDLED.parent)


def source_at(module: Module, path: Path) -> Source:
    """That of a spec or of its extension, whichever the path leads to."""
    return module.specs[0 if spec_path(path) == path else -1].source


@attrs.define
class Project:
    """Paths are resolved ones."""

    settings_in: Callable[[Path], Settings]
    specs_under: Callable[[Path], Iterable[Path]]
    roots: list[Path] = attrs.Factory(list)
    buffers: dict[Path, str] = attrs.Factory(dict)  # exactly as the editor sent them

    def text(self, path: Path) -> str:
        if path in self.buffers:
            return normalized(self.buffers[path])
        return normalized(path.read_bytes().decode(errors="replace"))

    def _texts(self, changed: Mapping[Path, str] | None) -> dict[Path, str]:
        return {path: self.text(path) for path in self.buffers} | dict(changed or {})

    def _include(self, paths: Iterable[Path]) -> list[Path]:
        folders = dict.fromkeys(path.parent for path in paths)
        every = (each for folder in folders for each in self.settings_in(folder).include)
        return list(dict.fromkeys(every))

    def resolver(
        self, paths: Iterable[Path], index: Index | None, changed: Mapping[Path, str] | None = None
    ) -> Resolver:
        return Resolver(self._include(paths), self._texts(changed), index)

    def findings(self, path: Path) -> list[Diagnostic]:
        """Its importers are linted with it, since a definition may be there only for them."""
        settings = self.settings_in(path.parent)
        near = self._containing(
            rf"\bimport\s+{re.escape(spec_path(path).stem)}\b", self._neighbours(path, settings)
        )
        rules = () if is_part_of_irdef(path) else settings.rules
        return lint([path, *near], settings.include, rules, self._texts(None))

    def mentioning(self, name: str, path: Path) -> list[Path]:
        """`path`, and every other spec of the project that holds a name."""
        paths = [*self._neighbours(path, self.settings_in(path.parent))]
        paths += (spec for root in self.roots for spec in self.specs_under(root))
        return list(dict.fromkeys([path, *self._containing(re.escape(name), paths)]))

    def _neighbours(self, path: Path, settings: Settings) -> Iterator[Path]:
        yield from self.buffers
        yield from sorted(path.parent.glob("*.irdef"))
        for each in settings.specs:
            yield from self.specs_under(each) if each.is_dir() else [each]

    def _containing(self, pattern: str, paths: Iterable[Path]) -> Iterator[Path]:
        for path in dict.fromkeys(path.resolve() for path in paths):
            if (path in self.buffers or path.is_file()) and re.search(pattern, self.text(path)):
                yield path
