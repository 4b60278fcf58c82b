func.func @f() {
  bufferization.alloc_tensor() : tensor<?xf32>  // error: one size for each
  return
}
// -----
func.func @f(%arg0: index, %arg1: tensor<?xf32>) {
  bufferization.alloc_tensor(%arg0) copy(%arg1) : tensor<?xf32>  // error: or else a tensor
  return
}
// -----
func.func @f(%arg0: memref<4xf32>, %arg1: i1) {
  bufferization.dealloc (%arg0 : memref<4xf32>) if (%arg1, %arg1)  // error: one condition
  return
}
// -----
func.func @f(%arg0: tensor<4xf32>, %arg1: memref<4xf32>) {
  bufferization.materialize_in_destination %arg0 in %arg1 : (tensor<4xf32>, memref<4xf32>) -> ()  // error: `writable`
  return
}
// -----
func.func @f(%arg0: tensor<4xf32>) {
  bufferization.materialize_in_destination %arg0 in restrict %arg0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>  // error: `restrict`
  return
}
// -----
func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<2xf32>) {
  bufferization.materialize_in_destination %arg0 in %arg1 : (tensor<4xf32>, tensor<2xf32>) -> tensor<2xf32>  // error: compatible shapes
  return
}
// -----
func.func @f(%arg0: tensor<4xf32>) {
  bufferization.materialize_in_destination %arg0 in %arg0 : (tensor<4xf32>, tensor<4xf32>) -> ()  // error
  return
}
// -----
func.func @f(%arg0: memref<?xf32>) {
  bufferization.to_tensor %arg0 : memref<?xf32> to tensor<4xf32>  // error: one shape
  return
}
// -----
func.func @f(%arg0: tensor<4xf32>) {
  bufferization.to_buffer %arg0 : tensor<4xf32> to memref<4xi32>  // error: element type
  return
}
// -----
func.func @f(%arg0: vector<4xf32>) {
  bufferization.to_buffer %arg0 : vector<4xf32> to memref<4xf32>  // error: TensorLikeType
  return
}
