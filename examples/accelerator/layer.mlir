func.func @main(%x: tensor<4x2xf32>, %bias: tensor<3xf32>) -> tensor<4x3xf32> {
  %w = stablehlo.constant dense<[[0.5, -1.0, 0.25], [2.0, 0.0, -3.96875]]> : tensor<2x3xf32>
  %product = stablehlo.dot_general %x, %w, contracting_dims = [1] x [0]
      : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %row = stablehlo.broadcast_in_dim %bias, dims = [1] : (tensor<3xf32>) -> tensor<1x3xf32>
  %rows = stablehlo.broadcast_in_dim %row, dims = [0, 1] : (tensor<1x3xf32>) -> tensor<4x3xf32>
  %sum = stablehlo.add %product, %rows : tensor<4x3xf32>
  %y = call @relu(%sum) : (tensor<4x3xf32>) -> tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}

func.func private @relu(%x: tensor<4x3xf32>) -> tensor<4x3xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %zeros = stablehlo.broadcast_in_dim %zero, dims = [] : (tensor<f32>) -> tensor<4x3xf32>
  %y = stablehlo.maximum %x, %zeros : tensor<4x3xf32>
  return %y : tensor<4x3xf32>
}
