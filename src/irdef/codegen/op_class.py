"""The class of an op."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial

from irdef.model import fold
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Phase, Role, Segments
from irdef.model.expr import Expr
from irdef.model.subjects import field_ref

from . import checks
from .annotations import HOOK_NAMES, Names, sequence
from .frame import Frame
from .helpers import Helpers
from .item_class import bases
from .literals import string, strings, tuple_of
from .methods import call_hook, call_own_hook, declared_methods, owner_parameter
from .op_accessors import accessors
from .op_adaptor import adaptor
from .op_constructor import constructor, stored_defaults
from .op_frames import PARTS, MethodFrame, layout_of, segments_of, sizes_name, slot_of
from .op_parser import OpParser
from .op_printer import OpPrinter
from .purity import has_pure_check, has_pure_syntax
from .views import Assignment, ClassView, FunctionView

_LATER_PHASES = {
    Phase.STRUCTURE: "verify",
    Phase.REGIONS: "verify_regions",
    Phase.SYMBOLS: "verify_symbols",
}
_ARITY_MARKS = {Arity.ONE: "1", Arity.OPTIONAL: "?"}


def op_class(helpers: Helpers, op: Op) -> ClassView:
    methods = (
        constructor(helpers, op),
        *accessors(helpers, op),
        *declared_methods(helpers, op.ref, op.methods, op.builders),
        *_successor_operands(helpers, op),
        *_pass_to(helpers, op),
        *_defaults(helpers, op),
        _check(helpers, op),
        *_later_checks(helpers, op),
        *_result_classes(helpers, op),
        *_result_names(helpers, op),
        *_effects(helpers, op),
        *_fold(helpers, op),
        *_syntax(helpers, op),
    )
    constants = tuple(map(Assignment, _constants(helpers, op)))
    sections = (constants, adaptor(helpers, op))
    final = helpers.names.typing("final")
    return ClassView(op.ref.python_name, bases(helpers, op), sections, methods, (final,), op.doc)


def _constants(helpers: Helpers, op: Op) -> Iterator[str]:
    yield "__slots__ = ()"
    yield f"NAME = {string(op.ref.name)}"
    if op.traits:
        traits = ", ".join(map(string, op.traits))
        yield f"TRAITS = {helpers.names.python('frozenset')}({{{traits}}})"
    sized = [role for role in op.segments if op.segments[role] is Segments.SIZED]
    if properties := [*(each.name for each in op.having(Role.ATTRIBUTE)), *map(sizes_name, sized)]:
        yield f"PROPERTIES = {strings(properties)}"
    if has_pure_check(op):
        yield "_PURE_CHECK = True"
    if has_pure_syntax(op):
        yield "_PURE_SYNTAX = True"
    if op.default_dialect:
        yield f"DEFAULT_DIALECT = {string(op.default_dialect)}"
    elements = list(f.flatten(op.format.elements if op.format else ()))
    listed = [each.role for each in elements if isinstance(each, f.Every)]
    listed += (
        each.target
        for each in elements
        if isinstance(each, f.Types) and isinstance(each.target, Role)
    )
    for role in PARTS:
        is_assigned = role is Role.OPERAND and segments_of(op, role) is not Segments.FIXED
        if (
            is_assigned
            or _needs_splitting(op, role)
            or (role in listed and not _is_one_list(op, role))
        ):
            marks = "".join(_ARITY_MARKS.get(each.arity, "*") for each in op.having(role))
            arguments = [role.value, marks, *([sizes_name(role)] if role in sized else [])]
            layout = helpers.names.support("Layout")
            yield f"{layout_of(role)} = {layout}({', '.join(map(string, arguments))})"


def _is_one_list(op: Op, role: Role) -> bool:
    arities = [each.arity for each in op.having(role)]
    return arities == [Arity.VARIADIC] and segments_of(op, role) is not Segments.SIZED


def _needs_splitting(op: Op, role: Role) -> bool:
    return segments_of(op, role) is not Segments.FIXED and not _is_one_list(op, role)


def _defaults(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if fields := stored_defaults(op):
        frame, kind = Frame(helpers, ["attributes", "defaults"]), helpers.attributes_type()
        frame.line(f"defaults = {helpers.default_attributes(op.ref, fields)}(context)")
        frame.line("return defaults | attributes if attributes else defaults")
        parameters = ["cls", f"attributes: {kind}", f"context: {helpers.names.runtime('Context')}"]
        yield frame.finish(
            "_with_defaults", parameters, kind, [helpers.names.python("classmethod")]
        )


def _check(helpers: Helpers, op: Op) -> FunctionView:
    frame = MethodFrame(helpers, op)
    counts = {
        role: len(op.having(role)) for role in PARTS if segments_of(op, role) is Segments.FIXED
    }
    length = helpers.names.python("len")
    wrong = (
        f"{length}(self.{slot_of(role)}) != {count}" if count else f"self.{slot_of(role)}"
        for role, count in counts.items()
    )
    if counts:
        wanted = (f"{role.value}s={count}" for role, count in counts.items())
        frame.guard(" or ".join(wrong), f"raise {frame.call('wrong_counts', 'self', *wanted)}")
    for role in PARTS:
        if _needs_splitting(op, role):
            frame.line(f"self.{layout_of(role)}.split(self.{slot_of(role)}, self._attributes)")
    for field in op.having(Role.ATTRIBUTE):
        checks.check_attribute(frame, field, "self._attributes")
    start = len(frame.lines)
    for field in op.having(Role.OPERAND) + op.having(Role.RESULT):
        checks.check_field(frame, field)
    for rule in op.rules:
        if rule.phase is Phase.LOCAL:
            checks.check_rule(frame, rule)
    for field in op.having(Role.OPERAND):
        if field.companion and field not in frame.fetched:
            # Reading it is what checks that the operands and the integers agree.
            frame.lines.insert(start, f"_ = self.{field.python_name}")
    frame.fetch(start)
    if not frame.lines:
        frame.line("pass")
    return frame.finish("_check", ["self"])


def _later_checks(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    for phase, hook in _LATER_PHASES.items():
        frame = MethodFrame(helpers, op)
        if phase is Phase.STRUCTURE:
            for field in op.having(Role.REGION) + op.having(Role.SUCCESSOR):
                checks.check_field(frame, field)
        for rule in op.rules:
            if rule.phase is phase:
                checks.check_rule(frame, rule)
        if hook in op.hooks:
            frame.line(call_own_hook(frame, op.ref, hook))
        frame.fetch()
        if frame.lines:
            yield frame.finish(f"_{hook}", ["self"])
    if validations := [rule for rule in op.rules if rule.phase is Phase.VALIDATE]:
        frame, names = MethodFrame(helpers, op), helpers.names
        profiles = (
            f"{frame.locals.name('profiles')}: {names.python('frozenset')}[{names.python('str')}]"
        )
        for rule in validations:
            checks.yield_violations(frame, rule)
        frame.fetch()
        yield frame.finish(
            "_violations", ["self", profiles], f"{names.typing('Iterator')}[{names.python('str')}]"
        )


def _per_result(frame: Frame, op: Op, entries: list[str]) -> str:
    """A list with one entry for each result, from one for each field."""
    length = frame.names.python("len")
    items = (
        entry
        if field.arity is Arity.ONE
        else f"*[{entry}] * {length}({frame.code(fold.listed(field_ref(field)))})"
        for field, entry in zip(op.having(Role.RESULT), entries, strict=True)
    )
    return f"[{', '.join(items)}]"


def _result_classes(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    kinds = [field.constraint.kind for field in op.having(Role.RESULT)]
    if all(kind == k.ANY_TYPE for kind in kinds):
        return
    frame, names = Frame(helpers, ["index"]), helpers.names
    entries = [
        tuple_of(map(names.class_, kind.classes)) for kind in kinds if isinstance(kind, k.Instance)
    ]
    returns = f"{names.python('tuple')}[{names.python('type')}, ...]"
    if len(set(entries)) == 1:
        frame.line(f"return {entries[0]}")
    else:
        classes = frame.locals.fresh("classes")
        frame.line(f"{classes}: {sequence(returns, names)} = {_per_result(frame, op, entries)}")
        frame.line(f"return {classes}[index]")
    yield frame.finish("_result_classes", ["self", f"index: {names.python('int')}"], returns)


def _result_names(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    frame = Frame(helpers, context="self._context")
    if "result_names" in op.hooks:
        frame.line(f"return {call_own_hook(frame, op.ref, 'result_names', 'Sequence[str | None]')}")
    elif op.result_names:
        values = [op.result_names.get(field) for field in op.having(Role.RESULT)]
        with checks.answering(frame, filter(None, values), "name"):
            names = map(partial(_group_name, frame), op.having(Role.RESULT), values)
            frame.line(f"return [{', '.join(names)}]")
    if frame.lines:
        yield frame.finish(
            "_result_names",
            ["self"],
            sequence(f"{helpers.names.python('str')} | None", helpers.names),
        )


def _group_name(frame: Frame, field: Field, name: Expr | None) -> str:
    """Only the first of a variadic's results is named, so that they print as `%sizes:2`."""
    code = frame.code(name) if name else "None"
    if field.arity is Arity.ONE:
        return code
    count = f"{frame.names.python('len')}({frame.code(fold.listed(field_ref(field)))})"
    return f"*[{code}, *[None] * {count}][:-1]"


def _effects(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if op.effects is None and "effects" not in op.hooks:
        return
    frame, names = Frame(helpers), helpers.names
    effect, items = names.runtime("Effect"), []
    for each in op.effects or ():
        kind = f"{names.runtime('EffectKind')}.{each.kind.upper()}"
        if each.target is None or each.target.arity is Arity.ONE:
            items.append(
                f"{effect}({kind}{f', {frame.value(each.target)}' if each.target else ''})"
            )
        else:
            value, values = (
                frame.locals.name("value"),
                frame.code(fold.listed(field_ref(each.target))),
            )
            items.append(f"*({effect}({kind}, {value}) for {value} in {values})")
    if "effects" in op.hooks:
        items.append(f"*{call_own_hook(frame, op.ref, 'effects', 'Sequence[Effect]')}")
    frame.line(f"return ({', '.join(items)}{',' * (len(items) == 1)})")
    yield frame.finish("_effects", ["self"], f"{names.python('tuple')}[{effect}, ...]")


def _successor_operands(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    successors = op.having(Role.SUCCESSOR)
    if not any(field.companion for field in successors):
        return
    frame, names = Frame(helpers, ["index"]), helpers.names
    items = ", ".join(_forwarded(frame, field) for field in successors)
    returns = f"{names.python('tuple')}[{names.runtime('Value')}, ...] | None"
    passed = frame.locals.fresh("passed")
    frame.line(f"{passed}: {sequence(returns, names)} = [{items}]")
    frame.line(f"return {passed}[index]")
    yield frame.finish("successor_operands", ["self", f"index: {names.python('int')}"], returns)


def _forwarded(frame: Frame, successor: Field) -> str:
    operand = successor.companion
    if successor.arity is Arity.ONE:
        return frame.code(fold.listed(field_ref(operand))) if operand else "None"
    nothing = f"[None] * {frame.names.python('len')}({frame.value(successor)})"
    return f"*{frame.value(operand) if operand else nothing}"


def _pass_to(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    successors = op.having(Role.SUCCESSOR)
    operands = [field.companion for field in successors if field.companion]
    if not operands or len(operands) < len(successors):
        return
    if any(each.arity in (Arity.ONE, Arity.OPTIONAL) for each in operands):
        return
    if any(field.arity is not Arity.ONE for field in successors[:-1]):
        return
    frame, names = Frame(helpers, ["index", "values"]), helpers.names
    values = sequence(names.runtime("Value"), names)
    passed = frame.locals.fresh("passed")
    items = ", ".join(_forwarded(frame, field) for field in successors)
    frame.line(f"{passed}: {names.python('list')}[{values}] = [{items}]")
    frame.line(f"{passed}[index] = values")
    for position, (field, operand) in enumerate(zip(successors, operands, strict=True)):
        share = position if field.arity is Arity.ONE else f"{position}:"
        frame.line(f"self.{operand.python_name} = {passed}[{share}]")
    yield frame.finish("_pass_to", ["self", f"index: {names.python('int')}", f"values: {values}"])


def _fold(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if "fold" not in op.hooks:
        return
    frame, results = Frame(helpers, ["constants"]), op.having(Role.RESULT)
    is_single = [field.arity for field in results] == [Arity.ONE]

    def signature(names: Names) -> tuple[str, str]:
        attribute = names.runtime("Attribute")
        result = f"{attribute} | {names.runtime('Value')}"
        constants = f"constants: {sequence(f'{attribute} | None', names)}"
        return constants, f"{result if is_single else sequence(result, names)} | None"

    constants, returns = signature(HOOK_NAMES)
    call = call_hook(
        frame, op.ref, "fold", ["self", "constants"], [owner_parameter(op.ref), constants], returns
    )
    frame.line(f"return {call}")
    constants, returns = signature(helpers.names)
    yield frame.finish("_fold", ["self", constants], returns)


def _syntax(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    reading: Frame
    writing: Frame
    if op.format:
        parser, printer = (
            OpParser(helpers, op, op.format.elements),
            OpPrinter(helpers, op, op.format.elements),
        )
        parser.write()
        printer.write()
        reading, writing = parser.frame, printer.frame
    elif "syntax" in op.hooks:
        reading, writing = Frame(helpers), Frame(helpers)
        parsed = call_hook(
            reading, op.ref, "parse", ["parser"], ["parser: Parser"], HOOK_NAMES.class_(op.ref)
        )
        reading.line(
            f"return {reading.call('with_defaults', parsed) if stored_defaults(op) else parsed}"
        )
        parameters = ["printer: Printer", owner_parameter(op.ref)]
        writing.line(call_hook(writing, op.ref, "print", ["printer", "self"], parameters, "None"))
    else:
        return
    names = helpers.names
    yield reading.finish(
        "_parse",
        ["cls", f"parser: {names.runtime('Parser')}"],
        op.ref.python_name,
        [names.python("classmethod")],
    )
    yield writing.finish("_print", ["self", f"printer: {names.runtime('Printer')}"])
