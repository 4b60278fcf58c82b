"""Toy programs compile, and print the right numbers."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

OUTPUTS = {
    "fibonacci": ["1597, 987", "987, 610"],
    "gram": ["17, 22, 27", "22, 29, 36", "27, 36, 45", "14, 32", "32, 77"],
    "shapes": ["-3.5, 2, 5", "-4, 4, 7", "-4.5, 6, 9", "2, 5", "10, 17", "26, 37"],
}


@pytest.fixture(scope="module")
def root(tmp_path_factory, run_irdef):
    root = tmp_path_factory.mktemp("toy")
    shutil.copytree(Path(__file__).parents[2] / "examples" / "toy", root / "toy")
    assert run_irdef("gen", "toy/toy.irdef", "-o", "toy", cwd=root).returncode == 0
    return root


def python(root, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=root, capture_output=True, text=True)


@pytest.fixture(scope="module", params=OUTPUTS)
def lowered(request, root):
    done = python(root, "-m", "toy", f"toy/programs/{request.param}.toy")
    assert done.returncode == 0, done.stderr
    return request.param, done.stdout


def test_nothing_of_toy_is_left(lowered):
    assert set(re.findall(r"\b([a-z]+)\.[a-z]", lowered[1])) == {"arith", "func", "memref", "scf"}
    assert "tensor" not in lowered[1]


def test_the_lowered_programs_print_the_right_numbers(lowered, mlir_opt, mlir_runner):
    name, text = lowered
    flags = ("--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")
    llvm = mlir_opt(text, *flags)
    done = mlir_runner(llvm.stdout)
    assert done.stdout.splitlines() == OUTPUTS[name], llvm.stderr + done.stderr


@pytest.mark.parametrize("name", OUTPUTS)
@pytest.mark.parametrize("stage", ["toy", "lowered"])
def test_each_stage_runs(root, name, stage, run_irdef):
    text = python(root, "-m", "toy", f"toy/programs/{name}.toy", f"--emit={stage}").stdout
    done = run_irdef("run", "-", "--spec", "toy/toy.irdef", stdin=text, cwd=root)
    assert done.stdout.splitlines() == OUTPUTS[name], done.stderr


def test_patterns_simplify(root):
    program = "def f(a):\n  return reshape(reshape(a.T @ a.T, 4, 1), 1, 4)\n"
    (root / "twice.toy").write_text(f"{program}print(f([[1, 2], [3, 4]]))")
    done = python(root, "-m", "toy", "twice.toy", "--emit=simplified")
    assert (done.stdout.count("toy.transpose"), done.stdout.count("toy.reshape")) == (1, 1)


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("print([[1, 2]] @ [[1, 2]])", "1:7: error: 'toy.matmul' op"),
        ("x = [[1], [2, 3]]", "1:5: error: a matrix is rows of numbers"),
        ("print(y)", "1:7: error: there is no variable named `y`"),
        ("def f(x):\n  return f(x)\nprint(f([[1]]))", "2:10: error: `f` would call itself"),
        ("x = (", "1:5: error:"),
    ],
)
def test_errors_have_their_place(root, program, message):
    (root / "bad.toy").write_text(program)
    done = python(root, "-m", "toy", "bad.toy")
    assert done.returncode == 1 and done.stderr.startswith(f"bad.toy:{message}")


def test_the_compiler_is_typed(root):
    done = python(root, "-m", "mypy", "--strict", "toy")
    assert done.returncode == 0, done.stdout
