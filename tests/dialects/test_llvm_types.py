"""The types and attributes of llvm."""

import pytest

from irdef import dialects
from irdef.dialects import builtin, llvm
from irdef.runtime import Context, IRError

FILE = 'file = <"a.c" in "/src">'
VALID = [
    "!llvm.func<i32 (ptr<1>, i8, ...)>",
    "!llvm.func<void (...)>",
    "!llvm.func<struct<packed (i1)> (vector<4x!llvm.ptr>, token, metadata)>",
    '!llvm.struct<"a", (array<2 x struct<"b", (struct<"a">, struct<"b">)>>)>',
    '!llvm.struct<"\\22", opaque>',
    "!llvm.struct<(!llvm.array<2 x index>, !llvm.ppc_fp128, x86_amx)>",
    '!llvm.target<"spirv.Image", !llvm.void, i32, 0, 1>',
    "#llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_LLVM_fragment(0, 32)]>",
    "#llvm.constant_range<i8, -1, 3>",
    "#llvm.target_features<[]>",
    '#llvm.target<triple = "t", chip = "", features = <["+a", "-b"]>>',
    '#llvm.mlir.module_flag<append, "CG Profile", [#llvm.cgprofile_entry<from = @a, count = 2>]>',
    "#llvm.blockaddress<function = @f, tag = <id = 1>>",
    '#llvm.framePointerKind<"non-leaf">',
]
RESPELLED = [
    "#llvm.constant_range<si8, 255, -300>",
    "#llvm.di_expression<[DW_OP_LLVM_convert(16, 7)]>",
    '#llvm.di_composite_type<flags = "FwdDecl|Public|SingleInheritance", tag = DW_TAG_null>',
    "#llvm.di_composite_type<recId = distinct[7]<>, elements = #llvm.di_derived_type<"
    "baseType = #llvm.di_composite_type<recId = distinct[7]<>, isRecSelf = true>>>",
    f"loc(fused<#llvm.di_subprogram<{FILE}, type = <types = #llvm.di_null_type>, scope = "
    f"#llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C, {FILE}, "
    'isOptimized = true, emissionKind = Full>>>["a.c":1:1])',
    "#llvm.loop_annotation<vectorize = <width = 4 : i32, followupAll = <mustProgress = true>>, "
    "parallelAccesses = <id = distinct[0]<>>, <id = distinct[1]<>>>",
    '#llvm.tbaa_type_desc<id = "s", members = {<#llvm.tbaa_root, 0>, <#llvm.tbaa_root, 8>}>',
    '#llvm.alias_scope<id = "s", domain = <id = distinct[0]<>, description = "d">>',
]
INVALID = [
    '!llvm.struct<"a">',
    "!llvm.struct<opaque>",
    '[!llvm.struct<"a", (i1)>, !llvm.struct<"a", opaque>]',
    "!llvm.array<2 x void>",
    "!llvm.func<label ()>",
    "!llvm.func<i32 (..., i32)>",
    '!llvm.target<"a", 1, i1>',
    "#llvm.constant_range<index, 0, 1>",
    "#llvm.di_expression<[DW_OP_plus(1, DW_ATE_signed)]>",
    "#llvm.di_lexical_block<scope = #llvm.di_null_type>",
    "#llvm.alias_scope<id = 1, domain = <id = 2>>",
    '#llvm.target_features<["avx"]>',
    '#llvm.tbaa_type_desc<id = "s", members = {}>',
    "#llvm.dependent_libraries<>",
    '#llvm.mlir.module_flag<error, "key", []>',
    '!llvm.ptr, llvm.data_layout = "e-q8"',
    "1, dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 32]> : vector<3xi64>>",
]


def holding(text):
    return f"module attributes {{a.a = {text}}} {{\n}}\n"


def printed(text):
    return Context(loader=dialects.find).parse(holding(text)).to_text().strip()


@pytest.mark.parametrize("text", VALID)
def test_prints_as_itself(text):
    assert printed(text) == holding(text).strip()


@pytest.mark.parametrize("text", RESPELLED)
def test_reads_back_through_aliases(text):
    assert Context(llvm).parse(printed(text)).to_text().strip() == printed(text)


@pytest.mark.parametrize("text", INVALID)
def test_is_refused(text):
    with pytest.raises(IRError):
        printed(text)


def test_mlir_agrees(mlir_opt):
    run = mlir_opt(
        "// -----\n".join(map(holding, VALID + RESPELLED + INVALID)), "--split-input-file"
    )
    expected = [*map(printed, VALID + RESPELLED), *[""] * len(INVALID)]
    assert [text.strip() for text in run.stdout.split("// -----\n")] == expected


def test_a_struct_is_built_around_itself():
    with Context(llvm):
        node = llvm.LLVMStructType.declare("node")
        llvm.LLVMStructType.get([llvm.LLVMArrayType.get(node, 0)], packed=True, name="node")
        assert str(node) == '!llvm.struct<"node", packed (array<0 x struct<"node">>)>'


def test_features_answer_queries():
    with Context(llvm):
        features = llvm.TargetFeaturesAttr.get(["+sse", "-avx"])
        answers = [features.query(builtin.StringAttr.get(key)) for key in ("sse", "avx", "mmx")]
        assert list(map(str, answers)) == ["true", "false", "None"]


def test_interfaces_reach_the_flags_of_any_op():
    module = Context(llvm).parse("""
        llvm.func @f(%a: i8, %x: f32) {
          %0 = llvm.shl %a, %a overflow<nuw> : i8
          %1 = llvm.fneg %x {fastmathFlags = #llvm.fastmath<nsz>} : f32
          llvm.return
        }
    """)
    [shift] = module.walk(llvm.IntegerOverflowFlagsInterface)
    [negation] = module.walk(llvm.FastmathFlagsInterface)
    assert shift.overflow_flags is llvm.IntegerOverflowFlags.NUW
    assert negation.fastmath_flags is llvm.FastmathFlags.NSZ
