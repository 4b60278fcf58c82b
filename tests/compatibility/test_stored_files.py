"""What users stored with an earlier version opens whole. Never edit or regenerate those files."""

import importlib
import shutil
import sys
from pathlib import Path

import pytest

import irdef
from irdef import dialects, rewrite
from irdef.interpreter import run
from irdef.runtime import Context, IRError, Operation, equivalent

FIRST, SECOND = sorted(Path(__file__).parent.glob("version_*"))


@pytest.fixture
def package(version, tmp_path, monkeypatch):
    """A copy of the stored files, which imports as `stored`."""
    package = tmp_path / "stored"
    shutil.copytree(version, package)
    for frozen in package.glob("*.py.txt"):
        frozen.rename(frozen.with_suffix(""))
    monkeypatch.syspath_prepend(tmp_path)
    yield package
    for name in [each for each in sys.modules if each.partition(".")[0] == "stored"]:
        del sys.modules[name]


@pytest.fixture(params=["load", "gen"])
def load(request, package, run_irdef):
    """Gives a dialect's module from its stored spec, by `irdef.load` or by `irdef gen`."""
    if request.param == "load":
        return lambda name: irdef.load(package / f"{name}.irdef")
    assert run_irdef("gen", *package.glob("*.irdef"), "-o", package).returncode == 0
    importlib.invalidate_caches()
    return lambda name: importlib.import_module(f"stored.{name}")


@pytest.mark.parametrize("version", [FIRST], ids=lambda path: path.name)
def test_a_stored_module_says_to_generate_it_again(package):
    """It imports some names of `irdef.runtime.support` before it checks the version."""
    with pytest.raises(IRError, match="run `irdef gen`"):
        importlib.import_module("stored.acc_tensor")


@pytest.mark.parametrize("version", [FIRST], ids=lambda path: path.name)
@pytest.mark.parametrize("name", ["tour", "extend"])
def test_stored_ir_opens_with_the_stored_dialect(version, load, name):
    ctx = Context(load(name), loader=dialects.find)
    text = (version / f"{name}.mlir").read_text(encoding="utf-8")
    module = ctx.parse(text)
    assert str(module).rstrip() == text.rstrip()
    assert equivalent(ctx.parse(module.to_text(generic=True)), module)
    rewrite.canonicalize(module)
    module.verify()


@pytest.mark.parametrize("version", [FIRST], ids=lambda path: path.name)
def test_stored_constructors_and_accessors_work(version, load):
    tour, extend = load("tour"), load("extend")
    with Context(tour, extend) as ctx:
        types = map(ctx.parse_type, ["!tour.ptr<i32>", "index"])
        pointer, index = Operation.create("builtin.unrealized_conversion_cast", (), types).results
        word = tour.LoadOp(pointer, align=4).value
        scatter = tour.ScatterOp([], [])
        scatter.offsets = [index]
        assert str(scatter.attributes["operandSegmentSizes"]) == "array<i32: 0, 1, 0>"
        assert str(extend.PickOp(word, 0, 8).result.type) == "i8"
        assert extend.SweepOp(index, [word]).carried[0].type is word.type


@pytest.mark.parametrize("version", [SECOND], ids=lambda path: path.name)
@pytest.mark.parametrize("name", ["shade.mlir", "shade.mlirbc", "old.mlir"])
def test_stored_text_bytecode_and_former_names_open(version, load, name):
    module = Context(load("shade"), loader=dialects.find).parse((version / name).read_bytes())
    assert str(module).rstrip() == (version / "shade.mlir").read_text(encoding="utf-8").rstrip()
    assert run(module, "glow", [[1, 50], [100, 0]])[0].tolist() == [[3, -106], [-1, 0]]


def test_stored_bytecode_of_bundled_dialects_opens():
    module = Context(loader=dialects.find).parse((SECOND / "bundled.mlirbc").read_bytes())
    text = (SECOND / "bundled.mlir").read_text(encoding="utf-8")
    assert module.to_text(debug_info=True).rstrip() == text.rstrip()
