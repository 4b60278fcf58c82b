"""A whole generated module."""

from __future__ import annotations

import re
from collections.abc import Iterator

from irdef.model import Dialect
from irdef.model.definitions import Enum, Implementation, Interface

from .adaptors import adaptor_class
from .frame import Frame
from .helpers import Helpers
from .item_class import bases, item_class, parameter_annotations
from .literals import comment, constant, sorted_names, string, tuple_of
from .methods import declared_methods, function_view
from .op_class import op_class
from .patterns import pattern_entry, pattern_function
from .sharing import shared
from .views import Assignment, ClassView, FunctionView, ModuleView

INTERFACE_VERSION = 2  # of `irdef.runtime.support`

_NO_SLOTS = (Assignment("__slots__ = ()"),)


def module_view(dialect: Dialect) -> ModuleView:
    helpers = Helpers(dialect)
    public = [
        *(_enum_class(helpers, each) for each in dialect.enums),
        *(_interface_class(helpers, each) for each in dialect.interfaces),
        *(item_class(helpers, each) for each in dialect.types + dialect.attributes),
    ]
    ops = {each: op_class(helpers, each) for each in dialect.ops}
    adaptors = {each: adaptor_class(helpers, each) for each in dialect.implementations}
    functions = [
        function_view(helpers, each, None, None) for each in dialect.functions if each.is_hook
    ]
    exported = [each.name for each in (*public, *ops.values())] + [each.name for each in functions]
    exported += [*(ref.python_name for ref in dialect.foreign_classes), "dialect"]
    given = {**_materializer(helpers), **_canonical_patterns(helpers)}
    functions += given.values()
    patterns = {each: pattern_function(helpers, each) for each in dialect.patterns}
    functions += patterns.values()
    entries = [pattern_entry(helpers, *each) for each in patterns.items()]
    registration = _registration(helpers, adaptors, given, entries)
    op_classes = tuple(shared(ops, helpers.names))
    preamble = (
        (f"__all__ = [{', '.join(map(string, sorted_names(exported)))}]",),
        (f"{helpers.names.support('require_version')}({INTERFACE_VERSION})",),
        *_hooks(helpers),
    )
    return ModuleView(
        comment(dialect.path.name),
        dialect.doc or f"The `{dialect.name}` dialect.",
        helpers.names.import_sections(),
        preamble,
        (
            *public,
            *helpers.names.partner_imports(),
            *helpers.functions,
            *[tuple(helpers.constants)] * bool(helpers.constants),
            *op_classes,
            *adaptors.values(),
            *functions,
            (registration,),
        ),
    )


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
        (_NO_SLOTS, parameter_annotations(helpers, interface)),
        tuple(declared_methods(helpers, interface.ref, interface.methods)),
        doc=interface.doc,
    )


def _materializer(helpers: Helpers) -> dict[str, FunctionView]:
    hook = "materialize_constant"
    if hook not in helpers.dialect.hooks:
        return {}
    names, frame = helpers.names, Frame(helpers)
    signature = "(value: Attribute, type_: Type) -> Operation | None"
    frame.line(f"return {helpers.hook(hook, signature)}(value, type_)")
    parameters = [f"value: {names.runtime('Attribute')}", f"type_: {names.runtime('Type')}"]
    returns = f"{names.runtime('Operation')} | None"
    return {hook: frame.finish(names.private(hook), parameters, returns)}


def _canonical_patterns(helpers: Helpers) -> dict[str, FunctionView]:
    hook = "canonical_patterns"
    if hook not in helpers.dialect.hooks:
        return {}
    names, frame = helpers.names, Frame(helpers)
    frame.line(f"return {helpers.hook(hook, '() -> Sequence[Pattern]')}()")
    returns = f"{names.typing('Sequence')}[{names.python('object')}]"
    return {hook: frame.finish(names.private(hook), [], returns)}


def _registration(
    helpers: Helpers,
    adaptors: dict[Implementation, ClassView],
    given: dict[str, FunctionView],
    patterns: list[str],
) -> str:
    dialect, names = helpers.dialect, helpers.names
    lists = {
        "ops": [each.ref.python_name for each in dialect.ops],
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
    late = ("imports", "implementations", "patterns") if names.partners else ()
    arguments = [string(dialect.name)]
    for key, items in lists.items():
        arguments += [f"{key}={'lambda: ' * (key in late)}[{', '.join(items)}]"] if items else []
    for ref in dialect.foreign_classes:
        helpers.hook(ref.python_name, "")
    if helpers.hook_signatures:
        arguments.append("hooks=_HOOKS")
    arguments += (f"{hook}={function.name}" for hook, function in given.items())
    arguments += ["provisional=True"] if dialect.is_provisional else []
    target = f"dialect: {names.runtime('Dialect')}" if late else "dialect"  # for mypy, in a cycle
    return f"{target} = {names.runtime('Dialect')}({', '.join(arguments)})"


def _hooks(helpers: Helpers) -> Iterator[tuple[str, ...]]:
    """A type checker sees the hooks module itself. At run time it is bound when a context loads."""
    dialect, path = helpers.dialect, helpers.dialect.hooks_module
    if not helpers.hook_signatures or path is None:
        return
    groups: dict[str, list[str]] = {}
    for name, signature in helpers.hook_signatures.items():
        owner = re.search(r"(?<=\w\.)\w+", signature)
        template = re.sub(rf"\b{owner[0]}\b", "{}", signature) if owner else signature
        groups.setdefault(template, []).append(f"{name}:{owner[0]}" if owner else name)
    entries = ", ".join(
        tuple_of(map(string, (" ".join(names), text))) for text, names in groups.items()
    )
    yield (f"_HOOKS = {helpers.names.support('Hooks')}(__name__, {string(path)}, [{entries}])",)
    package, dot, module = path.rpartition(".")
    package += dot if not package.strip(".") else ""
    alias = "" if module == helpers.hooks else f" as {helpers.hooks}"
    classes = sorted_names(ref.python_name for ref in dialect.foreign_classes)
    yield (
        f"if {helpers.names.typing('TYPE_CHECKING')}:",
        f"    from {package} import {module}{alias}" if package else f"    import {module}{alias}",
        *([f"    from {path} import {', '.join(classes)}"] if classes else []),
        "else:",
        f"    {helpers.hooks} = _HOOKS",
        *(["    __getattr__ = _HOOKS.class_named"] if classes else []),
    )
