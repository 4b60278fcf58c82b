"""Calls of functions and methods."""

from __future__ import annotations

from collections.abc import Sequence

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import counted, suggest
from irdef.model import expr as e
from irdef.model.definitions import Function
from irdef.model.expr import Expr
from irdef.model.kinds import Scalar
from irdef.parser import tree

from ..scope import Scope
from ..symbols import Sort, Symbol
from . import building, checking, construction, intrinsics, members


def check_call(node: tree.Call, scope: Scope) -> Expr:
    callee = node.callee
    if isinstance(callee, tree.SigilName):
        return construction.check_construction(
            callee, node.arguments, node.keywords, node.span, scope
        )
    # Functions have names of their own, so a field called `rank` does not hide `rank(...)`.
    path = callee.text if isinstance(callee, tree.Name) else members.global_path(callee, scope)
    symbol = scope.module.find(Sort.FUNCTION, path) if path else None
    if isinstance(callee, tree.Name) and scope.this and not scope.in_trait:
        is_taken = symbol.module is not scope.world.library if symbol else False
        is_taken |= callee.text in intrinsics.INTRINSICS
        if not is_taken and members.has_member(scope.this.kind, callee.text, scope):
            return _method_call(scope.this, callee, node, scope)
    if symbol:
        scope.refer(callee.span, symbol)
        if cycle := scope.ask.function.cycle(symbol):
            return _recursion(cycle, node, scope)
        function = scope.ask.function(symbol)
        arguments = _arguments(function, node, scope) if function else None
        if function is None or arguments is None:
            return e.UNKNOWN
        if function.makes_ops and not building.may_build(f"`{path}` makes ops", node.span, scope):
            return e.UNKNOWN
        return e.Call(function.returns, function, arguments)
    if path in intrinsics.INTRINSICS and path:
        if path == "payload" and not building.may_build("this makes an op", node.span, scope):
            return e.UNKNOWN
        return intrinsics.check_intrinsic(path, node, scope)
    if op := path and scope.module.find(Sort.OP, path):
        return building.check_build(op, node, scope)
    if isinstance(callee, tree.Member):
        return _method_call(checking.check(callee.base, scope), callee.name, node, scope)
    if isinstance(callee, tree.Name):
        scope.report_unknown(callee, Sort.FUNCTION, also=intrinsics.INTRINSICS)
    else:
        scope.error(Code.WRONG_KIND, "only a function or a method can be called", callee.span)
    return e.UNKNOWN


def _recursion(cycle: Sequence[Symbol], node: tree.Call, scope: Scope) -> Expr:
    """The call that closes a cycle of functions. It calls the last of them."""
    for symbol in cycle:
        if symbol.declaration.returns is None:
            message = f"`{symbol.name.text}` is recursive, so it must say what it returns"
            scope.error(Code.CYCLE, message, symbol.name.span, help="add `-> kind` before the `=`")
            return e.UNKNOWN
    callee = cycle[-1]
    signature = scope.ask.signature(callee)
    arguments = _arguments(signature, node, scope)
    if arguments is None:
        return e.UNKNOWN
    forward = scope.world.forwards.setdefault(callee, e.Forward(callee.name.text))
    return e.Recursion(signature.returns, forward, arguments)


def _method_call(base: Expr, name: tree.Name, node: tree.Call, scope: Scope) -> Expr:
    if standard := intrinsics.check_method(base, name.text, node, scope):
        return standard
    if not members.has_member(base.kind, name.text, scope):
        base_span = node.callee.base.span if isinstance(node.callee, tree.Member) else name.span
        found = members.member_of(base, name, base_span, scope)
        if found != e.UNKNOWN:
            _report_not_callable(name, scope)
        return e.UNKNOWN
    candidates = members.declared_members(base.kind, name.text, scope)
    for candidate in candidates:
        scope.refer(name.span, candidate)
    if None in candidates:
        return e.UNKNOWN
    methods = [m for m in candidates if isinstance(m, Function) and not m.is_property]
    if len(methods) < len(candidates):
        _report_not_callable(name, scope)
        return e.UNKNOWN
    if len({(method.parameters, method.returns) for method in methods}) > 1:
        message = f"`{name.text}` has a different signature in each of `{base.kind}`"
        scope.error(
            Code.TYPE_MISMATCH, message, name.span, help="test which it is first, with `is`"
        )
        return e.UNKNOWN
    arguments = _arguments(methods[0], node, scope)
    if arguments is None:
        return e.UNKNOWN
    return e.Member(methods[0].returns, base, methods[0].python_name, arguments)


def _report_not_callable(name: tree.Name, scope: Scope) -> None:
    message = f"`{name.text}` is not a method"
    scope.error(Code.WRONG_KIND, message, name.span, help="leave out the parentheses")


def _arguments(function: Function, node: tree.Call, scope: Scope) -> tuple[Expr, ...] | None:
    names = [parameter.name for parameter in function.parameters]
    given = dict(zip(names, node.arguments, strict=False))
    for keyword in node.keywords:
        key = keyword.name
        if key.text not in names:
            message = f"`{function.name}` has no parameter named `{key.text}`"
            scope.error(
                Code.UNKNOWN_NAME, message, key.span, fix=suggest(key.span, key.text, names)
            )
            return None
        scope.refer(key.span, (function, key.text))
        given[key.text] = keyword.value
    count = len(node.arguments) + len(node.keywords)
    if count != len(names) or len(given) != len(names):
        report_count(function.name, names, node, scope, [Label(function.span, "declared here")])
        return None
    return tuple(checking.expect(given[p.name], scope, p.kind) for p in function.parameters)


def report_count(
    name: str, parameters: Sequence[str], node: tree.Call, scope: Scope, see: Sequence[Label] = ()
) -> None:
    count = len(node.arguments) + len(node.keywords)
    scope.error(
        Code.WRONG_ARGUMENTS,
        f"`{name}({', '.join(parameters)})` is given {counted(count, 'argument')}",
        node.span,
        see=see,
        help="give one value for each parameter",
    )


def check_lookup(node: tree.Expr, symbol: Symbol, name: Span, scope: Scope) -> Expr:
    """`(a, b) in Table`"""
    table = scope.ask.table(symbol)
    cells = node.items if isinstance(node, tree.TupleOf) else (node,)
    if table is None:
        return e.UNKNOWN
    declared = [Label(table.span, "the table is declared here")]
    if len(cells) != len(table.columns):
        message = f"`{table.name}` has {counted(len(table.columns), 'column')}, not {len(cells)}"
        scope.error(Code.WRONG_ARGUMENTS, message, node.span, see=declared)
        return e.UNKNOWN
    if not scope.is_validating and any(row.profiles for row in table.rows):
        scope.error(
            Code.MISPLACED,
            f"`{table.name}` depends on profiles, and only `validate` knows which are on",
            name,
            see=declared,
            help="use the table in a `validate` rule",
        )
    pairs = zip(cells, table.function.parameters, strict=True)
    arguments = tuple(checking.expect(cell, scope, column.kind) for cell, column in pairs)
    return e.Call(Scalar.BOOL, table.function, arguments)
