"""The lines that declare an op's fields, and so make their accessors."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.kinds import widened
from irdef.model.naming import attribute_name
from irdef.model.partiality import is_constant, is_partial, needs_context

from .annotations import annotation
from .constraints import constraint_of
from .formulas import formula
from .frame import Frame
from .helpers import Helpers
from .literals import string
from .names import declared_name
from .views import Assignment
from .wrapping import INDENT


def declarations(helpers: Helpers, op: Op) -> Iterator[Assignment]:
    for field in op.fields:
        arguments = [constraint_of(helpers, field)]
        if field.arity is not Arity.ONE:
            arguments.append(string(field.arity.name.lower()))
        arguments += _options(helpers, op, field)
        arguments += ["is_discardable=True"] * field.constraint.is_discardable
        arguments += [f"name={string(field.name)}"] * (field.name != declared_name(field))
        function = helpers.names.support(field.role.name.lower())
        targets = [
            declared_name(field),
            *[attribute_name(field.name)] * (field.role is Role.ATTRIBUTE),
        ]
        yield Assignment(f"{', '.join(targets)} = {function}({', '.join(arguments)})", field.doc)


def _options(helpers: Helpers, op: Op, field: Field) -> Iterator[str]:
    if field.role is Role.OPERAND and field.companion:
        yield string(field.companion.name)
        if field.arity is Arity.MIXED and field.bits != 64:
            yield f"bits={field.bits}"
    elif field.role is Role.ARGUMENT and field.companion:
        yield f"of={string(field.companion.name)}"
        lists = [each for each in op.arguments_of(field.companion) if each.arity is not Arity.ONE]
        if field in lists[:-1]:
            yield f"count={formula(helpers, op.argument_counts[field])}"
    elif field.role is Role.SUCCESSOR and field.companion:
        yield f"passes={string(field.companion.name)}"
    elif field.role is Role.RESULT:
        yield from _inference(helpers, op, field)
    elif field in op.entry_regions and (types := _entry_types(op, field)):
        yield f"entry={formula(helpers, types)}"
        if implied := op.implied_regions.get(field):
            yield f"implied={formula(helpers, implied.ops)}"
    elif field.default:
        code = Frame(helpers).code(field.default)
        is_plain = is_constant(field.default) and not needs_context(field.default)
        yield f"default={code if is_plain and code != 'None' else f'lambda context: {code}'}"
    if computed := op.default_attributes.get(field):
        yield f"computed={formula(helpers, computed)}"


def _inference(helpers: Helpers, op: Op, field: Field) -> Iterator[str]:
    is_guarded = False
    for step in op.construction:
        is_guarded |= isinstance(step, f.CheckField | f.CheckRule)
        if isinstance(step, f.SetType) and step.field is field:
            yield f"{'default' if step.is_default else 'infer'}={formula(helpers, step.value)}"
            if not step.is_default and (is_guarded or is_partial(step.value)):
                yield f"reason={string(step.reason)}"


def _entry_types(op: Op, region: Field) -> e.Expr | None:
    arguments = op.arguments_of(region)
    known = {**op.default_lists, **op.argument_types}
    if not all(each in known for each in arguments):
        return None
    kind = k.ListKind(k.ANY_TYPE)
    types = ((each.arity, known[each]) for each in arguments)
    return e.Items(kind, tuple(t if a is Arity.ONE else e.Spread(kind, t) for a, t in types))


def adaptor(helpers: Helpers, op: Op) -> Iterator[Assignment]:
    """Only a type checker reads it: at run time the op's accessors do the work."""
    names = helpers.names
    fields = [field for field in op.having(Role.OPERAND) if field.python_name != "operands"]
    kinds = (annotation(widened(field.kind), names) for field in fields)
    lines = tuple(f"{INDENT}{x.python_name}: {kind}" for x, kind in zip(fields, kinds, strict=True))
    if fields:
        yield Assignment(f"class Adaptor({names.support('Op')}.Adaptor):", body=lines)
