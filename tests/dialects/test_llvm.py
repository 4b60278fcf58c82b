"""Building and optimizing llvm's ops. Their syntax and rules are in cases/."""

import pytest

from irdef import dialects
from irdef.dialects import builtin, llvm
from irdef.rewrite import canonicalize, cse
from irdef.runtime import Block, Context, InsertionPoint, IRError

MEMORY = """
llvm.func @f(%p: !llvm.ptr, %x: i32) {
  %0 = llvm.load %p : !llvm.ptr -> i32
  %1 = llvm.load %p : !llvm.ptr -> i32
  %2 = llvm.load volatile %p : !llvm.ptr -> i32
  %3 = llvm.load %p : !llvm.ptr -> i32
  %4 = llvm.load %p atomic unordered {alignment = 4} : !llvm.ptr -> i32
  %5 = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i32
  %6 = llvm.inline_asm "unused", "=r" : () -> i32
  llvm.inline_asm has_side_effects "kept", "" : () -> ()
  %7 = llvm.sdiv %0, %x : i32
  %8 = llvm.sdiv %1, %x : i32
  %9 = llvm.alloca %x x i8 : (i32) -> !llvm.ptr
  llvm.call %p(%3, %7, %8) : !llvm.ptr, (i32, i32, i32) -> ()
  llvm.return
}
"""


def parse(text):
    return Context(loader=dialects.find).parse(text, "case")


def test_constructors_infer_types_and_keep_indices():
    module = parse("module {}")
    with module.context, InsertionPoint(module.body.entry):
        i32, pointer = builtin.IntegerType.get(32), llvm.LLVMPointerType.get()
        pair = module.context.parse_type("!llvm.struct<(i8, array<4 x i32>)>")
        signature = llvm.LLVMFunctionType.get(i32, [pointer, i32])
        function = llvm.LLVMFuncOp("pick", signature, linkage=llvm.Linkage.INTERNAL)
        base, index = function.body.append(Block(pointer, i32)).arguments
        with InsertionPoint(function.body.entry):
            address = llvm.GEPOp(base, [0, 1, index], pair)
            whole = llvm.LoadOp(base, res_type=pair).res
            member = llvm.ExtractValueOp(whole, [1, 2]).res
            one = llvm.ConstantOp(builtin.IntegerAttr.get(1, i32)).res
            checked = llvm.SAddWithOverflowOp(member, one).res
            total = llvm.AddOp(member, one, overflow_flags=llvm.IntegerOverflowFlags.NSW).res
            call = llvm.CallOp([address.res, total], callee="pick", result_type=i32)
            llvm.ReturnOp(arg=call.result)
    module.verify()
    assert address.dynamic_indices == (0, 1, index)
    assert str(checked.type) == "!llvm.struct<(i32, i1)>"
    assert "llvm.func internal @pick(%arg0: !llvm.ptr, %arg1: i32) -> i32 {" in str(module)
    assert "llvm.getelementptr %arg0[0, 1, %arg1] : (!llvm.ptr, i32) -> !llvm.ptr" in str(module)
    assert "llvm.add %2, %3 overflow<nsw> : i32" in str(module)


def test_an_indirect_call_does_not_pass_its_pointer():
    [call] = parse(MEMORY).walk(llvm.CallOp)
    assert list(call.call_arguments) == list(call.operands[1:])


def test_cse_keeps_what_synchronizes():
    module = parse(MEMORY)
    cse(module)
    loads = [(op.volatile_, op.ordering.name) for op in module.walk(llvm.LoadOp)]
    plain = False, "NOT_ATOMIC"
    assert loads == [plain, (True, "NOT_ATOMIC"), plain, (False, "ACQUIRE")]
    assert [op.asm_string for op in module.walk(llvm.InlineAsmOp)] == ["kept"]
    assert len(list(module.walk(llvm.SDivOp))) == 1


def test_cse_prints_what_mlir_does(mlir_opt):
    module = parse(MEMORY)
    cse(module)
    assert str(module).strip() == mlir_opt(MEMORY, "--cse").stdout.strip()


def test_canonicalize_merges_only_constants_of_one_sort():
    names = ["addressof @f", "addressof @f", "undef", "poison", "zero"]
    lines = [f"%{i} = llvm.mlir.{name} : !llvm.ptr" for i, name in enumerate(names)]
    module = parse(f"""llvm.func @f() {{ {" ".join(lines)}
        %5 = llvm.dso_local_equivalent @f : !llvm.ptr
        llvm.call %0(%1, %2, %3, %4, %5) : !llvm.ptr, ({", ".join(["!llvm.ptr"] * 5)}) -> ()
        llvm.return
    }}""")
    canonicalize(module)
    [call] = module.walk(llvm.CallOp)
    assert call.operands[0] is call.operands[1]
    assert len(set(call.operands)) == 5


def test_an_absent_unnamed_addr_still_has_the_custom_form():
    text = '"llvm.func"() <{function_type = !llvm.func<void ()>, sym_name = "f"}> ({}) : () -> ()'
    assert "llvm.func @f()\n" in str(parse(text))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("llvm.comdat @c { llvm.func @f() }", "holds only"),
        ("llvm.func @f() { llvm.blocktag <id = 1> llvm.blocktag <id = 1> llvm.return }", "differ"),
        (
            """llvm.mlir.global @g() : i8 {
                llvm.fence acquire
                %0 = llvm.mlir.zero : i8
                llvm.return %0 : i8
            }""",
            "no effects",
        ),
        ("llvm.func @f(%x: i8) { llvm.switch %x : i8, ^a [256: ^a] ^a: llvm.return }", "not fit"),
    ],
)
def test_what_mlir_reports_elsewhere_or_wraps_is_refused(text, words):
    with pytest.raises(IRError, match=words):
        parse(text)
