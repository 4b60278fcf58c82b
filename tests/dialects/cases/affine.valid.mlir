#map = affine_map<(d0)[s0] -> (d0 * 2 + s0)>
#map1 = affine_map<() -> (4)>
#map2 = affine_map<(d0)[s0] -> (d0, s0, 8)>
#map3 = affine_map<(d0) -> (d0, 0)>
module {
  func.func @arithmetic(%arg0: index, %arg1: index) {
    %0 = affine.apply #map(%arg0)[%arg1] {note}
    %1 = affine.apply #map1()
    %2 = affine.min #map2(%arg0)[%arg1]
    %3 = affine.max #map3(%arg0) {note}
    %4:2 = affine.delinearize_index %arg0 into (4, %arg1) : index, index
    %5:2 = affine.delinearize_index %arg0 into (4) {note} : index, index
    %6 = affine.linearize_index [%arg0, %arg1] by (%arg1) : index
    %7 = affine.linearize_index disjoint [%arg0, %arg1] by (2, 4) {note} : index
    return
  }
}
// -----
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0)[s0] -> (d0 + 4, s0)>
#map2 = affine_map<(d0) -> (d0, 0)>
#map3 = affine_map<()[s0] -> (s0 + 1)>
#set = affine_set<(d0)[s0] : (d0 - s0 >= 0)>
#set1 = affine_set<(d0) : (d0 mod 2 == 0)>
#set2 = affine_set<(d0) : (d0 >= 0)>
module {
  func.func @loops(%arg0: index, %arg1: index, %arg2: f32, %arg3: si32) {
    affine.for %arg4 = -3 to %arg0 step 2 {
      affine.for %arg5 = #map(%arg4) to min #map1(%arg4)[%arg1] {
      } {note}
      affine.for %arg5 = max #map2(%arg4) to #map3()[%arg1] {
      }
      affine.if #set(%arg4)[%arg0] {
      }
      affine.if #set1(%arg4) {
      } else {
        "x.odd"() : () -> ()
      } {note}
    }
    %0:2 = affine.for %arg4 = 0 to 8 iter_args(%arg5 = %arg2, %arg6 = %arg0) -> (f32, index) {
      %2 = affine.if #set2(%arg4) -> f32 {
        affine.yield %arg5 : f32
      } else {
        affine.yield {note} %arg2 : f32
      }
      affine.yield %2, %arg4 : f32, index
    }
    affine.parallel (%arg4, %arg5) = (0, max(%arg0, symbol(%arg1))) to (min(%arg0 + 1, 4), %arg1 + symbol(%arg0)) step (1, 2) {
    } {note}
    affine.parallel (%arg4, %arg5) = (%arg0, symbol(%arg0)) to (%arg1 + %arg0, %arg1 + %arg0) {
    }
    affine.parallel () = () to () {
    }
    %1:2 = affine.parallel (%arg4) = (0) to (8) reduce ("addf", "maxs") -> (f32, si32) {
      affine.yield %arg2, %arg3 : f32, si32
    }
    return
  }
}
// -----
module {
  func.func @memory(%arg0: memref<8x8xf32>, %arg1: memref<f32>, %arg2: memref<1xi32>, %arg3: index) {
    affine.for %arg4 = 0 to 8 {
      %0 = affine.load %arg0[%arg4 + 1, symbol(%arg3) floordiv 2] {note} : memref<8x8xf32>
      affine.store %0, %arg0[%arg4, -%arg4 + 7] : memref<8x8xf32>
      affine.store %0, %arg1[] : memref<f32>
      %1 = affine.vector_load %arg0[%arg4, 0] : memref<8x8xf32>, vector<4xf32>
      affine.vector_store %1, %arg0[%arg4 mod 2, 4] {note} : memref<8x8xf32>, vector<4xf32>
      affine.prefetch %arg0[%arg4 + 1, 0], read, locality<3>, data : memref<8x8xf32>
      affine.prefetch %arg0[symbol(%arg4), 0], write, locality<0>, instr {note} : memref<8x8xf32>
      affine.dma_start %arg0[%arg4, %arg3 + 1], %arg0[0, symbol(%arg3)], %arg2[0], %arg3 : memref<8x8xf32>, memref<8x8xf32>, memref<1xi32>
      affine.dma_start %arg0[%arg4, 0], %arg1[], %arg2[%arg4], %arg3, %arg3, %arg4 : memref<8x8xf32>, memref<f32>, memref<1xi32>
      affine.dma_wait %arg2[%arg4], %arg3 : memref<1xi32>
    }
    return
  }
}
// -----
#map = affine_map<(d0) -> (d0 + 1)>
#map1 = affine_map<()[s0] -> (s0)>
module {
  func.func @dimensions_and_symbols(%arg0: memref<?xf32>, %arg1: memref<64xi8>, %arg2: index, %arg3: i1) {
    %0 = "x.size"() : () -> index
    affine.for %arg4 = 0 to %0 {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %1 = arith.addi %arg2, %c2 : index
      %2 = arith.divsi %1, %c2 : index
      %dim = memref.dim %arg0, %arg4 : memref<?xf32>
      %3 = scf.if %arg3 -> (index) {
        scf.yield %arg2 : index
      } else {
        scf.yield %c2 : index
      }
      %alloc = memref.alloc(%2) : memref<?xf32>
      %cast = memref.cast %alloc : memref<?xf32> to memref<*xf32>
      %subview = memref.subview %alloc[%arg4] [%arg2] [1] : memref<?xf32> to memref<?xf32, strided<[1], offset: ?>>
      %view = memref.view %arg1[%arg4][%arg2] : memref<64xi8> to memref<?xf32>
      %dim_0 = memref.dim %cast, %c0 : memref<*xf32>
      %dim_1 = memref.dim %subview, %c0 : memref<?xf32, strided<[1], offset: ?>>
      %dim_2 = memref.dim %view, %c0 : memref<?xf32>
      %4 = affine.load %arg0[symbol(%2) + symbol(%dim) + symbol(%dim_0) + symbol(%dim_1) + symbol(%dim_2)] : memref<?xf32>
      %5 = affine.apply #map(%arg4)
      %6:2 = affine.delinearize_index %5 into (4) : index, index
      %7 = affine.load %arg0[%6#1] : memref<?xf32>
      %8 = affine.apply #map1()[%3]
      gpu.launch blocks(%arg5, %arg6, %arg7) in (%arg11 = %arg2, %arg12 = %arg2, %arg13 = %arg2) threads(%arg8, %arg9, %arg10) in (%arg14 = %arg2, %arg15 = %arg2, %arg16 = %arg2) {
        %9 = affine.load %arg0[symbol(%arg8) + symbol(%arg4)] : memref<?xf32>
        gpu.terminator
      }
    }
    return
  }
}
