"""A few of MLIR's own dialects, imported afresh and compared with mlir-opt."""

import importlib
from collections import Counter
from pathlib import Path

import pytest

import irdef
from irdef import dialects
from irdef.runtime import Context


@pytest.fixture
def benchmark(monkeypatch, tblgen, mlir_opt):
    monkeypatch.syspath_prepend(Path(__file__).parents[3])
    return lambda name: importlib.import_module(f"benchmarks.{name}")


@pytest.mark.parametrize(("dialect", "ops"), [("arm_neon", 7), ("mpi", 15), ("tensor", 21)])
def test_mlir_opt_prints_every_op_as_we_do(benchmark, tmp_path, dialect, ops):
    table = benchmark("ods_import")
    outcomes = table.measure(dialect, tmp_path, as_imported=True).outcomes
    assert Counter(each.verdict for each in outcomes.values()) == {table.AGREES: ops}, outcomes


@pytest.mark.parametrize("dialect", ["complex", "index", "x86vector"])
def test_both_refuse_a_broken_constraint(benchmark, tmp_path, dialect):
    checks = benchmark("ods_constraints")
    verdicts = Counter(verdict for verdict, _, _ in checks.compare(dialect, tmp_path, count=3))
    assert verdicts.keys() == {checks.BOTH_REFUSE}
    assert verdicts.total() > 50


KERNEL = """
"builtin.module"() ({
^bb0:
  %0 = "builtin.unrealized_conversion_cast"() : () -> !llvm.ptr<1>
  %1 = "builtin.unrealized_conversion_cast"() : () -> i32
  %2 = rocdl.readfirstlane %1 : i32
  %3 = rocdl.workitem.id.x range <i32, 0, 64> : i32
  llvm.store %3, %0 : i32, !llvm.ptr<1>
}) : () -> ()
"""


def test_an_imported_dialect_uses_the_bundled_llvm(import_shop, mlir_opt, tmp_path):
    done = import_shop(tmp_path, "/usr/lib/llvm-22/include/mlir/Dialect/LLVMIR/ROCDLOps.td")
    assert done.returncode == 0, done.stderr
    assert [each.name for each in tmp_path.glob("*.irdef")] == ["rocdl.irdef"]
    module = Context(irdef.load(tmp_path / "rocdl.irdef")).parse(KERNEL)
    assert str(module).strip() == mlir_opt(KERNEL).stdout.strip()


def test_a_spec_of_llvm_beside_another_comes_before_the_bundled_one(tmp_path):
    (tmp_path / "llvm.irdef").write_text("dialect llvm { traits Provisional; } type own;")
    (tmp_path / "kernel.irdef").write_text(
        "dialect kernel; import llvm; op k { result r: !llvm.own; }"
    )
    context = Context(irdef.load(tmp_path / "kernel.irdef"), loader=dialects.find)
    text = '"kernel.k"() : () -> !llvm.own'
    assert text in str(context.parse(text))
