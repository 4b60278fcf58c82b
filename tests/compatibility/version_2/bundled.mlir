#di_file = #llvm.di_file<"a.c" in "/">
#loc3 = loc("<stdin>":3:18)
#loc4 = loc("<stdin>":3:39)
#loc12 = loc("<stdin>":10:6)
module {
  llvm.func @list(!llvm.struct<"node", (i32, ptr)>) attributes {source = #di_file} loc(#loc1)
  func.func @layer(%arg0: tensor<2x3xf32> loc("<stdin>":3:18), %arg1: tensor<2x!quant.uniform<i8:f32, 5.000000e-01:3>> loc("<stdin>":3:39)) -> tensor<2x2xf32> {
    %cst = stablehlo.constant dense_resource<weights> : tensor<3x2xf32> loc(#loc5)
    %0 = stablehlo.dot_general %arg0, %cst, contracting_dims = [1] x [0] : (tensor<2x3xf32>, tensor<3x2xf32>) -> tensor<2x2xf32> loc(#loc14)
    %cst_0 = arith.constant dense<[[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]]> : tensor<2x2xf32> loc(#loc8)
    %1 = linalg.add ins(%0, %cst_0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%0 : tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc9)
    %true = arith.constant true loc(#loc10)
    cf.cond_br %true, ^bb1(%0 : tensor<2x2xf32>), ^bb1(%1 : tensor<2x2xf32>) loc(#loc11)
  ^bb1(%2: tensor<2x2xf32> loc("<stdin>":10:6)):  // 2 preds: ^bb0, ^bb0
    return %2 : tensor<2x2xf32> loc(#loc13)
  } loc(#loc2)
} loc(#loc)
#loc = loc("<stdin>":0:0)
#loc1 = loc("<stdin>":2:1)
#loc2 = loc("<stdin>":3:1)
#loc5 = loc("<stdin>":4:8)
#loc6 = loc("dot")
#loc7 = loc("model.py":3:7)
#loc8 = loc("<stdin>":6:11)
#loc9 = loc("<stdin>":7:8)
#loc10 = loc("<stdin>":8:11)
#loc11 = loc("<stdin>":9:3)
#loc13 = loc("<stdin>":11:3)
#loc14 = loc(callsite(#loc6 at #loc7))

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F0000004000004040000080400000A0400000C040"
    }
  }
#-}

