func.func @f() {
  %0 = memref.alloc() : memref<?xf32> // error: one size for each `?`
  return
}

// -----
func.func @f() {
  %0 = memref.alloc() : memref<4xf32, strided<[?]>> // error: the layout leaves open
  return
}

// -----
func.func @f(%i: index) {
  %0 = memref.alloc()[%i] : memref<4xf32> // error: the layout leaves open
  return
}

// -----
func.func @f() {
  %0 = memref.alloc() {alignment = 24} : memref<4xf32> // error: alignment
  return
}

// -----
func.func @f() {
  %0 = memref.alloca() {alignment = 0} : memref<4xf32> // error: alignment
  return
}

// -----
func.func @f(%i: index) {
  %0 = memref.alloca(%i) : memref<4xf32> // error: one size for each `?`
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.realloc %w : memref<4x8xf32> to memref<4xf32> // error: source
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<4xf32, strided<[2]>> // error: result
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<4xi32> // error: element types
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<4xf32, 1> // error: memory space
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32> // error: takes a size exactly when
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  %0 = memref.realloc %m(%i) : memref<4xf32> to memref<8xf32> // error: takes a size exactly when
  return
}

// -----
func.func @f(%x: f32) {
  memref.dealloc %x : f32 // error: memref
  return
}

// -----
func.func @f(%x: f32) {
  %0 = memref.alloca_scope -> (index) { // error: the results' types
    memref.alloca_scope.return %x : f32
  }
  return
}

// -----
func.func @f() {
  memref.alloca_scope { // error: takes 0 arguments
  ^bb0(%a: index):
  }
  return
}

// -----
func.func @f() {
  "other.op"() ({
    memref.alloca_scope.return // error: directly inside
  }) : () -> ()
  return
}

// -----
func.func @f() {
  %0 = memref.get_global @missing : memref<4xf32> // error: @missing
  return
}

// -----
func.func @f() {
  %0 = memref.get_global @f : memref<4xf32> // error: must name
  return
}

// -----
func.func @f(%i: index, %w: memref<4x8xf32>) {
  %0 = memref.load %w[%i] : memref<4x8xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%z: memref<f32>) {
  %0 = "memref.load"(%z) : (memref<f32>) -> i32 // error: element_type
  return
}

// -----
func.func @f(%x: f32, %m: memref<4xf32>) {
  memref.store %x, %m[] : memref<4xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%k: i32, %z: memref<f32>) {
  "memref.store"(%k, %z) : (i32, memref<f32>) -> () // error: element_type
  return
}

// -----
func.func @f(%m: memref<4xf32>, %n: memref<4xi32>) {
  memref.copy %m, %n : memref<4xf32> to memref<4xi32> // error: one element type
  return
}

// -----
func.func @f(%m: memref<4xf32>, %w: memref<4x8xf32>) {
  memref.copy %m, %w : memref<4xf32> to memref<4x8xf32> // error: compatible shapes
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  memref.prefetch %m[], read, locality<3>, data : memref<4xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  memref.prefetch %m[%i], read, locality<4>, data : memref<4xf32> // error: localityHint
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  memref.prefetch %m[%i], peek, locality<3>, data : memref<4xf32> // error
  return
}

// -----
func.func @f(%i: index, %x: f32, %m: memref<4xf32>) {
  %0 = memref.atomic_rmw addi %x, %m[%i] : (f32, memref<4xf32>) -> f32 // error: `addi` does not work on f32
  return
}

// -----
func.func @f(%i: index, %k: i32, %n: memref<4xi32>) {
  %0 = memref.atomic_rmw mulf %k, %n[%i] : (i32, memref<4xi32>) -> i32 // error: `mulf` does not work on i32
  return
}

// -----
func.func @f(%x: f32, %m: memref<4xf32>) {
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<4xf32>) -> f32 // error: one index for each dimension
  return
}

// -----
func.func @f(%i: index, %k: i32, %m: memref<4xf32>) {
  %0 = memref.atomic_rmw addi %k, %m[%i] : (i32, memref<4xf32>) -> i32 // error: element_type
  return
}

// -----
func.func @f(%i: index, %x: f32, %m: memref<4xf32>) {
  %0 = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<4xf32>) -> f64 // error: types must be equal
  return
}

// -----
func.func @f(%i: index, %x: f32, %m: memref<4xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> { // error: takes 1 argument
    memref.atomic_yield %x : f32
  }
  return
}

// -----
func.func @f(%i: index, %x: f32, %m: memref<4xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> { // error: `current`
  ^bb0(%old: i32):
    memref.atomic_yield %x : f32
  }
  return
}

// -----
func.func @f(%i: index, %k: i32, %m: memref<4xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %k : i32 // error: the element's type
  }
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    %1 = memref.load %m[%i] : memref<4xf32> // error: must have no effects
    memref.atomic_yield %1 : f32
  }
  return
}

// -----
func.func @f(%x: f32) {
  "other.op"() ({
    memref.atomic_yield %x : f32 // error: directly inside
  }) : () -> ()
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  memref.dma_start %m[], %m[%i], %i, %m[%i] : memref<4xf32>, memref<4xf32>, memref<4xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%i: index, %z: memref<f32>) {
  memref.dma_start %z[], %z[], %i, %z[], %i : memref<f32>, memref<f32>, memref<f32> // error: perhaps a stride
  return
}

// -----
func.func @f(%i: index, %x: f32, %z: memref<f32>) {
  memref.dma_start %x[], %z[], %i, %z[] : f32, memref<f32>, memref<f32> // error
  return
}

// -----
func.func @f(%k: i32, %z: memref<f32>) {
  "memref.dma_start"(%z, %z, %k, %z) : (memref<f32>, memref<f32>, i32, memref<f32>) -> () // error: all else `index`
  return
}

// -----
func.func @f(%z: memref<f32>) {
  "memref.dma_start"(%z, %z) : (memref<f32>, memref<f32>) -> () // error: a count and a tag
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  memref.dma_wait %m[], %i : memref<4xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%x: f32) {
  %0 = memref.rank %x : f32 // error: memref
  return
}

// -----
func.func @f(%i: index, %z: memref<f32>) {
  %0 = memref.dim %z, %i : memref<f32> // error: source
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0:4 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32, 1>, index, index, index // error: base_buffer
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0:2 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<f32>, index // error: sizes
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.assume_alignment %m, 12 : memref<4xf32> // error: alignment
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = "memref.distinct_objects"(%m) : (memref<4xf32>) -> memref<?xf32> // error: types(results)
  return
}

// -----
func.func @f() {
  "memref.distinct_objects"() : () -> () // error: must have an operand
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<4xi32> // error: one element type
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<5xf32> // error: compatible shapes
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32, 1> // error: memory space
  return
}

// -----
func.func @f(%u: memref<*xf32>) {
  %0 = memref.cast %u : memref<*xf32> to memref<*xf32> // error: must have a rank
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>> // error: must agree
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[1], offset: 2>> // error: must agree
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1> // error: only the memory space
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<*xf32, 1> // error: only the memory space
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32> // error: one offset
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [-1], strides: [1] : memref<4xf32> to memref<?xf32> // error: negative
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [%i], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32> // error: another offset
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [1] : memref<4xf32> to memref<4xf32> // error: other sizes
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [2] : memref<4xf32> to memref<4xf32> // error: other strides
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xi32> // error: element types
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<4xf32> to memref<4xf32, 1> // error: memory space
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.subview %w[0] [4] [1] : memref<4x8xf32> to memref<4xf32> // error: for each dimension
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[-1] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: -1>> // error: negative
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xi32> // error: element type
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<?xf32> // error: must have the shape [2]
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, 1> // error: memory space
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[1] [2] [1] : memref<4xf32> to memref<2xf32> // error: offset: 1
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.subview %w[0, 0] [4, 1] [1, 1] : memref<4x8xf32> to memref<4xf32> // error: strided<[8, 1]>
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.subview %m[0] [3] [2] : memref<4xf32> to memref<3xf32, strided<[2]>> // error: reaches outside
  return
}

// -----
func.func @f(%odd: memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>) {
  %0 = memref.subview %odd[0] [2] [1] : memref<4xf32, affine_map<(d0) -> (d0 mod 2)>> to memref<2xf32> // error: source
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  %0 = memref.view %m[%i][] : memref<4xf32> to memref<2xf32> // error: source
  return
}

// -----
func.func @f(%i: index, %gaps: memref<4xi8, strided<[2]>>) {
  %0 = memref.view %gaps[%i][] : memref<4xi8, strided<[2]>> to memref<f32> // error: source
  return
}

// -----
func.func @f(%i: index, %b: memref<64xi8>) {
  %0 = memref.view %b[%i][] : memref<64xi8> to memref<2xf32, strided<[2]>> // error: result
  return
}

// -----
func.func @f(%i: index, %b: memref<64xi8>) {
  %0 = memref.view %b[%i][] : memref<64xi8> to memref<2xf32, 1> // error: memory space
  return
}

// -----
func.func @f(%i: index, %b: memref<64xi8>) {
  %0 = memref.view %b[%i][%i] : memref<64xi8> to memref<2xf32> // error: one size for each `?`
  return
}

// -----
func.func @f(%m: memref<4xf32>, %n: memref<4xi32>) {
  %0 = memref.reshape %m(%n) : (memref<4xf32>, memref<4xi32>) -> memref<2x2xf32> // error: one size for each dimension
  return
}

// -----
func.func @f(%m: memref<4xf32>, %n: memref<4xi32>) {
  %0 = memref.reshape %m(%n) : (memref<4xf32>, memref<4xi32>) -> memref<*xi32> // error: element types
  return
}

// -----
func.func @f(%s: memref<4x8xf32, strided<[16, 1]>>, %n: memref<4xi32>) {
  %0 = memref.reshape %s(%n) : (memref<4x8xf32, strided<[16, 1]>>, memref<4xi32>) -> memref<*xf32> // error: source
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.expand_shape %m [[0], [1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32> // error: one group for each
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.expand_shape %m [[1, 0]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32> // error: in order
  return
}

// -----
func.func @f(%z: memref<f32>) {
  %0 = memref.expand_shape %z [] output_shape [2] : memref<f32> into memref<2xf32> // error: only to sizes of 1
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.collapse_shape %m [] : memref<4xf32> into memref<f32> // error: only sizes of 1
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] : memref<4xf32> into memref<2x3xf32> // error: product
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4, 1] : memref<4xf32> into memref<2x2xf32> // error: `output_shape`
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32, strided<[4, 1]>> // error: the result must be
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.collapse_shape %w [[0, 1]] : memref<4x8xf32> into memref<?xf32> // error: product
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.collapse_shape %w [[0, 1]] : memref<4x8xf32> into memref<32xi32> // error: element type
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.collapse_shape %w [[0, 1]] : memref<4x8xf32> into memref<32xf32, strided<[1]>> // error: result.type
  return
}

// -----
func.func @f(%s: memref<4x8xf32, strided<[16, 1]>>) {
  %0 = memref.collapse_shape %s [[0, 1]] : memref<4x8xf32, strided<[16, 1]>> into memref<32xf32, strided<[1]>> // error: contiguous
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.transpose %w (i, j) -> (i, i) : memref<4x8xf32> to memref<4x4xf32> // error: permutation
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.transpose %w (i) -> (i) : memref<4x8xf32> to memref<4x8xf32> // error: all the dimensions
  return
}

// -----
func.func @f(%w: memref<4x8xf32>) {
  %0 = memref.transpose %w (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32> // error: the map's order
  return
}

// -----
func.func @f(%m: memref<4xf32>) {
  %0 = memref.transpose %m (i) -> (i) : memref<4xf32> to memref<4xf32> // error: spell out its strides
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>) {
  %0 = memref.subview %m[%i] [2] [1] : memref<4xf32> to memref<2xf32> // error: offsets is [?]
  return
}

// -----
func.func @f(%i: index, %m: memref<4xf32>, %z: memref<f32>) {
  %0 = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    memref.alloca_scope {
      memref.store %old, %z[] : memref<f32> // error: must have no effects
    }
    memref.atomic_yield %old : f32
  }
  return
}

// -----
%0 = memref.alloca() : memref<f32> // error: inside a function

// -----
memref.global @g : memref<?xf32> // error: AnyStaticShapeMemRef

// -----
memref.global @g : memref<2xf32> = "text" // error: ElementsAttr

// -----
memref.global "secret" @g : memref<2xf32> // error: sym_visibility

// -----
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3xf32>}> : () -> () // error: initial value

// -----
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>}> : () -> () // error: initial value

// -----
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = 1}> : () -> () // error: initial_value

// -----
memref.global @g : memref<2xf32>
%0 = memref.get_global @g : memref<3xf32> // error: the global's type
// -----
// A type of the wrong class is refused where it stands, before any later use of the result.
func.func @f() -> memref<3xi8> {
  %0 = memref.alloca()
    : vector<3xi8> // error: result `memref`
  return %0 : memref<3xi8>
}
// -----
// Inferring the element's type does not bring the rules of `load` forward.
func.func @f() {
  %0 = memref.alloca() : memref<?xi8> // error: one size for each
  %1 = memref.load %0[] : memref<?xi8>
  return
}
// -----
func.func @f(%m: memref<2x3xi8>) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<2x3xi8> into memref<6xi8> // error: in order
  return
}
// -----
func.func @f(%m: memref<2x3xi8>) {
  %0 = memref.collapse_shape %m [[0], [1]] : memref<2x3xi8> into memref<6xi8> // error: one group
  return
}
// -----
func.func @f(%m: memref<6xi8>) {
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 3] // error: element type
    : memref<6xi8> into memref<2x3xi16>
  return
}
// -----
func.func @f(%m: memref<6xi8>) {
  %0 = "memref.assume_alignment"(%m) <{alignment = 4 : i32}> // error: one type
    : (memref<6xi8>) -> memref<7xi8>
  return
}
// -----
func.func @f() {
  "memref.alloca_scope"() ({ // error: must end in
    "x.end"() : () -> ()
  }) : () -> ()
  return
}
