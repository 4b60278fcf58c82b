module {
  func.func @sizes(%arg0: memref<4x?xf32>, %arg1: index) -> (index, index, index) {
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    return %c2, %c4, %arg1 : index, index, index
  }
  func.func @known_size(%arg0: f32, %arg1: index, %arg2: memref<4xf32>) -> f32 {
    %alloc = memref.alloc() {alignment = 16 : i64, note} : memref<4xf32>
    memref.copy %arg2, %alloc : memref<4xf32> to memref<4xf32>
    memref.store %arg0, %alloc[%arg1] : memref<4xf32>
    %0 = memref.load %alloc[%arg1] : memref<4xf32>
    memref.dealloc %alloc : memref<4xf32>
    return %0 : f32
  }
  func.func @idle(%arg0: f32, %arg1: memref<f32>, %arg2: memref<memref<f32>>) {
    %alloc = memref.alloc() : memref<f32>
    memref.store %alloc, %arg2[] : memref<memref<f32>>
    return
  }
  func.func @views(%arg0: memref<8xi8>, %arg1: memref<2x4xi8>) {
    %subview = memref.subview %arg0[2] [2] [1] : memref<8xi8> to memref<2xi8, strided<[1], offset: 2>>
    %cast = memref.cast %subview : memref<2xi8, strided<[1], offset: 2>> to memref<?xi8, strided<[1], offset: ?>>
    "test.use"(%arg0, %cast, %arg0, %arg1) : (memref<8xi8>, memref<?xi8, strided<[1], offset: ?>>, memref<8xi8>, memref<2x4xi8>) -> ()
    return
  }
}

