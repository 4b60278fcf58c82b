"""Seeded, valid IR for the ops, types and attributes of a spec."""

from __future__ import annotations

import itertools
import os
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from random import Random
from types import ModuleType
from typing import TypeVar

from irdef.model.definitions import Concrete, Op
from irdef.model.recursion import room_to_recurse
from irdef.runtime import Attribute, Context, IRError, Operation, Type

from . import _examples
from ._build import build
from ._catalog import Catalog
from ._fields import Shape
from ._refs import Opaque, Stuck
from ._search import Search

T = TypeVar("T")
Model = TypeVar("Model", bound=Concrete)
StrPath = str | os.PathLike[str]

_ATTEMPTS = 120
_PICKY = 10  # attempts, before a provisional type or attribute will do
_IN_SHAPE = 20  # attempts, before any shape will do


class SampleError(IRError):
    """No valid sample was found. The text gives the commonest reason."""


class Sampler:
    """Draws from the spec at `spec`. Pass its generated `module` to sample with that one."""

    def __init__(
        self, spec: StrPath, module: ModuleType | None = None, *, include: Iterable[StrPath] = ()
    ) -> None:
        self._catalog = Catalog(Path(spec), module, [Path(folder) for folder in include])
        dialect = self._catalog.dialect
        self._ops = {op.ref.name: op for op in dialect.ops}
        self._items = {str(item.ref): item for item in (*dialect.types, *dialect.attributes)}

    @property
    def context(self) -> Context:
        """The context that owns the samples."""
        return self._catalog.context

    @property
    def op_names(self) -> Sequence[str]:
        return tuple(self._ops)

    @property
    def item_names(self) -> Sequence[str]:
        """The types and attributes, as `!toy.ptr` and `#toy.layout`."""
        return tuple(self._items)

    def modules(self, op_name: str, count: int = 1, seed: int = 0) -> list[Operation]:
        """Verified modules, each with the op and what it needs."""
        model = _named(op_name, self._ops)
        return self._samples(
            op_name,
            count,
            seed,
            lambda search: self._module(model, search),
            lambda: _examples.modules(model, self.context),
            Operation.clone,
        )

    def items(self, item_name: str, count: int = 1, seed: int = 0) -> list[Type | Attribute]:
        model = _named(item_name, self._items)
        return self._samples(
            item_name,
            count,
            seed,
            lambda search: search.item(model),
            lambda: _examples.items(model, self.context),
            lambda item: item,
        )

    def _samples(
        self,
        name: str,
        count: int,
        seed: int,
        attempt: Callable[[Search], T],
        examples: Callable[[], list[T]],
        copy: Callable[[T], T],
    ) -> list[T]:
        found: list[T] = []
        shapes = itertools.chain(Shape, itertools.repeat(Shape.RANDOM))
        for index, shape in zip(range(count), shapes, strict=False):
            try:
                found.append(self._first(name, attempt, shape, Random(f"{seed} {name} {index}")))
            except SampleError:
                spare = examples() + found
                if not spare:
                    raise
                found += map(copy, itertools.islice(itertools.cycle(spare), count - index))
                break
        return found

    def _first(self, name: str, attempt: Callable[[Search], T], shape: Shape, random: Random) -> T:
        reasons: Counter[str] = Counter()
        for tries in range(_ATTEMPTS):
            chosen = shape if tries < _IN_SHAPE else random.choice(list(Shape))
            try:
                with room_to_recurse():
                    return attempt(Search(self._catalog, random, chosen, tries < _PICKY))
            except Stuck as stuck:
                reasons[str(stuck)] += 1
            except Opaque:
                reasons["a constraint depends on a hook that needs the finished op"] += 1
            except IRError as error:
                reasons[error.message] += 1
        raise SampleError(f"cannot sample '{name}': {reasons.most_common(1)[0][0]}")

    def _module(self, model: Op, search: Search) -> Operation:
        root = search.op(model).root()
        is_outermost = root.has_trait("Symbol") or root.has_trait("SymbolTable")
        in_function = not is_outermost and root.field("sym_name") is None
        module = build(root, self.context, in_function)
        try:
            module.verify()
        except IRError:
            if is_outermost or search.chance(0.8):
                raise
            module = build(root, self.context, not in_function)
            module.verify()
        return module


def _named(name: str, models: dict[str, Model]) -> Model:
    if name not in models:
        raise SampleError(f"the spec does not define '{name}'")
    return models[name]
