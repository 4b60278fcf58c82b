#loc2 = loc("argument")
#loc3 = loc("<stdin>":3:33)
#loc7 = loc("<stdin>":8:7)
module {
  "x.outer"() ({
  ^bb0(%arg0: i32 loc("argument"), %arg1: i32 loc("<stdin>":3:33)):
    %2:3 = "x.three"(%arg0) : (i32) -> (i32, i32, f32) loc(#loc4)
    "x.branch"(%2#0, %2#1, %2#2)[^bb2, ^bb1, ^bb2] : (i32, i32, f32) -> () loc(#loc5)
  ^bb1:  // pred: ^bb0
    "x.branch"()[^bb2] : () -> () loc(#loc6)
  ^bb2(%3: i32 loc("<stdin>":8:7)):  // 3 preds: ^bb0, ^bb0, ^bb1
    %4 = "x.nest"(%3) ({
      %5 = "x.make"() : () -> i1 loc(#loc9)
    }, {
      %5 = "x.make"() : () -> i1 loc(#loc10)
    }) : (i32) -> (() -> ()) loc(#loc8)
  ^bb3:  // no predecessors
    "x.stop"() : () -> () loc(#loc11)
  }, {
  }, {
  ^bb0:
  }) : () -> () loc(#loc1)
  "x.use"(%0#1, %0#0, %0#1) : (i8, i1, i8) -> () loc(#loc12)
  %0:2 = "x.two"() : () -> (i1, i8) loc(#loc13)
  %1 = "x.make"() : () -> i1 loc(#loc14)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("<stdin>":2:1)
#loc4 = loc("<stdin>":4:20)
#loc5 = loc("<stdin>":5:3)
#loc6 = loc(unknown)
#loc8 = loc("<stdin>":9:8)
#loc9 = loc("<stdin>":10:14)
#loc10 = loc("<stdin>":12:14)
#loc11 = loc("<stdin>":15:3)
#loc12 = loc("<stdin>":17:1)
#loc13 = loc("<stdin>":18:12)
#loc14 = loc("<stdin>":19:16)

// -----
!tuple = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i2>
#loc3 = loc("file":1:1)
#map = affine_map<() -> (1)>
#map1 = affine_map<(d0) -> (d0 + 1)>
#map2 = affine_map<() -> (2)>
#map3 = affine_map<(d0) -> (d0)>
#set = affine_set<(d0) : (d0 >= 0)>
#distinct = distinct[0]<#map2>
#loc4 = loc("name"(#loc3))
module {
  %0 = "x.a"() <{only_here = affine_map<() -> (9)>, shared = #map3}> ({
    %1 = "x.b"() {inner = #map, set = #set} : () -> !tuple loc(#loc2)
  }) {deep = [#distinct, distinct[1]<>], place = #loc4, z = #map3} : () -> memref<4xi1, #map1> loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":20:9)
#loc1 = loc("<stdin>":24:1)
#loc2 = loc("<stdin>":25:3)

// -----
#loc1 = loc("a":1:2)
#loc2 = loc("late")
#loc3 = loc("caller")
#loc9 = loc(callsite(#loc1 at #loc3))
module {
  "x.a"() ({
  ^bb0(%arg0: i1 loc("late"), %arg1: i1 loc(callsite(#loc1 at #loc3))):
    "x.b"() : () -> () loc(#loc2)
    "x.c"() : () -> () loc(#loc10)
    "x.d"() : () -> () loc(#loc1)
    "x.e"() : () -> () loc(#loc8)
  }) : () -> () loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":31:9)
#loc4 = loc("a")
#loc5 = loc("b":1:2 to :5)
#loc6 = loc("c":1:2 to 3:4)
#loc7 = loc("d":7:0)
#loc8 = loc("only after")
#loc10 = loc(fused<"why">[#loc4, #loc5, #loc6, #loc7])

// -----
module {
  "x.a"() <42 : i64> {a = !x.plain, b = !x.with<[1, (2)], "a > b", c -> d>, c = #x<y-z<1>>, d = #x<"text">, e = #x<a.b<c> d>, f = #x.typed : i32, g = #x<>, h = #x.untyped} : () -> () loc(#loc1)
  "x.b"() <{}> : () -> () loc(#loc2)
  "no_dot"() {Z, _z, "needs quotes" = 1 : i64, "q\22\\\0A\09\FF", "\C3\A9" = 2 : i64} : () -> () loc(#loc3)
  "odd\22name.\C3\A9"() {to = @"a b"::@c} : () -> () loc(#loc4)
} loc(#loc)
#loc = loc("<stdin>":42:9)
#loc1 = loc("<stdin>":44:1)
#loc2 = loc("<stdin>":48:1)
#loc3 = loc("<stdin>":49:1)
#loc4 = loc("<stdin>":50:1)

// -----
module {
  %0 = "x.a"() : () -> !x.t loc(#loc1)
  %1 = "x.a"() : () -> !x.t<i1> loc(#loc2)
  %2 = "x.a"() : () -> !x<t-u> loc(#loc3)
  %3 = "x.a"() : () -> tuple<i1> loc(#loc4)
  %4 = "x.a"() : () -> tuple<i2> loc(#loc5)
  %5 = "x.a"() : () -> tuple<!x.s<">">, () -> i1> loc(#loc6)
  %6 = "x.a"() : () -> tuple<!x.s<">">, () -> i2> loc(#loc7)
  "x.a"() {s = "}", t = 1 : i64} : () -> () loc(#loc8)
  "x.a"() {s = "}", t = 2 : i64} : () -> () loc(#loc9)
  "x.a"() <{s = "}", t = 1 : i64}> : () -> () loc(#loc10)
  "x.a"() <{s = "}", t = 2 : i64}> : () -> () loc(#loc11)
  "x.b"() : () -> () loc(#loc12)
} loc(#loc)
#loc = loc("<stdin>":51:9)
#loc1 = loc("<stdin>":53:1)
#loc2 = loc("<stdin>":54:1)
#loc3 = loc("<stdin>":55:1)
#loc4 = loc("<stdin>":56:1)
#loc5 = loc("<stdin>":57:1)
#loc6 = loc("<stdin>":59:1)
#loc7 = loc("<stdin>":60:1)
#loc8 = loc("<stdin>":61:1)
#loc9 = loc("<stdin>":62:1)
#loc10 = loc("<stdin>":63:1)
#loc11 = loc("<stdin>":64:1)
#loc12 = loc("<stdin>":64:39)

// -----
module @outer attributes {x.note} {
  module {
    "x.a"() ({
      builtin.module {
      } loc(#loc3)
    }) : () -> () loc(#loc2)
  } loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":67:1)
#loc1 = loc("<stdin>":68:3)
#loc2 = loc("<stdin>":69:5)
#loc3 = loc("<stdin>":70:7)

// -----
module {
  "x.a"() {blob = dense_resource<bytes> : tensor<2xi8>} : () -> () loc(#loc1)
} loc(#loc)
#loc = loc("<stdin>":74:9)
#loc1 = loc("<stdin>":75:1)

{-#
  dialect_resources: {
    builtin: {
      bytes: "0x010000000102"
    }
  }
#-}

// -----
module {
} loc(#loc)
#loc = loc("<stdin>":77:9)

