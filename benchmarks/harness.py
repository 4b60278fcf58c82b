"""Runs the tools, each in a process of its own, and checks what they print."""

from __future__ import annotations

import importlib.util
import json
import os
import resource
import shutil
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

ROOT = Path(__file__).parent.parent
IRDEF, XDSL, MLIR = "irdef", "xDSL", "MLIR"
_UNREGISTERED = "--allow-unregistered-dialect"
OPT = {
    IRDEF: (sys.executable, "-m", "irdef", "opt", _UNREGISTERED),
    XDSL: (sys.executable, "-m", "xdsl.tools.xdsl_opt", _UNREGISTERED),
    MLIR: ("mlir-opt-22", "--mlir-disable-threading", _UNREGISTERED),
}
PATIENCE = 4  # seconds
# Start-up is measured as users have it, with Python's bytecode cached.
_ENVIRONMENT = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}

K = TypeVar("K")
Command = Sequence[str | Path]
Result = dict[str, float]
"""A figure for each tool that was measured. Less is better."""


class Failed(Exception):
    """A tool did not run, or printed the wrong thing."""


class Unavailable(Exception):
    """A row lacks an optional input."""


def _start(command: Command) -> subprocess.Popen[str]:
    if shutil.which(command[0]) is None:
        raise Failed(f"{command[0]} is not installed; docs/performance.md lists what is needed")
    pipe = subprocess.PIPE
    return subprocess.Popen(
        command, stdin=pipe, stdout=pipe, stderr=pipe, encoding="utf-8", cwd=ROOT, env=_ENVIRONMENT
    )


def _finish(process: Any, text: str = "") -> str:
    output, errors = process.communicate(text)
    if process.returncode:
        raise Failed(f"`{' '.join(map(str, process.args))}` failed:\n{errors[-2000:]}")
    return str(output)


def run(command: Command, text: str = "") -> str:
    return _finish(_start(command), text)


class Task(NamedTuple):
    """One of probe.py's measurements, inside one tool."""

    tool: str
    name: str
    text: str


class _Probe:
    """A process of probe.py. It runs its task once for each line that it is sent."""

    def __init__(self, task: Task) -> None:
        command = [sys.executable, "-m", "benchmarks.probe", task.tool.lower(), task.name]
        self.process: Any = _start(command)
        self._message = json.dumps(task.text)

    def run_once(self) -> float:
        print(self._message, file=self.process.stdin, flush=True)
        self._message = ""
        return float(self.process.stdout.readline() or _finish(self.process))

    def result(self) -> tuple[float, str]:
        figure, output = json.loads(_finish(self.process).splitlines()[-1])
        return figure, output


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
    modules: dict[str, list[str]] = field(default_factory=dict)  # of each part of the corpus
    _printed: dict[str, str] = field(default_factory=dict)

    def tools(self, *peers: str) -> tuple[str, ...]:
        if self.is_alone:
            return (IRDEF,)
        if XDSL in peers and importlib.util.find_spec("xdsl") is None:
            raise Failed("xDSL is not installed; run `make bench`, or pass --alone")
        return (IRDEF, *peers)

    def time(self, command: Command, text: str = "") -> tuple[float, str]:
        """The least CPU seconds that the command takes, and what it prints."""
        return self.race({"": command}, text)[""]

    def take_turns(self, contenders: Mapping[K, Callable[[], float]]) -> dict[K, float]:
        """The least seconds of each. They alternate, so a slow spell of the machine hits them all.

        A slow one is repeated less, since its length already evens out the noise.
        """
        times: dict[K, list[float]] = {key: [] for key in contenders}
        for _ in range(self.runs):
            for key, run_once in contenders.items():
                if sum(times[key]) < PATIENCE:
                    times[key].append(run_once())
        return {key: min(each) for key, each in times.items()}

    def race(self, commands: Mapping[str, Command], text: str) -> dict[str, tuple[float, str]]:
        """As `time`, for commands that take turns."""
        outputs = {}

        def run_once(name: str) -> float:
            before = _children_seconds()
            outputs[name] = run(commands[name], text)
            return _children_seconds() - before

        times = self.take_turns({name: partial(run_once, name) for name in commands})
        return {name: (times[name], outputs[name]) for name in commands}

    def probe(self, *tasks: Task) -> list[tuple[float, str]]:
        """What each task measures, and the IR that it ends with."""
        with ExitStack() as stack:
            probes = [_Probe(task) for task in tasks]
            for probe in probes:
                stack.enter_context(probe.process)
            self.take_turns({probe: probe.run_once for probe in probes})
            return [probe.result() for probe in probes]

    def as_mlir_prints(self, text: str) -> str:
        if text not in self._printed:
            self._printed[text] = run(OPT[MLIR], text).strip()
        return self._printed[text]

    def check(self, tool: str, output: str, source: str) -> None:
        """irdef must print what MLIR prints for `source`. xDSL respells some of the corpus."""
        if tool != XDSL and output.strip() != self.as_mlir_prints(source):
            raise Failed(f"what {tool} printed differs from what mlir-opt prints")
