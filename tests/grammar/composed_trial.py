"""Random formats with fragments, alternatives, repetition and derived fields, put to the test.

python -m tests.grammar.composed_trial 10000
"""

import collections
import dataclasses
import itertools
import random
import sys
import tempfile
from pathlib import Path

import irdef
from irdef.dialects import func
from irdef.grammar import Grammars, OutOfStepsError, faults_of
from irdef.runtime import Context, IRError

from . import random_formats as formats
from . import trial
from .random_formats import Field

SAMPLES = 12
FRAGMENTS = """\
fragment listed(word, xs) { format "($word `(` $xs^ `:` type($xs) `)`)?"; }
fragment typed(x) { format "$x `:` type($x)"; }
fragment halves(ns) { local head: List<int> = ns[:1]; local tail: Separated<int> = ns[1:]; \
format "$head $tail let($ns = head + tail)"; }
"""
ITEMS = {
    "DenseI64ArrayAttr": ["array<i64>", "array<i64: 1>", "array<i64: -1, 1>"],
    "ArrayAttr": ["[]", '["a"]', "[i32, 1]"],
}


@dataclasses.dataclass
class Definition(formats.Definition):
    statements: list = dataclasses.field(default_factory=list)
    parallel: list = dataclasses.field(default_factory=list)  # lists of fields

    def __str__(self):
        return super().__str__().replace(" format ", f" {' '.join(self.statements)} format ")

    def add(self, role, kind, arity=""):
        self.fields.append(Field(role, f"f{len(self.fields)}", kind, arity))
        return self.fields[-1].name


def _word(rng):
    return formats._literal(rng, visible=True)


def _joined(rng, parts, chance=0.3):
    return formats._sprinkled(rng, parts, chance)


def _repetition(rng, op):
    start, parts = len(op.fields), []
    for choice in rng.sample(range(6), rng.choice([1, 1, 2, 3])):
        if choice == 0:
            parts.append(f"${op.add('operand', 'i32', 'Variadic')}")
        elif choice == 1:
            name = op.add("operand", "AnyType", "Variadic")
            parts += rng.choice([[f"${name}", f"type(${name})"], [f"typed(${name})"]])
        elif choice == 2:
            parts.append(f"type(${op.add('result', 'AnyType', 'Variadic')})")
        elif choice == 3:
            name = op.add("attr", "DenseI64ArrayAttr", rng.choice(["", "Optional"]))
            special = f"either({_word(rng)} let(${name} = 1) | ${name})"
            parts.append(special if rng.random() < 0.3 else f"${name}")
        elif choice == 4:
            parts.append(f"${op.add('attr', 'ArrayAttr')}")
        else:
            parts.append(f"${op.add('region', 'AnyRegion', 'Variadic')}")
    op.parallel.append(op.fields[start:])
    separator = rng.choice(["", ":(`,`)", ":(`,`)", f":({_word(rng)})"])
    text = f"({_joined(rng, parts)}){separator}*"
    return rng.choice([text, f"`[` {text} `]`", f"({_word(rng)} {text}^)?"])


def _types(rng, op):
    one, other = op.add("operand", "AnyType"), op.add("result", "AnyType")
    short = f"type(${other}) let(type(${one}) = {rng.choice([f'{other}.type', 'i32'])})"
    long = rng.choice(
        [
            f"functional-type(${one}, ${other})",
            _joined(rng, [f"type(${one})", f"type(${other})"], 0.5),
        ]
    )
    ways = rng.choice([[short, long], [f"when({one}.type != {other}.type) {long}", short]])
    return _joined(rng, [f"${one}", f"either({' | '.join(ways)})"], 0.5)


def _keywords(rng, op):
    name = op.add("attr", "BoolAttr", rng.choice(["", "Default"]))
    last = rng.choice([_word(rng), ""])
    return f"either({_word(rng)} let(${name} = false) | {last} let(${name} = true))"


def _optional(rng, op):
    ways = []
    for _ in range(rng.choice([2, 2, 3])):
        role, kind = rng.choice(
            [("operand", "i32"), ("attr", rng.choice(list(formats.ATTRIBUTE_KINDS)))]
        )
        arity = rng.choice(["Optional", "Variadic"]) if role == "operand" else "Optional"
        ways.append(_joined(rng, [f"${op.add(role, kind, arity)}^"], 0.5))
    return f"either({' | '.join(ways)} {rng.choice(['', '|', f'| {_word(rng)}'])})"


def _locals(rng, op):
    if rng.random() < 0.5:
        return f"halves(${op.add('attr', 'DenseI64ArrayAttr')})"
    name = op.add("operand", "i32", "Variadic")
    op.statements += (
        f"local {name}a: i32 = {name}[0];",
        f"local {name}b: Variadic<i32> = {name}[1:];",
    )
    return f"{_joined(rng, [f'${name}a', f'${name}b'], 0.5)} let(${name} = [{name}a, *{name}b])"


def _literal(rng, op):
    value, attribute = op.add("operand", "AnyType"), op.add("attr", "APIntAttr")
    return _joined(rng, [f"typed(${value})", f"literal(${attribute}, {value}.type)"], 0.5)


def _listed(rng, op):
    return f"listed({_word(rng)}, ${op.add('operand', 'AnyType', 'Variadic')})"


def _plain(rng, op):
    return f"${op.add('attr', rng.choice(list(formats.ATTRIBUTE_KINDS)))}"


PIECES = [_repetition] * 3 + [_types, _keywords, _optional, _optional, _locals, _literal, _listed]


def definition(rng, name):
    op = Definition("op", name, [], "")
    makers = rng.choices(PIECES, k=rng.choice([1, 1, 2, 3])) + [_plain] * (rng.random() < 0.2)
    parts = [make(rng, op) for make in makers]
    parts.insert(rng.randint(0, len(parts)), rng.choice(["attr-dict", "attr-dict-with-keyword"]))
    op.format = _joined(rng, parts, 0.25)
    return op


class Trial(trial.OpTrial):
    def draw(self, rng):
        """Mostly with equal types and parallel lists, which the custom form is for."""
        sample = super().draw(rng)
        for fields in self.definition.parallel if rng.random() < 0.8 else ():
            count = rng.randrange(3)
            for field in fields:
                kinds = formats.VALUE_TYPES.get(field.kind, ["{}", trial.REGION])
                is_attribute = field.role == "attr"
                sample[field.name] = (
                    [ITEMS[field.kind][count]] if is_attribute else rng.choices(kinds, k=count)
                )
        for field in self.fields:
            if field.kind == "AnyType" and rng.random() < 0.5:
                sample[field.name] = ["i32"] * len(sample[field.name])
        return sample

    def is_custom(self, sample):
        text = self.context._op_text(self._parse(sample, self._generic(sample)))
        return f'"d.{self.definition.name}"' not in text

    def reads_back(self, sample):
        try:
            return self.is_kept(sample)
        except IRError:
            return False


def verdicts(seed, folder):
    rng, path = random.Random(seed), folder / f"d{seed}" / "d.irdef"
    path.parent.mkdir()
    drawn = [definition(rng, f"x{number}") for number in range(trial.BATCH)]
    definitions, dialect = trial._valid(drawn, path, formats.HEADER + FRAGMENTS)
    module, grammars = irdef.load(path), Grammars(dialect)
    context = Context(module, func, allow_unregistered=True)
    for each, op in zip(definitions, dialect.ops[1:], strict=True):
        try:
            is_clean = not faults_of(grammars, op)
        except OutOfStepsError:
            is_clean = False
        if is_clean:  # the proof alone must be enough
            getattr(module, op.ref.python_name)._UNPROVEN_SYNTAX = False
        tried = Trial(context, each)
        samples = [tried.draw(rng) for _ in range(SAMPLES if is_clean else SAMPLES // 4)]
        if failure := next((sample for sample in samples if not tried.reads_back(sample)), None):
            yield "WRONG: clean, but fails" if is_clean else "WRONG: lost", f"{each} {failure}"
        elif not is_clean:
            yield "refused", str(each)
        else:
            yield "clean" if any(map(tried.is_custom, samples)) else "clean, but generic", str(each)


def main(count, first_seed=0):
    tally = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        every = (
            each for seed in itertools.count(first_seed) for each in verdicts(seed, Path(folder))
        )
        for verdict, detail in itertools.islice(every, count):
            tally[verdict] += 1
            if verdict.startswith("WRONG"):
                print(f"{verdict}: {detail}", flush=True)
    for verdict, number in tally.most_common():
        print(f"{number:7,} {verdict}")
    return any(verdict.startswith("WRONG") for verdict in tally)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
