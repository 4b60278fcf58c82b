module {
  "x.outer"() ({
  ^bb0(%arg0: i32 loc("argument"), %arg1: i32 loc("<stdin>":3:33)):
    %2:3 = "x.three"(%arg0) : (i32) -> (i32, i32, f32) loc("<stdin>":4:20)
    "x.branch"(%2#0, %2#1, %2#2)[^bb2, ^bb1, ^bb2] : (i32, i32, f32) -> () loc("<stdin>":5:3)
  ^bb1:  // pred: ^bb0
    "x.branch"()[^bb2] : () -> () loc(unknown)
  ^bb2(%3: i32 loc("<stdin>":8:7)):  // 3 preds: ^bb0, ^bb0, ^bb1
    %4 = "x.nest"(%3) ({
      %5 = "x.make"() : () -> i1 loc("<stdin>":10:14)
    }, {
      %5 = "x.make"() : () -> i1 loc("<stdin>":12:14)
    }) : (i32) -> (() -> ()) loc("<stdin>":9:8)
  ^bb3:  // no predecessors
    "x.stop"() : () -> () loc("<stdin>":15:3)
  }, {
  }, {
  ^bb0:
  }) : () -> () loc("<stdin>":2:1)
  "x.use"(%0#1, %0#0, %0#1) : (i8, i1, i8) -> () loc("<stdin>":17:1)
  %0:2 = "x.two"() : () -> (i1, i8) loc("<stdin>":18:12)
  %1 = "x.make"() : () -> i1 loc("<stdin>":19:16)
} loc("<stdin>":0:0)
// -----
module {
  %0 = "x.a"() <{only_here = affine_map<() -> (9)>, shared = affine_map<(d0) -> (d0)>}> ({
    %1 = "x.b"() {inner = affine_map<() -> (1)>, set = affine_set<(d0) : (d0 >= 0)>} : () -> tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i2> loc("<stdin>":25:3)
  }) {deep = [distinct[0]<affine_map<() -> (2)>>, distinct[1]<>], place = loc("name"("file":1:1)), z = affine_map<(d0) -> (d0)>} : () -> memref<4xi1, affine_map<(d0) -> (d0 + 1)>> loc("<stdin>":24:1)
} loc("<stdin>":20:9)
// -----
module {
  "x.a"() ({
  ^bb0(%arg0: i1 loc("late"), %arg1: i1 loc(callsite("a":1:2 at "caller"))):
    "x.b"() : () -> () loc("late")
    "x.c"() : () -> () loc(fused<"why">["a", "b":1:2 to :5, "c":1:2 to 3:4, "d":7:0])
    "x.d"() : () -> () loc("a":1:2)
    "x.e"() : () -> () loc("only after")
  }) : () -> () loc("a":1:2)
} loc("<stdin>":31:9)
// -----
module {
  "x.a"() <42 : i64> {a = !x.plain, b = !x.with<[1, (2)], "a > b", c -> d>, c = #x<y-z<1>>, d = #x<"text">, e = #x<a.b<c> d>, f = #x.typed : i32, g = #x<>, h = #x.untyped} : () -> () loc("<stdin>":44:1)
  "x.b"() <{}> : () -> () loc("<stdin>":48:1)
  "no_dot"() {Z, _z, "needs quotes" = 1 : i64, "q\22\\\0A\09\FF", "\C3\A9" = 2 : i64} : () -> () loc("<stdin>":49:1)
  "odd\22name.\C3\A9"() {to = @"a b"::@c} : () -> () loc("<stdin>":50:1)
} loc("<stdin>":42:9)
// -----
module {
  %0 = "x.a"() : () -> !x.t loc("<stdin>":53:1)
  %1 = "x.a"() : () -> !x.t<i1> loc("<stdin>":54:1)
  %2 = "x.a"() : () -> !x<t-u> loc("<stdin>":55:1)
  %3 = "x.a"() : () -> tuple<i1> loc("<stdin>":56:1)
  %4 = "x.a"() : () -> tuple<i2> loc("<stdin>":57:1)
  %5 = "x.a"() : () -> tuple<!x.s<">">, () -> i1> loc("<stdin>":59:1)
  %6 = "x.a"() : () -> tuple<!x.s<">">, () -> i2> loc("<stdin>":60:1)
  "x.a"() {s = "}", t = 1 : i64} : () -> () loc("<stdin>":61:1)
  "x.a"() {s = "}", t = 2 : i64} : () -> () loc("<stdin>":62:1)
  "x.a"() <{s = "}", t = 1 : i64}> : () -> () loc("<stdin>":63:1)
  "x.a"() <{s = "}", t = 2 : i64}> : () -> () loc("<stdin>":64:1)
  "x.b"() : () -> () loc("<stdin>":64:39)
} loc("<stdin>":51:9)
// -----
module @outer attributes {x.note} {
  module {
    "x.a"() ({
      builtin.module {
      } loc("<stdin>":70:7)
    }) : () -> () loc("<stdin>":69:5)
  } loc("<stdin>":68:3)
} loc("<stdin>":67:1)
// -----
module {
  "x.a"() {blob = dense_resource<bytes> : tensor<2xi8>} : () -> () loc("<stdin>":75:1)
} loc("<stdin>":74:9)
// -----
module {
} loc("<stdin>":77:9)
