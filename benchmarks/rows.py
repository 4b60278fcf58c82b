"""The rows of the table, with their targets. To add one, add it here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from . import inputs, measures
from .harness import IRDEF, MLIR, XDSL, Harness, Result


class Unit(NamedTuple):
    suffix: str
    scale: float


class Target(NamedTuple):
    """irdef's figure is at most `limit`, or at most `limit` times that of a peer."""

    limit: float
    peer: str | None = None

    def holds(self, result: Result) -> bool | None:
        if self.peer is None:
            return result[IRDEF] <= self.limit
        return result[IRDEF] <= self.limit * result[self.peer] if self.peer in result else None


class Row(NamedTuple):
    name: str
    title: str
    unit: Unit
    measure: Callable[[Harness], Result]
    targets: tuple[Target, ...] = ()


MILLISECONDS, MICROSECONDS = Unit(" ms", 1e3), Unit(" µs", 1e6)
BYTES, TIMES = Unit(" bytes", 1), Unit("x", 1)


def faster(times: float, peer: str = XDSL) -> Target:
    return Target(1 / times, peer)


def _per_op(name: str, title: str, times: float) -> Row:
    task, _, form = name.partition("-")
    measure = partial(measures.per_op, task=task, generic=form == "generic")
    return Row(name, title, MICROSECONDS, measure, (faster(times),))


def _pass(name: str, title: str, times: float) -> Iterator[Row]:
    measure = partial(measures.rewrite, task=name)
    yield Row(name, f"{title}, for each op", MICROSECONDS, measure, (faster(times),))
    measure = partial(measures.rewrite_growth, task=name)
    yield Row(f"{name}-growth", f"{title} of ten times the ops", TIMES, measure, (Target(12),))


def _growth() -> Iterator[Row]:
    for name, what, make in (
        ("ops", "ops", inputs.workload),
        ("blocks", "blocks", inputs.many_blocks),
        ("uses", "uses of one value", inputs.many_uses),
        ("types", "distinct types", inputs.many_types),
    ):
        for cost in ("time", "memory"):
            measure = partial(measures.growth, task=f"whole_{cost}", make=make)
            title = f"Ten times the {what}: {cost}"
            yield Row(f"growth-{name}-{cost}", title, TIMES, measure, (Target(12),))


ROWS = (
    Row(
        "process-workload",
        "Whole process, the workload",
        MILLISECONDS,
        lambda harness: measures.process(harness, inputs.workload(harness.size)),
        (faster(20), Target(2, MLIR)),
    ),
    Row(
        "process-tiny",
        "Whole process, 3 ops",
        MILLISECONDS,
        partial(measures.process, text=inputs.THREE_OPS),
        (Target(2, MLIR),),
    ),
    _per_op("parse-custom", "Parse an op, custom form", 20),
    _per_op("parse-generic", "Parse an op, generic form", 20),
    _per_op("verify-custom", "Verify an op, custom form", 20),
    _per_op("verify-generic", "Verify an op, generic form", 20),
    _per_op("print", "Print an op", 12),
    Row(
        "to-text",
        "Verify and print an op (`to_text`)",
        MICROSECONDS,
        partial(measures.per_op, task="to_text"),
    ),
    Row("build", "Build an op", MICROSECONDS, measures.build, (faster(12),)),
    _per_op("clone", "Clone an op", 12),
    Row(
        "memory", "Memory for an op", BYTES, partial(measures.per_op, task="memory"), (Target(550),)
    ),
    Row(
        "import",
        "Import three dialects, make a context",
        MILLISECONDS,
        measures.start_up,
        (faster(10),),
    ),
    Row("corpus", "Round trip of an op, the corpus", MICROSECONDS, measures.corpus),
    Row(
        "tour-custom",
        "Round trip of an op, the tour",
        MICROSECONDS,
        partial(measures.tour, generic=False),
    ),
    Row(
        "tour-generic",
        "Round trip of an op, the tour, generic",
        MICROSECONDS,
        partial(measures.tour, generic=True),
    ),
    *_pass("cse", "CSE", 3),
    *_pass("canonicalize", "Canonicalization", 5),
    *_growth(),
    Row(
        "gen",
        f"Generate {measures.SPEC_OPS} ops (MLIR: compile one)",
        MILLISECONDS,
        measures.generate,
        (faster(3, MLIR),),
    ),
    Row(
        "lint-small",
        "Lint acc_tensor (MLIR: compile it)",
        MILLISECONDS,
        measures.lint,
        (faster(10, MLIR),),
    ),
    *(
        Row(
            f"{command.split()[0]}-ops-{ops}",
            f"`{command}`, for each of {ops:,} ops",
            MICROSECONDS,
            partial(measures.spec_per_op, command=command, ops=ops),
        )
        for command in ("lint --strict", "fmt --check")
        for ops in (100, 1_000, 10_000)
    ),
)
