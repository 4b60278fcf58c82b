module {
  func.func @cancelling(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i8, i8, i8) {
    %0 = arith.ori %arg0, %arg1 : i8
    return %arg0, %arg1, %arg1, %arg0, %arg0, %0 : i8, i8, i8, i8, i8, i8
  }
  func.func @constants_gather_and_flags_go(%arg0: i8, %arg1: i8) -> (i8, i8, i8, i8, i8) {
    %c44_i8 = arith.constant 44 : i8
    %c97_i8 = arith.constant 97 : i8
    %c-56_i8 = arith.constant -56 : i8
    %0 = arith.addi %arg0, %c-56_i8 : i8
    %1 = arith.subi %c97_i8, %arg0 : i8
    %2 = arith.addi %arg0, %c97_i8 : i8
    %3 = arith.muli %arg0, %c44_i8 : i8
    %4 = arith.subi %arg0, %arg1 : i8
    return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
  }
  func.func @comparisons(%arg0: i8, %arg1: i8, %arg2: i1) -> (i1, i1, i1, i1, i1) {
    %c3_i8 = arith.constant 3 : i8
    %0 = arith.cmpi uge, %arg0, %c3_i8 : i8
    %1 = arith.extui %arg0 : i8 to i16
    %2 = arith.extui %arg1 : i8 to i16
    %3 = arith.cmpi ult, %arg0, %arg1 : i8
    %4 = arith.cmpi slt, %1, %2 : i16
    %5 = arith.cmpi sge, %arg0, %arg1 : i8
    return %0, %3, %4, %5, %arg2 : i1, i1, i1, i1, i1
  }
  func.func @selects(%arg0: i8, %arg1: i8, %arg2: i8, %arg3: i1) -> (i8, i8, i8, i8, i8, vector<2xi8>) {
    %true = arith.constant true
    %cst = arith.constant dense<0> : vector<2xi8>
    %cst_0 = arith.constant dense<1> : vector<2xi8>
    %0 = arith.select %arg3, %arg1, %arg0 : i8
    %1 = arith.select %arg3, %arg1, %arg2 : i8
    %2 = arith.extui %arg3 : i1 to i8
    %3 = arith.xori %arg3, %true : i1
    %4 = arith.extui %3 : i1 to i8
    %5 = arith.select %arg3, %cst_0, %cst : vector<2xi8>
    return %0, %1, %2, %4, %arg1, %5 : i8, i8, i8, i8, i8, vector<2xi8>
  }
  func.func @widths(%arg0: i8) -> (i32, i32, i8, i4, i12, i8) {
    %0 = arith.extsi %arg0 : i8 to i16
    %1 = arith.extui %arg0 : i8 to i32
    %2 = arith.extui %0 : i16 to i32
    %3 = arith.trunci %arg0 : i8 to i4
    %4 = arith.extsi %arg0 : i8 to i12
    %5 = arith.extsi %3 : i4 to i8
    return %1, %2, %arg0, %3, %4, %5 : i32, i32, i8, i4, i12, i8
  }
  func.func @round_trips(%arg0: i32, %arg1: i64, %arg2: f16) -> (i32, i64, f16, f16, bf16) {
    %0 = arith.index_cast %arg1 : i64 to index
    %1 = arith.index_cast %0 : index to i64
    %2 = arith.bitcast %arg2 : f16 to bf16
    return %arg0, %1, %arg2, %arg2, %2 : i32, i64, f16, f16, bf16
  }
  func.func @negations(%arg0: f32, %arg1: f32) -> (f32, f32, f32) {
    %0 = arith.divf %arg0, %arg1 : f32
    %1 = arith.mulf %arg0, %arg1 fastmath<nnan> : f32
    return %arg0, %0, %1 : f32, f32, f32
  }
  module @values_in_a_circle {
    %c1_i8 = arith.constant 1 : i8
    %0 = arith.addi %1, %c1_i8 : i8
    %1 = arith.addi %0, %c1_i8 : i8
    %2 = arith.addi %1, %c1_i8 : i8
    "test.use"(%2) : (i8) -> ()
  }
}

