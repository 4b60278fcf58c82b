"""Real IR: one file made of the modules of the corpus."""

from __future__ import annotations

import json
import subprocess
from collections.abc import Sequence

from .harness import MLIR, OPT, XDSL, Failed, Harness, Task, Unavailable, run

_SPLIT = "// -----\n"
# Resources and distinct attributes are numbered by the file, so they would clash in one.
_FILE_WIDE = ("{-#", "distinct[")


def real(harness: Harness, *, locations: bool = False, for_xdsl: bool = False) -> str:
    """The file as `mlir-opt` prints it. xDSL reads only some of the modules."""
    if harness.modules is None:
        harness.modules = _modules(harness)
    modules = harness.modules
    if for_xdsl and XDSL in harness.tools(XDSL):
        if harness.xdsl_modules is None:
            [(_, readable)] = harness.probe(Task(XDSL, "readable", json.dumps(modules)))
            harness.xdsl_modules = list(json.loads(readable))
        modules = harness.xdsl_modules
    text = harness.as_mlir_prints("".join(modules))
    return run([*OPT[MLIR], "--mlir-print-debuginfo"], text) if locations else text


def _modules(harness: Harness) -> list[str]:
    """Each with its aliases written out. `mlir-opt` itself breaks a few, which are left out."""
    if harness.corpus is None:
        raise Unavailable("no corpus is given; set IRDEF_CORPUS or pass --corpus")
    try:
        with (harness.corpus / "core.jsonl").open(encoding="utf-8") as lines:
            texts = [json.loads(line)["expected"] for line in lines]
    except OSError as error:
        raise Failed(f"cannot read the corpus: {error}") from None
    texts = [text for text in texts if not any(mark in text for mark in _FILE_WIDE)]
    pairs = zip(
        _each(texts, "--mlir-print-local-scope"), _each(texts, "--canonicalize"), strict=True
    )
    return [module for module, canonical in pairs if canonical.strip()]


def _each(texts: Sequence[str], option: str) -> list[str]:
    """What `mlir-opt` prints for each text, which is nothing where it fails."""
    command = [*OPT[MLIR], "--split-input-file", option]
    done = subprocess.run(command, input=_SPLIT.join(texts), capture_output=True, encoding="utf-8")
    return done.stdout.split(_SPLIT)
