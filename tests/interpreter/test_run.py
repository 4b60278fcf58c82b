"""The way in and out of a run, and the ways in which one stops."""

import subprocess
import sys

import numpy as np
import pytest

from irdef.interpreter import POISON, AssertionFailure, RunError, UndefinedBehavior, run


def identity(type_):
    return f"func.func @main(%x: {type_}) -> {type_} {{ return %x : {type_} }}"


@pytest.mark.parametrize(
    ("type_", "given", "result"),
    [
        ("i8", 255, -1),
        ("ui8", 255, 255),
        ("i1", True, 1),
        ("i128", -(2**100), -(2**100)),
        ("index", np.int32(3), 3),
        ("f32", 0.1, float(np.float32(0.1))),
        ("f16", 3, 3.0),
        ("complex<f32>", 1 + 0.1j, complex(np.complex64(1 + 0.1j))),
        ("tuple<i8, f64>", [200, 1], (-56, 1.0)),
        ("i32", POISON, POISON),
    ],
)
def test_a_scalar_is_taken_at_its_type(type_, given, result, parse):
    [value] = run(parse(identity(type_)), "main", given)
    assert value == result and type(value) is type(result)


@pytest.mark.parametrize(
    ("type_", "given", "dtype"),
    [
        ("tensor<?x2xf32>", [[1, 2]], "float32"),
        ("tensor<*xi16>", np.arange(3), "int16"),
        ("tensor<f64>", 2.5, "float64"),
        ("tensor<0xi8>", [], "int8"),
        ("vector<2xi1>", [True, False], "bool"),
        ("vector<2xbf16>", [0.5, 2], "bfloat16"),
        ("tensor<1xi100>", [2**90], "object"),
        ("memref<2x?xi32, strided<[?, 3], offset: 5>>", [[1, 2], [3, 4]], "int32"),
        ("memref<1xvector<2xf32>>", [[1, 2]], "float32"),
    ],
)
def test_an_array_comes_back_as_a_copy(type_, given, dtype, parse):
    [value] = run(parse(identity(type_)), "main", given)
    assert value.dtype.name == dtype and value.tolist() == np.asarray(given).tolist()
    assert value.flags.writeable and not np.shares_memory(value, given)


@pytest.mark.parametrize(
    ("type_", "given", "message"),
    [
        ("i8", [256], "argument 1 of @main is no i8: 256 is out of its range"),
        ("i8", [1.5], "is no i8"),
        ("f32", ["1"], "it is a str"),
        ("tensor<2xf32>", [[1.0]], r"its shape is \[1\]"),
        ("tensor<1xi8>", [[0.5]], "its elements are float64"),
        ("tensor<1xi8>", [[300]], "out of its range"),
        ("i8", [], r"takes 1 argument\(s\), but is given 0"),
    ],
)
def test_a_wrong_argument_is_refused(type_, given, message, parse):
    with pytest.raises(RunError, match=f"in.mlir:1:1: .*{message}"):
        run(parse(identity(type_)), "main", *given)


def test_an_array_for_a_memref_gets_what_was_written(parse):
    module = parse("""
    func.func @main(%a: memref<2xf32>, %b: memref<2xf32>) {
      linalg.add ins(%a, %a : memref<2xf32>, memref<2xf32>) outs(%a : memref<2xf32>)
      linalg.add ins(%b, %b : memref<2xf32>, memref<2xf32>) outs(%b : memref<2xf32>)
      return
    }""")
    whole = np.ones(4, np.float32)
    part = whole[::2]
    assert run(module, "main", part, part) == ()
    assert whole.tolist() == [4, 1, 4, 1]


def test_an_array_that_cannot_hold_what_is_written_is_refused(parse):
    with pytest.raises(RunError, match="float32, and this has int64"):
        run(parse(identity("memref<2xf32>")), "main", np.arange(2))


START = """
memref.global constant @table : memref<1xi32> = dense<1>
func.func private @outside()
func.func @leak() -> memref<i32> { %m = memref.alloca() : memref<i32>  return %m : memref<i32> }
func.func @main() {
%zero = arith.constant 0 : index  %two = arith.constant 2 : index
%minus = arith.constant -1 : index
%one = arith.constant 1 : i32  %p = ub.poison : index  %b = ub.poison : i1
%m = memref.alloc() : memref<2xi32>  %t = tensor.empty(%two) : tensor<?xi32>
%none = tensor.empty(%zero) : tensor<?xi32>
"""
LAST_LINE = START.count("\n") + 1
FREE = "memref.dealloc %m : memref<2xi32> "
TABLE = "%g = memref.get_global @table : memref<1xi32> "
UNDEFINED = {
    "%r = arith.divui %two, %zero : index": "arith.divui.*zero",
    "%r = arith.divsi %t, %t : tensor<?xi32>": "arith.divsi.*zero",
    "%r = arith.addi %t, %none : tensor<?xi32>": "differ in shape",
    "%r = memref.load %m[%two] : memref<2xi32>": r"index \[2\] is out of bounds",
    "memref.store %one, %m[%minus] : memref<2xi32>": "out of bounds",
    "%r = memref.load %m[%p] : memref<2xi32>": "memref.load.*poison",
    FREE + "%r = memref.load %m[%zero] : memref<2xi32>": "memref.load.*freed",
    FREE + "memref.store %one, %m[%zero] : memref<2xi32>": "memref.store.*freed",
    FREE + "%r = vector.load %m[%zero] : memref<2xi32>, vector<2xi32>": "freed",
    FREE + FREE: "already freed",
    TABLE + "memref.store %one, %g[%zero] : memref<1xi32>": "constant",
    TABLE + "memref.dealloc %g : memref<1xi32>": "cannot be freed",
    "%l = call @leak() : () -> memref<i32> %r = memref.load %l[] : memref<i32>": "freed",
    "%r = memref.alloc(%minus) : memref<?xi32>": "negative size",
    "%r = memref.subview %m[%two] [1] [1] : memref<2xi32>"
    " to memref<1xi32, strided<[1], offset: ?>>": "slice",
    "%d = memref.alloc(%two) : memref<?xi32>"
    " %r = memref.cast %d : memref<?xi32> to memref<3xi32>": "is no memref<3xi32>",
    "%r = memref.dim %m, %two : memref<2xi32>": "no dimension 2",
    "%r = tensor.extract %t[%minus] : tensor<?xi32>": "out of bounds",
    "%r = tensor.cast %t : tensor<?xi32> to tensor<3xi32>": "not that of",
    "%r = tensor.extract_slice %t[1] [2] [1] : tensor<?xi32> to tensor<2xi32>": "slice",
    "%r = linalg.copy ins(%t : tensor<?xi32>)"
    " outs(%none : tensor<?xi32>) -> tensor<?xi32>": "2 and 0",
    "%r = vector.load %m[%zero] : memref<2xi32>, vector<3xi32>": "out of bounds",
    "%r = vector.transfer_read %t[%two], %one {in_bounds = [true]}"
    " : tensor<?xi32>, vector<1xi32>": "out of bounds",
    "%r = affine.apply affine_map<()[a, b] -> (a mod b)>()[%two, %zero]": "divides by 0",
    "scf.for %i = %zero to %two step %zero {}": "step is 0",
    "scf.for %i = %zero to %p step %two {}": "scf.for.*poison",
    "scf.if %b {}": "scf.if.*poison",
    "scf.index_switch %p default {}": "poison",
    "cf.cond_br %b, ^next, ^next ^next:": "cf.cond_br.*poison",
    "ub.unreachable ^next:": "reached",
}
REFUSED = {
    "call @outside() : () -> ()": "@outside has no body",
    "%r = stablehlo.replica_id : tensor<ui32>": "'stablehlo.replica_id' op cannot run",
    "%r = memref.alloc() : memref<999999999999xi8>": "past the limit",
    "%r = tensor.empty() : tensor<99999999x99999999x9999xf32>": "past the limit",
    "%n = index.constant 999999999999 %r = tensor.splat %one[%n] : tensor<?xi32>": "past the limit",
    "call @main() : () -> ()": "calls nest past the limit of 5,000",
}


@pytest.mark.parametrize(("line", "message"), [*UNDEFINED.items(), *REFUSED.items()])
def test_a_run_stops_at_the_op(line, message, parse):
    with pytest.raises(RunError, match=f"^in.mlir:{LAST_LINE}:.*{message}") as caught:
        run(parse(f"{START}{line}\nreturn }}"), "main")
    assert isinstance(caught.value, UndefinedBehavior) == (line in UNDEFINED)


def test_an_op_that_cannot_run_is_harmless_until_it_is_reached(parse):
    module = parse("""
    func.func @main(%go: i1) {
      scf.if %go { %r = stablehlo.replica_id : tensor<ui32> }
      cf.assert %go, "it must go"
      return
    }""")
    with pytest.raises(AssertionFailure, match="in.mlir:4:7: .*it must go"):
        run(module, "main", False)


def test_poison_passes_through_memory_and_stays_in_its_lane(printed):
    text = """
    func.func @main() {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %top = arith.constant 127 : i8
      %p = arith.addi %top, %top overflow<nsw> : i8
      %m = memref.alloca() : memref<2xi8>
      memref.store %top, %m[%c0] : memref<2xi8>
      memref.store %p, %m[%c1] : memref<2xi8>
      %v = vector.transfer_read %m[%c0], %p : memref<2xi8>, vector<3xi8>
      %s = vector.shuffle %v, %v [1, 0, -1, 2] : vector<3xi8>, vector<3xi8>
      %d = arith.addi %s, %s : vector<4xi8>
      vector.print %d : vector<4xi8>
      memref.store %top, %m[%c1] : memref<2xi8>
      %x = memref.load %m[%c1] : memref<2xi8>
      vector.print %x : i8
      return
    }"""
    assert printed(text) == "( poison, -2, poison, poison )\n127\n"


def test_the_steps_can_be_limited(parse):
    module = parse("func.func @main() { cf.br ^loop ^loop: cf.br ^loop }")
    with pytest.raises(RunError, match="limit of 100 steps"):
        run(module, "main", max_steps=100)


def test_regions_may_nest_deeply_and_use_outer_values(parse):
    nest = "scf.if %go {" * 900 + 'cf.assert %holds, "innermost"' + "}" * 900
    module = parse(f"func.func @main(%go: i1, %holds: i1) {{ {nest} return }}")
    with pytest.raises(AssertionFailure, match="innermost"):
        run(module, "main", True, False)


def test_recursion_through_deep_loops_is_an_error_and_no_crash(run_irdef):
    nest = "affine.for %i{} = 0 to 1 {{"
    body = "".join(map(nest.format, range(40))) + "func.call @main() : () -> ()" + "}" * 40
    done = run_irdef("run", "-", stdin=f"func.func @main() {{ {body} return }}", process=True)
    assert done.returncode == 1 and "nest too deeply" in done.stderr


def test_scalars_and_memory_need_no_numpy_and_loading_needs_no_interpreter():
    program = """if True:
    import sys
    sys.modules["numpy"] = None
    from irdef import dialects
    from irdef.cli import main
    from irdef.runtime import Context
    Context(loader=dialects.find).parse(open("programs/vectors.mlir").read())
    assert not [name for name in sys.modules if "running" in name or "interpreter" in name]
    assert main(["run", "programs/control.mlir"]) == 0
    assert main(["run", "-"]) == 1
    assert main(["run", "programs/tensors.mlir"]) == 2
    """
    text = """
    memref.global @g : memref<2xf32> = dense<[1.5, 2.5]>
    func.func @main() {
      %g = memref.get_global @g : memref<2xf32>
      %m = memref.alloc() : memref<2xf32>
      memref.copy %g, %m : memref<2xf32> to memref<2xf32>
      %x = affine.load %m[1] : memref<2xf32>
      vector.print %x : f32
      memref.dealloc %m : memref<2xf32>
      %y = affine.load %m[1] : memref<2xf32>
      return
    }"""
    here = __file__.removesuffix("test_run.py")
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, input=text, cwd=here, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("\n2.5\n") and "was freed" in done.stderr
    assert "from the extra irdef[numpy]" in done.stderr


@pytest.mark.parametrize(
    ("type_", "given", "result"),
    [
        ("i32", "-3 : i32", "-3 : i32"),
        ("i8", "255", "-1 : i8"),
        ("i1", "true", "true"),
        ("f32", "2", "2.000000e+00 : f32"),
        ("complex<f32>", "[1.0, -2.0]", "[1.000000e+00 : f32, -2.000000e+00 : f32]"),
        ("tensor<?xi8>", "dense<[1, 2]> : tensor<2xi8>", "dense<[1, 2]> : tensor<2xi8>"),
        ("vector<2xi1>", "dense<[true, false]>", "dense<[true, false]> : vector<2xi1>"),
        ("tensor<2xi4>", "dense<-3>", "dense<-3> : tensor<2xi4>"),
        ("memref<1xbf16>", "dense<1.5>", "dense<1.500000e+00> : tensor<1xbf16>"),
    ],
)
def test_the_command_reads_and_writes_attributes(type_, given, result, run_irdef):
    text = identity(type_).replace("@main", "@same")
    done = run_irdef("run", "-", "--entry", "same", given, stdin=text)
    assert (done.returncode, done.stdout, done.stderr) == (0, f"{result}\n", "")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["missing.mlir"], 2, "cannot read missing.mlir"),
        (["-", "--entry", "other"], 1, "no function @other; it has @main"),
        (["-", "1", "2"], 1, "takes 1 argument(s), but is given 2"),
        (["-", "1 : i64"], 1, "is no i32: its type is i64"),
        (["-", "one"], 2, "cannot read the argument 'one' as i32"),
        (["-", '"one"'], 1, "is no i32"),
    ],
)
def test_the_command_explains_a_wrong_call(arguments, status, message, run_irdef):
    done = run_irdef("run", *arguments, stdin=identity("i32"))
    assert done.returncode == status and message in done.stderr and not done.stdout
