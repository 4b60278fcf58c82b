module {
  func.func @branches(%arg0: i1, %arg1: i32, %arg2: f32) {
    cf.assert %arg0, "must \22hold\22" {note}
    cf.br ^bb1
  ^bb1:  // 2 preds: ^bb0, ^bb2
    cf.br ^bb2(%arg1, %arg2 : i32, f32) {note}
  ^bb2(%0: i32, %1: f32):  // 2 preds: ^bb1, ^bb3
    cf.cond_br %arg0, ^bb1, ^bb3
  ^bb3:  // pred: ^bb2
    cf.cond_br %arg0 weights([0, 9]), ^bb2(%arg1, %1 : i32, f32), ^bb4(%0 : i32) {note}
  ^bb4(%2: i32):  // pred: ^bb3
    return
  }
}

// -----
module {
  func.func @switches(%arg0: i32, %arg1: f32, %arg2: i1, %arg3: ui8, %arg4: i64) {
    cf.switch %arg0 : i32, [
      default: ^bb1]
  ^bb1:  // 6 preds: ^bb0, ^bb1, ^bb2, ^bb2, ^bb3, ^bb4
    cf.switch %arg0 : i32, [
      default: ^bb2(%arg0, %arg1 : i32, f32),
      7: ^bb1,
      4294967295: ^bb2(%arg0, %arg1 : i32, f32),
      7: ^bb3
    ] {note}
  ^bb2(%0: i32, %1: f32):  // 2 preds: ^bb1, ^bb1
    cf.switch %arg2 : i1, [
      default: ^bb1,
      1: ^bb3,
      0: ^bb1
    ]
  ^bb3:  // 3 preds: ^bb1, ^bb2, ^bb3
    cf.switch %arg3 : ui8, [
      default: ^bb1,
      200: ^bb3,
      200: ^bb4
    ]
  ^bb4:  // pred: ^bb3
    cf.switch %arg4 : i64, [
      default: ^bb1,
      9223372036854775807: ^bb5
    ]
  ^bb5:  // pred: ^bb4
    return
  }
}
