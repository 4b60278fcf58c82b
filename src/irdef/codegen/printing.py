"""The statements that print a format: what ops, types and attributes have in common."""

from __future__ import annotations

import abc
import contextlib
from collections.abc import Iterable, Iterator, Sequence

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, EnumSpelling, ListSpelling, Plain, Spelling
from irdef.model.definitions import Field
from irdef.model.kinds import Kind, Scalar
from irdef.model.naming import hook_name, member_name
from irdef.model.spacing import Spacing

from .annotations import HOOK_NAMES, annotation
from .expressions import Emitter
from .frame import Frame
from .literals import string
from .precedence import Level

_WRITERS = {
    Plain.INT: "integer_text",
    Plain.FLOAT: "real_text",
    Plain.STRING: "string_text",
    Plain.SYMBOL: "symbol_text",
}
_LONGEST_WRITE = 72


class PrintWriter(abc.ABC):
    def __init__(self, frame: Frame, spacing: Spacing) -> None:
        self.frame = frame
        self.spacing = spacing
        self.present: set[Field] = set()  # known to be there, inside their own group
        self._pending: list[tuple[str, bool]] = []  # text, or code for text

    def text(self, text: str) -> None:
        self._pending.append((text, False))

    def put(self, code: str) -> None:
        """Print the text that some code gives."""
        # Python 3.11 allows none of these characters in an f-string's expression.
        if len(code) > _LONGEST_WRITE or any(character in code for character in "\"'\\#{:!"):
            self.statement(f"printer.write({code})")
            return
        if sum(len(piece) + 2 for piece, _ in self._pending) + len(code) > _LONGEST_WRITE:
            self.flush()
        self._pending.append((code, True))

    def flush(self) -> None:
        pieces, self._pending = [each for each in self._pending if each[0]], []
        if len(pieces) == 1 and pieces[0][1]:
            self.frame.line(f"printer.write({pieces[0][0]})")
        elif any(is_code for _, is_code in pieces):
            parts = (
                f"{{{piece}}}" if is_code else piece.replace("{", "{{").replace("}", "}}")
                for piece, is_code in pieces
            )
            self.frame.line(f"printer.write(f{string(''.join(parts))})")
        elif pieces:
            self.frame.line(f"printer.write({string(''.join(piece for piece, _ in pieces))})")

    def statement(self, code: str) -> None:
        self.flush()
        self.frame.line(code)

    @contextlib.contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.flush()
        with self.frame.block(header):
            yield
            self.flush()

    @contextlib.contextmanager
    def when(self, condition: str | None) -> Iterator[None]:
        with self.block(f"if {condition}") if condition else contextlib.nullcontext():
            yield

    def space(self) -> None:
        """What comes before anything but a literal."""
        if self.spacing.before_value():
            self.text(" ")

    def _literal(self, text: str) -> None:
        if self.spacing.before_literal(text):
            self.text(" ")
        self.text(text)

    def sequence(self, elements: Iterable[f.Element]) -> None:
        for element in elements:
            match element:
                case f.Literal(_, text):
                    self._literal(text)
                case f.Whitespace(_, "\n"):
                    self.statement("printer.newline()")
                    self.spacing.after_whitespace("\n")
                case f.Whitespace(_, text):
                    self.text(text)
                    self.spacing.after_whitespace(text)
                case f.Group():
                    self._group(element)
                case f.Custom():
                    self.space()
                    self._custom(element)
                case _:
                    self.element(element)

    def _group(self, group: f.Group) -> None:
        condition = self.presence(group.anchor)
        sure = f.fields_spelled([group.anchor]) if isinstance(group.anchor, f.Slot) else []
        outer, spacing = self.present, self.spacing.state
        with self.block(f"if {negated(condition) if group.is_inverted else condition}"):
            self.present = outer if group.is_inverted else outer | set(sure)
            self.sequence(group.then)
        self.spacing.after_branch(spacing)
        if group.otherwise:
            with self.block("else"):
                self.present = outer | set(sure) if group.is_inverted else outer
                self.sequence(group.otherwise)
        self.present = outer

    def _custom(self, custom: f.Custom) -> None:
        directive = custom.directive
        parameters = [
            f"{member_name(p.name)}: {annotation(p.kind, HOOK_NAMES)}" for p in directive.parameters
        ]
        signature = f"({', '.join(['printer: Printer', *parameters])}) -> None"
        hook = self.frame.helpers.hook(hook_name(directive.name, "print"), signature)
        arguments = (
            self.custom_argument(each.element if isinstance(each, f.Ref) else each, parameter.kind)
            for each, parameter in zip(custom.arguments, directive.parameters, strict=True)
        )
        self.statement(f"{hook}({', '.join(['printer', *arguments])})")

    def value(self, spelling: Spelling, code: str) -> None:
        if isinstance(spelling, ListSpelling) and spelling.is_bracketed:
            self.text("[")
            self.put(self._joined(spelling.item, code))
            self.text("]")
        else:
            self.put(self.text_of(spelling, code))

    def _joined(self, item: Spelling, code: str) -> str:
        each = self.frame.locals.fresh("item")
        return f'", ".join({self.text_of(item, each)} for {each} in {code})'

    def text_of(self, spelling: Spelling, code: str) -> str:
        frame = self.frame
        match spelling:
            case Plain.BOOL:
                return f'"true" if {code} else "false"'
            case Plain.SIZE:
                return frame.call("size_text", "printer", code)
            case Plain():
                return f"printer.{_WRITERS[spelling]}({code})"
            case EnumSpelling(enum, style):
                return f"{frame.helpers.cases(enum)}.{style.value}_text({code})"
            case ListSpelling(item, is_bracketed):
                joined = self._joined(item, code)
                return f'"[" + {joined} + "]"' if is_bracketed else joined
        form = "stripped_" if spelling.stripped else "untyped_" if spelling.value_type else ""
        return f"printer.{form}text_of({code})"

    def is_set(self, field: Field) -> str:
        """The condition that a field holds something to print."""
        value, default = self.frame.value(field), field.default
        if default is None:
            return f"{value} is not None" if field.arity is Arity.OPTIONAL else value
        if isinstance(default, e.Const) and default.kind is Scalar.BOOL:
            return f"not {value}" if default.value else value
        if k.holds(field.kind, Scalar.FLOAT):
            return self.frame.call("differs", value, self.frame.code(default))
        is_none = isinstance(default, e.Const) and default.value is None
        code = Emitter(self.frame).code(default, Level.BIT_OR)
        return f"{value} {'is not' if is_none else '!='} {code}"

    def presence(self, element: f.Element) -> str:
        return any_of(self.presences(element))

    @abc.abstractmethod
    def element(self, element: f.Element) -> None: ...

    @abc.abstractmethod
    def presences(self, element: f.Element) -> Sequence[str]:
        """Conditions of which any one means that the element has something to print."""

    @abc.abstractmethod
    def custom_argument(self, element: f.Slot | f.Types, kind: Kind) -> str: ...


def any_of(conditions: Iterable[str]) -> str:
    return " or ".join(dict.fromkeys(conditions)) or "False"


def negated(condition: str) -> str:
    if " or " in condition or " and " in condition:
        return f"not ({condition})"
    for one, other in ((" is not ", " is "), (" != ", " == "), (" not in ", " in ")):
        if one in condition and "(" not in condition.partition(one)[0]:
            return condition.replace(one, other, 1)
    return condition.removeprefix("not ") if condition.startswith("not ") else f"not {condition}"
