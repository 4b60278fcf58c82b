"""A dialect's own interfaces, and the methods of its ops, types and attributes."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import attrs

from irdef.diagnostics import Span
from irdef.model import expr as e
from irdef.model.definitions import Class, Concrete, Field, Function, Interface, Op
from irdef.model.expr import Expr
from irdef.model.kinds import Category
from irdef.model.subjects import field_ref

from . import tablegen
from .cpp import Translator
from .cpp_body import Body
from .cpp_signatures import declared, has_signature, passed, spelled
from .losses import InexpressibleError
from .ods_file import OdsFile

_SORTS = {Category.OP: "Op", Category.TYPE: "Type", Category.ATTRIBUTE: "Attr"}
# What MLIR's classes have already.
_TAKEN = re.compile(
    r"(get|set|remove|emit|verify|parse|print|replace)([A-Z]\w*)?"
    r"|build|classof|clone|create|dialectName|dump|erase|fold|hasTrait|name|walk"
)
# The prelude's traits say through these what the runtime is to do.
_OF_TRAITS = {"cached_name": "Caches", "cached_value": "Caches", "synonym_of": "Synonym"}


def method_name(function: Function) -> str:
    name = tablegen.camel(function.name)
    return f"{name}_" if _TAKEN.fullmatch(name) else name


def _members(interface: Interface) -> Iterator[Function]:
    """A parameter that it asks for is a method in C++."""
    for field in interface.fields:
        assert interface.ref.home
        home, kind = interface.ref.home, field.kind
        yield Function(field.name, field.python_name, home, (), kind, None, field.span, field.doc)
    yield from interface.methods


def interface_record(interface: Interface, file: OdsFile) -> tablegen.Record:
    file.includes.add("mlir/IR/Interfaces.td")
    report_interfaces(interface, file)
    bases = [each for each in interface.ref.interfaces if each in file.interfaces]
    inherited = {m.python_name for each in bases for m in _members(file.interfaces[each])}
    methods = []
    for each in _members(interface):
        if not has_signature(each):
            message = f"`{interface.ref}` loses `{each.name}`, whose signature has no C++"
            file.losses.add(each.span, message)
        elif each.python_name not in inherited:
            parameters = (re.split(r"(?=\b\w+$)", p) for p in declared(each.parameters, Body())[0])
            ins = ", ".join(f'"{type_.strip()}":${name}' for type_, name in parameters)
            head = f'{tablegen.summary(each.doc)}, "{spelled(each.returns)}", "{method_name(each)}"'
            methods.append(f"InterfaceMethod<{head}{f', (ins {ins})' if ins else ''}>")
    listed = f", [{', '.join(map(file.name_of, bases))}]" if bases else ""
    settings = {
        "description": tablegen.prose(interface.doc),
        "cppNamespace": tablegen.string(tablegen.namespace(file.dialect.name)),
        "methods": tablegen.listed("[", methods, "]", len("  let methods = ")) if methods else "",
    }
    parent = f'{_SORTS[interface.ref.category]}Interface<"{interface.ref.python_name}"{listed}>'
    return tablegen.Record(tablegen.record_name(interface.ref), parent, settings)


class Methods:
    """The C++ members of one class. `done` names those that one of MLIR's interfaces covers."""

    def __init__(
        self,
        owner: Concrete,
        file: OdsFile,
        translator: Callable[[Span], Translator],
        done: frozenset[str] = frozenset(),
    ) -> None:
        self._owner, self._file, self._translator = owner, file, translator
        self.declarations: list[str] = []
        self.definitions: list[str] = []
        interfaces = _interfaces_of(owner, file)
        self.traits = [file.name_of(each.ref) for each in interfaces]
        members = [each for interface in interfaces for each in _members(interface)]
        # The most general signature, and the most special body.
        asked = {each.python_name: each for each in reversed(members) if has_signature(each)}
        bodies = {each.python_name: each.body for each in members if each.body or each.is_hook}
        bodies |= {each.python_name: field_ref(each) for each in owner.fields}
        bodies |= {each.python_name: each.body for each in owner.methods}
        self._callable = {name: (method_name(each), each) for name, each in asked.items()}
        spans = {each.python_name: each.span for each in owner.methods}
        for name, each in reversed(asked.items()):
            self._add(each, bodies.get(name), spans.get(name, owner.span), is_asked=True)
        for each in owner.methods:
            if each.name in _OF_TRAITS:
                message = f"`{owner.ref}` loses `{_OF_TRAITS[each.name]}`, which MLIR lacks"
                file.losses.add(owner.span, message)
            elif each.python_name not in asked and each.name not in done:
                self._add(each, each.body, each.span, is_asked=False)

    def _add(self, function: Function, expr: Expr | None, span: Span, is_asked: bool) -> None:
        name, title = (
            method_name(function),
            f"the function `{function.name}` of `{self._owner.ref}`",
        )
        if not has_signature(function):
            self._file.losses.add(span, f"{title} is left out: its signature has no C++")
            return
        body = Body()
        parameters, values = declared(function.parameters, body)
        signature = (
            f"{name}({', '.join(parameters)}){'' if isinstance(self._owner, Op) else ' const'}"
        )
        type_ = spelled(function.returns)
        try:
            if expr is None:
                raise InexpressibleError("its hook")
            cpp = attrs.evolve(self._translator(span), names=values, methods=self._callable)
            body.give(cpp, self._own(expr), lambda cpp, each: passed(cpp, each, function.returns))
        except InexpressibleError as reason:
            fate = "is only declared" if is_asked else "is left out"
            self._file.losses.add(span, f"{title} {fate}, because of {reason}", "write it in C++")
            if not is_asked:
                return
        else:
            why = tablegen.cpp_string(f"{function.name} has no value")
            lines = body.lines(f"::llvm::report_fatal_error({why});")
            self.definitions += [f"{type_} $cppClass::{signature} {{", *lines, "}"]
        self._callable[function.python_name] = name, function
        self.declarations += [*tablegen.cpp_comment(function.doc), f"{type_} {signature};"]

    def _own(self, expr: Expr) -> Expr:
        """An interface's default reads the fields of the class that takes it."""
        fields: dict[str, Field] = {each.name: each for each in self._owner.fields}

        def own(node: Expr) -> Expr:
            if not isinstance(node, e.FieldRef) or node.field in self._owner.fields:
                return node
            if node.field.name not in fields:
                raise InexpressibleError(f"the member `{node.field.name}`")
            return field_ref(fields[node.field.name])

        return e.transform(expr, own)


def _interfaces_of(owner: Class, file: OdsFile) -> list[Interface]:
    """Each after those that it builds on."""
    found = [file.interfaces[each] for each in owner.ref.interfaces if each in file.interfaces]
    return sorted(found, key=lambda each: len(each.ref.interfaces))


def report_interfaces(owner: Class, file: OdsFile, kept: frozenset[str] = frozenset()) -> None:
    """Builtin's interfaces are MLIR's own, and ask for more than a spec says."""
    for each in owner.ref.interfaces:
        if each.is_builtin and each.python_name not in kept:
            file.losses.add(owner.span, f"`{owner.ref}` no longer implements `{each.name}`")
