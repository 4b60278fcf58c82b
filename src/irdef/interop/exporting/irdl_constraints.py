"""Constraints as IRDL's: exactly where it can say them, and otherwise as a wider one."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping

import attrs

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.definitions import Item
from irdef.model.expr import Expr
from irdef.model.kinds import Category, ClassRef, Kind, Scalar
from irdef.model.scalars import scalar_name

from .catalog import FLOATS, conjuncts
from .tablegen import dialect_of, mnemonic

_NAME = re.compile(r"(?!_|.*__)[a-z0-9_]+")
_RENAMED = {
    "!builtin.ranked_tensor": "!builtin.tensor",
    "#builtin.dense_float_array": "#builtin.dense_array",
    "#builtin.dense_elements": "#builtin.dense_int_or_fp_elements",
    "#builtin.dense_strings": "#builtin.dense_string_elements",
    "#builtin.dense_resource": "#builtin.dense_resource_elements",
}
_PLAIN: Mapping[Kind, str] = {
    Scalar.INT: '"#builtin.integer"',
    Scalar.BOOL: '"#builtin.integer"',
    Scalar.FLOAT: '"#builtin.float"',
}
_MOST_CASES = 64


def is_valid_name(name: str) -> bool:
    return bool(_NAME.fullmatch(name))


def symbol(name: str) -> str:
    return f'@"{name}"' if name[0].isdigit() else f"@{name}"


@attrs.frozen
class Choice:
    """One alternative: a value, or a class with or without constraints on its parameters."""

    base: str
    value: str | None = None
    parameters: tuple[Shape, ...] | None = None


@attrs.frozen
class Shape:
    choices: tuple[Choice, ...] | None  # None admits anything
    is_exact: bool = True


ANYTHING = Shape(None)
_UNSAID = Shape(None, is_exact=False)


def _either(shapes: Iterable[Shape]) -> Shape:
    parts = list(shapes)
    is_exact = all(part.is_exact for part in parts)
    if any(part.choices is None for part in parts):
        return Shape(None, ANYTHING in parts)
    choices = list(dict.fromkeys(each for part in parts for each in part.choices or ()))
    for each in choices:  # MLIR loads no `any_of` in which a class with parameters comes twice
        if each.parameters and sum(other.base == each.base for other in choices) > 1:
            choices = [Choice(c.base) if c.base == each.base else c for c in choices]
            is_exact = False
    return Shape(tuple(dict.fromkeys(choices)), is_exact)


def both(left: Shape, right: Shape) -> Shape:
    is_exact = left.is_exact and right.is_exact
    if left.choices is None or right.choices is None:
        return Shape(right.choices if left.choices is None else left.choices, is_exact)
    kept = []
    for one in left.choices:
        for other in (each for each in right.choices if each.base == one.base):
            if one.parameters and other.parameters:
                shared = tuple(map(both, one.parameters, other.parameters))
                kept.append(Choice(one.base, parameters=shared))
            elif not (one.value and other.value) or one == other:
                kept.append(one if one.value or one.parameters else other)
    return Shape(tuple(dict.fromkeys(kept)), is_exact) if kept else Shape(left.choices, False)


class Shapes:
    def __init__(self, items: Mapping[ClassRef, Item], defined: Iterable[ClassRef]) -> None:
        self._items = items
        self._defined = set(defined)

    def of(self, constraint: Constraint) -> Shape:
        if constraint.fixed and (fixed := self._of_value(constraint.fixed)).choices:
            return fixed
        return self._of_enum(constraint) or self._of_test(constraint.test)

    def of_parameter(self, constraint: Constraint) -> Shape:
        """IRDL's parameters are attributes."""
        if k.category_of(constraint.kind) in (Category.TYPE, Category.ATTRIBUTE):
            return self.of(constraint)
        base = _PLAIN.get(constraint.kind)
        return Shape((Choice(base),) if base else None, is_exact=False)

    def _of_enum(self, constraint: Constraint) -> Shape | None:
        match conjuncts(constraint.test):
            case (e.IsA(), _, e.Satisfies(_, e.StoredCase(_, enum), _)):
                values = {case.value for case in enum.cases}
                if enum.separator is not None:
                    bits, values = [v for v in values if v.bit_count() == 1], {0}
                    if 2 ** len(bits) > _MOST_CASES:
                        return None
                    for bit in bits:
                        values |= {value | bit for value in values}
                storage = scalar_name(enum.storage.fixed)
                base = _PLAIN[Scalar.INT]
                return Shape(tuple(Choice(base, f"{v} : {storage}") for v in sorted(values)))
        return None

    def _of_test(self, test: Expr) -> Shape:
        match test:
            case e.IsA(_, e.Subject(), k.Instance(classes)):
                return _either(map(self._of_class, classes))
            case e.Satisfies(_, e.Subject(), inner):
                return self.of(inner)
            case e.Logic(_, "or", operands):
                return _either(map(self._of_test, operands))
            case e.Logic(_, "and", operands):
                shape = ANYTHING
                for operand in operands:
                    shape = both(shape, self._of_test(operand))
                return shape
            case e.Satisfies(_, e.Member(_, e.Subject(kind), name, None), inner):
                if (ref := k.sole_class(kind)) in self._defined and ref:
                    return self._with_parameters(ref, {name: self.of_parameter(inner)})
        return _UNSAID

    def _of_class(self, ref: ClassRef) -> Shape:
        if ref.home is None:
            return ANYTHING
        if ref.is_abstract:
            # Others may implement an interface too.
            members = [each for each in self._items if ref in each.interfaces]
            is_closed = ref.is_builtin and ref.python_name in ("TensorType", "BaseMemRefType")
            return _either(map(self._of_class, members)) if is_closed else _UNSAID
        if str(ref) == "!builtin.float":
            return Shape(tuple(_scalar(name) for name in FLOATS))
        if ref in self._defined:
            return Shape((Choice(_reference(ref)),))
        if not ref.is_builtin or str(ref) == "#builtin.distinct":
            return _UNSAID
        is_exact = _RENAMED.get(str(ref), str(ref)) != "#builtin.dense_array"
        return Shape((Choice(f'"{_RENAMED.get(str(ref), ref)}"'),), is_exact)

    def _of_value(self, value: Expr) -> Shape:
        if name := scalar_name(value):
            return Shape((_scalar(name),))
        if not isinstance(value, e.Construct):
            return _UNSAID
        if value.ref in self._defined:
            given = dict(zip(value.names, map(self._of_value, value.arguments), strict=True))
            fields = self._items[value.ref].fields
            return self._with_parameters(
                value.ref,
                {each.python_name: given.get(each.python_name, _UNSAID) for each in fields},
            )
        wider = self._of_class(value.ref).choices
        if wider and (text := _literal(value)):
            return Shape((Choice(wider[0].base, text),))
        return Shape(wider, is_exact=False)

    def _with_parameters(self, ref: ClassRef, given: Mapping[str, Shape]) -> Shape:
        fields = self._items[ref].fields
        parameters = tuple(given.get(field.python_name, ANYTHING) for field in fields)
        is_known = set(given) <= {field.python_name for field in fields}
        is_exact = is_known and all(each.is_exact for each in parameters)
        return Shape((Choice(_reference(ref), parameters=parameters or None),), is_exact)


def _reference(ref: ClassRef) -> str:
    return f"{symbol(dialect_of(ref))}::{symbol(mnemonic(ref))}"


def _scalar(name: str) -> Choice:
    is_integer = name[-1].isdigit() and name not in FLOATS
    return Choice(f'"!builtin.{"integer" if is_integer else name}"', name)


def _literal(value: Expr) -> str | None:
    """A builtin type as IR spells it."""
    if not isinstance(value, e.Construct) or scalar_name(value):
        return scalar_name(value)
    element = _literal(value.arguments[-1]) if value.arguments else None
    match value.ref.name, value.arguments:
        case "builtin.complex", _ if element:
            return f"complex<{element}>"
        case "builtin.unranked_tensor", _ if element:
            return f"tensor<*x{element}>"
        case (
            ("builtin.ranked_tensor" | "builtin.vector" | "builtin.memref"),
            (
                e.Items(_, sizes),
                _,
            ),
        ) if element and value.names[-1] == "element_type":
            numbers = [size.value for size in sizes if isinstance(size, e.Const)]
            if len(numbers) == len(sizes):
                shape = "".join(f"{'?' if n is None else n}x" for n in numbers)
                return f"{mnemonic(value.ref).removeprefix('ranked_')}<{shape}{element}>"
    return None


class Body:
    """The ops of one definition. A value is a variable, so each use gets one of its own."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._count = 0

    def define(self, operation: str) -> str:
        name = f"%{self._count}"
        self._count += 1
        self.lines.append(f"{name} = irdl.{operation}")
        return name

    def variable(self, shape: Shape) -> str:
        if not shape.choices:
            return self.define("any")
        names = [self._choice(choice) for choice in shape.choices]
        return names[0] if len(names) == 1 else self.define(f"any_of({', '.join(names)})")

    def _choice(self, choice: Choice) -> str:
        if choice.value:
            return self.define(f"is {choice.value}")
        if choice.parameters:
            arguments = ", ".join(map(self.variable, choice.parameters))
            return self.define(f"parametric {choice.base}<{arguments}>")
        return self.define(f"base {choice.base}")
