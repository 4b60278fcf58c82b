"""Compile expressions to Python."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, assert_never

from irdef.model import expr as e
from irdef.model import kinds as k
from irdef.model.expr import Expr, Primitive
from irdef.model.kinds import Category, Kind, Scalar
from irdef.model.naming import member_name
from irdef.model.partiality import is_constant, needs_context, profile_sets
from irdef.model.subjects import counted_field

from . import intrinsics, literals
from .precedence import Level, Python, identical

if TYPE_CHECKING:
    from .frame import Frame


_LEVELS = {
    "|": Level.BIT_OR, "^": Level.BIT_XOR, "&": Level.BIT_AND, ">>": Level.SHIFT, "+": Level.SUM,
    "-": Level.SUM, "*": Level.PRODUCT, "/": Level.PRODUCT, "//": Level.PRODUCT, "%": Level.PRODUCT,
}  # fmt: skip
_SCALAR_CLASSES = {Scalar.INT: "int", Scalar.FLOAT: "float", Scalar.BOOL: "bool"}
_OP_PARTS = ("operands", "results", "regions", "successors", "name")
_BY_IDENTITY = (Category.TYPE, Category.ATTRIBUTE, Category.OP)


class Emitter:
    def __init__(self, frame: Frame) -> None:
        self.frame = frame
        self.names = frame.names

    def code(self, expr: Expr, level: Level = Level.CONDITIONAL) -> str:
        return self.emit(expr).within(level)

    def atom(self, expr: Expr) -> str:
        return self.code(expr, Level.ATOM)

    def rt(self, name: str, *arguments: str) -> Python:
        return Python(self.frame.call(name, *arguments))

    def python(self, name: str, *arguments: str) -> Python:
        return Python(f"{self.names.python(name)}({', '.join(arguments)})")

    def emit(self, expr: Expr) -> Python:
        frame = self.frame
        match expr:
            case e.Const(_, value):
                code = literals.constant(value)
                return Python(code, Level.UNARY if code.startswith("-") else Level.ATOM)
            case e.Text(_, parts):
                return self.rt("text", *map(self.code, parts))
            case e.Subject():
                return Python(frame.subject)
            case e.This(kind):
                is_adapted = k.open_interfaces(kind)
                return self.rt("item_of", frame.this) if is_adapted else Python(frame.this)
            case e.Variable(_, name):
                return Python(frame.locals.name((e.Variable, name), member_name(name)))
            case e.FieldRef(_, field, is_raw):
                flat = frame.flat_values(field) if is_raw else None
                value = flat or frame.value(field)
                return Python(f"{frame.call('unmix', value)}[0]" if is_raw and not flat else value)
            case e.Member(_, base, name, arguments):
                owner = self.op(base) if name in _OP_PARTS else self.atom(base)
                if k.open_interfaces(base.kind) and (expr.is_computed or arguments is not None):
                    owner = self._adapted(base)
                call = "" if arguments is None else f"({', '.join(map(self.code, arguments))})"
                return Python(f"{owner}.{name}{call}")
            case e.Construct():
                if is_constant(expr):
                    return Python(f"{frame.helpers.constant(expr)}({frame.context})")
                return self.construct(expr)
            case e.Build(_, ref, values, names):
                keys = [""] * (len(values) - len(names)) + [f"{name}=" for name in names]
                given = (key + self.code(value) for key, value in zip(keys, values, strict=True))
                return Python(f"{self.names.class_(ref)}({', '.join(given)})")
            case e.EnumCase(_, cases, case):
                return Python(f"{self.names.class_(cases.ref)}.{case.python_name}")
            case e.StoredCase(_, cases, stored):
                return Python(f"{frame.helpers.cases(cases)}.find({self.code(stored)})")
            case e.Call() | e.Recursion():
                return self._call(expr)
            case e.Profile(_, name):
                key, chosen = literals.string(name), frame.locals.name("profiles")
                return Python(f"{key} in {chosen}", Level.COMPARE, f"{key} not in {chosen}")
            case e.Intrinsic():
                return intrinsics.emit(self, expr)
            case e.Unary(_, "not", operand):
                return self._not(operand)
            case e.Unary(_, operator, operand):
                return Python(operator + self.atom(operand), Level.UNARY)
            case e.Binary():
                return self._binary(expr)
            case e.Logic(_, word, operands):
                return self._logic(word, operands)
            case e.Compare():
                return self._compare(expr)
            case e.IsA(_, subject, wanted):
                return self._is_a(subject, wanted)
            case e.Satisfies():
                return self._satisfies(expr)
            case e.Narrow():
                return self._narrow(expr)
            case e.Conditional(_, condition, then, otherwise):
                code = f"{self.code(then, Level.OR)} if {self.test(condition, Level.OR)} else "
                return Python(code + self.code(otherwise), Level.CONDITIONAL)
            case e.Items(_, items):
                return Python(literals.tuple_of(map(self.code, items)))
            case e.Comprehension():
                return self.python("tuple", self.loop(expr))
            case e.Let(_, target, value, body):
                once = f"for {self.code(target)} in ({self.code(value)},)"
                return self.python("next", f"{self.code(body)} {once}")
            case e.Index(_, base, index):
                return Python(f"{self.sized(base, Level.ATOM)}[{self.code(index)}]")
            case e.Slice(_, base, start, stop):
                ends = (self.code(end, Level.OR) if end else "" for end in (start, stop))
                return Python(f"{self.atom(base)}[{':'.join(ends)}]")
            case e.Spread(_, items):
                return Python(f"*{self.atom(items)}")
        assert_never(expr)

    def test(self, condition: Expr, level: Level = Level.CONDITIONAL) -> str:
        """Code for a place where Python asks only whether a value is true."""
        match condition:
            case e.Intrinsic(_, Primitive.TRUTH, (value,)):
                field = counted_field(condition)
                return (field and self.frame.counted(field)) or self.sized(value, level)
        return self.code(condition, level)

    def sized(self, items: Expr, level: Level = Level.CONDITIONAL) -> str:
        """Code for a list that is only measured or looped over, and so need not be a tuple."""
        match items:
            case e.Intrinsic(_, Primitive.BLOCKS, (region,)):
                return self.rt("blocks", self.code(region)).code
            case e.Intrinsic(_, Primitive.OPERATIONS, (block,)):
                return f"{self.atom(block)}.operations"
        return self.code(items, level)

    def iterable(self, items: Expr) -> str:
        """Code for the only argument of a call that takes any iterable."""
        if isinstance(items, e.Comprehension):
            return self.loop(items)
        return intrinsics.lazy(self, items) or self.sized(items)

    def loop(self, loop: e.Comprehension) -> str:
        source = intrinsics.lazy(self, loop.source) or self.sized(loop.source, Level.OR)
        targets = ", ".join(map(self.code, loop.targets))
        condition = f" if {self.test(loop.condition, Level.OR)}" if loop.condition else ""
        return f"{self.code(loop.item)} for {targets} in {source}{condition}"

    def op(self, op: Expr) -> str:
        return self.rt("op_of", self.code(op)).code if k.is_op_interface(op.kind) else self.atom(op)

    def _adapted(self, item: Expr) -> str:
        """What has the methods of a type or attribute, which `implement` may have given it."""
        if isinstance(item, e.This):
            return self.frame.this
        interfaces = map(self._class, k.open_interfaces(item.kind))
        return self.rt("adapted", self.code(item), *interfaces).code

    def construct(self, expr: e.Construct) -> Python:
        values = list(map(self.code, expr.arguments))
        keywords = [f"{name}={value}" for name, value in zip(expr.names, values, strict=True)]
        arguments = [*values[: expr.positional], *keywords[expr.positional :]]
        if not any(k.category_of(each.kind) in _BY_IDENTITY for each in expr.arguments):
            arguments.append(f"context={self.frame.context}")
        return Python(f"{self.names.class_(expr.ref)}.get({', '.join(arguments)})")

    def _not(self, operand: Expr) -> Python:
        if isinstance(operand, e.Intrinsic) and operand.primitive is Primitive.TRUTH:
            return Python(f"not {self.test(operand, Level.BIT_OR)}", Level.NOT)
        python = self.emit(operand)
        if python.opposite:
            return Python(python.opposite, Level.COMPARE)
        return Python(f"not {python.within(Level.BIT_OR)}", Level.NOT)

    def _call(self, call: e.Call | e.Recursion) -> Python:
        function, frame = call.function, self.frame
        arguments = [
            self.op(argument) if parameter.kind == k.ANY_OP else self.code(argument)
            for parameter, argument in zip(function.parameters, call.arguments, strict=True)
        ]
        if function.body is None:
            name = self.names.member(function.home, function.python_name)
        else:
            name = frame.helpers.function(function)
            arguments += [frame.locals.name("profiles")] if profile_sets(function.body) else []
            arguments += [frame.context] if needs_context(function.body) else []
        return Python(f"{name}({', '.join(arguments)})")

    def _binary(self, expr: e.Binary) -> Python:
        operator, left, right = expr.operator, expr.left, expr.right
        if isinstance(expr.kind, k.ListKind):
            return self.rt("repeat", self.code(left), self.code(right))
        if expr.kind is Scalar.FLOAT and operator == "**":
            power = self.names.imported("math", "pow", "_pow")
            return Python(f"{power}({self.code(left)}, {self.code(right)})")
        if expr.kind is Scalar.SIZE or operator not in _LEVELS:
            function = "compute_size" if expr.kind is Scalar.SIZE else "compute"
            return self.rt(function, self.code(left), literals.string(operator), self.code(right))
        level = _LEVELS[operator]
        return Python(
            f"{self.code(left, level)} {operator} {self.code(right, Level(level + 1))}", level
        )

    def _logic(self, word: str, operands: Sequence[Expr]) -> Python:
        parts = _chained(self, operands) if word == "and" else _merged_classes(self, operands)
        distinct = list(dict.fromkeys(parts))
        if len(distinct) == 1:
            return distinct[0]
        # Mixed `and` and `or` read better with parentheses, though Python does not need them all.
        codes = (f"({part.code})" if part.level <= Level.AND else part.code for part in distinct)
        return Python(f" {word} ".join(codes), Level.AND if word == "and" else Level.OR)

    def _compare(self, expr: e.Compare) -> Python:
        operator, kinds = expr.operator, (expr.left.kind, expr.right.kind)
        if operator in ("==", "!=") and self._may_be_ruled_out(expr):
            same = self.rt("same", literals.tuple_of(map(self.code, e.children(expr))))
            return same if operator == "==" else Python(f"not {same.code}", Level.NOT)
        is_none = isinstance(expr.right, e.Const) and expr.right.value is None
        if is_none or any(map(_compares_by_identity, kinds)):
            operator = {"==": "is", "!=": "is not"}.get(operator, operator)
        left, right = (self.code(side, Level.BIT_OR) for side in (expr.left, expr.right))
        return Python(f"{left} {operator} {right}", Level.COMPARE)

    def _may_be_ruled_out(self, equation: e.Compare) -> bool:
        """Whether a type checker may know enough of the two sides to refuse to compare them.

        It knows the length of a list that is written out, and the cases that tests have excluded.
        """
        sides = e.children(equation)
        if any(isinstance(side, e.EnumCase) for side in sides):
            subjects = {e.bare(side) for side in sides if not isinstance(side, e.EnumCase)}
            is_repeated = not subjects.isdisjoint(self.frame.compared_to_cases)
            self.frame.compared_to_cases |= subjects
            return is_repeated
        return any(isinstance(side, e.Items) for side in sides)

    def _class(self, ref: k.ClassRef) -> str:
        is_hook = ref.category is Category.FOREIGN and ref.home == self.frame.helpers.dialect.home
        return self.frame.helpers.hook(ref.python_name, "") if is_hook else self.names.class_(ref)

    def _tested(self, subject: Expr) -> str:
        """The subject of a test. An op with no parent fails any test of its parent."""
        match e.bare(subject):
            case e.Intrinsic(_, Primitive.PARENT, (op,)):
                return f"{self.op(op)}.parent"
            case bare:
                return self.code(bare, Level.BIT_OR)

    def _is_a(self, subject: Expr, wanted: Kind) -> Python:
        value = self._tested(subject)
        if isinstance(wanted, k.Instance) and k.is_op_interface(wanted):
            tests = (
                self.rt("implements", value, self._class(ref)).code
                if k.is_op_interface(k.Instance((ref,)))
                else self._is_a(subject, k.Instance((ref,))).code
                for ref in wanted.classes
            )
            return Python(" or ".join(tests), Level.OR if len(wanted.classes) > 1 else Level.ATOM)
        if isinstance(wanted, k.Instance) and (given := k.open_interfaces(wanted)):
            parts = [self.rt("offers", value, self._class(ref)).code for ref in given]
            if others := tuple(ref for ref in wanted.classes if ref not in given):
                parts.insert(0, self._is_a(subject, k.Instance(others)).code)
            return Python(" or ".join(parts), Level.OR if parts[1:] else Level.ATOM)
        if wanted is Scalar.NONE:
            return identical(value, "None")
        if wanted is Scalar.SIZE:
            return Python(f"{value} is None or {self._is_a(subject, Scalar.INT).code}", Level.OR)
        if isinstance(wanted, Scalar) and wanted in _SCALAR_CLASSES:
            exact = self.names.python(_SCALAR_CLASSES[wanted])
            return identical(self.python("type", value).code, exact)
        if isinstance(wanted, k.Instance):
            names = list(map(self._class, wanted.classes))
            # Python would build `A | B` again for each test.
            classes = names[0] if len(names) == 1 else f"({', '.join(names)})"
        elif isinstance(wanted, k.ListKind | k.TupleKind):
            classes = self.names.python("tuple")
        else:
            classes = self.frame.annotation(
                k.ANY_VALUE if isinstance(wanted, k.ValueKind) else wanted
            )
        return self.python("isinstance", value, classes)

    def _satisfies(self, expr: e.Satisfies) -> Python:
        test = expr.constraint.test
        if isinstance(test, e.IsA):
            return self._is_a(expr.subject, test.wanted)
        context = [self.frame.context] if needs_context(test) else []
        arguments = ", ".join([self._tested(expr.subject), *context])
        return Python(f"{self.frame.helpers.predicate(expr.constraint)}({arguments})")

    def _narrow(self, expr: e.Narrow) -> Python:
        value, kind = expr.value, expr.kind
        is_needless = k.fits(value.kind, kind) and not isinstance(value, e.Subject)
        if expr.is_proven or is_needless:
            return self.emit(value)
        if isinstance(kind, k.Instance) and k.optional(kind) != value.kind:
            return self.rt("narrow", self.code(value), *map(self._class, kind.classes))
        if isinstance(kind, k.ValueKind) and k.optional(kind) != value.kind:
            classes = kind.type.classes if isinstance(kind.type, k.Instance) else ()
            return self.rt("narrow_value", self.code(value), *map(self._class, classes))
        if value.kind is Scalar.MIXED:
            return self.rt("narrow", self.code(value), self.names.python("int"))
        return self.rt("known", self.code(value))


def _compares_by_identity(kind: Kind) -> bool:
    item = kind.item if isinstance(kind, k.OptionalKind) else kind
    return isinstance(item, k.ValueKind) or k.category_of(item) in _BY_IDENTITY


def _chained(emitter: Emitter, operands: Sequence[Expr]) -> Iterable[Python]:
    """`a < b and b < c` as `a < b < c`."""
    parts: list[Python] = []
    for before, each in zip([None, *operands], operands, strict=False):
        match before, each:
            case e.Compare(_, one, _, shared), e.Compare(_, other, left, right) if (
                shared == left and one[0] == other[0] and one[0] in "<>"
            ):
                code = f"{parts[-1].code} {other} {emitter.code(right, Level.BIT_OR)}"
                parts[-1] = Python(code, Level.COMPARE)
            case _:
                parts.append(emitter.emit(each))
    return parts


def _merged_classes(emitter: Emitter, operands: Sequence[Expr]) -> Iterable[Python]:
    """Alternatives that each test one subject's class, as a single `isinstance`."""
    merged: dict[object, Expr] = {}
    for each in operands:
        if isinstance(each, e.Satisfies) and isinstance(each.constraint.test, e.IsA):
            each = e.IsA(Scalar.BOOL, each.subject, each.constraint.test.wanted)
        if isinstance(each, e.IsA) and isinstance(each.wanted, k.Instance):
            key = emitter.code(e.bare(each.subject))
            earlier = merged.get(key)
            wanted = k.join(earlier.wanted, each.wanted) if isinstance(earlier, e.IsA) else None
            merged[key] = e.IsA(Scalar.BOOL, each.subject, wanted or each.wanted)
        else:
            merged[each] = each
    return map(emitter.emit, merged.values())
