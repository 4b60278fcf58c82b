"""Real IR: one file made of the modules of the corpus."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Sequence
from itertools import chain

from irdef.resolver import bundled_spec

from .harness import MLIR, OPT, XDSL, Failed, Harness, Task, Unavailable, run

CORE, ALL = ("core",), ("core", "upstream")
"""The corpus's files for the nine core dialects, and for all the bundled ones."""

_SPLIT = "// -----\n"
# These are numbered or named by the file, so they would clash in one.
_FILE_WIDE = ("{-#", "distinct[", 'struct<"', "// -----")
_UNKNOWN_TO_MLIR = ("stablehlo.", "chlo.")


def real(
    harness: Harness, files: tuple[str, ...], *, locations: bool = False, for_xdsl: bool = False
) -> str:
    """The file as `mlir-opt` prints it. xDSL reads only some of the modules."""
    known, key = harness.modules, " and ".join(files)
    if key not in known:
        known[key] = _modules(harness, files)
    if for_xdsl and XDSL in harness.tools(XDSL):
        modules, key = known[key], f"{key}, for xDSL"
        if key not in known:
            [(_, readable)] = harness.probe(Task(XDSL, "readable", json.dumps(modules)))
            known[key] = json.loads(readable)
    text = harness.as_mlir_prints("".join(known[key]))
    return run([*OPT[MLIR], "--mlir-print-debuginfo"], text) if locations else text


def _modules(harness: Harness, files: tuple[str, ...]) -> list[str]:
    """Each with its aliases written out. `mlir-opt` itself breaks a few, which are left out."""
    if harness.corpus is None:
        raise Unavailable("no corpus is given; set IRDEF_CORPUS or pass --corpus")
    try:
        lines = [(harness.corpus / f"{name}.jsonl").read_bytes().splitlines() for name in files]
    except OSError as error:
        raise Failed(f"cannot read the corpus: {error}") from None
    texts = [
        f"{case['input']}\n"
        for case in map(json.loads, chain(*lines))
        if all(bundled_spec(name).is_file() for name in case["dialects"])
        and not any(mark in case["input"] for mark in _FILE_WIDE + _UNKNOWN_TO_MLIR)
    ]
    modules = _each(texts, "--mlir-print-local-scope")
    modules = [each for each in modules if each.strip() and not each.startswith("module @")]
    if files != CORE:  # on which alone passes are run
        return modules
    again = _each(modules, "--canonicalize")
    return [module for module, printed in zip(modules, again, strict=True) if printed.strip()]


def _each(texts: Sequence[str], option: str) -> list[str]:
    """What `mlir-opt` prints for each text, which is nothing where it fails."""
    command = [*OPT[MLIR], "--split-input-file", option]
    done = subprocess.run(command, input=_SPLIT.join(texts), capture_output=True, encoding="utf-8")
    return done.stdout.split(_SPLIT)
