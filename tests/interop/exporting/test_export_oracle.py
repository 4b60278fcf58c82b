"""MLIR's own tools take what is exported."""

import shutil
import subprocess
from pathlib import Path

import pytest

WINDOW = "!acc_tensor.tensor<i32, i32, i32>"
OTHER = "!acc_tensor.tensor<i8, (i32) -> f32, index>"


def with_values(op, *types):
    arguments = ", ".join(f"%v{n}: {each}" for n, each in enumerate(types))
    return f'"x.scope"() ({{\n^bb0({arguments}):\n  {op}\n  "x.end"() : () -> ()\n}}) : () -> ()'


def generic_sum(second):
    op = f'%0 = "acc_tensor.sum"(%v0, %v1) : ({WINDOW}, {second}) -> {WINDOW}'
    return with_values(op, WINDOW, second)


@pytest.fixture
def ods(export, tmp_path):
    def write(name):
        (tmp_path / f"{name}.td").write_text(export(name, "ods").stdout, encoding="utf-8")
        return tmp_path / f"{name}.td"

    return write


@pytest.mark.parametrize("name", ["mini_tosa", "tour", "extend", "kinds"])
def test_tblgen_takes_the_examples(name, ods, generate):
    ods("acc_tensor")
    generate(ods(name))


@pytest.mark.parametrize("name", ["arith", "cf", "func", "scf"])
def test_tblgen_takes_the_bundled_dialects(name, ods, generate):
    generate(ods(name), ["op-defs"])


def test_compiled_dialect_prints_what_irdef_prints(ods, generate, llvm_root, spec_path, run_irdef):
    needed = llvm_root / "lib/libMLIR.so", llvm_root / "include/llvm/ADT"
    if shutil.which("g++") is None or not all(path.exists() for path in needed):
        pytest.skip("g++, libMLIR or LLVM's headers are not installed")
    path = ods("acc_tensor")
    generate(path)
    program, libraries = path.with_name("opt"), llvm_root / "lib"
    command = ["g++", "-std=c++17", "-w", Path(__file__).with_name("opt.cpp"), "-o", program]
    command += [f"-I{path.parent}", f"-I{llvm_root}/include", f"-L{libraries}"]
    subprocess.run([*command, f"-Wl,-rpath,{libraries}", "-lMLIR", "-lLLVM"], check=True)

    def outcomes(text):
        flags = ["--spec", spec_path("acc_tensor"), "--allow-unregistered-dialect"]
        theirs = subprocess.run([program, text], capture_output=True, text=True)
        return [
            (d.returncode, d.stdout.strip()) for d in (run_irdef("opt", *flags, stdin=text), theirs)
        ]

    custom = with_values(f'%0 = acc_tensor.sum %v0, %v0 {{note = "x"}} : {OTHER}', OTHER)
    for text in (generic_sum(WINDOW), custom):
        ours, theirs = outcomes(text)
        assert ours == theirs
        assert "acc_tensor.sum %arg0" in theirs[1]
    assert outcomes(generic_sum(OTHER)) == [(1, ""), (1, "")]


def test_importing_the_export_gives_the_same_dialect(ods, llvm_root, spec_path, run_irdef):
    path = ods("acc_tensor")
    done = run_irdef("import", path, "-I", llvm_root / "include", "-o", path.parent / "back")
    assert done.returncode == 0, done.stderr
    specs = spec_path("acc_tensor"), path.parent / "back/acc_tensor.irdef"
    for pair in (specs, specs[::-1]):
        done = run_irdef("breaking", *pair)
        assert (done.returncode, done.stdout) == (0, "")
    again = run_irdef("export", specs[1], "--to", "ods")
    assert again.stdout == path.read_text(encoding="utf-8")


@pytest.fixture
def under_irdl(export, mlir_opt, tmp_path):
    def check(name, text):
        path = tmp_path / f"{name}.irdl"
        if not path.exists():
            path.write_text(export(name, "irdl").stdout, encoding="utf-8")
        return mlir_opt(text, f"--irdl-file={path}", "--allow-unregistered-dialect")

    return check


@pytest.mark.parametrize("name", ["mini_tosa", "extend"])
def test_irdl_loads(name, under_irdl):
    assert under_irdl(name, "").returncode == 0


def test_irdl_ties_the_types_of_a_sum(under_irdl):
    assert under_irdl("acc_tensor", generic_sum(WINDOW)).returncode == 0
    assert f"but got '{OTHER}'" in under_irdl("acc_tensor", generic_sum(OTHER)).stderr


def compare(attributes, type_):
    return f'%0 = "tour.cmp"(%v0, %v0) {{{attributes}}} : ({type_}, {type_}) -> i1', type_


def scatter(offset):
    sizes = "operandSegmentSizes = array<i32: 2, 1, 0>"
    op = f'"tour.scatter"(%v0, %v0, %v1) {{{sizes}}} : ({WINDOW}, {WINDOW}, {offset}) -> ()'
    return op, WINDOW, offset


def repeat(block):
    return f'"tour.repeat"(%v0) ({{{block}}}) : (index) -> ()', "index"


def unbox(part):
    op = f'%0 = "kinds.unbox"(%v0) {{static_at = array<i64>}} : (!kinds.box<i32>) -> {part}'
    return op, "!kinds.box<i32>"


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("tour", compare("predicate = 3", "f32"), compare("predicate = 4", "f32")),
        ("tour", compare("predicate = 0", "i8"), compare("", "i8")),
        ("tour", compare("predicate = 0", "vector<2xi8>"), compare("predicate = 0", "index")),
        ("tour", scatter("index"), scatter("i32")),
        ("tour", repeat('"x.end"() : () -> ()'), repeat("")),
        ("kinds", unbox("!kinds.box<f32>"), unbox("!kinds.box<f16>")),
    ],
    ids=["enum", "required", "alternatives", "variadic", "region", "parametric"],
)
def test_irdl_checks(name, good, bad, under_irdl):
    done = under_irdl(name, with_values(*good))
    assert done.returncode == 0, done.stderr
    assert under_irdl(name, with_values(*bad)).returncode == 1
