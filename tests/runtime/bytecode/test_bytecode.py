"""Reading and writing bytecode."""

import io
import os
import re
import shutil
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from irdef import dialects
from irdef.dialects import builtin
from irdef.runtime import Context, DialectNotLoadedError, IRError, ParseError, VerifyError
from irdef.runtime._bytecode import _decoder, _sections
from irdef.runtime._bytecode._format import Section
from irdef.runtime._bytecode._layouts import layout_of

HERE = Path(__file__).parent
SAMPLE = (HERE / "sample.mlir").read_text(encoding="utf-8")


def context(*own):
    return Context(*own, allow_unregistered=True, loader=dialects.find)


def read(source, *own):
    return context(*own).parse(source, "<stdin>")


def text_of(source, *own):
    return read(source, *own).to_text(generic=True, debug_info=True)


@pytest.fixture(scope="module")
def oracle():
    program = shutil.which("mlir-opt-22") or pytest.skip("mlir-opt-22 is not installed")

    def run(data, *flags):
        command = [program, "--allow-unregistered-dialect", "--mlir-print-debuginfo", *flags]
        command.append("--mlir-print-op-generic")
        return subprocess.run(command, input=data, capture_output=True, check=True).stdout

    return run


def test_what_is_written_reads_back():
    assert text_of(read(SAMPLE).to_bytecode()) == text_of(SAMPLE)


@pytest.mark.parametrize("name", ["sample.mlirbc", "sample.irdef.mlirbc"])
def test_stored_files_open(name):
    """The first is from mlir-opt 22, and the second from irdef."""
    assert text_of((HERE / name).read_bytes()) == text_of(SAMPLE)


def test_mlir_reads_ours(oracle):
    assert oracle(read(SAMPLE).to_bytecode()) == oracle(SAMPLE.encode())


@pytest.mark.parametrize("version", range(7))
def test_we_read_each_version_as_mlir_does(oracle, version):
    data = oracle(SAMPLE.encode(), "--emit-bytecode", f"--emit-bytecode-version={version}")
    assert text_of(data) == text_of(oracle(data))


def test_orders_of_uses_are_passed_over(oracle):
    text = b"""
      "x.a"(%v#0, %v#1) : (i1, i1) -> ()
      "x.b"(%v#0, %v#1, %w, %w) : (i1, i1, i1, i1) -> ()
      %v:2 = "x.c"(%w) : (i1) -> (i1, i1)
      %w = "x.d"() : () -> i1
    """
    assert text_of(oracle(text, "--emit-bytecode")) == text_of(text)


@pytest.mark.parametrize("name", ["generic", "core"])
def test_the_corpus_goes_both_ways(corpus, oracle, name):
    """mlir-opt does not align its input as a resource may ask."""
    texts = [case["input"] for case in corpus(name)]
    for text in [each for each in texts if "{-#" not in each][::40]:
        assert oracle(read(text).to_bytecode()) == oracle(text.encode())
        assert text_of(oracle(text.encode(), "--emit-bytecode")) == text_of(text)


def test_bundled_ops_order_and_flag_their_properties_as_mlir_does():
    """A default in a spec, where ODS requires the attribute, would change the encoding."""
    op_class = r'(?ms)^class (\w+) : public ::mlir::Op<.*?StringLiteral\("(\w+\.[^"]+)"'
    write = r"(write\w+\(|propStorage = )prop\.(\w+)"
    headers = list(Path("/usr/lib/llvm-22/include/mlir/Dialect").rglob("*Ops.h.inc"))
    if not headers:
        pytest.skip("MLIR's headers are not installed")
    words = {"writeAttribute(": "required", "writeOptionalAttribute(": "optional"}
    compared = 0
    for header in headers:
        for cpp_name, name in re.findall(op_class, header.read_text()):
            if (dialect := dialects.find(name.partition(".")[0])) is None:
                break
            cls = {each.NAME: each for each in dialect.ops}[name]
            source = header.with_name(header.name.replace(".h.", ".cpp.")).read_text()
            body = re.split(
                r"\n\}\n\n(?! |if)", source.partition(f" {cpp_name}::writeProp")[2], maxsplit=1
            )
            body = re.sub(r"(?s)if \(writer.getBytecodeVersion\(\) <.*?\}", "", body[0])
            theirs = [(key, words.get(how)) for how, key in re.findall(write, body)]
            ours = [
                (s.name, s.form if s.form in words.values() else None) for s in layout_of(cls, 6)
            ]
            assert ours == theirs, name
            compared += 1
    assert compared > 500


HLO = """
func.func @main(%a: tensor<2x3xf32>, %t: !stablehlo.token) -> tensor<2x2xi1> attributes {x = [
  #stablehlo.mesh<axes=[<name = "x", size = 2>]>,
  #stablehlo.bounds<?, 4>, #chlo<comparison_type SIGNED>,
  #stablehlo.axis_ref<name = "x", sub_axis_info = (1)2>, #stablehlo.axis_ref<name = "y">,
  #stablehlo.replica_group_mesh_axes<mesh = @m, axes = [#stablehlo.axis_ref<name = "y">]>,
  #stablehlo.result_accuracy<atol = 0.5, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>,
  tf32, f8E5M2, f8E4M3, f8E4M3FN, f8E5M2FNUZ, f8E4M3FNUZ, f8E4M3B11FNUZ, f8E3M4, f8E8M0FNU,
  f6E2M3FN, f6E3M2FN, f4E2M1FN, dense<[true, false, true]> : tensor<3xi1>
]} {
  %d = stablehlo.dot_general %a, %a, contracting_dims = [1] x [1], precision = [HIGH, DEFAULT]
    : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x2xf32>
  %c = stablehlo.compare LT, %d, %d : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xi1>
  return %c : tensor<2x2xi1>
}
"""


def test_stablehlo_reads_back_and_opens_from_a_file_of_jaxlib():
    assert text_of(read(HLO).to_bytecode()) == text_of(HLO)
    assert str(read((HERE / "jaxlib.mlirbc").read_bytes())) == str(read(HLO))


def test_jaxlib_and_irdef_read_each_other(jaxlib):
    from jax._src.interpreters.mlir import make_ir_context
    from jaxlib.mlir import ir

    with make_ir_context():
        assert str(ir.Module.parse(read(HLO).to_bytecode())).strip() == jaxlib(HLO)
        ir.Module.parse(HLO).operation.write_bytecode(file := io.BytesIO())
    assert str(read(file.getvalue())) == str(read(HLO))


def test_bytes_may_also_be_text():
    assert str(read(b"\xef\xbb\xbfmodule {}")) == str(read(bytearray(b""))) == str(read(""))


def test_a_function_is_written_alone_and_wrapped_when_read():
    function = read("func.func private @f()\nfunc.func private @g()").regions[0].entry.operations[1]
    assert str(read(function.to_bytecode())) == str(read("func.func private @g()"))


def test_an_op_that_needs_its_surroundings_is_refused():
    text = '%0 = "x.a"() : () -> i1\n"x.b"() ({ "x.c"(%0) : (i1) -> () }) : () -> ()'
    for op in read(text).regions[0].entry.operations:
        with pytest.raises(IRError, match="write the module that holds"):
            op.to_bytecode()


def test_an_invalid_op_is_refused():
    with pytest.raises(VerifyError):
        context().parse('"func.func"() : () -> ()', verify=False).to_bytecode()


def test_a_distinct_attribute_stays_one_across_texts():
    text = '"x.a"() {a = #llvm.access_group<id = distinct[0]<>>, b = distinct[0]<>} : () -> ()'
    assert text_of(read(text).to_bytecode()) == text_of(text)


def test_resources_are_aligned_in_the_file():
    text = """"x.a"() {a = dense_resource<a> : tensor<1xi8>,
      b = dense_resource<b> : tensor<3xi8>} : () -> ()
      {-# dialect_resources: {builtin: {a: "0x0100000007", b: "0x00010000ABCDEF"}} #-}"""
    data = read(text).to_bytecode()
    assert data.index(b"\xab\xcd\xef") % 256 == 0
    assert text_of(data) == text_of(text)


def test_dense_data_is_copied_once():
    size, module = 2**22, read("")
    with module.context:
        tensor = builtin.RankedTensorType.get([size], builtin.IntegerType.get(8))
        module.attributes["x.a"] = builtin.DenseElementsAttr.get(os.urandom(size), tensor)
    data = module.to_bytecode()
    read(data)
    for step in (module.to_bytecode, lambda: read(data)):
        tracemalloc.start()
        step()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert size <= peak < 1.2 * size


@pytest.mark.parametrize(
    "text",
    [
        '"x.a"() ({' * 990 + "}) : () -> ()" * 990,
        '"x.a"() {a = ' + "[" * 990 + "]" * 990 + "} : () -> ()",
    ],
    ids=["regions", "arrays"],
)
def test_deep_ir_reads_back(text):
    is_same = text_of(read(text).to_bytecode()) == text_of(text)
    assert is_same


# What is refused


def test_the_encodings_of_a_dialect_that_is_not_loaded_are_refused_by_name():
    with pytest.raises(DialectNotLoadedError, match=r"offset \d+: only the dialect 'func'"):
        Context(allow_unregistered=True).parse((HERE / "sample.mlirbc").read_bytes())
    data = read('"x.a"() : () -> ()\n%0 = "x.b"() : () -> !stablehlo.token').to_bytecode()
    with pytest.raises(DialectNotLoadedError, match="only the dialect 'stablehlo'"):
        Context(allow_unregistered=True).parse(data)


def test_a_later_version_is_refused():
    with pytest.raises(ParseError, match="offset 4: the file has version 7"):
        read(b"ML\xefR\x0f")


def test_every_cut_is_an_error_with_an_offset():
    data, shared = read("func.func private @f(i32)").to_bytecode(), context()
    for size in range(4, len(data)):
        with pytest.raises(ParseError, match=r"^bytecode at offset \d+: "):
            shared.parse(data[:size])


HUGE = b"\x00" + b"\xff" * 7 + b"\x7f"


@settings(max_examples=300)
@given(
    st.sampled_from(["sample.mlirbc", "sample.irdef.mlirbc", "jaxlib.mlirbc"]),
    st.randoms(use_true_random=False),
    st.binary(min_size=1, max_size=2) | st.just(HUGE),
)
def test_a_damaged_file_gives_ir_or_an_error(name, random, patch):
    data = bytearray((HERE / name).read_bytes())
    at = random.randrange(4, len(data))
    data[at : at + len(patch)] = patch
    try:
        module = read(data)
    except IRError as error:
        assert isinstance(error, VerifyError) or error.message.startswith("bytecode at offset")
    else:
        assert text_of(module.to_bytecode()) == module.to_text(generic=True, debug_info=True)


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, 40), st.binary(max_size=2))
def test_a_location_made_on_demand_is_the_one_that_the_file_holds(back, patch):
    def outcome():
        try:
            return text_of(data)
        except IRError as error:
            return str(error)

    lines = (f'"a.b"() : () -> () loc("f":{7**n}:{3**n})' for n in range(12))
    data = bytearray(read("\n".join(lines)).to_bytecode())
    at = _sections.File(context(), bytes(data)).section(Section.ITEMS).end - back - len(patch)
    data[at : at + len(patch)] = patch
    quick = outcome()
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(_decoder.Tables, "point", lambda *_: None)
        assert quick == outcome()


# Users' dialects

SPEC = """
dialect d;
enum Mode { slow, fast }
op a {
  operand xs: Variadic<AnyType>;
  operand ys: Variadic<AnyType>;
  attr z: I32Attr;
  attr count: Prop<I64Attr>;
  attr mode: Prop<Mode> = slow;
  attr label: Prop<StrAttr>;
  attr on: Prop<BoolAttr>;
  attr list: Prop<DenseI32ArrayAttr>;
  attr flag: UnitProp;
}
op b { attr m: I32Attr; %s }
type tile {
  traits Bytecode<0, without(note)>, Bytecode<1, from(square)>;
  param rows: UInt<80>;
  param shift: int;
  param note: Optional<string>;
  format "`<` $rows `,` $shift (`,` $note^)? `>`";
}
fn square(side: UInt<32>, shift: int) -> !tile = !tile(side * side, shift, None);
"""
PLAIN = """%0 = "x.v"() : () -> i1
"d.a"(%0, %0) <{z = 1 : i32, count = -2, mode = 1 : i32, label = "l", on = true,
  list = array<i32: -1, 2>, flag, operandSegmentSizes = array<i32: 0, 2>}>
  {flag = "a namesake"} : (i1, i1) -> ()"""
ONE = '"d.b"() <{m = 1 : i32}> : () -> ()'


@pytest.fixture(scope="module")
def own(load_spec):
    return load_spec(SPEC % "")


def test_plain_properties_read_back(own):
    assert text_of(read(PLAIN, own).to_bytecode(), own) == text_of(PLAIN, own)


def test_plain_properties_keep_their_highest_bit(load_spec):
    d = load_spec("""dialect d; enum Sign { minus = -1 }
        flags Bits: i64 { top = 0x8000000000000000 } attr bits: Bits;
        op o { attr a: Prop<UI64Attr>; attr b: Prop<Sign>; attr c: Prop<#bits>; }""")
    text = f'"d.o"() <{{a = {2**64 - 1} : ui64, b = -1 : i32, c = #d.bits<top>}}> : () -> ()'
    assert text_of(read(text, d).to_bytecode(), d) == text_of(text, d)


def test_an_op_that_was_unregistered_is_read_with_its_dialect(own):
    assert text_of(read(PLAIN).to_bytecode(), own) == text_of(PLAIN, own)


def test_our_files_open_without_the_dialect_unless_properties_are_plain(own):
    assert text_of(read(ONE, own).to_bytecode()) == text_of(ONE)
    with pytest.raises(DialectNotLoadedError, match="only the dialect 'd'"):
        read(read(PLAIN, own).to_bytecode())


def test_a_file_stays_readable_when_an_op_gains_attributes(own, load_spec):
    later = load_spec(SPEC % "attr k: I32Attr = 5; attr n: Optional<I32Attr>;")
    assert text_of(read(ONE, own).to_bytecode(), later) == text_of(ONE, later)
    with pytest.raises(ParseError, match="has no property 'k'"):
        read(read(ONE, later).to_bytecode(), own)


@pytest.mark.parametrize(
    ("body", "is_text"), [("3, -4", False), ('3, -4, "n"', True), (f"{2**64}, 0", True)]
)
def test_a_declared_encoding_is_used_where_it_holds_the_parameters(own, body, is_text):
    text = f'%0 = "x.v"() : () -> !d.tile<{body}>'
    data = read(text, own).to_bytecode()
    assert (b"!d.tile" in data) == is_text
    assert text_of(data, own) == text_of(text, own)


def test_a_function_decodes_and_an_unknown_code_is_refused(own):
    data = read('%0 = "x.v"() : () -> !d.tile<3, -4>', own).to_bytecode()
    assert "!d.tile<9, -4>" in text_of(data.replace(b"\x01\x07\x0f", b"\x03\x07\x0f"), own)
    with pytest.raises(ParseError, match="the dialect 'd' has no type with the code 2"):
        read(data.replace(b"\x01\x07\x0f", b"\x05\x07\x0f"), own)


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("traits Bytecode<x>;", "a code is a number"),
        ("traits Bytecode<0, x>;", "cannot take this"),
        ("traits Bytecode<0, guarded(x)>;", "no parameter `x`"),
        ("traits Bytecode<0, without(x)>; param x: int;", "can be left out"),
        ("traits Bytecode<0>; param x: Tuple<int, int>;", "no form for `x`"),
        ("traits Bytecode<0, from(f)>;", "must have a body that gives"),
        ("traits Bytecode<7>;", "the code 7 is taken"),
    ],
)
def test_a_wrong_encoding_is_reported(run_irdef, tmp_path, body, message):
    spec = f"dialect d; type t {{ {body} }} type u {{ traits Bytecode<7>; }} fn f() -> int = 1;"
    (tmp_path / "d.irdef").write_text(spec)
    done = run_irdef("lint", tmp_path / "d.irdef")
    assert done.returncode == 1
    assert message in done.stdout + done.stderr


# The command


def test_opt_writes_and_reads_bytecode(run_irdef, tmp_path):
    text, file = "func.func private @f()", tmp_path / "f.mlirbc"
    assert run_irdef("opt", "--emit-bytecode", "-o", file, stdin=text).returncode == 0
    piped = run_irdef("opt", "--emit-bytecode", stdin=text).stdout
    assert piped.encode(errors="surrogateescape") == file.read_bytes()
    assert run_irdef("opt", stdin=piped).stdout == run_irdef("opt", stdin=text).stdout
    file.write_bytes(file.read_bytes()[:-1])
    done = run_irdef("opt", file)
    assert done.returncode == 1
    assert done.stderr.startswith(f"{file}: error: bytecode at offset")


def test_opt_does_not_write_bytecode_to_a_terminal():
    pty = pytest.importorskip("pty", reason="there are no terminals here")
    near, far = pty.openpty()
    command = [sys.executable, "-m", "irdef", "opt", "--emit-bytecode"]
    done = subprocess.run(command, input=b"", stdout=far, stderr=subprocess.PIPE)
    os.close(near)
    os.close(far)
    assert done.returncode == 2
    assert b"not written to a terminal" in done.stderr
