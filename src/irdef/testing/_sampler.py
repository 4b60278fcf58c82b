"""Seeded, valid IR for the ops, types and attributes of a spec."""

from __future__ import annotations

import contextlib
import functools
import itertools
import os
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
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
_Model = TypeVar("_Model", bound=Concrete)
StrPath = str | os.PathLike[str]

_ATTEMPTS = 120
_PICKY = 10  # attempts, before a provisional type or attribute will do
_IN_SHAPE = 20  # attempts, before any shape will do
_RIVALS = 4
_WORK = 15_000  # the fuel for all attempts at one sample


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
        found: list[Operation] = []
        with _sampling(op_name):
            reason = "no example in its doc comment holds it"
            searches = 0 if _examples.are_binding(model) else count
            try:
                for shape, random in _plans(op_name, searches, seed):
                    found.append(self._best(functools.partial(self._module, model), shape, random))
            except Stuck as stuck:
                reason = str(stuck)
            if len(found) < count:
                spare = _examples.modules(model, self.context) + found
                if not spare:
                    raise Stuck(reason)
                found += (spare[index % len(spare)].clone() for index in range(count - len(found)))
        return found

    def items(self, item_name: str, count: int = 1, seed: int = 0) -> list[Type | Attribute]:
        """Instances of one of `item_names`."""
        model = _named(item_name, self._items)
        with _sampling(item_name):
            return [
                self._best(lambda search: search.item(model), shape, random)
                for shape, random in _plans(item_name, count, seed)
            ]

    def _best(self, attempt: Callable[[Search], T], shape: Shape, random: Random) -> T:
        """Of the first few valid samples, the one that is nearest to the shape."""
        reasons: Counter[str] = Counter()
        found: list[tuple[int, T]] = []
        work = 0
        for tries in range(_ATTEMPTS):
            is_early = tries < _IN_SHAPE and work < _WORK // 3
            chosen = shape if is_early else random.choice(list(Shape))
            search = Search(self._catalog, random, chosen, tries < _PICKY)
            try:
                sample = attempt(search)
                found.append((search.drift, sample))
            except Stuck as stuck:
                reasons[str(stuck)] += 1
            except Opaque:
                reasons["a constraint depends on a hook that needs the finished op"] += 1
            except IRError as error:
                reasons[error.message] += 1
            work += search.fuel.used
            is_enough = found and (not found[-1][0] or len(found) == _RIVALS or not is_early)
            if is_enough or work > _WORK:
                break
        if found:
            return min(found, key=lambda each: each[0])[1]
        raise Stuck(reasons.most_common(1)[0][0])

    def _module(self, model: Op, search: Search) -> Operation:
        root = search.op(model).root()
        # A spec's own dialect may be called `func`, and take the place of the bundled one.
        has_functions = all(map(self._catalog.op, ("func.func", "func.return")))
        is_outermost = (
            not has_functions or root.has_trait("Symbol") or root.has_trait("SymbolTable")
        )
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


def _named(name: str, models: dict[str, _Model]) -> _Model:
    if name not in models:
        raise SampleError(f"the spec does not define '{name}'")
    return models[name]


def _plans(name: str, count: int, seed: int) -> Iterator[tuple[Shape, Random]]:
    """Each sample has a stream of its own, so that editing one op leaves the others' alone."""
    shapes = itertools.chain(Shape, itertools.repeat(Shape.RANDOM))
    for index in range(count):
        yield next(shapes), Random(f"{seed} {name} {index}")


@contextlib.contextmanager
def _sampling(name: str) -> Iterator[None]:
    try:
        with room_to_recurse():
            yield
    except Stuck as stuck:
        raise SampleError(f"cannot sample '{name}': {stuck}") from None
    except IRError as error:
        raise SampleError(f"cannot sample '{name}': in its example, {error.message}") from None
    except Exception as error:  # most likely in a hook, so its place is what helps
        frame = traceback.extract_tb(error.__traceback__)[-1]
        place = f"{frame.filename}:{frame.lineno}"
        raise SampleError(f"cannot sample '{name}': {error!r} was raised at {place}") from error
