"""The benchmarks run, notice a wrong output and write the docs. Nothing here judges a time."""

import importlib
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest

from irdef import dialects
from irdef.runtime import Context

ROOT = Path(__file__).parent.parent
MODULES = [
    f'#map = affine_map<(d0) -> (d0 + {n})>\nmodule {{\n  "x.y"() {{a = #map}} : () -> ()\n}}\n'
    for n in (1, 2)
]


@pytest.fixture
def load(monkeypatch, mlir_opt):
    monkeypatch.syspath_prepend(ROOT)
    return lambda name: importlib.import_module(f"benchmarks.{name}")


@pytest.fixture
def harness(load, tmp_path):
    cases = "".join(json.dumps({"input": text, "dialects": ["builtin"]}) + "\n" for text in MODULES)
    (tmp_path / "core.jsonl").write_text(cases)
    (tmp_path / "upstream.jsonl").write_text(cases.replace("builtin", "not_bundled"))
    return load("harness").Harness(tmp_path, size=30, runs=1, is_alone=True, corpus=tmp_path)


@pytest.mark.parametrize(
    "name",
    [
        "process-to-bytecode",
        "build-real",
        "process-locations",
        "parse-generic",
        "build",
        "run-loops",
        "run-matmul-linalg",
    ],
)
def test_a_row_gives_a_figure(name, load, harness):
    [row] = [row for row in load("rows").ROWS if row.name == name]
    assert list(row.measure(harness)) == ["irdef"]


def test_each_bundled_dialect_has_a_file_of_three_ops(load):
    names = {path.parent.name for path in (ROOT / "src/irdef/dialects").glob("*/*.irdef")}
    inputs = load("inputs")
    assert names - inputs.ONE_OP.keys() == {"builtin", "dlti"}
    for name in inputs.ONE_OP:
        module = Context(loader=dialects.find).parse(inputs.three_ops(name))
        assert any(op.name.startswith(f"{name}.") for op in module.walk())


def test_modules_keep_their_own_aliases_in_one_file(load, harness):
    text = load("real").real(harness, load("real").ALL, locations=True)
    assert text.count("x.y") == 2 and "(d0 + 1)" in text and "(d0 + 2)" in text and "loc(" in text


def test_a_wrong_output_fails_the_run(load, harness):
    with pytest.raises(load("harness").Failed, match="differs"):
        harness.check("irdef", "module {\n}", "module @named {}")


def test_figures_replace_the_old_ones_and_nothing_else(load, harness, tmp_path, monkeypatch):
    report, page = load("report"), tmp_path / "performance.md"
    monkeypatch.setattr(report, "version", lambda package: "0.75")
    page.write_text("before\n<!-- figures -->\nstale\n<!-- end of figures -->\nafter\n")
    result = {"irdef": 0.3, "xDSL": 9.0, "MLIR": 0.1}
    rows = load("rows")
    row = rows.ROWS[0]._replace(targets=(rows.faster(20, "xDSL"), rows.Target(2, "MLIR")))
    report.write(tmp_path, [(row, result)], harness)
    text = page.read_text(encoding="utf-8")
    assert text.startswith("before\n") and text.endswith("after\n") and "stale" not in text
    assert "| 300 ms | 9,000 ms | 100 ms | 1/30 of xDSL, 3x MLIR |" in text
    assert "at most 1/20 of xDSL: met; at most 2x MLIR: **missed**" in text
    assert "xDSL 30x" in ElementTree.parse(tmp_path / "performance.svg").getroot().itertext()


def test_contenders_take_turns_and_a_slow_one_runs_once(load, harness):
    order, harness.runs = [], 3

    def contender(name, *times):
        rest = iter(times)
        return lambda: order.append(name) or next(rest)

    contenders = {
        "a": contender("a", 2, 1, 2),
        "b": contender("b", 1, 1, 1),
        "c": contender("c", 9),
    }
    assert harness.take_turns(contenders) == {"a": 1, "b": 1, "c": 9}
    assert "".join(order) == "abcabab"


def test_a_probe_that_fails_fails_the_run(load, harness):
    with pytest.raises(load("harness").Failed, match="<string>:1:1: error"):
        harness.probe(load("harness").Task("irdef", "parse", "not IR"))


def test_a_row_that_fails_keeps_the_figures_before_it(load, monkeypatch, capsys):
    def fail(harness):
        raise load("harness").Failed("no compiler")

    first, second, *_ = load("rows").ROWS
    rows = first._replace(measure=lambda harness: {"irdef": 0.3}), second._replace(measure=fail)
    monkeypatch.setattr(load("__main__"), "ROWS", rows)
    monkeypatch.setattr("sys.argv", ["benchmarks", "--alone"])
    assert load("__main__").main() == 1
    printed = capsys.readouterr()
    assert "| 300 ms |" in printed.out and "error: no compiler" in printed.err
