"""What the solver is told of each op is what the interpreter computes."""

import functools
import itertools
import random
from pathlib import Path

import pytest

import irdef
from irdef._loader import module_of
from irdef._meaning.integers import signed
from irdef.cli.prove_examples import _number, _Run
from irdef.dialects import builtin
from irdef.interpreter import POISON, UndefinedBehavior
from irdef.interpreter._meanings import function_at
from irdef.model import meaning as m
from irdef.model.constraint import Arity
from irdef.model.definitions import Role
from irdef.prove import Prover, arithmetic, floats, integers, meanings
from irdef.prove.attributes import Attributes
from irdef.prove.cases import _concrete
from irdef.prove.expressions import Evaluator
from irdef.prove.logic import UntranslatableError, holds, z3
from irdef.prove.paths import Path as Choices
from irdef.prove.types import Integer, Pair, element_of, layout_of
from irdef.prove.values import Operation
from irdef.resolver import BUILTIN, Resolver, bundled_spec
from irdef.runtime import Block, Context, InsertionPoint

TYPES = ["i1", "i3", "i8", "i16", "i64", "index", "ui8", "si8", "f8E5M2", "f16", "bf16", "f32"]
RESOLVER = Resolver([])
SPECS = [
    *map(bundled_spec, ["arith", "index", "math", "complex"]),
    Path(__file__).with_name("odd.irdef"),
]
DIALECTS = [RESOLVER.resolve(each).dialect for each in SPECS]


def operators_of(op):
    meaning = op.meaning
    terms = [*meaning.values.values(), *meaning.poison, *(x.condition for x in meaning.undefined)]
    return {x.operator for term in terms for x in m.walk(term) if isinstance(x, m.Apply)}


APPROXIMATE = {"math.exp2", "math.powf", "math.fpowi"}
APPROXIMATE |= {f"complex.{x}" for x in ("div", "abs", "sqrt", "pow", "powi", "rsqrt", "sign")}
OPS = {
    op.ref.name: (dialect, op)
    for dialect in DIALECTS
    for op in dialect.ops
    if op.meaning and op.ref.name not in APPROXIMATE
    if all(each.value.is_exact for each in operators_of(op))
}
WORLDS = {
    each: Prover(each, RESOLVER.resolve(BUILTIN).dialect, TYPES, 1)._world for each in DIALECTS
}


class RandomChoices(Choices):
    def __init__(self, chance):
        super().__init__()
        self.chance = chance

    def choose(self, options):
        return self.chance.choice(options)


def some_bits(layout, chance):
    if isinstance(layout, Pair):
        return some_bits(layout.part, chance) | some_bits(layout.part, chance) << layout.part.width
    width, sign = layout.width, 1 << layout.width - 1
    edges = [0, 1, 2, 3, -1, -2, sign, sign - 1, width, width - 1]
    if not isinstance(layout, Integer):
        unit = 1 << layout.precision - 1
        one, infinity = (sign >> 1) - unit, sign - unit
        edges = [0, 0, 1, unit, one, one - unit, one + unit // 2, one + unit + unit // 4]
        edges += [infinity, infinity - 1, one + chance.randrange(4 * unit)]
        edges = [x | s for x in edges for s in (0, sign)] + [infinity + unit // 2] * 2
    bits = chance.choice(edges) if chance.random() < 0.7 else chance.getrandbits(width)
    if not isinstance(layout, Integer) and bits % sign > infinity:
        return infinity + unit // 2  # what becomes of a NaN's bits is not specified
    return bits % (1 << width)


@functools.cache
def modules_of(dialect):
    return {each.name: module_of(each) for each in dialect.with_imports()}


def check(dialect, model, types, chance):
    """Gives how many inputs were compared."""
    world, index_width = WORLDS[dialect], chance.choice([32, 64])
    evaluator = Evaluator(world.classes, choices := RandomChoices(chance))
    op, attributes = Operation.of_types(model, types), Attributes(evaluator, world.typer.universe)
    if not all(attributes.invent(op, x, x.name) for x in model.having(Role.ATTRIBUTE)):
        return 0
    layouts = {x: meanings.at_width(layout_of(x), index_width) for x in types.values()}
    operands, results = ([x.type for x in op.having(role)] for role in (Role.OPERAND, Role.RESULT))
    bits = [z3.BitVec(f"x{at}", arithmetic.width_of(layouts[x])) for at, x in enumerate(operands)]
    poisons = [z3.Bool(f"p{at}") for at in range(len(operands))]
    elements = [
        meanings.Element(meanings.from_bits(integers.of_bits(x), layouts[type_]), is_poison)
        for x, type_, is_poison in zip(bits, operands, poisons, strict=True)
    ]
    outcome = meanings.outcome_of(op, elements, evaluator, index_width)
    modules = modules_of(dialect)
    run, compared = _Run({**modules, "builtin": builtin}, index_width, block := Block()), 0

    def number(bits, type_):
        found = _number(bits, run._object(element_of(type_)))
        return signed(found, index_width) if type_.ref.name == "builtin.index" else found

    with Context(*modules.values()), InsertionPoint(block):
        for _ in range(10):
            values, given = z3.Model(), []
            for x, type_, poison in zip(bits, operands, poisons, strict=True):
                chosen, is_poison = some_bits(layouts[type_], chance), chance.random() < 0.05
                values.update_value(x, z3.BitVecVal(chosen, x.size()))
                values.update_value(poison, z3.BoolVal(is_poison))
                given.append(POISON if is_poison else number(chosen, type_))
            for field in model.having(Role.ATTRIBUTE) if chance.random() < 0.5 else ():
                values.update_value(z3.Bool(field.name), z3.BoolVal(True))
                for size in (2, 7, 8, 32):
                    chosen = z3.BitVecVal(chance.getrandbits(size), size)
                    values.update_value(z3.BitVec(field.name, size), chosen)
            if not all(holds(values, each) for each in choices.assumptions):
                continue
            stored = {
                field.name: builtin.UnitAttr.get() if is_flag else run._object(found)
                for field, value in op.stored.items()
                for is_flag in [field.arity is Arity.FLAG]
                if (found := _concrete(op.attributes[field] if is_flag else value, values))
            }
            arguments = [block.add_argument(run._object(each)) for each in operands]
            real = irdef.runtime.Operation.create(
                model.ref.name, arguments, map(run._object, results), stored
            )
            real.verify()
            try:
                expected = function_at(real, index_width)(*given)
            except UndefinedBehavior:
                expected = "undefined"
            found = tuple(
                POISON
                if holds(values, each.is_poison)
                else number(meanings.bits_of(each.number, layouts[type_]).value_in(values), type_)
                for each, type_ in zip(outcome.results, results, strict=True)
            )
            found = found if len(found) > 1 else found[0]
            found = "undefined" if holds(values, outcome.is_undefined) else found
            assert repr(found) == repr(expected), f"{real} on {given}"
            compared += 1
    return compared


@pytest.mark.parametrize("name", OPS)
def test_an_op_translates_to_what_it_runs_as(name):
    (dialect, op), chance = OPS[name], random.Random(name)
    signatures = WORLDS[dialect].typer._of_op(op, (), shapes=False)
    signatures = chance.sample(signatures, len(signatures))
    rounds = 24 if name.endswith(("cmpf", "cmpi", "cmp", "truncf", "scales")) else 4
    picked = itertools.islice(itertools.cycle(signatures), rounds)
    assert sum(check(dialect, op, types, chance) for types in picked) >= 20


def test_every_exact_operator_is_compared():
    used = {each for _, op in OPS.values() for each in operators_of(op)}
    assert used == {each for each in m.Operator if each.value.is_exact}


@pytest.mark.parametrize("name", sorted(APPROXIMATE))
def test_what_is_approximate_at_some_types_is_refused(name):
    dialect, op = next((d, op) for d in DIALECTS for op in d.ops if op.ref.name == name)
    with pytest.raises(UntranslatableError, match="approximate"):
        check(dialect, op, WORLDS[dialect].typer._of_op(op, (), shapes=False)[0], random.Random(0))


@pytest.mark.parametrize("name", floats.FORMATS)
def test_formats_are_those_of_builtin(name):
    from irdef.dialects.builtin._hooks.floats import FORMATS

    [theirs] = (each for each in FORMATS.values() if each.name == name)
    ours = floats.FORMATS[name]
    assert (ours.width, ours.precision - 1) == (theirs.width, theirs.fraction_bits)
    assert theirs.decode(theirs.largest + 1) == float("inf")
