func.func @f(%a: tensor<2xi32>) {
  chlo.erf %a : tensor<2xi32> -> tensor<2xi32>  // error: operand
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  chlo.tan %a : tensor<2xf32> -> tensor<2xf64>  // error: must fit
  return
}

// -----

func.func @f(%a: tensor<2x1xf32>, %b: tensor<3xf32>) {
  chlo.broadcast_add %a, %b : (tensor<2x1xf32>, tensor<3xf32>) -> tensor<2x1xf32>  // error: tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  chlo.broadcast_add %a, %b : (tensor<2xf32>, tensor<2xi32>) -> tensor<2xf32>  // error: one element type
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  "chlo.constant_like"(%a) <{value = 1 : i32}> : (tensor<2xf32>) -> (tensor<2xf32>)  // error: tensor<2xi32>
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  chlo.top_k(%a, k = 3) : tensor<2xf32> -> (tensor<3xf32>, tensor<3xi32>)  // error: at least `k`
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %b: tensor<4x3x5xf32>, %c: tensor<3xi32>) {
  "chlo.ragged_dot"(%a, %b, %c) <{ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1], lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>}> : (tensor<2x3xf32>, tensor<4x3x5xf32>, tensor<3xi32>) -> (tensor<2x5xf32>)  // error: for the groups
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>) {
  chlo.scan(%a) inits () dimension = 0 { ^bb0(%x: tensor<2xf32>): stablehlo.return %x : tensor<2xf32> } : (tensor<2x3xf32>) -> (tensor<2x2xf32>)  // error: must take
  return
}
