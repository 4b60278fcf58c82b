"""Custom directives: each gets a declaration and stubs, which wait for the user's code."""

from __future__ import annotations

import re
from collections.abc import Sequence

from irdef.model.naming import hook_name, member_name

from .draft import Definition, Line
from .fields import Field
from .hooks import UNWRITTEN
from .notes import Gap, Note, Untranslatable
from .scope import Scope

_USE = re.compile(r"custom<\s*(\w+)\s*>\s*\(((?:[^()]|\((?:[^()]|\([^()]*\))*\))*)\)")
_ARGUMENT = re.compile(r"(ref\()?(type\()?\$(\w+)\)*")
_KINDS = {"operand": "Value", "attr": "AnyAttr", "region": "Region", "successor": "Block"}
_PYTHON = {"AnyType": "Type", "AnyAttr": "Attribute"}

_Parameter = tuple[bool, str, str]  # whether it is only read; its kind in a spec, and in Python


def declared(text: str, fields: Sequence[Field], scope: Scope) -> str:
    """The format, with its directives declared. Raises if one takes more than fields."""
    by_name = {field.name: field for field in fields}
    uses = {use[0]: (use[1], use[2], _parameters(use[2], by_name)) for use in _USE.finditer(text)}

    def declare(use: re.Match[str]) -> str:
        wanted, arguments, parameters = uses[use[0]]
        key = wanted, tuple(parameters.values())
        name = scope.declare(key, wanted, lambda name: _definition(name, parameters))
        return f"custom<{name}>({arguments})"

    return _USE.sub(declare, text)


def _parameters(arguments: str, fields: dict[str, Field]) -> dict[str, _Parameter]:
    parameters = {}
    for argument in filter(None, arguments.replace(" ", "").split(",")):
        found = _ARGUMENT.fullmatch(argument)
        if not found or found[3] not in fields:
            raise Untranslatable
        field = fields[found[3]]
        kind = "AnyType" if found[2] else _KINDS.get(field.role, "Value")
        python = _PYTHON.get(kind, kind)
        if field.is_optional or field.record.text("defaultValue"):
            kind, python = f"Optional<{kind}>", f"{python} | None"
        for _ in range(field.arity.count("Variadic")):
            kind, python = f"List<{kind}>", f"Sequence[{python}]"
        parameters[member_name(field.name + "_type" * bool(found[2]))] = (
            bool(found[1]),
            kind,
            python,
        )
    return parameters


def _definition(name: str, parameters: dict[str, _Parameter]) -> Definition:
    inputs, outputs = ["parser: Parser"], []
    for label, (is_read, _, python) in parameters.items():
        parsed = python.replace("Value", "OperandRef")
        inputs += [f"{label}: {parsed}"] if is_read else []
        outputs += [] if is_read else [parsed]
    returns = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else (*outputs, "None")[0]
    printed = ["printer: Printer", *(f"{label}: {p[2]}" for label, p in parameters.items())]
    stub = (
        f"def {hook_name(name, 'parse')}({', '.join(inputs)}) -> {returns}:\n{UNWRITTEN}\n\n\n"
        f"def {hook_name(name, 'print')}({', '.join(printed)}) -> None:\n{UNWRITTEN}"
    )
    kinds = ", ".join(f"{label}: {kind}" for label, (_, kind, _) in parameters.items())
    note = Note(Gap.PARSER, "a custom directive, whose parser and printer are written in C++")
    return Definition(name, Line(note=note, stub=stub, hook=f"directive {name}({kinds});"))
