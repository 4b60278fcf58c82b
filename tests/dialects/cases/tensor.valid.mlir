// Making tensors.
module {
  func.func @f(%arg0: index, %arg1: f32) {
    %0 = tensor.empty() : tensor<4xf32>
    %1 = tensor.empty(%arg0, %arg0) : tensor<?x2x?xi8, "packed">
    %splat = tensor.splat %arg1 : tensor<2x2xf32>
    %splat_0 = tensor.splat %arg1[%arg0] : tensor<?x2xf32>
    %from_elements = tensor.from_elements %arg1, %arg1 : tensor<1x2xf32>
    %from_elements_1 = tensor.from_elements %arg0 : tensor<index>
    %from_elements_2 = tensor.from_elements  : tensor<0xf32>
    return
  }
}

// -----
// Computed elements.
module {
  func.func @f(%arg0: index, %arg1: f32) {
    %generated = tensor.generate %arg0 {
    ^bb0(%arg2: index, %arg3: index):
      tensor.yield %arg3 : index
    } : tensor<?x3xindex>
    %generated_0 = tensor.generate  {
      tensor.yield %arg1 : f32
    } {note} : tensor<f32>
    return
  }
}

// -----
// Padding.
module {
  func.func @f(%arg0: index, %arg1: f32, %arg2: tensor<4x?xf32>) {
    %padded = tensor.pad %arg2 low[1, 0] high[2, %arg0] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg1 : f32
    } : tensor<4x?xf32> to tensor<7x?xf32>
    %padded_0 = tensor.pad %arg2 nofold low[%arg0, 1] high[0, 1] {
    ^bb0(%arg3: index, %arg4: index):
      tensor.yield %arg1 : f32
    } : tensor<4x?xf32> to tensor<6x9xf32>
    return
  }
}

// -----
// Joining.
module {
  func.func @f(%arg0: tensor<4x3xf32>, %arg1: tensor<2x3xf32>, %arg2: tensor<?x?xf32>) {
    %concat = tensor.concat dim(0) %arg0, %arg1 : (tensor<4x3xf32>, tensor<2x3xf32>) -> tensor<6x3xf32>
    %concat_0 = tensor.concat dim(1) %arg0, %arg2 : (tensor<4x3xf32>, tensor<?x?xf32>) -> tensor<?x8xf32>
    %concat_1 = tensor.concat dim(0) %arg0 : (tensor<4x3xf32>) -> tensor<?x3xf32>
    return
  }
}

// -----
// Shapes and casts.
module {
  func.func @f(%arg0: index, %arg1: tensor<4x2xf32>, %arg2: tensor<*xi8>, %arg3: tensor<1xi32>, %arg4: tensor<?xindex>) {
    %rank = tensor.rank %arg2 : tensor<*xi8>
    %dim = tensor.dim %arg1, %arg0 : tensor<4x2xf32>
    %dim_0 = tensor.dim {note} %arg2, %arg0 : tensor<*xi8>
    %cast = tensor.cast %arg1 : tensor<4x2xf32> to tensor<?x2xf32>
    %cast_1 = tensor.cast %arg2 : tensor<*xi8> to tensor<3xi8>
    %0 = tensor.bitcast %arg1 : tensor<4x2xf32> to tensor<4x?xui32>
    %reshape = tensor.reshape %arg1(%arg3) : (tensor<4x2xf32>, tensor<1xi32>) -> tensor<8xf32>
    %reshape_2 = tensor.reshape %arg2(%arg4) : (tensor<*xi8>, tensor<?xindex>) -> tensor<*xi8>
    return
  }
}

// -----
// Regrouping.
module {
  func.func @f(%arg0: index, %arg1: tensor<8x?xf32>, %arg2: tensor<f32>, %arg3: tensor<2x4x?xf32>, %arg4: tensor<1x1xf32>) {
    %expanded = tensor.expand_shape %arg1 [[0, 1], [2, 3]] output_shape [2, 4, %arg0, 3] : tensor<8x?xf32> into tensor<2x4x?x3xf32>
    %expanded_0 = tensor.expand_shape %arg2 [] output_shape [1, 1] : tensor<f32> into tensor<1x1xf32>
    %collapsed = tensor.collapse_shape %arg3 [[0, 1], [2]] : tensor<2x4x?xf32> into tensor<8x?xf32>
    %collapsed_1 = tensor.collapse_shape %arg3 [[0], [1, 2]] : tensor<2x4x?xf32> into tensor<2x?xf32, "packed">
    %collapsed_2 = tensor.collapse_shape %arg4 [] : tensor<1x1xf32> into tensor<f32>
    return
  }
}

// -----
// Elements.
module {
  func.func @f(%arg0: index, %arg1: tensor<4x?xf32>, %arg2: tensor<i1>) {
    %extracted = tensor.extract %arg1[%arg0, %arg0] : tensor<4x?xf32>
    %extracted_0 = tensor.extract %arg2[] : tensor<i1>
    %inserted = tensor.insert %extracted into %arg1[%arg0, %arg0] : tensor<4x?xf32>
    return
  }
}

// -----
// Slices.
module {
  func.func @f(%arg0: index, %arg1: tensor<8x16xf32>, %arg2: tensor<4xf32>, %arg3: tensor<?x?x4xf32>) {
    %extracted_slice = tensor.extract_slice %arg1[1, 2] [4, 4] [2, 1] : tensor<8x16xf32> to tensor<4x4xf32>
    %extracted_slice_0 = tensor.extract_slice %arg3[%arg0, 0, 3] [1, %arg0, 1] [1, %arg0, 1] : tensor<?x?x4xf32> to tensor<?x1xf32>
    %extracted_slice_1 = tensor.extract_slice %arg1[0, 0] [0, 1] [1, 1] : tensor<8x16xf32> to tensor<0xf32>
    %inserted_slice = tensor.insert_slice %arg2 into %arg1[7, 3] [1, 4] [1, 4] : tensor<4xf32> into tensor<8x16xf32>
    %inserted_slice_2 = tensor.insert_slice %arg1 into %arg3[%arg0, 0, 0] [8, 16, 1] [%arg0, 1, 1] : tensor<8x16xf32> into tensor<?x?x4xf32>
    return
  }
}

// -----
// Gathering and scattering.
module {
  func.func @f(%arg0: tensor<4x5x6xf32>, %arg1: tensor<3x2xindex>, %arg2: tensor<1xi32>, %arg3: tensor<3x5xf32>) {
    %gather = tensor.gather %arg0[%arg1] gather_dims([0, 2]) : (tensor<4x5x6xf32>, tensor<3x2xindex>) -> tensor<3x1x5x1xf32>
    %gather_0 = tensor.gather %arg0[%arg2] gather_dims([1]) unique : (tensor<4x5x6xf32>, tensor<1xi32>) -> tensor<4x6xf32>
    %scatter = tensor.scatter %arg3 into %arg0[%arg1] scatter_dims([0, 2]) unique : (tensor<3x5xf32>, tensor<4x5x6xf32>, tensor<3x2xindex>) -> tensor<4x5x6xf32>
    return
  }
}

// -----
// Slices from many threads.
module {
  func.func @f(%arg0: tensor<4xf32>, %arg1: tensor<8x4xf32>) {
    %0 = scf.forall (%arg2) in (8) shared_outs(%arg3 = %arg1) -> (tensor<8x4xf32>) {
      scf.forall.in_parallel {
        tensor.parallel_insert_slice %arg0 into %arg3[%arg2, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<8x4xf32>
      }
    }
    return
  }
}
