"""Expressions of the spec language as C++ expressions.

C++ for MLIR has no exceptions, so where an expression may have no value its code has guards.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence, Set

import attrs

from irdef.model import expr as e
from irdef.model import fold
from irdef.model import kinds as k
from irdef.model.constraint import Constraint
from irdef.model.definitions import Field, Function, Item, Role
from irdef.model.expr import Expr
from irdef.model.kinds import ClassRef, Kind, Scalar
from irdef.model.partiality import is_constant
from irdef.model.scalars import scalar_name

from . import cpp_builtin, cpp_lists, cpp_numbers, parameters, tablegen
from .cpp_code import DYNAMIC, Code, converted, cpp_class, cpp_type, every, fill, unboxed
from .cpp_functions import Functions, call_of
from .cpp_signatures import passed, received
from .losses import InexpressibleError

_SHORT = 80  # a constraint whose test is longer becomes a function


def _no_field(field: Field) -> Code:
    raise InexpressibleError(f"`{field.name}` in this place")


@attrs.frozen
class Translator:
    items: Mapping[ClassRef, Item]
    functions: Functions
    external: Set[ClassRef]  # the interfaces that `implement` gives, of which C++ knows nothing
    context: str | None  # the MLIRContext, where one is at hand
    lose: Callable[[str], object]  # told how the C++ falls short, as "rounds an integer"
    read: Callable[[Field], Code] = _no_field  # what the op stores, or a parameter's value
    bound: Mapping[Expr, Code] = attrs.field(factory=dict)
    names: Mapping[str, Code] = attrs.field(factory=dict)
    subject: Code | None = None
    integer_type: str | None = None  # of the attributes that the subject is or holds
    this: str | None = None
    methods: Mapping[str, tuple[str, Function]] = attrs.field(factory=dict)  # with their C++ names
    depth: int = 0  # of the lambdas around this place, whose parameters need names of their own

    def __call__(self, expr: Expr) -> Code:
        code = self.unbounded(expr)
        if code.is_wide:
            if isinstance(expr, e.Const):
                raise InexpressibleError(f"the value `{expr.value}`")
            self.lose("has no value where an integer does not fit in 64 bits")
        return cpp_numbers.narrowed(self, code)

    def inside(
        self, context: str, lose: Callable[[str], object], names: Mapping[str, Code]
    ) -> Translator:
        """For the body of a function, which sees nothing of its caller."""
        return Translator(self.items, self.functions, self.external, context, lose, names=names)

    def bounded(self, expr: Expr) -> Code:
        """For a place, such as an index, where the spec too can use no more than 64 bits."""
        return cpp_numbers.narrowed(self, self.unbounded(expr))

    def unbounded(self, expr: Expr) -> Code:
        """An integer may be a `DynamicAPInt`."""
        return self.bound[expr] if expr in self.bound else self._node(expr)

    def exact(self, expr: Expr, kind: Kind | None = None) -> Code:
        """With the very C++ type of its kind."""
        kind = kind or expr.kind
        if isinstance(expr, e.Items) and isinstance(kind, k.ListKind):
            return cpp_lists.written_out(self, expr.items, kind)
        return converted(self.like(expr, kind), kind)

    def boxed(self, expr: Expr, kind: k.OptionalKind) -> Code:
        """As a `std::optional`."""
        box = f"std::optional<{cpp_type(kind.item)}>"
        if expr.kind in (Scalar.NONE, Scalar.NEVER):
            return Code(f"{box}()", ("false",) * (expr.kind is Scalar.NEVER))
        if not isinstance(expr.kind, k.OptionalKind):
            return fill(f"{box}({{0}})", self.exact(expr, kind.item))
        value = self(expr)
        if value.presence == f"{value.text[2:-1]}.has_value()" and value.type:
            return Code(value.text[2:-1], value.guards)
        some = f"{box}({converted(value.plain, kind.item).text})"
        return Code(
            f"({value.presence} ? {some} : {box}())" if value.presence else some, value.guards
        )

    def like(self, expr: Expr, kind: Kind) -> Code:
        """Where a size is wanted, `None` is `?`."""
        return Code(DYNAMIC) if expr == e.NONE and kind is Scalar.SIZE else self(expr)

    def _unbounded_like(self, expr: Expr, kind: Kind) -> Code:
        return self.like(expr, kind) if expr == e.NONE else self.unbounded(expr)

    def about(self, subject: Code, constraint: Constraint) -> Translator:
        is_same = self.subject is not None and self.subject.text == subject.text
        known = cpp_numbers.integer_type(constraint) or (self.integer_type if is_same else None)
        return attrs.evolve(self, subject=subject, integer_type=known)

    def meets(self, subject: Code, constraint: Constraint) -> Code:
        """A constraint that has no answer is not met, so this has only the subject's guards."""
        plain = subject.plain
        if name := scalar_name(constraint.fixed):
            test = cpp_builtin.is_scalar(plain, name).text
        else:
            test = "" if self.functions.knows(constraint) else self._test(plain, constraint)
            if not 0 < len(test) <= _SHORT + len(plain.text):
                test = self.functions.test(self, constraint, plain) or self._test(plain, constraint)
        return Code(every([subject.presence or "true", test]), subject.guards)

    def _test(self, subject: Code, constraint: Constraint) -> str:
        return self.about(subject, constraint)(constraint.test).holds

    def _is_a(self, subject: Code, kind: Kind, wanted: Kind) -> Code:
        for ref in self.external:
            if _names_class(wanted, ref):
                raise InexpressibleError(f"the interface `{ref.name}`, which `implement` gives")
        return _is_a(subject, kind, wanted)

    def _node(self, expr: Expr) -> Code:
        match expr:
            case e.Const():
                return _constant(expr)
            case e.Subject() if self.subject:
                return self.subject
            case e.This() if self.this:
                return Code(self.this)
            case e.Variable(_, name) if name in self.names:
                return self.names[name]
            case e.FieldRef():
                return self._field(expr)
            case e.Member(_, e.This(), name, arguments) if name in self.methods:
                called, method = self.methods[name]
                given = zip(arguments or (), method.parameters, strict=True)
                codes = [passed(self, each, parameter.kind) for each, parameter in given]
                return received(call_of(f"this->{called}", codes), method.returns)
            case e.Member(_, base, name, None):
                return self._member(base, name, expr.kind)
            case e.Construct():
                return self._construct(expr)
            case e.EnumCase(_, enum) if (
                enum.ref.is_builtin and enum.ref.python_name == "Signedness"
            ):
                return Code(f"::mlir::IntegerType::{expr.case.name.title()}")
            case e.EnumCase(_, enum, case) if enum.width >= 64 and not 0 <= case.value < 2**63:
                return Code(f"{cpp_type(expr.kind)}({case.value % 2**64}u)")
            case e.EnumCase():
                return Code(f"{cpp_type(expr.kind)}::{tablegen.identifier(expr.case.name)}")
            case e.StoredCase(_, enum, stored):
                home = tablegen.namespace(tablegen.dialect_of(enum.ref))
                masked = f"uint64_t({{0}}) & {2 ** min(enum.width, 64) - 1}u"
                bits = attrs.evolve(self, integer_type="i64")(stored)
                found = fill(f"{home}::symbolize{enum.ref.python_name}({masked})", bits)
                return Code(f"(*{found.text})", found.guards, f"{found.text}.has_value()")
            case e.Let(_, target, value, body):
                named = self.exact(value) if isinstance(value, e.Items) else self.unbounded(value)
                names = {**self.names, target.name: attrs.evolve(named, guards=())}
                result = attrs.evolve(self, names=names).unbounded(body)
                return attrs.evolve(result, guards=()).guarded(*named.guards, *result.guards)
            case e.Call() | e.Recursion():
                return self._call(expr, expr.function, expr.arguments)
            case e.Unary(_, "not", operand):
                return fill("(!{0})", self(operand))
            case e.Unary(Scalar.INT, "-", operand):
                return cpp_numbers.negated(self.unbounded(operand))
            case e.Unary(Scalar.INT | Scalar.FLOAT, word, operand):
                number = self(operand)
                return fill(f"({word}{{0}})", number, bits=number.bits)
            case e.Binary() if not isinstance(expr.kind, k.ListKind):
                return cpp_numbers.binary(self, expr)
            case e.Logic():
                return self._logic(expr)
            case e.Compare():
                return self._compare(expr)
            case e.IsA(_, subject, wanted):
                return self._is_a(self.unbounded(subject), subject.kind, wanted)
            case e.Satisfies(_, subject, constraint):
                return self._satisfies(subject, constraint)
            case e.Narrow(kind, value, is_proven):
                inner = self.unbounded(value)
                narrow = attrs.evolve(inner, presence=None)
                if is_proven or k.fits(value.kind, kind):
                    return narrow
                return narrow.guarded(self._is_a(inner, value.kind, kind).text)
            case e.Conditional():
                return self._conditional(expr)
        return cpp_lists.translate(self, expr)

    def _satisfies(self, subject: Expr, constraint: Constraint) -> Code:
        # A constraint's test takes its subject to be of its own kind, which `Size` is not of `int`.
        value = self.unbounded(subject)
        is_known = _is_a(value, subject.kind, Scalar.INT) if subject.kind is Scalar.SIZE else None
        met = self.meets(value, constraint)
        return (
            fill("({0} && {1})", is_known, met)
            if is_known and constraint.kind is Scalar.INT
            else met
        )

    def _field(self, expr: e.FieldRef) -> Code:
        field, stored = expr.field, self.read(expr.field)
        if expr.is_raw or field.role not in (Role.ATTRIBUTE, Role.OPERAND):
            return stored
        if field.is_value:
            if field.kind == k.ListKind(Scalar.MIXED):
                raise InexpressibleError(f"the mixed list `{field.name}`")
            return stored
        if field.kind is Scalar.BOOL and not field.constraint.view:
            return Code(stored.presence or "true")
        value = Code(stored.text, stored.guards)
        if view := field.constraint.view:
            value = self._unwrapped(value, field.constraint, view.unwrap)
        if stored.presence is None:
            return value
        guards = tuple(f"(!{stored.presence} || {guard})" for guard in value.guards)
        if field.default is None:
            return Code(value.text, guards, stored.presence, value.bits)
        if value.is_wide:
            given, default = value, cpp_numbers.widened(self.unbounded(field.default))
        else:
            given, default = converted(value, field.kind), self.exact(field.default, field.kind)
        text = f"({stored.presence} ? {given.text} : {default.text})"
        return Code(text, guards, bits=max(given.bits, default.bits))

    def _unwrapped(self, attribute: Code, constraint: Constraint, unwrap: Expr) -> Code:
        match unwrap, constraint.view and constraint.view.wrap:
            case e.Member(_, _, "values"), e.Construct(arguments=(_, element)):
                name = scalar_name(element) or ""
                if name in ("i8", "i16", "i32", "i64", "f32", "f64"):
                    array = f"::llvm::cast<::mlir::Dense{name.upper()}ArrayAttr>({{0}})"
                    members = fill(f"{array}.asArrayRef()", attribute, bits=int(name[1:]))
                    return converted(members, unwrap.kind)
        return self.about(attribute, constraint).unbounded(unwrap)

    def _member(self, base: Expr, name: str, kind: Kind) -> Code:
        ref = k.sole_class(base.kind)
        item = self.items.get(ref) if ref and not ref.is_builtin else None
        for field in item.fields if item else ():
            if ref and field.python_name == name:
                owner = self(base)
                call = f"::llvm::cast<{cpp_class(ref)}>({owner.text}).{tablegen.getter(field)}()"
                return parameters.value_of(field, call).guarded(*fill("", owner).guards)
        if ref and ref.name == "builtin.integer" and name == "value":
            return cpp_numbers.stored(self, self(base), self.integer_type)
        found = cpp_builtin.member(self(base), base.kind, name)
        is_optional = isinstance(kind, k.OptionalKind)
        return attrs.evolve(found, presence=f"bool({found.text})") if is_optional else found

    def _construct(self, expr: e.Construct) -> Code:
        if self.context is None:
            raise InexpressibleError(f"the making of a `{expr.ref}` in this place")
        if name := scalar_name(expr):
            return cpp_builtin.scalar(name, self.context)
        if expr.ref.is_builtin:
            template, guard = cpp_builtin.constructor(expr.ref, expr.names)
            parts = [self._argument(each, expr.ref) for each in expr.arguments]
            guard = None if is_constant(expr) else guard
            return fill(template.replace("@", self.context), *parts, guard=guard)
        given = dict(zip(expr.names, expr.arguments, strict=True))
        parts = [
            parameters.stored(self, field, given.get(field.python_name, field.default))
            for field in self.items[expr.ref].fields
        ]
        arguments = "".join(f", {{{position}}}" for position in range(len(parts)))
        return fill(f"{cpp_class(expr.ref)}::get({self.context}{arguments})", *parts)

    def _argument(self, argument: Expr, made: ClassRef) -> Code:
        if argument.kind == k.ListKind(Scalar.NEVER):
            return Code("{}")
        # No builtin type has a size or a width past 64 bits, so there C++ loses nothing.
        cpp = self._of_sizes() if made.category is k.Category.TYPE else self
        return cpp.exact(argument) if isinstance(argument.kind, k.ListKind) else cpp(argument)

    def _of_sizes(self) -> Translator:
        return attrs.evolve(self, lose=lambda how: None if "64 bits" in how else self.lose(how))

    def _call(self, call: Expr, function: Function, given: Sequence[Expr]) -> Code:
        if function.body is None:
            raise InexpressibleError(f"the hook `{function.name}`")
        is_about_sizes = isinstance(function.body, e.Construct) or function.name == "dim"
        cpp = self._of_sizes() if is_about_sizes and function.home.name == "prelude" else self
        if called := self.functions.call(cpp, function, given):
            return called
        if isinstance(call, e.Recursion):
            raise InexpressibleError(f"the recursive function `{function.name}`")
        arguments = [
            (cpp.exact if isinstance(each, e.Items) else cpp._unbounded_like)(each, parameter.kind)
            for each, parameter in zip(given, function.parameters, strict=True)
        ]
        names = {
            parameter.name: attrs.evolve(argument, guards=())
            for parameter, argument in zip(function.parameters, arguments, strict=True)
        }
        body = attrs.evolve(self, names=names, integer_type=None).unbounded(function.body)
        first = [guard for argument in arguments for guard in argument.guards]
        return attrs.evolve(body, guards=()).guarded(*first, *body.guards)

    def _logic(self, expr: e.Logic) -> Code:
        first, *rest = map(self, expr.operands)
        is_and = expr.operator == "and"
        texts, guards = [first.text], list(first.guards)
        for operand in rest:
            if operand.guards:
                decided = f"!{every(texts)}" if is_and else " || ".join(texts)
                guards.append(f"({decided} || {every(operand.guards)})")
            texts.append(operand.text)
        return Code(every(texts) if is_and else f"({' || '.join(texts)})", tuple(guards))

    def _conditional(self, expr: e.Conditional) -> Code:
        condition = self(expr.condition)
        if expr.kind in (Scalar.INT, Scalar.SIZE) and Scalar.NEVER not in (
            expr.then.kind,
            expr.otherwise.kind,
        ):
            then, otherwise = (
                self._unbounded_like(b, expr.kind) for b in (expr.then, expr.otherwise)
            )
            if then.is_wide or otherwise.is_wide:
                then, otherwise = cpp_numbers.widened(then), cpp_numbers.widened(otherwise)
            else:
                then, otherwise = converted(then, expr.kind), converted(otherwise, expr.kind)
        elif isinstance(expr.kind, k.OptionalKind):
            then, otherwise = (self.boxed(b, expr.kind) for b in (expr.then, expr.otherwise))
        else:
            then, otherwise = (
                Code(f"{cpp_type(expr.kind)}()", ("false",))
                if branch.kind is Scalar.NEVER
                else self.exact(branch, expr.kind)
                for branch in (expr.then, expr.otherwise)
            )
        text = f"({condition.text} ? {then.text} : {otherwise.text})"
        chosen = Code(text, condition.guards, bits=max(then.bits, otherwise.bits))
        if isinstance(expr.kind, k.OptionalKind):
            chosen = unboxed(chosen)
        if then.guards or otherwise.guards:
            return chosen.guarded(
                f"({condition.text} ? {every(then.guards)} : {every(otherwise.guards)})"
            )
        return chosen

    def _compare(self, expr: e.Compare) -> Code:
        word, left, right = expr.operator, expr.left, expr.right
        if word in ("!=", "not in"):
            opposite = "==" if word == "!=" else "in"
            return fill("(!{0})", self._compare(attrs.evolve(expr, operator=opposite)))
        if word == "in":
            return self._contains(left, right)
        if word == "==":
            return self._equal(left, right)
        first, second = self._sides(left, right)
        for side, other, is_right in ((left, second, False), (right, first, True)):
            n = side.value if isinstance(side, e.Const) and isinstance(side.value, int) else 0
            if not (-(2**63) <= n < 2**63 or other.is_wide):
                return fill(str(((n > 0) == is_right) == ("<" in word)).lower(), other)
        return fill(f"({{0}} {word} {{1}})", first, second)

    def _sides(self, left: Expr, right: Expr) -> tuple[Code, Code]:
        if Scalar.FLOAT in (_present(left.kind), _present(right.kind)):
            return cpp_numbers.real(self, left), cpp_numbers.real(self, right)
        first = self._unbounded_like(left, right.kind)
        if first.text.startswith('"'):  # two literals would be compared by their addresses
            first = converted(first, Scalar.STRING)
        return first, self._unbounded_like(right, left.kind)

    def _equal(self, left: Expr, right: Expr) -> Code:
        for one, other in ((left, right), (right, left)):
            if other == e.NONE and one.kind is not Scalar.SIZE:
                value = self.unbounded(one)
                return Code(f"(!{value.presence})" if value.presence else "false", value.guards)
            if (name := scalar_name(other)) and not isinstance(one.kind, k.OptionalKind):
                return cpp_builtin.is_scalar(self(one), name)
        if isinstance(left.kind, k.ListKind) and isinstance(right.kind, k.ListKind):
            kind = k.join(left.kind, right.kind) or left.kind
            sides = (
                self.exact(s, kind) if isinstance(s, e.Items) else self(s) for s in (left, right)
            )
            if isinstance(left.kind.item, k.ListKind):
                return fill("({0} == {1})", self.exact(left, kind), self.exact(right, kind))
            return fill("::llvm::equal({0}, {1})", *sides)
        first, second = self._sides(left, right)
        if first.presence and second.presence:
            raise InexpressibleError("a comparison of two optional values")
        is_list = k.ListKind in map(type, (_present(left.kind), _present(right.kind)))
        texts = first.text, second.text
        equal = "::llvm::equal({}, {})" if is_list else "({} == {})"
        present = first.presence or second.presence or "true"
        return Code(every([present, equal.format(*texts)]), first.guards).guarded(*second.guards)

    def _contains(self, member: Expr, whole: Expr) -> Code:
        if whole.kind is Scalar.STRING:
            return fill("::llvm::StringRef({1}).contains({0})", self(member), self(whole))
        if k.category_of(whole.kind) is k.Category.FLAGS:
            return fill("(({1} & {0}) == {0})", self(member), self(whole))
        value = self._unbounded_like(member, fold.item_kind(whole.kind))
        found = fill(
            "::llvm::is_contained({1}, {0})", attrs.evolve(value, presence=None), self(whole)
        )
        return Code(every([value.presence or "true", found.text]), found.guards)


def _names_class(kind: Kind, ref: ClassRef) -> bool:
    inner = _present(kind)
    inner = inner.type if isinstance(inner, k.ValueKind) else inner
    return isinstance(inner, k.Instance) and ref in inner.classes


def _present(kind: Kind) -> Kind:
    return kind.item if isinstance(kind, k.OptionalKind) else kind


def _is_a(subject: Code, kind: Kind, wanted: Kind) -> Code:
    wanted, plain = _present(wanted), subject.plain
    test = "true"
    if isinstance(wanted, k.Instance) and wanted.category.value in ("type", "attribute", "op"):
        tests = [cpp_builtin.is_instance(plain, ref).text for ref in wanted.classes]
        test = f"({' || '.join(tests)})" if len(tests) > 1 else tests[0]
    elif isinstance(wanted, k.ValueKind):
        test = _is_a(fill("{0}.getType()", plain), k.ANY_TYPE, wanted.type).text
    elif kind is Scalar.SIZE and wanted is Scalar.INT:
        test = f"({subject.text} != {DYNAMIC})"
    elif kind == k.ListKind(Scalar.SIZE) and wanted == k.ListKind(Scalar.INT):
        test = f"!::llvm::is_contained({subject.text}, {DYNAMIC})"
    elif not k.fits(_present(kind), wanted) and kind is not Scalar.INT:
        raise InexpressibleError(f"a test for `{wanted}`")
    return Code(every([subject.presence or "true", test]), subject.guards)


def _constant(constant: e.Const) -> Code:
    match constant.value:
        case bool(truth):
            return Code(str(truth).lower(), bits=2)
        case int(number):
            return cpp_numbers.constant(number)
        case float(real) if math.isfinite(real):
            return Code(f"({real!r})" if real < 0 else repr(real))
        case str(text):
            return Code(tablegen.cpp_string(text))
        case None if constant.kind is Scalar.SIZE:
            return Code(DYNAMIC)
    raise InexpressibleError(f"the value `{constant.value}`")
