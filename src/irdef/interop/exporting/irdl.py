"""A dialect, after those that it imports, as one IRDL file."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Sequence

from irdef.model import expr as e
from irdef.model import format as f
from irdef.model.constraint import Arity, ItemSpelling
from irdef.model.definitions import Concrete, Dialect, Field, Item, Op, Phase, Role, Rule, Segments
from irdef.model.naming import snake_case
from irdef.model.recursion import room_to_recurse

from .catalog import conjuncts, items_of, tied_fields, values_of
from .irdl_constraints import ANYTHING, Body, Shape, Shapes, both, is_valid_name, symbol
from .losses import Export, InexpressibleError, Losses
from .tablegen import comment, mnemonic

_NAMING = "IRDL takes only lower-case letters, digits and single underscores, and none first"
_ARITIES = {Arity.ONE: "", Arity.OPTIONAL: "optional "}


def to_irdl(dialect: Dialect) -> Export:
    """Raises `InexpressibleError` if IRDL cannot name the dialect."""
    if not is_valid_name(dialect.name):
        raise InexpressibleError(f"cannot export a dialect named `{dialect.name}`: {_NAMING}")
    # MLIR has the bundled ones already.
    dialects = [
        each
        for each in dialect.with_imports()
        if each is dialect or (not each.is_bundled and is_valid_name(each.name))
    ]
    # A type and an attribute cannot share a name. The type keeps it.
    by_name = {i.ref.name: i.ref for each in dialects for i in (*each.attributes, *each.types)}
    defined = [r for r in by_name.values() if is_valid_name(mnemonic(r)) and not r.is_builtin]
    writer = _Writer(Shapes(items_of(dialect), defined))
    with room_to_recurse():
        parts = [writer.dialect(each) for each in dialects]
    header = comment(f"Exported by irdef from {dialect.path.name}.")
    return writer.losses.export("\n\n".join([*header, *parts]) + "\n")


def _nested(head: str, doc: str, lines: Iterable[str]) -> str:
    inside = textwrap.indent("".join(f"{line}\n" for line in lines), "  ")
    return "\n".join([*comment(doc), f"{head} {{\n{inside}}}"])


def _names(fields: Sequence[Field]) -> dict[Field, str]:
    """The names of values, regions and parameters are not in the IR, so they may change."""
    names: dict[Field, str] = {}
    for field in fields:
        name = re.sub("[^a-z0-9]+", "_", snake_case(field.name)).strip("_") or "unnamed"
        while name in names.values():
            name += "_2"
        names[field] = name
    return names


class _Writer:
    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self.losses = Losses()

    def dialect(self, dialect: Dialect) -> str:
        self.losses.add_dialect_parts(dialect)
        for interface in dialect.interfaces:
            self.losses.add(interface.span, f"the interface `{interface.ref.name}` is left out")
        definitions = []
        symbols: dict[str, Concrete] = {}
        every: list[Item | Op] = [*dialect.types, *dialect.attributes, *dialect.ops]
        for each in every:
            name = mnemonic(each.ref)
            if not is_valid_name(name):
                self.losses.add(each.span, f"`{each.ref}` is left out: {_NAMING}")
            elif (first := symbols.setdefault(name, each)) is not each:
                message = f"`{each.ref}` is left out: IRDL cannot give it the name of `{first.ref}`"
                self.losses.add(each.span, message)
            else:
                self.losses.add_python_parts(each)
                definitions.append(self._op(each) if isinstance(each, Op) else self._item(each))
        return _nested(f"irdl.dialect {symbol(dialect.name)}", dialect.doc, definitions)

    def _shape(self, field: Field) -> Shape:
        of = self._shapes.of_parameter if field.role is Role.PARAMETER else self._shapes.of
        shape = of(field.constraint)
        if not shape.is_exact:
            message = f"IRDL cannot say `{field.constraint.text}`, so `{field.name}` admits more"
            self.losses.add(field.span, message)
        return shape

    def _lose_rule(self, rule: Rule, owner: Concrete) -> None:
        self.losses.add(rule.span, f"IRDL cannot say `{rule.description}`, a rule of `{owner.ref}`")

    def _item(self, item: Item) -> str:
        body, names = Body(), _names(item.fields)
        listed = [f"{names[field]}: {body.variable(self._shape(field))}" for field in item.fields]
        if listed:
            body.lines.append(f"irdl.parameters({', '.join(listed)})")
        for rule in item.rules:
            self._lose_rule(rule, item)
        if not _has_plain_syntax(item):
            message = f"IRDL has no formats: `{item.ref}` takes all its parameters as attributes"
            self.losses.add(item.format.span if item.format else item.span, f"{message}, `<a, b>`")
        for interface in item.interfaces:
            if interface.home:
                self.losses.add(item.span, f"`{item.ref}` no longer implements `{interface.name}`")
        if item.alias:
            self.losses.add(item.span, f"the alias of `{item.ref}` is left out")
        head = f"irdl.{item.ref.category.value} {symbol(mnemonic(item.ref))}"
        return _nested(head, item.doc, body.lines)

    def _op(self, op: Op) -> str:
        body = Body()
        names = _names([*values_of(op), *op.having(Role.REGION)])
        variables = self._value_variables(op, body)
        attributes = [
            f'"{field.name}" = {body.variable(self._shape(field))}'
            for field in op.having(Role.ATTRIBUTE)
            if field.is_required
        ]
        regions = [f"{names[r]}: {self._region(r, body)}" for r in op.having(Role.REGION)]
        for role in (Role.OPERAND, Role.RESULT):
            listed = [
                f"{names[field]}: {_ARITIES.get(field.arity, 'variadic ')}{variables[field]}"
                for field in op.having(role)
            ]
            if listed:
                body.lines.append(f"irdl.{role.value}s({', '.join(listed)})")
        if attributes:
            body.lines.append(f"irdl.attributes {{{', '.join(attributes)}}}")
        if regions:
            body.lines.append(f"irdl.regions({', '.join(regions)})")
        self._report_losses(op)
        return _nested(f"irdl.operation {symbol(mnemonic(op.ref))}", op.doc, body.lines)

    def _value_variables(self, op: Op, body: Body) -> dict[Field, str]:
        """Values of one type share a variable."""
        groups = {field: [field] for field in values_of(op)}
        tied: set[Field] = set()
        for rule in op.rules:
            is_checked = rule.phase is not Phase.VALIDATE
            ties = [tied_fields(part) if is_checked else [] for part in conjuncts(rule.condition)]
            for fields in ties:
                tied.update(fields)
                merged = list(dict.fromkeys(each for field in fields for each in groups[field]))
                groups.update(dict.fromkeys(merged, merged))
            if not all(ties):
                self._lose_rule(rule, op)
        variables: dict[Field, str] = {}
        for field, group in groups.items():
            if field not in variables:
                shape = ANYTHING
                for member in group:
                    shape = both(shape, self._shape(member))
                variables.update(dict.fromkeys(group, body.variable(shape)))
            if field.arity not in _ARITIES and field not in tied and not field.constraint.fixed:
                message = f"IRDL gives all the values of `{field.name}` one type"
                self.losses.add(field.span, f"{message}, so it refuses some valid IR")
        return variables

    def _region(self, region: Field, body: Body) -> str:
        if region.arity is not Arity.ONE:
            message = f"IRDL has no variadic regions, so `{region.name}` is exactly one"
            self.losses.add(region.span, message)
        match conjuncts(region.constraint.test):
            case (e.IsA(),):
                pass
            case (
                e.Satisfies(constraint=base),
                e.Compare(_, "==", e.Intrinsic(_, _, (e.Intrinsic(_, e.Primitive.BLOCKS),)), size),
            ) if isinstance(base.test, e.IsA) and isinstance(size, e.Const) and size.value:
                return body.define(f"region with size {size.value}")
            case _:
                text = region.constraint.text
                self.losses.add(
                    region.span, f"IRDL cannot say `{text}`, so `{region.name}` admits more"
                )
        return body.define("region")

    def _report_losses(self, op: Op) -> None:
        name, add = op.ref.name, self.losses.add
        if op.format:
            add(op.format.span, f"IRDL has no formats, so `{name}` has only the generic form")
        with_rules = {(rule.trait or "").partition("<")[0] for rule in op.rules}
        unsaid = [each for each in op.traits if each.rpartition(".")[2] not in with_rules]
        unsaid += (each.name for each in op.interfaces if each.home)
        if unsaid:
            add(op.span, f"IRDL has no traits or interfaces, so `{name}` loses {', '.join(unsaid)}")
        if op.effects or op.result_names:
            add(op.span, f"IRDL cannot say the effects or the result names of `{name}`")
        for field in op.fields:
            if field.role is Role.ATTRIBUTE and not field.is_required:
                add(
                    field.span, f"IRDL has no optional attributes, so `{field.name}` is not checked"
                )
            elif field.role is Role.SUCCESSOR:
                add(field.span, f"IRDL has no successors, so `{field.name}` is left out")
            elif field.arity in (Arity.GROUPS, Arity.MIXED):
                add(field.span, f"IRDL does not check `{field.name}` against its integers")
        for role, segments in op.segments.items():
            if segments is Segments.EQUAL:
                add(op.span, f"under IRDL, `{name}` needs `{role.value}SegmentSizes`")


def _has_plain_syntax(item: Item) -> bool:
    """Whether IRDL's `<a, b>` is the syntax that the type or attribute has anyway."""
    if item.format is None:
        return False
    words = []
    for element in f.flatten(item.format.elements):
        if isinstance(element, f.Params) and not element.is_struct:
            return len(item.format.elements) == 3 and all(map(_is_in_full, element.slots))
        is_full = isinstance(element, f.Slot) and _is_in_full(element)
        text = element.text if isinstance(element, f.Literal) else "?"
        words.append(element.field.name if isinstance(element, f.Slot) and is_full else text)
    names = ",".join(field.name for field in item.fields)
    return "".join(words) == (f"<{names}>" if names else "")


def _is_in_full(slot: f.Slot) -> bool:
    return isinstance(slot.spelling, ItemSpelling) and not slot.spelling.stripped
