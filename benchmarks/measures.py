"""How each kind of row gets its figures, and checks the outputs behind them."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from itertools import product
from pathlib import Path

from . import inputs
from .harness import IRDEF, MLIR, OPT, ROOT, XDSL, Failed, Harness, Result, Task, Unavailable, run
from .real import ALL, CORE, real

SPEC_OPS = 300
_MLIR_HEADERS = "-I/usr/lib/llvm-22/include"
_START_UP = {
    IRDEF: """
from irdef.dialects import arith, func, scf
from irdef.runtime import Context
Context(func, arith, scf)
""",
    XDSL: """
from xdsl.context import Context
from xdsl.dialects import arith, builtin, func, scf
context = Context()
for dialect in (builtin.Builtin, func.Func, arith.Arith, scf.Scf):
    context.load_dialect(dialect)
""",
}

# Each defines `load`, which reads and verifies a file in a new context, and `save`.
_LOADERS = {
    IRDEF: """
from irdef import dialects
from irdef.runtime import Context
load = lambda data: Context(loader=dialects.find).parse(data)
save = lambda module, file: file.write(module.to_bytecode())
""",
    MLIR: """
from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir
load = lambda data: ir.Module.parse(data, make_ir_context())
save = lambda module, file: module.operation.write_bytecode(file)
""",
}
_TIME_PARSING = """
import sys, time
text = sys.stdin.read()
load("module {}")
start = time.process_time()
module = load(text)
print(time.process_time() - start)
"""
# A child's peak starts from its parent's, so a small parent stands between.
_PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""
_TIME_LOADING = """
import io, sys, time, timeit
data = open(sys.argv[1], "rb").read()
save(load(data), file := io.BytesIO())
assert data[len(data) // 4 : -len(data) // 4] in file.getvalue(), "the weights are lost"
print(min(timeit.repeat(lambda: load(data), timer=time.process_time, number=1)))
"""


def process(harness: Harness, text: str, *peers: str) -> Result:
    timed = harness.race({tool: OPT[tool] for tool in harness.tools(*peers)}, text)
    for tool, (_, output) in timed.items():
        harness.check(tool, output, text)
    return _figures(timed)


def three_ops(harness: Harness) -> Result:
    """In the dialect for which irdef is furthest behind."""
    results = []
    for dialect, line in inputs.ONE_OP.items():
        text = inputs.three_ops(dialect)
        timed = harness.race({tool: OPT[tool] for tool in harness.tools(MLIR)}, text)
        if '"' not in line:
            harness.check(IRDEF, timed[IRDEF][1], text)
        results.append(_figures(timed))
    return max(results, key=lambda each: each[IRDEF] / each.get(MLIR, 1))


def process_with(harness: Harness, files: tuple[str, ...], task: str) -> Result:
    text = real(harness, files)
    timed = harness.race({tool: [*OPT[tool], f"--{task}"] for tool in harness.tools(MLIR)}, text)
    _check_pass(harness, task, timed[IRDEF][1], text)
    return _figures(timed)


def process_bytecode(harness: Harness, is_input: bool) -> Result:
    """Each reads what `mlir-opt` has written, or writes what `mlir-opt` then reads."""
    text, tools = real(harness, ALL), harness.tools(MLIR)
    files = {tool: harness.scratch / f"{tool}.mlirbc" for tool in (IRDEF, MLIR)}
    writers = {tool: [*OPT[tool], "--emit-bytecode", "-o", files[tool]] for tool in files}
    if is_input:
        run(writers[MLIR], text)
        timed = harness.race({tool: [*OPT[tool], files[MLIR]] for tool in tools}, "")
    else:
        timed = harness.race({tool: writers[tool] for tool in tools}, text)
    harness.check(IRDEF, timed[IRDEF][1] if is_input else run([*OPT[MLIR], files[IRDEF]]), text)
    return _figures(timed)


def peak_memory(harness: Harness, text: str) -> Result:
    source, output = harness.scratch / "input.mlir", harness.scratch / "output.mlir"
    source.write_text(text, encoding="utf-8")
    peaks = {}
    for tool in harness.tools(MLIR):
        peaks[tool] = float(run([sys.executable, "-c", _PEAK, *OPT[tool], source, "-o", output]))
        harness.check(tool, output.read_text(encoding="utf-8"), text)
    return peaks


def model(harness: Harness, is_generic: bool) -> Result:
    """Each run is a new process, so irdef's figure includes the import of its dialects."""
    if find_spec("jaxlib") is None:
        raise Unavailable("JAX is not installed")
    text = run([sys.executable, "-m", "benchmarks.model", *["--generic"] * is_generic])

    def seconds(tool: str) -> float:
        return float(run([sys.executable, "-c", _LOADERS[tool] + _TIME_PARSING], text))

    return harness.take_turns({tool: partial(seconds, tool) for tool in harness.tools(MLIR)})


def memory_with_locations(harness: Harness) -> Result:
    text = real(harness, ALL, locations=True)
    [(figure, output)] = harness.probe(Task(IRDEF, "memory", text))
    harness.check(IRDEF, output, text)
    return {IRDEF: figure}


def _side_by_side(
    harness: Harness, task: str, text: str, peers: tuple[str, ...] = (XDSL,)
) -> dict[str, tuple[float, str]]:
    tools = harness.tools(*peers)
    return dict(zip(tools, harness.probe(*(Task(tool, task, text) for tool in tools)), strict=True))


def _figures(measured: dict[str, tuple[float, str]]) -> Result:
    return {tool: figure for tool, (figure, _) in measured.items()}


def _probed(harness: Harness, task: str, given: str, expected: str) -> Result:
    measured = _side_by_side(harness, task, given)
    for tool, (_, output) in measured.items():
        harness.check(tool, output, expected)
    return _figures(measured)


def per_op(harness: Harness, task: str, generic: bool = False) -> Result:
    text = real(harness, CORE, for_xdsl=True)
    if generic:
        text = run([*OPT[MLIR], "--mlir-print-op-generic"], text)
    return _probed(harness, task, text, text)


def build_real(harness: Harness) -> Result:
    text = real(harness, ALL)
    [(figure, output)] = harness.probe(Task(IRDEF, "rebuild", text))
    harness.check(IRDEF, output, text)
    return {IRDEF: figure}


def build(harness: Harness) -> Result:
    rounds = harness.size
    return _probed(harness, "build", str(rounds), inputs.built(rounds))


def start_up(harness: Harness) -> Result:
    """Without the interpreter's own start, which both tools pay."""

    def seconds(tool: str) -> float:
        code = f"from time import process_time as now\nstart = now(){_START_UP[tool]}"
        return float(run([sys.executable, "-c", f"{code}print(now() - start)"]))

    return harness.take_turns({tool: partial(seconds, tool) for tool in harness.tools(XDSL)})


def load_bytecode(harness: Harness) -> Result:
    if not harness.is_alone and find_spec("jaxlib") is None:
        raise Unavailable("JAX is not installed")
    file = harness.scratch / "weights.mlirbc"
    text = inputs.weights(64 * 10**6).replace("arith.", "stablehlo.")
    run([*OPT[IRDEF], "--emit-bytecode", "-o", file], text)
    return {
        tool: float(run([sys.executable, "-c", _LOADERS[tool] + _TIME_LOADING, file]))
        for tool in harness.tools(MLIR)
    }


def _tenfold(
    harness: Harness, task: str, make: Callable[[int], str], check: Callable[[str, str], None]
) -> float:
    """How many times as big the figure is at ten times the size."""
    texts = make(harness.size), make(10 * harness.size)
    small, large = harness.probe(*(Task(IRDEF, task, text) for text in texts))
    check(small[1], texts[0])
    check(large[1], texts[1])
    return large[0] / small[0]


def growth(harness: Harness, task: str, make: Callable[[int], str]) -> Result:
    return {IRDEF: _tenfold(harness, task, make, partial(harness.check, IRDEF))}


def _count_ops(text: str) -> int:
    """In the generic form each op has its quoted name before a parenthesis."""
    return run([*OPT[MLIR], "--mlir-print-op-generic"], text).count('"(')


def _check_pass(harness: Harness, task: str, output: str, text: str) -> None:
    """irdef's CSE must be MLIR's, and its canonical form about as small."""
    theirs = run([*OPT[MLIR], f"--{task}"], text).strip()
    if task == "cse":
        agrees = output.strip() == theirs
    else:
        agrees = abs(_count_ops(output) / _count_ops(theirs) - 1) <= 0.1
    if not agrees:
        raise Failed(f"what irdef's {task} leaves differs from what mlir-opt's does")


def rewrite(harness: Harness, task: str, peers: tuple[str, ...]) -> Result:
    text = real(harness, CORE, for_xdsl=True)
    measured = _side_by_side(harness, task, text, peers)
    _check_pass(harness, task, measured[IRDEF][1], text)
    return _figures(measured)


def rewrite_growth(harness: Harness, task: str) -> Result:
    check = partial(_check_pass, harness, task)
    return {IRDEF: 10 * _tenfold(harness, task, inputs.workload, check)}  # its figure is for one op


def generate(harness: Harness) -> Result:
    spec, package = harness.scratch / "large.irdef", harness.scratch / "generated"
    spec.write_text(inputs.large_spec(SPEC_OPS), encoding="utf-8")
    seconds, _ = harness.time([sys.executable, "-m", "irdef", "gen", spec, "-o", package])
    count = "import runpy, sys; print(len(runpy.run_path(sys.argv[1])['dialect'].ops))"
    if int(run([sys.executable, "-c", count, package / "large.py"])) != SPEC_OPS:
        raise Failed("the generated module lacks some of the spec's ops")
    return {IRDEF: seconds} | ({MLIR: _compile_ods(harness)} if MLIR in harness.tools(MLIR) else {})


def _spec_time(harness: Harness, command: str, spec: Path) -> float:
    """The command fails on any finding."""
    return harness.time([sys.executable, "-m", "irdef", *command.split(), spec])[0]


def lint(harness: Harness) -> Result:
    seconds = _spec_time(harness, "lint --strict", ROOT / "examples/acc_tensor/acc_tensor.irdef")
    return {IRDEF: seconds} | ({MLIR: _compile_ods(harness)} if MLIR in harness.tools(MLIR) else {})


def spec_per_op(harness: Harness, command: str, ops: int) -> Result:
    """Less what the command takes for a spec with no ops."""
    spec, times = harness.scratch / "large.irdef", []
    for count in (0, ops):
        spec.write_text(inputs.large_spec(count), encoding="utf-8")
        run([sys.executable, "-m", "irdef", "fmt", spec])
        times.append(_spec_time(harness, command, spec))
    return {IRDEF: (times[1] - times[0]) / ops}


def _compile_ods(harness: Harness) -> float:
    if harness.ods_seconds is None:
        harness.ods_seconds = _time_ods(harness)
    return harness.ods_seconds


def _time_ods(harness: Harness) -> float:
    source, scratch, seconds = ROOT / "benchmarks" / "ods", harness.scratch, 0.0
    for part, half in product(("dialect", "typedef", "op"), ("decls", "defs")):
        tblgen = ["mlir-tblgen-22", _MLIR_HEADERS, f"--gen-{part}-{half}"]
        output = scratch / f"{part}-{half}.inc"
        seconds += harness.time([*tblgen, source / "AccTensor.td", "-o", output])[0]
    compiler = ["g++", "-std=c++17", "-c", _MLIR_HEADERS, f"-I{scratch}"]
    return seconds + harness.time([*compiler, source / "AccTensor.cpp", "-o", scratch / "a.o"])[0]
