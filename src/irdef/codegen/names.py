"""Names in generated code. Whatever a user calls a thing, it hides nothing that the code needs."""

from __future__ import annotations

import builtins
import keyword
from collections.abc import Collection, Hashable, Iterable, Iterator

from irdef.model import Dialect
from irdef.model.definitions import PARTS, Concrete, Field
from irdef.model.kinds import Category, ClassRef, Home, Kind
from irdef.model.naming import (
    LIKE_DIGITS,
    attribute_name,
    member_name,
    snake_case,
    type_argument_name,
)

from .annotations import annotation
from .literals import name_rank, natural_key
from .wrapping import INDENT, filled_import

_STANDARD_LIBRARY = ("builtins", "collections.abc", "enum", "itertools", "math", "types", "typing")
_BUILTINS = frozenset(dir(builtins))
_PRELUDE = ".._prelude"
_PARTNERS = "<partners>"
_FOR_ANNOTATIONS = "<annotations>"
_OWN_GLOBALS = ("dialect", "hooks", "rt", "cast", "prod", "permutations", "annotations")
_OWN_LOCALS = ("self", "cls", "loc", "context", "parser", "printer")
_OWN_CONSTANTS = (  # those of a class would hide the module's from the rest of its body
    "_ALIAS", "_CONSTRAINTS", "_FORMERLY", "_HOOKS", "_LAST_WORDS", "_LISTED_PROPERTIES",
    "_NAMED_BY", "_OPS", "_PLAIN_PROPERTIES", "_PLAIN_SYNTAX", "_SYMBOLS", "_UNIT_PROPERTIES",
    "_UNPROVEN_SYNTAX",
)  # fmt: skip


def declared_name(field: Field) -> str:
    """A field that is all of an op's operands, say, leaves the accessor of those as it is."""
    is_inherited = field.role in PARTS and field.python_name == f"{field.role.value}s"
    return f"_all_{field.python_name}" if is_inherited else field.python_name


def _public_names(dialect: Dialect) -> Iterator[str]:
    """The names that a generated module must have just so."""
    yield from (each.python_name for each in dialect.foreign_classes)
    yield from (each.ref.python_name for each in dialect.enums)
    functions = [function for function in dialect.functions if function.is_hook]
    functions += (method for each in dialect.implementations for method in each.methods)
    for each in (*dialect.interfaces, *dialect.types, *dialect.attributes, *dialect.ops):
        yield each.ref.python_name
        functions += each.methods + (each.builders if isinstance(each, Concrete) else ())
        for field in each.fields:
            yield from (field.python_name, attribute_name(field.name))
            yield from (type_argument_name(field.name, is_many) for is_many in (False, True))
    for function in functions:
        yield function.python_name
        yield from (member_name(parameter.name) for parameter in function.parameters)


class Globals:
    """Imports and private names. One that a user's name would hide gains a leading underscore."""

    def __init__(self, dialect: Dialect, in_parts: bool, of_prelude: Iterable[str]) -> None:
        self.in_parts = in_parts
        self._home = dialect.home
        self.partners = frozenset(each.home for each in dialect.partners())
        self._public = frozenset(_public_names(dialect))
        self._taken = {*self._public, *_OWN_LOCALS, *_OWN_CONSTANTS, "dialect"}
        self._imports: dict[tuple[str, str], str] = {}
        for name in of_prelude:
            self.imported(_PRELUDE, name)
        self._annotations: dict[tuple[Kind, bool], str] = {}
        modules = (each.module_name for each in dialect.with_imports())
        self.possible = frozenset({*_BUILTINS, *_OWN_GLOBALS, "builtin", *modules})

    def claim(self, name: str) -> str:
        """A name for the module's own use, as near to this one as may be."""
        if name in self._taken or name.startswith("_"):
            name = f"_{name.lstrip('_') or 'unnamed'}"  # with two, a class would mangle it
        candidates = (f"{name}_{number}" if number > 1 else name for number in range(1, 10**9))
        chosen = next(each for each in candidates if each not in self._taken)
        self._taken.add(chosen)
        return chosen

    def private(self, name: str) -> str:
        return self.claim(f"_{snake_case(name).strip('_')[:60]}")

    def imported(self, module: str, name: str, alias: str | None = None) -> str:
        if (module, name) not in self._imports:
            self._imports[module, name] = self.claim(alias or name)
        return self._imports[module, name]

    def python(self, name: str) -> str:
        return self.imported("builtins", name)

    def typing(self, name: str) -> str:
        is_abstract = name in ("Sequence", "Iterator", "Mapping")
        return self.imported("collections.abc" if is_abstract else "typing", name)

    def runtime(self, name: str) -> str:
        if name in ("Parser", "Printer"):  # only annotations name them, and they are slow to load
            self.typing("TYPE_CHECKING")
            return self.imported(_FOR_ANNOTATIONS, name)
        return self.imported("irdef.runtime", name)

    def support(self, name: str) -> str:
        return f"{self.imported('irdef.runtime', 'support', 'rt')}.{name}"

    def module(self, home: Home) -> str:
        package = "irdef.dialects" if home.is_bundled else "."
        package = _PARTNERS if home in self.partners else package
        name = home.module_name
        is_needed = name in _BUILTINS or name in _OWN_GLOBALS
        return self.imported(package, name, f"_{name}" if is_needed else name)

    def member(self, home: Home, name: str) -> str:
        return name if home == self._home else f"{self.module(home)}.{name}"

    def class_(self, ref: ClassRef) -> str:
        if self.in_parts and ref.home and ref.category is Category.OP and not ref.is_abstract:
            return f"{self.module(ref.home)}.{ref.python_name}"  # which imports its part
        if self._is_imported_by_name(ref):
            return self.imported("irdef.dialects.builtin", ref.python_name)
        return self.member(ref.home, ref.python_name) if ref.home else self.runtime(ref.python_name)

    def _is_imported_by_name(self, ref: ClassRef) -> bool:
        """builtin's classes are named all over a bundled dialect. A hook's class loads late."""
        is_other = ref.is_builtin and ref.home != self._home and self._home.is_bundled
        is_free = ref.python_name not in self._public
        return is_other and is_free and ref.category is not Category.FOREIGN

    def annotation(self, kind: Kind, is_stored: bool) -> str:
        key = kind, is_stored
        return self._annotations.get(key) or self._annotations.setdefault(
            key, annotation(kind, self, is_stored)
        )

    def partner_imports(self, wanted: Collection[str]) -> list[tuple[str, ...]]:
        """A paragraph for after the types and attributes, if it has any partner."""
        used = {name: alias for (at, name), alias in self._imports.items() if at == _PARTNERS}
        used = {name: alias for name, alias in used.items() if alias in wanted}
        reason = "# These import this module in turn, and need the classes above."
        return [(reason, *_import_lines(".", used))] if used else []

    def import_sections(self, used: Collection[str]) -> tuple[tuple[str, ...], ...]:
        """The imports of the `used` names."""
        by_module: dict[str, dict[str, str]] = {}
        if any(m == _FOR_ANNOTATIONS and a in used for (m, _), a in self._imports.items()):
            used = {*used, self.typing("TYPE_CHECKING")}
        for (module, name), alias in self._imports.items():
            if (module != "builtins" or alias != name) and alias in used:
                by_module.setdefault(module, {})[name] = alias
        sections = (
            [m for m in by_module if m in _STANDARD_LIBRARY],
            [m for m in by_module if m.startswith("irdef")],
            [m for m in by_module if m.startswith(".")],
        )
        lines = (
            tuple(
                line
                for m in sorted(modules)
                for line in _import_lines(m, by_module[m], self._home.is_bundled)
            )
            for modules in sections
        )
        deferred = _import_lines("irdef.runtime", by_module.get(_FOR_ANNOTATIONS, {}))
        guard = [f"if {self.typing('TYPE_CHECKING')}:"] if deferred else []
        checked = (*guard, *(INDENT + line for line in deferred))
        return (("from __future__ import annotations",), *filter(None, (*lines, checked)))


def _import_lines(module: str, aliases: dict[str, str], is_bundled: bool = False) -> list[str]:
    """As isort has them: the plain names on one line, and each alias on a line of its own."""
    order = sorted(aliases, key=lambda name: (name_rank(name), natural_key(name.lower())))
    plain = [name for name in order if aliases[name] == name]
    lines = {
        name: f"from {module} import {name} as {aliases[name]}"
        for name in order
        if name not in plain
    }
    if plain:
        together = f"from {module} import {', '.join(plain)}"
        lines[plain[0]] = filled_import(module, plain) if is_bundled else together
    return [lines[name] for name in order if name in lines]


class Locals:
    """The variables of one function, each under a key that says what it holds."""

    def __init__(self, avoided: Collection[str], parameters: Iterable[str] = ()) -> None:
        self._avoided = avoided
        self._taken = {*parameters, *_OWN_LOCALS}
        self._names: dict[Hashable, str] = {}

    def __contains__(self, key: Hashable) -> bool:
        return key in self._names

    def bind(self, key: Hashable, name: str) -> str:
        self._names[key] = name
        self._taken.add(name)
        return name

    def fresh(self, name: str) -> str:
        while (
            name in self._taken
            or name in self._avoided
            or keyword.iskeyword(name)
            or name in LIKE_DIGITS
        ):
            name += "_"
        self._taken.add(name)
        return name

    def name(self, key: Hashable, wanted: str | None = None) -> str:
        if key not in self._names:
            self._names[key] = self.fresh(wanted or str(key))
        return self._names[key]
