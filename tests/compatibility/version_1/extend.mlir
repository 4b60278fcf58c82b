!grid = !extend.grid<4x?xi8>
module attributes {extend.a = #extend.residue<5> : i32, extend.b = #extend.checks<bounds, overflow>} {
  extend.routine private @outside(!grid {extend.x}) -> (i32 {extend.y = 1 : i64})
  extend.routine @main(%arg0: i32, %arg1: index, %arg2: memref<4x4xi32>, %arg3: !grid) attributes {extend.z} {
    %lit7 = literal 7 : i32
    %0 = pick %arg0 [0 to 8] : i32
    %1 = pick %arg0 [3] : i32 to i16
    store %arg0, %arg2[0, %arg1] : i32, memref<4x4xi32>
    %2 = invoke @outside(%arg3) : (!grid) -> i32
    sweep %arg4 below %arg1 with(%arg5 = %2, %arg6 = %lit7 : i32, i32) {
      "extend.leave"(%arg5) : (i32) -> ()
    }
    sweep %arg4 below %arg1 {
    }
    "extend.fork"(%arg0, %arg1)[^bb1, ^bb2] <{passed_sizes = array<i32: 2, 0>}> : (i32, index) -> ()
  ^bb1(%3: i32, %4: index):  // pred: ^bb0
    "extend.leave"() : () -> ()
  ^bb2:  // pred: ^bb0
    "extend.leave"() : () -> ()
  }
}
