module {
  func.func private @scene(!shade.group<"root", [link<group<"root">>, i8]>)
  func.func @glow(%arg0: tensor<2x2xi8>) -> tensor<2x2xi8> {
    %0 = shade.lighten %arg0 over %arg0 : tensor<2x2xi8>
    %1 = shade.lighten %0 over %arg0 : tensor<2x2xi8>
    return %1 : tensor<2x2xi8>
  }
  func.func @soften(%arg0: tensor<4x4xi8>, %arg1: index, %arg2: index) -> (i8, index) {
    %0 = shade.blur exact %arg0 3 by 5 passes 2 : tensor<4x4xi8>
    %1 = shade.blur fast %0 1 by 1 edge wrap : tensor<4x4xi8>
    %2 = shade.blur fast %1 2 by 2 : tensor<4x4xi8>
    %3 = shade.square %2 : tensor<4x4xi8>
    %4 = shade.pixel %3[%arg1 + 1, symbol(%arg2)] : tensor<4x4xi8>
    %5 = shade.darken %4 over %4 : i8
    %warm = shade.palette [0 -> %4 : i8, 128 -> %5 : i8]
    return %5, %warm : i8, index
  }
}

