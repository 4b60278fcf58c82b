func.func @f(%a: i32) {
  %0 = math.sqrt %a : i32  // error: operand
  return
}

// -----

func.func @f(%a: f32) {
  %0 = math.ctpop %a : f32  // error: operand
  return
}

// -----

func.func @f(%a: si32) {
  %0 = math.ipowi %a, %a : si32  // error: lhs
  return
}

// -----

func.func @f(%a: f32) {
  %0 = "math.exp"(%a) : (f32) -> f64  // error: one type
  return
}

// -----

func.func @f(%a: i8) {
  %0 = "math.absi"(%a) : (i8) -> i16  // error: one type
  return
}

// -----

func.func @f(%a: f32, %b: f64) {
  %0 = "math.fma"(%a, %a, %b) : (f32, f32, f64) -> f32  // error: one type
  return
}

// -----

func.func @f(%a: f32) {
  %0 = math.clampf %a, %a, %a : f32  // error: to
  return
}

// -----

func.func @f(%a: f32) {
  %0 = math.fpowi %a, %a : f32, f32  // error: rhs
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: i8) {
  %0 = math.fpowi %a, %b : vector<2xf32>, i8  // error: shapes
  return
}

// -----

func.func @f(%a: vector<2xf32>, %b: tensor<2xi8>) {
  %0 = math.fpowi %a, %b : vector<2xf32>, tensor<2xi8>  // error: sort
  return
}

// -----

func.func @f(%a: f32, %b: i8) {
  %0 = "math.fpowi"(%a, %b) : (f32, i8) -> f64  // error: equal
  return
}

// -----

func.func @f(%a: f32) {
  %0:2 = "math.sincos"(%a) : (f32) -> (f32, f64)  // error: equal
  return
}

// -----

func.func @f(%a: f32) {
  %0 = math.sincos %a : f32  // error: result
  return
}

// -----

func.func @f(%a: f32) {
  %0 = math.isnan %a fastmath<fast> : f32  // error
  return
}

// -----

func.func @f(%a: tensor<2xf32>) {
  %0 = "math.isinf"(%a) : (tensor<2xf32>) -> tensor<?xi1>  // error: tensor<2xi1>
  return
}
