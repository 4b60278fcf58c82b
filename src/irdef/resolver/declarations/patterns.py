"""Rewrite patterns: `source -> replacement if condition`."""

from __future__ import annotations

from collections.abc import Iterator

from irdef.diagnostics import Code, Label, Span
from irdef.diagnostics.phrases import counted, listing, suggest
from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Arity
from irdef.model.definitions import Field, Op, Role
from irdef.model.expr import Expr
from irdef.model.kinds import Kind, Scalar
from irdef.model.naming import snake_case
from irdef.model.patterns import Build, Dropped, Guard, Pattern, Producer, Step, expressions_of
from irdef.model.primitives import Primitive
from irdef.parser import tree

from ..expressions import checking, combinators, members, names, narrowing
from ..expressions.coercion import coerce
from ..scope import Scope
from ..symbols import Module, Sort
from .pattern_floats import Floats, are_floats, stored, telling_zeros_apart

Values = tuple[Expr, ...]

_VALUES = k.ListKind(k.ANY_VALUE)
_FLOATS = k.ListKind(Scalar.FLOAT)


def patterns_of(module: Module) -> tuple[Pattern, ...]:
    found = (_Resolver(module).pattern(each.declaration) for each in module.declared(Sort.PATTERN))
    return tuple(filter(None, found))


class _Resolver:
    """A name that the source binds stands for the path to its field, such as `op.lhs`."""

    def __init__(self, module: Module) -> None:
        self.scope = Scope(module)
        self.steps: list[Step] = []
        self.floats = Floats()
        # Each attribute, with the expressions of which any shows that it is not dropped.
        self.attributes: dict[Dropped, set[Expr]] = {}

    def pattern(self, node: tree.Pattern) -> Pattern | None:
        self.scope.check_distinct("group", node.groups)
        benefit = node.benefit.value if node.benefit else 1
        if node.benefit and not isinstance(benefit, int):
            self.scope.error(Code.INVALID_VALUE, "a benefit is a whole number", node.benefit.span)
            return None
        source = node.source.value if isinstance(node.source, tree.Bind) else node.source
        if not isinstance(source, tree.Call):
            message = "a pattern starts with an op and its arguments, as in `add(x, y)`"
            is_not = isinstance(source, tree.Unary) and source.operator == "not"
            advice = "write an op named `not` with its dialect: `name.not(x)`" if is_not else None
            self.scope.error(Code.WRONG_KIND, message, source.span, help=advice)
            return None
        op = self._op(source)
        if op is None:
            return None
        root = e.Variable(k.Instance((op.ref,)), "op#")
        if isinstance(node.source, tree.Bind):
            self._bind(node.source.name, _results(op, root))
        self._match_op(source, op, root, ())
        if node.condition:
            self._guard(telling_zeros_apart(checking.condition(node.condition, self.scope)))
        replacement = self._replacement(node.replacement, op, root)
        groups = tuple(group.text for group in node.groups)
        return Pattern(
            node.name.text, groups, int(benefit), root, op.ref, self._exact_steps(replacement),
            replacement, self._dropped(replacement), node.name.span, node.doc,
        )  # fmt: skip

    def _exact_steps(self, replacement: Expr) -> tuple[Step, ...]:
        """There is no match if a float that the pattern reads is not all of its attribute."""
        steps: list[Step] = []
        for step in [*self.steps, None]:
            computed = expressions_of(step) if step else (replacement,)
            for read in (part for each in computed for part in e.walk(each)):
                guard = Guard(self.floats.exactness(read))
                steps += [guard] if guard.condition != e.TRUE and guard not in steps else []
            steps += [step] if step else []
        return tuple(steps)

    def _dropped(self, replacement: Expr) -> tuple[Dropped, ...]:
        made = [x for step in self.steps if isinstance(step, Build) for x in expressions_of(step)]
        tested = [step.condition for step in self.steps if isinstance(step, Guard)]
        used = {part for each in (*made, replacement) for part in _used_whole(each)}
        used |= {x for each in tested for x in e.walk(each) if not k.meet(x.kind, k.ANY_VALUE)}
        return tuple(each for each, signs in self.attributes.items() if used.isdisjoint(signs))

    def _op(self, call: tree.Call) -> Op | None:
        name = tree.Name(call.callee.span, members.dotted(call.callee) or call.callee.span.text)
        symbol = self.scope.find(name, Sort.OP)
        return self.scope.ask.op(symbol) if symbol else None

    def _names_op(self, node: tree.Expr, wanted: Kind) -> bool:
        """Where a value belongs, a call means an op, unless it names a function and no op."""
        if not isinstance(node, tree.Call) or not k.meet(wanted, k.ANY_VALUE):
            return False
        path, module = members.global_path(node.callee, self.scope), self.scope.module
        return bool(path and (module.find(Sort.OP, path) or not module.find(Sort.FUNCTION, path)))

    def _variable(self, op: Op) -> e.Variable:
        stem = snake_case(op.ref.python_name)
        return e.Variable(k.Instance((op.ref,)), f"{stem}#{len(self.steps)}")

    def _guard(self, condition: Expr) -> None:
        if condition != e.TRUE:
            self.steps.append(Guard(condition))
            self.scope = narrowing.assuming(self.scope, condition)

    def _bind(self, name: tree.Name, value: Expr) -> None:
        if name.text in self.scope.variables:
            self._equate(value, name)
        elif name.text != "_":
            variables = {**self.scope.variables, name.text: value}
            self.scope = self.scope.naming([name]).but(variables=variables)

    def _equate(self, subject: Expr, node: tree.Expr) -> None:
        scope = self.scope.but(variables={**self.scope.variables, "#": subject})
        comparison = tree.Compare(node.span, (tree.Name(node.span, "#"), node), ("==",))
        match checking.condition(comparison, scope):
            case e.Compare(_, "==", left, right) if are_floats(left, right):
                self._guard(self.floats.equal(left, right))
            case condition:
                self._guard(condition)

    def _match_op(self, call: tree.Call, op: Op, variable: e.Variable, via: Values) -> None:
        """`via` has the values that lead from the outermost op to this one."""
        arguments = list(self._arguments(call, op))
        ignored = [f for f, node in arguments if isinstance(node, tree.Name) and node.text == "_"]
        for each in op.having(Role.ATTRIBUTE):
            accessor = e.Member(each.kind, variable, each.python_name)
            self.floats.add(accessor, variable, each)
            if _is_argument(op, each) and each not in ignored:
                dropped = Dropped(op.ref, each.name, call.callee.span)
                self.attributes[dropped] = {accessor, stored(variable, each), *via}
        for field, node in arguments:
            if field is None:
                self._match(node, e.UNKNOWN)
                continue
            subject: Expr = e.Member(field.kind, variable, field.python_name)
            if field.role is Role.RESULT:
                is_one = field.arity is Arity.ONE
                subject = fold.type_of(subject) if is_one else fold.types_of(fold.listed(subject))
            self._match(node, subject, via)

    def _match(self, node: tree.Expr, subject: Expr, via: Values = ()) -> None:
        if isinstance(node, tree.Bind):
            self._bind(node.name, subject)
            self._match(node.value, subject, via)
        elif isinstance(node, tree.Name) and not self._is_constant(node, subject.kind):
            self._bind(node, subject)
        elif subject.kind in (_FLOATS, k.optional(_FLOATS)) and _binds_nothing(node):
            self._guard(self.floats.equal(subject, checking.expect(node, self.scope, _FLOATS)))
        elif isinstance(node, tree.ListOf) and isinstance(subject.kind, k.ListKind):
            length = e.Intrinsic(Scalar.INT, Primitive.LEN, (subject,))
            self._guard(fold.compare("==", length, e.Const(Scalar.INT, len(node.items))))
            for index, item in enumerate(node.items):
                self._match(item, e.Index(subject.kind.item, subject, fold.integer(index)), via)
        elif isinstance(node, tree.Call) and self._names_op(node, subject.kind):
            self._match_producer(node, subject, via)
        else:
            self._equate(subject, node)

    def _is_constant(self, name: tree.Name, kind: Kind) -> bool:
        """Whether a name is a case, a type or the like that a field of this kind could be."""
        found = (
            None if name.text in self.scope.variables else names.find(name.text, self.scope, kind)
        )
        is_word = name.text in checking.CONSTANTS
        return found is not None and (is_word or k.meet(found.kind, kind) is not None)

    def _match_producer(self, call: tree.Call, value: Expr, via: Values) -> None:
        op = self._op(call)
        if op is None:
            for node in (*call.arguments, *(keyword.value for keyword in call.keywords)):
                self._match(node, e.UNKNOWN)
            return
        variable = self._variable(op)
        self._single_result(op, variable, value.kind, call.span)
        if isinstance(value.kind, k.OptionalKind):
            self._guard(fold.compare("!=", value, e.NONE))
        elif value.kind is Scalar.MIXED:
            self._guard(e.IsA(Scalar.BOOL, value, k.ANY_VALUE))
        self.steps.append(Producer(variable, op.ref, narrowing.narrowed(self.scope, value)))
        self._match_op(call, op, variable, (*via, value))

    def _single_result(self, op: Op, variable: e.Variable, wanted: Kind, span: Span) -> Expr:
        result = _results(op, variable)
        if not isinstance(result.kind, k.ValueKind):
            message = f"`{op.ref}` does not have exactly one result, so it cannot be an operand"
            self.scope.error(Code.TYPE_MISMATCH, message, span)
            return e.UNKNOWN
        if not k.meet(result.kind, wanted):
            message = f"`{op.ref}` gives a `{result.kind}`, but a `{wanted}` belongs here"
            self.scope.error(Code.TYPE_MISMATCH, message, span)
        return result

    def _arguments(self, call: tree.Call, op: Op) -> Iterator[tuple[Field | None, tree.Expr]]:
        """Each argument with its field, as the constructor takes them; None after an error."""
        declared = [Label(op.span, "declared here")]
        positional = [f for f in op.fields if f.is_positional and _is_argument(op, f)]
        if len(call.arguments) > len(positional):
            self.scope.error(
                Code.WRONG_ARGUMENTS,
                f"`{op.ref}` takes {counted(len(positional), 'argument')} by position, "
                f"but is given {len(call.arguments)}",
                call.span,
                see=declared,
                help="give optional fields by name",
            )
        for index, node in enumerate(call.arguments):
            yield positional[index] if index < len(positional) else None, node
        by_name = {_spelling(field): field for field in op.fields if _is_argument(op, field)}
        given = set(positional[: len(call.arguments)])
        for keyword in call.keywords:
            key, field = keyword.name, by_name.get(keyword.name.text)
            if field is None:
                message = f"`{op.ref}` takes no argument named `{key.text}`"
                fix = suggest(key.span, key.text, by_name)
                self.scope.error(Code.UNKNOWN_NAME, message, key.span, see=declared, fix=fix)
            elif field in given:
                self.scope.error(Code.WRONG_ARGUMENTS, f"`{key.text}` is given twice", key.span)
            else:
                given.add(field)
                end = key.span.start + len(field.name)  # a result is given as `NAME_type`
                self.scope.refer(Span(key.span.source, key.span.start, end), field)
            yield field, keyword.value

    def _replacement(self, node: tree.Expr, root: Op, variable: e.Variable) -> Expr:
        results = root.having(Role.RESULT)
        count: int | None = None
        if isinstance(node, tree.Call) and self._names_op(node, k.ANY_VALUE):
            built = self._build(node, (root, variable))
            if built is None:
                return e.UNKNOWN
            values, count = members.op_part(built[1], "results"), _result_count(built[0])
            if count == 1 == _result_count(root):
                self._single_result(*built, results[0].kind, node.span)
        elif isinstance(node, tree.ListOf):
            values = self._value(node, _VALUES)
            count = len(node.items) if fold.is_written_out(values) else None
        else:
            values = checking.check(node, self.scope)
            if isinstance(values.kind, k.ValueKind):
                wanted = results[0].kind if _result_count(root) == 1 else k.ANY_VALUE
                values, count = (
                    fold.items([coerce(values, wanted, node.span, self.scope)]),
                    1,
                )
            else:
                values = coerce(values, _VALUES, node.span, self.scope)
        wanted_count = _result_count(root)
        if count is not None and wanted_count is not None and count != wanted_count:
            self.scope.error(
                Code.WRONG_ARGUMENTS,
                f"`{root.ref}` has {counted(wanted_count, 'result')}, but this is "
                f"{counted(count, 'value')}",
                node.span,
                help="give a value for each result, in a list if there are several or none",
            )
        return values

    def _build(
        self, call: tree.Call, replaced: tuple[Op, e.Variable] | None = None
    ) -> tuple[Op, e.Variable] | None:
        op = self._op(call)
        if op is None:
            return None
        if op.having(Role.REGION):
            message = f"`{op.ref}` has a region, so a pattern in a spec cannot make it"
            self.scope.error(Code.MISPLACED, message, call.span, help="write this one in Python")
            return None
        errors = self.scope.world.report.count
        given = {f: self._argument(op, f, node) for f, node in self._arguments(call, op) if f}
        needed = [field for field in op.fields if field.is_positional or op.needs_type_of(field)]
        missing = [_spelling(f) for f in needed if f not in given and _is_argument(op, f)]
        if missing and self.scope.world.report.count == errors:
            message = f"to make a `{op.ref}`, give {listing(missing)}"
            see = [Label(op.span, "declared here")]
            self.scope.error(Code.WRONG_ARGUMENTS, message, call.span, see=see)
        given = (_kept_types(op, *replaced) if replaced else {}) | given
        arguments = tuple(given[f] for f in op.fields if f.is_positional and f in given)
        keywords = tuple((f.argument_name, given[f]) for f in given if not f.is_positional)
        variable = self._variable(op)
        self.steps.append(Build(variable, op.ref, arguments, keywords))
        return op, variable

    def _argument(self, op: Op, field: Field, node: tree.Expr) -> Expr:
        if field.role is Role.RESULT:
            if field not in op.given_results:
                message = f"the type of `{field.name}` is inferred, so it cannot be given"
                self.scope.error(Code.WRONG_ARGUMENTS, message, node.span, help="remove this")
            is_many = field.arity is Arity.VARIADIC
            return self._value(node, k.ListKind(k.ANY_TYPE) if is_many else k.ANY_TYPE)
        if field.role is not Role.ATTRIBUTE or field.arity is Arity.FLAG:
            return self._value(node, field.kind)
        # An attribute is given as what its accessor returns, or as the attribute itself.
        value, view = checking.check(node, self.scope, field.kind), field.constraint.view
        is_plain = view and view.wrap and not k.meet(value.kind, k.ANY_ATTRIBUTE)
        wanted = view.kind if view and is_plain else field.constraint.kind
        wanted = wanted if field.is_required else k.optional(wanted)
        return self.floats.passed(coerce(value, wanted, node.span, self.scope), field)

    def _value(self, node: tree.Expr, wanted: Kind) -> Expr:
        if isinstance(node, tree.Call) and self._names_op(node, wanted):
            built = self._build(node)
            return self._single_result(*built, wanted, node.span) if built else e.UNKNOWN
        if isinstance(node, tree.ListOf) and isinstance(wanted, k.ListKind):
            return fold.items(
                fold.spread(self._value(item.operand, wanted))
                if isinstance(item, tree.Unary) and item.operator == "*"
                else self._value(item, wanted.item)
                for item in node.items
            )
        return checking.expect(node, self.scope, wanted)


def _kept_types(op: Op, old: Op, variable: e.Variable) -> dict[Field, Expr]:
    """The types of the replaced op, for the results that would otherwise take a default."""
    results, olds = op.having(Role.RESULT), old.having(Role.RESULT)
    kept: dict[Field, Expr] = {}
    if [field.arity for field in results] == [Arity.VARIADIC]:
        kept[results[0]] = fold.types_of(members.op_part(variable, "results"))
    elif len(results) == len(olds):
        for field, was in zip(results, olds, strict=True):
            value = e.Member(was.kind, variable, was.python_name)
            if field.arity is was.arity is Arity.VARIADIC:
                kept[field] = fold.types_of(value)
            elif was.arity is Arity.ONE and field.arity is not Arity.VARIADIC:
                type_ = fold.type_of(value)
                fits = combinators.satisfies(type_, field.constraint)
                fits = e.TRUE if field.constraint == was.constraint else fits
                kept[field] = fold.conditional(k.optional(k.ANY_TYPE), fits, type_, e.NONE)
    return {field: type_ for field, type_ in kept.items() if field in op.given_results}


def _used_whole(expr: Expr) -> Iterator[Expr]:
    """Its parts, but not a value of which only the type is read."""
    yield expr
    if not (isinstance(expr, e.Intrinsic) and expr.primitive is Primitive.TYPE_OF):
        for part in e.children(expr):
            yield from _used_whole(part)


def _binds_nothing(node: tree.Expr) -> bool:
    """Whether it is a list that can be compared as a whole."""
    items = node.items if isinstance(node, tree.ListOf) else ()
    return bool(items) and not any(isinstance(item, tree.Name | tree.Bind) for item in items)


def _is_argument(op: Op, field: Field) -> bool:
    return field.role not in (Role.REGION, Role.ARGUMENT) and field not in op.derived


def _spelling(field: Field) -> str:
    return field.argument_name if field.role is Role.RESULT else field.name


def _result_count(op: Op) -> int | None:
    results = op.having(Role.RESULT)
    return len(results) if all(field.arity is Arity.ONE for field in results) else None


def _results(op: Op, variable: e.Variable) -> Expr:
    """The op's one result, or else the list of them."""
    if _result_count(op) != 1:
        return members.op_part(variable, "results")
    (result,) = op.having(Role.RESULT)
    return e.Member(result.kind, variable, result.python_name)
