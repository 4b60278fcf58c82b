func.func @loud(%x: i8) -> (i8, i8) {
  %zero = arith.constant 0 : i8
  %hundred = arith.constant 100 : i8
  %clipped = dsp.add_sat %hundred, %hundred : i8
  %same = dsp.add_sat %zero, %x : i8
  return %clipped, %same : i8, i8
}

func.func @thin(%signal: tensor<10xf32>) -> tensor<4xf32> {
  %0 = dsp.decimate %signal by 3 : tensor<10xf32>
  return %0 : tensor<4xf32>
}
