"""The statements that read a format: what ops, types and attributes have in common."""

from __future__ import annotations

import abc
import re
from collections.abc import Iterable, Sequence

from irdef.grammar import Question
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import EnumSpelling, EnumStyle, ListSpelling, Plain, Spelling
from irdef.model.definitions import Directive, Item, Op
from irdef.model.format import Token, TokenClass
from irdef.model.kinds import Kind
from irdef.model.naming import hook_name, member_name

from .annotations import HOOK_NAMES, annotation
from .frame import Frame
from .literals import string
from .printing import negated

_READERS = {
    Plain.INT: "integer",
    Plain.FLOAT: "real",
    Plain.BOOL: "boolean",
    Plain.STRING: "string",
    Plain.SYMBOL: "symbol_name",
}
_MOST_SEPARATE_KEYWORDS = 2


class ParseWriter(abc.ABC):
    def __init__(self, frame: Frame, owner: Op | Item) -> None:
        self.frame = frame
        self.owner = owner
        self.lookahead = frame.helpers.grammars.lookahead

    def exceptions(self, element: f.Element | None, question: Question) -> list[str]:
        """Code for the phrases that open like a part of the format, but belong to a later one."""
        grammars = self.frame.helpers.grammars
        phrases = grammars.exceptions(self.owner, element, question) if element else []
        return list(map(string, phrases))

    def ahead(self, element: f.Element | None, question: Question) -> str | None:
        """The condition that such a phrase comes next. Mostly there is none."""
        phrases = self.exceptions(element, question)
        return self.frame.call("ahead", "parser", *phrases) if phrases else None

    def refined(self, condition: str, element: f.Element | None, question: Question) -> str:
        other = self.ahead(element, question)
        if other is None:
            return condition
        return (
            f"({condition}) and not {other}"
            if " or " in condition
            else f"{condition} and not {other}"
        )

    def is_next(self, element: f.Element) -> str:
        """The condition that an optional element is there."""
        tokens = self.lookahead.of_element(element).tokens
        return self.refined(self.at(tokens), element, Question.PRESENT)

    def listed(
        self, element: f.Element | None, reader: str, tokens: Iterable[Token], plain: str = ""
    ) -> str:
        """Code that reads a list. `plain` does so too, where one token settles each choice."""
        until = self.exceptions(element, Question.MORE)
        if plain and not until and not self.exceptions(element, Question.FIRST):
            return plain
        items = (
            self.frame.call("separated_until", "parser", reader, *until)
            if until
            else f"parser.separated({reader})"
        )
        return f"{items} if {self.refined(self.at(tokens), element, Question.FIRST)} else ()"

    def at(self, tokens: Iterable[Token]) -> str:
        """The condition that one of these tokens comes next."""
        distinct = list(dict.fromkeys(tokens))
        words = [each for each in distinct if isinstance(each, str) and each[0].isalpha()]
        is_many = len(words) > _MOST_SEPARATE_KEYWORDS
        tests = [
            f"parser.at_{each.value}()"
            if isinstance(each, TokenClass)
            else f"parser.peek({string(each)})"
            for each in distinct
            if not (is_many and each in words)
        ]
        if is_many:
            tests.insert(0, f"parser.peek_keyword() in ({', '.join(map(string, words))})")
        return " or ".join(tests) or "False"

    def value(self, spelling: Spelling, kind: Kind, slot: f.Slot | None = None) -> str:
        """Code that reads one value."""
        frame = self.frame
        match spelling:
            case Plain.SIZE:
                return frame.call("parse_size", "parser")
            case Plain():
                return f"parser.{_READERS[spelling]}()"
            case EnumSpelling(enum, style):
                method = "parse_bare" if style is EnumStyle.BARE else "parse"
                return f"{frame.helpers.cases(enum)}.{method}(parser)"
            case ListSpelling(item, is_bracketed):
                item_kind = kind.item if isinstance(kind, k.ListKind) else kind
                code = self.value(item, item_kind)
                reader = (
                    code[:-2] if code.endswith("()") and code.count("(") == 1 else f"lambda: {code}"
                )
                if is_bracketed:
                    return f'parser.delimited("[", "]", {reader})'
                start = self.lookahead.of_spelling(item, item_kind)
                return self.listed(slot, reader, start.tokens)
        method = spelling.category.value
        if spelling.stripped:
            return f"parser.{method}_of({frame.names.class_(spelling.stripped)})"
        return f"parser.{method}({frame.code(spelling.value_type) if spelling.value_type else ''})"

    def sequence(self, elements: Sequence[f.Element], present: f.Element | None = None) -> None:
        for element in elements:
            match element:
                case f.Whitespace():
                    pass
                case f.Literal(_, text):
                    self.frame.line(f"parser.expect({string(text)})")
                case f.Group():
                    self._group(element)
                case f.Custom():
                    self._custom(element)
                case _:
                    self.element(element, is_present=element is present)

    def _group(self, group: f.Group) -> None:
        frame = self.frame
        first, *rest = (each for each in group.then if not isinstance(each, f.Whitespace))
        otherwise = [each for each in group.otherwise if not isinstance(each, f.Whitespace)]
        if isinstance(first, f.Custom) and not rest and not otherwise:
            self._custom(first)
            return
        if isinstance(first, f.Literal):
            condition = f"parser.accept({string(first.text)})"
            if other := self.ahead(group, Question.PRESENT):
                condition = f"not {other} and {condition}"
        elif isinstance(first, f.Custom):
            # A directive that opens a group declines by reading nothing.
            start = frame.locals.name("start")
            frame.line(f"{start} = parser.position")
            self._custom(first)
            condition = f"parser.position != {start}"
        else:
            rest.insert(0, first)
            tokens = self.lookahead.of_sequence(rest, group.anchor).tokens
            condition = self.refined(self.at(tokens), group, Question.PRESENT)
        if rest:
            with frame.block(f"if {condition}"):
                self.sequence(rest, group.anchor)
        if otherwise:
            with frame.block("else" if rest else f"if {negated(condition)}"):
                self.sequence(otherwise, group.anchor)

    def _custom(self, custom: f.Custom) -> None:
        frame, directive = self.frame, custom.directive
        pairs = list(zip(custom.arguments, directive.parameters, strict=True))
        inputs = [(each.element, p) for each, p in pairs if isinstance(each, f.Ref)]
        outputs = [(each, p) for each, p in pairs if not isinstance(each, f.Ref)]
        hook = frame.helpers.hook(
            hook_name(directive.name, "parse"), _parse_signature(directive, custom)
        )
        arguments = (self.custom_input(element, parameter.kind) for element, parameter in inputs)
        call = f"{hook}({', '.join(['parser', *arguments])})"
        results = [
            frame.locals.fresh(f"parsed_{member_name(p.name).rstrip('_')}") for _, p in outputs
        ]
        frame.line(f"{', '.join(results)} = {call}" if results else call)
        for (element, parameter), result in zip(outputs, results, strict=True):
            self.custom_output(element, parameter.kind, result)

    @abc.abstractmethod
    def element(self, element: f.Element, is_present: bool) -> None:
        """`is_present` says that the element anchors the group that is being read."""

    @abc.abstractmethod
    def custom_input(self, element: f.Slot | f.Types, kind: Kind) -> str: ...

    @abc.abstractmethod
    def custom_output(self, element: f.Slot | f.Types, kind: Kind, value: str) -> None: ...


def _parse_signature(directive: Directive, use: f.Custom) -> str:
    inputs, outputs = ["parser: Parser"], []
    for argument, parameter in zip(use.arguments, directive.parameters, strict=True):
        kind = annotation(parameter.kind, HOOK_NAMES)
        kind = re.sub(r"\bValue(\[[^]]*\])?", "OperandRef", kind)
        if isinstance(argument, f.Ref):
            inputs.append(f"{member_name(parameter.name)}: {kind}")
        else:
            outputs.append(kind)
    returns = f"tuple[{', '.join(outputs)}]" if len(outputs) > 1 else (*outputs, "None")[0]
    return f"({', '.join(inputs)}) -> {returns}"


def optional_parts(elements: Sequence[f.Element]) -> list[f.Element]:
    """The elements that the text may leave out, or whose values a hook gives or takes."""
    found: list[f.Element] = []
    for element in elements:
        if isinstance(element, f.Group | f.Oilist | f.Custom):
            found += f.flatten([element])
    return found + [each.element for each in found if isinstance(each, f.Ref)]
