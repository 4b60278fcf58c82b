"""`_parse` and `_print`, from a format or from a pair of hooks."""

from __future__ import annotations

from irdef.model import expr as e
from irdef.model import format as fm
from irdef.model import kinds as k
from irdef.model.definitions import Item, Op, Phase, Role
from irdef.model.phases import phase_of, reads_values

from .annotations import HOOK_NAMES, annotation
from .frame import Frame
from .helpers import Helpers
from .item_parser import ItemParser, own_type
from .methods import call_hook, owner_parameter
from .op_parser import OpParser
from .printing import PrintWriter
from .views import FunctionView


def syntax_methods(helpers: Helpers, owner: Op | Item) -> list[FunctionView]:
    names = helpers.names
    reading: Frame
    writing: Frame
    if owner.format and (owner.format.elements or owner.fields):
        reading = OpParser(helpers, owner) if isinstance(owner, Op) else ItemParser(helpers, owner)
        writing = PrintWriter(helpers, owner)
        reading.write()
        writing.write()
        returns = names.typing("Self")
    elif "syntax" in owner.hooks:
        reading, writing = Frame(helpers, ["type_"], "parser.context"), Frame(helpers)
        _forward(reading, writing, owner)
        returns = owner.ref.python_name
    else:
        return []
    parameters = ["cls", f"parser: {names.runtime('Parser')}"]
    if owner.ref.category is k.Category.ATTRIBUTE:
        parameters.append(f"type_: {names.runtime('Type')} | None")
    methods = [reading.finish("_parse", parameters, returns, [names.python("classmethod")])]
    if writing.lines:
        methods.append(writing.finish("_print", ["self", f"printer: {names.runtime('Printer')}"]))
    return methods


def has_plain_syntax(op: Op) -> bool:
    """Whether types and attributes decide the text of an op with no region or successor."""
    if any(f.is_required for f in op.fields if f.role in (Role.REGION, Role.SUCCESSOR)):
        return True
    if op.format is None:
        return "syntax" not in op.hooks
    formulas: list[e.Expr | None] = [*op.default_attributes.values()]
    pending = fm.flatten(op.format.elements)
    formulas += [field.source for field in fm.fields_spelled(pending)]
    while pending:
        match pending.pop():
            case fm.Repeat(body=body):
                pending += fm.flatten(body)
            case fm.Group(anchor=anchor):
                pending.append(anchor)
            case fm.Either(alternatives=alternatives):
                pending += [anchor for each in alternatives for anchor in each.anchors]
            case fm.Custom(arguments=arguments):
                parts = [each.element if isinstance(each, fm.Ref) else each for each in arguments]
                slots = [each.field for each in parts if isinstance(each, fm.Slot)]
                if any(field.role is not Role.ATTRIBUTE for field in slots):
                    return False
                formulas += [field.source for field in slots]
            case fm.When(condition=formula) | fm.Derived(value=formula):
                formulas.append(formula)
            case fm.Slot(field=field):
                formulas.append(field.source)
            case fm.Infer(steps=steps):
                formulas += [step.value for step in steps if isinstance(step, fm.SetType)]
    return not any(
        phase_of(each) is not Phase.LOCAL or reads_values(each) for each in filter(None, formulas)
    )


def _forward(reading: Frame, writing: Frame, owner: Op | Item) -> None:
    ref, arguments, parameters = owner.ref, ["parser"], ["parser: Parser"]
    if isinstance(owner, Item) and owner.self_type:
        reading.subject, kind = own_type(reading, owner.self_type), owner.self_type.kind
        narrowed = e.Subject(kind) if kind == k.ANY_TYPE else e.Narrow(kind, e.Subject(kind))
        arguments.append(reading.code(narrowed))
        parameters.append(f"type_: {annotation(kind, HOOK_NAMES)}")
    parsed = call_hook(reading, ref, "parse", arguments, parameters, HOOK_NAMES.class_(ref))
    has_defaults = isinstance(owner, Op) and any(field.default for field in owner.fields)
    reading.line(f"return {reading.call('with_defaults', parsed) if has_defaults else parsed}")
    parameters = ["printer: Printer", owner_parameter(ref)]
    writing.line(call_hook(writing, ref, "print", ["printer", "self"], parameters, "None"))
