"x.y"() {a = !quant.uniform<u33:f32, 1.0>} : () -> ()  // error: 32 bits

// -----

"x.y"() {a = !quant.any<u8<0:256>>} : () -> ()  // error: bounds

// -----

"x.y"() {a = !quant.any<i8<3:3>>} : () -> ()  // error: bounds

// -----

"x.y"() {a = !quant.uniform<u8:f16, 1.0e9>} : () -> ()  // error: scale

// -----

"x.y"() {a = !quant.uniform<i8:f32, 0.0>} : () -> ()  // error: scale

// -----

"x.y"() {a = !quant.uniform<i8:f32, {1.0}>} : () -> ()  // error: one scale

// -----

"x.y"() {a = !quant.uniform<i8:f32:1, 1.0>} : () -> ()  // error: in braces

// -----

"x.y"() {a = !quant.uniform<i8:f32:-1, {1.0}>} : () -> ()  // error: quantizedDimension

// -----

"x.y"() {a = !quant.uniform<i8:f32:{0:0}, {1.0}>} : () -> ()  // error: blockSizes

// -----

"x.y"() {a = !quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>} : () -> ()  // error: same shape

// -----

"x.y"() {a = !quant.calibrated<f32<1.0:1.0>>} : () -> ()  // error: in order

// -----

func.func @f(%a: f16) {
  %0 = quant.qcast %a : f16 to !quant.uniform<i8:f32, 1.0>  // error: expressed type
  return
}

// -----

func.func @f(%a: !quant.uniform<i8:f32, 1.0>) {
  %0 = quant.dcast %a : !quant.uniform<i8:f32, 1.0> to f64  // error: expressed type
  return
}

// -----

func.func @f(%a: i16) {
  %0 = quant.scast %a : i16 to !quant.uniform<i8:f32, 1.0>  // error: storage type
  return
}

// -----

func.func @f(%a: i8) {
  %0 = quant.scast %a : i8 to i8  // error: quantized
  return
}

// -----

func.func @f(%a: tensor<?xf32>) {
  %0 = quant.qcast %a : tensor<?xf32> to tensor<2x!quant.uniform<i8:f32, 1.0>>  // error: same shape
  return
}

// -----

func.func @f(%a: f32) {
  %0 = quant.qcast %a : f32 to !quant.uniform<i8:f32:0, {1.0}>  // error: needs a tensor
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = quant.qcast %a : tensor<2xf32> to tensor<2x!quant.uniform<i8:f32:0, {1.0}>>  // error: each scale
  return
}

// -----

func.func @f(%a: tensor<5xf32>) {
  %0 = quant.qcast %a : tensor<5xf32> to tensor<5x!quant.uniform<i8:f32:{0:2}, {1.0, 2.0}>>  // error: tile
  return
}
