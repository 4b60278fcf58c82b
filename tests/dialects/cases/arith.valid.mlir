module {
  func.func @constants() {
    %c7_i32 = arith.constant 7 : i32
    %c7_i32_0 = arith.constant 7 : i32
    %c-1_i8 = arith.constant -1 : i8
    %c-3 = arith.constant -3 : index
    %c0_i0 = arith.constant 0 : i0
    %c36893488147419103232_i128 = arith.constant 36893488147419103232 : i128
    %true = arith.constant true
    %false = arith.constant false
    %cst = arith.constant {note} 1.500000e+00 : f16
    %cst_1 = arith.constant dense<[1, 2]> : tensor<2xi64>
    %cst_2 = arith.constant dense<1.000000e+00> : vector<[4]xf32>
    %cst_3 = arith.constant dense<3> : memref<2xi8>
    %cst_4 = arith.constant dense<200> : tensor<2xui8>
    %cst_5 = arith.constant sparse<1, 5> : tensor<4xi32>
    return
  }
}

// -----
module {
  func.func @integers(%arg0: i32, %arg1: i32, %arg2: vector<[2]xindex>, %arg3: tensor<*xi1>) {
    %0 = arith.addi %arg0, %arg1 : i32
    %1 = arith.subi %arg0, %arg1 : i32
    %2 = arith.muli %arg0, %arg1 : i32
    %3 = arith.divsi %arg0, %arg1 : i32
    %4 = arith.divui %arg0, %arg1 : i32
    %5 = arith.ceildivsi %arg0, %arg1 : i32
    %6 = arith.ceildivui %arg0, %arg1 : i32
    %7 = arith.floordivsi %arg0, %arg1 : i32
    %8 = arith.remsi %arg0, %arg1 : i32
    %9 = arith.remui %arg0, %arg1 : i32
    %10 = arith.maxsi %arg0, %arg1 : i32
    %11 = arith.maxui %arg0, %arg1 : i32
    %12 = arith.minsi %arg0, %arg1 : i32
    %13 = arith.minui %arg0, %arg1 : i32
    %14 = arith.andi %arg0, %arg1 : i32
    %15 = arith.ori %arg0, %arg1 : i32
    %16 = arith.xori %arg0, %arg1 : i32
    %17 = arith.shli %arg0, %arg1 : i32
    %18 = arith.shrsi %arg0, %arg1 : i32
    %19 = arith.shrui %arg0, %arg1 : i32
    %20 = arith.divsi %arg2, %arg2 exact : vector<[2]xindex>
    %21 = arith.divui %arg2, %arg2 exact : vector<[2]xindex>
    %22 = arith.shrsi %arg2, %arg2 exact : vector<[2]xindex>
    %23 = arith.shrui %arg2, %arg2 exact : vector<[2]xindex>
    %24 = arith.addi %arg0, %arg1 overflow<nsw> : i32
    %25 = arith.subi %arg0, %arg1 overflow<nuw> {note} : i32
    %26 = arith.shli %arg3, %arg3 overflow<nsw, nuw> : tensor<*xi1>
    %sum, %overflow = arith.addui_extended %arg0, %arg1 : i32, i1
    %sum_0, %overflow_1 = arith.addui_extended %arg2, %arg2 : vector<[2]xindex>, vector<[2]xi1>
    %low, %high = arith.mulsi_extended %arg0, %arg1 : i32
    %low_2, %high_3 = arith.mului_extended %arg2, %arg2 : vector<[2]xindex>
    return
  }
}

// -----
module {
  func.func @floats(%arg0: f32, %arg1: f32, %arg2: tensor<?xbf16, "sparse">) {
    %0 = arith.addf %arg0, %arg1 : f32
    %1 = arith.subf %arg0, %arg1 : f32
    %2 = arith.mulf %arg0, %arg1 : f32
    %3 = arith.divf %arg0, %arg1 : f32
    %4 = arith.remf %arg0, %arg1 : f32
    %5 = arith.maximumf %arg0, %arg1 : f32
    %6 = arith.minimumf %arg0, %arg1 : f32
    %7 = arith.maxnumf %arg0, %arg1 : f32
    %8 = arith.minnumf %arg0, %arg1 : f32
    %9 = arith.negf %arg0 : f32
    %10 = arith.negf %arg0 fastmath<fast> : f32
    %11 = arith.addf %arg2, %arg2 fastmath<reassoc,nnan,ninf,nsz,arcp,contract> : tensor<?xbf16, "sparse">
    %12 = arith.divf %arg0, %arg1 fastmath<afn> {note} : f32
    return
  }
}

// -----
module {
  func.func @comparisons(%arg0: index, %arg1: f64, %arg2: tensor<?xf32, "sparse">, %arg3: vector<2x[4]xi8>, %arg4: i1, %arg5: memref<2xf32>) {
    %0 = arith.cmpi eq, %arg0, %arg0 : index
    %1 = arith.cmpi ne, %arg0, %arg0 : index
    %2 = arith.cmpi slt, %arg0, %arg0 : index
    %3 = arith.cmpi sle, %arg0, %arg0 : index
    %4 = arith.cmpi sgt, %arg0, %arg0 : index
    %5 = arith.cmpi sge, %arg0, %arg0 : index
    %6 = arith.cmpi ult, %arg0, %arg0 : index
    %7 = arith.cmpi ule, %arg0, %arg0 : index
    %8 = arith.cmpi ugt, %arg0, %arg0 : index
    %9 = arith.cmpi uge, %arg0, %arg0 : index
    %10 = arith.cmpf false, %arg1, %arg1 : f64
    %11 = arith.cmpf oeq, %arg1, %arg1 : f64
    %12 = arith.cmpf ogt, %arg1, %arg1 : f64
    %13 = arith.cmpf oge, %arg1, %arg1 : f64
    %14 = arith.cmpf olt, %arg1, %arg1 : f64
    %15 = arith.cmpf ole, %arg1, %arg1 : f64
    %16 = arith.cmpf one, %arg1, %arg1 : f64
    %17 = arith.cmpf ord, %arg1, %arg1 : f64
    %18 = arith.cmpf ueq, %arg1, %arg1 : f64
    %19 = arith.cmpf ugt, %arg1, %arg1 : f64
    %20 = arith.cmpf uge, %arg1, %arg1 : f64
    %21 = arith.cmpf ult, %arg1, %arg1 : f64
    %22 = arith.cmpf ule, %arg1, %arg1 : f64
    %23 = arith.cmpf une, %arg1, %arg1 : f64
    %24 = arith.cmpf uno, %arg1, %arg1 : f64
    %25 = arith.cmpf true, %arg1, %arg1 : f64
    %26 = arith.cmpf olt, %arg2, %arg2 fastmath<nnan> : tensor<?xf32, "sparse">
    %27 = arith.cmpi eq, %arg3, %arg3 : vector<2x[4]xi8>
    %28 = arith.select %arg4, %arg1, %arg1 : f64
    %29 = arith.select %arg4, %arg5, %arg5 {note} : memref<2xf32>
    %30 = arith.select %arg4, %arg3, %arg3 : vector<2x[4]xi8>
    %31 = arith.select %27, %arg3, %arg3 : vector<2x[4]xi1>, vector<2x[4]xi8>
    %32 = arith.select %26, %arg2, %arg2 : tensor<?xi1, "sparse">, tensor<?xf32, "sparse">
    return
  }
}

// -----
module {
  func.func @casts(%arg0: i32, %arg1: f32, %arg2: f8E8M0FNU, %arg3: vector<[4]xf32>, %arg4: tensor<?xi8, "sparse">, %arg5: memref<?xi32>) {
    %0 = arith.extsi %arg0 : i32 to i64
    %1 = arith.extui %arg4 : tensor<?xi8, "sparse"> to tensor<?xi9, "sparse">
    %2 = arith.trunci %arg0 : i32 to i0
    %3 = arith.trunci %arg0 overflow<nsw, nuw> : i32 to i8
    %4 = arith.extf %arg1 : f32 to f64
    %5 = arith.extf %arg1 fastmath<none> : f32 to f80
    %6 = arith.truncf %arg1 : f32 to tf32
    %7 = arith.truncf %arg3 toward_zero fastmath<contract> : vector<[4]xf32> to vector<[4]xf16>
    %8 = arith.truncf %arg1 fastmath<fast> : f32 to bf16
    %9 = arith.scaling_extf %arg1, %arg2 : f32, f8E8M0FNU to f64
    %10 = arith.scaling_extf %arg3, %arg2 fastmath<nsz> : vector<[4]xf32>, f8E8M0FNU to vector<[4]xf64>
    %11 = arith.scaling_truncf %arg1, %arg2 : f32, f8E8M0FNU to f4E2M1FN
    %12 = arith.scaling_truncf %arg1, %arg2 to_nearest_even fastmath<nsz> : f32, f8E8M0FNU to f8E5M2
    %13 = arith.sitofp %arg0 : i32 to f16
    %14 = arith.uitofp %arg0 : i32 to f64
    %15 = arith.fptosi %arg1 : f32 to i1
    %16 = arith.fptoui %arg3 : vector<[4]xf32> to vector<[4]xi8>
    %17 = arith.index_cast %arg0 : i32 to index
    %18 = arith.index_castui %arg5 : memref<?xi32> to memref<4xindex>
    %19 = arith.bitcast %arg0 : i32 to f32
    %20 = arith.bitcast %arg5 : memref<?xi32> to memref<?xf32>
    return
  }
}
