#id = distinct[0]<"one">
#file = #llvm.di_file<"a.c" in "/src">
#int = #llvm.di_basic_type<tag = DW_TAG_base_type, name = "int", sizeInBits = 32, encoding = DW_ATE_signed>
#unit = #llvm.di_compile_unit<id = distinct[1]<>, sourceLanguage = DW_LANG_C, file = #file, isOptimized = true, emissionKind = Full>
#program = #llvm.di_subprogram<compileUnit = #unit, scope = #file, name = "f", subprogramFlags = "Definition", type = #llvm.di_subroutine_type<types = #int, #int>>
func.func @f(%n: index loc("n"("a.c":1:2 to 3:4)), %c: i1 loc(unknown)) -> i64 {
  %m = memref.alloc(%n) {alignment = 16, note} : memref<?x4xf32, 1> loc(callsite("a":1:1 at fused["b":2:2 to :9, "c"]))
  %t = scf.if %c -> (index) {
    scf.yield %n : index
  } else {
    %s = arith.addi %n, %n overflow<nsw> : index loc(fused<#program>["d":4:0])
    scf.yield %s : index
  }
  %i = arith.index_cast %t : index to i64
  cf.cond_br %c, ^later(%i : i64), ^later(%i : i64)
^last:
  return %sum : i64
^later(%x: i64):
  %sum = llvm.add %x, %x overflow<nuw> : i64
  cf.br ^last
}
"x.graph"() ({
  %a:2 = "x.pair"(%b, %a#1) <{kept = 1}> {same = [#id, #id]} : (f8E4M3FN, si7) -> (none, si7)
  %b = "x.one"(%a#0) <"whole"> : (none) -> f8E4M3FN
}, {}) : () -> ()
"x.attributes"() {
  numbers = [true, -1 : i8, 255 : ui8, -5 : i33, -9223372036854775808, -2 : i129, 0 : i200, 7 : index],
  floats = [1.5 : f16, -0.0 : f32, 0x7FF8000000000001 : f64, 2.0 : f80, 3.0 : f128, 1.0 : tf32, 0.5 : f4E2M1FN],
  names = ["caf\C3\A9\00\FF", "typed" : i32, @a, @a::@b::@c, unit, {a = {}}],
  arrays = [array<i1: true, false>, array<i16: -1, 2>, array<f32: 0x7FC00001, 1.0>, array<i64>],
  dense = [dense<[1, -2]> : tensor<2xi4>, dense<1.5> : vector<2x3xbf16>, dense<> : tensor<0xi1>,
    dense<true> : tensor<3xi1>, dense<[true, false, true, true, false, false, true, false, true]> : tensor<9xi1>,
    dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>, dense<["a", "b"]> : tensor<2x!x.text>, dense<"a"> : tensor<2x!x.text>,
    sparse<[[0, 1]], [5]> : tensor<2x2xi32>, dense_resource<weights> : tensor<2xi16>, dense_resource<absent> : tensor<i8>],
  types = [tuple<i1, tuple<>>, tensor<*xf32>, tensor<?xi8, "csr">, vector<[4]x2xf64>, memref<*xi8>, memref<*xi8, 2>,
    memref<2xi8, strided<[2]>>, (i32) -> (), affine_map<(d0)[s0] -> (d0 + s0)>, #x.kept<"a">],
  quantized = [!quant.any<u4<1:7>>, !quant.any<i8:f32>, !quant.calibrated<f32<-1.0:1.0>>, !quant.uniform<i8:f32, 0.5:3>,
    !quant.uniform<u8:f32:1, {0.5, 2.0:1}>, !quant.uniform<i8:f32:{0:1, 1:2}, {{1.0, 2.0:-3}}>],
  debug = [#llvm.di_expression<[DW_OP_LLVM_convert(16, DW_ATE_signed), DW_OP_plus_uconst(4), DW_OP_deref]>,
    #llvm.di_derived_type<baseType = #int, dwarfAddressSpace = 0>, #llvm.di_local_variable<scope = #program, line = 3>]
} : () -> ()
{-#
  dialect_resources: {builtin: {weights: "0x0800000001000200"}},
  external_resources: {tool: {flag: true, text: "a\0Ab", blob: "0x04000000AB"}}
#-}
