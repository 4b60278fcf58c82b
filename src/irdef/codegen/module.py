"""A whole generated module."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from pathlib import Path

from irdef.model import Dialect
from irdef.model.definitions import Enum, Implementation, Interface

from .adaptors import adaptor_class
from .helpers import Helpers
from .item_class import bases, item_class
from .literals import comment, constant, mapping, sorted_names, string, strings
from .methods import declared_methods, function_view
from .mixins import mixins
from .op_class import op_class
from .parts import PACKAGE, Definition, homes_of, name_of, names_in
from .patterns import pattern_entry, pattern_functions
from .plain_items import inheriting_get
from .rules import op_rules
from .sharing import shared
from .views import Assignment, ClassView, FunctionView, ModuleView
from .wrapping import INDENT, filled_import

INTERFACE_VERSION = 2  # of `irdef.runtime.support`

_DIALECT_HOOKS = {
    "materialize_constant": "(value: Attribute, type_: Type) -> Operation | None",
    "verify_attribute": "(op: Operation, name: str, value: Attribute) -> None",
    "canonical_patterns": "() -> Sequence[Pattern]",
}
_NO_SLOTS = (Assignment("__slots__ = ()"),)

_Paragraph = ClassView | FunctionView | tuple[str, ...]


def module_views(
    dialect: Dialect, in_parts: bool, prelude: Helpers | None = None
) -> dict[str, ModuleView]:
    """The module, as `PACKAGE`, and any parts by their names."""
    helpers = Helpers(dialect, in_parts, prelude)
    names = helpers.names
    public = [
        *(_enum_class(helpers, each) for each in dialect.enums),
        *(_interface_class(helpers, each) for each in dialect.interfaces),
        *(
            inheriting_get(item_class(helpers, each), each, names)
            for each in dialect.types + dialect.attributes
        ),
    ]
    rules = op_rules(helpers, dialect.ops)
    ops = {each: op_class(helpers, each, rules[each]) for each in dialect.ops}
    adaptors = {each: adaptor_class(helpers, each) for each in dialect.implementations}
    functions = [
        function_view(helpers, each, None, None) for each in dialect.functions if each.is_hook
    ]
    exported = [each.name for each in (*public, *ops.values())] + [each.name for each in functions]
    exported += [*(ref.python_name for ref in dialect.foreign_classes), "dialect"]
    given = {each: _dialect_hook(helpers, each) for each in _DIALECT_HOOKS if each in dialect.hooks}
    functions += given.values()
    patterns = pattern_functions(helpers, dialect.patterns)
    functions += dict.fromkeys(patterns.values())
    entries = [pattern_entry(helpers, *each) for each in patterns.items()]
    registration = _registration(helpers, adaptors, given, entries)
    common, op_classes = mixins(list(shared(ops, names)), names)
    preamble = [
        (f"__all__ = [{', '.join(map(string, sorted_names(exported)))}]",),
        (f"{names.support('require_version')}({INTERFACE_VERSION})",),
        *_hooks(helpers),
    ]
    tables = (each.code for view in public for section in view.sections for each in section)
    constants = helpers.assignments(names_in(tables))
    private: list[Definition] = [*helpers.functions, *constants, *common]
    last: list[ClassView | FunctionView] = [*adaptors.values(), *functions]
    homes = homes_of(op_classes, private, [*public, *last, registration]) if in_parts else {}
    placed: dict[str, list[Definition]] = {PACKAGE: []}
    for each in (*private, *op_classes):
        placed.setdefault(homes.get(name_of(each), PACKAGE), []).append(each)
    own = placed.pop(PACKAGE)
    preamble += _index(helpers, homes) if in_parts else ()
    lines = [line for paragraph in preamble for line in paragraph]
    used = names_in([*lines, *public, *own, *last, registration])
    package = ModuleView(
        comment(dialect.path.name),
        dialect.doc or f"The `{dialect.name}` dialect.",
        (*names.import_sections(used), *preamble),
        (*public, *_after(names.partner_imports(used), *_paragraphs(own), *last, (registration,))),
    )
    homes |= dict.fromkeys(map(name_of, (*public, *own, *last)), PACKAGE)
    return {PACKAGE: package, **{part: _part(helpers, placed[part], homes) for part in placed}}


def prelude_view(helpers: Helpers) -> ModuleView:
    definitions: list[Definition] = [*helpers.functions, *helpers.assignments(())]
    return ModuleView(
        comment(helpers.dialect.path.name),
        "The functions and constraints of the prelude that the bundled dialects share.",
        helpers.names.import_sections(names_in(definitions)),
        tuple(_paragraphs(definitions)),
    )


def hook_index_view(spec: Path, homes: Mapping[str, str]) -> ModuleView:
    modules = groupby(homes, homes.__getitem__)
    entries = ", ".join(f"{string(module)}: {strings(names)}" for module, names in modules)
    imports = _imports_from_parts(homes, homes, "{0} as {0}") if homes else ["pass"]
    index = (
        "if TYPE_CHECKING:",
        *(INDENT + line for line in imports),
        "else:",
        f"{INDENT}__getattr__ = rt.hook_finder(__name__, {{{entries}}})",
    )
    return ModuleView(
        comment(spec.name),
        "Which module defines each hook. It is imported when one of its hooks is first used.",
        (
            ("from typing import TYPE_CHECKING",),
            ("from irdef.runtime import support as rt",),
            index,
        ),
        (),
    )


def _after(imports: Sequence[tuple[str, ...]], *rest: _Paragraph) -> tuple[_Paragraph, ...]:
    """isort wants only one blank line between an import and an assignment."""
    if imports and isinstance(first := rest[0], tuple):
        return (*imports[0], "", *first), *rest[1:]
    return *imports, *rest


def _paragraphs(definitions: Sequence[Definition]) -> Iterator[_Paragraph]:
    for is_line, group in groupby(definitions, lambda each: isinstance(each, str)):
        if is_line:
            yield tuple(map(str, group))
        else:
            yield from (each for each in group if not isinstance(each, str))


def _index(helpers: Helpers, homes: Mapping[str, str]) -> Iterator[tuple[str, ...]]:
    """Where the package finds its ops: a type checker at once, and Python when one is needed."""
    dialect, names = helpers.dialect, helpers.names
    classes = {op.ref.name.partition(".")[2]: op.ref.python_name for op in dialect.ops}
    runs = groupby(classes.items(), lambda each: homes[each[1]])
    entries = (f"({string(part)}, {mapping(pairs)})" for part, pairs in runs)
    arguments = ["__name__", string(dialect.name), f"[{', '.join(entries)}]"]
    arguments += ["_HOOKS"] if helpers.hook_signatures else []
    yield (f"_OPS = {names.support('Parts')}({', '.join(arguments)})",)
    yield (
        f"if {names.typing('TYPE_CHECKING')}:",
        *(INDENT + line for line in _imports_from_parts(classes.values(), homes, "{0} as {0}")),
        "else:",
        f"{INDENT}__getattr__, __dir__ = _OPS.export, _OPS.exports",
    )


def _imports_from_parts(
    names: Iterable[str], homes: Mapping[str, str], form: str = "{0}"
) -> Iterator[str]:
    for home, group in groupby(sorted(sorted_names(names), key=homes.__getitem__), homes.get):
        yield filled_import(f".{home}", map(form.format, group))


def _part(
    helpers: Helpers, definitions: Sequence[Definition], homes: Mapping[str, str]
) -> ModuleView:
    dialect, names = helpers.dialect, helpers.names
    used = names_in(definitions) - set(map(name_of, definitions))
    preamble = [tuple(_imports_from_parts(used & homes.keys(), homes))]
    classes = [ref.python_name for ref in dialect.foreign_classes if ref.python_name in used]
    if classes or helpers.hooks in used:
        used.add(names.typing("TYPE_CHECKING"))
        preamble.append(_hooks_import(helpers, classes, f"from . import {helpers.hooks}"))
    return ModuleView(
        comment(dialect.path.name),
        f"Some ops of the `{dialect.name}` dialect.",
        _with_one_guard([*names.import_sections(used), *filter(None, preamble)]),
        _after(names.partner_imports(used), *_paragraphs(definitions)),
    )


def _with_one_guard(paragraphs: Sequence[tuple[str, ...]]) -> tuple[tuple[str, ...], ...]:
    """All that only a type checker imports, in one block after the other imports."""
    guarded = [each for each in paragraphs if each[0].startswith("if ")]
    others = [each for each in paragraphs if each not in guarded]
    block = tuple(line for each in guarded for line in each[1:])
    return (*others, (guarded[0][0], *block)) if guarded else tuple(others)


def _enum_class(helpers: Helpers, enum: Enum) -> ClassView:
    base = helpers.names.imported("enum", "IntFlag" if enum.separator else "IntEnum")
    cases = (
        Assignment(f"{case.python_name} = {constant(case.value)}", case.doc) for case in enum.cases
    )
    return ClassView(enum.ref.python_name, (base,), (tuple(cases),), doc=enum.doc)


def _interface_class(helpers: Helpers, interface: Interface) -> ClassView:
    return ClassView(
        interface.ref.python_name,
        bases(helpers, interface),
        (_NO_SLOTS, tuple(_demanded_parameters(helpers, interface))),
        tuple(declared_methods(helpers, interface.ref, interface.methods)),
        doc=interface.doc,
    )


def _demanded_parameters(helpers: Helpers, interface: Interface) -> Iterator[Assignment]:
    """With an annotation, pyright would not let a class narrow the parameter's type."""
    names = helpers.names
    if interface.fields:
        yield Assignment(f"if {names.typing('TYPE_CHECKING')}:")
    for field in interface.fields:
        kind = string(names.annotation(field.kind, True))
        code = f"{INDENT}{field.python_name} = {names.typing('cast')}({kind}, ...)"
        yield Assignment(code, field.doc)


def _dialect_hook(helpers: Helpers, hook: str) -> FunctionView:
    """A function that calls it, since hooks are bound later."""
    names, signature = helpers.names, _DIALECT_HOOKS[hook]
    homes = {"str": names.python, "object": names.python, "Sequence": names.typing}
    annotated = re.sub(
        r"\b(?!None)([A-Z]\w+|str|object)\b",
        lambda name: homes.get(name[0], names.runtime)(name[0]),
        signature.replace("Pattern", "object"),  # naming the class would load the rewriter
    )
    parameters, returns = annotated[1:].split(") -> ")
    arguments = ", ".join(re.findall(r"(\w+):", parameters))
    call = f"{helpers.hook(hook, signature)}({arguments})"
    body = call if returns == "None" else f"return {call}"
    return FunctionView(names.private(hook), (parameters,), returns, (body,))


def _registration(
    helpers: Helpers,
    adaptors: dict[Implementation, ClassView],
    given: dict[str, FunctionView],
    patterns: list[str],
) -> str:
    dialect, names = helpers.dialect, helpers.names
    lists = {
        "ops": [] if names.in_parts else [each.ref.python_name for each in dialect.ops],
        "types": [each.ref.python_name for each in dialect.types],
        "attributes": [each.ref.python_name for each in dialect.attributes],
        "imports": [f"{names.module(each.home)}.dialect" for each in dialect.imports],
        "profiles": list(map(string, dialect.profiles)),
        "implementations": [
            f"({names.class_(each.interface)}, {names.class_(each.target)}, {adaptor.name})"
            for each, adaptor in adaptors.items()
        ],
        "patterns": patterns,
    }
    late = ("imports", "implementations", "patterns") if names.partners or names.in_parts else ()
    arguments = [string(dialect.name), *["ops=_OPS"] * names.in_parts]
    for key, items in lists.items():
        arguments += [f"{key}={'lambda: ' * (key in late)}[{', '.join(items)}]"] if items else []
    for ref in dialect.foreign_classes:
        helpers.hook(ref.python_name, "")
    arguments += (f"{hook}={function.name}" for hook, function in given.items())
    if helpers.hook_signatures:
        arguments.append("hooks=_HOOKS")
    arguments += ["provisional=True"] if dialect.is_provisional else []
    arguments += ["unknown_ops=True"] if dialect.allows_unknown_ops else []
    groups = {"": dialect.ops, "!": dialect.types, "#": dialect.attributes}
    if former := [
        (sigil + name, each.ref.name)
        for sigil, group in groups.items()
        for each in group
        for name in each.formerly
    ]:
        arguments.append(f"formerly={mapping(former)}")
    arguments += [f"version={dialect.version}"] if dialect.version else []
    if dialect.upgrades or any(each.is_retired for each in dialect.ops):
        arguments.append("upgrades=True")
    class_ = names.runtime("Dialect")  # annotated for mypy, since hooks import the module in turn
    return f"dialect: {class_} = {class_}({', '.join(arguments)})"


def _hooks(helpers: Helpers) -> Iterator[tuple[str, ...]]:
    """A type checker sees the hooks module itself. At run time it is bound when a context loads."""
    dialect, path = helpers.dialect, helpers.dialect.hooks_module
    if not helpers.hook_signatures or path is None:
        return
    classes = [ref.python_name for ref in dialect.foreign_classes]
    arguments = ["__name__", string(path)]
    if dialect.is_bundled:  # whose hooks have an index, and are all there
        arguments += [f"classes={strings(classes)}"] if classes else []
    else:
        arguments.append(_signatures(helpers.hook_signatures))
    yield (f"_HOOKS = {helpers.names.support('Hooks')}({', '.join(arguments)})",)
    exports = classes and not helpers.names.in_parts
    yield (
        *_hooks_import(helpers, classes, f"{helpers.hooks} = _HOOKS"),
        *([f"{INDENT}__getattr__ = _HOOKS.class_named"] if exports else []),
    )


def _signatures(signatures: Mapping[str, str]) -> str:
    """For the error that lists the hooks that are yet to be written."""
    groups: dict[str, list[str]] = {}
    for name, signature in signatures.items():
        owner = re.search(r"(?<=\w\.)\w+", signature)
        template = re.sub(rf"\b{owner[0]}\b", "{}", signature) if owner else signature
        groups.setdefault(template, []).append(f"{name}:{owner[0]}" if owner else name)
    return f"[{', '.join(strings((text, *names)) for text, names in groups.items())}]"


def _hooks_import(helpers: Helpers, classes: Sequence[str], at_run_time: str) -> tuple[str, ...]:
    path = helpers.dialect.hooks_module or ""
    package, dot, module = path.rpartition(".")
    package += dot if not package.strip(".") else ""
    alias = "" if module == helpers.hooks else f" as {helpers.hooks}"
    return (
        f"if {helpers.names.typing('TYPE_CHECKING')}:",
        f"    from {package} import {module}{alias}" if package else f"    import {module}{alias}",
        *([f"    from {path} import {', '.join(sorted_names(classes))}"] if classes else []),
        "else:",
        f"    {at_run_time}",
    )
