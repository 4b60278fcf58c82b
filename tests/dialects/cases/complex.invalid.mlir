func.func @f() {
  %0 = complex.constant [1.0] : complex<f64>  // error: a real and an imaginary
  return
}

// -----

func.func @f() {
  %0 = complex.constant [1.0, 2.0] : complex<f32>  // error: element type
  return
}

// -----

func.func @f(%x: i32) {
  %0 = complex.bitcast %x : i32 to f32  // error: must be complex
  return
}

// -----

func.func @f(%x: i32) {
  %0 = complex.bitcast %x : i32 to complex<f32>  // error: as many bits
  return
}
