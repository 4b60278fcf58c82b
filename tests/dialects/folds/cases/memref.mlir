func.func @sizes(%m: memref<4x?xf32>, %n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %vague = memref.cast %m : memref<4x?xf32> to memref<*xf32>
  %0 = memref.rank %vague : memref<*xf32>
  %1 = memref.dim %vague, %c0 : memref<*xf32>
  %new = memref.alloc(%n) : memref<?xf32>
  %2 = memref.dim %new, %c0 : memref<?xf32>
  return %0, %1, %2 : index, index, index
}
func.func @known_size(%x: f32, %i: index, %other: memref<4xf32>) -> f32 {
  %c4 = arith.constant 4 : index
  %m = memref.alloc(%c4) {alignment = 16, note} : memref<?xf32>
  memref.copy %other, %m : memref<4xf32> to memref<?xf32>
  memref.store %x, %m[%i] : memref<?xf32>
  %0 = memref.load %m[%i] : memref<?xf32>
  memref.dealloc %m : memref<?xf32>
  return %0 : f32
}
func.func @idle(%x: f32, %other: memref<f32>, %holder: memref<memref<f32>>) {
  %m = memref.alloc() : memref<f32>
  memref.store %x, %m[] : memref<f32>
  memref.dealloc %m : memref<f32>
  memref.copy %other, %other : memref<f32> to memref<f32>
  %escapes = memref.alloc() : memref<f32>
  memref.store %escapes, %holder[] : memref<memref<f32>>
  return
}
func.func @views(%m: memref<8xi8>, %square: memref<2x4xi8>) {
  %c2 = arith.constant 2 : index
  %0 = memref.subview %m[0] [8] [1] : memref<8xi8> to memref<8xi8>
  %1 = memref.subview %m[%c2] [%c2] [1] : memref<8xi8> to memref<?xi8, strided<[1], offset: ?>>
  %a = memref.memory_space_cast %m : memref<8xi8> to memref<8xi8, 1>
  %2 = memref.memory_space_cast %a : memref<8xi8, 1> to memref<8xi8>
  %b = memref.collapse_shape %square [[0, 1]] : memref<2x4xi8> into memref<8xi8>
  %3 = memref.expand_shape %b [[0, 1]] output_shape [2, 4] : memref<8xi8> into memref<2x4xi8>
  "test.use"(%0, %1, %2, %3)
    : (memref<8xi8>, memref<?xi8, strided<[1], offset: ?>>, memref<8xi8>, memref<2x4xi8>) -> ()
  return
}
