module {
  func.func @floats(%arg0: f32, %arg1: f32, %arg2: i8) {
    %0 = math.absf %arg0 : f32
    %1 = math.ceil %arg0 : f32
    %2 = math.floor %arg0 : f32
    %3 = math.trunc %arg0 : f32
    %4 = math.round %arg0 : f32
    %5 = math.roundeven %arg0 : f32
    %6 = math.sqrt %arg0 : f32
    %7 = math.rsqrt %arg0 : f32
    %8 = math.cbrt %arg0 : f32
    %9 = math.exp %arg0 : f32
    %10 = math.exp2 %arg0 : f32
    %11 = math.expm1 %arg0 : f32
    %12 = math.log %arg0 : f32
    %13 = math.log2 %arg0 : f32
    %14 = math.log10 %arg0 : f32
    %15 = math.log1p %arg0 : f32
    %16 = math.erf %arg0 : f32
    %17 = math.erfc %arg0 : f32
    %18 = math.sin %arg0 : f32
    %19 = math.cos %arg0 : f32
    %20 = math.tan %arg0 : f32
    %21 = math.asin %arg0 : f32
    %22 = math.acos %arg0 : f32
    %23 = math.atan %arg0 : f32
    %24 = math.sinh %arg0 : f32
    %25 = math.cosh %arg0 : f32
    %26 = math.tanh %arg0 : f32
    %27 = math.asinh %arg0 : f32
    %28 = math.acosh %arg0 : f32
    %29 = math.atanh %arg0 : f32
    %30 = math.isfinite %arg0 : f32
    %31 = math.isinf %arg0 : f32
    %32 = math.isnan %arg0 : f32
    %33 = math.isnormal %arg0 : f32
    %34 = math.copysign %arg0, %arg1 : f32
    %35 = math.powf %arg0, %arg1 : f32
    %36 = math.atan2 %arg0, %arg1 : f32
    %37 = math.clampf %arg0 to [%arg0, %arg1] : f32
    %38 = math.fma %arg0, %arg1, %arg0 : f32
    %39 = math.fpowi %arg0, %arg2 : f32, i8
    %sin, %cos = math.sincos %arg0 : f32
    return
  }
}

// -----
module {
  func.func @flags_and_containers(%arg0: vector<[4]xf16>, %arg1: tensor<?xf64>, %arg2: tensor<4xindex>) {
    %0 = math.exp %arg0 fastmath<fast> : vector<[4]xf16>
    %1 = math.powf %arg1, %arg1 fastmath<nnan,afn> {note} : tensor<?xf64>
    %2 = math.clampf %arg1 to [%arg1, %arg1] fastmath<ninf> : tensor<?xf64>
    %3 = math.fma %arg0, %arg0, %arg0 fastmath<contract> : vector<[4]xf16>
    %4 = math.fpowi %arg1, %arg2 fastmath<reassoc> : tensor<?xf64>, tensor<4xindex>
    %sin, %cos = math.sincos %arg0 fastmath<afn> : vector<[4]xf16>
    %5 = math.isnan %arg0 {fastmath = #arith.fastmath<ninf>} : vector<[4]xf16>
    return
  }
}

// -----
module {
  func.func @integers(%arg0: i32, %arg1: tensor<*xindex>) {
    %0 = math.absi %arg0 : i32
    %1 = math.ctlz %arg0 : i32
    %2 = math.cttz %arg0 : i32
    %3 = math.ctpop %arg0 : i32
    %4 = math.ipowi %arg1, %arg1 : tensor<*xindex>
    return
  }
}
