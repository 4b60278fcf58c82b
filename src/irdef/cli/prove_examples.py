"""Runs both sides of a pattern on what the prover found, and words the counterexample."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from types import ModuleType
from typing import Any

from irdef._loader import module_of
from irdef._meaning.integers import signed
from irdef._meaning.lanes import element_of
from irdef.dialects import builtin
from irdef.dialects.builtin._hooks import integers
from irdef.interpreter import POISON, UndefinedBehavior
from irdef.interpreter._meanings import function_at
from irdef.interpreter._writing import text_of
from irdef.model import Dialect
from irdef.model import kinds as k
from irdef.model.patterns import Pattern
from irdef.prove import Example, Input, Item, Made, Step
from irdef.rewrite import _numbers
from irdef.runtime import Block, Context, InsertionPoint, IRError, Operation, Type, Value
from irdef.runtime._support.errors import UNDEFINED


class UnconfirmedError(Exception):
    """The text says why, as the end of a sentence."""


def confirmed(
    dialect: Dialect, pattern: Pattern, example: Example, folders: Sequence[Path]
) -> list[str]:
    """What is wrong, and then the lines that show it."""
    try:
        modules = {each.name: module_of(each, folders) for each in dialect.with_imports()}
        with Context(*modules.values()), InsertionPoint(block := Block()):
            run = _Run({**modules, "builtin": builtin}, example.index_width, block)
            fault = run.fault(example, pattern, modules[dialect.name])
    except (IRError, ImportError) as error:
        raise UnconfirmedError(f"that cannot be run: {_first_line(error)}") from None
    if fault is None:
        raise UnconfirmedError("running both sides does not show that")
    return [fault, *run.lines]


def _first_line(error: Exception) -> str:
    return (error.message if isinstance(error, IRError) else str(error)).partition("\n")[0]


class _Run:
    def __init__(self, modules: Mapping[str, ModuleType], index_width: int, block: Block) -> None:
        self._modules, self._index_width, self._block = modules, index_width, block
        self._values: dict[str, Value[Any]] = {}
        self._numbers: dict[str, Any] = {}
        self._shown: dict[str, str] = {}
        self._unnamed = itertools.count()
        self.lines: list[str] = []

    def fault(self, example: Example, pattern: Pattern, module: ModuleType) -> str | None:
        self.lines.append(
            "inputs" + ", where `index` has 32 bits" * (self._index_width == 32) + ":"
        )
        for given in example.inputs:
            self._start(given)
        self.lines.append("source:")
        try:
            *_, root = map(self._step, example.source)
        except UndefinedBehavior:
            return None
        if example.results is None:
            return _failure(root, pattern, module)
        self.lines += ["replacement:"] * bool(example.replacement)
        try:
            for each in example.replacement:
                if isinstance(each, Made):
                    self._start(each)
                else:
                    self._step(each)
        except UndefinedBehavior as error:
            olds = self._texts(list(example.source[-1].results))
            return f"the source gives {olds}, but the replacement is undefined: {error.message}"
        sides = list(example.source[-1].results), example.results
        for old, new in zip(*sides, strict=True):
            before, after = self._numbers[old], self._numbers[new]
            if before is not POISON and repr(before) != repr(after):  # which tells zeros apart
                return "the source gives {}, but the replacement gives {}".format(
                    *map(self._texts, sides)
                )
        return None

    def _start(self, given: Input | Made) -> None:
        type_ = self._object(given.type)
        number = POISON if given.bits is None else _number(given.bits, element_of(type_))
        value = None
        if isinstance(given, Input) and given.is_constant and isinstance(number, int | float):
            value = _numbers.make_number(number, type_, *type_.context.dialects.values())
        self._values[given.name] = self._block.add_argument(type_) if value is None else value
        if isinstance(element_of(type_), builtin.IndexType) and number is not POISON:
            number = signed(number, self._index_width)
        self._numbers[given.name] = number
        self.lines.append(f"  {self._name(given.name)} = {self._texts([given.name])}")

    def _step(self, step: Step) -> Operation:
        attributes = {
            name: builtin.UnitAttr.get() if value is True else self._object(value)
            for name, value in step.attributes.items()
        }
        operands = [self._values[each] for each in step.operands]
        types = list(map(self._object, step.results.values()))
        op = Operation.create(step.op.ref.name, operands, types, attributes)
        op.verify()
        self._values.update(zip(step.results, op.results, strict=True))
        if (function := function_at(op, self._index_width)) is None:
            raise UnconfirmedError(f"`{op.name}` does not run at those types")
        shown = ", ".join(_attribute_texts(op, step))
        call = f"{op.name}({', '.join(map(self._name, step.operands))})" + f" {{{shown}}}" * bool(
            shown
        )
        self.lines.append(f"  {', '.join(map(self._name, step.results))} = {call}")
        found = function(*(self._numbers[each] for each in step.operands))
        results = list(found) if len(types) > 1 else [found]
        for at, bits in enumerate(step.zeros):
            wanted = _number(bits, element_of(types[at]))
            results[at] = wanted if results[at] == wanted else results[at]
        self._numbers.update(zip(step.results, results, strict=True))
        self.lines[-1] += f" = {self._texts(list(step.results))}"
        return op

    def _name(self, name: str) -> str:
        if name not in self._shown:
            self._shown[name] = name if name.isidentifier() else f"%{next(self._unnamed)}"
        return self._shown[name]

    def _texts(self, names: Sequence[str]) -> str:
        return " and ".join(_text(self._numbers[x], self._values[x].type) for x in names)

    def _class(self, ref: k.ClassRef) -> Any:
        assert ref.home
        return getattr(self._modules[ref.home.name], ref.python_name)

    def _object(self, value: Any, kind: k.Kind = k.Scalar.UNKNOWN) -> Any:
        if isinstance(value, Item):
            pairs = zip(value.fields, value.parameters, strict=True)
            given = {field.python_name: self._object(x, field.kind) for field, x in pairs}
            return self._class(value.ref).get(**given)
        if isinstance(value, tuple):
            return tuple(map(self._object, value))
        enum = k.sole_class(kind) if k.is_enum(kind) else None
        return self._class(enum)(int(value)) if enum else value


def _failure(root: Operation, pattern: Pattern, module: ModuleType) -> str | None:
    compiled = next(each for each in module.dialect._patterns if each.name == pattern.name)
    try:
        for value in compiled.replacement_for(root, _numbers) or ():
            if isinstance(value.owner, Operation):
                value.owner.verify()
    except UNDEFINED as error:
        return f"making the replacement fails: {_first_line(error)}"
    return None


def _attribute_texts(op: Operation, step: Step) -> Iterator[str]:
    """Flags that are all off are left out."""
    for field in step.op.fields:
        if field.name in step.attributes:
            value, category = (
                getattr(op, field.python_name),
                k.category_of(field.constraint.view.kind if field.constraint.view else field.kind),
            )
            if category is k.Category.ENUM:
                yield f"{field.name} = {value.name.lower()}"
            elif step.attributes[field.name] is True:
                yield field.name
            elif value or category is not k.Category.FLAGS:
                yield f"{field.name} = {op.attributes[field.name]}"


def _number(bits: int, type_: Type) -> Any:
    if isinstance(type_, builtin.ComplexType):
        part: Any = type_.element_type
        return complex(*(_number(x % (1 << part.width), part) for x in (bits, bits >> part.width)))
    if isinstance(type_, builtin.FloatType):
        return builtin.FloatAttr.from_bits(bits, type_).value
    assert isinstance(type_, builtin.IntegerType | builtin.IndexType)
    return integers.wrap(bits, type_)


def _text(number: Any, type_: Type) -> str:
    """Floats are written as Python does, since MLIR writes an infinity by its bits."""
    element = element_of(type_)
    is_integer = isinstance(number, int)
    text = text_of(number, element).partition(" : ")[0] if is_integer else repr(number)
    return f"{text} : {type_}" if element is type_ else f"dense<{text}> : {type_}"
