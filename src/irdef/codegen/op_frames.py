"""How an op's generated methods reach its fields."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import PARTS, Field, Op, Role, Segments
from irdef.model.subjects import shown_fields

from . import checks
from .frame import Frame
from .helpers import Helpers
from .literals import string, tuple_of


def slot_of(role: Role) -> str:
    return f"_{role.value}s"


def layout_of(role: Role) -> str:
    return slot_of(role).upper()


def sizes_name(role: Role) -> str:
    return f"{role.value}SegmentSizes"


def is_one_list(op: Op, role: Role) -> bool:
    arities = [each.arity for each in op.having(role)]
    return arities == [Arity.VARIADIC] and op.segments[role] is not Segments.SIZED


def needs_splitting(op: Op, role: Role) -> bool:
    return op.segments[role] is not Segments.FIXED and not is_one_list(op, role)


def stem(field: Field) -> str:
    return field.python_name.rstrip("_")


def joined(fields: Iterable[Field], codes: Iterable[str]) -> str:
    """One tuple of the items of some fields, given the code for each one's item or items."""
    return tuple_of(
        c if each.arity is Arity.ONE else f"*{c}" for each, c in zip(fields, codes, strict=True)
    )


def groups(fields: Iterable[Field], codes: Iterable[str]) -> str:
    parts = [
        f"({c},)" if each.arity is Arity.ONE else c for each, c in zip(fields, codes, strict=True)
    ]
    return f"[{', '.join(parts)}]"


def place_among(siblings: Sequence[Field], field: Field) -> str:
    """The index or the slice of a field, among fields of which at most one varies."""
    position = siblings.index(field)
    after = len(siblings) - position - 1
    if field.arity is not Arity.ONE:
        return f"[{position or ''}:{-after or ''}]" if position or after else ""
    is_after_variadic = any(each.arity is not Arity.ONE for each in siblings[:position])
    return f"[{-after - 1 if is_after_variadic else position}]"


def stored_items(op: Op, field: Field) -> str:
    """Code for a single field's item, or any other's flat tuple of them."""
    siblings = op.having(field.role)
    if op.segments[field.role] in (Segments.FIXED, Segments.ONE_VARIADIC):
        return f"self.{slot_of(field.role)}{place_among(siblings, field)}"
    split = f"self.{layout_of(field.role)}.split(self.{slot_of(field.role)}, self._attributes)"
    return f"{split}[{siblings.index(field)}]" + ("[0]" if field.arity is Arity.ONE else "")


def attribute_value(frame: Frame, field: Field, attribute: str) -> e.Expr:
    """The Python value of an attribute that a variable holds, as an expression for this frame."""
    frame.subject = attribute
    subject, view = e.Subject(field.raw_kind), field.constraint.view
    is_absent = e.Compare(k.Scalar.BOOL, "==", subject, e.NONE)
    if field.arity is Arity.FLAG:
        return e.Compare(k.Scalar.BOOL, "!=", subject, e.NONE)
    value = view.unwrap if view else subject
    if field.is_required or (view is None and field.default is None):
        return value
    return e.Conditional(field.kind, is_absent, field.default or e.NONE, value)


class MethodFrame(Frame):
    """A method of a finished op. The fields that it uses are fetched once, at its start."""

    def __init__(self, helpers: Helpers, op: Op, parameters: Iterable[str] = ()) -> None:
        super().__init__(helpers, parameters, context="self._context")
        self.op = op
        self.fetched: set[Field] = set()

    def value(self, field: Field) -> str:
        if field.role not in PARTS and not (field.role is Role.ATTRIBUTE and field.is_required):
            return super().value(field)
        self.fetched.add(field)
        return self.locals.name(field, field.python_name)

    def fetch(self, position: int = 0) -> None:
        attributes = [each for each in self.op.having(Role.ATTRIBUTE) if each in self.fetched]
        lines = [f"{self.value(each)} = self.{each.python_name}" for each in attributes]
        for role in PARTS:
            fields = self.op.having(role)
            used = [field for field in fields if field in self.fetched]
            if used and self.op.segments[role] is Segments.FIXED:
                names = [self.value(field) if field in self.fetched else "_" for field in fields]
                targets = ", ".join(names) if len(names) > 1 else f"({names[0]},)"
                lines.append(f"{targets} = self.{slot_of(role)}")
            else:
                lines += (f"{self.value(each)} = {self._source(each)}" for each in used)
        self.lines[position:position] = lines

    def _source(self, field: Field) -> str:
        """The slot, where the accessor would add nothing but the cost of a call."""
        is_plain = field.arity in (Arity.ONE, Arity.VARIADIC) and field.companion is None
        return stored_items(self.op, field) if is_plain else f"self.{field.python_name}"


class MakingFrame(Frame):
    """A constructor or a parser, where the op is yet to be made and a result is only a type."""

    def __init__(self, helpers: Helpers, op: Op, parameters: Iterable[str], context: str) -> None:
        super().__init__(helpers, parameters, context)
        self.op = op
        self.attributes = self.locals.name("attributes")
        self.has_plain_operands = False  # as far as a type checker knows

    def type_local(self, field: Field) -> str:
        return self.locals.name(
            (field, "type"), f"{stem(field)}_type{'' if field.arity is Arity.ONE else 's'}"
        )

    def operand_local(self, field: Field) -> str:
        """Holds a value, a value or None, or a flat list of values."""
        is_flattened = field.arity in (Arity.GROUPS, Arity.MIXED)
        return self.locals.name(
            (field, "values"), f"{stem(field)}_values" if is_flattened else field.python_name
        )

    def operand_items(self, field: Field) -> str:
        local = self.operand_local(field)
        return self.call("listed", local) if field.arity is Arity.OPTIONAL else local

    def value(self, field: Field) -> str:
        if field.role is Role.ATTRIBUTE:
            return self.locals.name((field, "value"), field.python_name)
        if field.companion is None:
            return self.operand_local(field)
        integers = f"{self.attributes}[{string(field.companion.name)}].values"
        return self.call(
            "mixed" if field.arity is Arity.MIXED else "grouped",
            self.operand_local(field),
            integers,
        )

    def flat_values(self, field: Field) -> str | None:
        return self.operand_local(field) if field.companion and field.role is Role.OPERAND else None

    def types(self, field: Field) -> str | None:
        return self.type_local(field) if field.role is Role.RESULT else None

    def ref_local(self, field: Field) -> str:
        """In a parser, holds the name or the names of an operand, not yet resolved."""
        return self.locals.name(
            (field, "ref"), f"{stem(field)}_ref{'' if field.arity is Arity.ONE else 's'}"
        )

    def _count_bindings(self, field: Field) -> None:
        """As in MLIR's loops, a missing type is the fault of the op and not of an operand."""
        elements = f.flatten(self.op.format.elements if self.op.format else ())
        if any(isinstance(each, f.Bind) and each.operands is field for each in elements):
            length = self.names.python("len")
            message = string(f"needs as many types as it has values in `{field.name}`")
            self.guard(
                f"{length}({self.ref_local(field)}) != {length}({self.type_local(field)})",
                f"raise {self.names.runtime('VerifyError')}({message})",
            )

    def _resolve(self, field: Field) -> None:
        if field.arity is Arity.VARIADIC:
            self._count_bindings(field)
        method = "resolve" if field.arity is Arity.ONE else "resolve_all"
        code = f"parser.{method}({self.ref_local(field)}, {self.type_local(field)})"
        code = self.call("sole", code) if field.arity is Arity.OPTIONAL else code
        self.line(f"{self.operand_local(field)} = {code}")

    def run(self, steps: Sequence[f.Step]) -> None:
        for step in steps:
            match step:
                case f.CheckField(field):
                    self._check(field)
                case f.CheckRule(rule):
                    checks.check_rule(self, rule)
                case f.SetType():
                    self._set_type(step)
                case f.Resolve(field):
                    self._resolve(field)

    def _check(self, field: Field) -> None:
        if field.role is Role.ATTRIBUTE:
            attribute = checks.check_attribute(self, field, self.attributes)
            self.line(f"{self.value(field)} = {self.code(attribute_value(self, field, attribute))}")
            return
        is_plain = isinstance(field.constraint.test, e.IsA) and field.arity is Arity.ONE
        is_narrowed = field.constraint.kind != k.ANY_TYPE and not is_plain
        if is_narrowed and (field.role is Role.RESULT or self.has_plain_operands):
            # The check below is more than a type checker can follow.
            key = (field, "type" if field.role is Role.RESULT else "values")
            old = self.locals.name(key)
            new = self.locals.bind(key, self.locals.fresh(f"checked_{old}"))
            self.line(f"{new}: {self.names.typing('Any')} = {old}")
        checks.check_field(self, field)

    def _set_type(self, step: f.SetType) -> None:
        field, local = step.field, self.type_local(step.field)
        code = self.code(step.value)
        if step.is_each:
            code = f"({code},) * {self.names.python('len')}({self.ref_local(field)})"
        message = f"the type of `{field.name}` cannot be inferred"
        with (
            self.block(f"if {local} is None") if step.is_default else contextlib.nullcontext(),
            checks.answering(self, [step.value], step.reason, shown_fields(step.value), message),
        ):
            self.line(f"{local} = {code}")
