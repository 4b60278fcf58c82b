"""The class of an op."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import fold
from irdef.model import format as f
from irdef.model.constraint import Arity
from irdef.model.definitions import PARTS, Op, Role, Segments
from irdef.model.subjects import field_ref

from .annotations import HOOK_NAMES, Names, sequence
from .frame import Frame
from .helpers import Helpers
from .item_class import bases
from .literals import string, strings
from .methods import call_hook, call_own_hook, declared_methods, owner_parameter
from .op_accessors import accessors
from .op_adaptor import adaptor
from .op_constructor import constructor, stored_defaults
from .op_frames import (
    is_one_list,
    layout_of,
    needs_splitting,
    sizes_name,
)
from .op_parser import OpParser
from .op_printer import OpPrinter
from .op_results import result_methods
from .op_successors import successor_methods
from .op_verifier import verifying_methods
from .purity import has_pure_check, has_pure_syntax
from .round_trip import is_unproven
from .views import Assignment, ClassView, FunctionView

_ARITY_MARKS = {Arity.ONE: "1", Arity.OPTIONAL: "?"}


def op_class(helpers: Helpers, op: Op) -> ClassView:
    methods = (
        constructor(helpers, op),
        *accessors(helpers, op),
        *declared_methods(helpers, op.ref, op.methods, op.builders),
        *successor_methods(helpers, op),
        *_defaults(helpers, op),
        *verifying_methods(helpers, op),
        *result_methods(helpers, op),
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
    if flags := [each.name for each in op.fields if each.is_unit_property]:
        yield f"_UNIT_PROPERTIES = {strings(flags)}"
    if has_pure_check(op):
        yield "_PURE_CHECK = True"
    if has_pure_syntax(op):
        yield "_PURE_SYNTAX = True"
    if is_unproven(helpers.grammars, op):
        yield "_UNPROVEN_SYNTAX = True"
    if words := helpers.grammars.last_words(op):
        yield f"_LAST_WORDS = {strings(words)}"
    if op.default_dialect:
        yield f"DEFAULT_DIALECT = {string(op.default_dialect)}"
    yield from _layouts(helpers, op)


def _layouts(helpers: Helpers, op: Op) -> Iterator[str]:
    """The constants that share out a list of operands, say, among its fields."""
    elements = list(f.flatten(op.format.elements if op.format else ()))
    listed = [each.role for each in elements if isinstance(each, f.Every)]
    listed += (
        each.target
        for each in elements
        if isinstance(each, f.Types) and isinstance(each.target, Role)
    )
    for role in PARTS:
        is_assigned = role is Role.OPERAND and op.segments[role] is not Segments.FIXED
        if (
            is_assigned
            or needs_splitting(op, role)
            or (role in listed and not is_one_list(op, role))
        ):
            marks = "".join(_ARITY_MARKS.get(each.arity, "*") for each in op.having(role))
            arguments = [role.value, marks]
            if op.segments[role] is Segments.SIZED:
                arguments.append(sizes_name(role))
            layout = helpers.names.support("Layout")
            yield f"{layout_of(role)} = {layout}({', '.join(map(string, arguments))})"


def _defaults(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if fields := stored_defaults(op):
        frame, kind = Frame(helpers, ["attributes", "defaults"]), helpers.attributes_type()
        frame.line(f"defaults = {helpers.default_attributes(op.ref, fields)}(context)")
        frame.line("return defaults | attributes if attributes else defaults")
        parameters = ["cls", f"attributes: {kind}", f"context: {helpers.names.runtime('Context')}"]
        yield frame.finish(
            "_with_defaults", parameters, kind, [helpers.names.python("classmethod")]
        )


def _effects(helpers: Helpers, op: Op) -> Iterator[FunctionView]:
    if op.effects is None and "effects" not in op.hooks:
        return
    frame, names = Frame(helpers), helpers.names
    effect, items = names.runtime("Effect"), []
    for each in op.effects or ():
        kind = f"{names.runtime('EffectKind')}.{each.kind.upper()}"
        if each.target is None:
            items.append(f"{effect}({kind})")
        elif each.target.arity is Arity.ONE:
            items.append(f"{effect}({kind}, {frame.value(each.target)})")
        else:
            value = frame.locals.name("value")
            values = frame.code(fold.listed(field_ref(each.target)))
            items.append(f"*({effect}({kind}, {value}) for {value} in {values})")
    if "effects" in op.hooks:
        items.append(f"*{call_own_hook(frame, op.ref, 'effects', 'Sequence[Effect]')}")
    frame.line(f"return ({', '.join(items)}{',' * (len(items) == 1)})")
    yield frame.finish("_effects", ["self"], f"{names.python('tuple')}[{effect}, ...]")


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
        parser = OpParser(helpers, op, op.format.elements)
        printer = OpPrinter(helpers, op, op.format.elements)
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
