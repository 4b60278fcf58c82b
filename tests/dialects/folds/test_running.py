"""Random programs print the same before and after the passes."""

import runpy
from pathlib import Path

import pytest

from irdef import dialects
from irdef.rewrite import PassManager, canonicalize, cse
from irdef.runtime import Context

Program = runpy.run_path(str(Path(__file__).with_name("random_programs.py")))["Program"]
LOWERING = ["--convert-scf-to-cf", "--arith-expand", "--convert-to-llvm"]


@pytest.fixture
def run(mlir_opt, mlir_runner):

    def run(module):
        # MLIR cannot read the custom form of a `cf.switch` that passes `%0#1` to its default.
        text = module.to_text(generic=True)
        lowered = mlir_opt(text, *LOWERING, "--reconcile-unrealized-casts")
        assert lowered.returncode == 0, lowered.stderr
        done = mlir_runner(lowered.stdout)
        assert done.returncode == 0, done.stderr
        return done.stdout.split()

    return run


@pytest.mark.parametrize("seed", range(3))
def test_the_passes_keep_what_a_program_prints(run, seed):
    module = Context(loader=dialects.find).parse(Program(seed).text(functions=8, statements=30))
    before, size = run(module), len(list(module.walk()))
    PassManager(canonicalize, cse, canonicalize).run(module)
    assert len(list(module.walk())) < size / 2
    assert len(before) > 300
    assert run(module) == before
