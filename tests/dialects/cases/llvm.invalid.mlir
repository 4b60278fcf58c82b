llvm.func @f(%x: f32) {
  %0 = llvm.add %x, %x : f32 // error: operand `lhs`
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1> // error: address space
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.bitcast %p : !llvm.ptr to i64 // error: stays a pointer
  llvm.return
}
// -----
llvm.func @f(%l: i64) {
  %0 = llvm.sext %l : i64 to i32 // error: wider
  llvm.return
}
// -----
llvm.func @f(%v: vector<4xi32>) {
  %0 = llvm.zext %v : vector<4xi32> to i64 // error: same lanes
  llvm.return
}
// -----
llvm.func @f(%s: vector<[2]xi8>) {
  %0 = llvm.shufflevector %s, %s [0, 1] : vector<[2]xi8> // error: only lane 0
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.struct<(i8, array<2 x f32>)>) {
  %0 = "llvm.extractvalue"(%s) <{position = array<i64: 1, 2>}> : (!llvm.struct<(i8, array<2 x f32>)>) -> f32 // error: no member 2
  llvm.return
}
// -----
llvm.func @f(%s: !llvm.struct<(i8, array<2 x f32>)>) {
  %0 = "llvm.insertvalue"(%s, %s) <{position = array<i64: -1>}> : (!llvm.struct<(i8, array<2 x f32>)>, !llvm.struct<(i8, array<2 x f32>)>) -> !llvm.struct<(i8, array<2 x f32>)> // error: no member -1
  llvm.return
}
// -----
llvm.func @f(%i: i32) {
  %0 = llvm.alloca %i x !llvm.target<"other"> : (i32) -> !llvm.ptr // error: kept in memory
  llvm.return
}
// -----
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, array<2 x f32>)> // error: constant for a structure
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i8 // error: must lead into
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.getelementptr inbounds_flag %p[0] : (!llvm.ptr) -> !llvm.ptr, i8 // error: goes only with
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic acquire : !llvm.ptr -> i32 // error: needs an alignment
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32 // error: cannot release
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24 // error: cannot be atomic
  llvm.return
}
// -----
llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32 // error: only a pointer
  llvm.return
}
// -----
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  llvm.store %i, %p atomic acquire {alignment = 4} : i32, !llvm.ptr // error: cannot acquire
  llvm.return
}
// -----
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  llvm.store %i, %p {syncscope = "agent"} : i32, !llvm.ptr // error: only an atomic
  llvm.return
}
// -----
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.atomicrmw fadd %p, %i monotonic : !llvm.ptr, i32 // error: does not apply
  llvm.return
}
// -----
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32 // error: or stronger
  llvm.return
}
// -----
llvm.func @f(%i: i32, %p: !llvm.ptr) {
  %0 = llvm.cmpxchg %p, %i, %i acq_rel release : !llvm.ptr, i32 // error: a failure cannot
  llvm.return
}
// -----
llvm.func @f() {
  llvm.fence monotonic // error: acquire or release
  llvm.return
}
// -----
llvm.func @f(%c: i1) {
  llvm.cond_br %c weights([1]), ^a, ^a // error: one weight
  ^a: llvm.return
}
// -----
llvm.func @f(%i: i32) {
  llvm.return %i : i32 // error: its function returns
}
// -----
llvm.func @f() {
  %0 = llvm.blockaddress <function = @f, tag = <id = 1>> : !llvm.ptr // error: this tag
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.landingpad cleanup : i32 // error: personality
  llvm.return
}
// -----
llvm.func @f() {
  llvm.invoke @f() to ^a unwind ^a : () -> () // error: must start with
  ^a: llvm.return
}
// -----
llvm.func @g(i32)
llvm.func @f(%x: f32) {
  llvm.call @g(%x) : (f32) -> () // error: do not fit
  llvm.return
}
// -----
llvm.func @g(...)
llvm.func @f(%x: f32) {
  llvm.call @g(%x) : (f32) -> () // error: needs `vararg
  llvm.return
}
// -----
llvm.func @f(%x: f32, %p: !llvm.ptr) {
  llvm.call %p(%x) vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, (f32) -> () // error: does not fit
  llvm.return
}
// -----
llvm.func @f(%l: i64) {
  llvm.call %l() : i64, () -> () // error: must be a pointer
  llvm.return
}
// -----
func.func private @g()
llvm.func @f() {
  llvm.call @g() : () -> () // error: what it calls
  llvm.return
}
// -----
llvm.func @f(%c: i1) {
  "llvm.intr.assume"(%c) <{op_bundle_sizes = array<i32: 0>}> : (i1) -> () // error: one tag
  llvm.return
}
// -----
llvm.func @f() {
  llvm.call_intrinsic "trap"() : () -> () // error: starts with
  llvm.return
}
// -----
llvm.func @f() {
  llvm.inline_asm tail_call_kind = <musttail> "", "" : () -> () // error: musttail
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(1 : i32) : f32 // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0 : f64) : f32 // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(1.0 : f32) : i8 // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant("\C3\A9") : !llvm.array<1 x i8> // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(dense<1> : tensor<3xi8>) : vector<2xi8> // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i16)> // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant([1 : i8]) : !llvm.array<1 x i8> // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.constant(unit) : i1 // error: not a constant
  llvm.return
}
// -----
llvm.func @f() {
  %0 = llvm.mlir.zero : !llvm.target<"other"> // error: has no zero
  llvm.return
}
// -----
llvm.mlir.global @g() : i8
llvm.func @f() {
  %0 = llvm.mlir.addressof @g : !llvm.ptr<1> // error: address space
  llvm.return
}
// -----
llvm.func extern_weak @g()
llvm.func @f() {
  %0 = llvm.dso_local_equivalent @g : !llvm.ptr // error: extern_weak
  llvm.return
}
// -----
llvm.func @f() {
  llvm.linker_options ["-lm"] // error: inside a module
  llvm.return
}
// -----
llvm.func @f(%x: f32) {
  %0 = llvm.intr.sincos(%x) : (f32) -> f32 // error: structure of two
  llvm.return
}
// -----
llvm.func @f(%v: vector<4xi32>) {
  %0 = llvm.intr.vector.extract %v[0] : vector<[2]xi32> from vector<4xi32> // error: part of a fixed
  llvm.return
}
// -----
llvm.func @f(%m: vector<4xi1>, %q: vector<4x!llvm.ptr>) {
  %0 = llvm.intr.masked.gather %q, %m {alignment = 4 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<2xf32> // error: one pointer
  llvm.return
}
// -----
llvm.func common @f() // error: `common`
// -----
llvm.func internal @f() // error: a declaration
// -----
llvm.func @f(index) // error: LLVM types
// -----
llvm.func @f() -> (i8, i8) // error: at most one result
// -----
llvm.func @f(i32 {llvm.nonnull}) // error: does not suit
// -----
llvm.func @f() -> (!llvm.ptr {llvm.readonly}) // error: only for arguments
// -----
llvm.func @f() comdat(@f) // error: comdat_selector
// -----
llvm.func @f() attributes {optimize_none} { // error: needs `no_inline`
  llvm.return
}
// -----
llvm.func @f(%x: f32) attributes {personality = @f} { // error: agree on one type
  %0 = llvm.landingpad cleanup : i32
  llvm.resume %x : f32
}
// -----
llvm.mlir.global common @g(dense<[0, 1]> : tensor<2xi8>) : !llvm.array<2 x i8> // error: starts as zero
// -----
llvm.mlir.global appending @g() : i8 // error: is an array
// -----
llvm.mlir.global @g() {alignment = 3} : i8 // error: power of two
// -----
llvm.mlir.global @g("ab") : !llvm.array<3 x i8> // error: as many
// -----
llvm.mlir.global @g() : i8 { // error: must give i8
  %0 = llvm.mlir.zero : i16
  llvm.return %0 : i16
}
// -----
llvm.mlir.alias @a : i8 { // error: give a pointer
  %0 = llvm.mlir.zero : i8
  llvm.return %0 : i8
}
// -----
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @r // error: a defined function
llvm.func @r() -> !llvm.ptr
// -----
llvm.mlir.global_ctors ctors = [@f], priorities = [0 : i32], data = [#llvm.zero] // error: with a body
llvm.func @f()
// -----
llvm.mlir.global_dtors dtors = [], priorities = [0 : i32], data = [] // error: one priority
