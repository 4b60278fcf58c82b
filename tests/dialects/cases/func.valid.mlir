// Declarations
module {
  func.func private @a()
  func.func nested @"b c"(i32 {x.a}, f32) -> (i1 {x.b = 1 : i64}, f32) attributes {note}
  func.func private @c(() -> ()) -> (() -> i1)
}
// -----
// Definitions
module {
  func.func @a(%arg0: i32 {x.a}, %arg1: f32) -> (i32, f32) attributes {no_inline} {
    return {note} %arg0, %arg1 : i32, f32
  }
  func.func public @b() -> (i1 {x.b}) {
    "x.br"()[^bb1] : () -> ()
  ^bb1:  // pred: ^bb0
    "x.trap"() : () -> ()
  }
  func.func private @c() {
    "x.region"() ({
      func.call @c() : () -> ()
    }, {
    }) : () -> ()
    return
  }
}
// -----
// Calls
module {
  func.func @a(%arg0: i32) -> (i32, i32) {
    %0:2 = call @a(%arg0) : (i32) -> (i32, i32)
    %1:2 = call @a(%arg0) {arg_attrs = [{x.a}], no_inline, res_attrs = [{}, {b}]} : (i32) -> (i32, i32)
    %f = constant @a : (i32) -> (i32, i32)
    %f_0 = constant {note} @b : () -> ()
    %2:2 = call_indirect %f(%arg0) {note} : (i32) -> (i32, i32)
    call_indirect %f_0() : () -> ()
    return %0#0, %2#1 : i32, i32
  }
  func.func private @b()
}
