func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }  // error: needs an indexing map
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }  // error: a dimension for each loop
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }  // error: a result for each dimension
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i + 1)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield %x : f32 }  // error: alone index
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): linalg.yield }  // error: an element of each init
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>], iterator_types = ["parallel"]} outs(%v : memref<4xf32>) { ^bb0(%x: f32): %i = linalg.index 1 : index linalg.yield %x : f32 }  // error: no such loop
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %t: tensor<4x4xf32>) {
  linalg.copy ins(%t : tensor<4x4xf32>) outs(%a : memref<4x4xf32>)  // error: not on both
  return
}

// -----

func.func @f(%t: tensor<4xf32>) {
  linalg.exp ins(%t : tensor<4xf32>) outs(%t : tensor<4xf32>)  // error: a result for each tensor
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %b: memref<5x4xf32>) {
  linalg.matmul ins(%a, %b : memref<4x4xf32>, memref<5x4xf32>) outs(%a : memref<4x4xf32>)  // error: do not fit
  return
}

// -----

func.func @f(%x: memref<5xf32>, %w: memref<3xf32>, %y: memref<4xf32>) {
  linalg.conv_1d ins(%x, %w : memref<5xf32>, memref<3xf32>) outs(%y : memref<4xf32>)  // error: do not fit
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (m)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>] ins(%v, %a : memref<4xf32>, memref<4x4xf32>) outs(%a : memref<4x4xf32>)  // error: may only transpose
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.contract indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> (i)>] ins(%v, %v : memref<4xf32>, memref<4xf32>) outs(%v : memref<4xf32>)  // error: sum over some loop
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.fill ins(%v : memref<4xf32>) outs(%v : memref<4xf32>)  // error: must be a scalar
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.transpose ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>) permutation = [0, 0]  // error: each dimension
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.broadcast ins(%v : memref<4xf32>) outs(%a : memref<4x4xf32>) dimensions = [0, 1]  // error: the other dimensions
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<4x4xf32>) outs(%v : memref<4xf32>) dimensions = [2]  // error: lack a dimension
  return
}

// -----

func.func @f(%a: memref<4x4xf32>, %v: memref<4xf32>) {
  linalg.softmax dimension(2) ins(%a : memref<4x4xf32>) outs(%a : memref<4x4xf32>)  // error: no such dimension
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %p: tensor<2x4xf32>) {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [4] into %p : tensor<7xf32> -> tensor<2x4xf32>  // error: fit exactly
  return
}

// -----

func.func @f(%a: tensor<7xf32>, %p: tensor<3x4xf32>) {
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %a : tensor<3x4xf32> -> tensor<7xf32>  // error: outer sizes
  return
}
