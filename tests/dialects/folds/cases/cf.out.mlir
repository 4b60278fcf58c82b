module {
  func.func @known(%arg0: i8, %arg1: i8) -> i8 {
    return %arg0 : i8
  }
  func.func @tested_before(%arg0: i1) {
    cf.cond_br %arg0 weights([9, 1]), ^bb1, ^bb2
  ^bb1:  // pred: ^bb0
    "test.yes"() : () -> ()
    return
  ^bb2:  // pred: ^bb0
    "test.no"() : () -> ()
    return
  }
  func.func @forwarding(%arg0: i1, %arg1: i8, %arg2: i8) -> i8 {
    %0 = arith.select %arg0, %arg1, %arg2 : i8
    return %0 : i8
  }
  func.func @default_cases(%arg0: i8) -> i8 {
    cf.switch %arg0 : i8, [
      default: ^bb2,
      2: ^bb1
    ]
  ^bb1:  // pred: ^bb0
    "test.two"() : () -> ()
    cf.br ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    return %arg0 : i8
  }
  func.func @endless() {
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb1
    cf.br ^bb1
  }
  func.func @loop_that_is_never_entered(%arg0: index) {
    return
  }
}

