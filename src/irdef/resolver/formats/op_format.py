"""The format of an op."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import assert_never

import attrs

from irdef.diagnostics import Code, Edit, Fix, Label, Span
from irdef.model import format as f
from irdef.model import kinds as k
from irdef.model.constraint import Arity, EnumSpelling, EnumStyle
from irdef.model.definitions import Field, ImpliedRegion, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind
from irdef.parser import tree

from ..expressions.cases import enum_for
from ..queries import Fields
from ..scope import Scope
from ..symbols import Sort, Symbol
from .reader import FormatReader
from .spellings import spelling_of

_EVERY = {"operands": Role.OPERAND, "regions": Role.REGION, "successors": Role.SUCCESSOR}
_TYPED = {"operands": Role.OPERAND, "results": Role.RESULT}
_OF_FUNCTIONS = ("function_type", "arg_attrs", "res_attrs")


class OpFormatReader(FormatReader):
    DIRECTIVES = (
        "attr-dict", "attr-dict-with-keyword", "prop-dict", "type", "functional-type", "qualified",
        "symbol", "signature", "affine", "bare", "type-list", "type-tuple", "payload",
        "attr-dict-with-defaults", "call-type", "quoted", "unquoted", "inline", "dictionary",
        "attr-dict-with-enums", "stray-attr-dict", "dims", *_EVERY,
    )  # fmt: skip

    def __init__(
        self, owner: Symbol, found: Fields, default_types: Mapping[Field, Expr], scope: Scope
    ) -> None:
        super().__init__(owner, scope)
        self.symbol = owner
        self.found = found
        self.default_types = default_types
        self.is_readable = False  # each element was understood, though some may be missing

    def read(self, nodes: Sequence[tree.Element], text: Span) -> tuple[f.Element, ...]:
        elements = self.elements(nodes)
        self.check_width(text)
        self.check_locals(self.spelled)
        self.is_readable = self.is_sound
        if self.is_readable:
            self._check_whole(elements, text)
        return elements

    def _check_whole(self, elements: Sequence[f.Element], text: Span) -> None:
        if f.AttrDict not in self.spelled:
            self._report_no_attr_dict(elements, text)
        for field in self.fields.values():
            if field.role in _EVERY.values() and field not in self.spelled:
                if field in (implied := self._implied()) and not implied[field].has_payload:
                    continue
                self._report_dropped(field, f"add `${field.name}`", text)
        visible = [each for each in f.flatten(elements) if not isinstance(each, f.Whitespace)]
        for before, each in zip([None, *visible], visible, strict=False):
            is_payload = isinstance(each, f.Slot) and each.payload is not None
            if is_payload and not isinstance(before, f.Literal):
                self.invalid(
                    "the parser cannot tell that a `payload` is next",
                    each.span,
                    "put a literal before it",
                )
        for region in self.found.entry_regions:
            arguments = [each for each in self.having(Role.ARGUMENT) if each.companion is region]
            left_out = [each for each in arguments if each not in self.spelled]
            if left_out == arguments:
                continue
            for field in arguments:
                is_typed = field in self.found.argument_types or (f.Types, field) in self.spelled
                if field in self.spelled and not is_typed:
                    hint = f"spell it, or declare it as in `{field.name}: init.type`"
                    message = f"the parser cannot work out the type of `{field.name}`"
                    self.invalid(message, self.spelled[field], hint)
            hint = f"name all the arguments of `{region.name}` in the format, or none"
            for field in left_out:
                self._report_dropped(field, hint, text)

    def _report_dropped(self, field: Field, hint: str, text: Span) -> None:
        message = f"the format of `{self.owner}` drops the {field.role.value} `{field.name}`"
        see = [Label(field.span, "declared here")]
        self.scope.error(Code.MISSING_FROM_FORMAT, message, text, see=see, help=hint)

    def _report_no_attr_dict(self, elements: Sequence[f.Element], text: Span) -> None:
        colon = next((e.span for e in elements if isinstance(e, f.Literal) and e.text == ":"), None)
        at = colon.start if colon else text.start + len(text.text.rstrip())
        edit = Edit(Span(text.source, at, at), "attr-dict " if colon else " attr-dict")
        self.scope.error(
            Code.MISSING_FROM_FORMAT,
            f"the format of `{self.owner}` has no `attr-dict`",
            text,
            help="any op may be given further attributes, and they need a place to be printed",
            fix=Fix.safe("add `attr-dict`", edit),
        )

    def _claim(self, field: Field, span: Span) -> None:
        self.mark(field, f"`{field.name}`", span)
        if field.role is Role.RESULT:
            fix = Fix.unsafe("spell its type", Edit(span, f"type(${field.name})"))
            self.invalid(
                "a result's name comes before the op; only its type is in the format", span, fix=fix
            )
        elif field in self.found.derived:
            self.invalid(
                f"`{field.name}` is spelled with the operand that it describes", span, "remove it"
            )
        elif (
            self.is_optional_here(field)
            and field.arity is Arity.ONE
            and field.role not in (Role.ATTRIBUTE, Role.REGION)
        ):
            hint = "move it out of the group"
            self.invalid(
                f"`{field.name}` is always present, but its group may be left out", span, hint
            )
        if field.role is Role.ARGUMENT and field.companion in self.spelled:
            self.invalid(f"the argument `{field.name}` must be named before its region", span)

    def variable(self, field: Field, span: Span, is_qualified: bool) -> f.Element | None:
        self._claim(field, span)
        if field.role is Role.PARAMETER:
            return self.plain_slot(field, span, is_qualified)
        if field.role is not Role.ATTRIBUTE:
            return f.Slot(span, field, shows_terminator=is_qualified)
        return f.Slot(span, field, spelling_of(field.constraint, is_qualified, self.scope.world))

    def directive(self, node: tree.Directive) -> f.Element | None:
        name, span = node.name.text, node.span
        if name in ("type", "qualified"):
            return self._wrapped(node, is_qualified=False)
        if name in ("type-list", "type-tuple"):
            return self._parenthesized(node)
        if name == "functional-type":
            return self._function_type(node)
        if name in ("quoted", "unquoted"):
            return self._case(node)
        if name in ("affine", "bare"):
            return self._affine(node)
        if name == "payload":
            return self._payload(node)
        if name == "dims":
            return self._dimensions(node)
        if self.depth:
            self.invalid(f"`{name}` cannot be inside an optional group or a clause", span)
        if name == "dictionary":
            return self._entries(node)
        if name == "inline":
            return self._inline(node)
        if name == "signature":
            return self._signature(node)
        if name == "call-type":
            return self._call_type(node)
        if self.arguments(node) is None:
            return None
        if name in _EVERY:
            for field in self.having(_EVERY[name]):
                self.mark(field, f"`{field.name}`", span)
            return f.Every(span, _EVERY[name])
        if name == "symbol":
            return self._symbol(span)
        if name == "prop-dict":
            self.mark(f.PropDict, "`prop-dict`", span)
            return f.PropDict(span)
        if name == "stray-attr-dict":
            return f.AttrDict(span, has_keyword=False, is_stray=True)
        self.mark(f.AttrDict, "`attr-dict`", span)
        enums = self._enums(span) if name == "attr-dict-with-enums" else ()
        return f.AttrDict(span, name == "attr-dict-with-keyword", enums, name.endswith("defaults"))

    def _function_type(self, node: tree.Directive) -> f.FunctionalType | None:
        halves = self.arguments(node, "inputs", "results") or ()
        types = [self._types(half, half.span) for half in halves]
        inputs, results = types or (None, None)
        return f.FunctionalType(node.span, inputs, results) if inputs and results else None

    def _call_type(self, node: tree.Directive) -> f.Element | None:
        function = self._function_type(node)
        fields = self._attributes(_OF_FUNCTIONS[1:], "FunctionLike", node.span)
        return f.CallType(node.span, function, *fields) if function and fields else None

    def _case(self, node: tree.Directive) -> f.Element | None:
        inner = self.arguments(node, "$case")
        if not inner or not (field := self.field(inner[0])):
            return None
        slot = self.variable(field, node.span, is_qualified=False)
        if not (isinstance(slot, f.Slot) and (enum := enum_for(field.kind, self.scope.world))):
            self.invalid(
                f"`{node.name.text}` takes an enum, which `{field.name}` is not", node.span
            )
            return None
        style = EnumStyle.QUOTED if node.name.text == "quoted" else EnumStyle.BARE
        return f.Slot(node.span, field, EnumSpelling(enum, style))

    def _dimensions(self, node: tree.Directive) -> f.Element | None:
        inner = self.arguments(node, "$local")
        if not inner or not (field := self.field(inner[0])):
            return None
        self._claim(field, node.span)
        if field.role is not Role.PARAMETER or field.kind != k.ListKind(k.Scalar.SIZE):
            self.invalid("in an op, `dims` takes a local that is a `Shape`", node.span)
        return f.Dimensions(node.span, field, has_trailing_x=False)

    def _enums(self, span: Span) -> tuple[f.Slot, ...]:
        found = ((a, enum_for(a.kind, self.scope.world)) for a in self.having(Role.ATTRIBUTE))
        return tuple(
            f.Slot(span, field, EnumSpelling(enum, EnumStyle.PARAMETER))
            for field, enum in found
            if enum
        )

    def _wrapped(self, node: tree.Directive, is_qualified: bool) -> f.Element | None:
        is_type = node.name.text == "type"
        inner = self.arguments(node, "$value" if is_type else "type($value) or $attribute")
        if inner is None:
            return None
        if is_type:
            types = self._types(inner[0], node.span)
            return types and attrs.evolve(types, is_qualified=is_qualified)
        if isinstance(inner[0], tree.Directive) and inner[0].name.text == "type":
            return self._wrapped(inner[0], is_qualified=True)
        field = self.field(inner[0])
        if field and field.role not in (Role.ATTRIBUTE, Role.REGION, Role.PARAMETER):
            self.invalid("`qualified` takes `type(...)`, an attribute or a region", node.span)
        return self.variable(field, node.span, is_qualified=True) if field else None

    def _parenthesized(self, node: tree.Directive) -> f.Element | None:
        inner = self.arguments(node, "$values")
        types = self._types(inner[0], node.span) if inner else None
        if types and isinstance(types.target, Field) and types.target.arity is not Arity.VARIADIC:
            hint = f"write `type(${types.target.name})`"
            self.invalid(f"`{node.name.text}` takes a variadic operand or result", node.span, hint)
        return types and attrs.evolve(types, parentheses=f.Parentheses(node.name.text))

    def _types(self, node: tree.Element, span: Span, is_ref: bool = False) -> f.Types | None:
        target: Field | Role | None
        if isinstance(node, tree.Directive) and node.name.text in _TYPED and node.arguments is None:
            target = _TYPED[node.name.text]
        else:
            target = self.field(node)
            if target is None:
                return None
            if not target.is_value:
                self.invalid(
                    f"the {target.role.value} `{target.name}` has no type to spell", node.span
                )
                return None
        if not is_ref:
            self._claim_types(target, span)
        return f.Types(span, target)

    def _claim_types(self, target: Field | Role, span: Span) -> None:
        for field in [target] if isinstance(target, Field) else self.having(target):
            self.mark((f.Types, field), f"the type of `{field.name}`", span)
            has_default = field in self.default_types and field is target
            if self.is_optional_here(field) and field.arity is Arity.ONE and not has_default:
                hint = (
                    f"move it out, or say what it then is with `default {field.name}.type = ...;`"
                )
                self.invalid(
                    f"`{field.name}` would have no type when its group is left out", span, hint
                )
        if isinstance(target, Role):
            self.spelled.setdefault((f.Types, target), span)

    def _attributes(self, names: Sequence[str], trait: str, span: Span) -> list[Field]:
        """The attributes that a trait brings and a directive spells."""
        symbol = self.scope.world.prelude.symbols[Sort.CONSTRAINT][trait]
        expected = self.scope.ask.trait_attributes(symbol)
        fields = [self.fields[name] for name in names if name in self.fields]
        if len(fields) < len(names) or not all(
            field.role is Role.ATTRIBUTE
            and k.fits(field.kind, expected[field.name])
            and field.default is None
            for field in fields
        ):
            self.invalid(
                f"this needs the attributes that the trait `{trait}` brings",
                span,
                f"add `traits {trait}`",
            )
            return []
        for field in fields:
            self._claim(field, span)
        return fields

    def _symbol(self, span: Span) -> f.Element | None:
        name = self._attributes(["sym_name"], "Symbol", span)
        has_visibility = "sym_visibility" in self.fields
        visibility = (
            self._attributes(["sym_visibility"], "FunctionLike", span) if has_visibility else []
        )
        return f.SymbolName(span, name[0], next(iter(visibility), None)) if name else None

    def _signature(self, node: tree.Directive) -> f.Element | None:
        more = ("$function_type", "$is_variadic") if len(node.arguments or ()) > 1 else ()
        given = [self.field(each) for each in self.arguments(node, "$region", *more) or ()]
        fields = self._attributes(_OF_FUNCTIONS[bool(more) :], "FunctionLike", node.span)
        if not given or None in given or not fields:
            return None
        region, *own = filter(None, given)
        if own and [str(each.kind) for each in own] != ["!builtin.function", "bool"]:
            self.invalid("after the region come a `FunctionType` and a `bool`", node.span)
        for field in own:
            self._claim(field, node.span)
        is_plain = region.role is Role.REGION and region.arity is Arity.ONE
        if not is_plain or region in self.spelled or region in self.found.entry_regions:
            self.invalid(
                "`signature` takes a single region that comes later and declares no arguments",
                node.span,
            )
        return f.Signature(node.span, region, *own[:1], *fields, *own[1:])

    def _implied(self) -> Mapping[Field, ImpliedRegion]:
        return self.scope.ask.implied_regions(self.symbol)

    def _entries(self, node: tree.Directive) -> f.Element | None:
        slots = []
        for child in node.arguments or ():
            if (field := self.field(child)) is None:
                return None
            if field.role is not Role.ATTRIBUTE or field.arity is not Arity.ONE:
                self.invalid("`dictionary` takes attributes that are always there", child.span)
            self._claim(field, child.span)
            kind = field.kind
            enum = enum_for(kind.item, self.scope.world) if isinstance(kind, k.ListKind) else None
            spelling = EnumSpelling(enum, EnumStyle.BARE) if enum else None
            slots.append(f.Slot(child.span, field, spelling))
        if not slots:
            self.invalid("this directive is written `dictionary($a, $b)`", node.span)
        return f.Entries(node.span, tuple(slots)) if slots else None

    def _inline(self, node: tree.Directive) -> f.Element | None:
        inner = self.arguments(node, "$region")
        if not (region := inner and self.field(inner[0])):
            return None
        body = self.scope.ask.body(self.symbol)
        if (region.role, region.arity) != (Role.REGION, Arity.ONE):
            self.invalid("`inline` takes a single region", node.span)
        elif any(each.companion is region for each in self.having(Role.ARGUMENT)):
            self.invalid("an inline region has no arguments", node.span)
        elif not body.standard_trait("SingleBlockImplicitTerminator"):
            hint = "add `traits SingleBlockImplicitTerminator<yield>;`"
            self.invalid("an inline region needs an implicit terminator", node.span, hint)
        self._claim(region, node.span)
        return f.Slot(node.span, region, is_inline=True)

    def _payload(self, node: tree.Directive) -> f.Element | None:
        first, *rest = node.arguments or (None,)
        quiet = tuple(each.text for each in rest if isinstance(each, tree.Literal))
        if first is None or len(quiet) < len(rest):
            self.invalid("this directive is written `payload($region)`", node.span)
        region = self.field(first) if first else None
        if region is None:
            return None
        if not (region in (implied := self._implied()) and implied[region].has_payload):
            hint = f"add `default {region.name} = ...;`, with a call of `payload` in it"
            self.invalid(f"`{region.name}` is not a region with a payload", node.span, hint)
            return None
        self._claim(region, node.span)
        return f.Slot(node.span, region, payload=quiet)

    def _affine(self, node: tree.Directive) -> f.Element | None:
        shapes = ("$map", "$operands") if node.name.text == "affine" else ("$map",)
        fields = [self.field(child) for child in self.arguments(node, *shapes) or ()]
        map_, operands = (*fields, None, None)[:2]
        if map_ is None or None in fields:
            return None
        is_list = operands is None or (operands.role, operands.arity) == (
            Role.OPERAND,
            Arity.VARIADIC,
        )
        if str(map_.constraint.kind) != "#builtin.affine_map" or not is_list:
            more = ", and then a list of operands" if operands else ""
            self.invalid(f"`{node.name.text}` takes an `AffineMapAttr`{more}", node.span)
            return None
        for field in filter(None, fields):
            self._claim(field, node.span)
        return f.Affine(node.span, map_, operands)

    def claim_whole(self, part: f.Slot | f.Types) -> f.Slot | f.Types:
        if isinstance(part, f.Types):
            self._claim_types(part.target, part.span)
        else:
            self._claim(part.field, part.span)
        return part

    def derived_target(self, node: tree.Element) -> f.Slot | f.Types | None:
        if isinstance(node, tree.Directive):
            return self.argument(node, is_ref=False)
        field = self.field(node)
        return self.claim_whole(f.Slot(node.span, field)) if field else None

    def may_leave_out(self, field: Field, is_type: bool) -> bool:
        if is_type and field.arity is Arity.ONE:
            return field in self.default_types
        if is_type:
            return field.role is Role.RESULT
        return (
            not field.is_required or field.role is Role.REGION or isinstance(field.kind, k.ListKind)
        )

    def can_be_absent(self, element: f.Element) -> bool:
        match element:
            case f.Slot(_, field):
                is_list = field.role is Role.PARAMETER and isinstance(field.kind, k.ListKind)
                return not field.is_required or field.role is Role.REGION or is_list
            case f.Repeat():
                return True
            case f.Either() | f.Derived(target=f.Slot()):
                return any(self.can_be_absent(each) for each in f.flatten([element])[1:])
            case f.Types(_, Field() as field):
                return not field.is_required or field in self.default_types
            case f.Types(_, Role() as role):
                return not any(field.is_required for field in self.having(role))
            case f.FunctionalType(_, inputs, results):
                return self.can_be_absent(inputs) or self.can_be_absent(results)
            case f.Custom(_, _, arguments):
                return any(self.can_be_absent(a) for a in arguments if not isinstance(a, f.Ref))
            case (
                f.Literal() | f.Whitespace() | f.Every() | f.Types() | f.AttrDict() | f.PropDict()
                | f.Group() | f.Oilist() | f.Flag() | f.Params() | f.Dimensions() | f.SymbolName()
                | f.Signature() | f.CallType() | f.Affine() | f.Fragment() | f.When()
                | f.Derived() | f.Entries() | f.Infer()
            ):  # fmt: skip
                return False
        assert_never(element)

    def unwritten(self, node: tree.Custom) -> None:
        """That is no error: the op is left without a format."""

    def finish_group(self, group: f.Group) -> f.Group:
        """A unit attribute that anchors a group is spelled by the rest of that group."""
        anchor, part = group.anchor, group.otherwise if group.is_inverted else group.then
        opens_group = anchor is next(e for e in group.then if not isinstance(e, f.Whitespace))
        if not isinstance(anchor, f.Slot) or anchor.field.arity is not Arity.FLAG or opens_group:
            return group
        flag = f.Flag(anchor.span, anchor.field)
        part = tuple(flag if element is anchor else element for element in part)
        if group.is_inverted:
            return attrs.evolve(group, anchor=flag, otherwise=part)
        return attrs.evolve(group, anchor=flag, then=part)

    def oilist(self, node: tree.Oilist) -> f.Element | None:
        self.depth += 1
        clauses = [self.elements(clause) for clause in node.clauses]
        self.depth -= 1
        openers: set[str] = set()
        if self.is_sound:
            clauses = [
                _with_flag(clause) if self._is_valid_clause(clause, openers, node.span) else clause
                for clause in clauses
            ]
        return f.Oilist(node.span, tuple(clauses))

    def _is_valid_clause(self, clause: Sequence[f.Element], openers: set[str], span: Span) -> bool:
        if not clause or not isinstance(clause[0], f.Literal):
            self.invalid(
                "a clause of an `oilist` opens with a literal", clause[0].span if clause else span
            )
        elif clause[0].text in openers:
            self.invalid(f"two clauses open with `{clause[0].text}`", clause[0].span)
        elif not any(map(self.can_be_absent, f.flatten(clause))):
            hint = "give it a field that is optional, variadic or has a default"
            self.invalid("nothing in this clause tells whether to print it", clause[0].span, hint)
        else:
            openers.add(clause[0].text)
            return True
        return False

    def argument(self, node: tree.Element, is_ref: bool) -> f.Slot | f.Types | None:
        if isinstance(node, tree.Directive) and node.name.text == "type":
            inner = self.arguments(node, "$value")
            return self._types(inner[0], node.span, is_ref) if inner else None
        field = self.field(node)
        if field and (field.role is Role.ARGUMENT or field.arity is Arity.MIXED):
            self.invalid(
                f"a custom directive cannot take `{field.name}`; put it in the format itself",
                node.span,
            )
            return None
        if field and not is_ref:
            self._claim(field, node.span)
        return f.Slot(node.span, field) if field else None

    def argument_kinds(self, element: f.Slot | f.Types) -> list[Kind]:
        if isinstance(element, f.Types):
            field = element.target
            if isinstance(field, Field) and field.arity in (Arity.ONE, Arity.OPTIONAL):
                kind = field.constraint.kind
                return [kind if field.arity is Arity.ONE else k.optional(kind)]
            return [k.ListKind(field.constraint.kind if isinstance(field, Field) else k.ANY_TYPE)]
        field = element.field
        view = field.constraint.view
        is_one_way = view is not None and view.wrap is None and field.arity is not Arity.FLAG
        return [field.raw_kind] if is_one_way else [field.kind, field.raw_kind]


def _with_flag(clause: tuple[f.Element, ...]) -> tuple[f.Element, ...]:
    """A unit attribute that is alone in a clause is spelled by the clause's keyword."""
    match clause:
        case (opener, f.Slot(span, Field(arity=Arity.FLAG) as field)):
            return opener, f.Flag(span, field)
    return clause
