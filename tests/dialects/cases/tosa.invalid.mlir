func.func @abs(%a0: tensor<0x2xf32>) {
  %r = "tosa.abs"(%a0) : (tensor<0x2xf32>) -> (tensor<0x2xf32>) // error: Tensor
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x2xf32>) // error: last window
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x5x2xf32>) // error: spatial sizes
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 0, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x2xf32>) // error: dilation
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f16} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x2xf32>) // error: acc_type
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x3xf32>) // error: bias needs
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x2xf16>) // error: different floats
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a4: tensor<1xf32>) {
  %a3 = "tosa.const"() {values = dense<1.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x4x2xf32>) // error: other than 0
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf16>, %a4: tensor<1xf32>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf16>, tensor<1xf32>) -> (tensor<1x4x4x2xf32>) // error: is stored
  return
}
// -----
func.func @conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xi8>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xi8>) {
  %r = "tosa.conv2d"(%a0, %a1, %a2, %a3, %a4) {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xi8>, tensor<2xf32>, tensor<1xf32>, tensor<1xi8>) -> (tensor<1x4x4x2xf32>) // error: both be floats
  return
}
// -----
func.func @transpose_conv2d(%a0: tensor<1x5x5x3xf32>, %a1: tensor<2x2x2x3xf32>, %a2: tensor<2xf32>, %a3: tensor<1xf32>, %a4: tensor<1xf32>) {
  %r = "tosa.transpose_conv2d"(%a0, %a1, %a2, %a3, %a4) {out_pad = array<i64: -2, 0, 0, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x5x5x3xf32>, tensor<2x2x2x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> (tensor<1x4x6x2xf32>) // error: cut off
  return
}
// -----
func.func @max_pool2d(%a0: tensor<1x4x4x1xf32>) {
  %r = "tosa.max_pool2d"(%a0) {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 2, 0, 0, 0>} : (tensor<1x4x4x1xf32>) -> (tensor<1x5x3x1xf32>) // error: smaller than the kernel
  return
}
// -----
func.func @avg_pool2d(%a0: tensor<1x4x4x1xi8>, %a1: tensor<1xi8>, %a2: tensor<1xi8>) {
  %r = "tosa.avg_pool2d"(%a0, %a1, %a2) {kernel = array<i64: 2, 2>, stride = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, acc_type = f32} : (tensor<1x4x4x1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x3x3x1xi8>) // error: acc_type
  return
}
// -----
func.func @matmul(%a0: tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01:-3>>, %a1: tensor<1x2x2xi8>, %a2: tensor<1xi8>, %a3: tensor<1xi8>) {
  %r = "tosa.matmul"(%a0, %a1, %a2, %a3) : (tensor<1x2x2x!quant.uniform<i8:f32, 5.000000e-01:-3>>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<1x2x2xi32>) // error: quantized
  return
}
// -----
func.func @cast_to_block_scaled(%a0: tensor<33xf32>) {
  %r:2 = "tosa.cast_to_block_scaled"(%a0) {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<33xf32>) -> (tensor<33xf8E5M2>, tensor<1xf8E8M0FNU>) // error: whole number of blocks
  return
}
// -----
func.func @cast_from_block_scaled(%a0: tensor<64xf8E5M2>, %a1: tensor<1xf8E8M0FNU>) {
  %r = "tosa.cast_from_block_scaled"(%a0, %a1) {block_size = #tosa.block_size<BLOCK_SIZE_32>} : (tensor<64xf8E5M2>, tensor<1xf8E8M0FNU>) -> (tensor<64xf32>) // error: scales must
  return
}
// -----
func.func @rfft2d(%a0: tensor<1x3x4xf32>) {
  %r:2 = "tosa.rfft2d"(%a0) : (tensor<1x3x4xf32>) -> (tensor<1x3x3xf32>, tensor<1x3x3xf32>) // error: powers of two
  return
}
// -----
func.func @clamp(%a0: tensor<2xi8>) {
  %r = "tosa.clamp"(%a0) {min_val = 1 : i8, max_val = -1 : i8} : (tensor<2xi8>) -> (tensor<2xi8>) // error: in that order
  return
}
// -----
func.func @clamp(%a0: tensor<2xf32>) {
  %r = "tosa.clamp"(%a0) {min_val = 0x7FC00000 : f32, max_val = 1.0 : f32} : (tensor<2xf32>) -> (tensor<2xf32>) // error: in that order
  return
}
// -----
func.func @add(%a0: tensor<2x3xf32>, %a1: tensor<3xf32>) {
  %r = "tosa.add"(%a0, %a1) : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>) // error: one rank
  return
}
// -----
func.func @add(%a0: tensor<2xf32>, %a1: tensor<3xf32>) {
  %r = "tosa.add"(%a0, %a1) : (tensor<2xf32>, tensor<3xf32>) -> (tensor<3xf32>) // error: broadcast
  return
}
// -----
func.func @mul(%a0: tensor<2xi32>, %a1: tensor<2xi32>, %a2: tensor<1xi8>) {
  %r = "tosa.mul"(%a0, %a1, %a2) : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> (tensor<2xi16>) // error: wider integers
  return
}
// -----
func.func @mul(%a0: tensor<2xf32>, %a1: tensor<2xf32>) {
  %a2 = "tosa.const"() {values = dense<1> : tensor<1xi8>} : () -> tensor<1xi8>
  %r = "tosa.mul"(%a0, %a1, %a2) : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> (tensor<2xf32>) // error: can be shifted
  return
}
// -----
func.func @reduce_sum(%a0: tensor<2xf32>) {
  %r = "tosa.reduce_sum"(%a0) {axis = 1 : i32} : (tensor<2xf32>) -> (tensor<1xf32>) // error: one of the dimensions
  return
}
// -----
func.func @reduce_sum(%a0: tensor<2x3xf32>) {
  %r = "tosa.reduce_sum"(%a0) {axis = 1 : i32} : (tensor<2x3xf32>) -> (tensor<2x3xf32>) // error: size of 1
  return
}
// -----
func.func @argmax(%a0: tensor<2x3xf32>) {
  %r = "tosa.argmax"(%a0) {axis = 1 : i32} : (tensor<2x3xf32>) -> (tensor<3xi32>) // error: less `axis`
  return
}
// -----
func.func @concat(%a0: tensor<2x3xf32>, %a1: tensor<3x3xf32>) {
  %r = "tosa.concat"(%a0, %a1) {axis = 1 : i32} : (tensor<2x3xf32>, tensor<3x3xf32>) -> (tensor<2x6xf32>) // error: only along
  return
}
// -----
func.func @concat(%a0: tensor<2x3xf32>, %a1: tensor<2x3xf32>) {
  %r = "tosa.concat"(%a0, %a1) {axis = 1 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>) -> (tensor<2x7xf32>) // error: shape of
  return
}
// -----
func.func @pad(%a0: tensor<2xf32>, %a2: tensor<1xf32>) {
  %a1 = "tosa.const_shape"() {values = dense<[1, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.pad"(%a0, %a1, %a2) : (tensor<2xf32>, !tosa.shape<2>, tensor<1xf32>) -> (tensor<5xf32>) // error: must have the shape
  return
}
// -----
func.func @reshape(%a0: tensor<6xf32>) {
  %a1 = "tosa.const_shape"() {values = dense<[-1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.reshape"(%a0, %a1) : (tensor<6xf32>, !tosa.shape<2>) -> (tensor<?x?xf32>) // error: only one size
  return
}
// -----
func.func @reshape(%a0: tensor<6xf32>) {
  %a1 = "tosa.const_shape"() {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.reshape"(%a0, %a1) : (tensor<6xf32>, !tosa.shape<2>) -> (tensor<2x2xf32>) // error: number of elements
  return
}
// -----
func.func @reshape(%a0: tensor<6xf32>, %a1: !tosa.shape<2>) {
  %r = "tosa.reshape"(%a0, %a1) : (tensor<6xf32>, !tosa.shape<2>) -> (tensor<2x3xf32>) // error: ops on shapes
  return
}
// -----
func.func @slice(%a0: tensor<6xf32>) {
  %a1 = "tosa.const_shape"() {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a2 = "tosa.const_shape"() {values = dense<[1]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = "tosa.slice"(%a0, %a1, %a2) : (tensor<6xf32>, !tosa.shape<2>, !tosa.shape<1>) -> (tensor<1xf32>) // error: for each dimension
  return
}
// -----
func.func @tile(%a0: tensor<6xf32>) {
  %a1 = "tosa.const_shape"() {values = dense<[0]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = "tosa.tile"(%a0, %a1) : (tensor<6xf32>, !tosa.shape<1>) -> (tensor<6xf32>) // error: positive
  return
}
// -----
func.func @transpose(%a0: tensor<2x2xf32>) {
  %r = "tosa.transpose"(%a0) {perms = array<i32: 1, 1>} : (tensor<2x2xf32>) -> (tensor<2x2xf32>) // error: each dimension once
  return
}
// -----
func.func @gather(%a0: tensor<2x5x4xf32>, %a1: tensor<3x3xi32>) {
  %r = "tosa.gather"(%a0, %a1) : (tensor<2x5x4xf32>, tensor<3x3xi32>) -> (tensor<2x3x4xf32>) // error: batch size
  return
}
// -----
func.func @scatter(%a0: tensor<1x2x4xf32>, %a1: tensor<1x3xi32>, %a2: tensor<1x3x4xf32>) {
  %r = "tosa.scatter"(%a0, %a1, %a2) : (tensor<1x2x4xf32>, tensor<1x3xi32>, tensor<1x3x4xf32>) -> (tensor<1x2x4xf32>) // error: more rows
  return
}
// -----
func.func @resize(%a0: tensor<1x2x2x1xf32>) {
  %a1 = "tosa.const_shape"() {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %a2 = "tosa.const_shape"() {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a3 = "tosa.const_shape"() {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = "tosa.resize"(%a0, %a1, %a2, %a3) {mode = #tosa.resize_mode<BILINEAR>} : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> (tensor<1x4x3x1xf32>) // error: pixels
  return
}
// -----
func.func @rescale(%a0: tensor<2xi8>, %a1: tensor<1xi16>, %a2: tensor<1xi8>, %a3: tensor<1xi8>, %a4: tensor<1xi8>) {
  %r = "tosa.rescale"(%a0, %a1, %a2, %a3, %a4) {rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi16>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2xi8>) // error: scale32
  return
}
// -----
func.func @rescale(%a0: tensor<2xi8>, %a1: tensor<1xi32>, %a2: tensor<1xi8>, %a3: tensor<1xi8>, %a4: tensor<1xi8>) {
  %r = "tosa.rescale"(%a0, %a1, %a2, %a3, %a4) {rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true, per_channel = true, input_unsigned = false, output_unsigned = false} : (tensor<2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> (tensor<2xi8>) // error: per_channel
  return
}
// -----
func.func @rescale(%a0: tensor<2xi16>, %a1: tensor<1xi32>, %a2: tensor<1xi8>, %a4: tensor<1xi8>) {
  %a3 = "tosa.const"() {values = dense<-32768> : tensor<1xi16>} : () -> tensor<1xi16>
  %r = "tosa.rescale"(%a0, %a1, %a2, %a3, %a4) {rounding_mode = #tosa.rounding_mode<SINGLE_ROUND>, scale32 = true, per_channel = false, input_unsigned = false, output_unsigned = false} : (tensor<2xi16>, tensor<1xi32>, tensor<1xi8>, tensor<1xi16>, tensor<1xi8>) -> (tensor<2xi8>) // error: 32768
  return
}
// -----
func.func @const() {
  %r = "tosa.const"() {values = dense<1> : tensor<2xi16>} : () -> (tensor<2xi8>) // error: output's elements
  return
}
// -----
func.func @const_shape() {
  %r = "tosa.const_shape"() {values = dense<1> : tensor<2xindex>} : () -> (!tosa.shape<3>) // error: as many values
  return
}
// -----
func.func @slice_shape() {
  %a0 = "tosa.const_shape"() {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %a1 = "tosa.const"() {values = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %a2 = "tosa.const"() {values = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tosa.slice_shape"(%a0, %a1, %a2) : (!tosa.shape<2>, tensor<1xi32>, tensor<1xi32>) -> (!tosa.shape<2>) // error: outside the shape
  return
}
// -----
func.func @variable_read() {
  %r = "tosa.variable_read"() {name = "missing"} : () -> (tensor<2xi8>) // error: tosa.variable
  return
}
// -----
func.func @f(%c: tensor<2xi1>) {
  %0 = tosa.cond_if %c : tensor<2xi1> -> tensor<2xi1> { // error: one element
    tosa.yield %c : tensor<2xi1>
  } else {
    tosa.yield %c : tensor<2xi1>
  }
  return
}
// -----
func.func @f(%c: tensor<i1>) {
  %0 = tosa.cond_if %c : tensor<i1> -> tensor<f32> { // error: yield the outputs
    tosa.yield %c : tensor<i1>
  } else {
    tosa.yield %c : tensor<i1>
  }
  return
}
// -----
func.func @f(%a: tensor<i8>) {
  %0 = tosa.while_loop (%x = %a) : (tensor<i8>) -> tensor<i8> { // error: one `i1`
    tosa.yield %x : tensor<i8>
  } do {
  ^bb0(%y: tensor<i8>):
    tosa.yield %y : tensor<i8>
  }
  return
}
