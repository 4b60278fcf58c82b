"""What a C++ expression means, as an expression of a spec."""

from __future__ import annotations

import json
import keyword
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Protocol

import attrs

from . import arithmetic, builtins, terms
from .cpp import Node
from .formulas import FALSE, SELF, TRUE, Formula, Is, Level, Text, join, negate, written
from .notes import Gap, Untranslatable

MEETS = "$meets_"  # `$meets_Name(x)` stands in C++ for the predicate of a named constraint
VALUE, VALUES = "Value", "Values"  # the `item` of an operand or result
_CASTS = ("cast", "dyn_cast", "cast_or_null", "dyn_cast_or_null", "cast_if_present")
_TRANSPARENT = ("ArrayRef", "StringRef", "APFloat", "Builder")
_CONSTANTS = {"true": "True", "false": "False", "kDynamic": "?"}
_CONTAINERS = {"AnyVectorOfAnyRank": "vector", "AnyRankedTensor": "tensor", "AnyMemRef": "memref"}
_REGION_SIZES = {"hasNItems": "==", "hasNItemsOrMore": ">=", "hasNItemsOrLess": "<="}


class Names(Protocol):
    """The definitions that C++ may refer to. Each method raises if there is no such thing."""

    def class_term(self, cpp_name: str) -> Text: ...
    def constraint(self, record_name: str) -> Text: ...
    def case(self, cpp_name: str) -> Text: ...
    def parameter(self, item: str, getter: str) -> tuple[str, str]: ...
    def is_kept(self, item: str) -> bool: ...


# Given C++ that tests one type or attribute, the name of a function that stands in for it.
_StandIn = Callable[[Node, bool, Untranslatable], str]


@attrs.frozen
class Meaning:
    names: Names
    variables: Mapping[str, Text]  # by their text in C++; under `name?` is a test for presence
    stand_in: _StandIn | None = None  # without one, C++ that cannot be translated raises

    def _with(self, name: str, value: Text) -> Meaning:
        return Meaning(self.names, {**self.variables, name: value})

    def condition(self, node: Node, is_negated: bool = False) -> Formula:
        """Negations move inwards, so that a stand-in that holds makes the whole accept more."""
        if node.kind == "unary" and node.text == "!":
            return self.condition(node.parts[0], not is_negated)
        if node.kind == "binary" and node.text in ("&&", "||"):
            word = "and" if (node.text == "&&") != is_negated else "or"
            return join(word, [self.condition(part, is_negated) for part in node.parts])
        try:
            strict = attrs.evolve(self, stand_in=None) if is_negated else self
            formula = strict._test(node)
        except Untranslatable as error:
            if self.stand_in is None:
                raise
            return Text(f"{self.stand_in(node, is_negated, error)}(self)")
        return negate(formula) if is_negated else formula

    def _test(self, node: Node) -> Formula:
        if node.kind == "name" and node.text in ("true", "false"):
            return TRUE if node.text == "true" else FALSE
        formula = self._evaluate(node)
        if formula == Text("True"):
            return TRUE
        if isinstance(formula, Text) and (presence := self.variables.get(f"{formula}?")):
            return presence
        if node.kind == "name" and node.text in self.variables:
            return TRUE  # a test for null
        if isinstance(formula, Text) and formula.item:
            raise Untranslatable  # whether a cast succeeds, or a value is present
        return formula

    def value(self, node: Node) -> Text:
        return written(attrs.evolve(self, stand_in=None)._evaluate(node))

    def _values(self, nodes: Sequence[Node]) -> list[Text]:
        """The arguments of a call, less the context that C++ passes around."""
        contexts = re.compile(r"\$_ctxt|.*\bgetContext\(\)", re.DOTALL)
        return [
            self.value(node)
            for node in nodes
            if not (node.kind in ("name", "method") and contexts.fullmatch(node.source))
        ]

    def _evaluate(self, node: Node) -> Formula:
        match node.kind, node.parts:
            case "literal", _:
                return _literal(node.text)
            case "name", _:
                last = node.text.rpartition("::")[2]
                if last in _CONSTANTS:
                    return Text(_CONSTANTS[last])
                return self.variables.get(node.text) or self.names.case(node.text)
            case "list", members:
                return Text(f"[{', '.join(map(str, self._values(members)))}]")
            case "index", (base, position):
                base_text = builtins.members(self.value(base)).at(Level.ATOM)
                return arithmetic.member(base_text, f"{base_text}[{self.value(position)}]")
            case "choice", (test, then, otherwise):
                condition = written(attrs.evolve(self, stand_in=None).condition(test))
                texts = (each.at(Level.OR) for each in (self.value(then), condition))
                return Text(f"{' if '.join(texts)} else {self.value(otherwise)}", Level.CHOICE)
            case "let", (value, body):
                held = arithmetic.converted(self.value(value), *node.templates)
                return self._with(node.text, held)._evaluate(body)
            case (("unary" | "binary"), _) if node.text in ("!", "&&", "||"):
                return self.condition(node)
            case "unary", (operand,) if node.text in "-~":
                return arithmetic.unary(node.text, self.value(operand))
            case "binary", (left, right):
                return arithmetic.binary(node.text, self.value(left), self.value(right))
            case "method", (base, *arguments):
                return self._method(node, base, arguments)
            case "call", (Node("lambda") as function, *arguments):
                return self._apply(function, arguments)
            case "call", (Node("name") as function, *arguments):
                return self._call(function, arguments)
        raise Untranslatable

    def _apply(self, function: Node, arguments: Sequence[Node]) -> Formula:
        parameters, values = function.text.split(), self._values(arguments)
        if len(parameters) != len(values):
            raise Untranslatable
        values = list(map(arithmetic.converted, values, function.templates))
        if len(values) == 1 and (element := re.fullmatch(r"element\((.*)\)", values[0].text)):
            # This is how ODS constrains the elements of a container.
            inside = Meaning(self.names, {parameters[0]: SELF}, self.stand_in)
            if "$_self" not in function.source:
                term = terms.type_term(inside.condition(function.parts[0]))
                return join("and", [Is(element[1], Text("AnyShaped")), Is(values[0].text, term)])
        variables = {**self.variables, **dict(zip(parameters, values, strict=True))}
        return Meaning(self.names, variables)._evaluate(function.parts[0])

    def _isa(self, subject: Text, classes: Sequence[str]) -> Formula:
        found = [self.names.class_term(each) for each in classes]
        if any(each.text in ("AnyType", "AnyAttr") for each in found):
            return TRUE
        return join("or", (Is(subject.at(Level.UNION), each) for each in found))

    def _cast(self, subject: Text, cpp_class: str) -> Text:
        return attrs.evolve(subject, item=self.names.class_term(cpp_class).text)

    def _call(self, function: Node, arguments: Sequence[Node]) -> Formula:
        owner, _, name = function.text.rpartition("::")
        if name in ("all_of", "any_of", "none_of") and len(arguments) == 2:
            return self._quantified(name, *arguments)
        if name == "bool" and len(arguments) == 1:
            return self.condition(arguments[0])
        if name == "get" and owner:
            return self._construct(owner, self._values(arguments))
        if name == "getOperationName" and not arguments:
            return self.names.class_term(owner)
        if not arguments and (field := self.variables.get(f"{name}()")):
            return field
        if name.startswith(MEETS):
            term = self.names.constraint(name.removeprefix(MEETS))
            return Is(self.value(arguments[0]).at(Level.UNION), term)
        match name, self._values(arguments), function.templates:
            case (("isa" | "isa_and_nonnull" | "isa_and_present"), [subject], classes):
                return self._isa(subject, classes)
            case _, [subject], [cpp_class] if name in _CASTS:
                return self._cast(subject, cpp_class)
            case "static_cast", [value], [cpp_type]:
                return arithmetic.converted(value, cpp_type)
            case _, [value], _ if arithmetic.is_integer(name):
                return arithmetic.converted(value, name)
            case _, [value], _ if name in _TRANSPARENT or builtins.class_term(function.text):
                return value
            case "SmallVector", [count, member], _:
                return Text(f"[{member} for _ in range({count})]")
            case "getElementTypeOrSelf", [subject], _:
                return Text(f"element({subject}{'.type' * (subject.item == VALUE)})")
            case "is_contained", [choices, member], _:
                return arithmetic.binary("in", member, builtins.members(choices))
            case "is_sorted", [values], _:
                return arithmetic.binary("==", Text(f"sorted({values})"), values)
            case "equal", [left, right], _:
                return arithmetic.binary("==", left, right)
            case "isDynamic", [size], _:
                return arithmetic.binary("==", size, Text("?"))
            case _, [region, count], _ if name in _REGION_SIZES:
                return arithmetic.binary(_REGION_SIZES[name], Text(f"len({region}.blocks)"), count)
        raise Untranslatable(Gap.PREDICATE if owner in ("std", "llvm") else Gap.FUNCTION)

    def _quantified(self, name: str, source: Node, function: Node) -> Formula:
        if function.kind != "lambda" or len(function.text.split()) != 1:
            raise Untranslatable
        members = builtins.members(self.value(source))
        variable = function.text if function.text not in ("attr", "type") else function.text[0]
        variable += "_" * (keyword.iskeyword(variable) or f"${variable}" in self.variables)
        member = arithmetic.member(members.text, variable)
        inside = self._with(function.text, arithmetic.converted(member, *function.templates))
        test = written(inside.condition(function.parts[0], is_negated=name == "none_of"))
        quantifier = "any" if name == "any_of" else "all"
        return Text(f"{quantifier}({test} for {variable} in {members})")

    def _construct(self, cpp_class: str, arguments: Sequence[Text]) -> Text:
        term, listed = self.names.class_term(cpp_class), ", ".join(map(str, arguments))
        if term.item:
            if self.names.is_kept(term.item):
                raise Untranslatable
            return Text(f"{term}({listed})" if arguments else term.text, item=term.item)
        match term.text, [each.text for each in arguments]:
            case "AnyInteger", [width]:
                return Text(f"i{width}" if width.isdigit() else f"integer({width})")
            case "AnyVectorOfAnyRank", [_, _, _]:
                return Text(f"!builtin.vector({listed})")
            case container, [sizes, element] if container in _CONTAINERS:
                if container != "AnyMemRef" and re.fullmatch(
                    r"\[[\d?, ]+\] \w+", f"{sizes} {element}"
                ):
                    shape = sizes[1:-1].replace(", ", "x")
                    return Text(f"{_CONTAINERS[container]}<{shape}x{element}>")
                return Text(f"{_CONTAINERS[container]}({listed})")
            case "AnyComplex", [_]:
                return Text(f"complex({listed})")
            case "#builtin.integer", [type_, number]:
                return Text(f"#builtin.integer({number}, {type_})")
            case (("BoolAttr" | "StrAttr"), [value]):
                return Text(value)
            case scalar, [] if scalar[0].islower():
                return term
        raise Untranslatable

    def _built(self, node: Node, arguments: Sequence[Text]) -> Text:
        """A call of a method of `$_builder`."""
        if node.text in ("getType", "getAttr") and node.templates:
            return self._construct(node.templates[0], arguments)
        if found := re.fullmatch(r"get(I\d+|[BT]?F\d+|Index|None)Type", node.text):
            return Text(found[1].lower())
        match node.text, [each.text for each in arguments]:
            case "getIntegerType", [width, signed] if width.isdigit():
                return Text(f"{'si' if signed == 'True' else 'ui'}{width}")
            case "getIntegerType", _:
                return self._construct("IntegerType", arguments)
            case name, [_] if name.endswith("Attr"):
                return arguments[0]  # a default is written as its Python value
        raise Untranslatable

    def _method(self, node: Node, base: Node, nodes: Sequence[Node]) -> Formula:
        name, arguments = node.text, self._values(nodes)
        if base.text == "$_builder":
            return self._built(node, arguments)
        if base.text == "$_op" or base.source == "getProperties()":
            key = f"{name}({', '.join(map(str, arguments))})"
            if found := self.variables.get(key) or self.variables.get(f"${name}"):
                return found
            raise Untranslatable
        subject = self.value(base)
        text = subject.at(Level.ATOM)
        if subject.item in (VALUE, VALUES) and name in ("getType", "getTypes"):
            return Text(f"{text}.type" if subject.item == VALUE else f"types({text})")
        if subject.item and re.match(r"[!#](?!builtin\.)", subject.item):
            parameter, cpp_type = self.names.parameter(subject.item, name)
            return arithmetic.typed(Text(f"({subject} as {subject.item}).{parameter}"), cpp_type)
        if name in _CASTS and len(node.templates) == 1:
            return self._cast(subject, node.templates[0])
        if name in ("isa", "hasPromiseOrImplementsInterface") and node.templates:
            return self._isa(subject, node.templates)
        if name == "hasTrait":
            if not "".join(node.templates).endswith("ValueSemantics"):
                raise Untranslatable(Gap.CLASS)
            return Is(text, Text("AnyVectorOfAnyRank | AnyTensor", Level.UNION))
        if term := builtins.type_test(name, arguments):
            return Is(text, term)
        return _builtin_method(name, subject, arguments)


def _builtin_method(name: str, subject: Text, arguments: Sequence[Text]) -> Text:
    text = subject.at(Level.ATOM)
    if name == "getZExtValue":
        return arithmetic.zero_extended(subject)
    if pattern := builtins.METHODS.get((subject.item or "", name)):
        return arithmetic.returned(name, _filled(pattern, text, arguments))
    listed = builtins.members(subject)
    if listed is not subject and name == "getValue":
        return listed
    if name in ("clone", "cloneWith", "setElementType") and arguments:
        if all(each.text == "[]" for each in arguments[:-1]):
            return Text(f"with_element({subject}, {arguments[-1]})")
        raise Untranslatable
    if pattern := builtins.COMPARISONS.get(name):
        return Text(pattern.format(listed.at(Level.ATOM)), Level.COMPARISON)
    if pattern := builtins.METHODS.get(("", name)):
        text = text if name == "getType" else listed.at(Level.ATOM)
        return arithmetic.returned(name, _filled(pattern, text, arguments))
    if (
        name in ("dropDim", "setDim", "scaleElementBitwidth")
        and subject.item == "AnyVectorOfAnyRank"
    ):
        return _changed_vector(name, subject, [each.at(Level.PRODUCT) for each in arguments])
    raise Untranslatable


def _filled(pattern: str, subject: str, arguments: Sequence[Text]) -> Text:
    if len(arguments) != pattern.count("{1}"):
        raise Untranslatable
    return Text(pattern.format(subject, *arguments))


def _changed_vector(name: str, vector: Text, arguments: Sequence[str]) -> Text:
    sizes, element = f"shape({vector})", f"element({vector})"
    flags = f"({vector} as AnyVectorOfAnyRank).scalable"
    match name, arguments:
        case "scaleElementBitwidth", [factor]:
            bits = f"width({element}) * {factor}"
            floats = f"f32 if {bits} == 32 else f64"
            element = f"integer({bits}) if {element} is AnyInteger else {floats}"
        case "dropDim", ["0"]:
            sizes, flags = f"{sizes}[1:]", f"{flags}[1:]"
        case "setDim", [position, size]:
            sizes = f"[*{sizes}[:{position}], {size}, *{sizes}[{position} + 1:]]"
        case _:
            raise Untranslatable
    return Text(f"!builtin.vector({sizes}, {element}, {flags})", item=vector.item)


def _literal(token: str) -> Text:
    if re.fullmatch(r'"([^\\]|\\["\\nt])*"', token):
        return Text(json.dumps(json.loads(token, strict=False), ensure_ascii=False))
    if found := re.fullmatch(r"(0[xX][\da-fA-F]+|0[bB][01]+|\d+)([uUlL]*)", token):
        is_octal = re.fullmatch(r"0[0-7]+", found[1])
        base = 8 if is_octal else 10 if found[1].isdigit() else 0
        return arithmetic.literal(int(found[1], base), found[2].lower(), base == 10)
    if found := re.fullmatch(r"(\d+\.?\d*([eE][+-]?\d+)?)[fF]?", token):
        return arithmetic.typed(Text(repr(float(found[1]))), "double")
    raise Untranslatable
