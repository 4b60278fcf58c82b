"""The trait `Bytecode`: how a type or attribute is stored, which follows from its parts' kinds."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping

from irdef.diagnostics import Code, Label
from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.definitions import Encoding, Field, Form, Function, Item
from irdef.model.kinds import Category, Kind, Scalar
from irdef.model.naming import member_name
from irdef.parser import tree

from .. import bodies
from ..expressions import terms
from ..scope import Scope
from ..symbols import Sort, Symbol
from .op_details import argument_of

_Parts = dict[str, tuple[str, Kind, Constraint]]  # by name, each with its name in Python
_SCALARS: dict[Kind, str] = {
    Scalar.SIZE: "size",
    Scalar.FLOAT: "float",
    Scalar.BOOL: "boolean",
    Scalar.STRING: "string",
    Scalar.BYTES: "blob",
}
_USAGE = (
    "write `Bytecode<CODE>`, and then any of `from(FUNCTION)`, `guarded(NAME)`, `without(NAME)`"
)


def encodings_of(symbol: Symbol, body: bodies.Body) -> Iterator[Encoding]:
    for use in body.traits.values():
        if use.symbol.full_name == "Bytecode":
            packed, outer = argument_of(use)
            nodes = packed.items if isinstance(packed, tree.ListOf) else ()
            if nodes and (encoding := _encoding(symbol, nodes, outer)):
                yield encoding


def _encoding(symbol: Symbol, nodes: tuple[tree.Expr, ...], scope: Scope) -> Encoding | None:
    code = scope.follow(nodes[0])[0]
    if not (isinstance(code, tree.Constant) and type(code.value) is int and code.value < 2**64):
        scope.error(Code.WRONG_KIND, "a code is a number of 64 bits", nodes[0].span, help=_USAGE)
        return None
    options: dict[str, list[tree.Name]] = {"from": [], "guarded": [], "without": []}
    for node in nodes[1:]:
        match node:
            case tree.Call(_, tree.Name(_, word), (tree.Name() as name,), ()) if word in options:
                options[word].append(name)
            case _:
                scope.error(Code.WRONG_KIND, "`Bytecode` cannot take this", node.span, help=_USAGE)
    fields = symbol.ask.fields(symbol)
    parts: _Parts = {f.name: (f.python_name, f.raw_kind, f.constraint) for f in fields.values()}
    decoder: Function | None = None
    for name in options["from"][-1:]:
        if not (found := _decoder(symbol, name, scope)):
            return None
        (decoder, parts), fields = found, {}
    for name in (*options["guarded"], *options["without"]):
        if name.text not in parts:
            scope.error(Code.UNKNOWN_NAME, f"there is no parameter `{name.text}`", name.span)
            return None
        if name.text in fields:
            scope.refer(name.span, fields[name.text])
    for name in options["without"]:
        _leave_out(name, parts, fields, scope)
    guarded = {name.text for name in options["guarded"]}
    forms: dict[str, Form] = {}
    for text, (python_name, kind, constraint) in parts.items():
        form = (_guarded if text in guarded else _form)(kind, _is_unsigned(constraint))
        if form is not None:
            forms[python_name] = form
        elif kind is not Scalar.UNKNOWN:
            message = f"bytecode has no {'guarded ' * (text in guarded)}form for `{text}`, a {kind}"
            hint = "use `from` with a function whose parameters are simpler"
            scope.error(Code.WRONG_KIND, message, nodes[0].span, help=hint)
    return Encoding(code.value, forms, decoder, nodes[0].span)


def _decoder(owner: Symbol, name: tree.Name, scope: Scope) -> tuple[Function, _Parts] | None:
    symbol = scope.find(name, Sort.FUNCTION)
    if symbol is None or (function := scope.ask.function(symbol)) is None:
        return None
    if function.body is None or not k.fits(function.returns, k.Instance((owner.ask.ref(owner),))):
        message = f"`{name.text}` must have a body that gives a `{owner.ask.ref(owner)}`"
        scope.error(Code.WRONG_KIND, message, name.span)
        return None
    parts: _Parts = {}
    for node in symbol.declaration.parameters or ():
        constraint = terms.constraint(node.term, Scope(symbol.module))
        parts[node.name.text] = member_name(node.name.text), constraint.kind, constraint
    return function, parts


def _leave_out(name: tree.Name, parts: _Parts, fields: Mapping[str, Field], scope: Scope) -> None:
    if name.text not in fields or fields[name.text].is_required:
        message = "only a parameter that is optional or has a default can be left out"
        scope.error(Code.WRONG_KIND, message, name.span)
    parts.pop(name.text, None)


def _is_unsigned(constraint: Constraint) -> bool:
    parts = (node.constraint for node in e.walk(constraint.test) if isinstance(node, e.Satisfies))
    return bool(re.search(r"\bUInt<", constraint.text)) or any(map(_is_unsigned, parts))


def _form(kind: Kind, is_unsigned: bool) -> Form | None:
    match kind:
        case Scalar.INT:
            return "unsigned" if is_unsigned else "signed"
        case k.Instance() if k.is_enum(kind):
            return kind.sole
        case k.Instance() if kind.category in (Category.TYPE, Category.ATTRIBUTE):
            return str(kind.category.value)
        case k.ListKind(item):
            inner = _form(item, is_unsigned)
            return None if inner is None else ("list", inner)
        case k.OptionalKind(item):
            inner = _form(item, is_unsigned)
            if isinstance(inner, k.ClassRef):
                return "optional", inner
            return f"optional {inner}" if inner in ("attribute", "unsigned") else None
    return _SCALARS.get(kind)


def _guarded(kind: Kind, is_unsigned: bool) -> Form | None:
    inner: Form | None = None
    if isinstance(kind, k.OptionalKind) and not isinstance(kind.item, k.ListKind):
        inner = _form(kind.item, is_unsigned)
    elif isinstance(kind, k.ListKind):
        holds_attributes = k.category_of(kind.item) is Category.ATTRIBUTE
        inner = ("list", "optional attribute") if holds_attributes else _form(kind, is_unsigned)
    return None if inner is None else ("guarded", inner)


def check_codes(items: tuple[Item, ...], scope: Scope) -> None:
    seen: dict[int, Encoding] = {}
    for encoding in (each for item in items for each in item.encodings):
        if (first := seen.setdefault(encoding.code, encoding)) is not encoding:
            message, see = f"the code {first.code} is taken", [Label(first.span, "first used here")]
            scope.error(Code.DUPLICATE_NAME, message, encoding.span, see=see, help="use another")
