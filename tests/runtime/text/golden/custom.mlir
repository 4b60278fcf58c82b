module {
  "x.outer"() ({
  ^bb0(%arg0: i32, %arg1: i32):
    %2:3 = "x.three"(%arg0) : (i32) -> (i32, i32, f32)
    "x.branch"(%2#0, %2#1, %2#2)[^bb2, ^bb1, ^bb2] : (i32, i32, f32) -> ()
  ^bb1:  // pred: ^bb0
    "x.branch"()[^bb2] : () -> ()
  ^bb2(%3: i32):  // 3 preds: ^bb0, ^bb0, ^bb1
    %4 = "x.nest"(%3) ({
      %5 = "x.make"() : () -> i1
    }, {
      %5 = "x.make"() : () -> i1
    }) : (i32) -> (() -> ())
  ^bb3:  // no predecessors
    "x.stop"() : () -> ()
  }, {
  }, {
  ^bb0:
  }) : () -> ()
  "x.use"(%0#1, %0#0, %0#1) : (i8, i1, i8) -> ()
  %0:2 = "x.two"() : () -> (i1, i8)
  %1 = "x.make"() : () -> i1
}

// -----
!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i2>
#loc = loc("file":1:1)
#map = affine_map<() -> (1)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#map2 = affine_map<() -> (2)>
#map3 = affine_map<(d0) -> (d0)>
#set = affine_set<(d0) : (d0 >= 0)>
#distinct = distinct[0]<#map2>
#loc1 = loc("name"(#loc))
module {
  %0 = "x.a"() <{only_here = affine_map<() -> (9)>, shared = #map3}> ({
    %1 = "x.b"() {inner = #map, set = #set} : () -> !tuple
  }) {deep = [#distinct, distinct[1]<>], place = #loc1, z = #map3} : () -> memref<4xi1, #map1>
}

// -----
module {
  "x.a"() ({
  ^bb0(%arg0: i1, %arg1: i1):
    "x.b"() : () -> ()
    "x.c"() : () -> ()
    "x.d"() : () -> ()
    "x.e"() : () -> ()
  }) : () -> ()
}

// -----
module {
  "x.a"() <42 : i64> {a = !x.plain, b = !x.with<[1, (2)], "a > b", c -> d>, c = #x<y-z<1>>, d = #x<"text">, e = #x<a.b<c> d>, f = #x.typed : i32, g = #x<>, h = #x.untyped} : () -> ()
  "x.b"() <{}> : () -> ()
  "no_dot"() {Z, _z, "needs quotes" = 1 : i64, "q\22\\\0A\09\FF", "\C3\A9" = 2 : i64} : () -> ()
  "odd\22name.\C3\A9"() {to = @"a b"::@c} : () -> ()
}

// -----
module {
  %0 = "x.a"() : () -> !x.t
  %1 = "x.a"() : () -> !x.t<i1>
  %2 = "x.a"() : () -> !x<t-u>
  %3 = "x.a"() : () -> tuple<i1>
  %4 = "x.a"() : () -> tuple<i2>
  %5 = "x.a"() : () -> tuple<!x.s<">">, () -> i1>
  %6 = "x.a"() : () -> tuple<!x.s<">">, () -> i2>
  "x.a"() {s = "}", t = 1 : i64} : () -> ()
  "x.a"() {s = "}", t = 2 : i64} : () -> ()
  "x.a"() <{s = "}", t = 1 : i64}> : () -> ()
  "x.a"() <{s = "}", t = 2 : i64}> : () -> ()
  "x.b"() : () -> ()
}

// -----
module @outer attributes {x.note} {
  module {
    "x.a"() ({
      builtin.module {
      }
    }) : () -> ()
  }
}

// -----
module {
  "x.a"() {blob = dense_resource<bytes> : tensor<2xi8>} : () -> ()
}

{-#
  dialect_resources: {
    builtin: {
      bytes: "0x010000000102"
    }
  }
#-}

// -----
module {
}

