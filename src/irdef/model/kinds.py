"""The static types of spec expressions, called kinds since a type is a thing in the IR."""

from __future__ import annotations

from collections.abc import Iterable

import attrs

from .tag import Tag


class Category(Tag):
    TYPE = "type"
    ATTRIBUTE = "attribute"
    OP = "op"
    ENUM = "enum"
    FLAGS = "flags"
    FOREIGN = "hook class"


@attrs.frozen(cache_hash=True)
class Home:
    """The dialect that defines something, and where its generated module is."""

    name: str
    module_name: str
    is_bundled: bool


@attrs.frozen(cache_hash=True)
class ClassRef:
    """A Python class: a generated one, or without a home, a base class of the runtime."""

    category: Category
    home: Home | None
    python_name: str
    name: str = attrs.field(eq=False)  # as in IR: `tour.ptr`
    is_abstract: bool = attrs.field(default=False, eq=False)
    interfaces: tuple[ClassRef, ...] = attrs.field(
        default=(), eq=False, repr=False
    )  # inherited too
    is_open: bool = attrs.field(default=False, eq=False)  # an interface that `implement` can give

    @property
    def is_builtin(self) -> bool:
        return self.home is not None and self.home.name == "builtin"

    def derives_from(self, other: ClassRef) -> bool:
        if other.home is None and other.is_abstract:
            return self.category is other.category
        return self == other or other in self.interfaces

    def __str__(self) -> str:
        is_marked = self.category in (Category.TYPE, Category.ATTRIBUTE) and self.home
        if self.is_abstract or not is_marked:
            return self.name
        return ("!" if self.category is Category.TYPE else "#") + self.name


class Scalar(Tag):
    INT = "int"
    SIZE = "Size"  # an int, or `?`
    FLOAT = "float"
    BOOL = "bool"
    STRING = "string"
    BYTES = "bytes"
    NONE = "None"
    MIXED = "int or Value"
    REGION = "Region"
    BLOCK = "Block"
    NEVER = "nothing"  # of `fail(...)`, and of the items of `[]`
    UNKNOWN = "unknown"  # after an error, so that it is reported once

    def __str__(self) -> str:
        return self.value


@attrs.frozen(cache_hash=True)
class Instance:
    """An instance of any of some classes, all of one category."""

    classes: tuple[ClassRef, ...]

    @property
    def category(self) -> Category:
        return self.classes[0].category

    @property
    def sole(self) -> ClassRef | None:
        return self.classes[0] if len(self.classes) == 1 else None

    def __str__(self) -> str:
        return " | ".join(map(str, self.classes))


@attrs.frozen(cache_hash=True)
class ValueKind:
    type: Kind

    def __str__(self) -> str:
        return "Value" if self.type == ANY_TYPE else f"Value<{self.type}>"


@attrs.frozen(cache_hash=True)
class ListKind:
    item: Kind

    def __str__(self) -> str:
        return f"List<{self.item}>"


@attrs.frozen(cache_hash=True)
class TupleKind:
    items: tuple[Kind, ...]

    def __str__(self) -> str:
        return f"Tuple<{', '.join(map(str, self.items))}>"


@attrs.frozen(cache_hash=True)
class OptionalKind:
    item: Kind

    def __str__(self) -> str:
        return f"Optional<{self.item}>"


Kind = Scalar | Instance | ValueKind | ListKind | TupleKind | OptionalKind

ANY_TYPE = Instance((ClassRef(Category.TYPE, None, "Type", "AnyType", is_abstract=True),))
ANY_ATTRIBUTE = Instance(
    (ClassRef(Category.ATTRIBUTE, None, "Attribute", "AnyAttr", is_abstract=True),)
)
ANY_OP = Instance((ClassRef(Category.OP, None, "Operation", "AnyOp", is_abstract=True),))
LOCATION = Instance((ClassRef(Category.ATTRIBUTE, None, "Location", "LocationAttr"),))
ANY_VALUE = ValueKind(ANY_TYPE)

_BOTTOM = (Scalar.NEVER, Scalar.UNKNOWN)


def category_of(kind: Kind) -> Category | None:
    return kind.category if isinstance(kind, Instance) else None


def sole_class(kind: Kind) -> ClassRef | None:
    return kind.sole if isinstance(kind, Instance) else None


def is_enum(kind: Kind) -> bool:
    """Whether it is an enum or a set of flags."""
    return category_of(kind) in (Category.ENUM, Category.FLAGS)


def is_abstract(kind: Kind) -> bool:
    return isinstance(kind, Instance) and any(ref.is_abstract for ref in kind.classes)


def is_op_interface(kind: Kind) -> bool:
    classes = kind.classes if isinstance(kind, Instance) else ()
    return any(ref.category is Category.OP and ref.is_abstract and ref.home for ref in classes)


def open_interfaces(kind: Kind) -> list[ClassRef]:
    """Its interfaces that a type or attribute may have without deriving from them."""
    classes = kind.classes if isinstance(kind, Instance) else ()
    return [ref for ref in classes if ref.is_open and ref.category is not Category.OP]


def optional(kind: Kind) -> Kind:
    if isinstance(kind, OptionalKind) or kind in (Scalar.NONE, Scalar.UNKNOWN, Scalar.SIZE):
        return kind
    return OptionalKind(kind)


def holds(kind: Kind, part: Kind) -> bool:
    """Whether `part` occurs in `kind`, at any depth of lists, tuples and optionals."""
    match kind:
        case ListKind(item) | OptionalKind(item):
            return holds(item, part)
        case TupleKind(items):
            return any(holds(item, part) for item in items)
    return kind == part


def fits(kind: Kind, wanted: Kind) -> bool:
    """Whether everything of `kind` is also of the `wanted` kind."""
    if kind == wanted or kind in _BOTTOM or wanted is Scalar.UNKNOWN:
        return True
    match kind, wanted:
        case Instance(classes), Instance(bases):
            return all(any(each.derives_from(base) for base in bases) for each in classes)
        case ValueKind(inner), ValueKind(outer):
            return fits(inner, outer)
        case ValueKind(), Scalar.MIXED:
            return True
        case (ListKind(inner), ListKind(outer)) | (OptionalKind(inner), OptionalKind(outer)):
            return fits(inner, outer)
        case TupleKind(items), TupleKind(others):
            return len(items) == len(others) and all(map(fits, items, others))
        case ValueKind(), Scalar.MIXED:
            return True
        case _, OptionalKind(outer):
            return kind is Scalar.NONE or fits(kind, outer)
    return kind is Scalar.INT and wanted in (Scalar.SIZE, Scalar.MIXED)


def union(classes: Iterable[ClassRef]) -> Instance:
    """Without the classes that derive from another of them."""
    distinct = dict.fromkeys(classes)
    bases = [each for each in distinct if each.is_abstract]
    return Instance(
        tuple(c for c in distinct if not any(c != base and c.derives_from(base) for base in bases))
    )


def join(left: Kind, right: Kind) -> Kind | None:
    """The narrowest kind that both fit, if there is one."""
    if Scalar.UNKNOWN in (left, right):
        return Scalar.UNKNOWN
    if fits(left, right):
        return right
    if fits(right, left):
        return left
    match left, right:
        case Instance(), Instance() if left.category is right.category:
            if left.category not in (Category.TYPE, Category.ATTRIBUTE, Category.OP):
                return None
            return union(left.classes + right.classes)
        case ValueKind(one), ValueKind(other):
            return ValueKind(join(one, other) or ANY_TYPE)
        case ListKind(one), ListKind(other):
            item = join(one, other)
            return item and ListKind(item)
        case (Scalar.NONE, other) | (other, Scalar.NONE):
            return optional(other)
        case (OptionalKind(one), other) | (other, OptionalKind(one)):
            item = join(one, other.item if isinstance(other, OptionalKind) else other)
            return item and optional(item)
    return None


def meet(left: Kind, right: Kind) -> Kind | None:
    """A kind for what is of both kinds, or None if nothing can be."""
    if fits(left, right):
        return left
    if fits(right, left):
        return right
    match left, right:
        case Instance(), Instance() if left.category is right.category:
            shared = [
                other if other.derives_from(one) or not other.is_abstract else one
                for one in left.classes
                for other in right.classes
                if one.derives_from(other)
                or other.derives_from(one)
                or (one.is_abstract and other.is_abstract)
            ]
            shared = shared or open_interfaces(right) or open_interfaces(left)
            return Instance(tuple(dict.fromkeys(shared))) if shared else None
        case ValueKind(one), ValueKind(other):
            item = meet(one, other)
            return item and ValueKind(item)
        case ListKind(one), ListKind(other):
            item = meet(one, other)
            return item and ListKind(item)
        case (OptionalKind(one), other) | (other, OptionalKind(one)):
            return meet(one, other)
    return None


def widened(kind: Kind) -> Kind:
    """What a caller may pass for an operand: any value, since its type is checked when it runs."""
    match kind:
        case ValueKind():
            return ANY_VALUE
        case ListKind(item):
            return ListKind(widened(item))
        case OptionalKind(item):
            return OptionalKind(widened(item))
    return kind
