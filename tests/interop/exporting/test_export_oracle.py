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


@pytest.mark.parametrize("name", ["mini_tosa", "tour", "extend", "kinds", "shared"])
def test_tblgen_takes_the_examples(name, ods, generate):
    ods("acc_tensor")
    generate(ods(name))


@pytest.mark.parametrize("name", ["arith", "cf", "func", "scf"])
def test_tblgen_takes_the_bundled_dialects(name, ods, generate):
    generate(ods(name), ["op-defs"])


@pytest.fixture
def compiled(ods, generate, llvm_root, spec_path, run_irdef):
    """`compiled(name, class_)` gives a function from IR to what irdef and the C++ make of it."""
    needed = llvm_root / "lib/libMLIR.so", llvm_root / "include/llvm/ADT"
    if shutil.which("g++") is None or not all(path.exists() for path in needed):
        pytest.skip("g++, libMLIR or LLVM's headers are not installed")

    def build(name, class_, by_hand=""):
        path = ods(name)
        generate(path)
        path.with_name("by-hand.inc").write_text(by_hand)
        program, libraries = path.with_name("opt"), llvm_root / "lib"
        command = ["g++", "-std=c++17", "-w", Path(__file__).with_name("opt.cpp"), "-o", program]
        command += [f"-DDIALECT=mlir::{name}::{class_}", f"-I{path.parent}"]
        command += [f"-I{llvm_root}/include", f"-L{libraries}", f"-Wl,-rpath,{libraries}"]
        subprocess.run([*command, "-lMLIR", "-lLLVM"], check=True)

        def outcomes(text):
            flags = ["--spec", spec_path(name), "--allow-unregistered-dialect"]
            theirs = subprocess.run([program, text], capture_output=True, text=True)
            both = run_irdef("opt", *flags, stdin=text), theirs
            return [(each.returncode, each.stdout.strip()) for each in both]

        return outcomes

    return build


def held(type_):
    return with_values(f'"shared.hold"(%v0) : ({type_}) -> ()', type_)


def first_of(type_):
    return with_values(f"%0 = shared.first %v0 : {type_}", type_)


def test_compiled_functions_and_interfaces_agree(compiled):
    by_hand = "llvm::LogicalResult mlir::shared::CallOp::verify() { return mlir::success(); }"
    outcomes = compiled("shared", "SharedDialect", by_hand)
    test = "%0 = shared.test %v0, %v1[%v2, %v2] {} : i8, {}"
    function = (
        '"shared.function"() <{{sym_name = "f", function_type = (i8) -> ()}}> ({{ ^bb0(%a: {0}):'
        ' "shared.jump"(%a)[^bb1] : ({0}) -> () ^bb1(%b: {0}): "x.end"() : () -> () }}) : () -> ()'
    )
    good = [
        held("tuple<i8, tuple<tuple<>, i8>>"),
        held('!shared.pack<4, i8, "a">'),
        first_of("tensor<2x?x20xi8>"),
        first_of("tensor<9x8xf32>"),
        with_values(test.format("4 from right", "vector<2xi8>"), "i8", "vector<2xi8>", "i1"),
        with_values(test.format("1 both", "i8"), "i8", "i8", "i1"),
        function.format("i8"),
    ]
    bad = [
        held("tuple<i8, tuple<i8, i8>>"),
        held("!shared.pack<4, f32>"),
        held("i8"),
        first_of("tensor<8x9xf32>"),
        first_of("tensor<f32>"),
        with_values(test.format("0 both", "i8"), "i8", "i8", "i1"),
        with_values(test.format("1 both", "i16"), "i8", "i16", "i1"),
        function.format("i16"),
    ]
    for text in good + bad:
        ours, theirs = outcomes(text)
        assert ours == theirs and ours[0] == (text in bad), text


def test_compiled_dialect_prints_what_irdef_prints(compiled):
    outcomes = compiled("acc_tensor", "AccTensorDialect")
    custom = with_values(f'%0 = acc_tensor.sum %v0, %v0 {{note = "x"}} : {OTHER}', OTHER)
    for text in (generic_sum(WINDOW), custom):
        ours, theirs = outcomes(text)
        assert ours == theirs
        assert "acc_tensor.sum %arg0" in theirs[1]
    assert outcomes(generic_sum(OTHER)) == [(1, ""), (1, "")]


def test_tblgen_takes_what_ods_has_no_word_for(export, generate, tmp_path):
    (tmp_path / "d.irdef").write_text("""
        dialect d;
        op end { traits Terminator; }
        op o {
          traits ResultsAreBoolLike;
          attr names: FlatSymbolRefArrayAttr = [];
          result r: AnyType;
          region body();
          default body = end();
          format "attr-dict `:` type($r)";
        }
        op pack { operand xs: Variadic<AnyType>; result r: AnyType;
          require r.type == !builtin.tuple(types(xs)); }
    """)
    done = export(tmp_path / "d.irdef", "ods")
    assert "a way to leave out the region `body`" in done.stderr
    assert "TypesMatchWith" not in done.stdout  # which would look at the first operand alone
    (tmp_path / "d.td").write_text(done.stdout)
    generate(tmp_path / "d.td", ["op-defs"])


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
