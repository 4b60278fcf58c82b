// Masks, and the ops that take one.
module {
  func.func @f(%arg0: index, %arg1: vector<4xi1>, %arg2: vector<4xf32>, %arg3: memref<?xf32>, %arg4: f32) {
    %0 = vector.constant_mask [2, 3] : vector<4x3xi1>
    %1 = vector.constant_mask [4] : vector<[4]xi1>
    %2 = vector.constant_mask [1] : vector<i1>
    %3 = vector.create_mask %arg0, %arg0 : vector<4x[3]xi1>
    %4 = vector.create_mask %arg0 : vector<i1>
    %5 = vector.mask %arg1 { vector.reduction <add>, %arg2 : vector<4xf32> into f32 } {note} : vector<4xi1> -> f32
    %6 = vector.mask %arg1, %arg2 { vector.transfer_read %arg3[%arg0], %arg4 : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    vector.mask %arg1 { vector.transfer_write %arg2, %arg3[%arg0] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
    %7 = vector.mask %arg1 { vector.outerproduct %arg2, %arg4 : vector<4xf32>, f32 } : vector<4xi1> -> vector<4xf32>
    vector.mask %arg1 { vector.yield } : vector<4xi1>
    %8 = vector.mask %arg1, %arg2 { vector.yield %arg2 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
    return
  }
}
// -----
// Arithmetic.
module {
  func.func @f(%arg0: vector<4xf32>, %arg1: f32, %arg2: vector<i8>, %arg3: vector<2x[4]xf32>, %arg4: vector<[4]xf32>, %arg5: vector<2x4xf32>, %arg6: vector<2xf32>) {
    %0 = vector.fma %arg0, %arg0, %arg0 : vector<4xf32>
    %1 = vector.reduction <maxnumf>, %arg0, %arg1 fastmath<nnan> : vector<4xf32> into f32
    %2 = vector.reduction <and>, %arg2 : vector<i8> into i8
    %3 = vector.multi_reduction <mul>, %arg3, %arg4 [0] : vector<2x[4]xf32> to vector<[4]xf32>
    %4 = vector.multi_reduction <add>, %arg3, %arg1 [0, 1] : vector<2x[4]xf32> to f32
    %dest, %accumulated_value = vector.scan <add>, %arg5, %arg0 {inclusive = true, reduction_dim = 0 : i64} : vector<2x4xf32>, vector<4xf32>
    %5 = vector.outerproduct %arg0, %arg4 : vector<4xf32>, vector<[4]xf32>
    %6 = vector.outerproduct %arg6, %arg0, %arg5 {kind = #vector.kind<add>} : vector<2xf32>, vector<4xf32>
    %7 = vector.outerproduct %arg0, %arg1, %arg0 {kind = #vector.kind<minimumf>} : vector<4xf32>, f32
    return
  }
}
// -----
// Contractions.
#map = affine_map<(d0) -> (d0)>
#map1 = affine_map<(d0) -> ()>
#map2 = affine_map<(d0, d1) -> (d1, d0)>
#map3 = affine_map<(d0, d1) -> (d1)>
#map4 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @f(%arg0: vector<4xi8>, %arg1: i32, %arg2: vector<2x[4]xi1>, %arg3: vector<[4]x2xf32>, %arg4: vector<[4]xf32>, %arg5: vector<2xf32>) {
    %0 = vector.contract {indexing_maps = [#map, #map, #map1], iterator_types = ["reduction"], kind = #vector.kind<maxsi>} %arg0, %arg0, %arg1 {note} : vector<4xi8>, vector<4xi8> into i32
    %1 = vector.mask %arg2 { vector.contract {indexing_maps = [#map2, #map3, #map4], iterator_types = ["parallel", "reduction"], kind = #vector.kind<add>} %arg3, %arg4, %arg5 : vector<[4]x2xf32>, vector<[4]xf32> into vector<2xf32> } : vector<2x[4]xi1> -> vector<2xf32>
    return
  }
}
// -----
// Making vectors, and taking them apart.
module {
  func.func @f(%arg0: f32, %arg1: vector<1x4xf32>, %arg2: index, %arg3: vector<f32>, %arg4: vector<[4]xf32>, %arg5: vector<2xf32>, %arg6: vector<4x[4]xf32>) {
    %vscale = vector.vscale
    %c4 = arith.constant 4 : index
    %c4_vscale = arith.muli %c4, %vscale : index
    %c4_vscale_0 = arith.muli %vscale, %c4 : index
    %0 = arith.muli %vscale, %vscale : index
    %1 = vector.step : vector<[4]xindex>
    %2 = vector.broadcast %arg0 : f32 to vector<f32>
    %3 = vector.broadcast %arg1 : vector<1x4xf32> to vector<3x[2]x4xf32>
    %4 = vector.from_elements %arg0, %arg0 : vector<1x2xf32>
    %5:4 = vector.to_elements %arg1 : vector<1x4xf32>
    %6 = vector.extract %arg1[0, %arg2] : f32 from vector<1x4xf32>
    %7 = vector.extract %arg1[-1] : vector<4xf32> from vector<1x4xf32>
    %8 = vector.extract %arg1[0, 1] : vector<1xf32> from vector<1x4xf32>
    %9 = vector.extract %arg3[] : f32 from vector<f32>
    %10 = vector.insert %arg0, %arg1 [%arg2, 3] : f32 into vector<1x4xf32>
    %11 = vector.scalable.extract %arg4[4] : vector<2xf32> from vector<[4]xf32>
    %12 = vector.scalable.insert %arg5, %arg4[2] : vector<2xf32> into vector<[4]xf32>
    %13 = vector.extract_strided_slice %arg6 {offsets = [1], sizes = [3], strides = [1]} : vector<4x[4]xf32> to vector<3x[4]xf32>
    %14 = vector.insert_strided_slice %arg5, %arg1 {offsets = [0, 2], strides = [1]} : vector<2xf32> into vector<1x4xf32>
    return
  }
}
// -----
// Rearranging.
module {
  func.func @f(%arg0: vector<2x4xf32>, %arg1: vector<1x4xf32>, %arg2: vector<f32>, %arg3: vector<2x[4]xf32>) {
    %0 = vector.shuffle %arg0, %arg1 [2, -1] : vector<2x4xf32>, vector<1x4xf32>
    %1 = vector.shuffle %arg2, %arg2 [1, 0, 1] : vector<f32>, vector<f32>
    %2 = vector.interleave %arg2, %arg2 : vector<f32> -> vector<2xf32>
    %3 = vector.interleave %arg3, %arg3 : vector<2x[4]xf32> -> vector<2x[8]xf32>
    %res1, %res2 = vector.deinterleave %arg3 : vector<2x[4]xf32> -> vector<2x[2]xf32>
    %4 = vector.transpose %arg3, [1, 0] : vector<2x[4]xf32> to vector<[4]x2xf32>
    %5 = vector.shape_cast %arg3 : vector<2x[4]xf32> to vector<[8]xf32>
    %6 = vector.bitcast %arg0 : vector<2x4xf32> to vector<2x2xindex>
    return
  }
}
// -----
// Memory.
module {
  func.func @f(%arg0: memref<2x4xf32>, %arg1: memref<2x4xf32, strided<[4, 1]>>, %arg2: memref<?xf32>, %arg3: index, %arg4: memref<?xf32, strided<[2]>>, %arg5: vector<4xf32>, %arg6: memref<?xvector<4xf32>>, %arg7: vector<4xi1>, %arg8: tensor<?xf32>, %arg9: vector<4xi8>) {
    %0 = vector.type_cast %arg0 : memref<2x4xf32> to memref<2xvector<4xf32>>
    %1 = vector.type_cast %arg1 : memref<2x4xf32, strided<[4, 1]>> to memref<vector<2x4xf32>>
    %2 = vector.load %arg2[%arg3] {alignment = 4 : i64, nontemporal = true} : memref<?xf32>, vector<4xf32>
    %3 = vector.load %arg4[%arg3] : memref<?xf32, strided<[2]>>, vector<1xf32>
    vector.store %arg5, %arg6[%arg3] : memref<?xvector<4xf32>>, vector<4xf32>
    %4 = vector.maskedload %arg2[%arg3], %arg7, %arg5 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.maskedstore %arg2[%arg3], %arg7, %arg5 : memref<?xf32>, vector<4xi1>, vector<4xf32>
    %5 = vector.expandload %arg2[%arg3], %arg7, %arg5 : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.compressstore %arg2[%arg3], %arg7, %arg5 : memref<?xf32>, vector<4xi1>, vector<4xf32>
    %6 = vector.gather %arg8[%arg3] [%arg9], %arg7, %arg5 : tensor<?xf32>, vector<4xi8>, vector<4xi1>, vector<4xf32> into vector<4xf32>
    vector.scatter %arg2[%arg3] [%arg9], %arg7, %arg5 : memref<?xf32>, vector<4xi8>, vector<4xi1>, vector<4xf32>
    %7 = vector.scatter %arg8[%arg3] [%arg9], %arg7, %arg5 : tensor<?xf32>, vector<4xi8>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
    return
  }
}
// -----
// A transfer leaves out the map to the last dimensions, and flags that are all false.
#map = affine_map<(d0, d1) -> (d1, 0, d0)>
#map1 = affine_map<(d0, d1) -> (0)>
#map2 = affine_map<() -> (0)>
#map3 = affine_map<(d0, d1) -> (d0)>
module {
  func.func @f(%arg0: memref<?x?xf32>, %arg1: index, %arg2: f32, %arg3: vector<[4]x2xi1>, %arg4: vector<1xi1>, %arg5: memref<f32>, %arg6: memref<?xvector<4xf32>>, %arg7: vector<4xf32>, %arg8: tensor<?xi8>, %arg9: vector<4xi1>) {
    %0 = vector.transfer_read %arg0[%arg1, %arg1], %arg2 : memref<?x?xf32>, vector<4xf32>
    %1 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg3 {in_bounds = [true, false, false], permutation_map = #map} : memref<?x?xf32>, vector<2x3x[4]xf32>
    %2 = vector.transfer_read %arg0[%arg1, %arg1], %arg2, %arg4 {permutation_map = #map1} : memref<?x?xf32>, vector<4xf32>
    %3 = vector.transfer_read %arg5[], %arg2 {permutation_map = #map2} : memref<f32>, vector<1xf32>
    %4 = vector.transfer_read %arg5[], %arg2 : memref<f32>, vector<f32>
    %5 = vector.transfer_read %arg6[%arg1], %arg7 : memref<?xvector<4xf32>>, vector<2x4xf32>
    %6 = vector.transfer_write %arg7, %arg8[%arg1], %arg9 : vector<4xf32>, tensor<?xi8>
    vector.transfer_write %arg7, %arg0[%arg1, %arg1] {permutation_map = #map3} : vector<4xf32>, memref<?x?xf32>
    return
  }
}
// -----
// Printing.
module {
  func.func @f(%arg0: vector<4xf32>, %arg1: f32) {
    vector.print %arg0 : vector<4xf32>
    vector.print %arg1 : f32 punctuation <comma>
    vector.print punctuation <open>
    vector.print str "done"
    return
  }
}
