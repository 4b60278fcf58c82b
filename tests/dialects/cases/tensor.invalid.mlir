func.func @f() {
  %0 = tensor.empty() : tensor<?xf32> // error: one size for each `?`
  return
}

// -----
func.func @f(%i: index, %x: f32) {
  %0 = tensor.splat %x[%i] : tensor<4xf32> // error: one size for each `?`
  return
}

// -----
func.func @f(%k: i32) {
  %0 = "tensor.splat"(%k) : (i32) -> tensor<4xf32> // error: element_type
  return
}

// -----
func.func @f(%x: f32) {
  %0 = tensor.from_elements %x : tensor<2xf32> // error
  return
}

// -----
func.func @f(%k: i32) {
  %0 = "tensor.from_elements"(%k) : (i32) -> tensor<1xf32> // error: of its type
  return
}

// -----
func.func @f(%x: f32) {
  %0 = "tensor.from_elements"(%x) : (f32) -> tensor<?xf32> // error: result
  return
}

// -----
func.func @f(%x: f32) {
  %0 = tensor.generate { // error: one size for each `?`
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return
}

// -----
func.func @f(%x: f32) {
  %0 = tensor.generate { // error: `indices`
  ^bb0(%a: i32):
    tensor.yield %x : f32
  } : tensor<4xf32>
  return
}

// -----
func.func @f(%k: i32) {
  %0 = tensor.generate { // error: must yield
    tensor.yield %k : i32
  } : tensor<f32>
  return
}

// -----
func.func @f() {
  %0 = tensor.generate { // error: must end in
    "other.end"() : () -> ()
  } : tensor<f32>
  return
}

// -----
func.func @f(%x: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] { // error: must have the shape [6]
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<?xf32>
  return
}

// -----
func.func @f(%z: tensor<f32>) {
  %0 = tensor.generate { // error: must end in
    %1 = tensor.extract %z[] : tensor<f32>
  } : tensor<f32>
  return
}

// -----
func.func @f(%x: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1, 1] high[1] { // error: an entry for each
  ^bb0(%a: index):
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----
func.func @f(%x: f32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] { // error: `indices`
    tensor.yield %x : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----
func.func @f(%k: i32, %t: tensor<4xf32>) {
  %0 = tensor.pad %t low[1] high[1] { // error: must yield
  ^bb0(%a: index):
    tensor.yield %k : i32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----
func.func @f(%x: f32) {
  "other.op"() ({
    tensor.yield %x : f32 // error: directly inside
  }) : () -> ()
  return
}

// -----
func.func @f() {
  %0 = tensor.concat dim(0) : () -> tensor<4xf32> // error: an operand
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %n: tensor<4xi32>) {
  %0 = tensor.concat dim(0) %t, %n : (tensor<4xf32>, tensor<4xi32>) -> tensor<8xf32> // error: one element type
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %w: tensor<4x8xf32>) {
  %0 = tensor.concat dim(0) %t, %w : (tensor<4xf32>, tensor<4x8xf32>) -> tensor<8xf32> // error: one rank
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(1) %t : (tensor<4xf32>) -> tensor<4xf32> // error: `dim` must be
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>) {
  %0 = tensor.concat dim(0) %w, %w : (tensor<4x8xf32>, tensor<4x8xf32>) -> tensor<8x9xf32> // error: must agree
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.concat dim(0) %t, %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32> // error: the sum
  return
}

// -----
func.func @f(%x: f32) {
  %0 = tensor.rank %x : f32 // error: tensor
  return
}

// -----
func.func @f(%i: index, %z: tensor<f32>) {
  %0 = tensor.dim %z, %i : tensor<f32> // error: source
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<5xf32> // error: compatible shapes
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<4xi32> // error: one element type
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<4xi16> // error: width
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.bitcast %t : tensor<4xf32> to tensor<2xi32> // error: compatible shapes
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %one: tensor<1xindex>) {
  %0 = tensor.reshape %t(%one) : (tensor<4xf32>, tensor<1xindex>) -> tensor<4xi32> // error: element types
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %one: tensor<1xindex>) {
  %0 = tensor.reshape %t(%one) : (tensor<4xf32>, tensor<1xindex>) -> tensor<5xf32> // error: number of elements
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %open: tensor<?xindex>) {
  %0 = tensor.reshape %t(%open) : (tensor<4xf32>, tensor<?xindex>) -> tensor<4xf32> // error: one size for each dimension
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0], [1]] output_shape [2, 2] : tensor<4xf32> into tensor<2x2xf32> // error: one group for each
  return
}

// -----
func.func @f(%i: index, %t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [2, %i] : tensor<4xf32> into tensor<2x?xf32> // error: product
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.expand_shape %t [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32> // error: `output_shape`
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>) {
  %0 = tensor.collapse_shape %w [[0]] : tensor<4x8xf32> into tensor<4xf32> // error: in order
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>) {
  %0 = tensor.collapse_shape %w [[0, 1]] : tensor<4x8xf32> into tensor<32xi32> // error: element type
  return
}

// -----
func.func @f(%i: index, %w: tensor<4x8xf32>) {
  %0 = tensor.extract %w[%i] : tensor<4x8xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%z: tensor<f32>) {
  %0 = "tensor.extract"(%z) : (tensor<f32>) -> i32 // error: element_type
  return
}

// -----
func.func @f(%x: f32, %t: tensor<4xf32>) {
  %0 = tensor.insert %x into %t[] : tensor<4xf32> // error: one index for each dimension
  return
}

// -----
func.func @f(%k: i32, %z: tensor<f32>) {
  %0 = "tensor.insert"(%k, %z) : (i32, tensor<f32>) -> tensor<f32> // error: element_type
  return
}

// -----
func.func @f(%x: f32, %z: tensor<f32>) {
  %0 = "tensor.insert"(%x, %z) : (f32, tensor<f32>) -> tensor<1xf32> // error: types must be equal
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>) {
  %0 = tensor.extract_slice %w[0] [4] [1] : tensor<4x8xf32> to tensor<4xf32> // error: for each dimension
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[-1] [2] [1] : tensor<4xf32> to tensor<2xf32> // error: negative
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[0] [2] [1] : tensor<4xf32> to tensor<2xi32> // error: element type
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>) {
  %0 = tensor.extract_slice %w[0, 0] [1, 2] [1, 1] : tensor<4x8xf32> to tensor<2x1xf32> // error: must have the shape [1, 2]
  return
}

// -----
func.func @f(%i: index, %t: tensor<4xf32>) {
  %0 = tensor.extract_slice %t[4] [%i] [1] : tensor<4xf32> to tensor<?xf32> // error: reaches outside
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %w: tensor<4x8xf32>) {
  %0 = tensor.insert_slice %t into %w[0, 0] [1, 3] [1, 1] : tensor<4xf32> into tensor<4x8xf32> // error: must have the shape [1, 3]
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %w: tensor<4x8xf32>) {
  %0 = tensor.insert_slice %t into %w[0, 5] [1, 4] [1, 1] : tensor<4xf32> into tensor<4x8xf32> // error: reaches outside
  return
}

// -----
func.func @f(%t: tensor<4xf32>) {
  tensor.parallel_insert_slice %t into %t[0] [4] [1] : tensor<4xf32> into tensor<4xf32> // error: directly inside
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>, %c: tensor<3x2xindex>) {
  %0 = tensor.gather %w[%c] gather_dims([]) : (tensor<4x8xf32>, tensor<3x2xindex>) -> tensor<3xf32> // error: rising order
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>, %c: tensor<3x2xindex>) {
  %0 = tensor.gather %w[%c] gather_dims([1, 0]) : (tensor<4x8xf32>, tensor<3x2xindex>) -> tensor<3xf32> // error: rising order
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>, %c: tensor<3x2xindex>) {
  %0 = tensor.gather %w[%c] gather_dims([0, 2]) : (tensor<4x8xf32>, tensor<3x2xindex>) -> tensor<3xf32> // error: rising order
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>, %c: tensor<3x2xindex>) {
  %0 = tensor.gather %w[%c] gather_dims([0]) : (tensor<4x8xf32>, tensor<3x2xindex>) -> tensor<3x8xf32> // error: the last size
  return
}

// -----
func.func @f(%w: tensor<4x8xf32>, %c: tensor<3x2xindex>) {
  %0 = tensor.gather %w[%c] gather_dims([0, 1]) : (tensor<4x8xf32>, tensor<3x2xindex>) -> tensor<3x1xf32> // error: the slices must be
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %z: tensor<f32>, %one: tensor<1xindex>) {
  %0 = tensor.scatter %z into %t[%one] scatter_dims([0]) : (tensor<f32>, tensor<4xf32>, tensor<1xindex>) -> tensor<4xf32> // error: `unique`
  return
}

// -----
func.func @f(%t: tensor<4xf32>, %one: tensor<1xindex>) {
  %0 = tensor.scatter %t into %t[%one] scatter_dims([0]) unique : (tensor<4xf32>, tensor<4xf32>, tensor<1xindex>) -> tensor<4xf32> // error: the slices must be
  return
}
// -----
func.func @f(%x: i8) {
  %0 = tensor.generate {
    tensor.yield %x : i8
  } : memref<i8> // error: result `result`
  return
}
// -----
func.func @f(%t: tensor<2x3xi8>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x3xi8> into tensor<5xi8> // error: product
  return
}
// -----
func.func @f(%t: tensor<6xi8>) {
  %0 = tensor.expand_shape %t [[1, 0]] output_shape [2, 3] // error: in order
    : tensor<6xi8> into tensor<2x3xi8>
  return
}
// -----
func.func @f(%a: tensor<2xi1>, %b: tensor<6xi8>) {
  %0 = tensor.insert_slice %a into %b[0] [2] [1] // error: element type
    : tensor<2xi1> into tensor<6xi8>
  return
}
// -----
func.func @f(%a: tensor<2xi8>, %b: tensor<6xi8>) {
  %0 = tensor.insert_slice %a into %b[-1] [2] [1] // error: negative
    : tensor<2xi8> into tensor<6xi8>
  return
}
// -----
func.func @f(%a: tensor<2xi8>, %b: tensor<6xi8>) {
  %0 = tensor.insert_slice %a into %b[0, 0] [2] [1] // error: for each dimension
    : tensor<2xi8> into tensor<6xi8>
  return
}
// -----
func.func @f(%t: tensor<2xi8>, %x: i8) {
  %0 = tensor.pad %t low[1] high[0] { // error: ranks
  ^bb0(%i: index):
    tensor.yield %x : i8
  } : tensor<2xi8> to tensor<3x1xi8>
  return
}
// -----
func.func @f(%t: tensor<2xi8>) {
  %0 = tensor.pad %t low[1] high[0] { // error: terminator
  ^bb0(%i: index):
    %x = arith.constant 0 : i8
  } : tensor<2xi8> to tensor<3xi8>
  return
}
