"""Puts the analysis of random formats to the test of their generated parsers.

python -m tests.grammar.trial 10000
"""

import collections
import itertools
import random
import re
import sys
import tempfile
from pathlib import Path

import attrs

import irdef
from irdef.dialects import func
from irdef.grammar import Grammars, faults_of
from irdef.model import format as f
from irdef.resolver import Resolver
from irdef.runtime import Context, IRError, equivalent

from . import random_formats as formats

BATCH = 100
SAMPLES = 30
REGION = '{\n"other.op"() : () -> ()\n}'
NEXT_OPS = [
    '%r1 = "other.op"() : () -> i32',
    '%r2:2 = "other.op"() : () -> (i32, i32)',
    '%r3, %r4, %r5, %r6 = "other.op"() : () -> (i32, i32, i32, i32)',
    '"other.op"() : () -> ()',
    "d.nop",
    "return",
    "loc(unknown)\nd.nop",
]
ALIASES = {
    "#map": "affine_map<() -> ()>",
    "#set": "affine_set<() : (0 == 0)>",
    "#distinct": "distinct[0]<>",
    "!tuple": f"tuple<{', '.join(['i32'] * 17)}>",
}
NEXT_BLOCKS = ["^r1:", "^r2(%r2: i32):", "loc(unknown)\n^r3:"]


def squeezed(text):
    return re.sub(r"\s", "", re.sub(r"([%^])[\w$.-]+", r"\1", text))


def without_aliases(witness):
    pieces = tuple((ALIASES.get(text, text), element) for text, element in witness.pieces)
    return attrs.evolve(witness, pieces=pieces)


def texts_by_field(witness):
    """What the witness shows for each attribute or parameter, and for each value's types."""
    found = collections.defaultdict(str)
    owner = None
    for text, element in witness.pieces:
        if isinstance(element, f.Slot | f.Dimensions):
            owner = element.field.name
        elif isinstance(element, f.Types):
            owner = ("type", element.target.name)
        elif isinstance(element, f.AttrDict | f.PropDict | f.FunctionalType):
            owner = type(element)
        elif element is not None or text.strip():
            owner = None
        found[owner] += text
    return {key: text.strip() for key, text in found.items()}


class OpTrial:
    """A sample holds the types of each operand or result, and the texts of any other field."""

    def __init__(self, context, definition):
        self.context = context
        self.definition = definition
        self.fields = definition.fields

    def draw(self, rng):
        sample = {"extra": rng.choice(["", "", "a", "p = true", "q, z"])}
        for field in self.fields:
            counts = {"": [1], "Variadic": [0, 0, 1, 1, 2, 3, 5]}.get(field.arity, [0, 1])
            if field.role == "attr":
                texts, generic = formats.ATTRIBUTE_KINDS[field.kind]
                values = ["unit"] if field.arity == "Unit" else list(map(generic, texts))
            else:
                values = formats.VALUE_TYPES.get(field.kind) or ["{}", REGION]
            sample[field.name] = rng.choices(values, k=rng.choice(counts))
        return sample

    def of_witness(self, witness):
        texts = texts_by_field(witness)
        sizes = {field.name: size for field, size in witness.sizes.items()}
        sample = {"extra": texts.get(f.AttrDict, "").removeprefix("attributes").strip()[1:-1]}
        if "Sizes" in sample["extra"]:
            sample["extra"] = ""
        whole = f.FunctionalType in texts and self.context.parse_type(texts[f.FunctionalType])
        types = whole and {"operand": iter(whole.inputs), "result": iter(whole.results)}
        for field in self.fields:
            count, text = sizes[field.name] if field.arity else 1, texts.get(field.name)
            typed = texts.get(("type", field.name))
            if field.role == "attr":
                texts_, generic = formats.ATTRIBUTE_KINDS[field.kind]
                value = "unit" if field.arity == "Unit" else generic(text or texts_[-1])
                sample[field.name] = [value] * (count or bool(text))
            elif field.role in ("region", "successor"):
                sample[field.name] = [REGION if sizes[field.name] else "{}"] * count
            elif types:
                sample[field.name] = [str(next(types[field.role])) for _ in range(count)]
            elif typed:
                if field.kind[0] == "!" and not field.arity:
                    typed = formats.unstripped(f"!d<{field.kind[1:]}")(typed)
                if f"type-list(${field.name})" in self.definition.format and typed[0] == "(":
                    typed = typed[1:-1]
                sample[field.name] = list(
                    map(str, self.context.parse_type(f"tuple<{typed}>").types)
                )
            else:
                sample[field.name] = formats.VALUE_TYPES[field.kind][:1] * count
        return sample

    def _having(self, sample, role):
        return [
            (f"{field.name}{i if field.arity and role != 'attr' else ''}", value)
            for field in self.fields
            if field.role == role
            for i, value in enumerate(sample[field.name], 1)
        ]

    def _generic(self, sample):
        operands, results, regions, labels, given = (
            self._having(sample, role)
            for role in ("operand", "result", "region", "successor", "attr")
        )
        properties = [f"{name} = {value}" for name, value in given]
        for role in ("operand", "result"):
            fields = [each for each in self.fields if each.role == role]
            if sum(bool(each.arity) for each in fields) > 1:
                sizes = ", ".join(str(len(sample[each.name])) for each in fields)
                properties.append(f"{role}SegmentSizes = array<i32: {sizes}>")
        return (
            f'"d.{self.definition.name}"({", ".join(f"%{name}" for name, _ in operands)})'
            + f"[{', '.join(f'^{name}' for name, _ in labels)}]" * bool(labels)
            + f" <{{{', '.join(properties)}}}>"
            + f" ({', '.join(text for _, text in regions)})" * bool(regions)
            + f" {{{sample['extra']}}} : ({', '.join(type_ for _, type_ in operands)})"
            + f" -> ({', '.join(type_ for _, type_ in results)})"
        )

    def _parse(self, sample, body):
        arguments = [f"%pad{number}: i1" for number in range(10)]  # so that all have two digits
        arguments += (f"%{name}: {type_}" for name, type_ in self._having(sample, "operand"))
        labels = (f"^{name}:\n" for name, _ in self._having(sample, "successor"))
        text = (
            f"func.func @f({', '.join(arguments)}) {{\nd.nop\n{''.join(labels)}^last:\n{body}\n}}"
        )
        return self.context.parse(text, verify=False)

    def printed(self, sample):
        """The op's text, with the names that `_parse` knows."""
        module = self._parse(sample, self._generic(sample))
        text = self.context._op_text(module, local_scope=True)  # though not verified
        text = text[text.index(f"d.{self.definition.name}") :].rstrip()[:-1].rstrip()[:-1]
        names = [f"%{name}" for name, _ in self._having(sample, "operand")]
        labels = [f"^{name}" for name, _ in self._having(sample, "successor")]
        text = re.sub(r"%arg(\d\d)", lambda match: names[int(match[1]) - 10], text)
        return re.sub(r"\^bb(\d)", lambda match: labels[int(match[1]) - 1], text)

    def _reads_back(self, sample, text, followers):
        def module(op):
            body = "".join(f"{op}\n{each}\n" for each in followers)
            return self._parse(sample, body).to_text(generic=True)

        wanted = module(self._generic(sample))
        try:
            return module(text) == wanted
        except IRError:
            return False

    def round_trips(self, sample):
        followers = NEXT_BLOCKS if self.definition.is_terminator else NEXT_OPS
        return self._reads_back(sample, self.printed(sample), [*followers, ""])

    def is_kept(self, sample):
        """Whether a module that holds the op before each follower reads back from its text."""
        followers = NEXT_BLOCKS if self.definition.is_terminator else NEXT_OPS
        in_order = sorted(followers, key="return".__eq__)  # nothing may follow a terminator
        body = "".join(f"{self._generic(sample)}\n{each}\n" for each in in_order)
        module = self._parse(sample, body)
        text = self.context._op_text(module)  # though not verified
        return equivalent(self.context.parse(text, verify=False), module)

    def confirms(self, witness):
        """Whether the witness is what an op prints, and that op does not come back from it."""
        witness = without_aliases(witness)
        sample = self.of_witness(witness)
        own = witness.text
        text = self.printed(sample)
        shown = squeezed(re.sub(r'"other.op"\(\) : \(\) -> \(\)', "", text))
        is_spelled = not re.search(r"\.\.\.}|loc\(|affine_|distinct|dense|<\{", own + text)
        is_printed = not is_spelled or shown == squeezed(own)
        follower = {"}": "", "other.op": "d.nop"}.get(witness.follower, witness.follower)
        return is_printed and not self._reads_back(sample, text, [follower])


class ItemTrial:
    """A sample holds the text of each parameter that is there."""

    def __init__(self, context, definition, module):
        self.context = context
        self.definition = definition
        self.module = module
        self.cls = getattr(module, definition.name.title() + definition.keyword.title())
        self.parse = context.parse_type if definition.keyword == "type" else context.parse_attribute

    def draw(self, rng):
        fields = (each for each in self.definition.fields if not each.arity or rng.random() < 0.5)
        return {each.name: rng.choice(formats.PARAMETER_KINDS[each.kind]) for each in fields}

    def _value(self, kind, text):
        attribute = self.context.parse_attribute
        if kind[0] == "#":
            return attribute(formats.ATTRIBUTE_KINDS[kind][1](text))
        if kind == "Separated<AnyType>":
            return self.context.parse_type(f"tuple<{text}>").types
        if kind == "Shape":
            return tuple(None if each == "?" else int(each) for each in text.split("x") if each)
        if "<" in kind:
            return tuple(map(int, re.findall(r"-?\d+", text)))
        if kind == "Mode":
            return self.module.Mode(formats.PARAMETER_KINDS[kind].index(text))
        if kind == "AnyAttr":
            return attribute(text)
        if kind == "symbol":
            return text[1:]
        value = attribute(f"{text} : f64" if kind == "float" else text).value
        return bool(value) if kind == "bool" else value

    def _made(self, sample):
        fields = (each for each in self.definition.fields if each.name in sample)
        values = {each.name: self._value(each.kind, sample[each.name]) for each in fields}
        return self.cls.get(**values, context=self.context)

    def round_trips(self, sample):
        made = self._made(sample)
        try:
            return self.parse(str(made)) is made
        except IRError:
            return False

    def is_kept(self, sample):
        made = self._made(sample)
        try:
            text = str(made)
        except IRError:
            return True
        return self.parse(text) is made

    def confirms(self, witness):
        witness = without_aliases(witness)
        texts = texts_by_field(witness)
        there = (field for field, size in witness.sizes.items() if size or field.is_required)
        sample = {field.name: texts.get(field.name, "") for field in there}
        text, body = squeezed(str(self._made(sample))), squeezed(witness.text)
        is_printed = text[3:].strip(">") == body[3:].strip(">") or re.search(
            "affine_|distinct", body
        )
        return is_printed and not self.round_trips(sample)


def _valid(definitions, path, header=formats.HEADER):
    """Leave out the formats that the resolver refuses, and resolve the others."""
    first = header.count("\n")
    while True:
        text = header + "".join(f"{each}\n" for each in definitions)
        path.write_text(text)
        resolved = Resolver().resolve(path)
        if resolved.dialect:
            return definitions, resolved.dialect
        bad = {text.count("\n", 0, d.primary.span.start) - first for d in resolved.diagnostics}
        bad = {line for line in bad if line >= 0} or {
            text.count("\n", 0, d.secondary[-1].span.start) - first for d in resolved.diagnostics
        }
        assert min(bad) >= 0, resolved.diagnostics
        definitions = [each for i, each in enumerate(definitions) if i not in bad]


def verdicts(seed, folder):
    """For each of a batch of formats, its verdict and some detail."""
    rng, path = random.Random(seed), folder / f"d{seed}" / "d.irdef"
    path.parent.mkdir()
    drawn = [formats.definition(rng, f"x{number}") for number in range(BATCH)]
    definitions, dialect = _valid(drawn, path)
    owners = {each.ref.name: each for each in dialect.ops + dialect.types + dialect.attributes}
    module, grammars = irdef.load(path), Grammars(dialect)
    context = Context(module, func, allow_unregistered=True)
    for each in definitions:
        is_op = each.keyword == "op"
        trial = OpTrial(context, each) if is_op else ItemTrial(context, each, module)
        faults = faults_of(grammars, owners[f"d.{each.name}"])
        cls = getattr(module, owners[f"d.{each.name}"].ref.python_name)
        if faults and (lost := _lost_by_printer(trial, rng)):
            yield "WRONG: the printer loses something", f"{each} {lost}"
        cls._UNPROVEN_SYNTAX = False  # from here on it prints the custom form, whatever is lost
        context._short_texts.clear()
        samples = (trial.draw(rng) for _ in range(SAMPLES * (10 if faults else 1)))
        failure = next(
            (sample for sample in _distinct(samples) if not trial.round_trips(sample)), None
        )
        false = [fault.witness.text for fault in faults if not _confirms(trial, fault)]
        if false:
            yield "WRONG: a witness does not fail", f"{each} {false}"
        elif not faults:
            yield "clean" if failure is None else "WRONG: clean, but fails", f"{each} {failure}"
        else:
            yield (
                "refused" if failure is not None else "refused, though no sample fails",
                f"{each} {faults[0].witness.text!r}",
            )


def _lost_by_printer(trial, rng):
    samples = _distinct(trial.draw(rng) for _ in range(SAMPLES // 3))
    return next((sample for sample in samples if not trial.is_kept(sample)), None)


def _confirms(trial, fault):
    try:
        return trial.confirms(fault.witness)
    except (IRError, KeyError, ValueError):  # it is not even a text of valid values
        return False


def _distinct(samples):
    seen = set()
    for sample in samples:
        if repr(sample) not in seen:
            seen.add(repr(sample))
            yield sample


def main(count, first_seed=0):
    tally = collections.Counter()
    with tempfile.TemporaryDirectory() as folder:
        every = (
            each for seed in itertools.count(first_seed) for each in verdicts(seed, Path(folder))
        )
        for verdict, detail in itertools.islice(every, count):
            tally[verdict] += 1
            if verdict not in ("clean", "refused"):
                print(f"{verdict}: {detail}", flush=True)
    for verdict, number in tally.most_common():
        print(f"{number:7,} {verdict}")
    return any(verdict.startswith("WRONG") for verdict in tally)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
