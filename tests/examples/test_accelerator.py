"""Layers are quantized and fused, nothing else is, and the numbers stay close to JAX's."""

import importlib.util
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from irdef.dialects import func, stablehlo
from irdef.rewrite import PassManager
from irdef.runtime import Context

np = pytest.importorskip("numpy")

FOLDER = Path(__file__).parents[2] / "examples" / "accelerator"
LAYER = (FOLDER / "layer.mlir").read_text(encoding="utf-8")
WEIGHTS = "[[0.5, -1.0, 0.25], [2.0, 0.0, -3.96875]]"
SUM = "%sum = stablehlo.add %product, %rows : tensor<4x3xf32>"


@pytest.fixture(scope="module")
def root(tmp_path_factory, run_irdef):
    root = tmp_path_factory.mktemp("accelerator")
    shutil.copytree(FOLDER, root / "accelerator")
    done = run_irdef("gen", "accelerator/accel.irdef", "-o", "accelerator", cwd=root)
    assert done.returncode == 0, done.stderr
    return root


@pytest.fixture(scope="module")
def passes(root):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(root)
        yield importlib.import_module("accelerator.passes")


def after(text, *steps):
    module = Context(func, stablehlo).parse(text)
    PassManager(*steps).run(module)
    return module


def edited(old, new):
    assert old in LAYER
    return LAYER.replace(old, new)


@pytest.mark.parametrize(
    ("old", "new", "layers"),
    [
        ("", "", [(True, True)]),
        ("add %product, %rows", "add %rows, %product", [(True, True)]),
        ("maximum %x, %zeros", "maximum %zeros, %x", [(True, True)]),
        ("call @relu(%sum)", "call @relu(%product)", [(False, True)]),
        ("dense<0.0>", "dense<1.0>", [(True, False)]),
        (SUM, SUM.replace("add", "subtract"), [(False, False)]),
        (
            SUM,
            f"{SUM.replace('%sum', '%first')} {SUM.replace('%rows', '%first')}",
            [(False, False)],
        ),
        (
            SUM,
            f"%z = call @relu(%product) : (tensor<4x3xf32>) -> tensor<4x3xf32> "
            f"{SUM.replace('%product', '%z')}",
            [(False, True)],
        ),
        ("x [0]", "x [0], precision = [DEFAULT, DEFAULT]", [(True, True)]),
        ("x [0]", "x [0], precision = [HIGHEST, HIGHEST]", []),
        ("f32", "f64", []),
    ],
)
def test_what_gets_a_bias_and_a_relu(passes, old, new, layers):
    module = after(edited(old, new), passes.offload)
    assert [(op.bias is not None, op.relu) for op in module.walk(passes.accel.LinearOp)] == layers


def test_a_transposed_product_stays(passes):
    text = edited("[1] x [0]", "[0] x [0]").replace("4x2xf32", "2x4xf32")
    assert "accel." not in str(after(text, passes.offload))


@pytest.mark.parametrize(
    ("weights", "expected"),
    [(WEIGHTS, [[16, -32, 8], [64, 0, -127]]), ("0.0", [[0] * 3] * 2), ("-2.0", [[-127] * 3] * 2)],
)
def test_constant_weights_are_quantized_ahead_of_time(passes, weights, expected):
    [layer] = after(edited(WEIGHTS, weights), passes.offload).walk(passes.accel.LinearOp)
    assert layer.weights.owner.value.to_numpy().tolist() == expected


def test_lowering_leaves_a_product_of_bytes(passes):
    text = str(after(LAYER, passes.offload, passes.lower_accel))
    assert "accel." not in text
    assert "(tensor<4x2xi8>, tensor<2x3xi8>) -> tensor<4x3xi32>" in text


def test_xla_gives_exact_numbers_where_nothing_is_rounded(passes):
    jax = pytest.importorskip("jax", reason="JAX is not installed")
    backend = importlib.import_module("jax.extend").backend.get_backend("cpu")
    x = np.array([[127, 1], [-3, 5], [0, 0], [40, -127]], np.float32)
    inputs = [jax.numpy.asarray(x), jax.numpy.asarray([1.0, -2.0, 3.0])]
    exact, quantized = (
        backend.compile_and_load(text, backend.devices()[:1]).execute(inputs)[0].tolist()
        for text in (LAYER, str(after(LAYER, passes.offload, passes.lower_accel)))
    )
    assert quantized == exact and exact[1] == [9.5, 1.0, 0.0]


def python(root, *arguments):
    return subprocess.run([sys.executable, *arguments], cwd=root, capture_output=True, text=True)


def test_the_jax_model_keeps_its_numbers(root):
    pytest.importorskip("jax", reason="JAX is not installed")
    done = python(root, "-m", "accelerator")
    assert done.returncode == 0, done.stderr
    assert done.stdout.count("accel.linear") == 2 and "dot_general" not in done.stdout
    assert done.stdout.splitlines()[-1] in (FOLDER.parents[1] / "docs/accelerator.md").read_text()


def test_the_example_is_typed(root):
    has_jax = importlib.util.find_spec("jax") is not None
    target = "accelerator" if has_jax else "accelerator/passes.py"
    done = python(root, "-m", "mypy", "--strict", target)
    assert done.returncode == 0, done.stdout
