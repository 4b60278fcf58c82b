"""A few of MLIR's own dialects, imported afresh and compared with mlir-opt."""

import importlib
from collections import Counter
from pathlib import Path

import pytest


@pytest.fixture
def benchmark(monkeypatch, tblgen, mlir_opt):
    monkeypatch.syspath_prepend(Path(__file__).parents[3])
    return lambda name: importlib.import_module(f"benchmarks.{name}")


@pytest.mark.parametrize(("dialect", "ops"), [("arm_neon", 7), ("mpi", 15), ("tensor", 21)])
def test_mlir_opt_prints_every_op_as_we_do(benchmark, tmp_path, dialect, ops):
    table = benchmark("ods_import")
    outcomes = table.measure(dialect, tmp_path).outcomes
    assert Counter(each.verdict for each in outcomes.values()) == {table.AGREES: ops}, outcomes


@pytest.mark.parametrize("dialect", ["complex", "index", "x86vector"])
def test_both_refuse_a_broken_constraint(benchmark, tmp_path, dialect):
    checks = benchmark("ods_constraints")
    verdicts = Counter(verdict for verdict, _, _ in checks.compare(dialect, tmp_path, count=3))
    assert verdicts.keys() == {checks.BOTH_REFUSE}
    assert verdicts.total() > 50
