func.func @casts(%small: tensor<4xi8>, %half: tensor<4xf16>, %quantized: tensor<4x!mini_tosa.quant<i8, 0.5>>) {
  %0 = mini_tosa.cast %small : (tensor<4xi8>) -> tensor<4xi32>
  %1 = mini_tosa.cast %half : (tensor<4xf16>) -> tensor<4xf8E5M2>
  %2 = mini_tosa.cast %quantized : (tensor<4x!mini_tosa.quant<i8, 0.5>>) -> tensor<4xf32>
  return
}
