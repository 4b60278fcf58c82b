"""One attempt at a sample: draw each part at random, then mend one broken rule after another."""

from __future__ import annotations

import contextlib
import functools
import operator
import zlib
from collections.abc import Iterable, Iterator, Sequence
from random import Random
from typing import Any, TypeVar

from irdef.dialects import builtin
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, Plain
from irdef.model.definitions import Concrete, Field, Item, Op, Phase, Role
from irdef.model.kinds import Category, Kind, Scalar
from irdef.model.subjects import field_ref
from irdef.runtime import Attribute, IRError, Type, support

from . import _builtin, _examples, _refs
from ._catalog import Catalog
from ._drafts import Draft, DraftBlock, DraftRegion, DraftValue
from ._fields import Fields, Shape
from ._parts import Parts
from ._refs import Opaque, Ref, Stuck, Undefined
from ._trace import Env, judge, trace

T = TypeVar("T")

_FUEL = 1000
_RULE_REPAIRS = 60
_VALUE_REPAIRS = 24
_DEEPEST = 10
_NOTHING = object()  # meets no constraint
_WORDS = ("alpha", "beta", "gamma", "delta")
_ODD_WORDS = ("", "two words", 'a "quote"', "caf\u00e9")
_CLASSES: dict[Kind, type | tuple[type, ...]] = {
    Scalar.INT: int, Scalar.SIZE: (int, type(None)), Scalar.FLOAT: float, Scalar.BOOL: bool,
    Scalar.STRING: str, Scalar.BYTES: bytes, Scalar.NONE: type(None), Scalar.REGION: DraftRegion,
    Scalar.BLOCK: DraftBlock, Scalar.MIXED: (int, DraftValue),
}  # fmt: skip


class Search:
    def __init__(self, catalog: Catalog, random: Random, shape: Shape, is_picky: bool) -> None:
        self.catalog = catalog
        self.random = random
        self.shape = shape
        self.is_wild = shape is Shape.RANDOM  # whether to draw unusual values too
        self._is_picky = is_picky  # whether to do without what is provisional
        self._is_plain = False  # inside what is provisional, whose true limits are unknown
        self.drift = 0  # how many of the op's fields came or went to meet its rules
        self.fields = Fields(self)
        self.parts = Parts(self)
        self.fuel = _refs.Fuel(_FUEL)
        self._depth = 0
        self._symbols = 0

    def op(self, model: Op) -> Draft:
        """A draft of the op, among the drafts that it needs, with all their rules met."""
        draft = self.fields.draft(model, self.shape)
        draft.is_needed = True
        drawn = draft.present()
        self._settle(draft)
        self.drift = len(set(drawn) ^ set(draft.present()))
        for each in draft.root().walk():
            self._drop_defaults(each)
        return draft

    def _drop_defaults(self, draft: Draft) -> None:
        """Custom syntax cannot tell an optional attribute that holds its default from none."""
        for field in draft.model.having(Role.ATTRIBUTE):
            if field.default and self.parts.field(draft, field).value == self.value(field.default):
                draft.values[field] = None

    def _settle(self, draft: Draft) -> None:
        for _ in range(_RULE_REPAIRS):
            broken = next(self._broken(draft.root()), None)
            if broken is None:
                return
            owner, title, verdict, condition = broken
            goal = self.fuel.goal = f"`{title}` in '{owner.name}'"
            self.fuel.spend(len(owner.model.rules))
            if not verdict.put(True):
                fields = e.fields_in(condition)
                free = [f for f in fields if f in owner.values and f.role is not Role.REGION]
                if not free:
                    break
                self.fields.redraw(owner, self.random.choice(free), Shape.RANDOM)
        raise Stuck(f"nothing was found that meets {goal}")

    def _broken(self, root: Draft) -> Iterator[tuple[Draft, str, Ref, e.Expr]]:
        for draft in root.walk():
            for field in (*draft.model.having(Role.REGION), *draft.model.having(Role.SUCCESSOR)):
                for part in draft.flat(field):
                    with contextlib.suppress(Opaque):
                        verdict = judge(field.constraint.test, Env(self, subject=Ref(part)))
                        if not verdict.value:
                            yield draft, field.constraint.text, verdict, e.TRUE
            with self.nested():
                self.fields.end_blocks(draft)
            implied = draft.implied()
            for rule in draft.model.rules:
                with contextlib.suppress(Opaque):
                    if rule.phase is not Phase.VALIDATE and not _reads(rule.condition, implied):
                        verdict = judge(rule.condition, Env(self, draft))
                        if not verdict.value:
                            yield draft, rule.description, verdict, rule.condition
            for condition in _inferred_types(draft.model):
                with contextlib.suppress(Opaque):
                    if not (verdict := judge(condition, Env(self, draft))).value:
                        yield draft, "the type that its format infers", verdict, condition

    @contextlib.contextmanager
    def nested(self) -> Iterator[None]:
        if self._depth > _DEEPEST:
            raise Stuck("its parts nest without end")
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1

    # Constraints

    def value(self, constant: e.Expr) -> Any:
        try:
            return trace(constant, Env(self)).value
        except Undefined:
            raise Stuck("a constant in the spec is not valid") from None

    def wrapped(self, plain: object, wrap: e.Expr) -> Any:
        try:
            return trace(wrap, Env(self, subject=Ref(plain))).value
        except Undefined:
            return None

    def meets(self, value: object, constraint: Constraint) -> bool:
        verdicts = self.catalog.verdicts if isinstance(value, Type | Attribute) else {}
        key = id(constraint), value
        if key not in verdicts:
            verdicts[key] = bool(judge(constraint.test, Env(self, subject=Ref(value))).value)
        return verdicts[key]

    def draw(self, constraint: Constraint) -> Any:
        view, start = constraint.view, _NOTHING
        if constraint.spelling is Plain.SYMBOL:
            start = self.symbol()
        elif view and view.wrap and view.spelling is Plain.SYMBOL:
            start = self.wrapped(self.symbol(), view.wrap)
        elif view and view.wrap and str(constraint.kind) != "#builtin.symbol_ref":
            start = self.wrapped(self.of_kind(view.kind), view.wrap) or _NOTHING
        return self.mended(start, constraint)

    def mended(self, value: Any, constraint: Constraint) -> Any:
        """A value that meets the constraint, and is much like the given one."""
        if value is not _NOTHING and self.meets(value, constraint):
            return value
        if constraint.fixed:
            return self.value(constraint.fixed)
        for _ in range(_VALUE_REPAIRS):
            self.fuel.spend()
            subject = _refs.cell(value)
            verdict = judge(constraint.test, Env(self, subject=subject))
            if verdict.value and value is not _NOTHING:
                return value
            value = subject.value if verdict.put(True) else self.of_kind(constraint.kind)
        raise Stuck(f"nothing was found that is `{constraint.text}`")

    # Kinds

    def is_a(self, value: object, kind: Kind) -> bool:
        match kind:
            case k.Instance(classes) if isinstance(value, Draft):
                return any(self.catalog.is_a(value.model.ref, ref) for ref in classes)
            case k.Instance(classes):
                return any(support.offers(value, self.catalog.python(ref)) for ref in classes)
            case k.OptionalKind(item):
                return value is None or self.is_a(value, item)
            case k.ValueKind(type_):
                return isinstance(value, DraftValue) and self.is_a(value.type, type_)
            case k.ListKind() | k.TupleKind():
                return isinstance(value, tuple)
        return isinstance(value, _CLASSES.get(kind, ()))

    def of_kind(self, kind: Kind, like: object = None) -> Any:
        """A new container keeps the element type of the one that it is `like`."""
        match kind:
            case k.Instance(classes):
                made = self._of_class(self.random.choice(classes))
                if isinstance(like, builtin.ShapedType) and isinstance(made, builtin.ShapedType):
                    return self.with_parameter(made, "element_type", like.element_type)
                return made
            case k.OptionalKind(item):
                return self.of_kind(item) if self.chance(0.5) else None
            case k.ValueKind(type_):
                return DraftValue(self.of_kind(type_))
            case k.ListKind(item):
                lengths = {Shape.TYPICAL: (1, 2), Shape.FULL: (2, 3)}.get(self.shape, (0, 0, 1, 2))
                lengths = (2, 2) if self._is_plain else lengths
                with self.nested():
                    length = self.random.choice(lengths) if self._depth < 5 else 0
                    return tuple(self.of_kind(item) for _ in range(length))
            case k.TupleKind(items):
                return tuple(map(self.of_kind, items))
            case Scalar.INT | Scalar.MIXED:
                return self.integer()
            case Scalar.SIZE:
                return (
                    None if self.chance(0.2) and not self._is_plain else self.random.randint(1, 4)
                )
            case Scalar.FLOAT:
                return self.real()
            case Scalar.BOOL:
                return self.chance(0.5)
            case Scalar.STRING:
                return self.word()
            case Scalar.BYTES:
                return self.word().encode()
        return None  # the owner of a region or a block makes it

    def other(self, value: Any, kind: Kind) -> Any:
        """Something else of the kind, if there is anything else."""
        if isinstance(kind, k.OptionalKind) and value is None:
            kind = kind.item
        if kind is Scalar.INT and self.chance(0.5):
            return self.random.choice((self.random.randrange(33), 2 ** self.random.randrange(9)))
        if isinstance(value, builtin.FloatType) and self.chance(0.5):
            return self.with_parameter(
                value, "format", self.random.choice(list(builtin.FloatFormat))
            )
        draws = (self.of_kind(kind) for _ in range(8))
        return next((each for each in draws if each != value), value)

    def resized(self, items: Any, length: int, kind: Kind) -> Any:
        if not 0 <= length <= _refs.LONGEST:
            return items
        if isinstance(items, str | bytes):
            return items[:length].zfill(length)
        grown = list(items[:length])
        while len(grown) < length:
            is_copy = grown and isinstance(grown[-1], Type | Attribute) and self.chance(0.7)
            grown.append(grown[-1] if is_copy else self.of_kind(fold.item_kind(kind)))
        return tuple(grown)

    def _of_class(self, ref: k.ClassRef) -> Any:
        if ref.category in (Category.ENUM, Category.FLAGS):
            cases = list(self.catalog.python(ref).__members__.values())
            count = self.random.randint(1, 2) if ref.category is Category.FLAGS else 1
            return functools.reduce(operator.or_, self.random.choices(cases, k=count))
        if ref.is_builtin and ref.python_name == "AffineExpr":
            return builtin.AffineExpr.constant(self.integer())
        choices = self._choices(ref)
        if not choices:
            raise Stuck(f"nothing is known that is a `{ref}`")
        model = self.random.choice(choices)
        return self.fields.helper(model) if isinstance(model, Op) else self.item(model)

    def _choices(self, ref: k.ClassRef) -> list[Concrete]:
        every = self.catalog.concrete(ref)
        if not ref.is_abstract or ref.category is Category.OP:
            return every
        standard = {each.ref.name.partition(".")[2]: each for each in every if each.ref.is_builtin}
        if ref.home:
            unfit = [standard.get(name) for name in _builtin.NEVER]
            odd = [standard.get(name) for name in _builtin.ODD_TYPES]
            usual = [each for each in every if each not in unfit + odd]
            is_usual = self.chance(0.85) and usual
            return usual if is_usual else [each for each in every if each not in unfit]
        is_type = ref.category is Category.TYPE
        if self.is_wild and self._depth < 3 and self.chance(0.3):
            names = _builtin.ODD_TYPES if is_type else _builtin.ODD_ATTRIBUTES
            own = [each for each in every if each.ref.home == self.catalog.dialect.home]
            spelled = [each for each in own if each.format or "syntax" in each.hooks]
            return (
                [standard[name] for name in names] if self.chance(0.5) or not spelled else spelled
            )
        types = _builtin.TYPES if self._depth < 2 else _builtin.SCALARS
        return [standard[name] for name in (types if is_type else _builtin.ATTRIBUTES)]

    # Types and attributes

    def item(self, model: Concrete) -> Any:
        if not (isinstance(model, Item) and model.is_provisional):
            return self._item(model)
        if self._is_picky:
            raise Stuck(f"`{model.ref}` is provisional")
        was_plain, self._is_plain = self._is_plain, True
        try:
            return self._item(model)
        finally:
            self._is_plain = was_plain

    def _item(self, model: Concrete) -> Any:
        cls, reason = self.catalog.python(model.ref), f"no example spells a `{model.ref}`"
        for attempt in range(0 if _examples.are_binding(model) else _VALUE_REPAIRS):
            try:
                self.fuel.spend()
                if model.ref.is_builtin and (given := _builtin.parameters(cls, self)):
                    return _builtin.make(cls, given, self)
                shape = Shape.RANDOM if attempt else self.shape
                return self._made(
                    self.fields.draft(model, Shape.BARE if self._depth > 3 else shape)
                )
            except (Stuck, IRError) as error:
                reason = error.message if isinstance(error, IRError) else str(error)
                if isinstance(error, Stuck) and attempt > 1:
                    break
        if examples := _examples.items(model, self.catalog.context):
            return self.random.choice(examples)
        raise Stuck(reason)

    def _made(self, draft: Draft) -> Any:
        cls, context = self.catalog.python(draft.model.ref), self.catalog.context
        if not draft.model.ref.is_builtin:
            self._settle(draft)
        given = {field.python_name: value for field, value in draft.values.items()}
        if draft.model.ref.is_builtin:
            return _builtin.make(cls, given, self)
        name = draft.model.named_by if isinstance(draft.model, Item) else None
        if name and given[name.python_name] is not None:  # one name must not get two bodies
            body = [str(value) for field, value in draft.values.items() if field is not name]
            given[name.python_name] = f"t{zlib.crc32(ascii(body).encode()):x}"
        return cls.get(**given, context=context)

    def with_parameter(self, item: Any, python_name: str, value: object) -> Any:
        """The same type or attribute but for one parameter, or itself if that cannot be."""
        model = self.catalog.models[type(item)]
        draft = Draft(model, {field: getattr(item, field.python_name) for field in model.fields})
        field = next((field for field in model.fields if field.python_name == python_name), None)
        if field is None:
            return item
        self.fields.store(draft, field, value)
        return support.attempt(lambda: self._made(draft)) or item

    # Plain values

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def shuffled(self, items: Iterable[T]) -> Sequence[T]:
        mixed = list(items)
        self.random.shuffle(mixed)
        return mixed

    def integer(self) -> int:
        if self._is_plain:
            return self.random.choice((1, 2, 4, 8))
        return self.random.choice((-1, 0, 0, 1, 2, 3, 7, 100) if self.is_wild else (0, 1, 1, 2, 4))

    def real(self) -> float:
        return self.random.choice((0.0, -0.0, -2.5, 0.1, 3.0) if self.is_wild else (0.5, 1.0, 2.0))

    def word(self) -> str:
        return self.random.choice(_ODD_WORDS if self.is_wild and self.chance(0.3) else _WORDS)

    def symbol(self) -> str:
        self._symbols += 1
        return f"symbol{self._symbols}"


def _inferred_types(model: Concrete) -> Iterator[e.Expr]:
    """Without these the op would print in the generic form, and so not try its format."""
    for element in model.format.elements if model.format else ():
        match element:
            case f.Derived(_, f.Types(_, Field() as field), value, True) if not any(
                each.source for each in e.fields_in(value)
            ):
                own = field_ref(field)
                if element.is_each:
                    every = fold.types_of(fold.listed(own))
                    wanted = fold.binary(every.kind, "*", fold.items([value]), fold.length(every))
                    yield fold.compare("==", every, wanted)
                elif field.is_required and not isinstance(own.kind, k.ListKind):
                    yield fold.compare("==", fold.type_of(own), value)


def _reads(condition: e.Expr, regions: Sequence[Field]) -> bool:
    fields = e.fields_in(condition) if regions else ()
    return any(each in regions or each.companion in regions for each in fields)
