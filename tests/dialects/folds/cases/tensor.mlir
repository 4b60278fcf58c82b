func.func @sizes(%t: tensor<4x?xf32>, %n: index) -> (index, index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  %vague = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %0 = tensor.rank %vague : tensor<*xf32>
  %1 = tensor.dim %vague, %c0 : tensor<*xf32>
  %e = tensor.empty(%c9, %n) : tensor<?x?xf32>
  %2 = tensor.dim %e, %c0 : tensor<?x?xf32>
  %3 = tensor.dim %e, %c1 : tensor<?x?xf32>
  %stays = tensor.dim %t, %c9 : tensor<4x?xf32>
  return %0, %1, %2, %3, %stays : index, index, index, index, index
}
func.func @casts(%t: tensor<4xf32>, %u: tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
  %a = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %0 = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  %b = tensor.cast %u : tensor<?xf32> to tensor<4xf32>
  %stays = tensor.cast %b : tensor<4xf32> to tensor<?xf32>
  return %0, %stays : tensor<4xf32>, tensor<?xf32>
}
func.func @elements(%x: i8, %y: i8, %i: index) -> (i8, i8, i8, i8, i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %table = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi8>
  %0 = tensor.extract %table[%c1, %c2] : tensor<2x3xi8>
  %stays = tensor.extract %table[%c2, %c1] : tensor<2x3xi8>
  %pair = tensor.from_elements %x, %y : tensor<2xi8>
  %1 = tensor.extract %pair[%c1] : tensor<2xi8>
  %all = tensor.splat %x : tensor<9xi8>
  %2 = tensor.extract %all[%i] : tensor<9xi8>
  %new = tensor.insert %y into %all[%i] : tensor<9xi8>
  %3 = tensor.extract %new[%i] : tensor<9xi8>
  return %0, %stays, %1, %2, %3 : i8, i8, i8, i8, i8
}
func.func @constants(%shape: tensor<2xindex>) -> (tensor<2xi8>, tensor<1x2xi8>, tensor<2x1xi8>) {
  %a = arith.constant 1 : i8
  %b = arith.constant 2 : i8
  %all = tensor.splat %a : tensor<9xi8>
  %0 = tensor.extract_slice %all[3] [2] [1] : tensor<9xi8> to tensor<2xi8>
  %pair = tensor.from_elements %a, %b : tensor<2xi8>
  %1 = tensor.expand_shape %pair [[0, 1]] output_shape [1, 2] : tensor<2xi8> into tensor<1x2xi8>
  %2 = tensor.reshape %pair(%shape) : (tensor<2xi8>, tensor<2xindex>) -> tensor<2x1xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<1x2xi8>, tensor<2x1xi8>
}
func.func @slices_that_go(%t: tensor<8xi8>, %u: tensor<8xi8>, %s: tensor<2xi8>, %i: index) {
  %0 = tensor.extract_slice %t[0] [8] [1] : tensor<8xi8> to tensor<8xi8>
  %1 = tensor.insert_slice %u into %t[0] [8] [1] : tensor<8xi8> into tensor<8xi8>
  %a = tensor.insert_slice %s into %t[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %2 = tensor.extract_slice %a[%i] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %b = tensor.extract_slice %t[%i] [2] [1] : tensor<8xi8> to tensor<2xi8>
  %3 = tensor.insert_slice %b into %t[%i] [2] [1] : tensor<2xi8> into tensor<8xi8>
  %4 = tensor.concat dim(0) %u : (tensor<8xi8>) -> tensor<8xi8>
  "test.use"(%0, %1, %2, %3, %4)
    : (tensor<8xi8>, tensor<8xi8>, tensor<2xi8>, tensor<8xi8>, tensor<8xi8>) -> ()
  return
}
func.func @known_slices(%t: tensor<8xi8>, %s: tensor<2xi8>) {
  %c2 = arith.constant 2 : index
  %c7 = arith.constant 7 : index
  %0 = tensor.extract_slice %t[%c2] [%c2] [1] : tensor<8xi8> to tensor<?xi8>
  %out_of_bounds = tensor.extract_slice %t[%c7] [%c2] [1] : tensor<8xi8> to tensor<?xi8>
  %1 = tensor.insert_slice %s into %t[%c2] [2] [%c2] : tensor<2xi8> into tensor<8xi8>
  %2 = tensor.empty(%c7) : tensor<?xi8>
  "test.use"(%0, %out_of_bounds, %1, %2)
    : (tensor<?xi8>, tensor<?xi8>, tensor<8xi8>, tensor<?xi8>) -> ()
  return
}
func.func @regrouping(%t: tensor<?xi8>, %u: tensor<?x?xi8>, %n: index) {
  %a = tensor.expand_shape %t [[0, 1]] output_shape [%n, %n] : tensor<?xi8> into tensor<?x?xi8>
  %0 = tensor.collapse_shape %a [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %b = tensor.collapse_shape %u [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
  %stays = tensor.expand_shape %b [[0, 1]] output_shape [%n, %n] : tensor<?xi8> into tensor<?x?xi8>
  "test.use"(%0, %stays) : (tensor<?xi8>, tensor<?x?xi8>) -> ()
  return
}
