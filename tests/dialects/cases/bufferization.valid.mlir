// Tensors that get buffers.
module {
  func.func @f(%arg0: index, %arg1: tensor<?xf32>, %arg2: tensor<4xf32>, %arg3: memref<4xf32>, %arg4: memref<*xf32>) {
    %0 = bufferization.alloc_tensor(%arg0) {memory_space = 1 : i64} : tensor<?x4xf32>
    %1 = bufferization.alloc_tensor() copy(%arg1) size_hint=%arg0 : tensor<?xf32>
    %2 = bufferization.alloc_tensor() size_hint=%arg0 : tensor<4xf32>
    bufferization.dealloc_tensor %arg1 : tensor<?xf32>
    %3 = bufferization.materialize_in_destination %arg1 in %arg2 : (tensor<?xf32>, tensor<4xf32>) -> tensor<4xf32>
    bufferization.materialize_in_destination %arg1 in restrict writable %arg3 : (tensor<?xf32>, memref<4xf32>) -> ()
    %4 = bufferization.to_tensor %arg3 restrict writable : memref<4xf32> to tensor<4xf32>
    %5 = bufferization.to_tensor %arg4 : memref<*xf32> to tensor<*xf32>
    %6 = bufferization.to_buffer %arg2 read_only : tensor<4xf32> to memref<4xf32, strided<[?]>, 1>
    return
  }
}
// -----
// Buffers.
module {
  func.func @f(%arg0: memref<4xf32>, %arg1: memref<*xi8>, %arg2: i1) {
    %0 = bufferization.clone %arg0 : memref<4xf32> to memref<?xf32>
    %1:2 = bufferization.dealloc (%arg0, %arg1 : memref<4xf32>, memref<*xi8>) if (%arg2, %arg2) retain (%arg0, %arg1 : memref<4xf32>, memref<*xi8>)
    bufferization.dealloc (%arg0 : memref<4xf32>) if (%arg2)
    %2 = bufferization.dealloc retain (%arg0 : memref<4xf32>)
    bufferization.dealloc
    return
  }
}
