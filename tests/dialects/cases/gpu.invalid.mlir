"x.op"() {a = !gpu.mma_matrix<4xf16, "AOp">} : () -> () // error: two sizes
// -----
"x.op"() {a = !gpu.mma_matrix<4x4xf16, "DOp">} : () -> () // error: its role
// -----
"x.op"() {a = !gpu.mma_matrix<4x4xi8, "AOp">} : () -> () // error: element_type
// -----
"x.op"() {a = #gpu.select_object<-1>} : () -> () // error: not negative
// -----
"x.op"() {a = #gpu.object<1, "code">} : () -> () // error: target
// -----
"x.op"() {a = #gpu.kernel_metadata<"", () -> ()>} : () -> () // error: needs a name
// -----
"x.op"() {a = #gpu.kernel_table<[#gpu.kernel_metadata<"k", i1>, #gpu.kernel_metadata<"k", i8>]>} : () -> () // error: one name
// -----
func.func private @f(!gpu.async.token) attributes {gpu.container_module} // error: builtin.module
// -----
func.func private @f(!gpu.async.token) attributes {gpu.known_block_size = array<i32: 1, 1>} // error: three sizes
// -----
gpu.module @m [] {} // error: targets
// -----
gpu.module @m <1> {} // error: offloadingHandler
// -----
gpu.binary @b [] // error: objects
// -----
gpu.func @f() { // error: directly inside
  gpu.return
}
// -----
gpu.module @m {
  gpu.func @f(f32) { // error: needs a name
    gpu.return
  }
}
// -----
gpu.module @m {
  gpu.func @f(%x: f32) -> f32 kernel { // error: cannot have results
    gpu.return %x : f32
  }
}
// -----
gpu.module @m {
  gpu.func @f() -> f32 {
    gpu.return // error: function's results
  }
}
// -----
gpu.module @m {
  gpu.func @f() workgroup(%a : f32) { // error: `workgroup` buffer
    gpu.return
  }
}
// -----
gpu.module @m {
  gpu.func @f() private(%a : memref<f32, #gpu.address_space<global>>) { // error: `private` buffer
    gpu.return
  }
}
// -----
gpu.module @m {
  gpu.func @f() attributes {known_grid_size = array<i32: 1>} { // error: known_grid_size
    gpu.return
  }
}
// -----
gpu.module @m {
  "gpu.func"() <{function_type = () -> ()}> ({ // error: lacks a `workgroup`
    gpu.return
  }) {sym_name = "f", workgroup_attributions = 1} : () -> ()
}
// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
    gpu.func @plain() { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @none::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: none
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
    gpu.func @plain() { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @f::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: `gpu.binary`
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
    gpu.func @plain() { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @m::@none blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: none
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
    gpu.func @plain() { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @m::@plain blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: marked as a kernel
    return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%x: f32) kernel { gpu.return }
    gpu.func @plain() { gpu.return }
  }
  func.func @f(%n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%n : index) // error: must have the types
    return
  }
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n) // error: gpu.container_module
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {} // error: three axes
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) {
    gpu.yield // error: must end in
  }
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%g, %h, %i) in (%j = %n, %k = %n, %l = %n) workgroup(%p : f32) { // error: `workgroup` buffer
    gpu.terminator
  }
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.dynamic_shared_memory : memref<?xi8> // error: resultMemref
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.all_reduce %x {} : (f32) -> f32 // error: an operation or a body
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.all_reduce xor %x {} : (f32) -> f32 // error: does not work on
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.all_reduce %x { // error: two values
  ^bb0(%a: f32):
    gpu.yield %a : f32
  } : (f32) -> f32
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.all_reduce %x { // error: must yield
  ^bb0(%a: f32, %b: f32):
    gpu.yield
  } : (f32) -> f32
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.subgroup_reduce minnumf %w : (i32) -> i32 // error: does not work on
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.subgroup_reduce add %w cluster(size = 3) : (i32) -> i32 // error: cluster_size
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0:2 = gpu.rotate %x, 4, 4 : f32 // error: less than the width
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.subgroup_broadcast %x, specific_lane : f32 // error: takes a lane
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.warp_execute_on_lane_0(%n)[32] -> vector<2xf32> { // error: share
    %1 = "x.value"() : () -> vector<32xf32>
    gpu.yield %1 : vector<32xf32>
  }
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  gpu.warp_execute_on_lane_0(%n)[32] args(%x : f32) {} // error: its block argument
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.alloc () : memref<?xf32> // error: one size for each
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.alloc ()[%n] : memref<4xf32> // error: layout
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = gpu.alloc () : memref<4xf32>
  gpu.memcpy %0, %m : memref<4xf32>, memref<4x4xf32> // error: compatible shapes
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  gpu.memset %m, %w : memref<4x4xf32>, i32 // error: element types
  return
}
// -----
func.func @f(%n: index, %w: i32, %x: f32, %m: memref<4x4xf32>) {
  %0 = "x.value"() : () -> memref<4xf32, strided<[2]>>
  %1 = gpu.subgroup_mma_load_matrix %0[%n] {leadDimension = 4 : index} : memref<4xf32, strided<[2]>> -> !gpu.mma_matrix<4x4xf32, "AOp"> // error: srcMemref
  return
}
// -----
func.func @f(%a: !gpu.mma_matrix<4x2xf32, "AOp">, %b: !gpu.mma_matrix<4x4xf32, "BOp">, %c: !gpu.mma_matrix<4x4xf32, "COp">, %m: memref<4xf32>) {
  gpu.subgroup_mma_store_matrix %a, %m[] {leadDimension = 4 : index} : !gpu.mma_matrix<4x2xf32, "AOp">, memref<4xf32> // error: src
  return
}
// -----
func.func @f(%a: !gpu.mma_matrix<4x2xf32, "AOp">, %b: !gpu.mma_matrix<4x4xf32, "BOp">, %c: !gpu.mma_matrix<4x4xf32, "COp">, %m: memref<4xf32>) {
  %0 = gpu.subgroup_mma_compute %a, %b, %c : !gpu.mma_matrix<4x2xf32, "AOp">, !gpu.mma_matrix<4x4xf32, "BOp"> -> !gpu.mma_matrix<4x4xf32, "COp"> // error: matrix product
  return
}
