"""Fixtures that the whole suite shares."""

import contextlib
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import irdef
from irdef.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")

HLO = re.compile(r"\b(stablehlo|chlo)[.<]")

# A crash must fail a test, not pass for an exit status.
os.environ["IRDEF_TRACEBACK"] = "1"


def pytest_addoption(parser):
    parser.addoption("--update-goldens", action="store_true", help="rewrite the expected files")


@pytest.fixture(scope="session")
def update_goldens(request):
    return request.config.getoption("--update-goldens")


@pytest.fixture(scope="session", autouse=True)
def _one_mypy_cache(tmp_path_factory):
    """Otherwise each test that runs mypy would check irdef itself again."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MYPY_CACHE_DIR", str(tmp_path_factory.mktemp("mypy")))
        yield


def _run(command, text, cwd=None):
    return subprocess.run(
        command,
        input=text,
        cwd=cwd,
        capture_output=True,
        encoding="utf-8",
        errors="surrogateescape",
    )


@pytest.fixture(scope="session")
def mlir_opt():
    """`mlir_opt(text, *flags)` runs the oracle and gives a CompletedProcess."""
    program = shutil.which("mlir-opt-22")
    if program is None:
        pytest.skip("mlir-opt-22 is not installed")
    return lambda text, *flags: _run([program, *flags], text)


@pytest.fixture(scope="session")
def mlir_runner():
    """`mlir_runner(text)` runs `main` in IR of the LLVM dialect, and gives a CompletedProcess."""
    program = shutil.which("mlir-runner-22")
    if program is None:
        pytest.skip("mlir-runner-22 is not installed")
    library = Path(program).resolve().parents[1] / "lib" / "libmlir_c_runner_utils.so"
    command = [program, "--entry-point-result=void", f"--shared-libs={library}"]
    return lambda text: _run(command, text)


@pytest.fixture(scope="session")
def jaxlib():
    """`jaxlib(text, generic=False, passes="")` gives what jaxlib prints, or None if it refuses."""
    lowering = pytest.importorskip("jax._src.interpreters.mlir", reason="JAX is not installed")
    from jaxlib.mlir import ir, passmanager
    from jaxlib.mlir.dialects import stablehlo

    stablehlo.register_stablehlo_passes()

    def after(passes, module):
        passmanager.PassManager.parse(f"builtin.module({passes})").run(module.operation)
        return module.operation

    def run(text, generic=False, passes=""):
        with lowering.make_ir_context():
            if "!quant" in text:  # only a pass loads that dialect
                after("vhlo-legalize-to-stablehlo", ir.Module.parse(""))
            try:
                module = ir.Module.parse(text)
            except ir.MLIRError:
                return None
            return after(passes, module).get_asm(print_generic_op_form=generic).strip()

    return run


@pytest.fixture(scope="session")
def corpus():
    """`corpus("core")` gives the cases of core.jsonl in the folder that IRDEF_CORPUS names.

    mlir-opt lacks StableHLO, so only `corpus("stablehlo")` gives cases that use it.
    """
    folder = os.environ.get("IRDEF_CORPUS")
    if not folder:
        pytest.skip("IRDEF_CORPUS is not set")

    def cases(name):
        with Path(folder, f"{name}.jsonl").open(encoding="utf-8") as lines:
            found = [json.loads(line) for line in lines]
        return [case for case in found if name == "stablehlo" or not HLO.search(case["input"])]

    return cases


@pytest.fixture(scope="session")
def run_irdef():
    """`run_irdef(*arguments, stdin="", cwd=None)` runs the command and gives a CompletedProcess.

    It runs in this process, which is quicker, unless `process=True`.
    """

    def run(*arguments, stdin="", cwd=None, process=False):
        arguments = [str(argument) for argument in arguments]
        if process:
            return _run([sys.executable, "-m", "irdef", *arguments], stdin, cwd)
        buffers = io.BytesIO(stdin.encode("utf-8", "surrogateescape")), io.BytesIO(), io.BytesIO()
        streams = [io.TextIOWrapper(each, "utf-8", write_through=True) for each in buffers]
        with pytest.MonkeyPatch.context() as patch, contextlib.chdir(cwd or "."):
            for name, stream in zip(("stdin", "stdout", "stderr"), streams, strict=True):
                patch.setattr(sys, name, stream)
            status = main(arguments)
        output = (each.getvalue().decode("utf-8", "surrogateescape") for each in buffers[1:])
        return subprocess.CompletedProcess(arguments, status, *output)

    return run


@pytest.fixture(scope="session")
def load_spec(tmp_path_factory):
    """`load_spec(text, files={"d_hooks.py": text}, include=[])` gives a spec's module."""
    root = tmp_path_factory.mktemp("specs")

    def load(text, files=None, include=()):
        folder = Path(tempfile.mkdtemp(dir=root))
        for name, content in {"spec.irdef": text, **(files or {})}.items():
            (folder / name).write_text(textwrap.dedent(content), encoding="utf-8")
        return irdef.load(folder / "spec.irdef", include=include)

    return load
