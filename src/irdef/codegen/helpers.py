"""The private functions and constants of a generated module, each made on first use."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator
from os.path import commonprefix
from typing import NamedTuple

from irdef.grammar import grammars_of
from irdef.model import Dialect, fold
from irdef.model import expr as e
from irdef.model.constraint import Constraint, EnumSpelling
from irdef.model.definitions import Enum, Function
from irdef.model.expr import Expr
from irdef.model.format import Slot
from irdef.model.kinds import Scalar
from irdef.model.naming import snake_case
from irdef.model.partiality import is_partial, needs_context, profile_sets
from irdef.model.reach import is_recursive, is_worth_remembering
from irdef.model.scalars import scalar_name

from . import literals
from .expressions import Emitter
from .frame import Frame
from .names import Globals
from .parts import names_in
from .views import FunctionView

_LONGEST_NAME = 32
_MOST_TESTS = 2


class Constant(NamedTuple):
    code: str
    annotation: str = ""


class Helpers:
    def __init__(
        self, dialect: Dialect, in_parts: bool = False, prelude: Helpers | None = None
    ) -> None:
        self.dialect = dialect
        self.names = Globals(dialect, in_parts, prelude.made.values() if prelude else ())
        self.grammars = grammars_of(dialect)
        self.items = self.grammars.items
        self.functions: list[FunctionView] = []
        self.constants: dict[str, Constant] = {}
        self.hook_signatures: dict[str, str] = {}
        self.hooks = self.names.claim("hooks") if dialect.hooks_module else ""
        # Code is no key to share, since a name in it may stand for another class here.
        shared = prelude.made if prelude else {}
        self.made: dict[Hashable, str] = {k: v for k, v in shared.items() if not isinstance(k, str)}

    def _private(self, wanted: str) -> str:
        return self.names.private(re.sub(r"[\W_]+", "_", wanted, flags=re.A))

    def _once(self, key: Hashable, wanted: str, write: Callable[[str], FunctionView]) -> str:
        if key not in self.made:
            name = self.made[key] = self._private(wanted)
            self.functions.append(write(name))
        return self.made[key]

    def hook(self, name: str, signature: str) -> str:
        self.hook_signatures[name] = signature
        return f"{self.hooks}.{name}"

    def _context(self) -> str:
        return f"context: {self.names.runtime('Context')}"

    def predicate(self, constraint: Constraint) -> str:
        """A function that tells whether any object meets a constraint."""
        if (key := (Constraint, constraint.test)) not in self.made:
            wanted = _type_name(constraint.fixed) or constraint.text.replace("|", "or")
            name = self.made[key] = self._private(f"is {wanted}")
            test = written_out(constraint.test)
            parameters = "value, context" if needs_context(constraint.test) else "value"
            maker = self.names.support("partial_test" if is_partial(test) else "test")
            code = Frame(self, ["value"]).code(test)
            function = f"{maker}(lambda {parameters}: {code})"
            self.constants[name] = Constant(function, self.names.support("Test"))
        return self.made[key]

    def function(self, function: Function) -> str:
        def write(name: str) -> FunctionView:
            frame, body = Frame(self), function.body or e.NONE
            parameters = [
                f"{frame.code(p)}: {frame.annotation(p.kind)}" for p in function.parameters
            ]
            if profile_sets(body):
                parameters.append(profiles_parameter(frame))
            parameters += [self._context()] if needs_context(body) else []
            write_result(frame, body)
            decorators = [frame.rt("recursive")] if is_recursive(function) else []
            decorators += [frame.rt("remembered")] if is_worth_remembering(function) else []
            return frame.finish(
                name, parameters, frame.annotation(function.returns), decorators, function.doc
            )

        return self._once(function, function.python_name, write)

    def constant(self, value: e.Construct) -> str:
        """A function that gives a constant type or attribute in a context."""

        if value not in self.made:
            code = Emitter(Frame(self)).construct(value).code
            wanted = _type_name(value) or snake_case(value.ref.python_name)
            name = self.made[value] = self.names.private(wanted)
            self.constants[name] = Constant(
                f"{self.names.support('per_context')}(lambda context: {code})",
                f"{self.names.support('PerContext')}[{self.names.class_(value.ref)}]",
            )
        return self.made[value]

    def attributes_type(self) -> str:
        names = self.names
        return f"{names.python('dict')}[{names.python('str')}, {names.typing('Any')}]"

    def named(self, wanted: str, code: str, annotation: str = "") -> str:
        """A constant, which comes before the ops."""
        if code not in self.made:
            words = re.sub(r"[\W_]+", "_", snake_case(wanted), flags=re.A).strip("_").upper()
            if len(words) > _LONGEST_NAME:
                words = words[: _LONGEST_NAME + 1].rsplit("_", 1)[0]
            name = self.made[code] = self.names.claim(f"_{words}")
            self.constants[name] = Constant(code, annotation)
        return self.made[code]

    def assignments(self, read_earlier: Collection[str]) -> Iterator[str]:
        """mypy needs the type of a constant that a lambda before it reads."""
        annotated = set(read_earlier)
        for name, (code, annotation) in self.constants.items():
            if name in annotated and annotation:
                maker = annotation.partition("[")[0]
                code = code.replace(f"{annotation}(", f"{maker}(", 1)
                yield f"{name}: {annotation} = {code}"
            else:
                yield f"{name} = {code}"
            annotated |= names_in([code])

    def cases(self, enum: Enum) -> str:
        """The constant that knows how an enum's cases are stored and spelled."""
        kind = self.names.class_(enum.ref)
        arguments = [kind, *_words(enum, kind), f"width={enum.width}"]
        arguments += [f"separator={literals.string(enum.separator)}"] if enum.separator else []
        if former := [(word, case.spelling) for case in enum.cases for word in case.formerly]:
            arguments.append(f"formerly={literals.mapping(former)}")
        maker = self.names.support("Cases")
        code = f"{maker}({', '.join(arguments)})"
        return self.named(f"{enum.ref.python_name}Cases", code, f"{maker}[{kind}]")

    def cases_by_name(self, slots: Iterable[Slot]) -> str:
        entries = (
            f"{literals.string(slot.field.name)}: {self.cases(slot.spelling.enum)}"
            for slot in slots
            if isinstance(slot.spelling, EnumSpelling)
        )
        return f"{{{', '.join(entries)}}}"


def _words(enum: Enum, kind: str) -> list[str]:
    """The spellings of the cases, as far as their names in Python do not tell them."""
    words, names = [x.spelling for x in enum.cases], [x.python_name for x in enum.cases]
    if words == list(map(str.lower, names)):
        return []
    if words == names:
        return [f"*{kind}.__members__"]
    prefix = "".join(commonprefix(words).rpartition("_")[:2])
    rests = [literals.string(each.removeprefix(prefix)) for each in words]
    return [*rests, f"prefix={literals.string(prefix)}"] if prefix else rests


def profiles_parameter(frame: Frame) -> str:
    python = frame.names.python
    return f"{frame.locals.name('profiles')}: {python('frozenset')}[{python('str')}]"


def write_result(frame: Frame, value: Expr) -> None:
    """Return a value, with a statement for each `let`, and each link in a chain of conditions."""
    while True:
        if isinstance(value, e.Let) and _can_assign(frame, value):
            code = frame.code(value.value)
            frame.line(f"{frame.code(value.target)} = {code}")
            value = value.body
        elif isinstance(value, e.Conditional) and (
            isinstance(value.then, e.Let) or isinstance(value.otherwise, e.Conditional | e.Let)
        ):
            with frame.block(f"if {Emitter(frame).test(value.condition)}"):
                write_result(frame, value.then)
            value = value.otherwise
        else:
            break
    frame.line(frame.code(value) if value.kind is Scalar.NEVER else f"return {frame.code(value)}")


def _can_assign(frame: Frame, let: e.Let) -> bool:
    """A type checker holds a variable to its first value's type, and a linter wants it used."""
    target = let.target
    is_new = isinstance(target, e.Variable) and (e.Variable, target.name) not in frame.locals
    return is_new and not isinstance(let.value, e.Const) and target in e.walk(let.body)


def written_out(test: Expr, is_alternative: bool = False) -> Expr:
    """A test with the constraints that it is made of in place, so that it makes no calls."""
    match test:
        case e.Logic(_, word, operands):
            return fold.logic(word, (written_out(each, word == "or") for each in operands))
        case e.Satisfies(_, subject, constraint) if isinstance(e.bare(subject), e.Subject):
            inner = written_out(constraint.test, is_alternative)
            # An alternative with no answer must not end the search for one that holds.
            is_call = is_alternative and (is_partial(inner) or _is_long(constraint, inner))
            return test if is_call else inner
    return test


def _is_long(constraint: Constraint, test: Expr) -> bool:
    """Whether it reads better by name than test by test, as `i8` does."""
    is_fixed = isinstance(constraint.fixed, e.Construct) and bool(constraint.fixed.arguments)
    return is_fixed or sum(isinstance(x, e.IsA | e.Compare) for x in e.walk(test)) > _MOST_TESTS


def _type_name(value: Expr | None) -> str | None:
    """`i32`, `f16` or `unit`, for a builtin constant that one word names."""
    if isinstance(value, e.Construct) and value.ref.is_builtin and not value.arguments:
        return value.ref.name.removeprefix("builtin.")
    name = scalar_name(value)
    return name and name.lower()
