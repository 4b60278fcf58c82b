"""`base.name`: the parameters, fields and methods of whatever an expression gives."""

from __future__ import annotations

from irdef.diagnostics import Code, Span
from irdef.diagnostics.phrases import one_line, suggest
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.definitions import Field, Function
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import ClassRef, Kind, Scalar
from irdef.model.subjects import field_ref
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Symbol, World
from .coercion import describe

_VALUES = k.ListKind(k.ANY_VALUE)
_OP_PARTS: dict[str, Kind] = {
    "operands": _VALUES,
    "results": _VALUES,
    "regions": k.ListKind(Scalar.REGION),
    "successors": k.ListKind(Scalar.BLOCK),
    "name": Scalar.STRING,
}
# Members that are plainly Python attributes. The others are primitives.
_PLAIN: dict[Kind, dict[str, Kind]] = {
    k.ANY_OP: _OP_PARTS,
    Scalar.REGION: {"arguments": _VALUES},
    # Unlike `terminator`, `last` is read before it is verified.
    Scalar.BLOCK: {"arguments": _VALUES, "last": k.optional(k.ANY_OP)},
}
_PRIMITIVES = [each for each in Primitive if each.value.spelling.startswith(".")]


def op_part(op: Expr, name: str) -> Expr:
    return e.Member(_OP_PARTS[name], op, name)


def dotted(node: tree.Expr) -> str | None:
    """The text of `a.b.c`, if that is all that the node is."""
    if isinstance(node, tree.Member) and (head := dotted(node.base)):
        return f"{head}.{node.name.text}"
    return node.text if isinstance(node, tree.Name) else None


def global_path(node: tree.Expr, scope: Scope) -> str | None:
    """The dotted text of a node that does not start from a field or a variable."""
    path = dotted(node)
    head = path and path.split(".")[0]
    is_local = head in scope.variables or head in scope.generics or head in scope.fields
    return None if is_local else path


def _fixed(kind: Kind) -> dict[str, Kind | Primitive]:
    """The members that the language gives to all of a kind."""
    plain = _PLAIN.get(k.ANY_OP if k.category_of(kind) is k.Category.OP else kind, {})
    fitting = (each for each in _PRIMITIVES if k.fits(kind, each.value.takes[0]))
    return {**plain, **{each.value.spelling[1:]: each for each in fitting}}


def _with_bodies(ref: ClassRef, world: World) -> list[Symbol]:
    """A class's definition, then those of its interfaces in Python's order of look-up."""
    symbols = (world.classes.get(each) for each in (ref, *ref.interfaces))
    return [s for s in symbols if s and isinstance(s.declaration, tree.Definition)]


def _member(ref: ClassRef, name: str, world: World) -> Field | Function | None:
    """None if the member has errors."""
    ask = world.ask
    for symbol in _with_bodies(ref, world):
        if name in (own := ask.members(symbol)):
            return ask.fields(symbol).get(name) if own[name] else ask.method(symbol, name)
    return None


def _declared_names(kind: Kind, scope: Scope) -> list[str]:
    if not isinstance(kind, k.Instance):
        return []
    first, *others = (
        [name for symbol in _with_bodies(ref, scope.world) for name in scope.ask.members(symbol)]
        for ref in kind.classes
    )
    return [name for name in first if all(name in other for other in others)]


def has_member(kind: Kind, name: str, scope: Scope) -> bool:
    return name in _declared_names(kind, scope)


def declared_members(kind: Kind, name: str, scope: Scope) -> list[Field | Function | None]:
    refs = kind.classes if isinstance(kind, k.Instance) else ()
    return [_member(ref, name, scope.world) for ref in refs]


def member_of(base: Expr, name: tree.Name, base_span: Span, scope: Scope) -> Expr:
    if base.kind in (Scalar.UNKNOWN, Scalar.NEVER):
        return e.UNKNOWN
    if name.text == "type" and isinstance(base.kind, k.ValueKind):
        return fold.type_of(base)
    if name.text == "target" and (target := _symbol_target(base, scope)):
        return target
    if isinstance(base, e.This) and name.text in scope.fields:
        scope.refer(name.span, scope.fields[name.text])
        return field_ref(scope.fields[name.text])
    if has_member(base.kind, name.text, scope):
        return _declared(base, name, scope)
    found = _fixed(base.kind).get(name.text)
    if isinstance(found, Primitive):
        return e.Intrinsic(found.value.gives, found, (base,))
    if found:
        return e.Member(found, base, name.text)
    _report_missing(base, name, one_line(base_span), scope)
    return e.UNKNOWN


def _symbol_target(base: Expr, scope: Scope) -> Expr | None:
    reference = e.bare(base)
    if not isinstance(reference, e.FieldRef) or base.kind is not Scalar.STRING:
        return None
    target = reference.field.constraint.target
    if target is None or scope.this is None:
        return None
    return e.Narrow(target.kind, e.Intrinsic(k.ANY_OP, Primitive.LOOKUP, (scope.this, base)))


def _declared(base: Expr, name: tree.Name, scope: Scope) -> Expr:
    kind: Kind | None = Scalar.NEVER
    python_name, members = name.text, declared_members(base.kind, name.text, scope)
    for member in members:
        scope.refer(name.span, member)
        if member is None:
            return e.UNKNOWN
        if isinstance(member, Function) and not member.is_property:
            message = f"`{name.text}` is a method: call it, as in `{name.text}(...)`"
            scope.error(Code.WRONG_KIND, message, name.span)
            return e.UNKNOWN
        python_name = member.python_name
        kind = kind and k.join(kind, member.kind if isinstance(member, Field) else member.returns)
    if kind is None:
        message = f"`{name.text}` is of a different kind in each of `{base.kind}`"
        scope.error(
            Code.TYPE_MISMATCH, message, name.span, help="test which it is first, with `is`"
        )
        return e.UNKNOWN
    is_computed = any(isinstance(member, Function) for member in members)
    return e.Member(kind, base, python_name, is_computed=is_computed)


def _report_missing(base: Expr, name: tree.Name, text: str, scope: Scope) -> None:
    kind, hint = base.kind, None
    known = [*_declared_names(kind, scope), *_fixed(kind)]
    known += ["type"] if isinstance(kind, k.ValueKind) else []
    scope.offer(name.span, "field", known)
    refs = kind.classes if isinstance(kind, k.Instance) else ()
    if not all(scope.ask.body(s).is_whole for ref in refs for s in _with_bodies(ref, scope.world)):
        return
    if isinstance(kind, k.OptionalKind):
        hint = f"it may be absent: guard this with `{text} is None or ...`"
    elif isinstance(kind, k.ListKind) and name.text == "type":
        hint = f"their types are `types({text})`"
    elif isinstance(kind, k.ValueKind):
        hint = f"what a value is comes from its type: `{text}.type`"
    elif isinstance(kind, k.Instance) and (k.is_abstract(kind) or not kind.sole):
        hint = f"first make sure of what it is, with a narrower constraint or `{text} is ...`"
    scope.error(
        Code.UNKNOWN_NAME,
        f"`{text}` is {describe(kind)}, which has no `{name.text}`",
        name.span,
        help=hint,
        fix=suggest(name.span, name.text, known),
    )
