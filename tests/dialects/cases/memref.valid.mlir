// Allocation.
#map = affine_map<(d0)[s0] -> (d0 + s0)>
module {
  func.func @f(%arg0: index) {
    %alloc = memref.alloc() : memref<4x8xf32>
    %alloc_0 = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?x8xf32, 1>
    %alloc_1 = memref.alloc(%arg0)[%arg0, %arg0] : memref<4x?xi8, strided<[?, 1], offset: ?>>
    %alloca = memref.alloca()[%arg0] : memref<4xf32, #map>
    %alloca_2 = memref.alloca(%arg0, %arg0) {alignment = 8 : i64} : memref<?x?xindex>
    memref.dealloc %alloc : memref<4x8xf32>
    return
  }
}

// -----
// Reallocation.
module {
  func.func @f(%arg0: index, %arg1: memref<4xf32>, %arg2: memref<*xf32>) {
    %0 = memref.realloc %arg1 : memref<4xf32> to memref<8xf32>
    %1 = memref.realloc %arg1(%arg0) {alignment = 16 : i64} : memref<4xf32> to memref<?xf32>
    memref.dealloc %arg2 : memref<*xf32>
    return
  }
}

// -----
// Scopes.
module {
  func.func @f(%arg0: index, %arg1: f32) {
    memref.alloca_scope  {
      %alloca = memref.alloca() : memref<f32>
    }
    %0 = memref.alloca_scope  -> (index) {
      memref.alloca_scope.return %arg0 : index
    }
    %1:2 = memref.alloca_scope  -> (index, f32) {
      memref.alloca_scope.return %arg0, %arg1 : index, f32
    } {note}
    return
  }
}

// -----
// Globals.
module {
  memref.global @external : memref<2xf32>
  memref.global "private" @blank : memref<2x3xi8, 1> = uninitialized {alignment = 32 : i64}
  memref.global "public" constant @table : memref<2xi32> = dense<[1, 2]>
  memref.global constant @one : memref<f32> = dense<1.000000e+00>
  memref.global @sparse : memref<2x2xi32> = sparse<[[0, 1]], 5>
  func.func @f() {
    %0 = memref.get_global @table : memref<2xi32>
    %1 = memref.get_global @blank : memref<2x3xi8, 1> {note}
    return
  }
}

// -----
// Loads and stores.
module {
  func.func @f(%arg0: index, %arg1: memref<4x?xf32>, %arg2: memref<i1>) {
    %0 = memref.load %arg1[%arg0, %arg0] : memref<4x?xf32>
    %1 = memref.load %arg2[] {alignment = 4 : i64, nontemporal = true} : memref<i1>
    memref.store %0, %arg1[%arg0, %arg0] : memref<4x?xf32>
    memref.store %1, %arg2[] {alignment = 2 : i64, nontemporal = true} : memref<i1>
    memref.prefetch %arg1[%arg0, %arg0], read, locality<3>, data : memref<4x?xf32>
    memref.prefetch %arg2[], write, locality<0>, instr : memref<i1>
    return
  }
}

// -----
// Copies.
module {
  func.func @f(%arg0: memref<4x?xf32>, %arg1: memref<?x8xf32, strided<[16, 2]>, 1>, %arg2: memref<*xf32>) {
    memref.copy %arg0, %arg1 : memref<4x?xf32> to memref<?x8xf32, strided<[16, 2]>, 1>
    memref.copy %arg2, %arg0 : memref<*xf32> to memref<4x?xf32>
    return
  }
}

// -----
// Atomics.
module {
  func.func @f(%arg0: index, %arg1: f32, %arg2: i32, %arg3: memref<4xf32>, %arg4: memref<i32>) {
    %0 = memref.atomic_rmw addf %arg1, %arg3[%arg0] : (f32, memref<4xf32>) -> f32
    %1 = memref.atomic_rmw assign %arg1, %arg3[%arg0] : (f32, memref<4xf32>) -> f32
    %2 = memref.atomic_rmw xori %arg2, %arg4[] : (i32, memref<i32>) -> i32
    %3 = memref.generic_atomic_rmw %arg3[%arg0] : memref<4xf32> {
    ^bb0(%arg5: f32):
      memref.atomic_yield %arg5 : f32
    } {note}
    return
  }
}

// -----
// Background copies.
module {
  func.func @f(%arg0: index, %arg1: memref<4x8xf32>, %arg2: memref<32xf32, 1>, %arg3: memref<1xi32>, %arg4: memref<i32>) {
    memref.dma_start %arg1[%arg0, %arg0], %arg2[%arg0], %arg0, %arg3[%arg0] : memref<4x8xf32>, memref<32xf32, 1>, memref<1xi32>
    memref.dma_start %arg2[%arg0], %arg1[%arg0, %arg0], %arg0, %arg4[], %arg0, %arg0 : memref<32xf32, 1>, memref<4x8xf32>, memref<i32>
    memref.dma_wait %arg3[%arg0], %arg0 : memref<1xi32>
    return
  }
}

// -----
// Questions and promises.
module {
  func.func @f(%arg0: index, %arg1: memref<4x?xf32, 2>, %arg2: memref<*xi8>, %arg3: memref<f32>) {
    %0 = memref.rank %arg2 : memref<*xi8>
    %dim = memref.dim %arg1, %arg0 : memref<4x?xf32, 2>
    %dim_0 = memref.dim {note} %arg2, %arg0 : memref<*xi8>
    %intptr = memref.extract_aligned_pointer_as_index %arg2 : memref<*xi8> -> index
    %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg1 : memref<4x?xf32, 2> -> memref<f32, 2>, index, index, index, index, index
    %base_buffer_1, %offset_2 = memref.extract_strided_metadata %arg3 : memref<f32> -> memref<f32>, index
    %assume_align = memref.assume_alignment %arg1, 16 : memref<4x?xf32, 2>
    %1:2 = memref.distinct_objects %arg1, %arg3 : memref<4x?xf32, 2>, memref<f32>
    return
  }
}

// -----
// Casts.
module {
  func.func @f(%arg0: memref<4x8xf32>, %arg1: memref<*xf32>, %arg2: memref<1x4xf32, strided<[8, 1], offset: 2>>) {
    %cast = memref.cast %arg0 : memref<4x8xf32> to memref<?x8xf32>
    %cast_0 = memref.cast %arg0 : memref<4x8xf32> to memref<4x8xf32, strided<[?, 1], offset: ?>>
    %cast_1 = memref.cast %arg0 : memref<4x8xf32> to memref<*xf32>
    %cast_2 = memref.cast %arg1 : memref<*xf32> to memref<2xf32>
    %cast_3 = memref.cast %arg2 : memref<1x4xf32, strided<[8, 1], offset: 2>> to memref<1x?xf32, strided<[8, ?], offset: 2>>
    %memspacecast = memref.memory_space_cast %arg0 : memref<4x8xf32> to memref<4x8xf32, 1>
    %memspacecast_4 = memref.memory_space_cast %arg1 : memref<*xf32> to memref<*xf32, 3>
    return
  }
}

// -----
// Reinterpretation.
module {
  func.func @f(%arg0: index, %arg1: memref<32xf32>, %arg2: memref<*xf32>) {
    %reinterpret_cast = memref.reinterpret_cast %arg1 to offset: [0], sizes: [4, 8], strides: [8, 1] : memref<32xf32> to memref<4x8xf32>
    %reinterpret_cast_0 = memref.reinterpret_cast %arg2 to offset: [%arg0], sizes: [%arg0, 2], strides: [%arg0, 3] : memref<*xf32> to memref<?x2xf32, strided<[?, 3], offset: ?>>
    %reinterpret_cast_1 = memref.reinterpret_cast %arg1 to offset: [2], sizes: [4], strides: [2] : memref<32xf32> to memref<?xf32, strided<[?], offset: ?>>
    %reinterpret_cast_2 = memref.reinterpret_cast %arg1 to offset: [0], sizes: [], strides: [] : memref<32xf32> to memref<f32>
    return
  }
}

// -----
// Subviews.
#map = affine_map<(d0) -> (d0 * -16 + 112)>
module {
  func.func @f(%arg0: index, %arg1: memref<8x16xf32>, %arg2: memref<?x?xf32>, %arg3: memref<4x1x4x4xf32, strided<[16, 16, 4, 1], offset: 3>, 1>) {
    %subview = memref.subview %arg1[1, 2] [4, 4] [2, 1] : memref<8x16xf32> to memref<4x4xf32, strided<[32, 1], offset: 18>>
    %subview_0 = memref.subview %arg1[%arg0, 0] [%arg0, 4] [1, %arg0] : memref<8x16xf32> to memref<?x4xf32, strided<[16, ?], offset: ?>>
    %subview_1 = memref.subview %arg2[0, 3] [1, 4] [1, 1] : memref<?x?xf32> to memref<4xf32, strided<[1], offset: 3>>
    %subview_2 = memref.subview %arg1[0, 0] [2, 16] [1, 1] : memref<8x16xf32> to memref<2x16xf32>
    %subview_3 = memref.subview %arg1[0, 0] [1, 1] [1, 1] : memref<8x16xf32> to memref<1xf32, strided<[16]>>
    %subview_4 = memref.subview %arg1[7, 0] [8, 1] [-1, 1] : memref<8x16xf32> to memref<8xf32, #map>
    %subview_5 = memref.subview %arg3[0, 0, 1, 0] [1, 1, 1, 2] [1, 1, 1, 1] : memref<4x1x4x4xf32, strided<[16, 16, 4, 1], offset: 3>, 1> to memref<1x2xf32, strided<[16, 1], offset: 7>, 1>
    return
  }
}

// -----
// Views of bytes, and reshapes.
module {
  func.func @f(%arg0: index, %arg1: memref<64xi8>, %arg2: memref<4x2xf32>, %arg3: memref<1xi32>, %arg4: memref<?xindex>) {
    %view = memref.view %arg1[%arg0][] : memref<64xi8> to memref<4x4xf32>
    %view_0 = memref.view %arg1[%arg0][%arg0, %arg0] : memref<64xi8> to memref<?x2x?xi16>
    %reshape = memref.reshape %arg2(%arg3) : (memref<4x2xf32>, memref<1xi32>) -> memref<8xf32>
    %reshape_1 = memref.reshape %arg2(%arg4) : (memref<4x2xf32>, memref<?xindex>) -> memref<*xf32>
    return
  }
}

// -----
// Expansion.
module {
  func.func @f(%arg0: index, %arg1: memref<8x?xf32>, %arg2: memref<8x6xf32, strided<[20, 2], offset: 1>>, %arg3: memref<f32, strided<[], offset: 4>>) {
    %expand_shape = memref.expand_shape %arg1 [[0, 1], [2, 3]] output_shape [2, 4, %arg0, 3] : memref<8x?xf32> into memref<2x4x?x3xf32>
    %expand_shape_0 = memref.expand_shape %arg2 [[0], [1, 2]] output_shape [8, 2, 3] : memref<8x6xf32, strided<[20, 2], offset: 1>> into memref<8x2x3xf32, strided<[20, 6, 2], offset: 1>>
    %expand_shape_1 = memref.expand_shape %arg3 [] output_shape [1, 1] : memref<f32, strided<[], offset: 4>> into memref<1x1xf32, strided<[1, 1], offset: 4>>
    %expand_shape_2 = memref.expand_shape %arg1 [[0], [1, 2]] output_shape [8, %arg0, %arg0] : memref<8x?xf32> into memref<8x?x?xf32>
    return
  }
}

// -----
// A unit stride counts as no layout.
module {
  func.func @f(%arg0: index, %arg1: memref<8xi8, strided<[1]>>) {
    %view = memref.view %arg1[%arg0][] : memref<8xi8, strided<[1]>> to memref<2xf32>
    %expand_shape = memref.expand_shape %arg1 [[0, 1]] output_shape [2, 4] : memref<8xi8, strided<[1]>> into memref<2x4xi8>
    return
  }
}

// -----
// Collapse.
module {
  func.func @f(%arg0: memref<2x4x?xf32>, %arg1: memref<8x2x3xf32, strided<[20, 6, 2], offset: 1>>, %arg2: memref<2x?xf32, strided<[?, 1]>>, %arg3: memref<1x1xf32>) {
    %collapse_shape = memref.collapse_shape %arg0 [[0, 1], [2]] : memref<2x4x?xf32> into memref<8x?xf32>
    %collapse_shape_0 = memref.collapse_shape %arg1 [[0], [1, 2]] : memref<8x2x3xf32, strided<[20, 6, 2], offset: 1>> into memref<8x6xf32, strided<[20, 2], offset: 1>>
    %collapse_shape_1 = memref.collapse_shape %arg2 [[0, 1]] : memref<2x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[?]>>
    %collapse_shape_2 = memref.collapse_shape %arg3 [] : memref<1x1xf32> into memref<f32>
    return
  }
}

// -----
// Transposition.
module {
  func.func @f(%arg0: memref<2x?x4xf32>, %arg1: memref<2x3x4xf32>, %arg2: memref<?x?xf32, strided<[?, 1], offset: ?>>) {
    %transpose = memref.transpose %arg1 (d0, d1, d2) -> (d2, d0, d1) : memref<2x3x4xf32> to memref<4x2x3xf32, strided<[1, 12, 4]>>
    %transpose_0 = memref.transpose %arg2 (d0, d1) -> (d1, d0) {note} : memref<?x?xf32, strided<[?, 1], offset: ?>> to memref<?x?xf32, strided<[1, ?], offset: ?>>
    %transpose_1 = memref.transpose %arg0 (d0, d1, d2) -> (d0, d1, d2) : memref<2x?x4xf32> to memref<2x?x4xf32>
    %transpose_2 = memref.transpose %arg1 (d0, d1, d2) -> (d0, d1, d2) : memref<2x3x4xf32> to memref<2x3x4xf32>
    return
  }
}
