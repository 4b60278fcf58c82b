"""What the formats of ops, types and attributes have in common."""

from __future__ import annotations

import abc
from collections.abc import Iterable, Sequence

from irdef.diagnostics import Code, Fix, Label, Span
from irdef.diagnostics.phrases import counted, suggest
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.definitions import Field
from irdef.model.format import KEYWORD
from irdef.model.kinds import Kind
from irdef.parser import tree

from ..expressions.coercion import describe
from ..scope import Scope
from ..symbols import Sort, Symbol

_MAX_OPTIONAL_FIELDS = 100  # any of them may follow any other, and the proof tries each pair
_PUNCTUATION = frozenset({"->", "...", *":,=<>(){}[]?+*-|/"})
_WHITESPACE = ("", " ", "\n")


class FormatReader(abc.ABC):
    """Turns a format's syntax into elements, and notes what each one spells."""

    DIRECTIVES: Sequence[str]

    def __init__(self, owner: Symbol, scope: Scope) -> None:
        self.owner = owner.name.text
        self.module = owner.module
        self.fields = scope.fields
        self.scope = scope
        self.spelled: dict[object, Span] = {}
        self.depth = 0  # of optional groups and clauses
        self._errors = scope.world.report.count
        self._is_doubtful = scope.is_partial

    @property
    def is_sound(self) -> bool:
        """Whether what is missing from the format is really missing, and not just unreadable."""
        return self.scope.world.report.count == self._errors and not self._is_doubtful

    def invalid(
        self, message: str, span: Span, help: str | None = None, fix: Fix | None = None
    ) -> None:
        self.scope.error(Code.INVALID_FORMAT, message, span, help=help, fix=fix)

    def mark(self, key: object, what: str, span: Span) -> None:
        first = self.spelled.setdefault(key, span)
        if first is not span:
            self.scope.error(
                Code.REPEATED_IN_FORMAT,
                f"{what} is in the format of `{self.owner}` twice",
                span,
                see=[Label(first, "first here")],
                help="remove one of them",
            )

    def check_width(self, text: Span) -> None:
        count = sum(
            (not field.is_required or isinstance(field.kind, k.ListKind))
            for field in self.fields.values()
            if field in self.spelled or (f.Types, field) in self.spelled
        )
        if count > _MAX_OPTIONAL_FIELDS:
            self.scope.error(
                Code.LIMIT,
                f"the format of `{self.owner}` has {count} fields that may be left out or empty, "
                f"past the limit of {_MAX_OPTIONAL_FIELDS}",
                text,
                help="leave some to `attr-dict`, or gather them in an attribute of their own",
            )

    def field(self, node: tree.Element) -> Field | None:
        if not isinstance(node, tree.Variable):
            self.invalid("a variable such as `$name` belongs here", node.span)
            return None
        written = tree.Name(node.span, node.name)
        target = written if node.name in self.fields else self.scope.follow(written)[0]
        target = target if isinstance(target, tree.Name) else written
        name = target.text
        if name in self.fields:
            field = self.fields[name]
            self.scope.refer(target.span, field)
            self._is_doubtful |= field.constraint.kind is k.Scalar.UNKNOWN
            return field
        self.scope.offer(node.span, "field", self.fields)
        if not self.scope.is_partial:
            self.scope.error(
                Code.UNKNOWN_NAME,
                f"`{self.owner}` has no field named `{name}`",
                node.span,
                "the format asks for it here",
                fix=suggest(node.span, name, self.fields, "$"),
            )
        return None

    def arguments(self, node: tree.Directive, *shapes: str) -> tuple[tree.Element, ...] | None:
        if len(node.arguments or ()) == len(shapes) and (shapes or node.arguments is None):
            return node.arguments or ()
        usage = node.name.text + (f"({', '.join(shapes)})" if shapes else "")
        self.invalid(f"this directive is written `{usage}`", node.span)
        return None

    def elements(self, nodes: Iterable[tree.Element]) -> tuple[f.Element, ...]:
        nodes = list(nodes)
        for node in nodes:
            if _is_anchored(node):
                self.invalid("`^` marks the anchor of an optional group, `(...)?`", node.span)
        return tuple(filter(None, map(self.element, nodes)))

    def element(self, node: tree.Element) -> f.Element | None:
        match node:
            case tree.Literal():
                return self._literal(node)
            case tree.Variable():
                field = self.field(node)
                return self.variable(field, node.span, is_qualified=False) if field else None
            case tree.Group():
                return self._group(node)
            case tree.Custom():
                return self._custom(node)
            case tree.Oilist():
                return self.oilist(node)
        name = node.name
        if name.text in self.DIRECTIVES:
            return self.directive(node)
        self.scope.offer(name.span, "directive", self.DIRECTIVES)
        hint = f"a keyword goes between backticks, and a field after `$`: `${name.text}`"
        fix = suggest(name.span, name.text, self.DIRECTIVES)
        self.invalid(
            f"`{self.owner}` cannot use a directive named `{name.text}`", name.span, hint, fix
        )
        return None

    def _literal(self, node: tree.Literal) -> f.Element | None:
        if node.text in _WHITESPACE:
            return f.Whitespace(node.span, node.text)
        if node.text in _PUNCTUATION or KEYWORD.fullmatch(node.text):
            return f.Literal(node.span, node.text)
        hint = f"write one keyword, or one of {' '.join(sorted(_PUNCTUATION))}, in each literal"
        self.invalid(f"`{node.text}` is not a single token of IR", node.span, hint)
        return None

    def _group(self, node: tree.Group) -> f.Element | None:
        self.depth += 1
        read = {child: self.element(child) for child in node.then + node.otherwise}
        self.depth -= 1
        anchors = [child for child in read if _is_anchored(child)]
        if len(anchors) != 1:
            hint = (
                "put `^` after the one element whose presence decides whether the group is printed"
            )
            self.invalid(f"an optional group needs one anchor, not {len(anchors)}", node.span, hint)
            return None
        anchor = read[anchors[0]]
        if anchor is None or None in read.values():
            return None
        if not self.can_be_absent(anchor):
            hint = "an anchor is optional, variadic or has a default"
            self.invalid(
                "this is always present, so it cannot anchor a group", anchors[0].span, hint
            )
            return None
        then, otherwise = (
            tuple(filter(None, map(read.get, part))) for part in (node.then, node.otherwise)
        )
        if all(isinstance(element, f.Whitespace) for element in then):
            self.invalid(
                "an optional group must open with something that the parser can see", node.span
            )
            return None
        return self.finish_group(
            f.Group(node.span, then, otherwise, anchor, anchors[0] in node.otherwise)
        )

    def _custom(self, node: tree.Custom) -> f.Element | None:
        symbol = self.scope.find(node.name, Sort.DIRECTIVE)
        arguments = [self._custom_argument(argument) for argument in node.arguments]
        if symbol is None or None in arguments:
            self._is_doubtful = True
            return None
        directive = self.scope.ask.directive(symbol)
        declared = [Label(directive.span, "the directive is declared here")]
        refs = [isinstance(argument, f.Ref) for argument in arguments]
        problem = None
        if symbol.module is not self.module:
            problem = "a directive can be used only in the dialect whose hooks define it"
        elif len(arguments) != len(directive.parameters):
            problem = f"`{directive.name}` takes {counted(len(directive.parameters), 'argument')}"
        elif self.module.directive_refs.setdefault(symbol, refs) != refs:
            problem = f"each use of `{directive.name}` must have `ref` on the same arguments"
        if problem:
            self.scope.error(Code.WRONG_ARGUMENTS, problem, node.span, see=declared)
            return None
        checked = tuple(filter(None, arguments))
        for argument, parameter in zip(checked, directive.parameters, strict=True):
            kinds = self.argument_kinds(
                argument.element if isinstance(argument, f.Ref) else argument
            )
            if not any(k.fits(kind, parameter.kind) for kind in kinds):
                given, wanted = describe(kinds[0]), describe(parameter.kind)
                message = (
                    f"this is {given}, but `{parameter.name}` of `{directive.name}` is {wanted}"
                )
                self.scope.error(Code.TYPE_MISMATCH, message, argument.span, see=declared)
        return f.Custom(node.span, directive, checked)

    def _custom_argument(self, node: tree.Element) -> f.Slot | f.Types | f.Ref | None:
        if not (isinstance(node, tree.Directive) and node.name.text == "ref"):
            return self.argument(node, is_ref=False)
        inner = self.arguments(node, "$field")
        element = inner and self.argument(inner[0], is_ref=True)
        if not element:
            return None
        key = element.field if isinstance(element, f.Slot) else (f.Types, element.target)
        if key not in self.spelled:
            self.invalid("`ref` can read only what comes earlier in the format", node.span)
        return f.Ref(node.span, element)

    def finish_group(self, group: f.Group) -> f.Group:
        return group

    def oilist(self, node: tree.Oilist) -> f.Element | None:
        self.invalid(
            "only an op can use `oilist`", node.span, "for named parameters, use `struct(...)`"
        )
        return None

    @abc.abstractmethod
    def variable(self, field: Field, span: Span, is_qualified: bool) -> f.Element | None: ...

    @abc.abstractmethod
    def directive(self, node: tree.Directive) -> f.Element | None: ...

    @abc.abstractmethod
    def can_be_absent(self, element: f.Element) -> bool: ...

    @abc.abstractmethod
    def argument(self, node: tree.Element, is_ref: bool) -> f.Slot | f.Types | None:
        """An argument of a custom directive."""

    @abc.abstractmethod
    def argument_kinds(self, element: f.Slot | f.Types) -> list[Kind]:
        """The ways in which a custom directive can take an argument."""


def _is_anchored(node: tree.Element) -> bool:
    """`type($x^)` is taken as `type($x)^`."""
    inner = node.arguments or () if isinstance(node, tree.Directive | tree.Custom) else ()
    return node.anchor or any(map(_is_anchored, inner))
