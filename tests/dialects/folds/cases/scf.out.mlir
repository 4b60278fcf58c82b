module {
  func.func @known(%arg0: i8, %arg1: i8) -> (i8, i8, i8) {
    %0 = "test.else"() : () -> i8
    scf.execute_region no_inline {
      "test.stays"() : () -> ()
      scf.yield
    }
    return %0, %arg1, %arg0 : i8, i8, i8
  }
  func.func @results(%arg0: i1, %arg1: i8, %arg2: i8) -> (i8, i8) {
    %0 = arith.select %arg0, %arg2, %arg1 : i8
    scf.if %arg0 {
      %1 = "test.work"() : () -> i8
    }
    return %0, %arg1 : i8, i8
  }
  func.func @one_condition(%arg0: i1) {
    scf.if %arg0 {
      "test.a"() : () -> ()
      "test.b"() : () -> ()
    } else {
      "test.c"() : () -> ()
    }
    return
  }
  func.func @short_loops(%arg0: i8, %arg1: i8, %arg2: index) -> (i8, i8, i8, i8) {
    %c1_i8 = arith.constant 1 : i8
    %c-1_i8 = arith.constant -1 : i8
    %0 = scf.for unsigned %arg3 = %c1_i8 to %c-1_i8 step %c1_i8 iter_args(%arg4 = %arg0) -> (i8)  : i8 {
      scf.yield %arg3 : i8
    }
    %1 = arith.addi %arg0, %c1_i8 : i8
    return %arg0, %0, %1, %arg1 : i8, i8, i8, i8
  }
  func.func @carried(%arg0: i8, %arg1: i8) -> (i8, i8) {
    %0 = scf.for %arg2 = %arg0 to %arg1 step %arg1 iter_args(%arg3 = %arg1) -> (i8)  : i8 {
      %1 = arith.addi %arg0, %arg3 : i8
      scf.yield %1 : i8
    }
    return %arg0, %0 : i8, i8
  }
  func.func @never_repeats(%arg0: i8) -> i8 {
    %0 = "test.once"(%arg0) : (i8) -> i8
    return %0 : i8
  }
}

