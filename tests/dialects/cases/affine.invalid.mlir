func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.apply affine_map<(d0) -> (d0)>()[%n] // error: takes 1 dimensions
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0)>(%n) // error: takes 2 operand
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = "affine.apply"(%n) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index // error: one result
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.apply "map"(%n) // error
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.min affine_map<(d0) -> ()>(%n) // error: must have a result
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.max affine_map<(d0) -> (d0)>(%n, %n) // error: takes 1 operand
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0:3 = affine.delinearize_index %n into (4) : index, index, index // error: a result for each
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.delinearize_index %n into (0) : index // error: positive
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.linearize_index [%n] by (2, 2) : index // error: an index for each
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to 8 step -1 {} // error: negative
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = "map"() to 8 {} // error
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = affine_map<() -> (0, 1)>() to 8 {} // error: needs `max`
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to affine_map<() -> (0, 1)>() {} // error: needs `min`
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.for %i = 0 to affine_map<() -> ()>() {} // error: must have a result
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.for %i = 0 to 8 iter_args(%a = %x) -> f32 {
    affine.yield %n : index // error: parent's results
  }
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  "x.region"() ({
    affine.yield // error: directly inside
  }) : () -> ()
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.if affine_set<() : (0 == 0)>() -> f32 { // error: `else`
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.if affine_set<(d0)[s0] : (d0 >= 0)>(%n) {} // error: takes 2 operand
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.parallel (%i) = (0, 0) to (8) {} // error: each loop needs
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.parallel (%i) = (min(0, 1)) to (8) {} // error
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.parallel (%i) = (max()) to (8) {} // error: none may be empty
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.parallel (%i) = (0) to (8) reduce ("sum") -> f32 { // error: no reduction named
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.parallel (%i) = (0) to (8) reduce ("addi") -> f32 { // error: must work on
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.parallel (%i) = (0) to (8) -> f32 { // error: one reduction
    affine.yield %x : f32
  }
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.load %m[0, 0] : memref<8xf32> // error: one index for each
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.load %m[%n * %n] : memref<8xf32> // error
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  "affine.store"(%n, %m) <{map = affine_map<() -> (0)>}> : (index, memref<8xf32>) -> () // error
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<4xi32> // error: element types
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.prefetch %m[0], read, locality<4>, data : memref<8xf32> // error: localityHint
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.dma_start %m[0], %m[0], %m[0], %n, %n : memref<8xf32>, memref<8xf32>, memref<8xf32> // error: perhaps a stride
  return
}
// -----
func.func @f(%m: memref<8xf32>, %n: index, %x: f32) {
  affine.dma_wait %x[0], %n : f32 // error
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i] // error: cannot be used as a symbol
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.for %j = 0 to %i {} // error: a symbol must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.for %j = affine_map<(d0) -> (d0)>(%any) to 8 {} // error: a dimension must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.if affine_set<(d0) : (d0 >= 0)>(%any) {} // error: a dimension must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.parallel (%j) = (0) to (symbol(%i)) {} // error: a symbol must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = affine.load %m[%any] : memref<?xf32> // error: a dimension must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = affine.load %m[symbol(%i)] : memref<?xf32> // error: a symbol must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = arith.addi %i, %n : index
    %1 = affine.load %m[%0] : memref<?xf32> // error: a dimension must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = arith.divui %n, %n : index
    %1 = affine.load %m[%0] : memref<?xf32> // error: a dimension must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = affine.apply affine_map<(d0) -> (d0)>(%any)
    %1 = affine.load %m[%0] : memref<?xf32> // error: a dimension must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = memref.alloc(%i) : memref<?xf32>
    %1 = arith.constant 0 : index
    %2 = memref.dim %0, %1 : memref<?xf32>
    affine.for %j = 0 to %2 {} // error: a symbol must
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    %0 = affine.for %j = 0 to 8 iter_args(%a = %n) -> index {
      %1 = affine.load %m[%a] : memref<?xf32> // error: a dimension must
      affine.yield %a : index
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    scf.for %j = %n to %n step %n {
      %0 = affine.load %m[%j] : memref<?xf32> // error: a dimension must
    }
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.prefetch %m[%any], read, locality<0>, data : memref<?xf32> // error: a dimension or a symbol
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.dma_wait %m[%any], %n : memref<?xf32> // error: a dimension or a symbol
  }
  return
}
// -----
func.func @f(%m: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %any = "x.size"() : () -> index
    affine.dma_start %m[0], %m[%any], %m[0], %n : memref<?xf32>, memref<?xf32>, memref<?xf32> // error: dimensions or symbols
  }
  return
}
