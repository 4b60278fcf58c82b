func.func private @scene(!shade.layer<"root", [link<layer<"root">>, i8]>)
func.func @glow(%image: tensor<2x2xi8>) -> tensor<2x2xi8> {
  %0 = shade.twice %image : tensor<2x2xi8>
  %1 = shade.add %0 over %image : tensor<2x2xi8>
  return %1 : tensor<2x2xi8>
}
func.func @soften(%image: tensor<4x4xi8>, %i: index, %n: index) -> (i8, index) {
  %0 = "shade.blur"(%image) <{extent = #shade.window<3, 5>, is_exact = true, passes = 2}> : (tensor<4x4xi8>) -> tensor<4x4xi8>
  %1 = shade.blur fast %0 1 by 1 edge wrap : tensor<4x4xi8>
  %2 = shade.blur fast %1 2 by 2 edge stop : tensor<4x4xi8>
  %3 = shade.square %2 : tensor<4x4xi8>
  %4 = shade.pixel %3[%i + 1, symbol(%n)] : tensor<4x4xi8>
  %5 = shade.darken %4 over %4 : i8
  %warm = shade.palette [0 -> %4 : i8, 128 -> %5 : i8]
  return %5, %warm : i8, index
}
