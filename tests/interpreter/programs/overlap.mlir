// Structured ops whose memrefs overlap, so that a point of the loops sees what earlier ones wrote.
!left = memref<2xi32, strided<[1]>>
!right = memref<2xi32, strided<[1], offset: 1>>
!repeated = memref<3x3xi32, strided<[0, 0]>>
memref.global @numbers : memref<3x3xi32> = dense<[[1, 2, 3], [4, 5, 6], [7, 8, 9]]>

func.func @show(%m: memref<3x3xi32>) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %all = vector.transfer_read %m[%c0, %c0], %pad : memref<3x3xi32>, vector<3x3xi32>
  vector.print %all : vector<3x3xi32>
  return
}

func.func @main() {
  %m = memref.get_global @numbers : memref<3x3xi32>
  %left = memref.subview %m[0, 0] [1, 2] [1, 1] : memref<3x3xi32> to !left
  %right = memref.subview %m[0, 1] [1, 2] [1, 1] : memref<3x3xi32> to !right
  linalg.add ins(%left, %right : !left, !right) outs(%right : !right)
  call @show(%m) : (memref<3x3xi32>) -> ()
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>],
                  iterator_types = ["parallel", "parallel"]}
      ins(%m : memref<3x3xi32>) outs(%m : memref<3x3xi32>) {
  ^bb0(%x: i32, %old: i32):
    %j = linalg.index 1 : index
    %narrow = arith.index_cast %j : index to i32
    %new = arith.addi %x, %narrow : i32
    linalg.yield %new : i32
  }
  call @show(%m) : (memref<3x3xi32>) -> ()
  linalg.matmul ins(%m, %m : memref<3x3xi32>, memref<3x3xi32>) outs(%m : memref<3x3xi32>)
  call @show(%m) : (memref<3x3xi32>) -> ()
  %first = memref.reinterpret_cast %m to offset: [0], sizes: [3, 3], strides: [0, 0]
      : memref<3x3xi32> to !repeated
  linalg.add ins(%first, %first : !repeated, !repeated) outs(%first : !repeated)
  call @show(%m) : (memref<3x3xi32>) -> ()
  return
}
