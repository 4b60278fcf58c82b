"""The table, and its place in the docs."""

from __future__ import annotations

import os
import platform
import re
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

from .chart import chart
from .harness import IRDEF, MLIR, OPT, XDSL, Failed, Harness, Result, run
from .rows import Row, Target, Unit

Results = Sequence[tuple[Row, Result]]

_FIGURES = re.compile(r"(?<=<!-- figures -->\n).*(?=<!-- end of figures -->)", re.DOTALL)


def _figure(value: float, unit: Unit) -> str:
    scaled = value * unit.scale
    return f"{scaled:,.{0 if scaled >= 100 else 1 if scaled >= 10 else 2}f}{unit.suffix}"


def _cell(row: Row, result: Result, tool: str) -> str:
    return _figure(result[tool], row.unit) if tool in result else ""


def _ratios(result: Result) -> str:
    ratios = {peer: result[IRDEF] / result[peer] for peer in (XDSL, MLIR) if peer in result}
    return ", ".join(f"{_ratio(ratio)} {peer}" for peer, ratio in ratios.items())


def _ratio(ratio: float) -> str:
    return f"{ratio:.3g}x" if ratio >= 0.5 else f"1/{1 / ratio:.3g} of"


def _verdict(target: Target, unit: Unit, result: Result) -> str:
    if target.peer:
        wanted = f"at most {_ratio(target.limit)} {target.peer}"
    else:
        wanted = f"at most {target.limit * unit.scale:g}{unit.suffix}"
    outcome = {True: "met", False: "**missed**", None: "not measured"}[target.holds(result)]
    return f"{wanted}: {outcome}"


def table(results: Results) -> str:
    head = ["Measure", IRDEF, XDSL, MLIR, "irdef takes", "Target"]
    lines = [head, ["---", "--:", "--:", "--:", "---", "---"]]
    for row, result in results:
        cells = (_cell(row, result, tool) for tool in (IRDEF, XDSL, MLIR))
        verdicts = (_verdict(target, row.unit, result) for target in row.targets)
        lines.append([row.title, *cells, _ratios(result), "; ".join(verdicts)])
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _processor() -> str:
    info = Path("/proc/cpuinfo")
    names = re.findall(r"model name\s*: (.*)", info.read_text()) if info.exists() else []
    return f"{names[0] if names else platform.machine()}, {os.cpu_count()} cores"


def _method(harness: Harness) -> str:
    mlir = re.findall(r"version (\S+)", run([*OPT[MLIR], "--version"]))[0]
    counts = "; ".join(f"{len(each):,} of {name}" for name, each in harness.modules.items())
    return (
        f"Modules: {counts}.\n"
        f"Best of up to {harness.runs} runs, on {_processor()}.\n"
        f"{platform.python_implementation()} {platform.python_version()}, "
        f"xDSL {version('xdsl')}, MLIR {mlir}."
    )


def write(docs: Path, results: Results, harness: Harness) -> None:
    page = docs / "performance.md"
    figures = (
        f"{_method(harness)}\n\n{table(results)}\n\n"
        "![Each peer's cost as a multiple of irdef's](performance.svg)\n"
    )
    old = page.read_text(encoding="utf-8") if page.exists() else ""
    new, count = _FIGURES.subn(lambda _: figures, old)
    if not count:
        raise Failed(f"{page} needs the lines `<!-- figures -->` and `<!-- end of figures -->`")
    (docs / "performance.svg").write_text(chart(results), encoding="utf-8")
    page.write_text(new, encoding="utf-8")
