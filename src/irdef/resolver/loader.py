"""Find, read and resolve spec files with their imports."""

from __future__ import annotations

import functools
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path

import attrs

from irdef import parser
from irdef.diagnostics import Code, Diagnostic, Edit, Fix, Label, Severity, Source, Span
from irdef.diagnostics.phrases import suggest
from irdef.model import Dialect
from irdef.model.kinds import Home
from irdef.model.naming import module_name
from irdef.model.recursion import room_to_recurse
from irdef.parser import tree

from . import extensions
from .answers import queries
from .declarations.dialects import dialect_of
from .declarations.patterns import patterns_of
from .index import Index
from .queries import MAX_DEPTH
from .scope import Scope
from .symbols import Module, World, duplicate

BUNDLED = Path(__file__).resolve().parents[1] / "dialects"
PRELUDE = Path(__file__).resolve().with_name("prelude.irdef")


def bundled_spec(name: str) -> Path:
    """Where the spec of a bundled dialect is, if there is one of that name."""
    return BUNDLED / name / f"{name}.irdef"


def bundled_specs() -> list[Path]:
    specs = (bundled_spec(folder.name) for folder in BUNDLED.iterdir())
    return sorted(filter(Path.is_file, specs))


def spec_places(name: str, folders: Sequence[Path]) -> list[Path]:
    """The places to look for a dialect's spec, in order."""
    return [*(folder / f"{name}.irdef" for folder in folders), bundled_spec(name)]


BUILTIN = bundled_spec("builtin")
LIBRARY = PRELUDE.with_name("library.irdef")
_STANDARD = (PRELUDE, BUILTIN, LIBRARY)


@attrs.frozen
class Resolved:
    dialect: Dialect | None  # None if there are errors
    diagnostics: tuple[Diagnostic, ...]  # of the spec and of all that it imports
    module: Module  # its syntax and its names, errors or not
    used: frozenset[Span]  # the declarations that it, or a spec resolved before it, refers to
    alone: Callable[[], Resolved]  # the same spec without its extension


class Resolver:
    """Resolves specs, reading each file once however many of them import it."""

    def __init__(
        self,
        include: Sequence[Path] = (),
        texts: Mapping[Path, str] | None = None,
        index: Index | None = None,
        renamed: Mapping[tuple[str, str], str] | None = None,
    ) -> None:
        """`texts` stand in for what some files hold. Their lines end in `\\n`.

        An `index` is filled with what each name refers to. `renamed` gives ops, types and
        attributes, by category and name, the names that a later version has for them in IR.
        """
        self._texts = {path.resolve(): text for path, text in (texts or {}).items()}
        self._include = tuple(include)
        self._world = World(queries(), index=index, renamed=dict(renamed or {}))
        self._modules: dict[Path, Module] = {}
        self._dialects: dict[Module, Dialect] = {}
        self._without_patterns: set[Module] = set()  # bundled imports, whose users need none
        self._world.standard += [self._load(path, ()) for path in _STANDARD]

    def resolve(self, path: Path) -> Resolved:
        """The path of an extension stands for the spec that it extends."""
        if self._exists(path) and self._exists(spec := extensions.spec_path(path)):
            path = spec
        with room_to_recurse():
            module = self._load(path, ())
            reached = module.with_imports()
            imports: dict[Module, list[Dialect]] = {
                m: [] for m in reached if m not in self._dialects
            }
            if module in self._without_patterns:
                self._without_patterns.remove(module)
                whole = attrs.evolve(self._dialects[module], patterns=patterns_of(module))
                self._dialects[module] = whole
            self._without_patterns |= {m for m in imports if m.home.is_bundled and m is not module}
            for each in imports:
                with_patterns = each not in self._without_patterns
                self._dialects[each] = dialect_of(each, imports[each], with_patterns)
            for each, dialects in imports.items():  # afterwards, since they may form a cycle
                dialects += (self._dialects[other] for other in each.other_imports())
        self._check_distinct(reached)
        order = [spec.source for each in (*self._world.standard, *reached) for spec in each.specs]
        findings = [each for each in self._world.report if each.primary.span.source in order]
        for each in reached:
            if extensions.may_have_caused(each, findings):
                findings = extensions.blame(each, findings, self._alone(each).diagnostics)
        findings.sort(
            key=lambda each: (order.index(each.primary.span.source), each.primary.span.start),
        )
        has_errors = any(finding.severity is Severity.ERROR for finding in findings)
        used = frozenset(symbol.name.span for symbol in self._world.used)
        dialect = None if has_errors else self._dialects[module]
        return Resolved(dialect, tuple(findings), module, used, lambda: self._alone(module))

    def edit(self, path: Path, text: str) -> None:
        """Let a text stand in for a file. Specs that have imported it keep what they saw."""
        key = path.resolve()
        self._texts[key] = text
        self._modules.pop(key, None)

    def _alone(self, module: Module) -> Resolved:
        texts = dict.fromkeys((spec.source.path for spec in module.specs[1:]), "")
        return Resolver(self._include, self._texts | texts).resolve(module.spec.source.path)

    @property
    def modules(self) -> list[Module]:
        """Every spec that has been read, with the prelude and builtin."""
        return list(self._modules.values())

    def _error(
        self, code: Code, message: str, span: Span, help: str, fix: Fix | None = None
    ) -> None:
        self._world.report.add(Diagnostic(code, message, Label(span), help=help, fix=fix))

    def _load(self, path: Path, importers: tuple[Module, ...]) -> Module:
        key = Path(os.path.realpath(path))  # `resolve` has no OSError for a loop of links
        if key in self._modules:
            return self._modules[key]
        before = self._world.report.count
        spec = self._read(path, is_import=bool(importers))
        header = self._header(spec, is_intact=self._world.report.count == before)
        name = header.name.text if header else path.stem
        home = Home(name, module_name(name), is_bundled=key == bundled_spec(key.stem))
        module = Module(self._world, spec, home, header, self._extension(spec, key))
        self._modules[key] = module
        if header and (name == "builtin") != (key == BUILTIN):
            self._error(
                Code.DUPLICATE_NAME,
                "`builtin` is part of irdef",
                header.name.span,
                "choose another name",
            )
        elif header and not name.replace("$", "_").isidentifier():
            message = "a dialect's name is one word, since a dot ends it in IR"
            self._error(Code.INVALID_VALUE, message, header.name.span, "use `_` between words")
        for node in module.headings:
            if node.keyword == "import":
                imported = self._import(node.name, (*importers, module))
                module.has_failed_import |= imported is None
                if imported:
                    module.imports[node.name.text] = imported
                    if imported.header:
                        Scope(module).refer(node.name.span, imported.header.name.span)
        extensions.attach(module)
        return module

    def _exists(self, path: Path) -> bool:
        return Path(os.path.realpath(path)) in self._texts or os.path.lexists(path)

    def _read(self, path: Path, is_import: bool = False) -> tree.Spec:
        key = Path(os.path.realpath(path))
        if key in self._texts:
            spec, findings = _parse(path, self._texts[key])
        elif key in _STANDARD or (is_import and key == bundled_spec(key.stem)):
            spec, findings = parser.read_standard(key), []
        else:
            spec, findings = parser.read(path)
        for finding in findings:
            self._world.report.add(finding)
        return spec

    def _extension(self, spec: tree.Spec, real: Path) -> tree.Spec | None:
        """For a link to a spec, it lies beside the link, or else beside the spec itself."""
        paths = map(extensions.extension_path, (spec.source.path, real))
        if (path := next(filter(self._exists, paths), None)) is None:
            return None
        extension = self._read(path)
        self._world.extensions[spec.source] = extension.source
        for each in extension.headings:
            if each.keyword == "dialect":
                message = f"an extension takes its dialect from `{spec.source.path.name}`"
                hint = f"remove this, or write `extend dialect {each.name.text}` to add to it"
                self._error(Code.MISPLACED, message, each.name.span, hint)
        return extension

    def _header(self, spec: tree.Spec, is_intact: bool) -> tree.Definition | None:
        nodes = (each.declaration() for each in spec.headings if each.keyword == "dialect")
        headers = [node for node in nodes if isinstance(node, tree.Definition)]
        for extra in headers[1:]:
            hint = "put each dialect in a file of its own, and `import` it"
            self._error(Code.DUPLICATE_NAME, "a spec declares one dialect", extra.name.span, hint)
        if (base := extensions.spec_path(spec.source.path)) != spec.source.path:
            message = f"this extends `{base.name}`, which is not beside it"
            hint = "put the two in one folder; a bundled dialect cannot be extended"
            self._error(Code.MISSING_DIALECT, message, Span(spec.source, 0, 0), hint)
        elif not headers and is_intact:
            source = spec.source
            start, line = Span(source, 0, 0), f"dialect {module_name(source.path.stem)};"
            message = (
                "this spec declares no dialect" if source.text.strip() else "this spec is empty"
            )
            fix = Fix.unsafe(f"add `{line}`", Edit(start, f"{line}\n"))
            self._error(Code.MISSING_DIALECT, message, start, "a spec names its dialect", fix)
        return headers[0] if headers else None

    def _import(self, name: tree.Name, chain: tuple[Module, ...]) -> Module | None:
        # A bundled module was generated against bundled ones, whatever the include folders hold.
        beside = chain[-1].spec.source.path.parent
        folders = () if chain[-1].home.is_bundled else (beside, *self._include)
        paths = spec_places(name.text, folders)
        path = next((p for p in paths if p.resolve() in self._texts or p.is_file()), None)
        if path is None:
            known = [extensions.spec_path(p).stem for each in folders for p in each.glob("*.irdef")]
            known += [each.stem for each in bundled_specs()]
            Scope(chain[-1]).offer(name.span, "dialect", known)
            hint = f"put `{name.text}.irdef` beside this spec, or name its folder with `-I`"
            fix = suggest(name.span, name.text, known)
            self._error(
                Code.UNKNOWN_IMPORT,
                f"there is no dialect named `{name.text}`",
                name.span,
                hint,
                fix,
            )
            return None
        if self._modules.get(path.resolve()) is chain[-1]:
            self._error(Code.CYCLE, "a spec cannot import itself", name.span, "remove this import")
            return None
        if len(chain) > MAX_DEPTH:
            message = f"imports are nested past the limit of {MAX_DEPTH} levels"
            self._error(Code.LIMIT, message, name.span, "import fewer dialects in a chain")
            return None
        try:
            module = self._load(path, chain)
        except OSError as error:
            self._error(
                Code.UNKNOWN_IMPORT,
                f"cannot read `{path}`: {error.strerror}",
                name.span,
                "make it readable",
            )
            return None
        if module.home.name != name.text:
            message = f"`{path.name}` declares the dialect `{module.home.name}`, not `{name.text}`"
            self._error(
                Code.UNKNOWN_IMPORT, message, name.span, "name a spec's file after its dialect"
            )
            return None
        return module

    def _check_distinct(self, modules: Sequence[Module]) -> None:
        by_name: dict[str, tree.Name] = {}
        for module in modules:
            if module.header:
                first = by_name.setdefault(module.home.module_name, module.header.name)
                if first is not module.header.name:
                    self._world.report.add(duplicate("dialect", module.header.name, first.span))


@functools.lru_cache(maxsize=32)
def _parse(path: Path, text: str) -> tuple[tree.Spec, list[Diagnostic]]:
    """An editor asks many things of the same few texts."""
    return parser.parse(Source(path, text))
