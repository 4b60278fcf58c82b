"""What the formats of ops, types and attributes have in common."""

from __future__ import annotations

import abc
import contextlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import assert_never

import attrs

from irdef.diagnostics import Code, Fix, Label, Span
from irdef.diagnostics.phrases import counted, suggest
from irdef.model import expr as e
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.definitions import Field, Role
from irdef.model.format import KEYWORD
from irdef.model.kinds import Kind
from irdef.parser import tree

from ..expressions.coercion import describe
from ..expressions.names import refer_to_value
from ..scope import Scope
from ..symbols import Sort, Symbol
from .alternatives import read_either
from .computed import read_computed
from .fragments import read_fragment
from .locals import with_locals
from .repetition import read_repeat
from .spellings import qualified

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
        declared = owner.ask.body(owner).each(tree.Local)
        self.spelled: dict[object, Span] = {}
        self.depth = 0  # of optional groups and clauses
        self._errors = scope.world.report.count
        self.has_unknowns = scope.is_partial
        self.depths: dict[Field, int] = {}  # at which each item of a repetition is always there
        self.fragments = 0  # that were written out
        self.read_by_parser: set[Field] = set()
        self.scope = with_locals(scope.but(is_format=True), declared)

    @property
    def is_sound(self) -> bool:
        """Whether what is missing from the format is really missing, and not just unreadable."""
        return self.scope.world.report.count == self._errors and not self.has_unknowns

    @contextlib.contextmanager
    def inside(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def having(self, role: Role) -> list[Field]:
        return [field for field in self.fields.values() if field.role is role]

    def is_optional_here(self, field: Field) -> bool:
        """Whether the text may leave out the group or the clause that is being read."""
        return self.depth > self.depths.get(field, 0) and field.source is None

    def key_text(self, key: object) -> str:
        if isinstance(key, tuple):
            return f"type({self.key_text(key[1])})"
        names = {f.AttrDict: "attr-dict", f.PropDict: "prop-dict"}
        return (
            f"${key.name}"
            if isinstance(key, Field)
            else names[key]
            if isinstance(key, type)
            else str(key)
        )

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

    def check_locals(self, marks: Mapping[object, Span]) -> None:
        for key, span in marks.items() if self.is_sound else ():
            if isinstance(key, Field) and key.source and key not in self.read_by_parser:
                hint = f"compute a field from it, as in `let($field = {key.name})`"
                self.invalid(f"the parser would drop the local `{key.name}`", span, hint)

    def check_anchor(self, anchor: f.Element, span: Span) -> bool:
        inner = anchor.elements if isinstance(anchor, f.Fragment) else (anchor,)
        is_loose = any(isinstance(each, f.Repeat) or self.can_be_absent(each) for each in inner)
        has_groups = isinstance(anchor, f.Fragment) and any(
            isinstance(e, f.Group | f.Oilist) for e in inner
        )
        if not (is_loose or has_groups):
            hint = "an anchor is optional, variadic or has a default"
            self.invalid("this is always present, so it cannot anchor a group", span, hint)
        return is_loose or has_groups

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
        if isinstance(bound := self.scope.variables.get(node.name), e.FieldRef):
            refer_to_value(written, bound, self.scope)
            self.has_unknowns |= bound.field.constraint.kind is k.Scalar.UNKNOWN
            return bound.field
        target = written if node.name in self.fields else self.scope.follow(written)[0]
        target = target if isinstance(target, tree.Name) else written
        name = target.text
        if name in self.fields:
            field = self.fields[name]
            if (
                isinstance(item := self.scope.variables.get(name), e.FieldRef)
                and item.field.item_of is field
            ):
                return item.field
            self.scope.refer(target.span, field)
            self.has_unknowns |= field.constraint.kind is k.Scalar.UNKNOWN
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

    def literal_of(self, node: tree.Element) -> tree.Literal | None:
        """A literal, or the one that a fragment was given for this parameter."""
        bound = self.scope.variables.get(node.name) if isinstance(node, tree.Variable) else None
        if isinstance(bound, e.Const):
            return tree.Literal(node.span, str(bound.value))
        return node if isinstance(node, tree.Literal) else None

    def anchored(
        self, nodes: Iterable[tree.Element]
    ) -> tuple[tuple[f.Element, ...], dict[tree.Element, f.Element]]:
        """The elements, with fragments written out, and those that are marked with `^`."""
        elements: list[f.Element] = []
        anchors = {}
        for node in nodes:
            element = self.element(node)
            self.has_unknowns |= element is None
            inner = element.elements if isinstance(element, f.Fragment) else [element]
            elements += filter(None, inner)
            if element and _is_anchored(node):
                anchors[node] = elements[-1] if len(inner) == 1 else element
        return tuple(elements), anchors

    def elements(self, nodes: Iterable[tree.Element]) -> tuple[f.Element, ...]:
        elements, anchors = self.anchored(nodes)
        for node in anchors:
            self.invalid("`^` marks the anchor of an optional group, `(...)?`", node.span)
        return elements

    def element(self, node: tree.Element) -> f.Element | None:
        if self.scope.in_fragment:  # each use is a place of its own, in a file that the user has
            node = attrs.evolve(node, span=attrs.evolve(self.scope.site(node.span)))
        match node := self.literal_of(node) or node:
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
            case tree.Either():
                return read_either(self, node)
            case tree.Repeat():
                return read_repeat(self, node)
            case tree.Computed():
                return read_computed(self, node)
            case tree.Directive():
                return self._named(node)
            case _:
                assert_never(node)

    def plain_slot(self, field: Field, span: Span, is_qualified: bool) -> f.Slot:
        """A parameter, or a local or an item that is spelled as one."""
        spelling = field.constraint.spelling
        if spelling is None and field.constraint.kind is not k.Scalar.UNKNOWN:
            hint = "read it with `custom<...>` in a format, or with `hook syntax`"
            self.invalid(f"there is no standard syntax for `{field.constraint.text}`", span, hint)
        return f.Slot(span, field, qualified(spelling) if is_qualified else spelling)

    def claim_whole(self, part: f.Slot | f.Types) -> f.Slot | f.Types:
        """Note a part that a repetition or a `let` gives the parser."""
        assert isinstance(part, f.Slot)
        self.mark(part.field, f"`{part.field.name}`", part.span)
        return part

    def derived_target(self, node: tree.Element) -> f.Slot | f.Types | None:
        return self.argument(node, is_ref=False)

    def is_kept_elsewhere(self, field: Field) -> bool:
        """Whether a field is printed even where the format does not spell it."""
        return field.role is Role.ATTRIBUTE

    def _named(self, node: tree.Directive) -> f.Element | None:
        name = node.name
        if name.text in self.DIRECTIVES:
            return self.directive(node)
        if symbol := self.scope.module.find(Sort.FRAGMENT, name.text):
            return read_fragment(self, symbol, node)
        known = [*self.DIRECTIVES, *self.scope.module.names(Sort.FRAGMENT)]
        self.scope.offer(name.span, "directive", known)
        if self.scope.module.may_have_lost(name.text):
            return None
        hint = f"a keyword goes between backticks, and a field after `$`: `${name.text}`"
        fix = suggest(name.span, name.text, known)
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
        had_unknowns, self.has_unknowns = self.has_unknowns, False
        (then, first), (otherwise, second) = map(self.anchored, (node.then, node.otherwise))
        has_unknowns, self.has_unknowns = self.has_unknowns, self.has_unknowns or had_unknowns
        self.depth -= 1
        marked = [child for child in node.then + node.otherwise if _is_anchored(child)]
        if len(marked) != 1:
            hint = (
                "put `^` after the one element whose presence decides whether the group is printed"
            )
            self.invalid(f"an optional group needs one anchor, not {len(marked)}", node.span, hint)
            return None
        anchor = (first | second).get(marked[0])
        if anchor is None or has_unknowns or not self.check_anchor(anchor, marked[0].span):
            return None
        if all(isinstance(each, f.Whitespace | f.When | f.Derived) for each in then):
            self.invalid(
                "an optional group must open with something that the parser can see", node.span
            )
            return None
        return self.finish_group(f.Group(node.span, then, otherwise, anchor, bool(second)))

    def _custom(self, node: tree.Custom) -> f.Element | None:
        if fragment := self.scope.module.find(Sort.FRAGMENT, node.name.text):
            self.scope.module.find(Sort.DIRECTIVE, node.name.text)  # which counts as used
            inner = read_fragment(self, fragment, _as_use(node))
            first, last = (f.Whitespace(node.span, "", edge) for edge in f.Edge)
            return inner and f.Fragment(node.span, (first, *inner.elements, last))
        symbol = self.scope.find(node.name, Sort.DIRECTIVE)
        if symbol and symbol.declaration.parameters is None:
            self.unwritten(node)
            return None
        arguments = [self._custom_argument(argument) for argument in node.arguments]
        if symbol is None or None in arguments:
            self.has_unknowns = True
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

    def unwritten(self, node: tree.Custom) -> None:
        """The format uses a directive that is only declared."""
        message = f"`{node.name.text}` is not written yet, and only an op has a generic form"
        self.invalid(message, node.span, "write it as a fragment, or give it parameters and hooks")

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
    def may_leave_out(self, field: Field, is_type: bool) -> bool:
        """Whether the parser knows a field, or its type, if the text does not have it."""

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


def _as_use(custom: tree.Custom) -> tree.Directive:
    """A fragment may stand in for a directive. It takes the fields that the arguments name."""
    fields = []
    for argument in custom.arguments:
        while isinstance(argument, tree.Directive) and argument.arguments:
            argument = argument.arguments[0]
        fields.append(argument)
    return tree.Directive(custom.span, custom.name, tuple(fields))
