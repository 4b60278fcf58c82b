"""The ways to make one constraint from others."""

from __future__ import annotations

from collections.abc import Sequence

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, ItemSpelling, ListSpelling, Plain, Spelling
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Category, Kind, Scalar

_SCALAR_TYPES = ("builtin.integer", "builtin.float", "builtin.index", "builtin.none")
_PLAIN: dict[Kind, Spelling] = {
    Scalar.INT: Plain.INT,
    Scalar.SIZE: Plain.SIZE,
    Scalar.FLOAT: Plain.FLOAT,
    Scalar.BOOL: Plain.BOOL,
    Scalar.STRING: Plain.STRING,
}


def of_kind(kind: Kind, text: str, spelling: Spelling | None = None) -> Constraint:
    test = e.IsA(Scalar.BOOL, e.Subject(kind), kind)
    return Constraint(kind, test, text, spelling=spelling or spelling_of(kind))


def spelling_of(kind: Kind) -> Spelling | None:
    category = k.category_of(kind)
    if category is not Category.TYPE and category is not Category.ATTRIBUTE:
        return _PLAIN.get(kind)
    ref = k.sole_class(kind)
    # An attribute with a type of its own would lose it if it were stripped.
    is_typed = ref and any(each.name == "builtin.TypedAttr" for each in ref.interfaces)
    is_stripped = ref and not (ref.is_abstract or ref.is_builtin or is_typed)
    return ItemSpelling(category, ref if is_stripped else None)


def satisfies(subject: Expr, constraint: Constraint) -> Expr:
    return e.Satisfies(Scalar.BOOL, subject, constraint)


def holds(constraint: Constraint) -> Expr:
    return satisfies(e.Subject(constraint.kind), constraint)


def any_of(parts: Sequence[Constraint]) -> Constraint | None:
    if len(set(parts)) == 1:
        return parts[0]
    kind: Kind | None = Scalar.NEVER
    for part in parts:
        kind = kind and k.join(kind, part.kind)
    if {part.kind for part in parts} == {Scalar.INT, Scalar.BOOL}:
        kind = Scalar.INT  # as Python has it
    if kind is None:
        return None
    spellings = {part.spelling for part in parts}
    return Constraint(
        kind,
        fold.logic("or", map(holds, parts)),
        " | ".join(part.text for part in parts),
        spelling=spellings.pop() if len(spellings) == 1 else spelling_of(kind),
        size=sum(part.size for part in parts),
    )


def all_of(parts: Sequence[Constraint]) -> Constraint | None:
    left, right = parts
    if k.join(left.kind, right.kind) is None:
        return None
    kind = k.meet(left.kind, right.kind) or left.kind
    viewed = left if left.view or not right.view else right
    return attrs.evolve(
        viewed,
        kind=kind,
        test=fold.logic("and", map(holds, parts)),
        text=" & ".join(f"({p.text})" if " | " in p.text else p.text for p in parts),
        fixed=left.fixed or right.fixed,
        spelling=viewed.spelling if viewed.kind == kind else spelling_of(kind),
        size=left.size + right.size,
    )


def optional(item: Constraint) -> Constraint:
    kind = k.optional(item.kind)
    test = fold.logic("or", [fold.compare("==", e.Subject(kind), e.NONE), holds(item)])
    return Constraint(kind, test, f"Optional<{item.text}>", size=item.size)


def list_of(item: Constraint, is_bracketed: bool) -> Constraint:
    kind, member = k.ListKind(item.kind), e.Variable(item.kind, "item")
    each = e.Comprehension(
        k.ListKind(Scalar.BOOL), satisfies(member, item), (member,), e.Subject(kind)
    )
    every = e.Intrinsic(Scalar.BOOL, Primitive.ALL, (each,))
    return Constraint(
        kind,
        fold.logic("and", [e.IsA(Scalar.BOOL, e.Subject(kind), kind), every]),
        f"{'List' if is_bracketed else 'Separated'}<{item.text}>",
        spelling=item.spelling and ListSpelling(item.spelling, is_bracketed),
        size=item.size + 1,
    )


def tuple_of(parts: Sequence[Constraint]) -> Constraint:
    kind = k.TupleKind(tuple(part.kind for part in parts))
    subject = e.Subject(kind)
    tests = [
        e.IsA(Scalar.BOOL, subject, kind),
        fold.compare("==", fold.length(subject), fold.integer(len(parts))),
        *(satisfies(e.Index(p.kind, subject, fold.integer(i)), p) for i, p in enumerate(parts)),
    ]
    text = f"Tuple<{', '.join(part.text for part in parts)}>"
    return Constraint(kind, fold.logic("and", tests), text, size=sum(part.size for part in parts))


def value_of(type_: Constraint) -> Constraint:
    base = of_kind(k.ValueKind(type_.kind), f"Value<{type_.text}>")
    test = fold.logic("and", [base.test, satisfies(fold.type_of(e.Subject(base.kind)), type_)])
    return attrs.evolve(base, test=test, size=type_.size)


def exactly(value: Expr, text: str) -> Constraint:
    kind, subject = value.kind, e.Subject(value.kind)
    if kind is Scalar.UNKNOWN:
        return Constraint(kind, e.TRUE, text)
    base = of_kind(kind, text)
    equal = fold.compare("==", subject, value)
    is_type = k.category_of(kind) is Category.TYPE
    if isinstance(value, e.Construct) and is_type and value.ref.name in _SCALAR_TYPES:
        # To test for `i32` by its parameters is quicker than to look the type up.
        tests = (
            fold.compare("==", e.Member(field.kind, subject, field.python_name), wanted)
            for field, wanted in value.values().items()
            if wanted
        )
        equal = fold.logic("and", tests)
    return attrs.evolve(base, test=fold.logic("and", [base.test, equal]), fixed=value)
