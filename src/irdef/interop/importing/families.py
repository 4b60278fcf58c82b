"""What ops have in common: an ODS class, a C++ parser, or the syntax of a function."""

from __future__ import annotations

import re

from irdef.model.naming import class_name

from .draft import Definition, Line, dispensable
from .notes import Gap, Note
from .records import Record
from .scope import Scope
from .traits import Traits

_MIXINS = ("Arguments", "Results")
_SHARED_PARSER = re.compile(r"\bparse\s*\([^()]*\)\s*\{\s*return\s+[\w:]*?(\w+)\s*[<(]")
_OF_FUNCTIONS = {"sym_name", "function_type", "arg_attrs", "res_attrs"}


def has_cpp_syntax(op: Record) -> bool:
    return bool(op.number("hasCustomAssemblyFormat")) and not op.text("assemblyFormat").strip()


def shared_parser(op: Record) -> str | None:
    """The C++ function to which the op's own `parse` leaves the work."""
    found = _SHARED_PARSER.search(op.extra_code) if has_cpp_syntax(op) else None
    return class_name(found[1]) if found else None


def names(op: Record) -> list[str]:
    """The op's families, the widest first. Each becomes a template, for an `extend` to fill."""
    classes = op.texts("!superclasses")
    own = [each for each in classes[classes.index("Op") + 1 :] if each not in _MIXINS]
    return [
        each for each in (*own, shared_parser(op)) if each and re.fullmatch(r"[A-Za-z_]\w*", each)
    ]


def template(family: str, scope: Scope) -> str:
    def write(name: str) -> Definition:
        return Definition(name, Line(f"template {name};"))

    return scope.declare(("family", family), family, write)


def of_syntax(op: Record, scope: Scope) -> str | None:
    """The narrowest family of several ops in which a format would reach only C++ syntax."""
    if parser := shared_parser(op):
        return parser
    for family in reversed(names(op)):
        if len(members := scope.ops_by_class[family]) > 1:
            return family if all(map(has_cpp_syntax, members)) else None
    return None


def as_function(traits: Traits) -> str:
    """The format of an op that is only a function, whose statements go to `traits`."""
    attributes = {field.name: field for field in traits.fields if field.role == "attr"}
    others = [field for field in traits.fields if field.role != "attr"]
    required = {name for name, field in attributes.items() if not field.arity and not field.is_flag}
    if (
        "FunctionOpInterface" not in traits.interfaces
        or [(field.role, field.arity) for field in others] != [("region", "")]
        or not required <= _OF_FUNCTIONS <= attributes.keys()
        or attributes["function_type"].term.text != "TypeAttrOf<FunctionType>"
    ):
        return ""
    if "sym_visibility" not in attributes:
        traits.uses.append(Line("attr sym_visibility: Optional<Discardable<StrAttr>>;"))
    body = others[0].name
    trait = traits.constraints.scope.declare("signature", "HasSignature", _signature_trait)
    traits.uses.append(dispensable(f"traits {trait}<{body}>;"))
    traits.rules.append(
        Line(note=Note(Gap.DIFFERENCE, "its C++ syntax is taken to be a function's"))
    )
    return f"symbol signature(${body}) attr-dict-with-keyword (${body}^)?"


def _signature_trait(name: str) -> Definition:
    rules = {
        "arg_attrs is None or len(arg_attrs) == len(function_type.inputs)": (
            "`arg_attrs` needs one dictionary for each argument"
        ),
        "res_attrs is None or len(res_attrs) == len(function_type.results)": (
            "`res_attrs` needs one dictionary for each result"
        ),
        "not body.blocks or types(body.arguments) == function_type.inputs": (
            "the entry block must take what the signature says"
        ),
    }
    body = [Line(f'require {rule}, "{message}";') for rule, message in rules.items()]
    return Definition(name, Line(f"trait {name}<body>"), body)
