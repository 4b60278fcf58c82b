"""Patterns, and finding those that apply to an op."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from types import ModuleType
from typing import Any, Generic, TypeAlias, TypeVar, get_args, overload

from irdef.runtime import Context, Dialect, Operation, OpInterface, Value
from irdef.runtime._dialect import SpecPattern, dialect_of
from irdef.runtime._support.errors import UNDEFINED, undefined
from irdef.runtime._support.op import Op
from irdef.runtime._support.values import types

from . import _numbers
from ._errors import RewriteError
from ._rewriter import Rewriter

Root: TypeAlias = type[Operation] | type[OpInterface] | str
Function: TypeAlias = Callable[[Any, Rewriter], bool]

P = TypeVar("P", bound="BasePattern")


class BasePattern:
    """A named function on the ops of some classes, interfaces or names."""

    __slots__ = ("_roots", "benefit", "function", "name")
    _KIND = "pattern"

    def __init__(
        self,
        function: Callable[..., bool],
        *,
        on: Root | Sequence[Root] | None = None,
        benefit: int = 1,
        name: str | None = None,
    ) -> None:
        self.function = function
        self.name: str = name or getattr(function, "__name__", repr(function))
        self.benefit = benefit
        if on is None:
            on = _annotated_roots(function, self.name)
        self._roots = tuple(on) if isinstance(on, list | tuple) else (on,)
        for root in self._roots:
            is_class = isinstance(root, type) and issubclass(root, Operation | OpInterface)
            if not is_class and not isinstance(root, str):
                raise RewriteError(
                    f"the pattern '{self.name}' must be on op classes, op interfaces or names of "
                    f"ops, not on {root!r}"
                )

    def __repr__(self) -> str:
        return f"<{self._KIND} '{self.name}'>"


class Pattern(BasePattern):
    """A function of an op and a rewriter that says whether it changed the IR."""

    __slots__ = ()


@overload
def pattern(function: Function, /) -> Pattern: ...
@overload
def pattern(
    *, on: Root | Sequence[Root] | None = None, benefit: int = 1
) -> Callable[[Function], Pattern]: ...
def pattern(
    function: Function | None = None,
    /,
    *,
    on: Root | Sequence[Root] | None = None,
    benefit: int = 1,
) -> Pattern | Callable[[Function], Pattern]:
    """Make a pattern on the ops that `on` names, or else the first parameter's annotation."""
    if function is None:
        return lambda function: Pattern(function, on=on, benefit=benefit)
    return Pattern(function)


def _annotated_roots(function: Callable[..., bool], name: str) -> Sequence[Any]:
    try:
        annotation = function.__annotations__[function.__code__.co_varnames[0]]
        # Only this annotation is evaluated, so the others may name what only a checker imports.
        while isinstance(annotation, str):
            annotation = eval(annotation, function.__globals__)
    except (AttributeError, LookupError, NameError):
        raise RewriteError(
            f"cannot tell which ops the pattern '{name}' is on: annotate its first parameter "
            "with an op class that its module can see, or pass `on=`"
        ) from None
    return get_args(annotation) or (annotation,)


def patterns_of(dialect: Dialect | ModuleType, group: str | None = None) -> list[Pattern]:
    """The patterns in a dialect's spec, or those of one group.

    The group `canonicalize` also has those of the dialect's `canonical_patterns` hook.
    """
    dialect = dialect_of(dialect)
    chosen = (each for each in dialect._patterns if group in (None, *each.groups))
    found: list[Pattern] = list(map(FromSpec, chosen))
    if group == "canonicalize":
        for each in dialect._canonical_patterns() if dialect._canonical_patterns else ():
            if not isinstance(each, Pattern):
                raise RewriteError(
                    f"the `canonical_patterns` of '{dialect.name}' hold {each!r}, which is no "
                    "pattern; decorate it with `@pattern`"
                )
            found.append(each)
    elif group is not None and not found:
        raise RewriteError(f"no pattern of the dialect '{dialect.name}' is in the group '{group}'")
    return found


class FromSpec(Pattern):
    __slots__ = ("source",)

    def __init__(self, source: SpecPattern) -> None:
        super().__init__(self._rewrite, on=source.root, benefit=source.benefit, name=source.name)
        self.source = source

    def _rewrite(self, op: Operation, rewriter: Rewriter) -> bool:
        previous = op.previous_op
        try:
            replacement = self.source.replacement_for(op, _numbers)
        except UNDEFINED as cause:
            raise undefined(f"pattern {self.name}", cause, {}, "") from cause
        # In a ring of a graph region, the replacement can be the op itself.
        if replacement is None or any(value.owner is op for value in replacement):
            return False
        # A conversion's rewriter casts to the old types, and no other does.
        if type(rewriter) is Rewriter and types(replacement) != types(op.results):
            return False
        if op.previous_op is not previous and type(op.previous_op) is type(op):
            keep_discardable(op, replacement)
        rewriter.replace(op, replacement)
        return True


def keep_discardable(op: Operation, replacement: Sequence[Value]) -> None:
    """For the op that was just made before `op`, if it replaces it."""
    new = op.previous_op
    if new is not None and tuple(replacement) == new.results:
        for name, value in op.attributes.items():
            if not (_declares(op, name) or _declares(new, name)):
                new.attributes[name] = value


def _declares(op: Operation, name: str) -> bool:
    is_field = isinstance(op, Op) and name in op._SCHEMA.attributes
    return is_field or name in op.PROPERTIES or name in op._FORMERLY


class PatternIndex(Generic[P]):
    """The patterns for each kind of op: by falling benefit, then in the order given."""

    def __init__(self, patterns: Iterable[P], *kinds: type[BasePattern]) -> None:
        self._patterns = list(patterns)
        for each in self._patterns:
            if not isinstance(each, kinds):
                wanted = " or ".join(kind.__name__ for kind in kinds)
                raise RewriteError(f"expected a {wanted}, but got {each!r}")
        self._patterns.sort(key=lambda each: -each.benefit)
        self._positions: dict[str, list[int]] = {}  # by op, or under "" for an interface or a base
        for position, each in enumerate(self._patterns):
            for root in each._roots:
                name = root if isinstance(root, str) else getattr(root, "NAME", "")
                self._positions.setdefault(name, []).append(position)
        self._by_name: dict[str, tuple[P, ...]] = {}

    def names(self) -> list[str]:
        """The ops that patterns are on by name."""
        return [root for each in self._patterns for root in each._roots if isinstance(root, str)]

    def matching(self, op: Operation) -> tuple[P, ...]:
        name = op.name
        found = self._by_name.get(name)
        if found is None:
            positions = {*self._positions.get(name, ()), *self._positions.get("", ())}
            likely = [self._patterns[position] for position in sorted(positions)]
            found = self._by_name[name] = tuple(each for each in likely if _is_on(each, op))
        return found


def require_spelling(names: Iterable[str], context: Context) -> None:
    """Refuse the name of an op that its loaded dialect lacks, since it would match nothing."""
    for name in names:
        dialect, dot, _ = name.partition(".")
        if dot and dialect in context.dialects:
            cls = context._op_class(name)
            if cls is not None and name != cls.NAME:
                raise RewriteError(f"'{name}' is a former name; write '{cls.NAME}'")


def _is_on(candidate: BasePattern, op: Operation) -> bool:
    for root in candidate._roots:
        if root == op.name or (isinstance(root, type) and isinstance(op, root)):
            return True
        if getattr(root, "NAME", None) == op.name:
            raise RewriteError(
                f"the pattern '{candidate.name}' is on another class for '{op.name}' than the "
                "context has: load the same generated module that the pattern imports"
            )
    return False
