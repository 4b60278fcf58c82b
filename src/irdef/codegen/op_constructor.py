"""An op's `__init__`."""

from __future__ import annotations

from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role, Segments

from .annotations import sequence, union, widened
from .checks import answering
from .frame import Frame
from .helpers import Helpers
from .literals import string, tuple_of
from .op_frames import MakingFrame, groups, joined, layout_of, stem
from .purity import has_pure_constructor
from .views import FunctionView


def accepted(frame: Frame, field: Field) -> str:
    """The annotation of what may be given for a field, in the constructor or to its setter."""
    if field.role is not Role.ATTRIBUTE:
        return frame.annotation(widened(field.kind))
    if field.arity is Arity.FLAG:
        return frame.annotation(field.kind)
    view, kind = field.constraint.view, field.constraint.kind
    parts = [_attribute_like(frame, view.kind)] if view and view.wrap else []
    parts.append(_attribute_like(frame, kind))
    return union(parts if field.is_required else [*parts, "None"])


def _attribute_like(frame: Frame, kind: k.Kind) -> str:
    """The annotation of a kind, with the plain values that stand for its attributes."""
    names = frame.names
    if kind == k.ANY_ATTRIBUTE:
        return names.runtime("AttributeLike")
    if isinstance(kind, k.ListKind):
        return sequence(_attribute_like(frame, kind.item), names)
    classes = kind.classes if isinstance(kind, k.Instance) else ()
    if any(each.name == "builtin.dictionary" for each in classes):
        entry = f"{names.python('str')}, {names.runtime('AttributeLike')}"
        return f"{names.typing('Mapping')}[{entry}] | {frame.annotation(kind)}"
    return frame.annotation(kind)


def _parameter(frame: Frame, op: Op, field: Field) -> str:
    name = field.argument_name
    if field.is_positional:
        return f"{name}: {accepted(frame, field)}"
    if field.role in (Role.RESULT, Role.REGION):
        item = frame.names.runtime("Type" if field.role is Role.RESULT else "Region")
        if field.arity is Arity.VARIADIC:
            return f"{name}: {sequence(item, frame.names)} = ()"
        is_needed = op.needs_type_of(field)
        return f"{name}: {item}" if is_needed else f"{name}: {item} | None = None"
    return f"{name}: {accepted(frame, field)} = {'False' if field.arity is Arity.FLAG else 'None'}"


def constructor(helpers: Helpers, op: Op) -> FunctionView:
    given = [
        field
        for field in op.fields
        if field in op.given_results
        or not (field.role in (Role.RESULT, Role.ARGUMENT) or field in op.derived)
    ]
    frame = MakingFrame(helpers, op, (field.argument_name for field in given), "context")
    frame.has_plain_operands = True
    operands = op.having(Role.OPERAND)
    others = tuple_of(each.argument_name for each in given if each.role is not Role.OPERAND)
    repeats = _can_repeat(op, given)
    if repeats:
        values = tuple_of(each.argument_name for each in operands)
        again = frame.call("build_again", "self", values, others, "loc", "context")
        frame.guard(again, "return")
    with frame.block("try"):
        _Constructor(frame, op, given).write()
    error = frame.locals.name("error")
    with frame.block(f"except {helpers.names.runtime('VerifyError')} as {error}"):
        frame.line(f"{error}.blame(self.NAME, loc)")
        frame.line("raise")
    frame.line(frame.call("attach", "self", "loc"))
    if repeats:
        frame.line(frame.call("remember", "self", others))
    parameters = [
        "self",
        *(_parameter(frame, op, field) for field in given if field.is_positional),
        "*",
        *(_parameter(frame, op, field) for field in given if not field.is_positional),
        f"loc: {helpers.names.runtime('Location')} | None = None",
        f"context: {helpers.names.runtime('Context')} | None = None",
    ]
    return frame.finish("__init__", parameters)


def _can_repeat(op: Op, given: list[Field]) -> bool:
    """Whether the arguments are each one thing, and tell all about the op."""
    values = (each for each in given if each.role is not Role.ATTRIBUTE)
    return all(each.arity is Arity.ONE for each in values) and has_pure_constructor(op)


class _Constructor:
    def __init__(self, frame: MakingFrame, op: Op, given: list[Field]) -> None:
        self.frame = frame
        self.op = op
        self.given = given
        self.integers: dict[Field, str] = {}  # for the attributes that follow from operands

    def write(self) -> None:
        frame, op = self.frame, self.op
        for field in self.given:
            self._take(field)
        operands = op.having(Role.OPERAND)
        every = frame.locals.name("operands")
        frame.line(f"{every} = {joined(operands, map(frame.operand_items, operands))}")
        others = (
            each.argument_name for each in self.given if each.role in (Role.ATTRIBUTE, Role.RESULT)
        )
        frame.line(
            f"context = {frame.call('context_for', op.ref.python_name, 'context', every, *others)}"
        )
        has_attributes = self._attributes()
        frame.run(op.construction)
        has_attributes |= any([self._record(Role.OPERAND), self._record(Role.RESULT)])
        results = op.having(Role.RESULT)
        arguments = ["self", "context", every, joined(results, map(frame.type_local, results))]
        arguments += [frame.attributes] if has_attributes else []
        for role in (Role.SUCCESSOR, Role.REGION):
            if fields := op.having(role):
                arguments.append(f"{role.value}s={joined(fields, map(self._part, fields))}")
        frame.line(frame.call("prepare", *arguments))
        self._entry_blocks()

    def _take(self, field: Field) -> None:
        """Bring an argument into the form that the op stores."""
        frame, name = self.frame, field.argument_name
        key = (field, "type" if field.role is Role.RESULT else "values")
        if field.role is Role.OPERAND and field.companion:
            integers = self.integers[field.companion] = frame.locals.fresh(stem(field.companion))
            split = frame.call("unmix" if field.arity is Arity.MIXED else "ungroup", name)
            frame.line(f"{frame.operand_local(field)}, {integers} = {split}")
        elif field.role is Role.RESULT and field.arity is Arity.OPTIONAL:
            frame.line(f"{frame.type_local(field)} = {frame.call('listed', name)}")
        elif field.role is not Role.ATTRIBUTE:
            frame.locals.bind(key, name)
            if field.arity is Arity.VARIADIC:
                frame.line(f"{name} = {frame.call('sequence', name)}")

    def _attributes(self) -> bool:
        frame, fields = self.frame, self.op.having(Role.ATTRIBUTE)
        values = {each: self.integers.get(each, each.python_name) for each in fields}
        entries = (
            f"{string(each.name)}: {frame.helpers.stored(each, value, frame)}"
            for each, value in values.items()
        )
        if fields:
            frame.line(
                f"{frame.attributes} = {frame.call('present', '{' + ', '.join(entries) + '}')}"
            )
        elif any(each in (Segments.SIZED, Segments.EQUAL) for each in self.op.segments.values()):
            frame.line(f"{frame.attributes}: {frame.helpers.attributes_type()} = {{}}")
        if stored_defaults(self.op):
            frame.line(f"{frame.attributes} = self._with_defaults({frame.attributes}, context)")
        return bool(fields)

    def _record(self, role: Role) -> bool:
        frame, fields = self.frame, self.op.having(role)
        if self.op.segments[role] not in (Segments.SIZED, Segments.EQUAL):
            return False
        items = groups(
            fields, map(frame.operand_items if role is Role.OPERAND else frame.type_local, fields)
        )
        record = f"self.{layout_of(role)}.record({items}, {frame.attributes}, context)"
        frame.line(f"{frame.attributes} = {record}")
        return True

    def _part(self, field: Field) -> str:
        if field.role is Role.REGION and field.arity is Arity.ONE:
            name = field.python_name
            return f"{self.frame.names.runtime('Region')}() if {name} is None else {name}"
        return field.python_name

    def _entry_blocks(self) -> None:
        frame, op = self.frame, self.op
        made = Frame(frame.helpers)
        made.locals = frame.locals
        for region in op.entry_regions:
            arguments = [each for each in op.having(Role.ARGUMENT) if each.companion is region]
            if all(each in op.argument_types for each in arguments):
                values = [op.argument_types[each] for each in arguments]
                types = (
                    ("" if a.arity is Arity.ONE else "*") + made.code(v)
                    for a, v in zip(arguments, values, strict=True)
                )
                block = f"{frame.names.runtime('Block')}({', '.join(types)})"
                with (
                    frame.block(f"if {region.python_name} is None"),
                    answering(frame, values, f"region {region.name}"),
                ):
                    frame.line(f"self.{region.python_name}.append({block})")


def stored_defaults(op: Op) -> list[Field]:
    return [each for each in op.having(Role.ATTRIBUTE) if each.default and each.arity is Arity.ONE]
