"""Custom directives. The common ones are written out, and the others wait for the user."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from irdef.model.naming import hook_name, member_name

from . import formats
from .draft import Definition, Line, dispensable
from .fields import Field
from .hooks import UNWRITTEN
from .notes import Gap, Note
from .scope import Scope

_STRING = r'"(?:[^"\\]|\\.)*"'
_NESTED = rf'(?:{_STRING}|[^()",]|\((?:[^()]|\([^()]*\))*\))+'
_USE = re.compile(rf"custom<\s*(\w+)\s*>\s*\(((?:{_NESTED})?+(?:,{_NESTED})*+)\)")
_ARGUMENT = re.compile(r"(ref\()?(type\()?\$(\w+)\)*")
_KINDS = {"operand": "Value", "attr": "AnyAttr", "region": "Region", "successor": "Block"}
_PYTHON = {"AnyType": "Type", "AnyAttr": "Attribute"}
_BRACKETS = {"Square": "[]", "Paren": "()", "Braces": "{}", "LessGreater": "<>"}

_INDEX_LIST = """fragment {}(open, items, close) {{
  format "$open ($items):(`,`)* $close";
}}"""
_VISIBILITY = """fragment {}(visibility) {{
  format \"""
    either(
      `private` let($visibility = "private")
      | `nested` let($visibility = "nested")
      | when(visibility is None or visibility == "public") `public` assume($visibility = "public")
      | let($visibility = None)
    )
  \""";
}}"""
_NAME = """fragment {}(label, value) {{
  format \"""
    either(
      when(label is not None and label != ssa_name(value)) ` ` `name` $label
      | assume($label = ssa_name(value))
    )
  \""";
}}"""
_NAME_IN_DICTIONARY = """fragment {}(label, value) {{
  format \"""
    attr-dict either(
      when(label is not None and label != ssa_name(value)) ` ` `{{` `name` `=` $label `}}`
      | assume($label = label if label is not None else ssa_name(value))
    )
  \""";
}}"""


class _Parameter(NamedTuple):
    label: str
    is_read: bool  # it is given with `ref`
    is_type: bool
    kind: str
    python: str


class Directives:
    """Those of one op's format."""

    def __init__(self, fields: list[Field], scope: Scope) -> None:
        self._fields, self._scope = fields, scope
        self.lines: list[Line] = []  # further statements that the known ones need
        self.unwritten: dict[str, Note] = {}

    def rewrite(self, text: str) -> str:
        def replace(use: re.Match[str]) -> str:
            name, arguments = use[1], [a.replace(" ", "") for a in re.findall(_NESTED, use[2])]
            known = {
                "DynamicIndexList": self._index_list,
                "SymbolVisibility": self._visibility,
                "ImplicitSSAName": self._ssa_name,
            }.get(name)
            others = text[: use.start()] + text[use.end() :]
            return (known and known(arguments, others)) or self._declare(name, arguments)

        return _USE.sub(replace, text)

    def _field(self, argument: str) -> Field | None:
        return next((each for each in self._fields if f"${each.name}" == argument), None)

    def _fragment(self, name: str, code: str) -> str:
        def write(claimed: str) -> Definition:
            return Definition(claimed, Line(code.format(claimed)))

        return self._scope.declare(code, name, write)

    def _index_list(self, arguments: Sequence[str], others: str) -> str | None:
        """MLIR's own directive for `[0, %i]` is a kind of operand here."""
        values, integers = map(self._field, [*arguments, "", ""][:2])
        options = [each for each in arguments[2:] if each not in ('"{}"', '"nullptr"')]
        found = re.fullmatch(r'(?:"[\w:]*Delimiter::(\w+)")?', "".join(options))
        if not found or not values or not integers or values.arity != "Variadic<{}>":
            return None
        brackets = _BRACKETS.get(found[1] or "Square")
        if not brackets or integers.arity or integers.name in formats.variables(others):
            return None
        values.arity = f"Mixed<{{}}, {integers.name}>"
        self._fields.remove(integers)
        if brackets == "[]":
            return f"${values.name}"
        name = self._fragment("IndexList", _INDEX_LIST)
        return f"custom<{name}>(`{brackets[0]}`, ${values.name}, `{brackets[1]}`)"

    def _visibility(self, arguments: Sequence[str], others: str) -> str | None:
        field = self._field("".join(arguments))
        if not field or field.role != "attr" or not field.is_optional:
            return None
        return f"custom<{self._fragment('SymbolVisibility', _VISIBILITY)}>(${field.name})"

    def _ssa_name(self, arguments: Sequence[str], others: str) -> str | None:
        """CIRCT keeps the name of an op's first result in an attribute."""
        in_dictionary = list(arguments) == ["attr-dict"]
        field = self._field("$name" if in_dictionary else "".join(arguments))
        result = next((each for each in self._fields if each.role == "result"), None)
        if not field or field.role != "attr" or not result or result.arity:
            return None
        name = field.name
        field.arity = "Optional<{}>" if in_dictionary else field.arity  # the parser asks if it came
        given = f'{name} if {name} is not None else ""' if field.is_optional else name
        self.lines.append(dispensable(f"name {result.name} = {given};"))
        code = _NAME_IN_DICTIONARY if in_dictionary else _NAME
        wanted = "ImplicitSSAName" + "InDictionary" * in_dictionary
        return f"custom<{self._fragment(wanted, code)}>(${name}, ${result.name})"

    def _declare(self, wanted: str, arguments: Sequence[str]) -> str:
        """It takes only the fields. Other arguments make it a directive of its own."""
        every = {argument: self._parameter(argument) for argument in arguments}
        parameters = [each for each in every.values() if each]
        fixed = [argument for argument, each in every.items() if not each]
        key = wanted, *((each.is_read, each.is_type) for each in parameters), *fixed
        name = self._scope.declare(key, wanted, lambda n: _definition(n, parameters, fixed))
        message = f"uses the generic form until the directive {name} is written"
        self.unwritten[name] = Note(Gap.DIRECTIVE, message, cause=name)
        return f"custom<{name}>({', '.join(a for a in arguments if every[a])})"

    def _parameter(self, argument: str) -> _Parameter | None:
        found = _ARGUMENT.fullmatch(argument)
        if not found or not (field := self._field(f"${found[3]}")):
            return None
        kind = "AnyType" if found[2] else _KINDS.get(field.role, "Value")
        python = _PYTHON.get(kind, kind)
        if field.is_optional or field.record.text("defaultValue"):
            kind, python = f"Optional<{kind}>", f"{python} | None"
        for _ in range(field.arity.count("Variadic")):
            kind, python = f"List<{kind}>", f"Sequence[{python}]"
        label = member_name(field.name + "_type" * bool(found[2]))
        return _Parameter(label, bool(found[1]), bool(found[2]), kind, python)


def _definition(name: str, parameters: Sequence[_Parameter], fixed: Sequence[str]) -> Definition:
    parsed = [(each, each.python.replace("Value", "OperandRef")) for each in parameters]
    inputs = ["parser: Parser", *(f"{p.label}: {python}" for p, python in parsed if p.is_read)]
    outputs = [python for each, python in parsed if not each.is_read]
    returns = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else (*outputs, "None")[0]
    printed = ["printer: Printer", *(f"{each.label}: {each.python}" for each in parameters)]
    stub = (
        f"def {hook_name(name, 'parse')}({', '.join(inputs)}) -> {returns}:\n{UNWRITTEN}\n\n\n"
        f"def {hook_name(name, 'print')}({', '.join(printed)}) -> None:\n{UNWRITTEN}"
    )
    spelled = [
        f"type(${p.label})" if p.is_type else f"${p.label}" for p in parameters if not p.is_read
    ]
    spelled = [" `,` ".join(spelled), *(a for a in fixed if not a.startswith(('"', "ref(")))]
    labels = ", ".join(each.label for each in parameters)
    kinds = ", ".join(f"{each.label}: {each.kind}" for each in parameters)
    start = (
        f"fragment {name}{f'({labels})' * bool(labels)} {{\n"
        f"{formats.statement(' '.join(filter(None, spelled)))}\n}}\n"
        f"// Or, with hooks: directive {name}({kinds});"
    )
    message = "its parser and printer are written in C++"
    message += f", which is also given {', '.join(fixed)}" * bool(fixed)
    note = Note(Gap.DIRECTIVE, message, start, cause=name)
    return Definition(name, Line(f"directive {name};", note, stub=stub))
