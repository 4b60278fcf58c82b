module {
  func.func @named(%arg0: memref<f32>, %arg1: memref<?xf32>, %arg2: memref<?x?xf32>, %arg3: memref<?x?x?xf32>, %arg4: memref<?x?x?x?xf32>, %arg5: memref<?x?x?x?x?xf32>, %arg6: memref<?x?x?x?x?x?xf32>, %arg7: memref<?xi32>, %arg8: memref<?x?xi32>, %arg9: memref<?x?x?xi32>, %arg10: memref<?x?x?x?xi32>, %arg11: memref<?x?x?x?x?xi32>, %arg12: i32) {
    linalg.exp ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.log ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.abs ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.ceil ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.floor ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.negf ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.reciprocal ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.round ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.sqrt ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.rsqrt ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.square ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.tanh ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.erf ins(%arg1 : memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.add ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.sub ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.mul ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.div ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.div_unsigned ins(%arg7, %arg7 : memref<?xi32>, memref<?xi32>) outs(%arg7 : memref<?xi32>)
    linalg.max ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.min ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.powf ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.dot ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg0 : memref<f32>)
    linalg.matvec ins(%arg2, %arg1 : memref<?x?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.vecmat ins(%arg1, %arg2 : memref<?xf32>, memref<?x?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.batch_matvec ins(%arg3, %arg2 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    linalg.batch_vecmat ins(%arg2, %arg3 : memref<?x?xf32>, memref<?x?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    linalg.mmt4d ins(%arg4, %arg4 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.batch_mmt4d ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.quantized_matmul ins(%arg8, %arg8, %arg12, %arg12 : memref<?x?xi32>, memref<?x?xi32>, i32, i32) outs(%arg8 : memref<?x?xi32>)
    linalg.quantized_batch_matmul ins(%arg9, %arg9, %arg12, %arg12 : memref<?x?x?xi32>, memref<?x?x?xi32>, i32, i32) outs(%arg9 : memref<?x?x?xi32>)
    linalg.conv_1d ins(%arg1, %arg1 : memref<?xf32>, memref<?xf32>) outs(%arg1 : memref<?xf32>)
    linalg.conv_2d ins(%arg2, %arg2 : memref<?x?xf32>, memref<?x?xf32>) outs(%arg2 : memref<?x?xf32>)
    linalg.conv_3d ins(%arg3, %arg3 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.conv_1d_nwc_wcf ins(%arg3, %arg3 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.conv_1d_ncw_fcw ins(%arg3, %arg3 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.conv_2d_nhwc_hwcf ins(%arg4, %arg4 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.conv_2d_nhwc_hwcf_q ins(%arg10, %arg10, %arg12, %arg12 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%arg10 : memref<?x?x?x?xi32>)
    linalg.conv_2d_nhwc_fhwc ins(%arg4, %arg4 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.conv_2d_nhwc_fhwc_q ins(%arg10, %arg10, %arg12, %arg12 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%arg10 : memref<?x?x?x?xi32>)
    linalg.conv_2d_nchw_fchw ins(%arg4, %arg4 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.conv_2d_nchw_fchw_q ins(%arg10, %arg10, %arg12, %arg12 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%arg10 : memref<?x?x?x?xi32>)
    linalg.conv_2d_ngchw_fgchw ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.conv_2d_ngchw_gfchw ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.conv_2d_ngchw_gfchw_q ins(%arg11, %arg11, %arg12, %arg12 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%arg11 : memref<?x?x?x?x?xi32>)
    linalg.conv_2d_nhwgc_gfhwc ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.conv_2d_nhwgc_gfhwc_q ins(%arg11, %arg11, %arg12, %arg12 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%arg11 : memref<?x?x?x?x?xi32>)
    linalg.conv_3d_ndhwc_dhwcf ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.conv_3d_ndhwc_dhwcf_q ins(%arg11, %arg11, %arg12, %arg12 : memref<?x?x?x?x?xi32>, memref<?x?x?x?x?xi32>, i32, i32) outs(%arg11 : memref<?x?x?x?x?xi32>)
    linalg.conv_3d_ncdhw_fcdhw ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.depthwise_conv_1d_nwc_wc ins(%arg3, %arg2 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.depthwise_conv_1d_ncw_cw ins(%arg3, %arg2 : memref<?x?x?xf32>, memref<?x?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.depthwise_conv_1d_nwc_wcm ins(%arg3, %arg3 : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.depthwise_conv_2d_nhwc_hwc ins(%arg4, %arg3 : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.depthwise_conv_2d_nhwc_hwc_q ins(%arg10, %arg9, %arg12, %arg12 : memref<?x?x?x?xi32>, memref<?x?x?xi32>, i32, i32) outs(%arg10 : memref<?x?x?x?xi32>)
    linalg.depthwise_conv_2d_nchw_chw ins(%arg4, %arg3 : memref<?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.depthwise_conv_2d_nhwc_hwcm ins(%arg4, %arg4 : memref<?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.depthwise_conv_2d_nhwc_hwcm_q ins(%arg10, %arg10, %arg12, %arg12 : memref<?x?x?x?xi32>, memref<?x?x?x?xi32>, i32, i32) outs(%arg11 : memref<?x?x?x?x?xi32>)
    linalg.depthwise_conv_3d_ndhwc_dhwc ins(%arg5, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.depthwise_conv_3d_ncdhw_cdhw ins(%arg5, %arg4 : memref<?x?x?x?x?xf32>, memref<?x?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.depthwise_conv_3d_ndhwc_dhwcm ins(%arg5, %arg5 : memref<?x?x?x?x?xf32>, memref<?x?x?x?x?xf32>) outs(%arg6 : memref<?x?x?x?x?x?xf32>)
    linalg.pooling_nwc_sum ins(%arg3, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.pooling_nwc_max ins(%arg3, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.pooling_nwc_min ins(%arg3, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.pooling_nwc_max_unsigned ins(%arg9, %arg7 : memref<?x?x?xi32>, memref<?xi32>) outs(%arg9 : memref<?x?x?xi32>)
    linalg.pooling_nwc_min_unsigned ins(%arg9, %arg7 : memref<?x?x?xi32>, memref<?xi32>) outs(%arg9 : memref<?x?x?xi32>)
    linalg.pooling_ncw_sum ins(%arg3, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.pooling_ncw_max ins(%arg3, %arg1 : memref<?x?x?xf32>, memref<?xf32>) outs(%arg3 : memref<?x?x?xf32>)
    linalg.pooling_nhwc_sum ins(%arg4, %arg2 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.pooling_nhwc_max ins(%arg4, %arg2 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.pooling_nhwc_min ins(%arg4, %arg2 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.pooling_nhwc_max_unsigned ins(%arg10, %arg8 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%arg10 : memref<?x?x?x?xi32>)
    linalg.pooling_nhwc_min_unsigned ins(%arg10, %arg8 : memref<?x?x?x?xi32>, memref<?x?xi32>) outs(%arg10 : memref<?x?x?x?xi32>)
    linalg.pooling_nchw_sum ins(%arg4, %arg2 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.pooling_nchw_max ins(%arg4, %arg2 : memref<?x?x?x?xf32>, memref<?x?xf32>) outs(%arg4 : memref<?x?x?x?xf32>)
    linalg.pooling_ndhwc_sum ins(%arg5, %arg3 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.pooling_ndhwc_max ins(%arg5, %arg3 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    linalg.pooling_ndhwc_min ins(%arg5, %arg3 : memref<?x?x?x?x?xf32>, memref<?x?x?xf32>) outs(%arg5 : memref<?x?x?x?x?xf32>)
    return
  }
}

// -----
#map = affine_map<(d0, d1, d2) -> (d2)>
#map1 = affine_map<(d0, d1, d2) -> (d1, d2)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1, d2) -> (d2, d0)>
#map4 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map5 = affine_map<(d0, d1) -> (d0)>
#map6 = affine_map<(d0, d1) -> ()>
#map7 = affine_map<(d0, d1) -> (d0, d1)>
#map8 = affine_map<(d0) -> (-d0 + 3)>
#map9 = affine_map<(d0) -> (d0)>
module {
  func.func @tensors(%arg0: tensor<4x4xf32>, %arg1: tensor<4xf32>, %arg2: f32, %arg3: tensor<2x4x4xf32>, %arg4: tensor<4xi32>) {
    %0 = linalg.matmul ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %1 = linalg.matmul indexing_maps = [#map, #map1, #map2] {cast = #linalg.type_fn<cast_unsigned>, note} ins(%arg4, %arg0 : tensor<4xi32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %2 = linalg.contract indexing_maps = [#map3, #map4, #map2] ins(%arg0, %arg0 : tensor<4x4xf32>, tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %3 = linalg.fill ins(%arg2 : f32) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %4 = linalg.batch_matmul ins(%arg3, %arg3 : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%arg3 : tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
    %5 = linalg.batch_reduce_matmul ins(%arg3, %arg3 : tensor<2x4x4xf32>, tensor<2x4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %6 = linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %7 = linalg.elementwise kind=#linalg.elementwise_kind<min_signed> indexing_maps = [#map5, #map6, #map7] ins(%arg1, %arg2 : tensor<4xf32>, f32) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    %mapped = linalg.map { arith.addi {overflowFlags = #arith.overflow<none>} } ins(%arg4, %arg4 : tensor<4xi32>, tensor<4xi32>) outs(%arg4 : tensor<4xi32>) {note}
    %mapped_0 = linalg.map outs(%arg1 : tensor<4xf32>)
      (%init: f32) {
        linalg.yield %arg2 : f32
      }
    %reduced = linalg.reduce { arith.subf } ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1] 
    %reduced_1 = linalg.reduce ins(%arg0 : tensor<4x4xf32>) outs(%arg1 : tensor<4xf32>) dimensions = [1] 
      (%in: f32, %init: f32) {
        %10 = arith.subf %in, %init : f32
        linalg.yield %10 : f32
      }
    %transposed = linalg.transpose ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) permutation = [1, 0] 
    %broadcasted = linalg.broadcast ins(%arg1 : tensor<4xf32>) outs(%arg0 : tensor<4x4xf32>) dimensions = [1] 
    %8:2 = linalg.generic {doc = "reverses", indexing_maps = [#map8, #map9, #map9], iterator_types = ["parallel"]} ins(%arg1 : tensor<4xf32>) outs(%arg1, %arg1 : tensor<4xf32>, tensor<4xf32>) attrs =  {note} {
    ^bb0(%in: f32, %out: f32, %out_2: f32):
      %10 = linalg.index 0 : index
      linalg.yield %in, %out : f32, f32
    } -> (tensor<4xf32>, tensor<4xf32>)
    %9 = linalg.softmax dimension(1) ins(%arg0 : tensor<4x4xf32>) outs(%arg0 : tensor<4x4xf32>) -> tensor<4x4xf32>
    return
  }
}

// -----
module {
  func.func @bodies(%arg0: memref<4x4xf32>, %arg1: memref<4x4xi8>, %arg2: memref<4x4xcomplex<f32>>, %arg3: memref<4x4xi1>, %arg4: f64, %arg5: i32, %arg6: memref<4x4xcomplex<f64>>, %arg7: memref<1x9x2xf32>, %arg8: memref<3xf32>, %arg9: memref<1x2x2xf32>) {
    linalg.fill_rng_2d ins(%arg4, %arg4, %arg5 : f64, f64, i32) outs(%arg0 : memref<4x4xf32>)
    linalg.copy ins(%arg1 : memref<4x4xi8>) outs(%arg2 : memref<4x4xcomplex<f32>>)
    linalg.copy ins(%arg6 : memref<4x4xcomplex<f64>>) outs(%arg2 : memref<4x4xcomplex<f32>>)
    linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%arg0 : memref<4x4xf32>) outs(%arg1 : memref<4x4xi8>)
    linalg.matmul ins(%arg3, %arg3 : memref<4x4xi1>, memref<4x4xi1>) outs(%arg3 : memref<4x4xi1>)
    linalg.matmul ins(%arg2, %arg2 : memref<4x4xcomplex<f32>>, memref<4x4xcomplex<f32>>) outs(%arg2 : memref<4x4xcomplex<f32>>)
    linalg.select ins(%arg3, %arg0, %arg0 : memref<4x4xi1>, memref<4x4xf32>, memref<4x4xf32>) outs(%arg0 : memref<4x4xf32>)
    linalg.pooling_nwc_max {dilations = dense<2> : vector<1xi64>, strides = dense<4> : tensor<1xi64>} ins(%arg7, %arg8 : memref<1x9x2xf32>, memref<3xf32>) outs(%arg9 : memref<1x2x2xf32>)
    return
  }
}

// -----
module {
  func.func @layouts(%arg0: tensor<7x8xf32>, %arg1: tensor<4x2x4x?xf32>, %arg2: index, %arg3: f32, %arg4: tensor<2x3x3x5xf32>, %arg5: tensor<6x6x5x2xf32>, %arg6: tensor<2x10x10x5xf32>, %arg7: tensor<6x6x2x2x2x5xf32>, %arg8: tensor<2x8x8x5xf32>) {
    %pack = linalg.pack %arg0 padding_value(%arg3 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg1 : tensor<7x8xf32> -> tensor<4x2x4x?xf32>
    %unpack = linalg.unpack %pack outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [4, %arg2] into %arg0 : tensor<4x2x4x?xf32> -> tensor<7x8xf32>
    %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%arg4 : tensor<2x3x3x5xf32>) outs(%arg5 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
    %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%arg6 : tensor<2x10x10x5xf32>) outs(%arg7 : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
    %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%arg7 : tensor<6x6x2x2x2x5xf32>) outs(%arg8 : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
    return
  }
}
