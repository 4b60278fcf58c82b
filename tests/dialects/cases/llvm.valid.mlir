// Arithmetic
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8) {
    %0 = llvm.add %arg0, %arg0 : i32
    %1 = llvm.sub %arg0, %arg0 : i32
    %2 = llvm.mul %arg0, %arg0 : i32
    %3 = llvm.udiv %arg0, %arg0 : i32
    %4 = llvm.sdiv %arg0, %arg0 : i32
    %5 = llvm.urem %arg0, %arg0 : i32
    %6 = llvm.srem %arg0, %arg0 : i32
    %7 = llvm.and %arg0, %arg0 : i32
    %8 = llvm.or %arg0, %arg0 : i32
    %9 = llvm.xor %arg0, %arg0 : i32
    %10 = llvm.shl %arg0, %arg0 : i32
    %11 = llvm.lshr %arg0, %arg0 : i32
    %12 = llvm.ashr %arg0, %arg0 : i32
    %13 = llvm.fadd %arg3, %arg3 : f32
    %14 = llvm.fsub %arg3, %arg3 : f32
    %15 = llvm.fmul %arg3, %arg3 : f32
    %16 = llvm.fdiv %arg3, %arg3 : f32
    %17 = llvm.frem %arg3, %arg3 : f32
    %18 = llvm.add %arg5, %arg5 overflow<nsw, nuw> {note} : vector<4xi32>
    %19 = llvm.sdiv exact %arg0, %arg0 : i32
    %20 = llvm.or disjoint %arg0, %arg0 : i32
    %21 = llvm.fneg %arg6 {fastmathFlags = #llvm.fastmath<nnan, afn>} : vector<4xf32>
    %22 = llvm.icmp "ult" %arg8, %arg8 : vector<4x!llvm.ptr>
    %23 = llvm.fcmp "_true" %arg3, %arg3 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %24 = llvm.select %arg7, %arg6, %arg6 : vector<4xi1>, vector<4xf32>
    %25 = llvm.freeze %arg4 : !llvm.ptr
    llvm.return
  }
}
// -----
// Casts
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8) {
    %0 = llvm.bitcast %arg0 : i32 to f32
    %1 = llvm.addrspacecast %arg4 : !llvm.ptr to !llvm.ptr<3>
    %2 = llvm.inttoptr %arg1 dereferenceable<bytes = 8, mayBeNull = true> : i64 to !llvm.ptr
    %3 = llvm.ptrtoint %arg8 : vector<4x!llvm.ptr> to vector<4xi64>
    %4 = llvm.sext %arg0 : i32 to i64
    %5 = llvm.zext nneg %arg5 : vector<4xi32> to vector<4xi64>
    %6 = llvm.trunc %arg1 overflow<nuw> : i64 to i8
    %7 = llvm.sitofp %arg0 : i32 to f32
    %8 = llvm.uitofp nneg %arg0 : i32 to f64
    %9 = llvm.fptosi %arg3 : f32 to i8
    %10 = llvm.fptoui %arg3 : f32 to i8
    %11 = llvm.fpext %arg3 : f32 to f64
    %12 = llvm.fptrunc %arg3 : f32 to bf16
    llvm.return
  }
}
// -----
// Vectors and aggregates
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8, %arg10: !llvm.struct<(i8, array<2 x f32>)>) {
    %0 = llvm.extractelement %arg6[%arg0 : i32] : vector<4xf32>
    %1 = llvm.insertelement %arg3, %arg6[%arg1 : i64] : vector<4xf32>
    %2 = llvm.shufflevector %arg5, %arg5 [7, -1] : vector<4xi32> 
    %3 = llvm.extractvalue %arg10[1, 0] : !llvm.struct<(i8, array<2 x f32>)> 
    %4 = llvm.insertvalue %arg9, %arg10[0] : !llvm.struct<(i8, array<2 x f32>)> 
    llvm.return
  }
}
// -----
// Memory
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8) {
    %0 = llvm.alloca inalloca %arg0 x !llvm.struct<(i8, array<2 x f32>)> {alignment = 8 : i64} : (i32) -> !llvm.ptr<5>
    %1 = llvm.getelementptr inbounds|nuw %arg4[%arg1, 1, %arg0] : (!llvm.ptr, i64, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)>
    %2 = llvm.getelementptr nusw %arg4[-1] : (!llvm.ptr) -> !llvm.ptr, i8
    %3 = llvm.getelementptr %arg8[%arg5] : (vector<4x!llvm.ptr>, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
    %4 = llvm.load %arg4 : !llvm.ptr -> !llvm.struct<(i8, array<2 x f32>)>
    %5 = llvm.load volatile %arg4 atomic syncscope("agent") acquire invariant invariant_group dereferenceable<bytes = 4> {alignment = 8 : i64} : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg3, %arg4 atomic release invariant_group {alignment = 4 : i64, nontemporal} : f32, !llvm.ptr
    %6 = llvm.atomicrmw volatile fmax %arg4, %arg6 syncscope("agent") monotonic : !llvm.ptr, vector<4xf32>
    %7 = llvm.atomicrmw _xor %arg4, %arg0 seq_cst : !llvm.ptr, i32
    %8 = llvm.cmpxchg weak %arg4, %arg0, %arg0 acq_rel acquire : !llvm.ptr, i32
    llvm.fence syncscope("agent") seq_cst
    %9 = llvm.va_arg %arg4 : (!llvm.ptr) -> i32
    llvm.return
  }
}
// -----
// Branches
module {
  llvm.func @f(%arg0: i1, %arg1: i8, %arg2: f32) -> f32 {
    llvm.cond_br %arg0 weights([1, 9]), ^bb1(%arg2 : f32), ^bb2
  ^bb1(%0: f32):  // 4 preds: ^bb0, ^bb1, ^bb2, ^bb3
    llvm.switch %arg1 : i8, ^bb2 [
      -1: ^bb1(%0 : f32),
      7: ^bb3
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb2:  // 3 preds: ^bb0, ^bb1, ^bb3
    llvm.blocktag <id = 1>
    llvm.switch %arg1 : i8, ^bb1(%arg2 : f32) [
    ]
  ^bb3:  // pred: ^bb1
    %1 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr
    llvm.indirectbr %1 : !llvm.ptr, [
    ^bb2,
    ^bb1(%arg2 : f32),
    ^bb4
    ]
  ^bb4:  // pred: ^bb3
    llvm.indirectbr %1 : !llvm.ptr, []
  ^bb5:  // no predecessors
    llvm.br ^bb7
  ^bb6:  // no predecessors
    llvm.unreachable
  ^bb7:  // pred: ^bb5
    llvm.return %arg2 : f32
  }
}
// -----
// Functions and calls
module {
  llvm.comdat @table {
    llvm.comdat_selector @pick largest
  }
  llvm.func @print(!llvm.ptr {llvm.nonnull}, ...) -> (i32 {llvm.signext})
  llvm.func extern_weak @any(...)
  llvm.func weak_odr hidden local_unnamed_addr fastcc @f(%arg0: !llvm.ptr {llvm.align = 8 : i64}, %arg1: f32, ...) vscale_range(1, 16) comdat(@table::@pick) attributes {no_inline, sym_visibility = "private"} {
    %0 = llvm.call tail @print(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr {llvm.nonnull}, f32) -> (i32 {llvm.signext})
    llvm.call fastcc musttail %arg0(%arg1) ["deopt"(%arg0, %arg1 : !llvm.ptr, f32), "cold"()] {no_unwind} : !llvm.ptr, (f32) -> ()
    %1 = llvm.call %arg0() {fastmathFlags = #llvm.fastmath<fast>} : !llvm.ptr, () -> f32
    %2 = llvm.call_intrinsic "llvm.fabs"(%arg1) ["note"()] : (f32 {llvm.noundef}) -> f32
    llvm.call_intrinsic "llvm.donothing"() : () -> ()
    %3 = llvm.inline_asm has_side_effects is_align_stack tail_call_kind = <tail> asm_dialect = intel operand_attrs = [{}] "mov $0, $1", "=r,r" %0 : (i32) -> i32
    llvm.inline_asm "nop", ""  : () -> ()
    llvm.return
  }
}
// -----
// Exceptions
module {
  llvm.func @handler(...) -> i32
  llvm.func @f(%arg0: !llvm.ptr, %arg1: !llvm.array<1 x ptr>) -> i32 attributes {personality = @handler} {
    %0 = llvm.mlir.zero : !llvm.ptr
    %1 = llvm.invoke @handler(%arg0) to ^bb1 unwind ^bb3 vararg(!llvm.func<i32 (...)>) : (!llvm.ptr) -> i32
  ^bb1:  // pred: ^bb0
    llvm.invoke coldcc %arg0(%1) to ^bb2(%1 : i32) unwind ^bb4(%arg0 : !llvm.ptr) ["deopt"()] {note} : !llvm.ptr, (i32) -> ()
  ^bb2(%2: i32):  // pred: ^bb1
    llvm.return %2 : i32
  ^bb3:  // pred: ^bb0
    %3 = llvm.landingpad (catch %0 : !llvm.ptr) (filter %arg1 : !llvm.array<1 x ptr>) : !llvm.struct<(ptr, i32)>
    llvm.resume %3 : !llvm.struct<(ptr, i32)>
  ^bb4(%4: !llvm.ptr):  // pred: ^bb1
    %5 = llvm.landingpad cleanup : !llvm.struct<(ptr, i32)>
    llvm.resume %5 : !llvm.struct<(ptr, i32)>
  }
}
// -----
// Constants
module {
  llvm.func @f() {
    %0 = llvm.mlir.constant(1 : index) : i64
    %1 = llvm.mlir.constant(1.500000e+00 : f8E5M2) : i8
    %2 = llvm.mlir.constant("\E2\82\AC\FF") : !llvm.array<4 x i8>
    %3 = llvm.mlir.constant(dense<1.000000e+00> : tensor<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
    %4 = llvm.mlir.constant(dense<1> : vector<[4]xi8>) : vector<[4]xi8>
    %5 = llvm.mlir.constant([1 : i8, 2.000000e+00 : f32]) : !llvm.struct<(i8, f32)>
    %6 = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>
    %7 = llvm.mlir.undef : i32
    %8 = llvm.mlir.poison : i32
    %9 = llvm.mlir.zero : !llvm.ptr<1>
    %10 = llvm.mlir.none : !llvm.token
    llvm.return
  }
}
// -----
// Globals
module {
  llvm.mlir.global private unnamed_addr constant @text("caf\C3\A9") {addr_space = 0 : i32}
  llvm.mlir.global common hidden thread_local @count(0 : i32) {addr_space = 3 : i32, alignment = 4 : i64} : i32
  llvm.mlir.global common @blank(sparse<0, 0> : tensor<2xi8>) {addr_space = 0 : i32} : !llvm.array<2 x i8>
  llvm.mlir.global external @computed() {addr_space = 0 : i32} : i8 {
    %0 = llvm.inline_asm "", "=r"  : () -> i8
    llvm.return %0 : i8
  }
  llvm.mlir.global external @elsewhere() {addr_space = 0 : i32} : f32
  llvm.mlir.global internal @pointer() {addr_space = 0 : i32} : !llvm.ptr<3> {
    %0 = llvm.mlir.addressof @count : !llvm.ptr<3>
    llvm.return %0 : !llvm.ptr<3>
  }
  llvm.mlir.alias weak protected @other {dso_local} : !llvm.func<ptr ()> {
    %0 = llvm.mlir.addressof @choose : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.ifunc external @chosen : !llvm.func<void ()>, !llvm.ptr @other
  llvm.mlir.ifunc weak hidden unnamed_addr @also : !llvm.func<void ()>, !llvm.ptr @choose {dso_local}
  llvm.func @choose() -> !llvm.ptr {
    llvm.call @chosen() : () -> ()
    %0 = llvm.dso_local_equivalent @other : !llvm.ptr
    llvm.return %0 : !llvm.ptr
  }
  llvm.mlir.global_ctors ctors = [@choose], priorities = [1 : i32], data = [#llvm.zero]
  llvm.mlir.global_dtors dtors = [@choose], priorities = [1 : i32], data = [@text]
  llvm.linker_options ["-lm"]
  llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]
}
// -----
// Intrinsics: arithmetic
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8) {
    %0 = llvm.intr.sin(%arg3) : (f32) -> f32
    %1 = llvm.intr.cos(%arg3) : (f32) -> f32
    %2 = llvm.intr.tan(%arg3) : (f32) -> f32
    %3 = llvm.intr.asin(%arg3) : (f32) -> f32
    %4 = llvm.intr.acos(%arg3) : (f32) -> f32
    %5 = llvm.intr.atan(%arg3) : (f32) -> f32
    %6 = llvm.intr.sinh(%arg3) : (f32) -> f32
    %7 = llvm.intr.cosh(%arg3) : (f32) -> f32
    %8 = llvm.intr.tanh(%arg3) : (f32) -> f32
    %9 = llvm.intr.exp(%arg3) : (f32) -> f32
    %10 = llvm.intr.exp2(%arg3) : (f32) -> f32
    %11 = llvm.intr.exp10(%arg3) : (f32) -> f32
    %12 = llvm.intr.log(%arg3) : (f32) -> f32
    %13 = llvm.intr.log2(%arg3) : (f32) -> f32
    %14 = llvm.intr.log10(%arg3) : (f32) -> f32
    %15 = llvm.intr.sqrt(%arg3) : (f32) -> f32
    %16 = llvm.intr.fabs(%arg3) : (f32) -> f32
    %17 = llvm.intr.ceil(%arg3) : (f32) -> f32
    %18 = llvm.intr.floor(%arg3) : (f32) -> f32
    %19 = llvm.intr.trunc(%arg3) : (f32) -> f32
    %20 = llvm.intr.round(%arg3) : (f32) -> f32
    %21 = llvm.intr.roundeven(%arg3) : (f32) -> f32
    %22 = llvm.intr.rint(%arg3) : (f32) -> f32
    %23 = llvm.intr.nearbyint(%arg3) : (f32) -> f32
    %24 = llvm.intr.atan2(%arg3, %arg3) : (f32, f32) -> f32
    %25 = llvm.intr.pow(%arg3, %arg3) : (f32, f32) -> f32
    %26 = llvm.intr.copysign(%arg3, %arg3) : (f32, f32) -> f32
    %27 = llvm.intr.maxnum(%arg3, %arg3) : (f32, f32) -> f32
    %28 = llvm.intr.minnum(%arg3, %arg3) : (f32, f32) -> f32
    %29 = llvm.intr.maximum(%arg3, %arg3) : (f32, f32) -> f32
    %30 = llvm.intr.minimum(%arg3, %arg3) : (f32, f32) -> f32
    %31 = llvm.intr.fma(%arg6, %arg6, %arg6) {fastmathFlags = #llvm.fastmath<contract>} : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %32 = llvm.intr.fmuladd(%arg6, %arg6, %arg6) {fastmathFlags = #llvm.fastmath<contract>} : (vector<4xf32>, vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %33 = llvm.intr.powi(%arg3, %arg0) : (f32, i32) -> f32
    %34 = llvm.intr.ldexp(%arg3, %arg0) : (f32, i32) -> f32
    %35 = llvm.intr.frexp(%arg3) : (f32) -> !llvm.struct<(f32, i32)>
    %36 = llvm.intr.sincos(%arg3) : (f32) -> !llvm.struct<(f32, f32)>
    %37 = llvm.intr.lround(%arg3) : (f32) -> i64
    %38 = llvm.intr.lrint(%arg3) : (f32) -> i64
    %39 = llvm.intr.llrint(%arg3) : (f32) -> i64
    %40 = llvm.intr.llround(%arg3) : (f32) -> i64
    %41 = "llvm.intr.is.fpclass"(%arg3) <{bit = 3 : i32}> : (f32) -> i1
    %42 = llvm.intr.bitreverse(%arg0) : (i32) -> i32
    %43 = llvm.intr.bswap(%arg0) : (i32) -> i32
    %44 = llvm.intr.ctpop(%arg0) : (i32) -> i32
    %45 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
    %46 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = true}> : (i32) -> i32
    %47 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = false}> : (i32) -> i32
    %48 = llvm.intr.smax(%arg0, %arg0) : (i32, i32) -> i32
    %49 = llvm.intr.smin(%arg0, %arg0) : (i32, i32) -> i32
    %50 = llvm.intr.umax(%arg0, %arg0) : (i32, i32) -> i32
    %51 = llvm.intr.umin(%arg0, %arg0) : (i32, i32) -> i32
    %52 = llvm.intr.sadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %53 = llvm.intr.uadd.sat(%arg0, %arg0) : (i32, i32) -> i32
    %54 = llvm.intr.ssub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %55 = llvm.intr.usub.sat(%arg0, %arg0) : (i32, i32) -> i32
    %56 = llvm.intr.sshl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %57 = llvm.intr.ushl.sat(%arg0, %arg0) : (i32, i32) -> i32
    %58 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %59 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (i32, i32, i32) -> i32
    %60 = llvm.intr.scmp(%arg0, %arg0) : (i32, i32) -> i8
    %61 = llvm.intr.ucmp(%arg0, %arg0) : (i32, i32) -> i8
    %62 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %63 = "llvm.intr.ssub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %64 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %65 = "llvm.intr.uadd.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %66 = "llvm.intr.usub.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %67 = "llvm.intr.umul.with.overflow"(%arg0, %arg0) : (i32, i32) -> !llvm.struct<(i32, i1)>
    %68 = llvm.intr.experimental.constrained.fptrunc %arg3 dynamic strict : f32 to f16
    %69 = llvm.intr.experimental.constrained.sitofp %arg0 towardzero ignore : i32 to f32
    %70 = llvm.intr.experimental.constrained.uitofp %arg0 towardzero ignore : i32 to f32
    %71 = llvm.intr.experimental.constrained.fpext %arg3 maytrap : f32 to f64
    llvm.return
  }
}
// -----
// Intrinsics: memory
#alias_scope_domain = #llvm.alias_scope_domain<id = "d">
#alias_scope = #llvm.alias_scope<id = "a", domain = #alias_scope_domain>
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8) {
    "llvm.intr.memcpy"(%arg4, %arg4, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memmove"(%arg4, %arg4, %arg1) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()
    "llvm.intr.memcpy.inline"(%arg4, %arg4) <{isVolatile = true, len = 8 : i32}> : (!llvm.ptr, !llvm.ptr) -> ()
    "llvm.intr.memset"(%arg4, %arg9, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()
    "llvm.intr.memset.inline"(%arg4, %arg9) <{isVolatile = false, len = 8 : i64}> : (!llvm.ptr, i8) -> ()
    "llvm.intr.prefetch"(%arg4) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    llvm.intr.lifetime.start %arg4 : !llvm.ptr
    llvm.intr.lifetime.end %arg4 : !llvm.ptr
    llvm.intr.stackrestore %arg4 : !llvm.ptr
    llvm.intr.vastart %arg4 : !llvm.ptr
    llvm.intr.vaend %arg4 : !llvm.ptr
    %0 = llvm.intr.invariant.start 4, %arg4 : !llvm.ptr
    llvm.intr.invariant.end %arg4, 4, %arg4 : !llvm.ptr
    %1 = llvm.intr.launder.invariant.group %arg4 : !llvm.ptr
    %2 = llvm.intr.strip.invariant.group %arg4 : !llvm.ptr
    %3 = "llvm.intr.threadlocal.address"(%arg4) : (!llvm.ptr) -> !llvm.ptr
    %4 = llvm.intr.ptrmask %arg4, %arg1 : (!llvm.ptr, i64) -> !llvm.ptr
    %5 = llvm.intr.stacksave : !llvm.ptr
    llvm.intr.vacopy %arg4 to %arg4 : !llvm.ptr, !llvm.ptr
    llvm.intr.experimental.noalias.scope.decl #alias_scope
    llvm.return
  }
}
// -----
// Intrinsics: hints, debugging and coroutines
#di_file = #llvm.di_file<"a.c" in "">
#di_label = #llvm.di_label<scope = #di_file, name = "out">
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x">
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8, %arg10: !llvm.token) {
    llvm.intr.assume %arg2 : i1
    llvm.intr.assume %arg2 ["align"(%arg4, %arg0 : !llvm.ptr, i32)] : i1
    llvm.intr.dbg.declare #di_local_variable = %arg4 : !llvm.ptr
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref]> = %arg0 : i32
    llvm.intr.dbg.label #di_label
    %0 = llvm.intr.expect %arg0, %arg0 : i32
    %1 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
    %2 = "llvm.intr.is.constant"(%arg0) : (i32) -> i1
    %3 = llvm.intr.ssa.copy %arg3 : f32
    %4 = "llvm.intr.annotation"(%arg1, %arg4, %arg4, %arg0) : (i64, !llvm.ptr, !llvm.ptr, i32) -> i64
    %5 = "llvm.intr.ptr.annotation"(%arg4, %arg4, %arg4, %arg0, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    "llvm.intr.var.annotation"(%arg4, %arg4, %arg4, %arg0, %arg4) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    llvm.intr.trap
    llvm.intr.debugtrap
    llvm.intr.ubsantrap <{failureKind = 1 : i8}>
    %6 = llvm.intr.coro.id %arg0, %arg4, %arg4, %arg4 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %7 = llvm.intr.coro.begin %arg10, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %8 = llvm.intr.coro.free %arg10, %arg4 : (!llvm.token, !llvm.ptr) -> !llvm.ptr
    %9 = llvm.intr.coro.size : i64
    %10 = llvm.intr.coro.align : i64
    %11 = llvm.intr.coro.save %arg4 : (!llvm.ptr) -> !llvm.token
    %12 = llvm.intr.coro.suspend %arg10, %arg2 : i8
    %13 = llvm.intr.coro.end %arg4, %arg2, %arg10 : (!llvm.ptr, i1, !llvm.token) -> i1
    llvm.intr.coro.resume %arg4 : !llvm.ptr
    %14 = llvm.intr.coro.promise %arg4, %arg0, %arg2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    %15 = llvm.intr.eh.typeid.for %arg4 : (!llvm.ptr) -> i32
    llvm.return
  }
}
// -----
// Intrinsics: vectors and matrices
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8, %arg10: vector<[4]xi32>) {
    %0 = "llvm.intr.vector.reduce.add"(%arg5) : (vector<4xi32>) -> i32
    %1 = "llvm.intr.vector.reduce.mul"(%arg5) : (vector<4xi32>) -> i32
    %2 = "llvm.intr.vector.reduce.and"(%arg5) : (vector<4xi32>) -> i32
    %3 = "llvm.intr.vector.reduce.or"(%arg5) : (vector<4xi32>) -> i32
    %4 = "llvm.intr.vector.reduce.xor"(%arg5) : (vector<4xi32>) -> i32
    %5 = "llvm.intr.vector.reduce.smax"(%arg5) : (vector<4xi32>) -> i32
    %6 = "llvm.intr.vector.reduce.smin"(%arg5) : (vector<4xi32>) -> i32
    %7 = "llvm.intr.vector.reduce.umax"(%arg5) : (vector<4xi32>) -> i32
    %8 = "llvm.intr.vector.reduce.umin"(%arg5) : (vector<4xi32>) -> i32
    %9 = llvm.intr.vector.reduce.fmax(%arg6) : (vector<4xf32>) -> f32
    %10 = llvm.intr.vector.reduce.fmin(%arg6) : (vector<4xf32>) -> f32
    %11 = llvm.intr.vector.reduce.fmaximum(%arg6) : (vector<4xf32>) -> f32
    %12 = llvm.intr.vector.reduce.fminimum(%arg6) : (vector<4xf32>) -> f32
    %13 = "llvm.intr.vector.reduce.fadd"(%arg3, %arg6) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %14 = "llvm.intr.vector.reduce.fmul"(%arg3, %arg6) <{fastmathFlags = #llvm.fastmath<none>}> : (f32, vector<4xf32>) -> f32
    %15 = "llvm.intr.vscale"() : () -> i64
    %16 = llvm.intr.stepvector : vector<4xi32>
    %17 = llvm.intr.get.active.lane.mask %arg1, %arg1 : i64, i64 to vector<4xi1>
    %18 = llvm.intr.vector.insert %arg5, %arg10[0] : vector<4xi32> into vector<[4]xi32>
    %19 = llvm.intr.vector.extract %arg10[0] : vector<2xi32> from vector<[4]xi32>
    %20 = "llvm.intr.vector.interleave2"(%arg5, %arg5) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>
    %21 = "llvm.intr.vector.deinterleave2"(%arg5) : (vector<4xi32>) -> !llvm.struct<(vector<2xi32>, vector<2xi32>)>
    %22 = llvm.intr.masked.load %arg4, %arg7, %arg6 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %23 = llvm.intr.masked.load %arg4, %arg7 {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    llvm.intr.masked.store %arg6, %arg4, %arg7 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %24 = llvm.intr.masked.gather %arg8, %arg7, %arg6 {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg6, %arg8, %arg7 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %25 = "llvm.intr.masked.expandload"(%arg4, %arg7, %arg6) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "llvm.intr.masked.compressstore"(%arg6, %arg4, %arg7) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    %26 = llvm.intr.matrix.column.major.load %arg4, <stride = %arg1> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64
    llvm.intr.matrix.column.major.store %arg6, %arg4, <stride = %arg1> {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64
    %27 = llvm.intr.matrix.multiply %arg6, %arg6 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %28 = llvm.intr.matrix.transpose %arg6 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
    llvm.return
  }
}
// -----
// Intrinsics: predicated vectors
module {
  llvm.func @f(%arg0: i32, %arg1: i64, %arg2: i1, %arg3: f32, %arg4: !llvm.ptr, %arg5: vector<4xi32>, %arg6: vector<4xf32>, %arg7: vector<4xi1>, %arg8: vector<4x!llvm.ptr>, %arg9: i8) {
    %0 = "llvm.intr.vp.add"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %1 = "llvm.intr.vp.sub"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %2 = "llvm.intr.vp.mul"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %3 = "llvm.intr.vp.sdiv"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %4 = "llvm.intr.vp.udiv"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %5 = "llvm.intr.vp.srem"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %6 = "llvm.intr.vp.urem"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %7 = "llvm.intr.vp.and"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %8 = "llvm.intr.vp.or"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %9 = "llvm.intr.vp.xor"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %10 = "llvm.intr.vp.shl"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %11 = "llvm.intr.vp.lshr"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %12 = "llvm.intr.vp.ashr"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %13 = "llvm.intr.vp.smax"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %14 = "llvm.intr.vp.smin"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %15 = "llvm.intr.vp.umax"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %16 = "llvm.intr.vp.umin"(%arg5, %arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %17 = "llvm.intr.vp.fadd"(%arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %18 = "llvm.intr.vp.fsub"(%arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %19 = "llvm.intr.vp.fmul"(%arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %20 = "llvm.intr.vp.fdiv"(%arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %21 = "llvm.intr.vp.frem"(%arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %22 = "llvm.intr.vp.fma"(%arg6, %arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %23 = "llvm.intr.vp.fmuladd"(%arg6, %arg6, %arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %24 = "llvm.intr.vp.fneg"(%arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %25 = "llvm.intr.vp.trunc"(%arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi1>
    %26 = "llvm.intr.vp.zext"(%arg7, %arg7, %arg0) : (vector<4xi1>, vector<4xi1>, i32) -> vector<4xi32>
    %27 = "llvm.intr.vp.sext"(%arg7, %arg7, %arg0) : (vector<4xi1>, vector<4xi1>, i32) -> vector<4xi32>
    %28 = "llvm.intr.vp.sitofp"(%arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %29 = "llvm.intr.vp.uitofp"(%arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xf32>
    %30 = "llvm.intr.vp.inttoptr"(%arg5, %arg7, %arg0) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    %31 = "llvm.intr.vp.ptrtoint"(%arg8, %arg7, %arg0) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi32>
    %32 = "llvm.intr.vp.fptrunc"(%arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf16>
    %33 = "llvm.intr.vp.fpext"(%arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>
    %34 = "llvm.intr.vp.fptosi"(%arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %35 = "llvm.intr.vp.fptoui"(%arg6, %arg7, %arg0) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi32>
    %36 = "llvm.intr.vp.reduce.add"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %37 = "llvm.intr.vp.reduce.mul"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %38 = "llvm.intr.vp.reduce.and"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %39 = "llvm.intr.vp.reduce.or"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %40 = "llvm.intr.vp.reduce.xor"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %41 = "llvm.intr.vp.reduce.smax"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %42 = "llvm.intr.vp.reduce.smin"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %43 = "llvm.intr.vp.reduce.umax"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %44 = "llvm.intr.vp.reduce.umin"(%arg0, %arg5, %arg7, %arg0) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %45 = "llvm.intr.vp.reduce.fadd"(%arg3, %arg6, %arg7, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %46 = "llvm.intr.vp.reduce.fmul"(%arg3, %arg6, %arg7, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %47 = "llvm.intr.vp.reduce.fmax"(%arg3, %arg6, %arg7, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %48 = "llvm.intr.vp.reduce.fmin"(%arg3, %arg6, %arg7, %arg0) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %49 = "llvm.intr.vp.select"(%arg7, %arg6, %arg6, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %50 = "llvm.intr.vp.merge"(%arg7, %arg6, %arg6, %arg0) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %51 = "llvm.intr.vp.load"(%arg4, %arg7, %arg0) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.vp.store"(%arg6, %arg4, %arg7, %arg0) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    %52 = "llvm.intr.experimental.vp.strided.load"(%arg4, %arg1, %arg7, %arg0) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.experimental.vp.strided.store"(%arg6, %arg4, %arg1, %arg7, %arg0) : (vector<4xf32>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()
    llvm.return
  }
}
