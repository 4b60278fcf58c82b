"""Imports MLIR's own dialects, and compares their syntax with mlir-opt's.

    python -m benchmarks.ods_import [DIALECT...] [--why]

An op agrees if, for every sample of it, mlir-opt reads the generic form and prints the text that
irdef prints, value names aside.
"""

from __future__ import annotations

import argparse
import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs

from irdef.diagnostics import Severity, render_text
from irdef.interop.importing import Gap, Imported, Installation, import_dumps, roots
from irdef.lint import lint
from irdef.resolver import bundled_spec
from irdef.testing import SampleError, Sampler

INCLUDE = Path("/usr/lib/llvm-22/include")
MLIR_OPT = "mlir-opt-22"
SYNTAX_ONLY = (
    "--mlir-very-unsafe-disable-verifier-on-parsing",
    "--mlir-print-assume-verified",
    "--verify-each=0",
)
AGREES, GENERIC = "same custom form", "generic in both"
_SPLIT = "// -----\n"
_NEEDS_CPP = {
    Gap.PARSER: "C++ syntax",
    Gap.DIRECTIVE: "custom directive",
    Gap.FORMAT: "format refused",
}


@attrs.frozen
class Outcome:
    verdict: str
    detail: str = ""


@attrs.frozen
class Measured:
    outcomes: dict[str, Outcome]
    gaps: dict[str, set[Gap]]  # of the predicates on each op's fields


def import_dialect(dialect: str, folder: Path) -> Imported:
    dumps = list(Installation([INCLUDE], None).dumps([dialect]))
    results = {each.dialect: each for each in import_dumps(dumps, folder, is_mlir=True)}
    folder.mkdir(parents=True, exist_ok=True)
    for result in results.values():
        for name, text in result.files.items():
            (folder / name).write_text(text, encoding="utf-8")
    if errors := [e for e in lint(folder.glob("*.irdef")) if e.severity is Severity.ERROR]:
        sys.exit(render_text(errors))
    return results[dialect]


def oracle(chunks: Sequence[str], *flags: str) -> list[str | None]:
    """What mlir-opt prints for each chunk: nothing if it refuses it, and None if it crashes."""
    command = [MLIR_OPT, "--split-input-file", "--allow-unregistered-dialect", *flags]
    done = subprocess.run(
        command,
        input=_SPLIT.join(chunks),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},  # a crash would take seconds
    )
    printed = done.stdout.split(_SPLIT)
    if done.returncode in (0, 1) and len(printed) == len(chunks):
        return list(printed)
    if len(chunks) < 2:
        return [None] * len(chunks)
    middle = len(chunks) // 2
    return oracle(chunks[:middle], *flags) + oracle(chunks[middle:], *flags)


def without_names(text: str) -> list[str]:
    """Each value is numbered where it first appears, and `%a:2` is two values."""
    text = re.sub(
        r"(%[\w$.-]+):(\d+)(?=,| =)",
        lambda group: ", ".join(f"{group[1]}#{n}" for n in range(int(group[2]))),
        text,
    )
    numbers: dict[str, int] = {}
    text = re.sub(
        r"%[\w$.-]+(#\d+)?", lambda name: f"%{numbers.setdefault(name[0], len(numbers))}", text
    )
    return text.strip().splitlines()


def _compare(name: str, generic: str, ours: str, theirs: str | None) -> Outcome:
    line = next((each.strip() for each in generic.splitlines() if f'"{name}"' in each), "")
    if theirs is None:
        return Outcome("mlir-opt crashes", line)
    if not theirs.strip():
        return Outcome("mlir-opt refuses", line)
    expected, printed = without_names(theirs), without_names(ours)
    if expected == printed:
        return Outcome(GENERIC if f'"{name}"(' in ours else AGREES)
    pairs = zip([*printed, ""], [*expected, ""], strict=False)
    return Outcome("prints differently", next(f"{a}\n{b}" for a, b in pairs if a != b))


def sampled(
    sampler: Sampler, names: Sequence[str], count: int = 3, seed: int = 0
) -> dict[str, Outcome]:
    outcomes, samples = {}, []
    for name in names:
        try:
            modules = sampler.modules(name, count, seed)
        except SampleError as error:
            outcomes[name] = Outcome("not sampled", error.message)
        else:
            samples += [(name, f"{m.to_text(generic=True)}\n", m.to_text()) for m in modules]
    printed = oracle([generic for _, generic, _ in samples], *SYNTAX_ONLY)
    for (name, generic, ours), theirs in zip(samples, printed, strict=True):
        if name not in outcomes or outcomes[name].verdict in (AGREES, GENERIC):
            outcomes[name] = _compare(name, generic, ours, theirs)
    return outcomes


def measure(
    dialect: str, folder: Path, count: int = 3, seed: int = 0, as_imported: bool = False
) -> Measured:
    imported = import_dialect(dialect, folder)
    sampler = Sampler(folder / f"{dialect}.irdef")
    names = sampler.op_names
    outcomes = {
        subject: Outcome(_NEEDS_CPP[note.gap], note.message)
        for subject, note in imported.notes
        if note.gap in _NEEDS_CPP and subject in names
    }
    if bundled_spec(dialect).is_file() and not as_imported:
        sampler = Sampler(bundled_spec(dialect))
        outcomes = dict.fromkeys(sorted({*names} - {*sampler.op_names}), Outcome("not bundled"))
    outcomes |= sampled(sampler, [n for n in names if n not in outcomes], count, seed)
    return Measured(outcomes, {name: set(imported.predicates.get(name, ())) for name in outcomes})


def _row(label: str, measured: Sequence[Measured]) -> str:
    verdicts = Counter(each.verdict for m in measured for each in m.outcomes.values())
    gaps = [each for m in measured for each in m.gaps.values()]
    counts = (
        len(gaps),
        verdicts.pop(AGREES, 0),
        verdicts.pop(GENERIC, 0),
        sum(not each for each in gaps),
        sum(each <= {Gap.FUNCTION} for each in gaps),
        sum(Gap.PREDICATE not in each for each in gaps),
    )
    reasons = ", ".join(f"{verdict} {count}" for verdict, count in verdicts.most_common())
    return f"| {label} | {' | '.join(map(str, counts))} | {reasons} |"


def _details(measured: Measured) -> Iterator[str]:
    for name, outcome in measured.outcomes.items():
        if outcome.detail:
            yield f"{name}: {outcome.verdict}"
            yield from (f"    {line.strip()}" for line in outcome.detail.splitlines())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dialects", nargs="*", metavar="DIALECT", help="default: all of them")
    parser.add_argument("--count", type=int, default=3, help="samples of each op (default: 3)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--why", action="store_true", help="tell stderr of each op that disagrees")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="leave the specs in DIR")
    parser.add_argument(
        "--as-imported", action="store_true", help="sample a bundled dialect's import, not its spec"
    )
    args = parser.parse_args()
    if unknown := set(args.dialects) - set(roots()):
        parser.error(f"MLIR has no dialect {', '.join(sorted(unknown))}")
    print(
        f"| dialect | ops | {AGREES} | {GENERIC} | predicates all translated "
        "| or calling own functions | or testing for C++ classes | the other ops |"
    )
    print("|---|--:|--:|--:|--:|--:|--:|---|")
    every = []
    with tempfile.TemporaryDirectory() as scratch:
        for dialect in args.dialects or roots():
            every.append(
                measure(
                    dialect,
                    Path(args.keep or scratch, dialect),
                    args.count,
                    args.seed,
                    args.as_imported,
                )
            )
            print(_row(dialect, every[-1:]), flush=True)
            for line in _details(every[-1]) if args.why else ():
                print(line, file=sys.stderr)
    print(_row("total", every))


if __name__ == "__main__":
    main()
