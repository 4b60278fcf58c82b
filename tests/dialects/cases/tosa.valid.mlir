module {
  func.func @conv2d(%arg0: tensor<1x9x8x3xi8>, %arg1: tensor<4x3x2x3xi8>, %arg2: tensor<4xi32>) {
    %0 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<1x9x8x3xi8>, tensor<4x3x2x3xi8>, tensor<4xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x5x6x4xi32>
    return
  }
}
// -----
module {
  func.func @conv3d(%arg0: tensor<1x4x5x6x3xf32>, %arg1: tensor<7x2x3x1x3xf32>, %arg2: tensor<1xf32>) {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.conv3d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 1, 1>, local_bound = true, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x5x6x3xf32>, tensor<7x2x3x1x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x6x7xf32>
    return
  }
}
// -----
module {
  func.func @depthwise_conv2d(%arg0: tensor<1x5x6x3xf32>, %arg1: tensor<2x4x3x2xf32>, %arg2: tensor<6xf32>) {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.depthwise_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x5x6x3xf32>, tensor<2x4x3x2xf32>, tensor<6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x3x6xf32>
    return
  }
}
// -----
module {
  func.func @transpose_conv2d(%arg0: tensor<1x4x5x3xf32>, %arg1: tensor<8x3x2x3xf32>, %arg2: tensor<8xf32>) {
    %0 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %0, %1 {acc_type = f32, out_pad = array<i64: 0, -1, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x4x5x3xf32>, tensor<8x3x2x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x7x8xf32>
    return
  }
}
// -----
module {
  func.func @avg_pool2d(%arg0: tensor<1x6x7x3xi8>) {
    %0 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.avg_pool2d %arg0, %0, %1 {acc_type = i32, kernel = array<i64: 2, 3>, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x6x7x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x3x6x3xi8>
    return
  }
}
// -----
module {
  func.func @max_pool2d(%arg0: tensor<1x6x7x3xf32>) {
    %0 = tosa.max_pool2d %arg0 {kernel = array<i64: 2, 3>, nan_mode = IGNORE, pad = array<i64: 0, 0, 1, 0>, stride = array<i64: 2, 1>} : (tensor<1x6x7x3xf32>) -> tensor<1x3x6x3xf32>
    return
  }
}
// -----
module {
  func.func @matmul(%arg0: tensor<2x3x4xi8>, %arg1: tensor<2x4x5xi8>) {
    %0 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.matmul %arg0, %arg1, %0, %1 : (tensor<2x3x4xi8>, tensor<2x4x5xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x5xi32>
    return
  }
}
// -----
module {
  func.func @matmul_t_block_scaled(%arg0: tensor<4x8x64xf8E5M2>, %arg1: tensor<4x8x2xf8E8M0FNU>, %arg2: tensor<1x16x64xf8E5M2>, %arg3: tensor<1x16x2xf8E8M0FNU>) {
    %0 = tosa.matmul_t_block_scaled %arg0, %arg1, %arg2, %arg3 {block_size = BLOCK_SIZE_32} : (tensor<4x8x64xf8E5M2>, tensor<4x8x2xf8E8M0FNU>, tensor<1x16x64xf8E5M2>, tensor<1x16x2xf8E8M0FNU>) -> tensor<4x8x16xf32>
    return
  }
}
// -----
module {
  func.func @fft2d(%arg0: tensor<3x4x8xf32>, %arg1: tensor<3x4x8xf32>) {
    %output_real, %output_imag = tosa.fft2d %arg0, %arg1 {inverse = true} : (tensor<3x4x8xf32>, tensor<3x4x8xf32>) -> (tensor<3x4x8xf32>, tensor<3x4x8xf32>)
    return
  }
}
// -----
module {
  func.func @rfft2d(%arg0: tensor<3x4x8xf32>) {
    %output_real, %output_imag = tosa.rfft2d %arg0 : (tensor<3x4x8xf32>) -> (tensor<3x4x5xf32>, tensor<3x4x5xf32>)
    return
  }
}
// -----
module {
  func.func @erf(%arg0: tensor<2x3xf32>) {
    %0 = tosa.erf %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @sigmoid(%arg0: tensor<2x3xf32>) {
    %0 = tosa.sigmoid %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @tanh(%arg0: tensor<2x3xf32>) {
    %0 = tosa.tanh %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @abs(%arg0: tensor<2x3xf32>) {
    %0 = tosa.abs %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @ceil(%arg0: tensor<2x3xf32>) {
    %0 = tosa.ceil %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @cos(%arg0: tensor<2x3xf32>) {
    %0 = tosa.cos %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @exp(%arg0: tensor<2x3xf32>) {
    %0 = tosa.exp %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @floor(%arg0: tensor<2x3xf32>) {
    %0 = tosa.floor %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @log(%arg0: tensor<2x3xf32>) {
    %0 = tosa.log %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @reciprocal(%arg0: tensor<2x3xf32>) {
    %0 = tosa.reciprocal %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @rsqrt(%arg0: tensor<2x3xf32>) {
    %0 = tosa.rsqrt %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @sin(%arg0: tensor<2x3xf32>) {
    %0 = tosa.sin %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @identity(%arg0: tensor<2x3xf32>) {
    %0 = tosa.identity %arg0 : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @bitwise_not(%arg0: tensor<2x3xi32>) {
    %0 = tosa.bitwise_not %arg0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @clz(%arg0: tensor<2x3xi32>) {
    %0 = tosa.clz %arg0 : (tensor<2x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @logical_not(%arg0: tensor<2xi1>) {
    %0 = tosa.logical_not %arg0 : (tensor<2xi1>) -> tensor<2xi1>
    return
  }
}
// -----
module {
  func.func @clamp(%arg0: tensor<2x3xf32>) {
    %0 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = -1.000000e+00 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @negate(%arg0: tensor<2x3xi8>) {
    %0 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.negate %arg0, %0, %1 : (tensor<2x3xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3xi8>
    return
  }
}
// -----
module {
  func.func @table(%arg0: tensor<2x3xi16>) {
    %0 = "tosa.const"() <{values = dense<1> : tensor<513xi16>}> : () -> tensor<513xi16>
    %1 = tosa.table %arg0, %0 : (tensor<2x3xi16>, tensor<513xi16>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @add(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.add %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @sub(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.sub %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @pow(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.pow %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @maximum(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.maximum %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @minimum(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.minimum %arg0, %arg1 {nan_mode = IGNORE} : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @intdiv(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.intdiv %arg0, %arg1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @bitwise_and(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.bitwise_and %arg0, %arg1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @bitwise_or(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.bitwise_or %arg0, %arg1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @bitwise_xor(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.bitwise_xor %arg0, %arg1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @logical_left_shift(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.logical_left_shift %arg0, %arg1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @logical_right_shift(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.logical_right_shift %arg0, %arg1 : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @arithmetic_right_shift(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = tosa.arithmetic_right_shift %arg0, %arg1 {round = true} : (tensor<2x1xi32>, tensor<1x3xi32>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @logical_and(%arg0: tensor<2x1xi1>, %arg1: tensor<1x3xi1>) {
    %0 = tosa.logical_and %arg0, %arg1 : (tensor<2x1xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
    return
  }
}
// -----
module {
  func.func @logical_or(%arg0: tensor<2x1xi1>, %arg1: tensor<1x3xi1>) {
    %0 = tosa.logical_or %arg0, %arg1 : (tensor<2x1xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
    return
  }
}
// -----
module {
  func.func @logical_xor(%arg0: tensor<2x1xi1>, %arg1: tensor<1x3xi1>) {
    %0 = tosa.logical_xor %arg0, %arg1 : (tensor<2x1xi1>, tensor<1x3xi1>) -> tensor<2x3xi1>
    return
  }
}
// -----
module {
  func.func @mul(%arg0: tensor<2x1xi16>, %arg1: tensor<1x3xi16>) {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2x1xi16>, tensor<1x3xi16>, tensor<1xi8>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @equal(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.equal %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
    return
  }
}
// -----
module {
  func.func @greater(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.greater %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
    return
  }
}
// -----
module {
  func.func @greater_equal(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = tosa.greater_equal %arg0, %arg1 : (tensor<2x1xf32>, tensor<1x3xf32>) -> tensor<2x3xi1>
    return
  }
}
// -----
module {
  func.func @select(%arg0: tensor<2x1xi1>, %arg1: tensor<1x3xf32>, %arg2: tensor<2x3xf32>) {
    %0 = tosa.select %arg0, %arg1, %arg2 : (tensor<2x1xi1>, tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @reduce_all(%arg0: tensor<2x3xi1>) {
    %0 = tosa.reduce_all %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
    return
  }
}
// -----
module {
  func.func @reduce_any(%arg0: tensor<2x3xi1>) {
    %0 = tosa.reduce_any %arg0 {axis = 1 : i32} : (tensor<2x3xi1>) -> tensor<2x1xi1>
    return
  }
}
// -----
module {
  func.func @reduce_product(%arg0: tensor<2x3xf32>) {
    %0 = tosa.reduce_product %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return
  }
}
// -----
module {
  func.func @reduce_sum(%arg0: tensor<2x3xf32>) {
    %0 = tosa.reduce_sum %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return
  }
}
// -----
module {
  func.func @reduce_max(%arg0: tensor<2x3xf32>) {
    %0 = tosa.reduce_max %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return
  }
}
// -----
module {
  func.func @reduce_min(%arg0: tensor<2x3xf32>) {
    %0 = tosa.reduce_min %arg0 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2x1xf32>
    return
  }
}
// -----
module {
  func.func @argmax(%arg0: tensor<2x3xf32>) {
    %0 = tosa.argmax %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2xi32>
    return
  }
}
// -----
module {
  func.func @concat(%arg0: tensor<2x3xf32>, %arg1: tensor<2x4xf32>) {
    %0 = tosa.concat %arg0, %arg1 {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<2x7xf32>
    return
  }
}
// -----
module {
  func.func @pad(%arg0: tensor<2x3xf32>) {
    %0 = tosa.const_shape  {values = dense<[0, 1, 2, 3]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = "tosa.const"() <{values = dense<1.500000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.pad %arg0, %0, %1 : (tensor<2x3xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<3x8xf32>
    return
  }
}
// -----
module {
  func.func @reshape(%arg0: tensor<2x6xf32>) {
    %0 = tosa.const_shape  {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.reshape %arg0, %0 : (tensor<2x6xf32>, !tosa.shape<2>) -> tensor<3x4xf32>
    return
  }
}
// -----
module {
  func.func @reverse(%arg0: tensor<2x3xf32>) {
    %0 = tosa.reverse %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @slice(%arg0: tensor<5x6xf32>) {
    %0 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.slice %arg0, %0, %1 : (tensor<5x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<3x4xf32>
    return
  }
}
// -----
module {
  func.func @tile(%arg0: tensor<2x3xf32>) {
    %0 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.tile %arg0, %0 : (tensor<2x3xf32>, !tosa.shape<2>) -> tensor<4x9xf32>
    return
  }
}
// -----
module {
  func.func @transpose(%arg0: tensor<2x3x4xf32>) {
    %0 = tosa.transpose %arg0 {perms = array<i32: 2, 0, 1>} : (tensor<2x3x4xf32>) -> tensor<4x2x3xf32>
    return
  }
}
// -----
module {
  func.func @gather(%arg0: tensor<2x5x4xf32>, %arg1: tensor<2x3xi32>) {
    %0 = tosa.gather %arg0, %arg1 : (tensor<2x5x4xf32>, tensor<2x3xi32>) -> tensor<2x3x4xf32>
    return
  }
}
// -----
module {
  func.func @scatter(%arg0: tensor<2x5x4xf32>, %arg1: tensor<2x3x4xf32>) {
    %0 = "tosa.const"() <{values = dense<[[0, 1, 2], [4, 1, 0]]> : tensor<2x3xi32>}> : () -> tensor<2x3xi32>
    %1 = tosa.scatter %arg0, %0, %arg1 : (tensor<2x5x4xf32>, tensor<2x3xi32>, tensor<2x3x4xf32>) -> tensor<2x5x4xf32>
    return
  }
}
// -----
module {
  func.func @resize(%arg0: tensor<1x4x5x3xi8>) {
    %0 = tosa.const_shape  {values = dense<[4, 2, 3, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = tosa.const_shape  {values = dense<[-1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.const_shape  {values = dense<[1, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %3 = tosa.resize %arg0, %0, %1, %2 {mode = BILINEAR} : (tensor<1x4x5x3xi8>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x13x3xi32>
    return
  }
}
// -----
module {
  func.func @cast(%arg0: tensor<2x3xi32>) {
    %0 = tosa.cast %arg0 : (tensor<2x3xi32>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @cast_from_block_scaled(%arg0: tensor<3x64x!tosa.mxint8>, %arg1: tensor<3x2xf8E8M0FNU>) {
    %0 = tosa.cast_from_block_scaled %arg0, %arg1 {block_size = BLOCK_SIZE_32} : (tensor<3x64x!tosa.mxint8>, tensor<3x2xf8E8M0FNU>) -> tensor<3x64xf32>
    return
  }
}
// -----
module {
  func.func @cast_to_block_scaled(%arg0: tensor<3x64xf32>) {
    %output_data, %output_scale = tosa.cast_to_block_scaled %arg0 {block_size = BLOCK_SIZE_32} : (tensor<3x64xf32>) -> (tensor<3x64xf4E2M1FN>, tensor<3x2xf8E8M0FNU>)
    return
  }
}
// -----
module {
  func.func @rescale(%arg0: tensor<2x3xi16>) {
    %0 = "tosa.const"() <{values = dense<1073741824> : tensor<3xi32>}> : () -> tensor<3xi32>
    %1 = "tosa.const"() <{values = dense<30> : tensor<3xi8>}> : () -> tensor<3xi8>
    %2 = "tosa.const"() <{values = dense<-32768> : tensor<1xi16>}> : () -> tensor<1xi16>
    %3 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = true, output_unsigned = false, per_channel = true, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<2x3xi16>, tensor<3xi32>, tensor<3xi8>, tensor<1xi16>, tensor<1xi8>) -> tensor<2x3xi8>
    return
  }
}
// -----
module {
  func.func @apply_scale(%arg0: i32, %arg1: i32, %arg2: i8) {
    %0 = tosa.apply_scale %arg0, %arg1, %arg2 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
    return
  }
}
// -----
module {
  func.func @custom(%arg0: tensor<2xf32>) {
    %0:2 = tosa.custom %arg0 {domain_name = "acme", implementation_attrs = "", operator_name = "top"} : (tensor<2xf32>) -> (tensor<3xi8>, tensor<i1>)
    return
  }
}
// -----
module {
  func.func @dim(%arg0: tensor<2x3xf32>) {
    %0 = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x3xf32>) -> !tosa.shape<1>
    return
  }
}
// -----
module {
  func.func @concat_shape() {
    %0 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<> : tensor<0xindex>} : () -> !tosa.shape<0>
    %2 = tosa.const_shape  {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
    %3 = tosa.concat_shape %0, %1, %2 : (!tosa.shape<2>, !tosa.shape<0>, !tosa.shape<1>) -> !tosa.shape<3>
    return
  }
}
// -----
module {
  func.func @slice_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5, 6]> : tensor<3xindex>} : () -> !tosa.shape<3>
    %1 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %2 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = tosa.slice_shape %0, %1, %2 : (!tosa.shape<3>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @exp2_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.exp2_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @log2_ceil_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.log2_ceil_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @log2_floor_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.log2_floor_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @add_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @sub_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.sub_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @mul_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.mul_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @div_ceil_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.div_ceil_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @div_floor_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.div_floor_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @mod_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.mod_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @max_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.max_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @min_shape() {
    %0 = tosa.const_shape  {values = dense<[4, 5]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[2, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.min_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    return
  }
}
// -----
module {
  func.func @clamp(%arg0: tensor<2x3xi8>) {
    %0 = tosa.clamp %arg0 {max_val = 6 : i8, min_val = -1 : i8, nan_mode = IGNORE} : (tensor<2x3xi8>) -> tensor<2x3xi8>
    return
  }
}
// -----
module {
  func.func @mul(%arg0: tensor<2x1xi32>, %arg1: tensor<1x3xi32>) {
    %0 = "tosa.const"() <{values = dense<7> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2x1xi32>, tensor<1x3xi32>, tensor<1xi8>) -> tensor<2x3xi32>
    return
  }
}
// -----
module {
  func.func @mul(%arg0: tensor<2x1xf32>, %arg1: tensor<1x3xf32>) {
    %0 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = tosa.mul %arg0, %arg1, %0 : (tensor<2x1xf32>, tensor<1x3xf32>, tensor<1xi8>) -> tensor<2x3xf32>
    return
  }
}
// -----
module {
  func.func @table(%arg0: tensor<2x3xi8>) {
    %0 = "tosa.const"() <{values = dense<1> : tensor<256xi8>}> : () -> tensor<256xi8>
    %1 = tosa.table %arg0, %0 : (tensor<2x3xi8>, tensor<256xi8>) -> tensor<2x3xi8>
    return
  }
}
// -----
module {
  func.func @rescale(%arg0: tensor<2x3xi32>) {
    %0 = "tosa.const"() <{values = dense<100> : tensor<1xi16>}> : () -> tensor<1xi16>
    %1 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
    %3 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = INEXACT_ROUND, scale32 = false} : (tensor<2x3xi32>, tensor<1xi16>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x3xi8>
    return
  }
}
// -----
module {
  func.func @rescale(%arg0: tensor<2x3xi8>) {
    %0 = "tosa.const"() <{values = dense<100> : tensor<1xi32>}> : () -> tensor<1xi32>
    %1 = "tosa.const"() <{values = dense<30> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %3 = "tosa.const"() <{values = dense<0> : tensor<1xi16>}> : () -> tensor<1xi16>
    %4 = tosa.rescale %arg0, %0, %1, %2, %3 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x3xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi16>) -> tensor<2x3xi16>
    return
  }
}
// -----
module {
  func.func @cond_if(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
    %0 = tosa.cond_if %arg0 (%arg2 = %arg1) : tensor<i1> (tensor<2xf32>) -> tensor<?xf32> {
    ^bb0(%arg2: tensor<2xf32>):
      tosa.yield %arg2 : tensor<2xf32>
    } else {
    ^bb0(%arg2: tensor<2xf32>):
      tosa.yield %arg2 : tensor<2xf32>
    } {note}
    return
  }
}
// -----
module {
  func.func @captures(%arg0: tensor<1xi1>, %arg1: tensor<f32>) {
    %0:2 = tosa.cond_if %arg0 : tensor<1xi1> -> (tensor<f32>, tensor<1xi1>) {
      tosa.yield %arg1, %arg0 : tensor<f32>, tensor<1xi1>
    } else {
      tosa.yield %arg1, %arg0 : tensor<f32>, tensor<1xi1>
    }
    return
  }
}
// -----
module {
  func.func @while_loop(%arg0: tensor<i1>, %arg1: tensor<2xf32>) {
    %0:2 = tosa.while_loop (%arg2 = %arg0, %arg3 = %arg1) : (tensor<i1>, tensor<2xf32>) -> (tensor<i1>, tensor<?xf32>) {
      tosa.yield %arg2 : tensor<i1>
    } do {
    ^bb0(%arg2: tensor<i1>, %arg3: tensor<*xf32>):
      tosa.yield %arg2, %arg3 : tensor<i1>, tensor<*xf32>
    } attributes {note}
    return
  }
}
// -----
module {
  tosa.variable @a {note} = dense<1> : tensor<2x3xi8>
  func.func @variables() {
    %0 = tosa.variable_read @a : tensor<2x3xi8>
    tosa.variable_write @a, %0 : tensor<2x3xi8>
    return
  }
}
// -----
module {
  tosa.variable @b : tensor<?x3xf32>
}
// -----
module {
  func.func @quantized(%arg0: tensor<2x3x4x!quant.uniform<i8:f32, 5.000000e-01:-3>>, %arg1: tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>) {
    %0 = "tosa.const"() <{values = dense<1> : tensor<2x4x5xi8>}> : () -> tensor<2x4x5x!quant.uniform<i8:f32, 5.000000e-01:-3>>
    %1 = "tosa.const"() <{values = dense<-3> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = tosa.matmul %arg0, %0, %1, %1 : (tensor<2x3x4x!quant.uniform<i8:f32, 5.000000e-01:-3>>, tensor<2x4x5x!quant.uniform<i8:f32, 5.000000e-01:-3>>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x3x5xi32>
    %3 = tosa.clamp %arg1 {max_val = 200 : ui8, min_val = 1 : ui8} : (tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>) -> tensor<2x!quant.uniform<u8:f32, 5.000000e-01>>
    return
  }
}
// -----
module attributes {a.quant = [#tosa.unary_quant<input_zp = 1, output_zp = -2>, #tosa.conv_quant<input_zp = 1, weight_zp = 2>, #tosa.matmul_quant<a_zp = 0, b_zp = 3>, #tosa.pad_quant<input_zp = 4>], a.target = [#tosa.prof<pro_fp>, #tosa.ext<fft>, #tosa.level<none>], tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_int, pro_fp], extensions = [int4]>} {
}
