// Names of values and blocks, forward references and predecessors.
"x.outer"() ({
^start(%a: i32 loc("argument"), %b: i32):
  %pair:2, %last = "x.three"(%a) : (i32) -> (i32, i32, f32)
  "x.branch"(%pair#0, %pair #1, %last)[^join, ^side, ^join] : (i32, i32, f32) -> ()
^side():
  "x.branch"()[^join] : () -> () loc(unknown)
^join(%z: i32):
  %f = "x.nest"(%z) ({
    %inner = "x.make"() : () -> i1
  }, {
    %inner = "x.make"() : () -> i1
  }) : (i32) -> (() -> ())
^dead:
  "x.stop"() : () -> ()
}, {}, {^empty:}) : () -> ()
"x.use"(%later#1, %later, %later#01) : (i8, i1, i8) -> ()
%later:2 = "x.two"() : () -> (i1, i8)
%$odd-name.1 = "x.make"() : () -> i1
// -----
// Aliases: by depth, types first, then by name. One that is unused goes.
#unused = affine_map<(d0) -> (d0 * 7)>
!wide = tuple<i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i2>
"x.a"() <{only_here = affine_map<() -> (9)>, shared = affine_map<(d0) -> (d0)>}> ({
  "x.b"() {set = affine_set<(d0) : (d0 >= 0)>, inner = affine_map<() -> (1)>} : () -> !wide
}) {
  z = affine_map<(d0) -> (d0)>,
  deep = [distinct[7]<affine_map<() -> (2)>>, distinct[3]<>],
  place = loc("name"("file":1:1))
} : () -> memref<4xi1, affine_map<(d0) -> (d0 + 1)>>
// -----
// Locations, and aliases of them that come before and after their use.
#early = loc("a":1:2)
"x.a"() ({
^bb0(%x: i1 loc(#late), %y: i1 loc(callsite(#early at "caller"))):
  "x.b"() : () -> () loc(#late)
  "x.c"() : () -> () loc(fused<"why">["a", "a", unknown, "b":1:2 to :5, "c":1:2 to 3:4, "d":7])
  "x.d"() : () -> () loc(fused[#early])
  "x.e"() : () -> () loc("only after")
}) : () -> () loc(#early)
#late = loc("late")
// -----
// Unregistered things pass through whole, in the pretty form where that fits.
"x.a"() <42> {
  a = !x<plain>, b = !x.with<[1, (2)], "a > b", c -> d>, c = #x.y-z<1>, d = #x<"text">,
  e = #x<a.b<c> d>, f = #x.typed : i32, g = #x<>, h = #x.untyped : none
} : () -> ()
"x.b"() <{}> : () -> ()
"no_dot"() {"needs quotes" = 1, "é" = 2, Z, _z, "q\"\\\n\t\FF"} : () -> ()
"odd\22name.é"() {to = @"a b"::@c} : () -> ()
// -----
// The same spelling can start different things.
"x.a"() : () -> !x.t
"x.a"() : () -> !x.t<i1>
"x.a"() : () -> !x.t-u
"x.a"() : () -> tuple<i1>
"x.a"() : () -> tuple
  <i2>
"x.a"() : () -> tuple<!x.s<">">, () -> i1>
"x.a"() : () -> tuple<!x.s<">">, () -> i2>
"x.a"() {s = "}", t = 1} : () -> ()
"x.a"() {s = "}", t = 2} : () -> ()
"x.a"() <{s = "}", t = 1}> : () -> () // a comment
"x.a"() <{s = "}", t = 2}> : () -> () "x.b"() : () -> ()
// -----
// A lone module is not wrapped again.
builtin.module @outer attributes {x.note} {
  module {
    "x.a"() ({
      module {}
    }) : () -> ()
  }
}
// -----
"x.a"() {blob = dense_resource<bytes> : tensor<2xi8>} : () -> ()
{-# dialect_resources: {builtin: {bytes: "0x010000000102", unused: "0x0100000003"}} #-}
// -----
