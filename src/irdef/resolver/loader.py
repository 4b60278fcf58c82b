"""Find, read and resolve spec files with their imports."""

from __future__ import annotations

import functools
import os
from collections.abc import Mapping, Sequence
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

from .answers import queries
from .declarations.dialects import dialect_of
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


@attrs.frozen
class Resolved:
    dialect: Dialect | None  # None if there are errors
    diagnostics: tuple[Diagnostic, ...]  # of the spec and of all that it imports
    module: Module  # its syntax and its names, errors or not
    used: frozenset[Span]  # the declarations that it, or a spec resolved before it, refers to


class Resolver:
    """Resolves specs, reading each file once however many of them import it."""

    def __init__(
        self,
        include: Sequence[Path] = (),
        texts: Mapping[Path, str] | None = None,
        index: Index | None = None,
    ) -> None:
        """`texts` stand in for what some files hold. Their lines end in `\\n`.

        An `index` is filled with what each name refers to.
        """
        self._texts = {path.resolve(): text for path, text in (texts or {}).items()}
        self._include = tuple(include)
        self._world = World(queries(), index=index)
        self._modules: dict[Path, Module] = {}
        self._dialects: dict[Module, Dialect] = {}
        self._world.standard += [self._load(path, ()) for path in (PRELUDE, BUILTIN)]

    def resolve(self, path: Path) -> Resolved:
        with room_to_recurse():
            module = self._load(path, ())
            reached = _reached(module)
            for each in reached:
                if each not in self._dialects:
                    imports = (i for i in each.imports.values() if i is not self._world.builtin)
                    self._dialects[each] = dialect_of(each, [self._dialects[i] for i in imports])
        self._check_distinct(reached)
        order = [each.spec.source for each in (*self._world.standard, *reached)]
        findings = sorted(
            (finding for finding in self._world.report if finding.primary.span.source in order),
            key=lambda each: (order.index(each.primary.span.source), each.primary.span.start),
        )
        has_errors = any(finding.severity is Severity.ERROR for finding in findings)
        used = frozenset(symbol.name.span for symbol in self._world.used)
        dialect = None if has_errors else self._dialects[module]
        return Resolved(dialect, tuple(findings), module, used)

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
        if key in self._texts:
            spec, findings = _parse(path, self._texts[key])
        elif key in (PRELUDE, BUILTIN):
            spec, findings = parser.read_standard(key), []
        else:
            spec, findings = parser.read(path)
        for finding in findings:
            self._world.report.add(finding)
        header = self._header(spec, is_intact=not findings)
        name = header.name.text if header else path.stem
        home = Home(name, module_name(name), is_bundled=key == bundled_spec(key.stem))
        module = Module(self._world, spec, home, header)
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
        for node in spec.headings:
            if node.keyword == "import":
                imported = self._import(node.name, (*importers, module))
                module.has_failed_import |= imported is None
                if imported:
                    module.imports[node.name.text] = imported
                    if imported.header:
                        Scope(module).refer(node.name.span, imported.header.name.span)
        return module

    def _header(self, spec: tree.Spec, is_intact: bool) -> tree.Definition | None:
        nodes = (each.declaration() for each in spec.headings if each.keyword == "dialect")
        headers = [node for node in nodes if isinstance(node, tree.Definition)]
        for extra in headers[1:]:
            hint = "put each dialect in a file of its own, and `import` it"
            self._error(Code.DUPLICATE_NAME, "a spec declares one dialect", extra.name.span, hint)
        if not headers and is_intact:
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
            known = [each.stem for folder in folders for each in folder.glob("*.irdef")]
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
        if (looped := self._modules.get(path.resolve())) in chain:
            names = [each.home.name for each in chain[chain.index(looped) :]]
            message = f"the imports form a cycle: {' -> '.join([*names, name.text])}"
            self._error(
                Code.CYCLE, message, name.span, "move what they share into a dialect of its own"
            )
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


def _reached(root: Module) -> list[Module]:
    """A spec's imports at any depth, each after its own, and then the spec."""
    found: dict[Module, None] = {}

    def visit(module: Module) -> None:
        for imported in module.imports.values():
            if imported not in found and imported is not module.world.builtin:
                visit(imported)
        found[module] = None

    visit(root)
    return list(found)
