"""Runs the tools, each in a process of its own, and checks what they print."""

from __future__ import annotations

import importlib.util
import json
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).parent.parent
IRDEF, XDSL, MLIR = "irdef", "xDSL", "MLIR"
OPT = {
    IRDEF: (sys.executable, "-m", "irdef", "opt"),
    XDSL: (sys.executable, "-m", "xdsl.tools.xdsl_opt"),
    MLIR: ("mlir-opt-22", "--mlir-disable-threading"),
}
UNREGISTERED = "--allow-unregistered-dialect"
PATIENCE = 6  # seconds

Command = Sequence[str | Path]
Result = dict[str, float]
"""A figure for each tool that was measured. Less is better."""


class Failed(Exception):
    """A tool did not run, or printed the wrong thing."""


class Unavailable(Exception):
    """A row lacks an optional input."""


def run(command: Command, text: str = "") -> str:
    if shutil.which(command[0]) is None:
        raise Failed(f"{command[0]} is not installed; docs/performance.md lists what is needed")
    # Start-up is measured as users have it, with Python's bytecode cached.
    env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    done = subprocess.run(
        command, input=text, capture_output=True, encoding="utf-8", cwd=ROOT, env=env
    )
    if done.returncode:
        raise Failed(f"`{' '.join(map(str, command))}` failed:\n{done.stderr[-2000:]}")
    return done.stdout


def wants_another(times: Sequence[float], runs: int) -> bool:
    """A slow measurement is repeated less, since its length already evens out the noise."""
    return len(times) < runs and sum(times) < PATIENCE


def _children_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Harness:
    scratch: Path
    size: int
    runs: int
    is_alone: bool
    corpus: Path | None
    ods_seconds: float | None = None
    _printed: dict[str, str] = field(default_factory=dict)

    @property
    def small_size(self) -> int:
        """For the rows that grow it tenfold."""
        return max(1, self.size // 4)

    def tools(self, *peers: str) -> tuple[str, ...]:
        if self.is_alone:
            return (IRDEF,)
        if XDSL in peers and importlib.util.find_spec("xdsl") is None:
            raise Failed("xDSL is not installed; run `make bench`, or pass --alone")
        return (IRDEF, *peers)

    def time(self, command: Command, text: str = "") -> tuple[float, str]:
        """The least CPU seconds that the command takes, and what it prints."""
        return self.race({"": command}, text)[""]

    def race(self, commands: Mapping[str, Command], text: str) -> dict[str, tuple[float, str]]:
        """As `time`. The commands take turns, so that a slow spell of the machine hits them all."""
        times: dict[str, list[float]] = {name: [] for name in commands}
        outputs = {}
        while due := [name for name in commands if wants_another(times[name], self.runs)]:
            for name in due:
                before = _children_seconds()
                outputs[name] = run(commands[name], text)
                times[name].append(_children_seconds() - before)
        return {name: (min(times[name]), outputs[name]) for name in commands}

    def probe(self, tool: str, task: str, text: str = "") -> tuple[float, str]:
        """What a task of probe.py measures, and the IR that it ends with."""
        command = [sys.executable, "-m", "benchmarks.probe", tool.lower(), task, str(self.runs)]
        figure, output = json.loads(run(command, text))
        return figure, output

    def as_mlir_prints(self, text: str) -> str:
        if text not in self._printed:
            self._printed[text] = run([*OPT[MLIR], UNREGISTERED], text).strip()
        return self._printed[text]

    def check(self, tool: str, output: str, source: str) -> None:
        """irdef must print what MLIR prints for `source`. xDSL need only mean the same."""
        actual = self.as_mlir_prints(output) if tool == XDSL else output.strip()
        if actual != self.as_mlir_prints(source):
            raise Failed(f"what {tool} printed differs from what mlir-opt prints")
