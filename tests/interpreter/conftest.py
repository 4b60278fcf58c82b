import io
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from irdef import dialects, interpreter
from irdef.runtime import Context

LOWERING = """
convert-elementwise-to-linalg lower-vector-mask one-shot-bufferize=bufferize-function-boundaries
convert-bufferization-to-memref convert-linalg-to-loops scf-forall-to-for
lower-vector-multi-reduction convert-vector-to-scf expand-realloc memref-expand
expand-strided-metadata affine-expand-index-ops lower-affine convert-scf-to-cf
convert-complex-to-standard arith-expand convert-func-to-llvm convert-vector-to-llvm
convert-math-to-llvm convert-to-llvm reconcile-unrealized-casts
"""


@pytest.fixture(scope="session")
def parse():
    return lambda text, *specs: Context(*specs, loader=dialects.find).parse(text, "in.mlir")


@pytest.fixture(scope="session")
def printed(parse):
    """`printed(text)` gives what `main` prints under irdef."""

    def run(text):
        output = io.StringIO()
        interpreter.run(parse(text), "main", output=output)
        return output.getvalue()

    return run


@pytest.fixture(scope="session")
def printed_by_mlir(mlir_opt):
    """The same under mlir-runner, with each address as 0."""
    program = shutil.which("mlir-runner-22")
    if program is None:
        pytest.skip("mlir-runner-22 is not installed")
    folder = Path(program).resolve().parents[1] / "lib"
    libraries = f"{folder}/libmlir_runner_utils.so,{folder}/libmlir_c_runner_utils.so"

    def run(text):
        lowered = mlir_opt(text, *(f"--{name}" for name in LOWERING.split()))
        assert lowered.returncode == 0, lowered.stderr
        command = [program, "-O0", "--entry-point-result=void", f"--shared-libs={libraries}"]
        done = subprocess.run(command, input=lowered.stdout, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return re.sub(r"base@ = 0x\w+", "base@ = 0x0", done.stdout)

    return run
