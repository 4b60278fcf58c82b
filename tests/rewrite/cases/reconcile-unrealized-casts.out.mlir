module {
  func.func @casts(%arg0: i32, %arg1: i64) {
    %0 = builtin.unrealized_conversion_cast %arg1 : i64 to f64
    %1:2 = builtin.unrealized_conversion_cast %arg1 : i64 to i32, i32
    %2 = builtin.unrealized_conversion_cast %1#1, %1#0 : i32, i32 to i64
    %3 = builtin.unrealized_conversion_cast to i8
    "my.use"(%arg0, %arg0, %0, %arg1) : (i32, i32, f64, i64) -> ()
    "my.use"(%arg0, %arg1, %2, %3) : (i32, i64, i64, i8) -> ()
    return
  }
}

// -----
module {
  func.func @twice(%arg0: i32, %arg1: i64) {
    "my.use"(%arg0, %arg1) : (i32, i64) -> ()
    return
  }
}

