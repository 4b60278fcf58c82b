"""Breaks the constraints of imported ops, and compares irdef's verdicts with mlir-opt's.

    python -m benchmarks.ods_constraints DIALECT...

Each sample that both accept gets one other type or attribute. What irdef then refuses, mlir-opt
must refuse. What mlir-opt refuses for a constraint of ODS, irdef must refuse, unless the import
says that a predicate of that op accepts anything.
"""

from __future__ import annotations

import argparse
import bisect
import itertools
import random
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from irdef.runtime import Context, IRError, Operation
from irdef.testing import SampleError, Sampler

from .ods_import import MLIR_OPT, import_dialect, roots

_TYPES = (
    "i1", "i8", "i32", "si32", "ui8", "i64", "index", "f16", "bf16", "f32", "complex<f32>", "none",
    "vector<f32>", "vector<4xi1>", "vector<4xf32>", "vector<[4]xi32>", "vector<2x2xi8>",
    "tensor<f32>", "tensor<0xf32>", "tensor<?x4xi32>", "tensor<*xf32>", "tensor<2xindex>",
    "memref<f32>", "memref<4x?xi8>", "memref<*xf32>",
)  # fmt: skip
_ATTRIBUTES = (
    "-1 : i32", "0 : i32", "3 : i32", "77 : i32", "-1 : i64", "0 : i64", "3 : i64", "77 : i64",
    "true", "1.0 : f32", '"text"', "@a::@b", "[]", "[1]", '["text"]', "array<i64: 1>",
    "array<i64: -1, 2, 2>", "array<i32: 1>", "f32", "dense<1> : tensor<2xi32>",
)  # fmt: skip
_FROM_ODS = re.compile(r"(operand|result) #\d+ must be|failed to satisfy constraint")
BOTH_REFUSE, TOO_STRICT, TOO_LENIENT = "both refuse", "only irdef refuses", "only mlir-opt refuses"


@attrs.frozen
class Case:
    name: str
    operands: tuple[str, ...]
    results: tuple[str, ...]
    attributes: dict[str, str]

    @classmethod
    def of(cls, op: Operation) -> Case:
        operands, results = (tuple(str(v.type) for v in each) for each in (op.operands, op.results))
        return cls(op.name, operands, results, {n: str(a) for n, a in op.attributes.items()})

    def text(self) -> str:
        lines = [
            f'%{number} = "builtin.unrealized_conversion_cast"() : () -> ({type_})'
            for number, type_ in enumerate(self.operands)
        ]
        uses = ", ".join(f"%{number}" for number in range(len(self.operands)))
        entries = ", ".join(f"{name} = {value}" for name, value in self.attributes.items())
        types = f"({', '.join(self.operands)}) -> ({', '.join(self.results)})"
        defined = f"%r:{len(self.results)} = " * bool(self.results)
        return "\n".join([*lines, f'{defined}"{self.name}"({uses}) {{{entries}}} : {types}', ""])

    def changes(self, chance: random.Random, count: int) -> Iterator[Case]:
        types, split = self.operands + self.results, len(self.operands)
        for at, other in itertools.product(range(len(types)), chance.sample(_TYPES, count)):
            changed = (*types[:at], other, *types[at + 1 :])
            yield attrs.evolve(self, operands=changed[:split], results=changed[split:])
        for name in (each for each in self.attributes if not each.endswith("SegmentSizes")):
            for other in chance.sample(_ATTRIBUTES, count):
                yield attrs.evolve(self, attributes=self.attributes | {name: other})


def _their_errors(cases: Sequence[Case]) -> list[str | None]:
    """The first error in each case: empty if there is none, and None if mlir-opt crashes."""
    texts = [f"{case.text()}// -----\n" for case in cases]
    command = [MLIR_OPT, "--split-input-file"]
    done = subprocess.run(command, input="".join(texts), capture_output=True, errors="replace")
    if done.returncode not in (0, 1):
        middle = len(cases) // 2
        return _their_errors(cases[:middle]) + _their_errors(cases[middle:]) if middle else [None]
    ends = list(itertools.accumulate(text.count("\n") for text in texts))
    errors: list[str | None] = [""] * len(cases)
    for found in re.finditer(r"^<stdin>:(\d+):\d+: error: (.*)", done.stderr, re.MULTILINE):
        position = bisect.bisect_right(ends, int(found[1]))
        errors[position] = errors[position] or found[2]
    return errors


def _our_error(case: Case, context: Context) -> str:
    try:
        context.parse(case.text())
    except IRError as error:
        return error.message
    return ""


def _valid_cases(sampler: Sampler) -> list[Case]:
    cases: list[Case] = []
    for name in sampler.op_names:
        try:
            modules = sampler.modules(name, 3)
        except SampleError:
            continue
        ops = (op for module in modules for op in module.walk() if op.name == name)
        cases += (Case.of(op) for op in ops if not op.regions and not op.successors)
    cases = [case for case in cases if not _our_error(case, sampler.context)]
    pairs = zip(cases, _their_errors(cases), strict=True)
    return list({case.name: case for case, error in pairs if error == ""}.values())


def compare(dialect: str, folder: Path, count: int = 6) -> Iterator[tuple[str, Case, str]]:
    """A verdict and an error for each changed sample that either side refuses."""
    imported = import_dialect(dialect, folder)
    sampler, chance = Sampler(folder / f"{dialect}.irdef"), random.Random(0)
    cases = [each for case in _valid_cases(sampler) for each in case.changes(chance, count)]
    for case, theirs in zip(cases, _their_errors(cases), strict=True):
        ours = _our_error(case, sampler.context)
        if ours and theirs is not None:
            yield BOTH_REFUSE if theirs else TOO_STRICT, case, ours
        elif theirs and _FROM_ODS.search(theirs) and not imported.predicates[case.name]:
            yield TOO_LENIENT, case, theirs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="+", metavar="DIALECT", choices=list(roots()))
    for dialect in parser.parse_args().dialects:
        with tempfile.TemporaryDirectory() as scratch:
            results = list(compare(dialect, Path(scratch)))
        counts = Counter(verdict for verdict, _, _ in results)
        verdicts = (BOTH_REFUSE, TOO_STRICT, TOO_LENIENT)
        print(f"{dialect}: {', '.join(f'{each} {counts[each]}' for each in verdicts)}", flush=True)
        for verdict, case, error in results:
            if verdict != BOTH_REFUSE:
                print(f"  {verdict}: {case.text().splitlines()[-1]}\n    {error}")


if __name__ == "__main__":
    main()
