module {
  func.func @sizes(%arg0: tensor<4x?xf32>, %arg1: index) -> (index, index, index, index, index) {
    %c9 = arith.constant 9 : index
    %c2 = arith.constant 2 : index
    %c4 = arith.constant 4 : index
    %dim = tensor.dim %arg0, %c9 : tensor<4x?xf32>
    return %c2, %c4, %c9, %arg1, %dim : index, index, index, index, index
  }
  func.func @casts(%arg0: tensor<4xf32>, %arg1: tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>) {
    %cast = tensor.cast %arg1 : tensor<?xf32> to tensor<4xf32>
    %cast_0 = tensor.cast %cast : tensor<4xf32> to tensor<?xf32>
    return %arg0, %cast_0 : tensor<4xf32>, tensor<?xf32>
  }
  func.func @elements(%arg0: i8, %arg1: i8, %arg2: index) -> (i8, i8, i8, i8, i8) {
    %c1 = arith.constant 1 : index
    %c2 = arith.constant 2 : index
    %cst = arith.constant dense<[[1, 2, 3], [4, 5, -6]]> : tensor<2x3xi8>
    %c-6_i8 = arith.constant -6 : i8
    %extracted = tensor.extract %cst[%c2, %c1] : tensor<2x3xi8>
    return %c-6_i8, %extracted, %arg1, %arg0, %arg1 : i8, i8, i8, i8, i8
  }
  func.func @constants(%arg0: tensor<2xindex>) -> (tensor<2xi8>, tensor<1x2xi8>, tensor<2x1xi8>) {
    %cst = arith.constant dense<1> : tensor<2xi8>
    %cst_0 = arith.constant dense<[[1, 2]]> : tensor<1x2xi8>
    %cst_1 = arith.constant dense<[[1], [2]]> : tensor<2x1xi8>
    return %cst, %cst_0, %cst_1 : tensor<2xi8>, tensor<1x2xi8>, tensor<2x1xi8>
  }
  func.func @slices_that_go(%arg0: tensor<8xi8>, %arg1: tensor<8xi8>, %arg2: tensor<2xi8>, %arg3: index) {
    "test.use"(%arg0, %arg1, %arg2, %arg0, %arg1) : (tensor<8xi8>, tensor<8xi8>, tensor<2xi8>, tensor<8xi8>, tensor<8xi8>) -> ()
    return
  }
  func.func @known_slices(%arg0: tensor<8xi8>, %arg1: tensor<2xi8>) {
    %c2 = arith.constant 2 : index
    %c7 = arith.constant 7 : index
    %extracted_slice = tensor.extract_slice %arg0[2] [2] [1] : tensor<8xi8> to tensor<2xi8>
    %cast = tensor.cast %extracted_slice : tensor<2xi8> to tensor<?xi8>
    %extracted_slice_0 = tensor.extract_slice %arg0[%c7] [%c2] [1] : tensor<8xi8> to tensor<?xi8>
    %inserted_slice = tensor.insert_slice %arg1 into %arg0[2] [2] [2] : tensor<2xi8> into tensor<8xi8>
    %0 = tensor.empty() : tensor<7xi8>
    %cast_1 = tensor.cast %0 : tensor<7xi8> to tensor<?xi8>
    "test.use"(%cast, %extracted_slice_0, %inserted_slice, %cast_1) : (tensor<?xi8>, tensor<?xi8>, tensor<8xi8>, tensor<?xi8>) -> ()
    return
  }
  func.func @regrouping(%arg0: tensor<?xi8>, %arg1: tensor<?x?xi8>, %arg2: index) {
    %collapsed = tensor.collapse_shape %arg1 [[0, 1]] : tensor<?x?xi8> into tensor<?xi8>
    %expanded = tensor.expand_shape %collapsed [[0, 1]] output_shape [%arg2, %arg2] : tensor<?xi8> into tensor<?x?xi8>
    "test.use"(%arg0, %expanded) : (tensor<?xi8>, tensor<?x?xi8>) -> ()
    return
  }
}

