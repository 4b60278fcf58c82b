"""One measurement inside one tool: `python -m benchmarks.probe TOOL TASK`.

The first line of input is the task's text, as JSON. For that line and each further one, it runs the
task and prints the seconds taken. At the end of input it prints JSON: the figure, and the IR that
the task ended with, for the harness to check.
"""

from __future__ import annotations

import gc
import json
import math
import sys
import time
import tracemalloc
from collections.abc import Callable
from importlib import import_module
from typing import Any, TypeVar

T = TypeVar("T")
Measured = tuple[float, str]


def _wants_another(seconds: float) -> bool:
    print(seconds, flush=True)
    return bool(sys.stdin.readline())


class Probe:
    """Each public method is a task. `tool` is a module of tools/."""

    def __init__(self, tool: Any, text: str) -> None:
        self._tool = tool
        self._text = text

    def _best(self, action: Callable[[Any], T], prepare: Callable[[], Any]) -> tuple[float, T]:
        times = []
        while True:
            subject = prepare()
            gc.collect()
            start = time.process_time()
            result = action(subject)
            times.append(time.process_time() - start)
            if not _wants_another(times[-1]):
                return min(times), result
            del result

    def _parsed(self) -> Any:
        return self._tool.parse(self._tool.context(), self._text)

    def _reading(self, action: Callable[[Any], Any]) -> tuple[float, Any, Any]:
        """Time what leaves the IR as it is. Gives the seconds for an op, the IR and the result."""
        module = self._parsed()
        seconds, result = self._best(action, self._parsed)  # anew, so that no cache is warm
        return seconds / self._tool.count(module), module, result

    def _per_op(self, seconds: float, module: Any) -> Measured:
        return seconds / self._tool.count(module), self._tool.show(module)

    def _verified(self, module: Any) -> Any:
        module.verify()
        return module

    def _round_trip(self, context: Any, text: str) -> str:
        return str(self._tool.show(self._verified(self._tool.parse(context, text))))

    def parse(self) -> Measured:
        tool = self._tool
        return self._per_op(*self._best(lambda new: tool.parse(new, self._text), tool.context))

    def verify(self) -> Measured:
        seconds, module, _ = self._reading(self._verified)
        return seconds, self._tool.show(module)

    def print(self) -> Measured:
        seconds, _, text = self._reading(self._tool.show)
        return seconds, text

    def clone(self) -> Measured:
        seconds, _, copy = self._reading(lambda module: module.clone())
        return seconds, self._tool.show(copy)

    def _transformed(self, transform: Callable[[Any], Any]) -> Measured:
        """The time is divided among the ops that there were before."""
        seconds, module = self._best(transform, self._parsed)
        return seconds / self._tool.count(self._parsed()), self._tool.show(module)

    def cse(self) -> Measured:
        return self._transformed(self._tool.cse)

    def canonicalize(self) -> Measured:
        return self._transformed(self._tool.canonicalize)

    def build(self) -> Measured:
        tool, rounds = self._tool, int(self._text)
        return self._per_op(*self._best(lambda new: tool.build(new, rounds), tool.context))

    def run(self) -> Measured:
        """Gives the one result of `main`, in place of IR."""
        seconds, [result] = self._best(self._tool.run, self._parsed)
        return seconds, str(result)

    def rebuild(self) -> Measured:
        seconds, _, copy = self._reading(self._tool.rebuild)
        return seconds, self._tool.show(copy)

    def memory(self) -> Measured:
        """The bytes that the parsed IR keeps, for each op."""
        # Whatever is made on first use is not the IR's.
        self._tool.parse(self._tool.context(), self._text)
        context = self._tool.context()
        tracemalloc.start()
        module = self._tool.parse(context, self._text)
        gc.collect()
        kept, _ = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return self._per_op(kept, module)

    def whole_time(self) -> Measured:
        return self._best(lambda new: self._round_trip(new, self._text), self._tool.context)

    def whole_memory(self) -> Measured:
        self._round_trip(self._tool.context(), self._text)
        context = self._tool.context()
        tracemalloc.start()
        text = self._round_trip(context, self._text)
        return tracemalloc.get_traced_memory()[1], text

    def readable(self) -> Measured:
        """Those of a JSON list of files that the tool can read and print."""
        texts = []
        for text in json.loads(self._text):
            try:
                self._round_trip(self._tool.context(), text)
            except Exception:  # a peer may fail in any way
                continue
            texts.append(text)
        return len(texts), json.dumps(texts)


if __name__ == "__main__":
    name, task = sys.argv[1:]
    source = json.loads(sys.stdin.readline())
    probe = Probe(import_module(f"benchmarks.tools.{name}"), source)
    measured = getattr(probe, task)()
    _wants_another(math.inf)  # so that a task which is not timed gets no second turn
    json.dump(measured, sys.stdout)
