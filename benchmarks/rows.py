"""The rows of the table, with their targets. To add one, add it here."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from . import inputs, measures, running
from .harness import IRDEF, MLIR, XDSL, Harness, Result
from .real import ALL, CORE, real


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


def faster(times: float, peer: str) -> Target:
    return Target(1 / times, peer)


def _process(
    name: str, title: str, files: tuple[str, ...], target: Target | None, locations: bool = False
) -> Row:
    peer = target.peer if target and target.peer else MLIR

    def measure(harness: Harness) -> Result:
        text = real(harness, files, locations=locations, for_xdsl=peer == XDSL)
        return measures.process(harness, text, peer)

    targets = (target,) if target else ()
    return Row(f"process-{name}", f"`opt` on {title}", MILLISECONDS, measure, targets)


def _per_op(name: str, title: str, unit: Unit = MICROSECONDS) -> Row:
    task, _, form = name.partition("-")
    return Row(name, title, unit, partial(measures.per_op, task=task, generic=form == "generic"))


def _pass(name: str, title: str, *peers: str) -> Row:
    return Row(
        name,
        f"{title}, for each op",
        MICROSECONDS,
        partial(measures.rewrite, task=name, peers=peers),
    )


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
    for name in ("cse", "canonicalize"):
        measure = partial(measures.rewrite_growth, task=name)
        yield Row(f"growth-{name}", f"Ten times the ops: `--{name}`", TIMES, measure, (Target(12),))


ROWS = (
    _process("real", "all dialects", ALL, Target(3, MLIR)),
    _process("locations", "all dialects, with locations", ALL, Target(3, MLIR), locations=True),
    _process("shared", "what xDSL reads of all dialects", ALL, faster(20, XDSL)),
    _process("core", "the core dialects", CORE, None),
    *(
        Row(f"process-{name}", f"`opt` {title}", MILLISECONDS, measure)
        for name, title, measure in (
            (
                "from-bytecode",
                "from bytecode, all dialects",
                partial(measures.process_bytecode, is_input=True),
            ),
            (
                "to-bytecode",
                "to bytecode, all dialects",
                partial(measures.process_bytecode, is_input=False),
            ),
            (
                "cse",
                "with CSE, core dialects",
                partial(measures.process_with, files=CORE, task="cse"),
            ),
            (
                "canonicalize",
                "with canonicalization, core dialects",
                partial(measures.process_with, files=CORE, task="canonicalize"),
            ),
        )
    ),
    Row(
        "process-tiny",
        "`opt` on three ops, in the slowest dialect",
        MILLISECONDS,
        measures.three_ops,
        (Target(2, MLIR),),
    ),
    Row(
        "process-weights",
        "`opt` on 32 MB of weights in hex",
        MILLISECONDS,
        lambda harness: measures.process(harness, inputs.weights(32 * 10**6), MLIR),
        (Target(1.5, MLIR),),
    ),
    Row(
        "peak-weights",
        "Peak memory of `opt` on 100 MB of weights in hex",
        Unit(" MB", 1e-6),
        lambda harness: measures.peak_memory(harness, inputs.weights(10**8)),
        (Target(400e6),),
    ),
    *(
        Row(
            f"model-{form}",
            f"Parse and verify a JAX model, {form} form (MLIR: jaxlib)",
            MILLISECONDS,
            partial(measures.model, is_generic=form == "generic"),
            (Target(3, MLIR),),
        )
        for form in ("custom", "generic")
    ),
    Row(
        "load-bytecode",
        "Load 32 MB of weights from bytecode (MLIR: jaxlib)",
        MILLISECONDS,
        measures.load_bytecode,
        (Target(2, MLIR),),
    ),
    _per_op("parse-custom", "Parse an op, custom form"),
    _per_op("parse-generic", "Parse an op, generic form"),
    _per_op("verify", "Verify an op"),
    _per_op("print", "Print an op"),
    _per_op("clone", "Clone an op"),
    _per_op("memory", "Memory for an op", BYTES),
    Row(
        "memory-locations",
        "Memory for an op, all dialects with locations",
        BYTES,
        measures.memory_with_locations,
        (Target(550),),
    ),
    _pass("cse", "CSE", XDSL),
    _pass("canonicalize", "Canonicalization"),  # xDSL's does not finish within a minute
    Row("build", "Build an op", MICROSECONDS, measures.build),
    Row(
        "build-real", "Build an op of all dialects, by `create`", MICROSECONDS, measures.build_real
    ),
    Row("import", "Import three dialects, make a context", MILLISECONDS, measures.start_up),
    Row(
        "run-loops",
        "Run scalar loops",
        MILLISECONDS,
        partial(running.loops, is_whole=False),
        (faster(10, XDSL),),
    ),
    Row(
        "run-process",
        "`run` on scalar loops",
        MILLISECONDS,
        partial(running.loops, is_whole=True),
        (faster(10, XDSL),),
    ),
    *(
        Row(
            f"run-matmul-{dialect}",
            f"Run a 512 by 512 product of `{dialect}`, against NumPy",
            TIMES,
            partial(running.matmul, dialect=dialect),
            (Target(5),),
        )
        for dialect in ("linalg", "stablehlo")
    ),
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
        for ops in (100, 1_000)
    ),
)
