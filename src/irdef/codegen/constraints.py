"""The constants that say what a field admits, and which Python value stands for an attribute."""

from __future__ import annotations

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint, View
from irdef.model.definitions import Field, Role
from irdef.model.kinds import Scalar
from irdef.model.partiality import needs_context

from .annotations import sequence, union
from .frame import Frame
from .helpers import Helpers, written_out
from .literals import string
from .names import Globals
from .unloaded import admitting_unloaded

_PLAIN = {Scalar.INT: "int", Scalar.FLOAT: "float", Scalar.BOOL: "bool"}
_ELEMENTS = ("builtin.dense_elements", "builtin.ElementsAttr")
_MOST_INFERRED = 4  # classes whose union a type checker finds by itself


def constraint_of(helpers: Helpers, field: Field) -> str:
    return named_constraint(helpers, field.constraint, field.role is Role.ATTRIBUTE)


def named_constraint(helpers: Helpers, constraint: Constraint, is_attribute: bool = False) -> str:
    is_attribute |= k.category_of(constraint.kind) is k.Category.ATTRIBUTE
    key = constraint, constraint.text, is_attribute
    if key not in helpers.made:
        helpers.made[key] = _constant(helpers, constraint, is_attribute)
    return helpers.made[key]


def parameter_constraint(helpers: Helpers, field: Field) -> str:
    """A parameter may be any Python object, which has no class to go by, and no context."""
    constraint, frame = field.constraint, Frame(helpers, ["value"])
    if k.category_of(constraint.kind) in (k.Category.TYPE, k.Category.ATTRIBUTE):
        return constraint_of(helpers, field)
    test = written_out(admitting_unloaded(constraint.test, helpers.dialect))
    arguments = [string(constraint.text), helpers.names.python("object")]
    first = test.operands[0] if isinstance(test, e.Logic) and test.operator == "and" else test
    if isinstance(first, e.IsA) and isinstance(e.bare(first.subject), e.Subject):
        if k.is_enum(first.wanted) or first.wanted is Scalar.STRING:
            arguments[1] = frame.annotation(first.wanted)
        elif isinstance(first.wanted, k.ListKind):
            arguments[1] = helpers.names.python("tuple")
    is_tested = arguments[1] != helpers.names.python("object")
    rest = test.operands[1:] if isinstance(test, e.Logic) else ()
    if tests := (rest if is_tested else (test,)):
        arguments.append(f"lambda value: {frame.code(fold.logic('and', tests))}")
    code = frame.call("constraint", *arguments)
    annotation = f"{frame.rt('Constraint')}[{helpers.names.typing('Any')}]"
    return code if needs_context(test) else helpers.named(_name(constraint), code, annotation)


def _name(constraint: Constraint) -> str:
    return constraint.text.split(" where ")[0].replace("|", " or ")


def _constant(helpers: Helpers, constraint: Constraint, is_attribute: bool) -> str:
    names, kind = helpers.names, constraint.kind
    own = names.annotation(kind, False)
    is_a = admitting_unloaded(e.IsA(Scalar.BOOL, e.Subject(kind), kind), helpers.dialect)
    taken = is_a.wanted if isinstance(is_a, e.IsA) else kind
    if added := k.open_interfaces(taken):  # `isinstance` does not see what `implement` gives
        taken = k.ANY_TYPE if added[0].category is k.Category.TYPE else k.ANY_ATTRIBUTE
    classes = list(map(names.class_, taken.classes)) if isinstance(taken, k.Instance) else [own]
    arguments = [string(constraint.text), f"({', '.join(classes)})" if classes[1:] else classes[0]]
    arguments += _test(helpers, constraint, taken)
    parameters, view_kind = [own], constraint.view.kind if constraint.view else kind
    if is_attribute:
        view = constraint.view
        arguments += _conversions(helpers, view) if view else []
        parameters += names.annotation(view.kind, False) if view else own, given(names, constraint)
    if is_attribute and arguments[1:] == [own, *_holding(own)] and k.is_enum(view_kind):
        maker, arguments[2:] = names.support("holder"), [parameters[1]]
        annotation = f"{names.support('AttrConstraint')}[{', '.join(parameters)}]"
    elif is_attribute and (constraint.view or added or classes[1:] or parameters[2] != own):
        maker = annotation = f"{names.support('AttrConstraint')}[{', '.join(parameters)}]"
    elif len(classes) > _MOST_INFERRED or taken != kind:
        maker = annotation = f"{names.support('Constraint')}[{own}]"
    else:
        maker = names.support("attr_constraint" if is_attribute else "constraint")
        annotation = f"{names.support('PlainAttr' if is_attribute else 'Constraint')}[{own}]"
    return helpers.named(_name(constraint), f"{maker}({', '.join(arguments)})", annotation)


def _holding(class_: str) -> list[str]:
    """The conversions of an attribute that only holds its `value`."""
    wrap = f"wrap=lambda value, context: {class_}.get(value, context=context)"
    return ["unwrap=lambda value: value.value", wrap]


def _test(helpers: Helpers, constraint: Constraint, kind: k.Kind) -> list[str]:
    """What a constraint asks besides its classes."""
    test = written_out(admitting_unloaded(constraint.test, helpers.dialect))
    parts = test.operands if isinstance(test, e.Logic) and test.operator == "and" else (test,)
    others = [each for each in parts if not _is_class_test(each, kind)]
    is_owned = constraint.kind in (Scalar.REGION, Scalar.BLOCK)
    frame = Frame(helpers, ["value"], "value.parent_op.context" if is_owned else "value.context")
    return [f"lambda value: {frame.code(fold.logic('and', others))}"] if others else []


def _is_class_test(test: e.Expr, kind: k.Kind) -> bool:
    """Whether it asks for a kind's classes and no more, at once or one by one."""
    parts = test.operands if isinstance(test, e.Logic) and test.operator == "or" else (test,)
    asked = [
        x.wanted for x in parts if isinstance(x, e.IsA) and isinstance(e.bare(x.subject), e.Subject)
    ]
    if len(asked) < len(parts) or not isinstance(kind, k.Instance):
        return len(parts) == 1 and asked == [kind]
    classes = {ref for each in asked if isinstance(each, k.Instance) for ref in each.classes}
    return classes == set(kind.classes)


def _conversions(helpers: Helpers, view: View) -> list[str]:
    frame, widened = (
        Frame(helpers, ["value"], "value.context"),
        admitting_unloaded(view.unwrap, helpers.dialect),
    )
    unwrap = frame.code(widened)
    unwrap = unwrap if widened == view.unwrap else frame.call("unchecked", unwrap)
    arguments = [f"unwrap=lambda value: {unwrap}"]
    if view.wrap:
        arguments.append(f"wrap=lambda value, context: {Frame(helpers, ['value']).code(view.wrap)}")
        kind, depth = view.kind, 0
        while isinstance(kind, k.ListKind):
            kind, depth = kind.item, depth + 1
        if isinstance(kind, Scalar) and kind in _PLAIN:
            arguments.append(f"plain={helpers.names.python(_PLAIN[kind])}")
        elif depth == 1 and k.fits(kind, k.ANY_ATTRIBUTE):
            arguments.append(f"plain={helpers.names.runtime('Attribute')}")
        arguments += [f"depth={depth}"] if depth else []
    return arguments


def given(names: Globals, constraint: Constraint) -> str:
    """The annotation of what may be given for an attribute."""
    view = constraint.view
    kinds = [view.kind] if view and view.wrap else []
    parts = [_attribute_like(names, kind) for kind in (*kinds, constraint.kind)]
    classes = constraint.kind.classes if isinstance(constraint.kind, k.Instance) else ()
    takes_array = any(each.name in _ELEMENTS for each in classes)
    return union([*parts, names.support("Array")] if takes_array else parts)


def _attribute_like(names: Globals, kind: k.Kind) -> str:
    """The annotation of a kind, with the plain values that stand for its attributes."""
    if kind == k.ANY_ATTRIBUTE:
        return names.runtime("AttributeLike")
    if isinstance(kind, k.ListKind):
        return sequence(_attribute_like(names, kind.item), names)
    classes = kind.classes if isinstance(kind, k.Instance) else ()
    if any(each.name == "builtin.dictionary" for each in classes):
        entry = f"{names.python('str')}, {names.runtime('AttributeLike')}"
        return f"{names.typing('Mapping')}[{entry}] | {names.annotation(kind, False)}"
    return names.annotation(kind, False)
