"""Clashes between the Python names of different things."""

from __future__ import annotations

from irdef.diagnostics import Code, Diagnostic, Label, Span
from irdef.model.constraint import Arity
from irdef.model.definitions import Class, Concrete, Op, Role
from irdef.model.naming import LIKE_DIGITS, attribute_name, type_argument_name

from ..report import Report

# A class with one of these names could not be named inside any generated class.
_CLASS_CONSTANTS = ("NAME", "TRAITS", "PROPERTIES", "PARAMETERS", "SELF_TYPE", "DEFAULT_DIALECT")
_CONSTANTS = ("None", "True", "False", "Adaptor")


class Namespace:
    def __init__(self, report: Report, remedy: str = "rename one of them") -> None:
        self._report = report
        self._remedy = remedy
        self._owners: dict[str, tuple[str, Span]] = {}

    def claim(self, python_name: str, name: str, span: Span) -> None:
        other, first = self._owners.setdefault(python_name, (name, span))
        if other != name:
            self._report.add(
                Diagnostic(
                    Code.PYTHON_NAME,
                    f"`{other}` and `{name}` would both be `{python_name}` in Python",
                    Label(span),
                    (Label(first, "the other one"),),
                    help=self._remedy,
                )
            )


def check_class_name(python_name: str, span: Span, report: Report) -> None:
    is_usable = python_name.isidentifier() and python_name[0].isupper()
    if not is_usable or python_name in (*_CLASS_CONSTANTS, *_CONSTANTS, *LIKE_DIGITS):
        message = f"`{python_name}` cannot be the name of a generated class"
        hint = "choose a name in CapWords"
        report.add(Diagnostic(Code.PYTHON_NAME, message, Label(span), help=hint))


def check_members(definition: Class, report: Report) -> None:
    members, arguments = Namespace(report), Namespace(report)
    for field in definition.fields:
        members.claim(field.python_name, field.name, field.span)
        if field.role is Role.ATTRIBUTE:
            members.claim(attribute_name(field.name), f"{field.name} as an attribute", field.span)
    builders = definition.builders if isinstance(definition, Concrete) else ()
    for method in definition.methods + builders:
        members.claim(method.python_name, f"fn {method.name}", method.span)
    if isinstance(definition, Op):
        for field in definition.fields:
            if field in definition.given_results:
                python_name = type_argument_name(field.name, field.arity is Arity.VARIADIC)
                arguments.claim(python_name, f"{field.name}.type", field.span)
            elif field.role not in (Role.RESULT, Role.ARGUMENT):
                arguments.claim(field.python_name, field.name, field.span)
