"""Everything that a sample may be made of: each definition beside its Python class."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from irdef import dialects
from irdef._loader import SpecError, module_of
from irdef.model import Dialect
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Class, Concrete, Enum, Function, Op, Role
from irdef.model.reach import reachable
from irdef.resolver import Resolver, bundled_spec, spec_places
from irdef.runtime import Context

from ._drafts import Draft


class Catalog:
    def __init__(self, spec: Path, module: ModuleType | None, include: Sequence[Path]) -> None:
        self._resolver = Resolver(include)
        self._folders = (spec.parent, *include)
        self._modules: dict[str, ModuleType] = {}
        self._classes: dict[k.ClassRef, Class] = {}
        self._dialects: dict[str, Dialect] = {}
        self._ops: dict[str, Op] = {}
        self.enums: dict[k.ClassRef, Enum] = {}
        self.models: dict[type, Concrete] = {}
        self.verdicts: dict[tuple[int, object], bool] = {}  # by a constraint's id, and a value
        self.maps: dict[tuple[object, ...], object] = {}  # by a function and its arguments
        self.python = functools.cache(self._python)
        self.concrete = functools.cache(self._concrete)
        self.terminators = functools.cache(self._terminators)
        # An example in a doc comment may hold an attribute of a dialect that is not at hand.
        self.context = Context(allow_unregistered=True, loader=dialects.find)
        self.dialect = self._resolve(spec)
        self._add(self.dialect, module or module_of(self.dialect, include))
        self._add_bundled("builtin")
        self._add_bundled("func")

    def _resolve(self, spec: Path) -> Dialect:
        resolved = self._resolver.resolve(spec)
        if resolved.dialect is None:
            raise SpecError(resolved.diagnostics)
        return resolved.dialect

    def _add_bundled(self, name: str) -> None:
        if name not in self._dialects:
            dialect = self._resolve(bundled_spec(name))
            self._add(dialect, module_of(dialect))

    def _add(self, dialect: Dialect, module: ModuleType) -> None:
        if dialect.name in self._dialects:
            return
        self.context.load(module)
        self._dialects[dialect.name], self._modules[dialect.name] = dialect, module
        items = (*dialect.types, *dialect.attributes)
        self._classes.update(
            (each.ref, each) for each in (*dialect.interfaces, *items, *dialect.ops)
        )
        self._ops.update((op.ref.name, op) for op in dialect.ops)
        self.enums.update((enum.ref, enum) for enum in dialect.enums)
        self.models.update((self.python(item.ref), item) for item in items)
        for imported in dialect.imports:
            package = (
                dialects.__name__ if imported.is_bundled else module.__name__.rpartition(".")[0]
            )
            name = f"{package}.{imported.module_name}".lstrip(".")
            self._add(imported, importlib.import_module(name))

    def op(self, name: str) -> Op | None:
        """A spec may name an op in quotes without importing its dialect, so that is sought too."""
        home = name.partition(".")[0]
        if home not in self._dialects and home.isidentifier():
            path = next(filter(Path.is_file, spec_places(home, self._folders)), None)
            if path and (dialect := self._resolver.resolve(path).dialect):
                self._add(dialect, module_of(dialect))
        return self._ops.get(name)

    def _python(self, ref: k.ClassRef) -> Any:
        return self.member(ref.home, ref.python_name)

    def member(self, home: k.Home | None, name: str) -> Any:
        module = self._modules[home.name] if home else importlib.import_module("irdef.runtime")
        return getattr(module, name)

    def _concrete(self, ref: k.ClassRef) -> list[Concrete]:
        """The ops, types or attributes that are of a class or an interface."""
        found = [self._classes.get(ref)] if not ref.is_abstract else self._classes.values()
        return [each for each in found if isinstance(each, Concrete) and self.is_a(each.ref, ref)]

    def is_a(self, ref: k.ClassRef, base: k.ClassRef) -> bool:
        return ref.derives_from(base) or any(
            each.target == ref and each.interface.derives_from(base)
            for dialect in self._dialects.values()
            for each in dialect.implementations
        )

    def method(self, draft: Draft, python_name: str) -> Function | None:
        owners = [draft.model, *(self._classes[ref] for ref in draft.model.ref.interfaces)]
        methods = (method for owner in owners for method in owner.methods)
        return next((each for each in methods if each.python_name == python_name), None)

    def _terminators(self, parent: Op) -> list[Op]:
        """The ops that may end a block of `parent`: those that name it, else those that fit any."""
        endings = [
            op
            for op in self._ops.values()
            if "Terminator" in op.traits
            and all(field.arity is not Arity.ONE for field in op.having(Role.SUCCESSOR))
        ]
        declared = [op for op in endings if op.ref == parent.implicit_terminator]
        named = [op for op in endings if self._names(op, parent)]
        free = [op for op in endings if not _parent_tests(op)]
        near = [op for op in free if op.ref.home == parent.ref.home]
        return declared or named or near or free

    def _names(self, child: Op, parent: Op) -> bool:
        for node in _parent_tests(child):
            match node:
                case e.IsA(_, _, k.Instance(classes)):
                    if any(ref.home and self.is_a(parent.ref, ref) for ref in classes):
                        return True
                case e.Const(_, str(name)) if name == parent.ref.name or name in parent.traits:
                    return True
        return False


def _parent_tests(op: Op) -> list[e.Expr]:
    """The nodes of the rules that read an op's parent."""
    rules = (list(reachable(rule.condition)) for rule in op.rules)
    return [node for nodes in rules if any(map(_is_parent, nodes)) for node in nodes]


def _is_parent(node: e.Expr) -> bool:
    return isinstance(node, e.Intrinsic) and node.primitive is e.Primitive.PARENT
