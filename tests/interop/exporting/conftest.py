import shutil
import subprocess
from pathlib import Path

import pytest

from irdef import dialects

HERE = Path(__file__).parent
EXAMPLES = HERE.parents[2] / "examples"
INTERFACES = ("op-interface", "type-interface", "attr-interface")
GENERATORS = [
    f"{what}-{part}"
    for what in ("dialect", "op", "typedef", "attrdef", "enum", *INTERFACES)
    for part in ("decls", "defs")
]


@pytest.fixture(scope="session")
def spec_path():
    """The spec of an example, of a bundled dialect or of a golden, by its dialect's name."""
    bundled = Path(dialects.__file__).parent

    def find(name):
        folders = (EXAMPLES / name, HERE / "golden", bundled / name)
        return next(path for each in folders if (path := each / f"{name}.irdef").exists())

    return find


@pytest.fixture(scope="session")
def export(run_irdef, spec_path):
    """`export(name or path, target)` gives the CompletedProcess of a run that succeeded."""

    def run(spec, target):
        path = spec if isinstance(spec, Path) else spec_path(spec)
        done = run_irdef("export", path, "--to", target, "-I", EXAMPLES / "acc_tensor")
        assert done.returncode == 0, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def llvm_root():
    program = shutil.which("mlir-tblgen-22")
    if program is None:
        pytest.skip("mlir-tblgen-22 is not installed")
    root = Path(program).resolve().parents[1]
    if not (root / "include/mlir/IR/OpBase.td").exists():
        pytest.skip("MLIR's headers are not installed")
    return root


@pytest.fixture(scope="session")
def generate(llvm_root):
    """`generate(path)` runs the generators, and leaves `op-decls.inc` and so on beside."""

    def run(path, generators=GENERATORS):
        flags = [f"-{each}dialect={path.stem}" for each in ("", "typedefs-", "attrdefs-")]
        flags += ["-I", llvm_root / "include", "-I", path.parent]
        for each in generators:
            output = path.parent / f"{each}.inc"
            command = ["mlir-tblgen-22", f"-gen-{each}", *flags, path, "-o", output]
            done = subprocess.run(command, capture_output=True, text=True)
            assert (done.returncode, done.stderr) == (0, "")

    return run
