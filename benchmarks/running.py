"""The rows on running IR: scalar loops beside xDSL, and a matrix product beside NumPy."""

from __future__ import annotations

import sys

from .harness import IRDEF, XDSL, Failed, Harness, Result, Task, run

SIDE = 100  # of the square that the loops go over
_COMMANDS = {
    IRDEF: (sys.executable, "-m", "irdef", "run", "-"),
    XDSL: (sys.executable, "-m", "xdsl.tools.xdsl_run", "--verbose"),
}
_LOOPS = """
func.func @main() -> i64 {{
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %side = arith.constant {side} : index
  %one = arith.constant 1 : i64
  %factor = arith.constant 31 : i64
  %mask = arith.constant 65535 : i64
  %half = arith.constant 32768 : i64
  %cells = memref.alloc() : memref<{side}xi64>
  scf.for %i = %c0 to %side step %c1 {{
    memref.store %one, %cells[%i] : memref<{side}xi64>
  }}
  %total = scf.for %i = %c0 to %side step %c1 iter_args(%outer = %one) -> (i64) {{
    %row = scf.for %j = %c0 to %side step %c1 iter_args(%x = %outer) -> (i64) {{
      %old = memref.load %cells[%j] : memref<{side}xi64>
      %product = arith.muli %x, %factor : i64
      %sum = arith.addi %product, %old : i64
      %low = arith.andi %sum, %mask : i64
      %is_small = arith.cmpi slt, %low, %half : i64
      %next = scf.if %is_small -> (i64) {{
        %more = arith.addi %low, %one : i64
        scf.yield %more : i64
      }} else {{
        scf.yield %low : i64
      }}
      memref.store %next, %cells[%j] : memref<{side}xi64>
      scf.yield %next : i64
    }}
    scf.yield %row : i64
  }}
  return %total : i64
}}
"""
_MATMULS = {
    "linalg": "linalg.matmul ins(%a, %b : $, $) outs(%zeros : $) -> $",
    "stablehlo": "stablehlo.dot_general %a, %b, contracting_dims = [1] x [0] : ($, $) -> $",
}
_TIME_MATMUL = """
import os, sys, time, timeit
os.environ["OPENBLAS_NUM_THREADS"] = "1"
import numpy as np
from irdef import dialects, interpreter
from irdef.runtime import Context
module = Context(loader=dialects.find).parse(sys.stdin.read())
a, b = np.random.default_rng(0).standard_normal((2, 512, 512), np.float32)
ours, theirs = lambda: interpreter.run(module, "main", a, b)[0], lambda: a @ b
np.testing.assert_allclose(ours(), theirs(), rtol=1e-4, atol=1e-3)
seconds = lambda f: timeit.timeit(f, timer=time.process_time, number=1)
turns = [(seconds(ours), seconds(theirs)) for _ in range(20)]
print(min(t for t, _ in turns) / min(t for _, t in turns))
"""


def _expected(side: int) -> str:
    cells, x = [1] * side, 1
    for _ in range(side):
        for j, old in enumerate(cells):
            low = x * 31 + old & 65535
            x = cells[j] = low + (low < 32768)
    return str(x)


def loops(harness: Harness, is_whole: bool) -> Result:
    """With `is_whole`, the commands; else only their interpreters."""
    side = SIDE * 2 if is_whole else SIDE
    text, tools = _LOOPS.format(side=side), harness.tools(XDSL)
    if is_whole:
        timed = harness.race({tool: _COMMANDS[tool] for tool in tools}, text)
    else:
        tasks = (Task(tool, "run", text) for tool in tools)
        timed = dict(zip(tools, harness.probe(*tasks), strict=True))
    for tool, (_, output) in timed.items():
        if _expected(side) not in output.split():
            raise Failed(f"{tool} gave {output.strip()}, not {_expected(side)}")
    return {tool: seconds for tool, (seconds, _) in timed.items()}


def matmul(harness: Harness, dialect: str) -> Result:
    text = f"""func.func @main(%a: $, %b: $) -> $ {{
      %zeros = arith.constant dense<0.0> : $
      %product = {_MATMULS[dialect]}
      return %product : $
    }}""".replace("$", "tensor<512x512xf32>")
    return {IRDEF: float(run([sys.executable, "-c", _TIME_MATMUL], text))}
